//! Changes to who holds and who orders whom. Nothing here recurses, so depth has no limit.

use super::{NONE, Nodes};
use crate::display::{Change, GROUP_CHILDREN};
use crate::{Result, SceneError};

impl Nodes {
    /// Puts `child` in `parent` at `index` among the others, or after them.
    pub(crate) fn attach(&mut self, parent: u32, child: u32, index: Option<usize>) -> Result<()> {
        self.check_can_hold(parent, child)?;
        self.sequence[child as usize] = match index {
            Some(index) => self.sequence_at(parent, child, index)?,
            None => self.next_sequence(),
        };
        if self.parent(child) == parent {
            self.changes.mark(child, Change::Reordered);
            return Ok(());
        }
        self.detach(child);
        let index = self.children(parent).len();
        self.link[child as usize].parent = parent;
        self.body[child as usize].child_index = index as u32;
        if let Some(branch) = self.branch_mut(parent) {
            branch.children.push(child);
            if index + 1 == GROUP_CHILDREN && !branch.inherited.is_group() {
                self.changes.mark(parent, Change::Relinked);
            }
        }
        Ok(())
    }

    pub(crate) fn detach(&mut self, child: u32) {
        let parent = std::mem::replace(&mut self.link[child as usize].parent, NONE);
        let index = self.body[child as usize].child_index;
        #[cfg(feature = "painting")]
        self.spoil_caches_from(parent);
        if let Some(branch) = self.branch_mut(parent) {
            branch.children.swap_remove(index as usize);
            if let Some(&moved) = branch.children.get(index as usize) {
                self.body[moved as usize].child_index = index;
            }
        }
        self.changes.mark(child, Change::Relinked);
    }

    /// A container's children in the order they were given.
    pub(crate) fn ordered_children(&self, parent: u32) -> Vec<u32> {
        crate::display::sorted_by(self.children(parent), |child| self.sequence[child as usize])
    }

    /// The container that decides when the node is drawn: its layer if it has one, or its parent.
    pub(crate) fn orderer(&self, slot: u32) -> u32 {
        let layer = self.body[slot as usize].extras().guest.and_then(|guest| self.check(guest.layer).ok());
        layer.unwrap_or(self.parent(slot))
    }

    /// Refuses to make `node` an ancestor of itself, by any mixture of parents and layers.
    pub(crate) fn check_can_hold(&self, holder: u32, node: u32) -> Result<()> {
        if self.branch(node).is_none() {
            return Ok(());
        }
        // A loop needs the holder or a layer to lie under the node. Looking down for one while
        // climbing ends with the shorter walk, so a deep tree is cheap to build from either end.
        let (mut below, mut may_loop) = (self.subtree(node), false);
        for above in self.superiors(holder) {
            if above == node {
                return Err(SceneError::Cycle);
            }
            if !may_loop {
                let Some(next) = below.next() else { break };
                may_loop = next == holder || self.is_layer(next);
            }
        }
        Ok(())
    }

    /// The node and all that holds or orders it, however indirectly. A guest's parent counts,
    /// since it takes over when the layer goes.
    fn superiors(&self, slot: u32) -> impl Iterator<Item = u32> {
        let (mut layers, mut seen) = (Vec::new(), Vec::new());
        std::iter::successors(Some(slot), move |&slot| {
            let (parent, orderer) = (self.parent(slot), self.orderer(slot));
            if orderer != parent {
                seen.resize(seen.len().max(orderer as usize + 1), false);
                if !std::mem::replace(&mut seen[orderer as usize], true) {
                    layers.push(orderer);
                }
            }
            if parent == NONE { layers.pop() } else { Some(parent) }
        })
    }

    /// The node and all that it holds.
    pub(crate) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        let mut levels = Vec::new();
        std::iter::successors(Some(top), move |&slot| {
            levels.push(self.children(slot).iter());
            loop {
                match levels.last_mut()?.next() {
                    Some(&next) => return Some(next),
                    None => levels.pop(),
                };
            }
        })
    }

    fn sequence_at(&mut self, parent: u32, child: u32, index: usize) -> Result<f64> {
        let len = self.children(parent).len() - usize::from(self.parent(child) == parent);
        match index {
            _ if index > len => return Err(SceneError::OutOfRange { what: "children", index, len }),
            _ if index == len => return Ok(self.next_sequence()),
            // Sequences only grow, so this comes before all that are in use.
            0 => return Ok(-self.next_sequence()),
            _ => {}
        }
        let mut others = self.ordered_children(parent);
        others.retain(|&other| other != child);
        loop {
            let (before, after) =
                (self.sequence[others[index - 1] as usize], self.sequence[others[index] as usize]);
            let between = before.midpoint(after);
            if before < between && between < after {
                return Ok(between);
            }
            for &other in &others {
                self.sequence[other as usize] = self.next_sequence();
            }
            self.changes.mark(parent, Change::Reordered);
        }
    }
}
