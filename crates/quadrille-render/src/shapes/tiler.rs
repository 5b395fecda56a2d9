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
use quadrille_scene::display::{Edge, Rule, Stencil};
use quadrille_scene::{Color, Rect};

use super::mark::Mark;
use crate::mirror::Entry;

/// A tile is split if that may spare the GPU this many tests of a pixel against an edge.
const WORTH_A_TILE: f64 = 1024.0;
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

#[derive(Clone)]
struct Tile {
    own: Rect,
    /// What its edges are clipped to.
    outer: Rect,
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
        let (mut start, mut extent) = (0, *window);
        self.parts.clear();
        for layer in &self.stencil.layers {
            let edges = std::mem::replace(&mut start, layer.end)..layer.end;
            if !layer.rule.covers(0) {
                let (bounds, _) = survey(&self.stencil.edges[edges.clone()]);
                extent.min = extent.min.max(bounds.min - out.margin);
                extent.max = extent.max.min(bounds.max + out.margin);
            }
            self.parts.push(Part { edges, winding: 0, rule: layer.rule });
        }
        if !extent.has_area() {
            return;
        }
        let (outer, _) = survey(&self.stencil.edges);
        let outer = Rect { min: outer.min - out.margin * 2.0, max: outer.max + out.margin * 2.0 };
        let mut root = Some(Tile { own: extent, outer, parts: 0..self.parts.len() });
        for (axis, keeps_far) in [(1, true), (1, false), (0, true), (0, false)] {
            let side = if keeps_far { extent.min } else { extent.max }[axis];
            root = root.and_then(|tile| self.narrow(&tile, axis, side, keeps_far, out.margin));
        }
        out.whole = extent;
        root.iter().for_each(|root| self.cut(root, out));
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
        let (Rect { min, max }, size) = (tile.own, tile.own.size());
        let tests = size.x * size.y * edges.len() as f64;
        if tests < WORTH_A_TILE || size.x.max(size.y) < SMALLEST + margin * 2.0 {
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
        let (mut half, bound) = (tile.clone(), if keeps_far { at - margin } else { at + margin });
        let (own, outer) = if keeps_far {
            (&mut half.own.min, &mut half.outer.min)
        } else {
            (&mut half.own.max, &mut half.outer.max)
        };
        own[axis] = at;
        if (bound <= outer[axis]) == keeps_far {
            return Some(half);
        }
        outer[axis] = bound;
        let first = self.parts.len();
        for part in tile.parts.clone() {
            let (Part { edges, winding, rule }, start) = (self.parts[part].clone(), self.stencil.edges.len());
            let winding =
                winding + clip(&mut self.stencil.edges, edges, tile.outer.min, axis, bound, keeps_far);
            if start < self.stencil.edges.len() {
                self.parts.push(Part { edges: start..self.stencil.edges.len(), winding, rule });
            } else if !rule.covers(winding) {
                return None;
            }
        }
        Some(Tile { parts: first..self.parts.len(), ..half })
    }

    /// Writes the first layer's head, the tile's bounds and the layer's edges; then each other layer's head and edges.
    /// A head is the count of edges, the winding and the rule. All places are fractions of the path's box.
    fn record(&self, tile: &Tile, out: &mut Tiling<'_>) {
        let (first, whole, entries) = (out.entries.len(), out.whole, &mut *out.entries);
        let (scale, corner) = (whole.size().recip(), tile.outer.min);
        let bounds = [tile.own.min, tile.own.max].map(|corner| ((corner - whole.min) * scale).as_vec2());
        entries.extend([[0, 1, Rule::NonZero as u32, 0], bytemuck::cast(bounds)]);
        let mut head = first;
        for (index, Part { edges, winding, rule }) in self.parts[tile.parts.clone()].iter().enumerate() {
            if index > 0 {
                entries[head][2] |= GOES_ON;
                head = entries.len();
                entries.push([0; 4]);
            }
            let start = entries.len();
            for &[from, to] in &self.stencil.edges[edges.clone()] {
                let (starts_left, ends_left) = (is_on_left(from, corner), is_on_left(to, corner));
                if from.y != to.y || starts_left || ends_left || *rule == Rule::Near {
                    let (from, to) =
                        (((from - tile.own.min) * scale).as_vec2(), ((to - tile.own.min) * scale).as_vec2());
                    let flagged = |x: f32, flag: bool| x.to_bits() & !1 | u32::from(flag);
                    entries.push([
                        flagged(from.x, starts_left),
                        from.y.to_bits(),
                        flagged(to.x, ends_left),
                        to.y.to_bits(),
                    ]);
                }
            }
            entries[head] = [(entries.len() - start) as u32, winding.cast_unsigned(), *rule as u32, 0];
        }
        entries[first][3] = (entries.len() - first) as u32;
        out.marks.push(Mark::tile(
            whole.center(),
            whole.size(),
            out.color,
            first,
            out.marks.len() == out.first_mark,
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
    edges.reserve(range.len());
    for index in range {
        let [from, to] = edges[index];
        let (start, end) = if axis == 0 { (from.x, to.x) } else { (from.y, to.y) };
        let (keeps_start, keeps_end) = ((start - bound) * sign > 0.0, (end - bound) * sign > 0.0);
        if keeps_start && keeps_end {
            edges.push([from, to]);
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
            edges.push(if keeps_start { [from, crossing] } else { [crossing, to] });
            lost[usize::from(keeps_end)] = crossing;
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
    winding
}

/// The box around some edges, and their length along the axes.
#[inline(never)]
fn survey(edges: &[Edge]) -> (Rect, f64) {
    let (mut bounds, mut length) = (Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY }, 0.0);
    for &[from, to] in edges {
        bounds.enclose(from, from);
        bounds.enclose(to, to);
        length += (to.x - from.x).abs() + (to.y - from.y).abs();
    }
    (bounds, length)
}
