//! Lights, casters, maps, and how lights treat a node.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, no_such_property};

/// 0 is a point, 1 a cone and 2 a directional light.
#[wasm_bindgen]
pub fn create_light(kind: u32) -> u32 {
    let width = std::f64::consts::FRAC_PI_4;
    let kinds = [Light::default(), Light::cone(Light::default().radius, width, 0.0), Light::directional()];
    arena::with(|arena| arena.create(kinds[kind as usize % kinds.len()]))
}

#[wasm_bindgen]
pub enum LightProperty {
    Color = "color",
    Intensity = "intensity",
    Radius = "radius",
    Height = "height",
    Shadows = "shadows",
    Softness = "softness",
    InnerAngle = "innerAngle",
    OuterAngle = "outerAngle",
}

#[wasm_bindgen]
pub fn light_property(slot: u32, name: LightProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<Light>(slot)?;
        let mut light = *node.get().light();
        match (name, &mut light.kind) {
            (LightProperty::Color, _) => access.field(&mut light.color),
            (LightProperty::Intensity, _) => access.field(&mut light.intensity),
            (LightProperty::Radius, _) => access.field(&mut light.radius),
            (LightProperty::Height, _) => access.field(&mut light.height),
            (LightProperty::Shadows, _) => access.field(&mut light.shadows),
            (LightProperty::Softness, _) => access.field(&mut light.softness),
            (LightProperty::InnerAngle, LightKind::Cone { inner, .. }) => access.field(inner),
            (LightProperty::OuterAngle, LightKind::Cone { outer, .. }) => access.field(outer),
            _ => return Err(no_such_property()),
        }
        if access == Access::Write {
            *node.light_mut() = light;
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn create_point_light() -> u32 {
    arena::with(|arena| arena.create(PointLight::default()))
}

#[wasm_bindgen]
pub enum PointLightProperty {
    Color = "color",
    Intensity = "intensity",
    Radius = "radius",
    Attenuation = "attenuation",
}

#[wasm_bindgen]
pub fn point_light_property(slot: u32, name: PointLightProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<PointLight>(slot)?;
        let mut glow = *node.get().glow();
        match name {
            PointLightProperty::Color => access.field(&mut glow.color),
            PointLightProperty::Intensity => access.field(&mut glow.intensity),
            PointLightProperty::Radius => access.field(&mut glow.radius),
            PointLightProperty::Attenuation => access.field(&mut glow.attenuation),
            _ => return Err(no_such_property()),
        }
        if access == Access::Write {
            *node.glow_mut() = glow;
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum CasterForm {
    Circle = "circle",
    Polygon = "polygon",
    Line = "line",
}

/// Takes a radius, or an `x` and a `y` for each point. Reshapes the caster in `slot`, or makes one.
#[wasm_bindgen]
pub fn shape_caster(slot: Option<u32>, form: CasterForm, numbers: &[f64]) -> Result<u32> {
    let points = numbers.as_chunks::<2>().0.iter().copied();
    let caster = match (form, numbers) {
        (CasterForm::Circle, &[radius]) => ShadowCaster::circle(radius),
        (CasterForm::Polygon, _) => ShadowCaster::polygon(points),
        (CasterForm::Line, _) => ShadowCaster::line(points),
        _ => return Err(no_such_property()),
    }?;
    arena::with(|arena| match slot {
        Some(slot) => {
            *arena.node::<ShadowCaster>(slot)?.caster_mut() = caster;
            Ok(slot)
        }
        None => Ok(arena.create(caster)),
    })
}

#[wasm_bindgen]
pub enum ExposureProperty {
    Lit = "lit",
    LightLayers = "lightLayers",
    SelfShadow = "selfShadow",
    AmbientLight = "ambientLight",
}

#[wasm_bindgen]
pub fn exposure_property(slot: u32, name: ExposureProperty, access: Access) -> Result {
    arena::with(|arena| {
        if let ExposureProperty::AmbientLight = name {
            let scene = arena.stage(slot)?;
            access.by(scene.ambient_light(), |color| scene.set_ambient_light(color));
            return Ok(());
        }
        let mut node = arena.node::<AnyNode>(slot)?;
        match name {
            ExposureProperty::Lit => access.by(node.get().lit(), |is_lit| _ = node.set_lit(is_lit)),
            ExposureProperty::LightLayers => {
                access.by(node.get().light_layers(), |layers| _ = node.set_light_layers(layers))
            }
            ExposureProperty::SelfShadow => {
                access.by(node.get().self_shadow(), |shadow| _ = node.set_self_shadow(shadow))
            }
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

/// Takes the three maps' numbers, the way of green, and the shininess.
#[wasm_bindgen]
pub fn set_maps(texture: u32) -> Result {
    let next = &mut Cursor::default();
    let (ids, green, shininess): ([Option<u32>; 3], _, _) =
        (Wire::take(next), Wire::take(next), Wire::take(next));
    arena::with(|arena| {
        let [normal, specular, emissive] = ids.map(|id| id.map(|id| arena.textures.get(id)).transpose());
        let maps = Maps { normal: normal?, specular: specular?, emissive: emissive?, green, shininess };
        Ok(arena.textures.get(texture)?.set_maps(maps)?)
    })
}

/// `ids` ascend.
#[wasm_bindgen]
pub fn set_solid_tiles(slot: u32, ids: &[u32]) -> Result {
    arena::with(|arena| {
        arena.node::<TileLayer>(slot)?.cells_mut().set_solid(|tile| ids.binary_search(&tile.id).is_ok());
        Ok(())
    })
}
