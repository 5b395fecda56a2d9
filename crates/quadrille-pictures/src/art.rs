//! Pictures to draw, and a packer that puts them in a sheet in the most awkward way.

use anyhow::Result;
use glam::{DVec2, UVec2, Vec4, dvec2, uvec2};
use quadrille::{Color, FrameLayout, PixelRect, Texture};

use crate::oracle::ink;
use crate::picture::Picture;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const MAGENTA: Color = Color::hex(0xff00ff);

pub fn paint(width: u32, height: u32, color_at: impl Fn(u32, u32) -> Color) -> Picture {
    Picture::from_fn(uvec2(width, height), |point| ink(color_at(point.x as u32, point.y as u32)))
}

pub fn solid(width: u32, height: u32, color: Color) -> Picture {
    paint(width, height, |_, _| color)
}

/// Single texels of black and white.
pub fn checker(width: u32, height: u32) -> Picture {
    paint(width, height, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK })
}

/// Opaque, with no red. Every texel differs from its neighbours, and no turn or flip gives it back.
pub fn mosaic(width: u32, height: u32) -> Picture {
    paint(width, height, |x, y| {
        Color::new(0, (90 + (x * 37 + y * 11) % 100) as u8, (60 + (x * 13 + y * 43) % 110) as u8, 255)
    })
}

/// Dark and light in every channel, and from opaque at the top to nearly clear at the bottom.
pub fn veil(width: u32, height: u32) -> Picture {
    paint(width, height, |x, y| {
        let [across, down] = [x * 255 / (width - 1), y * 220 / (height - 1)].map(|level| level as u8);
        Color::new(across, 255 - across, 20 + down, 255 - down)
    })
}

/// Six texels by eight.
pub fn letter_f() -> Picture {
    const ROWS: [&str; 8] = ["......", ".####.", ".#....", ".###..", ".#....", ".#....", ".#....", "......"];
    paint(6, 8, |x, y| match ROWS[y as usize].as_bytes()[x as usize] {
        b'#' => Color::hex(0xf0d060),
        _ => Color::hex(0x304878),
    })
}

impl Picture {
    /// In the middle of clear pixels, with its top left at `x`, `y` of `width` by `height`.
    pub fn padded(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        solid(width, height, Color::TRANSPARENT).with_copy(self, x.into(), y.into())
    }

    /// As a frame of a sheet, with red right up against it on every side.
    pub fn among_red(&self) -> Result<Texture> {
        self.packed(false, false)
    }

    /// The same, but perhaps with its clear border cut away and given some quarter turns clockwise.
    pub fn packed(&self, trimmed: bool, turns: impl Into<u32>) -> Result<Texture> {
        let (sheet, layout) = self.sheet(trimmed, turns);
        Ok(sheet.texture().frame(layout)?)
    }

    /// The sheet that it is packed in, and where it lies there.
    pub fn sheet(&self, trimmed: bool, turns: impl Into<u32>) -> (Self, FrameLayout) {
        const MARGIN: UVec2 = uvec2(5, 3);
        let turns = turns.into();
        let (rotated, upside_down) = (turns % 2 == 1, turns >= 2);
        let kept = self.pixels().filter(|(_, color)| !trimmed || *color != Vec4::ZERO);
        let (low, high) = kept.fold((DVec2::INFINITY, DVec2::ZERO), |(low, high), (point, _)| {
            (low.min(point.floor()), high.max(point.ceil()))
        });
        let size = (high - low).as_uvec2();
        let region = PixelRect::at(MARGIN, if rotated { uvec2(size.y, size.x) } else { size });
        let sheet = Self::from_fn(region.size() + MARGIN * 2, |point| {
            let stored = point - MARGIN.as_dvec2();
            let stored = if upside_down { region.size().as_dvec2() - stored } else { stored };
            let upright = low + if rotated { dvec2(stored.y, f64::from(size.y) - stored.x) } else { stored };
            if upright.cmpgt(low).all() && upright.cmplt(high).all() { self.at(upright) } else { ink(RED) }
        });
        let (trim_offset, original_size) = (low.as_uvec2(), Some(self.size().as_uvec2()));
        (
            sheet,
            FrameLayout { region, rotated, upside_down, trim_offset, original_size, ..Default::default() },
        )
    }
}
