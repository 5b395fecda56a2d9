//! Quadrille's meshes.

use anyhow::Result;
use quadrille_scene::{Mesh, NodeId, Scene, Texture};

use crate::scenes::{MeshWorld, World};

/// One for each of the world's sprites.
pub struct Meshes(Vec<NodeId<Mesh>>);

impl Meshes {
    pub fn new(world: &World, meshes: &MeshWorld, textures: &[Texture], scene: &mut Scene) -> Result<Self> {
        let mut all = Self(Vec::new());
        for sprite in &world.sprites {
            let mut mesh = Mesh::plane(&textures[sprite.image], meshes.plane.cells, meshes.plane.cells)?;
            mesh.set_soft_edges(!meshes.plane.hard);
            all.0.push(scene.add(mesh).id());
        }
        Ok(all)
    }

    pub fn follow(&self, world: &World, meshes: &MeshWorld, scene: &mut Scene) -> Result<()> {
        for (index, (&id, sprite)) in self.0.iter().zip(&world.sprites).enumerate() {
            let mut node = scene.node_mut(id)?;
            node.set_position(sprite.position.x.into(), sprite.position.y.into());
            node.mesh_mut().positions_mut().copy_from_slice(meshes.pose(index));
        }
        Ok(())
    }
}
