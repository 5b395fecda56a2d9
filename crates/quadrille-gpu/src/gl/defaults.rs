//! Puts a context back as it was made, by the state tables of OpenGL ES 3.0 and WebGL2.
//!
//! Everything is set and nothing is saved, since reading state is a trip to another process in a browser.

use glow::*;
use quadrille_render::plan::TEXTURE_SLOTS;

use super::calls::Gl;

// As many of each as ES 3.0 guarantees.
const TEXTURE_UNITS: u32 = 32;
const UNIFORM_BINDINGS: u32 = 24;
const FEEDBACK_BINDINGS: u32 = 4;
const ATTRIBUTES: u32 = 16;

const SWITCHES: &[u32] = &[
    BLEND,
    CULL_FACE,
    DEPTH_TEST,
    POLYGON_OFFSET_FILL,
    RASTERIZER_DISCARD,
    SAMPLE_ALPHA_TO_COVERAGE,
    SAMPLE_COVERAGE,
    SCISSOR_TEST,
    STENCIL_TEST,
    // WebGL has it on for good.
    #[cfg(not(web))]
    PRIMITIVE_RESTART_FIXED_INDEX,
];

const PIXEL_STORE: &[(u32, i32)] = &[
    (PACK_ALIGNMENT, 4),
    (PACK_ROW_LENGTH, 0),
    (PACK_SKIP_PIXELS, 0),
    (PACK_SKIP_ROWS, 0),
    (UNPACK_ALIGNMENT, 4),
    (UNPACK_IMAGE_HEIGHT, 0),
    (UNPACK_ROW_LENGTH, 0),
    (UNPACK_SKIP_IMAGES, 0),
    (UNPACK_SKIP_PIXELS, 0),
    (UNPACK_SKIP_ROWS, 0),
    #[cfg(web)]
    (WebGl::UNPACK_COLORSPACE_CONVERSION_WEBGL, WebGl::BROWSER_DEFAULT_WEBGL as i32),
    #[cfg(web)]
    (WebGl::UNPACK_FLIP_Y_WEBGL, 0),
    #[cfg(web)]
    (WebGl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0),
];

#[cfg(web)]
type WebGl = web_sys::WebGl2RenderingContext;

/// The state that the device relies on and never sets.
pub fn reset_switches(gl: &Gl) {
    unsafe {
        // Only running transform feedback keeps a program in use, and Chromium knows the program without a trip.
        gl.use_program(None);
        if gl.get_parameter_program(CURRENT_PROGRAM).is_some() {
            gl.end_transform_feedback();
            gl.use_program(None);
        }
        gl.bind_transform_feedback(TRANSFORM_FEEDBACK, None);
        SWITCHES.iter().for_each(|&switch| gl.disable(switch));
        PIXEL_STORE.iter().for_each(|&(name, value)| gl.pixel_store_i32(name, value));
        gl.bind_buffer(PIXEL_PACK_BUFFER, None);
        gl.bind_buffer(PIXEL_UNPACK_BUFFER, None);
        (0..TEXTURE_SLOTS as u32).for_each(|unit| gl.bind_sampler(unit, None));
        gl.color_mask(true, true, true, true);
        gl.bind_framebuffer(FRAMEBUFFER, None);
        gl.draw_buffers(&[BACK]);
        gl.read_buffer(BACK);
    }
}

/// The state that the device sets for itself, or that does nothing while the switches are off.
pub fn reset_the_rest(gl: &Gl, width: u32, height: u32) {
    unsafe {
        gl.bind_vertex_array(None);
        for location in 0..ATTRIBUTES {
            gl.disable_vertex_attrib_array(location);
            gl.vertex_attrib_divisor(location, 0);
            gl.vertex_attrib_4_f32(location, 0.0, 0.0, 0.0, 1.0);
        }
        for target in [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, COPY_READ_BUFFER, COPY_WRITE_BUFFER] {
            gl.bind_buffer(target, None);
        }
        for (target, count) in
            [(UNIFORM_BUFFER, UNIFORM_BINDINGS), (TRANSFORM_FEEDBACK_BUFFER, FEEDBACK_BINDINGS)]
        {
            (0..count).for_each(|index| gl.bind_buffer_base(target, index, None));
        }
        // The first unit comes last, and stays active.
        for unit in (0..TEXTURE_UNITS).rev() {
            gl.active_texture(TEXTURE0 + unit);
            gl.bind_sampler(unit, None);
            for target in [TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_CUBE_MAP] {
                gl.bind_texture(target, None);
            }
        }
        gl.bind_renderbuffer(RENDERBUFFER, None);

        gl.viewport(0, 0, width as i32, height as i32);
        gl.scissor(0, 0, width as i32, height as i32);
        gl.enable(DITHER);
        gl.blend_color(0.0, 0.0, 0.0, 0.0);
        gl.blend_equation(FUNC_ADD);
        gl.blend_func(ONE, ZERO);
        gl.clear_color(0.0, 0.0, 0.0, 0.0);
        gl.clear_depth_f32(1.0);
        gl.clear_stencil(0);
        gl.cull_face(BACK);
        gl.front_face(CCW);
        gl.depth_func(LESS);
        gl.depth_mask(true);
        gl.depth_range_f32(0.0, 1.0);
        gl.stencil_func(ALWAYS, 0, u32::MAX);
        gl.stencil_mask(u32::MAX);
        gl.stencil_op(KEEP, KEEP, KEEP);
        gl.line_width(1.0);
        gl.polygon_offset(0.0, 0.0);
        gl.sample_coverage(1.0, false);
        gl.hint(GENERATE_MIPMAP_HINT, DONT_CARE);
        gl.hint(FRAGMENT_SHADER_DERIVATIVE_HINT, DONT_CARE);
    }
}
