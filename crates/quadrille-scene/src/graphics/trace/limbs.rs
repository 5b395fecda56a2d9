//! A stroke as a chain of straight limbs, each of which knows how it ends.

use glam::{DMat2, DVec2};

use super::TOLERANCE;
use super::flatten::Point;
use crate::{Cap, Join};

/// The shape of a limb past its end, on the outside of any turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    /// Its side goes on until it meets the next limb's.
    Pointed,
    /// An arc about the end.
    Round,
    /// Straight across.
    Flat,
}

/// One end of a limb.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Its shape.
    pub tip: Tip,
    /// The tangent of a quarter of the clockwise turn there, which runs from -1 to 1 and needs no trigonometry. It is
    /// `None` at a cap.
    pub bend: Option<f64>,
    /// Whether either limb is too short for the two to be parted along the middle of the turn.
    pub overlaps: bool,
    /// Whether a curve turns so tightly here that the inner side sweeps backward, over ground that no limb covers.
    pub sweeps: bool,
}

/// A straight part of a stroke.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    /// The middles of its ends.
    pub points: [DVec2; 2],
    /// From the first to the second, as a unit vector.
    pub direction: DVec2,
    /// Its ends.
    pub ends: [End; 2],
    /// Whether it is its contour's last.
    pub is_last: bool,
}

/// A pen as some focus sees it. It is round in coordinates of its own, where limbs lie.
#[derive(Clone, Copy, Debug)]
pub struct Nib {
    /// From its coordinates to the focus's pixels. It makes nothing longer.
    pub pixel_from_own: DMat2,
    /// Half its width.
    pub half_width: f64,
    /// Whether it is a pixel wide on any device, whatever its width here.
    pub is_hairline: bool,
    /// The share of the path that dashes too fine to draw would cover, or 1.
    pub density: f64,
    pub(super) stretch: f64,
    pub(super) overshoot: f64,
    pub(super) cap: Cap,
    pub(super) join: Join,
    pub(super) miter_limit: f64,
}

impl Nib {
    pub(super) fn walk(&self, line: &mut [Point], is_closed: bool, visit: &mut dyn FnMut(&Limb)) {
        let tip = if self.cap == Cap::Round { Tip::Round } else { Tip::Flat };
        let cap = End { tip, bend: None, overlaps: false, sweeps: false };
        let (count, overhang) = (line.len(), if self.cap == Cap::Square { self.half_width } else { 0.0 });
        if let [Point { at, .. }] = *line {
            let points = [at - DVec2::X * overhang, at + DVec2::X * overhang];
            if self.cap != Cap::Butt {
                visit(&Limb { points, direction: DVec2::X, ends: [cap; 2], is_last: true });
            }
            return;
        }
        let (mut reach, mut start) = (Reach::between(&line[0], &line[1]), cap);
        if is_closed {
            start = self.joint(&Reach::between(&line[count - 1], &line[0]), &reach, line[0].is_smooth);
        } else if overhang > 0.0 {
            let last = Reach::between(&line[count - 2], &line[count - 1]);
            line[0].at -= reach.direction * overhang;
            line[count - 1].at += last.direction * overhang;
        }
        let limbs = if is_closed { count } else { count - 1 };
        let wrapped = |index: usize| if index < count { index } else { index - count };
        for index in 0..limbs {
            let (to, is_last) = (&line[wrapped(index + 1)], index + 1 == limbs);
            let (direction, mut end) = (reach.direction, cap);
            if is_closed || !is_last {
                let next = Reach::between(to, &line[wrapped(index + 2)]);
                (end, reach) = (self.joint(&reach, &next, to.is_smooth), next);
            }
            visit(&Limb { points: [line[index].at, to.at], direction, ends: [start, end], is_last });
            start = end;
        }
    }

    #[inline(always)]
    fn joint(&self, before: &Reach, after: &Reach, is_smooth: bool) -> End {
        let width = self.half_width;
        let (mut sine, onward) =
            (before.direction.perp_dot(after.direction), 1.0 + before.direction.dot(after.direction));
        // Twice the cosine of half the turn.
        let mut chord = (onward.abs() * 2.0).sqrt();
        if onward < 1e-12 {
            (sine, chord) = (1e-9, 1e-9);
        }
        let tip = match self.join {
            _ if width * (2.0 - chord) < TOLERANCE * chord => Tip::Pointed,
            _ if is_smooth || self.is_hairline => Tip::Round,
            Join::Round => Tip::Round,
            Join::Miter if chord * self.miter_limit >= 2.0 => Tip::Pointed,
            _ => Tip::Flat,
        };
        let spread = width * sine.abs() * 2.0;
        End {
            tip,
            bend: Some(sine / (chord * (1.0 + chord * 0.5))),
            // A hairline is not stretched with its path, so its turns may be other than they are here.
            overlaps: self.is_hairline | (spread > before.length * onward) | (spread > after.length * onward),
            sweeps: is_smooth && width > 1.5 && spread > (before.length + after.length) * chord,
        }
    }
}

#[derive(Clone, Copy)]
struct Reach {
    direction: DVec2,
    length: f64,
}

impl Reach {
    #[inline(always)]
    fn between(from: &Point, to: &Point) -> Self {
        let step = to.at - from.at;
        let length = step.dot(step).sqrt();
        Self { direction: if length > 0.0 { step * (1.0 / length) } else { DVec2::X }, length }
    }
}
