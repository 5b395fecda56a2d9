//! A member as users describe it, and as it is stored.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};

use super::{Motion, Style};
use crate::node::NONE;
use crate::{Color, Reel, Result, SceneError, TintMode};

/// Decimal steps keep the numbers that people type exact.
const THOUSANDTHS: f64 = 1000.0;
const TENTHS: f64 = 10.0;
/// Steps in a turn, and in a second.
const STEPS: f64 = 65_536.0;

/// One sprite of a [`GpuLayer`](super::GpuLayer).
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// What it shows.
    pub reel: Reel,
    /// Where its origin lies in the layer.
    pub position: Vec2,
    /// Its turn about the origin, kept to a 65,536th of a turn.
    pub rotation: f64,
    /// Its scale; a negative one mirrors it.
    pub scale: Vec2,
    /// In fractions of its box. `None` takes each frame's pivot.
    pub origin: Option<Vec2>,
    /// It is drawn over members of lower depth. Ties go by the order of adding.
    pub depth: f32,
    /// Multiplies the layer's scroll factor. It is kept in thousandths, within 32 of zero.
    pub scroll_factor: DVec2,
    /// Its lit colour, and its alpha.
    pub tint: Color,
    /// Added wherever it has coverage, or the second tint of the modes that have one.
    pub ambient: Color,
    /// How its tint changes its colours.
    pub tint_mode: TintMode,
    /// Multiply its tint and alpha at the top left, top right, bottom left and bottom right.
    pub corners: [Color; 4],
    /// How it moves.
    pub motion: Option<Motion>,
    /// The time on the scene's clock at which its age is zero.
    pub start: f64,
    /// Multiplies its age. It is kept in thousandths, from 0 to 65.
    pub speed: f64,
    /// Multiplies the effect of its motion's tracks, except those that accumulate and those of frames and
    /// flight. It is kept in thousandths, within 32 of zero.
    pub strength: f64,
    /// Units a second. It is kept in tenths, within 3,276 of zero.
    pub velocity: DVec2,
}

impl Member {
    /// A still, untinted member at the layer's origin.
    pub fn new(reel: impl Into<Reel>) -> Self {
        Self {
            reel: reel.into(),
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            origin: None,
            depth: 0.0,
            scroll_factor: DVec2::ONE,
            tint: Color::WHITE,
            ambient: Color::BLACK,
            tint_mode: TintMode::Multiply,
            corners: [Color::WHITE; 4],
            motion: None,
            start: 0.0,
            speed: 1.0,
            strength: 1.0,
            velocity: DVec2::ZERO,
        }
    }
}

/// All that one member has to itself. Renderers upload it as it is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Record {
    pub(super) position: Vec2,
    pub(super) scale: Vec2,

    pub(super) tint: [u8; 4],
    pub(super) ambient: [u8; 4],
    /// [`NONE`] in a vacant slot.
    pub(super) style: u32,
    /// The scroll factor less one.
    lag: [i16; 2],

    start_second: i32,
    start_fraction: u16,
    speed: u16,
    velocity: [i16; 2],
    rotation: i16,
    strength: i16,
}

/// The nearest whole number, if it is in `range`.
#[inline(always)]
fn rounded(value: f64, range: (i32, i32), complaint: &'static str) -> Result<i32> {
    let is_within = value >= range.0.into() && value <= range.1.into();
    if is_within { Ok((value + 0.5f64.copysign(value)) as i32) } else { Err(SceneError::Invalid(complaint)) }
}

impl Record {
    pub(super) fn vacant() -> Self {
        Self { style: NONE, ..Self::zeroed() }
    }

    /// It has no style yet.
    #[inline]
    pub(super) fn of(member: &Member) -> Result<Self> {
        const SHORT: (i32, i32) = (i16::MIN as i32, i16::MAX as i32);
        let Member { position, scale, origin, depth, rotation, start, .. } = *member;
        let size = position.abs() + scale.abs() + origin.unwrap_or_default().abs();
        if !(size.x + size.y < 1e12 && depth.is_finite() && rotation.abs() < 1e9 && start.abs() < 1e9) {
            return Err(SceneError::Invalid(
                "a member's position, rotation, scale, origin, depth and start must be finite and not vast",
            ));
        }
        let lag = (member.scroll_factor - 1.0) * THOUSANDTHS;
        let lag_of = |lag| rounded(lag, SHORT, "a member's scroll factor must be from -31 to 33");
        let velocity_of =
            |speed| rounded(speed * TENTHS, SHORT, "a member's velocity must be within 3276 of zero");
        let speed =
            rounded(member.speed * THOUSANDTHS, (0, 65_535), "a member's speed must be from 0 to 65")?;
        let strength =
            rounded(member.strength * THOUSANDTHS, SHORT, "a member's strength must be within 32 of zero")?;
        let nearest = |steps: f64| (steps + 0.5f64.copysign(steps)) as i64;
        let start = nearest(start * STEPS);
        Ok(Self {
            position,
            scale,
            tint: member.tint.to_bytes(),
            ambient: member.ambient.to_bytes(),
            style: NONE,
            lag: [lag_of(lag.x)? as i16, lag_of(lag.y)? as i16],
            start_second: (start >> 16) as i32,
            start_fraction: start as u16,
            speed: speed as u16,
            velocity: [velocity_of(member.velocity.x)? as i16, velocity_of(member.velocity.y)? as i16],
            rotation: nearest(rotation * (STEPS / TAU)) as i16,
            strength: strength as i16,
        })
    }

    pub(super) fn to_member(self, style: &Style, depth: f32) -> Member {
        let color = |[r, g, b, a]: [u8; 4]| Color::new(r, g, b, a);
        Member {
            reel: style.reel.clone(),
            position: self.position,
            rotation: self.rotation(),
            scale: self.scale,
            origin: style.origin,
            depth,
            scroll_factor: (pair(self.lag) + THOUSANDTHS) / THOUSANDTHS,
            tint: color(self.tint),
            ambient: color(self.ambient),
            tint_mode: style.tint_mode,
            corners: style.corners,
            motion: style.motion.clone(),
            start: self.start(),
            speed: self.speed(),
            strength: self.strength(),
            velocity: self.velocity(),
        }
    }

    /// The number of its style, unless its slot is vacant.
    #[inline(always)]
    pub fn style(&self) -> Option<usize> {
        (self.style != NONE).then_some(self.style as usize)
    }

    #[inline(always)]
    pub(super) fn lag(&self) -> Vec2 {
        Vec2::new(self.lag[0].into(), self.lag[1].into()) / THOUSANDTHS as f32
    }

    #[inline(always)]
    pub(super) fn is_turned(&self) -> bool {
        self.rotation != 0
    }

    #[inline(always)]
    pub(super) fn has_velocity(&self) -> bool {
        self.velocity[0] | self.velocity[1] != 0
    }

    pub(super) fn rotation(&self) -> f64 {
        f64::from(self.rotation) * (TAU / STEPS)
    }

    #[inline(always)]
    pub(super) fn strength(&self) -> f64 {
        f64::from(self.strength) / THOUSANDTHS
    }

    #[inline(always)]
    pub(super) fn velocity(&self) -> DVec2 {
        pair(self.velocity) / TENTHS
    }

    pub(super) fn age_at(&self, time: f64) -> f64 {
        (time - self.start()) * self.speed()
    }

    fn start(&self) -> f64 {
        f64::from(self.start_second) + f64::from(self.start_fraction) / STEPS
    }

    fn speed(&self) -> f64 {
        f64::from(self.speed) / THOUSANDTHS
    }
}

#[inline(always)]
fn pair([x, y]: [i16; 2]) -> DVec2 {
    DVec2::new(x.into(), y.into())
}
