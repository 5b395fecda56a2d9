//! A procedural node is a sprite of a shader texture, which `routes.rs` replaces as the cameras call for.

use std::sync::{Arc, Mutex};

use glam::{DVec2, dvec2};

use super::Recipe;
use crate::shading::{Shaded, Shading};
use crate::{Content, NodeMut, Picture, Result, SceneError, Texture};

/// Until it has been in a frame, it has one that every device can hold.
const SAFE_SIDE: u32 = 2048;

const NO_SHADER: SceneError = SceneError::Invalid("the node has been given a texture in place of its shader");

/// A rectangle that a shader fills: a generator, or any other filter, applied to white.
///
/// It is a sprite in every way. Its picture has as many pixels as the cameras see, and is kept for as
/// long as that of a [`ShaderTexture`](super::ShaderTexture), however the node moves, turns or fades.
#[derive(Clone, Debug)]
pub struct Procedural(Texture);

impl Procedural {
    /// One of this size in units.
    pub fn new(width: f64, height: f64, shader: impl Into<Shading>) -> Result<Self> {
        unseen(&Arc::new(Mutex::new(shader.into())), dvec2(width, height)).map(Self)
    }
}

impl Picture for Procedural {}

impl From<Procedural> for Content {
    fn from(node: Procedural) -> Self {
        Self::Sprite(node.0)
    }
}

impl Content {
    #[inline]
    pub(crate) fn is_procedural(&self) -> bool {
        self.recipe().is_some()
    }

    #[inline]
    pub(super) fn recipe(&self) -> Option<&Recipe> {
        let Self::Sprite(texture) = self else { return None };
        texture.source().recipe.as_deref().filter(|recipe| recipe.density.is_some())
    }
}

impl NodeMut<'_, Procedural> {
    /// Gives it another shader, or other parameters.
    pub fn set_shader(&mut self, shader: impl Into<Shading>) -> Result<&mut Self> {
        self.recipe()?.set(shader.into());
        Ok(self)
    }

    /// Edits or reads its parameters. It fails if they are of another type.
    pub fn edit_shader<T: Shaded, R>(&mut self, edit: impl FnOnce(&mut T) -> R) -> Result<R> {
        self.recipe()?.edit(edit)
    }

    /// Sets its size in units.
    pub fn set_size(&mut self, width: f64, height: f64) -> Result<&mut Self> {
        let (recipe, size) = (self.recipe()?, dvec2(width, height));
        if recipe.size != size {
            let texture = unseen(&recipe.shading, size)?;
            self.set_texture(&texture);
        }
        Ok(self)
    }

    fn recipe(&self) -> Result<&Recipe> {
        self.scene.nodes.content(self.slot).recipe().ok_or(NO_SHADER)
    }
}

fn unseen(shading: &Arc<Mutex<Shading>>, size: DVec2) -> Result<Texture> {
    if !(size.cmpgt(DVec2::ZERO).all() && size.is_finite()) {
        return Err(SceneError::Invalid(
            "a procedural node's width and height must be finite and above zero",
        ));
    }
    Ok(texture_for(shading, size, 0.0, SAFE_SIDE))
}

pub(super) fn texture_for(shading: &Arc<Mutex<Shading>>, size: DVec2, density: f64, longest: u32) -> Texture {
    let pixels = size * if density > 0.0 { density } else { 1.0 };
    let pixels = pixels.round().clamp(DVec2::ONE, DVec2::splat(longest.into())).as_uvec2();
    Texture::of_recipe(pixels, Recipe { shading: shading.clone(), size, density: Some(density) })
}
