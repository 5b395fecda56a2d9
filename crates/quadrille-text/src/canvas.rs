//! A browser's own fonts, through Canvas 2D.
//!
//! A canvas measures and paints strings, and shows none of their glyphs. So a glyph here is a string: one cluster where
//! that looks the same, with its kerning measured from pairs, and otherwise a ligature or a whole word.

use std::cell::Cell;

use quadrille_fonts::{Brush, Face, Glyph, Ink, Metrics, OPTICAL_SIZE, Typeface, Word};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::Index;

/// The side of the canvas, which no [`Brush`] exceeds.
const SIDE: u32 = 576;
/// Widths that differ by less than this many ems are the same.
const ROUNDING: f32 = 1.0 / 512.0;
/// A browser rounds a font's ascent and descent to whole pixels, so those are measured at this size.
const LARGE: f32 = 1024.0;

/// How the names of CSS's generic families start. Quotes would make them ordinary names.
const GENERICS: [&str; 9] =
    ["serif", "sans-", "monospace", "cursive", "fantasy", "emoji", "math", "system-", "ui-"];

#[wasm_bindgen]
extern "C" {
    type OffscreenCanvas;
    type Context;
    type TextMetrics;
    type ImageData;
    #[wasm_bindgen(js_name = Object)]
    type Options;
    type Segmenter;
    type Segments;
    type Segment;

    #[wasm_bindgen(constructor)]
    fn new(width: u32, height: u32) -> OffscreenCanvas;
    #[wasm_bindgen(method, js_name = getContext)]
    fn context(this: &OffscreenCanvas, kind: &str, options: &Options) -> Context;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> Options;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Options, name: &str, value: &str);

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Context, name: &str, value: &str);
    #[wasm_bindgen(method, setter, js_name = lineWidth)]
    fn set_line_width(this: &Context, width: f64);
    #[wasm_bindgen(method, js_name = setTransform)]
    fn set_transform(this: &Context, a: f64, b: f64, c: f64, d: f64, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = clearRect)]
    fn clear(this: &Context, x: u32, y: u32, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = fillText)]
    fn fill(this: &Context, text: &str, x: u32, y: u32);
    #[wasm_bindgen(method, js_name = strokeText)]
    fn stroke(this: &Context, text: &str, x: u32, y: u32);
    #[wasm_bindgen(method, js_name = measureText)]
    fn measure(this: &Context, text: &str) -> TextMetrics;
    #[wasm_bindgen(method, js_name = getImageData)]
    fn read(this: &Context, x: u32, y: u32, width: u32, height: u32) -> ImageData;

    #[wasm_bindgen(method, getter)]
    fn width(this: &TextMetrics) -> f32;
    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &TextMetrics, name: &str) -> f32;
    #[wasm_bindgen(method, getter)]
    fn data(this: &ImageData) -> Clamped<Vec<u8>>;

    #[wasm_bindgen(constructor, js_namespace = Intl)]
    fn new(locale: &str, options: &Options) -> Segmenter;
    #[wasm_bindgen(method)]
    fn segment(this: &Segmenter, text: &str) -> Segments;
    #[wasm_bindgen(method)]
    fn containing(this: &Segments, index: u32) -> Segment;
    #[wasm_bindgen(method, getter)]
    fn index(this: &Segment) -> u32;
}

fn option(name: &str, value: &str) -> Options {
    let options = Options::new();
    options.set(name, value);
    options
}

thread_local! {
    static CONTEXT: Context = {
        let context = OffscreenCanvas::new(SIDE, SIDE).context("2d", &option("willReadFrequently", "true"));
        // Without geometric precision, advances are hinted to whole pixels.
        let settings = [
            ("textRendering", "geometricPrecision"),
            ("textAlign", "left"),
            ("fillStyle", "#fff"),
            ("strokeStyle", "#fff"),
            ("lineJoin", "round"),
        ];
        settings.iter().for_each(|(name, value)| context.set(name, value));
        context
    };
    static SEGMENTER: Segmenter = Segmenter::new("th", &option("granularity", "word"));
    /// The number of the face that the context has, and whether it runs backward.
    static CURRENT: Cell<(u32, bool)> = const { Cell::new((0, false)) };
    static FACES: Cell<u32> = const { Cell::new(0) };
}

/// The fonts of a CSS `font-family` list, and whatever the browser falls back on.
pub struct CssFonts(String);

impl CssFonts {
    /// Names need no quotes, even where CSS would refuse them without.
    pub fn named(list: &str) -> Self {
        let (mut families, mut name) = (String::new(), String::new());
        for character in list.chars().chain([',']) {
            match character {
                '"' | '\'' | '\\' | '\n' => {}
                ',' => {
                    let own = name.trim_ascii();
                    let quote = if !own.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-'))
                        || !GENERICS.iter().any(|it| own.starts_with(it))
                    {
                        "\""
                    } else {
                        ""
                    };
                    [quote, own, quote, ","].iter().for_each(|part| families += part);
                    name.clear();
                }
                _ => name.push(character.to_ascii_lowercase()),
            }
        }
        Self(families + "sans-serif")
    }
}

impl Typeface for CssFonts {
    fn face(&self, weight: u16, is_italic: bool) -> Box<dyn Face> {
        let font = |size: f32| {
            format!(
                "{} {} {}px {}",
                ["", "italic"][usize::from(is_italic)],
                u32::from(weight),
                size as u32,
                self.0
            )
        };
        FACES.set(FACES.get() + 1);
        CURRENT.set((0, CURRENT.get().1));
        let measured = CONTEXT.with(|context| {
            context.set("font", &font(LARGE));
            context.measure(" ")
        });
        let [ascent, descent] =
            ["fontBoundingBoxAscent", "fontBoundingBoxDescent"].map(|it| measured.get(it) / LARGE);
        let (number, metrics) = (FACES.get(), Metrics { ascent, descent });
        Box::new(CssFace {
            number,
            font: font(OPTICAL_SIZE),
            metrics,
            index: Index::default(),
            pieces: Vec::new(),
        })
    }
}

/// A string that has been measured. Its place in the list is its number as a glyph.
struct Piece {
    text: String,
    is_backward: bool,
    width: f32,
    /// The same with no kerning, once that has been asked.
    unkerned: Option<f32>,
    ink: Option<Ink>,
}

struct CssFace {
    number: u32,
    font: String,
    metrics: Metrics,
    index: Index,
    pieces: Vec<Piece>,
}

impl CssFace {
    fn with<T>(&self, is_backward: bool, call: impl FnOnce(&Context) -> T) -> T {
        CONTEXT.with(|context| {
            self.select(context, is_backward);
            call(context)
        })
    }

    fn select(&self, context: &Context, is_backward: bool) {
        if CURRENT.replace((self.number, is_backward)) != (self.number, is_backward) {
            context.set("font", &self.font);
            context.set("direction", if is_backward { "rtl" } else { "ltr" });
        }
    }

    fn width(&self, text: &str, is_backward: bool) -> f32 {
        self.with(is_backward, |context| context.measure(text)).width() / OPTICAL_SIZE
    }

    /// The piece for the clusters of a word from `first` to before `end`.
    fn piece(&mut self, word: &Word<'_>, first: usize, end: usize) -> usize {
        let (text, is_backward) =
            (&word.text[word.clusters[first] as usize..word.clusters[end] as usize], word.is_backward);
        let is_it = |known: u32| {
            let piece = &self.pieces[known as usize];
            piece.text == text && piece.is_backward == is_backward
        };
        self.index.find(Index::hash(text), is_it).unwrap_or_else(|key| {
            self.index.insert(key, self.pieces.len() as u32);
            let width = self.width(text, is_backward);
            self.pieces.push(Piece { text: text.into(), is_backward, width, unkerned: None, ink: None });
            self.pieces.len() as u32 - 1
        }) as usize
    }

    /// The kerning between a cluster and the next, or `None` if the two may form a ligature.
    fn kerning(&mut self, word: &Word<'_>, cluster: usize) -> Option<f32> {
        let [before, after, pair] =
            [(0, 1), (1, 2), (0, 2)].map(|(from, to)| self.piece(word, cluster + from, cluster + to));
        let (apart, both) = (self.pieces[before].width + self.pieces[after].width, &self.pieces[pair]);
        // These are often joined with no change of width.
        if let [b'f', b'f' | b'i' | b'l'] | [b'<' | b'=' | b'>' | b'!' | b'-', b'=' | b'>'] =
            both.text.as_bytes()
            && !word.is_spaced
        {
            return None;
        }
        let kerning = both.width - apart;
        if kerning.abs() < ROUNDING / 8.0 {
            return Some(0.0);
        }
        let unkerned = both.unkerned.unwrap_or_else(|| {
            self.with(word.is_backward, |context| {
                context.set("fontKerning", "none");
                let width = self.width(&both.text, word.is_backward);
                context.set("fontKerning", "auto");
                width
            })
        });
        self.pieces[pair].unkerned = Some(unkerned);
        ((unkerned - apart).abs() < ROUNDING / 8.0).then_some(kerning)
    }

    fn glyph(&mut self, word: &Word<'_>, first: usize, end: usize, kerning: f32) -> Glyph {
        let id = self.piece(word, first, end);
        let offset = [if word.is_backward { kerning } else { 0.0 }, 0.0];
        Glyph { id: id as u32, start: word.clusters[first], advance: self.pieces[id].width + kerning, offset }
    }
}

impl Face for CssFace {
    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn has(&mut self, _: &str) -> bool {
        true
    }

    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>) {
        let (count, first_glyph, mut first, mut width) = (word.clusters.len() - 1, glyphs.len(), 0, 0.0);
        for end in (1..=count).filter(|_| !word.is_cursive) {
            let kerning = if end < count { self.kerning(word, end - 1) } else { Some(0.0) };
            if kerning.is_some() || word.is_spaced {
                let glyph = self.glyph(word, first, end, kerning.unwrap_or(0.0));
                (first, width) = (end, width + glyph.advance);
                glyphs.push(glyph);
            }
        }
        // Whatever depends on more than two neighbours shows in the width of the whole.
        let is_whole = word.is_cursive
            || count > 2
                && !word.is_spaced
                && (self.width(word.text, word.is_backward) - width).abs() > ROUNDING * 4.0;
        if is_whole {
            glyphs.truncate(first_glyph);
            glyphs.push(self.glyph(word, 0, count, 0.0));
        } else if word.is_backward {
            glyphs[first_glyph..].reverse();
        }
    }

    fn ink(&mut self, glyph: u32) -> Option<Ink> {
        let piece = &self.pieces[glyph as usize];
        let ink = piece.ink.unwrap_or_else(|| {
            let measured = self.with(piece.is_backward, |context| context.measure(&piece.text));
            let sides = [
                ("actualBoundingBoxLeft", -1.0),
                ("actualBoundingBoxAscent", -1.0),
                ("actualBoundingBoxRight", 1.0),
                ("actualBoundingBoxDescent", 1.0),
            ];
            // They may have been rounded to whole pixels, either way.
            sides.map(|(side, sign)| (measured.get(side) + 1.0) * sign / OPTICAL_SIZE)
        });
        self.pieces[glyph as usize].ink = Some(ink);
        (ink[3] - ink[1] > 2.0 / OPTICAL_SIZE).then_some(ink)
    }

    fn paint(
        &mut self,
        glyph: u32,
        &Brush { size: [width, height], origin: [x, y], em, growth }: &Brush,
    ) -> Vec<u8> {
        let (piece, scale) = (&self.pieces[glyph as usize], em / f64::from(OPTICAL_SIZE));
        self.with(piece.is_backward, |context| {
            context.set_transform(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);
            context.clear(0, 0, width, height);
            context.set_transform(scale, 0.0, 0.0, scale, x, y);
            context.fill(&piece.text, 0, 0);
            if growth > 0.0 {
                context.set_line_width(growth * 2.0 / scale);
                context.stroke(&piece.text, 0, 0);
            }
            context.read(0, 0, width, height).data().0
        })
    }

    fn word_starts(&mut self, text: &str) -> Vec<u32> {
        let (segments, mut starts, mut index) =
            (SEGMENTER.with(|segmenter| segmenter.segment(text)), Vec::new(), 0);
        for (at, character) in text.char_indices() {
            if segments.containing(index).index() == index {
                starts.push(at as u32);
            }
            index += character.len_utf16() as u32;
        }
        starts
    }
}
