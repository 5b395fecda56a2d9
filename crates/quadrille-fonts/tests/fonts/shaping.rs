use quadrille_fonts::samples::*;

use crate::support::*;

#[test]
fn advances_are_unhinted_and_kerned() {
    let face = &mut *regular(LATIN);
    assert_eq!(width(face, "A"), 1401.0 / 2048.0);
    assert!(width(face, "AV") < width(face, "A") + width(face, "V") - 0.05);
}

#[test]
fn spacing_undoes_optional_ligatures_only() {
    let face = &mut *regular(LATIN);
    assert_eq!(starts(&shape(face, "fin")), [0, 2]);
    assert_eq!(starts(&shape_with(face, "fin", false, true)), [0, 1, 2]);
    assert_eq!(starts(&shape(face, "fin")), [0, 2]);
    assert_eq!(shape_with(face, "لا", true, true).len(), 1);

    let inter = &mut *regular(VARIABLE);
    assert_ne!(ids(&shape(inter, "A:B")), ids(&shape_with(inter, "A:B", false, true)));
}

#[test]
fn backward_text_is_reversed_and_mirrored() {
    let face = &mut *regular(LATIN);
    let glyphs = shape_backward(face, "(אב");
    assert_eq!(starts(&glyphs), [3, 1, 0]);
    assert_eq!(glyphs[2].id, only_glyph(face, ")"));
}

#[test]
fn arabic_letters_join() {
    let face = &mut *regular(LATIN);
    let mut forms = ids(&shape_backward(face, "ببب"));
    forms.push(only_glyph(face, "ب"));
    forms.sort();
    forms.dedup();
    assert_eq!(forms.len(), 4);
}

#[test]
fn each_script_of_a_word_is_shaped_by_its_own_rules() {
    let face = &mut *regular(LATIN);
    let apart = [shape_backward(face, "ببب"), shape_backward(face, "אב")].concat();
    assert_eq!(ids(&shape_backward(face, "אבببب")), ids(&apart));
}

#[test]
fn reordered_glyphs_stand_for_their_whole_cluster() {
    let face = &mut *regular(DEVANAGARI);
    let glyphs = shape(face, "किम");
    assert_eq!(starts(&glyphs), [0, 0, 6]);
    assert_eq!(glyphs[1].id, only_glyph(face, "क"));
    assert!(starts(&shape(face, "स्ते")).iter().all(|&start| start == 0));
}

#[test]
fn a_mark_over_a_capital_is_raised() {
    let glyphs = shape(&mut *regular(REGULAR), "Q\u{301}");
    assert_eq!(glyphs[1].advance, 0.0);
    assert!(glyphs[1].offset[1] < -0.1, "{glyphs:?}");
}

#[test]
fn ignorable_characters_are_always_had_and_never_seen() {
    let face = &mut *regular(OTF);
    for text in
        ["\u{AD}", "\u{200B}", "\u{200D}", "\u{2066}", "\u{3164}", "\u{FE0F}", "\u{FEFF}", "\u{E0067}"]
    {
        assert!(face.has(text) && face.has(&format!("a{text}")), "{text:?}");
        assert!(shape(face, text).iter().all(|glyph| glyph.advance == 0.0 && face.ink(glyph.id).is_none()));
    }
}

#[test]
fn a_face_has_exactly_what_it_shapes_without_a_box() {
    let letters = (0x20..0x530).chain(0x1E00..0x2030).chain(0x2120..0x2130).filter_map(char::from_u32);
    let marked = ["a", "o", "ơ", "ê", "α", "и"].into_iter().flat_map(|base| {
        ["\u{301}", "\u{306}", "\u{31B}", "\u{323}", "\u{302}\u{323}", "\u{345}"]
            .map(|mark| format!("{base}{mark}"))
    });
    let clusters: Vec<_> = letters.map(String::from).chain(marked).collect();
    for path in [OTF, CHINESE, THAI] {
        let face = &mut *regular(path);
        for cluster in &clusters {
            let is_drawn = !ids(&shape(face, cluster)).contains(&0);
            assert_eq!(face.has(cluster), is_drawn, "{cluster:?} in {path}");
        }
    }
}

#[test]
fn a_face_has_what_it_can_compose_or_decompose() {
    let characters = open(CHINESE).characters();
    assert!(!characters.contains(&'\u{1112}') && regular(CHINESE).has("\u{1112}\u{1161}\u{11AB}"));

    let characters = open(OTF).characters();
    let face = &mut *regular(OTF);
    assert!(('\u{1E00}'..'\u{2200}').any(|letter| {
        letter.is_alphabetic() && !characters.contains(&letter) && face.has(&letter.to_string())
    }));
}

#[test]
fn an_emoji_sequence_is_one_glyph() {
    let face = &mut *regular(EMOJI);
    for text in ["👨‍👩‍👧", "🇯🇵", "👍🏽", "1️⃣", "❤️"] {
        assert!(face.has(text));
        assert_ne!(only_glyph(face, text), 0);
    }
}
