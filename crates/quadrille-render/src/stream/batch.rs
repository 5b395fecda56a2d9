//! A sprite batch within a stream. It has buffers and a space of its own, so its members stay as
//! they are when the stream is rewritten or the node moves.

use std::ops::Range;

use quadrille_scene::display::{BatchVersion, Display, Outline, Sides};
use quadrille_scene::{BlendMode, Content, SpriteBatch};

use super::insert::placement;
use super::spaces::Sights;
use crate::builder::Builder;
use crate::sprites::{Lens, Look, QuadList, parked, space_entries};
use crate::textures::{Resident, Textures};

#[derive(Default)]
pub(super) struct Batch {
    /// Its space's first entry in the stream's table.
    pub entry: usize,
    pub list: QuadList,
    seen: BatchVersion,
    /// What all its quads were written for.
    written_for: (Lens, BlendMode),
}

impl Batch {
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        slot: u32,
        entry: usize,
        sights: &mut Sights,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let [moved, mut restyled] = display.catch_up_with_batch(slot, &mut self.seen);
        let nodes = display.nodes();
        let (Content::SpriteBatch(batch), Some((pixel_from_local, color))) =
            (nodes.content(slot), placement(nodes, slot, sights))
        else {
            return;
        };

        let (shape, lens) = (&nodes.shapes()[slot as usize], Lens::new(&pixel_from_local.matrix2));
        let entries = space_entries(&pixel_from_local, color, sights.snap_to_pixels());
        let entries = sights.light_bits(nodes, slot).mark(entries);
        sights.table.entries.update(entry, &entries);
        self.entry = entry;

        self.list.resize(batch.len());
        if std::mem::replace(&mut self.written_for, (lens, shape.blend)) != (lens, shape.blend) {
            restyled = 0..batch.len();
        }
        if moved.start < restyled.start || restyled.end < moved.end {
            self.place(batch, moved);
        }
        self.write(batch, restyled, textures, builder);
    }

    fn place(&mut self, batch: &SpriteBatch, members: Range<usize>) {
        let (positions, offsets) = (&batch.positions()[members.clone()], &self.list.offsets[members.clone()]);
        // As plain floats, so that the loop is vectorised.
        let centers = bytemuck::cast_slice_mut::<_, f32>(self.list.centers.edit(members));
        let [positions, offsets] = [positions, offsets].map(bytemuck::cast_slice::<_, f32>);
        for ((center, position), offset) in centers.iter_mut().zip(positions).zip(offsets) {
            *center = parked(position + offset);
        }
    }

    fn write(
        &mut self,
        batch: &SpriteBatch,
        members: Range<usize>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let (lens, blend) = self.written_for;
        for index in members {
            let shown = batch.look(index);
            let (frame, outline, trimmed) = match shown {
                Some((texture, outline, trimmed)) => (textures.admit(texture, builder), outline, trimmed),
                None => (Resident::default(), Outline::default(), Sides::NONE),
            };
            let look = Look {
                outline,
                color: batch.colors()[index],
                blend,
                trimmed,
                joined: Sides::NONE,
                frame,
                space: 0,
                detail: None,
            };
            let pivot = batch.positions()[index];
            if let (true, Some((texture, ..))) =
                (self.list.set(index, pivot, look, &lens) && !frame.wants_levels, shown)
            {
                textures.want_levels(texture.slot());
            }
        }
    }
}
