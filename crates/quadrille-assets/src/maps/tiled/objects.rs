use std::f64::consts::TAU;

use quadrille_scene::{CellShape, DVec2, Tile, dvec2};

use super::{MapContext, properties, tileset};
use crate::maps::data::Fitting;
use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::reader::beside;
use crate::maps::{Layer, MapObject, MapSprite, ObjectShape};

/// An ellipse on an isometric map is slanted, so it is given as a polygon with this many corners.
const ELLIPSE_CORNERS: u32 = 32;

/// Tiled 1.9 alone calls it `class`.
pub(super) fn class_of(source: &Value) -> &str {
    if source.has("class") { source.text("class") } else { source.text("type") }
}

pub(super) fn read_layer(
    source: &Value,
    layer: &mut Layer,
    map: &MapContext<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    let mut sprites = Vec::new();
    for (index, object) in source.list("objects")?.iter().enumerate() {
        let read = read_object(object, map, draft);
        let (object, sprite) =
            read.within(format_args!("object {}", object.number_or("id", index as f64)?))?;
        layer.objects.push(object);
        sprites.extend(sprite.map(|(y, sprite)| (y, MapSprite { object: Some(index), ..sprite })));
    }
    if source.choice("draworder", &[("topdown", true), ("index", false)])? {
        sprites.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    layer.sprites = sprites.into_iter().map(|(_, sprite)| sprite).collect();
    Ok(())
}

/// With a tile object comes its sprite, and the `y` that that is sorted by.
fn read_object(
    own: &Value,
    map: &MapContext<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<(MapObject, Option<(f64, MapSprite)>)> {
    let (mut template, mut palette) = (&Value::Null, map.palette);
    if own.has("template") {
        let path = beside(map.file, own.text("template"));
        let document = draft.files.get(&path)?;
        template = document
            .has("object")
            .then_some(document.get("object"))
            .ok_or(format!("{path} is not a template"))?;
        if !own.has("gid") && document.has("tileset") {
            let entry = tileset::read_entry(document.get("tileset"), &path, draft).within(&path)?;
            palette = draft.palette(vec![entry]);
        }
    }
    let mut object = read_shape(own, template, draft)?;
    let (tile, stored_y) = (Tile(holder("gid", own, template).whole_or("gid", 0)?), object.position.y);
    let is_isometric = map.grid.shape == CellShape::Isometric;
    if !tile.is_empty() {
        object.shape = ObjectShape::Tile;
    }
    if is_isometric {
        project(&mut object, map);
    }
    if tile.is_empty() {
        return Ok((object, None));
    }
    let alignment = dvec2(if is_isometric { 0.5 } else { 0.0 }, 1.0);
    let sprite = MapSprite {
        position: object.position,
        rotation: object.rotation,
        visible: object.visible,
        alpha: holder("opacity", own, template).number_or("opacity", 1.0)?,
        fitting: Some(Fitting {
            orientation: tile.0 - tile.id(),
            is_hexagon: map.grid.is_hexagonal(),
            alignment,
        }),
        ..MapSprite::of(palette, tile.id())
    };
    Ok((object, Some((stored_y + 0.0, sprite))))
}

/// Whichever of an object and its template decides a member.
fn holder<'a>(key: &str, own: &'a Value, template: &'a Value) -> &'a Value {
    if own.has(key) { own } else { template }
}

pub(super) fn read_shape(own: &Value, template: &Value, draft: &mut Draft<'_>) -> Parsed<MapObject> {
    const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
    let of = |key| holder(key, own, template);
    let shaped = if SHAPES.iter().any(|shape| own.has(shape)) { own } else { template };
    let mut points = |key| {
        draft.spend(shaped.list(key)?.len())?;
        shaped.list(key)?.iter().map(|point| point.point_or("x", "y", 0.0)).collect::<Parsed<_>>()
    };
    let shape =
        match SHAPES.into_iter().find(|shape| !matches!(shaped.get(shape), Value::Null | Value::Bool(false)))
        {
            Some("ellipse") => ObjectShape::Ellipse,
            Some("capsule") => ObjectShape::Capsule,
            Some("point") => ObjectShape::Point,
            Some("polygon") => ObjectShape::Polygon { points: points("polygon")? },
            Some("polyline") => ObjectShape::Polyline { points: points("polyline")? },
            Some(_) => ObjectShape::Text { text: draft.own_text(shaped.get("text").text("text"))? },
            None => ObjectShape::Rectangle,
        };
    draft.spend(1)?;
    let mut properties = properties::read(template, draft)?;
    properties.extend(properties::read(own, draft)?);
    Ok(MapObject {
        id: own.whole_or::<u32>("id", 0)?.to_string(),
        name: draft.own_text(of("name").text("name"))?,
        class: draft.own_text(class_of(if class_of(own).is_empty() { template } else { own }))?,
        position: own.point_or("x", "y", 0.0)?,
        size: dvec2(of("width").number_or("width", 0.0)?, of("height").number_or("height", 0.0)?),
        origin: DVec2::ZERO,
        rotation: of("rotation").number_or("rotation", 0.0)?.to_radians(),
        visible: of("visible").flag_or("visible", true)?,
        shape,
        properties,
    })
}

/// An isometric map stores lengths along its two slanted axes, with a cell's height to a cell.
fn project(object: &mut MapObject, map: &MapContext<'_>) {
    let cell = map.grid.cell;
    let slant = |point: DVec2| dvec2((point.x - point.y) * cell.x / cell.y, point.x + point.y) / 2.0;
    let within_box = |fraction: DVec2| slant(fraction * object.size);
    object.position = slant(object.position) + map.grid_origin;
    match &mut object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            points.iter_mut().for_each(|point| *point = slant(*point));
        }
        ObjectShape::Rectangle => {
            object.shape = ObjectShape::Polygon {
                points: [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(within_box).into(),
            };
        }
        shape @ (ObjectShape::Ellipse | ObjectShape::Capsule) => {
            let is_round = *shape == ObjectShape::Ellipse;
            let radii = if is_round {
                DVec2::splat(0.5)
            } else {
                object.size.min_element() / object.size.max(DVec2::splat(1e-9)) / 2.0
            };
            let corners = (0..ELLIPSE_CORNERS).map(|step| {
                let toward = DVec2::from_angle((f64::from(step) + 0.5) * TAU / f64::from(ELLIPSE_CORNERS));
                within_box(0.5 + toward.signum() * (0.5 - radii) + toward * radii)
            });
            *shape = ObjectShape::Polygon { points: corners.collect() };
        }
        _ => {}
    }
}
