use quadrille_scene::SceneError;

/// Why something was left out of a frame. Everything else in the frame is drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum PlanError {
    #[error(
        "a texture of {width}x{height} pixels is over this device's limit of {limit} a side, and is not drawn"
    )]
    TextureTooLarge { width: u32, height: u32, limit: u32 },
    #[error("the frame needs {needed} {what}, but this device has room for {limit}; the rest are left out")]
    TooMany { what: &'static str, needed: usize, limit: usize },
    #[error("a texture could not be uploaded: {0}")]
    Upload(SceneError),
    #[cfg(feature = "shapes")]
    #[error(
        "a drawing has more than {limit} points, edges or quads, or too many dashes; the rest are left out"
    )]
    DrawingTooLarge { limit: usize },
    #[cfg(feature = "effects")]
    #[error(
        "a node that serves as a mask is not on the stage, so it hides everything; add it to a container there"
    )]
    MaskOffStage,
    #[cfg(feature = "effects")]
    #[error("some nodes mask one another in a circle, so one of those masks is left out")]
    MaskCycle,
    #[cfg(feature = "shading")]
    #[error("a texture is not of a size that the {filter} filter can use, so that filter is left out")]
    UnfitTexture { filter: &'static str },
    #[cfg(feature = "user-shaders")]
    #[error("{0}, so its sprites are drawn without it")]
    UnfitMaterial(&'static str),
    #[cfg(feature = "painting")]
    #[error("a texture cannot be painted into itself, so that is left out; paint it into another first")]
    PaintedIntoItself,
    #[cfg(feature = "painting")]
    #[error(
        "what was painted into a texture of {width}x{height} pixels was on a device that is lost or is another's; paint it again"
    )]
    PaintLost { width: u32, height: u32 },
}
