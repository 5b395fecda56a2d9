//! Finds the members that may be seen in a region.
//!
//! Members are filed in bins of a hundred or so by a k-d tree, grown from a sample, over their place,
//! size and scroll factor. A grid would need a cell size, and would be spoiled by far-off members,
//! by vast ones and by mixed scroll factors; the tree sets each of those apart by itself. It only
//! routes members to bins. A search reads every bin's extent, which takes microseconds.

use glam::{DMat2, Vec4, Vec4Swizzles};

use crate::Rect;

/// The tree is grown from one member in this many, until no bin has more than a few of those.
const SAMPLE_STEP: usize = 32;
const SAMPLES_IN_A_BIN: usize = 6;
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
        let [bin] = self.route([extent.key(slot)]);
        self.file(bin, slot, extent);
        self.insertions += 1;
        // Either way a new tree's cost is shared among many insertions.
        let is_crowded = self.bins[bin].slots.len() > CROWDED && self.insertions > self.built_for / 16;
        if is_crowded || self.insertions > 2 * self.built_for.max(SAMPLE_STEP * SAMPLES_IN_A_BIN) {
            *self = Self::default();
        }
    }

    pub fn remove(&mut self, slot: u32, extent: &Extent) {
        let [bin] = self.route([extent.key(slot)]);
        let bin = &mut self.bins[bin];
        if let Some(at) = bin.slots.iter().position(|&filed| filed == slot) {
            bin.slots.swap_remove(at);
        }
        if bin.slots.is_empty() {
            bin.extent = Extent::EMPTY;
        }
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

    /// Files the members of this many slots under a new tree.
    #[inline]
    pub fn build(slots: usize, extent_of: impl Fn(u32) -> Option<Extent>) -> Self {
        const AT_ONCE: usize = 8;
        let mut bins = Self { built_for: slots, ..Self::default() };
        // Uneven steps keep a pattern in the members out of the sample.
        let chosen = (0..slots / SAMPLE_STEP).map(|step| step * SAMPLE_STEP + step * step / 3 % SAMPLE_STEP);
        let keys = chosen.filter_map(|slot| Some(extent_of(slot as u32)?.key(slot as u32)));
        bins.grow_tree(&mut keys.collect::<Vec<_>>());

        for first in (0..slots as u32).step_by(AT_ONCE) {
            let (mut extents, mut keys) = ([None; AT_ONCE], [Key::default(); AT_ONCE]);
            for (at, slot) in (first..slots as u32).take(AT_ONCE).enumerate() {
                extents[at] = extent_of(slot);
                if let Some(extent) = &extents[at] {
                    keys[at] = extent.key(slot);
                }
            }
            let routes = bins.route(keys);
            for at in 0..AT_ONCE {
                if let Some(extent) = &extents[at] {
                    bins.file(routes[at], first + at as u32, extent);
                }
            }
        }
        bins.bins.iter_mut().for_each(|bin| bin.slots.shrink_to_fit());
        bins
    }

    #[inline(always)]
    fn file(&mut self, bin: usize, slot: u32, extent: &Extent) {
        let bin = &mut self.bins[bin];
        bin.slots.push(slot);
        let lags = bin.extent.lag;
        bin.extent.cover(extent);
        if bin.extent.lag != lags {
            self.lags = self.lags.union(&rect(extent.lag));
        }
    }

    /// Each step of a descent waits on the last, so several at once take little longer than one.
    #[inline(always)]
    fn route<const N: usize>(&self, keys: [Key; N]) -> [usize; N] {
        let mut places = [0; N];
        loop {
            let mut has_moved = false;
            for at in 0..N {
                let fork = &self.forks[places[at]];
                let next =
                    fork.first_child as usize + usize::from(keys[at][fork.axis as usize] >= fork.threshold);
                has_moved |= std::mem::replace(&mut places[at], next) != next;
            }
            if !has_moved {
                return places.map(|leaf| self.forks[leaf].bin as usize);
            }
        }
    }

    fn grow_tree(&mut self, sample: &mut [Key]) {
        let leaf = |at: usize| Fork { axis: 0, threshold: f32::NAN, first_child: at as u32, bin: 0 };
        self.forks.push(leaf(0));
        let mut pending = vec![(0, sample)];
        while let Some((at, keys)) = pending.pop() {
            let Some((axis, threshold)) = split(keys) else {
                self.forks[at].bin = self.bins.len() as u32;
                let slots = Vec::with_capacity(keys.len() * SAMPLE_STEP * 5 / 4);
                self.bins.push(Bin { extent: Extent::EMPTY, slots });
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

/// The axis along which some keys spread furthest, and a threshold that has some on each side.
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
