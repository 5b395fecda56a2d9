//! The outline of a stroke. It may cross itself, but never winds backward, so the non-zero rule fills it.

use glam::DVec2;

use super::{Edge, End, Limb, Nib, TOLERANCE, Tip};

const MOST_HALVINGS: u32 = 9;

pub(super) struct Outliner<'a> {
    pub nib: &'a Nib,
    pub edges: &'a mut Vec<Edge>,
    /// The first and the latest point of the left side and of the right.
    pub sides: [Option<[DVec2; 2]>; 2],
}

impl Outliner<'_> {
    pub fn add(&mut self, limb: &Limb) {
        let (Limb { points: [from, to], direction, ends: [start, end], .. }, right) =
            (*limb, limb.direction.perp());
        if start.bend.is_none() {
            self.go(0, from, right);
            self.tip(0, from, [right, -direction, -right], start.tip);
            self.go(1, from, right);
        }
        match end.bend {
            Some(bend) => self.join(to, direction, bend, &end),
            None => {
                self.go(0, to, -right);
                self.tip(0, to, [-right, direction, right], end.tip);
                self.go(1, to, right);
            }
        }
        if !limb.is_last {
            return;
        }
        // A closed stroke's sides are a loop each. An open one's have met at both caps.
        if let ([Some([left, last_left]), Some([right, last_right])], Some(_)) = (self.sides, end.bend) {
            self.edges.extend([[last_left, left], [right, last_right]]);
        }
        self.sides = [None; 2];
    }

    fn join(&mut self, at: DVec2, direction: DVec2, bend: f64, end: &End) {
        let half_turn = DVec2::new(1.0 - bend * bend, 2.0 * bend) / (1.0 + bend * bend);
        let (outer, inner) = if half_turn.y >= 0.0 { (0, 1) } else { (1, 0) };
        let before = direction.perp() * [-1.0, 1.0][outer];
        let middle = before.rotate(half_turn);
        let after = middle.rotate(half_turn);
        if end.tip == Tip::Pointed {
            self.go(outer, at, middle / half_turn.x);
        } else {
            self.go(outer, at, before);
            self.tip(outer, at, [before, middle, after], end.tip);
        }
        if !end.overlaps {
            return self.go(inner, at, -middle / half_turn.x);
        }
        // By way of the path, each limb keeps its whole rectangle.
        [-before, DVec2::ZERO, -after].into_iter().for_each(|offset| self.go(inner, at, offset));
        if end.sweeps {
            self.tip(inner, at, [-after, -middle, -before], Tip::Round);
            [DVec2::ZERO, -after].into_iter().for_each(|offset| self.go(inner, at, offset));
        }
    }

    /// Goes on from the first of three unit vectors to the last. If it is round, it passes the second.
    fn tip(&mut self, side: usize, center: DVec2, [from, middle, to]: [DVec2; 3], tip: Tip) {
        if tip == Tip::Round {
            self.arc(side, center, [from, middle], 0);
            self.arc(side, center, [middle, to], 0);
        } else {
            self.go(side, center, to);
        }
    }

    fn arc(&mut self, side: usize, center: DVec2, [from, to]: [DVec2; 2], depth: u32) {
        // A chord lies about this far inside its arc.
        if self.nib.half_width * (1.0 - from.dot(to)) / 4.0 <= TOLERANCE || depth == MOST_HALVINGS {
            return self.go(side, center, to);
        }
        let middle = (from + to).normalize();
        self.arc(side, center, [from, middle], depth + 1);
        self.arc(side, center, [middle, to], depth + 1);
    }

    /// The right side's edges run backward.
    fn go(&mut self, side: usize, center: DVec2, offset: DVec2) {
        let point = self.nib.pixel_from_own * (center + offset * self.nib.half_width);
        match &mut self.sides[side] {
            Some([_, last]) => {
                let last = std::mem::replace(last, point);
                self.edges.push(if side == 0 { [last, point] } else { [point, last] });
            }
            unbegun => *unbegun = Some([point; 2]),
        }
    }
}
