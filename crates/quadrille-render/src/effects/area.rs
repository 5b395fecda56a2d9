//! Whole pixels, and the frames that filters work in.

use glam::{Affine2, DAffine2, DVec2, IVec2, Mat2, UVec2, Vec2, Vec4, ivec2};
use quadrille_scene::Rect;

use crate::plan::Region;
use crate::shader::TIE_BREAK;

/// Farther than anything that is drawn, and near enough that a float can count half pixels there.
const FAR: i32 = 1 << 22;

/// A rectangle of pixels, measured from the top left of a camera's target. It may lie outside that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub const ALL: Self = Self { min: IVec2::splat(-FAR), max: IVec2::splat(FAR) };
    pub const NONE: Self = Self { min: IVec2::splat(FAR), max: IVec2::splat(-FAR) };

    /// Every pixel that a rectangle touches.
    #[inline]
    pub fn touching(min: Vec2, max: Vec2) -> Self {
        Self::whole(min.floor(), max.ceil())
    }

    /// The pixels whose centres lie in a rectangle, as `to_pixel_boundary` in the shaders finds them.
    #[inline]
    pub fn covered_by(min: Vec2, max: Vec2) -> Self {
        const OVERLAP: f32 = 1.0 / 4096.0;
        const LEAD: f32 = 0.5 + TIE_BREAK as f32;
        Self::whole((min - OVERLAP - LEAD).ceil(), (max + OVERLAP - LEAD).ceil())
    }

    #[inline(always)]
    fn whole(min: Vec2, max: Vec2) -> Self {
        let held = |number: f32| (number as i32).clamp(-FAR, FAR);
        Self { min: ivec2(held(min.x), held(min.y)), max: ivec2(held(max.x), held(max.y)) }.or_none()
    }

    pub fn of_size(size: UVec2) -> Self {
        Self { min: IVec2::ZERO, max: size.as_ivec2() }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    #[inline(always)]
    pub fn size(&self) -> IVec2 {
        ivec2(self.max.x - self.min.x, self.max.y - self.min.y)
    }

    #[inline(always)]
    fn or_none(self) -> Self {
        if self.is_empty() { Self::NONE } else { self }
    }

    #[inline]
    pub fn within(&self, other: &Self) -> Self {
        Self { min: greater(self.min, other.min), max: lesser(self.max, other.max) }.or_none()
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: lesser(self.min, other.min), max: greater(self.max, other.max) }
    }

    #[inline(always)]
    pub fn encloses(&self, other: &Self) -> bool {
        self.min.x <= other.min.x
            && self.min.y <= other.min.y
            && other.max.x <= self.max.x
            && other.max.y <= self.max.y
    }

    /// Nothing stays nothing.
    #[inline]
    pub fn grown(&self, by: IVec2) -> Self {
        let (min, max) =
            (ivec2(self.min.x - by.x, self.min.y - by.y), ivec2(self.max.x + by.x, self.max.y + by.y));
        if self.is_empty() { Self::NONE } else { Self { min, max } }
    }

    #[inline]
    pub fn moved(&self, by: IVec2) -> Self {
        let (min, max) =
            (ivec2(self.min.x + by.x, self.min.y + by.y), ivec2(self.max.x + by.x, self.max.y + by.y));
        if self.is_empty() { Self::NONE } else { Self { min, max } }
    }

    /// Its left, top, right and bottom.
    #[inline(always)]
    pub fn sides(&self) -> Vec4 {
        Vec4::new(self.min.x as f32, self.min.y as f32, self.max.x as f32, self.max.y as f32)
    }

    /// For one that lies within its target.
    pub fn region(&self) -> Region {
        Region::at(self.min.as_uvec2(), self.size().as_uvec2())
    }
}

impl From<Region> for Area {
    fn from(Region { x, y, width, height }: Region) -> Self {
        Self::of_size(UVec2::new(width, height)).moved(UVec2::new(x, y).as_ivec2())
    }
}

#[inline(always)]
fn lesser(a: IVec2, b: IVec2) -> IVec2 {
    ivec2(if a.x < b.x { a.x } else { b.x }, if a.y < b.y { a.y } else { b.y })
}

#[inline(always)]
fn greater(a: IVec2, b: IVec2) -> IVec2 {
    ivec2(if a.x > b.x { a.x } else { b.x }, if a.y > b.y { a.y } else { b.y })
}

/// How a filter's units and box lie on the target.
///
/// Every picture stays upright, in the target's own pixels. A filter that turns and scales with its node is
/// given a frame that does, so nothing is resampled on its way through.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// From its units to pixels.
    pub linear: Mat2,
    /// From fractions of its box to pixels. It is zero where no box was needed, or there is none.
    pub pixel_from_point: Affine2,
}

impl Frame {
    pub const NONE: Self = Self { linear: Mat2::ZERO, pixel_from_point: Affine2::ZERO };

    pub fn new(pixel_from_local: &DAffine2, area: Option<Rect>) -> Self {
        let (linear, area) =
            (pixel_from_local.matrix2.as_mat2(), area.filter(Rect::has_area).unwrap_or_default());
        let (size, corner) = (area.size().as_vec2(), pixel_from_local.transform_point2(area.min).as_vec2());
        let pixel_from_point = Affine2::from_cols(linear.x_axis * size.x, linear.y_axis * size.y, corner);
        let extent = linear.x_axis.abs()
            + linear.y_axis.abs()
            + pixel_from_point.matrix2.abs() * Vec2::ONE
            + corner.abs();
        if extent.element_sum() < 1e12 { Self { linear, pixel_from_point } } else { Self::NONE }
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.linear.x_axis.x == 0.0
            && self.linear.x_axis.y == 0.0
            && self.linear.y_axis.x == 0.0
            && self.linear.y_axis.y == 0.0
    }

    /// The width and height of its box, in its own units.
    pub fn size(&self) -> DVec2 {
        let (sides, axes) = (self.pixel_from_point.matrix2, self.linear);
        let along = |side: Vec2, axis: Vec2| side.length() / axis.length().max(f32::MIN_POSITIVE);
        Vec2::new(along(sides.x_axis, axes.x_axis), along(sides.y_axis, axes.y_axis)).as_dvec2()
    }

    pub fn is_upright(&self) -> bool {
        let (x_axis, y_axis) = (self.pixel_from_point.matrix2.x_axis, self.pixel_from_point.matrix2.y_axis);
        x_axis.y.abs() + y_axis.x.abs() < 1.0 / 256.0 || x_axis.x.abs() + y_axis.y.abs() < 1.0 / 256.0
    }

    /// With its sides moved to pixel boundaries, as those of an upright sprite are by a camera that snaps.
    #[inline]
    pub fn snapped_if(self, snaps: bool) -> Self {
        let Affine2 { matrix2, .. } = self.pixel_from_point;
        if !snaps || (matrix2.x_axis.y, matrix2.y_axis.x) != (0.0, 0.0) || self.area().is_empty() {
            return self;
        }
        let (area, is_forward) = (self.area(), (matrix2 * Vec2::ONE).cmpgt(Vec2::ZERO));
        let [start, end] =
            [is_forward, !is_forward].map(|is_low| IVec2::select(is_low, area.min, area.max).as_vec2());
        Self {
            pixel_from_point: Affine2::from_mat2_translation(Mat2::from_diagonal(end - start), start),
            ..self
        }
    }

    /// The pixels of its box.
    pub fn area(&self) -> Area {
        let center = self.pixel_from_point.transform_point2(Vec2::splat(0.5));
        let reach = self.pixel_from_point.matrix2.abs() * Vec2::splat(0.5);
        match self.is_upright() {
            true => Area::covered_by(center - reach, center + reach),
            false => Area::touching(center - reach - 1.0, center + reach + 1.0),
        }
    }

    /// Without a box, every pixel lies in the middle.
    #[inline]
    pub fn point_from_pixel(&self) -> Affine2 {
        if self.pixel_from_point.matrix2.determinant().abs() > 1e-6 {
            self.pixel_from_point.inverse()
        } else {
            Affine2::from_mat2_translation(Mat2::ZERO, Vec2::splat(0.5))
        }
    }
}
