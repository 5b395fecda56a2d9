//! Quadrille's vector graphics.

use anyhow::Result;
use glam::DVec2;
use quadrille_scene::{Color, Graphics, NodeId, Scene, Stroke};

use crate::scenes::{COLORS, VectorKind, VectorWorld, World};

const LINE_WIDTH: f64 = 2.0;

/// One for each of the world's sprites, or one for them all.
pub struct Pens(Vec<NodeId<Graphics>>);

impl Pens {
    pub fn new(world: &World, vectors: &VectorWorld, scene: &mut Scene) -> Self {
        let (mut all, mut pens) = (Graphics::new(), Vec::new());
        for (index, sprite) in world.sprites.iter().enumerate() {
            let color = color_of(vectors, sprite.image);
            if vectors.vectors.kind == VectorKind::Nodes {
                let mut own = Graphics::new();
                draw(&mut own, vectors, index, DVec2::ZERO, color);
                pens.push(scene.add(own).id());
            } else if vectors.vectors.kind == VectorKind::Drawing {
                let contour = vectors.contour(index);
                let points = contour.iter().map(|point| point + sprite.position.as_dvec2());
                match index % 2 {
                    0 => all.polygon(points).fill(color),
                    _ => {
                        all.polyline(points.cycle().take(contour.len() + 1)).stroke(&Stroke::new(color, 1.0))
                    }
                };
            }
        }
        Self(if pens.is_empty() { vec![scene.add(all).id()] } else { pens })
    }

    pub fn follow(&self, world: &World, vectors: &VectorWorld, scene: &mut Scene) -> Result<()> {
        match vectors.vectors.kind {
            VectorKind::Drawing => scene.main_camera_mut().zoom = vectors.zoom(),
            VectorKind::Nodes => {
                for (&id, sprite) in self.0.iter().zip(&world.sprites) {
                    scene.node_mut(id)?.set_position(sprite.position.x.into(), sprite.position.y.into());
                }
            }
            VectorKind::Chart => {
                let stroke = Stroke::new(color_of(vectors, 2), LINE_WIDTH);
                scene.node_mut(self.0[0])?.graphics_mut().clear().polyline(vectors.chart()).stroke(&stroke);
            }
            VectorKind::Shapes | VectorKind::Stars => {
                let mut node = scene.node_mut(self.0[0])?;
                let graphics = node.graphics_mut().clear();
                for (index, sprite) in world.sprites.iter().enumerate() {
                    draw(
                        graphics,
                        vectors,
                        index,
                        sprite.position.as_dvec2(),
                        color_of(vectors, sprite.image),
                    );
                }
            }
        }
        Ok(())
    }
}

fn color_of(vectors: &VectorWorld, image: usize) -> Color {
    Color::hex(COLORS[image]).with_alpha(vectors.vectors.alpha.unwrap_or(1.0))
}

fn draw(graphics: &mut Graphics, vectors: &VectorWorld, index: usize, at: DVec2, color: Color) {
    let size = vectors.size;
    match index % 3 {
        _ if vectors.vectors.kind == VectorKind::Stars => {
            graphics.polygon(vectors.star.iter().map(|point| point + at)).fill(color)
        }
        0 => graphics.circle(at.x, at.y, size / 2.0).fill(color),
        1 => graphics
            .round_rect(at.x - size / 2.0, at.y - size * 0.375, size, size * 0.75, size / 5.0)
            .fill(color),
        _ => graphics
            .polyline(vectors.zigzag.iter().map(|point| point + at))
            .stroke(&Stroke::new(color, LINE_WIDTH)),
    };
}
