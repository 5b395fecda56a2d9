//! Aseprite's blend modes, by their numbers in its files. The first 16 are those of W3C Compositing and Blending.

use glam::{Vec3, Vec4, Vec4Swizzles};

/// RGBA, with straight alpha.
pub(super) type Pixel = [u8; 4];

#[inline]
pub(super) fn blend(below: Pixel, above: Pixel, opacity: f32, mode: u16) -> Pixel {
    match above[3] {
        0 => below,
        255 if opacity == 1.0 && mode == 0 => above,
        _ => {
            let [base, top] = [below, above].map(|pixel| Vec4::from(pixel.map(f32::from)) / 255.0);
            let (cover, mixed) = (top.w * opacity, top.xyz().lerp(mix(base.xyz(), top.xyz(), mode), base.w));
            let sum = base.xyz().extend(1.0) * (base.w * (1.0 - cover)) + mixed.extend(1.0) * cover;
            let straight = (sum.xyz() / sum.w.max(1e-9)).extend(sum.w);
            (straight * 255.0 + 0.5).to_array().map(|channel| channel as u8)
        }
    }
}

fn mix(base: Vec3, top: Vec3, mode: u16) -> Vec3 {
    let each =
        |mix: fn(f32, f32) -> f32| Vec3::from([0, 1, 2].map(|at| mix(base[at], top[at]).clamp(0.0, 1.0)));
    match mode {
        1 => base * top,
        2 => base + top - base * top,
        3 => each(|base, top| hard_light(top, base)),
        4 => base.min(top),
        5 => base.max(top),
        6 => each(|base, top| quotient(base, 1.0 - top)),
        7 => each(|base, top| 1.0 - quotient(1.0 - base, top)),
        8 => each(hard_light),
        9 => each(soft_light),
        10 => (base - top).abs(),
        11 => base + top - 2.0 * base * top,
        12 => with_luminosity(with_saturation(top, base), base),
        13 => with_luminosity(with_saturation(base, top), base),
        14 => with_luminosity(top, base),
        15 => with_luminosity(base, top),
        16 => each(|base, top| base + top),
        17 => each(|base, top| base - top),
        18 => each(quotient),
        _ => top,
    }
}

fn quotient(dividend: f32, divisor: f32) -> f32 {
    dividend / divisor.max(1e-6)
}

fn hard_light(base: f32, top: f32) -> f32 {
    if top <= 0.5 { 2.0 * base * top } else { 1.0 - 2.0 * (1.0 - base) * (1.0 - top) }
}

fn soft_light(base: f32, top: f32) -> f32 {
    let lifted = if base <= 0.25 { ((16.0 * base - 12.0) * base + 4.0) * base } else { base.sqrt() };
    base + (2.0 * top - 1.0) * if top <= 0.5 { base * (1.0 - base) } else { lifted - base }
}

fn with_saturation(color: Vec3, like: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * quotient(spread(like), spread(color))
}

fn with_luminosity(color: Vec3, like: Vec3) -> Vec3 {
    const WEIGHTS: Vec3 = Vec3::new(0.3, 0.59, 0.11);
    let (grey, tinge) = (like.dot(WEIGHTS), color - color.dot(WEIGHTS));
    // It is made greyer until it can be shown.
    let room = quotient(grey, -tinge.min_element()).min(quotient(1.0 - grey, tinge.max_element()));
    grey + tinge * room.min(1.0)
}
