//! `quadrille info`.

use std::io::{self, ErrorKind, Write};

use anyhow::Result;
use clap::Args;
use quadrille::assets::{Layer, LayerKind, Level, MapData, MapImage, SvgData};
use quadrille::{CellShape, DVec2, Properties, Tile};
use serde::Serialize;
use serde_json::json;

use crate::source::{Source, Subject};
use crate::{contact_sheet, font};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

/// `x`, `y`, `width` and `height` are the region that `render` draws.
#[derive(Serialize)]
struct Summary<'a> {
    format: &'a str,
    x: i64,
    y: i64,
    width: i64,
    height: i64,
    levels: Vec<LevelSummary<'a>>,
    tilesets: Vec<TilesetSummary<'a>>,
    images: Vec<&'a str>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct LevelSummary<'a> {
    name: &'a str,
    x: i64,
    y: i64,
    width: i64,
    height: i64,
    properties: &'a Properties,
    layers: Vec<LayerSummary<'a>>,
}

#[derive(Serialize)]
struct LayerSummary<'a> {
    name: &'a str,
    kind: LayerKind,
    visible: bool,
    opacity: f64,
    #[serde(flatten)]
    grid: Option<GridSummary>,
    tiles: usize,
    objects: usize,
    properties: &'a Properties,
    layers: Vec<LayerSummary<'a>>,
}

/// An infinite layer has no columns or rows.
#[derive(Serialize)]
struct GridSummary {
    orientation: &'static str,
    tile_width: i64,
    tile_height: i64,
    columns: Option<u32>,
    rows: Option<u32>,
}

#[derive(Serialize)]
struct TilesetSummary<'a> {
    name: &'a str,
    tiles: usize,
    animated: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let out = &mut io::stdout().lock();
    let written = match options.source.load(1.0, drop)? {
        Subject::Map(map) if options.json => {
            writeln!(out, "{}", serde_json::to_string_pretty(&summarise(&map))?)
        }
        Subject::Map(map) => print(&summarise(&map), out),
        Subject::Font(font) if options.json => {
            writeln!(out, "{}", serde_json::to_string_pretty(&font::Summary::of(&font))?)
        }
        Subject::Font(font) => font::Summary::of(&font).print(out),
        Subject::Atlas(atlas) if options.json => {
            writeln!(out, "{}", serde_json::to_string_pretty(&contact_sheet::Summary::of(&atlas)?)?)
        }
        Subject::Atlas(atlas) => contact_sheet::Summary::of(&atlas)?.print(out),
        Subject::Image(texture) => match (texture.pixel_size().to_array(), options.json) {
            ([width, height], true) => {
                writeln!(out, "{:#}", json!({ "format": "image", "width": width, "height": height }))
            }
            ([width, height], false) => writeln!(out, "image, {width}x{height} pixels"),
        },
        Subject::Drawing(SvgData { size, rasterised, .. }) => {
            let [width, height] = whole((size - 1e-6).ceil());
            if options.json {
                let summary =
                    json!({ "format": "SVG", "width": width, "height": height, "rasterised": rasterised });
                writeln!(out, "{summary:#}")
            } else {
                writeln!(out, "SVG, {width}x{height} pixels").and_then(|()| {
                    rasterised.iter().try_for_each(|feature| writeln!(out, "rasterised: {feature}"))
                })
            }
        }
    };
    // A reader such as `head` may have seen enough.
    Ok(written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?)
}

/// Editors measure maps in whole pixels.
fn whole(pixels: DVec2) -> [i64; 2] {
    pixels.round().as_i64vec2().into()
}

fn summarise<'a>(map: &'a MapData) -> Summary<'a> {
    let level = |level: &'a Level| {
        let ([x, y], [width, height]) =
            (whole(level.position + level.bounds.min), whole(level.bounds.size()));
        let layers = level.layers.iter().map(|layer| summarise_layer(layer, map)).collect();
        LevelSummary { name: &level.name, x, y, width, height, properties: &level.properties, layers }
    };
    let tilesets = map.tilesets.iter().filter_map(|tileset| {
        let animated = tileset.details.values().filter(|details| !details.frames.is_empty()).count();
        Some(TilesetSummary { name: tileset.name.as_ref()?, tiles: tileset.cutouts.len(), animated })
    });
    let images = map
        .images
        .iter()
        .filter_map(|image| if let MapImage::File { path, .. } = image { Some(path.as_str()) } else { None });
    let ([x, y], [width, height]) = (whole(map.bounds.min), whole(map.bounds.size()));
    let (levels, tilesets, images) =
        (map.levels.iter().map(level).collect(), tilesets.collect(), images.collect());
    Summary { format: map.format, x, y, width, height, levels, tilesets, images, warnings: &map.warnings }
}

fn summarise_layer<'a>(layer: &'a Layer, map: &MapData) -> LayerSummary<'a> {
    let is_tiles = layer.kind == LayerKind::Tiles;
    let grid = layer.tiles.first().filter(|_| is_tiles).map(|tiles| GridSummary {
        orientation: match tiles.grid.shape {
            CellShape::Orthogonal(_) => "orthogonal",
            CellShape::Isometric => "isometric",
            CellShape::Staggered(_) => "staggered",
            CellShape::Hexagonal { .. } => "hexagonal",
        },
        tile_width: whole(tiles.grid.cell)[0],
        tile_height: whole(tiles.grid.cell)[1],
        columns: tiles.size.map(|size| size.x),
        rows: tiles.size.map(|size| size.y),
    });
    let blocks = layer.tiles.iter().flat_map(|tiles| &tiles.blocks);
    let cells = blocks.flat_map(|&(block, start)| &map.cells[start..][..block.count() as usize]);
    LayerSummary {
        name: &layer.name,
        kind: layer.kind,
        visible: layer.visible,
        opacity: layer.opacity,
        grid,
        tiles: if is_tiles {
            cells.filter(|&&cell| !Tile(cell).is_empty()).count() + layer.sprites.len()
        } else {
            0
        },
        objects: layer.objects.len(),
        properties: &layer.properties,
        layers: layer.layers.iter().map(|layer| summarise_layer(layer, map)).collect(),
    }
}

fn print(summary: &Summary<'_>, out: &mut impl Write) -> io::Result<()> {
    let Summary { format, x, y, width, height, .. } = summary;
    writeln!(out, "{format}, {width}x{height} pixels from ({x}, {y})")?;
    for LevelSummary { name, x, y, width, height, layers, .. } in &summary.levels {
        writeln!(out, "level {name:?}: {width}x{height} pixels from ({x}, {y})")?;
        layers.iter().try_for_each(|layer| print_layer(layer, 1, out))?;
    }
    for TilesetSummary { name, tiles, animated } in &summary.tilesets {
        writeln!(out, "tileset {name:?}: {tiles} tiles, {animated} animated")?;
    }
    summary.images.iter().try_for_each(|path| writeln!(out, "image {path:?}"))
}

fn print_layer(layer: &LayerSummary<'_>, depth: usize, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{:indent$}{:?}: ", "", layer.name, indent = depth * 2)?;
    match layer.kind {
        LayerKind::Tiles => write!(out, "{} tiles", layer.tiles),
        LayerKind::Objects => write!(out, "{} objects", layer.objects),
        LayerKind::Image => write!(out, "image"),
        LayerKind::Group => write!(out, "group"),
    }?;
    if let Some(GridSummary { orientation, tile_width, tile_height, columns, rows }) = &layer.grid {
        let extent =
            columns.zip(*rows).map_or("infinite".into(), |(columns, rows)| format!("{columns}x{rows}"));
        write!(out, ", {extent} {orientation} cells of {tile_width}x{tile_height}")?;
    }
    writeln!(out, "{}", if layer.visible { "" } else { ", hidden" })?;
    layer.layers.iter().try_for_each(|layer| print_layer(layer, depth + 1, out))
}
