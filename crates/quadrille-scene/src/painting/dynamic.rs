//! A texture with a queue of commands, as Phaser has it.

use std::sync::{Arc, Mutex, MutexGuard};

use glam::DVec2;

use super::{Painter, Placing};
use crate::texture::lock;
use crate::{
    Camera, CameraId, Color, Mask, MaskSource, NodeId, NodeMut, Rect, Result, Scene, Sprite, Texture,
    TileSprite,
};

type Command = Box<dyn FnMut(&mut Scene, &DynamicTexture) -> Result<()> + Send>;

/// A texture that can be painted. Commands wait in a queue until [`render`](Self::render), and see nodes as they
/// are then. Clones share the texture and the queue.
#[derive(Clone)]
pub struct DynamicTexture(Arc<Mutex<State>>);

struct State {
    texture: Texture,
    camera: Camera,
    queue: Vec<Command>,
    preserves: bool,
}

/// What a sprite of a [`DynamicTexture`] does in each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderMode {
    /// It shows the texture.
    #[default]
    Render,
    /// It runs the queue, and shows nothing.
    Redraw,
    /// It runs the queue, and shows the result.
    All,
}

impl DynamicTexture {
    /// A clear one, with a pixel to each unit.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_target(&Texture::render_target(width, height)?)
    }

    /// One that paints a [render target](Texture::render_target), which may have any resolution and sampling.
    pub fn with_target(target: &Texture) -> Result<Self> {
        target.is_whole_render_target().ok_or(super::NOT_PAINTABLE)?;
        let (texture, camera) = (target.clone(), Camera::for_painting(target));
        Ok(Self(Arc::new(Mutex::new(State { texture, camera, queue: Vec::new(), preserves: false }))))
    }

    /// The texture, to show or to read back.
    pub fn texture(&self) -> Texture {
        self.state().texture.clone()
    }

    /// Sets the scroll, zoom and rotation with which nodes are drawn, erased and captured.
    pub fn set_view(&self, scroll: DVec2, zoom: f64, rotation: f64) -> &Self {
        let camera = &mut self.state().camera;
        (camera.scroll, camera.zoom, camera.rotation) = (scroll, zoom, rotation);
        self
    }

    /// Keeps the queue after each [`render`](Self::render), to be run again. Turning this off empties it then.
    pub fn preserve(&self, preserves: bool) -> &Self {
        self.state().preserves = preserves;
        self
    }

    /// Queues [`Painter::fill`].
    pub fn fill(&self, color: Color, area: impl Into<Option<Rect>>) -> &Self {
        let area = area.into();
        self.queue(move |painter| Ok(painter.fill(color, area)))
    }

    /// Queues [`Painter::clear`].
    pub fn clear(&self, area: impl Into<Option<Rect>>) -> &Self {
        let area = area.into();
        self.queue(move |painter| Ok(painter.clear(area)))
    }

    /// Queues [`Painter::stamp`].
    pub fn stamp(&self, texture: &Texture, placing: Placing) -> &Self {
        let texture = texture.clone();
        self.queue(move |painter| Ok(painter.stamp(&texture, placing)))
    }

    /// Queues [`Painter::repeat`].
    pub fn repeat(&self, tiles: TileSprite, placing: Placing) -> &Self {
        self.queue(move |painter| Ok(painter.repeat(tiles.clone(), placing)))
    }

    /// Queues [`Painter::draw`].
    pub fn draw<K: 'static>(&self, node: NodeId<K>, placing: Placing) -> &Self {
        self.queue(move |painter| painter.draw(node, placing))
    }

    /// Queues [`Painter::erase`].
    pub fn erase<K: 'static>(&self, node: NodeId<K>, placing: Placing) -> &Self {
        self.queue(move |painter| painter.erase(node, placing))
    }

    /// Queues [`Painter::capture`].
    pub fn capture<K: 'static>(&self, node: NodeId<K>, camera: Option<CameraId>, placing: Placing) -> &Self {
        self.queue(move |painter| painter.capture(node, camera, placing))
    }

    /// Queues a call, which may edit the scene for the commands that follow it.
    pub fn callback(&self, mut call: impl FnMut(&mut Scene) + Send + 'static) -> &Self {
        self.state().queue.push(Box::new(move |scene, _| {
            call(scene);
            Ok(())
        }));
        self
    }

    /// Runs the queue. A command that fails does not stop the rest, and the first failure is returned.
    pub fn render(&self, scene: &mut Scene) -> Result<()> {
        let mut queue = std::mem::take(&mut self.state().queue);
        let outcome = queue.iter_mut().map(|command| command(scene, self)).fold(Ok(()), Result::and);
        let mut state = self.state();
        if !state.preserves {
            queue.clear();
        }
        queue.append(&mut state.queue);
        state.queue = queue;
        outcome
    }

    /// Gives it another size in pixels, keeping what fits of its picture. See [`Scene::resize_target`].
    pub fn resize(&self, scene: &mut Scene, width: u32, height: u32) -> Result<()> {
        let mut state = self.state();
        let texture = scene.resize_target(&state.texture, width, height)?;
        let Camera { scroll, zoom, rotation, .. } = state.camera;
        state.camera = Camera::for_painting(&texture);
        (state.camera.scroll, state.camera.zoom, state.camera.rotation) = (scroll, zoom, rotation);
        state.texture = texture;
        Ok(())
    }

    fn queue(
        &self,
        command: impl for<'a, 'b> Fn(&'a mut Painter<'b>) -> Result<&'a mut Painter<'b>> + Send + 'static,
    ) -> &Self {
        self.state().queue.push(Box::new(move |scene, own| {
            let state = own.state();
            let mut painter = scene.paint(&state.texture)?;
            painter.view = state.camera.view().screen_from_world(DVec2::ONE);
            command(&mut painter).map(drop)
        }));
        self
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }
}

impl NodeMut<'_, Sprite> {
    /// Makes it a render texture: it takes the picture of `dynamic`, and each frame does as `mode` says while
    /// it is visible on the shown stage. Commands that name destroyed nodes are then passed over.
    pub fn set_render_texture(&mut self, dynamic: &DynamicTexture, mode: RenderMode) -> &mut Self {
        let (id, redrawn) = (self.id(), &mut self.scene.easel.redrawn);
        let old = redrawn.iter().position(|entry| entry.0 == id).map(|at| redrawn.remove(at).2);
        redrawn.extend((mode != RenderMode::Render).then(|| (id, dynamic.clone(), mode)));
        self.scene.nodes.hold((old == Some(RenderMode::Redraw)).then_some(id.any()), -1);
        self.scene.nodes.hold((mode == RenderMode::Redraw).then_some(id.any()), 1);
        self.set_texture(&dynamic.texture())
    }
}

impl Scene {
    /// A render target like `target` with another size in pixels, holding what fits of its picture. It takes the
    /// old one's place in every sprite, stamp, nine-slice, tile sprite and node's mask of this scene.
    pub fn resize_target(&mut self, target: &Texture, width: u32, height: u32) -> Result<Texture> {
        let resized = Texture::render_target(width, height)?
            .with_sampling(target.sampling())
            .with_resolution(target.resolution())?;
        self.paint(&resized)?.stamp(target, Placing { origin: Some(DVec2::ZERO), ..Placing::default() });
        for slot in 0..self.nodes.slots() as u32 {
            if self.nodes.content(slot).texture() == Some(target) {
                self.nodes.show(slot, &resized);
            }
            if let Some(mask) = self.nodes.effects(slot).and_then(|effects| effects.mask.clone())
                && mask.source == MaskSource::Texture(target.clone())
            {
                self.nodes.effects_mut(slot).mask =
                    Some(Mask { source: MaskSource::Texture(resized.clone()), ..mask });
            }
        }
        Ok(resized)
    }

    pub(super) fn redraw_render_textures(&mut self) {
        self.easel.redrawn.retain(|(node, ..)| self.nodes.check(*node).is_ok());
        let mut index = 0;
        while let Some((node, dynamic, _)) = self.easel.redrawn.get(index).cloned() {
            index += 1;
            if self.is_drawn(node) {
                _ = dynamic.render(self);
            }
        }
    }

    /// Whether a node is on the shown stage, and neither it nor anything above it is hidden.
    pub fn is_drawn<K>(&self, node: NodeId<K>) -> bool {
        let nodes = &self.nodes;
        nodes.check(node).is_ok()
            && nodes.is_within(node.slot, self.root().slot)
            && nodes.lineage(node.slot).all(|above| nodes.body[above as usize].visible)
    }
}
