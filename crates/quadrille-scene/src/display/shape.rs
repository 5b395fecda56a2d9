use glam::{BVec2, DMat2, DVec2, Mat2, Vec2, Vec4};

use super::{Inherited, slots_in};
use crate::geometry::turn_and_scale;
use crate::node::{Body, Nodes};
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
    #[inline(always)]
    pub(crate) fn new(linear: DMat2, center: DVec2, size: DVec2) -> Self {
        let offset = (linear.x_axis * center.x + linear.y_axis * center.y).as_vec2();
        let (x_axis, y_axis) = ((linear.x_axis * size.x).as_vec2(), (linear.y_axis * size.y).as_vec2());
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
    /// It is a small [drawing](Nodes::drawing) or a text, which its outline encloses.
    #[cfg(feature = "shapes")]
    Drawing,
    /// It has buffers of its own, as a sprite batch has. Its outline encloses it.
    Bulk,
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

/// A rectangle of a picture, measured from the node's origin. A flipped one has a negative size.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Art {
    center: Vec2,
    size: Vec2,
}

impl Body {
    /// Finds a part of the picture's unflipped box, measured from its top left.
    pub(super) fn art(&self, part: &Rect) -> (DVec2, DVec2) {
        let size = self.content.size();
        let mirror = DVec2::select(self.flip.into(), DVec2::NEG_ONE, DVec2::ONE);
        ((part.center() - size / 2.0) * mirror + (0.5 - self.origin()) * size, part.size() * mirror)
    }
}

impl Nodes {
    /// Brings up to date the shapes of the nodes in `mask`, which draw.
    ///
    /// Sprites that turn, grow or fade do so every frame. Their [`Art`] is kept until something
    /// else about them changes, so this reads only a few dense columns for them.
    #[inline(never)]
    pub(super) fn reshape(&mut self, first_slot: u32, mask: u32, relinked: u32) {
        for slot in slots_in(first_slot, mask) {
            let at = slot as usize;
            let Some(Some(parent)) = self.branch.get(self.link[at].parent as usize) else { continue };
            match self.art[at] {
                Some(art) if relinked >> (slot % 32) & 1 == 0 => {
                    let own = turn_and_scale(self.rotation[at], self.scale[at]);
                    let linear = then(own, &parent.inherited.to_group.matrix2);
                    let color = Color::from_vec4(
                        self.passed_on_color(slot, self.color(slot) * parent.inherited.color),
                    );
                    let shape = &mut self.shape[at];
                    (shape.outline, shape.color) =
                        (Outline::new(linear, art.center.as_dvec2(), art.size.as_dvec2()), color);
                }
                _ => (self.shape[at], self.art[at]) = self.work_out_shape(slot, &parent.inherited),
            }
        }
    }

    #[inline(never)]
    fn work_out_shape(&self, slot: u32, parent: &Inherited) -> (Shape, Option<Art>) {
        let (body, own_color) = (&self.body[slot as usize], self.color(slot));
        let extras = body.extras();
        // In the other modes the pieces carry the tint.
        let color =
            if extras.tint_mode == TintMode::Multiply { own_color } else { Vec4::ONE.with_w(own_color.w) };
        let mut shape = Shape {
            color: Color::from_vec4(self.passed_on_color(slot, color * parent.color)),
            blend: self.passed_on_blend(slot, parent),
            is_guest: extras.guest.is_some(),
            ..Shape::default()
        };
        let Some(texture) = body.content.texture() else {
            let everywhere = Outline { offset: Vec2::ZERO, x_axis: Vec2::X * 1e30, y_axis: Vec2::Y * 1e30 };
            let outline = match &body.content {
                #[cfg(feature = "tiles")]
                Content::TileLayer(layer) => {
                    self.outline_around(layer.reach_of(layer.occupied()), slot, parent).unwrap_or(everywhere)
                }
                #[cfg(feature = "meshes")]
                Content::Mesh(mesh) => self.outline_around(mesh.bounds(), slot, parent).unwrap_or(everywhere),
                #[cfg(feature = "shapes")]
                Content::Graphics(graphics) => {
                    let (drawing, _) = graphics.drawing();
                    let outline = self.outline_around(drawing.reach(), slot, parent).unwrap_or(everywhere);
                    if !drawing.is_large() {
                        return (Shape { outline, form: Form::Drawing, ..shape }, None);
                    }
                    outline
                }
                #[cfg(feature = "text")]
                Content::Text(text) => {
                    let outline = self
                        .outline_around(Some(super::TextReader(text).reach()), slot, parent)
                        .unwrap_or(everywhere);
                    return (Shape { outline, form: Form::Drawing, ..shape }, None);
                }
                #[cfg(feature = "lighting")]
                Content::Light(light) => light
                    .reach()
                    .and_then(|reach| self.outline_around(Some(reach), slot, parent))
                    .unwrap_or(everywhere),
                #[cfg(feature = "lighting")]
                Content::ShadowCaster(caster) => {
                    self.outline_around(Some(caster.bounds()), slot, parent).unwrap_or(everywhere)
                }
                #[cfg(feature = "lighting")]
                Content::PointLight(glow) => {
                    let outline = Outline::new(
                        parent.to_group.matrix2 * self.linear(slot),
                        DVec2::ZERO,
                        glow.bounds().size(),
                    );
                    return (Shape { outline, form: Form::Pieces, ..shape }, None);
                }
                _ => everywhere,
            };
            return (Shape { outline, form: Form::Bulk, ..shape }, None);
        };
        shape.texture = texture.slot();
        #[cfg(feature = "user-shaders")]
        if let Some(part) = body.coated_part() {
            let (center, size) = body.art(&part);
            let outline = Outline::new(parent.to_group.matrix2 * self.linear(slot), center, size);
            return (Shape { outline, form: Form::Pieces, ..shape }, None);
        }
        let is_one_frame = matches!(body.content, Content::Sprite(_) | Content::Stamp(_));
        let is_simple =
            is_one_frame && (body.extras.is_none() || extras.crop.is_none() && extras.has_plain_tint());
        if is_simple {
            shape.trimmed = texture.trimmed_sides();
        } else {
            shape.form = Form::Pieces;
        }
        let (center, size) =
            body.art(&if is_one_frame { *texture.kept() } else { Rect::from_size(body.content.size()) });
        shape.outline = Outline::new(parent.to_group.matrix2 * self.linear(slot), center, size);
        (
            shape,
            (is_simple && extras.skew == DVec2::ZERO)
                .then(|| Art { center: center.as_vec2(), size: size.as_vec2() }),
        )
    }

    /// `None` where 32 bits cannot enclose `reach`, which is in the node's own coordinates.
    #[cfg(any(feature = "tiles", feature = "meshes", feature = "shapes"))]
    fn outline_around(&self, reach: Option<Rect>, slot: u32, parent: &Inherited) -> Option<Outline> {
        let Some(reach) = reach else { return Some(Outline::default()) };
        let size = reach.size() + (reach.center().abs() + reach.size()).max_element() * 1e-6;
        let outline = Outline::new(parent.to_group.matrix2 * self.linear(slot), reach.center(), size);
        (outline != Outline::default()).then_some(outline)
    }
}

/// `outer * inner`, spelled out so that it is inlined in a build for size too.
#[inline(always)]
fn then(inner: DMat2, outer: &DMat2) -> DMat2 {
    DMat2 {
        x_axis: outer.x_axis * inner.x_axis.x + outer.y_axis * inner.x_axis.y,
        y_axis: outer.x_axis * inner.y_axis.x + outer.y_axis * inner.y_axis.y,
    }
}
