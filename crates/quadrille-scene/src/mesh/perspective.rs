//! A texture on four corners, foreshortened as a flat card would be.

use glam::{Vec2, vec2};

use super::{Mesh, grid_triangles};
use crate::Texture;

/// Corners whose depths differ by more than this factor are as good as concave.
const DEEPEST: f32 = 1e4;

impl Mesh {
    /// `texture` seen in perspective, with its top left, top right, bottom left and bottom right at `corners`.
    ///
    /// Those are its [positions](Self::positions_mut), and it stays in perspective as they move. No card looks
    /// concave, so such corners give two flat triangles.
    pub fn perspective(texture: &Texture, corners: [Vec2; 4]) -> Self {
        let (mut mesh, uvs) = (Self::new(texture), [Vec2::ZERO, Vec2::X, Vec2::Y, vec2(1.0, 1.0)]);
        mesh.lay(&mut corners.into_iter().zip(uvs), &mut grid_triangles(1, 1));
        mesh.is_in_perspective = true;
        mesh
    }
}

/// A card's middle is where its diagonals cross, and each corner is as much nearer than the opposite one as it
/// looks further from there.
pub(super) fn depths(&[top_left, top_right, bottom_left, bottom_right]: &[Vec2; 4]) -> Option<[f32; 4]> {
    let (falling, rising, top) = (bottom_right - top_left, bottom_left - top_right, top_right - top_left);
    let crossing = vec2(top.perp_dot(rising), top.perp_dot(falling)) / falling.perp_dot(rising);
    let depths = [1.0 - crossing.x, 1.0 - crossing.y, crossing.y, crossing.x];
    depths.iter().all(|&depth| depth > DEEPEST.recip()).then_some(depths)
}
