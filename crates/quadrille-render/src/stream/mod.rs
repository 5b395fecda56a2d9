//! One camera's quads, kept from frame to frame.
//!
//! The stream's *members* are the nodes that touch a region somewhat larger than the view. Each
//! frame it does the least of these that will do:
//!
//! - Nothing, when only the camera or a group moved: that changes one entry of a table.
//! - *Patches* the quads of members that moved or changed their looks.
//! - *Rewrites* itself, when a node joins or the order may have changed. Members that look as they
//!   did take their quads with them. Those that have strayed from the region are dropped then, if
//!   there are enough to be worth looking for.

mod batch;
#[cfg(feature = "shapes")]
mod drawings;
mod insert;
#[cfg(feature = "lighting")]
mod lights;
#[cfg(feature = "meshes")]
mod meshes;
#[cfg(feature = "effects")]
mod parts;
#[cfg(feature = "tiles")]
mod rows;
mod spaces;
mod write;

use std::ops::Range;

use quadrille_scene::display::{Display, Nodes, Revision, slots_in};
use quadrille_scene::{Camera, CameraId};

use insert::{INSERT_ENTRIES, Insert};
use spaces::Sights;
use write::{Quads, Writer};

use crate::bits::Bits;
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::mirror::Table;
use crate::sprites::{SPACE_ENTRIES, Tables};
use crate::textures::{Binding, Textures};

/// The stream is rewritten once one in this many of its members has left the region.
const STRAYS_TOLERATED: usize = 4;

#[derive(Default)]
pub(crate) struct Stream {
    seen: Revision,
    sights: Sights,
    members: Bits,
    /// The members of the last rewrite that have done no more than move since.
    unchanged: Bits,
    /// The containers whose own order the stream's depends on.
    containers: Bits,
    member_count: usize,
    reorders_on_any_change: bool,
    /// Whether the next rewrite should look for members that have left the region.
    needs_pruning: bool,
    quads: Quads,
    /// In drawing order.
    inserts: Vec<Insert>,
    /// By slot, where to look for a node's insert.
    insert_places: Vec<u32>,
    #[cfg(feature = "particles")]
    timed: crate::timed::Timed,
    #[cfg(feature = "meshes")]
    meshes: crate::meshes::Meshes,
    #[cfg(feature = "effects")]
    cuts: Vec<parts::Cut>,
    #[cfg(feature = "effects")]
    pub stamps: parts::Stamps,
    #[cfg(feature = "lighting")]
    pub lighting: crate::lighting::Lighting,
}

/// Some of a stream's quads, and the inserts among them.
#[derive(Clone, Default)]
pub(crate) struct Stretch {
    pub quads: Range<usize>,
    pub inserts: Range<usize>,
}

impl Stream {
    /// Brings the stream up to date with the scene. `scale` is the target's pixels to a unit, and `margin` the
    /// pixels past the viewport in which what is drawn matters.
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        camera: usize,
        (scale, margin): (f64, f64),
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let since = display.catch_up(&mut self.seen);
        let is_new = since == Revision::default();
        let has_changes = since != self.seen;
        self.members.grow(display.nodes().slots());
        self.unchanged.grow(display.nodes().slots());
        self.containers.grow(display.nodes().slots());
        #[cfg(feature = "shapes")]
        self.quads.drawings.grow(display.nodes().slots());

        let (id, camera): &(CameraId, Camera) = &display.cameras()[camera];
        let (id, eye) = (*id, spaces::Eye::new(camera, scale, margin));
        #[cfg(any(feature = "effects", feature = "meshes", feature = "shapes"))]
        let is_disturbed = has_changes || self.sights.eye() != Some(eye);
        #[cfg(feature = "text")]
        let is_disturbed = is_disturbed | self.quads.drawings.take_unrest(textures);
        #[cfg(feature = "effects")]
        if is_disturbed {
            self.stamps.disturbed = builder.frame;
        }
        let mut upheaval = self.sights.update(display, id, eye, has_changes, &mut self.members, builder);
        #[cfg(feature = "lighting")]
        if is_disturbed && !textures.has_lit_nodes {
            textures.has_lit_nodes = self.sights.lit().next().is_some();
        }
        if upheaval.repack {
            self.unchanged.clear();
        }
        upheaval.rewrite |= upheaval.repack || is_new || has_changes && self.reorders_on_any_change;
        if !is_new {
            upheaval = self.follow_changes(display.nodes(), since, upheaval, textures, builder);
        }
        #[cfg(feature = "effects")]
        {
            let is_known = |slot| self.members.contains(slot) || self.containers.contains(slot);
            upheaval.rewrite |= has_changes && !display.unbounded(id).all(is_known);
        }
        #[cfg(feature = "shapes")]
        if is_disturbed && !upheaval.rewrite {
            upheaval.rewrite = self.revise_drawings(display.nodes(), textures, builder);
        }
        let is_crowded = self.is_crowded_by(upheaval.strays);
        self.needs_pruning |= upheaval.prune || is_crowded;
        if upheaval.rewrite || is_crowded {
            self.rewrite(display, id, textures, builder);
        }

        let first_free_entry = display.space_limit() as usize * SPACE_ENTRIES;
        let mut has_new_rows = false;
        for (insert, entry) in self.inserts.iter_mut().zip((first_free_entry..).step_by(INSERT_ENTRIES)) {
            has_new_rows |= insert.update(display, entry, &mut self.sights, textures, builder);
        }
        if has_new_rows {
            self.rewrite(display, id, textures, builder);
        }
        #[cfg(feature = "meshes")]
        if is_disturbed || upheaval.rewrite || has_new_rows {
            self.gather_meshes(display, textures, builder);
        }
        #[cfg(feature = "shapes")]
        if is_disturbed || upheaval.rewrite || has_new_rows {
            self.update_large_drawings(display.nodes(), first_free_entry, textures, builder);
        }
        self.flush(textures, builder);
        #[cfg(feature = "user-shaders")]
        self.quads.list.coats().for_each(|coat| textures.refresh_coat(coat, display.time(), builder));
    }

    fn is_crowded_by(&self, strays: usize) -> bool {
        strays * STRAYS_TOLERATED > self.member_count
    }

    fn follow_changes(
        &mut self,
        nodes: &Nodes,
        since: Revision,
        upheaval: Upheaval,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> Upheaval {
        let mut writer = Writer::new(&mut self.quads, nodes, &self.sights, textures, builder);
        writer.upheaval = upheaval;
        for word in nodes.changes_since(since) {
            let (members, containers) =
                (self.members.word(word.first_slot), self.containers.word(word.first_slot));
            self.unchanged.remove_all(word.first_slot, word.reshaped | word.relinked);
            let slots = |mask| slots_in(word.first_slot, mask);
            let mut rewrite = writer.upheaval.rewrite
                || (word.relinked | word.reordered) & (members | containers) != 0
                || slots(word.moved & containers)
                    .any(|slot| nodes.sorts_by_y(nodes.links()[slot as usize].parent))
                || slots(word.relinked & word.containers).any(|slot| nodes.is_layer(slot));

            for slot in slots(word.relinked | (word.moved | word.reshaped) & !members & !word.containers) {
                let is_near = self.sights.is_near(nodes, slot);
                self.members.set(slot, is_near);
                rewrite |= is_near;
            }
            writer.upheaval.rewrite = rewrite;
            if !rewrite && (word.moved | word.reshaped) & members != 0 {
                writer.place(word.first_slot, word.moved & !word.reshaped & members);
                writer.write(word.first_slot, word.reshaped & members, word.moved);
            }
        }
        writer.upheaval
    }

    #[cfg_attr(not(feature = "effects"), expect(unused_variables, reason = "only effects need the camera"))]
    fn rewrite(
        &mut self,
        display: &mut Display<'_>,
        camera: CameraId,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        if std::mem::take(&mut self.needs_pruning) {
            self.members.retain(|slot| self.sights.is_near(display.nodes(), slot));
        }
        #[cfg(feature = "text")]
        textures.glyphs.disturb();
        self.sights.recount(display.nodes(), &self.members);
        #[cfg(feature = "tiles")]
        self.quads.rows.queue(&self.inserts, &self.members, display);
        #[cfg(feature = "effects")]
        display.queue_unbounded(camera, &|slot| self.members.contains(slot));
        display.sort(self.members.iter());
        let (nodes, order) = (display.nodes(), display.order());
        // A member that could not be ordered, being in a loop of layers, has no quads to patch.
        if order.drawn().len() != self.members.count() {
            self.members.clear();
            order.drawn().iter().for_each(|&slot| self.members.set(slot, true));
        }
        self.member_count = order.drawn().len();
        self.reorders_on_any_change = order.sorts_guests_by_y();
        self.containers.clear();
        order.containers().for_each(|slot| self.containers.set(slot, true));

        let mut placed = 0;
        self.quads.lay_out(
            order,
            nodes,
            #[cfg(feature = "shapes")]
            (&self.sights, textures, builder),
            &mut self.unchanged,
            &mut |slot, before_quad| {
                let id = nodes.id(slot);
                self.insert_places.resize(self.insert_places.len().max(slot as usize + 1), 0);
                let mut known = self.insert_places[slot as usize] as usize;
                if self.inserts.get(known).is_none_or(|insert| insert.node != id) {
                    known = self.inserts.len();
                    self.inserts.push(Insert::new(id, nodes));
                }
                self.insert_places[self.inserts[placed].node.slot() as usize] = known as u32;
                self.insert_places[slot as usize] = placed as u32;
                self.inserts.swap(placed, known);
                self.inserts[placed].before_quad = before_quad;
                placed += 1;
            },
        );
        self.inserts.drain(placed..).for_each(|mut insert| insert.free(builder));
        #[cfg(feature = "tiles")]
        self.quads.rows.write(&self.inserts, &mut self.quads.list);
        #[cfg(feature = "effects")]
        self.find_cuts(order, nodes);

        let mut writer = Writer::new(&mut self.quads, nodes, &self.sights, textures, builder);
        for (first_slot, members) in self.members.words() {
            let unchanged = self.unchanged.word(first_slot);
            writer.place(first_slot, members & unchanged);
            writer.write(first_slot, members & !unchanged, 0);
        }
        self.unchanged.copy_from(&self.members);
        let strays = writer.upheaval.strays;
        #[cfg(feature = "shapes")]
        self.quads.drawings.end_layout(nodes, &self.members, &mut self.unchanged);
        self.needs_pruning = self.is_crowded_by(strays);
    }

    fn flush(&mut self, textures: &Textures, builder: &mut Builder) {
        self.sights.table.flush(builder);
        self.quads.flush_details(builder);
        let tables = tables(textures, &self.sights.table, &self.quads.details);
        let breaks =
            self.inserts.iter().filter(|insert| insert.draws_itself()).map(|insert| insert.before_quad);
        self.quads.list.flush(breaks, tables, builder);
        self.inserts.iter_mut().for_each(|insert| insert.flush(tables, builder));
    }

    /// Brings its GPU layers and emitters up to date. This follows [`update`](Self::update).
    #[cfg(feature = "particles")]
    pub fn animate(
        &mut self,
        display: &mut Display<'_>,
        copies: &mut crate::timed::LayerCopies,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        self.timed.begin(builder);
        let mut last_end = None;
        for (index, Insert { node, before_quad, kind }) in self.inserts.iter().enumerate() {
            if !matches!(kind, insert::Kind::Timed) {
                last_end = None;
                continue;
            }
            display.tidy_layer(node.slot());
            let Some(sighting) = self.sights.sighting(display, *node) else { continue };
            let adjoins = last_end.replace(*before_quad) == Some(*before_quad);
            #[cfg(feature = "effects")]
            let adjoins = adjoins && !Self::is_cut_before(&self.cuts, index);
            self.timed.show(
                display,
                &sighting,
                crate::timed::Turn { index, adjoins },
                copies,
                textures,
                builder,
            );
        }
        self.timed.end(builder);
    }

    /// Records the passes that paint its tile layers' pictures and its shadows.
    #[cfg(feature = "tiles")]
    pub fn paint(&mut self, nodes: &Nodes, studio: &mut crate::studio::Studio<'_>) {
        #[cfg(feature = "lighting")]
        self.lighting.paint(studio);
        for Insert { node, kind, .. } in &mut self.inserts {
            if let (insert::Kind::Tiles(tiles, _), Some(layer)) = (kind, nodes.tile_layer(node.slot())) {
                tiles.paint(layer, &self.sights.table, studio);
            }
        }
    }

    pub fn whole(&self) -> Stretch {
        Stretch { quads: 0..self.quads.list.len(), inserts: 0..self.inserts.len() }
    }

    pub fn draw(&self, stretch: &Stretch, textures: &Textures, canvas: &mut Canvas<'_>) {
        let (tables, list) = (tables(textures, &self.sights.table, &self.quads.details), &self.quads.list);
        let mut next = stretch.quads.start;
        #[cfg(feature = "lighting")]
        {
            canvas.lights = self.lights(textures);
        }
        for insert in self.inserts[stretch.inserts.clone()].iter().filter(|insert| insert.draws_itself()) {
            list.draw(next..insert.before_quad, tables, canvas);
            insert.draw(tables, canvas);
            #[cfg(feature = "particles")]
            self.timed.draw(self.inserts.element_offset(insert), textures, canvas);
            #[cfg(feature = "meshes")]
            self.meshes.draw(self.inserts.element_offset(insert), textures, canvas);
            next = insert.before_quad;
        }
        list.draw(next..stretch.quads.end, tables, canvas);
    }

    /// Whether it reads any texture for which `test` holds.
    pub fn reads(&self, test: &dyn Fn(Binding) -> bool) -> bool {
        #[cfg(feature = "particles")]
        if self.timed.reads(test) {
            return true;
        }
        #[cfg(feature = "meshes")]
        if self.meshes.reads(test) {
            return true;
        }
        self.quads.list.reads(test) || self.inserts.iter().any(|insert| insert.reads(test))
    }

    pub fn adds_light(&self) -> bool {
        #[cfg(feature = "particles")]
        if self.timed.adds_light {
            return true;
        }
        #[cfg(feature = "meshes")]
        if self.meshes.adds_light {
            return true;
        }
        self.quads.list.adds_light() || self.inserts.iter().any(Insert::adds_light)
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.sights.table.free(builder);
        self.quads.details.free(builder);
        self.quads.list.free(builder);
        #[cfg(feature = "lighting")]
        self.lighting.free(builder);
        #[cfg(feature = "particles")]
        self.timed.free(builder);
        #[cfg(feature = "meshes")]
        self.meshes.free(builder);
        self.inserts.iter_mut().for_each(|insert| insert.free(builder));
    }
}

fn tables<'a>(textures: &'a Textures, spaces: &'a Table, details: &'a Table) -> Tables<'a> {
    Tables { textures, spaces, first_space: 0, details }
}

/// The reasons found so far in a frame to rewrite the stream.
#[derive(Clone, Copy, Default)]
struct Upheaval {
    rewrite: bool,
    /// Whether even the members that did not change need new quads.
    repack: bool,
    /// Whether a region has changed.
    prune: bool,
    /// About how many members are outside their region.
    strays: usize,
}
