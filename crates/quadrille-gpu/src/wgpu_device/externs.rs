//! The targets that externs draw into with wgpu.

use quadrille_render::plan::ExternJob;
use wgpu::{LoadOp, Operations, StoreOp, TextureFormat, TextureUsages};

use super::WgpuDevice;
use super::resources::COLOR_FORMAT;
use crate::Result;
use crate::externs::sample_count;

/// What an extern draws with on wgpu. The code may also submit work of its own, which comes before the encoder's.
pub struct WgpuTarget {
    /// The renderer's own.
    pub device: wgpu::Device,
    /// The renderer's own.
    pub queue: wgpu::Queue,
    /// Submitted when the code returns.
    pub encoder: wgpu::CommandEncoder,
    /// A render attachment of [`COLOR_FORMAT`](Self::COLOR_FORMAT).
    pub color: wgpu::TextureView,
    /// A render attachment of [`DEPTH_STENCIL_FORMAT`](Self::DEPTH_STENCIL_FORMAT).
    pub depth_stencil: wgpu::TextureView,
    /// Of both: 4 if the code is antialiased, or else 1.
    pub sample_count: u32,
}

impl WgpuTarget {
    /// It converts nothing, so shaders write sRGB-encoded colour.
    pub const COLOR_FORMAT: TextureFormat = COLOR_FORMAT;
    /// Every device has it.
    pub const DEPTH_STENCIL_FORMAT: TextureFormat = TextureFormat::Depth24PlusStencil8;

    /// Begins a pass on the encoder that draws over what both attachments hold.
    pub fn begin_pass(&mut self) -> wgpu::RenderPass<'_> {
        self.pass(false, None)
    }

    fn pass(&mut self, clears: bool, resolve_target: Option<&wgpu::TextureView>) -> wgpu::RenderPass<'_> {
        fn operations<T>(clear: Option<T>) -> Operations<T> {
            Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store }
        }
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("extern"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target,
                ops: operations(clears.then_some(wgpu::Color::TRANSPARENT)),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth_stencil,
                depth_ops: Some(operations(clears.then_some(1.0))),
                stencil_ops: Some(operations(clears.then_some(0))),
            }),
            ..Default::default()
        })
    }
}

pub(super) struct Attachments {
    depth_stencil: wgpu::TextureView,
    /// With one sample to a pixel, the code draws straight into the extern's texture.
    multisampled: Option<wgpu::TextureView>,
}

impl Attachments {
    fn new(device: &wgpu::Device, job: &ExternJob) -> Self {
        let view = |format| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("extern"),
                size: wgpu::Extent3d { width: job.width, height: job.height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: sample_count(job),
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        let multisampled = job.antialias.then(|| view(COLOR_FORMAT));
        Self { depth_stencil: view(WgpuTarget::DEPTH_STENCIL_FORMAT), multisampled }
    }
}

/// A browser frees what is merely dropped only when its garbage collector comes round.
impl Drop for Attachments {
    fn drop(&mut self) {
        self.multisampled.iter().chain([&self.depth_stencil]).for_each(|view| view.texture().destroy());
    }
}

impl WgpuDevice {
    pub(super) fn lend_target(&mut self, job: &ExternJob) -> Result<WgpuTarget> {
        let mut target = self.target(job)?;
        target.pass(true, None);
        self.submit_encoder(&mut target);
        Ok(target)
    }

    /// The code's commands are submitted apart, so that a mistake among them spoils no others.
    pub(super) fn reclaim_target(&mut self, job: &ExternJob, mut lent: WgpuTarget) -> Result<()> {
        self.submit_encoder(&mut lent);
        if job.antialias {
            let mut target = self.target(job)?;
            target.pass(false, Some(&self.resources.layer_view(job.texture, 0)?));
            self.submit_encoder(&mut target);
        }
        Ok(())
    }

    fn target(&mut self, job: &ExternJob) -> Result<WgpuTarget> {
        let (device, queue) = (self.connection.device.clone(), self.connection.queue.clone());
        let attachments = self.extern_pool.get(job, || Ok(Attachments::new(&device, job)))?;
        let color = match &attachments.multisampled {
            Some(view) => view.clone(),
            None => self.resources.layer_view(job.texture, 0)?,
        };
        let (encoder, depth_stencil) = (self.connection.encoder(), attachments.depth_stencil.clone());
        Ok(WgpuTarget { device, queue, encoder, color, depth_stencil, sample_count: sample_count(job) })
    }

    fn submit_encoder(&self, target: &mut WgpuTarget) {
        let encoder = std::mem::replace(&mut target.encoder, self.connection.encoder());
        self.connection.queue.submit([encoder.finish()]);
    }
}
