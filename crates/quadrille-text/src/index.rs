use rustc_hash::FxHashMap;

/// Finds numbers by their keys' hashes. Text keeps all its caches in these, so a web page fetches the code of only one
/// kind of map.
#[derive(Default)]
pub struct Index(FxHashMap<u64, u32>);

impl Index {
    /// The number that was filed under a hash and for which `is_it` holds, or else the key to file it under.
    #[inline]
    pub fn find(&self, mut key: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, u64> {
        loop {
            match self.get(key) {
                Some(found) if is_it(found) => return Ok(found),
                Some(_) => key = key.wrapping_add(1),
                None => return Err(key),
            }
        }
    }

    /// The number under a key.
    #[inline(never)]
    pub fn get(&self, key: u64) -> Option<u32> {
        self.0.get(&key).copied()
    }

    /// Files a number.
    #[inline(never)]
    pub fn insert(&mut self, key: u64, number: u32) {
        self.0.insert(key, number);
    }

    /// How many numbers it has.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Words are short, so they are taken a byte at a time.
    pub(crate) fn hash(text: &str) -> u64 {
        text.bytes().fold(0, |hash: u64, byte| {
            (hash ^ hash >> 32 ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}
