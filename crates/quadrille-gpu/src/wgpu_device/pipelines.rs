//! Render pipelines, each compiled when it is first needed.

use quadrille_render::plan::{Equation, Factor, Operation, Pipeline, TextureKind};
use quadrille_render::shader::{Attribute, Scalar, Shader, ShaderId, TextureBinding};
use wgpu::{BlendFactor, TextureFormat, TextureSampleType, TextureViewDimension, VertexFormat};

use crate::Result;
use crate::device::cached;

pub struct Pipelines {
    device: wgpu::Device,
    uniform_layout: wgpu::BindGroupLayout,
    programs: Vec<(ShaderId, Program)>,
}

/// A shader, and its pipelines for each blend state and target format.
struct Program {
    module: wgpu::ShaderModule,
    texture_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: Vec<((Pipeline, TextureFormat), wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, uniform_layout: &wgpu::BindGroupLayout) -> Self {
        Self { device: device.clone(), uniform_layout: uniform_layout.clone(), programs: Vec::new() }
    }

    pub fn get(&mut self, pipeline: Pipeline, format: TextureFormat) -> Result<&wgpu::RenderPipeline> {
        let device = self.device.clone();
        let Program { module, layout, pipelines, .. } = self.program(pipeline.shader)?;
        Ok(cached(pipelines, (pipeline, format), || Ok(compile(&device, module, layout, pipeline, format)))?)
    }

    /// The layout of a shader's group 1.
    pub fn texture_layout(&mut self, shader: ShaderId) -> Result<&wgpu::BindGroupLayout> {
        Ok(&self.program(shader)?.texture_layout)
    }

    fn program(&mut self, id: ShaderId) -> Result<&mut Program> {
        cached(&mut self.programs, id, || Ok(Program::new(&self.device, &self.uniform_layout, id.shader())))
    }
}

impl Program {
    fn new(device: &wgpu::Device, uniform_layout: &wgpu::BindGroupLayout, shader: &Shader) -> Self {
        let entries: Vec<_> = shader.textures.iter().map(texture_entry).collect();
        let texture_layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(uniform_layout), Some(&texture_layout)],
            ..Default::default()
        });
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { module, texture_layout, layout, pipelines: Vec::new() }
    }
}

fn compile(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    pipeline: Pipeline,
    format: TextureFormat,
) -> wgpu::RenderPipeline {
    let records = pipeline.shader.shader().instance_buffers;
    let attributes: Vec<Vec<_>> =
        records.iter().map(|record| record.attributes.iter().map(attribute).collect()).collect();
    let buffers: Vec<_> = std::iter::zip(records, &attributes)
        .map(|(record, attributes)| {
            let step_mode = if pipeline.shader.draws_triangles() {
                wgpu::VertexStepMode::Vertex
            } else {
                wgpu::VertexStepMode::Instance
            };
            Some(wgpu::VertexBufferLayout { array_stride: record.stride.into(), step_mode, attributes })
        })
        .collect();
    let blend = pipeline
        .blend
        .map(|blend| wgpu::BlendState { color: component(blend.color), alpha: component(blend.alpha) });
    let channels =
        [wgpu::ColorWrites::RED, wgpu::ColorWrites::GREEN, wgpu::ColorWrites::BLUE, wgpu::ColorWrites::ALPHA];
    let written = channels.into_iter().zip(pipeline.blend.map_or([true; 4], |blend| blend.write_mask));
    let write_mask = written.filter_map(|(channel, is_written)| is_written.then_some(channel)).collect();

    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: if pipeline.shader.draws_groups() || pipeline.shader.draws_triangles() {
                wgpu::PrimitiveTopology::TriangleList
            } else {
                wgpu::PrimitiveTopology::TriangleStrip
            },
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub fn layout_entry(binding: u32, ty: wgpu::BindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ty, count: None }
}

fn texture_entry(texture: &TextureBinding) -> wgpu::BindGroupLayoutEntry {
    let (sample_type, view_dimension) = match texture.kind {
        TextureKind::Color => (TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array),
        TextureKind::Table => (TextureSampleType::Uint, TextureViewDimension::D2),
    };
    layout_entry(
        texture.slot,
        wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false },
    )
}

fn attribute(attribute: &Attribute) -> wgpu::VertexAttribute {
    use VertexFormat::*;
    let formats = match attribute.scalar {
        Scalar::F32 => [Float32, Float32x2, Float32x3, Float32x4],
        Scalar::U32 => [Uint32, Uint32x2, Uint32x3, Uint32x4],
    };
    wgpu::VertexAttribute {
        format: formats[attribute.components as usize - 1],
        offset: attribute.offset.into(),
        shader_location: attribute.location,
    }
}

fn component(equation: Equation) -> wgpu::BlendComponent {
    let factor = |factor| match factor {
        Factor::Zero => BlendFactor::Zero,
        Factor::One => BlendFactor::One,
        Factor::OneMinusSrc => BlendFactor::OneMinusSrc,
        Factor::OneMinusSrcAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::Src => BlendFactor::Src,
        Factor::SrcAlpha => BlendFactor::SrcAlpha,
        Factor::OneMinusDst => BlendFactor::OneMinusDst,
        Factor::DstAlpha => BlendFactor::DstAlpha,
        Factor::Dst => BlendFactor::Dst,
        Factor::OneMinusDstAlpha => BlendFactor::OneMinusDstAlpha,
    };
    let operation = match equation.operation {
        Operation::Add => wgpu::BlendOperation::Add,
        Operation::Subtract => wgpu::BlendOperation::Subtract,
        Operation::Min => wgpu::BlendOperation::Min,
        Operation::Max => wgpu::BlendOperation::Max,
        Operation::ReverseSubtract => wgpu::BlendOperation::ReverseSubtract,
    };
    wgpu::BlendComponent { src_factor: factor(equation.src), dst_factor: factor(equation.dst), operation }
}
