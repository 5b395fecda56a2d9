//! Quads, the unit that sprites and everything like them are drawn in.

mod lens;
mod light_bits;
mod list;
mod quad;
mod runs;

pub(crate) use lens::Lens;
pub(crate) use light_bits::LightBits;
pub(crate) use list::{Move, QuadList, Tables, parked};
#[cfg(any(feature = "particles", feature = "meshes", feature = "shapes"))]
pub(crate) use quad::MINIFIED_SQUARED;
#[cfg(any(feature = "effects", feature = "shapes"))]
pub(crate) use quad::Quad;
#[cfg(any(feature = "shapes", feature = "lighting"))]
pub(crate) use quad::tinted;
pub(crate) use quad::{DETAIL_ENTRIES, Detail, Look, MOST_SPACES, SPACE_ENTRIES, space_entries};
#[cfg(any(feature = "particles", feature = "effects", feature = "meshes", feature = "shapes"))]
pub(crate) use runs::Key;
#[cfg(any(feature = "particles", feature = "effects", feature = "meshes"))]
pub(crate) use runs::Tier;
pub(crate) use runs::pipelines;
#[cfg(any(feature = "particles", feature = "meshes", feature = "user-shaders"))]
pub(crate) use runs::pipelines_of;
