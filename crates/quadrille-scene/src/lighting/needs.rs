//! What a scene may ask of lit shaders, wherever its cameras go.

use super::MapSet;
use crate::{Content, Light, Scene, Texture};

/// That, for renderers.
#[derive(Default)]
pub struct LightingNeeds<'a> {
    /// Every light, on any stage or on none.
    pub lights: Vec<&'a Light>,
    /// The maps that any node's textures have.
    pub maps: MapSet,
    /// Whether any node has it.
    pub self_shadow: bool,
}

impl Scene {
    /// `None` if nothing is lit.
    pub fn lighting_needs(&self) -> Option<LightingNeeds<'_>> {
        let (mut needs, mut is_lit) = (LightingNeeds::default(), false);
        for body in &self.nodes.body {
            let exposure = body.extras().exposure.under(Default::default());
            is_lit |= exposure.is_lit;
            needs.self_shadow |= exposure.self_shadow != [0; 2];
            let mut note = |texture: &Texture| needs.maps.include(texture.source().map_set());
            match &body.content {
                Content::Light(light) => needs.lights.push(light),
                Content::SpriteBatch(batch) => batch.textures().iter().for_each(note),
                Content::TileLayer(layer) => {
                    layer.tilesets().arts().iter().for_each(|art| note(&art.texture))
                }
                #[cfg(feature = "meshes")]
                Content::Mesh(mesh) => note(mesh.texture()),
                #[cfg(feature = "particles")]
                Content::Emitter(emitter) => {
                    emitter.reels().iter().flat_map(|reel| reel.textures()).for_each(note)
                }
                #[cfg(feature = "particles")]
                Content::GpuLayer(layer) => {
                    let styles = crate::display::LayerReader(layer).styles().iter().flatten();
                    styles.flat_map(|style| style.reel.textures()).for_each(note);
                }
                other => other.texture().into_iter().for_each(note),
            }
        }
        is_lit.then_some(needs)
    }
}
