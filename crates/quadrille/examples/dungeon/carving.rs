//! Art that is described by its height, from which its normal map follows.

use quadrille::prelude::*;

/// Texels to a unit.
const RESOLUTION: f64 = 2.0;

/// What lies at one point of a picture.
#[derive(Clone, Copy)]
pub struct Point {
    pub color: Color,
    /// In units.
    pub height: f64,
    /// From 0 to 1.
    pub shine: f64,
    pub glow: Color,
}

impl Point {
    pub fn new(color: Color, height: f64) -> Self {
        Self { color, height, shine: 0.0, glow: Color::BLACK }
    }

    /// The same within an outline, given the distance inside that.
    pub fn within(self, depth: f64) -> Self {
        Self { color: self.color.with_alpha(depth * RESOLUTION + 0.5), ..self }
    }
}

/// A texture with all three maps. `point_at` is asked about each texel, in units from the middle.
pub fn carve(size: DVec2, point_at: impl Fn(DVec2) -> Point) -> quadrille::Result<Texture> {
    let texels = (size * RESOLUTION).as_uvec2();
    let place = |x: u32, y: u32| (uvec2(x, y).as_dvec2() + 0.5) / RESOLUTION - size / 2.0;
    let points: Vec<_> =
        (0..texels.y).flat_map(|y| (0..texels.x).map(move |x| place(x, y))).map(point_at).collect();
    let at = |x: u32, y: u32| points[(y.min(texels.y - 1) * texels.x + x.min(texels.x - 1)) as usize];
    let image =
        |color_at: &dyn Fn(u32, u32) -> Color| Image::from_fn(texels.x, texels.y, color_at).map(Texture::new);

    let normal = image(&|x, y| {
        let across = at(x.saturating_sub(1), y).height - at(x + 1, y).height;
        let up = at(x, y + 1).height - at(x, y.saturating_sub(1)).height;
        let normal = dvec2(across, up).extend(2.0 / RESOLUTION).normalize();
        Color::from_floats((normal * 0.5 + 0.5).as_vec3().extend(1.0).into())
    })?;
    let texture = image(&|x, y| at(x, y).color)?;
    texture.set_maps(Maps {
        specular: Some(image(&|x, y| Color::BLACK.mix(Color::WHITE, at(x, y).shine))?),
        emissive: Some(image(&|x, y| at(x, y).glow)?),
        shininess: 24.0,
        ..Maps::normal(&normal)
    })?;
    texture.with_resolution(RESOLUTION)
}

/// From 0 to 1, and the same for the same cell.
pub fn chance(cell: DVec2, salt: u64) -> f64 {
    let cell = cell.floor().as_ivec2();
    fastrand::Rng::with_seed(
        (cell.x as u64).wrapping_mul(7919) ^ (cell.y as u64).wrapping_mul(104_729) ^ salt << 40,
    )
    .f64()
}

/// Smooth noise about zero, with features from this size down.
pub fn grain(point: DVec2, size: f64) -> f64 {
    let octave = |size: f64| {
        let (cell, within) = ((point / size).floor(), (point / size).fract_gl());
        let share = within * within * (3.0 - 2.0 * within);
        let row = |y: f64| {
            chance(cell + dvec2(0.0, y), 1) * (1.0 - share.x) + chance(cell + dvec2(1.0, y), 1) * share.x
        };
        (row(0.0) * (1.0 - share.y) + row(1.0) * share.y - 0.5) * size
    };
    (octave(size) + octave(size / 2.3) + octave(size / 5.1)) / size
}

/// How far inside a rounded box about the origin a point lies.
pub fn in_box(point: DVec2, half: DVec2, radius: f64) -> f64 {
    let past = point.abs() - half + radius;
    radius - past.max(DVec2::ZERO).length() - past.max_element().min(0.0)
}

/// Rises from 0 at an outline to 1 this far inside it, as a worn edge does.
pub fn bevel(depth: f64, width: f64) -> f64 {
    1.0 - (1.0 - (depth / width).clamp(0.0, 1.0)).powi(2)
}

pub fn between(from: Color, to: Color, share: f64) -> Color {
    from.mix(to, share.clamp(0.0, 1.0))
}
