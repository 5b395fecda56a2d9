//! Tile layers described twice: as nodes, and as pictures put together with none of the renderer's code.

use glam::{DMat2, UVec2};
use quadrille::{Axis, CellShape, Parity, RenderOrder};

use crate::prelude::*;

/// Where a layer's origin lies in its picture, which leaves room for tall tiles and for diamonds.
pub const ORIGIN: DVec2 = dvec2(64.0, 16.0);

/// Every kind of grid, with cells of 8 by 4 or 8 by 8.
pub fn grids() -> Vec<TileGrid> {
    use RenderOrder::*;
    let orders = [RightDown, RightUp, LeftDown, LeftUp]
        .map(|order| TileGrid { cell: dvec2(8.0, 4.0), shape: CellShape::Orthogonal(order) });
    let staggers = [Axis::X, Axis::Y]
        .into_iter()
        .flat_map(|axis| [Parity::Even, Parity::Odd].map(|shifted| Stagger { axis, shifted }));
    let staggered = staggers.flat_map(|stagger| {
        [TileGrid::staggered(8.0, 4.0, stagger), TileGrid::hexagonal(8.0, 8.0, 4.0, stagger)]
    });
    orders.into_iter().chain([TileGrid::isometric(8.0, 4.0)]).chain(staggered).collect()
}

/// The same number for the same arguments, with no pattern.
pub fn noise(cell: IVec2, salt: u32) -> u32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b)
        ^ salt.wrapping_mul(0xc2b2_ae35);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8
}

pub struct Tiling {
    pub grid: TileGrid,
    /// Those of ids 1 and up.
    pub arts: Vec<Picture>,
    pub cells: Vec<(IVec2, Tile, Color)>,
}

impl Tiling {
    /// A square of cells, of which some are empty and the rest are flipped in any way that the grid draws exactly.
    pub fn random(grid: TileGrid, arts: Vec<Picture>, side: u32) -> Self {
        let flips = if grid.is_hexagonal() {
            Tile::FLIP_X | Tile::FLIP_Y
        } else {
            Tile::FLIP_X | Tile::FLIP_Y | Tile::DIAGONAL
        };
        let tile = |cell| Tile((noise(cell, 1) % (arts.len() as u32 + 1)) | noise(cell, 2) << 29 & flips);
        let cells =
            CellRect::new(0, 0, side, side).cells().map(|cell| (cell, tile(cell), Color::WHITE)).collect();
        Self { grid, arts, cells }
    }

    pub fn with_colors(mut self) -> Self {
        let colors = [Color::WHITE, Color::hex(0xff8040), Color::new(255, 255, 255, 128)];
        self.cells.iter_mut().for_each(|(cell, _, color)| *color = colors[noise(*cell, 3) as usize % 3]);
        self
    }

    /// Each tile has red right up against it in its sheet.
    pub fn tileset(&self, sampling: Sampling) -> Result<Tileset> {
        let textures = self.arts.iter().map(|art| Ok(art.among_red()?.with_sampling(sampling)));
        Ok(Tileset::from_textures(textures.collect::<Result<Vec<_>>>()?))
    }

    pub fn layer(&self, sampling: Sampling) -> Result<TileLayer> {
        self.layer_of(self.tileset(sampling)?)
    }

    pub fn layer_of(&self, tileset: Tileset) -> Result<TileLayer> {
        let mut layer = TileLayer::infinite(self.grid, &Tilesets::new([tileset])?)?;
        for &(cell, tile, color) in &self.cells {
            layer.put(cell, tile)?;
            layer.set_color(cell, color)?;
        }
        Ok(layer)
    }

    /// The bottom left corner that a cell's tile stands on.
    pub fn anchor(&self, cell: IVec2) -> DVec2 {
        let ([width, height], [x, y]) = (self.grid.cell.to_array(), cell.as_dvec2().to_array());
        let (stagger, side) = match self.grid.shape {
            CellShape::Orthogonal(_) => return dvec2(x * width, (y + 1.0) * height),
            CellShape::Isometric => return dvec2((x - y - 1.0) * width, (x + y + 2.0) * height) / 2.0,
            CellShape::Staggered(stagger) => (stagger, 0.0),
            CellShape::Hexagonal { stagger, side } => (stagger, side),
        };
        let shift = |line: i32| f64::from((line % 2 != 0) == (stagger.shifted == Parity::Odd)) / 2.0;
        match stagger.axis {
            Axis::X => dvec2(x * (width + side) / 2.0, (y + 1.0 + shift(cell.x)) * height),
            Axis::Y => dvec2((x + shift(cell.y)) * width, y * (height + side) / 2.0 + height),
        }
    }

    /// A tile's art as its flips leave it.
    pub fn art_of(&self, tile: Tile) -> Picture {
        let art = &self.arts[tile.id() as usize - 1];
        let turn =
            if tile.has(Tile::DIAGONAL) { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        let (size, is_flipped) =
            (turn * art.size(), [Tile::FLIP_X, Tile::FLIP_Y].map(|bit| tile.has(bit)).into());
        Picture::from_fn(size.as_uvec2(), |point| {
            art.at(turn * DVec2::select(is_flipped, size - point, point))
        })
    }

    /// The cells that hold tiles, in drawing order.
    pub fn drawn(&self) -> Vec<(IVec2, Tile, Color)> {
        let way = match self.grid.shape {
            CellShape::Orthogonal(RenderOrder::RightUp) => dvec2(1.0, -1.0),
            CellShape::Orthogonal(RenderOrder::LeftDown) => dvec2(-1.0, 1.0),
            CellShape::Orthogonal(RenderOrder::LeftUp) => dvec2(-1.0, -1.0),
            _ => DVec2::ONE,
        };
        let mut cells: Vec<_> = self.cells.iter().copied().filter(|(_, tile, _)| !tile.is_empty()).collect();
        cells.sort_by_key(|&(cell, ..)| (self.anchor(cell) * way).dot(dvec2(1.0, 1e6)) as i64);
        cells
    }

    /// Texel for texel, with the layer's origin at [`ORIGIN`]. `alpha` fades each tile by itself.
    pub fn picture(&self, size: UVec2, alpha: f32) -> Picture {
        let mut pixels = vec![Vec4::ZERO; size.element_product() as usize];
        for (cell, tile, color) in self.drawn() {
            let art = self.art_of(tile);
            for (point, texel) in art.pixels() {
                let at = ORIGIN + self.anchor(cell) + point - art.size() * DVec2::Y;
                if at.cmpgt(DVec2::ZERO).all() && at.as_uvec2().cmplt(size).all() {
                    let pixel = &mut pixels[at.y as usize * size.x as usize + at.x as usize];
                    *pixel = over(texel * ink(color) * alpha, *pixel);
                }
            }
        }
        Picture::from_fn(size, |point| pixels[point.y as usize * size.x as usize + point.x as usize])
    }
}

/// A tile that is `color` over just the pixels whose centres lie in its cell.
pub fn filling(grid: TileGrid, color: Color) -> Picture {
    let corner = grid.cell_box(IVec2::ZERO).min;
    let is_inside = |point: DVec2| grid.cell_at(corner + point + dvec2(1e-3, 1e-4)) == IVec2::ZERO;
    Picture::from_fn(grid.cell.as_uvec2(), |point| if is_inside(point) { ink(color) } else { Vec4::ZERO })
}
