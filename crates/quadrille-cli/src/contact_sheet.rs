//! Every frame of an atlas at its own size in pixels, each above its name.

use std::io::{self, Write};

use anyhow::Result;
use quadrille::assets::{Atlas, AtlasData, AtlasFormat};
use quadrille::prelude::*;
use serde::Serialize;

const GAP: f64 = 12.0;
/// Leaves room for a name under a small frame.
const LEAST_CELL_WIDTH: f64 = 96.0;
const CAPTION_HEIGHT: f64 = 20.0;
/// Rows are as long as makes the sheet about this many times wider than it is tall.
const ASPECT: f64 = 1.5;

const PAPER: Color = Color::hex(0x171b26);
/// Both black and white art show on it.
const BOX: Color = Color::hex(0x5a6378);
const CAPTION: Color = Color::hex(0x8d99b5);

pub struct ContactSheet<'a> {
    cells: Vec<Cell<'a>>,
    pub size: DVec2,
}

struct Cell<'a> {
    name: &'a str,
    texture: &'a Texture,
    /// Of the frame's top left.
    corner: DVec2,
    size: DVec2,
}

impl<'a> ContactSheet<'a> {
    pub fn of(atlas: &'a Atlas) -> Result<Self> {
        let cell = |name| {
            let texture = atlas.frame(name)?;
            let size = texture.pixel_size().as_dvec2().max(dvec2(LEAST_CELL_WIDTH, 0.0));
            Ok(Cell { name, texture, corner: DVec2::ZERO, size })
        };
        let mut cells = atlas.frame_names().into_iter().map(cell).collect::<Result<Vec<_>>>()?;
        let spacing = dvec2(GAP, GAP + CAPTION_HEIGHT);
        let area: f64 = cells.iter().map(|cell| (cell.size + spacing).element_product()).sum();
        let (mut next, mut size) = (DVec2::splat(GAP), DVec2::splat(GAP));
        for cell in &mut cells {
            if next.x > GAP && next.x + cell.size.x / 2.0 > (area * ASPECT).sqrt() {
                next = dvec2(GAP, size.y);
            }
            cell.corner = next;
            size = size.max(next + cell.size + spacing);
            next.x += cell.size.x + GAP;
        }
        Ok(Self { cells, size })
    }

    pub fn add_to(&self, scene: &mut Scene, sampling: Sampling, has_background: bool) -> Result<()> {
        let white = Texture::white();
        let fill = |scene: &mut Scene, corner: DVec2, size: DVec2, color| {
            let mut node = scene.add(Sprite::new(&white));
            node.set_origin(0.0, 0.0)
                .set_position(corner.x, corner.y)
                .set_scale(size.x, size.y)
                .set_tint(color);
        };
        if has_background {
            fill(scene, DVec2::ZERO, self.size, PAPER);
        }
        let style = TextStyle { size: 11.0, fill: CAPTION.into(), ..TextStyle::default() };
        for &Cell { name, texture, corner, size } in &self.cells {
            if has_background {
                fill(scene, corner, texture.pixel_size().as_dvec2(), BOX);
            }
            let art = texture.with_resolution(1.0)?.with_sampling(sampling);
            scene.add(Sprite::new(&art)).set_origin(0.0, 0.0).set_position(corner.x, corner.y);
            let caption = Text::new(&shortened(name, (size.x / 7.0) as usize), &style)?;
            scene.add(caption).set_position(corner.x, corner.y + size.y + 3.0);
        }
        Ok(())
    }
}

/// Names mostly differ at their ends, so a long one loses its start.
fn shortened(name: &str, most_letters: usize) -> String {
    let name = name
        .rsplit_once('.')
        .filter(|(_, ending)| ["png", "ase", "aseprite"].contains(ending))
        .map_or(name, |(stem, _)| stem);
    match name.chars().count().saturating_sub(most_letters) {
        0 => name.into(),
        extra => "…".chars().chain(name.chars().skip(extra + 1)).collect(),
    }
}

/// `width` and `height` are those of the contact sheet.
#[derive(Serialize)]
pub struct Summary<'a> {
    format: AtlasFormat,
    width: u64,
    height: u64,
    frames: usize,
    pages: usize,
    images: Vec<&'a str>,
    frame_names: Vec<&'a str>,
    animations: Vec<AnimationSummary<'a>>,
    slices: Vec<&'a str>,
}

#[derive(Serialize)]
struct AnimationSummary<'a> {
    name: &'a str,
    frames: usize,
}

impl<'a> Summary<'a> {
    pub fn of(atlas: &'a Atlas) -> Result<Self> {
        let (AtlasData { format, pages, animations, .. }, frame_names) = (atlas.data(), atlas.frame_names());
        let [width, height] = ContactSheet::of(atlas)?.size.as_u64vec2().into();
        Ok(Self {
            format: *format,
            width,
            height,
            frames: frame_names.len(),
            pages: pages.len(),
            images: pages.iter().filter_map(|page| page.image.as_deref()).collect(),
            frame_names,
            animations: animations
                .iter()
                .map(|(name, frames)| AnimationSummary { name, frames: frames.len() })
                .collect(),
            slices: atlas.slice_names(),
        })
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { frames, pages, .. } = self;
        let format = serde_json::to_value(self.format)?;
        writeln!(out, "{} atlas, {frames} frames on {pages} pages", format.as_str().unwrap_or_default())?;
        self.images.iter().try_for_each(|path| writeln!(out, "image {path:?}"))?;
        for AnimationSummary { name, frames } in &self.animations {
            writeln!(out, "animation {name:?}: {frames} frames")?;
        }
        self.slices.iter().try_for_each(|name| writeln!(out, "slice {name:?}"))?;
        self.frame_names.iter().try_for_each(|name| writeln!(out, "frame {name:?}"))
    }
}
