//! Cuts lines into dashes. What lies outside the window is skipped over, so a long line costs only what shows.

use glam::DVec2;

use super::flatten::{Point, is_nothing};
use super::{MOST_EDGES, span_within};
use crate::Rect;
use crate::geometry::wrap;

/// A dash of no length is this long, so that its caps have a direction.
const DOT: f64 = 1.0 / 1024.0;

pub(super) struct Dasher<'a> {
    pub lengths: &'a [f64],
    pub scale: f64,
    pub offset: f64,
    pub window: Rect,
    /// The dash that is being drawn, and the first, which a closed contour's last may run into.
    pub buffers: &'a mut [Vec<Point>; 2],
    /// How many dashes and gaps there have been.
    pub count: &'a mut usize,
}

/// A place among the dashes and gaps.
struct Phase<'a> {
    lengths: &'a [f64],
    scale: f64,
    period: f64,
    index: usize,
    left: f64,
}

impl Phase<'_> {
    fn is_on(&self) -> bool {
        self.index.is_multiple_of(2)
    }

    fn advance(&mut self) {
        self.index = (self.index + 1) % self.lengths.len();
        self.left = self.lengths[self.index] * self.scale;
    }

    fn skip(&mut self, distance: f64) {
        let mut distance = wrap(distance, self.period).max(0.0).min(self.period);
        while distance > 0.0 && distance >= self.left {
            distance -= self.left;
            self.advance();
        }
        self.left -= distance;
    }
}

impl Dasher<'_> {
    pub fn cut(&mut self, line: &mut [Point], is_closed: bool, visit: &mut dyn FnMut(&mut [Point], bool)) {
        let Self { lengths, scale, .. } = *self;
        let period = lengths.iter().sum::<f64>() * scale;
        let mut phase = Phase { lengths, scale, period, index: 0, left: lengths[0] * scale };
        phase.skip(self.offset * scale);
        let [dash, first] = &mut *self.buffers;
        dash.clear();
        first.clear();
        let (mut holds_first, mut is_whole) = (is_closed && phase.is_on(), phase.is_on());
        let mut end = |dash: &mut Vec<Point>, direction: DVec2| {
            if let [only] = dash[..] {
                dash.push(Point { at: only.at + direction * DOT, ..only });
            }
            if std::mem::take(&mut holds_first) {
                std::mem::swap(dash, first);
            } else if !dash.is_empty() {
                visit(dash, false);
            }
            dash.clear();
            is_whole = false;
        };

        for index in 1..line.len() + usize::from(is_closed) {
            let (from, to) = (line[index - 1], line[index % line.len()]);
            let (length, direction) = (from.at.distance(to.at), (to.at - from.at).normalize());
            let [enters, leaves] = span_within(from.at, to.at, &self.window).unwrap_or([1.0; 2]);
            if enters > 0.0 {
                end(dash, direction);
                phase.skip(enters * length);
            }
            let (mut at, mut room) = (from.at.lerp(to.at, enters), (leaves - enters) * length);
            while room > 0.0 && *self.count < MOST_EDGES {
                let (step, is_on) = (phase.left.min(room), phase.is_on());
                extend(dash, is_on, at, from.is_smooth);
                (at, room, phase.left) = (at + direction * step, room - step, phase.left - step);
                extend(dash, is_on, at, to.is_smooth);
                if room > 0.0 {
                    end(dash, direction);
                    phase.advance();
                    *self.count += 1;
                }
            }
            if leaves < 1.0 {
                end(dash, direction);
                phase.skip((1.0 - leaves) * length);
            }
        }

        if is_whole && line.len() > 1 {
            return visit(line, is_closed);
        }
        first.iter().for_each(|point| extend(dash, true, point.at, point.is_smooth));
        if dash.len() > 1 {
            visit(dash, false);
        }
    }
}

fn extend(dash: &mut Vec<Point>, is_on: bool, at: DVec2, is_smooth: bool) {
    if is_on && dash.last().is_none_or(|last| !is_nothing(at - last.at)) {
        dash.push(Point { at, is_smooth });
    }
}
