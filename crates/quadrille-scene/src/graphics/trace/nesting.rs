//! Which way contours run, and what they wind around.

use std::ops::Range;

use glam::DVec2;

use super::Edge;

/// Holes are left as they run where finding them would take more tests of an edge than this.
const MOST_TESTS: usize = 1 << 20;

/// How many times some edges wind clockwise about a point.
pub(in crate::graphics) fn winding_about(point: DVec2, edges: &[Edge]) -> i32 {
    let crossing = |&[from, to]: &Edge| {
        let upward = i32::from(from.y > point.y) - i32::from(to.y > point.y);
        if (from - point).perp_dot(to - point) * f64::from(upward) >= 0.0 { upward } else { 0 }
    };
    edges.iter().map(crossing).sum()
}

/// Has each hole run against its outline. The even-odd rule covers the same points either way, but a renderer that
/// adds up areas can then tell a thin ring, or a hole at the very side, from an edge that is there twice.
pub(super) fn turn_holes(edges: &mut [Edge], contours: &[Range<usize>]) {
    let [first, .., last] = contours else { return };
    if contours.len() * (last.end - first.start) > MOST_TESTS {
        return;
    }
    for own in contours {
        let [from, to] = edges[own.start];
        let area: f64 = edges[own.clone()].iter().map(|&[a, b]| (a - from).perp_dot(b - from)).sum();
        let inside = (from + to) * 0.5 + (to - from).perp() * area.signum() * 1e-6;
        let others = winding_about(inside, &edges[first.start..own.start])
            + winding_about(inside, &edges[own.end..last.end]);
        if (others % 2 != 0) == (area > 0.0) {
            edges[own.clone()].as_flattened_mut().reverse();
        }
    }
}
