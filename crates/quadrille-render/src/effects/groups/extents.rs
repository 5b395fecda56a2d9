//! Finds the pixels that each group covers, and those of them that are needed.

use glam::IVec2;

use super::{Groups, Masking, Subject};
use crate::effects::area::{Area, Frame};
use crate::effects::filters::{Way, backdrop_reach, follow};
use crate::effects::treatment::Treatment;
use crate::shots::Shots;

/// A group no larger than this each way is drawn whole even at the edge of the view, so that it needs no scissor.
const SMALL: i32 = 256;

impl Groups {
    /// From the leaves up.
    pub(super) fn find_bounds(&mut self, shots: Shots<'_>) {
        for index in (1..self.all.len()).rev() {
            let group = &mut self.all[index];
            let treatment = Treatment::of(group.subject, &shots.take(group.shot));
            let filtered = follow(treatment.filters, &group.frames[0], Way::Forward, group.content);
            group.bounds = follow(
                treatment.screen_filters,
                &group.frames[1],
                Way::Forward,
                filtered.within(&group.viewport),
            );
            if let (Some((parent, item)), bounds) = (group.place, group.bounds) {
                let content = &mut self.all[parent as usize].content;
                *content = content.union(&bounds.within(&self.items[item as usize].clip));
            }
        }
    }

    /// From the target down.
    pub(super) fn find_needs(&mut self, shots: Shots<'_>, limit: &Area) {
        for index in 1..self.all.len() {
            let (group, take) = (&self.all[index], shots.take(self.all[index].shot));
            let treatment = Treatment::of(group.subject, &take);
            let need = match group.place {
                _ if group.subject == Subject::Cached => continue,
                Some((parent, item)) => {
                    let ring = IVec2::splat(i32::from(parent != 0));
                    self.all[parent as usize].content_need.grown(ring).within(&self.items[item as usize].clip)
                }
                None => take.stream.seen_area().within(limit).within(&group.clip),
            };
            let unmasked = match group.masking {
                Masking::Group(mask) if treatment.mask.is_some_and(|mask| !mask.invert) => {
                    mask.map_or(Area::NONE, |mask| self.all[mask as usize].bounds)
                }
                _ => Area::ALL,
            };
            let shown = if group.opacity > 0.0 { group.bounds.within(&need) } else { Area::NONE };
            let wanted = group.demand(&treatment, shown, &unmasked).within(&group.content).within(limit);
            let is_small = group.content.size().max_element() <= SMALL && !wanted.is_empty();
            let reach_of =
                |filters, frame: &Frame| if frame.is_none() { None } else { backdrop_reach(filters, frame) };
            let reach = reach_of(treatment.filters, &group.frames[0])
                .max(reach_of(treatment.screen_filters, &group.frames[1]))
                .map(|reach| shown.union(&wanted).grown(IVec2::splat(reach + 1)));
            let reads = reach.or(group.blending.function.map(|_| shown)).filter(|_| !shown.is_empty());
            let (place, bounds) = (group.place, if group.blending.is_unbounded { need } else { shown });

            let group = &mut self.all[index];
            (group.need, group.content_need) = (need, if is_small { group.content } else { wanted });
            if let Some((parent, item)) = place {
                let item = &mut self.items[item as usize];
                (item.bounds, item.reads) = (Some(bounds), reads);
                self.all[parent as usize].has_readers |= reads.is_some();
            }
        }
    }
}
