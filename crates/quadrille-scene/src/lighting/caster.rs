use std::f64::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DAffine2, DVec2};

use crate::geometry::{direction, stretches};
use crate::{Rect, Result, SceneError};

/// The most points in one [`ShadowCaster`].
pub const MAX_CASTER_POINTS: usize = 1 << 16;
/// A circle that is stretched becomes a polygon with this many sides.
const ELLIPSE_SIDES: u32 = 48;

/// A node that is not drawn, and blocks the lights that share one of its light layers and have
/// [`shadows`](crate::Light::shadows).
///
/// A shadow begins where light leaves a shape, so whatever the shape stands for is itself lit. A shape does not block a light
/// that is inside it.
#[derive(Clone, Debug)]
pub struct ShadowCaster {
    form: Form,
    bounds: Rect,
    serial: u64,
}

#[derive(Clone, Debug)]
enum Form {
    Circle(f64),
    /// Clockwise.
    Polygon(Arc<[DVec2]>),
    Line(Arc<[DVec2]>),
}

/// Part of what casts a shadow, for renderers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blocker {
    /// A side of something clockwise, which stops the light that leaves through it.
    Side(DVec2, DVec2),
    /// A centre and a radius.
    Disc(DVec2, f64),
}

impl Blocker {
    /// A clockwise side after a map, which may mirror it.
    #[inline]
    pub fn side(map: &DAffine2, from: DVec2, to: DVec2) -> Self {
        let [from, to] = if map.matrix2.determinant() < 0.0 { [to, from] } else { [from, to] };
        Self::Side(map.transform_point2(from), map.transform_point2(to))
    }
}

impl ShadowCaster {
    /// A disc about the node's origin.
    pub fn circle(radius: f64) -> Result<Self> {
        if !(radius >= 0.0 && radius.is_finite()) {
            return Err(SceneError::Invalid("a caster's radius must be a finite number, zero or above"));
        }
        Ok(Self::new(Form::Circle(radius), Rect::around(DVec2::ZERO, DVec2::splat(radius))))
    }

    /// A solid rectangle.
    pub fn rectangle(Rect { min, max }: Rect) -> Result<Self> {
        Self::polygon([min, min.with_x(max.x), max, min.with_y(max.y)])
    }

    /// A solid shape with these corners, in either order. It may be concave, but should not cross itself.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<DVec2>>) -> Result<Self> {
        let (mut corners, bounds) = gathered(corners)?;
        if corners.len() < 3 {
            return Err(SceneError::Invalid("a caster's polygon needs at least three corners"));
        }
        let middle = bounds.center();
        if sides_of(&corners).map(|(from, to)| (from - middle).perp_dot(to - middle)).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        Ok(Self::new(Form::Polygon(corners.into()), bounds))
    }

    /// A thin wall through these points, which blocks light from both sides. One that ends where it began keeps a light in.
    pub fn line(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Result<Self> {
        match gathered(points)? {
            (points, bounds) if points.len() >= 2 => Ok(Self::new(Form::Line(points.into()), bounds)),
            _ => Err(SceneError::Invalid("a caster's line needs at least two points")),
        }
    }

    /// The rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A number that only its clones share, for renderers.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Visits what blocks a light at `lamp`, which like the blockers is in the coordinates that `map` leads to.
    pub fn visit_blockers(&self, map: &DAffine2, lamp: DVec2, visit: &mut impl FnMut(Blocker)) {
        let own_lamp = map.inverse().transform_point2(lamp);
        let mut side = |(from, to)| visit(Blocker::side(map, from, to));
        match &self.form {
            Form::Circle(radius) if own_lamp.length_squared() < radius * radius => {}
            Form::Circle(radius) => match stretches(&map.matrix2) {
                [least, most] if most <= least * 1.001 => {
                    visit(Blocker::Disc(map.translation, radius * most))
                }
                _ => {
                    let corner =
                        |index| direction(TAU * f64::from(index) / f64::from(ELLIPSE_SIDES)) * *radius;
                    (0..ELLIPSE_SIDES)
                        .map(|at| (corner(at), corner((at + 1) % ELLIPSE_SIDES)))
                        .for_each(side);
                }
            },
            Form::Polygon(corners) if self.bounds.contains(own_lamp) && holds(corners, own_lamp) => {}
            Form::Polygon(corners) => sides_of(corners).for_each(side),
            Form::Line(points) => {
                for &[from, to] in points.array_windows() {
                    side((from, to));
                    side((to, from));
                }
            }
        }
    }

    fn new(form: Form, bounds: Rect) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { form, bounds, serial: MADE.fetch_add(1, Ordering::Relaxed) }
    }
}

fn gathered(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Result<(Vec<DVec2>, Rect)> {
    let points: Vec<DVec2> = points.into_iter().take(MAX_CASTER_POINTS + 1).map(Into::into).collect();
    if points.len() > MAX_CASTER_POINTS {
        return Err(SceneError::TooMany { what: "points in a caster", limit: MAX_CASTER_POINTS });
    }
    if !points.iter().all(|point| point.is_finite()) {
        return Err(SceneError::Invalid("a caster's points must be finite"));
    }
    let bounds =
        points.iter().map(|&point| Rect { min: point, max: point }).reduce(|all, next| all.union(&next));
    Ok((points, bounds.unwrap_or_default()))
}

fn sides_of(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.last().into_iter().chain(corners).copied().zip(corners.iter().copied())
}

fn holds(corners: &[DVec2], point: DVec2) -> bool {
    let is_crossed = |&(from, to): &(DVec2, DVec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    sides_of(corners).filter(is_crossed).count() % 2 == 1
}
