//! A scene as renderers read it. Programs that only draw need none of this.
//!
//! The aim is that a frame costs what changed plus what is visible.
//!
//! - Setters only write a column and set a bit. [`Scene::display`] then *settles* the scene: it
//!   follows those bits and brings everything derived up to date.
//! - A large container is a *group*. Its descendants are kept relative to it, so moving it touches
//!   none of them. A small container is flattened into the group above it.
//! - Everything drawn lies in a [`Space`]: the part of a group that cameras treat alike. Each has a
//!   loose grid, through which [`Display::find`] looks up what is in view.
//! - No draw order is stored. [`Display::sort`] orders just the nodes it is given, so a sprite
//!   added to a huge world costs no more than one added to a small one.

mod changes;
mod grid;
mod order;
mod piece;
#[cfg(feature = "tiles")]
mod rows;
mod settle;
mod shape;
mod sort;
mod space;

use std::ops::Range;

use glam::{DAffine2, DVec2};

pub(crate) use changes::Changes;
pub use changes::{Change, ChangedWord, Revision, slots_in};
pub use order::Order;
pub use piece::Piece;
#[cfg(feature = "particles")]
pub(crate) use piece::at_corners;
#[cfg(feature = "tiles")]
pub use rows::RowPlace;
pub(crate) use settle::{GROUP_CHILDREN, Inherited};
pub(crate) use shape::Art;
pub use shape::{Form, Outline, Shape, Sides};
pub(crate) use sort::sorted_by;
#[cfg(feature = "effects")]
pub(crate) use space::Scope;
pub use space::Space;
pub(crate) use space::Spaces;

pub use crate::camera::View;
pub use crate::content::BatchVersion;
pub use crate::edit_log::Version;
#[cfg(feature = "effects")]
pub use crate::effects::{Effects, Mark, Reach, Role};
#[cfg(any(feature = "effects", feature = "text"))]
pub use crate::geometry::direction;
pub use crate::geometry::stretches;
#[cfg(feature = "particles")]
pub use crate::gpu_layer::{
    CHUNK_RECORDS, Demands, Edit, LayerReader, LayerRevision, Lookout, Record, Records, Style,
};
#[cfg(feature = "shapes")]
pub use crate::graphics::{
    Drawing, Edge, End, Focus, Item, Layer, Limb, NOWHERE, Nib, PaintReader, Rounded, Rule, Shading, Stencil,
    Sweep, Tip, Tracer, span_within,
};
#[cfg(feature = "meshes")]
pub use crate::mesh::{MeshEdits, MeshReader, MeshVersion};
pub use crate::node::{Link, NONE, Nodes};
#[cfg(feature = "painting")]
pub use crate::painting::Painting;
#[cfg(feature = "particles")]
pub use crate::particles::{Birth, CurveSample, Curves, EmitterReader};
#[cfg(feature = "particles")]
pub use crate::reel::{PROGRESS_TOLERANCE, ReelFrame};
pub use crate::texture::{Source, TextureWatch, Upload, texture_epoch};
#[cfg(feature = "tiles")]
pub use crate::tiles::{CellCode, CellReader, Row, TileRevision, Usage};
#[cfg(feature = "user-shaders")]
pub use crate::user_shaders::{Coated, MaterialWatch};
use crate::{Camera, CameraId, Content, Rect, Scene};
#[cfg(feature = "lighting")]
pub use crate::{
    lighting::{Blocker, Exposure, Fixture, LightingNeeds, MapSet},
    tiles::SolidScratch,
};
#[cfg(feature = "text")]
pub use {
    crate::text::{SheetPicture, TextReader},
    quadrille_fonts::Brush,
    quadrille_text::{GlyphId, Index, Item as TextItem, Line, Shaper},
};

/// A settled scene.
pub struct Display<'a>(pub(crate) &'a mut Scene);

impl Scene {
    /// Settles the scene and moves cameras after what they follow, ready for drawing.
    pub fn display(&mut self) -> Display<'_> {
        #[cfg(feature = "effects")]
        self.hold_camera_masks();
        for (_, camera) in &mut self.stages[self.shown].cameras {
            camera.track(&self.nodes);
            if let Some((target, _)) = camera.locked_on().filter(|_| camera.snap_to_pixels) {
                self.nodes.set_apart(target);
            }
        }
        #[cfg(feature = "particles")]
        {
            self.settle();
            self.emitters.show(self.root().slot, &mut self.nodes);
        }
        self.display_still()
    }

    /// As [`display`](Self::display), leaving the cameras where they were last drawn.
    pub(crate) fn display_still(&mut self) -> Display<'_> {
        self.settle();
        Display(self)
    }
}

impl Display<'_> {
    /// The nodes.
    #[inline]
    pub fn nodes(&self) -> &Nodes {
        &self.0.nodes
    }

    /// The shown stage's cameras, in drawing order.
    pub fn cameras(&self) -> &[(CameraId, Camera)] {
        &self.0.stage().cameras
    }

    /// One more than the highest space number.
    pub fn space_limit(&self) -> u32 {
        self.0.spaces.limit()
    }

    /// The space with this number, if there is one and `camera` of the shown stage draws it.
    #[inline]
    pub fn space(&self, number: u32, camera: CameraId) -> Option<&Space> {
        let space = self.0.spaces.get(number);
        #[cfg(feature = "lighting")]
        let space = space.filter(|space| space.fixture().is_none());
        space.filter(|space| space.is_seen_by(self.0.root().slot, camera))
    }

    /// Visits the slot of each node of a space whose bounds touch `region`.
    pub fn find(&mut self, space: u32, region: &Rect, visit: &mut dyn FnMut(u32)) {
        self.0.spaces.find(space, region, &self.0.nodes, visit);
    }

    /// Puts some of the shown stage's drawn nodes in order, for [`order`](Self::order) to give back.
    pub fn sort(&mut self, slots: impl Iterator<Item = u32>) {
        let root = self.0.root().slot;
        self.0.order.arrange(&self.0.nodes, root, slots);
    }

    /// The result of the last [`sort`](Self::sort).
    pub fn order(&self) -> &Order {
        &self.0.order
    }

    /// Brings `seen` up to date, and returns what it was for [`Nodes::changes_since`].
    pub fn catch_up(&mut self, seen: &mut Revision) -> Revision {
        self.0.nodes.changes.catch_up(seen)
    }

    /// The members of a batch that moved since `seen`, and those that changed in any other way.
    pub fn catch_up_with_batch(&mut self, slot: u32, seen: &mut BatchVersion) -> [Range<usize>; 2] {
        match &mut self.0.nodes.body[slot as usize].content {
            Content::SpriteBatch(batch) => batch.catch_up(seen),
            _ => [0..0, 0..0],
        }
    }

    /// What has changed in a mesh since `seen`, which is brought up to date.
    #[cfg(feature = "meshes")]
    pub fn catch_up_with_mesh(&mut self, slot: u32, seen: &mut MeshVersion) -> MeshEdits {
        match &mut self.0.nodes.body[slot as usize].content {
            Content::Mesh(mesh) => mesh.catch_up(seen),
            _ => MeshEdits::default(),
        }
    }

    /// Brings `seen` up to date with a tile layer, and returns what it was.
    #[cfg(feature = "tiles")]
    pub fn catch_up_with_tiles(&mut self, slot: u32, seen: &mut TileRevision) -> TileRevision {
        match &mut self.0.nodes.body[slot as usize].content {
            Content::TileLayer(layer) => layer.catch_up(seen),
            _ => *seen,
        }
    }

    /// Has the next [`sort`](Self::sort) place a row of a tile layer, at this height in the layer's own
    /// coordinates. The layer must be among the nodes that are sorted.
    #[cfg(feature = "tiles")]
    pub fn queue_row(&mut self, slot: u32, y: f64) {
        self.0.order.rows.queued.push((slot, y));
    }

    /// Readies the node in `slot` for searching, if it is a GPU layer.
    #[cfg(feature = "particles")]
    pub fn tidy_layer(&mut self, slot: u32) {
        if let Content::GpuLayer(layer) = &mut self.0.nodes.body[slot as usize].content {
            layer.tidy();
        }
    }

    /// The time on the shown stage's clock.
    pub fn time(&self) -> f64 {
        self.0.clock().time()
    }
}

impl Nodes {
    /// From the coordinates of a container's children to those of their space.
    #[inline]
    pub fn space_from_parent(&self, parent: u32) -> &DAffine2 {
        self.branch(parent).map_or(&DAffine2::IDENTITY, |branch| &branch.inherited.to_group)
    }

    /// From a node's own coordinates to those of its space.
    pub fn space_from_local(&self, slot: u32) -> DAffine2 {
        *self.space_from_parent(self.parent(slot)) * self.parent_from_local(slot)
    }

    /// Where a node's origin lies in its space.
    #[inline]
    pub fn pivot(&self, slot: u32) -> DVec2 {
        self.space_from_parent(self.parent(slot)).transform_point2(self.position[slot as usize])
    }

    /// The rectangle of its space that a node's drawing lies within.
    #[inline]
    pub fn reach(&self, slot: u32) -> Rect {
        self.shape[slot as usize].outline.bounds(self.pivot(slot))
    }

    /// The node in `slot`, if it is a tile layer.
    #[cfg(feature = "tiles")]
    pub fn tile_layer(&self, slot: u32) -> Option<&crate::TileLayer> {
        if let Content::TileLayer(layer) = self.content(slot) { Some(layer) } else { None }
    }

    /// The node in `slot`, if it is a mesh.
    #[cfg(feature = "meshes")]
    pub fn mesh(&self, slot: u32) -> Option<MeshReader<'_>> {
        if let Content::Mesh(mesh) = self.content(slot) { Some(MeshReader(mesh)) } else { None }
    }

    /// What the node in `slot` has recorded if it draws paths, and whether another may have the same.
    #[cfg(feature = "shapes")]
    #[inline]
    pub fn drawing(&self, slot: u32) -> Option<(&Drawing, bool)> {
        if let Content::Graphics(graphics) = self.content(slot) { Some(graphics.drawing()) } else { None }
    }

    /// The node in `slot`, if it is a text.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn text(&self, slot: u32) -> Option<TextReader<'_>> {
        if let Content::Text(text) = self.content(slot) { Some(TextReader(text)) } else { None }
    }

    /// Whether the handle names a living node.
    #[cfg(any(feature = "particles", feature = "effects"))]
    pub fn contains(&self, node: crate::NodeId) -> bool {
        self.check(node).is_ok()
    }

    /// The node in `slot`, if it is a GPU layer.
    #[cfg(feature = "particles")]
    pub fn gpu_layer(&self, slot: u32) -> Option<LayerReader<'_>> {
        if let Content::GpuLayer(layer) = self.content(slot) { Some(LayerReader(layer)) } else { None }
    }

    /// The node in `slot`, if it is an emitter.
    #[cfg(feature = "particles")]
    pub fn emitter(&self, slot: u32) -> Option<EmitterReader<'_>> {
        if let Content::Emitter(emitter) = self.content(slot) { Some(EmitterReader(emitter)) } else { None }
    }

    /// Whether moving a child of this container can change the order of drawing.
    #[inline]
    pub fn sorts_by_y(&self, parent: u32) -> bool {
        self.branch(parent).is_some_and(|branch| branch.sort_by_y)
    }

    /// Whether the node is a container that orders, or once ordered, nodes that it does not hold.
    pub fn is_layer(&self, slot: u32) -> bool {
        self.branch(slot).is_some_and(|branch| branch.is_layer)
    }
}
