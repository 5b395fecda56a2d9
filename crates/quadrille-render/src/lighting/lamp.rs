//! The lights that reach a view.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3, Vec4};
use quadrille_scene::display::{Display, Nodes, direction, stretches};
use quadrille_scene::{Color, LightKind, NodeId, Rect};

use super::masks::MaskPlace;
use super::vantage::{Lookout, Subject, Vantage, grown, moved};

/// A light as one camera sees it. Its lengths are those of its world.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lamp {
    pub node: NodeId,
    /// The point of its world that lies at the middle of the view.
    pub center: DVec2,
    pub position: DVec2,
    pub direction: DVec2,
    pub beam: Beam,
    pub color: Vec3,
    pub radius: f64,
    pub height: f64,
    pub layers: u16,
    /// The radius of the lamp itself, if it casts shadows.
    pub softness: Option<f64>,
    /// The part of the view that it may light.
    pub area: Rect,
    /// Where its shadows are, if any fall there.
    pub mask: Option<MaskPlace>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beam {
    Round,
    /// The cosines of half its inner and outer widths.
    Cone([f64; 2]),
    Parallel,
}

impl Lamp {
    fn new(slot: u32, nodes: &Nodes, vantage: &Vantage, lookout: &Lookout) -> Option<Self> {
        let (light, world_from_local) =
            (nodes.light(slot)?, vantage.world_from_own * nodes.space_from_local(slot));
        let [scale, _] = stretches(&world_from_local.matrix2);
        let floats = |color: Color| Vec4::from(color.to_floats());
        let tint = floats(light.color)
            * vantage.color.map_or_else(
                || nodes.full_color(slot),
                |color| floats(color) * floats(nodes.shapes()[slot as usize].color),
            );
        let beam = match light.kind {
            LightKind::Point => Beam::Round,
            LightKind::Cone { inner, outer } if !(inner + outer).is_finite() || inner.max(outer) <= 0.0 => {
                return None;
            }
            LightKind::Cone { inner, outer } => {
                let outer = if outer > 0.0 { outer } else { inner };
                let widths = [inner.min(outer), outer].map(|width| width.clamp(0.0, TAU));
                if widths[0] == TAU {
                    Beam::Round
                } else {
                    Beam::Cone(widths.map(|width| direction(width / 2.0).x))
                }
            }
            LightKind::Directional => Beam::Parallel,
        };
        let (radius, height) = (light.radius * scale, light.actual_height() * scale);
        let mut lamp = Self {
            node: nodes.id(slot),
            center: vantage.center,
            position: world_from_local.translation,
            direction: world_from_local.matrix2.x_axis.try_normalize()?,
            beam,
            color: tint.truncate() * (tint.w * light.intensity as f32),
            radius,
            height,
            layers: vantage.layers,
            softness: light.shadows.then_some((light.softness * scale).max(0.0).min(radius)),
            area: Rect::around(vantage.center, lookout.reach),
            mask: None,
        };
        let size = (radius.abs() + height.abs() + lamp.position.distance(lamp.center)) * lookout.density;
        let is_sound = size < 1e12 && light.softness.is_finite() && lamp.color.abs().element_sum() < 1e9;
        let least_radius =
            if beam == Beam::Parallel { 0.0 } else { height.abs() }.max(1e-6 / lookout.density);
        if !(is_sound && radius > least_radius && lamp.color != Vec3::ZERO && lamp.layers != 0) {
            return None;
        }
        // The edge of a cone fades over a pixel.
        lamp.area = lamp
            .reach()
            .map_or(Some(lamp.area), |reach| grown(&reach, 1.0 / lookout.density).intersection(&lamp.area))?;
        Some(lamp)
    }

    /// The radius of the patch that it lights. It fades with distance in three dimensions.
    pub fn ground_radius(&self) -> f64 {
        (self.radius * self.radius - self.height * self.height).max(0.0).sqrt()
    }

    /// What it may light, unless that is everything.
    pub fn reach(&self) -> Option<Rect> {
        let unit = match self.beam {
            Beam::Parallel => return None,
            Beam::Round => Rect::around(DVec2::ZERO, DVec2::ONE),
            Beam::Cone([_, cosine]) => {
                let (along, aside) =
                    (self.direction * cosine, self.direction.perp() * (1.0 - cosine * cosine).sqrt());
                let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
                let extremes = axes
                    .filter(|axis| axis.dot(self.direction) >= cosine)
                    .chain([along + aside, along - aside]);
                extremes.fold(Rect::default(), |all, point| all.union(&Rect { min: point, max: point }))
            }
        };
        let radius = self.ground_radius();
        Some(moved(&Rect { min: unit.min * radius, max: unit.max * radius }, self.position))
    }
}

pub(super) fn gather(
    display: &mut Display<'_>,
    vantages: &[Vantage],
    lookout: &Lookout,
    lamps: &mut Vec<Lamp>,
) {
    lamps.clear();
    for vantage in vantages {
        if let Subject::Lights(space) = vantage.subject {
            let region = vantage.own_area(&Rect::around(DVec2::ZERO, lookout.reach));
            display.find_with(space, &region, &mut |slot, nodes| {
                lamps.extend(Lamp::new(slot, nodes, vantage, lookout))
            });
        }
    }
}
