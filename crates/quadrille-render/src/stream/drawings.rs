//! A stream's vector graphics and texts. The quads of a text or a small drawing lie among the stream's own, so it breaks no batch. A large
//! one has buffers and a space of its own, as a sprite batch has.

use std::ops::Range;

use glam::{DAffine2, DVec2};
use quadrille_scene::display::{Form, Nodes};
use quadrille_scene::{BlendMode, Color, Rect};

use super::Stream;
use super::insert::{INSERT_ENTRIES, Kind, placement};
use super::spaces::Sights;
use super::write::Writer;
use crate::bits::Bits;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::shapes::{Builds, Kept, Look, Room, Sighting};
use crate::sprites::{Key, Quad, QuadList, space_entries};
use crate::textures::Textures;

/// A quad that lies more pixels than this from its node's origin cannot be moved in 32 bits.
const FARTHEST: f64 = 4096.0;

#[derive(Default)]
pub(super) struct Drawings {
    builds: Builds,
    /// The nodes that may hold a build.
    holders: Bits,
    are_none: bool,
    /// Those that must be looked at whenever anything moves.
    watched: Bits,
    /// Texts whose builds must be looked at then, though their quads may stand.
    #[cfg(feature = "text")]
    restless: Bits,
    /// Whether any of those will look better in the next frame, even if nothing moves.
    #[cfg(feature = "text")]
    is_unsettled: bool,
    /// That of the glyphs which its texts hold.
    #[cfg(feature = "text")]
    generation: u32,
    /// Those that have outgrown their quads before, and are given some to spare.
    growing: Bits,
    /// Those that have buffers of their own.
    large: Bits,
    /// How many times the stream's table has been laid out.
    layout: u64,
    /// How many of its entries are drawings', and how many of those are no longer used.
    pub entries: usize,
    abandoned: usize,
}

/// A large drawing.
#[derive(Default)]
pub(super) struct Own {
    pub list: QuadList,
    pub table: Table,
    /// Its space's first entry in the stream's table.
    pub entry: usize,
    written_for: (u64, BlendMode),
}

/// The part of a stream that a small drawing is written into.
pub(super) struct Among<'a> {
    pub list: &'a mut QuadList,
    pub quads: Range<usize>,
    pub table: &'a mut Table,
    pub entries_used: &'a mut usize,
}

impl Drawings {
    pub fn grow(&mut self, slots: usize) {
        [&mut self.holders, &mut self.watched, &mut self.growing, &mut self.large]
            .into_iter()
            .for_each(|bits| bits.grow(slots));
        #[cfg(feature = "text")]
        self.restless.grow(slots);
    }

    /// Whether its texts must be looked at in this frame, even if nothing has changed.
    #[cfg(feature = "text")]
    pub fn take_unrest(&mut self, textures: &Textures) -> bool {
        if std::mem::replace(&mut self.generation, textures.glyphs.generation) != self.generation {
            self.restless.copy_from(&self.holders);
            self.is_unsettled = true;
        }
        std::mem::take(&mut self.is_unsettled)
    }

    /// Forgets where entries lay.
    pub fn begin_layout(&mut self) {
        (self.layout, self.entries, self.abandoned) = (self.layout + 1, 0, 0);
    }

    /// Frees what only nodes that have left held. No drawing counts as `unchanged`, since its entries will move.
    pub fn end_layout(&mut self, nodes: &Nodes, members: &Bits, unchanged: &mut Bits) {
        self.holders.retain(|slot| {
            let stays = members.contains(slot) && is_built(nodes, slot);
            if stays {
                unchanged.set(slot, false);
            } else {
                self.builds.release(slot);
                self.watched.set(slot, false);
                #[cfg(feature = "text")]
                self.restless.set(slot, false);
                self.growing.set(slot, false);
            }
            stays
        });
        self.are_none = self.holders.words().next().is_none();
        self.builds.tidy();
    }

    /// How many quads to set aside for a small drawing, which has had `before`.
    pub fn room_for(
        &mut self,
        slot: u32,
        before: u32,
        nodes: &Nodes,
        sights: &Sights,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> u32 {
        self.large.set(slot, false);
        let needed =
            self.hold(slot, nodes, sights, textures, builder).map_or(0, |(kept, _)| kept.quads()) as u32;
        match self.growing.contains(slot) {
            true if (needed..needed * 4 + 32).contains(&before) => before,
            // A label is seldom much longer than it was, and each spare quad costs its vertices.
            true => needed + needed / if nodes.drawing(slot).is_some() { 2 } else { 8 } + 2,
            false => needed,
        }
    }

    /// Returns whether a drawing has become large or small.
    pub fn note_size(&mut self, slot: u32, is_large: bool) -> bool {
        let has_changed = self.large.contains(slot) != is_large;
        self.large.set(slot, is_large);
        has_changed
    }

    /// Writes a label of which only the words have changed, if it can. `pivot` is where its origin lies.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn respell(
        &self,
        slot: u32,
        pivot: glam::Vec2,
        among: &mut Among<'_>,
        nodes: &Nodes,
        textures: &Textures,
    ) -> bool {
        let (Some(text), Some(Kept { lettering, build, .. })) = (nodes.text(slot), self.builds.held_by(slot))
        else {
            return false;
        };
        let (shape, space) = (&nodes.shapes()[slot as usize], nodes.links()[slot as usize].space);
        lettering.model.as_ref().is_some_and(|model| {
            build.version != text.version()
                && model.suits(text, shape, space, &nodes.space_from_local(slot).matrix2)
                && model.respell(text, pivot, among.list, among.quads.clone(), textures)
        })
    }

    /// Writes a small drawing. Returns false if the stream must be laid out again.
    pub fn write(
        &mut self,
        slot: u32,
        among: Among<'_>,
        nodes: &Nodes,
        sights: &Sights,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        let (shape, space, layout) =
            (&nodes.shapes()[slot as usize], nodes.links()[slot as usize].space, self.layout);
        // One that cannot be drawn where it is may only have to move.
        let mut is_watched = nodes.drawing(slot).is_none_or(|(drawing, _)| drawing.reach().is_some());
        let mut blank = (Quad::BLANK_SHAPE, Key::of_shape(0).blended(Key::of_blend(shape.blend)));
        let (mut written, mut gained, mut lost) = (0, 0, 0);
        if let (Some((kept, space_from_local)), Some(sight)) =
            (self.hold(slot, nodes, sights, textures, builder), sights.get(space))
        {
            if kept.quads() > among.quads.len() {
                self.growing.set(slot, true);
                return false;
            }
            if kept.room.layout != layout || kept.room.entries.len() < kept.entries() {
                lost = if kept.room.layout == layout { kept.room.entries.len() } else { 0 };
                gained = kept.entries() + lost / 2;
                kept.room =
                    Room { entries: *among.entries_used..*among.entries_used + gained, layout, serial: 0 };
                *among.entries_used += gained;
            }
            let base = kept.room.entries.start;
            if kept.entries() == 0
                || kept.room.serial == kept.serial
                || kept.write_entries(among.table, base, textures, builder)
            {
                let local_from_own = kept.local_from_own();
                let transform = DAffine2::from_mat2(space_from_local.matrix2) * local_from_own;
                let pivot = space_from_local.translation - sight.origin;
                let look = Look { transform, pivot, color: shape.color, blend: shape.blend, space };
                kept.write_quads(among.list, among.quads.start, base, &look, textures, builder);
                #[cfg(feature = "text")]
                if let Some(text) = nodes.text(slot) {
                    kept.lettering.model =
                        crate::text::Model::new(text, kept, &space_from_local.matrix2, &look, textures);
                }
                let offset = sight.pixel_from_space.matrix2 * transform.translation;
                is_watched = kept.is_partial() && nodes.drawing(slot).is_some()
                    || offset.abs().max_element() > FARTHEST
                    || pivot.abs().max_element() > 1e15;
                (written, kept.room.serial, blank) = (kept.quads(), kept.serial, kept.blank(shape.blend));
            }
        }
        let mut spare = among.list.edit(among.quads.start + written..among.quads.end);
        for index in 0..among.quads.len() - written {
            spare.set(index, Default::default(), Default::default(), blank.0, blank.1);
        }
        self.watched.set(slot, is_watched);
        (self.entries, self.abandoned) = (self.entries + gained, self.abandoned + lost);
        self.abandoned <= self.entries / 2 + 1024 && among.quads.len() < written * 4 + 1024
    }

    /// A node's build, and the map from its coordinates to those of its space.
    #[inline(never)]
    fn hold(
        &mut self,
        slot: u32,
        nodes: &Nodes,
        sights: &Sights,
        #[cfg_attr(not(feature = "text"), expect(unused_variables, reason = "only glyphs are painted"))]
        textures: &mut Textures,
        #[cfg_attr(not(feature = "text"), expect(unused_variables, reason = "only glyphs are painted"))]
        builder: &mut Builder,
    ) -> Option<(&mut Kept, DAffine2)> {
        let sight = sights.get(nodes.links()[slot as usize].space)?;
        let (shape, space_from_local) = (&nodes.shapes()[slot as usize], nodes.space_from_local(slot));
        let pixel_from_local = sight.pixel_from_space * space_from_local;
        let opacity = match shape.blend {
            BlendMode::Normal | BlendMode::Erase => {
                (u32::from(shape.color.a) * u32::from(sight.color.a) / 255) as u8
            }
            _ => 0,
        };
        let viewport: &Rect = &sights.viewport();
        self.holders.set(slot, true);
        #[cfg(feature = "text")]
        self.restless.set(slot, false);
        #[cfg(feature = "text")]
        if let Some(text) = nodes.text(slot) {
            let seen = crate::text::Sighting {
                text,
                node: nodes.id(slot),
                pixel_from_local: &pixel_from_local,
                viewport,
                opacity,
            };
            let kept = self.builds.hold_text(&seen, textures, builder)?;
            let is_unsettled = kept.lettering.is_unsettled(builder.frame);
            self.restless.set(slot, is_unsettled || kept.is_partial());
            self.is_unsettled |= is_unsettled;
            return Some((kept, space_from_local));
        }
        let ((drawing, is_shared), is_opaque) = (nodes.drawing(slot)?, opacity == u8::MAX);
        Some((
            self.builds
                .hold(slot, &Sighting { drawing, is_shared, pixel_from_local, viewport, is_opaque })?,
            space_from_local,
        ))
    }
}

/// Whether a node's quads come from a build.
#[inline(always)]
pub(super) fn is_built(nodes: &Nodes, slot: u32) -> bool {
    nodes.shapes()[slot as usize].form == Form::Drawing || nodes.drawing(slot).is_some()
}

impl Stream {
    /// Writes again the small drawings that the camera or a group has changed the look of. Returns whether the stream
    /// must be rewritten.
    pub(super) fn revise_drawings(
        &mut self,
        nodes: &Nodes,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        if self.quads.drawings.are_none {
            return false;
        }
        let mut rewrite = false;
        for first_slot in (0..nodes.slots() as u32).step_by(32) {
            let drawings = &mut self.quads.drawings;
            let (mut suspects, mut stale) = (drawings.watched.word(first_slot), 0);
            #[cfg(feature = "text")]
            {
                suspects |= drawings.restless.word(first_slot);
            }
            suspects |= if self.sights.are_rescaled { drawings.holders.word(first_slot) } else { 0 };
            for slot in quadrille_scene::display::slots_in(first_slot, suspects) {
                let serial = drawings.builds.held_by(slot).map(|kept| kept.serial);
                let is_stale = nodes.shapes()[slot as usize].form == Form::Drawing
                    && (drawings.watched.contains(slot)
                        || drawings
                            .hold(slot, nodes, &self.sights, textures, builder)
                            .map(|(kept, _)| kept.serial)
                            != serial);
                stale |= u32::from(is_stale) << (slot % 32);
            }
            if stale != 0 {
                let mut writer = Writer::new(&mut self.quads, nodes, &self.sights, textures, builder);
                writer.write(first_slot, stale, 0);
                rewrite |= writer.upheaval.rewrite;
            }
        }
        rewrite
    }

    /// Brings the large drawings up to date. Their spaces follow the one at `first_entry`.
    pub(super) fn update_large_drawings(
        &mut self,
        nodes: &Nodes,
        first_entry: usize,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        for (insert, entry) in self.inserts.iter_mut().zip((first_entry..).step_by(INSERT_ENTRIES)) {
            let (Kind::Drawing(own), slot) = (&mut insert.kind, insert.node.slot()) else { continue };
            let (blend, placed) = (nodes.shapes()[slot as usize].blend, placement(nodes, slot, &self.sights));
            let (Some((kept, _)), Some((pixel_from_local, color))) =
                (self.quads.drawings.hold(slot, nodes, &self.sights, textures, builder), placed)
            else {
                own.list.resize(0);
                own.written_for.0 = 0;
                continue;
            };
            let space = space_entries(
                &(pixel_from_local * kept.local_from_own()),
                color,
                self.sights.snap_to_pixels(),
            );
            let space = self.sights.light_bits(nodes, slot).mark(space);
            self.sights.table.entries.update(entry, &space);
            own.entry = entry;
            if std::mem::replace(&mut own.written_for, (kept.serial, blend)) != (kept.serial, blend) {
                let fits = kept.write_entries(&mut own.table, 0, textures, builder);
                // A draw binds the table even if it reads none of it.
                own.table.entries.resize(if fits { kept.entries().max(1) } else { 1 });
                own.list.resize(if fits { kept.quads() } else { 0 });
                let look = Look {
                    transform: DAffine2::IDENTITY,
                    pivot: DVec2::ZERO,
                    color: Color::WHITE,
                    blend,
                    space: 0,
                };
                if fits {
                    kept.write_quads(&mut own.list, 0, 0, &look, textures, builder);
                }
            }
        }
    }
}
