//! A layer's styles in its catalog.

use quadrille_scene::display::{LayerReader, ReelFrame, Style, Version};
use quadrille_scene::{Color, TintMode};

use super::catalog::{Catalog, Footage, Lease, want_levels};
use super::{HEAD_ENTRIES, NONE, tracks};
use crate::builder::Builder;
use crate::mirror::Entry;
use crate::sprites::{Lens, Tier};
use crate::textures::{Binding, Textures};

#[derive(Default)]
pub(super) struct Styles {
    pub catalog: Catalog,
    /// By the style's number.
    stored: Vec<Stored>,
    pub version: Version,
    /// The one binding of every style, if they have only one.
    pub only_binding: Option<Binding>,
}

#[derive(Default)]
struct Stored {
    version: Version,
    head: [Entry; HEAD_ENTRIES],
    lease: Lease,
    footage: Footage,
}

impl Styles {
    pub fn follow(&mut self, layer: LayerReader<'_>, textures: &mut Textures, builder: &mut Builder) {
        if std::mem::replace(&mut self.version, layer.styles_version()) == self.version {
            return;
        }
        let styles = layer.styles();
        self.stored.resize_with(self.stored.len().max(styles.len()), Stored::default);
        for (number, stored) in self.stored.iter_mut().enumerate() {
            let style = styles.get(number).and_then(Option::as_ref);
            if style.map(|style| style.version).unwrap_or_default() != stored.version {
                self.catalog.release(&mut stored.lease);
                *stored = style
                    .map(|style| Stored::new(style, &mut self.catalog, textures, builder))
                    .unwrap_or_default();
            }
        }
        for (entry, stored) in (self.catalog.first_head..).step_by(HEAD_ENTRIES).zip(&self.stored) {
            self.catalog.table.entries.update(entry, &stored.head);
        }
        self.catalog.table.flush(builder);
        let mut bindings = self.stored.iter().flat_map(|stored| &stored.footage.bindings);
        self.only_binding = bindings.next().copied().filter(|first| bindings.all(|other| other == first));
    }

    pub fn bindings(&self, style: usize) -> &[Binding] {
        &self.stored[style].footage.bindings
    }

    /// The tier that draws every style through a lens. It asks for the levels that those need.
    pub fn tier(&self, layer: LayerReader<'_>, lens: &Lens, textures: &mut Textures) -> Tier {
        let mut highest = Tier::Plain;
        for (style, stored) in layer.styles().iter().zip(&self.stored) {
            let Some(style) = style else { continue };
            let tier = if stored.footage.is_minified(&style.demands, lens) {
                want_levels(&style.reel, textures);
                Tier::Minified
            } else if stored.footage.is_plain(&style.demands, lens) {
                Tier::Plain
            } else {
                Tier::Smooth
            };
            let is_tinted = style.tint_mode != TintMode::Multiply || style.corners != [Color::WHITE; 4];
            highest = highest.max(if is_tinted { Tier::Full } else { tier });
        }
        highest
    }
}

impl Stored {
    fn new(style: &Style, catalog: &mut Catalog, textures: &mut Textures, builder: &mut Builder) -> Self {
        let (mut lease, mut entries) = (Lease::default(), Vec::new());
        let origin = style.origin.map(|origin| origin.as_dvec2());
        let ([area, shot], footage) = catalog.store_reel(&style.reel, origin, &mut lease, textures, builder);
        style.tracks().for_each(|track| tracks::encode(&track, &mut entries));
        let first_track = catalog.store(&entries, &mut lease);
        let corners = match style.corners {
            [Color::WHITE, Color::WHITE, Color::WHITE, Color::WHITE] => NONE,
            corners => {
                let entry =
                    |frame: ReelFrame<'_>| bytemuck::cast(frame.corners(corners).map(Color::to_bytes));
                catalog.store(&style.reel.frames(None).map(entry).collect::<Vec<_>>(), &mut lease)
            }
        };
        let flags = style.tint_mode as u32 | u32::from(style.loops_frames()) << 8;
        let head = [area, shot, [first_track, entries.len() as u32 / 2, flags, corners]];
        Self { version: style.version, head, lease, footage }
    }
}
