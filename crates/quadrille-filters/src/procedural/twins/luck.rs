//! The twin of `parts/luck.wgsl`.

use glam::{DVec3, DVec4};

use super::Numbers;

const STRIDES: [u32; 4] = [0x8e21_b9f5, 0x3d6c_47a3, 0xc159_2e6b, 0x67b3_d91d];

pub fn read_seed(numbers: &mut Numbers<'_>) -> u32 {
    (numbers.whole() | numbers.whole() << 16).wrapping_mul(0x9e37_79b9)
}

/// The seed of the next octave.
pub fn next_seed(seed: u32) -> u32 {
    seed.wrapping_add(0x632b_e5ab)
}

/// That of a lattice point, given as a coordinate and a period for each axis.
pub fn luck(seed: u32, axes: impl IntoIterator<Item = (f64, f64)>) -> u32 {
    let key = axes.into_iter().zip(STRIDES).fold(seed, |key, ((cell, period), stride)| {
        key.wrapping_add(((cell - (cell / period).floor() * period) as u32).wrapping_mul(stride))
    });
    let once = (key ^ key >> 16).wrapping_mul(0x21f0_aaad);
    (once ^ once >> 15).wrapping_mul(0x735a_2d97)
}

/// From -0.5 to 0.5, from the bits below the first `skipped`.
pub fn swing(luck: u32, skipped: usize) -> f64 {
    f64::from((luck << skipped).cast_signed()) / 4_294_967_296.0
}

pub fn packed_normal(normal: DVec3) -> DVec4 {
    ((normal * 127.0 + 128.0) / 255.0).extend(1.0)
}
