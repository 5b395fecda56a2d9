//! The device's copy of each GPU layer, which all cameras share.

use std::ops::Range;

use glam::uvec2;
use quadrille_scene::NodeId;
use quadrille_scene::display::{CHUNK_RECORDS, Display, LayerReader, LayerRevision, Record, Records};

use super::styles::Styles;
use crate::PlanError;
use crate::builder::Builder;
use crate::mirror::Entry;
use crate::plan::{Texels, TextureId, TextureKind};
use crate::textures::Textures;

const RECORD_ENTRIES: u32 = (size_of::<Record>() / size_of::<Entry>()) as u32;
/// The untouched records between two edited ones are uploaded too if there are no more than this, as each
/// upload has a cost of its own.
const BRIDGED_RECORDS: u32 = 128;

#[derive(Default)]
pub(crate) struct LayerCopies(Vec<(NodeId, LayerCopy)>);

#[derive(Default)]
pub(super) struct LayerCopy {
    pub records: Option<TextureId>,
    /// A row holds two to the power of this many records.
    pub row_bits: u32,
    /// How many records there is room for.
    pub capacity: u32,
    pub styles: Styles,
    seen: LayerRevision,
    edited: Vec<u32>,
    idle_frames: u32,
}

impl LayerCopies {
    /// A layer's copy, brought up to date.
    pub(super) fn follow(
        &mut self,
        node: NodeId,
        layer: LayerReader<'_>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> &LayerCopy {
        let index = self.0.iter().position(|(known, _)| *known == node).unwrap_or_else(|| {
            self.0.push((node, LayerCopy::default()));
            self.0.len() - 1
        });
        let copy = &mut self.0[index].1;
        copy.idle_frames = 0;
        copy.styles.follow(layer, textures, builder);
        copy.follow(layer, builder);
        copy
    }

    /// Frees the copies of layers that are destroyed, or have not been drawn for some frames.
    pub fn retire(&mut self, display: &Display<'_>, idle_frames: u32, builder: &mut Builder) {
        self.0.retain_mut(|(node, copy)| {
            copy.idle_frames += 1;
            let is_kept = copy.idle_frames <= idle_frames && display.nodes().contains(*node);
            if !is_kept {
                copy.records.into_iter().for_each(|texture| builder.free_texture(texture));
                copy.styles.catalog.table.free(builder);
            }
            is_kept
        });
    }
}

impl LayerCopy {
    fn follow(&mut self, layer: LayerReader<'_>, builder: &mut Builder) {
        let (records, news) = (layer.records(), layer.catch_up(&mut self.seen));
        let is_new = self.make_room(records.slots() as u32, builder);
        let Some((edits, added)) = news.filter(|_| !is_new) else {
            return self.upload(records, 0..records.slots() as u32, builder);
        };
        let mut edited = std::mem::take(&mut self.edited);
        edited.extend(edits.map(|edit| edit.slot()).filter(|&slot| slot < added.start));
        edited.sort_unstable();
        for near in edited.chunk_by(|one, next| next - one <= BRIDGED_RECORDS) {
            self.upload(records, near[0]..near[near.len() - 1] + 1, builder);
        }
        self.upload(records, added, builder);
        edited.clear();
        self.edited = edited;
    }

    /// Returns whether that took a new texture.
    fn make_room(&mut self, needed: u32, builder: &mut Builder) -> bool {
        let side = builder.limits.texture_size;
        let widest = (side / RECORD_ENTRIES).ilog2();
        let limit = side << widest;
        if needed > limit {
            builder.report(PlanError::TooMany {
                what: "members in a layer",
                needed: needed as usize,
                limit: limit as usize,
            });
        }
        if needed.min(limit) <= self.capacity {
            return false;
        }
        // A layer that has grown once may well grow again.
        let wanted = (needed + if self.capacity > 0 { needed / 8 } else { 0 }).max(64).min(limit);
        self.row_bits =
            (wanted.ilog2() / 2).max(wanted.div_ceil(side).next_power_of_two().ilog2()).min(widest);
        let size = uvec2(RECORD_ENTRIES << self.row_bits, wanted.div_ceil(1 << self.row_bits));
        self.capacity = size.y << self.row_bits;
        if let Some(old) = self.records.replace(builder.create_texture(TextureKind::Table, size, 1)) {
            builder.free_texture(old);
        }
        true
    }

    fn upload(&self, records: &Records, slots: Range<u32>, builder: &mut Builder) {
        let Some(texture) = self.records else { return };
        let (mut start, end) = (slots.start as usize, slots.end.min(self.capacity) as usize);
        while start < end {
            let (chunk, offset) = (start / CHUNK_RECORDS, start % CHUNK_RECORDS);
            let count = (CHUNK_RECORDS - offset).min(end - start);
            if let Some(whole) = (count == CHUNK_RECORDS).then(|| records.share(chunk)).flatten() {
                let [top, rows] = [start, count].map(|records| records as u32 >> self.row_bits);
                builder.write_texture(
                    texture,
                    0,
                    uvec2(0, top),
                    uvec2(RECORD_ENTRIES << self.row_bits, rows),
                    Texels::Shared(whole),
                );
            } else {
                let bytes = bytemuck::cast_slice(&records.chunk(chunk)[offset..offset + count]);
                builder.write_entries(
                    texture,
                    size_of::<Record>() << self.row_bits,
                    start * size_of::<Record>(),
                    bytes,
                );
            }
            start += count;
        }
    }
}
