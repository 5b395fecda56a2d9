//! Writes a plan, and keeps the books of what the device holds.

use std::ops::Range;

use glam::{UVec2, uvec2};

use crate::PlanError;
use crate::mirror::Entry;
use crate::plan::{
    BufferId, BufferUsage, FramePlan, Limits, Region, Texels, TextureDesc, TextureId, TextureKind, Transfer,
};

/// Staging that has gone mostly unused for this many frames is given back.
const IDLE_FRAMES: u32 = 120;

pub(crate) struct Builder {
    pub plan: FramePlan,
    pub limits: Limits,
    /// The first thing to go wrong since this was last taken.
    pub error: Option<PlanError>,
    /// How many plans have been begun.
    #[cfg(feature = "effects")]
    pub frame: u64,
    #[cfg(feature = "painting")]
    pub samples: crate::samples::Awaited,
    buffers: Ledger,
    textures: Ledger,
    roomy_frames: u32,
}

/// Hands out ids, and knows the size of what each names.
#[derive(Default)]
struct Ledger {
    sizes: Vec<u64>,
    free: Vec<u32>,
    total: u64,
}

impl Ledger {
    fn open(&mut self, size: u64) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        });
        self.sizes[id as usize] = size;
        self.total += size;
        id
    }

    fn close(&mut self, id: u32) {
        self.total -= self.sizes[id as usize];
    }
}

impl Builder {
    pub fn new(limits: Limits) -> Self {
        let (buffers, textures) = Default::default();
        Self {
            plan: FramePlan::default(),
            limits,
            error: None,
            #[cfg(feature = "effects")]
            frame: 0,
            #[cfg(feature = "painting")]
            samples: Default::default(),
            buffers,
            textures,
            roomy_frames: 0,
        }
    }

    pub fn begin(&mut self) {
        #[cfg(feature = "effects")]
        {
            self.frame += 1;
        }
        let plan = &mut self.plan;
        self.buffers.free.extend(plan.freed_buffers.drain(..).map(|buffer| buffer.0));
        self.textures.free.extend(plan.freed_textures.drain(..).map(|texture| texture.0));
        self.roomy_frames =
            if plan.bytes.len() < plan.bytes.capacity() / 8 { self.roomy_frames + 1 } else { 0 };
        plan.bytes.clear();
        if self.roomy_frames > IDLE_FRAMES {
            plan.bytes.shrink_to(1 << 20);
        }
        plan.transfers.clear();
        #[cfg(feature = "externs")]
        plan.externs.clear();
        plan.passes.clear();
        plan.draws.clear();
        #[cfg(feature = "painting")]
        plan.reads.clear();
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.buffers.total + self.textures.total
    }

    pub fn report(&mut self, error: PlanError) {
        self.error.get_or_insert(error);
    }

    pub fn create_buffer(&mut self, usage: BufferUsage, size: u32) -> BufferId {
        let buffer = BufferId(self.buffers.open(size.into()));
        self.plan.transfers.push(Transfer::CreateBuffer { buffer, usage, size });
        buffer
    }

    pub fn create_texture(&mut self, kind: TextureKind, size: UVec2, layers: u32) -> TextureId {
        let texel_bytes = match kind {
            TextureKind::Color => 4,
            TextureKind::Table => 16,
        };
        let texture = TextureId(
            self.textures.open(size.as_u64vec2().element_product() * u64::from(layers) * texel_bytes),
        );
        let desc = TextureDesc { kind, width: size.x, height: size.y, layers };
        self.plan.transfers.push(Transfer::CreateTexture { texture, desc });
        texture
    }

    pub fn free_buffer(&mut self, buffer: BufferId) {
        self.buffers.close(buffer.0);
        self.plan.freed_buffers.push(buffer);
    }

    pub fn free_texture(&mut self, texture: TextureId) {
        self.textures.close(texture.0);
        self.plan.freed_textures.push(texture);
    }

    pub fn write_texture(
        &mut self,
        texture: TextureId,
        layer: u32,
        origin: UVec2,
        size: UVec2,
        texels: Texels,
    ) {
        self.plan.transfers.push(Transfer::WriteTexture {
            texture,
            layer,
            region: Region::at(origin, size),
            texels,
        });
    }

    /// Writes entries into a table with rows of `row_bytes`, from its byte `start` on.
    pub fn write_entries(&mut self, table: TextureId, row_bytes: usize, mut start: usize, mut bytes: &[u8]) {
        // They are at most part of a row, whole rows, and part of a row.
        while !bytes.is_empty() {
            let width = (row_bytes - start % row_bytes).min(bytes.len());
            let rows = if width == row_bytes { bytes.len() / width } else { 1 };
            let (now, later) = bytes.split_at(width * rows);
            let origin = uvec2((start % row_bytes / size_of::<Entry>()) as u32, (start / row_bytes) as u32);
            let (size, texels) =
                (uvec2((width / size_of::<Entry>()) as u32, rows as u32), Texels::Staged(self.stage(now)));
            self.write_texture(table, 0, origin, size, texels);
            (start, bytes) = (start + now.len(), later);
        }
    }

    pub fn stage(&mut self, bytes: &[u8]) -> Range<usize> {
        self.plan.bytes.extend_from_slice(bytes);
        self.plan.bytes.len() - bytes.len()..self.plan.bytes.len()
    }
}

impl Region {
    pub(crate) fn at(origin: UVec2, size: UVec2) -> Self {
        Self { x: origin.x, y: origin.y, width: size.x, height: size.y }
    }
}
