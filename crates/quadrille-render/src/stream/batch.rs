//! A sprite batch within a stream. It has buffers and a space of its own, so its members stay as
//! they are when the stream is rewritten or the node moves.

use std::ops::Range;

use glam::{DAffine2, Vec4};
use quadrille_scene::display::{BatchVersion, Display, Outline, Sides};
use quadrille_scene::{BlendMode, Color, Content, NodeId, SpriteBatch};

use super::spaces::Sights;
use crate::builder::Builder;
use crate::sprites::{Lens, Look, QuadList, parked, space_entries};
use crate::textures::{Resident, Textures};

pub(super) struct Batch {
    pub node: NodeId,
    /// The quad of the stream that it is drawn before.
    pub before_quad: usize,
    /// Its space's first entry in the stream's table.
    pub entry: usize,
    pub list: QuadList,
    seen: BatchVersion,
    /// What all its quads were written for.
    written_for: (Lens, BlendMode),
}

impl Batch {
    pub fn new(node: NodeId) -> Self {
        let (list, seen, written_for) = Default::default();
        Self { node, before_quad: 0, entry: 0, list, seen, written_for }
    }

    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        entry: usize,
        sights: &mut Sights,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let slot = self.node.slot();
        let [moved, mut restyled] = display.catch_up_with_batch(slot, &mut self.seen);
        let nodes = display.nodes();
        let (shape, sight) = (&nodes.shapes()[slot as usize], sights.get(nodes.links()[slot as usize].space));
        let (Content::SpriteBatch(batch), Some(sight)) = (nodes.content(slot), sight) else { return };

        let pixel_from_local: DAffine2 = sight.pixel_from_space * nodes.space_from_local(slot);
        let lens = Lens::new(&pixel_from_local.matrix2);
        let color = Color::from_floats(
            (Vec4::from(sight.color.to_floats()) * Vec4::from(shape.color.to_floats())).into(),
        );
        let entries = space_entries(&pixel_from_local, color, sights.snap_to_pixels());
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
