use quadrille_scene::{DVec2, GridLayout, TileFit, UVec2, dvec2, uvec2};

use super::{cells, objects, properties};
use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::reader::beside;
use crate::maps::{Cutout, MapImage, TileDetails, TilesetData};

const ALIGNMENTS: [(&str, Option<DVec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(dvec2(0.0, 0.0))),
    ("top", Some(dvec2(0.5, 0.0))),
    ("topright", Some(dvec2(1.0, 0.0))),
    ("left", Some(dvec2(0.0, 0.5))),
    ("center", Some(dvec2(0.5, 0.5))),
    ("right", Some(dvec2(1.0, 0.5))),
    ("bottomleft", Some(dvec2(0.0, 1.0))),
    ("bottom", Some(dvec2(0.5, 1.0))),
    ("bottomright", Some(dvec2(1.0, 1.0))),
];

/// Whether a path names one of the editor's own resources, which maps that used automapping list.
pub(super) fn is_built_in(path: &str) -> bool {
    path.starts_with(":/") || path.starts_with("qrc:")
}

/// A tileset as a map or template lists it: its first id, and its index.
pub(super) fn read_entry(entry: &Value, file: &str, draft: &mut Draft<'_>) -> Parsed<(u32, usize)> {
    let (first_id, source) = (entry.whole_or("firstgid", 1)?, entry.text("source"));
    if source.is_empty() || is_built_in(source) {
        let index = read(entry, file, draft).within(format_args!("tileset {:?}", entry.text("name")))?;
        return Ok((first_id, index));
    }
    let path = beside(file, source);
    if let Some(&index) = draft.external_tilesets.get(&path) {
        return Ok((first_id, index));
    }
    let document = draft.files.get(&path)?;
    if !["", "tileset"].contains(&document.text("type"))
        || !document.has("tilewidth") && !document.has("tiles")
    {
        return Err(format!("{path} is not a Tiled tileset"));
    }
    let index = read(document, &path, draft).within(&path)?;
    draft.external_tilesets.insert(path, index);
    Ok((first_id, index))
}

/// The image that `holder` names or holds, with the colour key of `keyed`.
pub(super) fn image_of(
    holder: &Value,
    keyed: &Value,
    file: &str,
    draft: &mut Draft<'_>,
) -> Parsed<Option<usize>> {
    let color_key = keyed.color("transparentcolor")?;
    let (path, data) = (holder.text("image"), holder.text("imagedata"));
    let data = path
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once(";base64,"))
        .map_or(data, |(_, data)| data);
    Ok(Some(draft.image(match (path, data) {
        ("", "") => return Ok(None),
        (path, "") => MapImage::File { path: beside(file, path), color_key },
        (_, data) => MapImage::Embedded { bytes: cells::from_base64(data)?, color_key },
    })))
}

fn read(source: &Value, file: &str, draft: &mut Draft<'_>) -> Parsed<usize> {
    draft.spend(1)?;
    let keeps_aspect = source.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?;
    let on_grid = if keeps_aspect { TileFit::Contain } else { TileFit::Stretch };
    let mut tileset = TilesetData {
        name: Some(draft.own_text(source.text("name"))?),
        properties: properties::read(source, draft)?,
        offset: source.get("tileoffset").point_or("x", "y", 0.0)?,
        fit: source.choice("tilerendersize", &[("tile", TileFit::Natural), ("grid", on_grid)])?,
        alignment: source.choice("objectalignment", &ALIGNMENTS)?,
        keeps_aspect,
        ..TilesetData::default()
    };
    if let Some(image) = image_of(source, source, file, draft)? {
        let (frame_width, frame_height) = (source.whole("tilewidth")?, source.whole("tileheight")?);
        let (margin, spacing) = (source.whole_or("margin", 0)?, source.whole_or("spacing", 0)?);
        tileset.sheet = Some((image, GridLayout { frame_width, frame_height, margin, spacing }));
    }

    // Before Tiled 1.2, JSON kept tiles and their properties in two objects keyed by number.
    let number_of = |key: &str| key.parse().within(format_args!("tile {key:.40}"));
    let mut tiles = Vec::new();
    match source.get("tiles") {
        keyed @ Value::Object(_) => {
            keyed.members().try_for_each(|(key, tile)| number_of(key).map(|at| tiles.push((at, tile))))?
        }
        _ => source
            .list("tiles")?
            .iter()
            .try_for_each(|tile| tile.whole("id").map(|at| tiles.push((at, tile))))?,
    }
    for (number, tile) in tiles {
        read_tile(number, tile, &mut tileset, file, draft).within(format_args!("tile {number}"))?;
    }
    for (key, values) in source.get("tileproperties").members() {
        tileset.details.entry(number_of(key)?).or_default().properties =
            properties::from_members(values, draft)?;
    }
    Ok(draft.tileset(tileset))
}

fn read_tile(
    number: u32,
    tile: &Value,
    tileset: &mut TilesetData,
    file: &str,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    draft.spend(1 + tile.list("animation")?.len())?;
    if let Some(image) = image_of(tile, tile, file, draft)? {
        let pair = |x, y| Ok::<_, String>(uvec2(tile.whole_or(x, 0)?, tile.whole_or(y, 0)?));
        let (origin, size) = (pair("x", "y")?, pair("width", "height")?);
        tileset.cutouts.push(Cutout { number, image, origin, size, full_size: UVec2::ZERO });
    }
    let frame = |frame: &Value| {
        Ok((frame.whole("tileid")?, f64::from(frame.whole_or::<u32>("duration", 0)?) / 1000.0))
    };
    let shapes = tile.get("objectgroup").list("objects")?.iter();
    let details = TileDetails {
        class: draft.own_text(objects::class_of(tile))?,
        properties: properties::read(tile, draft)?,
        frames: tile.list("animation")?.iter().map(frame).collect::<Parsed<_>>()?,
        shapes: shapes.map(|shape| objects::read_shape(shape, &Value::Null, draft)).collect::<Parsed<_>>()?,
    };
    if details != TileDetails::default() {
        tileset.details.insert(number, details);
    }
    Ok(())
}
