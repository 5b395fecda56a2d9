//! A drawing as quads, for one octave of zoom.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};
use quadrille_scene::display::{
    Drawing, End, Focus, Item, Limb, Nib, PaintReader, Rounded, Tip, Tracer, Version, span_within, stretches,
};
use quadrille_scene::{Color, Rect};

use super::mark::Mark;
use super::paints::{self, Wanted};
use super::tiler::{Tiler, Tiling};
use crate::mirror::Entry;

/// A drawing of more pixels than this across is built only near the view. Within it, 32 bits place an edge to a
/// thousandth of a pixel, and 16 give a box's radius to a sixteenth.
pub(super) const WIDEST: f64 = 4096.0;
/// A ring is drawn as other strokes are if its hole would waste more pixels than this.
const LARGEST_HOLE: f64 = 256.0 * 256.0;
const ORIGIN_STEP: f64 = 1024.0;
/// The most quads in a build, and the most entries.
pub(crate) const MOST_RECORDS: usize = 1 << 22;

/// As much of how a drawing is seen as its build depends on, apart from which part is in view.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Grade {
    /// The powers of two nearest to the least and the most pixels to a unit.
    octaves: [i16; 2],
    /// Whether an opaque colour that is drawn twice looks as if it were drawn once.
    is_opaque: bool,
}

impl Grade {
    /// `None` if nothing can be drawn through the matrix.
    #[inline]
    pub fn new(pixel_from_local: &DMat2, is_opaque: bool) -> Option<Self> {
        let [least, most] = stretches(pixel_from_local);
        let octave = |scale: f64| ((scale * std::f64::consts::SQRT_2).to_bits() >> 52) as i16 - 1023;
        (most < 1e30 && least > 1e-30 && least > most * 1e-9)
            .then(|| Self { octaves: [octave(least), octave(most)], is_opaque })
    }

    /// Pixels of the build to a unit.
    #[inline]
    pub fn scale(self) -> f64 {
        power_of_two(self.octaves[1])
    }

    /// The most pixels of the build that one of the device may span.
    pub fn coarseness(self) -> f64 {
        power_of_two(self.octaves[1] - self.octaves[0]) * 1.5
    }
}

#[inline(always)]
fn power_of_two(exponent: i16) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Some quads that show a texture.
pub(crate) struct Textured {
    pub marks: Range<usize>,
    pub record: usize,
    pub wanted: Wanted,
}

#[derive(Default)]
pub(crate) struct Build {
    pub version: Version,
    pub grade: Grade,
    /// The part of the drawing that it has, unless it has all.
    pub window: Option<Rect>,
    pub focus: Focus,
    pub marks: Vec<Mark>,
    pub entries: Vec<Entry>,
    pub textured: Vec<Textured>,
    /// Whether something was left out for being too much.
    pub has_overflowed: bool,
}

/// Working storage.
#[derive(Default)]
pub(crate) struct Workshop {
    tracer: Tracer,
    tiler: Tiler,
}

impl Build {
    /// From its pixels to the drawing's coordinates.
    #[inline]
    pub fn drawing_from_own(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(
            DMat2::from_diagonal(DVec2::splat(1.0 / self.focus.scale)),
            self.focus.origin,
        )
    }

    /// Builds the part of a drawing in `area`, in place of what it held.
    pub fn fill(&mut self, drawing: &Drawing, area: &Rect, shop: &mut Workshop) {
        let (scale, fringe) = (self.grade.scale(), self.grade.coarseness() * 2.0);
        // An origin that seldom moves spares a drawing that is redrawn from uploading its space.
        let origin = (area.center() * (scale / ORIGIN_STEP) + 0.5).floor() * (ORIGIN_STEP / scale);
        let window = Rect::around((area.center() - origin) * scale, area.size() * (scale / 2.0) + fringe);
        self.focus = Focus { origin, scale, window, fringe };
        self.marks.clear();
        self.entries.clear();
        self.textured.clear();
        let near = Rect::around(area.center(), window.size() * (0.5 / scale));
        for item in drawing.items() {
            if self.window.is_none() || item.reach.touches(&near) {
                self.add(drawing, item, shop);
            }
        }
        self.has_overflowed = shop.tracer.take_overflow()
            || drawing.is_overfull()
            || self.marks.len().max(self.entries.len()) >= MOST_RECORDS;
    }

    #[inline(always)]
    fn add(&mut self, drawing: &Drawing, item: &Item, shop: &mut Workshop) {
        let (first, paint) = (self.marks.len(), drawing.paint(item));
        if first >= MOST_RECORDS {
            return;
        } else if let Some(shape) = drawing.rounded(item).and_then(|shape| self.as_box(&shape)) {
            self.marks.push(Mark::rounded(&shape, item.color));
        } else {
            self.add_traced(drawing, item, shop);
        }
        if let Some(paint) = paint {
            self.paint(first, PaintReader(paint));
        }
    }

    /// The shape in its pixels, if one quad draws that well.
    #[inline(always)]
    fn as_box(&self, shape: &Rounded) -> Option<Rounded> {
        let Focus { origin, scale, .. } = self.focus;
        let (x_axis, y_axis) = (shape.axes.x_axis * scale, shape.axes.y_axis * scale);
        let hole =
            x_axis.perp_dot(y_axis).abs() * 4.0 * (1.0 - shape.thickness.x) * (1.0 - shape.thickness.y);
        let longest = if shape.radius.x + shape.thickness.x > 0.0 { WIDEST } else { WIDEST * 16.0 };
        (x_axis.dot(x_axis) + y_axis.dot(y_axis) < longest * longest
            && (shape.thickness.x == 0.0 || hole < LARGEST_HOLE))
            .then(|| Rounded {
                center: (shape.center - origin) * scale,
                axes: DMat2 { x_axis, y_axis },
                ..*shape
            })
    }

    #[inline(never)]
    fn add_traced(&mut self, drawing: &Drawing, item: &Item, shop: &mut Workshop) {
        let (mut color, mut margin) = (item.color, self.grade.coarseness() / 2.0);
        if let Some(nib) = &drawing.nib(item, &self.focus) {
            color.a = (f64::from(color.a) * nib.density + 0.5) as u8;
            margin *= if nib.is_hairline { 2.0 } else { 1.0 };
            let hides_overlaps = self.grade.is_opaque && color.a == u8::MAX || drawing.is_one_line(item);
            let is_plain =
                drawing.paint(item).is_none() && drawing.is_unclipped(item) && nib.half_width < WIDEST;
            if nib.half_width < 1e-4
                || hides_overlaps && is_plain && self.add_limbs(drawing, item, nib, color, shop)
            {
                return;
            }
        }
        shop.tracer.stencil(drawing, item, &self.focus, &mut shop.tiler.stencil);
        let (first_mark, marks, entries) = (self.marks.len(), &mut self.marks, &mut self.entries);
        let whole = Rect::default();
        let tiling =
            &mut Tiling { marks, entries, most_entries: MOST_RECORDS, color, margin, whole, first_mark };
        shop.tiler.run(&self.focus.window, tiling);
    }

    /// Returns false, having added nothing, if limbs cannot draw the stroke.
    fn add_limbs(
        &mut self,
        drawing: &Drawing,
        item: &Item,
        nib: &Nib,
        color: Color,
        shop: &mut Workshop,
    ) -> bool {
        let (first, window, mut sweeps) =
            (self.marks.len(), self.window.map(|_| nib.window(&self.focus)), false);
        shop.tracer.limbs(drawing, item, nib, &self.focus, &mut |limb| {
            sweeps |= limb.ends[1].sweeps;
            match &window {
                _ if self.marks.len() >= MOST_RECORDS => {}
                Some(window) if !(window.contains(limb.points[0]) && window.contains(limb.points[1])) => {
                    self.marks.extend(shortened(limb, window).map(|limb| Mark::limb(&limb, nib, color)));
                }
                _ => self.marks.push(Mark::limb(limb, nib, color)),
            }
        });
        if sweeps {
            self.marks.truncate(first);
        }
        !sweeps
    }

    /// Gives a paint to the marks from `first` on, which all have the same quad.
    #[inline(never)]
    fn paint(&mut self, first: usize, paint: PaintReader<'_>) {
        let Some(Mark { center, quad, .. }) = self.marks.get(first) else { return };
        let (axes, record) = (DMat2::from_cols(quad.axes[0].into(), quad.axes[1].into()), self.entries.len());
        let own_from_quad =
            DAffine2::from_mat2_translation(axes, center.as_dvec2() - axes * DVec2::splat(0.5));
        let drawing_from_quad = self.drawing_from_own() * own_from_quad;
        let Some(wanted) = paints::record(paint, &drawing_from_quad, &axes, &mut self.entries) else {
            return self.marks.truncate(first);
        };
        for mark in &mut self.marks[first..] {
            self.entries[record][2] = mark.paint(record);
        }
        self.textured.extend(wanted.map(|wanted| Textured {
            marks: first..self.marks.len(),
            record,
            wanted,
        }));
    }
}

#[cfg(feature = "text")]
impl Build {
    /// Adds a glyph that shows a gradient, in whose coordinates `paint_from_quad` places it.
    pub fn add_shaded(&mut self, mut mark: Mark, gradient: PaintReader<'_>, paint_from_quad: &DAffine2) {
        let record = self.entries.len();
        if record < MOST_RECORDS
            && paints::record(gradient, paint_from_quad, &DMat2::IDENTITY, &mut self.entries).is_some()
        {
            self.entries[record][1] = mark.shade(record);
            self.marks.push(mark);
        }
    }
}

/// The part of a limb that lies in a window.
#[inline(never)]
fn shortened(whole: &Limb, window: &Rect) -> Option<Limb> {
    let (mut limb, [from, to]) = (*whole, whole.points);
    for (end, share) in span_within(from, to, window)?.into_iter().enumerate() {
        if share != end as f64 {
            // Rounding may throw a point of a vast line far out.
            limb.points[end] = (from + (to - from) * share).max(window.min).min(window.max);
            limb.ends[end] = End { tip: Tip::Flat, bend: None, overlaps: false, sweeps: false };
        }
    }
    Some(limb)
}
