//! Lists, for each square of the view, the lights that reach it.
//!
//! A pixel pays for each fetch, so a bin lists the lights themselves and not their numbers, and an ordinary light is one entry.
//! The rest are *beams*, which have three more.
//!
//! | Entries | Hold |
//! |---|---|
//! | 4 | The shaders' `Lighting` |
//! | 1 for each bin | Where its ordinary lights begin, where its beams do, and where those end |
//! | 3 for each beam | Colour and height; direction, the cosine at the middle of its edge and the cosines across that; the map from steps to its mask, and its layers below one more than the mask's channel |
//! | 1 for each ordinary light of each bin | In 16 bits each: x and red, y and green, height and blue, layers and radius |
//! | 1 for each beam of each bin | x, y, one over its radius squared, and the first of its three |

use std::ops::Range;

use glam::{DAffine2, DVec2, DVec3, UVec2, Vec4, dvec2};
use quadrille_scene::Rect;

use super::lamp::{Beam, Lamp};
use super::vantage::{Lookout, moved};
use super::{Features, Settings};
use crate::builder::Builder;
use crate::mirror::{Entry, Table};

/// The middle of the view, in steps. Its corners are half as far from there.
const MIDDLE: f64 = 32768.0;
/// An ordinary light's colour is counted in parts of this many.
const COLOR_STEPS: f64 = 4096.0;
/// A directional light is a lamp this many steps away.
const FAR: f64 = 1e9;

const LEAST_SIDE: f64 = 16.0;

/// How many entries are worth writing for this many lights; bins are as small as that allows. Each halving of their side takes
/// up to four times as many, and saves a pixel less than the last did.
fn entries_allowed(lights: usize) -> usize {
    (2048 + 100 * lights).min(16384).max(32 * lights)
}

#[derive(Default)]
pub(super) struct Bins {
    pub table: Table,
    pub settings: Settings,
    patches: Vec<Patch>,
    spans: Vec<Span>,
    entries: Vec<Entry>,
    beams: Vec<[Entry; 3]>,
}

/// Where a lamp's light falls, in pixels: within both a rectangle and a circle.
struct Patch {
    area: Rect,
    center: DVec2,
    radius: f64,
    /// What each of its bins lists.
    entry: Entry,
    is_beam: bool,
}

/// The bins of one row that a patch touches.
struct Span {
    patch: u32,
    bins: Range<u32>,
}

/// How a view is cut into bins.
struct Grid {
    origin: DVec2,
    side: f64,
    size: UVec2,
}

impl Bins {
    /// Returns what a shader needs to draw these lights.
    pub fn write(
        &mut self,
        lamps: &[Lamp],
        lookout: &Lookout,
        ambient: Vec4,
        is_binned: bool,
        builder: &mut Builder,
    ) -> Features {
        let steps = MIDDLE / 2.0 / lookout.reach.length();
        self.patches.clear();
        self.beams.clear();
        for lamp in lamps {
            let ordinary = ordinary_entry(lamp, steps);
            let entry = ordinary.unwrap_or_else(|| beam_entries(lamp, steps, &mut self.beams));
            self.patches.push(Patch::new(lamp, lookout, entry, ordinary.is_none()));
        }
        let most = entries_allowed(lamps.len()).min(Table::most_entries(builder) / 2) as f64;
        let grid = Grid::new(&lookout.viewport, &self.patches, if is_binned { most } else { 0.0 });
        self.settings = grid.settings(lookout, steps, ambient);
        self.spans.clear();
        (0..).zip(&self.patches).for_each(|(index, patch)| grid.cut(patch, index, &mut self.spans));
        self.fill(grid.size.element_product() as usize);

        self.table.entries.resize(self.entries.len());
        self.table.entries.update(0, &self.entries);
        self.table.flush(builder);
        let has_shadows = lamps.iter().any(|lamp| lamp.softness.is_some());
        let has_cones = lamps.iter().any(|lamp| matches!(lamp.beam, Beam::Cone(_)));
        Features::BEAMS.given(has_shadows || !self.beams.is_empty())
            | Features::SHADOWS.given(has_shadows)
            | Features::CONES.given(has_cones)
    }

    /// A counting sort, in which each bin's head is its counts and then its cursors.
    fn fill(&mut self, bins: usize) {
        let Self { entries, patches, spans, .. } = self;
        entries.clear();
        entries.extend_from_slice(bytemuck::cast_slice(&self.settings));
        let heads = entries.len()..entries.len() + bins;
        entries.resize(heads.end, [0; 4]);
        entries.extend_from_slice(self.beams.as_flattened());
        let of =
            |span: &Span| (&patches[span.patch as usize], span.bins.start as usize..span.bins.end as usize);

        let all_heads = &mut entries[heads.clone()];
        for (patch, bins) in spans.iter().map(of) {
            all_heads[bins].iter_mut().for_each(|head| head[1 + usize::from(patch.is_beam)] += 1);
        }
        let mut next = entries.len() as u32;
        for head in &mut entries[heads.clone()] {
            let [_, ordinary, beams, _] = *head;
            (*head, next) = ([next, next, next + ordinary, 0], next + ordinary + beams);
        }
        entries.resize(next as usize, [0; 4]);
        let (before, lists) = entries.split_at_mut(heads.end);
        for (patch, bins) in spans.iter().map(of) {
            let mut entry = patch.entry;
            entry[3] += if patch.is_beam { heads.end as u32 } else { 0 };
            for head in &mut before[heads.start..][bins] {
                let cursor = &mut head[1 + usize::from(patch.is_beam)];
                lists[*cursor as usize - heads.end] = entry;
                *cursor += 1;
            }
        }
    }
}

impl Patch {
    fn new(lamp: &Lamp, lookout: &Lookout, entry: Entry, is_beam: bool) -> Self {
        let pixel_from_offset =
            DAffine2::from_mat2_translation(lookout.pixel_from_world, lookout.viewport.center());
        let area = moved(&lamp.area, -lamp.center).transformed(&pixel_from_offset);
        let radius =
            if lamp.beam == Beam::Parallel { f64::INFINITY } else { lamp.ground_radius() * lookout.density };
        Self {
            area,
            center: pixel_from_offset.transform_point2(lamp.position - lamp.center),
            radius,
            entry,
            is_beam,
        }
    }
}

impl Grid {
    fn new(viewport: &Rect, patches: &[Patch], most_entries: f64) -> Self {
        let sizes =
            patches.iter().map(|patch| patch.area.size().min(viewport.size())).chain([viewport.size()]);
        let sums: DVec3 = sizes.map(|size| DVec3::new(size.element_product(), size.element_sum(), 1.0)).sum();
        let mut side = LEAST_SIDE;
        while (sums.x / side + sums.y) / side + sums.z > most_entries && side <= viewport.size().max_element()
        {
            side *= 2.0;
        }
        // Borders lie between blocks of pixels that a GPU shades together.
        let origin = (viewport.min / LEAST_SIDE).floor() * LEAST_SIDE;
        let size =
            if most_entries > 0.0 { ((viewport.max - origin) / side).ceil().as_uvec2() } else { UVec2::ONE };
        Self { origin, side, size: size.max(UVec2::ONE) }
    }

    fn settings(&self, lookout: &Lookout, steps: f64, ambient: Vec4) -> Settings {
        let pair = |first: DVec2, second: DVec2| Vec4::from((first.as_vec2(), second.as_vec2()));
        let linear = lookout.pixel_from_world.inverse() * steps;
        [
            pair(linear.x_axis, linear.y_axis),
            pair(MIDDLE - linear * lookout.viewport.center(), self.size.as_dvec2() - 1.0),
            pair(-self.origin / self.side, dvec2(self.side.recip(), steps / lookout.density)),
            ambient,
        ]
    }

    fn cut(&self, patch: &Patch, index: u32, spans: &mut Vec<Span>) {
        // The outermost bins go on for ever.
        let bin_at = |pixel: DVec2| ((pixel - self.origin) / self.side).as_uvec2().min(self.size - 1);
        let (first, last) = (bin_at(patch.area.min), bin_at(patch.area.max));
        for row in first.y..=last.y {
            let top = self.origin.y + f64::from(row) * self.side;
            let bottom = if row == self.size.y - 1 { f64::INFINITY } else { top + self.side };
            let gap = (top - patch.center.y).max(patch.center.y - bottom).max(0.0);
            let half = (patch.radius * patch.radius - gap * gap).max(0.0).sqrt();
            let [left, right] = [-half, half].map(|offset| bin_at(dvec2(patch.center.x + offset, top)).x);
            let (start, end) =
                (row * self.size.x + left.max(first.x), row * self.size.x + right.min(last.x) + 1);
            spans.extend((start < end).then_some(Span { patch: index, bins: start..end }));
        }
    }
}

/// `None` unless the lamp is an ordinary light that 16 bits can describe.
fn ordinary_entry(lamp: &Lamp, steps: f64) -> Option<Entry> {
    let (place, color) =
        ((lamp.position - lamp.center) * steps + MIDDLE, lamp.color.as_dvec3() * COLOR_STEPS);
    let low = [place.x, place.y, lamp.height * steps, lamp.layers.into()];
    let high = [color.x, color.y, color.z, lamp.radius * steps];
    let fits = low.iter().chain(&high).all(|number| (0.0..=65535.0).contains(number)) && high[3] >= 1.0;
    (fits && lamp.beam == Beam::Round && lamp.mask.is_none())
        .then(|| std::array::from_fn(|at| (low[at] + 0.5) as u32 | ((high[at] + 0.5) as u32) << 16))
}

/// Appends a beam's three entries, and returns the one that bins list, whose last word counts from the first beam's.
fn beam_entries(lamp: &Lamp, steps: f64, beams: &mut Vec<[Entry; 3]>) -> Entry {
    let words = |numbers: [f64; 4]| numbers.map(|number| (number as f32).to_bits());
    let (place, falloff) = match lamp.beam {
        Beam::Parallel => ((lamp.direction * -lamp.radius).extend(lamp.height).normalize() * FAR, 0.0),
        _ => (
            (lamp.position - lamp.center).extend(lamp.height) * steps,
            (lamp.radius * steps).max(1e-6).powi(-2),
        ),
    };
    let color = lamp.color.as_dvec3();
    let cone = words(match lamp.beam {
        Beam::Cone([inner, outer]) => {
            [lamp.direction.x, lamp.direction.y, inner.midpoint(outer), (inner - outer).max(1e-7)]
        }
        _ => [0.0, 0.0, -1.0, 1.0],
    });
    let mut mask = lamp.mask.map_or([0; 4], |mask| {
        let scale = mask.scale / steps;
        let offset = mask.at_center - MIDDLE * scale;
        let [x, y, scale, _] = words([offset.x, offset.y, scale, 0.0]);
        [x, y, scale, (mask.channel + 1) << 16]
    });
    mask[3] |= u32::from(lamp.layers);
    beams.push([words([color.x, color.y, color.z, place.z]), cone, mask]);
    let [x, y, falloff, _] = words([place.x + MIDDLE, place.y + MIDDLE, falloff, 0.0]);
    [x, y, falloff, (beams.len() as u32 - 1) * 3]
}
