//! Orders some of a stage's nodes without looking at the rest.
//!
//! Each node is listed under the container that orders it, and each container met for the first
//! time is listed under its own. That rebuilds just the part of the tree that leads to the nodes.
//! Sorting each list and walking down from the root gives the order.

use std::ops::Range;

use super::sort::{Key, Ranks, Sorter};
use crate::node::{NONE, Nodes};

/// Nodes in the order they are drawn.
#[derive(Default)]
pub struct Order {
    drawn: Vec<u32>,
    lists: Vec<List>,
    /// By slot, the list of each container met so far.
    list_of: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry.
    ranks: Vec<Ranks>,
    keys: Vec<Key>,
    /// The rest of each list that is being walked, and the container that interrupted it.
    walk: Vec<(Range<u32>, u32)>,
    #[cfg(feature = "effects")]
    marks: Vec<super::Mark>,
    /// For the next sort: nodes that are to have marks, whether or not anything of theirs is drawn.
    #[cfg(feature = "effects")]
    pub(crate) vacant: Vec<u32>,
    sorter: Sorter,
    sorts_guests_by_y: bool,
    #[cfg(feature = "tiles")]
    pub(super) rows: super::rows::Rows,
}

struct List {
    container: u32,
    keys: Range<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    slot: u32,
    list: u32,
    is_guest: bool,
}

impl Order {
    /// The slots, from the back to the front.
    pub fn drawn(&self) -> &[u32] {
        &self.drawn
    }

    /// The rows that were queued, from the back to the front.
    #[cfg(feature = "tiles")]
    pub fn rows(&self) -> &[super::RowPlace] {
        &self.rows.places
    }

    /// The starts and ends of the nodes with effects, from the back to the front.
    #[cfg(feature = "effects")]
    pub fn marks(&self) -> &[super::Mark] {
        &self.marks
    }

    /// The slot of what is drawn last.
    pub(crate) fn topmost(&self) -> Option<u32> {
        #[cfg(feature = "tiles")]
        return self.rows.topmost(&self.drawn);
        #[cfg(not(feature = "tiles"))]
        self.drawn.last().copied()
    }

    /// The containers whose own order the result depends on.
    pub fn containers(&self) -> impl Iterator<Item = u32> {
        self.lists.iter().map(|list| list.container)
    }

    /// Whether a layer sorted by `y` a node that it does not hold. If so, moving anything at all
    /// can change the order.
    pub fn sorts_guests_by_y(&self) -> bool {
        self.sorts_guests_by_y
    }

    pub(crate) fn arrange(&mut self, nodes: &Nodes, root: u32, slots: impl Iterator<Item = u32>) {
        for list in self.lists.drain(..) {
            self.list_of[list.container as usize] = NONE;
        }
        self.list_of.resize(nodes.slots(), NONE);
        self.entries.clear();
        self.open_list(root);
        for slot in slots {
            self.enlist(nodes, root, slot);
        }
        #[cfg(feature = "effects")]
        for index in 0..self.vacant.len() {
            let slot = self.vacant[index];
            if self.list_of[slot as usize] == NONE {
                // An empty list stands for it, whether or not it is a container.
                self.open_list(slot);
                self.enlist(nodes, root, slot);
            }
        }
        #[cfg(feature = "tiles")]
        {
            self.rows.places.clear();
            self.rows.first_entry = self.entries.len();
            (0..self.rows.queued.len()).for_each(|row| self.enlist(nodes, root, self.rows.queued[row].0));
        }
        self.sort_lists(nodes);
        self.walk_lists(nodes);
        #[cfg(feature = "effects")]
        self.vacant.clear();
        #[cfg(feature = "tiles")]
        self.rows.queued.clear();
    }

    #[inline]
    fn enlist(&mut self, nodes: &Nodes, root: u32, mut slot: u32) {
        let mut may_be_guest =
            nodes.has_had_guests && (nodes.shape[slot as usize].is_guest || self.is_vacant(slot));
        loop {
            let parent = nodes.parent(slot);
            let can_order = |&layer: &u32| {
                #[cfg(feature = "effects")]
                if let Some(enclosure) = nodes.branch(parent).map(|parent| parent.inherited.enclosure)
                    && layer != parent
                    && enclosure != NONE
                    && !nodes.is_within(layer, enclosure)
                {
                    return false;
                }
                nodes.branch(layer).is_some_and(|layer| layer.inherited.stage == root)
            };
            let container = may_be_guest.then(|| nodes.orderer(slot)).filter(can_order).unwrap_or(parent);
            let Some(&known) = self.list_of.get(container as usize) else { return };
            let list = if known == NONE { self.open_list(container) } else { known };
            self.entries.push(Entry { slot, list, is_guest: container != parent });
            self.lists[list as usize].keys.end += 1;
            if known != NONE {
                return;
            }
            (slot, may_be_guest) = (container, true);
        }
    }

    fn open_list(&mut self, container: u32) -> u32 {
        self.list_of[container as usize] = self.lists.len() as u32;
        self.lists.push(List { container, keys: 0..0 });
        self.list_of[container as usize]
    }

    fn sort_lists(&mut self, nodes: &Nodes) {
        let mut total = 0;
        for list in &mut self.lists {
            total += std::mem::replace(&mut list.keys, total..total).end;
        }
        self.keys.resize(self.entries.len(), Key::default());
        self.ranks.clear();
        self.sorts_guests_by_y = false;
        for &Entry { slot, list, is_guest } in &self.entries {
            let (list, at) = (&mut self.lists[list as usize], slot as usize);
            let by_y = nodes.sorts_by_y(list.container);
            let (mut y, mut sequence) = (if by_y { nodes.position[at].y } else { 0.0 }, nodes.sequence[at]);
            if is_guest {
                sequence = nodes.body[at].extras().guest.map_or(sequence, |guest| guest.sequence);
                if by_y {
                    let layer_from_world = nodes.world_from_local(list.container).inverse();
                    y = layer_from_world.transform_point2(nodes.world_from_local(slot).translation).y;
                    self.sorts_guests_by_y = true;
                }
            }
            #[cfg(feature = "tiles")]
            if let Some(height) = self.rows.height_of(self.ranks.len()).filter(|_| by_y) {
                let from_local = match is_guest {
                    true => nodes.world_from_local(list.container).inverse() * nodes.world_from_local(slot),
                    false => nodes.parent_from_local(slot),
                };
                y += from_local.matrix2.y_axis.y * height;
            }
            self.keys[list.keys.end as usize] = Key::new(self.ranks.len());
            self.ranks.push(Ranks::new(nodes.depth[at], y, sequence));
            list.keys.end += 1;
        }
        for list in &self.lists {
            self.sorter.sort(&mut self.keys[list.keys.start as usize..list.keys.end as usize], &self.ranks);
        }
    }

    fn walk_lists(&mut self, nodes: &Nodes) {
        self.drawn.clear();
        #[cfg(feature = "effects")]
        self.marks.clear();
        let root = self.lists[0].container;
        self.mark(nodes, root, root);
        self.walk.push((self.lists[0].keys.clone(), NONE));
        while let Some((mut keys, finished)) = self.walk.pop() {
            self.mark(nodes, finished, NONE);
            while let Some(key) = keys.next() {
                let entry = self.keys[key as usize].index as usize;
                let slot = self.entries[entry].slot;
                self.mark(nodes, slot, slot);
                #[cfg(feature = "tiles")]
                if self.rows.place(entry, slot, self.drawn.len()) {
                    self.mark(nodes, slot, NONE);
                    continue;
                }
                if nodes.changes.is_container(slot) || self.is_vacant(slot) {
                    let inside = self.lists[self.list_of[slot as usize] as usize].keys.clone();
                    self.walk.push((std::mem::replace(&mut keys, inside), slot));
                } else {
                    self.drawn.push(slot);
                    self.mark(nodes, slot, NONE);
                }
            }
        }
        self.mark(nodes, root, NONE);
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "effects"), expect(unused_variables, reason = "no node is"))]
    fn is_vacant(&self, slot: u32) -> bool {
        cfg_select! {
            feature = "effects" => !self.vacant.is_empty() && self.list_of[slot as usize] != NONE,
            _ => false,
        }
    }

    /// If `node` has effects, notes its start by its slot or its end by [`NONE`].
    #[inline(always)]
    #[cfg_attr(not(feature = "effects"), expect(unused_variables, reason = "no node has effects"))]
    fn mark(&mut self, nodes: &Nodes, node: u32, slot: u32) {
        #[cfg(feature = "effects")]
        if !matches!(nodes.role(node), super::Role::Plain) {
            let rows_before = cfg_select! {
                feature = "tiles" => self.rows.places.len(),
                _ => 0,
            };
            self.marks.push(super::Mark { slot, nodes_before: self.drawn.len(), rows_before });
        }
    }
}
