//! Blurs along a path, and through a lens.
//!
//! A blur of a few far-apart taps, of a blur of a few close ones, is as smooth as one with the product of their
//! numbers. So a streak of any length is at most three short passes.

use quadrille_scene::shading::{Draft, Formula, Geometry, Pair, StageDraft};
use quadrille_scene::{DVec2, Edges, dvec2, shaded};

use crate::shaders::{BOKEH, BOKEH_GATHER, BOKEH_SHRINK, MOTION_BLUR, RADIAL_BLUR, ZOOM_BLUR};
use crate::terms::{density, farthest_from, frame_size, is_clamped};

/// A streak has a tap for each of these pixels at its longest.
const TAP_SPACING: f64 = 1.5;
/// Two passes of this many taps cost less than three of fewer.
const TAPS: f64 = 8.0;
/// A lens blur is worked out at a size where its radius is this many texels.
const LENS_TEXELS: f64 = 5.0;

/// The stages of a streak of this many pixels. `stage` is given its taps, the share of the streak between two, and the
/// share before its first that puts every tap in the middle of its own part of the streak.
fn streak(pixels: Formula, stage: impl Fn(&Formula, Formula, Formula) -> StageDraft) -> [StageDraft; 3] {
    let all = (pixels / TAP_SPACING).clamp(1.0, TAPS * TAPS * 16.0);
    let coarse = all.exceeds(TAPS).select(all.sqrt().min(TAPS), &all).ceil();
    let middle = (&all / &coarse).min(TAPS).ceil();
    let fine = (all / &coarse / &middle).ceil();
    let finest = 1.0 / (&coarse * &middle * &fine);
    [
        stage(&fine, finest.clone(), 0.0.into()).only_if(fine.exceeds(1.0)),
        stage(&middle, 1.0 / (&coarse * &middle), 0.0.into()).only_if(middle.exceeds(1.0)),
        stage(&coarse, 1.0 / &coarse, finest / 2.0),
    ]
}

/// What a streak counts as if it has this many pixels only in the farthest corner. A short one counts in full.
fn typical(longest: Formula) -> Formula {
    (&longest * (2.0 / 3.0)).max(longest.min(TAPS * TAP_SPACING))
}

shaded! {
    /// Streaks the picture along a line.
    MotionBlur {
        /// The whole streak, which is centred on each pixel.
        velocity: DVec2 = dvec2(20.0, 0.0),
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let stages = streak(velocity.length() * density(), |taps, share, _| {
            MOTION_BLUR.stage().with("taps", taps).with("stride", velocity * share)
        });
        Draft::new(stages).reaching(velocity.abs() / 2.0).clamping(is_clamped(edges))
    }

    /// Streaks the picture outward from a place.
    ZoomBlur {
        /// The place.
        center: DVec2 = DVec2::splat(0.5),
        /// About the length of a streak, as a share of its distance. It is at most 1.
        strength: f64 = 0.1,
        /// What lies nearer than this stays sharp.
        inner_radius: f64 = 0.0,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let strength = strength.clamp(0.0, 1.0);
        let stages = streak(typical(farthest_from(center).length() * &strength * density()), |taps, share, lead| {
            // This is near enough e to the minus that share of the strength.
            let scale = |share: Formula| (2.0 - &strength * &share) / (2.0 + &strength * share);
            let stage = ZOOM_BLUR.stage().with("taps", taps).with("first", scale(lead)).with("ratio", scale(share));
            stage.with("inner_radius", inner_radius.max(0.0))
        });
        // This is a little over e to the strength, less one.
        let reach = farthest_from(center) * &strength * (1.0 + &strength * 0.75);
        Draft::new(stages).reaching(reach).toward(center * frame_size()).clamping(is_clamped(edges))
    }

    /// Streaks the picture round a place, as if it spun.
    RadialBlur {
        /// The place.
        center: DVec2 = DVec2::splat(0.5),
        /// The whole turn, which is centred on each pixel.
        angle: f64 = 0.1,
        /// What lies further out than this stays sharp. At 0 nothing does.
        radius: f64 = 0.0,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let (angle, radius) = (angle.abs().min(std::f64::consts::TAU), radius.exceeds(0.0).select(radius, 1e9));
        let far = farthest_from(center).length().min(&radius);
        let stages = streak(typical(&far * &angle * density()), |taps, share, _| {
            let stride = &angle * share;
            let stage = RADIAL_BLUR.stage().with("first", (&stride * (1.0 - taps) / 2.0).direction());
            stage.with("stride", stride.direction()).with("taps", taps).with("radius", &radius)
        });
        Draft::new(stages).reaching(far * (angle / 2.0).min(2.0)).clamping(is_clamped(edges))
    }

    /// A lens out of focus: highlights swell into discs. With a `tilt` it is a tilt-shift lens.
    Bokeh {
        /// The radius of a disc.
        radius: f64 = 8.0,
        /// How much more light white holds than it shows. At 0 a disc is a plain mean.
        amount: f64 = 4.0,
        /// Stretches the result about middle grey. At 0 it does not.
        contrast: f64 = 0.0,
        /// How fast the blur grows away from the focus, along each axis: at 1 it is whole half a frame away. If both
        /// are 0 it is whole everywhere.
        tilt: Pair = DVec2::ZERO,
        /// The place that a tilted lens keeps sharp.
        focus: DVec2 = DVec2::splat(0.5),
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let (radius, amount, focus) = (radius.abs(), amount.clamp(0.0, 100.0), focus.and(tilt * 2.0));
        let (glare, texel) = (&amount / (&amount + 1.0), (&radius * density() / LENS_TEXELS).max(1.0));
        let texels = &radius * Geometry::Density.formula();
        let shrink = BOKEH_SHRINK.stage().with("glare", &glare).with("taps", Geometry::Texel.formula().ceil().min(8.0));
        let gather = BOKEH_GATHER.stage().with("glare", glare).with("radius", &radius).with("focus", &focus);
        let stages = [
            shrink.at_texel(&texel).only_if(texel.exceeds(1.0)),
            gather.with("pairs", (&texels * &texels).ceil().clamp(3.0, LENS_TEXELS * LENS_TEXELS)).at_texel(&texel),
            BOKEH.stage().with("focus", focus).with("gain", texels / (texel - 1.0).max(1e-6)),
        ];
        // Shrinking and enlarging carry a pixel a little further.
        Draft::new(stages).reaching(radius * (1.0 + 2.0 / LENS_TEXELS)).clamping(is_clamped(edges))
    }
}
