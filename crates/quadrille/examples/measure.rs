//! Wraps a text with no GPU, and prints each line with its width.
//!
//! `measure TEXT SIZE LETTER_SPACING WIDTH[,WIDTH...] FONT_FILE...`

use quadrille::assets::load_font;
use quadrille::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [text, size, spacing, widths, first, fallbacks @ ..] = &arguments[..] else {
        return Err("usage: measure TEXT SIZE LETTER_SPACING WIDTH[,WIDTH...] FONT_FILE...".into());
    };
    let mut font = load_font(first)?;
    for fallback in fallbacks {
        font = font.with_fallback(&load_font(fallback)?)?;
    }
    let style = TextStyle { size: size.parse()?, letter_spacing: spacing.parse()?, ..TextStyle::new(&font) };
    let mut text = Text::new(text, &style)?;
    for width in widths.split(',') {
        text.set_paragraph(Paragraph { wrap_width: Some(width.parse()?), ..Paragraph::default() })?;
        for line in text.lines() {
            println!("{width}\t{:.3}\t{}", line.bounds.size().x, text.text()[line.bytes].trim_end());
        }
    }
    Ok(())
}
