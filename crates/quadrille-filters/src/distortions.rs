//! Filters that move pixels about.

use quadrille_scene::shading::{Draft, Pair};
use quadrille_scene::{DVec2, Edges, Texture, dvec2, shaded};

use crate::shaders::{DISPLACEMENT, RGB_SPLIT, SHOCKWAVE, TWIST};
use crate::terms::{frame_size, is_clamped, is_given};

shaded! {
    /// Shifts each pixel by the red and green of a map. Middle grey, and what is clear, shift nothing.
    Displacement {
        /// It repeats. Where it is redder a pixel takes its colour from the right, and where greener from below.
        map: Option<Texture> = None,
        /// The whole range of the shift, from black to white.
        amount: Pair = DVec2::splat(20.0),
        /// The size of the map, in fractions of the frame.
        map_size: Pair = DVec2::ONE,
        /// Scrolls the map, in fractions of the frame.
        map_offset: DVec2 = DVec2::ZERO,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let stage = DISPLACEMENT
            .stage()
            .with("shift", amount / frame_size())
            .with("repeats", 1.0 / map_size)
            .with("map_offset", (map_offset / map_size).fract() * map_size);
        Draft::new([stage.only_if(is_given(map))]).reaching(amount.abs() * 0.502).clamping(is_clamped(edges))
    }

    /// Winds the picture round a place, most of all in the middle.
    Twist {
        /// The place.
        center: DVec2 = DVec2::splat(0.5),
        /// How far from it anything moves.
        radius: f64 = 200.0,
        /// How far the middle is turned, clockwise.
        angle: f64 = 4.0,
    } => {
        let (middle, radius) = (center * frame_size(), radius.max(1e-3));
        Draft::new([TWIST.stage().with("radius", &radius)]).mixing(&middle - &radius, middle + radius)
    }

    /// A ripple in the shape of a ring. Animate its radius to send it outward.
    Shockwave {
        /// The middle of the ring.
        center: DVec2 = DVec2::splat(0.5),
        /// The distance to the middle of the ripple.
        radius: f64 = 100.0,
        /// The width of the ripple.
        wavelength: f64 = 160.0,
        /// The farthest that it shifts a pixel.
        amplitude: f64 = 30.0,
        /// Multiplies the colour at its crest.
        brightness: f64 = 1.0,
        /// The radius by which it has died away. At 0 it never does.
        fade_radius: f64 = 0.0,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let spent = (radius / fade_radius.max(1e-6)).clamp(0.0, 1.0) * fade_radius.exceeds(0.0);
        let strength = 1.0 - &spent * &spent;
        let stage = SHOCKWAVE
            .stage()
            .with("half_width", (wavelength / 2.0).max(1e-3))
            .with("amplitude", amplitude * &strength)
            .with("glare", (brightness - 1.0) * &strength);
        Draft::new([stage]).reaching(amplitude.abs() * strength).clamping(is_clamped(edges))
    }

    /// Moves red, green and blue apart.
    RgbSplit {
        /// How far red is moved.
        red: DVec2 = dvec2(-4.0, 0.0),
        /// How far green is.
        green: DVec2 = DVec2::ZERO,
        /// How far blue is.
        blue: DVec2 = dvec2(4.0, 0.0),
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    } => {
        let reach = red.abs().max(green.abs()).max(blue.abs());
        Draft::new([RGB_SPLIT.stage()]).reaching(reach).clamping(is_clamped(edges))
    }
}
