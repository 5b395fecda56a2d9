//! Nodes: their handles, their storage, and the views through which programs read and edit them.

mod arena;
mod edit;
mod style;
mod tree;
mod view;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

pub(crate) use arena::Body;
pub use arena::{Link, NONE, Nodes, RawColumns};
pub use edit::NodeMut;
pub use style::TintMode;
pub(crate) use style::{Extras, Guest};
pub use view::NodeRef;

use crate::{AnyNode, BlendMode};

/// Names a node of kind `K`. Once the node is destroyed, the handle gives errors.
pub struct NodeId<K = AnyNode> {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
    kind: PhantomData<fn() -> K>,
}

impl<K> NodeId<K> {
    pub(crate) fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation, kind: PhantomData }
    }

    /// The same handle without its kind. [`Scene::cast`](crate::Scene::cast) gives it back.
    pub fn any(self) -> NodeId {
        NodeId::new(self.slot, self.generation)
    }

    /// The node's place in the scene's [`RawColumns`]. A later node may reuse it.
    pub fn slot(self) -> u32 {
        self.slot
    }
}

impl<K> Clone for NodeId<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for NodeId<K> {}

impl<K, Other> PartialEq<NodeId<Other>> for NodeId<K> {
    fn eq(&self, other: &NodeId<Other>) -> bool {
        (self.slot, self.generation) == (other.slot, other.generation)
    }
}

impl<K> Eq for NodeId<K> {}

impl<K> Hash for NodeId<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.generation.hash(state);
    }
}

impl<K> fmt::Debug for NodeId<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodeId({}v{})", self.slot, self.generation)
    }
}
