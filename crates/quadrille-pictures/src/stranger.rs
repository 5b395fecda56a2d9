//! GPU code that is not the renderer's, written for wgpu and for GL.

#![expect(clippy::undocumented_unsafe_blocks, reason = "an extern's code is given a current context")]

use quadrille::glow::{self, HasContext};
use quadrille::{GlTarget, WgpuTarget, wgpu};

use crate::prelude::*;

/// A triangle's corners in clip space, its depth, and its premultiplied colour.
pub type Triangle = ([[f32; 2]; 3], f32, Vec4);

/// Draws triangles in order with a depth test, and makes all that it needs each time.
pub fn draw(frame: &mut ExternFrame<'_>, triangles: &[Triangle]) {
    let list = |vector: &str, of: &dyn Fn(&Triangle, [f32; 2]) -> [f32; 4]| {
        let values = triangles.iter().flat_map(|triangle| triangle.0.map(|corner| of(triangle, corner)));
        values
            .map(|[x, y, z, w]| format!("{vector}({x:?}, {y:?}, {z:?}, {w:?})"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let lists = |vector| [list(vector, &|it, [x, y]| [x, y, it.1, 1.0]), list(vector, &|it, _| it.2.into())];
    let vertices = triangles.len() as u32 * 3;
    match frame.target {
        ExternTarget::Wgpu(target) => with_wgpu(target, lists("vec4f"), vertices),
        ExternTarget::Gl(target) => with_gl(target.gl(), lists("vec4"), vertices),
    }
}

fn with_wgpu(target: &mut WgpuTarget, [places, colors]: [String; 2], vertices: u32) {
    let source = format!(
        "struct Out {{ @builtin(position) place: vec4f, @location(0) color: vec4f }}
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> Out {{
            var places = array({places});
            var colors = array({colors});
            return Out(places[index], colors[index]);
        }}
        @fragment fn fragment(in: Out) -> @location(0) vec4f {{ return in.color; }}"
    );
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &target.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = target.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(WgpuTarget::COLOR_FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: WgpuTarget::DEPTH_STENCIL_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    });
    let mut pass = target.begin_pass();
    pass.set_pipeline(&pipeline);
    pass.draw(0..vertices, 0..1);
}

/// It sets only what differs from GL's defaults.
fn with_gl(gl: &glow::Context, [places, colors]: [String; 2], vertices: u32) {
    let main = format!("gl_Position = vec4[]({places})[gl_VertexID]; color = vec4[]({colors})[gl_VertexID];");
    unsafe {
        gl.use_program(Some(program(gl, &main, &[])));
        gl.enable(glow::DEPTH_TEST);
        gl.draw_arrays(glow::TRIANGLES, 0, vertices as i32);
    }
}

fn program(gl: &glow::Context, vertex_main: &str, fed_back: &[&str]) -> glow::Program {
    let vertex = format!("out vec4 color; void main() {{ {vertex_main} }}");
    let fragment = "in vec4 color; out vec4 result; void main() { result = color; }";
    unsafe {
        let program = gl.create_program().unwrap();
        for (kind, source) in [(glow::VERTEX_SHADER, vertex.as_str()), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(kind).unwrap();
            gl.shader_source(shader, &format!("#version 300 es\nprecision highp float; {source}"));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.transform_feedback_varyings(program, fed_back, glow::INTERLEAVED_ATTRIBS);
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        program
    }
}

/// Leaves GL in as unhelpful a state as it can.
pub fn make_a_mess(target: &GlTarget) {
    use glow::*;
    let gl = target.gl();
    unsafe {
        gl.framebuffer_renderbuffer(FRAMEBUFFER, COLOR_ATTACHMENT0, RENDERBUFFER, None);
        gl.bind_framebuffer(FRAMEBUFFER, None);
        gl.draw_buffers(&[NONE]);
        gl.read_buffer(NONE);
        for switch in
            [BLEND, CULL_FACE, DEPTH_TEST, RASTERIZER_DISCARD, SAMPLE_COVERAGE, SCISSOR_TEST, STENCIL_TEST]
        {
            gl.enable(switch);
        }
        gl.blend_func(ZERO, ZERO);
        gl.blend_equation(MIN);
        gl.cull_face(FRONT_AND_BACK);
        gl.depth_func(NEVER);
        gl.depth_mask(false);
        gl.depth_range_f32(1.0, 1.0);
        gl.stencil_func(NEVER, 1, 1);
        gl.sample_coverage(0.0, false);
        gl.color_mask(false, true, false, false);
        gl.clear_color(1.0, 0.0, 1.0, 1.0);
        gl.clear_depth_f32(0.0);
        gl.viewport(1, 2, 3, 4);
        gl.scissor(0, 0, 1, 1);
        for name in
            [PACK_ROW_LENGTH, PACK_SKIP_ROWS, UNPACK_ROW_LENGTH, UNPACK_SKIP_PIXELS, UNPACK_SKIP_IMAGES]
        {
            gl.pixel_store_i32(name, 3);
        }

        let buffer = |target| {
            let buffer = gl.create_buffer().ok();
            gl.bind_buffer(target, buffer);
            gl.buffer_data_size(target, 16, STATIC_DRAW);
            buffer
        };
        for target in [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, PIXEL_PACK_BUFFER, PIXEL_UNPACK_BUFFER] {
            buffer(target);
        }
        gl.bind_buffer_base(UNIFORM_BUFFER, 0, buffer(UNIFORM_BUFFER));
        gl.enable_vertex_attrib_array(7);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        // A new sampler wants mipmaps, which no texture of the renderer's has.
        let sampler = gl.create_sampler().ok();
        for unit in 0..8 {
            gl.active_texture(TEXTURE0 + unit);
            gl.bind_sampler(unit, sampler);
            gl.bind_texture(TEXTURE_2D, None);
            gl.bind_texture(TEXTURE_2D_ARRAY, None);
        }
        gl.use_program(Some(program(gl, "gl_Position = color = vec4(0.0);", &["color"])));
        gl.bind_transform_feedback(TRANSFORM_FEEDBACK, gl.create_transform_feedback().ok());
        gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, buffer(TRANSFORM_FEEDBACK_BUFFER));
        gl.begin_transform_feedback(POINTS);
    }
}
