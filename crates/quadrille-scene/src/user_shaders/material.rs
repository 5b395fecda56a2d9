use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use glam::DVec2;

use super::code::BLANK;
use super::{Shader, ShaderError, ShaderFilter, UniformValue};
use crate::shading::{Inputs, MaterialProgram, Shaded, Shading};
use crate::texture::lock;

/// A shader that sprites are drawn with, and values for its uniforms.
///
/// Unlike a filter it costs no pass, and neighbours that share one are one draw. Clones are cheap and name the same
/// material, so an edit reaches every sprite that has it.
#[derive(Clone)]
pub struct Material(Arc<Shared>);

struct Shared {
    shading: Mutex<Shading>,
    reach: f64,
    edits: AtomicU64,
}

impl Material {
    /// One whose shader has no `vertex`.
    pub fn new(shader: &Shader) -> Result<Self, ShaderError> {
        Self::with_reach(shader, 0.0)
    }

    /// One whose `vertex` moves a corner at most `reach` units along each axis. It is held to that, so that a sprite is
    /// never left out while part of it is in view.
    pub fn with_reach(shader: &Shader, reach: f64) -> Result<Self, ShaderError> {
        if !(0.0..=1e9).contains(&reach) {
            return Err(ShaderError::Unfit("a material's reach must be from 0 to 1e9"));
        }
        Self::of(Shading::new(ShaderFilter::of_any(shader)), reach).checked()
    }

    /// One that draws as a filter of one pass does, such as most of the library's, within the sprite's box.
    pub fn from_shaded(parameters: impl Shaded) -> Result<Self, ShaderError> {
        Self::from_shading(Shading::new(parameters))
    }

    /// The same, for parameters of any type.
    pub fn from_shading(shading: Shading) -> Result<Self, ShaderError> {
        Self::of(shading, 0.0).checked()
    }

    /// Sets a uniform of its shader. A wrong name or value changes nothing.
    pub fn set(&self, name: &str, value: impl Into<UniformValue>) -> Result<&Self, ShaderError> {
        let outcome = self.edit(|filter: &mut ShaderFilter| filter.set(name, value).map(drop));
        outcome
            .unwrap_or(Err(ShaderError::Unfit("only a material that is made from a shader has uniforms")))?;
        Ok(self)
    }

    /// Edits the parameters that it was [made from](Self::from_shaded), if they are of this type.
    pub fn edit<T: Shaded, R>(&self, edit: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.0.edits.fetch_add(1, Ordering::Relaxed);
        lock(&self.0.shading).parameters_mut().map(edit)
    }

    /// Gives it other parameters. If those cannot be a material, a frame says so and draws its sprites without it.
    pub fn set_shading(&self, shading: Shading) {
        self.0.edits.fetch_add(1, Ordering::Relaxed);
        *lock(&self.0.shading) = shading;
    }

    /// Another material with the same shader and values, which are then its own.
    pub fn duplicate(&self) -> Self {
        Self::of(lock(&self.0.shading).clone(), self.0.reach)
    }

    /// How far its `vertex` may move a corner.
    pub fn reach(&self) -> f64 {
        self.0.reach
    }

    /// Lends a renderer its program and inputs. There is no program if it has become unfit, as a reloaded shader can.
    pub fn read<R>(
        &self,
        read: impl FnOnce(Result<&'static MaterialProgram, &'static str>, Inputs<'_>) -> R,
    ) -> R {
        let shading = lock(&self.0.shading);
        let corners = shading.parameters().and_then(|filter: &ShaderFilter| filter.shader().drawn().corners);
        let inputs = shading.inputs(DVec2::ONE);
        let program = match () {
            _ if corners.is_some() && self.0.reach == 0.0 => {
                Err("a material whose shader has a `vertex` needs a reach")
            }
            _ if inputs.textures().len() > MaterialProgram::TEXTURES => {
                Err("a material can have at most 4 textures")
            }
            _ => MaterialProgram::of(shading.program(), corners),
        };
        read(program, inputs)
    }

    /// The program that leaves a sprite as it is, for renderers.
    pub fn blank_program() -> &'static MaterialProgram {
        MaterialProgram::of(BLANK.pixels, None)
            .unwrap_or_else(|_| unreachable!("it has one pass and no numbers"))
    }

    /// A way for renderers to find it again, without keeping it.
    pub fn watch(&self) -> MaterialWatch {
        MaterialWatch(Arc::downgrade(&self.0))
    }

    /// A number that no other material has while this one or a watch on it lasts.
    #[inline]
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    #[cfg(feature = "painting")]
    pub(crate) fn edits(&self) -> u64 {
        self.0.edits.load(Ordering::Relaxed)
    }

    fn of(shading: Shading, reach: f64) -> Self {
        Self(Arc::new(Shared { shading: Mutex::new(shading), reach, edits: 0.into() }))
    }

    fn checked(self) -> Result<Self, ShaderError> {
        self.read(|program, _| program).map_err(ShaderError::Unfit)?;
        Ok(self)
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({:?})", lock(&self.0.shading))
    }
}

/// Names a [`Material`] without keeping it.
#[derive(Debug)]
pub struct MaterialWatch(Weak<Shared>);

impl MaterialWatch {
    /// The material, unless every handle to it has been dropped.
    pub fn material(&self) -> Option<Material> {
        self.0.upgrade().map(Material)
    }
}
