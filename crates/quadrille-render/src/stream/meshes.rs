//! Shows a stream's meshes to its pool.

use quadrille_scene::display::Display;

use super::Stream;
use super::insert::{Kind, placement};
use crate::builder::Builder;
use crate::meshes::Sighting;
use crate::textures::Textures;

impl Stream {
    pub(super) fn gather_meshes(
        &mut self,
        display: &mut Display<'_>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        self.meshes.begin();
        self.show_meshes(display, textures, builder);
        if self.meshes.needs_tidying() {
            self.meshes.begin();
            self.show_meshes(display, textures, builder);
        }
        self.meshes.end(builder);
    }

    fn show_meshes(&mut self, display: &mut Display<'_>, textures: &mut Textures, builder: &mut Builder) {
        let mut last_end = None;
        for (turn, insert) in self.inserts.iter_mut().enumerate() {
            let (slot, adjoins) = (insert.node.slot(), last_end.take() == Some(insert.before_quad));
            #[cfg(feature = "effects")]
            let adjoins = adjoins && !Self::is_cut_before(&self.cuts, turn);
            let Kind::Mesh(held) = &mut insert.kind else { continue };
            // A member that has left the view stays one until the stream is pruned.
            let placed = placement(display.nodes(), slot, &self.sights)
                .filter(|_| self.sights.is_near(display.nodes(), slot));
            let Some((mut pixel_from_local, color)) = placed else {
                last_end = adjoins.then_some(insert.before_quad);
                continue;
            };
            if self.sights.snap_to_pixels() {
                pixel_from_local.translation = (pixel_from_local.translation + 0.5).floor();
            }
            let edits = display.catch_up_with_mesh(slot, &mut held.seen);
            let Some(mesh) = display.nodes().mesh(slot) else { continue };
            let blend = display.nodes().shapes()[slot as usize].blend;
            let light_bits = self.sights.light_bits(display.nodes(), slot);
            let sighting =
                Sighting { mesh, edits, pixel_from_local, color, blend, light_bits, turn, adjoins };
            last_end = self.meshes.show(held, &sighting, textures, builder).then_some(insert.before_quad);
        }
    }
}
