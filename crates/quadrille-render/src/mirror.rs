//! Arrays that the device has a copy of, which upload only the stretches that were edited.

use std::ops::{Deref, Range};

use bytemuck::Pod;
use glam::uvec2;

use crate::PlanError;
use crate::builder::Builder;
use crate::plan::{BufferId, BufferSlice, BufferUsage, TextureId, TextureKind, Transfer};
use crate::shader::GROUP_QUADS;

/// Edits are noted for blocks of this many bytes.
const BLOCK_BYTES: usize = 1024;
/// Clean blocks between edited ones are uploaded too if there are no more than this, as each
/// upload has a cost of its own.
const BRIDGED_BLOCKS: usize = 8;
/// A draw's last group of quads may read this far past their ids.
const SPARE_BYTES: usize = if cfg!(feature = "particles") { 4 * (GROUP_QUADS as usize - 1) } else { 0 };
/// The width of a table's texture, as `table_place` in the shaders has it.
const TABLE_WIDTH: usize = 1024;

/// An array that knows which parts of it were edited.
pub(crate) struct Mirror<T> {
    items: Vec<T>,
    edited: Vec<bool>,
    is_edited: bool,
}

impl<T> Default for Mirror<T> {
    fn default() -> Self {
        Self { items: Vec::new(), edited: Vec::new(), is_edited: false }
    }
}

impl<T> Deref for Mirror<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Pod> Mirror<T> {
    const BLOCK: usize = BLOCK_BYTES / size_of::<T>();

    /// New items are zero, and count as edited.
    pub fn resize(&mut self, len: usize) {
        let added = self.items.len().min(len)..len;
        self.items.resize(len, T::zeroed());
        self.edited.resize(len.div_ceil(Self::BLOCK), false);
        self.edit(added);
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, item: T) {
        self.items[index] = item;
        self.edited[index / Self::BLOCK] = true;
        self.is_edited = true;
    }

    /// Sets some items, growing to hold them. Setting what is there already uploads nothing.
    pub fn update(&mut self, start: usize, items: &[T]) {
        let range = start..start + items.len();
        if self.items.len() < range.end {
            self.resize(range.end);
        }
        if differ(bytemuck::cast_slice(&self.items[range.clone()]), bytemuck::cast_slice(items)) {
            self.edit(range).copy_from_slice(items);
        }
    }

    pub fn edit(&mut self, range: Range<usize>) -> &mut [T] {
        if !range.is_empty() {
            self.edited[range.start / Self::BLOCK..range.end.div_ceil(Self::BLOCK)].fill(true);
            self.is_edited = true;
        }
        &mut self.items[range]
    }
}

/// WebAssembly's `memcmp` takes a byte at a time.
#[inline(never)]
fn differ(old: &[u32], new: &[u32]) -> bool {
    for (old, new) in old.iter().zip(new) {
        if old != new {
            return true;
        }
    }
    false
}

/// The part of keeping a copy that does not depend on the type of the items.
struct Edits<'a> {
    bytes: &'a [u8],
    edited: &'a mut [bool],
}

impl<T: Pod> Mirror<T> {
    fn take_edits(&mut self) -> Option<Edits<'_>> {
        std::mem::take(&mut self.is_edited)
            .then(|| Edits { bytes: bytemuck::cast_slice(&self.items), edited: &mut self.edited })
    }
}

impl Edits<'_> {
    /// Cuts the array to `limit` bytes. Returns the size that a copy of `capacity` should become,
    /// if it should change.
    fn fit(&mut self, capacity: usize, limit: usize, builder: &mut Builder) -> Option<usize> {
        if self.bytes.len() > limit {
            builder.report(PlanError::TooMany {
                what: "bytes in one buffer",
                needed: self.bytes.len(),
                limit,
            });
            self.bytes = &self.bytes[..limit];
        }
        let needed = if self.bytes.is_empty() { 0 } else { limit.min(self.bytes.len() + SPARE_BYTES) };
        let fits = needed <= capacity && capacity / 8 <= needed.max(1 << 14);
        (!fits).then(|| {
            self.edited.fill(true);
            (needed + needed / 4).next_multiple_of(TABLE_WIDTH * 16).min(limit)
        })
    }

    /// Visits the byte ranges to upload, and forgets them.
    fn drain(self, visit: &mut dyn FnMut(Range<usize>, &[u8])) {
        let mut next = 0;
        while let Some(skipped) = self.edited[next..].iter().position(|&edited| edited) {
            let first = next + skipped;
            next = first + 1;
            while let Some(gap) =
                self.edited[next..].iter().take(BRIDGED_BLOCKS + 1).position(|&edited| edited)
            {
                next += gap + 1;
            }
            let range = first * BLOCK_BYTES..(next * BLOCK_BYTES).min(self.bytes.len());
            if !range.is_empty() {
                visit(range.clone(), &self.bytes[range]);
            }
        }
        self.edited.fill(false);
    }
}

/// A buffer that follows a [`Mirror`].
#[derive(Default)]
pub(crate) struct BufferCopy {
    buffer: Option<BufferId>,
    capacity: usize,
}

impl BufferCopy {
    pub fn follow<T: Pod>(&mut self, mirror: &mut Mirror<T>, usage: BufferUsage, builder: &mut Builder) {
        if let Some(edits) = mirror.take_edits() {
            self.upload(edits, usage, builder);
        }
    }

    fn upload(&mut self, mut edits: Edits<'_>, usage: BufferUsage, builder: &mut Builder) {
        let limit = builder.limits.buffer_size as usize / BLOCK_BYTES * BLOCK_BYTES;
        if let Some(capacity) = edits.fit(self.capacity, limit, builder) {
            self.free(builder);
            *self = Self {
                buffer: (capacity > 0).then(|| builder.create_buffer(usage, capacity as u32)),
                capacity,
            };
        }
        let (Some(buffer), len) = (self.buffer, edits.bytes.len()) else { return };
        edits.drain(&mut |range, bytes| {
            let (offset, discard, bytes) = (range.start as u32, range.len() == len, builder.stage(bytes));
            builder.plan.transfers.push(Transfer::WriteBuffer { buffer, offset, bytes, discard });
        });
    }

    /// Where item `index` of type `T` lies.
    pub fn slice<T>(&self, index: usize) -> Option<BufferSlice> {
        Some(BufferSlice { buffer: self.buffer?, offset: (index * size_of::<T>()) as u32 })
    }

    /// How many items of type `T` it has room for.
    pub fn room<T>(&self) -> usize {
        self.capacity / size_of::<T>()
    }

    pub fn free(&mut self, builder: &mut Builder) {
        if let Some(buffer) = std::mem::take(self).buffer {
            builder.free_buffer(buffer);
        }
    }
}

/// Four words that a vertex shader can fetch by number.
pub(crate) type Entry = [u32; 4];

/// Entries, and the texture that follows them.
#[derive(Default)]
pub(crate) struct Table {
    pub entries: Mirror<Entry>,
    texture: Option<TextureId>,
    capacity: usize,
}

impl Table {
    const ROW_BYTES: usize = TABLE_WIDTH * size_of::<Entry>();

    pub fn most_entries(builder: &Builder) -> usize {
        builder.limits.texture_size as usize * TABLE_WIDTH
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.texture
    }

    pub fn flush(&mut self, builder: &mut Builder) {
        let Some(mut edits) = self.entries.take_edits() else { return };
        if let Some(capacity) =
            edits.fit(self.capacity, Self::most_entries(builder) * size_of::<Entry>(), builder)
        {
            let size = uvec2(TABLE_WIDTH as u32, (capacity / Self::ROW_BYTES).max(1) as u32);
            if let Some(old) = self.texture.replace(builder.create_texture(TextureKind::Table, size, 1)) {
                builder.free_texture(old);
            }
            self.capacity = capacity;
        }
        let Some(texture) = self.texture else { return };
        edits.drain(&mut |range, bytes| builder.write_entries(texture, Self::ROW_BYTES, range.start, bytes));
    }

    pub fn free(&mut self, builder: &mut Builder) {
        if let Some(texture) = std::mem::take(self).texture {
            builder.free_texture(texture);
        }
    }
}
