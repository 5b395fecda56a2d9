//! A quad for each cell in and near the view. Empty cells have one too, so that any edit is a patch.

use std::ops::Range;

use glam::DVec2;
use quadrille_scene::display::CellCode;
use quadrille_scene::{BlendMode, Color, Rect};

use super::coarse::Coarse;
use super::palette::Palette;
use crate::plan::{Blend, Pipeline};
use crate::shader::ShaderId;
use crate::sprites::{Lens, Look, QuadList};
use crate::textures::Textures;

/// For tiles at their own size or larger, and for smaller ones.
pub(super) const PIPELINES: [Pipeline; 2] = [
    Pipeline { shader: ShaderId::TileQuad, blend: Some(Blend::NORMAL) },
    Pipeline { shader: ShaderId::TileQuadMinified, blend: Some(Blend::NORMAL) },
];

/// The quads reach past each side of the view by this share of its size.
const MARGIN: f64 = 0.1;

/// Which shaders the quads are for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Unfiltered,
    /// They are copied into the stream, and so name a space of its table.
    Sprites { lens: Lens, blend: BlendMode, space: u32 },
}

#[derive(Default)]
pub(crate) struct Quads {
    pub(super) list: QuadList,
    style: Style,
    /// Every tile that touches this has a quad.
    region: Rect,
    /// The bounds and reach of the layer's tiles, which decide the cells that that takes.
    laid_out_for: (Rect, Option<Rect>),
    /// What each quad was written from.
    written: Vec<(CellCode, Color)>,
    rows: Vec<QuadRow>,
}

/// The quads of one row of cells.
pub(crate) struct QuadRow {
    /// The height of the cells' middles, in the layer's own units.
    pub y: f64,
    /// How many of them show a tile.
    pub filled: u32,
    quads: Range<usize>,
}

impl Quads {
    /// The rows, in drawing order.
    pub fn rows(&self) -> &[QuadRow] {
        &self.rows
    }

    /// Copies the quads of a row that show a tile into another list, from `first` on.
    pub fn copy_row(&self, row: usize, list: &mut QuadList, first: usize) {
        let filled = self.rows[row].quads.clone().filter(|&quad| self.written[quad].0.index().is_some());
        filled.zip(first..).for_each(|(from, to)| list.copy_from(&self.list, from, to));
    }

    pub(super) fn are_sprites(&self) -> bool {
        self.style != Style::Unfiltered
    }

    /// The point of the layer that quads are measured from.
    pub(super) fn origin(&self) -> DVec2 {
        self.region.center().round()
    }

    /// Returns whether any quad changed.
    pub(super) fn update(
        &mut self,
        cells: &Coarse<'_>,
        style: Style,
        visible: &Rect,
        palette: &Palette,
        textures: &mut Textures,
    ) -> bool {
        let layout = (cells.reach(), cells.layer.usage().reach);
        let is_too_wide = self.region.size().element_product() > visible.size().element_product() * 3.0;
        let has_moved = is_too_wide || !self.region.encloses(visible);
        if has_moved {
            self.region = Rect::around(visible.center(), visible.size() * (0.5 + MARGIN));
        }
        let is_new = has_moved
            | (std::mem::replace(&mut self.style, style) != style)
            | (std::mem::replace(&mut self.laid_out_for, layout) != layout);
        let mut is_stale = is_new;
        cells.visit_stale(cells.cells_reaching(&self.region), true, &mut |_| is_stale = true);
        is_stale && self.write(cells, is_new, palette, textures)
    }

    fn write(
        &mut self,
        cells: &Coarse<'_>,
        is_new: bool,
        palette: &Palette,
        textures: &mut Textures,
    ) -> bool {
        let (layer, origin, mut reader) = (cells.layer, self.origin(), cells.reader());
        let count = cells.rows(&self.region).map(|row| row.len).sum();
        self.list.resize(count);
        self.written.resize(count, Default::default());
        self.rows.clear();
        let (mut next, mut has_changed) = (0, is_new);
        for row in cells.rows(&self.region) {
            let y = (row.corner.y + layer.grid().cell.y / 2.0) * f64::from(cells.stride);
            let mut filled = 0;
            for ((cell, corner), index) in row.cells().zip(next..) {
                let (code, color) = (reader.code(cell), reader.color(cell));
                filled += u32::from(code.index().is_some());
                let is_edited = std::mem::replace(&mut self.written[index], (code, color)) != (code, color);
                if !(is_new || is_edited || cells.is_animating && code.is_animated()) {
                    continue;
                }
                has_changed = true;
                let (look, pivot) = (palette.look(layer, code, color), (corner - origin).as_vec2());
                match (self.style, code.index()) {
                    (Style::Sprites { lens, blend, space }, Some(tile)) => {
                        if self.list.set(index, pivot, Look { blend, space, ..look }, &lens) {
                            textures.want_levels(layer.tilesets().arts()[palette.shown(tile)].texture.slot());
                        }
                    }
                    _ => self.list.set_plain(index, pivot, look),
                }
            }
            self.rows.push(QuadRow { y, filled, quads: next..next + row.len });
            next += row.len;
        }
        has_changed
    }
}
