//! A small renderer that hands back its frames, and short ways to put things in front of it.

use anyhow::{Result, ensure};
use glam::{DVec2, dvec2};
use quadrille::prelude::*;
use quadrille::{CameraId, Content, NodeMut, Picture as PictureKind};

use crate::host::next_task;
use crate::picture::Picture;

/// The width and height that a screen starts with.
pub const SIDE: u32 = 48;
pub const MIDDLE: DVec2 = DVec2::splat(SIDE as f64 / 2.0);

/// Every eighth of a pixel on each axis, with the exact halves alone and together.
pub const OFFSETS: [DVec2; 9] = [
    dvec2(0.0, 0.0),
    dvec2(0.125, 0.75),
    dvec2(0.25, 0.375),
    dvec2(0.375, 0.5),
    dvec2(0.5, 0.5),
    dvec2(0.5, 0.125),
    dvec2(0.625, 0.875),
    dvec2(0.75, 0.25),
    dvec2(0.875, 0.625),
];

pub const SAMPLINGS: [Sampling; 3] = [Sampling::Linear, Sampling::Nearest, Sampling::PixelArt];
pub const BLEND_MODES: [BlendMode; 5] = {
    use BlendMode::*;
    [Normal, Add, Multiply, Screen, Erase]
};
pub const TINT_MODES: [TintMode; 8] = TintMode::ALL;

pub struct Screen {
    pub renderer: Renderer,
}

impl Screen {
    /// An opaque one with this background.
    pub async fn new(backend: Backend, background: Color) -> Result<Self> {
        Self::open(RendererOptions { backend, background, ..Default::default() }).await
    }

    pub async fn transparent(backend: Backend) -> Result<Self> {
        Self::open(RendererOptions { backend, transparent: true, ..Default::default() }).await
    }

    async fn open(options: RendererOptions) -> Result<Self> {
        let mut renderer = Renderer::headless(SIDE, SIDE, options).await?;
        renderer.optimisations_mut().poison = true;
        Ok(Self { renderer })
    }

    /// Returns once it has a new one.
    pub async fn lose_device(&mut self) -> Result<()> {
        self.renderer.lose_device()?;
        ensure!(self.renderer.is_lost(), "the device was not lost");
        while !self.renderer.recover()? {
            next_task().await;
        }
        Ok(())
    }

    pub async fn show(&mut self, scene: &mut Scene) -> Result<Picture> {
        Ok(Picture::from(&self.renderer.capture(scene)?.await?))
    }
}

pub trait Staging {
    /// Adds a picture with its top left at `x`, `y`.
    fn put<K: PictureKind + Into<Content>>(&mut self, content: K, x: f64, y: f64) -> NodeMut<'_, K>;

    /// Adds a sprite of one colour that covers `rect`.
    fn put_rect(&mut self, rect: Rect, color: Color) -> NodeMut<'_, Sprite>;

    /// Gives a container enough empty children that it is moved as a whole, not child by child.
    fn make_group(&mut self, container: NodeId<Container>) -> Result<()>;

    /// Has what the main camera sees drawn into `target` instead, by a camera that is returned, and
    /// puts a stamp of the target in its place.
    fn pass_through(&mut self, target: &Texture) -> Result<(CameraId, NodeId<Stamp>)>;
}

impl Staging for Scene {
    fn put<K: PictureKind + Into<Content>>(&mut self, content: K, x: f64, y: f64) -> NodeMut<'_, K> {
        let mut node = self.add(content);
        node.set_origin(0.0, 0.0).set_position(x, y);
        node
    }

    fn put_rect(&mut self, rect: Rect, color: Color) -> NodeMut<'_, Sprite> {
        let mut node =
            self.put(Sprite::new(&crate::art::solid(1, 1, color).texture()), rect.min.x, rect.min.y);
        node.set_scale(rect.size().x, rect.size().y);
        node
    }

    fn make_group(&mut self, container: NodeId<Container>) -> Result<()> {
        Ok((0..2048).try_for_each(|_| self.add_to(container, Container).map(drop))?)
    }

    fn pass_through(&mut self, target: &Texture) -> Result<(CameraId, NodeId<Stamp>)> {
        let (main, camera) = (self.main_camera_id(), self.add_camera(Camera::with_target(target)?));
        for child in self.node(self.root())?.children() {
            let mut child = self.node_mut(child)?;
            let is_in_another_target = child.get().is_hidden_from(main);
            child.set_hidden_from(if is_in_another_target { camera } else { main }, true);
        }
        let others: Vec<_> = self.cameras().map(|(id, _)| id).filter(|&id| id != main).collect();
        let mut stamp = self.put(Stamp::new(target), 0.0, 0.0);
        for other in others {
            stamp.set_hidden_from(other, true);
        }
        Ok((camera, stamp.id()))
    }
}
