//! Every node of a scene, as columns indexed by slot.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DAffine2, DMat2, DVec2, Vec4};

use super::{BlendMode, Extras, NodeId};
use crate::display::{Art, Change, Changes, Inherited, Shape};
use crate::geometry::{direction, turn_and_scale};
use crate::{Color, Content, Result, SceneError};

/// Stands where a slot or space number would, for "none".
pub const NONE: u32 = u32::MAX;

/// The columns of a scene's nodes.
#[derive(Default)]
pub struct Nodes {
    pub(crate) position: Vec<DVec2>,
    pub(crate) rotation: Vec<f64>,
    pub(crate) scale: Vec<DVec2>,
    pub(crate) alpha: Vec<f64>,
    pub(crate) tint: Vec<Color>,
    pub(crate) depth: Vec<f64>,
    /// Zero for a free slot.
    pub(crate) generation: Vec<u32>,
    pub(crate) body: Vec<Body>,
    pub(crate) link: Vec<Link>,
    /// Orders siblings of equal depth. Being a float, it has room between any two.
    pub(crate) sequence: Vec<f64>,
    /// `Some` for containers.
    pub(crate) branch: Vec<Option<Box<Branch>>>,
    pub(crate) shape: Vec<Shape>,
    /// `None` where the shape must be worked out from the body.
    pub(crate) art: Vec<Option<Art>>,
    pub(crate) changes: Changes,
    /// Until a node is given a layer, ordering need not look for any.
    pub(crate) has_had_guests: bool,
    #[cfg(feature = "effects")]
    pub(crate) store: crate::effects::EffectStore,
    free: Vec<u32>,
    last_sequence: f64,
}

/// The properties that are read only when a node's shape is worked out.
pub(crate) struct Body {
    pub content: Content,
    pub origin: Option<DVec2>,
    pub extras: Option<Box<Extras>>,
    /// Where the parent lists the node.
    pub child_index: u32,
    pub flip: [bool; 2],
    pub visible: bool,
    pub blend: Option<BlendMode>,
}

/// What a node hangs from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The slot of its container.
    pub parent: u32,
    /// The space it is drawn in. It has none if it is a container, hidden, or on no stage.
    pub space: u32,
}

/// What only containers have.
#[derive(Default)]
pub(crate) struct Branch {
    /// In no particular order, so that removing one is cheap.
    pub children: Vec<u32>,
    pub sort_by_y: bool,
    /// Whether it has ever ordered a node that is not its child.
    pub is_layer: bool,
    pub inherited: Inherited,
}

/// The addresses of the columns that a host language may write directly, and then mark.
///
/// They hold until a node is next created with `capacity` nodes in the scene's slots already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawColumns {
    /// How many slots the columns have room for.
    pub capacity: usize,
    /// An `x` and a `y` for each slot. Mark with [`Change::Moved`].
    pub position: *mut DVec2,
    /// Mark with [`Change::Reshaped`].
    pub rotation: *mut f64,
    /// An `x` and a `y` for each slot. Mark with [`Change::Reshaped`].
    pub scale: *mut DVec2,
    /// Mark with [`Change::Reshaped`].
    pub alpha: *mut f64,
    /// Red, green, blue and alpha bytes. Mark with [`Change::Reshaped`].
    pub tint: *mut Color,
    /// Mark with [`Change::Reordered`].
    pub depth: *mut f64,
    /// To mark a slot, set bit `slot % 32` of `marks[slot / 32][change]`.
    pub marks: *mut [u32; 4],
}

/// A number for a new handle. They are unique in the process until 2³² have been given out, so
/// one scene's handles are stale in every other.
fn fresh_generation() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed).wrapping_add(1).max(1)
}

impl Body {
    fn new(content: Content) -> Self {
        Self {
            content,
            origin: None,
            extras: None,
            child_index: 0,
            flip: [false; 2],
            visible: true,
            blend: None,
        }
    }

    #[inline]
    pub fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(Extras::defaults())
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_with(|| Extras::defaults().clone().into())
    }

    #[inline]
    pub fn origin(&self) -> DVec2 {
        self.origin.or_else(|| Some(self.content.texture()?.pivot())).unwrap_or_default()
    }
}

impl Nodes {
    /// How many slots there are, free ones included.
    pub fn slots(&self) -> usize {
        self.link.len()
    }

    /// Each slot's position within its parent.
    #[inline]
    pub fn positions(&self) -> &[DVec2] {
        &self.position
    }

    /// What each slot hangs from.
    #[inline]
    pub fn links(&self) -> &[Link] {
        &self.link
    }

    /// What each slot draws.
    #[inline]
    pub fn shapes(&self) -> &[Shape] {
        &self.shape
    }

    /// What the node in `slot` is.
    #[inline]
    pub fn content(&self, slot: u32) -> &Content {
        &self.body[slot as usize].content
    }

    /// The handle of the node in `slot`.
    pub fn id(&self, slot: u32) -> NodeId {
        self.typed_id(slot)
    }

    pub(crate) fn typed_id<K>(&self, slot: u32) -> NodeId<K> {
        NodeId::new(slot, self.generation[slot as usize])
    }

    #[inline]
    pub(crate) fn check<K>(&self, id: NodeId<K>) -> Result<u32> {
        match self.generation.get(id.slot as usize) {
            Some(&generation) if generation == id.generation => Ok(id.slot),
            _ => Err(SceneError::StaleNode),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.slots() - self.free.len()
    }

    #[inline]
    pub(crate) fn parent(&self, slot: u32) -> u32 {
        self.link[slot as usize].parent
    }

    /// `None` for anything but a container, and for [`NONE`].
    #[inline]
    pub(crate) fn branch(&self, slot: u32) -> Option<&Branch> {
        self.branch.get(slot as usize)?.as_deref()
    }

    #[inline]
    pub(crate) fn branch_mut(&mut self, slot: u32) -> Option<&mut Branch> {
        self.branch.get_mut(slot as usize)?.as_deref_mut()
    }

    pub(crate) fn children(&self, slot: u32) -> &[u32] {
        self.branch(slot).map_or(&[], |branch| &branch.children)
    }

    /// The node, then its parent, and so on up.
    pub(crate) fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| Some(self.parent(slot)).filter(|&parent| parent != NONE))
    }

    #[cfg(not(feature = "effects"))]
    #[inline(always)]
    pub(crate) fn isolates(&self, _slot: u32) -> bool {
        false
    }

    pub(crate) fn next_sequence(&mut self) -> f64 {
        self.last_sequence += 1.0;
        self.last_sequence
    }

    /// The node's rotation, scale and skew.
    pub(crate) fn linear(&self, slot: u32) -> DMat2 {
        let (angle, scale) = (self.rotation[slot as usize], self.scale[slot as usize]);
        match &self.body[slot as usize].extras {
            Some(extras) if extras.skew != DVec2::ZERO => DMat2::from_cols(
                direction(angle + extras.skew.y) * scale.x,
                direction(angle - extras.skew.x).perp() * scale.y,
            ),
            _ => turn_and_scale(angle, scale),
        }
    }

    pub(crate) fn parent_from_local(&self, slot: u32) -> DAffine2 {
        DAffine2::from_mat2_translation(self.linear(slot), self.position[slot as usize])
    }

    pub(crate) fn world_from_local(&self, slot: u32) -> DAffine2 {
        self.lineage(slot).fold(DAffine2::IDENTITY, |inner, outer| self.parent_from_local(outer) * inner)
    }

    /// The node's own tint and alpha.
    #[inline(always)]
    pub(crate) fn color(&self, slot: u32) -> Vec4 {
        let alpha = (self.alpha[slot as usize] as f32).clamp(0.0, 1.0);
        self.tint[slot as usize].to_vec4() * Vec4::ONE.with_w(alpha)
    }

    /// Lends the node's body, to change in the given way.
    #[inline]
    pub(crate) fn edit_body(&mut self, slot: u32, change: Change) -> &mut Body {
        self.changes.mark(slot, change);
        self.art[slot as usize] = None;
        &mut self.body[slot as usize]
    }

    pub(crate) fn create(&mut self, content: Content) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| self.add_slot());
        let at = slot as usize;
        let is_container = matches!(content, Content::Container);
        (self.position[at], self.rotation[at], self.scale[at]) = (DVec2::ZERO, 0.0, DVec2::ONE);
        (self.alpha[at], self.tint[at], self.depth[at]) = (1.0, Color::WHITE, 0.0);
        self.generation[at] = fresh_generation();
        self.body[at] = Body::new(content);
        self.branch[at] = is_container.then(Box::default);
        self.changes.set_container(slot, is_container);
        self.changes.mark(slot, Change::Relinked);
        slot
    }

    /// Frees the slot of a node that is in no container's list and in no space.
    pub(crate) fn release(&mut self, slot: u32) {
        let at = slot as usize;
        #[cfg(feature = "effects")]
        self.forget_effects(slot);
        self.generation[at] = 0;
        self.body[at] = Body::new(Content::Container);
        self.link[at] = Link { parent: NONE, space: NONE };
        self.branch[at] = None;
        self.changes.set_container(slot, false);
        self.changes.mark(slot, Change::Relinked);
        self.free.push(slot);
    }

    /// Grows every column together, so that their addresses change only with the capacity.
    fn add_slot(&mut self) -> u32 {
        let slot = self.slots();
        if slot == self.position.len() {
            let capacity = (slot + slot / 2).next_multiple_of(32).max(256);
            grow(&mut self.position, capacity);
            grow(&mut self.rotation, capacity);
            grow(&mut self.scale, capacity);
            grow(&mut self.alpha, capacity);
            grow(&mut self.tint, capacity);
            grow(&mut self.depth, capacity);
            grow(&mut self.generation, capacity);
            grow(&mut self.sequence, capacity);
            grow(&mut self.shape, capacity);
            grow(&mut self.art, capacity);
            self.body.reserve_exact(capacity - slot);
            self.link.reserve_exact(capacity - slot);
            self.branch.reserve_exact(capacity - slot);
            self.changes.grow(capacity);
        }
        self.body.push(Body::new(Content::Container));
        self.link.push(Link { parent: NONE, space: NONE });
        self.branch.push(None);
        slot as u32
    }

    pub(crate) fn raw_columns(&mut self) -> RawColumns {
        RawColumns {
            capacity: self.position.len(),
            position: self.position.as_mut_ptr(),
            rotation: self.rotation.as_mut_ptr(),
            scale: self.scale.as_mut_ptr(),
            alpha: self.alpha.as_mut_ptr(),
            tint: self.tint.as_mut_ptr(),
            depth: self.depth.as_mut_ptr(),
            marks: self.changes.marks.as_mut_ptr(),
        }
    }
}

fn grow<T: Clone + Default>(column: &mut Vec<T>, capacity: usize) {
    column.reserve_exact(capacity - column.len());
    column.resize(capacity, T::default());
}
