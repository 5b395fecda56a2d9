use quadrille_scene::{CellRect, Color, DVec2, IVec2, Property, Tile, TileFit, TileGrid, UVec2, uvec2};

use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::reader::beside;
use crate::maps::{Cutout, Layer, MapImage, MapSprite, TileBlocks, TilesetData};

/// Tiles that are stacked deeper than this in a cell make their layer one of sprites.
const DEEPEST_STACK: usize = 8;

/// A tileset that has an image.
pub(super) struct Sheet {
    pub image: usize,
    palette: usize,
    tile_size: f64,
}

pub(super) fn read_tileset(source: &Value, draft: &mut Draft<'_>) -> Parsed<Sheet> {
    let image =
        draft.image(MapImage::File { path: beside(draft.root, source.text("relPath")), color_key: None });
    let (side, padding) = (source.whole("tileGridSize")?.max(1), source.whole_or("padding", 0)?);
    let step = side.saturating_add(source.whole_or("spacing", 0)?);
    // Unlike Tiled, LDtk numbers the tiles that the image's edge cuts short.
    let count = |key| {
        Ok::<_, String>(source.whole(key)?.saturating_sub(padding).saturating_sub(padding).div_ceil(step))
    };
    let tiles = CellRect::new(0, 0, count("pxWid")?, count("pxHei")?);
    draft.spend(tiles.count().try_into().unwrap_or(usize::MAX))?;

    let size = UVec2::splat(side);
    let cutout = |(number, place): (u32, IVec2)| Cutout {
        number,
        image,
        origin: place.as_uvec2() * step + padding,
        size,
        full_size: size,
    };
    let name = Some(draft.own_text(source.text("identifier"))?);
    let mut tileset =
        TilesetData { name, cutouts: (0..).zip(tiles.cells()).map(cutout).collect(), ..Default::default() };
    for data in source.list("customData")? {
        let properties = &mut tileset.details.entry(data.whole("tileId")?).or_default().properties;
        properties.insert("data".into(), draft.property(data.get("data"))?);
    }
    for tag in source.list("enumTags")? {
        let Value::Wholes(numbers) = tag.get("tileIds") else { continue };
        for &number in numbers {
            draft.spend(1)?;
            tileset
                .details
                .entry(number)
                .or_default()
                .properties
                .insert(draft.own_text(tag.text("enumValueId"))?, true.into());
        }
    }
    let tileset = draft.tileset(tileset);
    Ok(Sheet { image, palette: draft.palette(vec![(1, tileset)]), tile_size: side.into() })
}

/// A palette in which each value of an IntGrid is the id of a square of its colour.
pub(super) fn read_swatches(definition: &Value, draft: &mut Draft<'_>) -> Parsed<usize> {
    let values = definition.list("intGridValues")?;
    draft.spend(values.len())?;
    let colors = values
        .iter()
        .map(|value| Ok(value.color("color")?.unwrap_or(Color::WHITE)))
        .collect::<Parsed<_>>()?;
    let mut tileset = TilesetData { fit: TileFit::Stretch, ..Default::default() };
    if !values.is_empty() {
        let image = draft.image(MapImage::Swatches { colors });
        for (x, value) in (0u32..).zip(values) {
            let number =
                value.whole_or("value", x + 1)?.checked_sub(1).ok_or("an IntGrid value cannot be 0")?;
            tileset.cutouts.push(Cutout {
                number,
                image,
                origin: uvec2(x, 0),
                size: UVec2::ONE,
                full_size: UVec2::ONE,
            });
            let name = Property::Text(draft.own_text(value.text("identifier"))?);
            tileset.details.entry(number).or_default().properties.insert("identifier".into(), name);
        }
    }
    let tileset = draft.tileset(tileset);
    Ok(draft.palette(vec![(1, tileset)]))
}

pub(super) fn read_values(instance: &Value, palette: usize, draft: &mut Draft<'_>) -> Parsed<TileBlocks> {
    let tiles = add_empty(instance, palette, draft)?;
    let cells = &mut draft.data.cells[tiles.blocks[0].1..];
    match instance.get("intGridCsv") {
        Value::Wholes(values) if values.len() == cells.len() => cells.copy_from_slice(values),
        Value::List(values) if values.len() == cells.len() => {
            for (cell, value) in cells.iter_mut().zip(values) {
                let number = value.as_number().filter(|number| f64::from(*number as u32) == *number);
                *cell = number.ok_or_else(|| format!("{value} is not an IntGrid value"))? as u32;
            }
        }
        _ => return Err(format!("`intGridCsv` must be {} whole numbers", cells.len())),
    }
    Ok(tiles)
}

/// Tiles that sit on the grid fill as many tile layers as they are stacked deep. If any does not, all are sprites.
pub(super) fn read_layer(
    instance: &Value,
    definition: &Value,
    sheet: &Sheet,
    layer: &mut Layer,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    let side = f64::from(instance.whole("__gridSize")?);
    let shift = definition.point_or("tilePivotX", "tilePivotY", 0.0)? * (side - sheet.tile_size);
    let mut sprites = Vec::new();
    for tile in instance.list("autoLayerTiles")?.iter().chain(instance.list("gridTiles")?) {
        let (position, flips) = (DVec2::from(tile.numbers("px")?) + shift, tile.whole_or::<u32>("f", 0)?);
        let (id, alpha) = (tile.whole("t")?.min(Tile::MAX_ID - 1) + 1, tile.number_or("a", 1.0)?);
        sprites.push(MapSprite {
            position,
            flip: [flips & 1 != 0, flips & 2 != 0],
            alpha,
            ..MapSprite::of(sheet.palette, id)
        });
    }

    let (start, mut stack) = (draft.data.cells.len(), vec![add_empty(instance, sheet.palette, draft)?]);
    let area = stack[0].blocks[0].0;
    for sprite in &sprites {
        let cell = (sprite.position / side).as_ivec2();
        let is_on_grid =
            side == sheet.tile_size && cell.as_dvec2() * side == sprite.position && area.contains(cell);
        let place =
            |tiles: &TileBlocks| tiles.blocks[0].1 + cell.y as usize * area.max.x as usize + cell.x as usize;
        let depth =
            stack.iter().take_while(|tiles| !is_on_grid || draft.data.cells[place(tiles)] != 0).count();
        if !is_on_grid || depth == DEEPEST_STACK {
            draft.data.cells.truncate(start);
            draft.spend(sprites.len())?;
            layer.sprites = sprites;
            return Ok(());
        }
        if depth == stack.len() {
            stack.push(add_empty(instance, sheet.palette, draft)?);
        }
        draft.data.cells[place(&stack[depth])] = Tile(sprite.tile).flipped(sprite.flip[0], sprite.flip[1]).0;
        stack[depth]
            .colors
            .extend((sprite.alpha < 1.0).then(|| (cell, Color::WHITE.with_alpha(sprite.alpha))));
    }
    layer.tiles = stack;
    Ok(())
}

fn add_empty(instance: &Value, palette: usize, draft: &mut Draft<'_>) -> Parsed<TileBlocks> {
    let side = f64::from(instance.whole("__gridSize")?);
    let (grid, area) = (
        TileGrid::orthogonal(side, side),
        CellRect::new(0, 0, instance.whole("__cWid")?, instance.whole("__cHei")?),
    );
    grid.check().within("`__gridSize`")?;
    draft.check_room(area)?;
    let start = draft.data.cells.len();
    draft.data.cells.resize(start + area.count() as usize, 0);
    let size = (!area.is_empty()).then(|| area.size());
    Ok(TileBlocks { grid, palette, size, wraps: [false; 2], blocks: vec![(area, start)], colors: Vec::new() })
}
