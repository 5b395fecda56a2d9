use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::builder::Builder;
use crate::plan::{TextureId, TextureKind, Transfer};

/// The allocator numbers its rectangles, the free ones too, in 16 bits.
const MOST_PER_PAGE: u32 = 30_000;

/// Rectangles packed into the layers of one array texture, which grows and shrinks to fit.
/// Pages fill from the top, so the texture is only as tall as its lowest rectangle needs.
pub(super) struct Pages {
    size: UVec2,
    pages: Vec<Page>,
    texture: Option<TextureId>,
    layers: u32,
    rows: u32,
    /// How many rectangles need a height of each power of two.
    needing: [u32; 32],
}

struct Page {
    allocator: AtlasAllocator,
    population: u32,
    /// How many of its rectangles have maps, and how many of the pages after it are kept for those.
    #[cfg(feature = "lighting")]
    mapped: (u32, u32),
}

/// A rectangle of a page.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub origin: UVec2,
    pub layer: u32,
    id: AllocId,
    height_power: u8,
    #[cfg(feature = "lighting")]
    has_maps: bool,
}

impl Pages {
    pub fn new(size: UVec2) -> Self {
        Self { size, pages: Vec::new(), texture: None, layers: 0, rows: 0, needing: [0; _] }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The texture and its size.
    pub fn texture(&self) -> Option<(TextureId, UVec2)> {
        Some((self.texture?, uvec2(self.size.x, self.rows)))
    }

    /// Finds a rectangle that is free in `depth` pages in a row.
    #[cfg_attr(not(feature = "lighting"), expect(unused_variables, reason = "only maps take further pages"))]
    pub fn allocate(&mut self, size: UVec2, depth: u32, most_layers: u32) -> Option<Room> {
        if size.cmpgt(self.size).any() {
            return None;
        }
        (0..most_layers).find_map(|layer| {
            self.open(layer);
            #[cfg(feature = "lighting")]
            if layer + depth > most_layers || !self.can_keep(layer, depth - 1) {
                return None;
            }
            let page =
                Some(&mut self.pages[layer as usize]).filter(|page| page.population < MOST_PER_PAGE)?;
            let found = page.allocator.allocate(size2(size.x as i32, size.y as i32))?;
            page.population += 1;
            let origin = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            let height_power = (origin.y + size.y).next_power_of_two().trailing_zeros() as u8;
            self.needing[usize::from(height_power)] += 1;
            #[cfg(feature = "lighting")]
            if depth > 1 {
                self.keep(layer, depth - 1);
            }
            Some(Room {
                origin,
                layer,
                id: found.id,
                height_power,
                #[cfg(feature = "lighting")]
                has_maps: depth > 1,
            })
        })
    }

    pub fn release(&mut self, room: Room) {
        let page = &mut self.pages[room.layer as usize];
        page.allocator.deallocate(room.id);
        page.population -= 1;
        self.needing[usize::from(room.height_power)] -= 1;
        #[cfg(feature = "lighting")]
        if room.has_maps {
            page.mapped.0 -= 1;
            let freed = if page.mapped.0 == 0 { std::mem::take(&mut page.mapped.1) } else { 0 };
            self.pages[room.layer as usize + 1..][..freed as usize]
                .iter_mut()
                .for_each(|page| page.population = 0);
        }
    }

    #[inline(always)]
    fn open(&mut self, layer: u32) {
        if layer as usize == self.pages.len() {
            let allocator = AtlasAllocator::new(size2(self.size.x as i32, self.size.y as i32));
            self.pages.push(Page {
                allocator,
                population: 0,
                #[cfg(feature = "lighting")]
                mapped: (0, 0),
            });
        }
    }

    /// Whether this many pages after one are empty, or kept for it already.
    #[cfg(feature = "lighting")]
    fn can_keep(&self, layer: u32, count: u32) -> bool {
        let after = self.pages[layer as usize + 1..].iter().take(count as usize);
        after.skip(self.pages[layer as usize].mapped.1 as usize).all(|page| page.population == 0)
    }

    /// Those that are kept count as full.
    #[cfg(feature = "lighting")]
    fn keep(&mut self, layer: u32, count: u32) {
        for after in layer + 1..=layer + count {
            self.open(after);
            self.pages[after as usize].population = MOST_PER_PAGE;
        }
        let (mapped, kept) = &mut self.pages[layer as usize].mapped;
        (*mapped, *kept) = (*mapped + 1, count.max(*kept));
    }

    /// Makes the texture fit the pages in use, keeping what they hold.
    pub fn flush(&mut self, builder: &mut Builder) {
        while self.pages.pop_if(|page| page.population == 0).is_some() {}
        let needed = self.pages.len() as u32;
        let rows = self.size.y.min(1 << self.needing.iter().rposition(|&count| count > 0).unwrap_or(0));
        let suits = |needed, held| needed <= held && needed * 3 >= held;
        if suits(needed, self.layers) && (needed == 0 || suits(rows, self.rows)) {
            return;
        }
        let layers = (needed + needed / 4).min(builder.limits.texture_layers);
        let new = (layers > 0)
            .then(|| builder.create_texture(TextureKind::Color, uvec2(self.size.x, rows), layers));
        if let Some(from) = std::mem::replace(&mut self.texture, new) {
            let (layers, rows) = (needed.min(self.layers), rows.min(self.rows));
            builder.plan.transfers.extend(new.map(|to| Transfer::CopyLayers { from, to, layers, rows }));
            builder.free_texture(from);
        }
        (self.layers, self.rows) = (layers, rows);
    }

    /// Forgets every rectangle, and starts again with pages of another size.
    pub fn reset(&mut self, size: UVec2, builder: &mut Builder) {
        if let Some(texture) = std::mem::replace(self, Self::new(size)).texture {
            builder.free_texture(texture);
        }
    }
}
