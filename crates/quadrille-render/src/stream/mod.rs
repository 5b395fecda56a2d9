//! One camera's quads, kept from frame to frame.
//!
//! The stream's *members* are the nodes that touch a region somewhat larger than the view. Each
//! frame it does the least of these that will do:
//!
//! - Nothing, when only the camera or a group moved: that changes one entry of a table.
//! - *Patches* the quads of members that moved or changed their looks.
//! - *Rewrites* itself, when a node joins or the order may have changed. Members that have strayed
//!   from the region are dropped then.

mod batch;
mod bits;
mod spaces;
mod write;

use quadrille_scene::display::{Display, Nodes, Revision, slots_in};
use quadrille_scene::{Camera, CameraId};

use batch::Batch;
use bits::Bits;
use spaces::Sights;
use write::Writer;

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
    /// The containers whose own order the stream's depends on.
    containers: Bits,
    member_count: usize,
    reorders_on_any_change: bool,
    writer: Writer,
    /// In drawing order.
    batches: Vec<Batch>,
}

impl Stream {
    /// Brings the stream up to date with the scene. `scale` is the target's pixels to a unit.
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        camera: usize,
        scale: f64,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let since = display.catch_up(&mut self.seen);
        let is_new = since == Revision::default();
        let has_changes = since != self.seen;
        self.members.grow(display.nodes().slots());
        self.containers.grow(display.nodes().slots());

        let (id, camera): &(CameraId, Camera) = &display.cameras()[camera];
        let (id, eye) = (*id, spaces::Eye::new(camera, scale, display.nodes()));
        let mut upheaval =
            Upheaval { rewrite: is_new || has_changes && self.reorders_on_any_change, strays: 0 };
        self.sights.update(display, id, eye, has_changes, &mut self.members, &mut upheaval, builder);
        if !is_new {
            self.follow_changes(display.nodes(), since, &mut upheaval, textures, builder);
        }
        if upheaval.rewrite || upheaval.strays * STRAYS_TOLERATED > self.member_count {
            self.rewrite(display, textures, builder);
        }

        let first_free_entry = display.space_limit() as usize * SPACE_ENTRIES;
        for (batch, entry) in self.batches.iter_mut().zip((first_free_entry..).step_by(SPACE_ENTRIES)) {
            batch.update(display, entry, &mut self.sights, textures, builder);
        }
        self.flush(textures, builder);
    }

    fn follow_changes(
        &mut self,
        nodes: &Nodes,
        since: Revision,
        upheaval: &mut Upheaval,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        for word in nodes.changes_since(since) {
            let (members, containers) =
                (self.members.word(word.first_slot), self.containers.word(word.first_slot));
            let slots = |mask| slots_in(word.first_slot, mask);
            upheaval.rewrite = upheaval.rewrite
                || (word.relinked | word.reordered) & (members | containers) != 0
                || slots(word.moved & containers)
                    .any(|slot| nodes.sorts_by_y(nodes.links()[slot as usize].parent))
                || slots(word.relinked & word.containers).any(|slot| nodes.is_layer(slot));

            for slot in slots((word.moved | word.reshaped | word.relinked) & !members & !word.containers) {
                if self.sights.is_near(nodes, slot) {
                    self.members.insert(slot);
                    upheaval.rewrite = true;
                }
            }
            if !upheaval.rewrite && (word.moved | word.reshaped) & members != 0 {
                let (moved, reshaped) = (word.moved & members, word.reshaped & members);
                self.writer.patch(
                    word.first_slot,
                    [moved, reshaped],
                    nodes,
                    &self.sights,
                    upheaval,
                    textures,
                    builder,
                );
            }
        }
    }

    fn rewrite(&mut self, display: &mut Display<'_>, textures: &mut Textures, builder: &mut Builder) {
        self.sights.recount(display.nodes(), &mut self.members);
        display.sort(self.members.iter());
        let (nodes, order) = (display.nodes(), display.order());
        // A member that could not be ordered, being in a loop of layers, has no quads to patch.
        if order.drawn().len() != self.members.count() {
            self.members.clear();
            order.drawn().iter().for_each(|&slot| self.members.insert(slot));
        }
        self.member_count = order.drawn().len();
        self.reorders_on_any_change = order.sorts_guests_by_y();
        self.containers.clear();
        order.containers().for_each(|slot| self.containers.insert(slot));

        let mut placed = 0;
        self.writer.rewrite(
            order.drawn(),
            nodes,
            &self.sights,
            textures,
            builder,
            &mut |slot, before_quad| {
                let id = nodes.id(slot);
                let known =
                    self.batches[placed..].iter().position(|batch| batch.node == id).unwrap_or_else(|| {
                        self.batches.push(Batch::new(id));
                        self.batches.len() - 1 - placed
                    });
                self.batches.swap(placed, placed + known);
                self.batches[placed].before_quad = before_quad;
                placed += 1;
            },
        );
        self.batches.drain(placed..).for_each(|mut batch| batch.list.free(builder));
    }

    fn flush(&mut self, textures: &Textures, builder: &mut Builder) {
        self.sights.table.flush(builder);
        self.writer.details.flush(builder);
        let tables = tables(textures, &self.sights.table, &self.writer.details);
        self.writer.list.flush(self.batches.iter().map(|batch| batch.before_quad), tables, builder);
        for batch in &mut self.batches {
            batch.list.flush(std::iter::empty(), Tables { first_space: batch.entry, ..tables }, builder);
        }
    }

    pub fn draw(&self, textures: &Textures, canvas: &mut Canvas<'_>) {
        let (tables, list) = (tables(textures, &self.sights.table, &self.writer.details), &self.writer.list);
        let mut next = 0;
        for batch in &self.batches {
            list.draw(next..batch.before_quad, tables, canvas);
            batch.list.draw(0..batch.list.len(), Tables { first_space: batch.entry, ..tables }, canvas);
            next = batch.before_quad;
        }
        list.draw(next..list.len(), tables, canvas);
    }

    /// The textures that it reads.
    pub fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.writer.list.bindings().chain(self.batches.iter().flat_map(|batch| batch.list.bindings()))
    }

    pub fn adds_light(&self) -> bool {
        self.writer.list.adds_light() || self.batches.iter().any(|batch| batch.list.adds_light())
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.sights.table.free(builder);
        self.writer.details.free(builder);
        self.writer.list.free(builder);
        self.batches.iter_mut().for_each(|batch| batch.list.free(builder));
    }
}

fn tables<'a>(textures: &'a Textures, spaces: &'a Table, details: &'a Table) -> Tables<'a> {
    Tables { textures, spaces, first_space: 0, details }
}

/// The reasons found so far in a frame to rewrite the stream.
struct Upheaval {
    rewrite: bool,
    strays: usize,
}
