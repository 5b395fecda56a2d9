use glam::{DAffine2, DVec2};

use super::Painting;
use super::copy::{Copying, copy_tree};
use crate::geometry::turn_and_scale;
use crate::{
    AnyNode, BlendMode, CameraId, Color, Content, NodeId, NodeMut, Rect, Result, Scene, Sprite, Texture,
    TileSprite,
};

/// Where and how something is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// Moves it.
    pub position: DVec2,
    /// Turns it clockwise.
    pub rotation: f64,
    /// Scales it.
    pub scale: DVec2,
    /// For a stamp or a repeat, the point that those refer to, in fractions of its box. By default that is a
    /// stamp's pivot or middle, and a repeat's top left.
    pub origin: Option<DVec2>,
    /// Fades it.
    pub alpha: f64,
    /// Multiplies its colour.
    pub tint: Color,
    /// How it meets what the texture holds. By default a node keeps its own mode.
    pub blend_mode: Option<BlendMode>,
}

impl Default for Placing {
    fn default() -> Self {
        Self::at(0.0, 0.0)
    }
}

impl Placing {
    /// Moved, and otherwise as it is.
    pub const fn at(x: f64, y: f64) -> Self {
        let (position, scale) = (DVec2::new(x, y), DVec2::ONE);
        Self {
            position,
            rotation: 0.0,
            scale,
            origin: None,
            alpha: 1.0,
            tint: Color::WHITE,
            blend_mode: None,
        }
    }

    fn transform(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(turn_and_scale(self.rotation, self.scale), self.position)
    }
}

/// Paints into one texture, in its units. See [`Scene::paint`].
pub struct Painter<'a> {
    scene: &'a mut Scene,
    /// Applies to the nodes that are drawn, as a camera would.
    pub view: DAffine2,
}

impl<'a> Painter<'a> {
    pub(super) fn new(scene: &'a mut Scene) -> Self {
        Self { scene, view: DAffine2::IDENTITY }
    }

    /// Lays a colour over an area, or over everything.
    pub fn fill(&mut self, color: Color, area: impl Into<Option<Rect>>) -> &mut Self {
        self.cover(area.into(), color, BlendMode::Normal)
    }

    /// Makes an area clear, or everything.
    pub fn clear(&mut self, area: impl Into<Option<Rect>>) -> &mut Self {
        if let Some(area) = area.into() {
            return self.cover(Some(area), Color::WHITE, BlendMode::Erase);
        }
        let painting = self.painting();
        painting.clears = true;
        painting.scene.empty();
        self
    }

    /// Paints a texture once.
    pub fn stamp(&mut self, texture: &Texture, placing: Placing) -> &mut Self {
        self.put(Sprite::new(texture).into(), &placing)
    }

    /// Paints a rectangle of copies of a texture.
    pub fn repeat(&mut self, tiles: TileSprite, placing: Placing) -> &mut Self {
        self.put(tiles.into(), &Placing { origin: placing.origin.or(Some(DVec2::ZERO)), ..placing })
    }

    /// Paints a node and all that it holds, where it stands within its parent. It need not be on a stage, or
    /// visible. It is not lit just because its parent is.
    pub fn draw<K>(&mut self, node: NodeId<K>, placing: Placing) -> Result<&mut Self> {
        let slot = self.scene.nodes.check(node)?;
        Ok(self.copy(slot, Copying::under(self.view * placing.transform()), &placing))
    }

    /// Clears what [`draw`](Self::draw) would cover.
    pub fn erase<K>(&mut self, node: NodeId<K>, placing: Placing) -> Result<&mut Self> {
        self.draw(node, Placing { blend_mode: Some(BlendMode::Erase), ..placing })
    }

    /// Paints a node where it stands in the world, or where a camera shows it in its viewport. It is lit as it is there.
    pub fn capture<K>(
        &mut self,
        node: NodeId<K>,
        camera: Option<CameraId>,
        placing: Placing,
    ) -> Result<&mut Self> {
        let slot = self.scene.nodes.check(node)?;
        let mut copying =
            Copying::under(self.view * placing.transform() * self.scene.nodes.world_from_parent(slot));
        #[cfg(feature = "lighting")]
        {
            copying.is_in_place = true;
        }
        if let Some(camera) = camera {
            let view = self.scene.camera(camera)?.view();
            copying.camera =
                Some((camera, view, placing.transform() * DAffine2::from_translation(-view.viewport.min)));
            self.scene.settle();
        }
        Ok(self.copy(slot, copying, &placing))
    }

    fn copy(&mut self, slot: u32, copying: Copying, placing: &Placing) -> &mut Self {
        let has_one_mode = placing.blend_mode == Some(BlendMode::Erase);
        let mut copy = self.copy_of(slot, &Copying { has_one_mode, ..copying });
        let own = (copy.get().alpha(), copy.get().tint().to_vec4(), copy.get().blend_mode());
        copy.set_alpha(own.0.min(1.0) * placing.alpha)
            .set_tint(Color::from_vec4(own.1 * placing.tint.to_vec4()))
            .set_blend_mode(placing.blend_mode.or(own.2));
        self
    }

    pub(super) fn copy_of(&mut self, slot: u32, copying: &Copying) -> NodeMut<'_> {
        // Each lit copy has its own lights, which must not fall on another.
        #[cfg(feature = "lighting")]
        if self.scene.nodes.exposure_of_copy(slot, copying).is_some() {
            let (ambient, last) = (self.scene.ambient_light(), &self.painting().scene);
            if let Some(target) = last.main_camera().target().filter(|_| last.easel.is_lit_painting).cloned()
            {
                self.scene.begin_painting(&target);
            }
            let scene = &mut self.painting().scene;
            scene.easel.is_lit_painting = true;
            scene.set_ambient_light(ambient);
        }
        let mut waiting = std::mem::take(&mut self.scene.easel.waiting);
        let copy =
            waiting.last_mut().map(|painting| copy_tree(self.scene, slot, copying, &mut painting.scene));
        self.scene.easel.waiting = waiting;
        self.painting().scene.at(copy.unwrap_or_else(|| unreachable!("a painter has a painting")))
    }

    fn cover(&mut self, area: Option<Rect>, tint: Color, mode: BlendMode) -> &mut Self {
        let whole = self.painting().scene.main_camera().target().map(|target| Rect::from_size(target.size()));
        let area = area.or(whole).unwrap_or_default();
        let white = self.scene.easel.white.get_or_insert_with(Texture::white).clone();
        let placing = Placing { scale: area.size(), tint, blend_mode: Some(mode), ..Placing::default() };
        self.stamp(&white, Placing { position: area.min, origin: Some(DVec2::ZERO), ..placing })
    }

    fn put(&mut self, content: Content, placing: &Placing) -> &mut Self {
        let scene = &mut self.painting().scene;
        let slot = scene.add_content(scene.root().slot, content);
        scene.nodes.body[slot as usize].origin = placing.origin;
        scene
            .at(slot)
            .set_position(placing.position.x, placing.position.y)
            .set_rotation(placing.rotation)
            .set_scale(placing.scale.x, placing.scale.y)
            .set_alpha(placing.alpha)
            .set_tint(placing.tint)
            .set_blend_mode(placing.blend_mode);
        self
    }

    fn painting(&mut self) -> &mut Painting {
        self.scene.easel.waiting.last_mut().unwrap_or_else(|| unreachable!("a painter has a painting"))
    }
}

impl Scene {
    pub(crate) fn add_content(&mut self, parent: u32, content: Content) -> u32 {
        let slot = self.create_content(content);
        self.nodes.attach(parent, slot, None).unwrap_or_else(|_| unreachable!("a new node holds nothing"));
        slot
    }

    pub(crate) fn at(&mut self, slot: u32) -> NodeMut<'_, AnyNode> {
        NodeMut { scene: self, slot, kind: std::marker::PhantomData }
    }
}
