//! Particle emitters.
//!
//! All that is random about a particle is drawn at its [`Birth`], from the seed and its number. Under
//! constant forces that fixes its whole life, and a renderer uploads it once. Anything else is left to a
//! [`Simulation`](simulation::Simulation), which replaces only the formula for its position.
//!
//! Frames play no part in either. Births happen at their exact times, and the simulation steps on a grid
//! of its own.

mod birth;
mod config;
mod curves;
mod dice;
mod emitter;
mod flock;
mod flow;
mod nodes;
mod particle;
mod quartet;
mod reader;
mod recipe;
mod simulation;
mod timeline;
mod value;
mod zone;

pub use birth::Birth;
pub use config::{Bounds, EmitterConfig, MAX_PARTICLES, ParticleOrder, Playing, Tint, Well};
pub use curves::{CurveSample, Curves};
pub use emitter::{Emitter, EmitterEvent, MAX_REELS};
pub(crate) use nodes::Emitters;
pub use particle::{Death, Particle};
pub use reader::EmitterReader;
pub use value::{Interpolation, Value};
pub use zone::{DeathZone, EmitZone, Placement, Zone};
