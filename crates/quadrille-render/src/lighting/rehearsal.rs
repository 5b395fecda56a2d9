//! Finds the pipelines that lighting may ask for, without drawing.

use std::ops::BitOr;

use quadrille_scene::Scene;

use super::{Features, masks, with_features};
use crate::Planner;
use crate::materials::lit_shader_of;
use crate::plan::Pipeline;
use crate::textures::Textures;

/// Lit shaders have from now on all the features that a scene may need, so that none is added in the middle of play.
pub(crate) fn pipelines_for(scene: &Scene, textures: &mut Textures) -> Vec<Pipeline> {
    let Some(needs) = scene.lighting_needs() else { return Vec::new() };
    let of_nodes = Features::of_maps(needs.maps) | Features::SELF_SHADOWS.given(needs.self_shadow);
    let features =
        textures.expect(needs.lights.into_iter().map(Features::of_light).fold(of_nodes, BitOr::bitor));
    let form = |pipeline: Pipeline, features| Pipeline {
        shader: with_features(pipeline.shader, features),
        ..pipeline
    };

    let of_tiles = Vec::from_iter(crate::tiles::pipelines());
    let lit = Planner::pipelines()
        .filter(|pipeline| !of_tiles.contains(pipeline))
        .map(|unlit| form(unlit, features));
    let of_maps =
        Features::of_each(needs.maps).flat_map(|map| of_tiles.iter().map(move |&color| form(color, map)));
    let materials = scene.materials().filter_map(|material| {
        material.read(|program, inputs| lit_shader_of(program.ok()?, inputs.textures().len(), features))
    });
    let of_materials =
        materials.flat_map(|shader| Vec::from_iter(crate::sprites::pipelines_of(&[shader; 4])));
    lit.chain(of_maps).chain(of_materials).chain(masks::PIPELINES).collect()
}
