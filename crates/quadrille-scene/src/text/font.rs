use std::fmt;
use std::sync::{Arc, Mutex};

use glam::Vec2;
use quadrille_fonts::Typeface;
use quadrille_text::{Family, GlyphId, MAX_TYPEFACES, Shaper};

use super::sheet::{BitmapFont, BitmapGlyph, Pictures, Sheet, SheetPicture, SheetTypeface};
use crate::texture::lock;
use crate::{Image, PixelRect, Result, SceneError, Texture};

/// What is learnt of this many named fonts is kept while no text uses them.
const KEPT_NAMES: usize = 32;

/// What text is written in. It is a counted handle, as a texture is.
///
/// A character that a font lacks comes from its [fallbacks](Self::with_fallback), and then from the system's fonts.
#[derive(Clone)]
pub struct Font(Arc<Chain>);

struct Chain {
    family: Family,
    /// For each typeface but the last, which is a named one.
    sheets: Vec<Option<Arc<Sheet>>>,
}

impl Default for Font {
    fn default() -> Self {
        Self::named("sans-serif")
    }
}

impl Font {
    /// The first of a CSS list of families, such as `Georgia, serif`, that has each character. In a browser those
    /// include the page's own fonts.
    pub fn named(families: &str) -> Self {
        static NAMED: Mutex<Vec<(String, Font)>> = Mutex::new(Vec::new());
        let named = &mut *lock(&NAMED);
        if let Some((_, font)) = named.iter().find(|(known, _)| known == families) {
            return font.clone();
        }
        let typeface = cfg_select! {
            target_family = "wasm" => quadrille_text::CssFonts::named(families),
            _ => quadrille_fonts::SystemFonts::named(families),
        };
        let font = Self::chain(vec![Arc::new(typeface)], Vec::new());
        if named.len() == KEPT_NAMES {
            named.clear();
        }
        named.push((families.into(), font.clone()));
        font
    }

    /// A font from any source of glyphs, such as a font file.
    pub fn new(typeface: impl Typeface + 'static) -> Self {
        Self::before_default(Arc::new(typeface), None)
    }

    /// A bitmap font, whose glyphs are frames of its pages and are sampled as those are.
    pub fn from_pages(font: &BitmapFont, pages: &[Texture]) -> Result<Self> {
        Self::from_sheet(Sheet::new(font, Pictures::Frames(pages))?)
    }

    /// A bitmap font that is sharp at any size. In its pages, the median of red, green and blue is a distance: a half at
    /// the edge and more inside, over `range` texels in all.
    pub fn from_distance_field(font: &BitmapFont, pages: Vec<Image>, range: f32) -> Result<Self> {
        Self::from_sheet(Sheet::new(font, Pictures::Field(pages, range))?)
    }

    /// A font of equal cells, such as [`Texture::grid`] cuts, which show `characters` in turn. Its size is their height.
    pub fn from_grid(frames: &[Texture], characters: &str) -> Result<Self> {
        let cell = frames.first().map_or(glam::UVec2::ONE, Texture::pixel_size);
        let (advance, size) = (cell.x as f32, cell.y as f32);
        let space = BitmapGlyph {
            character: ' ',
            page: 0,
            region: PixelRect::default(),
            offset: Vec2::ZERO,
            advance,
        };
        let mut glyphs = vec![space];
        for (page, character) in (0..).zip(characters.chars()) {
            glyphs.push(BitmapGlyph {
                character,
                page,
                region: PixelRect::new(0, 0, cell.x, cell.y),
                ..space
            });
        }
        Self::from_pages(
            &BitmapFont {
                size,
                line_height: size,
                base: (size * 0.875).floor(),
                glyphs,
                kernings: Vec::new(),
            },
            frames,
        )
    }

    /// The same font, with another for the characters that it lacks. Nothing can follow a [named](Self::named) font,
    /// which has the whole system to fall back on.
    pub fn with_fallback(&self, fallback: &Self) -> Result<Self> {
        let own = self.0.sheets.len();
        (own > 0)
            .ok_or(SceneError::Invalid("a named font falls back only on the other names in its list"))?;
        let typefaces = self.0.family.typefaces()[..own].iter().chain(fallback.0.family.typefaces());
        let sheets = self.0.sheets.iter().chain(&fallback.0.sheets);
        (own + fallback.0.sheets.len() < MAX_TYPEFACES)
            .ok_or(SceneError::TooMany { what: "fonts in a chain of fallbacks", limit: MAX_TYPEFACES })?;
        Ok(Self::chain(typefaces.cloned().collect(), sheets.cloned().collect()))
    }

    /// The size that a bitmap font was made at, and 16 for any other.
    pub fn natural_size(&self) -> f64 {
        self.sheet(0).map_or(16.0, |sheet| sheet.size.into())
    }

    pub(super) fn is_bitmap(&self) -> bool {
        self.sheet(0).is_some()
    }

    pub(super) fn shaper(&self, weight: u16, is_italic: bool) -> Arc<Shaper> {
        self.0.family.shaper(weight, is_italic)
    }

    /// A glyph's frame, unless it has to be painted. This is for renderers.
    #[inline(always)]
    pub fn picture(&self, glyph: GlyphId) -> Option<&SheetPicture> {
        self.sheet(glyph.typeface())?.picture(glyph.own())
    }

    /// The frames of its own glyphs, by their numbers, if it is a bitmap font. This is for renderers.
    #[inline(always)]
    pub fn pictures(&self) -> &[Option<SheetPicture>] {
        self.sheet(0).map_or(
            &[],
            #[inline(always)]
            |sheet| &sheet.pictures,
        )
    }

    #[cfg(feature = "painting")]
    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.0.sheets.iter().flatten().flat_map(|sheet| sheet.pages())
    }

    #[inline(always)]
    fn sheet(&self, typeface: usize) -> Option<&Sheet> {
        match self.0.sheets.get(typeface) {
            Some(Some(sheet)) => Some(sheet),
            _ => None,
        }
    }

    fn from_sheet(sheet: Sheet) -> Result<Self> {
        let sheet = Arc::new(sheet);
        Ok(Self::before_default(Arc::new(SheetTypeface(sheet.clone())), Some(sheet)))
    }

    fn before_default(typeface: Arc<dyn Typeface>, sheet: Option<Arc<Sheet>>) -> Self {
        Self::chain(vec![typeface, Self::default().0.family.typefaces()[0].clone()], vec![sheet])
    }

    fn chain(typefaces: Vec<Arc<dyn Typeface>>, sheets: Vec<Option<Arc<Sheet>>>) -> Self {
        let is_by_letter = matches!(sheets[..], [Some(_), ..]);
        Self(Arc::new(Chain { family: Family::new(typefaces, is_by_letter), sheets }))
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Font")
    }
}
