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
}
