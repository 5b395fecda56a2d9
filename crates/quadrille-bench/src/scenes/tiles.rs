//! A tile scene's state as plain data. It draws random numbers in the same order as `bench/scenes/tiles.ts`,
//! which explains the constants.

use glam::{DVec2, IVec2, UVec2, Vec2, dvec2, ivec2, uvec2};
use image::{Rgba, RgbaImage};
use serde::Deserialize;

use super::motion::{Random, bounce};
use super::{HEIGHT, WIDTH};

const TERRAINS: [[i32; 3]; 4] = [[70, 130, 70], [60, 100, 150], [150, 140, 100], [105, 105, 115]];
const VARIANTS: usize = 16;
const PATCH: usize = 8;
const FULLNESS: [f32; 4] = [1.0, 0.3, 0.2, 0.1];
const EDIT_REACH: usize = 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub struct TileMap {
    pub side: usize,
    pub layers: usize,
    pub zoom: f64,
    pub edits: usize,
    pub isometric: bool,
    pub snapped: bool,
}

impl Default for TileMap {
    fn default() -> Self {
        Self { side: 0, layers: 1, zoom: 1.0, edits: 0, isometric: false, snapped: false }
    }
}

pub struct TileWorld {
    pub map: TileMap,
    pub cell: DVec2,
    pub tile: UVec2,
    pub sheet: RgbaImage,
    /// The rows of each layer, as they are at first.
    pub layers: Vec<Vec<Vec<u32>>>,
    /// The latest step's edits: a layer, a cell and a tile.
    pub edits: Vec<(usize, IVec2, u32)>,
    /// The world position at the top left of the view.
    pub scroll: DVec2,
    start: DVec2,
    area: Vec2,
    motion: (Vec2, Vec2),
    random: Random,
}

impl TileWorld {
    pub fn new(map: TileMap) -> Self {
        let mut random = Random::new();
        let (cell, tile) = if map.isometric {
            (dvec2(64.0, 32.0), uvec2(64, 96))
        } else {
            (dvec2(16.0, 16.0), uvec2(16, 16))
        };
        let patches = map.side.div_ceil(PATCH);
        let terrains: Vec<_> = (0..patches * patches).map(|_| random.below(TERRAINS.len())).collect();
        let mut row = |layer, y| {
            (0..map.side)
                .map(|x| pick_tile(&mut random, layer, terrains[y / PATCH * patches + x / PATCH]))
                .collect()
        };
        let layers = (0..map.layers).map(|layer| (0..map.side).map(|y| row(layer, y)).collect()).collect();

        let (view, extent) = (uvec2(WIDTH, HEIGHT).as_dvec2(), cell * map.side as f64 * map.zoom);
        let (start, area) = match map.isometric {
            true => (dvec2(0.0, extent.y / 2.0) - view * 1.5, (view * 2.0).as_vec2()),
            false => (DVec2::ZERO, (extent - view).max(DVec2::ONE).as_vec2()),
        };
        let (sheet, motion) = (paint_sheet(tile, map.isometric), (random.point_in(area), random.velocity()));
        Self {
            map,
            cell,
            tile,
            sheet,
            layers,
            edits: Vec::new(),
            scroll: DVec2::ZERO,
            start,
            area,
            motion,
            random,
        }
    }

    pub fn advance(&mut self) {
        bounce(&mut self.motion.0, &mut self.motion.1, self.area);
        self.scroll = (self.start + self.motion.0.as_dvec2()) / self.map.zoom;
        let place = (self.scroll + uvec2(WIDTH, HEIGHT).as_dvec2() / 2.0 / self.map.zoom) / self.cell;
        let middle = if self.map.isometric { dvec2(place.y + place.x, place.y - place.x) } else { place }
            .floor()
            .as_ivec2();
        let random = &mut self.random;
        self.edits.clear();
        self.edits.extend((0..self.map.edits).map(|edit| {
            let [x, y] = [(); 2].map(|()| random.below(2 * EDIT_REACH) as i32 - EDIT_REACH as i32);
            let (layer, terrain) = (edit % self.map.layers, random.below(TERRAINS.len()));
            (layer, middle + ivec2(x, y), pick_tile(random, layer, terrain))
        }));
    }
}

fn pick_tile(random: &mut Random, layer: usize, terrain: usize) -> u32 {
    if layer > 0 && random.fraction() >= FULLNESS[layer] {
        return 0;
    }
    (1 + terrain * VARIANTS + random.below(if layer == 0 { VARIANTS / 4 } else { VARIANTS })) as u32
}

fn paint_sheet(tile: UVec2, is_isometric: bool) -> RgbaImage {
    RgbaImage::from_fn(tile.x * VARIANTS as u32, tile.y * TERRAINS.len() as u32, |x, y| {
        let (variant, across, down) = (x / tile.x, x % tile.x, y % tile.y);
        let (height, slant) =
            (f64::from(variant.saturating_sub(3) * 5), (f64::from(across) - 31.5).abs() / 2.0);
        let middle = f64::from(down) + 0.5;
        if is_isometric && (middle >= 96.0 - slant || middle < 64.0 - height + slant) {
            return Rgba([0; 4]);
        }
        let shade = if is_isometric && middle > 96.0 - height - slant { 40 } else { 0 };
        let grain = ((across * 7 + down * 13 + variant * 5) % 17) as i32 - shade;
        let [r, g, b] = TERRAINS[(y / tile.y) as usize].map(|channel| (channel + grain) as u8);
        Rgba([r, g, b, u8::MAX])
    })
}
