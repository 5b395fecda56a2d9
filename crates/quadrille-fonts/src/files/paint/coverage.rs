//! How much of each pixel a shape covers, once it has been grown.
//!
//! Each row of pixels is crossed by a few lines. Along one, the shape is a set of spans: those where its
//! winding is not zero, and those within the growth of an edge. Their union is measured exactly, so contours
//! may overlap. tiny-skia's filler is not used because it takes only four samples each way, which shows in
//! small text, and works in `f32`, which shows in very large text.

use glam::{DAffine2, DVec2};

use super::bounds;
use super::outline::{Cubic, Outline, halves};

const LINES_PER_ROW: u32 = 16;
/// How many pixels a curve may stray from the edges that stand for it.
const TOLERANCE: f64 = 1.0 / 64.0;
/// Halvings enough for a curve of a billion pixels.
const MAX_DEPTH: u32 = 20;

type Span = [f64; 2];

pub(super) struct Coverage {
    size: DVec2,
    growth: f64,
    edges: Vec<Edge>,
    is_full: bool,
}

struct Edge {
    from: DVec2,
    to: DVec2,
    /// From the edge to one side of its grown self. `None` if that adds nothing to the window.
    to_side: Option<DVec2>,
    /// The heights between which it matters.
    top: f64,
    bottom: f64,
}

impl Coverage {
    pub(super) fn new(size: [u32; 2], growth: f64) -> Self {
        Self { size: size.map(f64::from).into(), growth, edges: Vec::new(), is_full: false }
    }

    pub(super) fn add_outline(&mut self, outline: &Outline, pixels_from_units: DAffine2) {
        for curve in outline.curves(pixels_from_units) {
            if curve.iter().all(|point| point.is_finite()) {
                self.add_curve(curve, MAX_DEPTH);
            }
        }
    }

    fn add_curve(&mut self, curve: Cubic, depth: u32) {
        let [a, b, c, d] = curve;
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        // Far from the window only the winding matters, and a chord winds as its curve does.
        if depth == 0 || self.is_full || bend * 0.75 <= TOLERANCE || !self.is_near(bounds(curve)) {
            self.add_edge(a, d);
        } else {
            halves(curve).into_iter().for_each(|half| self.add_curve(half, depth - 1));
        }
    }

    /// Edges may come in any order, but together they must form closed rings.
    pub(super) fn add_edge(&mut self, from: DVec2, to: DVec2) {
        let [min, max] = bounds([from, to]);
        let is_grown = self.growth > 0.0 && self.is_near([min, max]);
        self.is_full |= is_grown && from.abs().max((from - self.size).abs()).length() < self.growth;
        let to_side = is_grown.then(|| (to - from).normalize_or_zero().perp() * self.growth);
        let reach = if is_grown { self.growth } else { 0.0 };
        let (top, bottom) = (min.y - reach, max.y + reach);
        if top < self.size.y && bottom > 0.0 {
            self.edges.push(Edge { from, to, to_side, top, bottom });
        }
    }

    fn is_near(&self, [min, max]: [DVec2; 2]) -> bool {
        (min - self.size).max(-max).max(DVec2::ZERO).length() <= self.growth
    }

    /// One byte for each pixel.
    pub(super) fn finish(mut self) -> Vec<u8> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        if self.is_full || width == 0 {
            return vec![255; width * height];
        }
        let mut pixels = vec![0; width * height];
        self.edges.sort_unstable_by(|a, b| a.top.total_cmp(&b.top));
        let mut waiting = self.edges.iter().peekable();
        let (mut active, mut crossings, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        // How each pixel's coverage differs from that of the pixel on its left.
        let mut steps = vec![0.0; width + 2];
        for (top, row) in (0..).map(f64::from).zip(pixels.chunks_exact_mut(width)) {
            active.extend(std::iter::from_fn(|| waiting.next_if(|edge| edge.top < top + 1.0)));
            active.retain(|edge| edge.bottom > top);
            if active.is_empty() {
                continue;
            }
            for line in 0..LINES_PER_ROW {
                let y = top + (f64::from(line) + 0.5) / f64::from(LINES_PER_ROW);
                spans.clear();
                push_filled_spans(&active, y, &mut crossings, &mut spans);
                for span in active.iter().filter_map(|edge| edge.grown_span(y, self.growth)) {
                    unite(&mut spans, span);
                }
                add_spans(&spans, self.size.x, &mut steps);
            }
            let mut covered = 0.0;
            for (pixel, step) in row.iter_mut().zip(&steps) {
                covered += step;
                *pixel = (covered * (255.0 / f64::from(LINES_PER_ROW)) + 0.5) as u8;
            }
            steps.fill(0.0);
        }
        pixels
    }
}

impl Edge {
    /// The grown edge is convex, so a line meets it in one span, which ends on its caps or its sides.
    fn grown_span(&self, y: f64, growth: f64) -> Option<Span> {
        let to_side = self.to_side?;
        let [mut left, mut right] = [f64::INFINITY, f64::NEG_INFINITY];
        for end in [self.from, self.to] {
            let rise = (y - end.y).abs();
            if rise < growth {
                let half = ((growth - rise) * (growth + rise)).sqrt();
                [left, right] = [left.min(end.x - half), right.max(end.x + half)];
            }
        }
        for shift in [to_side, -to_side] {
            if let Some(x) = crossing(self.from + shift, self.to + shift, y) {
                [left, right] = [left.min(x), right.max(x)];
            }
        }
        (left < right).then_some([left, right])
    }
}

fn crossing(from: DVec2, to: DVec2, y: f64) -> Option<f64> {
    ((from.y <= y) != (to.y <= y)).then(|| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)))
}

fn push_filled_spans(edges: &[&Edge], y: f64, crossings: &mut Vec<(f64, i32)>, spans: &mut Vec<Span>) {
    crossings.clear();
    crossings.extend(edges.iter().filter_map(|edge| {
        Some((crossing(edge.from, edge.to, y)?, if edge.from.y < edge.to.y { 1 } else { -1 }))
    }));
    crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut winding = 0;
    for &[(left, turn), (right, _)] in crossings.array_windows() {
        winding += turn;
        if winding != 0 {
            spans.push([left, right]);
        }
    }
}

/// Adds one to some spans that are in order and do not overlap, and keeps them so.
fn unite(spans: &mut Vec<Span>, [left, right]: Span) {
    let first = spans.partition_point(|span| span[1] < left);
    match spans[first..].iter().take_while(|span| span[0] <= right).count() {
        0 => spans.insert(first, [left, right]),
        touched => {
            spans[first] = [left.min(spans[first][0]), right.max(spans[first + touched - 1][1])];
            spans.drain(first + 1..first + touched);
        }
    }
}

fn add_spans(spans: &[Span], width: f64, steps: &mut [f64]) {
    for &[left, right] in spans {
        for (x, sign) in [(left.clamp(0.0, width), 1.0), (right.clamp(0.0, width), -1.0)] {
            let pixel = x as usize;
            let past = x - pixel as f64;
            steps[pixel] += sign * (1.0 - past);
            steps[pixel + 1] += sign * past;
        }
    }
}
