use std::marker::PhantomData;

use glam::{DVec2, dvec2};

use crate::animation::Players;
use crate::display::{Order, Spaces};
use crate::node::Nodes;
use crate::stage::Stage;
use crate::{
    Camera, CameraId, Clock, Container, Content, Event, Kind, NodeId, NodeMut, NodeRef, RawColumns, Result,
    SceneError, StageId,
};

/// Everything there is to draw: a tree of nodes, cameras and a clock.
///
/// A scene starts with one *stage*, which is all that most games need. More stages, such as a
/// menu beside the game, each have a tree, cameras and a clock of their own. Methods that take no
/// handle act on the stage that is [shown](Self::show).
pub struct Scene {
    pub(crate) nodes: Nodes,
    pub(crate) spaces: Spaces,
    pub(crate) players: Players,
    #[cfg(feature = "particles")]
    pub(crate) emitters: crate::particles::Emitters,
    pub(crate) stages: Vec<Stage>,
    pub(crate) shown: usize,
    pub(crate) order: Order,
    #[cfg(feature = "painting")]
    pub(crate) easel: crate::painting::Easel,
    /// Some may have been destroyed.
    #[cfg(feature = "externs")]
    pub(crate) externs: Vec<NodeId>,
    /// The same holds for these.
    #[cfg(feature = "lighting")]
    pub(crate) fixtures: Vec<NodeId>,
    #[cfg(feature = "lighting")]
    pub(crate) tile_layers: Vec<NodeId>,
    #[cfg(feature = "text")]
    pub(crate) font_epoch: u32,
    #[cfg(feature = "user-shaders")]
    pub(crate) shader_epoch: u32,
    events: Vec<Event>,
    /// The last that any stage was given, which a new stage starts with.
    view_size: Option<DVec2>,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

/// # Nodes
impl Scene {
    /// An empty scene with one camera, which shows world (0, 0) at the top left.
    pub fn new() -> Self {
        let mut scene = Self {
            nodes: Nodes::default(),
            spaces: Spaces::default(),
            players: Players::default(),
            #[cfg(feature = "particles")]
            emitters: Default::default(),
            stages: Vec::new(),
            shown: 0,
            order: Order::default(),
            #[cfg(feature = "painting")]
            easel: Default::default(),
            #[cfg(feature = "externs")]
            externs: Vec::new(),
            #[cfg(feature = "lighting")]
            fixtures: Vec::new(),
            #[cfg(feature = "lighting")]
            tile_layers: Vec::new(),
            #[cfg(feature = "text")]
            font_epoch: quadrille_text::font_epoch(),
            #[cfg(feature = "user-shaders")]
            shader_epoch: crate::user_shaders::shader_epoch(),
            events: Vec::new(),
            view_size: None,
        };
        scene.add_stage();
        scene
    }

    /// The container at the top of the tree.
    pub fn root(&self) -> NodeId<Container> {
        self.stage().root
    }

    /// Makes a node that is in no container, and so is not yet drawn.
    pub fn create<K: Kind + Into<Content>>(&mut self, content: K) -> NodeMut<'_, K> {
        let slot = self.create_content(content.into());
        NodeMut { scene: self, slot, kind: PhantomData }
    }

    #[inline]
    pub(crate) fn create_content(&mut self, content: Content) -> u32 {
        let slot = self.nodes.create(content);
        #[cfg(feature = "particles")]
        self.emitters.meet(slot, &mut self.nodes);
        #[cfg(feature = "lighting")]
        self.meet_for_lighting(slot);
        #[cfg(feature = "painting")]
        if let Content::CaptureFrame(_) = self.nodes.content(slot) {
            self.nodes.effects_mut(slot);
        }
        #[cfg(feature = "externs")]
        if let Content::Extern(_) = self.nodes.content(slot) {
            self.externs.push(self.nodes.id(slot));
        }
        #[cfg(feature = "procedural")]
        if self.nodes.content(slot).is_procedural() {
            self.easel.procedurals.push(crate::procedural::Routed::new(self.nodes.id(slot)));
        }
        slot
    }

    /// Makes a node at the end of the root container.
    pub fn add<K: Kind + Into<Content>>(&mut self, content: K) -> NodeMut<'_, K> {
        self.add_to(self.root(), content).unwrap_or_else(|_| unreachable!("the root is permanent"))
    }

    /// Makes a node at the end of `parent`.
    pub fn add_to<K: Kind + Into<Content>>(
        &mut self,
        parent: NodeId<Container>,
        content: K,
    ) -> Result<NodeMut<'_, K>> {
        let parent = self.nodes.check(parent)?;
        let node = self.create(content);
        node.scene.nodes.attach(parent, node.slot, None)?;
        Ok(node)
    }

    /// Moves `child` to the end of `parent`. Its own position, rotation and scale are kept.
    pub fn attach<K>(&mut self, parent: NodeId<Container>, child: NodeId<K>) -> Result<()> {
        self.nodes.attach(self.nodes.check(parent)?, self.movable(child.any())?, None)
    }

    /// Moves `child` into `parent`, with `index` of its other children before it.
    pub fn attach_at<K>(&mut self, parent: NodeId<Container>, child: NodeId<K>, index: usize) -> Result<()> {
        self.nodes.attach(self.nodes.check(parent)?, self.movable(child.any())?, Some(index))
    }

    /// Takes a node out of its container, keeping it for later.
    pub fn detach<K>(&mut self, node: NodeId<K>) -> Result<()> {
        self.movable(node.any()).map(|slot| self.nodes.detach(slot))
    }

    /// Removes a node and everything in it for good.
    pub fn destroy<K>(&mut self, node: NodeId<K>) -> Result<()> {
        self.movable(node.any()).map(|slot| self.destroy_slot(slot))
    }

    /// Whether the handle names a living node of this scene.
    pub fn contains<K>(&self, node: NodeId<K>) -> bool {
        self.nodes.check(node).is_ok()
    }

    /// How many nodes there are, on every stage and on none, roots included.
    pub fn node_count(&self) -> usize {
        self.nodes.count()
    }

    /// Reads a node.
    #[inline]
    pub fn node<K>(&self, node: NodeId<K>) -> Result<NodeRef<'_, K>> {
        Ok(NodeRef { slot: self.nodes.check(node)?, scene: self, kind: PhantomData })
    }

    /// Edits a node.
    #[inline]
    pub fn node_mut<K>(&mut self, node: NodeId<K>) -> Result<NodeMut<'_, K>> {
        Ok(NodeMut { slot: self.nodes.check(node)?, scene: self, kind: PhantomData })
    }

    /// The same handle as kind `K`, if the node is of that kind.
    pub fn cast<K: Kind>(&self, node: NodeId<impl Kind>) -> Result<NodeId<K>> {
        self.node_in_slot(self.nodes.check(node)?)
    }

    /// The handle of the node in a slot, for bindings that keep only slots.
    pub fn node_in_slot<K: Kind>(&self, slot: u32) -> Result<NodeId<K>> {
        match self.nodes.generation.get(slot as usize) {
            None | Some(0) => Err(SceneError::StaleNode),
            Some(_) if K::matches(self.nodes.content(slot)) => Ok(self.nodes.typed_id(slot)),
            Some(_) => Err(SceneError::WrongKind { expected: K::NAME }),
        }
    }

    /// The columns that bindings write without a call.
    pub fn raw_columns(&mut self) -> RawColumns {
        self.nodes.raw_columns()
    }

    fn movable(&self, node: NodeId) -> Result<u32> {
        if self.stages.iter().any(|stage| stage.root == node) {
            return Err(SceneError::Permanent("a root container"));
        }
        self.nodes.check(node)
    }

    pub(crate) fn destroy_slot(&mut self, top: u32) {
        self.nodes.detach(top);
        let mut pending = Vec::new();
        let mut next = Some(top);
        while let Some(slot) = next {
            pending.extend_from_slice(self.nodes.children(slot));
            self.spaces.leave(slot, &mut self.nodes);
            self.players.remove(slot);
            self.nodes.release(slot);
            next = pending.pop();
        }
    }
}

/// # Cameras
impl Scene {
    /// The first camera, which every stage has.
    pub fn main_camera(&self) -> &Camera {
        &self.stage().cameras[0].1
    }

    /// The first camera, to edit.
    pub fn main_camera_mut(&mut self) -> &mut Camera {
        let stage = self.stage_mut();
        stage.cameras[0].1.join(stage.clock.time, stage.view_size)
    }

    /// The first camera's handle.
    pub fn main_camera_id(&self) -> CameraId {
        self.stage().cameras[0].0
    }

    /// Adds a camera that draws after the others.
    pub fn add_camera(&mut self, camera: Camera) -> CameraId {
        self.stage_mut().add_camera(camera)
    }

    /// Removes any camera but a main one, which can only be made invisible.
    pub fn remove_camera(&mut self, camera: CameraId) -> Result<Camera> {
        match self.find_camera(camera)? {
            (_, 0) => Err(SceneError::Permanent("a main camera")),
            (stage, index) => Ok(self.stages[stage].cameras.remove(index).1),
        }
    }

    /// The cameras, in drawing order.
    pub fn cameras(&self) -> impl DoubleEndedIterator<Item = (CameraId, &Camera)> {
        self.stage().cameras.iter().map(|(id, camera)| (*id, camera))
    }

    /// Reads a camera.
    pub fn camera(&self, camera: CameraId) -> Result<&Camera> {
        self.find_camera(camera).map(|(stage, index)| &self.stages[stage].cameras[index].1)
    }

    /// Edits a camera.
    pub fn camera_mut(&mut self, camera: CameraId) -> Result<&mut Camera> {
        let (stage, index) = self.find_camera(camera)?;
        let stage = &mut self.stages[stage];
        Ok(stage.cameras[index].1.join(stage.clock.time, stage.view_size))
    }

    /// Tells the cameras how large the surface is, in units. A renderer does so each frame.
    pub fn set_view_size(&mut self, width: f64, height: f64) {
        self.view_size = Some(dvec2(width, height));
        let stage = &mut self.stages[self.shown];
        stage.view_size = self.view_size;
        for (_, camera) in &mut stage.cameras {
            camera.join(stage.clock.time, stage.view_size);
        }
    }

    pub(crate) fn find_camera(&self, camera: CameraId) -> Result<(usize, usize)> {
        let place = |(at, stage): (usize, &Stage)| {
            Some((at, stage.cameras.iter().position(|(id, _)| *id == camera)?))
        };
        self.stages.iter().enumerate().find_map(place).ok_or(SceneError::StaleCamera)
    }
}

/// # Time
impl Scene {
    /// The clock.
    pub fn clock(&self) -> &Clock {
        &self.stage().clock
    }

    /// The clock, to pause or scale.
    pub fn clock_mut(&mut self) -> &mut Clock {
        &mut self.stage_mut().clock
    }

    /// Moves the clock on by `seconds` of real time, and returns how far it went.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        let Clock { paused, scale, time } = *self.clock();
        let step = if paused || !(time + seconds * scale).is_finite() { 0.0 } else { seconds * scale };
        self.set_time(time + step);
        step
    }

    /// Sets the clock, forwards or back, and brings animations, emitters and camera effects to that time.
    /// A time that is not finite leaves the clock as it is.
    pub fn set_time(&mut self, time: f64) {
        self.events.clear();
        self.settle();
        self.players.bind(&self.nodes, &self.stages);
        let stage = &mut self.stages[self.shown];
        #[cfg(feature = "particles")]
        {
            let step = if time.is_finite() { time - stage.clock.time } else { 0.0 };
            self.emitters.tick(stage.root.slot, step, &mut self.nodes, &mut self.events);
        }
        if time.is_finite() {
            stage.clock.time = time;
        }
        self.players.play_to(stage.root.slot, stage.clock.time, &mut self.nodes, &mut self.events);
        for (id, camera) in &mut stage.cameras {
            camera.join(stage.clock.time, stage.view_size);
            camera.run_effects(|effect| self.events.push(Event::EffectEnded(*id, effect)));
        }
    }

    /// What happened in the last [`advance`](Self::advance) or [`set_time`](Self::set_time).
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

/// # Stages
impl Scene {
    /// Adds an empty stage, without showing it.
    pub fn add_stage(&mut self) -> StageId {
        let root = self.create(Container).id();
        self.nodes.make_root(root.slot);
        let mut stage = Stage {
            root,
            cameras: Vec::new(),
            clock: Clock::default(),
            view_size: self.view_size,
            #[cfg(feature = "lighting")]
            ambient_light: crate::lighting::DEFAULT_AMBIENT,
        };
        stage.add_camera(Camera::default());
        self.stages.push(stage);
        StageId(root)
    }

    /// The stage that is drawn, and that methods without a handle act on.
    pub fn shown(&self) -> StageId {
        StageId(self.root())
    }

    /// Makes `stage` the one that is drawn and that methods without a handle act on.
    pub fn show(&mut self, stage: StageId) -> Result<()> {
        self.find_stage(stage).map(|at| self.shown = at)
    }

    /// Destroys a stage that is not shown, with its nodes and cameras.
    pub fn remove_stage(&mut self, stage: StageId) -> Result<()> {
        let at = self.find_stage(stage)?;
        if at == self.shown {
            return Err(SceneError::Permanent("the stage that is shown"));
        }
        // Animations on nodes that have left the stage need its clock to know how far they got.
        self.settle();
        self.players.bind(&self.nodes, &self.stages);
        self.stages.remove(at);
        self.shown -= usize::from(at < self.shown);
        self.destroy_slot(stage.0.slot);
        Ok(())
    }

    fn find_stage(&self, stage: StageId) -> Result<usize> {
        self.stages.iter().position(|other| other.root == stage.0).ok_or(SceneError::StaleStage)
    }

    #[inline]
    pub(crate) fn stage(&self) -> &Stage {
        &self.stages[self.shown]
    }

    pub(crate) fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stages[self.shown]
    }
}
