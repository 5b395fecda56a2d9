//! The layered glyphs are those of a font that was made to test `COLR`, at its private code points.

use std::f64::consts::PI;

use font_test_data::{COLRV0V1, NOTO_HANDWRITING_SBIX};
use quadrille_fonts::samples::*;
use quadrille_fonts::{Brush, Typeface};

use crate::support::*;

#[track_caller]
fn assert_colour(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 12), "{found:?} is not {expected:?}");
}

#[test]
fn an_image_keeps_its_colour_and_area_when_shrunk_or_enlarged() {
    let face = &mut *regular(EMOJI);
    let native = Picture::of(face, "🔴", 109, 0.0);
    let red = native.at_ems(0.6, -0.3);
    assert!(red[0] > 200 && red[1] < 100 && red[3] == 255, "{red:?}");
    for em in [7, 20, 300] {
        let picture = Picture::of(face, "🔴", em, 0.0);
        assert_near(picture.area() / f64::from(em * em), native.area() / 109.0 / 109.0, 0.02);
        // Straight alpha: the rim is no darker for being faint.
        let rim: Vec<_> = picture.pixels.iter().filter(|pixel| (64..192).contains(&pixel[3])).collect();
        assert!(!rim.is_empty() && rim.iter().all(|pixel| pixel[0] > 190), "at {em}");
    }
}

#[test]
fn an_image_lies_within_its_ink() {
    for (font, text) in [(open(EMOJI), "🔴"), (embedded(NOTO_HANDWRITING_SBIX), "✍")] {
        let face = &mut *font.face(400, false);
        let glyph = only_glyph(face, text);
        let (ink, picture) = (face.ink(glyph).unwrap(), Picture::of(face, text, 64, 0.0));
        assert!(!picture.is_white() && ink[1] < -0.8 && ink[3] > 0.0, "{ink:?}");
        for ((painted, ink), inward) in picture.bounds().into_iter().zip(ink).zip([1.0, 1.0, -1.0, -1.0]) {
            assert_near((painted - f64::from(ink) * 64.0) * inward, 4.0, 5.0);
        }
    }
}

#[test]
fn a_huge_image_is_smooth() {
    let face = &mut *regular(EMOJI);
    let glyph = only_glyph(face, "🔴");
    let small = Picture::of(face, "🔴", 109, 0.0);
    let brush = Brush { size: [256; 2], origin: [-0.6e6, 0.3e6], em: 1e6, growth: 0.0 };
    assert_colour(Picture::paint(face, glyph, brush).at(128, 128), small.at_ems(0.6, -0.3));

    let rim =
        Picture::paint(face, glyph, Brush { size: [1000, 1], origin: [0.0, 3000.0], em: 1e4, growth: 0.0 });
    assert_eq!([rim.at(0, 0)[3], rim.at(999, 0)[3]], [0, 255]);
    assert!(rim.pixels.array_windows().all(|[a, b]| a[3].abs_diff(b[3]) < 8));
}

#[test]
fn a_colour_disc_grows_into_a_wider_white_disc() {
    let face = &mut *regular(EMOJI);
    let glyph = only_glyph(face, "🔴");
    let radius = (Picture::of(face, "🔴", 40, 0.0).area() / PI).sqrt();
    for growth in [0.5, 6.0, 90.0] {
        let grown =
            Picture::paint(face, glyph, Brush { size: [240; 2], origin: [95.0, 134.0], em: 40.0, growth });
        assert!(grown.is_white());
        assert_near((grown.area() / PI).sqrt(), radius + growth, 0.25);
    }
}

#[test]
fn a_huge_layered_glyph_has_a_sharp_edge_and_grows_from_beyond_the_window() {
    let face = &mut *embedded(COLRV0V1).face(400, false);
    // A rectangle whose left side is a tenth of an em from the origin.
    let glyph = only_glyph(face, "\u{F0100}");
    let brush = Brush { size: [64; 2], origin: [32.0 - 1e5, 5e5], em: 1e6, growth: 0.0 };
    let picture = Picture::paint(face, glyph, brush);
    assert_eq!([picture.at(31, 9), picture.at(32, 9)], [[0; 4], [255, 0, 0, 255]]);
    let grown = Picture::paint(face, glyph, Brush { origin: [232.0 - 1e5, 5e5], growth: 200.0, ..brush });
    assert_near(grown.area() / 64.0, 32.0, 0.5);
}

/// The mean colour that Chromium gives each quarter of the em square, in white text of 60 pixels on #464646.
#[test]
fn layers_match_chromium() {
    let face = &mut *embedded(COLRV0V1).face(400, false);
    for (what, text, quarters) in [
        ("a repeating linear gradient", "\u{F0101}", [0x6F146F, 0x6F146F, 0x5D2A5D, 0x5D2A5D]),
        ("a sweep", "\u{F0201}", [0x745780, 0x888884, 0x4D4444, 0x404848]),
        ("a reflected sweep", "\u{F020C}", [0x624181, 0x624180, 0x5B3E3E, 0x5B3E3E]),
        ("a radial gradient", "\u{F0503}", [0xEE6B62, 0xFF0000, 0xFF0000, 0xFF0000]),
        ("a cone", "\u{F0506}", [0x4E5049, 0x9B2727, 0x4E5049, 0x9B2727]),
        ("a scale", "\u{F0302}", [0x534C45, 0x44444A, 0x46454A, 0x44444A]),
        ("a rotation", "\u{F0700}", [0x4F4A46, 0x44444A, 0x4F4A46, 0x44444A]),
        ("a skew", "\u{F0800}", [0x474649, 0x564D44, 0x44444A, 0x474649]),
        ("source in", "\u{F0A05}", [0x495357, 0x495357, 0x495357, 0x495357]),
        ("exclusive or", "\u{F0A0B}", [0x82762D, 0x5C634E, 0x5C634E, 0x4F6F7A]),
        ("multiply", "\u{F0A17}", [0x878327, 0x627049, 0x627049, 0x557C74]),
        ("hue", "\u{F0A18}", [0x8C8944, 0x677665, 0x677665, 0x5A8291]),
        ("the text's colour", "\u{F0B00}", [0xCBAB6F, 0xCBAB6F, 0x907E5D, 0x907E5D]),
        ("a fading gradient", "\u{F0B01}", [0x9C8356, 0x9C8356, 0x76684F, 0x76684F]),
        ("a clip box", "\u{F0C00}", [0x9A7772, 0x464646, 0x464646, 0x464646]),
        ("version 0", "\u{F0E00}", [0x77533B, 0x7A563B, 0x5B4936, 0x675039]),
    ] {
        let glyph = only_glyph(face, text);
        let origins = [[0.0, 60.0], [-30.0, 60.0], [0.0, 30.0], [-30.0, 30.0]];
        for (origin, expected) in origins.into_iter().zip(quarters.map(u32::to_be_bytes)) {
            let quarter = Picture::paint(face, glyph, Brush { size: [30; 2], origin, em: 60.0, growth: 0.0 });
            for channel in 0..3 {
                let on_grey =
                    |pixel: &[u8; 4]| 70.0 + (f64::from(pixel[channel]) - 70.0) * f64::from(pixel[3]) / 255.0;
                let mean = quarter.pixels.iter().map(on_grey).sum::<f64>() / 900.0;
                assert!(
                    (mean - f64::from(expected[channel + 1])).abs() < 4.0,
                    "{what}: {mean} at {origin:?}"
                );
            }
        }
    }
}

#[test]
fn layers_are_painted_within_their_ink() {
    let font = embedded(COLRV0V1);
    let face = &mut *font.face(400, false);
    for text in font.characters().into_iter().map(String::from) {
        let (glyph, picture) = (only_glyph(face, &text), Picture::of(face, &text, 16, 0.0));
        if picture.area() > 0.0 {
            let [left, top, right, bottom] = face.ink(glyph).unwrap().map(|edge| f64::from(edge) * 16.0);
            let painted = picture.bounds();
            assert!(painted[0] >= left.floor() && painted[1] >= top.floor(), "{text:?}");
            assert!(painted[2] <= right.ceil() && painted[3] <= bottom.ceil(), "{text:?}");
        }
    }
}
