//! The few dozen calls of glow that the device makes, straight on a WebGL2 context.
//!
//! glow's own browser back end also serves WebGL 1 and asks for every extension as it starts, which
//! a page pays for in download and in time to its first frame. Calls that take only numbers already
//! agree with glow's, and are reached through `Deref`.

use std::cell::{Ref, RefCell};
use std::ops::Deref;

use glow::PixelUnpackData;
use js_sys::{Object, Uint8Array, Uint32Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::WebGl2RenderingContext as WebGl;
pub use web_sys::WebGlUniformLocation as UniformLocation;

/// Names a WebGL object by number, so that comparing two needs no call into JavaScript.
#[derive(Clone, Copy, PartialEq)]
pub struct Name(usize);

#[cfg(feature = "externs")]
pub use self::Name as RawRenderbuffer;
pub use self::{
    Name as RawVertexArray, Name as RawBuffer, Name as RawFramebuffer, Name as RawProgram, Name as RawTexture,
};

pub struct Gl {
    raw: WebGl,
    objects: RefCell<Vec<JsValue>>,
    free_names: RefCell<Vec<Name>>,
}

impl Deref for Gl {
    type Target = WebGl;

    fn deref(&self) -> &WebGl {
        &self.raw
    }
}

/// For each kind of object, the calls that make and delete one.
macro_rules! lifetimes {
    ($($create:ident($($kind:ident)?) $(, $delete:ident)?;)+) => {$(
        pub fn $create(&self $(, $kind: u32)?) -> Result<Name, String> {
            self.name(self.raw.$create($($kind)?).map(Into::into))
        }
        $(pub fn $delete(&self, name: Name) {
            self.raw.$delete(Some(self.release(name).unchecked_ref()));
        })?
    )+};
}

/// Calls that bind an object, or none.
macro_rules! bindings {
    ($($bind:ident($($target:ident)?);)+) => {$(
        pub fn $bind(&self, $($target: u32,)? name: Option<Name>) {
            self.raw.$bind($($target,)? name.map(|name| self.object(name)).as_deref());
        }
    )+};
}

#[expect(clippy::too_many_arguments, reason = "the signatures are GL's")]
impl Gl {
    pub fn new(raw: WebGl) -> Self {
        Self { raw, objects: RefCell::default(), free_names: RefCell::default() }
    }

    fn name(&self, object: Option<JsValue>) -> Result<Name, String> {
        let object = object.ok_or("WebGL would not make an object")?;
        let mut objects = self.objects.borrow_mut();
        let name = self.free_names.borrow_mut().pop().unwrap_or_else(|| {
            objects.push(JsValue::NULL);
            Name(objects.len() - 1)
        });
        objects[name.0] = object;
        Ok(name)
    }

    fn object<T: JsCast>(&self, name: Name) -> Ref<'_, T> {
        Ref::map(self.objects.borrow(), |objects| objects[name.0].unchecked_ref())
    }

    fn release(&self, name: Name) -> JsValue {
        self.free_names.borrow_mut().push(name);
        std::mem::replace(&mut self.objects.borrow_mut()[name.0], JsValue::NULL)
    }

    lifetimes! {
        create_buffer(), delete_buffer;
        create_framebuffer(), delete_framebuffer;
        create_program(), delete_program;
        create_shader(kind), delete_shader;
        create_texture(), delete_texture;
        create_vertex_array();
    }

    bindings! {
        bind_buffer(target);
        bind_framebuffer(target);
        bind_texture(target);
        bind_vertex_array();
        use_program();
    }

    pub fn get_parameter_i32(&self, name: u32) -> i32 {
        self.raw.get_parameter(name).ok().and_then(|value| value.as_f64()).unwrap_or(0.0) as i32
    }

    pub fn draw_elements_instanced(&self, mode: u32, count: i32, kind: u32, offset: i32, instances: i32) {
        self.raw.draw_elements_instanced_with_i32(mode, count, kind, offset, instances);
    }

    pub fn shader_source(&self, shader: Name, source: &str) {
        self.raw.shader_source(&self.object(shader), source);
    }

    pub fn compile_shader(&self, shader: Name) {
        self.raw.compile_shader(&self.object(shader));
    }

    pub fn attach_shader(&self, program: Name, shader: Name) {
        self.raw.attach_shader(&self.object(program), &self.object(shader));
    }

    pub fn link_program(&self, program: Name) {
        self.raw.link_program(&self.object(program));
    }

    pub fn get_program_link_status(&self, program: Name) -> bool {
        self.raw.get_program_parameter(&self.object(program), glow::LINK_STATUS).is_truthy()
    }

    pub fn get_shader_info_log(&self, shader: Name) -> String {
        self.raw.get_shader_info_log(&self.object(shader)).unwrap_or_default()
    }

    pub fn get_program_info_log(&self, program: Name) -> String {
        self.raw.get_program_info_log(&self.object(program)).unwrap_or_default()
    }

    pub fn get_uniform_location(&self, program: Name, name: &str) -> Option<UniformLocation> {
        self.raw.get_uniform_location(&self.object(program), name)
    }

    pub fn uniform_1_i32(&self, location: Option<&UniformLocation>, value: i32) {
        self.raw.uniform1i(location, value);
    }

    pub fn uniform_1_f32(&self, location: Option<&UniformLocation>, value: f32) {
        self.raw.uniform1f(location, value);
    }

    pub fn bind_buffer_range(&self, target: u32, index: u32, buffer: Option<Name>, offset: i32, size: i32) {
        let buffer = buffer.map(|name| self.object(name));
        self.raw.bind_buffer_range_with_i32_and_i32(target, index, buffer.as_deref(), offset, size);
    }

    pub fn buffer_data_size(&self, target: u32, size: i32, usage: u32) {
        self.raw.buffer_data_with_i32(target, size, usage);
    }

    pub fn buffer_sub_data_u8_slice(&self, target: u32, offset: i32, bytes: &[u8]) {
        self.raw.buffer_sub_data_with_i32_and_u8_array(target, offset, bytes);
    }

    pub fn vertex_attrib_pointer_f32(
        &self,
        index: u32,
        size: i32,
        kind: u32,
        unit: bool,
        stride: i32,
        offset: i32,
    ) {
        self.raw.vertex_attrib_pointer_with_i32(index, size, kind, unit, stride, offset);
    }

    pub fn vertex_attrib_pointer_i32(&self, index: u32, size: i32, kind: u32, stride: i32, offset: i32) {
        self.raw.vertex_attrib_i_pointer_with_i32(index, size, kind, stride, offset);
    }

    pub fn framebuffer_texture_layer(
        &self,
        target: u32,
        point: u32,
        texture: Option<Name>,
        level: i32,
        layer: i32,
    ) {
        let texture = texture.map(|name| self.object(name));
        self.raw.framebuffer_texture_layer(target, point, texture.as_deref(), level, layer);
    }

    pub fn tex_parameter_i32(&self, target: u32, name: u32, value: i32) {
        self.raw.tex_parameteri(target, name, value);
    }

    /// # Safety
    ///
    /// Texels of 32-bit components must be aligned.
    pub unsafe fn tex_sub_image_2d(
        &self,
        target: u32,
        level: i32,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        format: u32,
        kind: u32,
        data: PixelUnpackData,
    ) {
        // Only an image from another origin makes an upload throw.
        let _ = self.raw.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
            target,
            level,
            x,
            y,
            width,
            height,
            format,
            kind,
            unsafe { view(kind, data) }.as_ref(),
        );
    }

    /// # Safety
    ///
    /// As for [`tex_sub_image_2d`](Self::tex_sub_image_2d).
    pub unsafe fn tex_sub_image_3d(
        &self,
        target: u32,
        level: i32,
        x: i32,
        y: i32,
        z: i32,
        width: i32,
        height: i32,
        depth: i32,
        format: u32,
        kind: u32,
        data: PixelUnpackData,
    ) {
        let _ = self.raw.tex_sub_image_3d_with_opt_array_buffer_view(
            target,
            level,
            x,
            y,
            z,
            width,
            height,
            depth,
            format,
            kind,
            unsafe { view(kind, data) }.as_ref(),
        );
    }
}

/// The calls that only lending the context takes.
#[cfg(feature = "externs")]
impl Gl {
    lifetimes! {
        create_renderbuffer(), delete_renderbuffer;
    }

    bindings! {
        bind_renderbuffer(target);
    }

    pub fn framebuffer(&self, name: Name) -> web_sys::WebGlFramebuffer {
        self.object::<web_sys::WebGlFramebuffer>(name).clone()
    }

    pub fn framebuffer_renderbuffer(&self, target: u32, point: u32, kind: u32, renderbuffer: Option<Name>) {
        let renderbuffer = renderbuffer.map(|name| self.object(name));
        self.raw.framebuffer_renderbuffer(target, point, kind, renderbuffer.as_deref());
    }

    pub fn get_parameter_program(&self, name: u32) -> Option<JsValue> {
        self.raw.get_parameter(name).ok().filter(JsValue::is_object)
    }

    pub fn draw_buffers(&self, buffers: &[u32]) {
        self.raw.draw_buffers(&buffers.iter().copied().map(JsValue::from).collect::<js_sys::Array>());
    }

    pub fn pixel_store_i32(&self, name: u32, value: i32) {
        self.raw.pixel_storei(name, value);
    }

    pub fn vertex_attrib_4_f32(&self, index: u32, x: f32, y: f32, z: f32, w: f32) {
        self.raw.vertex_attrib4f(index, x, y, z, w);
    }

    pub fn clear_depth_f32(&self, depth: f32) {
        self.raw.clear_depth(depth);
    }

    pub fn depth_range_f32(&self, near: f32, far: f32) {
        self.raw.depth_range(near, far);
    }
}

/// Texels as the typed array that WebGL wants for their kind. It dangles once anything is allocated.
unsafe fn view(kind: u32, data: PixelUnpackData) -> Option<Object> {
    let PixelUnpackData::Slice(Some(bytes)) = data else { return None };
    Some(match kind {
        glow::UNSIGNED_INT => unsafe { Uint32Array::view(bytes.align_to().1) }.into(),
        _ => unsafe { Uint8Array::view(bytes) }.into(),
    })
}
