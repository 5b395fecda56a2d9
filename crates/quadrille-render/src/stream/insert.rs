//! Nodes that have buffers and spaces of their own, and are drawn between a stream's quads.

use glam::{DAffine2, Vec4};
#[cfg(feature = "tiles")]
use quadrille_scene::display::TileRevision;
use quadrille_scene::display::{Display, Nodes};
use quadrille_scene::{Color, NodeId};

use super::batch::Batch;
use super::spaces::Sights;
use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::sprites::{SPACE_ENTRIES, Tables};
use crate::textures::{Binding, Textures};
#[cfg(feature = "tiles")]
use crate::tiles::{Appearance, Tiles};

/// Each has room for two spaces in the stream's table.
pub(super) const INSERT_ENTRIES: usize = 2 * SPACE_ENTRIES;

pub(super) struct Insert {
    pub node: NodeId,
    /// The quad of the stream that it is drawn before.
    pub before_quad: usize,
    pub kind: Kind,
}

#[allow(clippy::large_enum_variant, reason = "a stream has few")]
pub(super) enum Kind {
    Batch(Batch),
    #[cfg(feature = "tiles")]
    Tiles(Box<Tiles>, TileRevision),
    /// A GPU layer or an emitter. Those share draws, so the stream keeps them together elsewhere.
    #[cfg(feature = "particles")]
    Timed,
    /// Those share draws too.
    #[cfg(feature = "meshes")]
    Mesh(crate::meshes::Held),
    #[cfg(feature = "shapes")]
    Drawing(Box<super::drawings::Own>),
}

/// A node's map to pixels and its colour, unless its space is out of sight.
#[inline(always)]
pub(super) fn placement(nodes: &Nodes, slot: u32, sights: &Sights) -> Option<(DAffine2, Color)> {
    let sight = sights.get(nodes.links()[slot as usize].space)?;
    let color =
        Vec4::from(sight.color.to_floats()) * Vec4::from(nodes.shapes()[slot as usize].color.to_floats());
    Some((sight.pixel_from_space * nodes.space_from_local(slot), Color::from_floats(color.into())))
}

impl Insert {
    pub fn new(node: NodeId, nodes: &Nodes) -> Self {
        let kind = match nodes.content(node.slot()) {
            #[cfg(feature = "tiles")]
            quadrille_scene::Content::TileLayer(_) => Kind::Tiles(Box::default(), TileRevision::default()),
            #[cfg(feature = "particles")]
            quadrille_scene::Content::GpuLayer(_) | quadrille_scene::Content::Emitter(_) => Kind::Timed,
            #[cfg(feature = "meshes")]
            quadrille_scene::Content::Mesh(_) => Kind::Mesh(Default::default()),
            #[cfg(feature = "shapes")]
            quadrille_scene::Content::Graphics(_) => Kind::Drawing(Box::default()),
            _ => Kind::Batch(Batch::default()),
        };
        Self { node, before_quad: 0, kind }
    }

    /// Returns whether the stream must be rewritten for it.
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        entry: usize,
        sights: &mut Sights,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> bool {
        let slot = self.node.slot();
        match &mut self.kind {
            Kind::Batch(batch) => {
                batch.update(display, slot, entry, sights, textures, builder);
                false
            }
            #[cfg(feature = "particles")]
            Kind::Timed => false,
            #[cfg(feature = "shapes")]
            Kind::Drawing(_) => false,
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => false,
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, revision) => {
                let since = display.catch_up_with_tiles(slot, revision);
                let (nodes, time) = (display.nodes(), display.time());
                let placed = placement(nodes, slot, sights);
                // A clear layer is there only for its shadows.
                #[cfg(feature = "lighting")]
                let placed = placed.filter(|(_, color)| color.to_bytes()[3] > 0);
                let (Some(layer), Some((pixel_from_local, color))) = (nodes.tile_layer(slot), placed) else {
                    tiles.free(builder);
                    return false;
                };
                let (viewport, snaps) = (sights.viewport(), sights.snap_to_pixels());
                let blend = nodes.shapes()[slot as usize].blend;
                let light_bits = sights.light_bits(nodes, slot);
                let seen = Appearance {
                    pixel_from_local,
                    viewport,
                    color,
                    blend,
                    snaps,
                    light_bits,
                    time,
                    since,
                    entry,
                };
                tiles.update(layer, seen, &mut sights.table, textures, builder)
            }
        }
    }

    /// False for a layer whose rows are among the stream's quads, which it need not interrupt.
    pub fn draws_itself(&self) -> bool {
        match &self.kind {
            Kind::Batch(_) => true,
            #[cfg(feature = "particles")]
            Kind::Timed => true,
            #[cfg(feature = "shapes")]
            Kind::Drawing(_) => true,
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => true,
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.rows().is_none(),
        }
    }

    pub fn flush(&mut self, tables: Tables<'_>, builder: &mut Builder) {
        match &mut self.kind {
            Kind::Batch(batch) => {
                batch.list.flush(std::iter::empty(), Tables { first_space: batch.entry, ..tables }, builder)
            }
            #[cfg(feature = "particles")]
            Kind::Timed => {}
            #[cfg(feature = "shapes")]
            Kind::Drawing(own) => {
                own.table.flush(builder);
                own.list.flush(std::iter::empty(), Tables { first_space: own.entry, ..tables }, builder);
            }
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => {}
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.flush(tables, builder),
        }
    }

    pub fn draw(&self, tables: Tables<'_>, canvas: &mut Canvas<'_>) {
        match &self.kind {
            Kind::Batch(batch) => {
                batch.list.draw(0..batch.list.len(), Tables { first_space: batch.entry, ..tables }, canvas)
            }
            #[cfg(feature = "particles")]
            Kind::Timed => {}
            #[cfg(feature = "shapes")]
            Kind::Drawing(own) => own.list.draw(
                0..own.list.len(),
                Tables { first_space: own.entry, details: &own.table, ..tables },
                canvas,
            ),
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => {}
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.draw(tables, canvas),
        }
    }

    /// Whether it reads any texture for which `test` holds.
    pub fn reads(&self, test: &dyn Fn(Binding) -> bool) -> bool {
        match &self.kind {
            Kind::Batch(batch) => batch.list.reads(test),
            #[cfg(feature = "particles")]
            Kind::Timed => false,
            #[cfg(feature = "shapes")]
            Kind::Drawing(own) => own.list.reads(test),
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => false,
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.bindings().iter().copied().any(test),
        }
    }

    pub fn adds_light(&self) -> bool {
        match &self.kind {
            Kind::Batch(batch) => batch.list.adds_light(),
            #[cfg(feature = "particles")]
            Kind::Timed => false,
            #[cfg(feature = "shapes")]
            Kind::Drawing(own) => own.list.adds_light(),
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => false,
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.adds_light(),
        }
    }

    pub fn free(&mut self, builder: &mut Builder) {
        match &mut self.kind {
            Kind::Batch(batch) => batch.list.free(builder),
            #[cfg(feature = "particles")]
            Kind::Timed => {}
            #[cfg(feature = "shapes")]
            Kind::Drawing(own) => {
                own.list.free(builder);
                own.table.free(builder);
            }
            #[cfg(feature = "meshes")]
            Kind::Mesh(_) => {}
            #[cfg(feature = "tiles")]
            Kind::Tiles(tiles, _) => tiles.free(builder),
        }
    }
}
