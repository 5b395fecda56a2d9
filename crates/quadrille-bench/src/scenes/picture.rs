//! The picture behind the effect scenes, with the same bits as `bench/scenes/picture.ts` gives it.

use image::{Rgba, RgbaImage};

use super::motion::Random;

const WIDTH: u32 = 1600;
const HEIGHT: u32 = 900;
const EDGE_REACH: i32 = 128;
const LEVEL_EDGE_X: i32 = 400;
const CELL: u32 = 40;
const DARK: u8 = 24;
const LIGHT: u8 = 184;
const GRAIN: u8 = 32;

pub fn paint_picture() -> RgbaImage {
    let mut random = Random::new();
    let mut below = |limit: u8| random.below(limit.into()) as u8;
    let columns = WIDTH / CELL;
    let cells: Vec<[u8; 3]> = (0..columns * HEIGHT.div_ceil(CELL))
        .map(|_| std::array::from_fn(|_| below(LIGHT - DARK - GRAIN)))
        .collect();
    RgbaImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let (grey, grain) = (grey_at(x, y), below(GRAIN));
        let cell = cells[(y / CELL * columns + x / CELL) as usize];
        let [red, green, blue] = cell.map(|value| grey.unwrap_or(DARK + value + grain));
        Rgba([red, green, blue, 255])
    })
}

/// The edges by which a blur is measured, and the thin lines between cells.
fn grey_at(x: u32, y: u32) -> Option<u8> {
    let (across, down) = (x as i32 - WIDTH as i32 / 2, y as i32 - HEIGHT as i32 / 2);
    let side = |offset: i32| Some(if offset < 0 { DARK } else { LIGHT });
    if across.abs() < EDGE_REACH {
        side(across)
    } else if (across - LEVEL_EDGE_X).abs() < EDGE_REACH && down.abs() < EDGE_REACH {
        side(down)
    } else {
        (x.is_multiple_of(CELL) || y.is_multiple_of(CELL)).then_some(LIGHT)
    }
}
