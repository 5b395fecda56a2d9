//! What drawing should give, worked out pixel by pixel with none of the renderer's code.

use glam::{DAffine2, DVec2, UVec2, Vec4, dvec2};
use quadrille::{Color, Rect};

use crate::picture::{ANY, Picture};
use crate::screen::SIDE;

/// A pixel's centre that lies exactly on an edge belongs to what is right of it or below it.
const TIE_BREAK: f64 = 1.0 / 128.0;

/// A colour as pictures hold it.
pub fn ink(color: Color) -> Vec4 {
    let color = Vec4::from(color.to_floats());
    color.with_w(1.0) * color.w
}

pub fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}

impl Picture {
    /// One colour, at the size that a screen starts with.
    pub fn blank(color: Color) -> Self {
        Self::from_fn(UVec2::splat(SIDE), |_| ink(color))
    }

    /// The bilinear blend at `point`. Past the edge, the outermost pixels go on.
    pub fn linear(&self, point: DVec2) -> Vec4 {
        bilinear(point, |texel| self.at(texel))
    }

    /// The same, where the picture repeats without end.
    pub fn linear_repeating(&self, point: DVec2) -> Vec4 {
        bilinear(point, |texel| self.at(texel.rem_euclid(self.size())))
    }

    /// The mean over a square of `side` about `point`.
    pub fn mean_around(&self, point: DVec2, side: f64) -> Vec4 {
        let square = Rect::around(point, DVec2::splat(side / 2.0));
        let (low, high) = (square.min.floor().as_ivec2(), square.max.ceil().as_ivec2());
        let texels = (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| dvec2(x.into(), y.into())));
        let share = |texel: DVec2| {
            (square.max.min(texel + 1.0) - square.min.max(texel)).element_product() / (side * side)
        };
        texels.map(|texel| self.at(texel) * share(texel) as f32).sum()
    }

    pub fn with_rect(&self, rect: Rect, color: Vec4) -> Self {
        self.with_shape(rect, DAffine2::IDENTITY, |_| color)
    }

    /// With `art` laid over it pixel for pixel, its top left at `x`, `y`.
    pub fn with_copy(&self, art: &Self, x: f64, y: f64) -> Self {
        self.with_art(art, DAffine2::from_translation(dvec2(x, y)))
    }

    /// With `art` laid over it and sampled linearly.
    pub fn with_art(&self, art: &Self, placement: DAffine2) -> Self {
        self.with_shape(art.bounds(), placement, |point| art.linear(point))
    }

    /// With `art` laid over it in hard-edged texels.
    pub fn with_nearest(&self, art: &Self, placement: DAffine2) -> Self {
        let nudge = placement.inverse().transform_vector2(DVec2::splat(TIE_BREAK));
        self.with_shape(art.bounds(), placement, |point| art.at(point + nudge))
    }

    /// With a rectangle laid over it. `placement` takes the coordinates of `rect` and `color_at` to
    /// pixels. A slanted one leaves open what the pixels just outside it are.
    pub fn with_shape(&self, rect: Rect, placement: DAffine2, color_at: impl Fn(DVec2) -> Vec4) -> Self {
        let (inverse, [a, b, c, d]) = (placement.inverse(), placement.matrix2.to_cols_array());
        let is_upright = (b.abs() + c.abs()).min(a.abs() + d.abs()) < 1e-9;
        let rows = inverse.matrix2.transpose();
        let pixel = dvec2(rows.x_axis.length(), rows.y_axis.length());
        let fringe = Rect { min: rect.min - pixel, max: rect.max + pixel };
        let nudge = if is_upright { TIE_BREAK } else { 0.0 };
        self.map(|point, backdrop| {
            let local = inverse.transform_point2(point);
            if rect.contains(inverse.transform_point2(point + nudge)) {
                over(color_at(local), backdrop)
            } else if !is_upright && fringe.contains(local) {
                ANY
            } else {
                backdrop
            }
        })
    }
}

fn bilinear(point: DVec2, texel_at: impl Fn(DVec2) -> Vec4) -> Vec4 {
    let first = (point - 0.5).floor() + 0.5;
    let share = (point - first).as_vec2();
    let row = |start: DVec2| texel_at(start).lerp(texel_at(start + DVec2::X), share.x);
    row(first).lerp(row(first + DVec2::Y), share.y)
}

/// Scales, then turns, then moves, as a node does, art whose pixel `origin` is its origin.
pub fn placement(position: DVec2, rotation: f64, scale: DVec2, origin: DVec2) -> DAffine2 {
    DAffine2::from_scale_angle_translation(scale, rotation, position) * DAffine2::from_translation(-origin)
}
