//! Where the pixels of each image lie on the device.
//!
//! Any image that fits is packed into the shared pages, with no padding, so that sprites batch
//! whatever they show. Larger images and render targets have textures of their own.

use std::sync::{Arc, Weak};

use glam::UVec2;
use quadrille_scene::PixelRect;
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
    pub const COATED: u32 = (cfg!(feature = "user-shaders") as u32) << 21;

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
}

enum Home {
    Shared(Room),
    Own(TextureId),
    Refused,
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
            let room = (!source.is_render_target()).then(|| self.pages.allocate(size, limits.texture_layers));
            let home = match room.flatten() {
                Some(room) => Home::Shared(room),
                None if size.max_element() <= limits.texture_size => {
                    Home::Own(builder.create_texture(TextureKind::Color, size, 1))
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
            }
        });
        match held.home {
            Home::Shared(Room { origin, layer, .. }) => {
                Some(Place { binding: Binding::SHARED, layer, origin })
            }
            Home::Own(_) => Some(Place { binding: Binding::own(source), ..Place::default() }),
            Home::Refused => None,
        }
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
            let (part, texels) = match source.catch_up(&mut held.sent) {
                Ok(Some(Upload::External(id))) => {
                    (PixelRect::at(UVec2::ZERO, held.size), Texels::External(id))
                }
                Ok(Some(Upload::Pixels(pixels, part))) if part.size() == held.size => {
                    (part, Texels::Shared(pixels))
                }
                Ok(Some(Upload::Pixels(pixels, part))) => {
                    let start = builder.plan.bytes.len();
                    for row in pixels
                        .chunks(held.size.x as usize * 4)
                        .skip(part.y as usize)
                        .take(part.height as usize)
                    {
                        builder.stage(&row[part.x as usize * 4..][..part.width as usize * 4]);
                    }
                    (part, Texels::Staged(start..builder.plan.bytes.len()))
                }
                Ok(None) => {
                    if is_new {
                        blank(Binding::own(&source));
                    }
                    continue;
                }
                Err(error) => {
                    builder.report(PlanError::Upload(error));
                    continue;
                }
            };
            builder.write_texture(texture, layer, origin + part.origin(), part.size(), texels);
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
