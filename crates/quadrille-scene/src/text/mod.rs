//! Text. A [`Text`] is laid out whenever it is changed, so it can always be measured; its glyphs are painted later, by a
//! renderer, for each size that a camera sees them at.

mod field;
mod font;
mod measure;
mod reader;
mod sheet;
mod style;

use std::fmt;
use std::sync::OnceLock;

pub use font::Font;
pub use measure::TextPart;
use quadrille_text::{Flow, Layout, Run};
pub use reader::TextReader;
pub use sheet::{BitmapFont, BitmapGlyph, SheetPicture};
pub use style::{GlyphPose, Paragraph, Span, TextOutline, TextShadow, TextStyle};

use crate::display::{Change, Version};
use crate::{Content, Rect, Result, Scene, SceneError};

/// The most bytes of UTF-8 in one text.
pub const MAX_TEXT_BYTES: usize = 1 << 22;
/// The most spans in one text.
pub const MAX_SPANS: usize = 1 << 16;

/// A node that shows text. A *character* here is what a reader would call one: a grapheme cluster.
///
/// ```
/// use quadrille_scene::{Text, TextStyle};
///
/// let mut score = Text::new("Score: 0", &TextStyle { size: 24.0, ..TextStyle::default() })?;
/// let narrow = score.size().x;
/// score.set_text("Score: 1000")?;
/// assert!(score.size().x > narrow);
/// # Ok::<(), quadrille_scene::SceneError>(())
/// ```
#[derive(Clone)]
pub struct Text {
    string: String,
    /// Both have one for each span, and there is at least one.
    styles: Vec<TextStyle>,
    runs: Vec<Run>,
    paragraph: Paragraph,
    layout: Layout,
    /// By character, as far as the last that has had one.
    poses: Vec<GlyphPose>,
    shown: usize,
    extremes: Extremes,
    version: Version,
    /// Changes with anything but its words.
    styling: Version,
    /// What it paints, once that has been asked.
    ink: OnceLock<Rect>,
}

/// The most that any span or pose asks for.
#[derive(Clone, Copy, Default)]
struct Extremes {
    size: f64,
    bleed: f64,
    has_outline: bool,
    has_rule: bool,
    is_decorated: bool,
    pose_offset: f32,
    pose_scale: f32,
}

impl Text {
    /// Some text in one style.
    pub fn new(text: &str, style: &TextStyle) -> Result<Self> {
        Self::from_spans(&[Span::new(text, style)])
    }

    /// Pieces of text, each in its own style.
    pub fn from_spans(spans: &[Span<'_>]) -> Result<Self> {
        let mut text = Self {
            string: String::new(),
            styles: Vec::new(),
            paragraph: Paragraph::default(),
            runs: Vec::new(),
            layout: Layout::default(),
            poses: Vec::new(),
            shown: usize::MAX,
            extremes: Extremes::default(),
            version: Version::default(),
            styling: Version::default(),
            ink: OnceLock::new(),
        };
        text.set_spans(spans)?;
        Ok(text)
    }

    /// The same text, set in another way.
    pub fn with_paragraph(mut self, paragraph: Paragraph) -> Result<Self> {
        self.set_paragraph(paragraph)?;
        Ok(self)
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.string
    }

    /// The style of its first span.
    pub fn style(&self) -> &TextStyle {
        &self.styles[0]
    }

    /// How it is set.
    pub fn paragraph(&self) -> &Paragraph {
        &self.paragraph
    }

    /// Has it say something else, in the style of its first span. That costs only its layout.
    pub fn set_text(&mut self, text: &str) -> Result<&mut Self> {
        check_length(text.len())?;
        if text != self.string || self.styles.len() > 1 {
            self.string.clear();
            self.string.push_str(text);
            if self.styles.len() > 1 {
                self.styles.truncate(1);
                self.runs.truncate(1);
                self.survey();
            }
            self.runs.as_mut_slice()[0].end = text.len();
            self.lay_out();
        }
        Ok(self)
    }

    /// Gives all of it one style.
    pub fn set_style(&mut self, style: &TextStyle) -> Result<&mut Self> {
        self.set_spans(&[Span::new(&self.string.clone(), style)])
    }

    /// Replaces what it says and how that looks. There must be at least one span.
    pub fn set_spans(&mut self, spans: &[Span<'_>]) -> Result<&mut Self> {
        self.set_spans_and(spans, None)
    }

    /// Sets it in another way.
    pub fn set_paragraph(&mut self, paragraph: Paragraph) -> Result<&mut Self> {
        paragraph.check()?;
        (self.paragraph, self.styling) = (paragraph, Version::fresh());
        self.lay_out();
        Ok(self)
    }

    /// As [`set_spans`](Self::set_spans), and perhaps [`set_paragraph`](Self::set_paragraph) too, with one layout.
    pub fn set_spans_and(&mut self, spans: &[Span<'_>], paragraph: Option<Paragraph>) -> Result<&mut Self> {
        (!spans.is_empty()).ok_or(SceneError::Invalid("a text needs at least one span"))?;
        (spans.len() <= MAX_SPANS)
            .ok_or(SceneError::TooMany { what: "spans in a text", limit: MAX_SPANS })?;
        let mut length = 0;
        for span in spans {
            length += span.text.len();
            check_length(length)?;
            span.style.check()?;
        }
        if let Some(paragraph) = paragraph {
            paragraph.check()?;
            self.paragraph = paragraph;
        }
        self.string.clear();
        self.styles.clear();
        self.runs.clear();
        for &Span { text, style } in spans {
            self.string.push_str(text);
            self.styles.push(style.clone());
            let (size, letter_spacing) = (style.size as f32, style.letter_spacing as f32);
            self.runs.push(Run { end: self.string.len(), shaper: style.shaper(), size, letter_spacing });
        }
        self.survey();
        self.lay_out();
        Ok(self)
    }

    /// How many of its first characters are drawn. `None`, the default, is all of them.
    pub fn visible_characters(&self) -> Option<usize> {
        (self.shown != usize::MAX).then_some(self.shown)
    }

    /// Draws only this many of its first characters, each where it lies in the whole, as if they were being typed.
    pub fn set_visible_characters(&mut self, count: Option<usize>) -> &mut Self {
        if count != self.visible_characters() {
            self.shown = count.unwrap_or(usize::MAX);
            self.restyle();
        }
        self
    }

    /// What is done to a character.
    pub fn pose(&self, character: usize) -> GlyphPose {
        self.poses.get(character).copied().unwrap_or_default()
    }

    /// Moves, turns, scales or colours one character. The pose stays with its index when the text changes.
    pub fn set_pose(&mut self, character: usize, pose: GlyphPose) -> Result<&mut Self> {
        let len = self.layout.characters;
        (character < len).ok_or(SceneError::OutOfRange { what: "characters", index: character, len })?;
        pose.check()?;
        self.poses.resize(self.poses.len().max(character + 1), GlyphPose::REST);
        self.poses[character] = pose;
        let Extremes { pose_offset, pose_scale, .. } = &mut self.extremes;
        *pose_offset = pose.offset.abs().max_element().max(*pose_offset);
        *pose_scale = pose.scale.abs().max_element().max(*pose_scale);
        self.restyle();
        Ok(self)
    }

    /// Puts every character back at rest.
    pub fn clear_poses(&mut self) -> &mut Self {
        self.poses.clear();
        (self.extremes.pose_offset, self.extremes.pose_scale) = (0.0, 0.0);
        self.restyle();
        self
    }

    /// The pages of its bitmap fonts.
    #[cfg(feature = "painting")]
    pub(crate) fn textures(&self) -> impl Iterator<Item = &crate::Texture> {
        self.styles.iter().flat_map(|style| style.font.textures())
    }

    #[inline(always)]
    fn renew(&mut self) {
        (self.version, self.ink) = (Version::fresh(), OnceLock::new());
    }

    fn restyle(&mut self) {
        self.renew();
        self.styling = self.version;
    }

    #[inline(always)]
    fn is_stale(&self) -> bool {
        self.runs.iter().any(|run| run.shaper.is_spent())
    }

    fn lay_out(&mut self) {
        if self.is_stale() {
            self.runs.iter_mut().zip(&self.styles).for_each(|(run, style)| run.shaper = style.shaper());
        }
        let paragraph = &self.paragraph;
        // A style is far from the rest in memory, so it is left alone unless it matters.
        let is_bitmap = paragraph.max_lines.is_some() && self.style().font.is_bitmap();
        let flow = Flow {
            wrap_width: paragraph.wrap_width.unwrap_or(f64::INFINITY),
            min_width: paragraph.min_width,
            align: paragraph.align,
            direction: paragraph.direction,
            line_height: paragraph.line_height,
            line_spacing: paragraph.line_spacing,
            max_lines: paragraph.max_lines.unwrap_or(usize::MAX),
            ellipsis: paragraph.ellipsis.as_deref().unwrap_or(if is_bitmap { "..." } else { "…" }),
        };
        self.layout.set(&self.string, &self.runs, &flow);
        self.renew();
    }

    #[inline(never)]
    fn survey(&mut self) {
        let Extremes { pose_offset, pose_scale, .. } = self.extremes;
        let mut all = Extremes { pose_offset, pose_scale, ..Extremes::default() };
        for style in &self.styles {
            (all.size, all.bleed) = (all.size.max(style.size), all.bleed.max(style.bleed()));
            all.has_outline |= style.outline.is_some();
            all.has_rule |= style.underline || style.strikethrough;
            all.is_decorated |=
                all.has_outline || all.has_rule || style.shadow.is_some() || style.highlight.a > 0;
        }
        (self.extremes, self.styling) = (all, Version::fresh());
    }
}

#[inline(always)]
fn check_length(bytes: usize) -> Result<()> {
    if bytes <= MAX_TEXT_BYTES {
        Ok(())
    } else {
        Err(SceneError::TooMany { what: "bytes in a text", limit: MAX_TEXT_BYTES })
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Text").field(&self.string).finish()
    }
}

impl Scene {
    /// Lays out every text again if [`reload_fonts`](crate::reload_fonts) has been called since this last was. Drawing
    /// does so by itself.
    pub fn follow_fonts(&mut self) {
        let epoch = quadrille_text::font_epoch();
        if std::mem::replace(&mut self.font_epoch, epoch) == epoch {
            return;
        }
        for slot in 0..self.nodes.slots() as u32 {
            if self.nodes.text(slot).is_some_and(|text| text.0.is_stale())
                && let Content::Text(text) = &mut self.nodes.edit_body(slot, Change::Reshaped).content
            {
                text.lay_out();
            }
        }
    }
}
