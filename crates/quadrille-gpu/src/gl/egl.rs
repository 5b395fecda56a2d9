//! An OpenGL ES 3 context and its surface, through EGL.

use std::cell::Cell;
use std::future::{Ready, ready};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use glow::{HasContext, PixelPackData};
use glutin::api::egl::config::Config;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::api::egl::surface::Surface as EglSurface;
use glutin::config::{Api, ColorBufferType, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Robustness, Version};
use glutin::display::GetGlDisplay;
use glutin::error::{Error, ErrorKind};
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};

use crate::{GpuError, Output, Result, Window};

const ONE: NonZeroU32 = NonZeroU32::MIN;

pub struct Context {
    gl: Rc<glow::Context>,
    context: PossiblyCurrentContext,
    config: Config,
    surface: Surface,
    /// `glGetGraphicsResetStatus`, where the driver reports resets.
    reset_status: Option<extern "system" fn() -> u32>,
    lost: Cell<bool>,
}

enum Surface {
    /// The window comes second, so that it outlives its surface.
    Window {
        surface: EglSurface<WindowSurface>,
        _window: Arc<dyn Window>,
    },
    Headless(EglSurface<PbufferSurface>),
}

impl Context {
    pub const API: &str = "gl";

    pub async fn open(output: &Output, transparent: bool) -> Result<Self> {
        match output {
            Output::Window(window) => {
                let no_handle = |error| GpuError::Surface(format!("{error}"));
                let display = window.display_handle().map_err(no_handle)?.as_raw();
                let handle = window.window_handle().map_err(no_handle)?.as_raw();
                let display = unsafe { Display::new(display) }.map_err(no_adapter)?;
                let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, ONE, ONE);
                Self::on_display(&display, ConfigSurfaceTypes::WINDOW, transparent, |config| {
                    let surface = unsafe { display.create_window_surface(config, &attributes) }?;
                    Ok(Surface::Window { surface, _window: window.clone() })
                })
            }
            Output::Headless => first_success(Device::query_devices().map_err(no_adapter)?, |device| {
                let display = unsafe { Display::with_device(&device, None) }.map_err(no_adapter)?;
                Self::on_display(&display, ConfigSurfaceTypes::PBUFFER, true, |config| {
                    pbuffer(config, ONE, ONE)
                })
            }),
        }
    }

    fn on_display(
        display: &Display,
        kind: ConfigSurfaceTypes,
        has_alpha: bool,
        make_surface: impl Fn(&Config) -> std::result::Result<Surface, Error>,
    ) -> Result<Self> {
        let alpha_size = if has_alpha { 8 } else { 0 };
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::GLES3)
            .with_surface_type(kind)
            .with_alpha_size(alpha_size)
            .with_depth_size(0)
            .with_stencil_size(0);
        // EGL lists deeper colour first, and only trying tells which configurations suit a window.
        let configs =
            unsafe { display.find_configs(template.build()) }.map_err(no_adapter)?.filter(|config| {
                config.color_buffer_type() == Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 })
                    && config.alpha_size() == alpha_size
            });
        let (surface, config) = first_success(configs, |config| {
            Ok((make_surface(&config).map_err(|error| GpuError::Surface(error.to_string()))?, config))
        })?;

        let modes = [Robustness::RobustLoseContextOnReset, Robustness::NotRobust];
        let (context, mode) = first_success(modes, |mode| {
            let attributes = ContextAttributesBuilder::new()
                .with_context_api(ContextApi::Gles(Some(Version::new(3, 0))))
                .with_robustness(mode);
            let context = unsafe { display.create_context(&config, &attributes.build(None)) };
            Ok((context.map_err(no_adapter)?.treat_as_possibly_current(), mode))
        })?;
        surface.make_current(&context).map_err(no_adapter)?;
        if let Surface::Window { surface, .. } = &surface {
            // A display that cannot wait for its refresh still shows the frames.
            let _ = surface.set_swap_interval(&context, SwapInterval::Wait(ONE));
        }

        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
        let reset_status = match mode {
            Robustness::RobustLoseContextOnReset => unsafe {
                let address = display.get_proc_address(c"glGetGraphicsResetStatusEXT");
                std::mem::transmute::<*const std::ffi::c_void, Option<extern "system" fn() -> u32>>(address)
            },
            _ => None,
        };
        Ok(Self { gl: Rc::new(gl), context, config, surface, reset_status, lost: Cell::new(false) })
    }

    pub fn gl(&self) -> Rc<glow::Context> {
        self.gl.clone()
    }

    pub fn adapter(&self) -> String {
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    pub fn is_lost(&self) -> bool {
        self.lost.get()
    }

    /// GL has no call for this, but a context that is never used again is as good as lost.
    pub fn lose(&self) -> Result<()> {
        self.lost.set(true);
        Ok(())
    }

    /// A thread has one current context, and may have used another since this one's last frame.
    pub fn activate(&self) -> Result<()> {
        if self.context.is_current() {
            return Ok(());
        }
        // The plan that could not run is gone for good, so the device must start afresh.
        self.surface
            .make_current(&self.context)
            .inspect_err(|_| self.lost.set(true))
            .map_err(|error| self.failure(error))
    }

    /// Takes over from other code, whose errors `submit` would take for the device's.
    #[cfg(feature = "externs")]
    pub fn forget_strangers(&self) {
        // A driver may hold one error of each kind, and a lost context never runs out.
        const KINDS: usize = 8;
        if cfg!(debug_assertions) {
            _ = (0..KINDS).any(|_| unsafe { self.gl.get_error() } == glow::NO_ERROR);
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let [width, height] = [width, height].map(|side| NonZeroU32::new(side).unwrap_or(ONE));
        if let Surface::Window { surface, .. } = &self.surface {
            surface.resize(&self.context, width, height);
            return Ok(());
        }
        let surface = pbuffer(&self.config, width, height).map_err(|error| self.failure(error))?;
        surface.make_current(&self.context).map_err(|error| self.failure(error))?;
        self.surface = surface;
        Ok(())
    }

    pub fn submit(&self) -> Result<()> {
        if self.reset_status.is_some_and(|status| status() != glow::NO_ERROR) {
            self.lost.set(true);
            return Err(GpuError::Lost);
        }
        // Asking stalls a threaded driver, so only debug builds do.
        match cfg!(debug_assertions).then(|| unsafe { self.gl.get_error() }) {
            None | Some(glow::NO_ERROR) => Ok(()),
            Some(code) => Err(GpuError::Driver(format!("GL error {code:#06x}"))),
        }
    }

    /// Part of the bound framebuffer, which this waits for.
    pub fn read(&self, x: u32, y: u32, width: u32, height: u32) -> Result<Ready<Result<Vec<u8>>>> {
        let mut rgba = vec![0; width as usize * height as usize * 4];
        let into = PixelPackData::Slice(Some(&mut rgba));
        unsafe {
            self.gl.read_pixels(
                x as i32,
                y as i32,
                width as i32,
                height as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                into,
            )
        };
        Ok(ready(Ok(rgba)))
    }

    /// Part of the bound framebuffer, by way of a buffer. The context must be current whenever this is polled.
    #[cfg(feature = "samplers")]
    pub fn start_read(
        &self,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
    ) -> Result<impl Future<Output = Result<Vec<u8>>> + use<>> {
        use std::task::Poll;
        const PACK: u32 = glow::PIXEL_PACK_BUFFER;
        let [x, y, width, height] = [x, y, width, height].map(|n| n as i32);
        let (gl, size) =
            (self.gl.clone(), width.checked_mul(height * 4).ok_or(crate::device::TOO_LARGE_TO_READ)?);
        let (buffer, fence) = unsafe {
            let buffer = gl.create_buffer().map_err(GpuError::Driver)?;
            gl.bind_buffer(PACK, Some(buffer));
            gl.buffer_data_size(PACK, size, glow::STREAM_READ);
            gl.read_pixels(
                x,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelPackData::BufferOffset(0),
            );
            gl.bind_buffer(PACK, None);
            let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).map_err(GpuError::Driver)?;
            gl.flush();
            (buffer, fence)
        };
        Ok(std::future::poll_fn(move |_| unsafe {
            if gl.client_wait_sync(fence, 0, 0) == glow::TIMEOUT_EXPIRED {
                return Poll::Pending;
            }
            gl.delete_sync(fence);
            gl.bind_buffer(PACK, Some(buffer));
            let mapped = gl.map_buffer_range(PACK, 0, size, glow::MAP_READ_BIT);
            let rgba =
                (!mapped.is_null()).then(|| std::slice::from_raw_parts(mapped, size as usize).to_vec());
            // That unmaps and unbinds it.
            gl.delete_buffer(buffer);
            Poll::Ready(rgba.ok_or(GpuError::Lost))
        }))
    }

    pub fn present(&self) -> Result<()> {
        match &self.surface {
            Surface::Window { surface, .. } => {
                surface.swap_buffers(&self.context).map_err(|error| self.failure(error))
            }
            Surface::Headless(_) => {
                unsafe { self.gl.flush() };
                Ok(())
            }
        }
    }

    pub fn finish(&self) -> Result<Ready<Result<()>>> {
        unsafe { self.gl.finish() };
        Ok(ready(Ok(())))
    }

    fn failure(&self, error: Error) -> GpuError {
        if error.error_kind() == ErrorKind::ContextLost {
            self.lost.set(true);
            return GpuError::Lost;
        }
        GpuError::Surface(error.to_string())
    }
}

impl Drop for Context {
    /// EGL puts off destroying a context and its surface for as long as they are current.
    fn drop(&mut self) {
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}

impl Surface {
    fn make_current(&self, context: &PossiblyCurrentContext) -> std::result::Result<(), Error> {
        match self {
            Self::Window { surface, .. } => context.make_current(surface),
            Self::Headless(surface) => context.make_current(surface),
        }
    }
}

fn pbuffer(config: &Config, width: NonZeroU32, height: NonZeroU32) -> std::result::Result<Surface, Error> {
    let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
    unsafe { config.display().create_pbuffer_surface(config, &attributes) }.map(Surface::Headless)
}

/// What `attempt` gives for the first candidate that works, or else its last error.
fn first_success<C, T>(
    candidates: impl IntoIterator<Item = C>,
    attempt: impl Fn(C) -> Result<T>,
) -> Result<T> {
    let none = Err(GpuError::NoAdapter("EGL offers nothing that draws 8-bit colour with OpenGL ES 3".into()));
    candidates.into_iter().fold(none, |outcome, candidate| outcome.or_else(|_| attempt(candidate)))
}

fn no_adapter(error: Error) -> GpuError {
    GpuError::NoAdapter(format!("EGL: {error}"))
}
