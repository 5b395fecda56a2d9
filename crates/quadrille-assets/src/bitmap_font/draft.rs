//! Interprets BMFont's records, into which every form is read.
//!
//! The format is described at <https://angelcode.com/products/bmfont/doc/file_format.html>.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::data::Role;
use super::{
    BitmapFontData, BitmapFontKind, BitmapGlyphData, MAX_BITMAP_FONT_GLYPHS, MAX_BITMAP_FONT_KERNINGS,
    MAX_BITMAP_FONT_PAGES, invalid,
};
use crate::Result;
use crate::document::{Parsed, Value, Within};
use crate::error::check_limit;

/// No length in a font is greater than this, so sums of them stay exact and finite.
const LONGEST: f64 = 1e6;

#[derive(Default)]
pub(super) struct Draft {
    data: BitmapFontData,
    has_outline: bool,
    is_aliased: bool,
    is_packed: bool,
    /// By the ids that glyphs use. In each of these, a later record replaces an earlier one.
    pages: BTreeMap<u32, String>,
    glyphs: BTreeMap<Option<char>, BitmapGlyphData>,
    kernings: BTreeMap<(u32, u32), f32>,
}

impl Draft {
    /// Takes one record, and ignores it if its tag is unknown. `place` tells where it is in the file.
    pub fn add(&mut self, tag: &str, record: &Value, place: impl Display) -> Result<()> {
        let added = match tag {
            "info" => self.add_info(record),
            "common" => self.add_common(record),
            "distanceField" => self.add_field(record),
            "page" => self.add_page(record),
            "char" => self.add_glyph(record),
            "kerning" => self.add_kerning(record),
            _ => Ok(()),
        };
        added.within(place).map_err(invalid)?;
        check_limit("pages", self.pages.len() as u64, MAX_BITMAP_FONT_PAGES)?;
        check_limit("glyphs", self.glyphs.len() as u64, MAX_BITMAP_FONT_GLYPHS)?;
        check_limit("kerning pairs", self.kernings.len() as u64, MAX_BITMAP_FONT_KERNINGS)
    }

    pub fn finish(self) -> Parsed<BitmapFontData> {
        let mut data = self.data;
        if data.line_height == 0.0 {
            return Err("it has no `common` record".into());
        } else if self.pages.is_empty() {
            return Err("it has no pages".into());
        } else if self.glyphs.is_empty() {
            return Err("it has no glyphs".into());
        }
        let page_ids: Vec<_> = self.pages.keys().copied().collect();
        for mut glyph in self.glyphs.into_values() {
            if !glyph.is_empty() {
                glyph.page = page_ids.binary_search(&glyph.page).map_err(|_| glyph.missing_page())? as u32;
            }
            data.storage.page_size.map_or(Ok(()), |size| glyph.check_within(size))?;
            data.glyphs.push(glyph);
        }
        data.pages = self.pages.into_values().collect();
        data.kernings = self.kernings.into_iter().map(|((a, b), amount)| (a, b, amount)).collect();
        data.is_smooth = !self.is_aliased;
        if data.size == 0.0 {
            data.size = data.line_height;
        }
        if !self.is_packed {
            data.storage.packed.clear();
        }
        if !self.has_outline {
            // An outline of no thickness is the glyph itself.
            let outlines = data.storage.roles.iter_mut().filter(|role| **role != Role::Constant);
            outlines.for_each(|role| *role = Role::Glyph);
        }
        measure_from_line_top(&mut data);
        Ok(data)
    }

    fn add_info(&mut self, info: &Value) -> Parsed<()> {
        self.data.name = info.text("face").into();
        // BMFont uses the sign to tell how the size was matched.
        self.data.size = length_or(info, "size", 0.0)?.abs();
        self.is_aliased = info.get("smooth").as_flag() == Some(false) && hint(info, "aa") <= 1;
        self.has_outline = info.get("outline").as_flag() == Some(true);
        Ok(())
    }

    fn add_common(&mut self, common: &Value) -> Parsed<()> {
        self.data.line_height = positive(common, "lineHeight")?;
        self.data.base = length_or(common, "base", self.data.line_height)?;
        self.is_packed = common.get("packed").as_flag() == Some(true);
        // Generators that do not know the size write 0 or 1.
        let size = [hint(common, "scaleW"), hint(common, "scaleH")];
        self.data.storage.page_size = Some(size).filter(|size| size.iter().all(|&side| side > 1));
        self.data.storage.roles =
            ["redChnl", "greenChnl", "blueChnl", "alphaChnl"].map(|key| match hint(common, key) {
                1 => Role::Outline,
                2 => Role::Both,
                3 | 4 => Role::Constant,
                _ => Role::Glyph,
            });
        Ok(())
    }

    fn add_field(&mut self, field: &Value) -> Parsed<()> {
        let kind = match field.text("fieldType").to_ascii_lowercase().as_str() {
            "none" | "hardmask" | "softmask" => BitmapFontKind::Plain,
            "sdf" | "psdf" => BitmapFontKind::Sdf,
            "msdf" | "mtsdf" | "" => BitmapFontKind::Msdf,
            other => return Err(format!("the field type \"{other:.40}\" is not supported")),
        };
        let has_range = kind != BitmapFontKind::Plain && field.has("distanceRange");
        self.data.field_range = has_range.then(|| positive(field, "distanceRange")).transpose()?;
        self.data.storage.kind = Some(kind);
        Ok(())
    }

    fn add_page(&mut self, page: &Value) -> Parsed<()> {
        let id = page.whole_or("id", self.pages.len() as u32)?;
        let path = page.text("file").replace('\\', "/");
        // A path on its author's drive leads nowhere else, but the image travels with the file.
        let is_on_drive = path.get(1..3) == Some(":/");
        let path = path.rsplit_once('/').filter(|_| is_on_drive).map_or(&*path, |(_, name)| name);
        match self.pages.insert(id, path.into()) {
            Some(earlier) if earlier != path => Err(format!("two pages have the id {id}")),
            _ => Ok(()),
        }
    }

    fn add_glyph(&mut self, record: &Value) -> Parsed<()> {
        let character = match code_point(record, "id")? {
            None => None,
            // Exports of a whole range include surrogates, which no text has.
            Some(0xd800..0xe000) => return Ok(()),
            Some(id) => Some(char::from_u32(id).ok_or_else(|| format!("{id} is not a Unicode character"))?),
        };
        let mut glyph =
            BitmapGlyphData { character, page: 0, region: [0; 4], offset: [0.0; 2], advance: 0.0 };
        read_metrics(record, &mut glyph).map_err(|cause| format!("{}: {cause}", glyph.label()))?;
        self.glyphs.insert(character, glyph);
        match [4, 2, 1, 8].iter().position(|&bit| bit == hint(record, "chnl")) {
            Some(channel) => self.data.storage.packed.insert(character, channel),
            None => self.data.storage.packed.remove(&character),
        };
        Ok(())
    }

    fn add_kerning(&mut self, record: &Value) -> Parsed<()> {
        if let Some(pair) = code_point(record, "first")?.zip(code_point(record, "second")?) {
            self.kernings.insert(pair, length(record, "amount")?);
        }
        Ok(())
    }
}

fn read_metrics(record: &Value, glyph: &mut BitmapGlyphData) -> Parsed<()> {
    glyph.advance = length(record, "xadvance")?;
    let size = [length(record, "width")?, length(record, "height")?];
    if size.contains(&0.0) {
        return Ok(());
    }
    glyph.page = record.whole_or("page", 0)?;
    for (axis, (start, offset)) in [("x", "xoffset"), ("y", "yoffset")].into_iter().enumerate() {
        let start = length(record, start)?;
        if start < 0.0 || size[axis] < 0.0 {
            return Err("its position and size cannot be negative".into());
        }
        // A region with fractional edges grows to whole texels, and its picture stays in place.
        glyph.region[axis] = start as u32;
        glyph.region[axis + 2] = (start.fract() + size[axis]).ceil() as u32;
        glyph.offset[axis] = length_or(record, offset, 0.0)? - start.fract();
    }
    Ok(())
}

/// The first versions of msdf-bmfont measure from the baseline to the ink, and not to the padding around it.
/// Read by the specification, most of their glyphs would be above the line.
fn measure_from_line_top(data: &mut BitmapFontData) {
    let median_at = |fraction: f32| {
        let drawn = data.glyphs.iter().filter(|glyph| !glyph.is_empty());
        super::median(drawn.map(|glyph| glyph.offset[1] + glyph.region[3] as f32 * fraction).collect())
    };
    let (Some(middle), Some(bottom)) = (median_at(0.5), median_at(1.0)) else { return };
    if middle < 0.0 && data.base > 0.0 {
        // Most glyphs stand on the baseline, so they pass it by the padding of both sides.
        let padding = (bottom / 2.0).round().max(0.0);
        for glyph in data.glyphs.iter_mut().filter(|glyph| !glyph.is_empty()) {
            glyph.offset = [glyph.offset[0] - padding, glyph.offset[1] + data.base - padding];
        }
    }
}

/// A number that generators often leave blank or fill with nonsense, which then counts as zero.
pub(super) fn hint(record: &Value, key: &str) -> u32 {
    record.get(key).as_number().unwrap_or(0.0) as u32
}

/// None for -1, which the binary form and its converters write without a sign.
fn code_point(record: &Value, key: &str) -> Parsed<Option<u32>> {
    check_present(record, key)?;
    if record.get(key).as_number() == Some(-1.0) {
        return Ok(None);
    }
    Ok(Some(record.whole_or(key, 0)?).filter(|&id| id != u32::MAX))
}

fn check_present(record: &Value, key: &str) -> Parsed<()> {
    if record.has(key) { Ok(()) } else { Err(format!("`{key}` is missing")) }
}

fn length_or(record: &Value, key: &str, default: f32) -> Parsed<f32> {
    let number = record.number_or(key, default.into())?;
    if number.abs() <= LONGEST { Ok(number as f32) } else { Err(format!("`{key}` cannot be {number}")) }
}

pub(super) fn length(record: &Value, key: &str) -> Parsed<f32> {
    check_present(record, key).and_then(|()| length_or(record, key, 0.0))
}

pub(super) fn positive(record: &Value, key: &str) -> Parsed<f32> {
    let number = length(record, key)?;
    if number > 0.0 { Ok(number) } else { Err(format!("`{key}` is {number}, and must be above zero")) }
}
