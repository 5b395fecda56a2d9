use quadrille_fonts::samples::{self, *};
use quadrille_fonts::{FontFile, Typeface, is_font};

use crate::support::*;

#[test]
fn each_format_is_recognised_and_drawn() {
    for (path, family, text) in [
        (LATIN, "DejaVu Sans", "g"),
        (WOFF, "DejaVu Sans", "g"),
        (WOFF2, "DejaVu Sans", "g"),
        (OTF, "Cantarell", "g"),
        (CHINESE, "WenQuanYi Micro Hei", "字"),
        (EMOJI, "Noto Color Emoji", "🦀"),
    ] {
        assert!(is_font(&samples::read(path)), "{path}");
        assert_eq!(open(path).family(), family);
        assert!(Picture::of(&mut *regular(path), text, 32, 0.0).area() > 100.0, "{path}");
    }
    assert!(!is_font(b"") && !is_font(b"wOF") && !is_font(b"\x89PNG\r\n"));
}

#[test]
fn compression_changes_no_glyph() {
    let plain = Picture::of(&mut *regular(LATIN), "é", 40, 0.0);
    for path in [WOFF, WOFF2] {
        assert!(Picture::of(&mut *regular(path), "é", 40, 0.0) == plain, "{path}");
    }
}

#[test]
fn a_collection_gives_every_face_of_its_first_family_and_no_other() {
    let mut collection = [&b"ttcf\0\x01\0\0\0\0\0\x03"[..], &[0; 12]].concat();
    for (face, path) in [REGULAR, OTF, BOLD].into_iter().enumerate() {
        let (mut font, start) = (samples::read(path), collection.len());
        for (entry, bytes) in tables(&font) {
            font = patched(font, entry + 8, &((start + bytes.start) as u32).to_be_bytes());
        }
        if path == OTF {
            // Made the only light face, so that it would be chosen if it were kept.
            font = patched(font, table(&samples::read(path), "OS/2").1.start + 4, &[0, 100]);
        }
        collection = patched(collection, 12 + 4 * face, &(start as u32).to_be_bytes());
        collection.extend(font);
    }
    let family = FontFile::parse(collection).unwrap();
    assert_eq!(width(&mut *family.face(700, false), "m"), width(&mut *regular(BOLD), "m"));
    assert_eq!(width(&mut *family.face(100, false), "m"), width(&mut *regular(REGULAR), "m"));
}

#[test]
fn a_font_lists_its_characters() {
    let font = open(HEBREW);
    let characters = font.characters();
    assert!(characters.is_sorted() && characters.contains(&'א') && !characters.contains(&'a'));
    let mut face = font.face(400, false);
    assert!(characters.iter().all(|character| face.has(&character.to_string())));
    assert_eq!(open(LATIN).glyph_count(), 6253);
}

#[test]
fn lines_are_measured_by_hhea_unless_the_font_prefers_its_typographic_measures() {
    let metrics = regular(LATIN).metrics();
    assert_eq!((metrics.ascent, metrics.descent), (1901.0 / 2048.0, 483.0 / 2048.0));

    let font = samples::read(LATIN);
    let selection = table(&font, "OS/2").1.start + 62;
    let metrics = embedded(&patched(font, selection, &[0, 0xC0])).face(400, false).metrics();
    assert_eq!((metrics.ascent, metrics.descent), (1556.0 / 2048.0, 492.0 / 2048.0));
}

#[test]
fn a_family_of_no_files_has_no_characters() {
    let nothing = FontFile::combined(&[]);
    let mut face = nothing.face(700, true);
    assert!(nothing.characters().is_empty() && !face.has("a"));
    assert!(face.metrics().ascent > 0.0 && width(&mut *face, "a").is_finite());
    assert_eq!(Picture::of(&mut *face, "a", 8, 1.0).area(), 0.0);
}
