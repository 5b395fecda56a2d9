//! The filters that are one step.

use glam::{Vec3, Vec4, Vec4Swizzles};
use quadrille_scene::{Barrel, ColorMatrix, Fxaa, Vignette, VignetteMode};

use super::Turn;
use crate::effects::chain::Chain;
use crate::effects::join::SnippetId;
use crate::effects::segment::Step;

#[inline]
pub(super) fn color_matrix(matrix: &ColorMatrix, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let [red, green, blue, alpha] = matrix.effective_rows();
    let row = |[red, green, blue, _, constant]: [f32; 5]| Vec4::new(red, green, blue, constant);
    let parameters =
        [row(red), row(green), row(blue), row(alpha), Vec4::new(red[3], green[3], blue[3], alpha[3])];
    let lean = Some((SnippetId::COLOR_GRADE, parameters[3] == Vec4::ZERO && parameters[4] == Vec4::W));
    chain.grow(turn.bounds);
    chain.add(&Step { lean, ..Step::new(SnippetId::COLOR_MATRIX, &parameters, turn.is_on) });
}

pub(super) fn vignette(vignette: &Vignette, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let Vignette { center, inner_radius, radius, strength, color, mode } = *vignette;
    let ring = (center.as_vec2(), inner_radius as f32, (radius - inner_radius).max(1e-6).recip() as f32);
    let color = Vec4::from(color.to_floats());
    let (gain, lift) = match mode {
        VignetteMode::Normal => (Vec3::ZERO, color),
        VignetteMode::Add => (Vec3::ONE, color),
        VignetteMode::Multiply => (color.xyz(), Vec4::ZERO),
        VignetteMode::Screen => (1.0 - color.xyz(), color),
    };
    let parameters = [ring.into(), gain.extend(strength.clamp(0.0, 1.0) as f32 * color.w), lift];
    chain.add(&Step::new(SnippetId::VIGNETTE, &parameters, turn.is_on));
}

pub(super) fn barrel(barrel: &Barrel, turn: &Turn, chain: &mut Chain<'_, '_>) {
    let axes = chain.frame.pixel_from_point.matrix2.to_cols_array();
    let parameters = [Vec4::splat(barrel.amount.clamp(0.0, 64.0) as f32), axes.into()];
    chain.add(&Step::new(SnippetId::BARREL, &parameters, turn.is_on));
}

pub(super) fn fxaa(fxaa: &Fxaa, turn: &Turn, chain: &mut Chain<'_, '_>) {
    chain.add(&Step::new(
        SnippetId::FXAA,
        &[Vec4::splat(fxaa.threshold.clamp(1e-3, 1.0) as f32)],
        turn.is_on,
    ));
}
