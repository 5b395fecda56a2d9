//! Cuts a stencil into tiles, each of which lists the few edges that pass near it.
//!
//! The shader adds up the area that those edges leave to their right in each pixel. That gives both fill rules, any
//! crossing and exact antialiasing with no triangulation, stencil or second pass, and since a pixel belongs to one
//! tile, a translucent stroke is blended once.
//!
//! Edges are clipped to a tile and a margin around it. All that lay outside is summed up in the winding number at
//! the top left corner, and in a step for each edge that ends on the left side, as if it ran on down that. Both
//! parts of a clipped edge share the very same point, so rounding cannot unbalance the count.

use std::ops::Range;

use glam::DVec2;
use quadrille_scene::display::{Edge, NOWHERE, Rule, Stencil};
use quadrille_scene::{Color, Rect};

use super::mark::Mark;
use crate::mirror::Entry;

/// A tile is split if that may spare the GPU this many tests of a pixel against an edge.
const WORTH_A_TILE: f64 = 1536.0;
/// However small the tiles, an edge is reckoned to be tested in a band this many pixels wide.
const BAND: f64 = 8.0;
const SMALLEST: f64 = 4.0;
/// Marks the rule of a layer that another follows.
const GOES_ON: u32 = 8;

/// One layer, as far as it concerns one tile.
#[derive(Clone)]
struct Part {
    edges: Range<usize>,
    winding: i32,
    rule: Rule,
}

/// Its edges are clipped to a margin around it.
struct Tile {
    area: Rect,
    parts: Range<usize>,
}

/// Working storage.
#[derive(Default)]
pub(super) struct Tiler {
    pub stencil: Stencil,
    /// With the stencil's edges, a stack that holds the tiles now being cut.
    parts: Vec<Part>,
}

/// Where a path's tiles go.
pub(super) struct Tiling<'a> {
    pub marks: &'a mut Vec<Mark>,
    pub entries: &'a mut Vec<Entry>,
    /// No tile is begun past this many entries.
    pub most_entries: usize,
    pub color: Color,
    /// How far from its centre a pixel of the device may reach.
    pub margin: f64,
    /// The path's box, once that is known.
    pub whole: Rect,
    pub first_mark: usize,
}

impl Tiler {
    /// Tiles the part of the stencil that lies in `window`.
    pub fn run(&mut self, window: &Rect, out: &mut Tiling<'_>) {
        let (mut start, mut extent, mut all) = (0, *window, NOWHERE);
        self.parts.clear();
        for layer in &self.stencil.layers {
            let edges = std::mem::replace(&mut start, layer.end)..layer.end;
            let (Rect { min, max }, _) = survey(&self.stencil.edges[edges.clone()]);
            all.enclose(min - out.margin, max + out.margin);
            if !layer.rule.covers(0) {
                extent =
                    Rect { min: extent.min.max(min - out.margin), max: extent.max.min(max + out.margin) };
            }
            self.parts.push(Part { edges, winding: 0, rule: layer.rule });
        }
        if !extent.has_area() {
            return;
        }
        let mut root = Tile { area: all, parts: 0..self.parts.len() };
        for (axis, keeps_far) in [(1, true), (1, false), (0, true), (0, false)] {
            let (side, old) = if keeps_far { (extent.min, all.min) } else { (extent.max, all.max) };
            if side[axis] != old[axis] {
                let Some(narrower) = self.narrow(&root, axis, side[axis], keeps_far, out.margin) else {
                    return;
                };
                root = narrower;
            }
        }
        out.whole = extent;
        self.cut(&root, out);
    }

    fn cut(&mut self, tile: &Tile, out: &mut Tiling<'_>) {
        if out.entries.len() > out.most_entries {
            return;
        }
        let Some((axis, at)) = self.split_of(tile, out.margin) else { return self.record(tile, out) };
        let (edges, parts) = (self.stencil.edges.len(), self.parts.len());
        for keeps_far in [false, true] {
            if let Some(half) = self.narrow(tile, axis, at, keeps_far, out.margin) {
                self.cut(&half, out);
            }
            self.stencil.edges.truncate(edges);
            self.parts.truncate(parts);
        }
    }

    /// Cuts off any broad side that has no edges, and otherwise halves the tile.
    fn split_of(&self, tile: &Tile, margin: f64) -> Option<(usize, f64)> {
        let parts = &self.parts[tile.parts.clone()];
        let edges = &self.stencil.edges[parts.first()?.edges.start..parts.last()?.edges.end];
        let (Rect { min, max }, size) = (tile.area, tile.area.size());
        let tests = size.x * size.y * edges.len() as f64;
        if tests < WORTH_A_TILE || size.cmplt(DVec2::splat(SMALLEST + margin * 2.0)).all() {
            return None;
        }
        let (bounds, length) = survey(edges);
        if tests - length * BAND < WORTH_A_TILE {
            return None;
        }
        let longer = usize::from(size.y > size.x);
        let (mut widest, mut split) = (0.25, (longer, (min[longer] + max[longer]) / 2.0));
        for axis in 0..2 {
            let (low, high) = (bounds.min[axis] - margin * 1.01, bounds.max[axis] + margin * 1.01);
            for (at, gap) in [(low, low - min[axis]), (high, max[axis] - high)] {
                if gap > widest * size[axis] && gap < size[axis] {
                    (widest, split) = (gap / size[axis], (axis, at));
                }
            }
        }
        Some(split)
    }

    /// The part of a tile before or after a line across `axis`, unless that is uncovered.
    fn narrow(&mut self, tile: &Tile, axis: usize, at: f64, keeps_far: bool, margin: f64) -> Option<Tile> {
        let (mut area, bound) = (tile.area, if keeps_far { at - margin } else { at + margin });
        let side = if keeps_far { &mut area.min } else { &mut area.max };
        *(if axis == 0 { &mut side.x } else { &mut side.y }) = at;
        let first = self.parts.len();
        for part in tile.parts.clone() {
            let (Part { edges, winding, rule }, start) = (self.parts[part].clone(), self.stencil.edges.len());
            let winding = winding
                + clip(&mut self.stencil.edges, edges, tile.area.min - margin, axis, bound, keeps_far);
            if start < self.stencil.edges.len() {
                self.parts.push(Part { edges: start..self.stencil.edges.len(), winding, rule });
            } else if !rule.covers(winding) {
                return None;
            }
        }
        Some(Tile { area, parts: first..self.parts.len() })
    }

    /// Writes the first layer's head, the tile's bounds and the layer's edges; then each other layer's head and edges.
    /// A head is the count of edges, the winding and the rule. All places are fractions of the path's box.
    fn record(&self, tile: &Tile, out: &mut Tiling<'_>) {
        let (first, whole, entries) = (out.entries.len(), out.whole, &mut *out.entries);
        let (scale, corner) = (whole.size().recip(), tile.area.min - out.margin);
        let bounds = [
            ((tile.area.min - whole.min) * scale).as_vec2(),
            ((tile.area.max - whole.min) * scale).as_vec2(),
        ];
        entries.push([0, 1, Rule::NonZero as u32, 0]);
        entries.push(bytemuck::cast(bounds));
        let mut head = first;
        for (index, Part { edges, winding, rule }) in self.parts[tile.parts.clone()].iter().enumerate() {
            if index > 0 {
                entries[head][2] |= GOES_ON;
                head = entries.len();
                entries.push([0; 4]);
            }
            let (start, mut count) = (entries.len(), 0);
            entries.resize(start + edges.len(), [0; 4]);
            let (room, origin) = (&mut entries[start..], tile.area.min);
            for &[from, to] in &self.stencil.edges[edges.clone()] {
                let (starts_left, ends_left) = (is_on_left(from, corner), is_on_left(to, corner));
                let (start, end) = (((from - origin) * scale).as_vec2(), ((to - origin) * scale).as_vec2());
                room[count] = [
                    start.x.to_bits() & !1 | u32::from(starts_left),
                    start.y.to_bits(),
                    end.x.to_bits() & !1 | u32::from(ends_left),
                    end.y.to_bits(),
                ];
                count += usize::from((from.y != to.y) | starts_left | ends_left | (*rule == Rule::Near));
            }
            entries.truncate(start + count);
            entries[head] = [count as u32, winding.cast_unsigned(), *rule as u32, 0];
        }
        entries[first][3] = (entries.len() - first) as u32;
        out.marks.push(Mark::tile(
            whole.center(),
            whole.size(),
            out.color,
            first,
            out.marks.len() == out.first_mark,
            matches!(self.stencil.layers[..], [only] if only.rule != Rule::Near),
        ));
    }
}

/// Whether an edge that ends here counts as going on down the left side of the tile with this outer corner.
#[inline(always)]
fn is_on_left(point: DVec2, corner: DVec2) -> bool {
    point.x == corner.x && point.y > corner.y
}

/// Appends what is left of some edges beyond or before `bound`. Returns how that changes the winding at the corner.
#[inline(never)]
fn clip(
    edges: &mut Vec<Edge>,
    range: Range<usize>,
    corner: DVec2,
    axis: usize,
    bound: f64,
    keeps_far: bool,
) -> i32 {
    let (sign, mut winding) = (if keeps_far { 1.0 } else { -1.0 }, 0);
    let (first, mut count) = (edges.len(), 0);
    edges.extend_from_within(range);
    let kept = &mut edges[first..];
    for index in 0..kept.len() {
        let [from, to] = kept[index];
        let (start, end) = if axis == 0 { (from.x, to.x) } else { (from.y, to.y) };
        let (keeps_start, keeps_end) = ((start - bound) * sign > 0.0, (end - bound) * sign > 0.0);
        if keeps_start && keeps_end {
            kept[count] = [from, to];
            count += 1;
            continue;
        }
        let mut lost = [from, to];
        if keeps_start || keeps_end {
            // Measured from the nearer end, since the other may be very far away.
            let (near, far, share) = match (bound - start).abs() < (bound - end).abs() {
                true => (from, to, (bound - start) / (end - start)),
                false => (to, from, (bound - end) / (start - end)),
            };
            let rest = near + (far - near) * share;
            let crossing = if axis == 0 { rest.with_x(bound) } else { rest.with_y(bound) };
            kept[count] = if keeps_start { [from, crossing] } else { [crossing, to] };
            count += 1;
            lost = if keeps_start { [crossing, to] } else { [from, crossing] };
        }
        winding += match (keeps_far, axis) {
            (false, _) => 0,
            (true, 0) => i32::from(lost[0].y <= corner.y) - i32::from(lost[1].y <= corner.y),
            (true, _) => {
                i32::from(!keeps_end && is_on_left(to, corner))
                    - i32::from(!keeps_start && is_on_left(from, corner))
            }
        };
    }
    edges.truncate(first + count);
    winding
}

/// The box around some edges, and their length along the axes.
#[inline(never)]
fn survey(edges: &[Edge]) -> (Rect, f64) {
    let (mut bounds, mut length) = (NOWHERE, 0.0);
    for &[from, to] in edges {
        bounds.enclose(from, from);
        bounds.enclose(to, to);
        length += (to.x - from.x).abs() + (to.y - from.y).abs();
    }
    (bounds, length)
}
