//! A stream as the compositor sees it: cut into stretches by the nodes that have effects.

use glam::{DAffine2, Vec2};
use quadrille_scene::display::{Form, NONE, Nodes, Order};

use super::insert::Kind;
use super::{Stream, Stretch};
use crate::effects::{Area, Fingerprint, Lone};
use crate::mirror::Table;
use crate::shots::Take;
use crate::sprites::DETAIL_ENTRIES;
use crate::textures::Textures;

/// The quads of a longer stretch are not looked at one by one. It counts as covering everything, and as changed
/// whenever anything in its stream is.
const MOST_EXAMINED: usize = 1024;

/// The start or the end of a node with effects.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// The node's slot at its start, and [`NONE`] at its end.
    pub slot: u32,
    /// How many quads and inserts come before it.
    quads: usize,
    inserts: usize,
}

impl Stretch {
    pub fn is_empty(&self) -> bool {
        self.quads.is_empty() && self.inserts.is_empty()
    }

    /// From its start to a cut.
    #[inline(always)]
    pub fn up_to(&self, cut: &Cut) -> Self {
        Self { quads: self.quads.start..cut.quads, inserts: self.inserts.start..cut.inserts }
    }

    /// An empty one at its end.
    #[inline(always)]
    pub fn rest(&self) -> Self {
        Self { quads: self.quads.end..self.quads.end, inserts: self.inserts.end..self.inserts.end }
    }
}

impl Stream {
    /// In drawing order.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    pub fn end(&self) -> Cut {
        Cut { slot: NONE, quads: self.quads.list.len(), inserts: self.inserts.len() }
    }

    /// Finds the order's marks among the quads that have just been laid out.
    pub(super) fn find_cuts(&mut self, order: &Order, nodes: &Nodes) {
        let (mut passed, mut inserts) = (0, 0);
        self.cuts.clear();
        for mark in order.marks() {
            if inserts < self.inserts.len() {
                let drawn =
                    &order.drawn()[std::mem::replace(&mut passed, mark.nodes_before)..mark.nodes_before];
                inserts +=
                    drawn.iter().filter(|&&slot| nodes.shapes()[slot as usize].form == Form::Bulk).count();
            }
            let quads =
                mark.nodes_before.checked_sub(1).map_or(0, |last| self.quads.end_of(order.drawn()[last]));
            #[cfg(feature = "tiles")]
            let quads = quads.max(self.quads.rows.end_of(order, mark.rows_before));
            self.cuts.push(Cut { slot: mark.slot, quads, inserts });
        }
    }

    /// Whether a cut lies just before the insert of this index.
    #[cfg(any(feature = "particles", feature = "meshes"))]
    pub(super) fn is_cut_before(cuts: &[Cut], insert: usize) -> bool {
        cuts.get(cuts.partition_point(|cut| cut.inserts < insert)).is_some_and(|cut| cut.inserts == insert)
    }

    /// The camera's alpha.
    pub fn alpha(&self) -> f32 {
        self.sights.alpha()
    }

    /// The pixels in which every node is a member.
    pub fn seen_area(&self) -> Area {
        let viewport = self.sights.viewport();
        Area::touching(viewport.min.as_vec2(), viewport.max.as_vec2())
    }

    #[inline]
    pub fn pixel_from_local(&self, nodes: &Nodes, slot: u32) -> DAffine2 {
        self.sights.pixel_from_local(nodes, slot)
    }

    pub fn details(&self) -> &Table {
        &self.quads.details
    }

    #[inline]
    pub fn lone(&self, index: usize) -> Lone {
        self.quads.list.lone(index, &self.sights.table)
    }

    /// The pixels that a stretch may touch.
    pub fn bounds_of(&self, stretch: &Stretch, nodes: &Nodes, textures: &Textures) -> Area {
        if stretch.quads.len() > MOST_EXAMINED {
            return Area::ALL;
        }
        let quads = stretch.quads.clone().map(|quad| self.lone(quad).bounds(textures));
        let inserts = self.inserts[stretch.inserts.clone()]
            .iter()
            .filter(|insert| insert.draws_itself())
            .map(|insert| {
                let (slot, Some(own)) = (insert.node.slot(), nodes.quick_box(insert.node.slot())) else {
                    return Area::ALL;
                };
                // A trimmed edge fades over half a texel.
                let pixel_from_local = self.pixel_from_local(nodes, slot);
                let (own, fade) = (
                    own.transformed(&pixel_from_local),
                    pixel_from_local.matrix2.as_mat2().abs() * Vec2::ONE + 2.0,
                );
                if own.size().is_finite() {
                    Area::touching(own.min.as_vec2() - fade, own.max.as_vec2() + fade)
                } else {
                    Area::ALL
                }
            });
        quads.chain(inserts).fold(Area::NONE, |all, next| all.union(&next))
    }

    /// Adds all that decides what a stretch draws.
    pub fn fingerprint(
        &self,
        stretch: &Stretch,
        take: &Take<'_>,
        textures: &Textures,
        print: &mut Fingerprint,
    ) {
        if stretch.inserts.is_empty() && stretch.quads.len() <= MOST_EXAMINED {
            return stretch
                .quads
                .clone()
                .for_each(|quad| self.fingerprint_lone(&self.lone(quad), textures, print));
        }
        print.add_words(
            &[stretch.quads.start, stretch.quads.end, stretch.inserts.start, stretch.inserts.end]
                .map(|end| end as u32),
        );
        print.add(take.id.to_bits().into());
        print.add(self.stamps.uploaded);
        #[cfg(feature = "lighting")]
        print.add(self.lighting.stamp);
        print.add(textures.latest_version());
        // What inserts draw also depends on uniforms, which are worked out anew in each frame.
        if !stretch.inserts.is_empty() {
            print.add(self.stamps.disturbed);
            print.add(self.time_of(stretch, take));
        }
    }

    /// The bits of the clock, if that changes what a stretch draws.
    pub fn time_of(&self, stretch: &Stretch, take: &Take<'_>) -> u64 {
        let is_timed = self.inserts[stretch.inserts.clone()].iter().any(|insert| match insert.kind {
            Kind::Batch(_) => false,
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => false,
            #[cfg(feature = "shapes")]
            Kind::Drawing(_) => false,
            #[cfg(feature = "tiles")]
            Kind::Tiles(..) => take
                .nodes
                .tile_layer(insert.node.slot())
                .is_some_and(|layer| !layer.usage().animated.is_empty()),
            #[cfg(feature = "particles")]
            Kind::Timed => true,
        });
        if is_timed { take.display.time().to_bits() } else { 0 }
    }

    #[inline]
    pub fn fingerprint_lone(&self, lone: &Lone, textures: &Textures, print: &mut Fingerprint) {
        print.add_plain(&[lone.quad.in_space(0)]);
        print.add_plain(&lone.space);
        #[cfg(feature = "lighting")]
        if lone.key.is_lit() {
            print.add(self.lighting.stamp);
        }
        #[cfg(feature = "lighting")]
        if lone.key.binding() == crate::textures::Binding::GLOW {
            print.add(lone.key.state().into());
            return print.add_plain(&self.quads.details.entries[lone.quad.detail as usize]);
        }
        #[cfg(feature = "shapes")]
        if lone.key.is_shape() {
            let entries = &self.quads.details.entries[..];
            let [tile, paint] = lone.quad.records(entries).map(|record| &entries[record]);
            print.add_plain(tile);
            print.add_plain(paint);
            print.add(lone.key.state().into());
            if let (true, [[_, frame, ..], ..]) = (lone.key.is_textured(), paint) {
                print.add_words(&textures.entry(*frame));
                print.add(textures.version(lone.key.binding()));
            }
            return;
        }
        print.add_words(&textures.entry(lone.quad.frame));
        print.add(textures.version(lone.key.binding()) << 4 | u64::from(lone.key.state()));
        if lone.quad.detail != 0 && lone.quad.pin().is_none() {
            print.add_plain(&self.quads.details.entries[lone.quad.detail as usize..][..DETAIL_ENTRIES]);
        }
    }
}

/// The last frames in which something happened to a stream.
#[derive(Default)]
pub(crate) struct Stamps {
    /// Any of it was sent to the device.
    pub uploaded: u64,
    /// Its camera moved, or anything in its scene changed.
    pub disturbed: u64,
}
