//! Bounds and containment, from the same edges that are drawn.

use glam::{DAffine2, DVec2};

use super::drawing::NOWHERE;
use super::path::Path;
use super::trace::{distance_squared, winding_about};
use super::{Drawing, Edge, Focus, Item, Rule, Stencil, Tracer};
use crate::Rect;

/// A path is measured as if it were this many pixels across.
const PIXELS: f64 = 4096.0;

/// One that sees all of `reach`.
fn focus_on(reach: &Rect) -> Focus {
    let window = Rect::around(DVec2::ZERO, DVec2::splat(PIXELS));
    Focus { origin: reach.center(), scale: PIXELS / reach.size().max_element(), window, fringe: 0.0 }
}

/// In the coordinates that the focus looks at.
fn box_around(edges: &[Edge], focus: &Focus) -> Rect {
    let mut bounds = NOWHERE;
    edges.as_flattened().iter().for_each(|&point| bounds.enclose(point, point));
    Rect { min: bounds.min / focus.scale + focus.origin, max: bounds.max / focus.scale + focus.origin }
}

impl Path {
    /// The box around it after `transform`.
    pub fn bounds(&self, transform: &DAffine2) -> Rect {
        let (focus, mut edges) = (focus_on(&self.hull.transformed(transform)), Vec::new());
        let before = Focus { origin: self.hull.center(), ..focus };
        Tracer::default().fill(&self.steps, &(transform.matrix2 * focus.scale), &before, &mut edges);
        box_around(&edges, &focus)
    }
}

impl Drawing {
    pub(super) fn measure(&self) -> Option<Rect> {
        let (mut all, mut tracer, mut stencil) = (NOWHERE, Tracer::default(), Stencil::default());
        for item in &self.items {
            if let Some(shape) = self.rounded(item) {
                let (flat, round) = (shape.axes.abs() * (1.0 - shape.radius), shape.axes.transpose());
                let arc = DVec2::new(
                    (round.x_axis * shape.radius).length(),
                    (round.y_axis * shape.radius).length(),
                );
                all.enclose(shape.center - flat - arc, shape.center + flat + arc);
            } else if !all.encloses(&item.reach) {
                let focus = focus_on(&item.reach);
                tracer.own_layers(self, item, &focus, &mut stencil);
                let own = box_around(&stencil.edges[..stencil.layers[0].end], &focus);
                let (low, high) = (own.min.max(item.reach.min), own.max.min(item.reach.max));
                if low.cmple(high).all() {
                    all.enclose(low, high);
                }
            }
        }
        all.min.is_finite().then_some(all)
    }

    pub(super) fn contains(&self, point: DVec2) -> bool {
        let (mut tracer, mut stencil) = (Tracer::default(), Stencil::default());
        let covers = |item: &Item| {
            let scale = focus_on(&item.reach).scale.max(16.0);
            let focus = Focus {
                origin: point,
                scale,
                window: Rect::around(DVec2::ZERO, DVec2::splat(scale)),
                fringe: 1.0,
            };
            tracer.stencil(self, item, &focus, &mut stencil);
            let mut start = 0;
            stencil.layers.iter().all(|layer| {
                let edges = &stencil.edges[std::mem::replace(&mut start, layer.end)..layer.end];
                match layer.rule {
                    Rule::Near => {
                        edges.iter().any(|&[a, b]| distance_squared(DVec2::ZERO, a, b) <= scale * scale / 4.0)
                    }
                    rule => rule.covers(winding_about(DVec2::ZERO, edges)),
                }
            })
        };
        self.items.iter().filter(|item| item.reach.contains(point)).any(covers)
    }
}
