//! The filters that are made from a blurred copy of a picture.

use glam::{DVec2, IVec2, Vec2, Vec4};
use quadrille_scene::{BackdropBlur, Blur, DropShadow, Edges, Glow, TiltShift};

use super::Turn;
use super::halos::halo_of_sprite;
use crate::canvas::premultiplied;
use crate::effects::area::{Area, Frame};
use crate::effects::blur::{Band, Blurring, COARSE, FINE, Gaussian};
use crate::effects::chain::Chain;
use crate::effects::graph::View;
use crate::effects::join::SnippetId;
use crate::effects::segment::Step;

/// Over this share of a tilt-shift's falloff the sharp picture fades into the shrunken one, which is about that
/// blurred already. Over the rest the blur widens.
const FADING_SHARE: f32 = 0.25;

/// What is to be blurred, and how.
struct Request {
    sigma: DVec2,
    least_texels: f32,
    edges: Edges,
    band: Option<Band>,
    /// The pixels of the blurred copy that will be read.
    output: Area,
}

impl Request {
    #[inline]
    fn new(sigma: DVec2, turn: &Turn) -> Self {
        Self {
            sigma,
            least_texels: FINE,
            edges: Edges::Extend,
            band: None,
            output: turn.bounds.within(&turn.need),
        }
    }

    /// A blurred copy of the chain's picture, if the filter is on.
    fn run(&self, turn: &Turn, chain: &mut Chain<'_, '_>) -> Option<View> {
        chain.foresee_blur();
        chain.close();
        let picture = turn.is_on.then(|| chain.settle())?;
        let gaussian = Gaussian::new(self.sigma, &chain.frame.linear);
        let (mut source, mut input) = (picture.view, picture.bounds.within(&chain.need).grown(IVec2::ONE));
        if self.edges == Edges::Clamp {
            (source, input) = (source.clamped_to(&chain.frame.area()), input.within(&chain.frame.area()));
        }
        let output = self.output.within(&picture.bounds.grown(gaussian.reach()));
        let anchor = chain.anchor();
        Some(chain.blur(
            source,
            &Blurring { gaussian, least_texels: self.least_texels, input, output, anchor, band: self.band },
        ))
    }
}

pub(super) fn blur(blur: &Blur, turn: &Turn, chain: &mut Chain<'_, '_>) {
    if let Some(view) = (Request { edges: blur.edges, ..Request::new(blur.sigma, turn) }).run(turn, chain) {
        (chain.picture.view, chain.picture.has_rim) = (view, blur.edges == Edges::Extend);
    }
}

pub(super) fn tilt_shift(tilt: &TiltShift, turn: &Turn, chain: &mut Chain<'_, '_>) {
    // Distances from the band are in heights of the frame, which need not be square.
    let size = chain.frame.size().as_vec2();
    let normal = quadrille_scene::display::direction(tilt.angle).perp().as_vec2() * size / size.y;
    let (offset, half_width) = (-normal.dot(tilt.center.as_vec2()), tilt.band.max(0.0) as f32 / 2.0);
    let falloff = tilt.falloff.max(1e-3) as f32;
    let (fading, widening) = (falloff * FADING_SHARE, falloff * (1.0 - FADING_SHARE));

    let point_from_pixel = chain.frame.point_from_pixel();
    let band = Band {
        gradient: point_from_pixel.matrix2.transpose() * normal / widening,
        offset: (normal.dot(point_from_pixel.translation) + offset) / widening,
        half_width: half_width / widening,
        start: (half_width + fading) / widening,
    };
    let is_sound = (band.gradient.abs().element_sum() + band.offset.abs() + band.start) < 1e9
        && band.gradient != Vec2::ZERO;
    let request = Request {
        edges: tilt.edges,
        band: is_sound.then_some(band),
        ..Request::new(DVec2::splat(tilt.sigma), turn)
    };
    let blurred = request.run(turn, chain);
    let parameters = [Vec4::new(normal.x, normal.y, offset, half_width) / fading];
    chain.add(&Step::new(SnippetId::TILT_SHIFT, &parameters, is_sound).reading(blurred));
    chain.picture.has_rim &= !turn.is_on || tilt.edges == Edges::Extend;
}

#[inline]
pub(super) fn glow(glow: &Glow, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let strengths =
        Vec4::new(glow.outer_strength as f32, glow.inner_strength as f32, f32::from(!glow.knockout), 0.0);
    let sigma = DVec2::splat(glow.sigma());
    chain.foresee_blur();
    chain.close();
    let is_on = turn.is_on && strengths.abs().element_sum() < 1e9;
    let halo = match is_on.then(|| halo_of_sprite(Gaussian::new(sigma, &chain.frame.linear), chain)).flatten()
    {
        Some(halo) => {
            (chain.picture.gate, chain.picture.has_rim) = (Some(chain.picture.bounds), true);
            Some(halo)
        }
        None => Request { least_texels: COARSE, ..Request::new(sigma, turn) }.run(turn, chain),
    };
    chain.add(&Step::new(SnippetId::GLOW, &[premultiplied(glow.color), strengths], true).reading(halo));
}

/// In whole pixels, so that a sharp shadow is as crisp as what casts it.
pub(super) fn offset_of(shadow: &DropShadow, frame: &Frame) -> IVec2 {
    (frame.linear * shadow.offset.as_vec2()).round().as_ivec2().clamp(Area::ALL.min, Area::ALL.max)
}

pub(super) fn drop_shadow(shadow: &DropShadow, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let (offset, request) = (offset_of(shadow, &chain.frame), Request::new(DVec2::splat(shadow.sigma), turn));
    let blurred = Request { output: request.output.moved(-offset), ..request }.run(turn, chain);
    let moved = blurred.map(|view| View { offset: view.offset - offset.as_vec2() * view.scale, ..view });
    let parameters = [premultiplied(shadow.color), Vec4::splat(f32::from(!shadow.shadow_only))];
    chain.add(&Step::new(SnippetId::DROP_SHADOW, &parameters, true).reading(moved));
}

pub(super) fn backdrop_blur(blur: &BackdropBlur, turn: &Turn, chain: &mut Chain<'_, '_>) {
    chain.foresee_blur();
    let gaussian = Gaussian::new(DVec2::splat(blur.sigma), &chain.frame.linear);
    let other = chain.backdrop.filter(|_| turn.is_on).and_then(|backdrop| {
        let output = turn.bounds.within(&turn.need).within(&backdrop.area);
        let input = output.grown(gaussian.reach()).within(&backdrop.area);
        let blurring =
            Blurring { gaussian, least_texels: FINE, input, output, anchor: IVec2::ZERO, band: None };
        let view = (!output.is_empty()).then(|| chain.blur(backdrop.view.clamped_to(&input), &blurring))?;
        (view.origin != backdrop.view.origin).then_some((view, f32::from(backdrop.is_opaque)))
    });
    let gain = [Vec4::splat(blur.solid_alpha.max(1e-3).recip() as f32)];
    chain.add(&Step { other, ..Step::new(SnippetId::BACKDROP_BLUR, &gain, other.is_some()) });
}
