//! Masks, clips and the other effects of a node that are not filters.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property};

#[wasm_bindgen]
pub enum EffectsProperty {
    Clip = "clip",
    FilterArea = "filterArea",
    Isolated = "isolated",
    CustomBlend = "customBlend",
}

#[wasm_bindgen]
pub fn effects_property(slot: u32, name: EffectsProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<AnyNode>(slot)?;
        let own = node.get().effects();
        match name {
            EffectsProperty::Clip => access.by(own.and_then(|own| own.clip), |clip| node.set_clip(clip)),
            EffectsProperty::FilterArea => {
                access.by(own.and_then(|own| own.filter_area), |area| node.set_filter_area(area))
            }
            EffectsProperty::Isolated => {
                access.by(own.is_some_and(|own| own.is_isolated), |isolated| node.set_isolated(isolated))
            }
            EffectsProperty::CustomBlend if access == Access::Write => {
                node.set_custom_blend(decode::<Option<CustomBlend>>())?;
            }
            EffectsProperty::CustomBlend => encode(own.and_then(|own| own.custom_blend)),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

/// Masks a node or a camera by a `node`, by a `texture`, or by nothing.
#[wasm_bindgen]
pub fn set_mask(is_camera: bool, id: u32, node: Option<u32>, texture: Option<u32>) -> Result {
    arena::with(|arena| {
        let source = match (node, texture) {
            (Some(node), _) => Some(MaskSource::Node(arena.id(node)?)),
            (_, Some(texture)) => Some(MaskSource::Texture(arena.textures.get(texture)?)),
            _ => None,
        };
        let next = &mut Cursor::default();
        let mask = source.map(|source| Mask { source, channel: Wire::take(next), invert: Wire::take(next) });
        if is_camera {
            arena.camera(id)?.mask = mask;
        } else {
            arena.node::<AnyNode>(id)?.set_mask(mask)?;
        }
        Ok(())
    })
}
