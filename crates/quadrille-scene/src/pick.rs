use glam::DVec2;

use crate::display::Form;
use crate::node::Nodes;
use crate::{CameraId, Content, NodeId, Rect, Result, Scene};

/// # Picking
impl Scene {
    /// The topmost node drawn at a point of the surface, through whichever cameras show it.
    ///
    /// A node counts over the rectangles that it draws, so not where it is cropped or trimmed away,
    /// and not at all at an alpha of zero. Containers are never picked.
    pub fn pick(&mut self, point: DVec2) -> Option<NodeId> {
        (0..self.stage().cameras.len()).rev().find_map(|index| {
            let (id, camera) = &self.stage().cameras[index];
            let id = (camera.visible && camera.target().is_none()).then_some(*id)?;
            self.pick_with(id, point).ok()?
        })
    }

    /// As [`pick`](Self::pick), through one camera of the shown stage.
    pub fn pick_with(&mut self, camera: CameraId, point: DVec2) -> Result<Option<NodeId>> {
        let view = self.camera(camera)?.view();
        if !view.viewport.contains(point) {
            return Ok(None);
        }
        let mut display = self.display_still();
        let (mut hits, mut near) = (Vec::new(), Vec::new());
        for number in 0..display.space_limit() {
            let Some(space) = display.space(number, camera).filter(|space| space.color().a > 0) else {
                continue;
            };
            let place = (space.screen_from_world(&view) * *space.world()).inverse().transform_point2(point);
            if place.is_finite() {
                display.find(number, &Rect::around(place, DVec2::ZERO), &mut |slot| near.push(slot));
                near.retain(|&slot| covers(display.nodes(), slot, place));
                #[cfg(feature = "tiles")]
                near.iter().for_each(|&slot| queue_row_at(place, slot, &mut display));
                hits.append(&mut near);
            }
        }
        display.sort(hits.into_iter());
        Ok(display.order().topmost().map(|slot| display.nodes().id(slot)))
    }
}

/// A layer that sorts its rows is as near the front as the row that was hit.
#[cfg(feature = "tiles")]
fn queue_row_at(place: DVec2, slot: u32, display: &mut crate::display::Display<'_>) {
    let nodes = display.nodes();
    let layer = nodes.tile_layer(slot).filter(|layer| layer.sorts_rows());
    let row = layer
        .and_then(|layer| layer.row_drawn_at(nodes.space_from_local(slot).inverse().transform_point2(place)));
    row.into_iter().for_each(|y| display.queue_row(slot, y));
}

fn covers(nodes: &Nodes, slot: u32, place: DVec2) -> bool {
    let (shape, offset) = (&nodes.shape[slot as usize], place - nodes.pivot(slot));
    match (shape.form, nodes.content(slot)) {
        _ if shape.color.a == 0 => false,
        (Form::Simple, _) => shape.outline.covers(offset),
        (_, Content::SpriteBatch(batch)) => {
            batch.member_at(nodes.space_from_local(slot).inverse().transform_point2(place)).is_some()
        }
        #[cfg(feature = "tiles")]
        (_, Content::TileLayer(layer)) => {
            layer.row_drawn_at(nodes.space_from_local(slot).inverse().transform_point2(place)).is_some()
        }
        _ => {
            let mut covered = false;
            nodes.pieces(slot, &mut |piece| covered |= piece.outline.covers(offset));
            covered
        }
    }
}
