//! Opens a device and walks plans over it.

#[cfg(feature = "externs")]
mod loans;
#[cfg(feature = "samplers")]
mod reads;

use std::ops::Range;

use quadrille_render::plan::{FramePlan, Pipeline, Target, Texels, TextureId, Transfer};

use crate::device::Device;
use crate::{Backend, DeviceInfo, GpuError, Output, Pending, Pixels, Result};

/// One device and its surface. Dropping it frees everything that it made.
///
/// Once [lost](Self::is_lost) it stays lost: open another, and start again with a new planner.
pub struct Gpu {
    device: Box<dyn Device>,
    #[cfg(web)]
    images: Option<crate::ImageSource>,
    #[cfg(feature = "externs")]
    begun: Option<loans::Begun>,
    #[cfg(feature = "samplers")]
    reads: std::collections::VecDeque<Pending<Pixels>>,
}

impl Gpu {
    /// Opens a device whose surface is one pixel until it is [resized](Self::resize). What lies
    /// behind a `transparent` window or canvas shows through it.
    pub async fn open(backend: Backend, output: &Output, transparent: bool) -> Result<Self> {
        const PREFERRED: &[Backend] =
            if cfg!(web) { &[Backend::Gl, Backend::Wgpu] } else { &[Backend::Wgpu, Backend::Gl] };

        let mut failure = None;
        for &candidate in PREFERRED.iter().filter(|&&it| backend == Backend::Auto || backend == it) {
            let opened: Result<Self> = match candidate {
                #[cfg(gl)]
                Backend::Gl => crate::gl::GlDevice::open(output, transparent).await.map(Self::new),
                #[cfg(wgpu)]
                Backend::Wgpu => {
                    crate::wgpu_device::WgpuDevice::open(output, transparent).await.map(Self::new)
                }
                _ => continue,
            };
            match opened {
                Ok(gpu) => return Ok(gpu),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or(GpuError::BackendMissing(backend)))
    }

    /// Draws with the caller's device into `view`, whose `format` is `Rgba8Unorm` or `Bgra8Unorm`.
    /// The device's errors and its loss go to the caller's own handlers.
    #[cfg(wgpu)]
    pub fn with_wgpu(
        device: wgpu::Device,
        queue: wgpu::Queue,
        view: wgpu::TextureView,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        crate::wgpu_device::WgpuDevice::borrow(device, queue, view, format).map(Self::new)
    }

    fn new(device: impl Device + 'static) -> Self {
        Self {
            device: Box::new(device),
            #[cfg(web)]
            images: None,
            #[cfg(feature = "externs")]
            begun: None,
            #[cfg(feature = "samplers")]
            reads: Default::default(),
        }
    }

    /// Changes the view that a device made by [`with_wgpu`](Self::with_wgpu) draws into.
    #[cfg(wgpu)]
    pub fn set_wgpu_view(&mut self, view: wgpu::TextureView) -> Result<()> {
        self.device.set_view(view)
    }

    /// Says where the images of [`Texels::External`] come from.
    #[cfg(web)]
    pub fn set_image_source(&mut self, images: Option<crate::ImageSource>) {
        self.images = images;
    }

    /// The API, the adapter and its limits.
    pub fn info(&self) -> &DeviceInfo {
        self.device.info()
    }

    /// Whether the device or context is gone. This never waits for the GPU.
    pub fn is_lost(&self) -> bool {
        self.device.is_lost()
    }

    /// Loses the device on purpose, to test what happens next.
    pub fn lose(&mut self) -> Result<()> {
        self.device.lose()
    }

    /// Sets the surface's size in device pixels, which are at least one. Its picture is undefined
    /// until the next frame. On failure it keeps its old size.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        #[cfg(feature = "externs")]
        self.check_not_begun()?;
        self.info().check_surface(width, height)?;
        self.active()?.resize(width.max(1), height.max(1))
    }

    /// Compiles pipelines now, rather than in the first frame that draws with each.
    pub fn warm(&mut self, pipelines: impl IntoIterator<Item = Pipeline>) -> Result<()> {
        let device = self.active()?;
        pipelines.into_iter().try_for_each(|pipeline| device.compile(pipeline))
    }

    /// The next shader that the driver would not compile. That was the error of one call, and its draws have been passed
    /// over since.
    #[cfg(feature = "user-shaders")]
    pub fn take_refused(&mut self) -> Option<quadrille_render::shader::ShaderId> {
        self.device.take_refused()
    }

    /// Runs a plan and presents the surface.
    ///
    /// A step that fails does not stop those after it, since later plans count on them. The first
    /// failure is returned.
    pub fn run(&mut self, plan: &FramePlan) -> Result<()> {
        self.active()?;
        self.walk(plan).and(self.present(plan))
    }

    /// Like [`run`](Self::run), and reads the surface back. Windows and canvases give their picture
    /// away when they present it, so it cannot be asked for afterwards.
    pub fn run_and_read(&mut self, plan: &FramePlan) -> Result<Pending<Pixels>> {
        self.active()?;
        let pixels = self.walk(plan).and_then(|()| self.device.read(Target::Surface));
        self.present(plan).and(pixels)
    }

    /// Reads back one layer of a colour texture, as the last plan left it.
    pub fn read_layer(&mut self, texture: TextureId, layer: u32) -> Result<Pending<Pixels>> {
        self.active()?.read(Target::Layer(texture, layer))
    }

    /// Resolves when the GPU has done all that it has been given.
    pub fn finish(&mut self) -> Result<Pending<()>> {
        self.active()?.finish()
    }

    fn active(&mut self) -> Result<&mut dyn Device> {
        if self.is_lost() {
            return Err(GpuError::Lost);
        }
        self.device.activate()?;
        Ok(&mut *self.device)
    }

    #[inline(always)]
    fn transfer_all(&mut self, plan: &FramePlan) -> Result<()> {
        let mut outcome = Ok(());
        for transfer in &plan.transfers {
            outcome = outcome.and(self.transfer(transfer, &plan.bytes));
        }
        outcome
    }

    fn walk(&mut self, plan: &FramePlan) -> Result<()> {
        let mut outcome = cfg_select! {
            feature = "externs" => self.end_loans().unwrap_or_else(|| self.transfer_all(plan)),
            _ => self.transfer_all(plan),
        };
        for pass in &plan.passes {
            let draws = part(&plan.draws, &pass.draws);
            outcome = outcome.and(draws.and_then(|draws| self.device.pass(pass, draws)));
        }
        outcome = outcome.and(self.device.submit());
        #[cfg(feature = "samplers")]
        {
            outcome = outcome.and(self.start_reads(plan));
        }
        for &buffer in &plan.freed_buffers {
            outcome = outcome.and(self.device.free_buffer(buffer));
        }
        for &texture in &plan.freed_textures {
            outcome = outcome.and(self.device.free_texture(texture));
        }
        // A device that goes in mid-frame fails in many ways, none of which names the cause.
        outcome.map_err(|error| if self.is_lost() { GpuError::Lost } else { error })
    }

    fn transfer(&mut self, transfer: &Transfer, staged: &[u8]) -> Result<()> {
        let device = &mut self.device;
        match *transfer {
            Transfer::CreateBuffer { buffer, usage, size } => device.create_buffer(buffer, usage, size),
            Transfer::CreateTexture { texture, desc } => device.create_texture(texture, desc),
            Transfer::WriteBuffer { buffer, offset, ref bytes, discard } => {
                device.write_buffer(buffer, offset, part(staged, bytes)?, discard)
            }
            Transfer::WriteTexture { texture, layer, region, ref texels } => match texels {
                Texels::Staged(bytes) => device.write_texture(texture, layer, region, part(staged, bytes)?),
                Texels::Shared(bytes) => device.write_texture(texture, layer, region, bytes),
                #[cfg(web)]
                Texels::External(id) => match self.images.as_ref().and_then(|images| images(*id)) {
                    Some(image) => device.write_image(texture, layer, region, &image),
                    None => Err(GpuError::ExternalImage("the image source does not have it".into())),
                },
                #[cfg(not(web))]
                Texels::External(_) => Err(GpuError::ExternalImage("there is no browser".into())),
            },
            Transfer::CopyLayers { from, to, layers, rows } => device.copy_layers(from, to, layers, rows),
            Transfer::Compile(pipeline) => device.compile(pipeline),
        }
    }

    fn present(&mut self, plan: &FramePlan) -> Result<()> {
        let drew_surface = plan.passes.iter().any(|pass| pass.target == Target::Surface);
        if drew_surface { self.device.present() } else { Ok(()) }
    }
}

fn part<'a, T>(whole: &'a [T], range: &Range<usize>) -> Result<&'a [T]> {
    whole.get(range.clone()).ok_or(GpuError::BadPlan("range"))
}
