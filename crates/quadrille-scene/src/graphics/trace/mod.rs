//! Turns a drawing's items into straight edges, for one zoom and one window.
//!
//! Curves are flattened only where they may show, and dashes are cut only there, so the cost of a path does not
//! grow with the zoom. It is written here, and not taken from a library, because those need the whole path at the
//! finest tolerance, and would take several times the room that a web page has for them.

mod dash;
mod flatten;
mod limbs;
mod nesting;
mod outline;

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use dash::Dasher;
pub(super) use flatten::distance_squared;
use flatten::{Flattener, Needs, Point};
pub use limbs::{End, Limb, Nib, Tip};
pub(super) use nesting::winding_about;
use outline::Outliner;

use super::drawing::{Pen, Step, Verb};
use super::{Align, Cap, Drawing, FillRule, Item, Join};
use crate::Rect;
use crate::geometry::stretches;

/// How many pixels a line may stray from its curve.
const TOLERANCE: f64 = 0.1;
/// Dashes that repeat within this many pixels are drawn as a fainter, solid line.
const FINEST_DASHES: f64 = 1.0;
/// The most dashes and gaps of one stroke within a window.
const MOST_DASHES: u32 = 1 << 20;

/// A straight edge, from its first point to its second.
pub type Edge = [DVec2; 2];

/// How closely a drawing is looked at, and where. Its *pixels* are `scale` to a unit, from `origin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// A point of the drawing.
    pub origin: DVec2,
    /// Pixels to a unit.
    pub scale: f64,
    /// The pixels that must come out right.
    pub window: Rect,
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
    /// Set when dashes were left out for being too many.
    pub has_overflowed: bool,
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
        let (mut budget, buffers) = (MOST_DASHES, &mut self.dashes);
        let (offset, window) = (pen.dash_offset, needs.window);
        let mut dasher = Dasher { lengths: dashes, scale, offset, window, buffers, budget: &mut budget };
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
        self.has_overflowed |= budget == 0;
    }

    /// Finds all that decides which points of the window an item covers.
    pub fn stencil(&mut self, drawing: &Drawing, item: &Item, focus: &Focus, stencil: &mut Stencil) {
        let Stencil { edges, layers } = stencil;
        edges.clear();
        layers.clear();
        let mut own = Some(Rule::inside(item.region.rule));
        if let (Some(pen), Some(nib)) = (drawing.pen(item), &drawing.nib(item, focus)) {
            let mut outliner = Outliner { nib, edges, sides: [None; 2] };
            self.limbs(drawing, item, nib, focus, &mut |limb| match nib.is_hairline {
                true => outliner.edges.push(limb.points.map(|point| nib.pixel_from_own * point)),
                false => outliner.add(limb),
            });
            layers.push(Layer {
                end: edges.len(),
                rule: if nib.is_hairline { Rule::Near } else { Rule::NonZero },
            });
            let outside = [Rule::Zero, Rule::Even][item.region.rule as usize];
            own = [None, own, Some(outside)][pen.align as usize];
        }
        let mut region = &item.region;
        loop {
            if let Some(rule) = own {
                self.fill(
                    drawing.path(region),
                    &DMat2::from_diagonal(DVec2::splat(focus.scale)),
                    focus,
                    edges,
                );
                if region.rule == FillRule::EvenOdd {
                    nesting::turn_holes(edges, &self.contours);
                }
                layers.push(Layer { end: edges.len(), rule });
            }
            let Some(clip) = region.clip else { return };
            region = &drawing.clips[clip as usize];
            own = Some(Rule::inside(region.rule));
        }
    }

    /// Adds the edges of a path's closed contours. `matrix` takes the place of the focus's scale.
    pub(super) fn fill(&mut self, steps: &[Step], matrix: &DMat2, focus: &Focus, edges: &mut Vec<Edge>) {
        self.contours.clear();
        let needs = Needs { window: focus.window, leverage: 0.0, keeps_length: false };
        flatten(steps, *matrix, focus.origin, needs, &mut self.line, &mut |line, _| {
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
