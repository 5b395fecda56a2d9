//! Filters that add light.

use quadrille_scene::shading::{Draft, Formula, StageDraft};
use quadrille_scene::{Color, DVec2, Texture, choices, dvec2, shaded};

use crate::shaders::{BLOOM, BLOOM_HIGHLIGHTS, GODRAYS, SHINE};
use crate::terms::{across_frame, density, is_given, premultiplied, sharpness, time};

shaded! {
    /// Lets what is bright glow.
    Bloom {
        /// What a channel has above this is blurred and added.
        threshold: f64 = 0.5,
        /// The standard deviation of the blur.
        sigma: f64 = 8.0,
        /// Multiplies the glow.
        amount: f64 = 1.0,
        /// Tints it.
        color: Color = Color::WHITE,
        /// How it meets the picture.
        mode: BloomMode = BloomMode::Add,
    } => {
        let threshold = threshold.clamp(0.0, 0.999);
        let highlights = BLOOM_HIGHLIGHTS.stage().with("gain", sharpness(1.0 - &threshold)).with("threshold", threshold);
        let ink = premultiplied(color).part(0..3) * amount;
        let stages = [
            highlights.at_texel(1.0 + (sigma.abs() * density()).exceeds(4.0)),
            StageDraft::blur(sigma),
            BLOOM.stage().with("ink", ink).with("screens", mode.is(BloomMode::Screen as u8)),
        ];
        Draft::new(stages).reaching(sigma.abs() * 3.0)
    }

    /// A bright band that crosses the picture again and again, by the scene's clock.
    Shine {
        /// Its width, as a share of the way across the frame.
        width: f64 = 0.4,
        /// The direction that it travels in, clockwise from the right.
        angle: f64 = 0.5,
        /// What it adds at its brightest.
        color: Color = Color::new(255, 255, 255, 204),
        /// How many stripes it has.
        bands: u32 = 1,
        /// The seconds that it takes to cross. At 0 it stands still.
        duration: f64 = 2.0,
        /// The seconds that it then waits.
        delay: f64 = 0.0,
        /// How far it has crossed when the clock is at zero, from 0 to 1.
        progress: f64 = 0.0,
        /// Has it come back every other time.
        yoyo: bool = false,
        /// Has it start and stop gently.
        eases: bool = false,
        /// Its red bends the band. It is stretched over the frame.
        map: Option<Texture> = None,
        /// The whole range of that bending, as a share of the way across.
        ripple: f64 = 0.1,
        /// Adds no light, and shows only what is under the band.
        reveal: bool = false,
    } => {
        let period = duration.max(1e-6) + delay.max(0.0);
        let rounds = (time() + progress * duration) / &period;
        let forward = (rounds.fract() * period / duration.max(1e-6)).min(1.0);
        let crossed = duration.exceeds(0.0).select((forward - yoyo * (rounds / 2.0).fract().exceeds(0.5 - 1e-12)).abs(), progress);
        let crossed = eases.select(0.5 - (&crossed * std::f64::consts::PI).cos() / 2.0, crossed);
        let half = (width / 2.0).max(1e-4);
        let (along, travel) = (across_frame(&angle.direction()), 1.0 + &half * 2.0 + ripple.abs() * is_given(map));
        let stage = SHINE
            .stage()
            .with("start", ((0.5 - crossed) * travel - along.sum() / 2.0) / &half)
            .with("along", along / &half)
            .with("ripple", ripple / half)
            .with("ink", premultiplied(color).part(0..3));
        Draft::new([stage])
    }

    /// Shafts of light, which shimmer by the scene's clock.
    Godrays {
        /// Whether they all run one way. If not, they fan out from `center`.
        parallel: bool = true,
        /// How far parallel rays are turned from straight down, toward the right.
        angle: f64 = 0.5,
        /// Where the others start. It may lie outside the frame.
        center: DVec2 = dvec2(0.5, -0.2),
        /// How many broad rays there are, across the frame or round the centre.
        rays: u32 = 12,
        /// How strong each finer set of rays is beside the last, from 0 to 1.
        detail: f64 = 0.5,
        /// Their brightness.
        gain: f64 = 0.8,
        /// Their colour.
        color: Color = Color::hex(0xfff4d6),
        /// How much they fade on their way across the frame.
        fade: f64 = 0.8,
        /// How many times a second each swells and fades.
        speed: f64 = 0.1,
        /// Chooses the pattern.
        seed: u32 = 0,
    } => {
        let detail = detail.clamp(0.0, 1.0);
        let weights = Formula::from(1.0).and(&detail).and(&detail * &detail).and(&detail * &detail * &detail);
        let stage = GODRAYS
            .stage()
            .with("ink", premultiplied(color).part(0..3) * gain)
            .with("phase", (time() * speed).fract())
            .with("weights", &weights / weights.sum())
            .with("across", across_frame(&(-angle).direction()))
            .with("along", across_frame(&angle.sin().and(angle.cos())))
            .with("rays", rays.max(1.0));
        Draft::new([stage])
    }
}

choices! {
    /// How a [`Bloom`] meets the picture.
    BloomMode {
        /// It is added.
        Add,
        /// It lightens it, and never burns out.
        Screen,
    }
}
