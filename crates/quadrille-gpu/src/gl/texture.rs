//! A texture, and the framebuffers of its layers.

use glow::PixelUnpackData;
use quadrille_render::plan::{Region, TextureDesc, TextureKind};

use super::Frame;
use super::calls::*;
use super::state::State;
use crate::device::{cached, texel_size};
use crate::{GpuError, Result};

pub struct Texture {
    pub raw: RawTexture,
    desc: TextureDesc,
    /// By layer. Changing a framebuffer's attachment would make the driver validate it again.
    framebuffers: Vec<(u32, RawFramebuffer)>,
}

impl Texture {
    pub fn new(state: &mut State, desc: TextureDesc) -> Result<Self> {
        let raw = unsafe { state.gl.create_texture() }.map_err(GpuError::Driver)?;
        let texture = Self { raw, desc, framebuffers: Vec::new() };
        texture.edit(state);

        let (gl, target) = (&state.gl, texture.target());
        let (width, height) = (desc.width as i32, desc.height as i32);
        unsafe {
            let filter = match desc.kind {
                TextureKind::Color => {
                    gl.tex_storage_3d(target, 1, glow::RGBA8, width, height, desc.layers as i32);
                    glow::LINEAR
                }
                TextureKind::Table => {
                    gl.tex_storage_2d(target, 1, glow::RGBA32UI, width, height);
                    glow::NEAREST
                }
            };
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(target, name, value as i32);
            }
        }
        Ok(texture)
    }

    pub fn target(&self) -> u32 {
        match self.desc.kind {
            TextureKind::Color => glow::TEXTURE_2D_ARRAY,
            TextureKind::Table => glow::TEXTURE_2D,
        }
    }

    /// Makes this the texture that uploads reach.
    pub fn edit(&self, state: &mut State) {
        state.edit_texture(self.target(), self.raw);
    }

    pub fn write(&self, state: &mut State, layer: u32, region: Region, texels: &[u8]) -> Result<()> {
        // GL would read past the end of a slice that is too short.
        let needed =
            u64::from(region.width) * u64::from(region.height) * u64::from(texel_size(self.desc.kind));
        if (texels.len() as u64) < needed {
            return Err(GpuError::BadPlan("texel"));
        }
        // A browser takes a table's texels only as a `Uint32Array`, which cannot be misaligned.
        let realigned: Vec<u32>;
        let mut texels = texels;
        if self.desc.kind == TextureKind::Table && !texels.as_ptr().cast::<u32>().is_aligned() {
            realigned = bytemuck::pod_collect_to_vec(texels);
            texels = bytemuck::cast_slice(&realigned);
        }

        self.edit(state);
        let (gl, target, data) = (&state.gl, self.target(), PixelUnpackData::Slice(Some(texels)));
        let [x, y, z, width, height] =
            [region.x, region.y, layer, region.width, region.height].map(|n| n as i32);
        unsafe {
            match self.desc.kind {
                TextureKind::Color => {
                    gl.tex_sub_image_3d(
                        target,
                        0,
                        x,
                        y,
                        z,
                        width,
                        height,
                        1,
                        glow::RGBA,
                        glow::UNSIGNED_BYTE,
                        data,
                    );
                }
                TextureKind::Table => {
                    gl.tex_sub_image_2d(
                        target,
                        0,
                        x,
                        y,
                        width,
                        height,
                        glow::RGBA_INTEGER,
                        glow::UNSIGNED_INT,
                        data,
                    );
                }
            }
        }
        Ok(())
    }

    /// Fills the top of a layer from the bound framebuffer, which is as wide.
    pub fn copy_from_framebuffer(&self, state: &mut State, layer: u32, rows: u32) {
        self.edit(state);
        let (width, height) = (self.desc.width as i32, rows as i32);
        unsafe { state.gl.copy_tex_sub_image_3d(self.target(), 0, 0, 0, layer as i32, 0, 0, width, height) };
    }

    pub fn frame(&mut self, state: &mut State, layer: u32) -> Result<Frame> {
        if layer >= self.desc.layers {
            return Err(GpuError::BadPlan("layer"));
        }
        let framebuffer = cached(&mut self.framebuffers, layer, || unsafe {
            let framebuffer = state.gl.create_framebuffer().map_err(GpuError::Driver)?;
            state.bind_framebuffer(Some(framebuffer));
            let attachment = glow::COLOR_ATTACHMENT0;
            state.gl.framebuffer_texture_layer(
                glow::FRAMEBUFFER,
                attachment,
                Some(self.raw),
                0,
                layer as i32,
            );
            Ok(framebuffer)
        })?;
        Ok(Frame { framebuffer: Some(*framebuffer), width: self.desc.width, height: self.desc.height })
    }

    pub fn delete(self, state: &mut State) {
        unsafe {
            for (_, framebuffer) in self.framebuffers {
                state.gl.delete_framebuffer(framebuffer);
            }
            state.gl.delete_texture(self.raw);
        }
        state.forget_bindings();
    }
}
