//! What fills a texture, how a renderer tells that it has changed, and the painting that does it.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, TryLockError};

use glam::DVec2;
use rustc_hash::FxHasher;

use crate::painting::Painting;
use crate::shading::{Shaded, Shading};
use crate::texture::{Condition, Source, lock};
use crate::{Camera, Content, Result, Scene, SceneError, Texture};

pub(crate) struct Recipe {
    /// A node's textures of every size share one.
    pub shading: Arc<Mutex<Shading>>,
    /// The shader's frame, in units.
    pub size: DVec2,
    /// For a node: the pixels to a unit that were asked for, or zero until a camera has seen it.
    pub density: Option<f64>,
}

impl Recipe {
    pub fn set(&self, shading: Shading) {
        // The old parameters are dropped once the lock is free.
        let _old = std::mem::replace(&mut *lock(&self.shading), shading);
    }

    /// `edit` works on a copy, so that it may itself use the texture.
    pub fn edit<T: Shaded, R>(&self, edit: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut shading = lock(&self.shading).clone();
        let parameters =
            shading.parameters_mut().ok_or(SceneError::Invalid("its shader is of another type"))?;
        let outcome = edit(parameters);
        self.set(shading);
        Ok(outcome)
    }

    /// The edition is a hash of all that the shader is given, so an edit that changes nothing repaints nothing.
    pub fn condition(&self) -> Condition {
        let shading = match self.shading.try_lock() {
            Ok(shading) => shading,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            // It is among its own inputs, or another thread is editing it.
            Err(TryLockError::WouldBlock) => return Condition::default(),
        };
        let (program, inputs, mut hasher) =
            (shading.program(), shading.inputs(self.size), FxHasher::default());
        let mut all = Condition { is_animated: program.is_animated(), ..Condition::default() };
        std::ptr::from_ref(program).hash(&mut hasher);
        // A product carries changes only upward, and a round number has nothing in its lower half.
        inputs
            .numbers()
            .iter()
            .for_each(|number| (number.to_bits() ^ number.to_bits() >> 32).hash(&mut hasher));
        for texture in inputs.textures() {
            let seen = texture.map(|texture| {
                let (source, region) = (texture.source(), texture.layout().region);
                let input = source.condition();
                (all.is_live, all.is_animated) =
                    (all.is_live || input.is_live, all.is_animated || input.is_animated);
                (source.serial, input.edition, region.origin(), region.size(), texture.sampling() as u8)
            });
            seen.hash(&mut hasher);
        }
        Condition { edition: hasher.finish(), ..all }
    }
}

/// # Shader textures, for renderers and bindings
impl Source {
    /// Whether a shader fills it.
    #[inline]
    pub fn is_shaded(&self) -> bool {
        self.recipe.is_some()
    }

    /// Gives it another shader, if it has one.
    pub fn set_shader(&self, shading: Shading) {
        if let Some(recipe) = &self.recipe {
            recipe.set(shading);
        }
    }

    /// If a shader fills it, a number other than zero that changes whenever it must do so again.
    pub fn stamp(&self, time: f64, frame: u64) -> Option<u64> {
        let (Condition { edition, is_live, is_animated }, mut hasher) =
            (self.recipe.as_ref()?.condition(), FxHasher::default());
        (self.serial, edition, is_live.then_some(frame), is_animated.then_some(time.to_bits()))
            .hash(&mut hasher);
        Some(hasher.finish().max(1))
    }
}

impl Painting {
    /// One that fills a [shaded](Source::is_shaded) source. It reuses a `spare` that has been wiped.
    pub fn of_shader(source: &Arc<Source>, time: f64, spare: Option<Self>) -> Self {
        let mut scene = spare.map_or_else(Scene::new, |spare| spare.scene);
        *scene.main_camera_mut() =
            Camera::for_painting(&Texture::stretching(source, source.size().as_dvec2()));
        scene.stage_mut().clock.time = time;
        if let Some(recipe) = &source.recipe {
            // The shader's frame is a container's box, so that it is measured in the recipe's units.
            let (density, shading) = (source.size().as_dvec2() / recipe.size, lock(&recipe.shading).clone());
            let frame = scene.add_content(scene.root().slot, Content::Container);
            scene.at(frame).set_scale(density.x, density.y).add_filter(shading);
            scene.nodes.effects_mut(frame).is_filled = true;
            let white = scene.easel.white.get_or_insert_with(Texture::white).clone();
            let (ground, middle) = (scene.add_content(frame, Content::Sprite(white)), recipe.size / 2.0);
            scene.at(ground).set_position(middle.x, middle.y).set_scale(recipe.size.x, recipe.size.y);
        }
        Self { scene, clears: true }
    }
}
