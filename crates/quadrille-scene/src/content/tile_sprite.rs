use glam::{BVec2, DAffine2, DVec2, dvec2};

use super::Patch;
use crate::geometry::{turn_and_scale, wrap};
use crate::{Rect, Texture};

/// A rectangle filled by repeating a texture, which may be any frame of an atlas.
#[derive(Clone, Debug)]
pub struct TileSprite {
    /// The art.
    pub texture: Texture,
    /// The size of the rectangle.
    pub size: DVec2,
    /// The point of the art at the rectangle's top left. Raising `x` scrolls the art to the left.
    pub tile_position: DVec2,
    /// The scale of each copy.
    pub tile_scale: DVec2,
    /// Turns the pattern clockwise about the rectangle's top left.
    pub tile_rotation: f64,
}

impl TileSprite {
    /// A rectangle of unscaled copies.
    pub fn new(texture: &Texture, width: f64, height: f64) -> Self {
        Self {
            texture: texture.clone(),
            size: dvec2(width, height),
            tile_position: DVec2::ZERO,
            tile_scale: DVec2::ONE,
            tile_rotation: 0.0,
        }
    }

    pub(super) fn patch(&self) -> Option<Patch> {
        let art_size = self.texture.size();
        // Whole repeats are dropped in 64 bits, so a long scroll stays as smooth as a short one.
        let start = dvec2(wrap(self.tile_position.x, art_size.x), wrap(self.tile_position.y, art_size.y));
        let end = start + self.size / self.tile_scale;
        // An axis that one copy covers must not wrap, or the foot of a backdrop would draw a line
        // along its top.
        let fits = BVec2::splat(self.tile_rotation == 0.0) & start.cmplt(end) & end.cmple(art_size + 1e-6);
        let art =
            Rect { min: DVec2::select(fits, start, DVec2::ZERO), max: DVec2::select(fits, end, art_size) };
        let copies = DVec2::select(fits, DVec2::ONE, DVec2::splat(2.0));
        let patch = Patch::repeated(&self.texture, art, Rect::from_size(self.size), copies)?;
        let art_from_area = DAffine2::from_mat2_translation(
            turn_and_scale(self.tile_rotation, self.tile_scale).inverse(),
            start,
        );
        let mapping = self.texture.kept().unit_map().inverse() * art_from_area * patch.area.unit_map();
        Some(Patch { mapping, ..patch })
    }
}
