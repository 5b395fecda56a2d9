//! Tells which cells hold what they did in the last frame, by hashing all that their jobs draw and read.
//!
//! Records are measured from their own cells, so a node that moves by whole pixels is unchanged.

use super::graph::{Graph, Origin, Work};
use super::sheets::Sheets;
use crate::shots::Shots;
use crate::textures::Textures;

#[derive(Clone, Copy, Default)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    #[inline(always)]
    pub fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ self.0 >> 29 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    /// Two words at a time, with each half mixed into the other, since a product carries changes only upward.
    #[inline(never)]
    pub fn add_words(&mut self, words: &[u32]) {
        let (pairs, rest) = words.as_chunks();
        for &[low, high] in pairs {
            self.add(u64::from(low ^ high.rotate_left(13)) | u64::from(high) << 32);
        }
        rest.iter().for_each(|&word| self.add(word.into()));
    }

    #[inline(always)]
    pub fn add_plain<T: bytemuck::Pod>(&mut self, items: &[T]) {
        self.add_words(bytemuck::cast_slice(items));
    }
}

/// `prints` is working storage.
pub(super) fn find_kept(
    graph: &Graph,
    sheets: &mut Sheets,
    shots: Shots<'_>,
    textures: &Textures,
    prints: &mut Vec<Fingerprint>,
) {
    prints.clear();
    for cell in &graph.cells {
        let print = prints.push_mut(Fingerprint::default());
        print.add_plain(&[cell.area.size()]);
        print.add_plain(cell.ground.as_slice());
        print.add_words(&[cell.is_opaque.into(), cell.defers_erasing.into()]);
    }
    for job in &graph.jobs {
        let index = graph.visits[job.visit as usize].cell as usize;
        let (cell, mut print) = (&graph.cells[index], prints[index]);
        if cell.is_volatile || sheets.places[index].sheet.is_none() {
            continue;
        }
        let shift = -cell.area.min;
        let mut add_area = |area: &super::Area| print.add_plain(&[area.min + shift, area.max + shift]);
        match &job.work {
            Work::Stream { shot, stretch, scissor } => {
                add_area(scissor);
                print.add_plain(&[shift]);
                let take = shots.take(*shot);
                take.stream.fingerprint(stretch, &take, textures, &mut print);
            }
            Work::Lones { shot, lones, scissor } => {
                scissor.iter().for_each(add_area);
                for lone in &graph.lones[lones.clone()] {
                    shots.take(*shot).stream.fingerprint_lone(&lone.moved(shift), textures, &mut print);
                }
            }
            Work::Fill { color, scissor } => {
                add_area(scissor);
                print.add(u32::from_le_bytes(color.to_bytes()).into());
            }
            Work::Rectangle(rectangle) => {
                print.add_plain(&graph.numbers[rectangle.record().start..rectangle.common().end]);
                print.add(rectangle.pipeline.shader.identity());
                print.add(rectangle.pipeline.blend.map_or(0, |blend| blend.identity()));
                for origin in [Some(rectangle.source), rectangle.other] {
                    print.add(match origin {
                        Some(Origin::Cell(read)) => prints[read as usize].0,
                        Some(Origin::Texture(binding)) => textures.version(binding),
                        None => 0,
                    });
                }
            }
        }
        prints[index] = print;
    }
    for (index, (cell, print)) in graph.cells.iter().zip(prints).enumerate() {
        if sheets.can_keep(index) {
            print.add_plain(&[sheets.places[index].origin]);
            sheets.declare(index, (!cell.is_volatile).then_some(print.0 | 1));
        }
    }
}
