use std::sync::{Arc, Mutex};

use super::Recipe;
use crate::shading::{Shaded, Shading};
use crate::{Image, Result, Texture};

/// A texture that a shader fills: a generator, or any other filter, applied to white.
///
/// Any node or filter can use it. A frame that does so paints it first, if its parameters or their textures have
/// changed, if it follows the clock and that has moved, or if the device is new. Clones share the parameters.
#[derive(Clone, Debug)]
pub struct ShaderTexture(Texture);

impl ShaderTexture {
    /// One of this many pixels, which are also the shader's units.
    pub fn new(width: u32, height: u32, shader: impl Into<Shading>) -> Result<Self> {
        let (pixels, shading) = (Image::check_size(width, height)?, Arc::new(Mutex::new(shader.into())));
        Ok(Self(Texture::of_recipe(pixels, Recipe { shading, size: pixels.as_dvec2(), density: None })))
    }

    /// The texture. It lasts, and follows edits, for as long as anything holds it.
    pub fn texture(&self) -> Texture {
        self.0.clone()
    }

    /// Gives it another shader, or other parameters.
    pub fn set_shader(&self, shader: impl Into<Shading>) {
        self.recipe().set(shader.into());
    }

    /// Edits or reads its parameters. It fails if they are of another type.
    pub fn edit_shader<T: Shaded, R>(&self, edit: impl FnOnce(&mut T) -> R) -> Result<R> {
        self.recipe().edit(edit)
    }

    fn recipe(&self) -> &Recipe {
        self.0.source().recipe.as_deref().unwrap_or_else(|| unreachable!("it was made with one"))
    }
}
