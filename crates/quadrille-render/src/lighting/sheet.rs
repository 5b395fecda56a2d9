//! The geometry of one mask: what it covers, and its light and casters in its texels.

use glam::{DVec2, UVec2, Vec2, Vec4};
use quadrille_scene::Rect;
use quadrille_scene::display::Blocker;

use super::atlas::{Atlas, Room};
use super::casters::Search;
use super::lamp::{Beam, Lamp};
use super::vantage::{Lookout, grown, moved};
use crate::effects::Fingerprint;

/// A mask is drawn again once it would be shrunk or enlarged by more than these.
const TOLERATED_SCALES: [f64; 2] = [0.5, 1.1];
/// One that was outgrown while its light stood still is given this much of its size to spare, on each side.
const MARGIN: f64 = 0.125;
/// A directional light's lamp is this many texels away.
const FAR: f64 = 1e7;
/// 32 bits cannot tell which way a side runs if it is shorter than this many texels.
const SHORTEST: f64 = 1.0 / 256.0;

/// What a mask covers, and for what light.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sheet {
    /// Of all about the light that moves its shadows.
    light: u64,
    /// In the light's world.
    pub area: Rect,
    radius: f64,
    /// Texels to a unit, and the pixels to a unit that it was made for.
    pub density: f64,
    made_for: f64,
}

impl Sheet {
    /// The one that a lamp had if that will still do, or else a new one with `fineness` texels to a pixel.
    pub fn following(old: Option<Self>, lamp: &Lamp, lookout: &Lookout, fineness: f64) -> Self {
        let mut light = Fingerprint(lamp.layers.into());
        let place = if lamp.beam == Beam::Parallel { lamp.direction * lamp.radius } else { lamp.position };
        light.add_plain(&[
            place.x,
            place.y,
            lamp.softness.unwrap_or_default(),
            (lamp.beam == Beam::Parallel).into(),
        ]);
        let is_still = old.filter(|old| {
            old.light == light.0
                && (TOLERATED_SCALES[0]..=TOLERATED_SCALES[1]).contains(&(lookout.density / old.made_for))
        });
        let (area, radius) = match is_still {
            Some(old) if old.area.encloses(&lamp.area) && old.radius >= lamp.ground_radius() => return old,
            Some(_) => {
                let roomy = Rect::around(lamp.center, lookout.reach * (1.0 + 2.0 * MARGIN));
                let reach = lamp.reach().map(|reach| grown(&reach, reach.size().max_element() * MARGIN));
                (
                    reach.and_then(|reach| reach.intersection(&roomy)).unwrap_or(roomy).union(&lamp.area),
                    lamp.ground_radius() * (1.0 + 2.0 * MARGIN),
                )
            }
            None => (lamp.area, lamp.ground_radius()),
        };
        let density =
            (lookout.density * fineness).min(f64::from(Atlas::MOST_SIDE - 4) / area.size().max_element());
        // Texels lie on a grid that is fixed in the world, so shadows do not shimmer as their light moves.
        let area = Rect {
            min: ((area.min * density).floor() - 1.0) / density,
            max: ((area.max * density).ceil() + 1.0) / density,
        };
        Self { light: light.0, area, radius, density, made_for: lookout.density }
    }

    pub fn size(&self) -> UVec2 {
        (self.area.size() * self.density).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(Atlas::MOST_SIDE))
    }

    pub fn search(&self, lamp: &Lamp) -> Search {
        let (source, origin) = match lamp.beam {
            Beam::Parallel => (
                moved(&self.area, lamp.direction * -lamp.radius),
                self.area.center() - lamp.direction * (FAR / self.density),
            ),
            _ => (Rect::around(lamp.position, DVec2::ZERO), lamp.position),
        };
        let area = grown(&self.area.union(&source), lamp.softness.unwrap_or_default() + 2.0 / self.density);
        Search { area, lamp: origin, center: lamp.center, layers: lamp.layers }
    }
}

/// A light, in the texels of its mask.
pub(super) struct Rays {
    origin: DVec2,
    density: f64,
    /// What holds all its rays.
    area: Rect,
    lamp: DVec2,
    softness: f64,
    reach: f64,
    shadow_length: f64,
}

impl Rays {
    pub fn new(lamp: &Lamp, sheet: &Sheet, search: &Search) -> Self {
        let (origin, density, softness) = (sheet.area.min, sheet.density, lamp.softness.unwrap_or_default());
        let [min, max, place] =
            [search.area.min, search.area.max, search.lamp].map(|point| (point - origin) * density);
        let (softness, reach, shadow_length) = match lamp.beam {
            Beam::Parallel => (softness / lamp.radius * FAR, 2.0 * FAR, lamp.radius * density),
            _ => (softness * density, sheet.radius * density + 2.0, 1e18),
        };
        let shadow_length = shadow_length.clamp(1e-3, 1e18);
        Self { origin, density, area: Rect { min, max }, lamp: place, softness, reach, shadow_length }
    }

    /// The shader's `Blocker`, unless it hides nothing.
    #[inline]
    pub fn record(&self, blocker: Blocker) -> Option<[f32; 5]> {
        let texel = |point: DVec2| (point - self.origin) * self.density;
        let (from, to, radius) = match blocker {
            Blocker::Disc(center, radius) => (
                texel(center),
                texel(center),
                Some(radius * self.density).filter(|&radius| radius > SHORTEST)?,
            ),
            Blocker::Side(from, to) => {
                let (from, along) = (texel(from), (to - from) * self.density);
                // Light leaves through a side only if some of the lamp is behind it.
                if along.perp_dot(from - self.lamp) >= self.softness * along.length() {
                    return None;
                }
                let (entries, exits) = ((self.area.min - from) / along, (self.area.max - from) / along);
                let (start, end) =
                    (entries.min(exits).max_element().max(0.0), entries.max(exits).min_element().min(1.0));
                ((end - start) * along.length() > SHORTEST).then_some((
                    from + along * start,
                    from + along * end,
                    0.0,
                ))?
            }
        };
        let share =
            ((self.lamp - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
        let is_near = from.lerp(to, share).distance(self.lamp) < self.reach + self.softness + radius;
        let numbers = [from.x, from.y, to.x, to.y, radius];
        (is_near && numbers.iter().all(|number| number.abs() < 1e12))
            .then(|| numbers.map(|number| number as f32))
    }

    /// The shader's `Shadow`.
    pub fn uniforms(&self, room: &Room, size: UVec2, atlas_side: u32) -> [Vec4; 4] {
        [
            (self.lamp.as_vec2(), self.softness as f32, self.reach as f32).into(),
            (room.origin.as_vec2(), size.as_vec2()).into(),
            Vec4::AXES[room.channel as usize],
            (Vec2::new(1.0 / atlas_side as f32, self.shadow_length as f32), Vec2::ZERO).into(),
        ]
    }
}
