//! Bitmap fonts as sources of glyphs.

use std::sync::Arc;

use glam::Vec2;
use quadrille_fonts::{Brush, Face, Glyph, Ink, Metrics, Typeface, Word};
use quadrille_text::Index;

use super::field::Field;
use crate::display::Sides;
use crate::{Image, PixelRect, Result, SceneError, Texture};

/// The measures of a bitmap font, in pixels of its pages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitmapFont {
    /// Pixels to an em.
    pub size: f32,
    /// From one line's top to the next's.
    pub line_height: f32,
    /// From a line's top to its baseline.
    pub base: f32,
    /// Of two for one character, the later is used.
    pub glyphs: Vec<BitmapGlyph>,
    /// What is added between two characters.
    pub kernings: Vec<(char, char, f32)>,
}

/// One glyph of a [`BitmapFont`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitmapGlyph {
    /// What it shows.
    pub character: char,
    /// The index of its page.
    pub page: u32,
    /// Where it lies there. It is empty for a space.
    pub region: PixelRect,
    /// From the pen, at the top of the line, to its top left.
    pub offset: Vec2,
    /// How far it moves the pen.
    pub advance: f32,
}

/// A glyph that is a frame of a texture.
#[derive(Clone, Debug)]
pub struct SheetPicture {
    /// The frame.
    pub texture: Texture,
    /// The frame's slot.
    pub slot: u32,
    /// From its origin to the top left of its kept pixels, in ems.
    pub corner: Vec2,
    /// The size of those, in ems.
    pub size: Vec2,
    /// The side of one, in ems.
    pub texel: f32,
    /// The sides of the frame that were trimmed.
    pub trimmed: Sides,
}

pub(super) enum Pictures<'a> {
    Frames(&'a [Texture]),
    Field(Vec<Image>, f32),
}

pub(super) struct Sheet {
    pub size: f32,
    metrics: Metrics,
    /// Their offsets are from the baseline.
    glyphs: Vec<BitmapGlyph>,
    /// Glyphs by their characters, and the bits of kernings by their pairs.
    index: Index,
    /// By glyph, unless it has a field.
    pub pictures: Vec<Option<SheetPicture>>,
    field: Option<(Vec<Image>, f32)>,
}

fn pair(before: char, after: char) -> u64 {
    (before as u64 + 1) << 32 | after as u64
}

impl Sheet {
    pub fn new(font: &BitmapFont, source: Pictures<'_>) -> Result<Self> {
        let &BitmapFont { size, line_height, base, .. } = font;
        let (mut index, mut glyphs, mut pictures) = (Index::default(), font.glyphs.clone(), Vec::new());
        let mut magnitude = line_height.abs() + base.abs() + size;
        for (number, glyph) in (0..).zip(&mut glyphs) {
            index.insert(glyph.character.into(), number);
            glyph.offset.y -= base;
            magnitude += (glyph.offset.abs().element_sum() + glyph.advance.abs()) / font.glyphs.len() as f32;
            let missing =
                |len| SceneError::OutOfRange { what: "pages or cells", index: glyph.page as usize, len };
            match &source {
                _ if glyph.region.size().min_element() == 0 => pictures.push(None),
                Pictures::Frames(pages) => {
                    let texture =
                        pages.get(glyph.page as usize).ok_or(missing(pages.len()))?.frame(glyph.region)?;
                    let (layout, trimmed) = (texture.layout(), texture.trimmed_sides());
                    let (corner, kept) =
                        (glyph.offset + layout.trim_offset.as_vec2(), layout.kept_size().as_vec2());
                    pictures.push(Some(SheetPicture {
                        slot: texture.slot(),
                        corner: corner / size,
                        size: kept / size,
                        texel: 1.0 / size,
                        trimmed,
                        texture,
                    }));
                }
                Pictures::Field(pages, _) => {
                    glyph
                        .region
                        .check_within(pages.get(glyph.page as usize).ok_or(missing(pages.len()))?.size())?;
                }
            }
        }
        for &(before, after, kerning) in &font.kernings {
            index.insert(pair(before, after), kerning.to_bits());
            magnitude += kerning.abs() / font.kernings.len() as f32;
        }
        let field = if let Pictures::Field(pages, range) = source { Some((pages, range)) } else { None };
        (size >= 1.0
            && magnitude < 1e6
            && field.as_ref().is_none_or(|(_, range)| (0.1..1e3).contains(range)))
        .ok_or(SceneError::Invalid("a bitmap font's size or another of its measures is out of range"))?;
        let metrics = Metrics { ascent: base / size, descent: (line_height - base) / size };
        Ok(Self { size, metrics, glyphs, index, pictures, field })
    }

    #[inline(always)]
    pub fn picture(&self, glyph: u32) -> Option<&SheetPicture> {
        match self.pictures.get(glyph as usize) {
            Some(Some(picture)) => Some(picture),
            _ => None,
        }
    }

    /// A frame of each page.
    #[cfg(feature = "painting")]
    pub fn pages(&self) -> impl Iterator<Item = &Texture> {
        let mut last = None;
        let frames = self.pictures.iter().flatten().map(|picture| &picture.texture);
        frames.filter(move |frame| last.replace(frame.source().slot()) != Some(frame.source().slot()))
    }
}

#[derive(Clone)]
pub(super) struct SheetTypeface(pub Arc<Sheet>);

impl Typeface for SheetTypeface {
    fn face(&self, _: u16, _: bool) -> Box<dyn Face> {
        Box::new(self.clone())
    }
}

impl Face for SheetTypeface {
    fn metrics(&self) -> Metrics {
        self.0.metrics
    }

    fn has(&mut self, cluster: &str) -> bool {
        cluster.chars().all(|character| self.0.index.get(character.into()).is_some())
    }

    fn shape(&mut self, word: &Word<'_>, glyphs: &mut Vec<Glyph>) {
        let (sheet, first, mut before) = (&*self.0, glyphs.len(), '\0');
        for (start, mut character) in word.text.char_indices() {
            const BRACKETS: &[u8] = b"()[]{}<>";
            if let Some(side) =
                BRACKETS.iter().position(|&it| word.is_backward && char::from(it) == character)
            {
                character = BRACKETS[side ^ 1].into();
            }
            let Some(id) = sheet.index.get(character.into()) else { continue };
            let kerning = sheet.index.get(pair(std::mem::replace(&mut before, character), character));
            if let (Some(kerning), [.., last], false) = (kerning, &mut glyphs[first..], word.is_backward) {
                last.advance += f32::from_bits(kerning) / sheet.size;
            }
            let advance = sheet.glyphs[id as usize].advance / sheet.size;
            glyphs.push(Glyph { id, start: start as u32, advance, offset: [0.0; 2] });
        }
        if word.is_backward {
            glyphs[first..].reverse();
        }
    }

    fn ink(&mut self, glyph: u32) -> Option<Ink> {
        let BitmapGlyph { region, offset, character, .. } = self.0.glyphs[glyph as usize];
        let (min, max) = (offset / self.0.size, (offset + region.size().as_vec2()) / self.0.size);
        // Generators give a space a clear texel, which is not worth a quad.
        (region.size().min_element() > 0 && character != ' ').then_some([min.x, min.y, max.x, max.y])
    }

    fn paint(&mut self, glyph: u32, brush: &Brush) -> Vec<u8> {
        let (Some((pages, range)), glyph) = (&self.0.field, &self.0.glyphs[glyph as usize]) else {
            return Vec::new();
        };
        Field { page: &pages[glyph.page as usize], glyph, size: self.0.size, range: *range }.paint(brush)
    }
}
