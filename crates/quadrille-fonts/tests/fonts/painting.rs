use std::f64::consts::PI;

use quadrille_fonts::samples::*;
use quadrille_fonts::{Brush, Typeface};

use crate::support::*;

const HUGE: f64 = 1e6;

#[test]
fn a_rectangle_covers_its_area_at_any_size_and_grows_round_corners() {
    let face = &mut *regular(LATIN);
    let glyph = only_glyph(face, "I");
    let [left, top, right, bottom] = face.ink(glyph).unwrap().map(f64::from);
    for (em, growth) in [(9, 0.0), (100, 0.0), (16, 0.25), (100, 30.0)] {
        let (width, height) = ((right - left) * f64::from(em), (bottom - top) * f64::from(em));
        let expected = width * height + 2.0 * (width + height) * growth + PI * growth * growth;
        let picture = Picture::of(face, "I", em, growth);
        assert!(picture.is_white());
        assert_near(picture.area(), expected, expected / 200.0);
    }
}

#[test]
fn ink_is_the_box_around_what_is_painted() {
    for (path, text) in [(LATIN, "g"), (OTF, "Q"), (VARIABLE, "å"), (CHINESE, "字"), (ARABIC, "ع")] {
        let face = &mut *open(path).face(700, true);
        let glyph = only_glyph(face, text);
        for (painted, ink) in
            Picture::of(face, text, 128, 0.0).bounds().into_iter().zip(face.ink(glyph).unwrap())
        {
            assert_near(ink * 128.0, painted, 1.3);
        }
    }
    let face = &mut *regular(LATIN);
    let space = only_glyph(face, " ");
    assert_eq!([face.ink(space), face.ink(u32::MAX)], [None; 2]);
}

#[test]
fn overlapping_contours_are_filled_and_counters_are_not() {
    // The cedilla is a contour of its own, which runs up into the letter.
    let face = &mut *regular(VARIABLE);
    let (plain, marked) = (Picture::of(face, "C", 200, 0.0), Picture::of(face, "Ç", 200, 0.0));
    assert!(plain.pixels.iter().zip(&marked.pixels).all(|(plain, marked)| marked[3] >= plain[3]));
    assert_eq!(Picture::of(face, "O", 64, 2.0).at_ems(0.38, -0.36)[3], 0);
}

#[test]
fn windows_join_up_into_the_whole_glyph() {
    let layered = embedded(font_test_data::COLRV0V1);
    for (font, text) in [(open(OTF), "g"), (open(EMOJI), "🦀"), (layered, "\u{F0E00}")] {
        for growth in [0.0, 5.5] {
            let face = &mut *font.face(400, true);
            let (glyph, whole) = (only_glyph(face, text), Picture::of(face, text, 60, growth));
            assert!(whole.area() > 200.0);
            for (left, top) in [(0, 0), (50, 0), (0, 60), (50, 60)] {
                let origin =
                    [whole.brush.origin[0] - f64::from(left), whole.brush.origin[1] - f64::from(top)];
                let part = Picture::paint(face, glyph, Brush { size: [50, 60], origin, ..whole.brush });
                for (x, y) in (0..50).flat_map(|x| (0..60).map(move |y| (x, y))) {
                    assert_near(part.at(x, y)[3], whole.at(left + x, top + y)[3].into(), 3.0);
                }
            }
        }
    }
}

#[test]
fn the_corner_of_a_huge_glyph_is_exact() {
    let face = &mut *regular(LATIN);
    let glyph = only_glyph(face, "I");
    let [left, top, ..] = face.ink(glyph).unwrap().map(|edge| f64::from(edge) * HUGE);
    let brush = Brush { size: [256; 2], origin: [128.25 - left, 128.0 - top], em: HUGE, growth: 0.0 };
    let picture = Picture::paint(face, glyph, brush);
    assert_eq!([127, 128, 129].map(|x| picture.at(x, 200)[3]), [0, 191, 255]);

    let grown = Picture::paint(face, glyph, Brush { growth: 100.0, ..brush });
    assert_near(grown.area(), 127.75 * 128.0 + 100.0 * (127.75 + 128.0) + PI * 2500.0, 2.0);
}

#[test]
fn the_curve_of_a_huge_glyph_lies_on_its_ink_however_far_it_grows() {
    let face = &mut *regular(LATIN);
    let glyph = only_glyph(face, "O");
    // The top of the letter, in the font's units.
    let [x, y] = [807.0, -1520.0].map(|units| units / 2048.0 * HUGE);
    for growth in [0.0, 40.0, 50_000.0] {
        let brush = Brush { size: [256; 2], origin: [128.0 - x, 128.0 + growth - y], em: HUGE, growth };
        let picture = Picture::paint(face, glyph, brush);
        assert_near(picture.area(), 256.0 * 128.0, 20.0);
        assert_eq!([picture.at(128, 127)[3], picture.at(128, 129)[3]], [0, 255]);
    }
}

#[test]
fn a_window_far_from_any_edge_is_empty_or_full() {
    let face = &mut *regular(LATIN);
    let glyph = only_glyph(face, "O");
    for (x, growth, expected) in [(0.1, 0.0, 256.0), (0.4, 0.0, 0.0), (0.4, 0.1, 0.0), (0.4, 0.3, 256.0)] {
        let brush =
            Brush { size: [16; 2], origin: [-x * HUGE, 0.36 * HUGE], em: HUGE, growth: growth * HUGE };
        assert_eq!(Picture::paint(face, glyph, brush).area(), expected, "at {x}, grown by {growth}");
    }
}

#[test]
fn any_brush_gives_a_picture_of_its_size() {
    let layered = embedded(font_test_data::COLRV0V1);
    let sound = Brush { size: [5, 4], origin: [0.0, 4.0], em: 6.0, growth: 0.0 };
    for (font, text) in [(open(LATIN), "g"), (open(EMOJI), "🦀"), (layered, "\u{F0200}")] {
        let face = &mut *font.face(700, true);
        let glyph = only_glyph(face, text);
        Picture::paint(face, glyph, Brush { size: [0, 3], ..sound });
        for odd in [0.0, -1.0, 1e-300, 1e18, 1e150, f64::MAX, f64::INFINITY, f64::NAN] {
            Picture::paint(face, glyph, Brush { em: odd, ..sound });
            Picture::paint(face, glyph, Brush { growth: odd, ..sound });
            Picture::paint(face, glyph, Brush { origin: [odd, -odd], growth: 1.0, ..sound });
            Picture::paint(face, glyph, Brush { em: odd, growth: odd, ..sound });
        }
    }
}
