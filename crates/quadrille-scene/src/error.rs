use crate::{MAX_BATCH_MEMBERS, MAX_GRID_FRAMES, MAX_IMAGE_SIZE, PixelRect};

/// The result of an edit to a scene.
pub type Result<T, E = SceneError> = std::result::Result<T, E>;

/// Why a scene refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum SceneError {
    #[error("the node was destroyed, or belongs to another scene")]
    StaleNode,
    #[error("the camera was removed, or belongs to another scene")]
    StaleCamera,
    #[error("the stage was removed, or belongs to another scene")]
    StaleStage,
    #[error("the node is not {expected}")]
    WrongKind { expected: &'static str },
    #[error("a container cannot be put inside itself or inside anything that it holds or orders")]
    Cycle,
    #[error("{0} cannot be moved or removed")]
    Permanent(&'static str),
    #[error("index {index} is past the end of {len} {what}")]
    OutOfRange { what: &'static str, index: usize, len: usize },
    #[error("an image of {width}x{height} pixels is outside the limits of 1 to {MAX_IMAGE_SIZE} a side")]
    ImageSize { width: u32, height: u32 },
    #[error("{width}x{height} RGBA pixels need {} bytes, not {len}", *width as usize * *height as usize * 4)]
    PixelCount { width: u32, height: u32, len: usize },
    #[error("the region {region} is empty or does not lie within {width}x{height} pixels")]
    Region { region: PixelRect, width: u32, height: u32 },
    #[error("the grid has {0} frames; the limits are 1 to {MAX_GRID_FRAMES}")]
    GridFrames(u64),
    #[error("a batch holds at most {MAX_BATCH_MEMBERS} members, not {0}")]
    BatchSize(usize),
    #[cfg(feature = "tiles")]
    #[error("there is no tile {0}")]
    UnknownTile(u32),
    #[cfg(feature = "tiles")]
    #[error("a layer's tilesets hold at most {limit} tiles, not {0}", limit = crate::MAX_TILES)]
    TileCount(usize),
    #[cfg(feature = "tiles")]
    #[error("cell ({}, {}) is outside the layer", .0.x, .0.y)]
    NoSuchCell(glam::IVec2),
    #[cfg(feature = "tiles")]
    #[error("{}x{} cells are outside the limits of 1 to {} in all", .0.x, .0.y, crate::MAX_LAYER_CELLS)]
    LayerSize(glam::UVec2),
    #[cfg(feature = "particles")]
    #[error("the member was removed")]
    StaleMember,
    #[cfg(feature = "lighting")]
    #[error("a map of {}x{} pixels does not fit an image of {}x{}; they must be the same size", .map.x, .map.y, .image.x, .image.y)]
    MapSize { map: glam::UVec2, image: glam::UVec2 },
    #[cfg(any(feature = "particles", feature = "meshes", feature = "shapes", feature = "lighting"))]
    #[error("there can be at most {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[cfg(feature = "particles")]
    #[error("an emitter's {field} {problem}")]
    Emitter { field: &'static str, problem: &'static str },
    #[cfg(feature = "shapes")]
    #[error("the path data should have {expected} at byte {at}")]
    PathData { expected: &'static str, at: usize },
    #[error("{0}")]
    Invalid(&'static str),
}
