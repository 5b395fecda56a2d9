//! The bitmap font of the text scenes, as `bench/scenes/pixel-font.ts` has it.

use glam::{UVec2, uvec2};

/// Seven rows of four dots, a hexadecimal digit to a row.
pub const PATTERNS: [(char, u32); 15] = [
    ('0', 0x69b_d996),
    ('1', 0x262_2227),
    ('2', 0x691_248f),
    ('3', 0xe11_611e),
    ('4', 0x999_f111),
    ('5', 0xf8e_1196),
    ('6', 0x688_e996),
    ('7', 0xf11_2444),
    ('8', 0x699_6996),
    ('9', 0x699_7116),
    ('S', 0x788_611e),
    ('c', 0x007_8887),
    ('e', 0x006_9f87),
    ('o', 0x006_9996),
    ('r', 0x00b_c888),
];
/// Each of these is a pixel closer.
pub const KERNED: [&[u8; 2]; 8] = [b"Sc", b"re", b"11", b"17", b"21", b"41", b"71", b"74"];
/// A dot is two texels a side, and a glyph has one clear texel all round.
pub const CELL: UVec2 = uvec2(10, 16);
pub const SPACE_ADVANCE: f32 = 4.0;
pub const SIZE: f32 = 16.0;
pub const LINE_HEIGHT: f32 = 20.0;
pub const BASE: f32 = 15.0;

/// Whether a texel of the page, on which the glyphs stand in one row, is white.
pub fn is_inked(x: u32, y: u32) -> bool {
    let (_, pattern) = PATTERNS[(x / CELL.x) as usize];
    let [column, row] = [x % CELL.x, y].map(|texel| texel.wrapping_sub(1) / 2);
    column < 4 && row < 7 && pattern >> (27 - 4 * row - column) & 1 == 1
}
