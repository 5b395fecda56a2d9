//! What a [`Graphics`](super::Graphics) has recorded. Nothing in it depends on how large it is shown.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DMat2, DVec2};

use super::{Align, Cap, FillRule, Join, Paint};
use crate::edit_log::Version;
use crate::{Color, Rect, Texture};

/// The most points that one [`Graphics`](super::Graphics) holds. A rectangle or an ellipse counts as four.
pub const MAX_GRAPHICS_POINTS: usize = 1 << 22;

/// A drawing of more points than this has buffers of its own, so that moving it uploads nothing.
const FEW_POINTS: usize = 1024;

/// Encloses nothing, and is replaced by whatever it is united with.
pub const NOWHERE: Rect = Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    Move,
    Line,
    /// A point that the next verb uses.
    Control,
    /// A quadratic curve whose control point has this weight. Below 1 it is an exact arc of an ellipse.
    Conic(f32),
    Cubic,
    Close,
    /// A whole contour about this point, after the axes and the radius of a [`Rounded`].
    Rectangle,
    /// The same, but its contour starts at the end of its x axis.
    Ellipse,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub at: DVec2,
    pub verb: Verb,
}

/// A parallelogram whose corners are quarters of one ellipse, or a ring of that shape.
#[derive(Clone, Copy, Debug)]
pub struct Rounded {
    /// Its middle.
    pub center: DVec2,
    /// From its middle to the middles of its right side and its bottom.
    pub axes: DMat2,
    /// How far its corners reach along each axis, in fractions of that.
    pub radius: DVec2,
    /// How far a ring reaches inward, likewise. It is zero if there is no hole.
    pub thickness: DVec2,
}

impl Rounded {
    #[inline(always)]
    pub(super) fn from_steps([x_axis, y_axis, radius, center]: &[Step; 4]) -> Self {
        let axes = DMat2 { x_axis: x_axis.at, y_axis: y_axis.at };
        Self { center: center.at, axes, radius: radius.at, thickness: DVec2::ZERO }
    }
}

/// A [`Stroke`](super::Stroke), apart from its paint.
#[derive(Clone, Debug)]
pub(super) struct Pen {
    /// The transform that was current, which stretches the width and the dashes.
    pub matrix: DMat2,
    pub half_width: f64,
    pub cap: Cap,
    pub join: Join,
    pub miter_limit: f64,
    /// Among the drawing's. There is an even number, with a positive sum.
    pub dashes: Range<u32>,
    pub dash_offset: f64,
    pub align: Align,
    pub is_hairline: bool,
}

/// A path with its rule, and the clip that was current when it was used.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub steps: Range<u32>,
    pub rule: FillRule,
    pub clip: Option<u32>,
}

/// One fill or one stroke.
#[derive(Clone, Debug)]
pub struct Item {
    /// It lies within this, apart from the half pixel of a hairline.
    pub reach: Rect,
    /// Its colour, or what multiplies its paint.
    pub color: Color,
    pub(super) region: Region,
    pub(super) pen: Option<u32>,
    pub(super) paint: Option<u32>,
}

/// Fills and strokes in drawing order.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(super) steps: Vec<Step>,
    pub(super) items: Vec<Item>,
    pub(super) pens: Vec<Pen>,
    pub(super) dashes: Vec<f64>,
    pub(super) paints: Vec<Paint>,
    pub(super) clips: Vec<Region>,
    pub(super) reach: Rect,
    pub(super) bounds: OnceLock<Option<Rect>>,
    version: Version,
    pub(super) is_overfull: bool,
}

impl Default for Drawing {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            items: Vec::new(),
            pens: Vec::new(),
            dashes: Vec::new(),
            paints: Vec::new(),
            clips: Vec::new(),
            reach: NOWHERE,
            bounds: OnceLock::new(),
            version: Version::fresh(),
            is_overfull: false,
        }
    }
}

impl Drawing {
    /// Its fills and strokes.
    #[inline]
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// A box around all of them, found without following their curves.
    #[inline]
    pub fn reach(&self) -> Option<Rect> {
        (!self.items.is_empty()).then_some(self.reach)
    }

    /// Drawings of one version are the same.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether something was left out for going past [`MAX_GRAPHICS_POINTS`].
    pub fn is_overfull(&self) -> bool {
        self.is_overfull
    }

    /// An item's gradient or texture, placed in the drawing's coordinates.
    #[inline(always)]
    pub fn paint(&self, item: &Item) -> Option<&Paint> {
        Some(&self.paints[item.paint? as usize])
    }

    /// The item as one shape, if it is a rectangle or an ellipse, or the like outline of one.
    #[inline]
    pub fn rounded(&self, item: &Item) -> Option<Rounded> {
        let steps = self.path(&item.region).as_array().filter(|_| item.region.clip.is_none())?;
        let shape =
            matches!(steps[3].verb, Verb::Rectangle | Verb::Ellipse).then(|| Rounded::from_steps(steps))?;
        match self.pen(item) {
            None => Some(shape),
            Some(pen) => pen.ring(&shape),
        }
    }

    pub(crate) fn is_large(&self) -> bool {
        self.steps.len() > FEW_POINTS
    }

    #[cfg_attr(not(feature = "painting"), expect(dead_code, reason = "only caches watch textures"))]
    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.paints.iter().filter_map(Paint::source)
    }

    #[inline(always)]
    pub(super) fn path(&self, region: &Region) -> &[Step] {
        &self.steps[region.steps.start as usize..region.steps.end as usize]
    }

    #[inline(always)]
    pub(super) fn pen(&self, item: &Item) -> Option<&Pen> {
        Some(&self.pens[item.pen? as usize])
    }

    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.items.clear();
        self.pens.clear();
        self.dashes.clear();
        self.paints.clear();
        self.clips.clear();
        (self.reach, self.is_overfull) = (NOWHERE, false);
        self.renew();
    }

    /// Follows each change.
    #[inline]
    pub(super) fn renew(&mut self) {
        (self.bounds, self.version) = (OnceLock::new(), Version::fresh());
    }
}

impl Pen {
    /// How far it draws outside a path, and how far inside.
    #[inline]
    fn sides(&self) -> (f64, f64) {
        match self.align {
            Align::Center => (self.half_width, self.half_width),
            Align::Inside => (0.0, self.half_width * 2.0),
            Align::Outside => (self.half_width * 2.0, 0.0),
        }
    }

    /// How far its side lies outside a path.
    pub fn outside(&self) -> f64 {
        self.sides().0
    }

    /// How many times its half width a corner or an end may lie from the path.
    #[inline]
    pub fn overshoot(&self) -> f64 {
        let cap = if self.cap == Cap::Square { 1.5 } else { 1.0 };
        if self.join == Join::Miter && self.miter_limit > cap { self.miter_limit } else { cap }
    }

    /// How far it may draw from a path, along each axis of the drawing.
    #[inline]
    pub fn reach(&self) -> DVec2 {
        (self.matrix.x_axis.abs() + self.matrix.y_axis.abs()) * (self.outside() * self.overshoot())
    }

    /// The outline of a shape whose corners are square or circular as the pen sees them.
    fn ring(&self, shape: &Rounded) -> Option<Rounded> {
        let DMat2 { x_axis, y_axis } = self.matrix.inverse() * shape.axes;
        let half = DVec2::new(x_axis.length(), y_axis.length());
        let (radius, (outside, inside)) = (shape.radius * half, self.sides());
        let is_regular = x_axis.dot(y_axis).abs() < half.x * half.y * 1e-6
            && (radius.x - radius.y).abs() <= radius.x * 1e-6;
        let outer_radius = match self.join {
            _ if !is_regular || self.is_hairline || !self.dashes.is_empty() => return None,
            _ if radius.x > 0.0 => radius.x + outside,
            Join::Round => outside,
            Join::Miter if self.miter_limit >= std::f64::consts::SQRT_2 => 0.0,
            _ => return None,
        };
        let (outer, has_hole) = (half + outside, inside < half.min_element());
        Some(Rounded {
            center: shape.center,
            axes: shape.axes * DMat2::from_diagonal(outer / half),
            radius: outer_radius / outer,
            thickness: if has_hole { (outside + inside) / outer } else { DVec2::ZERO },
        })
    }
}
