//! The colour that a `COLR` brush gives each point.

use glam::{DVec2, Vec4};
use skrifa::font::glyph::color::{Brush, Color, ColorStop, Extend};
use skrifa::raw::types::Point;

use super::outline;

pub(super) struct Gradient {
    shape: Shape,
    /// Offsets in order, with straight alpha, which is how Chromium blends between them.
    stops: Vec<(f32, Vec4)>,
    extend: Extend,
}

enum Shape {
    Solid,
    Linear { start: DVec2, along: DVec2 },
    Radial { centre: DVec2, radius: f64, along: DVec2, widening: f64 },
    Sweep { centre: DVec2, start: f64, turn: f64 },
}

impl Gradient {
    pub(super) fn new(brush: &Brush<'_>, palette: &[Color]) -> Self {
        let at = |point: Point<f32>| outline::point(point.x, point.y);
        let (shape, stops, extend) = match *brush {
            Brush::Solid { palette_index, alpha } => {
                (Shape::Solid, &[ColorStop { offset: 0.0, palette_index, alpha }][..], Extend::Pad)
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                (Shape::Linear { start: at(p0), along: at(p1) - at(p0) }, color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (along, widening) = (at(c1) - at(c0), f64::from(r1 - r0));
                (Shape::Radial { centre: at(c0), radius: r0.into(), along, widening }, color_stops, extend)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let (start, turn) = (start_angle.into(), f64::from(end_angle - start_angle));
                (Shape::Sweep { centre: at(c0), start, turn }, color_stops, extend)
            }
        };
        Self {
            shape,
            stops: stops.iter().map(|stop| (stop.offset, colour_of(stop, palette))).collect(),
            extend,
        }
    }

    /// Premultiplied, and out of 1.
    pub(super) fn colour_at(&self, point: DVec2) -> Vec4 {
        let Some(offset) = self.shape.offset_at(point) else { return Vec4::ZERO };
        let offset = match self.extend {
            Extend::Repeat => offset.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
            _ => offset,
        } as f32;
        let (before, after) = self.stops.split_at(self.stops.partition_point(|stop| stop.0 <= offset));
        let straight = match (before.last(), after.first()) {
            (Some(&(start, from)), Some(&(end, to))) => from.lerp(to, (offset - start) / (end - start)),
            (Some(&(_, colour)), None) | (None, Some(&(_, colour))) => colour,
            (None, None) => Vec4::ZERO,
        };
        straight.with_w(1.0) * straight.w
    }
}

impl Shape {
    fn offset_at(&self, point: DVec2) -> Option<f64> {
        match *self {
            Self::Solid => Some(0.0),
            Self::Linear { start, along } => Some((point - start).dot(along) / along.length_squared()),
            Self::Sweep { centre, start, turn } => {
                let clockwise = (-(point - centre).to_angle()).to_degrees().rem_euclid(360.0);
                Some((clockwise - start) / turn)
            }
            // The last of the circles that pass through the point: a t² - 2 b t + c = 0.
            Self::Radial { centre, radius, along, widening } => {
                let a = along.length_squared() - widening * widening;
                let b = (point - centre).dot(along) + radius * widening;
                let c = point.distance_squared(centre) - radius * radius;
                // In this form one root stays right as `a` nears zero.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let roots = [q / a, c / q].into_iter();
                roots.filter(|t| t.is_finite() && radius + t * widening >= 0.0).reduce(f64::max)
            }
        }
    }
}

fn colour_of(stop: &ColorStop, palette: &[Color]) -> Vec4 {
    // The index of the text's own colour lies beyond every palette.
    let colour = palette.get(usize::from(stop.palette_index));
    let channels = colour.map_or([255; 4], |colour| [colour.red, colour.green, colour.blue, colour.alpha]);
    Vec4::from(channels.map(f32::from)) / 255.0 * Vec4::ONE.with_w(stop.alpha.clamp(0.0, 1.0))
}
