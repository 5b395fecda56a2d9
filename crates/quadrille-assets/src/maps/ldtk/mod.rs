//! LDtk projects, with their levels inside or in files of their own.

mod entities;
mod tiles;

use std::collections::HashMap;

use quadrille_scene::{DVec2, Properties, Property, Rect, UVec2, dvec2};

use super::document::{Parsed, Value, Within};
use super::draft::Draft;
use super::reader::beside;
use super::{Layer, LayerKind, Level, MapImage};

/// Between the levels of a linear layout, and between worlds, which have no places of their own.
const GAP: f64 = 32.0;

/// A project's definitions, by their uids.
struct Definitions<'a> {
    layers: HashMap<u32, &'a Value>,
    entities: HashMap<u32, &'a Value>,
    /// Those with no image, such as the editor's own icons, are left out.
    tilesets: HashMap<u32, tiles::Sheet>,
    /// The palette of each IntGrid's colours.
    swatches: HashMap<u32, usize>,
}

pub(super) fn is_project(document: &Value) -> bool {
    document.has("defs") && (document.has("levels") || document.has("worlds"))
}

fn worlds(project: &Value) -> Parsed<impl Iterator<Item = &Value>> {
    Ok(std::iter::once(project).chain(project.list("worlds")?))
}

/// The files of a project's external levels.
pub(super) fn references(project: &Value) -> Parsed<Vec<String>> {
    let mut named = Vec::new();
    for world in worlds(project)? {
        named.extend(
            world
                .list("levels")?
                .iter()
                .filter(|level| is_external(level))
                .map(|level| level.text("externalRelPath").into()),
        );
    }
    Ok(named)
}

fn is_external(level: &Value) -> bool {
    !level.has("layerInstances") && level.has("externalRelPath")
}

pub(super) fn read(project: &Value, draft: &mut Draft<'_>) -> Parsed<()> {
    draft.data.format = "LDtk";
    let definitions = Definitions::read(project.get("defs"), draft)?;
    let mut all: Option<Rect> = None;
    for world in worlds(project)? {
        let mut places = lay_out(world)?;
        let Some(bounds) = places.iter().map(|(_, place)| *place).reduce(|all, next| all.union(&next)) else {
            continue;
        };
        let shift = all.map_or(DVec2::ZERO, |above| dvec2(0.0, above.max.y + GAP - bounds.min.y));
        let bounds = Rect { min: bounds.min + shift, max: bounds.max + shift };
        all = Some(all.map_or(bounds, |above| above.union(&bounds)));

        places.sort_by_key(|(level, _)| level.whole_or("worldDepth", 0).unwrap_or(0));
        for (listed, place) in places {
            let place = Rect { min: place.min + shift, max: place.max + shift };
            let level = read_level(listed, place, &definitions, draft)
                .within(format_args!("level {:?}", listed.text("identifier")))?;
            let class = draft.own_text(world.text("identifier"))?;
            draft.data.levels.push(Level { class, ..level });
        }
    }
    draft.data.bounds = all.unwrap_or_default();
    Ok(())
}

/// Each of a world's levels, and where it lies.
fn lay_out(world: &Value) -> Parsed<Vec<(&Value, Rect)>> {
    let mut next = DVec2::ZERO;
    let place = |level| {
        let size = Value::point_or(level, "pxWid", "pxHei", 0.0)?;
        let along = match world.text("worldLayout") {
            "LinearHorizontal" => DVec2::X,
            "LinearVertical" => DVec2::Y,
            _ => {
                return level
                    .point_or("worldX", "worldY", 0.0)
                    .map(|min| (level, Rect { min, max: min + size }));
            }
        };
        let min = std::mem::replace(&mut next, DVec2::ZERO);
        next = min + (size + GAP) * along;
        Ok((level, Rect { min, max: min + size }))
    };
    world.list("levels")?.iter().map(place).collect()
}

impl<'a> Definitions<'a> {
    fn read(definitions: &'a Value, draft: &mut Draft<'_>) -> Parsed<Self> {
        let by_uid = |key| {
            definitions.list(key)?.iter().map(|item| Ok((item.whole("uid")?, item))).collect::<Parsed<_>>()
        };
        let (tilesets, swatches) = Default::default();
        let mut all = Self { layers: by_uid("layers")?, entities: by_uid("entities")?, tilesets, swatches };
        for tileset in definitions.list("tilesets")?.iter().filter(|tileset| tileset.has("relPath")) {
            let sheet = tiles::read_tileset(tileset, draft)
                .within(format_args!("tileset {:?}", tileset.text("identifier")))?;
            all.tilesets.insert(tileset.whole("uid")?, sheet);
        }
        for layer in definitions.list("layers")?.iter().filter(|layer| layer.text("__type") == "IntGrid") {
            let palette = tiles::read_swatches(layer, draft)
                .within(format_args!("layer {:?}", layer.text("identifier")))?;
            all.swatches.insert(layer.whole("uid")?, palette);
        }
        Ok(all)
    }
}

fn read_level(
    listed: &Value,
    place: Rect,
    definitions: &Definitions<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<Level> {
    draft.spend(1)?;
    let file = if is_external(listed) {
        beside(draft.root, listed.text("externalRelPath"))
    } else {
        draft.root.into()
    };
    let source = if is_external(listed) { draft.files.get(&file)? } else { listed };
    if !source.has("layerInstances") {
        return Err(format!("{file} has no `layerInstances` for it"));
    }
    let mut layers = Vec::from_iter(read_backdrop(source, place.size(), draft).within("its background")?);
    // The file lists the frontmost first.
    for instance in source.list("layerInstances")?.iter().rev() {
        let read = read_layer(instance, place.center(), definitions, draft);
        layers.extend(read.within(format_args!("layer {:?}", instance.text("__identifier")))?);
    }
    Ok(Level {
        name: draft.own_text(listed.text("identifier"))?,
        class: String::new(),
        position: place.min,
        bounds: Rect { min: DVec2::ZERO, max: place.size() },
        background: source.color("__bgColor")?,
        properties: read_fields(source, draft)?,
        layers,
        file,
    })
}

fn read_backdrop(level: &Value, size: DVec2, draft: &mut Draft<'_>) -> Parsed<Option<Layer>> {
    if !level.has("bgRelPath") || !level.has("__bgPos") {
        return Ok(None);
    }
    let image =
        draft.image(MapImage::File { path: beside(draft.root, level.text("bgRelPath")), color_key: None });
    let place = level.get("__bgPos");
    let [x, y, width, height] = place.numbers("cropRect")?;
    let (origin, kept) =
        (dvec2(x, y).round().as_uvec2(), dvec2(width, height).round().as_uvec2().max(UVec2::ONE));
    let mut layer = Layer { name: "Background".into(), kind: LayerKind::Image, ..Layer::default() };
    let is_repeated = level.text("bgPos") == "Repeat";
    let corner = DVec2::from(place.numbers("topLeftPx")?);
    let area =
        Rect { min: corner, max: corner + dvec2(width, height) * DVec2::from(place.numbers("scale")?) };
    let art = entities::Art { image, origin, size: kept };
    art.fill(
        if is_repeated { Rect { min: DVec2::ZERO, max: size } } else { area },
        is_repeated,
        &mut layer.sprites,
        draft,
    )?;
    Ok(Some(layer))
}

/// An IntGrid gives two layers: its tiles, and its values, which show only if it has no tileset.
fn read_layer(
    instance: &Value,
    middle: DVec2,
    definitions: &Definitions<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<Vec<Layer>> {
    draft.spend(2)?;
    let uid = instance.whole("layerDefUid")?;
    let definition = *definitions.layers.get(&uid).ok_or("the project does not define it")?;
    let parallax = 1.0 - definition.point_or("parallaxFactorX", "parallaxFactorY", 0.0)?;
    let mut layer = Layer {
        name: draft.own_text(instance.text("__identifier"))?,
        visible: instance.flag_or("visible", true)?,
        opacity: instance.number_or("__opacity", 1.0)?,
        offset: instance.point_or("__pxTotalOffsetX", "__pxTotalOffsetY", 0.0)?,
        parallax,
        parallax_shift: middle * (parallax - 1.0),
        ..Layer::default()
    };
    if instance.text("__type") == "Entities" {
        entities::read_layer(instance, &mut layer, definitions, draft)?;
        return Ok(vec![Layer { kind: LayerKind::Objects, ..layer }]);
    }
    let (mut layers, has_tileset) = (Vec::new(), instance.has("__tilesetDefUid"));
    if let Some(&palette) = definitions.swatches.get(&uid) {
        let name = format!("{}.values", layer.name);
        let tiles = vec![tiles::read_values(instance, palette, draft)?];
        layers.push(Layer { name, visible: layer.visible && !has_tileset, tiles, ..layer.clone() });
    }
    if has_tileset && let Some(sheet) = definitions.tilesets.get(&instance.whole("__tilesetDefUid")?) {
        tiles::read_layer(instance, definition, sheet, &mut layer, draft)?;
        layers.push(layer);
    } else if layers.is_empty() {
        layers.push(layer);
    }
    Ok(layers)
}

fn read_fields(owner: &Value, draft: &mut Draft<'_>) -> Parsed<Properties> {
    let read = |field: &Value| {
        let value = match (field.text("__type"), draft.property(field.get("__value"))?) {
            ("Color", Property::Text(_)) => field.color("__value")?.map_or(Property::Null, Property::Color),
            ("Float", Property::Int(whole)) => Property::Float(whole as f64),
            (_, value) => value,
        };
        Ok((draft.own_text(field.text("__identifier"))?, value))
    };
    owner.list("fieldInstances")?.iter().map(read).collect()
}
