//! What `info` says of a font.

use std::io::{self, Write};

use quadrille::Image;
use serde::Serialize;

use super::{Glyphs, LoadedFont};

#[derive(Serialize)]
pub struct Summary<'a> {
    format: &'static str,
    /// `outline`, or a name that `--font-kind` takes.
    kind: &'static str,
    name: &'a str,
    /// Those that no character leads to count too, such as ligatures and the one for missing characters.
    glyphs: usize,
    characters: usize,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Outlines {
        axes: Vec<AxisSummary>,
    },
    Bitmap {
        size: f32,
        line_height: f32,
        base: f32,
        range: Option<f32>,
        kerning_pairs: usize,
        pages: &'a [String],
    },
}

#[derive(Serialize)]
struct AxisSummary {
    tag: String,
    min: f32,
    default: f32,
    max: f32,
}

impl<'a> Summary<'a> {
    pub fn of(font: &'a LoadedFont) -> Self {
        let (format, kind, glyphs, details) = match &font.glyphs {
            Glyphs::Outlines(file) => {
                let axes = file.axes().into_iter().map(|axis| AxisSummary {
                    tag: axis.tag,
                    min: axis.min,
                    default: axis.default,
                    max: axis.max,
                });
                (
                    "OpenType",
                    "outline",
                    file.glyph_count() as usize,
                    Details::Outlines { axes: axes.collect() },
                )
            }
            Glyphs::Bitmap { data, pages, images } => {
                let kind = match data.field_range {
                    None => "plain",
                    Some(_) if pages.iter().all(is_grey) => "sdf",
                    Some(_) => "msdf",
                };
                let details = Details::Bitmap {
                    size: data.size,
                    line_height: data.line_height,
                    base: data.base,
                    range: data.field_range,
                    kerning_pairs: data.kernings.len(),
                    pages: images,
                };
                ("BMFont", kind, data.glyphs.len(), details)
            }
        };
        Self { format, kind, name: &font.name, glyphs, characters: font.characters().len(), details }
    }

    /// All that fits on one line, apart from the name.
    pub fn headline(&self) -> String {
        let mut facts = vec![format!("{} ({})", self.format, self.kind), count(self.glyphs, "glyph")];
        facts.push(count(self.characters, "character"));
        if let Details::Bitmap { kerning_pairs, pages, .. } = self.details {
            facts.extend([count(kerning_pairs, "kerning pair"), count(pages.len(), "page")]);
        }
        facts.join(", ")
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{:?}: {}", self.name, self.headline())?;
        match &self.details {
            Details::Outlines { axes } => {
                axes.iter().try_for_each(|AxisSummary { tag, min, default, max }| {
                    writeln!(out, "axis {tag:?}: {min} to {max}, {default} by default")
                })
            }
            Details::Bitmap { size, line_height, base, range, pages, .. } => {
                let range = range.map(|range| format!(", range {range}")).unwrap_or_default();
                writeln!(out, "size {size}, line height {line_height}, base {base}{range}")?;
                pages.iter().try_for_each(|page| writeln!(out, "page {page:?}"))
            }
        }
    }
}

/// A prepared field of one channel has it in all three.
fn is_grey(page: &Image) -> bool {
    page.pixels().as_chunks().0.iter().all(|&[red, green, blue, _]| red == green && green == blue)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
