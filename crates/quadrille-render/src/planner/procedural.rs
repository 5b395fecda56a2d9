//! Fills the shader textures that a frame reads, unless the device holds them as they should be.
//!
//! They belong to no scene, so they are found by asking each sitting what it reads. A *fill* is one more painting,
//! after those of the scene, and is drawn just before the first painting that reads it.

use std::cell::{Cell, RefCell};

use quadrille_scene::display::{Display, Painting};

use super::Planner;
use crate::textures::Binding;

/// No more idle paintings than this are kept for reuse.
const MOST_SPARES: usize = 8;

#[derive(Default)]
pub(super) struct Fills {
    /// By binding: the stamp of what the texture holds, and the last frame that looked at it.
    held: Vec<(u64, u64)>,
    frame: u64,
    /// The target of each of this frame's fills, until its turn has come.
    targets: Vec<Option<Binding>>,
    spares: Vec<Painting>,
    /// Working storage: what a sitting reads, and the paintings that wait for others.
    reads: RefCell<Vec<Binding>>,
    waiting: Vec<usize>,
}

impl Fills {
    /// Has every texture filled again when it is next read.
    #[cfg(feature = "user-shaders")]
    pub fn forget(&mut self) {
        self.held.clear();
    }

    /// Leaves only the scene's own paintings.
    pub fn take_back(&mut self, paintings: &mut Vec<Painting>) {
        let count = self.targets.len();
        // The last to be returned is the first to be lent, so a steady frame gives each its old place.
        for mut painting in paintings.drain(paintings.len() - count..).rev() {
            painting.wipe();
            self.spares.push(painting);
        }
        self.spares.drain(..self.spares.len().saturating_sub(count.max(MOST_SPARES)));
        self.targets.clear();
    }
}

impl Planner {
    /// This follows all other sittings, and adds its own.
    pub(super) fn prepare_fills(&mut self, display: &Display<'_>) {
        if !self.textures.has_shaded {
            return;
        }
        self.fills.frame += 1;
        let (mut paintings, first) = (std::mem::take(&mut self.paintings), self.first_painting());
        let mut sitting = 0;
        while sitting < self.sittings.len() {
            let note = |read| {
                self.fills.reads.borrow_mut().extend((read != Binding::SHARED).then_some(read));
                false
            };
            match sitting.checked_sub(first) {
                Some(index) => self.reads(&paintings[index].scene.display(), sitting, &note),
                None => self.reads(display, sitting, &note),
            };
            while let Some(read) = self.fills.reads.get_mut().pop() {
                paintings.extend(self.prepare_fill(read, display.time()));
            }
            sitting += 1;
        }
        self.paintings = paintings;
    }

    fn prepare_fill(&mut self, target: Binding, time: f64) -> Option<Painting> {
        let (fills, at) = (&mut self.fills, target.0 as usize);
        fills.held.resize(fills.held.len().max(at + 1), (0, 0));
        if std::mem::replace(&mut fills.held[at].1, fills.frame) == fills.frame {
            return None;
        }
        let source = self.textures.source(target)?;
        let stamp = source.stamp(time, fills.frame)?;
        if std::mem::replace(&mut fills.held[at].0, stamp) == stamp {
            return None;
        }
        let mut painting = Painting::of_shader(&source, time, fills.spares.pop());
        fills.targets.push(Some(target));
        self.prepare_painting(&mut painting);
        Some(painting)
    }

    /// Draws the fills that a painting reads, and then the painting, unless it is a fill that has been drawn.
    pub(super) fn draw_after_fills(
        &mut self,
        index: usize,
        first_sitting: usize,
        paintings: &mut [Painting],
    ) {
        let first_fill = paintings.len() - self.fills.targets.len();
        if index < first_fill || self.fills.targets[index - first_fill].take().is_some() {
            self.fills.waiting.push(index);
        }
        while let Some(&index) = self.fills.waiting.last() {
            let (found, targets) = (Cell::new(None), &self.fills.targets);
            if !targets.is_empty() {
                self.reads(&paintings[index].scene.display(), first_sitting + index, &|read| {
                    found.set(targets.iter().position(|&target| target == Some(read)));
                    found.get().is_some()
                });
            }
            if let Some(fill) = found.get() {
                self.fills.targets[fill] = None;
                self.fills.waiting.push(first_fill + fill);
            } else {
                self.fills.waiting.pop();
                self.draw_painting(first_sitting + index, &mut paintings[index]);
            }
        }
        if index < first_fill {
            self.spoil_fills_that_read(
                first_sitting + index,
                first_sitting + first_fill,
                &mut paintings[first_fill..],
            );
        }
    }

    /// A fill that came before a painting into one of its textures is out of date already.
    fn spoil_fills_that_read(&mut self, painted: usize, first_sitting: usize, fills: &mut [Painting]) {
        let painted = self.sittings[painted].target;
        for (index, fill) in fills.iter_mut().enumerate() {
            if self.fills.targets[index].is_none()
                && let Some(target) = self.sittings[first_sitting + index].target
                && self.reads(&fill.scene.display(), first_sitting + index, &|read| Some(read) == painted)
            {
                self.fills.held[target.0 as usize].0 = 0;
            }
        }
    }
}
