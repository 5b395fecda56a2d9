//! Seeded randomness and the one kind of motion. Both give the same bits as their TypeScript twins.

use glam::{Vec2, vec2};

/// Pixels in a frame, along each axis.
const TOP_SPEED: f32 = 2.0;

/// Marsaglia's xorshift32.
pub struct Random(u32);

impl Random {
    pub fn new() -> Self {
        Self(0x2545_f491)
    }

    /// At least 0 and less than 1.
    pub fn fraction(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (f64::from(self.fraction()) * limit as f64) as usize
    }

    pub fn point_in(&mut self, area: Vec2) -> Vec2 {
        vec2(self.fraction(), self.fraction()) * area
    }

    pub fn velocity(&mut self) -> Vec2 {
        (self.point_in(Vec2::splat(2.0)) - 1.0) * TOP_SPEED
    }
}

/// Moves a point by one frame, turning it back when it has left the area.
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2, area: Vec2) {
    *position += *velocity;
    *velocity = Vec2::select(position.cmplt(Vec2::ZERO) | position.cmpgt(area), -*velocity, *velocity);
}
