//! Makes a font's pages uniform. Generators often misdescribe their images, so a claim is followed only where
//! the pixels bear it out.

mod field;
mod recipe;
mod survey;

use std::collections::BTreeSet;

use quadrille_scene::Image;

use super::data::Storage;
use super::{BitmapFontData, BitmapFontKind, BitmapFontOptions, BitmapGlyphData};
use crate::document::Parsed;
use crate::{AssetError, Result};
use field::Samples;
use recipe::Recipe;
use survey::Survey;

type Texel = [u8; 4];
const ALPHA: usize = 3;

impl BitmapFontData {
    /// Takes an image for each of [`pages`](Self::pages), and gives the images to draw from.
    ///
    /// - For an ordinary font they have straight alpha, and glyphs with no colour of their own are white.
    /// - For a distance field, which is when [`field_range`](Self::field_range) is set afterwards, they are opaque.
    ///   The median of red, green and blue is a half at the edge, and brighter inside.
    ///
    /// A channel-packed font gains pages, and its glyphs are renumbered. After an error, nothing has changed.
    pub fn prepare(&mut self, pages: Vec<Image>, options: &BitmapFontOptions) -> Result<Vec<Image>> {
        if let Some(range) = options.range.filter(|range| !(range.is_finite() && *range > 0.0)) {
            return Err(AssetError::UnusableFontPages(format!("`range` is {range}, and must be above zero")));
        }
        self.check_pages(&pages).map_err(AssetError::UnusableFontPages)?;
        let mut font = self.clone();
        let (pages, sole_channels) = font.unpack(pages);
        let survey = Survey::new(&pages);
        let range = options.range.or(font.field_range);
        let kind = match options.kind.or(font.storage.kind) {
            Some(kind) => kind,
            None if range.is_some() || Samples::new(&font.glyphs, &pages).look_like_msdf() => {
                BitmapFontKind::Msdf
            }
            None => BitmapFontKind::Plain,
        };

        let is_field = kind != BitmapFontKind::Plain;
        let roles = font.storage.roles;
        let shared =
            if is_field { Recipe::for_field(&survey, kind) } else { Recipe::for_plain(&survey, roles) };
        let convert = |(page, channel): (Image, Option<usize>)| {
            let recipe = match channel {
                Some(channel) if is_field => Recipe::Distance(channel),
                // In a packed font, alpha's role is that of every channel.
                Some(channel) => Recipe::for_channel(channel, roles[ALPHA]),
                None => shared,
            };
            map_texels(page, |texel| recipe.apply(texel))
        };
        let mut pages = pages.into_iter().zip(sole_channels).map(convert).collect::<Result<Vec<_>>>()?;

        font.field_range = None;
        if is_field {
            pages = font.finish_field(pages, range)?;
        }
        *self = Self { storage: Storage::default(), ..font };
        Ok(pages)
    }

    fn finish_field(&mut self, pages: Vec<Image>, range: Option<f32>) -> Result<Vec<Image>> {
        let samples = Samples::new(&self.glyphs, &pages);
        let Some(range) = range.or_else(|| samples.range()) else {
            return Err(AssetError::UnusableFontPages(
                "they show no distance field; give its `range`".into(),
            ));
        };
        let is_inverted = samples.are_inverted();
        let finish = |page| map_texels(page, |texel| field::opaque(texel, is_inverted));
        let pages = pages.into_iter().map(finish).collect::<Result<Vec<_>>>()?;
        field::raise_to_baseline(self, &pages, range);
        (self.field_range, self.is_smooth) = (Some(range), true);
        Ok(pages)
    }

    fn check_pages(&self, pages: &[Image]) -> Parsed<()> {
        if pages.len() != self.pages.len() {
            return Err(format!("it has {} pages, but {} images were given", self.pages.len(), pages.len()));
        }
        let size_of = |page: &Image| page.size().to_array();
        // Pages may be cropped or padded. When none has the stated size and one has its shape, they were resized.
        if let Some(stated @ [width, height]) = self.storage.page_size
            && pages.iter().all(|page| size_of(page) != stated)
            && let Some([across, down]) = pages.iter().map(size_of).find(|&[across, down]| {
                u64::from(across) * u64::from(height) == u64::from(down) * u64::from(width)
            })
        {
            return Err(format!(
                "an image is {across}x{down}, but `scaleW` and `scaleH` say {width}x{height}; \
                 export the font again rather than resizing its pages"
            ));
        }
        self.glyphs.iter().try_for_each(|glyph| match pages.get(glyph.page as usize) {
            Some(page) => glyph.check_within(size_of(page)),
            None => Err(glyph.missing_page()),
        })
    }

    /// Repeats a page for each of its channels that has glyphs to itself, and tells which channel each is for.
    fn unpack(&mut self, pages: Vec<Image>) -> (Vec<Image>, Vec<Option<usize>>) {
        let source_of = |glyph: &BitmapGlyphData| {
            (glyph.page as usize, self.storage.packed.get(&glyph.character).copied())
        };
        let drawn = self.glyphs.iter().filter(|glyph| !glyph.is_empty());
        let sources: Vec<_> = drawn.map(source_of).collect::<BTreeSet<_>>().into_iter().collect();
        if sources.iter().all(|(_, channel)| channel.is_none()) {
            let channels = vec![None; pages.len()];
            return (pages, channels);
        }
        for glyph in &mut self.glyphs {
            glyph.page = sources.binary_search(&source_of(glyph)).unwrap_or(0) as u32;
        }
        self.pages = sources.iter().map(|&(page, _)| self.pages[page].clone()).collect();
        sources.into_iter().map(|(page, channel)| (pages[page].clone(), channel)).unzip()
    }
}

fn texels(page: &Image) -> &[Texel] {
    page.pixels().as_chunks().0
}

fn map_texels(page: Image, convert: impl Fn(Texel) -> Texel) -> Result<Image> {
    let (size, mut pixels) = (page.size(), page.into_pixels());
    pixels.as_chunks_mut().0.iter_mut().for_each(|texel| *texel = convert(*texel));
    Ok(Image::new(size.x, size.y, pixels)?)
}
