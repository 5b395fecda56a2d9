//! Shapes that particles are born in, or die in.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::dice::{Dice, Purpose};
use super::value::{MAX_LIST, step_of};
use crate::Rect;
use crate::geometry::direction;

/// Enough that the outline of an ellipse a thousand pixels across strays by a twentieth of one.
const ELLIPSE_SIDES: u32 = 256;
/// A polygon so thin that this many random points miss it is taken as its outline.
const TRIES: u32 = 32;

/// A shape in an emitter's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)
)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Zone {
    /// From its top left.
    Rect { x: f64, y: f64, width: f64, height: f64 },
    /// About its middle.
    Circle { x: f64, y: f64, radius: f64 },
    /// About its middle.
    Ellipse { x: f64, y: f64, radius_x: f64, radius_y: f64 },
    /// Closed, and filled by the even-odd rule.
    Polygon(Vec<DVec2>),
    /// Open lines, which have no inside.
    Path(Vec<DVec2>),
}

/// Where particles are born, measured from the emitter's source.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct EmitZone {
    /// Its shape.
    pub shape: Zone,
    /// Where in or on that.
    #[cfg_attr(feature = "serde", serde(default))]
    pub placement: Placement,
    /// Whether points on the edge are taken there and back, not round and round.
    #[cfg_attr(feature = "serde", serde(default))]
    pub yoyo: bool,
    /// How many particles it bears before the next zone's turn.
    #[cfg_attr(feature = "serde", serde(default = "one"))]
    pub turn: u32,
}

#[cfg(feature = "serde")]
fn one() -> u32 {
    1
}

/// How an [`EmitZone`] chooses a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub enum Placement {
    /// Anywhere inside, or anywhere along a path.
    #[default]
    Inside,
    /// Anywhere on the edge.
    Edge,
    /// This many evenly spaced points on the edge, in turn.
    Points(u32),
    /// Points about this far apart on the edge, in turn.
    Spacing(f64),
}

/// Where particles die.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", deny_unknown_fields)
)]
pub struct DeathZone {
    /// Its shape, which is not a path.
    pub shape: Zone,
    /// Whether they die outside it, not inside.
    #[cfg_attr(feature = "serde", serde(default))]
    pub on_leave: bool,
}

impl From<Zone> for EmitZone {
    fn from(shape: Zone) -> Self {
        Self { shape, placement: Placement::Inside, yoyo: false, turn: 1 }
    }
}

impl From<Zone> for DeathZone {
    fn from(shape: Zone) -> Self {
        Self { shape, on_leave: false }
    }
}

impl Zone {
    #[inline]
    pub(super) fn contains(&self, point: DVec2) -> bool {
        match self {
            Self::Rect { .. } => self.bounds().contains(point),
            Self::Circle { .. } | Self::Ellipse { .. } => {
                let bounds = self.bounds();
                ((point - bounds.center()) / bounds.size()).length_squared() < 0.25
            }
            Self::Polygon(corners) => {
                let is_crossed = |&(a, b): &(&DVec2, &DVec2)| {
                    (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
                };
                corners.iter().zip(corners.iter().cycle().skip(1)).filter(is_crossed).count() % 2 == 1
            }
            Self::Path(_) => false,
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        match *self {
            Self::Rect { x, y, width, height } => Rect::new(x, y, width, height),
            Self::Circle { x, y, radius } => Rect::around(dvec2(x, y), DVec2::splat(radius)),
            Self::Ellipse { x, y, radius_x, radius_y } => {
                Rect::around(dvec2(x, y), dvec2(radius_x, radius_y))
            }
            Self::Polygon(ref points) | Self::Path(ref points) => {
                let dots = points.iter().map(|&point| Rect { min: point, max: point });
                dots.reduce(|all, next| all.union(&next)).unwrap_or_default()
            }
        }
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        let Rect { min, max } = self.bounds();
        let points =
            if let Self::Polygon(points) | Self::Path(points) = self { &points[..] } else { &[min, max] };
        if !(2..=MAX_LIST).contains(&points.len()) {
            return Err("must have shapes of 2 to 256 points");
        }
        let is_sound = min.cmple(max).all() && points.iter().all(|point| point.abs().element_sum() < 1e12);
        is_sound.then_some(()).ok_or("must have shapes with finite numbers and no negative size")
    }
}

/// An [`EmitZone`] with its edge measured.
#[derive(Clone, Debug)]
pub(super) struct Nest {
    zone: EmitZone,
    bounds: Rect,
    /// Each corner and the distance to it along the edge. A closed edge ends where it began.
    edge: Vec<(DVec2, f64)>,
}

impl Nest {
    pub fn new(zone: &EmitZone) -> Self {
        let bounds @ Rect { min, max } = zone.shape.bounds();
        let on_ellipse = |side| {
            bounds.center()
                + direction(f64::from(side) * TAU / f64::from(ELLIPSE_SIDES)) * bounds.size() / 2.0
        };
        let corners: Vec<DVec2> = match &zone.shape {
            Zone::Rect { .. } => vec![min, dvec2(max.x, min.y), max, dvec2(min.x, max.y), min],
            Zone::Circle { .. } | Zone::Ellipse { .. } if zone.placement == Placement::Inside => vec![min],
            Zone::Circle { .. } | Zone::Ellipse { .. } => (0..=ELLIPSE_SIDES).map(on_ellipse).collect(),
            Zone::Polygon(corners) => [corners, &corners[..1]].concat(),
            Zone::Path(corners) => corners.clone(),
        };
        let mut last = (corners[0], 0.0);
        let measure = |corner: DVec2| {
            last = (corner, last.1 + corner.distance(last.0));
            last
        };
        Self { zone: zone.clone(), bounds, edge: corners.into_iter().map(measure).collect() }
    }

    /// Where a particle is born, given nests that take turns.
    #[inline]
    pub fn place_among(nests: &[Self], dice: Dice) -> DVec2 {
        if let [only] = nests {
            return only.place(dice, dice.number);
        }
        let round: u64 = nests.iter().map(|nest| u64::from(nest.zone.turn)).sum();
        let (rounds, mut rest) = (dice.number / round.max(1), dice.number % round.max(1));
        for nest in nests {
            match rest.checked_sub(nest.zone.turn.into()) {
                Some(later) => rest = later,
                None => return nest.place(dice, rounds * u64::from(nest.zone.turn) + rest),
            }
        }
        DVec2::ZERO
    }

    /// `borne` is how many particles this nest has had.
    fn place(&self, dice: Dice, borne: u64) -> DVec2 {
        let (roll, bounds) = (|index| dice.roll(Purpose::Zone, index), &self.bounds);
        let in_bounds =
            |attempt: u32| bounds.min + dvec2(roll(2 * attempt), roll(2 * attempt + 1)) * bounds.size();
        let is_open = matches!(self.zone.shape, Zone::Path(_));
        let points = match (self.zone.placement, &self.zone.shape) {
            (Placement::Inside, Zone::Rect { .. }) => return in_bounds(0),
            (Placement::Inside, Zone::Circle { .. } | Zone::Ellipse { .. }) => {
                return bounds.center() + direction(roll(0) * TAU) * roll(1).sqrt() * bounds.size() / 2.0;
            }
            (Placement::Inside, polygon @ Zone::Polygon(_)) => {
                let inside = (0..TRIES).map(in_bounds).find(|&point| polygon.contains(point));
                return inside.unwrap_or_else(|| self.along(roll(0)));
            }
            (Placement::Inside | Placement::Edge, _) => return self.along(roll(0)),
            (Placement::Points(points), _) => points,
            (Placement::Spacing(gap), _) => (self.length() / gap + 0.5 + f64::from(is_open)) as u32,
        };
        let gaps = points.saturating_sub(is_open.into()).max(1);
        self.along(f64::from(step_of(borne, points, self.zone.yoyo)) / f64::from(gaps))
    }

    fn length(&self) -> f64 {
        self.edge.last().map_or(0.0, |&(_, distance)| distance)
    }

    fn along(&self, share: f64) -> DVec2 {
        let distance = share * self.length();
        let next = self.edge.partition_point(|&(_, reached)| reached <= distance);
        match (self.edge[next - 1], self.edge.get(next)) {
            ((from, passed), Some(&(to, reached))) => from.lerp(to, (distance - passed) / (reached - passed)),
            ((end, _), None) => end,
        }
    }
}
