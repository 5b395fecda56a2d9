//! Sprite batches.

use quadrille::{SpriteBatch, vec2};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, Wire, decode, encode, no_such_property};

fn edit<T>(slot: u32, edit: impl FnOnce(&mut SpriteBatch) -> quadrille::Result<T>) -> Result<T> {
    arena::with(|arena| Ok(edit(arena.node::<SpriteBatch>(slot)?.batch_mut())?))
}

#[wasm_bindgen]
pub fn create_batch(textures: &[u32]) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(SpriteBatch::new(arena.textures_of(textures)?))))
}

#[wasm_bindgen]
pub fn batch_property(slot: u32, name: &str, value: &[f64]) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let (mut node, next) = (arena.node::<SpriteBatch>(slot)?, &mut value.iter());
        Ok(match name {
            "length" if Access(value).is_write() => {
                node.batch_mut().resize(decode(value)).map(|()| vec![])?
            }
            "length" => encode(node.get().batch().len()),
            "get" => encode(node.get().batch().member(decode(value))?),
            "memberAt" => encode(node.get().batch().member_at(decode(value))),
            "set" => node.batch_mut().set_member(Wire::take(next), Wire::take(next)).map(|()| vec![])?,
            "push" => encode(node.batch_mut().push(decode(value))?),
            "swapRemove" => encode(node.batch_mut().swap_remove(decode(value))?),
            _ => return Err(no_such_property(name)),
        })
    })
}

#[wasm_bindgen]
pub fn set_member_position(slot: u32, index: usize, x: f32, y: f32) -> Result {
    edit(slot, |batch| batch.positions_mut(index..=index).map(|position| position[0] = vec2(x, y)))
}

/// Marks a range of one array as edited, and returns its address for the package to fill at once.
#[wasm_bindgen]
pub fn lend_members(slot: u32, array: &str, start: usize, count: usize) -> Result<usize> {
    let members = start..start.saturating_add(count);
    edit(slot, |batch| {
        Ok(match array {
            "positions" => batch.positions_mut(members)?.as_mut_ptr().addr(),
            "rotations" => batch.rotations_mut(members)?.as_mut_ptr().addr(),
            "scales" => batch.scales_mut(members)?.as_mut_ptr().addr(),
            "colors" => batch.colors_mut(members)?.as_mut_ptr().addr(),
            _ => batch.frames_mut(members)?.as_mut_ptr().addr(),
        })
    })
}
