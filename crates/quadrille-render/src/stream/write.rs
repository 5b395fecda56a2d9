//! Turns a stream's members into quads. These are the loops that a busy frame spends its time in.
//!
//! They visit members by slot, whatever their order of drawing, so the scene's columns are read
//! from front to back and siblings come together.

use glam::{DMat2, DVec2, Vec2};
use quadrille_scene::display::{Form, Link, NONE, Nodes, Order, Piece, Shape, Sides, slots_in};

use super::Upheaval;
#[cfg(feature = "shapes")]
use super::drawings::{Among, Drawings};
use super::spaces::Sights;
use crate::bits::Bits;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{DETAIL_ENTRIES, Detail, Lens, Look, Move, QuadList};
use crate::textures::{Resident, Textures};

/// A stream's quads, and which are whose.
#[derive(Default)]
pub(super) struct Quads {
    pub list: QuadList,
    pub details: Table,
    details_used: usize,
    /// By slot. Only those of members mean anything.
    spans: Vec<Span>,
    pieces: Vec<(Piece, Detail)>,
    moves: Vec<Move>,
    #[cfg(feature = "tiles")]
    pub rows: super::rows::Rows,
    #[cfg(feature = "shapes")]
    pub drawings: Drawings,
}

/// A member's quads.
#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    count: u32,
}

impl Quads {
    /// Gives each member its place. Those that this leaves in `unchanged` keep their quads and must
    /// be placed; the rest must be written. `meet_bulk` is told each bulk node's slot and the quad that
    /// it precedes.
    pub fn lay_out(
        &mut self,
        order: &Order,
        nodes: &Nodes,
        #[cfg(feature = "shapes")] (sights, textures, builder): (&Sights, &mut Textures, &mut Builder),
        unchanged: &mut Bits,
        meet_bulk: &mut dyn FnMut(u32, usize),
    ) {
        self.spans.resize(nodes.slots(), Span::default());
        self.moves.clear();
        #[cfg(feature = "shapes")]
        self.drawings.begin_layout();
        let (mut next, has_details) = (0, self.details_used > DETAIL_ENTRIES);
        #[cfg_attr(not(feature = "tiles"), expect(unused_variables, reason = "only rows need the position"))]
        for (position, &slot) in order.drawn().iter().enumerate() {
            #[cfg(feature = "tiles")]
            self.rows.make_room(order, position, &mut next);
            let span = &mut self.spans[slot as usize];
            // Details are handed out afresh, so a quad that has one cannot be kept.
            if unchanged.contains(slot)
                && span.count == 1
                && !(has_details && self.list.detail(span.first as usize) != 0)
            {
                self.moves.push(Move { from: std::mem::replace(&mut span.first, next), to: next });
                next += 1;
                continue;
            }
            unchanged.set(slot, false);
            let count = match nodes.shapes()[slot as usize].form {
                Form::Simple => 1,
                Form::Pieces => self.gather_pieces(slot, nodes),
                #[cfg(feature = "shapes")]
                Form::Drawing => self.drawings.room_for(slot, span.count, nodes, sights, textures, builder),
                Form::Bulk => {
                    meet_bulk(slot, next as usize);
                    0
                }
            };
            self.spans[slot as usize] = Span { first: next, count };
            next += count;
        }
        #[cfg(feature = "tiles")]
        self.rows.make_room(order, usize::MAX, &mut next);
        self.list.rearrange(next as usize, &self.moves);
        self.details.entries.update(0, &Detail::plain().entries);
        self.details_used = DETAIL_ENTRIES;
    }

    /// The quad after a member's last.
    #[cfg(feature = "effects")]
    pub fn end_of(&self, slot: u32) -> usize {
        let Span { first, count } = self.spans[slot as usize];
        (first + count) as usize
    }

    pub fn flush_details(&mut self, builder: &mut Builder) {
        self.details.entries.resize(self.details_used);
        self.details.flush(builder);
    }

    fn gather_pieces(&mut self, slot: u32, nodes: &Nodes) -> u32 {
        self.pieces.clear();
        #[cfg(feature = "lighting")]
        if nodes.point_light(slot).is_some() {
            return 1;
        }
        #[cfg(feature = "user-shaders")]
        if nodes.material(slot).is_some() {
            self.pieces.extend(nodes.coated(slot).and_then(|it| Some((it.piece, Detail::of_coated(&it)?))));
            return self.pieces.len() as u32;
        }
        nodes.pieces(slot, &mut |piece| self.pieces.extend(Detail::of(&piece).map(|detail| (piece, detail))));
        self.pieces.len() as u32
    }
}

/// What siblings in one space share.
#[derive(Clone, Copy)]
struct Family {
    link: Link,
    linear: DMat2,
    /// The parent's origin, from the space's.
    base: DVec2,
    lens: Lens,
    /// The stream's region, from the space's origin.
    region: [Vec2; 2],
    sorts_by_y: bool,
}

impl Family {
    const NONE: Self = Self {
        link: Link { parent: NONE, space: NONE },
        linear: DMat2::ZERO,
        base: DVec2::NAN,
        lens: Lens::BLIND,
        region: [Vec2::ZERO; 2],
        sorts_by_y: false,
    };

    #[inline(never)]
    fn switch_to(&mut self, link: Link, nodes: &Nodes, sights: &Sights) {
        let Some(sight) = sights.get(link.space) else { return *self = Self::NONE };
        let from_parent = nodes.space_from_parent(link.parent);
        let corner = |corner: DVec2| (corner - sight.origin).as_vec2();
        *self = Self {
            link,
            linear: from_parent.matrix2,
            base: from_parent.translation - sight.origin,
            lens: sight.lens,
            region: [corner(sight.region.min), corner(sight.region.max)],
            sorts_by_y: nodes.sorts_by_y(link.parent),
        };
    }
}

/// Writes the quads of members, 32 slots at a time, and notes what calls for a rewrite.
pub(super) struct Writer<'a> {
    quads: &'a mut Quads,
    nodes: &'a Nodes,
    sights: &'a Sights,
    textures: &'a mut Textures,
    builder: &'a mut Builder,
    pub upheaval: Upheaval,
    family: Family,
}

impl<'a> Writer<'a> {
    pub fn new(
        quads: &'a mut Quads,
        nodes: &'a Nodes,
        sights: &'a Sights,
        textures: &'a mut Textures,
        builder: &'a mut Builder,
    ) -> Self {
        Self { quads, nodes, sights, textures, builder, upheaval: Upheaval::default(), family: Family::NONE }
    }

    /// Updates the centres of members that only moved.
    #[inline(never)]
    pub fn place(&mut self, first_slot: u32, mask: u32) {
        for slot in slots_in(first_slot, mask) {
            let (pivot, Span { first, count }) = (self.pivot(slot), self.quads.spans[slot as usize]);
            self.upheaval.rewrite |= self.family.sorts_by_y;
            if count == 1 {
                self.quads.list.place(first as usize, pivot);
            } else {
                (first..first + count).for_each(|index| self.quads.list.place(index as usize, pivot));
            }
        }
    }

    /// Writes the members in `mask` whole. `moved` says which of them may have changed places.
    #[inline(never)]
    pub fn write(&mut self, first_slot: u32, mask: u32, moved: u32) {
        for slot in slots_in(first_slot, mask) {
            let (pivot, span) = (self.pivot(slot), self.quads.spans[slot as usize]);
            self.upheaval.rewrite |= self.family.sorts_by_y & (moved >> (slot % 32) & 1 != 0);
            let shape = &self.nodes.shapes()[slot as usize];
            match self.textures.resident(shape.texture) {
                Some(frame) if shape.form == Form::Simple && span.count == 1 => {
                    let look = self.look(shape, frame);
                    if self.quads.list.set(span.first as usize, pivot, look, &self.family.lens)
                        & !frame.wants_levels
                    {
                        self.textures.want_levels(shape.texture);
                    }
                }
                _ => self.write_unusual(slot, pivot, span),
            }
        }
    }

    /// Where a member's origin lies, from its space's.
    #[inline(always)]
    fn pivot(&mut self, slot: u32) -> Vec2 {
        let (link, family) = (self.nodes.links()[slot as usize], &mut self.family);
        if link != family.link {
            family.switch_to(link, self.nodes, self.sights);
        }
        let position = self.nodes.positions()[slot as usize];
        let offset = family.linear.x_axis * position.x + family.linear.y_axis * position.y;
        let pivot = (family.base + offset).as_vec2();
        let [low, high] = family.region;
        let is_inside = (low.x <= pivot.x) & (pivot.x <= high.x) & (low.y <= pivot.y) & (pivot.y <= high.y);
        self.upheaval.strays += usize::from(!is_inside);
        pivot
    }

    #[inline(always)]
    fn look(&self, shape: &Shape, frame: Resident) -> Look<'static> {
        let (Shape { outline, color, blend, trimmed, .. }, space) = (*shape, self.family.link.space);
        Look { outline, color, blend, trimmed, joined: Sides::NONE, frame, space, detail: None }
    }

    /// A member that is not one whole frame, or whose texture is new to the device.
    #[inline(never)]
    fn write_unusual(&mut self, slot: u32, pivot: Vec2, span: Span) {
        // Scaling or turning a layer moves its rows.
        #[cfg(feature = "tiles")]
        if self.family.sorts_by_y && self.nodes.tile_layer(slot).is_some_and(|layer| layer.sorts_rows()) {
            self.upheaval.rewrite = true;
        }
        #[cfg(feature = "shapes")]
        if super::drawings::is_built(self.nodes, slot) {
            return self.write_drawing(slot, pivot, span);
        }
        #[cfg(feature = "lighting")]
        if let Some(glow) = self.nodes.point_light(slot) {
            return self.write_glow(glow, slot, pivot, span);
        }
        let (shape, Some(texture)) =
            (&self.nodes.shapes()[slot as usize], self.nodes.content(slot).texture())
        else {
            return;
        };
        let frame = self.textures.admit(texture, self.builder);
        #[cfg(feature = "user-shaders")]
        let frame = match self.nodes.material(slot) {
            Some(material) => {
                Resident { binding: self.textures.coats.binding(material, frame.binding), ..frame }
            }
            None => frame,
        };
        let whole = self.look(shape, frame);
        let quads = &mut *self.quads;
        let count = if shape.form == Form::Simple { 1 } else { quads.gather_pieces(slot, self.nodes) };
        // Details that quads have stopped using are reclaimed only by a rewrite.
        let most = (quads.list.len() + 64) * 2 * DETAIL_ENTRIES;
        #[cfg(feature = "shapes")]
        let most = most + quads.drawings.entries;
        self.upheaval.rewrite |= count != span.count || quads.details_used > most;
        if count != span.count {
            return;
        }
        for (piece, index) in (span.first as usize..).take(count as usize).enumerate() {
            let mut look = whole;
            if shape.form == Form::Pieces {
                let (Piece { outline, trimmed, joined, .. }, ref detail) = quads.pieces[piece];
                let entry = store_detail(
                    detail,
                    quads.list.detail(index),
                    &mut quads.details,
                    &mut quads.details_used,
                );
                look = Look { outline, trimmed, joined, detail: Some((detail, entry)), ..whole };
            }
            if quads.list.set(index, pivot, look, &self.family.lens) {
                self.textures.want_levels(shape.texture);
            }
        }
    }
}

#[cfg(feature = "shapes")]
impl Writer<'_> {
    #[cfg_attr(
        not(feature = "text"),
        expect(unused_variables, unused_mut, reason = "only labels take a short cut")
    )]
    fn write_drawing(&mut self, slot: u32, pivot: Vec2, Span { first, count }: Span) {
        let Quads { list, details: table, details_used: entries_used, drawings, .. } = self.quads;
        let is_large = self.nodes.shapes()[slot as usize].form == Form::Bulk;
        let mut among = Among { list, quads: first as usize..(first + count) as usize, table, entries_used };
        #[cfg(feature = "text")]
        if drawings.respell(slot, pivot, &mut among, self.nodes, self.textures) {
            return;
        }
        self.upheaval.rewrite |= drawings.note_size(slot, is_large)
            || !is_large
                && !drawings.write(slot, among, self.nodes, self.sights, self.textures, self.builder);
    }
}

#[cfg(feature = "lighting")]
impl Writer<'_> {
    fn write_glow(
        &mut self,
        glow: &quadrille_scene::PointLight,
        slot: u32,
        pivot: Vec2,
        Span { first, .. }: Span,
    ) {
        use quadrille_scene::BlendMode::{Erase, Multiply};
        let shape = &self.nodes.shapes()[slot as usize];
        let covers = matches!(shape.blend, Erase | Multiply) || self.nodes.is_in_mask(slot);
        let (Quads { list, details, details_used, .. }, detail) =
            (&mut *self.quads, Detail::of_glow(glow, covers));
        let entry = store_detail(&detail, list.detail(first as usize), details, details_used);
        let look = Look::of_glow(glow, shape, self.family.link.space, (&detail, entry));
        // It has no texture to shrink, so all glows have one key.
        list.set(first as usize, pivot, look, &Lens { least_scale: 1e9, is_upright: true });
    }
}

/// Puts a quad's detail where its last one was, or if it had none, after all the others. Returns its entry.
#[inline(always)]
fn store_detail(detail: &Detail, mut entry: u32, details: &mut Table, used: &mut usize) -> u32 {
    if entry == 0 {
        entry = *used as u32;
        *used += DETAIL_ENTRIES;
    }
    details.entries.update(entry as usize, &detail.entries);
    entry
}
