use quadrille_scene::display::{CellCode, Outline, Sides};
use quadrille_scene::{BlendMode, Color, Tile, TileLayer};

use crate::builder::Builder;
use crate::sprites::Look;
use crate::textures::{Binding, Resident, Textures};

/// The tiles that a layer uses: where they lie on the device, and which frame each shows.
#[derive(Default)]
pub(super) struct Palette {
    /// By the tile's index.
    swatches: Vec<Swatch>,
    /// How many of the layer's shown tiles have been admitted, and how many have asked for levels.
    admitted: usize,
    levelled: usize,
    pub bindings: Vec<Binding>,
    /// The count of edits to textures when they were last checked.
    texture_edits: u64,
    /// Each map that any of them has, with normals as a picture holds them.
    #[cfg(feature = "lighting")]
    pub maps: quadrille_scene::display::MapSet,
}

#[derive(Clone, Copy, Default)]
struct Swatch {
    frame: Resident,
    /// Unflipped, from the top left of its cell's box.
    outline: Outline,
    trimmed: Sides,
    /// For an animated tile, the index of the one that it shows now.
    showing: Option<u32>,
}

impl Palette {
    /// Returns whether any animated tile has changed frames.
    pub fn update(
        &mut self,
        layer: &TileLayer,
        time: f64,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        let (usage, tilesets) = (layer.usage(), layer.tilesets());
        for &index in &usage.shown[std::mem::replace(&mut self.admitted, usage.shown.len())..] {
            let art = &tilesets.arts()[index as usize];
            let frame = textures.admit(&art.texture, builder);
            if !self.bindings.contains(&frame.binding) {
                self.bindings.push(frame.binding);
            }
            #[cfg(feature = "lighting")]
            self.maps.include(art.texture.source().map_set());
            let swatch = self.swatch_mut(index);
            (swatch.frame, swatch.outline, swatch.trimmed) =
                (frame, art.outline(Tile::EMPTY, layer.grid()), art.trimmed_sides());
        }
        usage.animated.iter().fold(false, |has_changed, &index| {
            let shown = Some(tilesets.shown_at(index as usize, time) as u32);
            has_changed | (std::mem::replace(&mut self.swatch_mut(index).showing, shown) != shown)
        })
    }

    pub fn want_levels(&mut self, layer: &TileLayer, textures: &mut Textures) {
        let shown = &layer.usage().shown;
        for &index in &shown[std::mem::replace(&mut self.levelled, shown.len())..] {
            textures.want_levels(layer.tilesets().arts()[index as usize].texture.slot());
        }
    }

    /// Whether the pixels of any tile have changed since this was last asked.
    pub fn has_new_art(&mut self, layer: &TileLayer, textures: &Textures) -> bool {
        let since = std::mem::replace(&mut self.texture_edits, textures.edit_count());
        let arts = layer.tilesets().arts();
        since != self.texture_edits
            && layer
                .usage()
                .shown
                .iter()
                .any(|&index| textures.last_edit(&arts[index as usize].texture) > since)
    }

    /// The index of the tile that one shows now.
    #[inline(always)]
    pub fn shown(&self, index: usize) -> usize {
        self.swatches[index].showing.map_or(index, |shown| shown as usize)
    }

    /// Where the tile that one shows now lies on the device.
    pub fn frame(&self, index: usize) -> Resident {
        self.swatches[self.shown(index)].frame
    }

    /// The quad of a cell's tile, about the top left of its box. That of no tile draws nothing.
    #[inline(always)]
    pub fn look(&self, layer: &TileLayer, code: CellCode, color: Color) -> Look<'static> {
        let blank = Resident { binding: self.bindings[0], is_plain: true, ..Resident::default() };
        let (frame, outline, trimmed) =
            code.index().map_or((blank, Outline::default(), Sides::NONE), |index| {
                let index = self.shown(index);
                let Swatch { frame, outline, trimmed, .. } = self.swatches[index];
                match code.orientation() {
                    Tile::EMPTY => (frame, outline, trimmed),
                    turned => (frame, layer.tilesets().arts()[index].outline(turned, layer.grid()), trimmed),
                }
            });
        Look {
            outline,
            color,
            blend: BlendMode::Normal,
            trimmed,
            joined: Sides::NONE,
            frame,
            space: 0,
            detail: None,
        }
    }

    fn swatch_mut(&mut self, index: u32) -> &mut Swatch {
        self.swatches.resize(self.swatches.len().max(index as usize + 1), Swatch::default());
        &mut self.swatches[index as usize]
    }
}
