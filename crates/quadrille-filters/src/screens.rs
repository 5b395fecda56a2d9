//! Filters that imitate old or faulty screens.

use quadrille_scene::shading::Draft;
use quadrille_scene::{choices, shaded};

use crate::shaders::{CRT, FILM_GRAIN, GLITCH};
use crate::terms::{across_frame, changing, density, frame_size, time};

shaded! {
    /// Cuts the picture into uneven slices, and slides some of them along.
    Glitch {
        /// About how many slices there are.
        slices: u32 = 8,
        /// The share of them that slide, from 0 to 1.
        share: f64 = 0.6,
        /// The farthest that one slides.
        offset: f64 = 30.0,
        /// How far red and blue part from green in those that do.
        split: f64 = 3.0,
        /// Turns the slices clockwise from level.
        angle: f64 = 0.0,
        /// What comes in from the sides of the frame.
        fill: GlitchFill = GlitchFill::Extend,
        /// Chooses the pattern.
        seed: u32 = 0,
        /// How many times a second the pattern changes.
        rate: f64 = 0.0,
    } => {
        let way = angle.direction();
        let across = across_frame(&(-way.y()).and(way.x())) * slices;
        let [wraps, mirrors] = [GlitchFill::Wrap, GlitchFill::Mirror].map(|variant| fill.is(variant as u8));
        let stage = GLITCH
            .stage()
            .with("start", (slices - across.sum()) / 2.0)
            .with("across", across)
            .with("slide", &way * offset / frame_size())
            .with("split", &way * split / frame_size())
            .with("seed", changing(seed, rate))
            .with("mirrors", mirrors)
            .with("wraps", &wraps);
        Draft::new([stage])
            .reaching(way.abs() * (offset.abs() + split.abs()))
            .mixing(0.0, frame_size() * wraps)
            .clamping(1.0 - fill.is(GlitchFill::Extend as u8))
    }

    /// A curved screen with scan lines, noise and dark corners.
    Crt {
        /// How far the corners are drawn in. At 1 it is an eighth of the frame.
        curvature: f64 = 0.25,
        /// From one line to the next. Lines fade out as they come too close for the pixels to show.
        line_spacing: f64 = 4.0,
        /// How much lighter and darker they make the picture.
        line_contrast: f64 = 0.25,
        /// How fast they roll down, in units a second.
        line_speed: f64 = 0.0,
        /// Has them stand upright.
        vertical: bool = false,
        /// How dark the corners are, from 0 to 1.
        vignetting: f64 = 0.5,
        /// The whole range of the noise.
        noise: f64 = 0.1,
        /// The size of its grains.
        noise_size: f64 = 1.0,
        /// How many times a second it changes.
        rate: f64 = 30.0,
    } => {
        let spacing = line_spacing.max(1e-3);
        let stage = CRT
            .stage()
            .with("lines", vertical.and(1.0 - vertical) * frame_size() / &spacing)
            .with("roll", (time() * line_speed / &spacing).fract())
            .with("line_contrast", line_contrast * (spacing * density() - 2.0).clamp(0.0, 1.0))
            .with("noise_size", noise_size.max(1e-3))
            .with("seed", changing(&0.0.into(), rate));
        Draft::new([stage]).reaching(frame_size() * curvature.abs() / 8.0).clamping(1.0)
    }

    /// Speckles the picture lighter and darker.
    FilmGrain {
        /// The whole range of the change.
        amount: f64 = 0.2,
        /// The size of a grain.
        size: f64 = 1.0,
        /// Chooses the pattern.
        seed: u32 = 0,
        /// How many times a second the pattern changes.
        rate: f64 = 24.0,
    } => {
        Draft::new([FILM_GRAIN.stage().with("size", size.max(1e-3)).with("seed", changing(seed, rate))])
    }
}

choices! {
    /// What a slice of a [`Glitch`] brings in from the side of the frame.
    GlitchFill {
        /// Whatever lies there. Slices also slide out past it.
        Extend,
        /// The outermost pixels.
        Clamp,
        /// What slid out at the other side.
        Wrap,
        /// A reflection.
        Mirror,
    }
}
