//! Text. Styles come as lists of numbers, in the order that `web/src/text/style.ts` writes them.

use std::cell::RefCell;

use quadrille::{
    BitmapFont, BitmapGlyph, Direction, Font, GlyphPose, Image, Insets, Paragraph, PixelRect, Span, Text,
    TextAlign, TextOutline, TextShadow, TextStyle, dvec2, vec2,
};
use wasm_bindgen::prelude::*;

use crate::arena::{self, Arena};
use crate::error::Result;
use crate::graphics::{Script, color_of};

thread_local! {
    /// Labels' new words, as `web/src/text/wording.ts` lays them out.
    static WORDING: RefCell<[u32; 4096]> = const { RefCell::new([0; _]) };
    /// The spans that the next text will be given.
    static SPANS: RefCell<Vec<(String, TextStyle)>> = const { RefCell::new(Vec::new()) };
    /// The pages of the next distance field.
    static PAGES: RefCell<Vec<Image>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
pub fn create_text() -> Result<u32> {
    let text = Text::new("", &TextStyle::default())?;
    arena::with(|arena| Ok(arena.create(text)))
}

#[wasm_bindgen]
pub fn set_text(slot: u32, text: &str) -> Result {
    arena::with(|arena| reword(arena, slot, text))
}

/// A game often sets a label in every frame to what it says already, and that must not mark it as changed.
#[inline(never)]
fn reword(arena: &mut Arena, slot: u32, text: &str) -> Result {
    let mut node = arena.node::<Text>(slot)?;
    if node.get().text().text() != text {
        node.text_mut().set_text(text)?;
    }
    Ok(())
}

/// Where new words wait. Asking has those that are there taken.
#[wasm_bindgen]
pub fn wording_address() -> usize {
    arena::with(|_| WORDING.with(|numbers| numbers.as_ptr().addr()))
}

/// Gives labels any words that are waiting. They are short and ASCII, so none is refused.
#[inline(always)]
pub fn catch_up(arena: &mut Arena) {
    WORDING.with_borrow_mut(|numbers| {
        if let end @ 1.. = std::mem::take(&mut numbers[0]) as usize {
            take_words(arena, &numbers[1..=end]);
        }
    });
}

#[inline(never)]
fn take_words(arena: &mut Arena, mut numbers: &[u32]) {
    let mut bytes = [0; 64];
    while let &[slot, length, ref rest @ ..] = numbers {
        let (length, mut index) = (length as usize, 0);
        while index < length {
            (bytes[index], index) = (rest[index] as u8 & 127, index + 1);
        }
        // SAFETY: every byte is ASCII.
        let text = unsafe { str::from_utf8_unchecked(&bytes[..length]) };
        _ = reword(arena, slot, text);
        numbers = &rest[length..];
    }
}

/// `families` are those of the font, unless the numbers name a bitmap font.
#[wasm_bindgen]
pub fn add_span(index: usize, text: String, families: &str, numbers: &[f64]) -> Result {
    arena::with(|arena| {
        let mut script = Script { rest: numbers, textures: &arena.textures };
        let [font, size, weight, italic, underline, strikethrough, highlight, letter_spacing] = script.take();
        let [outline, width, shadow, x, y, blur] = script.take();
        let style = TextStyle {
            font: if font < 0.0 { Font::named(families) } else { arena.fonts.get(font as u32)? },
            size,
            weight: weight as u16,
            italic: italic != 0.0,
            fill: script.paint()?,
            outline: (outline != 0.0).then(|| TextOutline { color: color_of(outline), width }),
            shadow: (shadow != 0.0).then(|| TextShadow {
                color: color_of(shadow),
                offset: dvec2(x, y),
                blur,
            }),
            underline: underline != 0.0,
            strikethrough: strikethrough != 0.0,
            highlight: color_of(highlight),
            letter_spacing,
        };
        SPANS.with_borrow_mut(|spans| {
            spans.truncate(index);
            spans.push((text, style));
        });
        Ok(())
    })
}

/// Gives a text the spans that have been added, and a paragraph.
#[wasm_bindgen]
pub fn set_spans(slot: u32, ellipsis: Option<String>, numbers: &[f64]) -> Result {
    arena::with(|arena| {
        let mut script = Script { rest: numbers, textures: &arena.textures };
        let [wrap_width, min_width, align, direction, line_height, line_spacing, max_lines, background] =
            script.take();
        let [left, top, right, bottom, x, y] = script.take();
        let unless_endless = |number: f64| (number != f64::INFINITY).then_some(number);
        use TextAlign::*;
        let paragraph = Paragraph {
            wrap_width: Some(wrap_width),
            min_width,
            align: [Start, End, Left, Center, Right, Justify][align as usize],
            direction: [Direction::Auto, Direction::LeftToRight, Direction::RightToLeft][direction as usize],
            line_height: unless_endless(line_height),
            line_spacing,
            max_lines: unless_endless(max_lines).map(|lines| lines as usize),
            ellipsis,
            padding: Insets { left, top, right, bottom },
            background: color_of(background),
            origin: dvec2(x, y),
        };
        let owned = SPANS.take();
        let spans: Vec<_> = owned.iter().map(|(text, style)| Span::new(text, style)).collect();
        Ok(arena.node::<Text>(slot)?.text_mut().set_spans_and(&spans, Some(paragraph)).map(drop)?)
    })
}

/// `count` is infinite for all of them.
#[wasm_bindgen]
pub fn show_characters(slot: u32, count: f64) -> Result {
    arena::with(|arena| {
        Ok(_ = arena.node::<Text>(slot)?.text_mut().set_visible_characters(Some(count as usize)))
    })
}

#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a list for each character would be most of its cost")]
pub fn set_pose(
    slot: u32,
    index: usize,
    x: f32,
    y: f32,
    rotation: f32,
    across: f32,
    down: f32,
    color: f64,
) -> Result {
    let pose = GlyphPose { offset: vec2(x, y), rotation, scale: vec2(across, down), color: color_of(color) };
    arena::with(|arena| Ok(arena.node::<Text>(slot)?.text_mut().set_pose(index, pose).map(drop)?))
}

#[wasm_bindgen]
pub fn clear_poses(slot: u32) -> Result {
    arena::with(|arena| Ok(_ = arena.node::<Text>(slot)?.text_mut().clear_poses()))
}

/// The width, the height, the count of characters, whether it was cut short, or the character at a point or -1.
#[wasm_bindgen]
pub fn measure_text(slot: u32, question: u32, x: f64, y: f64) -> Result<f64> {
    arena::with(|arena| {
        let node = arena.node::<Text>(slot)?;
        let text = node.get().text();
        Ok(match question {
            0 => text.size().x,
            1 => text.size().y,
            2 => text.character_count() as f64,
            3 => text.is_truncated().into(),
            _ => text.character_at(dvec2(x, y)).map_or(-1.0, |index| index as f64),
        })
    })
}

/// Nine numbers for each line, word or character.
#[wasm_bindgen]
pub fn text_parts(slot: u32, grain: usize) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let mut numbers = Vec::new();
        for part in
            [Text::lines, Text::words, Text::characters][grain](arena.node::<Text>(slot)?.get().text())
        {
            let indices = [part.bytes.start, part.bytes.end, part.characters.start, part.characters.len()];
            let (corner, size) = (part.bounds.min, part.bounds.size());
            numbers.extend_from_slice(&indices.map(|index| index as f64));
            numbers.extend_from_slice(&[part.baseline, corner.x, corner.y, size.x, size.y]);
        }
        Ok(numbers)
    })
}

#[wasm_bindgen]
pub fn reload_fonts() {
    quadrille::reload_fonts();
    arena::with(|arena| arena.scene.follow_fonts());
}

#[wasm_bindgen]
pub fn add_field_page(index: usize, width: u32, height: u32, pixels: Vec<u8>) -> Result {
    let page = Image::new(width, height, pixels)?;
    PAGES.with_borrow_mut(|pages| {
        pages.truncate(index);
        pages.push(page);
    });
    Ok(())
}

/// A font from its measures, which end with a list of nine numbers for each glyph and a list of three for each kerning.
/// With no measures it is a grid of `frames` that show `characters`. With a range, its pages have been added.
#[wasm_bindgen]
pub fn create_bitmap_font(frames: &[u32], characters: &str, fallback: &str, numbers: &[f64]) -> Result<u32> {
    arena::with(|arena| {
        let (frames, mut script) =
            (arena.textures_of(frames)?, Script { rest: numbers, textures: &arena.textures });
        let font = if numbers.is_empty() {
            Font::from_grid(&frames, characters)
        } else {
            let [size, line_height, base, range] = script.take().map(|number| number as f32);
            let mut font = BitmapFont { size, line_height, base, ..BitmapFont::default() };
            let character = |code: f64| char::from_u32(code as u32).unwrap_or_default();
            for &[code, page, left, top, width, height, x, y, advance] in script.list().as_chunks().0 {
                let region = PixelRect::new(left as u32, top as u32, width as u32, height as u32);
                let (offset, advance) = (dvec2(x, y).as_vec2(), advance as f32);
                font.glyphs.push(BitmapGlyph {
                    character: character(code),
                    page: page as u32,
                    region,
                    offset,
                    advance,
                });
            }
            for &[before, after, kerning] in script.list().as_chunks().0 {
                font.kernings.push((character(before), character(after), kerning as f32));
            }
            if range > 0.0 {
                Font::from_distance_field(&font, PAGES.take(), range)
            } else {
                Font::from_pages(&font, &frames)
            }
        };
        Ok(arena.fonts.add(font?.with_fallback(&Font::named(fallback))?))
    })
}

#[wasm_bindgen]
pub fn release_font(id: u32) {
    arena::with(|arena| arena.fonts.release(id));
}
