//! Sprite batches.

use quadrille::{SpriteBatch, vec2};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property};

fn edit<T>(slot: u32, edit: impl FnOnce(&mut SpriteBatch) -> Result<T>) -> Result<T> {
    arena::with(|arena| edit(arena.node::<SpriteBatch>(slot)?.batch_mut()))
}

#[wasm_bindgen]
pub fn create_batch(textures: &[u32]) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(SpriteBatch::new(arena.textures_of(textures)?))))
}

#[wasm_bindgen]
pub enum BatchProperty {
    Length = "length",
    Get = "get",
    MemberAt = "memberAt",
    Set = "set",
    Push = "push",
    SwapRemove = "swapRemove",
}

#[wasm_bindgen]
pub fn batch_property(slot: u32, name: BatchProperty, access: Access) -> Result {
    arena::with(|arena| {
        let (mut node, next) = (arena.node::<SpriteBatch>(slot)?, &mut Cursor::default());
        match name {
            BatchProperty::Length if access == Access::Write => node.batch_mut().resize(decode())?,
            BatchProperty::Length => encode(node.get().batch().len()),
            BatchProperty::Get => encode(node.get().batch().member(decode())?),
            BatchProperty::MemberAt => encode(node.get().batch().member_at(decode())),
            BatchProperty::Set => node.batch_mut().set_member(Wire::take(next), Wire::take(next))?,
            BatchProperty::Push => encode(node.batch_mut().push(decode())?),
            BatchProperty::SwapRemove => encode(node.batch_mut().swap_remove(decode())?),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn set_member_position(slot: u32, index: usize, x: f32, y: f32) -> Result {
    edit(slot, |batch| Ok(batch.positions_mut(index..=index).map(|position| position[0] = vec2(x, y))?))
}

#[wasm_bindgen]
pub enum BatchArray {
    Positions = "positions",
    Rotations = "rotations",
    Scales = "scales",
    Colors = "colors",
    Frames = "frames",
}

/// Marks a range of one array as edited, and returns its address for the package to fill at once.
#[wasm_bindgen]
pub fn lend_members(slot: u32, array: BatchArray, start: usize, count: usize) -> Result<usize> {
    let members = start..start.saturating_add(count);
    edit(slot, |batch| {
        Ok(match array {
            BatchArray::Positions => batch.positions_mut(members)?.as_mut_ptr().addr(),
            BatchArray::Rotations => batch.rotations_mut(members)?.as_mut_ptr().addr(),
            BatchArray::Scales => batch.scales_mut(members)?.as_mut_ptr().addr(),
            BatchArray::Colors => batch.colors_mut(members)?.as_mut_ptr().addr(),
            BatchArray::Frames => batch.frames_mut(members)?.as_mut_ptr().addr(),
            _ => return Err(no_such_property()),
        })
    })
}
