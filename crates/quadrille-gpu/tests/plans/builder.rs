//! Writes plans by hand.

use quadrille_gpu::{Backend, Gpu, Output, Pixels};
use quadrille_render::plan::*;
use quadrille_render::shader::ShaderId;

pub type Rgba = [u8; 4];
pub const CLEAR: Rgba = [0; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const WHITE: Rgba = [255; 4];

const UNIFORMS: BufferId = BufferId(0);

pub fn open(backend: Backend, width: u32, height: u32) -> Gpu {
    let mut gpu = pollster::block_on(Gpu::open(backend, &Output::Headless, true)).unwrap();
    gpu.resize(width, height).unwrap();
    gpu
}

pub fn region(x: u32, y: u32, width: u32, height: u32) -> Region {
    Region { x, y, width, height }
}

pub fn colors(pixels: Pixels) -> Vec<Rgba> {
    assert_eq!(pixels.rgba.len() as u32, pixels.width * pixels.height * 4);
    pixels.rgba.as_chunks().0.to_vec()
}

pub fn read_layer(gpu: &mut Gpu, texture: TextureId, layer: u32) -> Vec<Rgba> {
    colors(pollster::block_on(gpu.read_layer(texture, layer).unwrap()).unwrap())
}

/// A plan that makes its own uniform buffer and frees it again.
pub struct Builder {
    pub plan: FramePlan,
    blocks: u32,
}

impl Builder {
    pub fn new() -> Self {
        let create = Transfer::CreateBuffer { buffer: UNIFORMS, usage: BufferUsage::Uniforms, size: 4096 };
        let plan = FramePlan { transfers: vec![create], freed_buffers: vec![UNIFORMS], ..Default::default() };
        Self { plan, blocks: 0 }
    }

    fn stage(&mut self, data: &[impl bytemuck::Pod]) -> std::ops::Range<usize> {
        let start = self.plan.bytes.len();
        self.plan.bytes.extend(bytemuck::cast_slice::<_, u8>(data));
        start..self.plan.bytes.len()
    }

    pub fn instances(&mut self, buffer: BufferId, offset: u32, data: &[impl bytemuck::Pod]) -> BufferSlice {
        let bytes = self.stage(data);
        self.plan.transfers.extend([
            Transfer::CreateBuffer {
                buffer,
                usage: BufferUsage::Instances,
                size: offset + bytes.len() as u32,
            },
            Transfer::WriteBuffer { buffer, offset, bytes, discard: true },
        ]);
        BufferSlice { buffer, offset }
    }

    pub fn texture(&mut self, texture: TextureId, kind: TextureKind, [width, height, layers]: [u32; 3]) {
        let desc = TextureDesc { kind, width, height, layers };
        self.plan.transfers.push(Transfer::CreateTexture { texture, desc });
    }

    pub fn write(&mut self, texture: TextureId, layer: u32, region: Region, data: &[impl bytemuck::Pod]) {
        let texels = Texels::Staged(self.stage(data));
        self.plan.transfers.push(Transfer::WriteTexture { texture, layer, region, texels });
    }

    pub fn pass(&mut self, target: Target, clear: Option<Rgba>) {
        let load = clear.map_or(Load::Keep, |color| Load::Clear(unit(color)));
        let start = self.plan.draws.len();
        self.plan.passes.push(Pass { label: "test", target, load, draws: start..start });
    }

    /// Adds one unblended instance to the last pass.
    pub fn draw(&mut self, shader: ShaderId, scissor: Region, uniforms: &[f32]) -> &mut Draw {
        let offset = self.blocks * UNIFORM_STRIDE;
        self.blocks += 1;
        let bytes = self.stage(uniforms);
        self.plan.transfers.push(Transfer::WriteBuffer { buffer: UNIFORMS, offset, bytes, discard: false });
        self.plan.passes.last_mut().unwrap().draws.end += 1;
        self.plan.draws.push_mut(Draw {
            pipeline: Pipeline { shader, blend: None },
            scissor,
            uniforms: BufferSlice { buffer: UNIFORMS, offset },
            textures: [None; TEXTURE_SLOTS],
            instance_buffers: [None; INSTANCE_SLOTS],
            instances: 1,
        })
    }

    pub fn fill(&mut self, scissor: Region, color: Rgba) -> &mut Draw {
        self.draw(ShaderId::Fill, scissor, &unit(color))
    }

    /// Copies the first layer of a texture, which is the size of the target.
    pub fn present(&mut self, texture: TextureId, width: u32, height: u32) {
        let size = [width as f32, height as f32, 0.0, 0.0];
        self.draw(ShaderId::Present, region(0, 0, width, height), &size).textures[0] = Some(texture);
    }

    /// Runs the plan, and gives the surface row by row.
    pub fn show(&self, gpu: &mut Gpu) -> Vec<Rgba> {
        colors(pollster::block_on(gpu.run_and_read(&self.plan).unwrap()).unwrap())
    }
}

fn unit(color: Rgba) -> [f32; 4] {
    color.map(|channel| f32::from(channel) / 255.0)
}
