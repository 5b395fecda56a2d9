//! Buffers and textures, and the views and bind groups that last as long as they do.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use quadrille_render::plan::{
    BufferId, BufferSlice, BufferUsage, Region, TEXTURE_SLOTS, TextureDesc, TextureId, TextureKind,
    UNIFORM_STRIDE,
};
use quadrille_render::shader::{GROUP_INDICES, ShaderId};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{
    BindGroupEntry, BindingResource, BufferUsages, TextureFormat, TextureUsages, TextureViewDimension,
};

use super::pipelines::layout_entry;
use crate::device::{Slots, bound, cached, texel_size};
use crate::{GpuError, Result};

pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const UNIFORM_SIZE: Option<wgpu::BufferSize> = wgpu::BufferSize::new(UNIFORM_STRIDE as u64);

type TextureSet = [Option<TextureId>; TEXTURE_SLOTS];

pub struct Resources {
    device: wgpu::Device,
    buffers: Slots<Buffer>,
    textures: Slots<Texture>,
    texture_groups: HashMap<(ShaderId, TextureSet), wgpu::BindGroup>,
    uniform_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    group_indices: Option<wgpu::Buffer>,
}

struct Buffer {
    raw: wgpu::Buffer,
    uniform_group: Option<wgpu::BindGroup>,
}

pub struct Texture {
    pub raw: wgpu::Texture,
    kind: TextureKind,
    whole: wgpu::TextureView,
    layers: Vec<(u32, wgpu::TextureView)>,
}

impl Resources {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniforms = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: UNIFORM_SIZE,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            device: device.clone(),
            buffers: Slots::new("buffer"),
            textures: Slots::new("texture"),
            texture_groups: HashMap::new(),
            group_indices: None,
            uniform_layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &[layout_entry(0, uniforms), layout_entry(1, sampler)],
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    /// The layout of group 0, which every shader shares.
    pub fn uniform_layout(&self) -> &wgpu::BindGroupLayout {
        &self.uniform_layout
    }

    pub fn group_indices(&mut self) -> &wgpu::Buffer {
        self.group_indices.get_or_insert_with(|| {
            let (contents, usage) = (bytemuck::cast_slice(&GROUP_INDICES), BufferUsages::INDEX);
            self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        })
    }

    pub fn create_buffer(&mut self, id: BufferId, usage: BufferUsage, size: u32) {
        let raw = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size.into(),
            usage: match usage {
                BufferUsage::Instances => BufferUsages::COPY_DST | BufferUsages::VERTEX,
                BufferUsage::Indices => BufferUsages::COPY_DST | BufferUsages::INDEX,
                BufferUsage::Uniforms => BufferUsages::COPY_DST | BufferUsages::UNIFORM,
            },
            mapped_at_creation: false,
        });
        let uniform_group = (usage == BufferUsage::Uniforms).then(|| {
            let block = wgpu::BufferBinding { buffer: &raw, offset: 0, size: UNIFORM_SIZE };
            let entries = [
                BindGroupEntry { binding: 0, resource: BindingResource::Buffer(block) },
                BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&self.sampler) },
            ];
            bind_group(&self.device, &self.uniform_layout, &entries)
        });
        self.buffers.insert(id.0, Buffer { raw, uniform_group });
    }

    pub fn buffer(&self, id: BufferId) -> Result<&wgpu::Buffer> {
        Ok(&self.buffers.get(id.0)?.raw)
    }

    pub fn instances(&self, slice: BufferSlice) -> Result<wgpu::BufferSlice<'_>> {
        let (buffer, offset) = (self.buffer(slice.buffer)?, u64::from(slice.offset));
        (offset < buffer.size()).then(|| buffer.slice(offset..)).ok_or(GpuError::BadPlan("instance"))
    }

    pub fn uniform_group(&self, id: BufferId) -> Result<&wgpu::BindGroup> {
        self.buffers.get(id.0)?.uniform_group.as_ref().ok_or(GpuError::BadPlan("uniform buffer"))
    }

    pub fn free_buffer(&mut self, id: BufferId) -> Result<()> {
        self.buffers.remove(id.0).map(drop)
    }

    pub fn create_texture(&mut self, id: TextureId, desc: TextureDesc) {
        let (format, dimension, more_usages) = match desc.kind {
            TextureKind::Color => (
                COLOR_FORMAT,
                TextureViewDimension::D2Array,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            ),
            TextureKind::Table => {
                (TextureFormat::Rgba32Uint, TextureViewDimension::D2, TextureUsages::empty())
            }
        };
        let size =
            wgpu::Extent3d { width: desc.width, height: desc.height, depth_or_array_layers: desc.layers };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | more_usages;
        let raw = create_texture(&self.device, size, format, usage);
        let whole = raw
            .create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() });
        self.textures.insert(id.0, Texture { raw, kind: desc.kind, whole, layers: Vec::new() });
    }

    pub fn texture(&self, id: TextureId) -> Result<&Texture> {
        self.textures.get(id.0)
    }

    /// One layer, to draw into.
    pub fn layer_view(&mut self, id: TextureId, layer: u32) -> Result<wgpu::TextureView> {
        let Texture { raw, layers, .. } = self.textures.get_mut(id.0)?;
        let descriptor = wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        };
        cached(layers, layer, || Ok(raw.create_view(&descriptor))).cloned()
    }

    /// Group 1 of a draw.
    pub fn texture_group(
        &mut self,
        shader: ShaderId,
        layout: &wgpu::BindGroupLayout,
        textures: &TextureSet,
    ) -> Result<&wgpu::BindGroup> {
        let vacancy = match self.texture_groups.entry((shader, *textures)) {
            Entry::Occupied(group) => return Ok(group.into_mut()),
            Entry::Vacant(vacancy) => vacancy,
        };
        let mut entries = Vec::new();
        for binding in shader.shader().textures {
            let view = &self.textures.get(bound(textures, binding.slot as usize)?.0)?.whole;
            entries
                .push(BindGroupEntry { binding: binding.slot, resource: BindingResource::TextureView(view) });
        }
        Ok(vacancy.insert(bind_group(&self.device, layout, &entries)))
    }

    pub fn free_texture(&mut self, id: TextureId) -> Result<()> {
        self.texture_groups.retain(|(_, textures), _| !textures.contains(&Some(id)));
        self.textures.remove(id.0).map(drop)
    }
}

impl Texture {
    pub fn write(&self, queue: &wgpu::Queue, layer: u32, region: Region, texels: &[u8]) {
        let Region { x, y, width, height } = region;
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: layer },
                ..self.raw.as_image_copy()
            },
            texels,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(width * texel_size(self.kind)),
                ..Default::default()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}

// A browser frees what is merely dropped only when its garbage collector comes round.

impl Drop for Buffer {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

pub fn create_texture(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn bind_group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    entries: &[BindGroupEntry],
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
