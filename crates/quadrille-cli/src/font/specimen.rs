//! A sheet that shows a font: its name, a sample at several sizes, and a chart of its characters.
//!
//! Text falls back on the system's fonts, so nothing is set in the font without first asking whether it has the
//! characters. Captions are in the system's font, and never in the colour of the font's own glyphs.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use quadrille::prelude::*;
use quadrille_fonts::{Face, Typeface};

use super::{Glyphs, LoadedFont, Summary};

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 48.0;
const INNER_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
/// Where a sample's size is written.
const GUTTER: f64 = 64.0;

const PANGRAM: &str = "The quick brown fox jumps over the lazy dog";
/// The length of a sample that is made of the font's first characters.
const SAMPLE_LENGTH: usize = 20;
/// For a font that is sharp at any size.
const SIZES: [f64; 6] = [64.0, 44.0, 32.0, 24.0, 16.0, 12.0];
const CHART_SIZE: f64 = 32.0;
/// A bitmap font whose lines are taller than this is only shown shrunk.
const TALLEST_LINE: f64 = 160.0;
/// A larger font's chart has this many characters, and as many more as fill its last row.
const MOST_CHARTED: usize = 256;
/// How many of those are its first. The rest are spread evenly through it.
const FIRST_CHARTED: usize = 94;
const LONGEST_NAME: usize = 200;

/// How a specimen is to be set.
pub struct Specimen<'a> {
    /// In place of the pangram.
    pub text: Option<&'a str>,
    pub sampling: Option<Sampling>,
    pub has_background: bool,
}

struct Theme {
    paper: Color,
    cell: Color,
    title: Color,
    caption: Color,
}

const DARK: Theme = Theme {
    paper: Color::hex(0x171b26),
    cell: Color::hex(0x232938),
    title: Color::hex(0xf2c14e),
    caption: Color::hex(0x8d99b5),
};
const LIGHT: Theme = Theme {
    paper: Color::hex(0xf6f2e8),
    cell: Color::hex(0xe8e2d2),
    title: Color::hex(0x9c4a1a),
    caption: Color::hex(0x6f6a5c),
};
const MISSING: Color = Color::hex(0xe4572e);

/// The characters that a font draws by itself.
struct Repertoire {
    characters: Vec<char>,
    /// An outline font can also compose characters that it does not list.
    face: Option<Box<dyn Face>>,
}

/// A specimen, filled from the top down.
struct Sheet {
    theme: Theme,
    font: Font,
    /// Rules and cells.
    furniture: Graphics,
    texts: Vec<(Text, DVec2)>,
    y: f64,
}

impl Specimen<'_> {
    /// Adds it to the scene, and returns its bounds.
    pub fn add_to(&self, scene: &mut Scene, loaded: &LoadedFont) -> Result<Rect> {
        let (font, face, pictures) = match &loaded.glyphs {
            Glyphs::Outlines(file) => (Font::new(file.clone()), Some(file.face(400, false)), None),
            Glyphs::Bitmap { data, pages, .. } => {
                let pictures = data.field_range.is_none().then_some((data, pages));
                (data.to_font(pages.clone(), self.sampling)?, None, pictures)
            }
        };
        ensure!(
            pictures.is_some() || self.sampling.is_none(),
            "--sampling is for maps and plain bitmap fonts"
        );
        let mut repertoire = Repertoire { characters: loaded.characters(), face };
        let theme = if pictures.is_some_and(|(_, pages)| is_dark(pages)) { LIGHT } else { DARK };
        let (sizes, chart_size) = pictures.map_or((SIZES.into(), CHART_SIZE), |(data, _)| {
            bitmap_sizes(data.size.into(), data.line_height.into(), data.is_smooth)
        });
        let sample = self.text.map_or_else(|| repertoire.sample(), String::from);

        let mut sheet = Sheet { theme, font, furniture: Graphics::new(), texts: Vec::new(), y: MARGIN };
        sheet.add_heading(&loaded.name, &Summary::of(loaded).headline())?;
        sheet.add_samples(&repertoire.divide(&sample)?, &sizes)?;
        sheet.add_chart(&repertoire.visible(), chart_size)?;
        Ok(sheet.finish(scene, self.has_background))
    }
}

impl Repertoire {
    fn has(&mut self, cluster: &str) -> bool {
        let is_listed = |character| self.characters.binary_search(&character).is_ok();
        // A space from another font shows nothing.
        cluster.trim().is_empty()
            || self.face.as_mut().map_or_else(|| cluster.chars().all(is_listed), |face| face.has(cluster))
    }

    fn visible(&self) -> Vec<char> {
        self.characters.iter().copied().filter(|it| !it.is_control() && !it.is_whitespace()).collect()
    }

    /// The pangram in whichever case it has, or else its first letters, or else its first characters.
    fn sample(&mut self) -> String {
        let pangrams = [PANGRAM.into(), PANGRAM.to_uppercase(), PANGRAM.to_lowercase()];
        let found = pangrams.into_iter().find(|text| text.split_inclusive(|_| true).all(|it| self.has(it)));
        found.unwrap_or_else(|| {
            let visible = self.visible();
            let letters: Vec<_> = visible.iter().copied().filter(|it| it.is_alphabetic()).collect();
            let chosen = if letters.len() >= SAMPLE_LENGTH { letters } else { visible };
            chosen.into_iter().take(SAMPLE_LENGTH).collect()
        })
    }

    /// The stretches of a text that it can draw, with `None` for each character that it cannot. It warns of those.
    fn divide(&mut self, text: &str) -> Result<Vec<Option<String>>> {
        let (mut pieces, mut missing) = (Vec::new(), BTreeSet::new());
        for character in Text::new(text, &TextStyle::default())?.characters() {
            let cluster = &text[character.bytes];
            match (self.has(cluster), pieces.last_mut()) {
                (true, Some(Some(stretch))) => String::push_str(stretch, cluster),
                (true, _) => pieces.push(Some(cluster.into())),
                (false, _) => {
                    pieces.push(None);
                    missing.insert(cluster);
                }
            }
        }
        if !missing.is_empty() {
            eprintln!("warning: the font lacks {:?}", String::from_iter(missing));
        }
        Ok(pieces)
    }
}

impl Sheet {
    fn add_heading(&mut self, name: &str, facts: &str) -> Result<()> {
        let one_line =
            Paragraph { wrap_width: Some(INNER_WIDTH), max_lines: Some(1), ..Paragraph::default() };
        let style =
            TextStyle { size: 32.0, weight: 700, fill: self.theme.title.into(), ..TextStyle::default() };
        let name: String = name.chars().take(LONGEST_NAME).collect();
        self.add_line(Text::new(&name, &style)?.with_paragraph(one_line)?, 6.0);
        self.add_line(self.caption(facts, 15.0)?, 20.0);
        self.furniture.rect(MARGIN, self.y, INNER_WIDTH, 2.0).fill(self.theme.cell);
        self.y += 28.0;
        Ok(())
    }

    fn add_samples(&mut self, pieces: &[Option<String>], sizes: &[f64]) -> Result<()> {
        for &size in if pieces.is_empty() { &[] } else { sizes } {
            let own = self.style(size);
            let marked = TextStyle { size, fill: MISSING.into(), ..TextStyle::default() };
            let spans = pieces.iter().map(|piece| match piece {
                Some(stretch) => Span::new(stretch, &own),
                None => Span::new("□", &marked),
            });
            let wrapped = Paragraph { wrap_width: Some(INNER_WIDTH - GUTTER), ..Paragraph::default() };
            let sample = Text::from_spans(&spans.collect::<Vec<_>>())?.with_paragraph(wrapped)?;
            let label = self.caption(&format!("{size:.0} px"), 12.0)?;
            let [own_baseline, label_baseline] = [&sample, &label].map(|text| text.lines()[0].baseline);
            let height = sample.size().y;
            self.texts.push((label, dvec2(MARGIN, self.y + own_baseline - label_baseline)));
            self.texts.push((sample, dvec2(MARGIN + GUTTER, self.y)));
            self.y += height.ceil() + 16.0;
        }
        Ok(())
    }

    fn add_chart(&mut self, characters: &[char], size: f64) -> Result<()> {
        const GAP: f64 = 4.0;
        const PADDING: f64 = 8.0;
        const CODE_HEIGHT: f64 = 16.0;

        let line_height = Text::new("", &self.style(size))?.size().y.min(TALLEST_LINE).ceil();
        let columns = ((INNER_WIDTH + GAP) / (line_height.max(40.0) + 2.0 * PADDING + GAP)) as usize;
        let pitch =
            dvec2((INNER_WIDTH + GAP) / columns as f64, line_height + 2.0 * PADDING + CODE_HEIGHT + GAP);
        let cell = pitch - GAP;
        let charted = spread(characters, MOST_CHARTED.next_multiple_of(columns));
        self.y += 12.0;
        if charted.len() < characters.len() {
            let note = format!("{} of its characters, from first to last", charted.len());
            self.add_line(self.caption(&note, 13.0)?, 10.0);
        }
        for (index, &character) in charted.iter().enumerate() {
            let place = dvec2((index % columns) as f64, (index / columns) as f64);
            let corner = (dvec2(MARGIN, self.y) + place * pitch).round();
            self.furniture.round_rect(corner.x, corner.y, cell.x.floor(), cell.y, 5.0).fill(self.theme.cell);

            let mut glyph = Text::new(&character.to_string(), &self.style(size))?;
            if glyph.size().x > cell.x {
                glyph.set_style(&self.style(size * cell.x / glyph.size().x))?;
            }
            let code = self.caption(&format!("{:04X}", u32::from(character)), 10.0)?;
            for (text, middle) in [(glyph, PADDING + line_height / 2.0), (code, cell.y - CODE_HEIGHT * 0.7)] {
                let position = corner + dvec2(cell.x / 2.0, middle) - text.size() / 2.0;
                self.texts.push((text, position));
            }
        }
        self.y += charted.len().div_ceil(columns) as f64 * pitch.y;
        Ok(())
    }

    fn finish(self, scene: &mut Scene, has_background: bool) -> Rect {
        let height = self.y + MARGIN;
        if has_background {
            let mut paper = Graphics::new();
            // It reaches past the sides, so that a picture at any scale is opaque to its last pixel.
            paper.rect(-MARGIN, -MARGIN, WIDTH + 2.0 * MARGIN, height + 2.0 * MARGIN).fill(self.theme.paper);
            scene.add(paper);
            scene.add(self.furniture);
        }
        for (text, position) in self.texts {
            scene.add(text).set_position(position.x.round(), position.y.round());
        }
        Rect::new(0.0, 0.0, WIDTH, height)
    }

    fn add_line(&mut self, text: Text, space_after: f64) {
        let height = text.size().y.ceil();
        self.texts.push((text, dvec2(MARGIN, self.y)));
        self.y += height + space_after;
    }

    fn style(&self, size: f64) -> TextStyle {
        TextStyle { size, ..TextStyle::new(&self.font) }
    }

    fn caption(&self, text: &str, size: f64) -> Result<Text> {
        Ok(Text::new(text, &TextStyle { size, fill: self.theme.caption.into(), ..TextStyle::default() })?)
    }
}

/// The sizes of the samples and of the chart, for a font of pictures. It looks best at its own size, and a pixel
/// font at whole multiples of that.
fn bitmap_sizes(size: f64, line_height: f64, is_smooth: bool) -> (Vec<f64>, f64) {
    let shrinking = (TALLEST_LINE / line_height).min(1.0);
    let (size, line_height) = (size * shrinking, line_height * shrinking);
    let scales: &[f64] = if is_smooth { &[2.0, 1.5, 1.0, 0.75, 0.5] } else { &[4.0, 3.0, 2.0, 1.0] };
    let is_legible = |scale: &&f64| **scale == 1.0 || (12.0..=100.0).contains(&(line_height * **scale));
    let chart_scale = (CHART_SIZE / line_height).floor().max(1.0);
    (scales.iter().filter(is_legible).map(|scale| size * scale).collect(), size * chart_scale)
}

/// Whether the ink on these pages would be lost on dark paper.
fn is_dark(pages: &[Image]) -> bool {
    let (mut light, mut coverage) = (0, 0);
    for &[red, green, blue, alpha] in pages.iter().flat_map(|page| page.pixels().as_chunks().0) {
        light += u64::from(red.max(green).max(blue)) * u64::from(alpha);
        coverage += u64::from(alpha);
    }
    light < coverage * 80
}

/// No more than `most` of the characters, in order.
fn spread(characters: &[char], most: usize) -> Vec<char> {
    if characters.len() <= most {
        return characters.into();
    }
    let ((first, rest), steps) = (characters.split_at(FIRST_CHARTED), most - FIRST_CHARTED - 1);
    first.iter().copied().chain((0..=steps).map(|step| rest[step * (rest.len() - 1) / steps])).collect()
}
