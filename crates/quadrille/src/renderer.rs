//! Joins a planner to a device.

#[cfg(feature = "externs")]
mod externs;
#[cfg(feature = "user-shaders")]
mod user_shaders;

#[cfg(feature = "externs")]
pub use externs::ExternTurn;
use quadrille_gpu::{Backend, DeviceInfo, GpuError, Output};
use quadrille_render::plan::FramePlan;
use quadrille_render::{FrameStats, Planner, Surface};
use quadrille_scene::{Color, Scene, Texture};

use crate::error::Result;
use crate::link::Link;
use crate::{Readback, RenderError};

/// How to set up a [`Renderer`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RendererOptions {
    /// The way to the GPU. By default, the first that works.
    pub backend: Backend,
    /// Whether the picture keeps its alpha, so that what lies behind it shows through. Off by default.
    pub transparent: bool,
    /// What each frame starts from. By default nothing, which is black where the picture is opaque.
    pub background: Color,
    /// Device pixels for each logical pixel, the unit that scenes are laid out in. 1 by default.
    pub pixel_ratio: f64,
}

impl Default for RendererOptions {
    fn default() -> Self {
        Self { backend: Backend::Auto, transparent: false, background: Color::TRANSPARENT, pixel_ratio: 1.0 }
    }
}

/// What a plan is for.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Work {
    Frame,
    #[cfg(feature = "painting")]
    Paint,
}

impl Work {
    /// Its plan. With externs that was made beforehand, for their code to run.
    #[inline(always)]
    fn planned<'a>(self, planner: &'a mut Planner, scene: &mut Scene, surface: &Surface) -> &'a FramePlan {
        if cfg!(feature = "externs") { planner.last_plan() } else { self.plan(planner, scene, surface) }
    }

    #[inline(always)]
    fn plan<'a>(self, planner: &'a mut Planner, scene: &mut Scene, surface: &Surface) -> &'a FramePlan {
        match self {
            Self::Frame => planner.plan(scene, surface),
            #[cfg(feature = "painting")]
            Self::Paint => planner.plan_paintings(scene),
        }
    }
}

/// Draws scenes into a window, a canvas, a texture or a picture.
///
/// Its sizes are in device pixels, and at least one each way. It recovers from a lost device or
/// context by itself, and gives back all its GPU memory when it is dropped.
pub struct Renderer {
    link: Link,
    planner: Planner,
    surface: Surface,
    /// Whether a new device should be warmed up as the old one was.
    warm: bool,
    /// Whether an extern's code has been given a device of this renderer's.
    #[cfg(feature = "externs")]
    is_shared: bool,
    #[cfg(feature = "user-shaders")]
    upkeep: user_shaders::Upkeep,
    #[cfg(target_family = "wasm")]
    images: Option<crate::ImageSource>,
}

impl Renderer {
    /// Draws pictures that are seen only through [`capture`](Self::capture).
    pub async fn headless(width: u32, height: u32, options: RendererOptions) -> Result<Self> {
        Self::open(Output::Headless, width, height, options).await
    }

    /// [`headless`](Self::headless), for programs that are not asynchronous.
    #[cfg(not(target_family = "wasm"))]
    pub fn headless_blocking(width: u32, height: u32, options: RendererOptions) -> Result<Self> {
        pollster::block_on(Self::headless(width, height, options))
    }

    /// Draws into a window of yours. Call [`resize`](Self::resize) when its size changes.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_window(
        window: std::sync::Arc<dyn crate::Window>,
        width: u32,
        height: u32,
        options: RendererOptions,
    ) -> Result<Self> {
        pollster::block_on(Self::open(Output::Window(window), width, height, options))
    }

    /// Draws into an `HtmlCanvasElement` or an `OffscreenCanvas`, whose `width` and `height` it
    /// sets. The canvas's size on the page is yours to style.
    #[cfg(target_family = "wasm")]
    pub async fn with_canvas(
        canvas: impl Into<crate::Canvas>,
        width: u32,
        height: u32,
        options: RendererOptions,
    ) -> Result<Self> {
        Self::open(Output::Canvas(canvas.into()), width, height, options).await
    }

    /// Draws with a wgpu device of yours into `view`, replacing all that it holds.
    ///
    /// The view covers the largest level of its texture, and its `format` is `Rgba8Unorm` or
    /// `Bgra8Unorm`. The device's errors and its loss go to your own handlers; after a loss, make
    /// another renderer.
    #[cfg(feature = "wgpu")]
    pub fn with_wgpu(
        device: &crate::wgpu::Device,
        queue: &crate::wgpu::Queue,
        view: &crate::wgpu::TextureView,
        format: crate::wgpu::TextureFormat,
        options: RendererOptions,
    ) -> Result<Self> {
        if options.backend == Backend::Gl {
            return Err(GpuError::Unsupported("a wgpu device cannot draw with the GL back end").into());
        }
        let gpu = quadrille_gpu::Gpu::with_wgpu(device.clone(), queue.clone(), view.clone(), format)?;
        Self::new(Link::to(gpu), view.texture().width(), view.texture().height(), options)
    }

    async fn open(output: Output, width: u32, height: u32, options: RendererOptions) -> Result<Self> {
        Self::new(Link::open(options.backend, output, options.transparent).await?, width, height, options)
    }

    fn new(link: Link, width: u32, height: u32, options: RendererOptions) -> Result<Self> {
        let RendererOptions { transparent, background, pixel_ratio, .. } = options;
        let mut renderer = Self {
            planner: Planner::new(link.info().limits),
            link,
            surface: Surface { width: 0, height: 0, pixel_ratio, transparent, background },
            warm: false,
            #[cfg(feature = "externs")]
            is_shared: false,
            #[cfg(feature = "user-shaders")]
            upkeep: Default::default(),
            #[cfg(target_family = "wasm")]
            images: None,
        };
        renderer.resize(width, height, pixel_ratio)?;
        Ok(renderer)
    }

    /// Draws a frame.
    ///
    /// After a [`RenderError::Plan`] the frame shows everything but the part at fault. While a
    /// browser has no device to give, frames are skipped and their statistics are zero.
    pub fn render(&mut self, scene: &mut Scene) -> Result<FrameStats> {
        if !self.recover()? {
            return Ok(FrameStats::default());
        }
        #[cfg(feature = "user-shaders")]
        self.tend_shaders();
        #[cfg(feature = "painting")]
        self.prepare(scene, Work::Frame);
        match self.link.gpu()?.run(Work::Frame.planned(&mut self.planner, scene, &self.surface)) {
            Err(GpuError::Lost) => return Ok(FrameStats::default()),
            outcome => outcome?,
        }
        self.check_plan()?;
        Ok(self.planner.stats())
    }

    /// Draws a frame as [`render`](Self::render) does, and reads it back.
    pub fn capture(&mut self, scene: &mut Scene) -> Result<Readback> {
        let readback = self.capture_unchecked(scene)?;
        self.check_plan()?;
        Ok(readback)
    }

    /// Captures whatever could be drawn, leaving the rest for [`check_plan`](Self::check_plan).
    pub(crate) fn capture_unchecked(&mut self, scene: &mut Scene) -> Result<Readback> {
        if !self.recover()? {
            return Err(GpuError::Lost.into());
        }
        #[cfg(feature = "user-shaders")]
        self.tend_shaders();
        #[cfg(feature = "painting")]
        self.prepare(scene, Work::Frame);
        let pixels =
            self.link.gpu()?.run_and_read(Work::Frame.planned(&mut self.planner, scene, &self.surface))?;
        Ok(Readback { pixels, transparent: self.surface.transparent })
    }

    /// Does now what has been painted since the last frame, so that it can be read back without one.
    #[cfg(feature = "painting")]
    pub fn flush_paint(&mut self, scene: &mut Scene) -> Result<()> {
        if !self.recover()? {
            return Err(GpuError::Lost.into());
        }
        self.prepare(scene, Work::Paint);
        self.link.gpu()?.run(Work::Paint.planned(&mut self.planner, scene, &self.surface))?;
        self.check_plan()
    }

    /// Hands [samplers](crate::Sampler) whatever has come back from the GPU, without waiting for the rest. Each frame
    /// begins with this. What is on its way when the device is lost never arrives.
    #[cfg(feature = "painting")]
    pub fn poll_samples(&mut self) {
        while let Some(pixels) = self.link.gpu().ok().and_then(|gpu| gpu.take_read())
            && let Some(awaited) = self.planner.take_awaited_sample()
        {
            let mut readback = Readback { pixels: Box::pin(std::future::ready(pixels)), transparent: true };
            if let std::task::Poll::Ready(Ok(image)) = crate::link::poll_once(&mut readback) {
                awaited.receiver.receive(crate::Sample { image, origin: awaited.origin });
            }
        }
    }

    /// Does what comes before a plan is run. If that loses the device, running the plan says so.
    #[cfg(feature = "painting")]
    #[cfg_attr(not(feature = "externs"), expect(unused_variables, reason = "only externs need a plan early"))]
    fn prepare(&mut self, scene: &mut Scene, work: Work) {
        self.poll_samples();
        #[cfg(feature = "externs")]
        self.run_externs(scene, work);
    }

    /// What the compositor does to save work, with its budget of memory.
    #[cfg(feature = "effects")]
    pub fn optimisations_mut(&mut self) -> &mut crate::Optimisations {
        self.planner.optimisations_mut()
    }

    /// Reads back a render texture as the last frame left it.
    pub fn read_texture(&mut self, texture: &Texture) -> Result<Readback> {
        let id = self.planner.render_texture(texture).ok_or(RenderError::NotRendered)?;
        Ok(Readback { pixels: self.link.gpu()?.read_layer(id, 0)?, transparent: true })
    }

    pub(crate) fn check_plan(&mut self) -> Result<()> {
        #[cfg(feature = "user-shaders")]
        if let Some(error) = self.upkeep.error.take() {
            return Err(error.into());
        }
        self.planner.take_error().map_or(Ok(()), |error| Err(error.into()))
    }

    /// Resolves when the GPU has drawn every frame so far.
    pub fn finish(&mut self) -> Result<impl Future<Output = Result<()>> + use<>> {
        let finished = self.link.gpu()?.finish()?;
        Ok(async { Ok(finished.await?) })
    }

    /// Compiles every built-in shader now, so that none stalls a frame later. Those of filters are compiled
    /// in the first frame that has them listed, on or off.
    pub fn warm_up(&mut self) -> Result<()> {
        self.warm = true;
        Ok(self.link.gpu()?.warm(Planner::pipelines())?)
    }

    /// Sets the size in device pixels, and how many of those make a logical pixel. On failure both
    /// stay as they were.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f64) -> Result<()> {
        if !(pixel_ratio > 0.0 && pixel_ratio.is_finite()) {
            return Err(RenderError::PixelRatio(pixel_ratio));
        }
        let (width, height) = (width.max(1), height.max(1));
        if (width, height) != self.size() {
            self.info().check_surface(width, height)?;
            match self.link.gpu().and_then(|gpu| gpu.resize(width, height)) {
                // The next device takes the size when it comes.
                Err(GpuError::Lost) => {}
                outcome => outcome?,
            }
        }
        self.surface = Surface { width, height, pixel_ratio, ..self.surface };
        Ok(())
    }

    /// Points a renderer made by [`with_wgpu`](Self::with_wgpu) at another view of the same format,
    /// and takes its size.
    #[cfg(feature = "wgpu")]
    pub fn set_wgpu_view(&mut self, view: &crate::wgpu::TextureView) -> Result<()> {
        self.link.gpu()?.set_wgpu_view(view.clone())?;
        self.resize(view.texture().width(), view.texture().height(), self.surface.pixel_ratio)
    }

    /// Says where to find the images that the browser holds for textures.
    #[cfg(target_family = "wasm")]
    pub fn set_image_source(&mut self, images: crate::ImageSource) {
        self.images = Some(images);
        if let Ok(gpu) = self.link.gpu() {
            gpu.set_image_source(self.images.clone());
        }
    }

    /// Width and height in device pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.surface.width, self.surface.height)
    }

    /// Device pixels for each logical pixel.
    pub fn pixel_ratio(&self) -> f64 {
        self.surface.pixel_ratio
    }

    /// What each frame starts from.
    pub fn background(&self) -> Color {
        self.surface.background
    }

    /// Changes what each frame starts from.
    pub fn set_background(&mut self, background: Color) {
        self.surface.background = background;
    }

    /// The API and adapter in use, and their limits.
    pub fn info(&self) -> &DeviceInfo {
        self.link.info()
    }

    /// The GPU work of the last frame, which can be printed.
    pub fn last_plan(&self) -> &FramePlan {
        self.planner.last_plan()
    }

    /// What the last frame cost.
    pub fn stats(&self) -> FrameStats {
        self.planner.stats()
    }

    /// Whether the device is lost and has not been replaced yet.
    pub fn is_lost(&self) -> bool {
        self.link.is_lost()
    }

    /// Loses the device or context on purpose, to test recovery.
    pub fn lose_device(&mut self) -> Result<()> {
        Ok(self.link.gpu()?.lose()?)
    }

    /// Replaces the device if it is lost, and says whether there is one to draw with. Drawing a
    /// frame does this by itself. A browser takes a few calls, with its event loop run in between.
    pub fn recover(&mut self) -> Result<bool> {
        if !self.is_lost() {
            return Ok(true);
        }
        let mut gpu = match self.link.poll_replacement() {
            Ok(Some(gpu)) => gpu,
            Ok(None) | Err(GpuError::Lost) => return Ok(false),
            Err(error) => return Err(error.into()),
        };
        gpu.resize(self.surface.width, self.surface.height)?;
        #[cfg(target_family = "wasm")]
        gpu.set_image_source(self.images.clone());
        // A planner knows what its device holds, so a new one uploads everything again.
        #[cfg(feature = "effects")]
        let optimisations = *self.optimisations_mut();
        self.planner = Planner::new(gpu.info().limits);
        #[cfg(feature = "effects")]
        {
            *self.optimisations_mut() = optimisations;
        }
        self.link.adopt(gpu);
        if self.warm {
            self.warm_up()?;
            #[cfg(feature = "user-shaders")]
            self.warm_up_again()?;
        }
        Ok(true)
    }
}
