//! What can go wrong while rendering.

use quadrille_gpu::GpuError;
use quadrille_render::PlanError;

/// Why a renderer could not do all that it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The device failed, or there is none.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// Part of the scene could not be drawn. The frame shows all the rest.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// A shader's file was saved with a mistake in it. The frame shows the last that had none.
    #[cfg(feature = "user-shaders")]
    #[error(transparent)]
    Shader(#[from] quadrille_scene::ShaderError),
    /// A pixel ratio was zero, negative or not finite.
    // Printing the number would add Rust's float formatting to every page's download.
    #[error("a pixel ratio must be a finite number above zero")]
    PixelRatio(f64),
    /// A texture was asked for that this renderer has not drawn.
    #[error("only a render texture that this renderer has drawn can be read back")]
    NotRendered,
    /// What was read back does not make an image.
    #[error(transparent)]
    Scene(#[from] quadrille_scene::SceneError),
    /// A picture could not be written.
    #[cfg(not(target_family = "wasm"))]
    #[error("cannot save {}: {source}", path.display())]
    Save {
        /// Where it was to go.
        path: std::path::PathBuf,
        /// Why it could not.
        source: std::io::Error,
    },
}

pub(crate) type Result<T> = std::result::Result<T, RenderError>;
