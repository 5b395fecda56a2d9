//! Finds each cell a place in a texture.
//!
//! The cells that begin at one step are packed in rows into a *sheet*, which is one pass. Packing starts afresh in
//! each frame, but gives the same answer to the same question. So a cell that holds what it did in the last frame
//! usually finds itself where it was, and need not be drawn. Past a budget of memory, sheets take turns with
//! textures instead, and nothing in those is kept.

use glam::{IVec2, UVec2};

use super::Optimisations;
use super::graph::{Cell, Home};
use crate::builder::Builder;
use crate::plan::{TextureId, TextureKind};

/// The width of a shared sheet, and the height at which it is full. Every device can hold that.
const WIDTH: u32 = 1024;
const HEIGHT: u32 = 2048;
/// A cell with a longer side than this has a sheet to itself.
const LONGEST_SHARED: u32 = 512;
/// Cells are given room in steps of this, so that one that grows by a pixel seldom moves the rest.
const CELL_STEP: u32 = 8;
const TEXTURE_STEP: u32 = 64;
/// A texture that has not been used for this many frames is freed.
const IDLE_FRAMES: u32 = 30;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// `None` for a cell that is a whole target.
    pub sheet: Option<u32>,
    pub origin: IVec2,
    /// How many cells of its sheet come before it.
    index: u32,
    /// Whether it holds what it should already.
    pub is_kept: bool,
}

pub(super) struct Sheet {
    /// Its first step, and one more than the rank of its cells if they are visited again.
    key: (u32, u32),
    last_step: u32,
    pub is_shared: bool,
    pub has_kept_cells: bool,
    cells: u32,
    /// Where the next cell goes, and the size of all so far.
    next: UVec2,
    extent: UVec2,
    stock: usize,
}

struct Stock {
    texture: TextureId,
    size: UVec2,
    /// The last step of this frame at which it is in use.
    busy_until: Option<u32>,
    idle_frames: u32,
    /// Of the cells that it holds.
    fingerprints: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Sheets {
    /// By cell.
    pub places: Vec<Place>,
    pub all: Vec<Sheet>,
    stocks: Vec<Stock>,
    order: Vec<u64>,
}

impl Sheets {
    pub fn pack(&mut self, cells: &[Cell], optimisations: &Optimisations) {
        self.places.clear();
        self.all.clear();
        for cell in cells {
            let place = if cell.home == Home::Sheet {
                self.place(cell, optimisations.share_sheets)
            } else {
                Place::default()
            };
            self.places.push(place);
        }
    }

    #[inline]
    fn place(&mut self, cell: &Cell, shares: bool) -> Place {
        let (size, key) = (
            cell.area.size().as_uvec2(),
            (cell.first_step, if cell.is_revisited() { cell.rank + 1 } else { 0 }),
        );
        let is_shared = shares && size.x <= LONGEST_SHARED && size.y <= LONGEST_SHARED;
        let size = if is_shared {
            UVec2::new(size.x.next_multiple_of(CELL_STEP), size.y.next_multiple_of(CELL_STEP))
        } else {
            size
        };
        // A deep tree has a sheet for each level, and only the latest can have room.
        let recent = self.all.iter().enumerate().rev().take(if is_shared { 64 } else { 0 });
        let index = recent
            .filter(|(_, sheet)| sheet.key == key && sheet.is_shared && sheet.extent.y + size.y <= HEIGHT)
            .map(|(index, _)| index)
            .next();
        let index = index.unwrap_or_else(|| {
            let (next, extent) = Default::default();
            self.all.push(Sheet {
                key,
                last_step: 0,
                is_shared,
                has_kept_cells: false,
                cells: 0,
                next,
                extent,
                stock: 0,
            });
            self.all.len() - 1
        });
        let sheet = &mut self.all[index];
        if sheet.next.x + size.x > WIDTH {
            sheet.next = UVec2::new(0, sheet.extent.y);
        }
        let place = Place {
            sheet: Some(index as u32),
            origin: sheet.next.as_ivec2(),
            index: sheet.cells,
            is_kept: false,
        };
        (sheet.extent, sheet.cells) = (sheet.extent.max(sheet.next + size), sheet.cells + 1);
        (sheet.next.x, sheet.last_step) =
            (sheet.next.x + size.x, sheet.last_step.max(cell.last_read).max(cell.step));
        place
    }

    /// Gives each sheet a texture. Returns how many of `budget`'s bytes are then kept for the next frame.
    pub fn stock(&mut self, budget: u64, builder: &mut Builder) -> u64 {
        let mut left = budget;
        self.stocks.iter_mut().for_each(|stock| stock.busy_until = None);
        self.order.clear();
        self.order.extend((0..).zip(&self.all).map(|(index, sheet)| u64::from(sheet.key.0) << 32 | index));
        super::sort::sort(&mut self.order);
        for &entry in &self.order {
            let (sheet, limit) = (&mut self.all[entry as u32 as usize], builder.limits.texture_size);
            // Rows come and go as cells enter the view, so a shared sheet has some to spare.
            let roomy = if sheet.is_shared { sheet.extent + sheet.extent / 4 } else { sheet.extent };
            let size = roomy.map(|side| side.next_multiple_of(TEXTURE_STEP).min(limit));
            let bytes = |size: UVec2| size.as_u64vec2().element_product() * 4;
            let keeps = left.checked_sub(bytes(size)).map(|rest| left = rest).is_some();
            let suits = |stock: &Stock| {
                stock.busy_until.is_none_or(|until| !keeps && until < sheet.key.0)
                    && stock.size.cmpge(sheet.extent).all()
                    && bytes(stock.size) <= bytes(size) * 2
            };
            sheet.stock = self.stocks.iter().position(suits).unwrap_or_else(|| {
                let texture = builder.create_texture(TextureKind::Color, size, 1);
                self.stocks.push(Stock {
                    texture,
                    size,
                    busy_until: None,
                    idle_frames: 0,
                    fingerprints: Vec::new(),
                });
                self.stocks.len() - 1
            });
            let stock = &mut self.stocks[sheet.stock];
            (stock.busy_until, stock.idle_frames) = (Some(if keeps { u32::MAX } else { sheet.last_step }), 0);
            stock.fingerprints.resize(if keeps { sheet.cells as usize } else { 0 }, 0);
        }
        budget - left
    }

    /// For a frame that does just what the last did.
    pub fn stay_in_use(&mut self) {
        self.all.iter().for_each(|sheet| self.stocks[sheet.stock].idle_frames = 0);
    }

    /// Whether the last frame may have left anything of use in a cell's place, or this one may for the next.
    #[inline]
    pub fn can_keep(&self, cell: usize) -> bool {
        self.places[cell]
            .sheet
            .is_some_and(|sheet| self.stocks[self.all[sheet as usize].stock].busy_until == Some(u32::MAX))
    }

    /// Says what a cell that [can be kept](Self::can_keep) is to hold. `None` is like nothing else.
    #[inline]
    pub fn declare(&mut self, cell: usize, fingerprint: Option<u64>) {
        let place = &mut self.places[cell];
        let Some(sheet) = place.sheet.map(|sheet| &mut self.all[sheet as usize]) else { return };
        let known = &mut self.stocks[sheet.stock].fingerprints[place.index as usize];
        place.is_kept = Some(std::mem::replace(known, fingerprint.unwrap_or(0))) == fingerprint;
        sheet.has_kept_cells |= place.is_kept;
    }

    #[inline]
    pub fn texture(&self, sheet: u32) -> (TextureId, UVec2) {
        let stock = &self.stocks[self.all[sheet as usize].stock];
        (stock.texture, stock.size)
    }

    /// Frees the textures that have long been idle, or with `all` every one.
    pub fn retire(&mut self, all: bool, builder: &mut Builder) {
        // Those that an animation has outgrown would otherwise pile up.
        let in_use = self.stocks.iter().filter(|stock| stock.idle_frames == 0).count();
        let patience = if self.stocks.len() > 2 * in_use + 4 { 2 } else { IDLE_FRAMES };
        let mut index = 0;
        self.stocks.retain_mut(|stock| {
            stock.idle_frames += 1;
            let is_spent = all || stock.idle_frames > patience;
            if is_spent {
                builder.free_texture(stock.texture);
                self.all.iter_mut().for_each(|sheet| sheet.stock -= usize::from(sheet.stock > index));
            }
            index += usize::from(!is_spent);
            !is_spent
        });
    }
}
