//! The only record of GL's state. Every change goes through here, and is skipped if it is none.

use std::rc::Rc;

use quadrille_render::plan::{Blend, BufferUsage, Factor, Operation, Region, TEXTURE_SLOTS, UNIFORM_STRIDE};
use quadrille_render::shader::{Attribute, GROUP_INDICES, Scalar};

use super::calls::*;
use crate::device::changes;
use crate::{GpuError, Result};

/// As many as GL ES 3 guarantees.
const ATTRIBUTES: usize = 16;

/// A field that is `None` is unknown, so the next change to it is never skipped.
pub struct State {
    pub gl: Rc<Gl>,
    #[cfg(feature = "externs")]
    vertex_array: RawVertexArray,
    bindings: Bindings,
    program: Option<RawProgram>,
    texture_unit: Option<u32>,
    /// One bit for each location.
    enabled_attributes: u32,
    /// What every enabled attribute steps by: 1 for instances, or 0 for vertices.
    divisor: u32,
    group_indices: Option<RawBuffer>,
    blending: Option<bool>,
    blend: Option<Blend>,
    write_mask: [bool; 4],
    viewport: Option<(u32, u32)>,
    scissor: Option<Region>,
    clear_color: Option<[f32; 4]>,
}

/// The state that names objects which a plan can free.
#[derive(Default)]
struct Bindings {
    framebuffer: Option<Option<RawFramebuffer>>,
    buffer: Option<RawBuffer>,
    indices: Option<RawBuffer>,
    uniforms: Option<(RawBuffer, u32)>,
    textures: [Option<RawTexture>; TEXTURE_SLOTS],
    attributes: [Option<(Attribute, RawBuffer, u32, u32)>; ATTRIBUTES],
}

impl State {
    /// Sets the state that never changes.
    pub fn new(gl: Rc<Gl>) -> Result<Self> {
        let vertex_array = unsafe { gl.create_vertex_array() }.map_err(GpuError::Driver)?;
        Ok(Self::over(gl, vertex_array))
    }

    /// Sets that state again after other code has had the context, once the switches are back at their defaults.
    #[cfg(feature = "externs")]
    pub fn start_afresh(&mut self) {
        // These are in objects that the other code never had.
        let Self { enabled_attributes, divisor, group_indices, .. } = *self;
        *self = Self {
            enabled_attributes,
            divisor,
            group_indices,
            ..Self::over(self.gl.clone(), self.vertex_array)
        };
    }

    #[inline(always)]
    fn over(gl: Rc<Gl>, vertex_array: RawVertexArray) -> Self {
        unsafe {
            gl.bind_vertex_array(Some(vertex_array));
            gl.enable(glow::SCISSOR_TEST);
            gl.disable(glow::DITHER);
        }
        Self {
            gl,
            #[cfg(feature = "externs")]
            vertex_array,
            bindings: Bindings::default(),
            program: None,
            texture_unit: None,
            enabled_attributes: 0,
            divisor: 1,
            group_indices: None,
            blending: None,
            blend: None,
            write_mask: [true; 4],
            viewport: None,
            scissor: None,
            clear_color: None,
        }
    }

    /// Deleting an object unbinds it, and the next object made may take its name.
    pub fn forget_bindings(&mut self) {
        self.bindings = Bindings::default();
    }

    pub fn bind_framebuffer(&mut self, framebuffer: Option<RawFramebuffer>) {
        if changes(&mut self.bindings.framebuffer, framebuffer) {
            unsafe { self.gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer) };
        }
    }

    /// Binds to `ARRAY_BUFFER`, through which all but indices are written.
    pub fn bind_buffer(&mut self, buffer: RawBuffer) {
        if changes(&mut self.bindings.buffer, buffer) {
            unsafe { self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer)) };
        }
    }

    pub fn bind_indices(&mut self, buffer: RawBuffer) {
        if changes(&mut self.bindings.indices, buffer) {
            unsafe { self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffer)) };
        }
    }

    /// Returns the target that writes reach it through. WebGL lets indices be bound as nothing else.
    #[inline(always)]
    pub fn edit_buffer(&mut self, buffer: RawBuffer, usage: BufferUsage) -> u32 {
        if usage.is_indices() {
            self.bind_indices(buffer);
            glow::ELEMENT_ARRAY_BUFFER
        } else {
            self.bind_buffer(buffer);
            glow::ARRAY_BUFFER
        }
    }

    pub fn bind_group_indices(&mut self) -> Result<()> {
        if let Some(buffer) = self.group_indices {
            self.bind_indices(buffer);
            return Ok(());
        }
        let (buffer, target) =
            (unsafe { self.gl.create_buffer() }.map_err(GpuError::Driver)?, glow::ELEMENT_ARRAY_BUFFER);
        self.bind_indices(buffer);
        unsafe {
            self.gl.buffer_data_size(target, size_of_val(&GROUP_INDICES) as i32, glow::STATIC_DRAW);
            self.gl.buffer_sub_data_u8_slice(target, 0, bytemuck::cast_slice(&GROUP_INDICES));
        }
        self.group_indices = Some(buffer);
        Ok(())
    }

    pub fn bind_uniforms(&mut self, buffer: RawBuffer, offset: u32) {
        if changes(&mut self.bindings.uniforms, (buffer, offset)) {
            let size = UNIFORM_STRIDE as i32;
            unsafe { self.gl.bind_buffer_range(glow::UNIFORM_BUFFER, 0, Some(buffer), offset as i32, size) };
        }
    }

    pub fn bind_texture(&mut self, unit: u32, target: u32, texture: RawTexture) {
        if changes(&mut self.bindings.textures[unit as usize], texture) {
            self.select_unit(unit);
            unsafe { self.gl.bind_texture(target, Some(texture)) };
        }
    }

    /// Makes `texture` the one that uploads to `target` reach. It stays in any unit that has it, so
    /// that a table written every frame disturbs no draw's bindings.
    pub fn edit_texture(&mut self, target: u32, texture: RawTexture) {
        let unit =
            self.bindings.textures.iter().position(|&bound| bound == Some(texture)).unwrap_or(0) as u32;
        self.bind_texture(unit, target, texture);
        self.select_unit(unit);
    }

    fn select_unit(&mut self, unit: u32) {
        if changes(&mut self.texture_unit, unit) {
            unsafe { self.gl.active_texture(glow::TEXTURE0 + unit) };
        }
    }

    pub fn use_program(&mut self, program: RawProgram) {
        if changes(&mut self.program, program) {
            unsafe { self.gl.use_program(Some(program)) };
        }
    }

    /// Feeds an attribute from records of `stride` bytes, the first of which is at `start`.
    pub fn point_attribute(&mut self, attribute: Attribute, buffer: RawBuffer, stride: u32, start: u32) {
        let Attribute { location, offset, scalar, components } = attribute;
        if !changes(&mut self.bindings.attributes[location as usize], (attribute, buffer, stride, start)) {
            return;
        }
        self.bind_buffer(buffer);
        let (gl, size, stride, offset) =
            (&self.gl, components as i32, stride as i32, (start + offset) as i32);
        unsafe {
            match scalar {
                Scalar::F32 => {
                    gl.vertex_attrib_pointer_f32(location, size, glow::FLOAT, false, stride, offset)
                }
                Scalar::U32 => {
                    gl.vertex_attrib_pointer_i32(location, size, glow::UNSIGNED_INT, stride, offset)
                }
            }
        }
    }

    /// Enables the locations whose bits are set, and no others: WebGL refuses to draw while an
    /// enabled attribute has lost its buffer, even one that the shader ignores.
    pub fn enable_attributes(&mut self, locations: u32, divisor: u32) {
        if std::mem::replace(&mut self.divisor, divisor) != divisor {
            self.enable_attributes(0, divisor);
        }
        while self.enabled_attributes != locations {
            let location = (self.enabled_attributes ^ locations).trailing_zeros();
            self.enabled_attributes ^= 1 << location;
            unsafe {
                if locations & 1 << location == 0 {
                    self.gl.disable_vertex_attrib_array(location);
                } else {
                    self.gl.enable_vertex_attrib_array(location);
                    self.gl.vertex_attrib_divisor(location, divisor);
                }
            }
        }
    }

    pub fn set_blend(&mut self, blend: Option<Blend>) {
        self.set_write_mask(blend.map_or([true; 4], |blend| blend.write_mask));
        let gl = &self.gl;
        if changes(&mut self.blending, blend.is_some()) {
            unsafe { if blend.is_some() { gl.enable(glow::BLEND) } else { gl.disable(glow::BLEND) } }
        }
        if let Some(blend @ Blend { color, alpha, .. }) = blend
            && changes(&mut self.blend, blend)
        {
            unsafe {
                gl.blend_func_separate(
                    factor(color.src),
                    factor(color.dst),
                    factor(alpha.src),
                    factor(alpha.dst),
                );
                gl.blend_equation_separate(operation(color.operation), operation(alpha.operation));
            }
        }
    }

    fn set_write_mask(&mut self, mask @ [red, green, blue, alpha]: [bool; 4]) {
        if std::mem::replace(&mut self.write_mask, mask) != mask {
            unsafe { self.gl.color_mask(red, green, blue, alpha) };
        }
    }

    pub fn set_viewport(&mut self, width: u32, height: u32) {
        if changes(&mut self.viewport, (width, height)) {
            unsafe { self.gl.viewport(0, 0, width as i32, height as i32) };
        }
    }

    pub fn set_scissor(&mut self, region: Region) {
        if changes(&mut self.scissor, region) {
            let Region { x, y, width, height } = region;
            unsafe { self.gl.scissor(x as i32, y as i32, width as i32, height as i32) };
        }
    }

    /// Fills the scissor rectangle.
    pub fn clear(&mut self, color: [f32; 4]) {
        self.set_write_mask([true; 4]);
        if changes(&mut self.clear_color, color) {
            let [red, green, blue, alpha] = color;
            unsafe { self.gl.clear_color(red, green, blue, alpha) };
        }
        unsafe { self.gl.clear(glow::COLOR_BUFFER_BIT) };
    }
}

fn factor(factor: Factor) -> u32 {
    match factor {
        Factor::Zero => glow::ZERO,
        Factor::One => glow::ONE,
        Factor::OneMinusSrc => glow::ONE_MINUS_SRC_COLOR,
        Factor::OneMinusSrcAlpha => glow::ONE_MINUS_SRC_ALPHA,
        Factor::Src => glow::SRC_COLOR,
        Factor::SrcAlpha => glow::SRC_ALPHA,
        Factor::OneMinusDst => glow::ONE_MINUS_DST_COLOR,
        Factor::DstAlpha => glow::DST_ALPHA,
        Factor::Dst => glow::DST_COLOR,
        Factor::OneMinusDstAlpha => glow::ONE_MINUS_DST_ALPHA,
    }
}

fn operation(operation: Operation) -> u32 {
    match operation {
        Operation::Add => glow::FUNC_ADD,
        Operation::Subtract => glow::FUNC_SUBTRACT,
        Operation::Min => glow::MIN,
        Operation::Max => glow::MAX,
        Operation::ReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
    }
}
