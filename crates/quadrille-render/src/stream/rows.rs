//! The rows of tile layers that are sorted among a stream's members, and so share its draws.

use quadrille_scene::NodeId;
use quadrille_scene::display::{Display, Order};

use super::insert::{Insert, Kind};
use crate::bits::Bits;
use crate::sprites::QuadList;
use crate::tiles::Quads;

#[derive(Default)]
pub(super) struct Rows {
    /// In the order that they were given for sorting.
    queued: Vec<Row>,
    /// How many have been given their quads.
    placed: usize,
}

struct Row {
    layer: NodeId,
    number: usize,
    quads: u32,
    first_quad: Option<u32>,
}

fn sorted_quads(insert: &Insert) -> Option<&Quads> {
    if let Kind::Tiles(tiles, _) = &insert.kind { tiles.rows() } else { None }
}

impl Rows {
    /// Has the next sort include the rows of the layers that are still members.
    pub fn queue(&mut self, inserts: &[Insert], members: &Bits, display: &mut Display<'_>) {
        self.queued.clear();
        self.placed = 0;
        for (layer, quads) in inserts.iter().filter_map(|insert| Some((insert.node, sorted_quads(insert)?))) {
            if members.contains(layer.slot()) && display.nodes().id(layer.slot()) == layer {
                for (number, row) in quads.rows().iter().enumerate().filter(|(_, row)| row.filled > 0) {
                    display.queue_row(layer.slot(), row.y);
                    self.queued.push(Row { layer, number, quads: row.filled, first_quad: None });
                }
            }
        }
    }

    /// Gives quads from `next` on to the rows that come before member `position` of the order.
    #[inline]
    pub fn make_room(&mut self, order: &Order, position: usize, next: &mut u32) {
        while let Some(place) = order.rows().get(self.placed).filter(|place| place.before <= position) {
            let row = &mut self.queued[place.row];
            row.first_quad = Some(*next);
            *next += row.quads;
            self.placed += 1;
        }
    }

    /// The quad after the last of this many rows of the order.
    #[cfg(feature = "effects")]
    pub fn end_of(&self, order: &Order, rows: usize) -> usize {
        let last = order.rows()[..rows].last().map(|place| &self.queued[place.row]);
        last.and_then(|row| Some(row.first_quad? + row.quads)).unwrap_or_default() as usize
    }

    /// Copies each row into the room that it was given.
    pub fn write(&self, inserts: &[Insert], list: &mut QuadList) {
        for rows in self.queued.chunk_by(|a, b| a.layer == b.layer) {
            let Some(quads) =
                inserts.iter().find(|insert| insert.node == rows[0].layer).and_then(sorted_quads)
            else {
                continue;
            };
            for (number, first) in rows.iter().filter_map(|row| Some((row.number, row.first_quad?))) {
                quads.copy_row(number, list, first as usize);
            }
        }
    }
}
