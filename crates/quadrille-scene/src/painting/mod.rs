//! Painting into textures.
//!
//! A command copies what it draws into a small scene of its own, a *painting*. The next frame draws each painting
//! into its texture, in order, before anything else. So a command sees nodes as they are when it is given,
//! everything that a camera can draw can be painted, and ten thousand stamps are one draw.

mod cache;
mod copy;
mod dynamic;
mod painter;

pub(crate) use cache::Cache;
pub use dynamic::{DynamicTexture, RenderMode};
pub use painter::{Painter, Placing};

use crate::{Camera, NodeId, Result, Scene, SceneError, Sprite, Texture};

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

/// What a scene has yet to paint.
#[derive(Default)]
pub(crate) struct Easel {
    waiting: Vec<Painting>,
    spares: Vec<Painting>,
    /// The render textures that run their commands in each frame.
    redrawn: Vec<(NodeId<Sprite>, DynamicTexture, RenderMode)>,
    /// What fills are made of.
    white: Option<Texture>,
}

/// # Painting
impl Scene {
    /// Paints into a [render target](Texture::render_target), over what it holds. The next frame shows it.
    pub fn paint(&mut self, target: &Texture) -> Result<Painter<'_>> {
        target.is_whole_render_target().ok_or(NOT_PAINTABLE)?;
        target.source().count_change();
        let (time, easel) = (self.clock().time(), &mut self.easel);
        let continues = |last: &Painting| {
            last.scene.main_camera().target() == Some(target) && last.scene.clock().time() == time
        };
        if !easel.waiting.last().is_some_and(continues) {
            let mut scene = easel.spares.pop().map_or_else(Scene::new, |spare| spare.scene);
            *scene.main_camera_mut() = Camera::for_painting(target);
            scene.stage_mut().clock.time = time;
            easel.waiting.push(Painting { scene, clears: false });
        }
        Ok(Painter::new(self))
    }

    /// Hands a renderer what is to be painted, in order. With `for_frame`, that includes render textures and
    /// caches, for which it gives its pixel ratio and a number that no other device has had.
    pub fn take_paintings(&mut self, for_frame: Option<(f64, u64)>, paintings: &mut Vec<Painting>) {
        if let Some((pixel_ratio, device)) = for_frame {
            self.redraw_render_textures();
            self.hold_camera_masks();
            self.refresh_caches(pixel_ratio, device);
        }
        paintings.append(&mut self.easel.waiting);
    }

    /// Takes back paintings that have been drawn.
    pub fn return_paintings(&mut self, paintings: &mut Vec<Painting>) {
        // The last to be returned is the first to be lent, so a steady frame gives each its old place.
        while let Some(mut painting) = paintings.pop() {
            if paintings.len() + self.easel.spares.len() < MOST_SPARES {
                painting.scene.empty();
                *painting.scene.main_camera_mut() = Camera::default();
                self.easel.spares.push(painting);
            }
        }
    }

    fn empty(&mut self) {
        while let Some(&child) = self.nodes.children(self.root().slot).last() {
            self.destroy_slot(child);
        }
    }
}
