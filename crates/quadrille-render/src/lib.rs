//! Turns a scene into a [`FramePlan`](plan::FramePlan): uploads, passes and draws as plain data.
//!
//! A [`Planner`] remembers what its device holds, so a plan carries only what changed. It touches
//! no GPU, and all that it knows can be rebuilt from the scene by a new one.
//!
//! - Each camera has a *stream*: the quads in and near its view, in drawing order.
//! - A stream is cut into *runs*, each one draw, only where the texture or blend state changes or
//!   a cheaper shader *tier* would serve a large area.
//! - What quads share lies in *tables*, small integer textures that the vertex shader indexes:
//!   where each frame is, where each space is on screen, and the details of unusual quads.

mod bits;
mod builder;
mod canvas;
#[cfg(feature = "effects")]
mod effects;
mod error;
#[cfg(feature = "lighting")]
mod lighting;
#[cfg(feature = "user-shaders")]
mod materials;
#[cfg(feature = "meshes")]
mod meshes;
mod mirror;
pub mod plan;
mod planner;
mod pool;
mod report;
#[cfg(feature = "painting")]
mod samples;
pub mod shader;
#[cfg(feature = "shapes")]
mod shapes;
mod shots;
mod sprites;
mod stream;
#[cfg(any(feature = "tiles", feature = "effects"))]
mod studio;
#[cfg(feature = "text")]
mod text;
mod textures;
#[cfg(feature = "tiles")]
mod tiles;
#[cfg(feature = "particles")]
mod timed;

#[cfg(feature = "effects")]
pub use effects::Optimisations;
pub use error::PlanError;
pub use planner::{Planner, Surface};
pub use report::FrameStats;
#[cfg(feature = "painting")]
pub use samples::AwaitedSample;
