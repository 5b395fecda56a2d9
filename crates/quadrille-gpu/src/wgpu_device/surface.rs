//! The three things that a wgpu device's surface can be.

use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, TextureFormat, TextureUsages};

use crate::device::NOT_BORROWED;
use crate::{GpuError, Result};

/// Blending happens on encoded values, so no format may decode sRGB.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm];
const USAGES: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

pub enum Surface {
    /// A window or canvas.
    Presented(Box<Swapchain>),
    /// A texture of the device's own. In a browser an offscreen canvas does this job.
    #[cfg(not(web))]
    Headless(wgpu::TextureView),
    /// A view that the user owns, and its format.
    Borrowed(wgpu::TextureView, TextureFormat),
}

pub struct Swapchain {
    /// The frame being drawn.
    frame: Option<(wgpu::SurfaceTexture, wgpu::TextureView)>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    lost: bool,
}

impl Surface {
    pub fn presented(
        surface: wgpu::Surface<'static>,
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        transparent: bool,
    ) -> Result<Self> {
        let offered = surface.get_capabilities(adapter);
        let format = offered.formats.into_iter().find(|format| FORMATS.contains(format));
        let alpha_mode = if transparent {
            let modes = [CompositeAlphaMode::PreMultiplied, CompositeAlphaMode::Inherit];
            let mode = modes.into_iter().find(|mode| offered.alpha_modes.contains(mode));
            mode.ok_or(GpuError::Unsupported("this window cannot be transparent"))?
        } else {
            CompositeAlphaMode::Auto
        };
        let config = wgpu::SurfaceConfiguration {
            // Every canvas can be copied from, though wgpu does not say so.
            usage: if cfg!(web) { USAGES } else { USAGES & offered.usages },
            format: format.ok_or(GpuError::Unsupported("this window offers no plain 8-bit colour format"))?,
            color_space: Default::default(),
            width: 1,
            height: 1,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode,
            view_formats: Vec::new(),
        };
        surface.configure(device, &config);
        Ok(Self::Presented(Box::new(Swapchain { frame: None, surface, config, lost: false })))
    }

    #[cfg(not(web))]
    pub fn headless(device: &wgpu::Device) -> Self {
        Self::Headless(picture(device, 1, 1))
    }

    pub fn borrowed(view: wgpu::TextureView, format: TextureFormat) -> Result<Self> {
        check_view(&view, format)?;
        Ok(Self::Borrowed(view, format))
    }

    pub fn set_view(&mut self, view: wgpu::TextureView) -> Result<()> {
        let Self::Borrowed(_, format) = *self else { return Err(NOT_BORROWED) };
        *self = Self::borrowed(view, format)?;
        Ok(())
    }

    pub fn format(&self) -> TextureFormat {
        match self {
            Self::Presented(swapchain) => swapchain.config.format,
            #[cfg(not(web))]
            Self::Headless(view) => view.texture().format(),
            Self::Borrowed(_, format) => *format,
        }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self, Self::Presented(swapchain) if swapchain.lost)
    }

    pub fn resize(&mut self, device: &wgpu::Device, width: u32, height: u32) -> Result<()> {
        match self {
            Self::Presented(swapchain) => {
                (swapchain.config.width, swapchain.config.height) = (width, height);
                swapchain.surface.configure(device, &swapchain.config);
            }
            #[cfg(not(web))]
            Self::Headless(view) => *view = picture(device, width, height),
            Self::Borrowed(view, _) => {
                if (view.texture().width(), view.texture().height()) != (width, height) {
                    return Err(GpuError::Unsupported("a texture view cannot be resized; draw into another"));
                }
            }
        }
        Ok(())
    }

    /// What this frame draws into, or `None` while the window has nowhere to show it.
    pub fn acquire(&mut self, device: &wgpu::Device) -> Option<wgpu::TextureView> {
        if let Self::Presented(swapchain) = self
            && swapchain.frame.is_none()
        {
            swapchain.frame = swapchain.next_frame(device).map(|frame| {
                let view = frame.texture.create_view(&Default::default());
                (frame, view)
            });
        }
        self.view().cloned()
    }

    fn view(&self) -> Option<&wgpu::TextureView> {
        match self {
            Self::Presented(swapchain) => swapchain.frame.as_ref().map(|(_, view)| view),
            #[cfg(not(web))]
            Self::Headless(view) => Some(view),
            Self::Borrowed(view, _) => Some(view),
        }
    }

    pub fn readable(&self) -> Result<&wgpu::Texture> {
        let texture =
            self.view().ok_or(GpuError::Unsupported("a hidden window has no frame to read"))?.texture();
        if !texture.usage().contains(TextureUsages::COPY_SRC) {
            return Err(GpuError::Unsupported("a target without the COPY_SRC usage cannot be read back"));
        }
        Ok(texture)
    }

    pub fn present(&mut self, queue: &wgpu::Queue) {
        if let Self::Presented(swapchain) = self
            && let Some((frame, _)) = swapchain.frame.take()
        {
            queue.present(frame);
        }
    }
}

impl Swapchain {
    fn next_frame(&mut self, device: &wgpu::Device) -> Option<wgpu::SurfaceTexture> {
        let mut current = self.surface.get_current_texture();
        if matches!(current, CurrentSurfaceTexture::Outdated) {
            self.surface.configure(device, &self.config);
            current = self.surface.get_current_texture();
        }
        self.lost |= matches!(current, CurrentSurfaceTexture::Lost);
        match current {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            _ => None,
        }
    }
}

/// Catches what would otherwise reach the user's error handler, which panics by default.
fn check_view(view: &wgpu::TextureView, format: TextureFormat) -> Result<()> {
    let texture = view.texture();
    let problem = if !FORMATS.contains(&format) || texture.format().remove_srgb_suffix() != format {
        "the view's format must be Rgba8Unorm or Bgra8Unorm, and stay the same"
    } else if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) || texture.sample_count() != 1 {
        "the view's texture must be a render attachment with one sample a pixel"
    } else {
        return Ok(());
    };
    Err(GpuError::Unsupported(problem))
}

#[cfg(not(web))]
fn picture(device: &wgpu::Device, width: u32, height: u32) -> wgpu::TextureView {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    super::resources::create_texture(device, size, super::COLOR_FORMAT, USAGES)
        .create_view(&Default::default())
}
