use glam::UVec2;

use crate::builder::Builder;
use crate::plan::{TextureId, TextureKind};

/// A texture that has not been borrowed for this many frames is freed.
const IDLE_FRAMES: u32 = 8;

/// Lends render targets for one frame. A borrower must not read what it did not draw.
#[derive(Default)]
pub(crate) struct Pool(Vec<Pooled>);

struct Pooled {
    texture: TextureId,
    size: UVec2,
    /// Zero while it is lent.
    idle_frames: u32,
}

impl Pool {
    pub fn borrow(&mut self, size: UVec2, builder: &mut Builder) -> TextureId {
        if let Some(pooled) = self.0.iter_mut().find(|pooled| pooled.size == size && pooled.idle_frames > 0) {
            pooled.idle_frames = 0;
            return pooled.texture;
        }
        let texture = builder.create_texture(TextureKind::Color, size, 1);
        self.0.push(Pooled { texture, size, idle_frames: 0 });
        texture
    }

    pub fn end_frame(&mut self, builder: &mut Builder) {
        self.0.retain_mut(|pooled| {
            pooled.idle_frames += 1;
            if pooled.idle_frames > IDLE_FRAMES {
                builder.free_texture(pooled.texture);
            }
            pooled.idle_frames <= IDLE_FRAMES
        });
    }
}
