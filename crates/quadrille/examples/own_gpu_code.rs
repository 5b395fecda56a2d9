//! A cube that the program draws itself, with wgpu or with GL, stands between two sprites and casts a shadow.

mod art;

use quadrille::glow::{self, HasContext};
use quadrille::prelude::*;
use quadrille::{GlTarget, WgpuTarget, wgpu};

/// Each face is two triangles. Its number picks an axis and a side, and the instance's is the time in milliseconds.
const WGSL: &str = "
struct Out { @builtin(position) place: vec4f, @location(0) color: vec3f }
@vertex fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) time: u32) -> Out {
    let corner = index % 3 + index / 3 % 2;
    let sides = vec3f(vec3u(index / 18, corner % 2, corner / 2)) * 2 - 1;
    let point = select(select(sides, sides.yzx, index / 6 % 3 == 1), sides.zxy, index / 6 % 3 == 2);
    let angle = f32(time) / 1500;
    let turn = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
    let turned = vec3f(turn * point.xz, point.y);
    let tilted = vec3f(turned.x, turn * turned.zy);
    return Out(vec4f(tilted.xy * 2.5, tilted.z + 2, tilted.z + 5), point * 0.4 + 0.6);
}
@fragment fn fragment(in: Out) -> @location(0) vec4f { return vec4f(in.color, 1); }";

const GLSL_VERTEX: &str = "#version 300 es
uniform float time;
out vec3 color;
void main() {
    int corner = gl_VertexID % 3 + gl_VertexID / 3 % 2, axis = gl_VertexID / 6 % 3;
    vec3 sides = vec3(gl_VertexID / 18, corner % 2, corner / 2) * 2.0 - 1.0;
    vec3 point = axis == 0 ? sides : axis == 1 ? sides.yzx : sides.zxy;
    float angle = time / 1.5;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 turned = vec3(turn * point.xz, point.y), tilted = vec3(turned.x, turn * turned.zy);
    gl_Position = vec4(tilted.xy * 2.5, tilted.z + 2.0, tilted.z + 5.0);
    color = point * 0.4 + 0.6;
}";
const GLSL_FRAGMENT: &str = "#version 300 es
in mediump vec3 color;
out mediump vec4 result;
void main() { result = vec4(color, 1.0); }";

fn main() -> Outcome {
    let (mut pipeline, mut program) = (None, None);
    let cube = GpuCode::new(move |frame| {
        if frame.is_new_device {
            (pipeline, program) = (None, None);
        }
        let time = frame.scene.clock().time();
        match frame.target {
            ExternTarget::Wgpu(target) => {
                let pipeline = pipeline.get_or_insert_with(|| make_pipeline(target));
                let (mut pass, milliseconds) = (target.begin_pass(), (time * 1000.0) as u32);
                pass.set_pipeline(pipeline);
                pass.draw(0..36, milliseconds..milliseconds + 1);
            }
            ExternTarget::Gl(target) => {
                let (gl, program) = (target.gl(), *program.get_or_insert_with(|| make_program(target)));
                // SAFETY: the context is current, and the program is its own.
                unsafe {
                    gl.use_program(Some(program));
                    gl.uniform_1_f32(gl.get_uniform_location(program, "time").as_ref(), time as f32);
                    gl.enable(glow::DEPTH_TEST);
                    gl.draw_arrays(glow::TRIANGLES, 0, 36);
                }
            }
        }
    });

    let mut scene = Scene::new();
    let bar = |colors: &[u32]| Sprite::new(&art::gradient(640, 50, colors));
    scene.add(Sprite::new(&art::gradient(800, 600, &[0x27324d, 0x8fa8c8]))).set_position(400.0, 300.0);
    scene.add(bar(&[0xf4e6c4, 0xc8a070])).set_position(400.0, 220.0);
    let shadow = DropShadow { offset: dvec2(18.0, 24.0), sigma: 10.0, ..Default::default() };
    scene.add(Extern::new(480.0, 480.0, cube.antialiased())).set_position(400.0, 300.0).add_filter(shadow);
    scene.add(bar(&[0xe0705a, 0xa03828])).set_position(400.0, 380.0);
    run(scene, RunOptions::default(), |_, _| Ok(()))
}

fn make_pipeline(target: &WgpuTarget) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(WGSL.into());
    let module = &target.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    target.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("cube"),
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
    })
}

fn make_program(target: &GlTarget) -> glow::Program {
    let gl = target.gl();
    // SAFETY: the context is current, and the objects are its own.
    unsafe {
        let program = gl.create_program().expect("the context is alive");
        for (kind, source) in [(glow::VERTEX_SHADER, GLSL_VERTEX), (glow::FRAGMENT_SHADER, GLSL_FRAGMENT)] {
            let shader = gl.create_shader(kind).expect("the context is alive");
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        program
    }
}
