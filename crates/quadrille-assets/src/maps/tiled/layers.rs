use quadrille_scene::{BlendMode, CellRect, Color, DVec2, TileGrid, UVec2};

use super::{MapContext, cells, objects, properties, tileset};
use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::{Layer, LayerKind, TileBlocks};

const KINDS: [(&str, LayerKind); 4] = [
    ("tilelayer", LayerKind::Tiles),
    ("objectgroup", LayerKind::Objects),
    ("imagelayer", LayerKind::Image),
    ("group", LayerKind::Group),
];
const BLEND_MODES: &[(&str, Option<BlendMode>)] = &[
    ("normal", None),
    ("add", Some(BlendMode::Add)),
    ("multiply", Some(BlendMode::Multiply)),
    ("screen", Some(BlendMode::Screen)),
    #[cfg(feature = "effects")]
    ("overlay", Some(BlendMode::Overlay)),
    #[cfg(feature = "effects")]
    ("darken", Some(BlendMode::Darken)),
    #[cfg(feature = "effects")]
    ("lighten", Some(BlendMode::Lighten)),
    #[cfg(feature = "effects")]
    ("color-dodge", Some(BlendMode::ColorDodge)),
    #[cfg(feature = "effects")]
    ("color-burn", Some(BlendMode::ColorBurn)),
    #[cfg(feature = "effects")]
    ("hard-light", Some(BlendMode::HardLight)),
    #[cfg(feature = "effects")]
    ("soft-light", Some(BlendMode::SoftLight)),
    #[cfg(feature = "effects")]
    ("difference", Some(BlendMode::Difference)),
    #[cfg(feature = "effects")]
    ("exclusion", Some(BlendMode::Exclusion)),
];

/// The layers of a map or group, whose own parallax factor is `parallax`.
pub(super) fn read_all(
    group: &Value,
    parallax: DVec2,
    map: &MapContext<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<Vec<Layer>> {
    let read = |layer: &Value| {
        read(layer, parallax, map, draft).within(format_args!("layer {:?}", layer.text("name")))
    };
    group.list("layers")?.iter().map(read).collect()
}

pub(super) fn offset_of(layer: &Value) -> Parsed<DVec2> {
    // Before Tiled 0.15, image layers were placed by `x` and `y`.
    let is_old_image = layer.text("type") == "imagelayer" && !layer.has("offsetx") && !layer.has("offsety");
    if is_old_image { layer.point_or("x", "y", 0.0) } else { layer.point_or("offsetx", "offsety", 0.0) }
}

fn read(source: &Value, parallax: DVec2, map: &MapContext<'_>, draft: &mut Draft<'_>) -> Parsed<Layer> {
    draft.spend(1)?;
    let parallax = parallax * source.point_or("parallaxx", "parallaxy", 1.0)?;
    let mut layer = Layer {
        name: draft.own_text(source.text("name"))?,
        class: draft.own_text(source.text("class"))?,
        kind: source.choice("type", &KINDS)?,
        visible: source.flag_or("visible", true)?,
        opacity: source.number_or("opacity", 1.0)?,
        tint: source.color("tintcolor")?.unwrap_or(Color::WHITE),
        blend_mode: source.choice("mode", BLEND_MODES)?,
        offset: offset_of(source)?,
        properties: properties::read(source, draft)?,
        ..Layer::default()
    };
    match layer.kind {
        LayerKind::Group => return Ok(Layer { layers: read_all(source, parallax, map, draft)?, ..layer }),
        LayerKind::Objects => objects::read_layer(source, &mut layer, map, draft)?,
        LayerKind::Image => read_image(source, &mut layer, map, draft)?,
        LayerKind::Tiles => {
            layer.offset += map.grid_origin;
            layer.tiles.push(cells::read(source, map, draft)?);
        }
    }
    Ok(Layer { parallax, parallax_shift: map.parallax_origin * (parallax - 1.0), ..layer })
}

fn read_image(source: &Value, layer: &mut Layer, map: &MapContext<'_>, draft: &mut Draft<'_>) -> Parsed<()> {
    let Some(image) = tileset::image_of(source, source, map.file, draft)? else { return Ok(()) };
    let sprite = draft.piece(image, UVec2::ZERO, UVec2::ZERO, DVec2::ZERO)?;
    let wraps = [source.flag_or("repeatx", false)?, source.flag_or("repeaty", false)?];
    if wraps == [false; 2] {
        layer.sprites.push(sprite);
        return Ok(());
    }
    // One wrapping cell, which is given the image's size when that is known.
    let (grid, blocks) =
        (TileGrid::orthogonal(1.0, 1.0), vec![(CellRect::new(0, 0, 1, 1), draft.data.cells.len())]);
    draft.data.cells.push(sprite.tile);
    layer.tiles.push(TileBlocks {
        grid,
        palette: sprite.palette,
        size: Some(UVec2::ONE),
        wraps,
        blocks,
        colors: Vec::new(),
    });
    Ok(())
}
