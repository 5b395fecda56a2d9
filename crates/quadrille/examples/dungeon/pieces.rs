//! The dungeon's tiles and furniture, seen from above.

use std::f64::consts::TAU;

use quadrille::Result;
use quadrille::prelude::*;

use crate::carving::{Point, between, bevel, carve, chance, grain, in_box};

pub const CELL: f64 = 40.0;
pub const VARIANTS: u32 = 8;

/// One stone of a floor or a wall. `place` is where the point lies on the sheet, and `stone` names the stone.
fn masonry(place: DVec2, stone: DVec2, depth: f64, colors: [u32; 2]) -> Point {
    let (depth, [dark, light]) = (depth + grain(place, 7.0) * 1.3, colors.map(Color::hex));
    let face = between(dark, light, chance(stone, 2) * 0.6 + 0.2 + grain(place, 9.0) * 0.5);
    let color = between(Color::hex(0x1c1a1a), face, depth * 0.6 + 0.4);
    let height = bevel(depth, 2.6) * 1.2 + grain(place + 50.0, 9.0) * 0.8;
    Point { shine: 0.05 * bevel(depth, 2.0), ..Point::new(color, height) }
}

/// A row of floors, a row of walls' faces, and a row of their tops.
pub fn tiles() -> Result<Tileset> {
    let size = dvec2(VARIANTS.into(), 3.0) * CELL;
    let sheet = carve(size, |point| {
        let place = point + size / 2.0;
        let (tile, within) = ((place / CELL).floor(), place % CELL);
        let laid = |stone: DVec2, shift: f64, colors| {
            let spot = within + dvec2(shift * stone.x * ((within.y / stone.y).floor() % 2.0), 0.0);
            masonry(
                place,
                tile * 9.0 + spot % CELL / stone,
                in_box(spot % stone - stone / 2.0, stone / 2.0 - 0.3, 2.5),
                colors,
            )
        };
        match tile.y as u32 {
            0 => {
                let stone = [dvec2(40.0, 40.0), dvec2(20.0, 20.0), dvec2(40.0, 20.0), dvec2(40.0, 40.0)]
                    [tile.x as usize % 4];
                let slab = laid(stone, 0.0, [0x66666a, 0xa09a90]);
                let moss = (grain(place, 16.0) * 3.0 - 0.7)
                    * bevel(in_box(within - 20.0, DVec2::splat(21.0), 4.0), 6.0);
                Point { color: between(slab.color, Color::hex(0x4a6034), moss.min(0.4)), ..slab }
            }
            1 => {
                // It faces the foot of the screen.
                let brick = laid(dvec2(20.0, 10.0), 0.5, [0x5c4c48, 0x94806e]);
                Point { height: brick.height - within.y * 0.9, ..brick }
            }
            _ => Point { shine: 0.0, ..laid(dvec2(20.0, 20.0), 0.5, [0x222128, 0x3c3a42]) },
        }
    })?;
    let side = sheet.pixel_size().y / 3;
    Tileset::from_sheet(&sheet, GridLayout::new(side, side))
}

pub fn pillar() -> Result<Texture> {
    carve(DVec2::splat(38.0), |point| {
        let (depth, flutes) = (17.0 - point.length(), (point.to_angle() * 14.0).cos());
        let height = bevel(depth, 6.0) * (7.0 + flutes * 0.4 * (1.0 - bevel(depth - 4.0, 3.0)))
            + bevel(depth - 9.0, 2.0) * 1.5;
        let color = between(Color::hex(0x8a8580), Color::hex(0xc4bcb0), 0.5 + grain(point, 7.0));
        Point { shine: 0.2, ..Point::new(color, height + grain(point, 5.0) * 0.5) }.within(depth)
    })
}

pub fn barrel() -> Result<Texture> {
    carve(DVec2::splat(28.0), |point| {
        let (depth, plank) = (13.0 - point.length(), (point.x + 52.5) / 5.0);
        let wood = between(
            Color::hex(0x6a4020),
            Color::hex(0xb88048),
            chance(dvec2(plank, 0.0), 3) * 0.5 + 0.3 + grain(point * dvec2(5.0, 0.6), 4.0),
        );
        match depth {
            ..3.0 => Point {
                shine: 0.9,
                ..Point::new(Color::hex(0x707480), 2.0 + bevel(1.5 - (depth - 1.5).abs(), 1.5) * 1.6)
            },
            _ => Point::new(wood, bevel(2.5 - (plank.fract() * 5.0 - 2.5).abs(), 0.8) * 0.8),
        }
        .within(depth)
    })
}

pub fn wooden_box() -> Result<Texture> {
    carve(DVec2::splat(32.0), |point| {
        let depth = in_box(point, DVec2::splat(15.0), 1.5);
        let batten = (4.5 - depth).max(2.6 - (point.x.abs() - point.y.abs()).abs() * 0.7);
        let planks = bevel(2.5 - ((point.y + 50.0) % 5.0 - 2.5).abs(), 0.8) * 0.6;
        let wood = between(
            Color::hex(0x70481f),
            Color::hex(0xc8985a),
            0.3 + bevel(batten, 1.0) * 0.4 + grain(point * dvec2(0.6, 4.0), 4.0),
        );
        Point::new(wood, bevel(depth, 2.0) * 2.0 + planks.max(bevel(batten, 1.0) * 1.8)).within(depth)
    })
}

pub fn gold() -> Result<Texture> {
    carve(DVec2::splat(64.0), |point| {
        let coin = |index: u32| {
            let [angle, reach] = [4, 5].map(|salt| chance(dvec2(index.into(), 0.0), salt));
            let middle = DVec2::from_angle(angle * TAU) * reach * reach * 28.0;
            let depth = 3.2 - point.distance(middle);
            (
                depth,
                f64::from(index) * 0.02
                    + bevel(depth, 1.2)
                    + (point - middle).dot(DVec2::from_angle(index.into())) * 0.35,
            )
        };
        let (depth, height) = (0..90).map(coin).rfind(|(depth, _)| *depth > -0.2).unwrap_or((-9.0, 0.0));
        Point { shine: 1.0, ..Point::new(between(Color::hex(0x805810), Color::hex(0xffc840), depth), height) }
            .within(depth)
    })
}

pub fn crystal(color: Color) -> Result<Texture> {
    carve(dvec2(16.0, 34.0), |point| {
        let depth = (7.0 - point.x.abs()).min((16.0 - point.y.abs()) * 0.62 - point.x.abs() * 0.78);
        let glow = between(Color::BLACK, color, 0.35 + depth * 0.07 + point.x.signum() * 0.1);
        Point { shine: 1.0, glow, ..Point::new(color, depth.min(4.0)) }.within(depth)
    })
}

/// Rings and runes that only glow.
pub fn sigil(color: Color) -> Result<Texture> {
    carve(DVec2::splat(124.0), |point| {
        let (reach, turn) = (point.length(), (point.to_angle() / TAU + 1.0) * 24.0);
        let rings =
            [58.0, 46.0, 22.0].map(|radius: f64| (reach - radius).abs()).into_iter().fold(f64::MAX, f64::min);
        let sides =
            (0..9).map(|side| (point.dot(DVec2::from_angle(f64::from(side) * TAU / 9.0)) - 23.0).abs());
        let star = if reach < 46.0 { sides.fold(f64::MAX, f64::min) } else { f64::MAX };
        let letter = dvec2((turn.fract() - 0.5) * 13.0, reach - 52.0);
        let stroke = |salt| {
            letter.dot(DVec2::from_angle((chance(dvec2(turn, 0.0), salt) * 4.0).floor() * TAU / 8.0)).abs()
        };
        let rune = if letter.abs().max_element() < 3.4 { stroke(6).min(stroke(7)) } else { f64::MAX };
        Point { glow: color, ..Point::new(color, 0.0) }.within(0.8 - rings.min(star).min(rune))
    })
}

/// A helmeted figure in a cloak, who faces right.
pub fn hero() -> Result<Texture> {
    carve(DVec2::splat(40.0), |point| {
        let dome = |middle: DVec2, radii: DVec2| {
            (1.0 - ((point - middle) / radii).length_squared(), radii.min_element())
        };
        let parts = [
            (dome(dvec2(1.0, 0.0), DVec2::splat(6.5)), 0xb8c0d0, 1.0, 6.0),
            (dome(dvec2(0.0, 9.0), DVec2::splat(5.0)), 0x9098a8, 1.0, 4.0),
            (dome(dvec2(0.0, -9.0), DVec2::splat(5.0)), 0x9098a8, 1.0, 4.0),
            (dome(dvec2(8.0, 9.0), dvec2(8.0, 2.6)), 0x80603c, 0.1, 2.0),
            (dome(dvec2(-4.0, 0.0), dvec2(10.0, 13.0)), 0xb02828, 0.0, (point.y * 1.3).sin() * 0.5),
        ];
        let part = parts.into_iter().find(|((inside, _), ..)| *inside > -0.1);
        part.map_or(Point::new(Color::TRANSPARENT, 0.0), |((inside, radius), color, shine, base)| {
            Point { shine, ..Point::new(Color::hex(color), base + inside.max(0.0).sqrt() * radius * 0.7) }
                .within(inside * radius / 2.0)
        })
    })
}

pub fn brazier() -> Result<Texture> {
    carve(DVec2::splat(22.0), |point| {
        let depth = 10.0 - point.length();
        let glow = between(Color::BLACK, Color::hex(0xff6010), (depth - 3.0) * 0.3 + grain(point, 3.0));
        Point {
            shine: 0.8,
            glow,
            ..Point::new(Color::hex(0x48444a), bevel(1.5 - (depth - 1.5).abs(), 1.5) * 2.0)
        }
        .within(depth)
    })
}

pub fn spark() -> Result<Texture> {
    let soft = |x: u32, y: u32| (1.0 - (uvec2(x, y).as_dvec2() - 7.5).length() / 8.0).max(0.0).powi(2);
    Ok(Texture::new(Image::from_fn(16, 16, |x, y| Color::WHITE.with_alpha(soft(x, y)))?))
}
