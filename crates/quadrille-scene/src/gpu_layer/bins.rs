//! Finds the members that may be seen in a region.
//!
//! Members are filed in bins of a hundred or so by a k-d tree, grown from a sample, over their place,
//! size and scroll factor. A grid would need a cell size, and would be spoiled by far-off members,
//! by vast ones and by mixed scroll factors; the tree sets each of those apart by itself. It only
//! routes members to bins. A search reads every bin's extent, which takes microseconds.

use glam::{DMat2, Vec4, Vec4Swizzles};

use super::style::Styles;
use super::{CHUNK_RECORDS, Record, Records};
use crate::Rect;
use crate::node::NONE;

/// The tree is grown from one member in this many, until no bin has more than a few of those.
const SAMPLE_STEP: usize = 32;
const SAMPLES_IN_A_BIN: usize = 6;
/// Members are filed by calls of this many. A browser optimises a function only between calls.
const BATCH: usize = 1024;
/// A bin with this many members calls for a new tree.
const CROWDED: usize = 16 * SAMPLE_STEP * SAMPLES_IN_A_BIN;
/// Scroll factors are told apart as they would be after scrolling this far.
const TYPICAL_SCROLL: f32 = 4096.0;
/// Members that travel without end are filed as if they stopped here.
const FARTHEST: f32 = 1e7;
/// A bin that overhangs a region by less than this share of it is taken without testing its members.
const OVERHANG: f64 = 0.125;

/// The least `x` and `y`, then the most: of where members reach, and of their scroll factors less one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent {
    pub area: Vec4,
    pub lag: Vec4,
}

impl Extent {
    const EMPTY: Self = {
        let nowhere = Vec4::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);
        Self { area: nowhere, lag: nowhere }
    };

    #[inline(always)]
    fn cover(&mut self, other: &Self) {
        let union = |a: Vec4, b: Vec4| a.min(b).with_zw(a.max(b).zw());
        (self.area, self.lag) = (union(self.area, other.area), union(self.lag, other.lag));
    }

    pub fn rect(&self) -> Rect {
        rect(self.area)
    }

    /// The slot comes last and weighs least, so that even identical members can be parted.
    #[inline(always)]
    fn key(&self, slot: u32) -> Key {
        let area = self.area.clamp(Vec4::splat(-FARTHEST), Vec4::splat(FARTHEST));
        let (middle, size) = ((area + area.zwxy()) * 0.5, area.zwxy() - area);
        let lag = self.lag * TYPICAL_SCROLL;
        [size.x + size.y, middle.x, middle.y, lag.x, lag.y, slot as f32 * 1e-12]
    }
}

#[inline(always)]
fn rect(corners: Vec4) -> Rect {
    Rect { min: corners.xy().as_dvec2(), max: corners.zw().as_dvec2() }
}

type Key = [f32; 6];
const SIZE_AXIS: usize = 0;

/// A part of a layer as a camera sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookout {
    /// In the layer's coordinates.
    pub region: Rect,
    /// From a member's scroll factor less one to how far it is displaced in those.
    pub displacement: DMat2,
}

impl Lookout {
    /// Whether it sees all that `other` does, of members whose scroll factors less one are in `lags`.
    pub fn covers(&self, other: &Self, lags: &Rect) -> bool {
        let drift = Self { displacement: self.displacement - other.displacement, ..*self };
        self.region.encloses(&drift.displaced(&other.region, lags))
    }

    #[inline(always)]
    pub(super) fn sees(&self, extent: &Extent) -> bool {
        self.displaced(&extent.rect(), &rect(extent.lag)).touches(&self.region)
    }

    #[inline(always)]
    fn displaced(&self, area: &Rect, lags: &Rect) -> Rect {
        let DMat2 { x_axis, y_axis } = self.displacement;
        let (across, down) =
            ([x_axis * lags.min.x, x_axis * lags.max.x], [y_axis * lags.min.y, y_axis * lags.max.y]);
        Rect {
            min: area.min + across[0].min(across[1]) + down[0].min(down[1]),
            max: area.max + across[0].max(across[1]) + down[0].max(down[1]),
        }
    }
}

/// A leaf has a threshold that no key reaches and is its own first child, so that descending further is harmless.
#[derive(Clone, Copy, Debug)]
struct Fork {
    axis: u32,
    threshold: f32,
    /// Keys below the threshold go here, and the rest to the fork after it.
    first_child: u32,
    bin: u32,
}

#[derive(Clone, Debug)]
struct Bin {
    extent: Extent,
    slots: Vec<u32>,
}

/// While it has no tree, it holds nothing and a search tests every member.
#[derive(Clone, Debug, Default)]
pub(super) struct Bins {
    forks: Vec<Fork>,
    bins: Vec<Bin>,
    lags: Rect,
    built_for: usize,
    insertions: usize,
}

impl Bins {
    pub fn has_tree(&self) -> bool {
        !self.forks.is_empty()
    }

    /// Encloses the scroll factor less one of every member that is filed.
    pub fn lags(&self) -> &Rect {
        &self.lags
    }

    #[inline]
    pub fn insert(&mut self, slot: u32, extent: &Extent) {
        let bin = self.bin_of(slot, extent);
        // Doubling would be a large share of what a member may cost.
        if bin.slots.len() == bin.slots.capacity() {
            bin.slots.reserve_exact(bin.slots.len() / 8 + 4);
        }
        bin.slots.push(slot);
        bin.extent.cover(extent);
        let is_large = bin.slots.len() > CROWDED;
        self.lags = self.lags.union(&rect(extent.lag));
        self.insertions += 1;
        // Either way a new tree's cost is shared among many insertions.
        let is_crowded = is_large && self.insertions > self.built_for / 16;
        if is_crowded || self.insertions > 2 * self.built_for.max(SAMPLE_STEP * SAMPLES_IN_A_BIN) {
            *self = Self::default();
        }
    }

    pub fn remove(&mut self, slot: u32, extent: &Extent) {
        let bin = self.bin_of(slot, extent);
        if let Some(at) = bin.slots.iter().position(|&filed| filed == slot) {
            bin.slots.swap_remove(at);
        }
        if bin.slots.is_empty() {
            bin.extent = Extent::EMPTY;
        }
    }

    fn bin_of(&mut self, slot: u32, extent: &Extent) -> &mut Bin {
        &mut self.bins[route(&self.forks, &[extent.key(slot)])[0] as usize]
    }

    /// Visits the slots of the bins that are in sight, and says whether each bin's need testing.
    pub fn search(&self, lookout: &Lookout, visit: &mut dyn FnMut(&[u32], bool)) {
        let near = Rect::around(lookout.region.center(), lookout.region.size() * (0.5 + OVERHANG));
        for Bin { extent, slots } in &self.bins {
            let reach = lookout.displaced(&extent.rect(), &rect(extent.lag));
            if !slots.is_empty() && reach.touches(&lookout.region) {
                visit(slots, !near.encloses(&reach));
            }
        }
    }

    /// Files every member under a new tree.
    pub fn build(records: &Records, styles: &Styles) -> Self {
        let mut bins = Self { built_for: records.slots(), ..Self::default() };
        // Uneven steps keep a pattern in the members out of the sample.
        let chosen = (0..records.slots() / SAMPLE_STEP)
            .map(|step| step * SAMPLE_STEP + step % 61 * (step % 67) % SAMPLE_STEP);
        let keys = chosen
            .filter_map(|slot| Some(styles.of(&records[slot])?.extent(&records[slot]).key(slot as u32)));
        bins.grow_tree(&mut keys.collect::<Vec<_>>());

        let (mut homes, mut counts) = (vec![NONE; records.slots()], vec![0; bins.bins.len()]);
        for (batch, homes) in homes.chunks_mut(BATCH).enumerate() {
            let first = batch * BATCH;
            let records = &records.chunk(first / CHUNK_RECORDS)[first % CHUNK_RECORDS..];
            bins.house(first as u32, records, styles, homes, &mut counts);
        }
        for (bin, count) in bins.bins.iter_mut().zip(&mut counts) {
            bin.slots = vec![0; std::mem::take(count)];
            bins.lags =
                bins.lags.union(&rect(if bin.slots.is_empty() { Vec4::ZERO } else { bin.extent.lag }));
        }
        for (batch, homes) in homes.chunks(BATCH).enumerate() {
            fill(&mut bins.bins, (batch * BATCH) as u32, homes, &mut counts);
        }
        bins
    }

    /// Finds the bin of each of some records, and makes room for it there.
    #[inline(never)]
    fn house(
        &mut self,
        first_slot: u32,
        records: &[Record],
        styles: &Styles,
        homes: &mut [u32],
        counts: &mut [usize],
    ) {
        const AT_ONCE: usize = 8;
        let (mut extents, mut keys) = ([Extent::EMPTY; AT_ONCE], [Key::default(); AT_ONCE]);
        let (bins, mut first) = (&mut self.bins[..], 0);
        while first < homes.len() {
            let count = AT_ONCE.min(homes.len() - first);
            for at in 0..count {
                if let Some(style) = styles.of(&records[first + at]) {
                    extents[at] = style.extent(&records[first + at]);
                    keys[at] = extents[at].key(first_slot + (first + at) as u32);
                }
            }
            let routes = route(&self.forks, &keys);
            for at in 0..count {
                if records[first + at].style().is_some() {
                    bins[routes[at] as usize].extent.cover(&extents[at]);
                    counts[routes[at] as usize] += 1;
                    homes[first + at] = routes[at];
                }
            }
            first += count;
        }
    }

    fn grow_tree(&mut self, sample: &mut [Key]) {
        let leaf = |at: usize| Fork { axis: 0, threshold: f32::NAN, first_child: at as u32, bin: 0 };
        self.forks.push(leaf(0));
        let mut pending = vec![(0, sample)];
        while let Some((at, keys)) = pending.pop() {
            let Some((axis, threshold)) = split(keys) else {
                self.forks[at].bin = self.bins.len() as u32;
                self.bins.push(Bin { extent: Extent::EMPTY, slots: Vec::new() });
                continue;
            };
            let mut below = 0;
            for next in 0..keys.len() {
                keys.swap(below, next);
                below += usize::from(keys[below][axis] < threshold);
            }
            let (first, (lower, upper)) = (self.forks.len(), keys.split_at_mut(below));
            self.forks[at] = Fork { axis: axis as u32, threshold, first_child: first as u32, bin: 0 };
            self.forks.extend([leaf(first), leaf(first + 1)]);
            pending.extend([(first, lower), (first + 1, upper)]);
        }
    }
}

/// The bin of each key. Each step of a descent waits on the last, so several at once take little longer than one.
#[inline(always)]
fn route<const N: usize>(forks: &[Fork], keys: &[Key; N]) -> [u32; N] {
    let (mut places, mut moves) = ([0; N], 1);
    while moves != 0 {
        moves = 0;
        for at in 0..N {
            let fork = &forks[places[at] as usize];
            let next = fork.first_child + u32::from(keys[at][fork.axis as usize] >= fork.threshold);
            moves |= next ^ places[at];
            places[at] = next;
        }
    }
    for place in &mut places {
        *place = forks[*place as usize].bin;
    }
    places
}

/// Puts slots in the bins that are their homes. `filled` counts those in each.
#[inline(never)]
fn fill(bins: &mut [Bin], first_slot: u32, homes: &[u32], filled: &mut [usize]) {
    for (slot, &home) in (first_slot..).zip(homes) {
        if let (Some(bin), Some(filled)) = (bins.get_mut(home as usize), filled.get_mut(home as usize)) {
            bin.slots.as_mut_slice()[*filled] = slot;
            *filled += 1;
        }
    }
}

/// The axis along which some keys spread furthest, and a threshold that has some on each side.
#[inline(never)]
fn split(keys: &[Key]) -> Option<(usize, f32)> {
    if keys.len() <= SAMPLES_IN_A_BIN {
        return None;
    }
    let spread = |axis: usize| {
        let (mut low, mut high, mut sum) = (f32::MAX, f32::MIN, 0.0);
        for key in keys {
            let value = key[axis];
            (low, high) = (if value < low { value } else { low }, if value > high { value } else { high });
            sum += f64::from(value);
        }
        // Halving the range of sizes sets the few large members apart, where the mean would share them out.
        let middle = if axis == SIZE_AXIS { low.midpoint(high) } else { (sum / keys.len() as f64) as f32 };
        (high - low, axis, middle.max(low.next_up()).min(high))
    };
    let (width, axis, threshold) = (0..keys[0].len()).map(spread).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (width > 0.0).then_some((axis, threshold))
}
