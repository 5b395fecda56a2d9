//! Sorts nodes by depth, then `y`, then sequence.
//!
//! A crowd that is sorted by `y` is reordered every frame, and comparing its keys would mostly be
//! mispredicted branches. So the first rank that varies is cut into many more steps than there are
//! keys, the steps are radix-sorted, and only keys that share one are looked at again.

/// The most significant first. None is NaN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranks([f64; 3]);

impl Ranks {
    #[inline(always)]
    pub fn new(depth: f64, y: f64, sequence: f64) -> Self {
        // Their range must be finite too.
        let tame = |rank: f64| {
            if rank.abs() < 1e300 {
                rank
            } else if rank.is_nan() {
                0.0
            } else {
                1e300_f64.copysign(rank)
            }
        };
        Self([tame(depth), tame(y), sequence])
    }
}

/// What is moved about. It leaves its ranks where they are, so that a crowd's keys fit in a cache.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    /// Where its ranks are.
    pub index: u32,
    step: u32,
}

impl Key {
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self { index: index as u32, step: 0 }
    }

    #[inline(always)]
    fn ranks(self, all: &[Ranks]) -> &[f64; 3] {
        &all[self.index as usize].0
    }

    #[inline(always)]
    fn precedes(self, other: Self, all: &[Ranks]) -> bool {
        let ([a, b, c], [x, y, z]) = (*self.ranks(all), *other.ranks(all));
        a < x || a == x && (b < y || b == y && c < z)
    }
}

/// Working storage, kept so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Sorter {
    spare: Vec<Key>,
    starts: Vec<u32>,
}

/// Up to this many keys are sorted by insertion.
const FEW: usize = 24;
/// Even steps suit positions. Values that still bunch after this many rounds are stepped by their
/// bits, which parts any that differ within a few more.
const EVEN_ROUNDS: u32 = 3;

impl Sorter {
    pub fn sort(&mut self, keys: &mut [Key], ranks: &[Ranks]) {
        self.sort_round(keys, ranks, 0);
    }

    fn sort_round(&mut self, keys: &mut [Key], ranks: &[Ranks], round: u32) {
        if keys.len() <= FEW {
            return insertion_sort(keys, ranks);
        }
        if (1..keys.len()).all(|at| keys[at - 1].precedes(keys[at], ranks)) {
            return;
        }
        let varying =
            (0..3).map(|rank| (rank, range_of(keys, ranks, rank))).find(|(_, (low, high))| low < high);
        let Some((rank, (low, high))) = varying else { return };

        let digit_bits = (keys.len().ilog2() / 2 + 4).min(12);
        let last_step = (1 << (2 * digit_bits)) - 1;
        let scale = f64::from(last_step) / (high - low);
        let shift = ((ordered_bits(high) - ordered_bits(low)).ilog2() + 1).saturating_sub(2 * digit_bits);
        for key in &mut *keys {
            key.step = match key.ranks(ranks)[rank] {
                value if round < EVEN_ROUNDS => (((value - low) * scale) as u32).min(last_step),
                value => ((ordered_bits(value) - ordered_bits(low)) >> shift) as u32,
            };
        }
        self.spare.resize(self.spare.len().max(keys.len()), Key::default());
        self.starts.resize(1 << digit_bits, 0);
        deal(keys, &mut self.spare, 0, &mut self.starts);
        deal(&self.spare[..keys.len()], keys, digit_bits, &mut self.starts);

        let mut start = 0;
        for end in 1..=keys.len() {
            if end == keys.len() || keys[end].step != keys[start].step {
                if end - start > 1 {
                    self.sort_round(&mut keys[start..end], ranks, round + 1);
                }
                start = end;
            }
        }
    }
}

/// A stable counting sort by one digit of the steps. `starts` has an entry for each value of it.
#[inline(never)]
fn deal(from: &[Key], to: &mut [Key], shift: u32, starts: &mut [u32]) {
    let mask = starts.len() - 1;
    starts.fill(0);
    for key in from {
        starts[(key.step >> shift) as usize & mask] += 1;
    }
    let mut total = 0;
    for start in &mut *starts {
        total += std::mem::replace(start, total);
    }
    for key in from {
        let start = &mut starts[(key.step >> shift) as usize & mask];
        to[*start as usize] = *key;
        *start += 1;
    }
}

/// Bits that order as the numbers do, with both zeros alike.
#[inline(always)]
fn ordered_bits(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}

fn range_of(keys: &[Key], ranks: &[Ranks], rank: usize) -> (f64, f64) {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for key in keys {
        let value = key.ranks(ranks)[rank];
        // Seldom true, so a branch is quicker than a chain of minimums.
        if value < low || value > high {
            (low, high) = (low.min(value), high.max(value));
        }
    }
    (low, high)
}

#[inline]
fn insertion_sort(keys: &mut [Key], ranks: &[Ranks]) {
    for next in 1..keys.len() {
        let (key, mut at) = (keys[next], next);
        while at > 0 && key.precedes(keys[at - 1], ranks) {
            keys[at] = keys[at - 1];
            at -= 1;
        }
        keys[at] = key;
    }
}

/// The slots in order of their sequence numbers.
pub(crate) fn sorted_by(slots: &[u32], sequence: impl Fn(u32) -> f64) -> Vec<u32> {
    let ranks: Vec<_> = slots.iter().map(|&slot| Ranks([0.0, 0.0, sequence(slot)])).collect();
    let mut keys: Vec<_> = (0..slots.len()).map(Key::new).collect();
    Sorter::default().sort(&mut keys, &ranks);
    keys.iter().map(|key| slots[key.index as usize]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn rank() -> impl Strategy<Value = f64> {
        prop_oneof![8 => (-3..3).prop_map(f64::from), 8 => -1e3..1e3, 1 => proptest::num::f64::ANY]
    }

    proptest! {
        #[test]
        fn agrees_with_a_stable_comparison_sort(ranks in prop::collection::vec((rank(), rank()), 0..3000)) {
            let ranks: Vec<_> = (0..).zip(ranks).map(|(at, (depth, y))| Ranks::new(depth, y, at.into())).collect();
            let mut keys: Vec<_> = (0..ranks.len()).map(Key::new).collect();
            let mut expected = keys.clone();
            expected.sort_by(|a, b| a.ranks(&ranks)[..2].partial_cmp(&b.ranks(&ranks)[..2]).unwrap());
            keys.reverse();
            Sorter::default().sort(&mut keys, &ranks);
            prop_assert!(keys.iter().map(|key| key.index).eq(expected.iter().map(|key| key.index)));
        }
    }
}
