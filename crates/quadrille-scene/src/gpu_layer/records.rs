//! A layer's records, in chunks. Growing moves none of them, and a renderer can upload one without a copy.

use std::ops::Index;
use std::sync::Arc;

use super::Record;

/// Records in a chunk.
pub const CHUNK_RECORDS: usize = 1 << 14;

/// By slot.
#[derive(Clone, Debug, Default)]
pub struct Records {
    full: Vec<Arc<Vec<u8>>>,
    last: Vec<u8>,
    len: usize,
}

impl Records {
    /// How many slots there are, vacant ones included.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.len
    }

    /// The records from slot `index * CHUNK_RECORDS` on, as far as they lie together.
    #[inline(always)]
    pub fn chunk(&self, index: usize) -> &[Record] {
        let bytes: &[u8] = match self.full.get(index) {
            Some(chunk) => chunk,
            None => &self.last,
        };
        bytemuck::cast_slice(bytes)
    }

    /// The bytes of a chunk that is full. They stay as they are, whatever is edited.
    pub fn share(&self, index: usize) -> Option<Arc<Vec<u8>>> {
        self.full.get(index).cloned()
    }

    /// There are expected to be `slots` in the end, which is more than there are.
    #[inline(always)]
    pub(super) fn push(&mut self, record: Record, slots: usize) {
        if self.last.len() == self.last.capacity() {
            let room = (slots - self.len).min(CHUNK_RECORDS - self.len % CHUNK_RECORDS);
            self.last.reserve_exact(room * size_of::<Record>());
        }
        self.last.extend_from_slice(bytemuck::bytes_of(&record));
        self.len += 1;
        if self.len.is_multiple_of(CHUNK_RECORDS) {
            self.full.push(Arc::new(std::mem::take(&mut self.last)));
        }
    }

    /// Returns what was there.
    pub(super) fn replace(&mut self, slot: usize, record: Record) -> Record {
        let bytes = self.full.get_mut(slot / CHUNK_RECORDS).map_or(&mut self.last, Arc::make_mut);
        std::mem::replace(&mut bytemuck::cast_slice_mut(bytes)[slot % CHUNK_RECORDS], record)
    }
}

impl Index<usize> for Records {
    type Output = Record;

    #[inline(always)]
    fn index(&self, slot: usize) -> &Record {
        &self.chunk(slot / CHUNK_RECORDS)[slot % CHUNK_RECORDS]
    }
}
