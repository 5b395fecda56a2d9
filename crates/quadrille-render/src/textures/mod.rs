//! Keeps the textures that are drawn on the device, and the table that says where each frame is.
//!
//! An entry of the table holds a frame's origin, its size, its layer with the flags below in the
//! upper half and any maps above them, and the entry of its level 1. Quads name entries, so they stay as they are when a
//! frame gains its levels.

mod levels;
#[cfg(feature = "lighting")]
mod maps;
mod pages;
mod sources;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec2Swizzles, Vec4};
use quadrille_scene::display::{TextureWatch, texture_epoch};
use quadrille_scene::{PixelRect, Sampling, Texture};
use range_alloc::RangeAllocator;

pub(crate) use levels::PIPELINE as SHRINK_PIPELINE;
pub(crate) use levels::Patch;
#[cfg(feature = "tiles")]
pub(crate) use levels::draw_shrunk;
use levels::{Job, Shrinker, block_size, layout, level_count};
use pages::{Pages, Room};
pub(crate) use sources::Binding;
use sources::Sources;

use crate::PlanError;
use crate::builder::Builder;
use crate::canvas::{Canvas, FrameData};
use crate::mirror::Table;
use crate::plan::{Target, TextureId};
use crate::pool::Pool;

const TURNED: u32 = 1;
const NEAREST: u32 = 2;
const PIXEL_ART: u32 = 4;
const UPSIDE_DOWN: u32 = 8;
const LEVEL_COUNT: u32 = 16;

/// The pages of levels have sides that are a multiple of this, and hold the widest and the tallest block.
const LEVEL_PAGE_STEP: u32 = 1024;

/// What writing a quad needs to know of its frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resident {
    pub entry: u32,
    pub binding: Binding,
    /// Its size the right way up. It is zero for a frame that the device cannot hold.
    pub texels: Vec2,
    /// Whether it is stored upright and sampled linearly.
    pub is_plain: bool,
    pub wants_levels: bool,
}

/// What every sprite shader binds first, and the part of its uniforms that describes that.
pub(crate) struct Sampled {
    pub uniforms: [Vec4; 3],
    pub textures: [Option<TextureId>; 3],
}

impl Sampled {
    /// For a draw that reads no picture.
    pub fn nothing(canvas: &Canvas<'_>) -> Self {
        let uniforms =
            [(canvas.size.as_vec2().recip(), 0.0, 0.0).into(), Vec4::ZERO, (canvas.shift, 0.0, 0.0).into()];
        Self { uniforms, textures: [None; 3] }
    }
}

struct Frame {
    watch: TextureWatch,
    source: u32,
    region: PixelRect,
    patch: Patch,
    flags: u32,
    levels: Option<Levels>,
    #[cfg(feature = "lighting")]
    maps: quadrille_scene::display::MapSet,
}

struct Levels {
    room: Room,
    first_entry: u32,
    are_stale: bool,
}

pub(crate) struct Textures {
    /// Both are indexed by the texture's slot. The first is read for every quad, so it is small.
    residents: Vec<Option<Resident>>,
    frames: Vec<Option<Frame>>,
    sources: Sources,
    table: Table,
    entries: RangeAllocator<u32>,
    level_pages: Pages,
    /// The slots of frames whose levels need room, and of those whose levels need drawing.
    unplaced: Vec<u32>,
    stale: Vec<u32>,
    /// The slots of the frames that have levels.
    levelled: Vec<u32>,
    shrinker: Shrinker,
    /// Render targets that nothing has drawn into or cleared.
    pub blank: Vec<Binding>,
    /// Whether it has ever admitted a texture that a shader fills.
    #[cfg(feature = "procedural")]
    pub has_shaded: bool,
    #[cfg(feature = "text")]
    pub glyphs: crate::text::Glyphs,
    #[cfg(feature = "user-shaders")]
    pub coats: crate::materials::Coats,
    /// Whether any stream has ever had a lit space.
    #[cfg(feature = "lighting")]
    pub has_lit_nodes: bool,
    #[cfg(feature = "lighting")]
    remappings: u64,
    epoch: u64,
}

impl Textures {
    pub fn new(texture_size: u32) -> Self {
        Self {
            residents: Vec::new(),
            frames: Vec::new(),
            sources: Sources::new(texture_size),
            table: Table::default(),
            entries: RangeAllocator::new(0..u32::MAX),
            level_pages: Pages::new(UVec2::splat(LEVEL_PAGE_STEP)),
            unplaced: Vec::new(),
            stale: Vec::new(),
            levelled: Vec::new(),
            shrinker: Shrinker::default(),
            blank: Vec::new(),
            #[cfg(feature = "procedural")]
            has_shaded: false,
            #[cfg(feature = "text")]
            glyphs: Default::default(),
            #[cfg(feature = "user-shaders")]
            coats: Default::default(),
            #[cfg(feature = "lighting")]
            has_lit_nodes: false,
            #[cfg(feature = "lighting")]
            remappings: 0,
            epoch: 0,
        }
    }

    /// Forgets dropped textures and notices edited ones. This comes first in a frame, as a new
    /// texture may have been given the slot of a dropped one.
    pub fn sweep(&mut self, builder: &mut Builder) {
        #[cfg(feature = "text")]
        self.glyphs.begin_frame(builder.frame);
        #[cfg(feature = "user-shaders")]
        self.coats.sweep();
        let epoch = texture_epoch();
        if std::mem::replace(&mut self.epoch, epoch) == epoch {
            return;
        }
        let mut may_shrink = false;
        for (frame, resident) in self.frames.iter_mut().zip(&mut self.residents) {
            let Some(frame) = frame.take_if(|frame| frame.watch.is_dropped()) else { continue };
            if let Some(Resident { entry, .. }) = resident.take() {
                self.entries.free_range(entry..entry + 1);
            }
            if let Some(Levels { room, first_entry, .. }) = frame.levels {
                self.level_pages.release(room);
                may_shrink |= block_size(frame.patch.size).max_element() > LEVEL_PAGE_STEP;
                self.entries.free_range(first_entry..first_entry + level_count(frame.patch.size));
            }
        }
        self.levelled.retain(|&slot| self.frames[slot as usize].is_some());
        if may_shrink {
            self.resize_level_pages(UVec2::splat(LEVEL_PAGE_STEP), builder);
        }
        self.sources.sweep(builder);
        #[cfg(feature = "lighting")]
        self.follow_maps(builder);
    }

    /// The record of a texture that has been admitted.
    #[inline]
    pub fn resident(&self, slot: u32) -> Option<Resident> {
        *self.residents.get(slot as usize)?
    }

    /// The records of all textures, by slot.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn residents(&self) -> &[Option<Resident>] {
        &self.residents
    }

    /// The record of a texture, which is given room on the device if it has none.
    #[inline]
    pub fn admit(&mut self, texture: &Texture, builder: &mut Builder) -> Resident {
        self.resident(texture.slot()).unwrap_or_else(|| self.admit_new(texture, builder))
    }

    #[cold]
    #[inline(never)]
    fn admit_new(&mut self, texture: &Texture, builder: &mut Builder) -> Resident {
        let (slot, stored) = (texture.slot() as usize, texture.layout());
        #[cfg(feature = "procedural")]
        if texture.source().is_shaded() {
            self.has_shaded = true;
        }
        if self.frames.len() <= slot {
            self.frames.resize_with(slot + 1, || None);
            self.residents.resize(slot + 1, None);
        }
        let found = self.sources.place(texture.source(), builder);
        let (place, size) =
            (found.unwrap_or_default(), if found.is_some() { stored.region.size() } else { UVec2::ZERO });
        let sampling = match texture.sampling() {
            Sampling::Linear => 0,
            Sampling::Nearest | Sampling::Point => NEAREST,
            Sampling::PixelArt => PIXEL_ART,
        };
        let frame = Frame {
            watch: texture.watch(),
            source: texture.source().slot(),
            region: stored.region,
            patch: Patch { origin: place.origin + stored.region.origin(), size, layer: place.layer },
            flags: sampling
                | (TURNED * u32::from(stored.rotated))
                | (UPSIDE_DOWN * u32::from(stored.upside_down)),
            levels: None,
            #[cfg(feature = "lighting")]
            maps: place.maps,
        };
        let resident = Resident {
            entry: take_entries(&mut self.entries, 1),
            binding: place.binding,
            texels: if stored.rotated { size.yx() } else { size }.as_vec2(),
            is_plain: frame.flags == 0,
            // Having asked already, it is never given any.
            wants_levels: texture.sampling() == Sampling::Point,
        };
        frame.describe(resident.entry, &mut self.table);
        (self.frames[slot], self.residents[slot]) = (Some(frame), Some(resident));
        resident
    }

    /// Has a frame's levels made, since it is about to be drawn small.
    #[cold]
    pub fn want_levels(&mut self, slot: u32) {
        if let Some(resident) =
            self.residents[slot as usize].as_mut().filter(|resident| !resident.wants_levels)
        {
            resident.wants_levels = true;
            self.unplaced.push(slot);
        }
    }

    /// Uploads and makes room for all that this frame admitted. No texture's id changes after this.
    pub fn flush(&mut self, builder: &mut Builder) {
        let (frames, levelled, stale) = (&mut self.frames, &self.levelled, &mut self.stale);
        let mut changed = |source, part| spoil_levels(source, Some(part), levelled, frames, stale);
        self.sources.flush(builder, &mut changed, &mut |target| self.blank.push(target));
        self.place_levels(builder);
        self.level_pages.flush(builder);
        self.table.flush(builder);
    }

    /// Notes that a render target has been drawn into, and whether light may have been added to it.
    pub fn redrawn(&mut self, target: Binding, glows: bool) {
        self.sources.redrawn(target, glows);
        self.blank.retain(|&blank| blank != target);
        spoil_levels(target.0 - 1, None, &self.levelled, &mut self.frames, &mut self.stale);
    }

    /// Draws the levels that are out of date, except those of targets that `will_change`.
    pub fn draw_levels(
        &mut self,
        will_change: &[Binding],
        builder: &mut Builder,
        data: &mut FrameData,
        pool: &mut Pool,
    ) {
        self.stale.retain(|&slot| {
            let (Some(frame), Some(resident)) =
                (&mut self.frames[slot as usize], self.residents[slot as usize])
            else {
                return false;
            };
            let waits = will_change.contains(&resident.binding);
            if let (false, Some(levels), Some((texture, _))) =
                (waits, &mut frame.levels, self.sources.texture(resident.binding))
            {
                levels.are_stale = false;
                let (origin, layer, patch) = (levels.room.origin, levels.room.layer, frame.patch);
                for map in 0..frame.depth() {
                    self.shrinker.jobs.push(Job {
                        texture,
                        frame: Patch { layer: patch.layer + map, ..patch },
                        block: (origin, layer + map),
                    });
                }
            }
            waits
        });
        if let Some(pages) = self.levels() {
            self.shrinker.run(pages, builder, data, pool);
        }
    }

    /// A binding's texture and its size.
    pub fn texture(&self, binding: Binding) -> Option<(TextureId, UVec2)> {
        self.sources.texture(binding)
    }

    /// `None` if the binding cannot be drawn on this canvas.
    #[inline(always)]
    pub fn sampled(&self, binding: Binding, canvas: &Canvas<'_>) -> Option<Sampled> {
        let (source, source_size) =
            self.texture(binding).filter(|&(source, _)| canvas.target != Target::Layer(source, 0))?;
        let (levels, levels_size) = self.levels().unwrap_or((source, source_size));
        let inverse = |size: UVec2| size.as_vec2().recip();
        Some(Sampled {
            uniforms: [
                (inverse(canvas.size), inverse(source_size)).into(),
                (inverse(levels_size), 0.0, 0.0).into(),
                (canvas.shift, 0.0, 0.0).into(),
            ],
            textures: [Some(source), Some(levels), self.table()],
        })
    }

    pub fn render_target(&self, texture: &Texture) -> Option<TextureId> {
        let (source, binding) = (texture.source(), Binding::own(texture.source()));
        // Until the next frame, the record in its slot may still be that of a dropped source.
        let is_held = self.sources.own(binding).is_some_and(|held| Arc::ptr_eq(&held, source));
        Some(self.texture(binding).filter(|_| is_held && source.is_render_target())?.0)
    }

    /// Whether a binding is a render target to which light may have been added.
    pub fn glows(&self, binding: Binding) -> bool {
        self.sources.glows(binding)
    }

    /// The pages of levels and their size.
    pub fn levels(&self) -> Option<(TextureId, UVec2)> {
        self.level_pages.texture()
    }

    pub fn table(&self) -> Option<TextureId> {
        self.table.texture()
    }

    /// Has every frame's levels drawn again.
    #[cfg(feature = "user-shaders")]
    pub fn forget_levels(&mut self, builder: &mut Builder) {
        self.resize_level_pages(self.level_pages.size(), builder);
    }

    /// Every frame's levels must then be placed and drawn again.
    fn resize_level_pages(&mut self, size: UVec2, builder: &mut Builder) {
        self.level_pages.reset(size, builder);
        self.unplaced.append(&mut self.levelled);
        self.stale.clear();
    }

    fn place_levels(&mut self, builder: &mut Builder) {
        let blocks = self
            .unplaced
            .iter()
            .filter_map(|&slot| Some(block_size(self.frames[slot as usize].as_ref()?.patch.size)));
        let needed = blocks.fold(self.level_pages.size(), UVec2::max);
        if needed != self.level_pages.size() {
            let size =
                needed.map(|side| side.next_multiple_of(LEVEL_PAGE_STEP).min(builder.limits.texture_size));
            self.resize_level_pages(size, builder);
        }
        for slot in self.unplaced.drain(..) {
            let (Some(frame), Some(resident)) =
                (&mut self.frames[slot as usize], self.residents[slot as usize])
            else {
                continue;
            };
            let (size, limit) = (frame.patch.size, builder.limits.texture_layers);
            let count = level_count(size);
            if let Some(Levels { first_entry, .. }) = frame.levels.take() {
                self.entries.free_range(first_entry..first_entry + count);
            }
            if count == 0 {
                continue;
            }
            if let Some(room) = self.level_pages.allocate(block_size(size), frame.depth(), limit) {
                let first_entry = take_entries(&mut self.entries, count);
                for (entry, level) in (first_entry as usize..).zip(layout(size, room.origin, room.layer)) {
                    self.table.entries.update(entry, &[level.entry()]);
                }
                frame.levels = Some(Levels { room, first_entry, are_stale: true });
                self.levelled.push(slot);
                self.stale.push(slot);
            } else {
                builder.report(PlanError::TooMany {
                    what: "pages of smaller levels",
                    needed: limit as usize + 1,
                    limit: limit as usize,
                });
            }
            frame.describe(resident.entry, &mut self.table);
        }
    }
}

#[cfg(any(feature = "tiles", feature = "effects"))]
impl Textures {
    /// The table's entry for a frame.
    #[inline]
    pub fn entry(&self, entry: u32) -> crate::mirror::Entry {
        self.table.entries[entry as usize]
    }
}

#[cfg(feature = "effects")]
impl Textures {
    /// A number that changes whenever the pixels of a binding do.
    #[inline]
    pub fn version(&self, binding: Binding) -> u64 {
        #[cfg(feature = "user-shaders")]
        if binding.0 >= Binding::COATED {
            return self.coat_version(binding);
        }
        self.sources.version(binding)
    }

    /// Notes a change that is not to any pixels, but shows as if it were.
    #[cfg(feature = "user-shaders")]
    pub fn count_change(&mut self) {
        self.sources.versions.latest += 1;
    }

    /// The same for all bindings together.
    pub fn latest_version(&self) -> u64 {
        self.sources.versions.latest
    }

    #[cfg(feature = "painting")]
    pub fn source(&self, binding: Binding) -> Option<Arc<quadrille_scene::display::Source>> {
        self.sources.own(binding)
    }
}

#[cfg(feature = "tiles")]
impl Textures {
    /// How many times the pixels of any texture have changed.
    pub fn edit_count(&self) -> u64 {
        self.sources.edit_count
    }

    /// What that count was after the last change to this one.
    pub fn last_edit(&self, texture: &Texture) -> u64 {
        self.sources.last_edit(Binding::own(texture.source()))
    }
}

impl Frame {
    /// The layers that it takes, with its maps.
    #[inline(always)]
    fn depth(&self) -> u32 {
        cfg_select! { feature = "lighting" => 1 + self.maps.count(), _ => 1, }
    }

    /// The third word has 15 bits for the layer, 8 for the flags and the count of levels, and 9 for the maps.
    fn describe(&self, entry: u32, table: &mut Table) {
        let [origin, size, layer, _] = self.patch.entry();
        #[cfg(feature = "lighting")]
        let layer = layer | maps::map_bits(self.maps) << 23;
        let (count, first) =
            self.levels.as_ref().map_or((0, 0), |levels| (level_count(self.patch.size), levels.first_entry));
        table.entries.update(
            entry as usize,
            &[[origin, size, layer | (self.flags + count * LEVEL_COUNT) << 15, first]],
        );
    }
}

/// Marks for redrawing the levels of the frames that show a part of a source, or any of it.
fn spoil_levels(
    source: u32,
    part: Option<PixelRect>,
    levelled: &[u32],
    frames: &mut [Option<Frame>],
    stale: &mut Vec<u32>,
) {
    let begins_before_end_of = |a: &PixelRect, b: &PixelRect| a.origin().cmplt(b.origin() + b.size()).all();
    for &slot in levelled {
        if let Some(Frame { source: own, region, levels: Some(levels), .. }) = &mut frames[slot as usize]
            && *own == source
            && part
                .is_none_or(|part| begins_before_end_of(&part, region) && begins_before_end_of(region, &part))
            && !std::mem::replace(&mut levels.are_stale, true)
        {
            stale.push(slot);
        }
    }
}

fn take_entries(entries: &mut RangeAllocator<u32>, count: u32) -> u32 {
    entries
        .allocate_range(count)
        .map_or_else(|_| unreachable!("memory runs out before entries do"), |range| range.start)
}
