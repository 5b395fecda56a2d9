//! The wgpu device: Vulkan, Metal, DX12 and WebGPU.

mod connection;
#[cfg(web)]
mod external;
#[cfg(feature = "externs")]
mod externs;
mod pipelines;
mod readback;
mod resources;
mod surface;
#[cfg(feature = "user-shaders")]
mod vetting;

#[cfg(feature = "externs")]
use quadrille_render::plan::ExternJob;
use quadrille_render::plan::{
    BufferId, BufferUsage, Draw, INSTANCE_SLOTS, Load, Pass, Pipeline, Region, Target, TextureDesc, TextureId,
};
use quadrille_render::shader::{GROUP_INDICES, GROUP_QUADS};

use self::connection::Connection;
#[cfg(feature = "externs")]
pub use self::externs::WgpuTarget;
use self::pipelines::Pipelines;
use self::resources::{COLOR_FORMAT, Resources};
use self::surface::Surface;
#[cfg(feature = "externs")]
use crate::ExternTarget;
use crate::device::{Device, bound, changes};
use crate::{DeviceInfo, Output, Pending, Pixels, Result};

/// The fields drop in order, so the device goes after all that was made with it.
pub(crate) struct WgpuDevice {
    /// The passes since the last submission.
    encoder: Option<wgpu::CommandEncoder>,
    surface: Surface,
    resources: Resources,
    pipelines: Pipelines,
    #[cfg(feature = "externs")]
    extern_pool: crate::externs::Pool<externs::Attachments>,
    #[cfg(feature = "user-shaders")]
    vetting: vetting::Vetting,
    connection: Connection,
}

impl WgpuDevice {
    pub async fn open(output: &Output, transparent: bool) -> Result<Self> {
        let (connection, surface) = Connection::open(output, transparent).await?;
        Ok(Self::new(connection, surface))
    }

    pub fn borrow(
        device: wgpu::Device,
        queue: wgpu::Queue,
        view: wgpu::TextureView,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        Ok(Self::new(Connection::borrow(device, queue), Surface::borrowed(view, format)?))
    }

    fn new(connection: Connection, surface: Surface) -> Self {
        let resources = Resources::new(&connection.device);
        let pipelines = Pipelines::new(&connection.device, resources.uniform_layout());
        Self {
            encoder: None,
            surface,
            resources,
            pipelines,
            #[cfg(feature = "externs")]
            extern_pool: Default::default(),
            #[cfg(feature = "user-shaders")]
            vetting: Default::default(),
            connection,
        }
    }
}

impl Device for WgpuDevice {
    fn info(&self) -> &DeviceInfo {
        &self.connection.info
    }

    fn is_lost(&self) -> bool {
        self.connection.is_lost() || self.surface.is_lost()
    }

    fn lose(&mut self) -> Result<()> {
        self.connection.destroy()
    }

    fn activate(&mut self) -> Result<()> {
        Ok(())
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.surface.resize(&self.connection.device, width, height)?;
        self.connection.take_error()
    }

    fn set_view(&mut self, view: wgpu::TextureView) -> Result<()> {
        self.surface.set_view(view)
    }

    fn compile(&mut self, pipeline: Pipeline) -> Result<()> {
        for format in [self.surface.format(), COLOR_FORMAT] {
            #[cfg(feature = "user-shaders")]
            if !self.vetting.admits(pipeline, format, &mut self.pipelines, &self.connection.device) {
                return self.vetting.take_error();
            }
            self.pipelines.get(pipeline, format)?;
        }
        self.connection.take_error()
    }

    #[cfg(feature = "user-shaders")]
    fn take_refused(&mut self) -> Option<quadrille_render::shader::ShaderId> {
        self.vetting.hear();
        self.vetting.refusals.take()
    }

    fn create_buffer(&mut self, id: BufferId, usage: BufferUsage, size: u32) -> Result<()> {
        self.resources.create_buffer(id, usage, size);
        Ok(())
    }

    /// The queue stages every write, so none waits for earlier draws and there is nothing to discard.
    fn write_buffer(&mut self, id: BufferId, offset: u32, bytes: &[u8], _discard: bool) -> Result<()> {
        self.connection.queue.write_buffer(self.resources.buffer(id)?, offset.into(), bytes);
        Ok(())
    }

    fn free_buffer(&mut self, id: BufferId) -> Result<()> {
        self.resources.free_buffer(id)
    }

    fn create_texture(&mut self, id: TextureId, desc: TextureDesc) -> Result<()> {
        self.resources.create_texture(id, desc);
        Ok(())
    }

    fn write_texture(&mut self, id: TextureId, layer: u32, region: Region, texels: &[u8]) -> Result<()> {
        self.resources.texture(id)?.write(&self.connection.queue, layer, region, texels);
        Ok(())
    }

    #[cfg(web)]
    fn write_image(
        &mut self,
        id: TextureId,
        layer: u32,
        region: Region,
        image: &wasm_bindgen::JsValue,
    ) -> Result<()> {
        external::write_image(&self.connection.queue, &self.resources.texture(id)?.raw, layer, region, image)
    }

    fn copy_layers(&mut self, from: TextureId, to: TextureId, layers: u32, rows: u32) -> Result<()> {
        let (from, to) = (&self.resources.texture(from)?.raw, &self.resources.texture(to)?.raw);
        let size = wgpu::Extent3d { width: from.width(), height: rows, depth_or_array_layers: layers };
        let mut encoder = self.connection.encoder();
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), size);
        // Writes run ahead of the commands that they are submitted with, so later ones would
        // overtake this copy if it waited for the passes.
        self.connection.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn free_texture(&mut self, id: TextureId) -> Result<()> {
        self.resources.free_texture(id)
    }

    #[cfg(feature = "externs")]
    fn lend(&mut self, job: &ExternJob) -> Result<ExternTarget> {
        self.lend_target(job).map(Box::new).map(ExternTarget::Wgpu)
    }

    #[cfg(feature = "externs")]
    fn reclaim(&mut self, job: &ExternJob, target: ExternTarget) -> Result<()> {
        match target {
            ExternTarget::Wgpu(target) => self.reclaim_target(job, *target),
            #[cfg(gl)]
            _ => Err(crate::GpuError::BadPlan("target")),
        }
    }

    fn pass(&mut self, pass: &Pass, draws: &[Draw]) -> Result<()> {
        let (view, format) = match pass.target {
            Target::Layer(id, layer) => (self.resources.layer_view(id, layer)?, COLOR_FORMAT),
            Target::Surface => match self.surface.acquire(&self.connection.device) {
                Some(view) => (view, self.surface.format()),
                None => return Ok(()),
            },
        };
        let load = match pass.load {
            Load::Keep => wgpu::LoadOp::Load,
            Load::Clear(color) => {
                let [r, g, b, a] = color.map(f64::from);
                wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
            }
        };
        let encoder = self.encoder.get_or_insert_with(|| self.connection.encoder());
        let mut commands = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(pass.label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });

        // In a browser every call crosses into JavaScript, so those that change nothing are skipped.
        let (mut pipeline, mut scissor, mut uniforms, mut textures) = (None, None, None, None);
        let mut instance_buffers = [None; INSTANCE_SLOTS];
        // A buffer, or `None` for those of groups.
        let mut indices = None;
        for draw in draws {
            #[cfg(feature = "user-shaders")]
            if pipeline != Some(draw.pipeline)
                && !self.vetting.admits(draw.pipeline, format, &mut self.pipelines, &self.connection.device)
            {
                continue;
            }
            let shader = draw.pipeline.shader;
            if changes(&mut pipeline, draw.pipeline) {
                commands.set_pipeline(self.pipelines.get(draw.pipeline, format)?);
            }
            if changes(&mut scissor, draw.scissor) {
                let Region { x, y, width, height } = draw.scissor;
                commands.set_scissor_rect(x, y, width, height);
            }
            if changes(&mut uniforms, draw.uniforms) {
                commands.set_bind_group(
                    0,
                    self.resources.uniform_group(draw.uniforms.buffer)?,
                    &[draw.uniforms.offset],
                );
            }
            if changes(&mut textures, (shader, draw.textures)) {
                let layout = self.pipelines.texture_layout(shader)?;
                commands.set_bind_group(
                    1,
                    self.resources.texture_group(shader, layout, &draw.textures)?,
                    &[],
                );
            }
            for (slot, current) in
                instance_buffers.iter_mut().enumerate().take(shader.shader().instance_buffers.len())
            {
                let slice = bound(&draw.instance_buffers, slot)?;
                if changes(current, slice) {
                    commands.set_vertex_buffer(slot as u32, self.resources.instances(slice)?);
                }
            }
            if shader.draws_triangles() {
                let slice = bound(&draw.instance_buffers, 1)?;
                if changes(&mut indices, Some(slice.buffer)) {
                    commands.set_index_buffer(
                        self.resources.buffer(slice.buffer)?.slice(..),
                        wgpu::IndexFormat::Uint32,
                    );
                }
                let first = slice.offset / 4;
                commands.draw_indexed(first..first + draw.instances * 3, 0, 0..1);
            } else if shader.draws_groups() {
                if changes(&mut indices, None) {
                    commands.set_index_buffer(
                        self.resources.group_indices().slice(..),
                        wgpu::IndexFormat::Uint16,
                    );
                }
                commands.draw_indexed(
                    0..GROUP_INDICES.len() as u32,
                    0,
                    0..draw.instances.div_ceil(GROUP_QUADS),
                );
            } else {
                commands.draw(0..4, 0..draw.instances);
            }
        }
        Ok(())
    }

    fn submit(&mut self) -> Result<()> {
        #[cfg(feature = "externs")]
        self.extern_pool.retire().for_each(drop);
        self.connection.queue.submit(self.encoder.take().map(wgpu::CommandEncoder::finish));
        let outcome = self.connection.take_error();
        #[cfg(feature = "user-shaders")]
        let outcome = self.vetting.take_error().and(outcome);
        outcome
    }

    fn read(&mut self, target: Target) -> Result<Pending<Pixels>> {
        match target {
            Target::Surface => readback::read(&self.connection, self.surface.readable()?, 0),
            Target::Layer(id, layer) => {
                readback::read(&self.connection, &self.resources.texture(id)?.raw, layer)
            }
        }
    }

    #[cfg(feature = "samplers")]
    fn start_read(&mut self, read: &quadrille_render::plan::Read) -> Result<Pending<Pixels>> {
        let texture = &self.resources.texture(read.texture)?.raw;
        Ok(Box::pin(readback::start(&self.connection, texture, 0, read.region)?))
    }

    #[cfg(feature = "samplers")]
    fn notice_finished_work(&mut self) {
        // Only a poll that waits can fail.
        _ = self.connection.device.poll(wgpu::PollType::Poll);
    }

    fn present(&mut self) -> Result<()> {
        self.surface.present(&self.connection.queue);
        Ok(())
    }

    fn finish(&mut self) -> Result<Pending<()>> {
        Ok(readback::finish(&self.connection))
    }
}
