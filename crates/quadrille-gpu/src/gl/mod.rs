//! The GL device: WebGL2 in browsers, OpenGL ES 3 elsewhere.
//!
//! GL shows row 0 of the default framebuffer at the bottom, and has no opinion about textures. So
//! passes into a texture turn clip space over, which puts the top in row 0 as on every other API,
//! and passes into the surface turn their scissor rectangles over instead.
//!
//! Nothing in a frame asks GL a question: in a browser each answer is a trip to another process.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "every GL call has the same conditions: `activate` has made the context current, and \
              the objects passed are its own and alive"
)]
#![cfg_attr(web, expect(unused_unsafe, reason = "a browser checks the calls that a driver trusts"))]

#[cfg(web)]
#[path = "webgl_calls.rs"]
mod calls;
#[cfg(not(web))]
mod calls {
    #[cfg(feature = "externs")]
    pub use glow::Renderbuffer as RawRenderbuffer;
    pub use glow::{
        Buffer as RawBuffer, Context as Gl, Framebuffer as RawFramebuffer, HasContext as _,
        Program as RawProgram, Texture as RawTexture, UniformLocation, VertexArray as RawVertexArray,
    };
}
#[cfg(feature = "externs")]
mod defaults;
#[cfg(not(web))]
mod egl;
#[cfg(feature = "externs")]
mod externs;
mod program;
mod state;
mod texture;
#[cfg(web)]
mod webgl;

use std::rc::Rc;

#[cfg(feature = "externs")]
use quadrille_render::plan::ExternJob;
use quadrille_render::plan::{
    BufferId, BufferUsage, Draw, Limits, Load, Pass, Pipeline, Region, Target, TextureDesc, TextureId,
};
use quadrille_render::shader::{GROUP_INDICES, GROUP_QUADS, ShaderId};

use self::calls::*;
#[cfg(not(web))]
use self::egl::Context;
#[cfg(feature = "externs")]
pub use self::externs::GlTarget;
use self::program::Program;
use self::state::State;
use self::texture::Texture;
#[cfg(web)]
use self::webgl::Context;
#[cfg(feature = "externs")]
use crate::ExternTarget;
use crate::device::{Device, Slots, bound, cached};
use crate::{Backend, DeviceInfo, GpuError, Output, Pending, Pixels, Result};

/// GL states no limit, so this is the one that WebGPU guarantees.
const MAX_BUFFER_SIZE: u32 = 256 << 20;

/// Its GL objects go with its context, so none is deleted when it drops.
pub(crate) struct GlDevice {
    gl: Rc<Gl>,
    state: State,
    buffers: Slots<Buffer>,
    textures: Slots<Texture>,
    programs: Vec<(ShaderId, Program)>,
    #[cfg(feature = "user-shaders")]
    refusals: crate::refusals::Refusals,
    surface: Frame,
    #[cfg(feature = "externs")]
    externs: externs::Externs,
    info: DeviceInfo,
    context: Context,
}

struct Buffer {
    raw: RawBuffer,
    usage: BufferUsage,
    size: u32,
}

/// Something that can be drawn into and read.
#[derive(Clone, Copy)]
struct Frame {
    /// `None` is the surface.
    framebuffer: Option<RawFramebuffer>,
    width: u32,
    height: u32,
}

impl Frame {
    fn is_bottom_up(self) -> bool {
        self.framebuffer.is_none()
    }

    fn whole(self) -> Region {
        Region { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// A region from the top left, in GL's rows.
    fn locate(self, region: Region) -> Region {
        let from_bottom = self.height.saturating_sub(region.y + region.height);
        Region { y: if self.is_bottom_up() { from_bottom } else { region.y }, ..region }
    }
}

impl GlDevice {
    pub async fn open(output: &Output, transparent: bool) -> Result<Self> {
        let context = Context::open(output, transparent).await?;
        let gl = context.gl();
        let limit = |name| unsafe { gl.get_parameter_i32(name) } as u32;
        let limits = Limits {
            texture_size: limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
            texture_layers: limit(glow::MAX_ARRAY_TEXTURE_LAYERS),
            buffer_size: MAX_BUFFER_SIZE,
        };
        Ok(Self {
            state: State::new(gl.clone())?,
            gl,
            buffers: Slots::new("buffer"),
            textures: Slots::new("texture"),
            programs: Vec::new(),
            #[cfg(feature = "user-shaders")]
            refusals: Default::default(),
            surface: Frame { framebuffer: None, width: 1, height: 1 },
            #[cfg(feature = "externs")]
            externs: Default::default(),
            info: DeviceInfo { backend: Backend::Gl, api: Context::API, adapter: context.adapter(), limits },
            context,
        })
    }

    /// Binds a target for drawing and reading.
    fn enter(&mut self, target: Target) -> Result<Frame> {
        let frame = match target {
            Target::Surface => self.surface,
            Target::Layer(id, layer) => self.textures.get_mut(id.0)?.frame(&mut self.state, layer)?,
        };
        self.state.bind_framebuffer(frame.framebuffer);
        Ok(frame)
    }

    fn use_program(&mut self, shader: ShaderId) -> Result<&mut Program> {
        let program = cached(&mut self.programs, shader, || Program::link(&mut self.state, shader.shader()));
        #[cfg(feature = "user-shaders")]
        if program.is_err() && !self.context.is_lost() {
            self.refusals.add(shader);
        }
        let program = program?;
        self.state.use_program(program.raw);
        Ok(program)
    }

    fn draw(&mut self, draw: &Draw, frame: Frame) -> Result<()> {
        #[cfg(feature = "user-shaders")]
        if self.refusals.has(draw.pipeline.shader) {
            return Ok(());
        }
        let shader = draw.pipeline.shader.shader();
        self.use_program(draw.pipeline.shader)?.set_bottom_up(frame.is_bottom_up());
        self.state.set_blend(draw.pipeline.blend);
        self.state.set_scissor(frame.locate(draw.scissor));
        self.state.bind_uniforms(self.buffers.get(draw.uniforms.buffer.0)?.raw, draw.uniforms.offset);
        for binding in shader.textures {
            let texture = self.textures.get(bound(&draw.textures, binding.slot as usize)?.0)?;
            self.state.bind_texture(binding.slot, texture.target(), texture.raw);
        }

        // GL ES has no base instance, so the attributes point at the first instance instead.
        let mut locations = 0;
        for (slot, layout) in shader.instance_buffers.iter().enumerate() {
            let slice = bound(&draw.instance_buffers, slot)?;
            let buffer = self.buffers.get(slice.buffer.0)?.raw;
            for &attribute in layout.attributes {
                self.state.point_attribute(attribute, buffer, layout.stride, slice.offset);
                locations |= 1 << attribute.location;
            }
        }
        self.state.enable_attributes(locations, (!draw.pipeline.shader.draws_triangles()).into());

        if draw.pipeline.shader.draws_triangles() {
            let (indices, count) = (bound(&draw.instance_buffers, 1)?, draw.instances as i32 * 3);
            self.state.bind_indices(self.buffers.get(indices.buffer.0)?.raw);
            unsafe {
                self.gl.draw_elements_instanced(
                    glow::TRIANGLES,
                    count,
                    glow::UNSIGNED_INT,
                    indices.offset as i32,
                    1,
                )
            };
        } else if draw.pipeline.shader.draws_groups() {
            self.state.bind_group_indices()?;
            let (indices, groups) = (GROUP_INDICES.len() as i32, draw.instances.div_ceil(GROUP_QUADS) as i32);
            unsafe {
                self.gl.draw_elements_instanced(glow::TRIANGLES, indices, glow::UNSIGNED_SHORT, 0, groups)
            };
        } else {
            unsafe { self.gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, draw.instances as i32) };
        }
        Ok(())
    }
}

impl Device for GlDevice {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn is_lost(&self) -> bool {
        self.context.is_lost()
    }

    fn lose(&mut self) -> Result<()> {
        self.context.lose()
    }

    fn activate(&mut self) -> Result<()> {
        self.context.activate()
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.context.resize(width, height)?;
        self.surface = Frame { width, height, ..self.surface };
        Ok(())
    }

    fn compile(&mut self, pipeline: Pipeline) -> Result<()> {
        #[cfg(feature = "user-shaders")]
        if self.refusals.has(pipeline.shader) {
            return Ok(());
        }
        self.use_program(pipeline.shader).map(drop)
    }

    #[cfg(feature = "user-shaders")]
    fn take_refused(&mut self) -> Option<ShaderId> {
        self.refusals.take()
    }

    fn create_buffer(&mut self, id: BufferId, usage: BufferUsage, size: u32) -> Result<()> {
        let raw = unsafe { self.gl.create_buffer() }.map_err(GpuError::Driver)?;
        let target = self.state.edit_buffer(raw, usage);
        unsafe { self.gl.buffer_data_size(target, size as i32, glow::DYNAMIC_DRAW) };
        self.buffers.insert(id.0, Buffer { raw, usage, size });
        Ok(())
    }

    fn write_buffer(&mut self, id: BufferId, offset: u32, bytes: &[u8], discard: bool) -> Result<()> {
        let buffer = self.buffers.get(id.0)?;
        let target = self.state.edit_buffer(buffer.raw, buffer.usage);
        unsafe {
            if discard {
                // Fresh storage, so that the driver need not wait for draws that read the old.
                self.gl.buffer_data_size(target, buffer.size as i32, glow::DYNAMIC_DRAW);
            }
            self.gl.buffer_sub_data_u8_slice(target, offset as i32, bytes);
        }
        Ok(())
    }

    fn free_buffer(&mut self, id: BufferId) -> Result<()> {
        let buffer = self.buffers.remove(id.0)?;
        unsafe { self.gl.delete_buffer(buffer.raw) };
        self.state.forget_bindings();
        Ok(())
    }

    fn create_texture(&mut self, id: TextureId, desc: TextureDesc) -> Result<()> {
        self.textures.insert(id.0, Texture::new(&mut self.state, desc)?);
        Ok(())
    }

    fn write_texture(&mut self, id: TextureId, layer: u32, region: Region, texels: &[u8]) -> Result<()> {
        self.textures.get(id.0)?.write(&mut self.state, layer, region, texels)
    }

    #[cfg(web)]
    fn write_image(
        &mut self,
        id: TextureId,
        layer: u32,
        region: Region,
        image: &wasm_bindgen::JsValue,
    ) -> Result<()> {
        self.textures.get(id.0)?.edit(&mut self.state);
        self.context.write_image(layer, region, image)
    }

    fn copy_layers(&mut self, from: TextureId, to: TextureId, layers: u32, rows: u32) -> Result<()> {
        for layer in 0..layers {
            self.enter(Target::Layer(from, layer))?;
            self.textures.get(to.0)?.copy_from_framebuffer(&mut self.state, layer, rows);
        }
        Ok(())
    }

    fn free_texture(&mut self, id: TextureId) -> Result<()> {
        self.textures.remove(id.0)?.delete(&mut self.state);
        Ok(())
    }

    #[cfg(feature = "externs")]
    fn restore_state(&mut self) {
        self.take_state_back();
    }

    #[cfg(feature = "externs")]
    fn lend(&mut self, job: &ExternJob) -> Result<ExternTarget> {
        self.lend_target(job).map(ExternTarget::Gl)
    }

    #[cfg(feature = "externs")]
    fn reclaim(&mut self, job: &ExternJob, target: ExternTarget) -> Result<()> {
        match target {
            ExternTarget::Gl(target) => self.reclaim_target(job, target),
            #[cfg(wgpu)]
            _ => Err(GpuError::BadPlan("target")),
        }
    }

    fn pass(&mut self, pass: &Pass, draws: &[Draw]) -> Result<()> {
        let frame = self.enter(pass.target)?;
        self.state.set_viewport(frame.width, frame.height);
        if let Load::Clear(color) = pass.load {
            self.state.set_scissor(frame.whole());
            self.state.clear(color);
        }
        // Only a user's shader fails by itself, with nothing wrong in the draws that follow.
        cfg_select! {
            feature = "user-shaders" => {
                let mut outcome = Ok(());
                for draw in draws {
                    outcome = outcome.and(self.draw(draw, frame));
                }
                outcome
            }
            _ => draws.iter().try_for_each(|draw| self.draw(draw, frame)),
        }
    }

    fn submit(&mut self) -> Result<()> {
        #[cfg(feature = "externs")]
        self.retire_attachments();
        self.context.submit()
    }

    fn read(&mut self, target: Target) -> Result<Pending<Pixels>> {
        let frame = self.enter(target)?;
        let Frame { width, height, .. } = frame;
        let rows = self.context.read(0, 0, width, height)?;
        Ok(Box::pin(async move {
            let mut rgba = rows.await?;
            if frame.is_bottom_up() {
                rgba = rgba.rchunks(width as usize * 4).collect::<Vec<_>>().concat();
            }
            Ok(Pixels { width, height, rgba })
        }))
    }

    #[cfg(feature = "samplers")]
    fn start_read(&mut self, read: &quadrille_render::plan::Read) -> Result<Pending<Pixels>> {
        self.enter(Target::Layer(read.texture, 0))?;
        let Region { x, y, width, height } = read.region;
        let rows = cfg_select! {
            web => self.context.read(x, y, width, height)?,
            _ => self.context.start_read(x, y, width, height)?,
        };
        Ok(Box::pin(async move { Ok(Pixels { width, height, rgba: rows.await? }) }))
    }

    fn present(&mut self) -> Result<()> {
        self.context.present()
    }

    fn finish(&mut self) -> Result<Pending<()>> {
        Ok(Box::pin(self.context.finish()?))
    }
}
