//! Turns Rust's errors into the package's `QuadrilleError`.

use std::fmt::Display;

#[cfg(feature = "effects")]
use quadrille::PlanError;
use quadrille::{GpuError, RenderError, SceneError};
use wasm_bindgen::JsValue;

use crate::host;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// A `QuadrilleError`, ready to throw.
pub struct Error(JsValue);

impl Error {
    /// `code` is one of the package's `ErrorCode`s.
    #[cold]
    pub fn new(code: &str, message: &dyn Display) -> Self {
        Self(host::with(|host| host.error(code, &message.to_string())).unwrap_or_default())
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<SceneError> for Error {
    #[inline(never)]
    fn from(error: SceneError) -> Self {
        let code = match error {
            SceneError::StaleNode | SceneError::StaleCamera | SceneError::StaleStage => "destroyed",
            SceneError::Cycle => "cycle",
            SceneError::OutOfRange { .. } | SceneError::Region { .. } => "out-of-range",
            SceneError::ImageSize { .. } | SceneError::GridFrames(_) | SceneError::BatchSize(_) => "limit",
            #[cfg(feature = "tiles")]
            SceneError::NoSuchCell(_) | SceneError::UnknownTile(_) => "out-of-range",
            #[cfg(feature = "tiles")]
            SceneError::TileCount(_) | SceneError::LayerSize(_) => "limit",
            #[cfg(feature = "particles")]
            SceneError::StaleMember => "destroyed",
            #[cfg(any(feature = "particles", feature = "meshes", feature = "shapes"))]
            SceneError::TooMany { .. } => "limit",
            _ => "invalid",
        };
        Self::new(code, &error)
    }
}

impl From<RenderError> for Error {
    #[inline(never)]
    fn from(error: RenderError) -> Self {
        let code = match error {
            RenderError::Gpu(GpuError::NoAdapter(_) | GpuError::BackendMissing(_)) => "no-adapter",
            RenderError::Gpu(GpuError::Lost) => "lost",
            #[cfg(feature = "effects")]
            RenderError::Plan(PlanError::MaskOffStage) => "invalid",
            #[cfg(feature = "effects")]
            RenderError::Plan(PlanError::MaskCycle) => "cycle",
            #[cfg(feature = "painting")]
            RenderError::Plan(PlanError::PaintedIntoItself) => "cycle",
            #[cfg(feature = "painting")]
            RenderError::Plan(PlanError::PaintLost { .. }) => "lost",
            #[cfg(feature = "shading")]
            RenderError::Plan(PlanError::UnfitTexture { .. }) => "invalid",
            #[cfg(feature = "user-shaders")]
            RenderError::Plan(PlanError::UnfitMaterial(_)) => "invalid",
            RenderError::Gpu(GpuError::SurfaceTooLarge { .. }) | RenderError::Plan(_) => "limit",
            RenderError::Gpu(_) => "device",
            _ => "invalid",
        };
        Self::new(code, &error)
    }
}
