//! The calls that add to a path. Each drops a path that has been used, even if it then refuses its numbers.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::drawing::{NOWHERE, Step, Verb};
use super::{Graphics, MAX_GRAPHICS_POINTS, is_sound};
use crate::Rect;
use crate::geometry::{direction, turn_and_scale, wrap};

/// The weight that makes a conic a quarter of an ellipse.
pub(super) const QUARTER: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// How far the last contour has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Moved,
    Drawing,
    Closed,
}

/// In the drawing's coordinates.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub steps: Vec<Step>,
    /// Around its points and control points.
    pub hull: Rect,
    /// Where its last contour starts, if it has one.
    start: Option<DVec2>,
    end: DVec2,
    progress: Progress,
}

impl Default for Path {
    fn default() -> Self {
        Self { steps: Vec::new(), hull: NOWHERE, start: None, end: DVec2::ZERO, progress: Progress::Closed }
    }
}

impl Path {
    #[inline]
    pub fn clear(&mut self) {
        self.steps.clear();
        (self.hull, self.start, self.progress) = (NOWHERE, None, Progress::Closed);
    }

    /// Whether every contour is.
    pub fn is_closed(&self) -> bool {
        let count = |verb| self.steps.iter().filter(|step| step.verb == verb).count();
        count(Verb::Move) == count(Verb::Close)
    }

    #[inline(always)]
    fn push(&mut self, at: DVec2, verb: Verb) {
        // One more than a drawing holds is enough for the path to be refused.
        if self.steps.len() <= MAX_GRAPHICS_POINTS {
            self.steps.push(Step { at, verb });
        }
    }

    #[inline(always)]
    fn go(&mut self, at: DVec2, verb: Verb) {
        self.push(at, verb);
        self.hull.enclose(at, at);
        self.end = at;
    }

    #[inline(always)]
    fn move_to(&mut self, at: DVec2, progress: Progress) {
        (self.start, self.end, self.progress) = (Some(at), at, progress);
    }

    /// Goes through some points, the last by `verb`. With no contour to go on from, it starts at the first.
    #[inline(always)]
    fn draw(&mut self, points: &[DVec2], verb: Verb) {
        let Some((&last, controls)) = points.split_last() else { return };
        if self.progress != Progress::Drawing {
            let (had_start, start) = (self.start.is_some(), *self.start.get_or_insert(points[0]));
            if !had_start && controls.is_empty() {
                return self.move_to(last, Progress::Moved);
            }
            self.go(start, Verb::Move);
            self.progress = Progress::Drawing;
        }
        for &control in controls {
            self.go(control, Verb::Control);
        }
        self.go(last, verb);
    }
}

/// # Paths
impl Graphics {
    /// Starts a contour.
    pub fn move_to(&mut self, x: f64, y: f64) -> &mut Self {
        let at = self.begin().place(dvec2(x, y));
        if is_sound(at) {
            self.path.move_to(at, Progress::Moved);
        }
        self
    }

    /// A straight line. In an empty path it only starts a contour.
    pub fn line_to(&mut self, x: f64, y: f64) -> &mut Self {
        let at = self.begin().place(dvec2(x, y));
        if is_sound(at) {
            self.path.draw(&[at], Verb::Line);
        }
        self
    }

    /// A curve with one control point.
    pub fn quadratic_curve_to(&mut self, control_x: f64, control_y: f64, x: f64, y: f64) -> &mut Self {
        self.draw(&mut [dvec2(control_x, control_y), dvec2(x, y)], Verb::Conic(1.0))
    }

    /// A curve with two control points.
    pub fn bezier_curve_to(&mut self, x1: f64, y1: f64, x2: f64, y2: f64, x: f64, y: f64) -> &mut Self {
        self.draw(&mut [dvec2(x1, y1), dvec2(x2, y2), dvec2(x, y)], Verb::Cubic)
    }

    /// Part of a circle, between two angles. A line leads to it from the current point, if there is one.
    pub fn arc(
        &mut self,
        x: f64,
        y: f64,
        radius: f64,
        start: f64,
        end: f64,
        counterclockwise: bool,
    ) -> &mut Self {
        self.elliptical_arc(dvec2(x, y), DVec2::splat(radius), 0.0, [start, end], counterclockwise)
    }

    /// As [`arc`](Self::arc), on an ellipse that is turned by `rotation`.
    pub fn elliptical_arc(
        &mut self,
        center: DVec2,
        radii: DVec2,
        rotation: f64,
        [start, end]: [f64; 2],
        counterclockwise: bool,
    ) -> &mut Self {
        self.begin();
        if !is_sound(center.abs() + radii.abs() + start.abs() + end.abs() + rotation.abs()) {
            return self;
        }
        let sign = if counterclockwise { -1.0 } else { 1.0 };
        let sweep = match (end - start) * sign {
            sweep if sweep >= 0.0 => sweep.min(TAU),
            // Like browsers, it takes a whole turn the wrong way as a whole turn.
            sweep => TAU - wrap(-sweep, TAU),
        };
        let oval = DAffine2::from_mat2_translation(turn_and_scale(rotation, radii.max(DVec2::ZERO)), center);
        let first = oval.transform_point2(direction(start));
        self.line_to(first.x, first.y).sweep(&oval, direction(start), sweep * sign)
    }

    /// Heads for the first point and turns towards the second along a circle, stopping where that ends.
    pub fn arc_to(&mut self, x1: f64, y1: f64, x2: f64, y2: f64, radius: f64) -> &mut Self {
        let (corner, onward) = (dvec2(x1, y1), dvec2(x2, y2));
        self.begin();
        if !is_sound(corner.abs() + onward.abs() + radius.abs()) {
            return self;
        }
        let back = self.current_point().unwrap_or(corner) - corner;
        let (back, onward) = (back.normalize_or_zero(), (onward - corner).normalize_or_zero());
        let (sine, cosine) = (back.perp_dot(onward).abs(), back.dot(onward));
        // Browsers also take a corner this near to straight for none.
        if sine < 1.0 / 4096.0 || radius <= 0.0 {
            return self.line_to(x1, y1);
        }
        let (reach, weight) = (radius * (1.0 + cosine) / sine, ((1.0 - cosine) / 2.0).sqrt());
        self.draw(&mut [corner + back * reach], Verb::Line);
        self.draw(&mut [corner, corner + onward * reach], Verb::Conic(weight as f32))
    }

    /// Joins the contour to its start, which becomes the current point.
    pub fn close_path(&mut self) -> &mut Self {
        if let (Some(start), Progress::Moved | Progress::Drawing) = (self.path.start, self.path.progress) {
            // A contour of one point still has its caps.
            self.path.draw(&[start], Verb::Close);
            self.path.move_to(start, Progress::Closed);
            // A path that has been filled stays used, and is closed for its stroke.
            if self.recorded.take().is_some() {
                self.record();
            }
        }
        self
    }

    /// A contour of one straight line.
    pub fn line(&mut self, x1: f64, y1: f64, x2: f64, y2: f64) -> &mut Self {
        self.polyline([dvec2(x1, y1), dvec2(x2, y2)])
    }

    /// An open contour through some points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        self.through(&mut points.into_iter())
    }

    /// A closed contour through some points.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        self.polyline(points).close_path()
    }

    /// A rectangle from its top left corner and size.
    pub fn rect(&mut self, x: f64, y: f64, width: f64, height: f64) -> &mut Self {
        self.round_rect(x, y, width, height, 0.0)
    }

    /// A rectangle with rounded corners. The radius shrinks to fit.
    pub fn round_rect(&mut self, x: f64, y: f64, width: f64, height: f64, radius: f64) -> &mut Self {
        self.begin();
        let half = dvec2(width * 0.5, height * 0.5);
        let fractions = match half.abs() {
            _ if !radius.is_finite() => return self,
            size if radius > 0.0 && size.x * size.y > 0.0 => radius.min(size.x).min(size.y) / size,
            _ => DVec2::ZERO,
        };
        self.figure(dvec2(x + half.x, y + half.y), half, fractions, Verb::Rectangle)
    }

    /// A rectangle with a radius for its top left, top right, bottom right and bottom left corners. They shrink
    /// together to fit.
    pub fn round_rect_each(&mut self, x: f64, y: f64, width: f64, height: f64, radii: [f64; 4]) -> &mut Self {
        let (origin, size) = (dvec2(x, y), dvec2(width, height));
        self.begin();
        if radii == [radii[0]; 4] {
            return self.round_rect(x, y, width, height, radii[0]);
        } else if !is_sound(
            origin.abs() + size.abs() + radii.iter().fold(0.0, |sum, radius| sum + radius.abs()),
        ) {
            return self;
        }
        let radii = radii.map(|radius| radius.max(0.0));
        let room = |side: usize| size[side % 2].abs() / (radii[side] + radii[(side + 1) % 4]);
        let shrink = (0..4).map(room).fold(1.0, f64::min);
        let mut heading = DVec2::X;
        self.move_to(x + radii[0] * shrink * width.signum(), y);
        for (index, fractions) in [(1, DVec2::X), (2, DVec2::ONE), (3, DVec2::Y), (0, DVec2::ZERO)] {
            let (corner, reach) = (origin + size * fractions, size.signum() * radii[index] * shrink);
            self.draw(&mut [corner - heading * reach], Verb::Line);
            heading = heading.perp();
            self.draw(&mut [corner, corner + heading * reach], Verb::Conic(QUARTER));
        }
        let corner = self.close_path().place(origin);
        if is_sound(corner) {
            self.path.move_to(corner, Progress::Closed);
        }
        self
    }

    /// A circle about a point.
    pub fn circle(&mut self, x: f64, y: f64, radius: f64) -> &mut Self {
        self.ellipse(x, y, radius, radius)
    }

    /// An ellipse about a point.
    pub fn ellipse(&mut self, x: f64, y: f64, radius_x: f64, radius_y: f64) -> &mut Self {
        let radius = |radius: f64| if radius < 0.0 { radius * 0.0 } else { radius };
        self.figure(dvec2(x, y), dvec2(radius(radius_x), radius(radius_y)), DVec2::ONE, Verb::Ellipse)
    }

    /// A slice of a circle, from its centre out to the clockwise arc between two angles.
    pub fn slice(&mut self, x: f64, y: f64, radius: f64, start: f64, end: f64) -> &mut Self {
        self.move_to(x, y).arc(x, y, radius, start, end, false).close_path()
    }

    /// A polygon of equal sides about a point, with a corner at the top.
    pub fn regular_polygon(&mut self, x: f64, y: f64, radius: f64, sides: u32) -> &mut Self {
        self.spokes(dvec2(x, y), sides as usize, [radius; 2])
    }

    /// A star about a point, with a tip at the top. Its tips lie at `radius`, and its notches at `inner_radius`.
    pub fn star(&mut self, x: f64, y: f64, tips: u32, radius: f64, inner_radius: f64) -> &mut Self {
        self.spokes(dvec2(x, y), (tips as usize).saturating_mul(2), [radius, inner_radius])
    }

    /// Goes around the unit circle of `oval`, from the point `from` of it.
    pub(super) fn sweep(&mut self, oval: &DAffine2, mut from: DVec2, angle: f64) -> &mut Self {
        let quarters = (angle.abs() / FRAC_PI_2 - 1e-9).ceil();
        let half_step = direction(angle / quarters / 2.0);
        for _ in 0..quarters as u32 {
            let middle = from.rotate(half_step);
            from = middle.rotate(half_step);
            let mut points = [middle / half_step.x, from].map(|point| oval.transform_point2(point));
            self.draw(&mut points, Verb::Conic(half_step.x as f32));
        }
        self
    }

    /// Goes through some points of the current coordinates, the last by `verb`.
    #[inline(never)]
    pub(super) fn draw(&mut self, points: &mut [DVec2], verb: Verb) -> &mut Self {
        self.begin();
        for point in &mut *points {
            *point = self.place(*point);
            if !is_sound(*point) {
                return self;
            }
        }
        self.path.draw(points, verb);
        self
    }

    fn through(&mut self, points: &mut dyn Iterator<Item = DVec2>) -> &mut Self {
        let path = &mut self.begin().path;
        (path.start, path.progress) = (None, Progress::Closed);
        for point in points.take(MAX_GRAPHICS_POINTS + 2) {
            let at = self.place(point);
            if is_sound(at) {
                self.path.draw(&[at], Verb::Line);
            }
        }
        self
    }

    fn spokes(&mut self, center: DVec2, count: usize, radii: [f64; 2]) -> &mut Self {
        self.begin();
        if !is_sound(radii.into()) {
            return self;
        }
        let angle = |index: usize| index as f64 / count as f64 * TAU - PI / 2.0;
        self.polygon((0..count).map(|index| center + direction(angle(index)) * radii[index % 2].max(0.0)))
    }

    fn figure(&mut self, center: DVec2, half: DVec2, radius: DVec2, verb: Verb) -> &mut Self {
        let DMat2 { x_axis, y_axis } = self.begin().state.transform.matrix2;
        let (center, x_axis, y_axis) = (self.place(center), x_axis * half.x, y_axis * half.y);
        let reach = x_axis.abs() + y_axis.abs();
        if is_sound(center) && is_sound(reach) {
            let path = &mut self.path;
            path.push(x_axis, Verb::Control);
            path.push(y_axis, Verb::Control);
            path.push(radius, Verb::Control);
            path.push(center, verb);
            path.hull.enclose(center - reach, center + reach);
            path.move_to(
                if verb == Verb::Ellipse { center + x_axis } else { center - x_axis - y_axis },
                Progress::Closed,
            );
        }
        self
    }

    fn current_point(&self) -> Option<DVec2> {
        let end = self.path.start.and(Some(self.path.end))?;
        Some(self.state.transform.inverse().transform_point2(end))
    }

    #[inline(always)]
    fn place(&self, point: DVec2) -> DVec2 {
        crate::geometry::apply(&self.state.transform, point)
    }

    #[inline(always)]
    pub(super) fn begin(&mut self) -> &mut Self {
        if self.recorded.is_some() {
            self.begin_path();
        }
        self
    }
}
