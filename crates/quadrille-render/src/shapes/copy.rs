//! Copies a build into a list of quads and its table.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2};
use quadrille_scene::{BlendMode, Color};

use super::Kept;
use super::build::{MOST_RECORDS, Textured};
use super::mark::Mark;
use crate::PlanError;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{Key, MINIFIED_SQUARED, Quad, QuadList, tinted};
use crate::textures::Textures;

/// Some entries of a table that are set aside for one build at a time.
#[derive(Clone, Default)]
pub(crate) struct Room {
    pub entries: Range<usize>,
    /// Which laying out of the table it belongs to.
    pub layout: u64,
    /// The build whose entries it has.
    pub serial: u64,
}

/// What a node does to its build's quads.
pub(crate) struct Look {
    /// From the pixels of the build to the list's space, whose origin is the node's.
    pub transform: DAffine2,
    /// Where the node's origin lies.
    pub pivot: DVec2,
    pub color: Color,
    pub blend: BlendMode,
    pub space: u32,
}

impl Kept {
    #[inline]
    pub fn quads(&self) -> usize {
        self.build.marks.len()
    }

    #[inline]
    pub fn entries(&self) -> usize {
        self.build.entries.len()
    }

    /// A quad that draws nothing, and needs no more of a shader than its own do.
    #[inline]
    pub fn blank(&self, blend: BlendMode) -> (Quad, Key) {
        let (quad, key) = match self.build.marks.last() {
            #[cfg(feature = "text")]
            last if self.lettering.is_text() => {
                (bytemuck::Zeroable::zeroed(), last.map_or_default(|mark| mark.key))
            }
            _ => (Quad::BLANK_SHAPE, Key::of_shape(0)),
        };
        (quad, key.blended(Key::of_blend(blend)))
    }

    /// Whether it has only what is near the view.
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.build.window.is_some()
    }

    #[inline]
    pub fn local_from_own(&self) -> DAffine2 {
        self.build.drawing_from_own()
    }

    /// Puts its entries in a table from `base` on. Returns false if they do not fit.
    pub fn write_entries(
        &mut self,
        table: &mut Table,
        base: usize,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        let (needed, limit) = (base + self.entries(), Table::most_entries(builder));
        // The shader would take whatever it read past the end for a count of edges.
        if needed > limit {
            builder.report(PlanError::TooMany { what: "edges and stops", needed, limit });
            return false;
        }
        for Textured { record, wanted, .. } in &self.build.textured {
            let frame = textures.admit(&wanted.texture, builder);
            let texels = wanted.steepness * frame.texels.max_element() * self.build.grade.coarseness() as f32;
            if texels * texels > MINIFIED_SQUARED {
                textures.want_levels(wanted.texture.slot());
            }
            self.build.entries[*record][1] = frame.entry;
        }
        table.entries.update(base, &self.build.entries);
        true
    }

    /// Writes its quads from `first` on. Its entries must have been written from `base` on.
    #[inline(never)]
    pub fn write_quads(
        &self,
        list: &mut QuadList,
        first: usize,
        base: usize,
        look: &Look,
        textures: &Textures,
        builder: &mut Builder,
    ) {
        if self.build.has_overflowed {
            builder.report(PlanError::DrawingTooLarge { limit: MOST_RECORDS });
        }
        let [x_axis, y_axis, offset] =
            look.transform.to_cols_array_2d().map(|pair| DVec2::from(pair).as_vec2());
        let place = (look.pivot + look.transform.translation).as_vec2();
        let (tint, blend) = (look.color.to_bytes(), Key::of_blend(look.blend));
        let blank = Key::of_shape(0).blended(blend);
        let is_sound = (x_axis.abs() + y_axis.abs()).element_sum() < 1e15
            && (place.abs() + offset.abs()).element_sum() < 1e30;
        let mut slots = list.edit(first..first + self.quads());
        for (index, Mark { center, quad, key }) in self.build.marks.iter().enumerate() {
            if !is_sound {
                slots.set(index, Vec2::ZERO, Vec2::ZERO, Quad::BLANK_SHAPE, blank);
                continue;
            }
            let (center, mut quad) =
                (turned(x_axis, y_axis, *center), quad.rebased(base as u32).shown_in(look.space, look.blend));
            quad.axes = [turned(x_axis, y_axis, quad.axes[0]), turned(x_axis, y_axis, quad.axes[1])];
            if tint != [u8::MAX; 4] {
                quad.color = tinted(quad.color, tint);
            }
            slots.set(index, place + center, offset + center, quad, key.blended(blend));
        }
        for Textured { marks, wanted, .. } in &self.build.textured {
            let frame = textures.resident(wanted.texture.slot()).filter(|frame| frame.texels.x > 0.0);
            for index in marks.clone() {
                match frame {
                    Some(frame) => slots.set_key(index, Key::of_textured_shape(frame.binding).blended(blend)),
                    None => slots.set(index, Vec2::ZERO, Vec2::ZERO, Quad::BLANK_SHAPE, blank),
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn turned(x_axis: Vec2, y_axis: Vec2, pair: Vec2) -> Vec2 {
    Vec2::new(x_axis.x * pair.x + y_axis.x * pair.y, x_axis.y * pair.x + y_axis.y * pair.y)
}
