use glam::{DAffine2, DVec2, dvec2};
use skrifa::font::glyph::outline::{DrawOptions, OutlineGlyph};
use skrifa::{DrawMemory, Font, GlyphId, PathSink};

use super::bounds;

/// Far more than a real glyph has. It bounds the time that a damaged one takes.
const MAX_CURVES: usize = 1 << 14;
/// How far the corner of an emboldened glyph may move, as a multiple of how far its sides do.
const MITRE_LIMIT: f64 = 4.0;

pub(super) type Cubic = [DVec2; 4];

/// The shape of a glyph, in font units with Y up.
#[derive(Default)]
pub(super) struct Outline {
    /// Rings of cubics. Each gives its first three points, and ends where the next begins.
    contours: Vec<Vec<DVec2>>,
}

impl Outline {
    /// It is empty if the glyph is missing or damaged.
    pub(super) fn read(font: &Font, glyph: GlyphId) -> Self {
        let mut pen = Pen::default();
        let draw = |outline: OutlineGlyph<'_>| {
            outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).is_ok()
        };
        if !font.outline_glyphs().get(glyph).is_some_and(draw) || pen.curves > MAX_CURVES {
            return Self::default();
        }
        pen.close();
        pen.outline
    }

    pub(super) fn polygon(corners: &[[f32; 2]]) -> Self {
        let mut pen = Pen::default();
        for (index, &[x, y]) in corners.iter().enumerate() {
            if index == 0 { pen.move_to(x, y) } else { pen.line_to(x, y) }
        }
        pen.close();
        pen.outline
    }

    pub(super) fn curve_count(&self) -> usize {
        self.contours.iter().map(|ring| ring.len() / 3).sum()
    }

    pub(super) fn curves(&self, transform: DAffine2) -> impl Iterator<Item = Cubic> {
        self.contours.iter().flat_map(move |ring| {
            let point = move |index: usize| transform.transform_point2(ring[index % ring.len()]);
            (0..ring.len()).step_by(3).map(move |start| std::array::from_fn(|index| point(start + index)))
        })
    }

    /// Never too small, and nearly tight, because a short curve keeps close to its control points.
    pub(super) fn bounds(&self, transform: DAffine2) -> [DVec2; 2] {
        bounds(self.curves(transform).flat_map(halves).flat_map(halves).flatten())
    }

    /// Moves every side outwards, and keeps the corners sharp.
    pub(super) fn embolden(&mut self, distance: f64) {
        let sides = self.curves(DAffine2::IDENTITY).flat_map(|[a, b, c, d]| [(a, b), (b, c), (c, d)]);
        // TrueType and CFF wind their outer contours opposite ways.
        let leftward = -distance * sides.map(|(from, to)| from.perp_dot(to)).sum::<f64>().signum();
        for ring in &mut self.contours {
            *ring = (0..ring.len()).map(|index| ring[index] + mitre(ring, index) * leftward).collect();
        }
    }
}

pub(super) fn halves([a, b, c, d]: Cubic) -> [Cubic; 2] {
    let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
    let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
    let middle = abc.midpoint(bcd);
    [[a, ab, abc, middle], [middle, bcd, cd, d]]
}

/// How a point of a ring moves when the sides that meet there move one unit to their left.
fn mitre(ring: &[DVec2], index: usize) -> DVec2 {
    // A control point may lie on its neighbour.
    let towards = |steps: [usize; 3]| {
        let mut neighbours = steps.into_iter().map(|step| ring[(index + step) % ring.len()]);
        neighbours.find_map(|other| (other - ring[index]).try_normalize()).unwrap_or_default()
    };
    let (arriving, leaving) = (-towards([1, 2, 3].map(|step| ring.len() - step)), towards([1, 2, 3]));
    ((arriving + leaving).perp() / (1.0 + arriving.dot(leaving)).max(1e-6)).clamp_length_max(MITRE_LIMIT)
}

#[derive(Default)]
struct Pen {
    outline: Outline,
    ring: Vec<DVec2>,
    position: DVec2,
    curves: usize,
}

impl Pen {
    fn curve(&mut self, first: DVec2, second: DVec2, end: DVec2) {
        // A lone point is an anchor, and must not grow into a dot.
        if [first, second, end] == [self.position; 3] {
            return;
        }
        self.curves += 1;
        if self.curves <= MAX_CURVES {
            self.ring.extend([self.position, first, second]);
        }
        self.position = end;
    }

    fn line(&mut self, end: DVec2) {
        let third = (end - self.position) / 3.0;
        self.curve(self.position + third, end - third, end);
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.position = point(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.line(point(x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, end) = (point(control_x, control_y), point(x, y));
        self.curve(control + (self.position - control) / 3.0, control + (end - control) / 3.0, end);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.curve(point(first_x, first_y), point(second_x, second_y), point(x, y));
    }

    fn close(&mut self) {
        if let Some(&start) = self.ring.first() {
            self.line(start);
            self.outline.contours.push(std::mem::take(&mut self.ring));
        }
    }
}

pub(super) fn point(x: f32, y: f32) -> DVec2 {
    dvec2(x.into(), y.into())
}
