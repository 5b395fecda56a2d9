//! An image's maps lie in the layers after its own, at the same place, and so do their levels. A lit shader then needs no
//! further binding or coordinates, and images with maps batch with those that have none.

use quadrille_scene::Green;
use quadrille_scene::display::MapSet;

use super::{Levels, Textures, level_count};
use crate::builder::Builder;
use crate::lighting::Features;

/// `Frame.maps` in the shaders.
pub(super) fn map_bits(maps: MapSet) -> u32 {
    let flags = maps.has.into_iter().chain([maps.green == Green::Down]);
    flags.zip(0..).map(|(flag, bit)| u32::from(flag) << bit).sum::<u32>() | u32::from(maps.gloss) << 4
}

impl Textures {
    /// What a shader needs to light any texture that it has ever held, and whatever else is expected.
    pub fn map_features(&self) -> Features {
        self.sources.map_features
    }

    /// Adds to those, and returns them all.
    pub fn expect(&mut self, features: Features) -> Features {
        self.sources.map_features |= features;
        self.sources.map_features
    }

    /// How many times an image that it held has been given other maps, which may move it.
    pub fn remappings(&self) -> u64 {
        self.remappings
    }

    /// Finds new room for the images that have been given other maps, and tells their frames.
    pub(super) fn follow_maps(&mut self, builder: &mut Builder) {
        while let Some((source, place)) = self.sources.next_remapped(builder) {
            self.remappings += 1;
            for (slot, (frame, resident)) in (0..).zip(self.frames.iter_mut().zip(&self.residents)) {
                let (Some(frame), Some(resident)) = (frame, resident) else { continue };
                if frame.source != source {
                    continue;
                }
                (frame.patch.origin, frame.patch.layer, frame.maps) =
                    (place.origin + frame.region.origin(), place.layer, place.maps);
                if let Some(Levels { room, first_entry, .. }) = frame.levels.take() {
                    self.level_pages.release(room);
                    self.entries.free_range(first_entry..first_entry + level_count(frame.patch.size));
                    self.unplaced.push(slot);
                }
                frame.describe(resident.entry, &mut self.table);
            }
            self.levelled.retain(|&slot| {
                self.frames[slot as usize].as_ref().is_some_and(|frame| frame.levels.is_some())
            });
        }
    }
}
