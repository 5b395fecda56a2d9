//! The one texture that holds a camera's masks, each in one channel of a rectangle.
//!
//! It has a *grade*. Each of the first few doubles its side; after that it cannot grow, and each makes masks coarser instead.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::builder::Builder;
use crate::plan::{TextureId, TextureKind};

const LEAST_SIDE: u32 = 256;
/// Its side is then 2,048, which every device allows.
const DOUBLINGS: u32 = 3;
const LAST_GRADE: u32 = DOUBLINGS + 12;
const COARSENING: f64 = 0.75;
/// Sides are rounded up to a multiple of this, so that a mask that grows a little keeps its room.
const SIDE_STEP: u32 = 16;
/// It goes down a grade once it has been mostly empty for this many frames.
const IDLE_FRAMES: u32 = 120;

#[derive(Default)]
pub(super) struct Atlas {
    texture: Option<(TextureId, u32)>,
    /// It is empty until a mask needs room.
    channels: Vec<AtlasAllocator>,
    grade: u32,
    texels_used: u64,
    /// The most that have been used at this grade, if it was reached from below. Until far fewer are, they would not fit there.
    peak: Option<u64>,
    idle_frames: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub channel: u32,
    pub origin: UVec2,
    size: UVec2,
    id: AllocId,
}

impl Room {
    /// Whether a mask of this size should stay in it.
    pub fn suits(&self, size: UVec2) -> bool {
        size.cmple(self.size).all() && (size + SIDE_STEP).element_product() * 2 >= self.size.element_product()
    }
}

impl Atlas {
    pub const MOST_SIDE: u32 = LEAST_SIDE << DOUBLINGS;

    pub fn texture(&self) -> Option<TextureId> {
        Some(self.texture?.0)
    }

    pub fn side(&self) -> u32 {
        LEAST_SIDE << self.grade.min(DOUBLINGS)
    }

    /// The texels that masks may have to a pixel.
    pub fn fineness(&self) -> f64 {
        COARSENING.powi(self.grade.saturating_sub(DOUBLINGS) as i32)
    }

    pub fn allocate(&mut self, size: UVec2) -> Option<Room> {
        let (size, side) = (size.map(|side| side.next_multiple_of(SIDE_STEP)), self.side() as i32);
        self.channels.resize_with(4, || AtlasAllocator::new(size2(side, side)));
        let room = (0..).zip(&mut self.channels).find_map(|(channel, allocator)| {
            let found = allocator.allocate(size2(size.x as i32, size.y as i32))?;
            let origin = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Room { channel, origin, size, id: found.id })
        })?;
        self.texels_used += u64::from(size.element_product());
        self.peak = self.peak.map(|peak| peak.max(self.texels_used));
        Some(room)
    }

    pub fn release(&mut self, room: Room) {
        self.channels[room.channel as usize].deallocate(room.id);
        self.texels_used -= u64::from(room.size.element_product());
    }

    /// Forgets every room.
    pub fn empty(&mut self) {
        self.channels.clear();
        (self.texels_used, self.idle_frames) = (0, 0);
    }

    /// Goes up a grade, if there is one. It must then be emptied.
    pub fn upgrade(&mut self) -> bool {
        let has_next = self.grade < LAST_GRADE;
        (self.grade, self.peak) = (self.grade + u32::from(has_next), Some(0));
        has_next
    }

    /// Goes down a grade if it has long had far more room than it needs. It must then be emptied.
    pub fn downgrade(&mut self, largest_mask: impl FnOnce() -> u32) -> bool {
        let share_used = self.texels_used as f64 / f64::from(self.side().pow(2) * 4);
        let is_roomy = self.grade > 0
            && self.peak.is_none_or(|peak| self.texels_used * 2 <= peak)
            && share_used < if self.grade > DOUBLINGS { 0.2 } else { 0.06 };
        self.idle_frames = if is_roomy { self.idle_frames + 1 } else { 0 };
        let is_due = self.idle_frames.is_multiple_of(IDLE_FRAMES)
            && is_roomy
            && (self.grade > DOUBLINGS || largest_mask() < self.side() / 2);
        if is_due {
            (self.grade, self.peak) = (self.grade - 1, None);
        }
        is_due
    }

    /// Sees that its texture is of its side. Lit shaders bind one even if it holds nothing, and then it is one texel.
    pub fn flush(&mut self, builder: &mut Builder) {
        let side = if self.channels.is_empty() { 1 } else { self.side() };
        if self.texture.is_none_or(|(_, held)| held != side) {
            self.free(builder);
            self.texture = Some((builder.create_texture(TextureKind::Color, UVec2::splat(side), 1), side));
        }
    }

    pub fn free(&mut self, builder: &mut Builder) {
        if let Some((texture, _)) = self.texture.take() {
            builder.free_texture(texture);
        }
    }
}
