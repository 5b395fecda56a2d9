//! Sorts nodes by depth, then `y`, then sequence.
//!
//! A crowd that is sorted by `y` is reordered every frame, so this deals keys into as many buckets
//! as there are keys and then tidies each bucket, which takes linear time unless the values bunch.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    /// The most significant first. None is NaN.
    ranks: [f64; 3],
    pub slot: u32,
}

impl Key {
    #[inline]
    pub fn new(slot: u32, depth: f64, y: f64, sequence: f64) -> Self {
        // The range of the ranks must be finite too.
        let tame = |rank: f64| {
            if rank.abs() < 1e300 {
                rank
            } else if rank.is_nan() {
                0.0
            } else {
                1e300_f64.copysign(rank)
            }
        };
        Self { ranks: [tame(depth), tame(y), sequence], slot }
    }

    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        let ([a, b, c], [x, y, z]) = (self.ranks, other.ranks);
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
/// Enough to get past ties in depth and in `y`, and an outlier or two.
const DEALS: u32 = 5;

impl Sorter {
    #[inline]
    pub fn sort(&mut self, keys: &mut [Key]) {
        self.deal(keys, DEALS);
    }

    fn deal(&mut self, keys: &mut [Key], deals_left: u32) {
        if keys.len() <= FEW {
            return insertion_sort(keys);
        }
        if keys.is_sorted_by(Key::precedes) {
            return;
        }
        let varying = (0..3).map(|rank| (rank, range_of(keys, rank))).find(|(_, (low, high))| low < high);
        let Some((rank, (low, high))) = varying.filter(|_| deals_left > 0) else {
            return keys.sort_unstable_by(|a, b| b.precedes(a).cmp(&a.precedes(b)));
        };
        let last = keys.len() - 1;
        let scale = last as f64 / (high - low);
        let bucket = |key: &Key| (((key.ranks[rank] - low) * scale) as u32 as usize).min(last);

        self.starts.clear();
        self.starts.resize(keys.len(), 0);
        keys.iter().for_each(|key| self.starts[bucket(key)] += 1);
        let (mut total, mut fullest) = (0, 0);
        for start in &mut self.starts {
            fullest = fullest.max(*start);
            total += std::mem::replace(start, total);
        }
        self.spare.clear();
        self.spare.extend_from_slice(keys);
        for key in &self.spare {
            let start = &mut self.starts[bucket(key)];
            keys[*start as usize] = *key;
            *start += 1;
        }

        if fullest as usize <= FEW {
            insertion_sort(keys);
        } else {
            keys.chunk_by_mut(|a, b| bucket(a) == bucket(b)).for_each(|run| self.deal(run, deals_left - 1));
        }
    }
}

fn range_of(keys: &[Key], rank: usize) -> (f64, f64) {
    keys.iter().map(|key| key.ranks[rank]).fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

#[inline]
fn insertion_sort(keys: &mut [Key]) {
    for next in 1..keys.len() {
        let (key, mut at) = (keys[next], next);
        while at > 0 && key.precedes(&keys[at - 1]) {
            keys[at] = keys[at - 1];
            at -= 1;
        }
        keys[at] = key;
    }
}

/// The slots in order of their sequence numbers.
pub(crate) fn sorted_by(slots: &[u32], sequence: impl Fn(u32) -> f64) -> Vec<u32> {
    let mut keys: Vec<Key> = slots.iter().map(|&slot| Key::new(slot, 0.0, 0.0, sequence(slot))).collect();
    Sorter::default().sort(&mut keys);
    keys.iter().map(|key| key.slot).collect()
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
        fn agrees_with_a_stable_comparison_sort(ranks in prop::collection::vec((rank(), rank()), 0..2000)) {
            let mut keys: Vec<Key> =
                (0..).zip(&ranks).map(|(slot, &(depth, y))| Key::new(slot, depth, y, slot.into())).collect();
            let mut expected = keys.clone();
            expected.sort_by(|a, b| a.ranks[..2].partial_cmp(&b.ranks[..2]).unwrap());
            keys.reverse();
            Sorter::default().sort(&mut keys);
            prop_assert!(keys.iter().map(|key| key.slot).eq(expected.iter().map(|key| key.slot)));
        }
    }
}
