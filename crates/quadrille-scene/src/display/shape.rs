use glam::{BVec2, DMat2, DVec2, Mat2, Vec2};

use super::Inherited;
use crate::node::Nodes;
use crate::{BlendMode, Color, Content, Rect, TintMode};

/// Larger than anything that can be drawn, and small enough to multiply safely in 32 bits.
const VAST: f32 = 1e12;

/// A parallelogram about a node's origin, along the axes of its space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// From the origin to its middle.
    pub offset: Vec2,
    /// From its left side to its right.
    pub x_axis: Vec2,
    /// From its top to its bottom.
    pub y_axis: Vec2,
}

impl Outline {
    /// The rectangle of `size` about `center`, after `linear`. It is empty unless that is finite.
    #[inline]
    pub(crate) fn new(linear: DMat2, center: DVec2, size: DVec2) -> Self {
        let [offset, x_axis, y_axis] =
            [linear * center, linear.x_axis * size.x, linear.y_axis * size.y].map(|vector| vector.as_vec2());
        if (offset.abs() + x_axis.abs() + y_axis.abs()).element_sum() < VAST {
            Self { offset, x_axis, y_axis }
        } else {
            Self::default()
        }
    }

    /// Half the size of the upright rectangle around it.
    #[inline]
    pub fn reach(&self) -> Vec2 {
        (self.x_axis.abs() + self.y_axis.abs()) * 0.5
    }

    /// The upright rectangle around it, with the origin at `pivot`.
    #[inline]
    pub fn bounds(&self, pivot: DVec2) -> Rect {
        Rect::around(pivot + self.offset.as_dvec2(), self.reach().as_dvec2())
    }

    /// Whether it covers the point this far from the origin.
    pub(crate) fn covers(&self, point: DVec2) -> bool {
        let axes = Mat2::from_cols(self.x_axis, self.y_axis).as_dmat2();
        Rect::new(-0.5, -0.5, 1.0, 1.0).contains(axes.inverse() * (point - self.offset.as_dvec2()))
    }
}

/// Some of a rectangle's sides: bits 0 to 3 are the left, top, right and bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);

    pub(crate) fn new(left_top: BVec2, right_bottom: BVec2) -> Self {
        Self((left_top.bitmask() | right_bottom.bitmask() << 2) as u8)
    }

    pub(crate) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// How much there is to know about a node's drawing beyond its [`Shape`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Nothing: it is one whole frame in one colour.
    #[default]
    Simple,
    /// It is made of [pieces](Nodes::pieces), which its outline encloses.
    Pieces,
    /// It is a sprite batch, whose outline is everywhere.
    Batch,
}

/// What a node draws, apart from where. Moving the node leaves this as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    /// What it covers.
    pub outline: Outline,
    /// Multiplies all that it draws; its space's colour does too.
    pub color: Color,
    /// The slot of its texture.
    pub texture: u32,
    /// Which sides of its texture were trimmed.
    pub trimmed: Sides,
    /// How it meets what is behind it.
    pub blend: BlendMode,
    /// What else there is to know.
    pub form: Form,
    /// Whether it has a layer.
    pub(crate) is_guest: bool,
}

impl Nodes {
    /// From a picture's unflipped box, measured from its top left, to the offsets from the node's
    /// origin in its space: the first takes away the second, and multiplies by the matrix.
    #[inline]
    pub(super) fn box_frame(&self, slot: u32, size: DVec2, parent: &Inherited) -> (DMat2, DVec2) {
        let body = &self.body[slot as usize];
        let mut linear = parent.to_group.matrix2 * self.linear(slot);
        let mut origin = body.origin();
        if body.flip[0] {
            (linear.x_axis, origin.x) = (-linear.x_axis, 1.0 - origin.x);
        }
        if body.flip[1] {
            (linear.y_axis, origin.y) = (-linear.y_axis, 1.0 - origin.y);
        }
        (linear, origin * size)
    }

    #[inline]
    pub(super) fn work_out_shape(&self, slot: u32, parent: &Inherited) -> Shape {
        let body = &self.body[slot as usize];
        let mut color = self.color(slot);
        let mut shape = Shape { blend: body.blend.unwrap_or(parent.blend), ..Shape::default() };
        let mut is_plain = true;
        if let Some(extras) = &body.extras {
            is_plain = extras.crop.is_none() && extras.has_plain_tint();
            shape.is_guest = extras.guest.is_some();
            if extras.tint_mode != TintMode::Multiply {
                // The pieces carry the tint instead.
                color = glam::Vec4::ONE.with_w(color.w);
            }
        }
        shape.color = Color::from_floats((color * parent.color).into());

        let (size, drawn) = match &body.content {
            Content::Sprite(texture) | Content::Stamp(texture) if is_plain => {
                (shape.texture, shape.trimmed) = (texture.slot(), texture.trimmed_sides());
                (texture.size(), *texture.kept())
            }
            content => {
                let Some(texture) = content.texture() else {
                    let everywhere =
                        Outline { offset: Vec2::ZERO, x_axis: Vec2::X * 1e30, y_axis: Vec2::Y * 1e30 };
                    return Shape { outline: everywhere, form: Form::Batch, ..shape };
                };
                (shape.texture, shape.form) = (texture.slot(), Form::Pieces);
                let whole = Rect::from_size(content.size());
                (
                    content.size(),
                    if matches!(content, Content::Sprite(_)) { whole.union(texture.kept()) } else { whole },
                )
            }
        };
        let (linear, origin) = self.box_frame(slot, size, parent);
        Shape { outline: Outline::new(linear, drawn.center() - origin, drawn.size()), ..shape }
    }
}
