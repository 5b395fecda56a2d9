//! The members of a layer that one camera draws, in order.
//!
//! The roster holds those that may ever touch a region a little larger than the view, and is made again
//! when the view leaves that. It has gaps, so that a member who joins moves only its neighbours along.

use quadrille_scene::Rect;
use quadrille_scene::display::{Edit, LayerReader, LayerRevision, Lookout};

use super::NONE as GAP;
use crate::bits::Bits;
use crate::mirror::Mirror;

/// In shares of the view's length, how far the region reaches past a side of it that is not advancing, and the
/// least and the most past one that is.
const TRAILING_MARGIN: f64 = 0.01;
const LEADING_MARGINS: [f64; 2] = [0.07, 0.4];
/// Within those limits, it reaches as far as the side will get in this many frames.
const FRAMES_AHEAD: f64 = 30.0;
/// Members between one gap and the next.
const GAP_SPACING: usize = 255;

#[derive(Default)]
pub(super) struct Roster {
    /// Slots, and gaps.
    pub ids: Mirror<u32>,
    listed: Bits,
    /// How many members have joined or left since it was made.
    changes: usize,
    /// For how many frames it has been used.
    frames: u32,
    seen: LayerRevision,
    /// The view that it was made for, and what it covers.
    made_for: Option<(Rect, Lookout)>,
    ranked: Vec<(u64, u32)>,
    spaced: Vec<u32>,
}

impl Roster {
    /// Leaves out the slots from `capacity` on. Returns whether anything may have changed.
    pub fn update(&mut self, layer: LayerReader<'_>, view: &Lookout, capacity: u32) -> bool {
        let area = |region: &Rect| region.size().element_product();
        let kept = self
            .made_for
            .filter(|(seen, made)| made.covers(view, layer.lags()) && area(seen) < area(&view.region) * 1.5);
        let (news, slots) = (layer.catch_up(&mut self.seen), layer.records().slots());
        self.listed.grow(slots);
        self.frames = self.frames.saturating_add(1);
        match (kept, news) {
            (Some(_), Some((edits, added))) if edits.len() + added.len() == 0 => return false,
            (Some((_, lookout)), Some((edits, added)))
                if self.changes < self.ids.len() / 4 + 256 && slots <= capacity as usize =>
            {
                self.dismiss(edits.clone());
                let joiners = edits.map(Edit::slot).chain(added);
                if self.admit(joiners, layer, &lookout).is_none() {
                    self.make(layer, view, capacity);
                }
            }
            _ => self.make(layer, view, capacity),
        }
        true
    }

    fn make(&mut self, layer: LayerReader<'_>, view: &Lookout, capacity: u32) {
        let (now, before) = (view.region, self.made_for.map_or(view.region, |(before, _)| before));
        let length = now.size().max_element();
        let frames = f64::from(std::mem::take(&mut self.frames));
        let margin = |advance: f64| match advance / frames / length {
            pace if pace <= 0.0 => TRAILING_MARGIN * length,
            // No margin would outlast a leap.
            pace if pace > LEADING_MARGINS[0] => LEADING_MARGINS[0] * length,
            pace => (pace * FRAMES_AHEAD).clamp(LEADING_MARGINS[0], LEADING_MARGINS[1]) * length,
        };
        let region = Rect {
            min: now.min - (before.min - now.min).map(margin),
            max: now.max + (now.max - before.max).map(margin),
        };
        let lookout = Lookout { region, ..*view };
        (self.made_for, self.changes) = (Some((now, lookout)), 0);

        self.listed.clear();
        layer.find(&lookout, &mut |slots| self.listed.insert_all(slots));
        self.spaced.clear();
        let mut until_gap = GAP_SPACING;
        let mut push = |slot: u32| {
            self.spaced.push(slot);
            until_gap -= 1;
            if until_gap == 0 {
                self.spaced.push(GAP);
                until_gap = GAP_SPACING;
            }
        };
        let slots = self.listed.iter().filter(|&slot| slot < capacity);
        if layer.is_in_slot_order() {
            slots.for_each(push);
        } else {
            self.ranked.clear();
            self.ranked.extend(slots.map(|slot| (layer.rank(slot), slot)));
            self.ranked.sort_unstable_by_key(|&(rank, _)| rank);
            self.ranked.iter().for_each(|&(_, slot)| push(slot));
        }
        self.ids.update(0, &self.spaced);
        self.ids.resize(self.spaced.len());
    }

    /// Leaves gaps for the members that have lost their places.
    fn dismiss(&mut self, edits: impl Iterator<Item = Edit>) {
        let before = self.changes;
        for edit in edits.filter(|edit| edit.is_displaced()) {
            self.changes += usize::from(self.listed.contains(edit.slot()));
            self.listed.set(edit.slot(), false);
        }
        let mut next = 0;
        for _ in before..self.changes {
            let Some(skipped) = self.listed.first_absent(&self.ids[next..]) else { return };
            self.ids.set(next + skipped, GAP);
            next += skipped;
        }
    }

    /// Lists those of some slots that are in sight. It gives up once starting again would be quicker.
    fn admit(
        &mut self,
        slots: impl Iterator<Item = u32>,
        layer: LayerReader<'_>,
        lookout: &Lookout,
    ) -> Option<()> {
        let mut budget = self.ids.len() * 8 + 4096;
        for slot in slots {
            if self.listed.contains(slot) || !layer.is_seen(slot, lookout) {
                continue;
            }
            let place = self.place_for(layer.rank(slot), layer);
            let gap =
                self.ids[place..].iter().position(|&id| id == GAP).map_or(self.ids.len(), |gap| place + gap);
            budget = budget.checked_sub(gap - place + 64)?;
            self.ids.resize(self.ids.len().max(gap + 1));
            let moved = self.ids.edit(place..gap + 1);
            moved.copy_within(..gap - place, 1);
            moved[0] = slot;
            self.listed.set(slot, true);
            self.changes += 1;
        }
        Some(())
    }

    /// The index just after the last member of lower rank.
    fn place_for(&self, rank: u64, layer: LayerReader<'_>) -> usize {
        let (mut low, mut high) = (0, self.ids.len());
        while low < high {
            let middle = low.midpoint(high);
            match (middle..high).find(|&index| self.ids[index] != GAP) {
                Some(index) if layer.rank(self.ids[index]) < rank => low = index + 1,
                _ => high = middle,
            }
        }
        low
    }
}
