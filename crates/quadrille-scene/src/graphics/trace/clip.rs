//! A clip's edges, kept for the many items that it may have under it.

use std::ops::Range;

use super::{Edge, Focus};
use crate::Rect;
use crate::edit_log::Version;
use crate::graphics::NOWHERE;

const STRETCH: usize = 64;

#[derive(Default)]
pub(super) struct Clip {
    /// Its drawing, its number there, and what it was traced for.
    traced: (Version, u32, Focus),
    edges: Vec<Edge>,
    /// Edges that run on from one another, and the box around them.
    stretches: Vec<(Range<usize>, Rect)>,
}

impl Clip {
    /// Has `trace` give its edges, unless it has those that are `wanted` already.
    pub fn follow(&mut self, wanted: (Version, u32, Focus), trace: &mut dyn FnMut(&mut Vec<Edge>)) {
        if std::mem::replace(&mut self.traced, wanted) == wanted {
            return;
        }
        self.edges.clear();
        self.stretches.clear();
        trace(&mut self.edges);
        for (index, &[from, to]) in self.edges.iter().enumerate() {
            let (edges, bounds) = match self.stretches.last_mut() {
                Some(last) if last.0.len() < STRETCH && self.edges[index - 1][1] == from => last,
                _ => self.stretches.push_mut((index..index, NOWHERE)),
            };
            edges.end += 1;
            bounds.enclose(from, from);
            bounds.enclose(to, to);
        }
    }

    /// Adds edges that wind as its own do about every point of `area`.
    pub fn copy_near(&self, area: &Rect, out: &mut Vec<Edge>) {
        for (edges, bounds) in &self.stretches {
            if bounds.touches(area) {
                out.extend_from_slice(&self.edges[edges.clone()]);
            } else {
                out.push([self.edges[edges.start][0], self.edges[edges.end - 1][1]]);
            }
        }
    }
}
