//! Meshes.

use quadrille::{Mesh, Rope, SceneError, Vec2};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, decode, encode, no_such_property};

fn edit<T>(slot: u32, edit: impl FnOnce(&mut Mesh) -> Result<T>) -> Result<T> {
    arena::with(|arena| edit(arena.node::<Mesh>(slot)?.mesh_mut()))
}

fn pairs(numbers: &[f32]) -> &[Vec2] {
    bytemuck::cast_slice(numbers.as_chunks::<2>().0)
}

#[wasm_bindgen]
pub fn create_mesh(texture: u32, columns: u32, rows: u32) -> Result<u32> {
    arena::with(|arena| Ok(arena.create(Mesh::plane(&arena.textures.get(texture)?, columns, rows)?)))
}

#[wasm_bindgen]
pub fn create_perspective_quad(texture: u32) -> Result<u32> {
    arena::with(|arena| {
        let texture = arena.textures.get(texture)?;
        let corners = Mesh::new(&texture).positions().as_array().copied().unwrap_or_default();
        Ok(arena.create(Mesh::perspective(&texture, corners)))
    })
}

#[wasm_bindgen]
pub fn set_mesh_texture(slot: u32, texture: u32) -> Result {
    arena::with(|arena| {
        let texture = arena.textures.get(texture)?;
        arena.node::<Mesh>(slot)?.mesh_mut().set_texture(&texture);
        Ok(())
    })
}

#[wasm_bindgen]
pub fn mesh_texture(slot: u32) -> Result<u32> {
    arena::with(|arena| {
        let texture = arena.node::<Mesh>(slot)?.get().mesh().texture().clone();
        Ok(arena.share_texture(texture))
    })
}

#[wasm_bindgen]
pub fn set_triangles(slot: u32, positions: &[f32], uvs: &[f32], indices: &[u32]) -> Result {
    edit(slot, |mesh| Ok(mesh.set_triangles(pairs(positions), pairs(uvs), indices.as_chunks().0)?))
}

#[wasm_bindgen]
pub fn set_rope(slot: u32, points: &[f32], thickness: Option<f32>, vertical: bool) -> Result {
    edit(slot, |mesh| Ok(mesh.set_rope(pairs(points), Rope { thickness, vertical })?))
}

#[wasm_bindgen]
pub fn mesh_positions(slot: u32) -> Result<Vec<f32>> {
    arena::with(|arena| Ok(bytemuck::cast_slice(arena.node::<Mesh>(slot)?.get().mesh().positions()).to_vec()))
}

#[wasm_bindgen]
pub enum MeshProperty {
    Repeats = "repeats",
    SoftEdges = "softEdges",
    VertexCount = "vertexCount",
    TriangleAt = "triangleAt",
}

#[wasm_bindgen]
pub fn mesh_property(slot: u32, name: MeshProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<Mesh>(slot)?;
        match name {
            MeshProperty::Repeats => {
                access.by(node.get().mesh().repeats(), |on| node.mesh_mut().set_repeats(on))
            }
            MeshProperty::SoftEdges => {
                access.by(node.get().mesh().has_soft_edges(), |on| node.mesh_mut().set_soft_edges(on))
            }
            MeshProperty::VertexCount => encode(node.get().mesh().positions().len()),
            MeshProperty::TriangleAt => encode(node.get().mesh().triangle_at(decode())),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub enum MeshArray {
    Positions = "positions",
    Uvs = "uvs",
    Colors = "colors",
}

/// Marks one array as edited, and returns the address of a range of it for the package to fill at once.
#[wasm_bindgen]
pub fn lend_vertices(slot: u32, array: MeshArray, start: usize, count: usize) -> Result<usize> {
    edit(slot, |mesh| {
        let (end, len) = (start.saturating_add(count), mesh.positions().len());
        if end > len {
            return Err(SceneError::OutOfRange { what: "vertices", index: end - 1, len }.into());
        }
        Ok(match array {
            MeshArray::Positions => mesh.positions_mut()[start..].as_mut_ptr().addr(),
            MeshArray::Uvs => mesh.uvs_mut()[start..].as_mut_ptr().addr(),
            MeshArray::Colors => mesh.colors_mut()[start..].as_mut_ptr().addr(),
            _ => return Err(no_such_property()),
        })
    })
}
