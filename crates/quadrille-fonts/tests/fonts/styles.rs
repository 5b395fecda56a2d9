use quadrille_fonts::samples::{self, *};
use quadrille_fonts::{Axis, FontFile, OPTICAL_SIZE, Typeface};

use crate::support::*;

fn letter(font: &FontFile, text: &str, weight: u16, is_italic: bool) -> Picture {
    Picture::of(&mut *font.face(weight, is_italic), text, 64, 0.0)
}

#[test]
fn a_combined_family_uses_its_own_bold_and_italic() {
    let family = FontFile::combined(&[BOLD, ITALIC, REGULAR].map(open));
    for (weight, is_italic, path) in [(400, false, REGULAR), (700, false, BOLD), (400, true, ITALIC)] {
        assert!(letter(&family, "a", weight, is_italic) == letter(&open(path), "a", 400, false), "{path}");
    }
    // Slant counts for more than weight.
    assert!(letter(&family, "a", 700, true) == letter(&open(ITALIC), "a", 700, false));
}

#[test]
fn weights_are_matched_as_in_css() {
    let of_weight = |path, weight: u16| {
        let font = samples::read(path);
        let class = table(&font, "OS/2").1.start + 4;
        embedded(&patched(font, class, &weight.to_be_bytes()))
    };
    // The weight asked for, the one that must win, and a rival that is at least as near.
    for (wanted, winner, rival) in
        [(400, 500, 380), (500, 100, 510), (450, 300, 550), (390, 100, 400), (510, 900, 500)]
    {
        let family = FontFile::combined(&[of_weight(OTF, rival), of_weight(LATIN, winner)]);
        assert_eq!(width(&mut *family.face(wanted, false), "A"), 1401.0 / 2048.0, "at {wanted}");
    }
}

#[test]
fn a_missing_bold_is_imitated_with_square_corners_and_the_same_advances() {
    for font in [LATIN, OTF].map(open) {
        let (plain, bold) = (&mut *font.face(500, false), &mut *font.face(600, false));
        assert_eq!(shape(plain, "Wavy"), shape(bold, "Wavy"));
        let glyph = only_glyph(plain, "I");
        let [left, top, right, bottom] = plain.ink(glyph).unwrap().map(f64::from);
        let expected = (right - left + 0.039) * (bottom - top + 0.039) * 200.0 * 200.0;
        assert_near(Picture::of(bold, "I", 200, 0.0).area(), expected, 6.0);
    }
}

#[test]
fn a_missing_italic_is_imitated_by_leaning() {
    let font = open(LATIN);
    let (upright, italic) = (&mut *font.face(400, false), &mut *font.face(400, true));
    assert_eq!(shape(upright, "Wavy"), shape(italic, "Wavy"));
    let glyph = only_glyph(upright, "I");
    let [left, top, right, bottom] = upright.ink(glyph).unwrap();
    assert_eq!(italic.ink(glyph), Some([left, top, right - top / 4.0, bottom]));
}

#[test]
fn a_variable_font_is_varied_and_not_imitated() {
    let font = open(VARIABLE);
    let widths = [100, 400, 401, 900].map(|weight| width(&mut *font.face(weight, false), "minimum"));
    assert!(widths.is_sorted_by(|a, b| a < b), "{widths:?}");
    let fixed = font.with_variations(&[("wght", 800.0), ("slnt", -10.0)]).unwrap();
    assert!(letter(&font, "a", 800, true) == letter(&fixed, "a", 100, false));
    assert!(letter(&font, "a", 800, true) != letter(&font, "a", 800, false));
}

#[test]
fn a_fixed_axis_outlasts_the_style_asked_for() {
    let font = open(VARIABLE);
    let fixed = font.with_variations(&[("wght", 200.0)]).unwrap().with_variations(&[("slnt", 0.0)]).unwrap();
    assert!(letter(&fixed, "a", 900, true) == letter(&font, "a", 200, false));
}

#[test]
fn cff2_outlines_vary() {
    let font = embedded(font_test_data::CANTARELL_VF_TRIMMED);
    assert!(letter(&font, "i", 800, false).area() > 2.0 * letter(&font, "i", 100, false).area());
}

#[test]
fn the_optical_size_is_that_of_body_text() {
    let font = embedded(font_test_data::AMSTELVAR_AVAR2_A);
    let at_size = |size| letter(&font.with_variations(&[("opsz", size)]).unwrap(), "A", 400, false);
    let default = font.axes().into_iter().find(|axis| axis.tag == "opsz").unwrap().default;
    assert!(letter(&font, "A", 400, false) == at_size(OPTICAL_SIZE));
    assert!(letter(&font, "A", 400, false) != at_size(default));
}

#[test]
fn a_wrong_axis_is_refused_with_the_right_ones() {
    let font = open(VARIABLE);
    assert_eq!(font.axes()[0], Axis { tag: "wght".into(), min: 100.0, default: 400.0, max: 900.0 });
    let refusal =
        |font: &FontFile, axis, value| font.with_variations(&[(axis, value)]).unwrap_err().to_string();
    assert_eq!(refusal(&font, "weight", 1.0), r#"the font has no axis "weight"; it has wght, slnt"#);
    assert_eq!(refusal(&font, "wght", f32::NAN), r#"the axis "wght" cannot be set to NaN"#);
    assert!(refusal(&open(OTF), "wght", 1.0).ends_with("it is not a variable font"));
}
