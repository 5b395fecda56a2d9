//! Vector graphics, as quads that batch with sprites.
//!
//! | What | Becomes |
//! |------|---------|
//! | A rectangle, an ellipse, or the plain outline of a rectangle or a circle | One *box* |
//! | An opaque stroke, or any one straight line | A *limb* for each segment |
//! | Anything else | *Tiles* that list their edges |
//!
//! A *build* holds a drawing's quads for an octave of zoom. Nodes that share a drawing share its builds, and a build
//! lasts while any node holds it.

mod build;
mod copy;
mod mark;
mod paints;
mod tiler;

use std::hash::BuildHasher;

use glam::DAffine2;
use quadrille_scene::Rect;
use quadrille_scene::display::{Drawing, NONE};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use build::Build;
use build::{Grade, WIDEST, Workshop};
pub(crate) use copy::{Look, Room};
#[cfg(feature = "text")]
pub(crate) use {build::MOST_RECORDS, copy::turned, mark::Mark};

/// How a node's drawing is seen.
pub(crate) struct Sighting<'a> {
    pub drawing: &'a Drawing,
    /// Whether another node may have the same drawing.
    pub is_shared: bool,
    pub pixel_from_local: DAffine2,
    /// The pixels that must be right.
    pub viewport: &'a Rect,
    /// Whether an opaque colour that is drawn twice looks as if it were drawn once.
    pub is_opaque: bool,
}

/// A build, and what one camera knows of it.
#[derive(Default)]
pub(crate) struct Kept {
    pub build: Build,
    #[cfg(feature = "text")]
    pub lettering: crate::text::Lettering,
    holders: u32,
    listed_as: Option<u64>,
    /// No other build has had this number.
    pub serial: u64,
    /// Where its entries lie in the stream's table.
    pub room: Room,
}

/// One camera's builds.
#[derive(Default)]
pub(crate) struct Builds {
    all: Vec<Kept>,
    /// Those that no node holds. The last is used next, so a node that is redrawn keeps its memory.
    free: Vec<u32>,
    /// Those that other nodes may want, by a hash of their version and grade. Text has a map of the same type, and a web
    /// page fetches the code of each.
    listed: FxHashMap<u64, u32>,
    /// By slot, or [`NONE`].
    held: Vec<u32>,
    serials: u64,
    shop: Workshop,
}

impl Builds {
    /// Has a node hold a build that suits how it is seen, unless there is nothing to draw.
    pub fn hold(&mut self, slot: u32, seen: &Sighting<'_>) -> Option<&mut Kept> {
        let grade = Grade::new(&seen.pixel_from_local.matrix2, seen.is_opaque);
        let reach = seen.drawing.reach().or_else(|| seen.drawing.is_overfull().then(Rect::default));
        let Some((grade, reach)) = grade.zip(reach).filter(|_| seen.pixel_from_local.translation.is_finite())
        else {
            self.release(slot);
            return None;
        };
        let (version, is_whole) =
            (seen.drawing.version(), reach.size().max_element() * grade.scale() <= WIDEST);
        let view = (!is_whole).then(|| seen.viewport.transformed(&seen.pixel_from_local.inverse()));
        let suits = |kept: &Kept| {
            let Build { version: built, grade: graded, window, .. } = &kept.build;
            (*built, *graded) == (version, grade)
                && window.zip(view).is_none_or(|(window, view)| window.encloses(&view))
        };
        let mut index = self.held.get(slot as usize).copied().unwrap_or(NONE);
        if !self.all.get(index as usize).is_some_and(suits) {
            self.release(slot);
            let key = (seen.is_shared && is_whole).then(|| FxBuildHasher.hash_one((version, grade)));
            let listed = key.and_then(|key| self.listed.get(&key).copied());
            let key = key.filter(|_| listed.is_none());
            index = listed.filter(|&index| suits(&self.all[index as usize])).unwrap_or_else(|| {
                let index = self.take_free();
                // A view can move half its size before the window has to.
                let (kept, window) = (
                    &mut self.all[index as usize],
                    view.map(|view| Rect::around(view.center(), view.size())),
                );
                (kept.build.version, kept.build.grade, kept.build.window) = (version, grade, window);
                kept.build.fill(seen.drawing, &window.unwrap_or(reach), &mut self.shop);
                self.serials += 1;
                (kept.serial, kept.listed_as) = (self.serials, key);
                key.map(|key| self.listed.insert(key, index));
                index
            });
            self.give(slot, index);
        }
        Some(&mut self.all[index as usize])
    }

    /// The build that a node holds if `is_its` says so, and otherwise a new one; and the count of serials.
    #[cfg(feature = "text")]
    #[inline(always)]
    pub fn hold_own(&mut self, slot: u32, is_its: impl Fn(&Kept) -> bool) -> (&mut Kept, &mut u64) {
        if !self.held_by(slot).is_some_and(is_its) {
            self.release(slot);
            let index = self.take_free();
            self.give(slot, index);
        }
        (&mut self.all[self.held[slot as usize] as usize], &mut self.serials)
    }

    fn give(&mut self, slot: u32, index: u32) {
        self.held.resize(self.held.len().max(slot as usize + 1), NONE);
        self.held[slot as usize] = index;
        self.all[index as usize].holders += 1;
    }

    /// The build that a node holds.
    #[inline]
    pub fn held_by(&self, slot: u32) -> Option<&Kept> {
        self.all.get(*self.held.get(slot as usize)? as usize)
    }

    pub fn release(&mut self, slot: u32) {
        let index = self.held.get_mut(slot as usize).map_or(NONE, |held| std::mem::replace(held, NONE));
        let Some(kept) = self.all.get_mut(index as usize) else { return };
        kept.holders -= 1;
        if kept.holders == 0 {
            #[cfg(feature = "text")]
            {
                kept.lettering = Default::default();
            }
            if let Some(key) = kept.listed_as.take() {
                self.listed.remove(&key);
            }
            kept.build.textured.clear();
            self.free.push(index);
        }
    }

    /// Gives back the memory of the builds that no node holds.
    pub fn tidy(&mut self) {
        self.free.iter().for_each(|&index| self.all[index as usize].build = Build::default());
        if self.free.len() == self.all.len() {
            self.shop = Workshop::default();
        }
    }

    fn take_free(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.all.push(Kept::default());
            self.all.len() as u32 - 1
        })
    }
}
