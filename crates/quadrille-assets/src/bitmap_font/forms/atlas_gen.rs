//! The JSON of msdf-atlas-gen, which measures in ems from the baseline and does not name its image.

use super::record;
use crate::Result;
use crate::bitmap_font::draft::{Draft, length, positive};
use crate::bitmap_font::invalid;
use crate::document::{Parsed, Value, Within};

/// Converts the file's measures to BMFont's.
struct Units {
    pixels_per_unit: f32,
    /// What a step along the file's y axis is, down the page: 1 or -1.
    down: f32,
    /// Where in the page the file's y is zero.
    origin: f32,
    base: f32,
    line_height: f32,
}

pub(super) fn is_font(root: &Value) -> bool {
    root.has("atlas") && (root.has("glyphs") || root.has("variants"))
}

pub(super) fn read(root: &Value, draft: &mut Draft) -> Result<()> {
    let (atlas, units) = (root.get("atlas"), Units::new(root).map_err(invalid)?);
    let copy = |to, from| (to, atlas.get(from).clone());
    let mut add = |tag, members: Vec<_>| draft.add(tag, &record(members), "`atlas`");
    add("info", vec![("face", root.get("name").clone()), copy("size", "size")])?;
    let (line_height, base) = (number("lineHeight", units.line_height), number("base", units.base));
    add("common", vec![line_height, base, copy("scaleW", "width"), copy("scaleH", "height")])?;
    add("distanceField", vec![copy("fieldType", "type"), copy("distanceRange", "distanceRange")])?;
    add("page", Vec::new())?;

    let mut add_list = |key, tag, convert: fn(&Units, &Value) -> Parsed<Value>| {
        root.list(key).map_err(invalid)?.iter().enumerate().try_for_each(|(index, item)| {
            let place = format_args!("`{key}[{index}]`");
            draft.add(tag, &convert(&units, item).within(place).map_err(invalid)?, place)
        })
    };
    add_list("glyphs", "char", Units::glyph)?;
    add_list("kerning", "kerning", Units::kerning)
}

impl Units {
    fn new(root: &Value) -> Parsed<Self> {
        let (atlas, metrics) = (root.get("atlas"), root.get("metrics"));
        if root.has("variants") {
            return Err("it holds several fonts; generate a file for each".into());
        } else if atlas.number_or("distanceRangeMiddle", 0.0)? != 0.0 {
            return Err("its distance range is asymmetrical; generate it with `-pxrange`".into());
        }
        let pixels_per_unit = positive(atlas, "size")? / metrics.number_or("emSize", 1.0)? as f32;
        let is_from_top = atlas.text("yOrigin") == "top";
        let (down, origin) = if is_from_top { (1.0, 0.0) } else { (-1.0, length(atlas, "height")?) };
        let base = length(metrics, "ascender")?.abs() * pixels_per_unit;
        let line_height = positive(metrics, "lineHeight")? * pixels_per_unit;
        Ok(Self { pixels_per_unit, down, origin, base, line_height })
    }

    fn glyph(&self, glyph: &Value) -> Parsed<Value> {
        if !glyph.has("unicode") {
            return Err("it has no `unicode`; generate the font from a charset, not a glyph set".into());
        }
        let edges = |key| match glyph.get(key) {
            Value::Null => Ok([0.0; 4]),
            bounds => {
                let [left, top, right, bottom] =
                    ["left", "top", "right", "bottom"].map(|edge| length(bounds, edge));
                Ok::<_, String>([left?, top? * self.down, right?, bottom? * self.down])
            }
        };
        let ([left, top, right, bottom], [x, y, ..]) = (edges("atlasBounds")?, edges("planeBounds")?);
        Ok(record([
            ("id", glyph.get("unicode").clone()),
            number("x", left),
            number("y", self.origin + top),
            number("width", right - left),
            number("height", bottom - top),
            number("xoffset", x * self.pixels_per_unit),
            number("yoffset", self.base + y * self.pixels_per_unit),
            number("xadvance", length(glyph, "advance")? * self.pixels_per_unit),
        ]))
    }

    fn kerning(&self, pair: &Value) -> Parsed<Value> {
        Ok(record([
            ("first", pair.get("unicode1").clone()),
            ("second", pair.get("unicode2").clone()),
            number("amount", length(pair, "advance")? * self.pixels_per_unit),
        ]))
    }
}

fn number(key: &str, value: f32) -> (&str, Value) {
    (key, Value::Number(value.into()))
}
