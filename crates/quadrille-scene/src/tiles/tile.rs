use std::fmt;

use glam::{DMat2, DVec2};

use crate::geometry::direction;

/// What a cell holds: the id of a tile, and how it is flipped or turned.
///
/// The bits are those of Tiled's global ids, and a plain number converts to an unflipped tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The bit that mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// The bit that mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The bit that swaps x and y before the other flips. On a hexagonal grid it instead turns the
    /// tile 60° clockwise after them.
    pub const DIAGONAL: u32 = 1 << 29;
    /// The bit that turns a tile on a hexagonal grid by a further 120°.
    pub const THIRD_TURN: u32 = 1 << 28;
    /// The greatest id.
    pub const MAX_ID: u32 = Self::THIRD_TURN - 1;

    /// Its id, which is 0 for no tile.
    pub const fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Whether it is no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Whether one of the bits above is set.
    pub const fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }

    /// The tile as it would look mirrored along these axes. It is not for a turned hexagon.
    pub const fn flipped(self, x: bool, y: bool) -> Self {
        Self(self.0 ^ (x as u32 * Self::FLIP_X) ^ (y as u32 * Self::FLIP_Y))
    }

    /// The tile after this many clockwise quarter turns. It is not for hexagonal grids.
    pub fn turned(self, quarters: i32) -> Self {
        (0..quarters.rem_euclid(4)).fold(self, |tile, _| {
            let unflipped = Self((tile.0 ^ Self::DIAGONAL) & !(Self::FLIP_X | Self::FLIP_Y));
            unflipped.flipped(!tile.has(Self::FLIP_Y), tile.has(Self::FLIP_X))
        })
    }

    pub(super) const fn orientation(self) -> u32 {
        self.0 & !Self::MAX_ID
    }

    /// What its flips and turns do to its art.
    pub fn linear(self, is_hexagon: bool) -> DMat2 {
        let mirror = |bit| if self.has(bit) { -1.0 } else { 1.0 };
        let flips = DMat2::from_diagonal(DVec2::new(mirror(Self::FLIP_X), mirror(Self::FLIP_Y)));
        if is_hexagon {
            let sixths = u32::from(self.has(Self::DIAGONAL)) + 2 * u32::from(self.has(Self::THIRD_TURN));
            let x_axis = match sixths {
                3 => DVec2::NEG_X,
                _ => direction(f64::from(sixths) * std::f64::consts::FRAC_PI_3),
            };
            DMat2::from_cols(x_axis, x_axis.perp()) * flips
        } else if self.has(Self::DIAGONAL) {
            DMat2::from_cols(flips.y_axis, flips.x_axis)
        } else {
            flips
        }
    }
}

impl From<u32> for Tile {
    #[inline(always)]
    fn from(bits: u32) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.id())?;
        let names = [
            (Self::FLIP_X, "FLIP_X"),
            (Self::FLIP_Y, "FLIP_Y"),
            (Self::DIAGONAL, "DIAGONAL"),
            (Self::THIRD_TURN, "THIRD_TURN"),
        ];
        names.iter().filter(|(bit, _)| self.has(*bit)).try_for_each(|(_, name)| write!(f, " | {name}"))?;
        f.write_str(")")
    }
}
