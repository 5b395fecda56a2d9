//! Turns a drawing's items into straight edges, for one zoom and one window.
//!
//! Curves are flattened only where they may show, and dashes are cut only there, so the cost of a path does not
//! grow with the zoom. It is written here, and not taken from a library, because those need the whole path at the
//! finest tolerance, and would take several times the room that a web page has for them.

mod clip;
mod dash;
mod flatten;
mod limbs;
mod nesting;
mod outline;

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use clip::Clip;
use dash::Dasher;
pub(super) use flatten::distance_squared;
use flatten::{Flattener, Needs, Point};
pub use limbs::{End, Limb, Nib, Tip};
pub(super) use nesting::winding_about;
use outline::Outliner;

use super::drawing::{Pen, Region, Step, Verb};
use super::{Align, Cap, Drawing, FillRule, Item, Join};
use crate::Rect;
use crate::geometry::stretches;

/// How many pixels a line may stray from its curve.
const TOLERANCE: f64 = 0.1;
/// Dashes that repeat within this many pixels are drawn as a fainter, solid line.
const FINEST_DASHES: f64 = 1.0;
/// The most edges in a stencil, and the most dashes and gaps between two checks for overflow.
const MOST_EDGES: usize = 1 << 22;

/// A straight edge, from its first point to its second.
pub type Edge = [DVec2; 2];

/// How closely a drawing is looked at, and where. Its *pixels* are `scale` to a unit, from `origin`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    /// A point of the drawing.
    pub origin: DVec2,
    /// Pixels to a unit.
    pub scale: f64,
    /// The pixels that must come out right.
    pub window: Rect,
    /// How many pixels past its reach an item may show.
    pub fringe: f64,
}

/// Which points some edges cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the first two are a fill's rules, and the next two their opposites")]
pub enum Rule {
    NonZero,
    EvenOdd,
    Zero,
    Even,
    /// Those within half a pixel of an edge. These edges need not close.
    Near,
}

impl Rule {
    /// Whether it covers a point that edges wind around so many times, and none is near.
    #[inline]
    pub fn covers(self, winding: i32) -> bool {
        [winding != 0, winding & 1 != 0, winding == 0, winding & 1 == 0, false][self as usize]
    }

    fn inside(rule: FillRule) -> Self {
        [Self::NonZero, Self::EvenOdd][rule as usize]
    }
}

/// Some of a stencil's edges, with their rule.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The edge after its last. Its first follows the layer before.
    pub end: usize,
    /// Which points it covers.
    pub rule: Rule,
}

/// An item covers the points that all these layers do: its own, and one for each thing that clips it.
#[derive(Default)]
pub struct Stencil {
    /// In the focus's pixels. Those of each contour meet exactly.
    pub edges: Vec<Edge>,
    /// The item's own comes first.
    pub layers: Vec<Layer>,
}

/// Working storage for tracing.
#[derive(Default)]
pub struct Tracer {
    line: Vec<Point>,
    dashes: [Vec<Point>; 2],
    /// The edges of each contour of the last fill.
    contours: Vec<Range<usize>>,
    /// The latest at each depth of nesting.
    clips: Vec<Clip>,
    dash_count: usize,
    has_overflowed: bool,
}

impl Drawing {
    /// The pen of an item that is a stroke.
    #[inline]
    pub fn nib(&self, item: &Item, focus: &Focus) -> Option<Nib> {
        let pen @ &Pen { cap, join, miter_limit, is_hairline, .. } = self.pen(item)?;
        let [_, stretch] = stretches(&pen.matrix);
        let width = if pen.align == Align::Center { pen.half_width } else { pen.half_width * 2.0 };
        let half_width = if is_hairline { 0.5 } else { width * stretch * focus.scale };
        let (mut period, mut covered) = (0.0, 0.0);
        for &[dash, gap] in self.dashes_of(pen).as_chunks().0 {
            let caps = if cap == Cap::Butt { 0.0 } else { gap.min(half_width * 2.0 / stretch / focus.scale) };
            (period, covered) = (period + dash + gap, covered + dash + caps);
        }
        let is_blurred = period > 0.0 && period * stretch * focus.scale < FINEST_DASHES;
        let density = if is_blurred { covered / period } else { 1.0 };
        let pixel_from_own = pen.matrix * (1.0 / stretch);
        Some(Nib {
            pixel_from_own,
            half_width,
            is_hairline,
            density,
            stretch,
            overshoot: pen.overshoot(),
            cap,
            join,
            miter_limit,
        })
    }

    /// Whether an item covers all that its own path or stroke does.
    #[inline]
    pub fn is_unclipped(&self, item: &Item) -> bool {
        item.region.clip.is_none() && self.pen(item).is_none_or(|pen| pen.align == Align::Center)
    }

    /// Whether an item is a stroke along one straight line, no part of which covers another.
    #[inline]
    pub fn is_one_line(&self, item: &Item) -> bool {
        matches!(self.path(&item.region), [_, Step { verb: Verb::Line, .. }])
            && self.pen(item).is_some_and(|pen| pen.dashes.is_empty() || pen.cap == Cap::Butt)
    }

    #[inline(always)]
    fn dashes_of(&self, pen: &Pen) -> &[f64] {
        &self.dashes[pen.dashes.start as usize..pen.dashes.end as usize]
    }
}

impl Tracer {
    /// Whether anything was left out for having too many edges or dashes, since this was last asked.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.has_overflowed) | (std::mem::take(&mut self.dash_count) >= MOST_EDGES)
    }

    /// Visits the limbs of a stroke.
    pub fn limbs(
        &mut self,
        drawing: &Drawing,
        item: &Item,
        nib: &Nib,
        focus: &Focus,
        visit: &mut dyn FnMut(&Limb),
    ) {
        let Some(pen) = drawing.pen(item) else { return };
        let (dashes, scale) = (drawing.dashes_of(pen), nib.stretch * focus.scale);
        let matrix = pen.matrix.inverse() * scale;
        let is_round = pen.cap == Cap::Round && pen.join == Join::Round;
        let needs = Needs {
            window: nib.window(focus),
            leverage: if is_round || nib.half_width <= 1.0 { 0.0 } else { nib.half_width },
            keeps_length: !dashes.is_empty() && dashes.iter().sum::<f64>() * scale >= FINEST_DASHES,
        };
        let (count, buffers) = (&mut self.dash_count, &mut self.dashes);
        let (offset, window) = (pen.dash_offset, needs.window);
        let mut dasher = Dasher { lengths: dashes, scale, offset, window, buffers, count };
        flatten(
            drawing.path(&item.region),
            matrix,
            focus.origin,
            needs,
            &mut self.line,
            &mut |line, is_closed| {
                if needs.keeps_length {
                    dasher.cut(line, is_closed, &mut |dash, is_closed| nib.walk(dash, is_closed, visit));
                } else {
                    nib.walk(line, is_closed, visit);
                }
            },
        );
    }

    /// Finds all that decides which points of the window an item covers.
    pub fn stencil(&mut self, drawing: &Drawing, item: &Item, focus: &Focus, stencil: &mut Stencil) {
        self.own_layers(drawing, item, focus, stencil);
        let (mut next, mut depth) = (item.region.clip, 0);
        while let Some(index) = next {
            let region = &drawing.clips[index as usize];
            self.clips.resize_with(self.clips.len().max(depth + 1), Clip::default);
            let mut clip = std::mem::take(&mut self.clips[depth]);
            clip.follow((drawing.version(), index, *focus), &mut |edges| {
                self.region(drawing, region, focus, edges)
            });
            let corners =
                [item.reach.min, item.reach.max].map(|corner| (corner - focus.origin) * focus.scale);
            clip.copy_near(
                &Rect { min: corners[0] - focus.fringe, max: corners[1] + focus.fringe },
                &mut stencil.edges,
            );
            stencil.layers.push(Layer { end: stencil.edges.len(), rule: Rule::inside(region.rule) });
            (self.clips[depth], next, depth) = (clip, region.clip, depth + 1);
        }
        if stencil.edges.len() > MOST_EDGES {
            self.has_overflowed = true;
            stencil.edges.clear();
            stencil.layers.truncate(1);
            stencil.layers[0].end = 0;
        }
    }

    /// The same, leaving out its clips.
    pub(super) fn own_layers(
        &mut self,
        drawing: &Drawing,
        item: &Item,
        focus: &Focus,
        stencil: &mut Stencil,
    ) {
        let Stencil { edges, layers } = stencil;
        edges.clear();
        layers.clear();
        let mut rule = Rule::inside(item.region.rule);
        if let (Some(pen), Some(nib)) = (drawing.pen(item), &drawing.nib(item, focus)) {
            let mut outliner = Outliner { nib, edges, sides: [None; 2] };
            self.limbs(drawing, item, nib, focus, &mut |limb| match nib.is_hairline {
                _ if outliner.edges.len() > MOST_EDGES => {}
                true => outliner.edges.push(limb.points.map(|point| nib.pixel_from_own * point)),
                false => outliner.add(limb),
            });
            layers.push(Layer {
                end: edges.len(),
                rule: if nib.is_hairline { Rule::Near } else { Rule::NonZero },
            });
            match pen.align {
                Align::Center => return,
                Align::Inside => {}
                Align::Outside => rule = [Rule::Zero, Rule::Even][item.region.rule as usize],
            }
        }
        self.region(drawing, &item.region, focus, edges);
        layers.push(Layer { end: edges.len(), rule });
    }

    fn region(&mut self, drawing: &Drawing, region: &Region, focus: &Focus, edges: &mut Vec<Edge>) {
        self.fill(drawing.path(region), &DMat2::from_diagonal(DVec2::splat(focus.scale)), focus, edges);
        if region.rule == FillRule::EvenOdd {
            nesting::turn_holes(edges, &self.contours);
        }
    }

    /// Adds the edges of a path's closed contours. `matrix` takes the place of the focus's scale.
    pub(super) fn fill(&mut self, steps: &[Step], matrix: &DMat2, focus: &Focus, edges: &mut Vec<Edge>) {
        self.contours.clear();
        let needs = Needs { window: focus.window, leverage: 0.0, keeps_length: false };
        flatten(steps, *matrix, focus.origin, needs, &mut self.line, &mut |line, _| {
            if edges.len() > MOST_EDGES {
                return;
            }
            self.contours.push(edges.len()..edges.len() + line.len());
            let mut last = line[line.len() - 1].at;
            edges.extend(line.iter().map(
                #[inline(always)]
                |point| [std::mem::replace(&mut last, point.at), point.at],
            ));
        });
    }
}

impl Nib {
    /// The box of its own coordinates outside which a path shows nothing.
    #[inline]
    pub fn window(&self, focus: &Focus) -> Rect {
        let reach = self.pixel_from_own.inverse();
        let half = reach.abs() * focus.window.size() * 0.5 + self.half_width * self.overshoot;
        Rect::around(reach * focus.window.center(), half)
    }
}

fn flatten(
    steps: &[Step],
    matrix: DMat2,
    origin: DVec2,
    needs: Needs,
    line: &mut Vec<Point>,
    visit: &mut dyn FnMut(&mut [Point], bool),
) {
    let transform = DAffine2::from_mat2_translation(matrix, matrix * -origin);
    Flattener { needs, line, visit, heading: DVec2::ZERO, end: DVec2::ZERO }.run(steps, &transform);
}

/// The fractions of the way from one point to another between which a line is in a window.
pub fn span_within(from: DVec2, to: DVec2, window: &Rect) -> Option<[f64; 2]> {
    // A line along an axis gives infinities, which put no limit on it if it passes through.
    let (low, high) = ((window.min - from) / (to - from), (window.max - from) / (to - from));
    let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
    (enters <= leaves).then_some([enters, leaves])
}
