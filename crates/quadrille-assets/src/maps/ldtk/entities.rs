//! Entities: objects, with sprites for those that the editor shows as a tile.

use quadrille_scene::{CellRect, DVec2, Rect, UVec2, dvec2, uvec2};

use super::{Definitions, read_fields};
use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::{Layer, MapObject, MapSprite, ObjectShape};

/// A rectangle of an image.
#[derive(Clone, Copy)]
pub(super) struct Art {
    pub image: usize,
    pub origin: UVec2,
    pub size: UVec2,
}

impl Art {
    /// Covers `area` with one stretched copy, or with copies at its own size.
    pub fn fill(
        self,
        area: Rect,
        repeats: bool,
        sprites: &mut Vec<MapSprite>,
        draft: &mut Draft<'_>,
    ) -> Parsed<()> {
        let size = self.size.as_dvec2();
        if self.size.min_element() == 0 || !area.has_area() {
            return Ok(());
        }
        if !repeats {
            sprites.push(MapSprite {
                scale: area.size() / size,
                ..draft.piece(self.image, self.origin, self.size, area.min)?
            });
            return Ok(());
        }
        let copies = (area.size() / size).ceil().as_uvec2();
        let copies = CellRect::new(0, 0, copies.x, copies.y);
        draft.spend(copies.count().try_into().unwrap_or(usize::MAX))?;
        for corner in copies.cells().map(|copy| area.min + copy.as_dvec2() * size) {
            let kept = (area.max - corner).ceil().as_uvec2().clamp(UVec2::ONE, self.size);
            sprites.push(draft.piece(self.image, self.origin, kept, corner)?);
        }
        Ok(())
    }

    /// At most `size` of it, about a point given in fractions.
    fn cropped(self, size: DVec2, pivot: DVec2) -> Self {
        let size = size.round().as_uvec2().min(self.size);
        Self {
            origin: self.origin.saturating_add(((self.size - size).as_dvec2() * pivot).round().as_uvec2()),
            size,
            ..self
        }
    }
}

pub(super) fn read_layer(
    instance: &Value,
    layer: &mut Layer,
    definitions: &Definitions<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    for entity in instance.list("entityInstances")? {
        read(entity, layer, definitions, draft)
            .within(format_args!("entity {:?}", entity.text("__identifier")))?;
    }
    Ok(())
}

fn read(
    entity: &Value,
    layer: &mut Layer,
    definitions: &Definitions<'_>,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    draft.spend(1)?;
    let definition = definitions.entities.get(&entity.whole("defUid")?).copied().unwrap_or(&Value::Null);
    let name = draft.own_text(entity.text("__identifier"))?;
    let mut object = MapObject {
        id: draft.own_text(entity.text("iid"))?,
        class: name.clone(),
        name,
        position: entity.numbers("px")?.into(),
        size: entity.point_or("width", "height", 0.0)?,
        origin: entity.numbers("__pivot")?.into(),
        rotation: 0.0,
        visible: true,
        shape: if definition.text("renderMode") == "Ellipse" {
            ObjectShape::Ellipse
        } else {
            ObjectShape::Rectangle
        },
        properties: read_fields(entity, draft)?,
    };
    let tile = entity.get("__tile");
    if tile.has("tilesetUid")
        && tile.has("w")
        && let Some(sheet) = definitions.tilesets.get(&tile.whole("tilesetUid")?)
    {
        let pair = |x, y| Ok::<_, String>(uvec2(tile.whole(x)?, tile.whole(y)?));
        let (art, first) =
            (Art { image: sheet.image, origin: pair("x", "y")?, size: pair("w", "h")? }, layer.sprites.len());
        draw(art, &object, definition, &mut layer.sprites, draft)?;
        let alpha = definition.number_or("tileOpacity", 1.0)?;
        layer.sprites[first..]
            .iter_mut()
            .for_each(|sprite| (sprite.object, sprite.alpha) = (Some(layer.objects.len()), alpha));
        object.shape = ObjectShape::Tile;
    }
    layer.objects.push(object);
    Ok(())
}

fn draw(
    art: Art,
    object: &MapObject,
    definition: &Value,
    sprites: &mut Vec<MapSprite>,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    let (own, pivot) = (art.size.as_dvec2(), object.origin);
    let area_of = |size: DVec2| Rect {
        min: object.position - size * pivot,
        max: object.position + size * (1.0 - pivot),
    };
    let (area, enlargement) = (area_of(object.size), object.size / own);
    let (art, area) = match definition.text("tileRenderMode") {
        "Repeat" => return art.fill(area, true, sprites, draft),
        "NineSlice" => {
            return draw_slices(art, area, definition.numbers("nineSliceBorders")?, sprites, draft);
        }
        "FitInside" => (art, area_of(own * enlargement.min_element())),
        "Cover" => (art.cropped(object.size / enlargement.max_element(), pivot), area),
        "FullSizeCropped" => (art.cropped(object.size, pivot), area_of(own.min(object.size))),
        "FullSizeUncropped" => (art, area_of(own)),
        _ => (art, area),
    };
    let first = sprites.len();
    art.fill(area, false, sprites, draft)?;
    // About the entity's own position, so that a game can move and turn it as the entity.
    sprites[first..]
        .iter_mut()
        .for_each(|sprite| (sprite.position, sprite.origin) = (object.position, pivot));
    Ok(())
}

fn draw_slices(
    art: Art,
    area: Rect,
    [top, right, bottom, left]: [f64; 4],
    sprites: &mut Vec<MapSprite>,
    draft: &mut Draft<'_>,
) -> Parsed<()> {
    let cuts =
        |whole: Rect| [whole.min, whole.min + dvec2(left, top), whole.max - dvec2(right, bottom), whole.max];
    let origin = art.origin.as_dvec2();
    let (from, to) = (cuts(Rect { min: origin, max: origin + art.size.as_dvec2() }), cuts(area));
    for (x, y) in (0..9).map(|slice| (slice % 3, slice / 3)) {
        let part = |cuts: [DVec2; 4]| Rect {
            min: dvec2(cuts[x].x, cuts[y].y),
            max: dvec2(cuts[x + 1].x, cuts[y + 1].y),
        };
        Art { origin: part(from).min.as_uvec2(), size: part(from).size().as_uvec2(), ..art }.fill(
            part(to),
            true,
            sprites,
            draft,
        )?;
    }
    Ok(())
}
