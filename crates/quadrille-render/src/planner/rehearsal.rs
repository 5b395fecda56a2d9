//! Finds the pipelines of a scene's effects, materials and lights, without drawing it.

use quadrille_scene::{Color, Material, Scene};
use rustc_hash::FxHashSet;

use super::{Planner, Surface};
use crate::materials::shaders_of;
use crate::plan::{Pipeline, Transfer};
use crate::sprites::pipelines_of;

impl Planner {
    /// Every pipeline that a scene's filters, masks, blend modes, materials and lights can ask for, in view or not, on or off.
    pub fn pipelines_for(&mut self, scene: &mut Scene) -> FxHashSet<Pipeline> {
        // Its plans are never run, so the device and this planner know nothing of them.
        let mut understudy = Self::new(self.builder.limits);
        understudy.compositor.optimisations = self.compositor.optimisations;
        let mut pipelines = FxHashSet::default();
        for mut rehearsal in scene.rehearsals() {
            for transparent in [false, true] {
                let surface =
                    Surface { width: 8, height: 8, pixel_ratio: 1.0, transparent, background: Color::BLACK };
                pipelines.extend(understudy.plan(&mut rehearsal, &surface).transfers.iter().filter_map(
                    |transfer| {
                        if let Transfer::Compile(pipeline) = transfer { Some(*pipeline) } else { None }
                    },
                ));
            }
        }
        let mut shaders = FxHashSet::default();
        for material in scene.materials() {
            let own = material
                .read(|program, inputs| program.map(|program| shaders_of(program, inputs.textures().len())));
            shaders.extend(own.into_iter().chain([shaders_of(Material::blank_program(), 0)]).flatten());
        }
        pipelines
            .extend(shaders.into_iter().flat_map(|shader| pipelines_of(&[shader; 4]).collect::<Vec<_>>()));
        #[cfg(feature = "lighting")]
        pipelines.extend(crate::lighting::pipelines_for(scene, &mut self.textures));
        // Multiplying into something clear takes two steps, each with a blend state of its own.
        let multiplying: Vec<_> =
            pipelines.iter().filter(|pipeline| pipeline.multiplies()).copied().collect();
        pipelines.extend(
            multiplying.into_iter().flat_map(|pipeline| crate::canvas::multiplying_steps(pipeline.shader)),
        );
        pipelines
    }
}
