use std::process::Command;

use quadrille_fonts::samples::{self, *};
use quadrille_fonts::{Face, SystemFonts, Typeface};

use crate::support::*;

fn named(list: &str) -> Box<dyn Face> {
    SystemFonts::named(list).face(400, false)
}

fn picture(face: &mut dyn Face, text: &str) -> Picture {
    Picture::of(face, text, 24, 0.0)
}

#[test]
fn families_are_found_in_any_case() {
    assert!(SystemFonts::has_family("Noto Sans Thai") && SystemFonts::has_family("dejavu SANS"));
    assert!(!SystemFonts::has_family("No Such Family") && !SystemFonts::has_family(""));
}

#[test]
fn a_list_is_read_as_css_reads_it() {
    for list in [
        "Cantarell",
        " cantarell , serif",
        r#""No Such, serif", 'Cantarell'"#,
        r#""serif",, Bob's, "a\", serif", Cantarell"#,
    ] {
        assert_eq!(named(list).metrics(), regular(OTF).metrics(), "{list}");
    }
    assert_eq!(named("DejaVu   Sans").metrics(), regular(LATIN).metrics());
    for list in ["", "No Such Family", "\"open", "\\"] {
        assert_eq!(shape(&mut *named(list), "a"), shape(&mut *named("sans-serif"), "a"), "{list}");
    }
}

#[test]
fn generic_families_differ() {
    let mono = &mut *named("monospace");
    assert_eq!(width(mono, "i"), width(mono, "W"));
    let (serif, sans) = (&mut *named("SERIF"), &mut *named("sans-serif"));
    assert!(width(sans, "i") < width(sans, "W") && width(sans, "I") != width(serif, "I"));
}

#[test]
fn each_cluster_takes_the_first_listed_family_that_has_it() {
    let face = &mut *named("Noto Sans Thai, Cantarell, DejaVu Sans");
    assert_eq!(face.metrics(), regular(THAI).metrics());
    for (text, path) in [("ก", THAI), ("a", OTF), ("א", LATIN)] {
        assert!(picture(face, text) == picture(&mut *regular(path), text), "{text}");
    }
    assert_eq!(starts(&shape(face, "aกb")), [0, 1, 4]);
    assert_eq!(starts(&shape_backward(face, "אב!")), [4, 2, 0]);
}

#[test]
fn a_family_uses_its_own_bold_and_italic() {
    for (weight, is_italic, path) in [(700, false, BOLD), (400, true, ITALIC)] {
        let face = &mut *SystemFonts::named("Noto Sans").face(weight, is_italic);
        assert!(picture(face, "a") == picture(&mut *regular(path), "a"), "{path}");
    }
}

#[test]
fn other_scripts_fall_back_on_installed_fonts() {
    let face = &mut *named("Cantarell");
    for (text, path) in [("ع", ARABIC), ("א", HEBREW), ("क", DEVANAGARI), ("ก", THAI)] {
        assert!(picture(face, text) == picture(&mut *regular(path), text), "{text}");
    }
    assert_eq!(width(face, "汉字"), 2.0);
    // The tatweel belongs to no one script, and DejaVu Sans has one too.
    let advances = |face| shape_backward(face, "بـب").iter().map(|glyph| glyph.advance).collect::<Vec<_>>();
    assert_eq!(advances(face), advances(&mut *regular(ARABIC)));
}

#[test]
fn emoji_are_in_colour_and_text_is_not() {
    for list in ["sans-serif", "Noto Sans Thai"] {
        let face = &mut *named(list);
        for text in ["😀", "❤️", "©️", "1️⃣", "🇯🇵", "👍🏽", "👨‍👩‍👧"] {
            assert!(!picture(face, text).is_white(), "{text} in {list}");
        }
        for text in ["1", "#", "©", "❤", "😀\u{FE0E}"] {
            assert!(picture(face, text).is_white() && picture(face, text).area() > 0.0, "{text} in {list}");
        }
    }
    let face = &mut *named("DejaVu Sans");
    assert!(picture(face, "😀").is_white() && !picture(face, "❤️").is_white());
}

#[test]
fn what_no_font_has_is_a_box() {
    let face = &mut *named("DejaVu Sans");
    assert!(face.has("\u{3FFFD}"));
    assert!(picture(face, "\u{3FFFD}") == picture(&mut *regular(LATIN), "\u{3FFFD}"));
    assert!(picture(face, "\u{3FFFD}").area() > 0.0);
    assert_eq!(face.ink(u32::MAX), None);
}

/// The system is scanned once in a process, so this runs itself again in another.
#[test]
fn a_machine_with_no_sound_font_still_draws_latin() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-sound-font");
    let config = format!("{folder}/fonts.conf");
    if std::env::var("FONTCONFIG_FILE").is_ok_and(|path| path == config) {
        assert!(SystemFonts::has_family("Cantarell") && !SystemFonts::has_family("DejaVu Sans"));
        let face = &mut *named("Cantarell, serif");
        assert_eq!(face.metrics(), regular(LATIN).metrics());
        assert_eq!(width(face, "AVé"), width(&mut *regular(LATIN), "AVé"));
        assert!(picture(face, "a").area() > 50.0 && picture(face, "汉").area() > 50.0);
        return;
    }
    let font = samples::read(OTF);
    let units_per_em = table(&font, "head").1.start + 18;
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(format!("{folder}/damaged.otf"), patched(font, units_per_em, &[0, 0])).unwrap();
    std::fs::write(&config, format!("<fontconfig><dir>{folder}</dir></fontconfig>")).unwrap();
    let mut this_test = Command::new(std::env::current_exe().unwrap());
    let output = this_test.arg("no_sound_font").env("FONTCONFIG_FILE", config).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}
