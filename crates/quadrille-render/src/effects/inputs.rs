//! Tells when a target's work is just what it was, so that a still scene costs nothing to lay out.

use quadrille_scene::{Filter, Mask};

use super::treatment::Treatment;
use super::{Fingerprint, Optimisations, Root};
use crate::shots::Shots;

#[derive(Default)]
pub(super) struct Inputs {
    print: u64,
    optimisations: Optimisations,
    /// Those of the cameras, which are plain fields that nothing watches.
    filters: Vec<Filter>,
    masks: Vec<Mask>,
}

impl Inputs {
    /// Returns whether anything has changed.
    pub fn update(&mut self, shots: Shots<'_>, root: &Root, optimisations: &Optimisations) -> bool {
        let (mut print, mut has_changed, mut counts) = (Fingerprint::default(), false, [0; 2]);
        print.add_words(&[
            root.size.x,
            root.size.y,
            root.binding.map_or(0, |binding| binding.0),
            root.is_opaque.into(),
        ]);
        print.add_plain(root.ground.as_slice());
        for (shot, scissor) in shots.scissors() {
            let take = shots.take(shot);
            let (stream, Treatment { filters, mask, screen_filters }) =
                (take.stream, Treatment::of_camera(take.camera));
            print.add_words(&[shot, take.id.to_bits(), scissor.x, scissor.y, scissor.width, scissor.height]);
            print.add_words(&[filters.len() as u32, screen_filters.len() as u32, mask.is_some().into()]);
            for number in [
                stream.stamps.uploaded,
                stream.stamps.disturbed,
                stream.time_of(&stream.whole(), &take),
                take.nodes.effect_edits(),
            ] {
                print.add(number);
            }
            for color in take.camera.overlays().chain([take.camera.background]) {
                print.add(u32::from_le_bytes(color.to_bytes()).into());
            }
            for filter in filters.iter().chain(screen_filters) {
                has_changed |= replace(&mut self.filters, &mut counts[0], filter);
            }
            has_changed |= mask.is_some_and(|mask| replace(&mut self.masks, &mut counts[1], mask));
        }
        self.filters.truncate(counts[0]);
        self.masks.truncate(counts[1]);
        has_changed
            | (std::mem::replace(&mut self.print, print.0) != print.0)
            | (std::mem::replace(&mut self.optimisations, *optimisations) != *optimisations)
    }
}

/// Makes `item` the next of a list, and returns whether it was not already.
fn replace<T: Clone + PartialEq>(list: &mut Vec<T>, next: &mut usize, item: &T) -> bool {
    let is_new = list.get(*next) != Some(item);
    if is_new {
        list.truncate(*next);
        list.push(item.clone());
    }
    *next += 1;
    is_new
}
