//! Painting into textures.
//!
//! A command copies what it draws into a small scene of its own, a *painting*. The next frame draws each painting
//! into its texture, in order, before anything else. So a command sees nodes as they are when it is given,
//! everything that a camera can draw can be painted, and ten thousand stamps are one draw.

mod cache;
mod copy;
mod dynamic;
#[cfg(feature = "lighting")]
mod lights;
mod painter;

pub(crate) use cache::Cache;
#[cfg(feature = "procedural")]
pub(crate) use cache::density_after;
pub use dynamic::{DynamicTexture, RenderMode};
pub use painter::{Painter, Placing};

use crate::{Camera, CameraId, NodeId, Result, Scene, SceneError, Sprite, Texture};

const NOT_PAINTABLE: SceneError = SceneError::Invalid("only the whole of a render target can be painted");
/// More spent paintings than this are not kept for reuse.
const MOST_SPARES: usize = 8;

/// A scene whose camera is to draw once into a texture, for renderers.
pub struct Painting {
    /// What to draw.
    pub scene: Scene,
    /// Whether the texture is emptied first.
    pub clears: bool,
}

impl Painting {
    /// Lets go of its target and of all that it draws.
    pub fn wipe(&mut self) {
        self.scene.empty();
        *self.scene.main_camera_mut() = Camera::default();
    }
}

/// What a scene has yet to paint.
#[derive(Default)]
pub(crate) struct Easel {
    waiting: Vec<Painting>,
    spares: Vec<Painting>,
    /// The render textures that run their commands in each frame.
    redrawn: Vec<(NodeId<Sprite>, DynamicTexture, RenderMode)>,
    /// What fills are made of.
    pub white: Option<Texture>,
    /// Whether its scene is a painting that has lit nodes.
    #[cfg(feature = "lighting")]
    is_lit_painting: bool,
    /// The procedural nodes, and some that have been destroyed.
    #[cfg(feature = "procedural")]
    pub procedurals: Vec<crate::procedural::Routed>,
}

/// # Painting
impl Scene {
    /// Paints into a [render target](Texture::render_target), over what it holds. The next frame shows it.
    pub fn paint(&mut self, target: &Texture) -> Result<Painter<'_>> {
        target.is_whole_render_target().ok_or(NOT_PAINTABLE)?;
        target.source().count_change();
        let time = self.clock().time();
        let continues = |last: &Painting| {
            last.scene.main_camera().target() == Some(target) && last.scene.clock().time() == time
        };
        if !self.easel.waiting.last().is_some_and(continues) {
            self.begin_painting(target);
        }
        Ok(Painter::new(self))
    }

    /// Hands a renderer what is to be painted, in order. With `for_frame`, that includes render textures and
    /// caches, for which it gives its pixel ratio, a number that no other device has had, and the longest side of
    /// that device's textures. Nothing may edit the scene until they are returned.
    pub fn take_paintings(&mut self, for_frame: Option<(f64, u64, u32)>, paintings: &mut Vec<Painting>) {
        if let Some((pixel_ratio, device, _texture_size)) = for_frame {
            self.redraw_render_textures();
            #[cfg(feature = "procedural")]
            self.route_procedurals(pixel_ratio, _texture_size);
            self.hold_camera_masks();
            self.refresh_caches(pixel_ratio, device);
        }
        paintings.append(&mut self.easel.waiting);
    }

    /// Takes back paintings that have been drawn. `discard` is told of the cameras that will not be seen again.
    pub fn return_paintings(&mut self, paintings: &mut Vec<Painting>, mut discard: impl FnMut(CameraId)) {
        #[cfg(feature = "procedural")]
        self.restore_procedurals();
        // The last to be returned is the first to be lent, so a steady frame gives each its old place.
        while let Some(mut painting) = paintings.pop() {
            if paintings.len() + self.easel.spares.len() < MOST_SPARES {
                painting.wipe();
                self.easel.spares.push(painting);
            } else {
                discard(painting.scene.main_camera_id());
            }
        }
    }

    fn begin_painting(&mut self, target: &Texture) {
        let mut scene = self.easel.spares.pop().map_or_else(Scene::new, |spare| spare.scene);
        *scene.main_camera_mut() = Camera::for_painting(target);
        scene.stage_mut().clock.time = self.clock().time();
        self.easel.waiting.push(Painting { scene, clears: false });
    }

    fn empty(&mut self) {
        #[cfg(feature = "lighting")]
        {
            self.easel.is_lit_painting = false;
        }
        #[cfg(feature = "procedural")]
        self.easel.procedurals.clear();
        while let Some(&child) = self.nodes.children(self.root().slot).last() {
            self.destroy_slot(child);
        }
    }
}
