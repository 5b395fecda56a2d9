use std::ops::Range;

use quadrille_fonts::{Brush, Face, FontFile, Glyph, Typeface, Word, samples};
use unicode_segmentation::UnicodeSegmentation;

pub fn open(path: &str) -> FontFile {
    FontFile::parse(samples::read(path)).unwrap()
}

pub fn regular(path: &str) -> Box<dyn Face> {
    open(path).face(400, false)
}

pub fn embedded(bytes: &[u8]) -> FontFile {
    FontFile::parse(bytes.to_vec()).unwrap()
}

pub fn shape_with(face: &mut dyn Face, text: &str, is_backward: bool, is_spaced: bool) -> Vec<Glyph> {
    let starts = text.grapheme_indices(true).map(|(start, _)| start);
    let clusters: Vec<_> = starts.chain([text.len()]).map(|start| start as u32).collect();
    let mut glyphs = Vec::new();
    face.shape(&Word { text, clusters: &clusters, is_backward, is_cursive: false, is_spaced }, &mut glyphs);
    glyphs
}

pub fn shape(face: &mut dyn Face, text: &str) -> Vec<Glyph> {
    shape_with(face, text, false, false)
}

pub fn shape_backward(face: &mut dyn Face, text: &str) -> Vec<Glyph> {
    shape_with(face, text, true, false)
}

pub fn ids(glyphs: &[Glyph]) -> Vec<u32> {
    glyphs.iter().map(|glyph| glyph.id).collect()
}

pub fn starts(glyphs: &[Glyph]) -> Vec<u32> {
    glyphs.iter().map(|glyph| glyph.start).collect()
}

pub fn width(face: &mut dyn Face, text: &str) -> f32 {
    shape(face, text).iter().map(|glyph| glyph.advance).sum()
}

#[track_caller]
pub fn only_glyph(face: &mut dyn Face, text: &str) -> u32 {
    let mut glyphs = shape(face, text);
    glyphs.dedup_by(|selector, _| selector.advance == 0.0);
    assert_eq!(glyphs.len(), 1, "the glyphs of {text:?}");
    glyphs[0].id
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[derive(PartialEq)]
pub struct Picture {
    pub brush: Brush,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn paint(face: &mut dyn Face, glyph: u32, brush: Brush) -> Self {
        let bytes = face.paint(glyph, &brush);
        assert_eq!(bytes.len() as u32, brush.size[0] * brush.size[1] * 4);
        Self { brush, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The whole of a glyph, in a square of two ems.
    pub fn of(face: &mut dyn Face, text: &str, em: u32, growth: f64) -> Self {
        let glyph = only_glyph(face, text);
        let (size, em) = ([2 * em; 2], f64::from(em));
        Self::paint(face, glyph, Brush { size, origin: [em * 0.375, em * 1.375], em, growth })
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.brush.size[0] + x) as usize]
    }

    /// The pixel at so many ems from the origin.
    pub fn at_ems(&self, x: f64, y: f64) -> [u8; 4] {
        let Brush { origin, em, .. } = self.brush;
        self.at((origin[0] + x * em) as u32, (origin[1] + y * em) as u32)
    }

    /// In pixels.
    pub fn area(&self) -> f64 {
        self.pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
    }

    pub fn is_white(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[..3] == [255; 3])
    }

    /// The left, top, right and bottom of the pixels with any alpha, from the origin.
    pub fn bounds(&self) -> [f64; 4] {
        let Brush { size: [width, _], origin, .. } = self.brush;
        let painted = (0..).zip(&self.pixels).filter(|(_, pixel)| pixel[3] > 0);
        let places =
            painted.map(|(at, _)| (f64::from(at % width) - origin[0], f64::from(at / width) - origin[1]));
        places.fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x + 1.0), bottom.max(y + 1.0)]
        })
    }
}

pub fn word_at(bytes: &[u8], at: usize) -> usize {
    u32::from_be_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

/// Where each table of a plain font has its entry in the directory, and its bytes.
pub fn tables(font: &[u8]) -> Vec<(usize, Range<usize>)> {
    let entries = (0..word_at(font, 4) >> 16).map(|table| 12 + 16 * table);
    entries.map(|at| (at, word_at(font, at + 8)..word_at(font, at + 8) + word_at(font, at + 12))).collect()
}

pub fn table(font: &[u8], tag: &str) -> (usize, Range<usize>) {
    tables(font).into_iter().find(|&(entry, _)| font[entry..].starts_with(tag.as_bytes())).unwrap()
}

pub fn patched(mut bytes: Vec<u8>, at: usize, patch: &[u8]) -> Vec<u8> {
    bytes[at..][..patch.len()].copy_from_slice(patch);
    bytes
}
