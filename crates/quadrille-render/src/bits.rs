use quadrille_scene::display::slots_in;

/// A set of slots, in the same words of 32 as the scene's record of changes.
#[derive(Default)]
pub(crate) struct Bits(Vec<u32>);

impl Bits {
    pub fn grow(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(32), 0);
    }

    #[inline]
    pub fn word(&self, slot: u32) -> u32 {
        self.0[slot as usize / 32]
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.word(slot) & 1 << (slot % 32) != 0
    }

    #[inline]
    pub fn set(&mut self, slot: u32, is_in: bool) {
        let word = &mut self.0[slot as usize / 32];
        *word = *word & !(1 << (slot % 32)) | u32::from(is_in) << (slot % 32);
    }

    #[cfg(feature = "particles")]
    pub fn insert_all(&mut self, slots: &[u32]) {
        for &slot in slots {
            self.0[slot as usize / 32] |= 1 << (slot % 32);
        }
    }

    /// The index of the first of `slots` that it lacks, apart from those past its end.
    #[cfg(feature = "particles")]
    #[inline(never)]
    pub fn first_absent(&self, slots: &[u32]) -> Option<usize> {
        let words = &self.0[..];
        slots.iter().position(
            #[inline(always)]
            |&slot| matches!(words.get(slot as usize / 32), Some(word) if word >> (slot % 32) & 1 == 0),
        )
    }

    /// Removes the slots in `mask` from the word that holds `slot`.
    #[inline]
    pub fn remove_all(&mut self, slot: u32, mask: u32) {
        self.0[slot as usize / 32] &= !mask;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first slot and the mask of each word that holds any.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0
            .iter()
            .enumerate()
            .filter(|(_, word)| **word != 0)
            .map(|(index, &word)| (index as u32 * 32, word))
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.words().flat_map(|(first_slot, word)| slots_in(first_slot, word))
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            for slot in slots_in(index as u32 * 32, *word) {
                *word &= !(u32::from(!keep(slot)) << (slot % 32));
            }
        }
    }
}
