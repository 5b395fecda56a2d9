//! Where the pixels of each image lie on the device.
//!
//! Any image that fits is packed into the shared pages, with no padding, so that sprites batch
//! whatever they show. Larger images and render targets have textures of their own.

use std::sync::{Arc, Weak};

use glam::UVec2;
use quadrille_scene::PixelRect;
#[cfg(feature = "lighting")]
use quadrille_scene::display::MapSet;
use quadrille_scene::display::{Source, Upload, Version};

use super::pages::{Pages, Room};
use crate::PlanError;
use crate::builder::Builder;
use crate::plan::{Texels, TextureId, TextureKind};

/// The side of a shared page: the least texture size that WebGL2 allows.
const PAGE_SIDE: u32 = 2048;

/// Names the texture that a quad reads: the shared pages, or the source with one of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Binding(pub u32);

impl Binding {
    pub const SHARED: Self = Self(0);
    /// The bit of those that name a material over a texture. It is the highest that a key has room for.
    pub const COATED: u32 =
        (cfg!(feature = "user-shaders") as u32) << if cfg!(feature = "lighting") { 20 } else { 21 };
    /// That of glows, which like a coat have a shader of their own.
    #[cfg(feature = "lighting")]
    pub const GLOW: Self = Self(Self::COATED * 2 - 1);

    pub fn own(source: &Source) -> Self {
        Self(source.slot() + 1)
    }
}

/// The top left of an image on the device.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub binding: Binding,
    pub layer: u32,
    pub origin: UVec2,
    #[cfg(feature = "lighting")]
    pub maps: MapSet,
}

pub(super) struct Sources {
    /// By the source's slot.
    held: Vec<Option<Held>>,
    pages: Pages,
    /// Slots that may have pixels to upload.
    unsent: Vec<u32>,
    #[cfg(feature = "tiles")]
    pub edit_count: u64,
    #[cfg(feature = "effects")]
    pub versions: Versions,
    /// The slots of those whose maps are not the ones that it holds.
    #[cfg(feature = "lighting")]
    remapped: Vec<u32>,
    #[cfg(feature = "lighting")]
    pub map_features: crate::lighting::Features,
}

/// Numbers every write to a texture, and knows the last to each binding.
#[cfg(feature = "effects")]
#[derive(Default)]
pub(super) struct Versions {
    pub latest: u64,
    by_binding: Vec<u64>,
}

#[cfg(feature = "effects")]
impl Versions {
    fn advance(&mut self, Binding(binding): Binding) {
        self.latest += 1;
        self.by_binding.resize(self.by_binding.len().max(binding as usize + 1), 0);
        self.by_binding[binding as usize] = self.latest;
    }
}

struct Held {
    source: Weak<Source>,
    size: UVec2,
    home: Home,
    sent: Version,
    glows: bool,
    #[cfg(feature = "tiles")]
    last_edit: u64,
    #[cfg(feature = "lighting")]
    maps: HeldMaps,
}

#[cfg(feature = "lighting")]
#[derive(Default)]
struct HeldMaps {
    set: MapSet,
    /// Each one's pixels, and what has been sent of them.
    images: Vec<(Weak<Source>, Version)>,
}

#[cfg(feature = "lighting")]
impl HeldMaps {
    fn of(source: &Source) -> Self {
        Self {
            set: source.map_set(),
            images: source.map_sources().map(|map| (Arc::downgrade(&map), Version::default())).collect(),
        }
    }

    fn are_those_of(&self, source: &Source) -> bool {
        self.set == source.map_set()
            && self
                .images
                .iter()
                .map(|(map, _)| map.as_ptr())
                .eq(source.map_sources().map(|map| Arc::as_ptr(&map)))
    }
}

enum Home {
    Shared(Room),
    Own(TextureId),
    Refused,
}

impl Held {
    #[inline(always)]
    fn place(&self, source: &Source) -> Option<Place> {
        let (binding, layer, origin) = match self.home {
            Home::Shared(Room { origin, layer, .. }) => (Binding::SHARED, layer, origin),
            Home::Own(_) => (Binding::own(source), 0, UVec2::ZERO),
            Home::Refused => return None,
        };
        Some(Place {
            binding,
            layer,
            origin,
            #[cfg(feature = "lighting")]
            maps: self.maps.set,
        })
    }
}

impl Sources {
    pub fn new(texture_size: u32) -> Self {
        Self {
            held: Vec::new(),
            pages: Pages::new(UVec2::splat(PAGE_SIDE.min(texture_size))),
            unsent: Vec::new(),
            #[cfg(feature = "tiles")]
            edit_count: 0,
            #[cfg(feature = "effects")]
            versions: Versions::default(),
            #[cfg(feature = "lighting")]
            remapped: Vec::new(),
            #[cfg(feature = "lighting")]
            map_features: Default::default(),
        }
    }

    /// Finds room for `source`, if it has none yet. It has no place if the device cannot hold it.
    pub fn place(&mut self, source: &Arc<Source>, builder: &mut Builder) -> Option<Place> {
        let (slot, size) = (source.slot() as usize, source.size());
        if self.held.len() <= slot {
            self.held.resize_with(slot + 1, || None);
        }
        let held = self.held[slot].get_or_insert_with(|| {
            let limits = builder.limits;
            #[cfg(feature = "lighting")]
            let maps = HeldMaps::of(source);
            let depth = cfg_select! { feature = "lighting" => 1 + maps.set.count(), _ => 1, };
            #[cfg(feature = "lighting")]
            {
                self.map_features |= crate::lighting::Features::of_maps(maps.set);
            }
            let room =
                (!source.is_render_target()).then(|| self.pages.allocate(size, depth, limits.texture_layers));
            let home = match room.flatten() {
                Some(room) => Home::Shared(room),
                #[cfg(feature = "lighting")]
                None if Binding::own(source).0 >= Binding::COATED => {
                    builder.report(PlanError::TooMany {
                        what: "textures and frames",
                        needed: slot + 1,
                        limit: Binding::COATED as usize - 1,
                    });
                    Home::Refused
                }
                None if size.max_element() <= limits.texture_size => {
                    Home::Own(builder.create_texture(TextureKind::Color, size, depth))
                }
                None => {
                    builder.report(PlanError::TextureTooLarge {
                        width: size.x,
                        height: size.y,
                        limit: limits.texture_size,
                    });
                    Home::Refused
                }
            };
            self.unsent.push(source.slot());
            Held {
                source: Arc::downgrade(source),
                size,
                home,
                sent: Version::default(),
                glows: false,
                #[cfg(feature = "tiles")]
                last_edit: 0,
                #[cfg(feature = "lighting")]
                maps,
            }
        });
        held.place(source)
    }

    /// Finds new room for a source that has been given other maps. Returns its slot and its place.
    #[cfg(feature = "lighting")]
    pub fn next_remapped(&mut self, builder: &mut Builder) -> Option<(u32, Place)> {
        while let Some(slot) = self.remapped.pop() {
            let Some(held) = &mut self.held[slot as usize] else { continue };
            let Some(source) = held.source.upgrade() else { continue };
            let (maps, limit) = (HeldMaps::of(&source), builder.limits.texture_layers);
            let depth = 1 + maps.set.count();
            // Quads keep their bindings, so it stays in the kind of home that it has.
            match &mut held.home {
                Home::Shared(room) => match self.pages.allocate(held.size, depth, limit) {
                    Some(new) => self.pages.release(std::mem::replace(room, new)),
                    None => {
                        let (needed, limit) = ((limit + depth) as usize, limit as usize);
                        builder.report(PlanError::TooMany {
                            what: "pages of images and maps",
                            needed,
                            limit,
                        });
                        continue;
                    }
                },
                Home::Own(texture) => {
                    let new = builder.create_texture(TextureKind::Color, held.size, depth);
                    builder.free_texture(std::mem::replace(texture, new));
                }
                Home::Refused => continue,
            }
            self.map_features |= crate::lighting::Features::of_maps(maps.set);
            (held.maps, held.sent) = (maps, Version::default());
            return Some((slot, held.place(&source)?));
        }
        None
    }

    /// The source that a binding names, if it is not the shared pages.
    pub fn own(&self, binding: Binding) -> Option<Arc<Source>> {
        self.held(binding)?.source.upgrade()
    }

    pub fn glows(&self, binding: Binding) -> bool {
        self.held(binding).is_some_and(|held| held.glows)
    }

    #[cfg(feature = "effects")]
    #[inline]
    pub fn version(&self, binding: Binding) -> u64 {
        self.versions.by_binding.get(binding.0 as usize).copied().unwrap_or_default()
    }

    pub fn redrawn(&mut self, target: Binding, glows: bool) {
        #[cfg(feature = "effects")]
        self.versions.advance(target);
        if let Some(held) = &mut self.held[target.0 as usize - 1] {
            held.glows = glows;
            #[cfg(feature = "tiles")]
            {
                self.edit_count += 1;
                held.last_edit = self.edit_count;
            }
        }
    }

    #[cfg(feature = "tiles")]
    pub fn last_edit(&self, source: Binding) -> u64 {
        self.held(source).map_or(0, |held| held.last_edit)
    }

    fn held(&self, binding: Binding) -> Option<&Held> {
        self.held.get(binding.0.checked_sub(1)? as usize)?.as_ref()
    }

    /// A binding's texture and its size.
    pub fn texture(&self, binding: Binding) -> Option<(TextureId, UVec2)> {
        if binding == Binding::SHARED {
            return self.pages.texture();
        }
        match self.held(binding)? {
            Held { home: Home::Own(texture), size, .. } => Some((*texture, *size)),
            _ => None,
        }
    }

    /// Gives up the room of dropped sources, and has the rest checked for edits.
    pub fn sweep(&mut self, builder: &mut Builder) {
        for (slot, held) in (0..).zip(&mut self.held) {
            match held.take_if(|held| held.source.strong_count() == 0).map(|held| held.home) {
                Some(Home::Shared(room)) => self.pages.release(room),
                Some(Home::Own(texture)) => builder.free_texture(texture),
                _ => self.unsent.extend(held.is_some().then_some(slot)),
            }
            #[cfg(feature = "lighting")]
            if let Some(Held { source, maps, .. }) = held
                && source.upgrade().is_some_and(|source| !maps.are_those_of(&source))
            {
                self.remapped.push(slot);
            }
        }
    }

    /// Uploads new and edited pixels. `changed` is told the slot of each source with new contents,
    /// and the part; `blank` is told each new render target.
    pub fn flush(
        &mut self,
        builder: &mut Builder,
        changed: &mut dyn FnMut(u32, PixelRect),
        blank: &mut dyn FnMut(Binding),
    ) {
        self.pages.flush(builder);
        for slot in self.unsent.drain(..) {
            let Some(held) = &mut self.held[slot as usize] else { continue };
            let (Some(source), is_new) = (held.source.upgrade(), held.sent == Version::default()) else {
                continue;
            };
            let (texture, layer, origin) = match (&held.home, self.pages.texture()) {
                (Home::Shared(room), Some((pages, _))) => (pages, room.layer, room.origin),
                (Home::Own(texture), _) => (*texture, 0, UVec2::ZERO),
                _ => continue,
            };
            let mut send =
                |source: &Source, sent: &mut Version, layer: u32| -> Result<Option<PixelRect>, ()> {
                    let upload =
                        source.catch_up(sent).map_err(|error| builder.report(PlanError::Upload(error)))?;
                    Ok(upload.map(|upload| {
                        let (part, texels) = texels_of(upload, held.size, builder);
                        builder.write_texture(texture, layer, origin + part.origin(), part.size(), texels);
                        part
                    }))
                };
            let Ok(part) = send(&source, &mut held.sent, layer) else { continue };
            #[cfg(feature = "lighting")]
            let part =
                (layer + 1..).zip(&mut held.maps.images).fold(part, |part, (layer, (map, sent))| {
                    match (part, map.upgrade().and_then(|map| send(&map, sent, layer).ok()?)) {
                        (Some(_), Some(_)) => Some(PixelRect::at(UVec2::ZERO, held.size)),
                        (part, other) => part.or(other),
                    }
                });
            let Some(part) = part else {
                if is_new {
                    blank(Binding::own(&source));
                }
                continue;
            };
            #[cfg(feature = "effects")]
            self.versions.advance(if let Home::Shared(_) = held.home {
                Binding::SHARED
            } else {
                Binding::own(&source)
            });
            if !is_new {
                changed(slot, part);
                #[cfg(feature = "tiles")]
                {
                    self.edit_count += 1;
                    held.last_edit = self.edit_count;
                }
            }
        }
    }
}

/// The part of an image of `size` that an upload changes, and its texels.
#[inline(always)]
fn texels_of(upload: Upload, size: UVec2, builder: &mut Builder) -> (PixelRect, Texels) {
    match upload {
        Upload::External(id) => (PixelRect::at(UVec2::ZERO, size), Texels::External(id)),
        Upload::Pixels(pixels, part) if part.size() == size => (part, Texels::Shared(pixels)),
        Upload::Pixels(pixels, part) => {
            let start = builder.plan.bytes.len();
            for row in pixels.chunks(size.x as usize * 4).skip(part.y as usize).take(part.height as usize) {
                builder.stage(&row[part.x as usize * 4..][..part.width as usize * 4]);
            }
            (part, Texels::Staged(start..builder.plan.bytes.len()))
        }
    }
}
