//! Finds what stands in a light's way, and whether that has changed.

use glam::{DAffine2, DVec2};
use quadrille_scene::display::{Blocker, Display, Nodes, Revision, SolidScratch, TileRevision, slots_in};
use quadrille_scene::{CellRect, NodeId, Rect, TileLayer};

use super::vantage::{Subject, Vantage, moved};
use crate::PlanError;
use crate::builder::Builder;
use crate::effects::Fingerprint;

/// The most cells of one layer that are read for one light.
const MOST_CELLS: usize = 1 << 22;

/// The way that one light's rays go.
#[derive(Clone, Copy)]
pub(super) struct Search {
    /// In the light's world: what holds all its rays, where they begin, and the middle of the view.
    pub area: Rect,
    pub lamp: DVec2,
    pub center: DVec2,
    pub layers: u16,
}

impl Search {
    /// Its area, from the middle of the view.
    pub fn seen_area(&self) -> Rect {
        moved(&self.area, -self.center)
    }
}

#[derive(Default)]
pub(super) struct Casters {
    /// Of where all the vantages are.
    print: u64,
    /// For each layer of tiles, what had been seen of it before this frame and what has now.
    revisions: Vec<(NodeId, [TileRevision; 2])>,
    /// Those near the lights that need a look, from left to right.
    near: Vec<Near>,
    scratch: SolidScratch,
}

struct Near {
    slot: u32,
    vantage: u32,
    /// From the middle of the view.
    bounds: Rect,
    /// The furthest right that it or any before it reaches.
    rightmost: f64,
    world_from_local: DAffine2,
    print: Fingerprint,
}

impl Casters {
    /// Returns whether any caster anywhere may have moved against any light that has not.
    pub fn follow(&mut self, display: &mut Display<'_>, since: Revision, vantages: &[Vantage]) -> bool {
        let (mut print, mut is_stirred, mut layers) = (Fingerprint::default(), false, 0);
        for vantage in vantages {
            print.add_plain(&[vantage.center - vantages[0].center]);
            match vantage.subject {
                Subject::Lights(_) => continue,
                Subject::Casters(space) => print.add(space.into()),
                Subject::Tiles(node) => {
                    let known = self.revisions[layers..].iter().position(|(known, _)| *known == node);
                    self.revisions.extend(known.is_none().then_some((node, Default::default())));
                    let index = known.map_or(self.revisions.len() - 1, |known| layers + known);
                    self.revisions.swap(layers, index);
                    let [since, seen] = &mut self.revisions[layers].1;
                    *since = display.catch_up_with_tiles(node.slot(), seen);
                    (is_stirred, layers) = (is_stirred || since != seen, layers + 1);
                    display.nodes().tile_layer(node.slot()).inspect(|layer| add_serials(layer, &mut print));
                }
            }
            print.add_plain(&vantage.world_from_own.to_cols_array());
        }
        self.revisions.truncate(layers);
        let nodes = display.nodes();
        // A node that was destroyed no longer says what it was.
        let is_stirred = is_stirred
            || nodes.changes_since(since).any(|word| {
                word.relinked != 0
                    || slots_in(word.first_slot, word.moved | word.reshaped)
                        .any(|slot| display.is_caster(slot))
            });
        is_stirred | (std::mem::replace(&mut self.print, print.0) != print.0)
    }

    /// Readies it for searches within an area, which is measured from the middle of the view.
    pub fn gather(&mut self, display: &mut Display<'_>, vantages: &[Vantage], area: &Rect) {
        self.near.clear();
        for (index, vantage) in (0..).zip(vantages) {
            let Subject::Casters(space) = vantage.subject else { continue };
            display.find_with(space, &vantage.own_area(area), &mut |slot, nodes| {
                let Some(caster) = nodes.caster(slot) else { return };
                let world_from_local = vantage.world_from_own * nodes.space_from_local(slot);
                let bounds = moved(&caster.bounds().transformed(&world_from_local), -vantage.center);
                let mut print = Fingerprint(caster.serial());
                print.add_plain(&world_from_local.to_cols_array());
                if bounds.size().is_finite() {
                    self.near.push(Near {
                        slot,
                        vantage: index,
                        bounds,
                        rightmost: 0.0,
                        world_from_local,
                        print,
                    });
                }
            });
        }
        self.near.sort_unstable_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        self.near.iter_mut().fold(f64::MIN, |rightmost, near| {
            near.rightmost = rightmost.max(near.bounds.max.x);
            near.rightmost
        });
    }

    /// A number that is the same while the same casters stand in the same places, and whether any tile was just edited.
    pub fn print(&self, search: &Search, nodes: &Nodes, vantages: &[Vantage]) -> (u64, bool) {
        let (mut sum, mut is_edited) = (0u64, false);
        // Adding makes their order no matter.
        let mut add = |mut print: Fingerprint, vantage: &Vantage| {
            print.add_plain(&[search.center - vantage.center]);
            sum = sum.wrapping_add(print.0);
        };
        within(&self.near, search, vantages).for_each(|(near, vantage)| add(near.print, vantage));
        for (node, layer, cells, vantage) in layers_within(search, nodes, vantages) {
            let mut print = Fingerprint::default();
            add_serials(layer, &mut print);
            print.add_plain(&vantage.world_from_own.to_cols_array());
            add(print, vantage);
            let since = self
                .revisions
                .iter()
                .find(|(known, _)| *known == node)
                .map_or_default(|(_, [since, _])| *since);
            // Whether a side is bare depends on the cell beyond it.
            let cells = CellRect { min: cells.min - 2, max: cells.max + 2 };
            layer.visit_stale(since, false, cells, &mut |_| is_edited = true);
        }
        (sum, is_edited)
    }

    /// Visits what may block a light, in its world.
    pub fn visit_blockers(
        &mut self,
        search: &Search,
        (nodes, vantages): (&Nodes, &[Vantage]),
        builder: &mut Builder,
        visit: &mut impl FnMut(Blocker),
    ) {
        let into_world = |vantage: &Vantage, own: &DAffine2| DAffine2 {
            translation: own.translation + (search.center - vantage.center),
            ..*own
        };
        for (near, vantage) in within(&self.near, search, vantages) {
            if let Some(caster) = nodes.caster(near.slot) {
                caster.visit_blockers(&into_world(vantage, &near.world_from_local), search.lamp, visit);
            }
        }
        for (_, layer, cells, vantage) in layers_within(search, nodes, vantages) {
            if cells.count() > MOST_CELLS as u64 {
                let needed = cells.count().try_into().unwrap_or(usize::MAX);
                builder.report(PlanError::TooMany {
                    what: "cells under one light's shadows",
                    needed,
                    limit: MOST_CELLS,
                });
                continue;
            }
            let map = into_world(vantage, &vantage.world_from_own);
            let hollow = layer.grid().cell_at(map.inverse().transform_point2(search.lamp));
            layer.visit_solid_sides(cells, hollow, &mut self.scratch, &mut |from, to| {
                visit(Blocker::side(&map, from, to))
            });
        }
    }
}

fn add_serials(layer: &TileLayer, print: &mut Fingerprint) {
    print.add(layer.serial());
    print.add(layer.solid_serial());
}

fn within<'a>(
    near: &'a [Near],
    search: &Search,
    vantages: &'a [Vantage],
) -> impl Iterator<Item = (&'a Near, &'a Vantage)> + use<'a> {
    let (area, layers) = (search.seen_area(), search.layers);
    near[near.partition_point(|near| near.rightmost < area.min.x)..]
        .iter()
        .take_while(move |near| near.bounds.min.x <= area.max.x)
        .filter(move |near| near.bounds.touches(&area))
        .map(|near| (near, &vantages[near.vantage as usize]))
        .filter(move |(_, vantage)| vantage.layers & layers != 0)
}

fn layers_within<'a>(
    search: &'a Search,
    nodes: &'a Nodes,
    vantages: &'a [Vantage],
) -> impl Iterator<Item = (NodeId, &'a TileLayer, CellRect, &'a Vantage)> {
    vantages.iter().filter(|vantage| vantage.layers & search.layers != 0).filter_map(|vantage| {
        let Subject::Tiles(node) = vantage.subject else { return None };
        let layer = nodes.tile_layer(node.slot())?;
        let cells =
            layer.grid().cells_over(&vantage.own_area(&search.seen_area())).intersection(&layer.occupied());
        (!cells.is_empty()).then_some((node, layer, cells, vantage))
    })
}
