//! A quad that carries its own space, so that it can be drawn anywhere, together with any others.

use glam::{Affine2, DAffine2, IVec2, Mat2, Vec2, Vec4, Vec4Swizzles};
use quadrille_scene::display::Sides;
use quadrille_scene::{BlendMode, Color, Texture};

use super::area::Area;
use super::graph::{Origin, View};
use crate::builder::Builder;
use crate::canvas::premultiplied;
use crate::mirror::Entry;
use crate::sprites::{Key, Lens, Look, Quad, SPACE_ENTRIES, Tier, space_entries};
use crate::textures::Textures;

#[derive(Clone, Copy)]
pub(crate) struct Lone {
    pub quad: Quad,
    pub key: Key,
    /// Its space, whose origin is the quad's centre.
    pub space: [Entry; SPACE_ENTRIES],
}

impl Lone {
    /// A quad of a list, which lies at `center` in `space`.
    #[inline(always)]
    pub fn new(quad: Quad, key: Key, mut space: [Entry; SPACE_ENTRIES], center: Vec2) -> Self {
        let [a, b, c, d] = space[0].map(f32::from_bits);
        let x = a * center.x + c * center.y + f32::from_bits(space[1][0]);
        let y = b * center.x + d * center.y + f32::from_bits(space[1][1]);
        (space[1][0], space[1][1]) = (x.to_bits(), y.to_bits());
        #[cfg(feature = "lighting")]
        let key = key.lit_by(crate::sprites::LightBits::of(&space));
        Self { quad, key, space }
    }

    /// A texture, stretched over the unit square of `pixel_from_point`.
    pub fn stretched(
        texture: &Texture,
        pixel_from_point: &Affine2,
        (color, blend): (Vec4, BlendMode),
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> Self {
        let ((outline, trimmed), frame) =
            (texture.stretched(pixel_from_point), textures.admit(texture, builder));
        let color = Color::from_floats(color.into());
        let look =
            Look { outline, color, blend, trimmed, joined: Sides::NONE, frame, space: 0, detail: None };
        let (quad, key, is_minified) = look.pack(&Lens { least_scale: 1.0, is_upright: true });
        if is_minified {
            textures.want_levels(texture.slot());
        }
        let space = space_entries(&DAffine2::IDENTITY, Color::WHITE, false);
        Self::new(quad, key, space, pixel_from_point.translation + outline.offset)
    }

    /// Its centre and its axes in pixels, as `place_in` in the shaders finds them.
    #[inline(always)]
    fn placed(&self) -> (Vec2, Mat2) {
        let [a, b, c, d] = self.space[0].map(f32::from_bits);
        let axis = |axis: Vec2| Vec2::new(a * axis.x + c * axis.y, b * axis.x + d * axis.y);
        let center = Vec2::new(f32::from_bits(self.space[1][0]), f32::from_bits(self.space[1][1]));
        let (axes, may_snap) = cfg_select! {
            feature = "shapes" => (self.quad.enclosure().0, self.quad.may_snap()),
            _ => (self.quad.axes, true),
        };
        let (x_axis, y_axis) = (axis(axes[0]), axis(axes[1]));
        if let Some(pin) = self.quad.pin() {
            let size = (Vec2::new(x_axis.x, y_axis.y) + 0.5).floor();
            let origin = (center - (0.5 + crate::shader::TIE_BREAK as f32)).ceil();
            return (origin + pin + size * 0.5, Mat2::from_diagonal(size));
        }
        if self.space[1][3] & 1 == 0 || !may_snap || x_axis.y != 0.0 || y_axis.x != 0.0 {
            return (center, Mat2::from_cols(x_axis, y_axis));
        }
        let size = Vec2::new(x_axis.x, y_axis.y);
        let sides = Area::covered_by(center - size.abs() * 0.5, center + size.abs() * 0.5).sides();
        (
            sides.xy().midpoint(sides.zw()),
            Mat2::from_diagonal((sides.zw() - sides.xy()).max(Vec2::ZERO) * size.signum()),
        )
    }

    /// The pixels that it may touch. If it is an upright and untrimmed sprite, it touches them all.
    #[inline]
    pub fn bounds(&self, textures: &Textures) -> Area {
        let (center, axes) = self.placed();
        let reach = (axes.x_axis.abs() + axes.y_axis.abs()) * 0.5;
        if axes.determinant() == 0.0 {
            return Area::NONE;
        }
        #[cfg(feature = "shapes")]
        if self.key.is_shape() {
            let reach = reach + self.quad.enclosure().1;
            return Area::touching(center - reach, center + reach);
        }
        if !self.quad.is_trimmed() && !self.key.is_coated() && (axes.x_axis.y, axes.y_axis.x) == (0.0, 0.0) {
            return Area::covered_by(center - reach, center + reach);
        }
        // A trimmed edge fades over half a texel, and a piece may show only one.
        let texels = if self.quad.detail == 0 {
            unpacked(textures.entry(self.quad.frame)[1]).min_element()
        } else {
            1.0
        };
        let reach = reach * if self.quad.is_trimmed() { 1.0 + 1.0 / texels.max(1.0) } else { 1.0 } + 1.5;
        Area::touching(center - reach, center + reach)
    }

    /// Its texture as a picture, and its tint, if reading that within its bounds gives just what drawing it would.
    #[inline]
    pub fn direct(&self, textures: &Textures) -> Option<(View, Vec4)> {
        let (center, axes) = self.placed();
        if self.key.state() != Tier::Plain as u32 || axes.determinant().abs() < 1e-6 {
            return None;
        }
        let [origin, size, layer, _] = textures.entry(self.quad.frame);
        let (origin, size) = (unpacked(origin), unpacked(size));
        let scale = size / Vec2::new(axes.x_axis.x, axes.y_axis.y);
        let view = View {
            origin: Origin::Texture(self.key.binding()),
            layer: (layer & 0xffff) as f32,
            scale,
            offset: origin + size * 0.5 - center * scale,
            limits: (origin + 0.5, origin + size - 0.5).into(),
        };
        let [own, space] = [self.quad.color, self.space[1][2].to_le_bytes()].map(|[r, g, b, a]| {
            if r & g & b & a == u8::MAX { Vec4::ONE } else { premultiplied(Color::new(r, g, b, a)) }
        });
        let tint = own * space;
        Some((view, if self.quad.is_additive() { tint.with_w(0.0) } else { tint }))
    }

    #[inline(always)]
    pub fn moved(mut self, by: IVec2) -> Self {
        let shifted = |bits: u32, by: i32| (f32::from_bits(bits) + by as f32).to_bits();
        (self.space[1][0], self.space[1][1]) =
            (shifted(self.space[1][0], by.x), shifted(self.space[1][1], by.y));
        self
    }
}

#[inline(always)]
fn unpacked(pair: u32) -> Vec2 {
    Vec2::new((pair & 0xffff) as f32, (pair >> 16) as f32)
}
