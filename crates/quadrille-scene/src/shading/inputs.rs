//! The numbers that formulas start from: how the frame lies, where each texture is, and the parameters.

use std::ops::Range;

use super::Formula;
use crate::Texture;

/// The most numbers in a filter's parameters, with four for each texture.
pub const MAX_NUMBERS: usize = 72;
/// The most textures.
pub const MAX_TEXTURES: usize = 8;

pub(super) const FIRST_TEXTURE: usize = 16;
pub(super) const FIRST_NUMBER: usize = FIRST_TEXTURE + 4 * MAX_TEXTURES;

/// What a renderer tells a filter about the picture that it is drawing. A *texel* is a pixel of the stage's own
/// result. A footprint may depend only on `Size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// The frame's width and height in units.
    Size,
    /// Its two sides, in texels.
    Sides,
    /// How far its corner lies past that of a pixel.
    Corner,
    /// Its two axes, in texels to a unit.
    Axes,
    /// The most texels to a unit along either.
    Density,
    /// The side of a texel, in the target's pixels.
    Texel,
    /// The same for the result of the stage before.
    PriorTexel,
    /// The scene's clock.
    Time,
}

impl Geometry {
    pub(super) const NAMED: [(&str, Self); 8] = [
        ("size", Self::Size),
        ("sides", Self::Sides),
        ("corner", Self::Corner),
        ("axes", Self::Axes),
        ("density", Self::Density),
        ("texel", Self::Texel),
        ("prior_texel", Self::PriorTexel),
        ("time", Self::Time),
    ];

    pub(super) const fn places(self) -> Range<usize> {
        match self {
            Self::Size => 0..2,
            Self::Sides => 2..6,
            Self::Corner => 6..8,
            Self::Axes => 8..12,
            Self::Density => 12..13,
            Self::Texel => 13..14,
            Self::PriorTexel => 14..15,
            Self::Time => 15..16,
        }
    }

    /// For use in formulas.
    pub fn formula(self) -> Formula {
        Formula::inputs(self.places())
    }
}

/// All that one filter's formulas can read.
pub struct Inputs<'a> {
    all: [f64; FIRST_NUMBER + MAX_NUMBERS],
    numbers: usize,
    textures: [Option<&'a Texture>; MAX_TEXTURES],
    texture_count: usize,
}

impl Default for Inputs<'_> {
    fn default() -> Self {
        Self { all: [0.0; _], numbers: 0, textures: [None; _], texture_count: 0 }
    }
}

impl<'a> Inputs<'a> {
    /// Appends to the parameters. Any past [`MAX_NUMBERS`] are left out.
    pub fn push(&mut self, numbers: &[f64]) {
        for (place, number) in self.all[FIRST_NUMBER + self.numbers..].iter_mut().zip(numbers) {
            (*place, self.numbers) = (*number, self.numbers + 1);
        }
    }

    /// Appends to the textures. Any past [`MAX_TEXTURES`] are left out.
    pub fn push_texture(&mut self, texture: Option<&'a Texture>) {
        if let Some(place) = self.textures.get_mut(self.texture_count) {
            *place = texture;
            let size = texture.map(Texture::pixel_size).unwrap_or_default().as_dvec2();
            self.place_texture(self.texture_count, [0.0, 0.0, size.x, size.y]);
            self.texture_count += 1;
        }
    }

    /// The parameters' numbers.
    pub fn numbers(&self) -> &[f64] {
        &self.all[FIRST_NUMBER..][..self.numbers]
    }

    /// The parameters' textures.
    pub fn textures(&self) -> &[Option<&'a Texture>] {
        &self.textures[..self.texture_count]
    }

    /// Gives the numbers of some geometry, and of those that are declared after it.
    pub fn set(&mut self, first: Geometry, numbers: &[f64]) {
        self.all[first.places().start..][..numbers.len()].copy_from_slice(numbers);
    }

    /// Says where a texture lies among those that a shader looks up: its first texel, and its size.
    pub fn place_texture(&mut self, index: usize, place: [f64; 4]) {
        self.all[FIRST_TEXTURE + 4 * index..][..4].copy_from_slice(&place);
    }

    pub(super) fn at(&self, place: usize) -> f64 {
        self.all.get(place).copied().unwrap_or_default()
    }
}
