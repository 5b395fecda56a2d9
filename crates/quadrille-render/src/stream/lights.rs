//! Shows a stream's view to its lighting.

use quadrille_scene::display::Display;

use super::Stream;
use crate::builder::Builder;
use crate::lighting::{Features, Lights};
use crate::sprites::LightBits;
use crate::textures::Textures;

impl Stream {
    /// Brings its lights up to date. This follows [`update`](Self::update).
    pub fn illuminate(
        &mut self,
        display: &mut Display<'_>,
        camera: usize,
        is_binned: bool,
        builder: &mut Builder,
    ) {
        let (camera, sights) = (display.cameras()[camera].0, &self.sights);
        match sights.lookout().filter(|_| sights.lit().next().is_some()) {
            Some(lookout) => {
                let center_of = &|space: &_, nodes: &_| sights.center_of(space, nodes);
                self.lighting.update(display, camera, (lookout, is_binned), center_of, builder);
                self.lighting.features |=
                    Features::SELF_SHADOWS.given(sights.lit().any(LightBits::has_self_shadow));
            }
            None => self.lighting.free(builder),
        }
    }

    pub(super) fn lights(&self, textures: &Textures) -> Option<Lights> {
        self.lighting.lights(textures.map_features())
    }
}
