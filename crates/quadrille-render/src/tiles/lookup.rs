//! A window of a layer's cells as a texture, through which a shader finds each pixel's tile.
//!
//! Cells lie in it modulo its size, so a window that moves uploads only the cells that enter it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, UVec2, Vec4, ivec2};
use quadrille_scene::{CellRect, Rect};

use super::Appearance;
use super::coarse::Coarse;
use super::pages::centered_on;
use super::painting::Plane;
use super::palette::Palette;
use crate::builder::Builder;
use crate::canvas::{Canvas, premultiplied};
use crate::mirror::Table;
use crate::plan::{Blend, Pipeline, Target, Texels, TextureId, TextureKind};
use crate::shader::{ShaderId, TIE_BREAK};
use crate::textures::Textures;

pub(super) const PIPELINES: [Pipeline; 2] = [
    Pipeline { shader: ShaderId::TileLookup, blend: Some(Blend::NORMAL) },
    Pipeline { shader: ShaderId::TileLookupFull, blend: Some(Blend::NORMAL) },
];

/// The window is this much wider and taller than what is needed of it.
const MARGIN: f64 = 0.25;
/// It is made smaller once it has this many times the cells that it would be given.
const ROOMIEST: u64 = 4;

#[derive(Default)]
pub(super) struct Lookup {
    texture: Option<TextureId>,
    window: CellRect,
    has_colors: bool,
    /// One more than a tile's index gives the frame that it shows.
    tiles: Table,
    /// How many of the layer's shown and animated tiles are in that table.
    listed: [usize; 2],
    row: Vec<u32>,
}

/// A rectangle of the target to draw, as the shader's `Area`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Area {
    pixels: Vec4,
    places: Vec4,
    limits: Vec4,
    color: Vec4,
}

impl Lookup {
    /// Sees that it holds the cells under `area` as they now are.
    pub fn update(
        &mut self,
        cells: &Coarse<'_>,
        area: &Rect,
        palette: &Palette,
        textures: &Textures,
        builder: &mut Builder,
    ) {
        let needed = cells.layer.grid().cells_over(area).intersection(&cells.occupied);
        let roomy = (needed.size().as_dvec2() * (1.0 + MARGIN)).as_uvec2() + 4;
        let wanted = roomy.min(cells.occupied.size()).min(UVec2::splat(builder.limits.texture_size));
        let has_colors = cells.layer.usage().has_colors;
        let is_too_small = needed.size().min(wanted).cmpgt(self.window.size()).any();
        let is_too_large = self.window.count() > wanted.as_u64vec2().element_product() * ROOMIEST;
        let mut kept = self.window;
        if self.texture.is_none() || is_too_small || is_too_large || has_colors != self.has_colors {
            self.texture.take().into_iter().for_each(|old| builder.free_texture(old));
            self.texture =
                Some(builder.create_texture(TextureKind::Color, wanted, 1 + u32::from(has_colors)));
            (self.window, self.has_colors) =
                (centered_on(needed, wanted.as_ivec2(), cells.occupied), has_colors);
            kept = CellRect::default();
        } else if !self.window.encloses(&needed) {
            self.window = centered_on(needed, self.window.size().as_ivec2(), cells.occupied);
            kept = kept.intersection(&self.window);
        }
        for entered in around(self.window, kept) {
            self.upload(entered, cells, builder);
        }
        cells.visit_stale(kept, false, &mut |edited| self.upload(edited, cells, builder));
        self.list_tiles(cells, palette, textures, builder);
    }

    /// The layer as it lies in the viewport, for a camera that sees it upright.
    pub fn area_on_screen(&self, cells: &Coarse<'_>, seen: &Appearance) -> Option<Area> {
        let held = cells.layer.grid().bounds_of(self.window.intersection(&cells.occupied))?;
        let shown = held.transformed(&seen.pixel_from_local).intersection(&seen.viewport)?;
        let [first, end] = [shown.min, shown.max].map(|edge| (edge - 0.5 - TIE_BREAK).ceil());
        let local = |pixel: DVec2| seen.pixel_from_local.inverse().transform_point2(pixel + TIE_BREAK);
        let corners = Rect { min: local(first), max: local(end) };
        Some(self.area(cells, (first.as_vec2(), end.as_vec2()).into(), &corners, premultiplied(seen.color)))
    }

    /// Has the pixels within these sides show the part of the layer between two corners.
    pub fn area(&self, cells: &Coarse<'_>, pixels: Vec4, corners: &Rect, color: Vec4) -> Area {
        let size = self.window.size().as_ivec2();
        let origin = (self.window.min - self.window.min.rem_euclid(size)).as_dvec2();
        let pair =
            |[low, high]: [DVec2; 2]| Vec4::from(((low - origin).as_vec2(), (high - origin).as_vec2()));
        let held = self.window.intersection(&cells.occupied);
        Area {
            pixels,
            places: pair([corners.min, corners.max].map(|corner| corner / cells.layer.grid().cell)),
            limits: pair([held.min.as_dvec2(), (held.max - 1).as_dvec2()]),
            color,
        }
    }

    pub fn draw(
        &self,
        areas: &[Area],
        level: u32,
        plane: Plane,
        palette: &Palette,
        textures: &Textures,
        canvas: &mut Canvas<'_>,
    ) {
        let Some((source, _)) = textures.texture(palette.bindings[0]) else { return };
        if canvas.target == Target::Layer(source, 0) {
            return;
        }
        let levels = textures.levels().map_or(source, |(levels, _)| levels);
        let uniforms = [
            (canvas.size.as_vec2().recip(), self.window.size().as_vec2()).into(),
            Vec4::new(level as f32, self.has_colors.into(), canvas.shift.x, canvas.shift.y),
        ];
        let textures = [Some(source), Some(levels), textures.table(), self.tiles.texture(), self.texture];
        let records = canvas.data.instances(bytemuck::cast_slice(areas));
        let pipeline = plane.pipeline(PIPELINES[usize::from(level > 0 || self.has_colors)]);
        canvas.draw(pipeline, &uniforms, textures, [Some(records), None], areas.len() as u32);
    }

    pub fn free(&mut self, builder: &mut Builder) {
        if let Some(texture) = self.texture {
            builder.free_texture(texture);
            std::mem::take(self).tiles.free(builder);
        }
    }

    fn upload(&mut self, block: CellRect, cells: &Coarse<'_>, builder: &mut Builder) {
        let (Some(texture), size) = (self.texture, self.window.size().as_ivec2()) else { return };
        let mut reader = cells.reader();
        for repeat in block.in_blocks_of(size).cells() {
            let part = block.intersection(&CellRect { min: repeat * size, max: (repeat + 1) * size });
            self.row.resize(part.size().x as usize, 0);
            for layer in 0..=u32::from(self.has_colors) {
                let start = builder.plan.bytes.len();
                builder.plan.bytes.reserve(part.count() as usize * 4);
                for first in part.row_starts() {
                    reader.read_row(layer == 1, first, &mut self.row);
                    builder.stage(bytemuck::cast_slice(&self.row));
                }
                let texels = Texels::Staged(start..builder.plan.bytes.len());
                builder.write_texture(
                    texture,
                    layer,
                    (part.min - repeat * size).as_uvec2(),
                    part.size(),
                    texels,
                );
            }
        }
    }

    fn list_tiles(
        &mut self,
        cells: &Coarse<'_>,
        palette: &Palette,
        textures: &Textures,
        builder: &mut Builder,
    ) {
        let usage = cells.layer.usage();
        let [shown, animated] =
            std::mem::replace(&mut self.listed, [usage.shown.len(), usage.animated.len()]);
        let animated = &usage.animated[if cells.is_animating { 0 } else { animated }..];
        for &index in usage.shown[shown..].iter().chain(animated) {
            let frame = palette.frame(index as usize).entry;
            let [origin, size, layer_and_flags, _] = textures.entry(frame);
            self.tiles.entries.update(index as usize + 1, &[[origin, size, layer_and_flags & 0xffff, frame]]);
        }
        self.tiles.flush(builder);
    }
}

/// The parts of `outer` that `inner`, which lies within it, leaves.
fn around(outer: CellRect, inner: CellRect) -> [CellRect; 4] {
    let inner = if inner.is_empty() { CellRect { min: outer.min, max: outer.min } } else { inner };
    let block = |min: IVec2, max: IVec2| CellRect { min, max };
    [
        block(outer.min, ivec2(outer.max.x, inner.min.y)),
        block(ivec2(outer.min.x, inner.min.y), ivec2(inner.min.x, inner.max.y)),
        block(ivec2(inner.max.x, inner.min.y), ivec2(outer.max.x, inner.max.y)),
        block(ivec2(outer.min.x, inner.max.y), outer.max),
    ]
}
