//! A strip of texture along a line of points.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::{Mesh, MeshReader, check_size, grid_triangles};
use crate::{Result, Texture};

/// A bend widens the strip so that both of its sides keep their distance, up to this many times.
const WIDEST_BEND: f32 = 2.0;

/// How a texture is laid along points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rope {
    /// The width of the strip. `None` is the texture's own.
    pub thickness: Option<f32>,
    /// Whether the texture runs along it from top to bottom, and not from left to right.
    pub vertical: bool,
}

impl Mesh {
    /// One that is [laid along](Self::set_rope) `points`.
    pub fn rope(texture: &Texture, points: &[Vec2], rope: Rope) -> Result<Self> {
        let mut mesh = Self::new(texture);
        mesh.set_rope(points, rope)?;
        Ok(mesh)
    }

    /// Replaces its geometry with a strip that has two vertices at each point.
    ///
    /// Each step between points gets an equal share of the texture. If that [repeats](Self::set_repeats), it
    /// instead keeps its proportions, however long the strip is.
    pub fn set_rope(&mut self, points: &[Vec2], Rope { thickness, vertical }: Rope) -> Result<()> {
        check_size(points.len().saturating_mul(2), "vertices in a mesh")?;
        let size = self.texture.size().as_vec2();
        let [length, breadth] = if vertical { size.yx() } else { size }.into();
        let (thickness, repeats, steps) =
            (thickness.unwrap_or(breadth), self.repeats, points.len().saturating_sub(1));
        let step_from = |index: usize| {
            let step = *points.get(index + 1)? - points[index];
            (MeshReader::is_sound(step) && step.length_squared() > 1e-12).then_some(step)
        };

        let (mut heading, mut travelled) =
            ((0..steps).find_map(step_from).unwrap_or(Vec2::X).normalize(), 0.0);
        let mut vertices = points.iter().enumerate().flat_map(|(index, &point)| {
            let share = index as f32 / steps.max(1) as f32;
            let along = if repeats { travelled * breadth / (thickness.abs() * length) } else { share };
            let (before, step) = (heading, step_from(index));
            if let Some(step) = step {
                (heading, travelled) = (step.normalize(), travelled + step.length());
            }
            let side = across_bend(before, heading) * (thickness / 2.0);
            match vertical {
                true => [(point + side, vec2(0.0, along)), (point - side, vec2(1.0, along))],
                false => [(point - side, vec2(along, 0.0)), (point + side, vec2(along, 1.0))],
            }
        });
        self.lay(&mut vertices, &mut grid_triangles(1, steps as u32));
        Ok(())
    }
}

/// From a bend to where the right sides of its two steps meet, for a strip that reaches one unit to each side.
fn across_bend(before: Vec2, after: Vec2) -> Vec2 {
    let middle = (before + after).normalize_or(before);
    middle.perp() / middle.dot(before).max(WIDEST_BEND.recip())
}
