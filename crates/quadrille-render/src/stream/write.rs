//! Turns a stream's members into quads. These are the loops that a busy frame spends its time in.

use glam::{DMat2, DVec2, Vec2};
use quadrille_scene::display::{Form, Link, NONE, Nodes, Piece, Shape, Sides, slots_in};

use super::Upheaval;
use super::spaces::Sights;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{DETAIL_ENTRIES, Detail, Lens, Look, QuadList, parked};
use crate::textures::{Resident, Textures};

#[derive(Default)]
pub(super) struct Writer {
    pub list: QuadList,
    pub details: Table,
    details_used: usize,
    /// By slot. Only those of members mean anything.
    spans: Vec<Span>,
    pieces: Vec<(Piece, Detail)>,
}

/// A member's quads.
#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    count: u32,
}

/// What siblings in one space share. Neighbouring slots are nearly always such siblings.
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

    #[inline]
    fn switch_to(&mut self, link: Link, nodes: &Nodes, sights: &Sights) {
        if link != self.link {
            *self = Self::of(link, nodes, sights);
        }
    }

    #[inline(never)]
    fn of(link: Link, nodes: &Nodes, sights: &Sights) -> Self {
        let Some(sight) = sights.get(link.space) else { return Self::NONE };
        let from_parent = nodes.space_from_parent(link.parent);
        Self {
            link,
            linear: from_parent.matrix2,
            base: sight.lens.snap(from_parent.translation) - sight.origin,
            lens: sight.lens,
            region: [sight.region.min, sight.region.max].map(|corner| (corner - sight.origin).as_vec2()),
            sorts_by_y: nodes.sorts_by_y(link.parent),
        }
    }

    #[inline]
    fn pivot(&self, position: DVec2) -> Vec2 {
        (self.base + self.lens.snap(self.linear * position)).as_vec2()
    }

    #[inline]
    fn is_in_region(&self, point: Vec2) -> bool {
        (self.region[0].cmple(point) & point.cmple(self.region[1])).all()
    }
}

impl Writer {
    /// Writes every quad afresh. `meet_batch` is told each batch's slot and the quad it precedes.
    pub fn rewrite(
        &mut self,
        order: &[u32],
        nodes: &Nodes,
        sights: &Sights,
        textures: &mut Textures,
        builder: &mut Builder,
        meet_batch: &mut dyn FnMut(u32, usize),
    ) {
        self.spans.resize(nodes.slots(), Span::default());
        self.details.entries.update(0, &Detail::plain().entries);
        self.details_used = DETAIL_ENTRIES;
        self.list.resize(self.list.len().max(order.len()));
        let (mut family, mut next) = (Family::NONE, 0);
        for (done, &slot) in order.iter().enumerate() {
            let at = slot as usize;
            family.switch_to(nodes.links()[at], nodes, sights);
            let (shape, pivot) = (&nodes.shapes()[at], family.pivot(nodes.positions()[at]));
            let count = match shape.form {
                Form::Simple => {
                    self.write_simple(next, slot, pivot, &family, nodes, textures, builder);
                    1
                }
                Form::Pieces => {
                    let count = self.gather_pieces(slot, nodes);
                    self.list.resize(self.list.len().max(next + count + order.len() - done));
                    self.write_pieces(next, false, slot, pivot, &family, nodes, textures, builder);
                    count
                }
                Form::Batch => {
                    meet_batch(slot, next);
                    0
                }
            };
            self.spans[at] = Span { first: next as u32, count: count as u32 };
            next += count;
        }
        self.list.resize(next);
        self.list.recut();
        self.details.entries.resize(self.details_used);
    }

    /// Updates the quads of the members among 32 slots that moved and that were reshaped, or finds
    /// that the stream must be rewritten.
    #[expect(clippy::too_many_arguments, reason = "they are separate borrows of the planner")]
    #[inline]
    pub fn patch(
        &mut self,
        first_slot: u32,
        [moved, reshaped]: [u32; 2],
        nodes: &Nodes,
        sights: &Sights,
        upheaval: &mut Upheaval,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let mut family = Family::NONE;
        for slot in slots_in(first_slot, moved & !reshaped) {
            let at = slot as usize;
            family.switch_to(nodes.links()[at], nodes, sights);
            upheaval.rewrite |= family.sorts_by_y;
            let (Span { first, count }, pivot) = (self.spans[at], family.pivot(nodes.positions()[at]));
            upheaval.strays += usize::from(!family.is_in_region(pivot));
            for index in first as usize..(first + count) as usize {
                self.list.centers.set(index, (pivot + self.list.offsets[index]).map(parked));
            }
        }

        for slot in slots_in(first_slot, reshaped) {
            let at = slot as usize;
            family.switch_to(nodes.links()[at], nodes, sights);
            upheaval.rewrite |= family.sorts_by_y && moved >> (slot % 32) & 1 != 0;
            let (Span { first, count }, pivot) = (self.spans[at], family.pivot(nodes.positions()[at]));
            upheaval.strays += usize::from(!family.is_in_region(pivot));
            match nodes.shapes()[at].form {
                Form::Batch => {}
                Form::Simple if count == 1 && self.list.detail(first as usize) == 0 => {
                    self.write_simple(first as usize, slot, pivot, &family, nodes, textures, builder);
                }
                // A sprite that has had a detail keeps it, so flashing it uses no more each time.
                _ if self.gather_pieces(slot, nodes) == count as usize => {
                    self.write_pieces(first as usize, true, slot, pivot, &family, nodes, textures, builder);
                }
                _ => upheaval.rewrite = true,
            }
        }
    }

    #[expect(clippy::too_many_arguments, reason = "they are separate borrows of the planner")]
    #[inline(always)]
    fn write_simple(
        &mut self,
        index: usize,
        slot: u32,
        pivot: Vec2,
        family: &Family,
        nodes: &Nodes,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let shape = &nodes.shapes()[slot as usize];
        let look = look_of(shape, frame_of(slot, nodes, textures, builder), family);
        if self.list.set(index, pivot, &look, &family.lens) && !look.frame.wants_levels {
            textures.want_levels(shape.texture);
        }
    }

    fn gather_pieces(&mut self, slot: u32, nodes: &Nodes) -> usize {
        self.pieces.clear();
        nodes.pieces(slot, &mut |piece| self.pieces.extend(Detail::of(&piece).map(|detail| (piece, detail))));
        self.pieces.len()
    }

    /// Writes the gathered pieces. `in_place` lets them keep the details that their quads have.
    #[expect(clippy::too_many_arguments, reason = "they are separate borrows of the planner")]
    #[inline(never)]
    fn write_pieces(
        &mut self,
        first: usize,
        in_place: bool,
        slot: u32,
        pivot: Vec2,
        family: &Family,
        nodes: &Nodes,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let shape = &nodes.shapes()[slot as usize];
        let whole = look_of(shape, frame_of(slot, nodes, textures, builder), family);
        for (index, (piece, detail)) in (first..).zip(&self.pieces) {
            let mut entry = if in_place { self.list.detail(index) } else { 0 };
            if entry == 0 {
                entry = self.details_used as u32;
                self.details_used += DETAIL_ENTRIES;
            }
            self.details.entries.update(entry as usize, &detail.entries);
            let Piece { outline, trimmed, joined, .. } = *piece;
            let look = Look { outline, trimmed, joined, detail: Some((detail, entry)), ..whole };
            if self.list.set(index, pivot, &look, &family.lens) {
                textures.want_levels(shape.texture);
            }
        }
    }
}

#[inline]
fn frame_of(slot: u32, nodes: &Nodes, textures: &mut Textures, builder: &mut Builder) -> Resident {
    textures.resident(nodes.shapes()[slot as usize].texture).unwrap_or_else(|| {
        nodes.content(slot).texture().map(|texture| textures.admit(texture, builder)).unwrap_or_default()
    })
}

#[inline]
fn look_of(shape: &Shape, frame: Resident, family: &Family) -> Look<'static> {
    let Shape { outline, color, blend, trimmed, .. } = *shape;
    Look {
        outline,
        color,
        blend,
        trimmed,
        joined: Sides::NONE,
        frame,
        space: family.link.space,
        detail: None,
    }
}
