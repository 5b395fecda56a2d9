//! Quads, the unit that sprites and everything like them are drawn in.

mod lens;
mod list;
mod quad;
mod runs;

pub(crate) use lens::Lens;
pub(crate) use list::{Move, QuadList, Tables, parked};
pub(crate) use quad::{DETAIL_ENTRIES, Detail, Look, MOST_SPACES, SPACE_ENTRIES, space_entries};
pub(crate) use runs::pipelines;
#[cfg(feature = "particles")]
pub(crate) use {
    quad::MINIFIED_SQUARED,
    runs::{Key, Tier, pipelines_of},
};
