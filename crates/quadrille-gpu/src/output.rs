//! Where a device's frames go.

/// A window of any toolkit that speaks `raw-window-handle` 0.6.
#[cfg(not(web))]
pub trait Window:
    raw_window_handle::HasWindowHandle + raw_window_handle::HasDisplayHandle + Send + Sync
{
}

#[cfg(not(web))]
impl<T> Window for T where
    T: raw_window_handle::HasWindowHandle + raw_window_handle::HasDisplayHandle + Send + Sync
{
}

/// What a plan's [`Target::Surface`](quadrille_render::plan::Target::Surface) stands for.
#[derive(Clone)]
pub enum Output {
    /// A picture that is only ever read back.
    Headless,
    /// A window, which is kept alive for as long as the device.
    #[cfg(not(web))]
    Window(std::sync::Arc<dyn Window>),
    /// A canvas, whose `width` and `height` the device sets.
    #[cfg(web)]
    Canvas(crate::Canvas),
}

#[cfg(web)]
impl Output {
    pub(crate) fn canvas(&self) -> crate::Result<crate::Canvas> {
        match self {
            Self::Canvas(canvas) => Ok(canvas.clone()),
            Self::Headless => web_sys::OffscreenCanvas::new(1, 1)
                .map(Into::into)
                .map_err(|thrown| crate::GpuError::Surface(crate::web::message(thrown))),
        }
    }
}
