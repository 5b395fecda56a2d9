//! Tiled's maps and worlds, as TMX or JSON.

mod cells;
mod layers;
mod objects;
mod properties;
mod tileset;
mod world;

use quadrille_scene::{
    Axis, CellRect, CellShape, DVec2, IVec2, Parity, Rect, RenderOrder, Stagger, TileGrid, dvec2,
};

use super::document::{Parsed, Value, Within};
use super::draft::Draft;
use super::{Layer, LayerKind, Level};

/// Tiled frames an infinite map in blocks of this many cells.
const CHUNK: IVec2 = IVec2::splat(16);

/// What a map's layers share.
struct MapContext<'a> {
    file: &'a str,
    grid: TileGrid,
    is_infinite: bool,
    palette: usize,
    /// Where the grid's origin lies. An isometric map's is the top corner of a diamond.
    grid_origin: DVec2,
    /// The point of the world at which a view's middle leaves every layer where it was put.
    parallax_origin: DVec2,
}

/// The other files that a document needs.
pub(super) fn references(document: &Value, siblings: Option<&[String]>) -> Parsed<Vec<String>> {
    if world::is_world(document) {
        return Ok(world::members(document, siblings)?.into_iter().map(|(name, _)| name).collect());
    }
    let tilesets = document.list("tilesets")?.iter().chain([document.get("tileset")]);
    let mut named: Vec<_> = tilesets.map(|tileset| tileset.text("source")).collect();
    let mut pending: Vec<_> = document.list("layers")?.iter().collect();
    while let Some(layer) = pending.pop() {
        pending.extend(layer.list("layers")?);
        named.extend(layer.list("objects")?.iter().map(|object| object.text("template")));
    }
    named.dedup();
    Ok(named
        .into_iter()
        .filter(|name| !name.is_empty() && !tileset::is_built_in(name))
        .map(Into::into)
        .collect())
}

pub(super) fn read(root: &Value, draft: &mut Draft<'_>) -> Parsed<()> {
    draft.data.format = "Tiled";
    if world::is_world(root) {
        return world::read(root, draft);
    }
    let (level, mut reach) = (read_map(root, draft.root, DVec2::ZERO, draft)?, Rect::default());
    add_offsets(root, DVec2::ZERO, &mut reach)?;
    draft.data.bounds =
        Rect { min: level.bounds.min + reach.min.floor(), max: level.bounds.max + reach.max.ceil() };
    draft.data.levels.push(level);
    Ok(())
}

/// Grows `reach` to hold the total offset of each layer.
fn add_offsets(group: &Value, offset: DVec2, reach: &mut Rect) -> Parsed<()> {
    for layer in group.list("layers")? {
        let offset = offset + layers::offset_of(layer)?;
        match layer.text("type") {
            "group" => add_offsets(layer, offset, reach)?,
            _ => *reach = reach.union(&Rect::around(offset, DVec2::ZERO)),
        }
    }
    Ok(())
}

fn read_map(map: &Value, file: &str, position: DVec2, draft: &mut Draft<'_>) -> Parsed<Level> {
    if !map.has("orientation") || !map.has("tilewidth") {
        return Err(match map.text("type") {
            kind @ ("tileset" | "template" | "world") => {
                format!("it is a Tiled {kind}, where a map is needed")
            }
            _ => "it is not a Tiled map or world, or an LDtk project".into(),
        });
    }
    let (grid, is_infinite) = (read_grid(map)?, map.flag_or("infinite", false)?);
    let declared = CellRect::new(0, 0, map.whole_or("width", 0)?, map.whole_or("height", 0)?);
    if !is_infinite {
        draft.check_room(declared)?;
    }
    let mut tilesets = Vec::new();
    for entry in map.list("tilesets")? {
        tilesets.push(tileset::read_entry(entry, file, draft)?);
    }
    let is_isometric = grid.shape == CellShape::Isometric;
    let context = MapContext {
        file,
        grid,
        is_infinite,
        palette: draft.palette(tilesets),
        grid_origin: dvec2(
            if is_isometric { (f64::from(declared.max.y) * grid.cell.x / 2.0).floor() } else { 0.0 },
            0.0,
        ),
        parallax_origin: position + map.point_or("parallaxoriginx", "parallaxoriginy", 0.0)?,
    };
    let mut level = Level {
        name: file.rsplit('/').next().unwrap_or_default().into(),
        class: draft.own_text(map.text("class"))?,
        position,
        background: map.color("backgroundcolor")?,
        properties: properties::read(map, draft)?,
        layers: layers::read_all(map, DVec2::ONE, &context, draft)?,
        file: file.into(),
        ..Level::default()
    };
    let cells = if is_infinite { cells_in_use(&level, &draft.data.cells) } else { declared };
    let bounds = grid.bounds_of(cells).unwrap_or_default();
    let bounds = Rect { min: bounds.min + context.grid_origin, max: bounds.max + context.grid_origin };
    // Tiled measures a map in whole pixels, from the corner of an unshifted cell.
    let unshifted =
        if is_isometric { bounds.min.ceil() } else { bounds.min.min(corner_of(cells.min, &grid)) };
    level.bounds = Rect { min: unshifted, max: unshifted + bounds.size().floor() - lost_tip(map, &grid)? };
    Ok(level)
}

/// Tiled rounds a hexagon's slanted parts down, which can leave the map a pixel short of its last tiles' tips.
fn lost_tip(map: &Value, grid: &TileGrid) -> Parsed<DVec2> {
    let CellShape::Hexagonal { stagger, side } = grid.shape else { return Ok(DVec2::ZERO) };
    Ok(DVec2::AXES[stagger.axis as usize] * (map.number_or("hexsidelength", 0.0)? - side).clamp(0.0, 1.0))
}

/// Where a cell of a rectangular or staggered grid would lie if it were not shifted.
fn corner_of(cell: IVec2, grid: &TileGrid) -> DVec2 {
    grid.bounds_of(CellRect { min: cell, max: cell + 2 }).unwrap_or_default().min
}

fn cells_in_use(level: &Level, cells: &[u32]) -> CellRect {
    let is_tiles = |layer: &&Layer| layer.kind == LayerKind::Tiles;
    let blocks =
        level.all_layers().filter(is_tiles).flat_map(|layer| &layer.tiles).flat_map(|tiles| &tiles.blocks);
    let filled =
        blocks.flat_map(|&(block, start)| block.cells().zip(&cells[start..])).filter(|(_, gid)| **gid != 0);
    let used = filled
        .fold(CellRect::default(), |used, (cell, _)| used.union(&CellRect { min: cell, max: cell + 1 }));
    let chunks = used.in_blocks_of(CHUNK);
    if used.is_empty() {
        CellRect::new(0, 0, 1, 1)
    } else {
        CellRect { min: chunks.min * CHUNK, max: chunks.max * CHUNK }
    }
}

fn read_grid(map: &Value) -> Parsed<TileGrid> {
    let cell = dvec2(map.whole("tilewidth")?.into(), map.whole("tileheight")?.into());
    let stagger = Stagger {
        axis: map.choice("staggeraxis", &[("y", Axis::Y), ("x", Axis::X)])?,
        shifted: map.choice("staggerindex", &[("odd", Parity::Odd), ("even", Parity::Even)])?,
    };
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
    ];
    // Tiled rounds a staggered cell down to even sides, and its slanted part down to whole pixels.
    let even = (cell / 2.0).floor() * 2.0;
    let (along, side) = (even[stagger.axis as usize], map.number_or("hexsidelength", 0.0)?);
    let side = (side * 2.0 + ((along - side) / 2.0).trunc() * 2.0 - along).clamp(0.0, along);
    let grids = [
        ("orthogonal", TileGrid { cell, shape: CellShape::Orthogonal(map.choice("renderorder", &orders)?) }),
        ("isometric", TileGrid::isometric(cell.x, cell.y)),
        ("staggered", TileGrid::staggered(even.x, even.y, stagger)),
        ("hexagonal", TileGrid::hexagonal(even.x, even.y, side, stagger)),
    ];
    let grid = map.choice("orientation", &grids)?;
    grid.check().within("its tile size")?;
    Ok(grid)
}
