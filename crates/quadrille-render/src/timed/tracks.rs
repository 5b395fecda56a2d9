//! Tracks as `member.wesl` reads them.

use std::f64::consts::TAU;

use quadrille_scene::{Channel, Cycle, Ease, Track};

use crate::mirror::Entry;

/// How the shader turns cycles into progress. The first three repeat, and stay exact at any age.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    Yoyo,
    Loop,
    /// What an ease adds to steady progress, which is nothing at both ends.
    Wobble,
    Once,
    /// Without end.
    Steady,
}

/// Appends two entries for each of the one or two tracks that make up `track`.
pub(super) fn encode(track: &Track, entries: &mut Vec<Entry>) {
    let (base, span) = (track.from - track.channel.rest(), track.to - track.from);
    let mut push = |course, period: f64, base: f64, span: f64, ease| {
        let flags = track.channel as u32 | (course as u32) << 4 | u32::from(track.takes_strength()) << 7;
        let repeats = !matches!(course, Course::Once | Course::Steady);
        let delay = track.delay - if repeats { (track.delay / period).floor() * period } else { 0.0 };
        entries.extend([timing(period, delay), [float(base), float(span), flags, ease_code(ease)]]);
    };
    match track.cycle {
        Cycle::Yoyo => push(Course::Yoyo, track.duration * 2.0, base, span, track.ease),
        Cycle::Loop => push(Course::Loop, track.duration, base, span, track.ease),
        Cycle::Once => push(Course::Once, track.duration, base, span, track.ease),
        Cycle::Accumulate => {
            if track.ease != Ease::Linear {
                push(Course::Wobble, track.duration, 0.0, span, track.ease);
            }
            // A value that comes round again is a loop, which unlike a sum never outgrows a float.
            let round = match track.channel {
                Channel::Rotation | Channel::Sway => TAU,
                Channel::Frame => 1.0,
                _ => f64::INFINITY,
            };
            match track.duration * round / span.abs() {
                period if period < 1e9 => {
                    push(Course::Loop, period, base, round.copysign(span), Ease::Linear)
                }
                _ => push(Course::Steady, track.duration, base, span, Ease::Linear),
            }
        }
    }
}

/// The fraction of a cycle that a second adds, in 32 bits and what those miss; the cycles a second; the delay.
fn timing(period: f64, delay: f64) -> Entry {
    const WHOLE: f64 = (1u64 << 32) as f64;
    let rate = period.recip().min(1e9);
    let fraction = (rate - rate.floor()) * WHOLE;
    [fraction as u32, float((fraction - fraction.floor()) / WHOLE), float(rate), float(delay)]
}

fn ease_code(ease: Ease) -> u32 {
    match ease {
        Ease::Linear => 0,
        Ease::In(curve) => 1 | (curve as u32) << 3,
        Ease::Out(curve) => 2 | (curve as u32) << 3,
        Ease::InOut(curve) => 3 | (curve as u32) << 3,
        Ease::Steps(steps) => 4 | u32::from(steps.max(1)) << 3,
    }
}

fn float(number: f64) -> u32 {
    (number as f32).to_bits()
}
