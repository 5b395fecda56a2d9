use std::sync::Arc;

use glam::{DVec2, Vec2};
use quadrille_text::{Direction, Shaper, TextAlign};

use super::Font;
use crate::display::PaintReader;
use crate::{Color, Insets, Paint, Result, SceneError};

/// No length in a style may be larger.
const LONGEST: f64 = 1e6;

/// How characters look. Lengths are units.
#[derive(Clone, Debug)]
pub struct TextStyle {
    /// By default, the system's sans-serif.
    pub font: Font,
    /// Units to an em. It is 16 by default.
    pub size: f64,
    /// As in CSS: from 1 to 1000, where 400 is regular and 700 is bold.
    pub weight: u16,
    /// Whether it slants.
    pub italic: bool,
    /// A colour, white by default, or a gradient whose coordinates are fractions of the text's box. Emoji keep their own
    /// colours, and those of a bitmap font are multiplied.
    pub fill: Paint,
    /// A border around each glyph.
    pub outline: Option<TextOutline>,
    /// A copy of each glyph and its outline, behind them all.
    pub shadow: Option<TextShadow>,
    /// A rule below the baseline.
    pub underline: bool,
    /// A rule through the letters.
    pub strikethrough: bool,
    /// Fills the height of the line behind these characters.
    pub highlight: Color,
    /// Added after each character, except in scripts whose letters join.
    pub letter_spacing: f64,
}

/// A border around glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextOutline {
    /// Its colour.
    pub color: Color,
    /// How far it reaches outside each glyph.
    pub width: f64,
}

/// A shadow behind glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextShadow {
    /// Its colour.
    pub color: Color,
    /// How far it is moved.
    pub offset: DVec2,
    /// As in CSS: twice the standard deviation.
    pub blur: f64,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(&Font::default())
    }
}

impl TextStyle {
    /// Plain white text in a font. A bitmap font has the size that it was made at.
    pub fn new(font: &Font) -> Self {
        Self {
            font: font.clone(),
            size: font.natural_size(),
            weight: 400,
            italic: false,
            fill: Color::WHITE.into(),
            outline: None,
            shadow: None,
            underline: false,
            strikethrough: false,
            highlight: Color::TRANSPARENT,
            letter_spacing: 0.0,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let (shadow, offset) = self.shadow.map_or((0.0, DVec2::ZERO), |shadow| (shadow.blur, shadow.offset));
        let sizes = [self.size, self.outline.map_or(0.0, |outline| outline.width), shadow];
        check_lengths(&sizes, &[self.letter_spacing, offset.x, offset.y])?;
        let refusal = if !(1..=1000).contains(&self.weight) {
            "a font's weight must be from 1 to 1000"
        } else if self.font.is_bitmap() && (self.weight != 400 || self.italic) {
            "a bitmap font has only one weight and slant"
        } else if PaintReader(&self.fill).is_texture() {
            "text is filled with a colour or a gradient"
        } else {
            return Ok(());
        };
        Err(SceneError::Invalid(refusal))
    }

    pub(super) fn shaper(&self) -> Arc<Shaper> {
        self.font.shaper(self.weight, self.italic)
    }

    /// How far past its glyphs it paints.
    pub(super) fn bleed(&self) -> f64 {
        let shadow = self.shadow.map_or(0.0, |shadow| shadow.offset.abs().max_element() + shadow.blur * 1.5);
        self.outline.map_or(0.0, |outline| outline.width) + shadow
    }
}

/// A piece of a text, with a style of its own. Its characters are never read as markup.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    /// What it says.
    pub text: &'a str,
    /// How it looks.
    pub style: &'a TextStyle,
}

impl<'a> Span<'a> {
    /// Some text in a style.
    pub fn new(text: &'a str, style: &'a TextStyle) -> Self {
        Self { text, style }
    }
}

/// How a text is set in lines, and the box around them. Lengths are units.
#[derive(Clone, Debug, PartialEq)]
pub struct Paragraph {
    /// Lines break to fit this width: between words if they can, and otherwise between characters.
    pub wrap_width: Option<f64>,
    /// Lines are aligned within this width, or within that of the widest if that is more.
    pub min_width: f64,
    /// Where each line lies.
    pub align: TextAlign,
    /// Which way each paragraph runs.
    pub direction: Direction,
    /// The height of every line, in place of what its fonts ask for.
    pub line_height: Option<f64>,
    /// Added between lines.
    pub line_spacing: f64,
    /// What does not fit in this many lines is left out.
    pub max_lines: Option<usize>,
    /// Ends the last line if anything was left out. `None` is `…`, or three stops in a bitmap font.
    pub ellipsis: Option<String>,
    /// Between the lines and the sides of the box.
    pub padding: Insets,
    /// Fills the box.
    pub background: Color,
    /// The point of the box that lies at the node's position, in fractions of it from the top left.
    pub origin: DVec2,
}

impl Default for Paragraph {
    fn default() -> Self {
        Self {
            wrap_width: None,
            min_width: 0.0,
            align: TextAlign::Start,
            direction: Direction::Auto,
            line_height: None,
            line_spacing: 0.0,
            max_lines: None,
            ellipsis: None,
            padding: Insets::default(),
            background: Color::TRANSPARENT,
            origin: DVec2::ZERO,
        }
    }
}

impl Paragraph {
    pub(super) fn check(&self) -> Result<()> {
        let Insets { left, top, right, bottom } = self.padding;
        let wrap_width = self.wrap_width.filter(|&width| width != f64::INFINITY).unwrap_or(0.0);
        let sizes = [wrap_width, self.min_width, self.line_height.unwrap_or(0.0), left, top, right, bottom];
        check_lengths(&sizes, &[self.line_spacing, self.origin.x, self.origin.y])?;
        (self.max_lines != Some(0)).ok_or(SceneError::Invalid("a text has at least one line"))?;
        (self.ellipsis.as_ref().map_or(0, String::len) <= 64)
            .ok_or(SceneError::TooMany { what: "bytes in an ellipsis", limit: 64 })
    }
}

/// What is done to one character, about its middle, with no effect on the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlyphPose {
    /// How far it is moved.
    pub offset: Vec2,
    /// Clockwise radians.
    pub rotation: f32,
    /// Multiplies its width and height.
    pub scale: Vec2,
    /// Multiplies its fill. Its alpha also fades the outline and the shadow.
    pub color: Color,
}

impl GlyphPose {
    /// Changes nothing.
    pub const REST: Self = Self { offset: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE, color: Color::WHITE };

    pub(super) fn check(&self) -> Result<()> {
        check_lengths(
            &[],
            &[self.offset.x, self.offset.y, self.rotation, self.scale.x, self.scale.y].map(f64::from),
        )
    }
}

impl Default for GlyphPose {
    fn default() -> Self {
        Self::REST
    }
}

#[inline(never)]
fn check_lengths(sizes: &[f64], others: &[f64]) -> Result<()> {
    let are_sound = sizes.iter().all(|size| (0.0..=LONGEST).contains(size))
        && others.iter().all(|it| it.abs() <= LONGEST);
    are_sound.ok_or(SceneError::Invalid(
        "a text's numbers must be at most a million, and its sizes cannot be negative",
    ))
}
