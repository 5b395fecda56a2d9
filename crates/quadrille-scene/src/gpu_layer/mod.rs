//! Millions of sprites whose animation is a function of the clock.
//!
//! A member is a [`Record`] of 48 bytes in a slot that it keeps for life. What members have in
//! common is a [`Style`], stored once. [`Bins`](bins::Bins) find the members that may be in a region
//! at any time, so neither the clock nor the members out of view cost a frame anything.

mod bins;
mod journal;
mod layer;
mod member;
mod motion;
mod pose;
mod reader;
mod records;
mod style;

pub use bins::Lookout;
pub use journal::{Edit, LayerRevision};
pub(crate) use layer::rank;
pub use layer::{GpuLayer, MAX_LAYER_MEMBERS, MemberId};
pub use member::{Member, Record};
pub use motion::{Channel, Cycle, MAX_TRACKS, Motion, Track};
pub use pose::Pose;
pub use reader::LayerReader;
pub use records::{CHUNK_RECORDS, Records};
pub use style::{Demands, Style};
