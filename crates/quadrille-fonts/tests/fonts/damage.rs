use fastrand::Rng;
use quadrille_fonts::samples::{self, *};
use quadrille_fonts::{Brush, FontError, FontFile, MAX_FONT_BYTES, Typeface, Word};

use crate::support::*;

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let message = FontFile::parse(bytes).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

#[test]
fn what_is_not_a_font_is_named() {
    assert_refused(Vec::new(), "empty");
    assert_refused("\u{feff}\n<!DOCTYPE html><title>404</title>".into(), "HTML");
    assert_refused(b"\x89PNG\r\n\x1a\n".into(), "not a TTF, OTF, TTC, WOFF or WOFF2 font");
}

#[test]
fn a_truncated_file_is_refused() {
    for path in [LATIN, OTF, CHINESE, WOFF, WOFF2] {
        let bytes = samples::read(path);
        for length in [4, 11, 40, 1000, bytes.len() / 2, bytes.len() - 8] {
            assert_refused(bytes[..length].to_vec(), "truncated");
        }
    }
}

#[test]
fn a_missing_short_or_misplaced_table_is_named() {
    let font = samples::read(LATIN);
    for tag in ["head", "maxp", "hhea", "hmtx", "cmap", "loca"] {
        let (entry, _) = table(&font, tag);
        assert_refused(patched(font.clone(), entry + 3, b"_"), &format!("no `{tag}` table"));
        assert_refused(
            patched(font.clone(), entry + 12, &[0, 0, 0, 2]),
            &format!("`{tag}` table is damaged"),
        );
        assert_refused(patched(font.clone(), entry + 8, &[0xFF; 4]), &format!("`{tag}` table ends at"));
    }
    assert_refused(patched(font.clone(), table(&font, "glyf").0 + 3, b"_"), "no glyphs");
    assert_refused(
        patched(font.clone(), table(&font, "head").1.start + 18, &[0, 0]),
        "`head` table is damaged",
    );

    let font = samples::read(OTF);
    assert_refused(
        patched(font.clone(), table(&font, "CFF ").1.start, &[0xFF; 64]),
        "`CFF ` table is damaged",
    );
}

#[test]
fn damaged_compression_is_named() {
    assert_refused(patched(samples::read(WOFF2), 200, &[0xFF; 400]), "WOFF2 font does not decompress");
    assert_refused(patched(samples::read(WOFF), 2000, &[0xFF; 400]), "WOFF font does not decompress");
}

#[test]
fn absurd_sizes_are_refused() {
    let bytes = MAX_FONT_BYTES as u64 + 1;
    assert_eq!(FontFile::parse(vec![0; MAX_FONT_BYTES + 1]).unwrap_err(), FontError::TooLarge { bytes });
    // The size of the whole font, and then that of the first table.
    assert_refused(patched(samples::read(WOFF2), 16, &[0xFF; 4]), "more than the limit");
    assert_refused(patched(samples::read(WOFF), 56, &[0xFF; 4]), "more than the limit");
    assert_refused(patched(samples::read(WOFF), 12, &[0, 0]), "0 tables");
    assert_refused(patched(samples::read(CHINESE), 8, &[0xFF; 4]), "4294967295 faces");
}

#[test]
fn wrong_clusters_do_not_panic() {
    let mut face = regular(LATIN);
    for clusters in [&[][..], &[0], &[0, 1, 5], &[5, 2, 0], &[0, 2, 99], &[0, 4, 2, 4, 5]] {
        let word = Word { text: "éאa", clusters, is_backward: false, is_cursive: false, is_spaced: false };
        face.shape(&word, &mut Vec::new());
    }
}

/// Overwrites a few bytes, mostly near the start of a table, where its counts and offsets are.
fn corrupt(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let mut parts = vec![0..bytes.len(); 2];
    if !bytes.starts_with(b"wOF") && !bytes.starts_with(b"ttcf") {
        parts.extend(tables(&bytes).into_iter().map(|(_, part)| part).filter(|part| !part.is_empty()));
    }
    for _ in 0..random.usize(1..4) {
        let part = random.choice(&parts).unwrap();
        let reach = part.len().min(1 << random.u32(4..24));
        for _ in 0..=random.usize(..=reach.min(2000) / 16) {
            let any = random.u8(..);
            bytes[part.start + random.usize(..reach)] =
                random.choice([0, 0x7F, 0x80, 0xFF, any, any]).unwrap();
        }
    }
    bytes
}

/// Set `FONT_CORRUPTIONS` to run so many times as many rounds.
fn survives_corruption(bytes: &[u8], text: &str, rounds: u64) {
    let rounds = rounds * std::env::var("FONT_CORRUPTIONS").map_or(1, |times| times.parse().unwrap());
    let mut opened = 0;
    for seed in 0..rounds {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let Ok(font) = FontFile::parse(corrupt(bytes.to_vec(), random)) else { continue };
        opened += 1;
        if seed % 16 == 0 {
            font.characters();
        }
        let face = &mut *font.face(random.u16(1..=1000), random.bool());
        assert!(face.metrics().ascent.is_finite());
        face.has(text);
        let shaped = shape_with(face, text, random.bool(), random.bool());
        assert!(
            shaped
                .iter()
                .all(|glyph| glyph.advance.is_finite() && text.is_char_boundary(glyph.start as usize))
        );
        let others = [(); 4].map(|()| random.u32(..=font.glyph_count()));
        for glyph in ids(&shaped).into_iter().take(4).chain(others) {
            face.ink(glyph);
            let (em, growth) = (random.choice([12.0, 1e6]).unwrap(), random.choice([0.0, 0.0, 1.5]).unwrap());
            Picture::paint(
                face,
                glyph,
                Brush { size: [12; 2], origin: [6.0 - em / 2.0, em * 0.8], em, growth },
            );
        }
    }
    // Little damage gets past a decompressor.
    assert!(opened > rounds / 4 || bytes.starts_with(b"wOF"), "only {opened} of {rounds} were opened");
}

#[test]
fn corrupt_outline_fonts_do_not_panic() {
    survives_corruption(&samples::read(LATIN), "é̂fiAV ببلا", 100);
    survives_corruption(&samples::read(OTF), "é̂fiAV", 100);
    survives_corruption(&samples::read(DEVANAGARI), "क्षत्रिय", 100);
    survives_corruption(&samples::read(CHINESE), "汉字", 30);
}

#[test]
fn corrupt_variable_fonts_do_not_panic() {
    survives_corruption(&samples::read(VARIABLE), "é̂->AV", 100);
    survives_corruption(font_test_data::CANTARELL_VF_TRIMMED, "ijkl", 200);
}

#[test]
fn corrupt_colour_fonts_do_not_panic() {
    survives_corruption(font_test_data::COLRV0V1_VARIABLE, "\u{F0200}\u{F0A03}", 200);
    survives_corruption(font_test_data::NOTO_HANDWRITING_SBIX, "✍", 50);
    survives_corruption(&samples::read(EMOJI), "👨‍👩‍👧", 30);
}

#[test]
fn corrupt_compressed_fonts_do_not_panic() {
    survives_corruption(&samples::read(WOFF), "fi", 40);
    survives_corruption(&samples::read(WOFF2), "fi", 40);
}
