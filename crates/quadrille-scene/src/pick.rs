use glam::DVec2;

use crate::display::Form;
#[cfg(feature = "particles")]
use crate::display::{Display, View};
use crate::node::Nodes;
use crate::{CameraId, Content, NodeId, Rect, Result, Scene};
#[cfg(feature = "particles")]
use crate::{GpuLayer, MemberId};

/// # Picking
impl Scene {
    /// The topmost node drawn at a point of the surface, through whichever cameras show it.
    ///
    /// A node counts over the rectangles that it draws, so not where it is cropped or trimmed away,
    /// and not at all at an alpha of zero. Containers, emitters and masks are never picked, nor is what a
    /// clip hides.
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
                near.retain(|&slot| {
                    #[cfg(feature = "effects")]
                    if !effects_allow(display.nodes(), slot, &view, point) {
                        return false;
                    }
                    #[cfg(feature = "particles")]
                    if display.nodes().gpu_layer(slot).is_some() {
                        return member_at(&display, slot, camera, &view, point).is_some();
                    }
                    covers(display.nodes(), slot, place)
                });
                #[cfg(feature = "tiles")]
                near.iter().for_each(|&slot| queue_row_at(place, slot, &mut display));
                hits.append(&mut near);
            }
        }
        display.sort(hits.into_iter());
        Ok(display.order().topmost().map(|slot| display.nodes().id(slot)))
    }
}

#[cfg(feature = "particles")]
impl Scene {
    /// The topmost member of a layer that is drawn at a point of the surface now, through whichever cameras
    /// show it. Other nodes do not hide it; ask [`pick`](Self::pick) first if they should.
    pub fn pick_member(&mut self, layer: NodeId<GpuLayer>, point: DVec2) -> Result<Option<MemberId>> {
        let slot = self.nodes.check(layer)?;
        let mut display = self.display_still();
        display.tidy_layer(slot);
        Ok(display.cameras().iter().rev().find_map(|(id, camera)| {
            let shows = camera.visible && camera.target().is_none() && camera.view().viewport.contains(point);
            shows.then(|| member_at(&display, slot, *id, &camera.view(), point))?
        }))
    }
}

#[cfg(feature = "particles")]
fn member_at(
    display: &Display<'_>,
    slot: u32,
    camera: CameraId,
    view: &View,
    point: DVec2,
) -> Option<MemberId> {
    let nodes = display.nodes();
    let space = display.space(nodes.link[slot as usize].space, camera)?;
    let layer =
        nodes.gpu_layer(slot).filter(|_| space.color().a > 0 && nodes.shape[slot as usize].color.a > 0)?.0;
    let local_from_world = (*space.world() * nodes.space_from_local(slot)).inverse();
    let place = (local_from_world * space.screen_from_world(view).inverse()).transform_point2(point);
    layer.member_seen_at(place, local_from_world.matrix2 * space.world_from_lag(view), display.time())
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

/// False where the node, or one above it, is a mask, is faded away as a whole, or clips the point.
#[cfg(feature = "effects")]
fn effects_allow(nodes: &Nodes, slot: u32, view: &crate::display::View, point: DVec2) -> bool {
    nodes.lineage(slot).all(|above| {
        let local = || {
            (nodes.screen_from_world(above, view) * nodes.world_from_local(above))
                .inverse()
                .transform_point2(point)
        };
        nodes.role(above) != crate::display::Role::Withheld
            && nodes.color(above).w > 0.0
            && nodes.effects(above).and_then(|effects| effects.clip).is_none_or(|clip| clip.contains(local()))
    })
}

fn covers(nodes: &Nodes, slot: u32, place: DVec2) -> bool {
    let (shape, offset) = (&nodes.shape[slot as usize], place - nodes.pivot(slot));
    match (shape.form, nodes.content(slot)) {
        _ if shape.color.a == 0 => false,
        (Form::Simple, _) => shape.outline.covers(offset),
        (_, Content::SpriteBatch(batch)) => {
            batch.member_at(nodes.space_from_local(slot).inverse().transform_point2(place)).is_some()
        }
        #[cfg(feature = "meshes")]
        (_, Content::Mesh(mesh)) => {
            mesh.triangle_at(nodes.space_from_local(slot).inverse().transform_point2(place)).is_some()
        }
        #[cfg(feature = "shapes")]
        (_, Content::Graphics(graphics)) => {
            graphics.contains(nodes.space_from_local(slot).inverse().transform_point2(place))
        }
        #[cfg(feature = "text")]
        (_, Content::Text(text)) => {
            text.bounds().contains(nodes.space_from_local(slot).inverse().transform_point2(place))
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
