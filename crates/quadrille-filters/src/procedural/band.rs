//! One stretch of a ramp, from one colour to another.

use std::f64::consts::PI;

use glam::{DVec3, DVec4, Vec4, dvec3};
use quadrille_scene::{Color, choices};

/// A stretch of a [`ColorRamp`](super::ColorRamp). Its colours are blended with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorBand {
    /// Its colour where it starts.
    pub color_start: Color,
    /// Its colour where it ends.
    pub color_end: Color,
    /// Where in the ramp it starts.
    pub start: f64,
    /// Where it ends.
    pub end: f64,
    /// The share of its length at which it is halfway along its curve.
    pub middle: f64,
    /// How fast its colour changes along it.
    pub curve: BandCurve,
    /// What is blended.
    pub space: BandSpace,
}

choices! {
    /// How fast the colour of a [`ColorBand`] changes along it.
    BandCurve {
        /// Evenly.
        Linear,
        /// Fast at both ends.
        Curved,
        /// Fast in the middle.
        Sinusoidal,
        /// Fast at the start.
        CurveStart,
        /// Fast at the end.
        CurveEnd,
    }

    /// What a [`ColorBand`] blends. Where one end is grey, it has the other's hue.
    BandSpace {
        /// Red, green, blue and alpha.
        Rgba,
        /// Hue, saturation, value and alpha, with hue going the shorter way round.
        HsvaNearest,
        /// The same, with hue rising: from red through yellow to green.
        HsvaPlus,
        /// The same, with hue falling.
        HsvaMinus,
    }
}

impl Default for ColorBand {
    fn default() -> Self {
        Self::new(Color::BLACK, Color::BLACK)
    }
}

impl ColorBand {
    /// An even blend from 0 to 1.
    pub const fn new(color_start: Color, color_end: Color) -> Self {
        let (curve, space) = (BandCurve::Linear, BandSpace::Rgba);
        Self { color_start, color_end, start: 0.0, end: 1.0, middle: 0.5, curve, space }
    }

    /// The same over another part of the ramp.
    pub const fn between(self, start: f64, end: f64) -> Self {
        Self { start, end, ..self }
    }

    /// Its colour at a place in the ramp. Beyond its ends it has theirs.
    pub fn color_at(&self, place: f64) -> Color {
        rounded(self.exact_at(place))
    }

    pub(super) fn exact_at(&self, place: f64) -> DVec4 {
        self.blend(self.share_at(place))
    }

    /// The part between two shares of its length, as an even blend of the colours there.
    pub(super) fn part(&self, shares: [f64; 2]) -> Self {
        let [start, end] = shares.map(|share| self.start * (1.0 - share) + self.end * share);
        let [from, to] = shares.map(|share| self.eased(share));
        // Rounding its colours can turn a short way round the hues backward.
        let is_short = self.space != BandSpace::Rgba && (self.hues().1.x * (to - from)).abs() < 0.4;
        let space = if is_short { BandSpace::HsvaNearest } else { self.space };
        Self { space, ..Self::new(rounded(self.blend(from)), rounded(self.blend(to))).between(start, end) }
    }

    /// How far its colour has got.
    fn share_at(&self, place: f64) -> f64 {
        match place {
            _ if place >= self.end => 1.0,
            _ if place > self.start => self.eased((place - self.start) / (self.end - self.start)),
            _ => 0.0,
        }
    }

    fn eased(&self, share: f64) -> f64 {
        let share = share.powf(0.5f64.ln() / self.middle.clamp(1e-6, 1.0 - 1e-6).ln());
        let arc = |share: f64| (1.0 - share * share).max(0.0).sqrt();
        match self.curve {
            BandCurve::Linear => share,
            BandCurve::Curved if share < 0.5 => arc(1.0 - 2.0 * share) / 2.0,
            BandCurve::Curved => 1.0 - arc(2.0 * share - 1.0) / 2.0,
            BandCurve::Sinusoidal => (1.0 - (share * PI).cos()) / 2.0,
            BandCurve::CurveStart => arc(1.0 - share),
            BandCurve::CurveEnd => 1.0 - arc(share),
        }
    }

    fn blend(&self, share: f64) -> DVec4 {
        let mixed = channels(self.color_start).lerp(channels(self.color_end), share);
        if self.space == BandSpace::Rgba {
            return mixed;
        }
        let (start, way) = self.hues();
        rgb_of(start + way * share).extend(mixed.w)
    }

    /// The hue, saturation and value at its start, and how far each goes.
    fn hues(&self) -> (DVec3, DVec3) {
        let [mut start, end] =
            [self.color_start, self.color_end].map(|color| hsv_of(channels(color).truncate()));
        if start.y == 0.0 {
            start.x = end.x;
        }
        let turn = if end.y == 0.0 { 0.0 } else { end.x - start.x };
        let turn = match self.space {
            BandSpace::HsvaPlus => turn - turn.floor(),
            BandSpace::HsvaMinus => turn - turn.ceil(),
            _ => turn - turn.round(),
        };
        (start, (end - start).with_x(turn))
    }
}

pub(super) fn rounded(color: DVec4) -> Color {
    Color::from_floats(color.as_vec4().into())
}

fn channels(color: Color) -> DVec4 {
    Vec4::from(color.to_bytes().map(f32::from)).as_dvec4() / 255.0
}

/// The hue is in turns.
fn hsv_of(rgb: DVec3) -> DVec3 {
    let (value, at) = (rgb.max_element(), rgb.max_position());
    let range = value - rgb.min_element();
    if range == 0.0 {
        return dvec3(0.0, 0.0, value);
    }
    let sixths = (rgb[(at + 1) % 3] - rgb[(at + 2) % 3]) / range + 2.0 * at as f64;
    dvec3(sixths / 6.0, range / value, value)
}

fn rgb_of(hsv: DVec3) -> DVec3 {
    let sixths = (hsv.x + dvec3(0.0, 2.0, 1.0) / 3.0).fract_gl() * 6.0;
    DVec3::ONE.lerp(((sixths - 3.0).abs() - 1.0).clamp(DVec3::ZERO, DVec3::ONE), hsv.y) * hsv.z
}
