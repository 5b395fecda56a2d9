//! Each effect is a function of the clock, so setting the clock replays it.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use super::Camera;
use crate::clock::TOLERANCE;
use crate::geometry::wrap;
use crate::{Color, Ease};

/// A timed change to a camera. Starting one replaces any other of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the camera's method of that name")]
pub enum CameraEffect {
    Fade,
    Flash,
    Shake,
    Pan,
    Zoom,
    Rotate,
}

const ALL: [CameraEffect; 6] = {
    use CameraEffect::*;
    [Fade, Flash, Shake, Pan, Zoom, Rotate]
};

/// A shake jumps to a new offset this many times a second.
const SHAKE_RATE: f64 = 60.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Effects([Option<Tween>; ALL.len()]);

/// Effects on one number use `x` alone.
#[derive(Clone, Copy, Debug)]
struct Tween {
    from: DVec2,
    to: DVec2,
    color: Color,
    start: f64,
    seconds: f64,
    ease: Ease,
    /// As of the last time that effects were run.
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The clock was set back to before its start.
    Waiting,
    Running,
    Over,
}

impl Tween {
    fn progress(&self, now: f64) -> f64 {
        let is_running = now - self.start < self.seconds - TOLERANCE;
        if is_running { (now - self.start) / self.seconds.max(f64::MIN_POSITIVE) } else { 1.0 }
    }

    fn value(&self, now: f64) -> DVec2 {
        self.from.lerp(self.to, self.ease.apply(self.progress(now)))
    }
}

impl Effects {
    fn begun(&self, effect: CameraEffect, now: f64) -> Option<&Tween> {
        self.0[effect as usize].as_ref().filter(|tween| tween.start <= now)
    }

    pub fn is_panning(&self) -> bool {
        self.0[CameraEffect::Pan as usize].is_some_and(|tween| tween.phase == Phase::Running)
    }

    /// In fractions of the viewport.
    pub fn shake_at(&self, now: f64) -> DVec2 {
        let running = self.begun(CameraEffect::Shake, now).filter(|tween| tween.progress(now) < 1.0);
        running.map_or(DVec2::ZERO, |tween| {
            let jump = ((now - tween.start) * SHAKE_RATE + 0.5) as u32;
            dvec2(noise(jump.wrapping_mul(2)), noise(jump.wrapping_mul(2) + 1)) * tween.value(now)
        })
    }
}

/// From -1 to 1, with no pattern from one seed to the next.
fn noise(seed: u32) -> f64 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    f64::from(stir(stir(stir(seed.wrapping_add(1)))) as i32) / f64::from(i32::MAX)
}

/// Effects are timed by the scene's clock, so start them on a camera that is in a scene.
impl Camera {
    /// Covers the view with `color`, and leaves it covered.
    pub fn fade_out(&mut self, seconds: f64, color: Color) {
        self.start(CameraEffect::Fade, seconds, Ease::Linear, [DVec2::ZERO, DVec2::ONE], color);
    }

    /// Uncovers the view from `color`.
    pub fn fade_in(&mut self, seconds: f64, color: Color) {
        self.start(CameraEffect::Fade, seconds, Ease::Linear, [DVec2::ONE, DVec2::ZERO], color);
    }

    /// Covers the view with `color` at once, and lets it die away.
    pub fn flash(&mut self, seconds: f64, color: Color) {
        self.start(CameraEffect::Flash, seconds, Ease::Linear, [DVec2::ONE, DVec2::ZERO], color);
    }

    /// Jolts the picture by up to `intensity`, in fractions of the viewport.
    pub fn shake(&mut self, seconds: f64, intensity: DVec2) {
        self.start(CameraEffect::Shake, seconds, Ease::Linear, [intensity; 2], Color::TRANSPARENT);
    }

    /// Moves the middle of the view to a world point. Following waits until it arrives.
    pub fn pan_to(&mut self, point: DVec2, seconds: f64, ease: Ease) {
        self.start(CameraEffect::Pan, seconds, ease, [self.center(), point], Color::TRANSPARENT);
    }

    /// Changes the zoom.
    pub fn zoom_to(&mut self, zoom: f64, seconds: f64, ease: Ease) {
        self.start(
            CameraEffect::Zoom,
            seconds,
            ease,
            [self.zoom, zoom].map(DVec2::splat),
            Color::TRANSPARENT,
        );
    }

    /// Changes the rotation, through as many turns as lie between.
    pub fn rotate_to(&mut self, radians: f64, seconds: f64, ease: Ease) {
        let ends = [self.rotation, radians].map(DVec2::splat);
        self.start(CameraEffect::Rotate, seconds, ease, ends, Color::TRANSPARENT);
    }

    /// Turns to face the same way as `radians`, by the shorter way round.
    pub fn rotate_shortest_to(&mut self, radians: f64, seconds: f64, ease: Ease) {
        self.rotate_to(self.rotation + wrap(radians - self.rotation + PI, TAU) - PI, seconds, ease);
    }

    /// Ends an effect. A fade is lifted; a pan, zoom or rotation stays where it has got to.
    pub fn stop(&mut self, effect: CameraEffect) {
        self.effects.0[effect as usize] = None;
    }

    /// How far an effect has got, from 0 to 1, while it runs.
    pub fn progress(&self, effect: CameraEffect) -> Option<f64> {
        self.effects
            .begun(effect, self.now)
            .map(|tween| tween.progress(self.now))
            .filter(|&progress| progress < 1.0)
    }

    /// The colours that a flash and a fade lay over the view, in that order.
    pub fn overlays(&self) -> impl Iterator<Item = Color> {
        [CameraEffect::Flash, CameraEffect::Fade].into_iter().filter_map(|effect| {
            let tween = self.effects.begun(effect, self.now)?;
            Some(tween.color.with_alpha(tween.value(self.now).x * f64::from(tween.color.a) / 255.0))
        })
    }

    fn start(
        &mut self,
        effect: CameraEffect,
        seconds: f64,
        ease: Ease,
        [from, to]: [DVec2; 2],
        color: Color,
    ) {
        self.effects.0[effect as usize] =
            Some(Tween { from, to, color, start: self.now, seconds, ease, phase: Phase::Running });
    }

    /// Sets the properties that running effects control.
    pub(crate) fn run_effects(&mut self, mut report_end: impl FnMut(CameraEffect)) {
        // Where a pan must scroll to depends on the zoom and rotation, so it goes after them.
        for effect in ALL.into_iter().rev() {
            let Some(tween) = &mut self.effects.0[effect as usize] else { continue };
            let phase = match tween.progress(self.now) {
                ..0.0 => Phase::Waiting,
                1.0.. => Phase::Over,
                _ => Phase::Running,
            };
            if std::mem::replace(&mut tween.phase, phase) == phase && phase != Phase::Running {
                continue;
            }
            let value = tween.value(self.now);
            match effect {
                CameraEffect::Pan => self.center_on(value),
                CameraEffect::Zoom => self.zoom = value.x,
                CameraEffect::Rotate => self.rotation = value.x,
                CameraEffect::Fade | CameraEffect::Flash | CameraEffect::Shake => {}
            }
            if phase == Phase::Over {
                report_end(effect);
            }
        }
    }
}
