//! Finds whether a mesh needs its frame's smaller levels.

use glam::Vec2;
use quadrille_scene::Mesh;
use quadrille_scene::display::MeshEdits;

use crate::sprites::MINIFIED_SQUARED;

/// A bending mesh with more triangles is taken to be shrunk. Looking would cost more than all else that it does in a
/// frame, and the shader that reads levels draws the same picture either way.
const MOST_SEARCHED_AS_IT_BENDS: usize = 256;

#[derive(Default)]
pub(super) struct Shrinkage {
    /// Whether it has moved, and kept its triangles, since it was last drawn.
    is_bending: bool,

    /// The last question, and its answer.
    known: Option<(Vec2, bool)>,
    /// The triangle that was last found shrunk. It usually still is, so a search begins there.
    witness: usize,
}

impl Shrinkage {
    pub fn follow(&mut self, edits: MeshEdits) {
        self.is_bending = edits.moved && !edits.rejoined;
        self.known.take_if(|_| edits.any());
    }

    /// Whether any triangle may be shrunk enough for levels to show. Stretched over one unit, the art would have
    /// `texels` to a pixel.
    pub fn is_anywhere(&mut self, mesh: &Mesh, texels: Vec2) -> bool {
        if let Some((_, answer)) = self.known.filter(|(asked, _)| *asked == texels) {
            return answer;
        } else if self.is_bending && mesh.triangles().len() > MOST_SEARCHED_AS_IT_BENDS {
            return true;
        }
        let (before, rest) = mesh.triangles().split_at(self.witness.min(mesh.triangles().len()));
        let found = first_steep(rest, mesh, texels)
            .map(|index| before.len() + index)
            .or_else(|| first_steep(before, mesh, texels));
        (self.known, self.witness) = (Some((texels, found.is_some())), found.unwrap_or(0));
        found.is_some()
    }
}

fn first_steep(triangles: &[[u32; 3]], mesh: &Mesh, texels: Vec2) -> Option<usize> {
    let (positions, uvs, texels_squared) = (mesh.positions(), mesh.uvs(), texels * texels);
    for (index, &[a, b, c]) in triangles.iter().enumerate() {
        let (a, b, c) = (a as usize, b as usize, c as usize);
        let (one, other) = (positions[b] - positions[a], positions[c] - positions[a]);
        let (along_one, along_other, area) = (uvs[b] - uvs[a], uvs[c] - uvs[a], one.perp_dot(other));
        // The gradients of U and V, times the area.
        let across = along_one * other.y - along_other * one.y;
        let down = along_other * one.x - along_one * other.x;
        let (steepness, limit) =
            ((across * across + down * down) * texels_squared, MINIFIED_SQUARED * area * area);
        if (steepness.x > limit || steepness.y > limit) && area != 0.0 {
            return Some(index);
        }
    }
    None
}
