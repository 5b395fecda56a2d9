//! A short cut for the commonest change: a plain label in a bitmap font that says something else.
//!
//! Its glyphs' quads differ only in their places and frames, so one from the last time that it was set serves as a model
//! for all, and they go straight into the stream. Its build is left as it was, and is redone when it is next needed.

use std::ops::Range;

use glam::{DMat2, Vec2, vec2};
use quadrille_scene::display::{GlyphId, PaintReader, Shape, Sides, TextReader, Version};
use quadrille_scene::{BlendMode, Color};

use super::FARTHEST;
use crate::shapes::{Kept, Look, turned};
use crate::sprites::tinted;
use crate::sprites::{Key, Quad, QuadList};
use crate::textures::{Resident, Textures};

/// A glyph's quad, and all that it was made for.
pub(crate) struct Model {
    styling: Version,
    space_from_local: DMat2,
    color: Color,
    blend: BlendMode,
    quad: Quad,
    key: Key,
    frame: Resident,
    /// From pixels of the build to the space.
    axes: [Vec2; 2],
    /// Those pixels to a unit, and to an em.
    scale: f32,
    em: f32,
    is_aligned: bool,
}

impl Model {
    /// From a text that has just been written, if it is plain enough.
    pub fn new(
        text: TextReader<'_>,
        kept: &Kept,
        space_from_local: &DMat2,
        look: &Look,
        textures: &Textures,
    ) -> Option<Self> {
        let ([style], [mark, ..], None) = (text.styles(), &kept.build.marks[..], kept.build.window) else {
            return None;
        };
        let first = text.layout().items.iter().find(|item| item.glyph != GlyphId::BLANK)?;
        let picture = style
            .font
            .picture(first.glyph)
            .filter(|it| first.glyph.typeface() == 0 && it.trimmed == Sides::NONE)?;
        let is_plain = !text.is_decorated()
            && text.poses().is_empty()
            && text.shown() == usize::MAX
            && text.0.paragraph().background.a == 0
            && PaintReader(&style.fill).shading().is_none();
        let (DMat2 { x_axis, y_axis }, scale) = (look.transform.matrix2, kept.build.focus.scale);
        let mut quad = mark.quad.shown_in(look.space, look.blend);
        quad.color = tinted(quad.color, look.color.to_bytes());
        let axes = [x_axis.as_vec2(), y_axis.as_vec2()];
        (is_plain && (axes[0].abs() + axes[1].abs()).element_sum() < 1e15).then_some(Self {
            styling: text.styling(),
            space_from_local: *space_from_local,
            color: look.color,
            blend: look.blend,
            quad,
            key: mark.key.blended(Key::of_blend(look.blend)),
            frame: textures.resident(picture.slot)?,
            axes,
            scale: scale as f32,
            em: (style.size * scale) as f32,
            is_aligned: kept.lettering.manner.is_aligned,
        })
    }

    /// Whether nothing but the words and the position of a node can have changed, given that its space looks the same.
    #[inline(always)]
    pub fn suits(&self, text: TextReader<'_>, shape: &Shape, space: u32, space_from_local: &DMat2) -> bool {
        (self.styling, self.color, self.blend, self.quad.space())
            == (text.styling(), shape.color, shape.blend, space)
            && self.space_from_local == *space_from_local
    }

    /// Writes all of `quads`. Returns false if the text does not fit them, or has a glyph that is unlike the model.
    #[inline(never)]
    pub fn respell(
        &self,
        text: TextReader<'_>,
        pivot: Vec2,
        list: &mut QuadList,
        quads: Range<usize>,
        textures: &Textures,
    ) -> bool {
        let (layout, pictures, residents) =
            (text.layout(), text.styles()[0].font.pictures(), textures.residents());
        let (&Self { mut quad, key, scale, em, axes: [x_axis, y_axis], .. }, corner) = (self, text.corner());
        let (is_pinned, needs_levels) = (quad.pin().is_some(), key.is_minified());
        let farthest = corner.x.abs()
            + corner.y.abs()
            + layout.size[0]
            + layout.size[1]
            + layout.stray
            + f64::from(layout.reach);
        if farthest * f64::from(scale) > FARTHEST {
            return false;
        }
        let pixels = |units: f64| {
            if self.is_aligned {
                (units * f64::from(scale) + 0.5).floor() as f32
            } else {
                units as f32 * scale
            }
        };
        // Pinned glyphs all have their label's centre, so unless that has moved, only their quads are sent again.
        let mut slots = match is_pinned && list.are_all_at(quads.clone(), pivot, key) {
            true => list.edit_quads(quads.clone()),
            false => list.edit(quads.clone()),
        };
        let mut count = 0;
        for line in &layout.lines {
            let (left, baseline) = (pixels(corner.x + line.x), pixels(corner.y + line.baseline));
            for item in &layout.items.as_slice()[line.items.start..line.items.end] {
                if item.glyph == GlyphId::BLANK {
                    continue;
                }
                let Some(Some(picture)) = pictures.get(item.glyph.0 as usize) else { return false };
                let Some(Some(frame)) = residents.get(picture.slot as usize) else { return false };
                let is_alike = (frame.binding, frame.is_plain, picture.trimmed)
                    == (self.frame.binding, self.frame.is_plain, Sides::NONE);
                if !is_alike || needs_levels && !frame.wants_levels || count == quads.end - quads.start {
                    return false;
                }
                let x = left + (item.x as f32 + item.offset[0]) * scale + picture.corner.x * em;
                let (y, width, height) =
                    (baseline + picture.corner.y * em, picture.size.x * em, picture.size.y * em);
                quad.axes =
                    [vec2(x_axis.x * width, x_axis.y * width), vec2(y_axis.x * height, y_axis.y * height)];
                quad.frame = frame.entry;
                let mut offset = Vec2::ZERO;
                if is_pinned {
                    quad.detail = Quad::pin_word(x, y);
                } else {
                    offset = turned(x_axis, y_axis, vec2(x + width / 2.0, y + height / 2.0));
                }
                slots.set(count, vec2(pivot.x + offset.x, pivot.y + offset.y), offset, quad, key);
                count += 1;
            }
        }
        quad.axes = [Vec2::ZERO; 2];
        for index in count..quads.len() {
            slots.set(index, pivot, Vec2::ZERO, quad, key);
        }
        quads.len() < count * 4 + 1024
    }
}
