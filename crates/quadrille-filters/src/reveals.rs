//! Filters that show only part of the picture.

use quadrille_scene::shading::{Draft, Pair};
use quadrille_scene::{DVec2, Texture, choices, shaded};

use crate::shaders::{MASK_SHAPE, WIPE};
use crate::terms::{across_frame, density, frame_size, is_given};

shaded! {
    /// A soft edge that sweeps across, hiding the picture or swapping it for a texture.
    Wipe {
        /// How far it has gone, from 0 to 1.
        progress: f64 = 0.0,
        /// The width of the edge, as a share of the way across the frame.
        softness: f64 = 0.1,
        /// The direction that it travels in, clockwise from the right.
        angle: f64 = 0.0,
        /// Has it uncover the picture, not hide it.
        reveal: bool = false,
        /// What shows where the picture does not. It is stretched over the frame.
        texture: Option<Texture> = None,
    } => {
        let way = angle.direction();
        let pixel = 1.0 / ((&way * frame_size()).abs().sum() * density()).max(1.0);
        let (along, width) = (across_frame(&way), softness.max(pixel));
        // Once it is over, it is over for what spreads past the frame too.
        let ends = (1.0 - progress.exceeds(0.0)) * -1e6 + progress.exceeds(1.0 - 1e-9) * 1e6;
        let start = (progress * (1.0 + &width) - 0.5 + along.sum() / 2.0) / &width + ends;
        let stage = WIPE.stage().with("start", start).with("along", -along / width);
        Draft::new([stage.with("has_texture", is_given(texture))]).filling(is_given(texture))
    }

    /// Shows only what lies within a shape that is fitted to the frame.
    MaskShape {
        /// The shape.
        shape: MaskFigure = MaskFigure::Circle,
        /// The width of an ellipse or a rectangle, over its height. At 0 it is that of the region.
        aspect_ratio: f64 = 0.0,
        /// How it is fitted to the region.
        fit: MaskFit = MaskFit::Inside,
        /// The middle of the region.
        center: DVec2 = DVec2::splat(0.5),
        /// The size of the region, in fractions of the frame.
        size: Pair = DVec2::ONE,
        /// Shrinks the shape on every side.
        padding: f64 = 0.0,
        /// Rounds the corners of a square or a rectangle.
        corner_radius: f64 = 0.0,
        /// The width over which it fades, inward from its edge.
        feather: f64 = 0.0,
        /// Shows what it would hide, and hides what it would show.
        invert: bool = false,
    } => {
        let [circle, ellipse, square] = [MaskFigure::Circle, MaskFigure::Ellipse, MaskFigure::Square].map(|it| shape.is(it as u8));
        let (region, ratio) = (size.abs() * frame_size() / 2.0, (&circle + square).select(1.0, aspect_ratio));
        let (by_width, by_height) = (region.x() / ratio.max(1e-6), region.y());
        let height = fit.is(MaskFit::Cover as u8).select(by_width.max(&by_height), by_width.min(by_height));
        let half = (ratio.exceeds(0.0).select(ratio.and(1.0) * height, region) - padding - feather.max(0.0) / 2.0).max(1e-3);
        let stage = MASK_SHAPE
            .stage()
            .with("corner_radius", corner_radius.clamp(0.0, half.x().min(half.y())))
            .with("half_size", half)
            .with("softness", feather.max(1.0 / density()))
            .with("is_round", circle + ellipse);
        Draft::new([stage])
    }
}

choices! {
    /// The shape of a [`MaskShape`].
    MaskFigure {
        /// Round, and as tall as it is wide.
        Circle,
        /// Round.
        Ellipse,
        /// As tall as it is wide.
        Square,
        /// Of any proportions.
        Rectangle,
    }

    /// How a [`MaskShape`] is fitted to a region of other proportions.
    MaskFit {
        /// It is as large as fits.
        Inside,
        /// It is as wide and as tall as the region, at least.
        Cover,
    }
}
