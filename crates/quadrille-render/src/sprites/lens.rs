use glam::{DAffine2, DMat2, DVec2, Vec2};
use quadrille_scene::display::{Outline, Sides};

/// Numbers this close to a half round as if they were one, since steps such as 0.3 add up to
/// halves with errors of either sign.
const TIE: f64 = 1e-6;

/// As much of how a space looks on screen as its quads depend on. While this stays the same, the
/// space can move, turn and zoom without a quad being written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lens {
    /// Pixels to a unit in the direction that has fewest, rounded down to four steps an octave.
    pub least_scale: f32,
    /// Whether the space's axes lie along the screen's.
    pub is_upright: bool,
    /// Pixels to a unit along each axis, if quads snap to them.
    snap: Option<DVec2>,
}

impl Lens {
    /// Stands where there is no space.
    pub const BLIND: Self = Self { least_scale: 0.0, is_upright: false, snap: None };

    pub fn new(pixel_from_space: &DMat2, snap_to_pixels: bool) -> Self {
        let DMat2 { x_axis, y_axis } = *pixel_from_space;
        let is_upright = x_axis.y == 0.0 && y_axis.x == 0.0;
        // The matrix is a turn plus a reflection, and its least scale is the difference of theirs.
        let least = ((x_axis - y_axis.perp()).length() - (x_axis + y_axis.perp()).length()).abs() / 2.0;
        let least_scale = f32::from_bits(((least * (1.0 + TIE)) as f32).to_bits() & !0x1f_ffff);
        let scale = DVec2::new(x_axis.x, y_axis.y).abs();
        let snaps = snap_to_pixels && is_upright && scale.element_product().is_normal();
        Self {
            least_scale: if least_scale.is_finite() { least_scale } else { 0.0 },
            is_upright,
            snap: snaps.then_some(scale),
        }
    }

    pub fn snaps(&self) -> bool {
        self.snap.is_some()
    }

    /// Moves an offset in the space to the nearest whole number of pixels, if quads snap.
    #[inline(always)]
    pub fn snap(&self, offset: DVec2) -> DVec2 {
        match self.snap {
            Some(scale) => round_up(offset * scale) / scale,
            None => offset,
        }
    }

    /// Moves the origin of a map to pixels onto a pixel's corner, if quads snap.
    pub fn snap_origin(&self, map: DAffine2) -> DAffine2 {
        DAffine2 {
            translation: if self.snaps() { round_up(map.translation) } else { map.translation },
            ..map
        }
    }

    /// Moves the sides of an upright outline to whole pixels from its origin, if quads snap.
    #[inline(never)]
    pub fn snap_outline(&self, outline: Outline, joined: Sides) -> Outline {
        match self.snap {
            Some(scale) if outline.x_axis.y == 0.0 && outline.y_axis.x == 0.0 => {
                snap_sides(outline, scale, joined)
            }
            _ => outline,
        }
    }
}

#[inline]
fn round_up(pixels: DVec2) -> DVec2 {
    (pixels + (0.5 + TIE)).floor()
}

fn snap_sides(outline: Outline, scale: DVec2, joined: Sides) -> Outline {
    /// Outlines are 32-bit.
    const NOISE: f64 = 1.0 / 512.0;
    let bounds = outline.bounds(DVec2::ZERO);
    let (low, high) = (bounds.min * scale, bounds.max * scale);
    // Origins round halves up, so sides round them down, and a side on a whole pixel stays there.
    let nearest = |side: DVec2| (side - (0.5 + NOISE)).ceil();
    // A size that is not whole is rounded outward, which leaves no gap beside any neighbour.
    let is_whole = (nearest(high - low) - (high - low)).abs().cmplt(DVec2::splat(NOISE))
        | glam::BVec2::splat(joined != Sides::NONE);
    let low = DVec2::select(is_whole, nearest(low), (low + NOISE).floor()) / scale;
    let high = DVec2::select(is_whole, nearest(high), (high - NOISE).ceil()) / scale;
    let size = (high - low).as_vec2();
    let snapped = Outline {
        offset: low.midpoint(high).as_vec2(),
        x_axis: Vec2::new(size.x.copysign(outline.x_axis.x), 0.0),
        y_axis: Vec2::new(0.0, size.y.copysign(outline.y_axis.y)),
    };
    if bounds.has_area() && (size + snapped.offset).is_finite() { snapped } else { outline }
}
