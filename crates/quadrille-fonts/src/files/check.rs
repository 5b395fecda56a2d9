//! Refuses a face that could draw nothing. Damage to one glyph or to an optional table costs only that part.

use skrifa::font::{Blob, Font};
use skrifa::raw::TableProvider;

use super::{FontError, container};

/// A face of a plain font or collection.
pub(crate) fn open(file: &Blob, index: u32) -> Result<Font, FontError> {
    let tags = container::table_tags(file, index)?;
    let has = |name: &str| tags.iter().any(|tag| tag == name.as_bytes());
    let require = |name, is_sound: bool| match (has(name), is_sound) {
        (false, _) => Err(FontError::MissingTable(name)),
        (true, false) => Err(FontError::InvalidTable(name)),
        (true, true) => Ok(()),
    };
    let font = Font::new(file.clone(), index).ok_or(FontError::UnknownFormat)?;
    let tables = font.tables();

    require("head", tables.head().is_ok_and(|head| (16..=16384).contains(&head.units_per_em())))?;
    require("maxp", tables.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0))?;
    require("hhea", tables.hhea().is_ok_and(|hhea| hhea.number_of_h_metrics() > 0))?;
    require("hmtx", tables.hmtx().is_ok_and(|hmtx| !hmtx.h_metrics().is_empty()))?;
    require("cmap", font.charmap().has_unicode())?;

    if has("CBDT") {
        require("CBLC", tables.cblc().is_ok())?;
        require("CBDT", tables.cbdt().is_ok())?;
    } else if has("sbix") {
        require("sbix", tables.sbix().is_ok())?;
    } else if has("glyf") {
        require("loca", tables.loca(None).is_ok_and(|loca| loca.len() >= font.num_glyphs() as usize))?;
    } else {
        let name = ["CFF2", "CFF "].into_iter().find(|name| has(name)).ok_or(FontError::NoGlyphs)?;
        require(name, !font.outline_glyphs().is_empty())?;
    }
    Ok(font)
}
