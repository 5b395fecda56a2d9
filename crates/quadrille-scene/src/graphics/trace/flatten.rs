//! Turns paths into lines, with no more points than show.

use glam::{DAffine2, DVec2, DVec3};

use super::{MOST_EDGES, TOLERANCE};
use crate::Rect;
use crate::geometry::apply;
use crate::graphics::Rounded;
use crate::graphics::drawing::{Step, Verb};
use crate::graphics::path::QUARTER;

/// A point this near the line through its neighbours is dropped.
const STRAIGHT: f64 = TOLERANCE / 2.0;
/// So are points that stay this near to one place.
const SPECK: f64 = 0.25;
/// A contour keeps this many even so. A field of specks then keeps its tone.
const SPECK_POINTS: usize = 4;
const DEEPEST: u32 = 48;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: DVec2,
    /// Whether it lies within a curve, where a stroke has no corner.
    pub is_smooth: bool,
}

/// What the lines are for.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// Nothing outside this shows.
    pub window: Rect,
    /// How far from the path its direction shows, in a stroke's corners and ends.
    pub leverage: f64,
    /// Whether lengths matter even outside the window, as they do to dashes.
    pub keeps_length: bool,
}

/// A cubic curve in homogeneous coordinates, which can be an exact arc too.
type Curve = [DVec3; 4];

pub(super) struct Flattener<'a> {
    pub needs: Needs,
    pub line: &'a mut Vec<Point>,
    /// Is given each contour, and whether it is closed. No point of one is the same as the next.
    pub visit: &'a mut dyn FnMut(&mut [Point], bool),
    /// The direction in which the last line set out.
    pub heading: DVec2,
    pub end: DVec2,
}

impl Flattener<'_> {
    pub fn run(&mut self, steps: &[Step], transform: &DAffine2) {
        self.line.clear();
        for (index, &Step { at, verb }) in steps.iter().enumerate() {
            let (at, before) = (apply(transform, at), |back: usize| apply(transform, steps[index - back].at));
            match verb {
                Verb::Control => {}
                Verb::Line => self.add(at, false),
                Verb::Move => self.begin(at),
                Verb::Close => self.finish(true),
                Verb::Conic(weight) => self.conic(before(1), weight, at, false),
                Verb::Cubic => {
                    let curve = [self.end, before(2), before(1), at].map(|point| point.extend(1.0));
                    self.curve(&curve, [true; 2], false, 0);
                }
                Verb::Rectangle | Verb::Ellipse => {
                    let Some(shape) = steps[..=index].last_chunk().map(Rounded::from_steps) else { continue };
                    let unit = DAffine2::from_mat2_translation(transform.matrix2 * shape.axes, at);
                    self.figure(&unit, shape.radius, usize::from(verb == Verb::Ellipse));
                }
            }
        }
        self.finish(false);
    }

    fn begin(&mut self, at: DVec2) {
        self.finish(false);
        self.line.push(Point { at, is_smooth: false });
        self.end = at;
    }

    fn finish(&mut self, is_closed: bool) {
        if let [first, .., last] = self.line[..]
            && is_closed
            && is_nothing(last.at - first.at)
        {
            self.line.pop();
        }
        if !self.line.is_empty() {
            (self.visit)(self.line, is_closed);
        }
        self.line.clear();
    }

    /// The square from -1 to 1 with rounded corners, starting before the corner that `first` counts to.
    fn figure(&mut self, unit: &DAffine2, radius: DVec2, first: usize) {
        let mut heading = [DVec2::X, DVec2::Y][first];
        self.begin(apply(unit, -heading - heading.perp() + heading * radius));
        for _ in 0..4 {
            let corner = heading - heading.perp();
            self.add(apply(unit, corner - heading * radius), radius.x > 0.0);
            heading = heading.perp();
            if radius.x > 0.0 {
                self.conic(apply(unit, corner), QUARTER, apply(unit, corner + heading * radius), true);
            }
        }
        self.line[0].is_smooth = radius.x > 0.0;
        self.finish(true);
    }

    fn conic(&mut self, control: DVec2, weight: f32, to: DVec2, is_smooth: bool) {
        let (from, to) = (self.end.extend(1.0), to.extend(1.0));
        let pull = control.extend(1.0) * (f64::from(weight) * 2.0);
        self.curve(&[from, (from + pull) / 3.0, (to + pull) / 3.0, to], [!is_smooth; 2], is_smooth, 0);
    }

    /// `ends` says at which a corner or a cap may lie, and `is_smooth` whether the path goes on smoothly.
    fn curve(&mut self, curve: &Curve, ends: [bool; 2], is_smooth: bool, depth: u32) {
        let flat =
            |index: usize| DVec2::new(curve[index].x / curve[index].z, curve[index].y / curve[index].z);
        let points = [flat(0), flat(1), flat(2), flat(3)];
        if depth == DEEPEST || self.line.len() > MOST_EDGES || self.is_straight(&points, ends) {
            return self.add(points[3], is_smooth);
        }
        let [a, b, c, d] = *curve;
        let (ab, bc, cd) = ((a + b) * 0.5, (b + c) * 0.5, (c + d) * 0.5);
        let (abc, bcd) = ((ab + bc) * 0.5, (bc + cd) * 0.5);
        let middle = (abc + bcd) * 0.5;
        self.curve(&[a, ab, abc, middle], [ends[0], false], true, depth + 1);
        self.curve(&[middle, bcd, cd, d], [false, ends[1]], is_smooth, depth + 1);
    }

    fn is_straight(&self, &[a, b, c, d]: &[DVec2; 4], ends: [bool; 2]) -> bool {
        let Needs { window, leverage, keeps_length } = self.needs;
        let mut hull = Rect { min: a, max: a };
        [b, c, d].into_iter().for_each(|point| hull.enclose(point, point));
        let stray = distance_squared(b, a, d).max(distance_squared(c, a, d));
        if !hull.touches(&window) {
            return !keeps_length || stray <= (d - a).length_squared() * 1e-6 + a.length_squared() * 1e-20;
        }
        // A curve strays at most three quarters as far as its control points. Far out, rounding is coarser still.
        let tolerance = TOLERANCE / 0.75 + (a.x.abs() + a.y.abs()) * 1e-12 + leverage * 1e-5;
        let is_aligned = |tangent: DVec2, otherwise: DVec2| {
            let tangent = if is_nothing(tangent) { otherwise } else { tangent };
            tangent.perp_dot(d - a).abs() * leverage <= tangent.dot(d - a) * tolerance * 2.0
        };
        stray <= tolerance * tolerance
            && (leverage == 0.0
                || (d - a).length_squared() < 1e-8
                || (!ends[0] || is_aligned(b - a, c - a)) && (!ends[1] || is_aligned(d - c, d - b)))
    }

    #[inline(always)]
    fn add(&mut self, at: DVec2, is_smooth: bool) {
        let (count, point, leverage) = (self.line.len(), Point { at, is_smooth }, self.needs.leverage);
        let step = at - self.line[count - 1].at;
        self.end = at;
        if is_nothing(step) {
            self.line[count - 1].is_smooth &= is_smooth;
            return;
        }
        if count > 1 {
            let (heading, whole) = (self.heading, at - self.line[count - 2].at);
            let (aside, onward) = (heading.perp_dot(whole), heading.dot(step));
            let goes_on = aside * aside <= heading.dot(heading) * (STRAIGHT * STRAIGHT)
                && heading.perp_dot(step).abs() * (1.0 + leverage / STRAIGHT) <= onward;
            let lingers = whole.dot(whole) < SPECK * SPECK
                && step.dot(step) < SPECK * SPECK
                && leverage == 0.0
                && count > SPECK_POINTS;
            if lingers && is_nothing(whole) {
                self.line.pop();
                return self.heading = DVec2::NAN;
            } else if goes_on || lingers {
                self.heading = if lingers { whole } else { heading };
                return self.line[count - 1] = point;
            }
        }
        self.heading = step;
        self.line.push(point);
    }
}

/// Whether a step is too short to have a direction of its own. Rounding leaves such where an arc meets a line.
#[inline(always)]
pub(super) fn is_nothing(step: DVec2) -> bool {
    step.x * step.x + step.y * step.y < 1e-12
}

/// From a point to the line between two others.
#[inline(always)]
pub(in crate::graphics) fn distance_squared(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let (offset, along) = (point - from, to - from);
    let fraction = offset.dot(along) / (along.dot(along) + f64::MIN_POSITIVE);
    (offset - along * fraction.clamp(0.0, 1.0)).length_squared()
}
