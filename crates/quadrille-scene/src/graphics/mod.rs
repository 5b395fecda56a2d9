//! Vector graphics. A [`Graphics`] records paths in 64 bits, and `trace` turns them into straight edges for whoever
//! needs those: a renderer at the zoom that it sees, or a search for bounds or for a point.

mod drawing;
mod measure;
mod paint;
mod path;
mod path_data;
mod shape;
mod style;
mod trace;

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, dvec2};

pub use drawing::{Drawing, Item, MAX_GRAPHICS_POINTS, NOWHERE, Rounded};
use drawing::{Pen, Region};
pub use paint::{MAX_STOPS, Paint, PaintReader, Shading, Spread, Sweep};
use path::Path;
pub use shape::{Figure, Grid, Iso, Shape};
pub use style::{Align, Cap, FillRule, Join, Stroke};
pub use trace::{Edge, End, Focus, Layer, Limb, Nib, Rule, Stencil, Tip, Tracer, span_within};

use crate::Rect;
use crate::geometry::{stretches, turn_and_scale};

/// A number this large counts as not finite. Products of a few smaller ones are.
const VAST: f64 = 1e30;

/// A node that draws paths, with the calls of Canvas 2D in a chain.
///
/// Add to a path, then [`fill`](Self::fill) it, [`stroke`](Self::stroke) it, or both. Whatever is added after that
/// starts a new path, which is empty. A call with a number that is not finite adds nothing, and a negative radius
/// counts as zero.
///
/// A clone shares its geometry with the original until either is changed, and a renderer builds that once for both.
///
/// ```
/// use quadrille_scene::{Color, Graphics, Stroke};
///
/// let mut badge = Graphics::new();
/// badge.circle(0.0, 0.0, 20.0).fill(Color::hex(0xffd700)).stroke(&Stroke::new(Color::BLACK, 2.0));
/// assert!(badge.contains((20.5, 0.0).into()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Graphics {
    drawing: Arc<Drawing>,
    path: Path,
    /// Where the path lies in the drawing, once it has been used.
    recorded: Option<Range<u32>>,
    /// The rule that the path was last filled by, which says where its inside is.
    rule: FillRule,
    state: State,
    saved: Vec<State>,
    /// What it draws, if it is a [`Shape`].
    pub(crate) shape: Option<Box<Shape>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    transform: DAffine2,
    /// The innermost clip, and a box around what all of them leave.
    clip: Option<(u32, Rect)>,
}

impl Graphics {
    /// One that draws nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets all that was drawn, and the path, the transform and the clip. It keeps its memory for the next drawing.
    pub fn clear(&mut self) -> &mut Self {
        match Arc::get_mut(&mut self.drawing) {
            Some(drawing) => drawing.clear(),
            None => self.drawing = Arc::default(),
        }
        self.state = State::default();
        self.saved.clear();
        self.begin_path()
    }

    /// Drops a path that has not been used.
    #[inline]
    pub fn begin_path(&mut self) -> &mut Self {
        self.path.clear();
        (self.recorded, self.rule) = (None, FillRule::NonZero);
        self
    }

    /// Fills what the path winds around.
    #[inline]
    pub fn fill(&mut self, paint: impl Into<Paint>) -> &mut Self {
        self.fill_by(FillRule::NonZero, paint)
    }

    /// Fills the path by either rule.
    #[inline]
    pub fn fill_by(&mut self, rule: FillRule, paint: impl Into<Paint>) -> &mut Self {
        self.rule = rule;
        self.add(&paint.into(), None)
    }

    /// Outlines the path.
    pub fn stroke(&mut self, stroke: &Stroke) -> &mut Self {
        self.add(&stroke.paint, Some(stroke))
    }

    /// Confines what is drawn from now on to the inside of the path, and of any earlier clip, until
    /// [`restore`](Self::restore).
    pub fn clip(&mut self, rule: FillRule) -> &mut Self {
        self.rule = rule;
        let (region, reach) = (self.record(), self.clipped(self.path.hull));
        let clips = &mut Arc::make_mut(&mut self.drawing).clips;
        self.state.clip = Some((clips.len() as u32, reach));
        clips.push(region);
        self
    }

    /// Remembers the transform and the clip.
    pub fn save(&mut self) -> &mut Self {
        self.saved.push(self.state);
        self
    }

    /// Goes back to the last transform and clip that were saved, if any are left.
    pub fn restore(&mut self) -> &mut Self {
        self.state = self.saved.pop().unwrap_or(self.state);
        self
    }

    /// Moves what is drawn from now on.
    pub fn translate(&mut self, x: f64, y: f64) -> &mut Self {
        self.transform(DAffine2::from_translation(dvec2(x, y)))
    }

    /// Turns what is drawn from now on, clockwise about the current origin.
    pub fn rotate(&mut self, radians: f64) -> &mut Self {
        self.transform(DAffine2::from_mat2(turn_and_scale(radians, DVec2::ONE)))
    }

    /// Stretches what is drawn from now on, with its strokes and paints.
    pub fn scale(&mut self, x: f64, y: f64) -> &mut Self {
        self.transform(DAffine2::from_scale(dvec2(x, y)))
    }

    /// Applies any transform to what is drawn from now on, before the current one.
    pub fn transform(&mut self, transform: DAffine2) -> &mut Self {
        let both = self.state.transform * transform;
        if is_sound(both.matrix2.x_axis) && is_sound(both.matrix2.y_axis) && is_sound(both.translation) {
            self.state.transform = both;
        }
        self
    }

    /// The box around all that it draws, strokes included.
    pub fn bounds(&self) -> Option<Rect> {
        *self.drawing.bounds.get_or_init(|| self.drawing.measure())
    }

    /// Whether a fill or a stroke covers a point of its own coordinates. A hairline counts as one unit wide.
    pub fn contains(&self, point: DVec2) -> bool {
        self.drawing.contains(point)
    }

    /// What it has recorded, and whether a clone has the same.
    #[inline]
    pub(crate) fn drawing(&self) -> (&Drawing, bool) {
        (&self.drawing, Arc::strong_count(&self.drawing) > 1)
    }

    fn overfill(&mut self) {
        let drawing = Arc::make_mut(&mut self.drawing);
        drawing.is_overfull = true;
        drawing.renew();
    }

    #[inline]
    fn clipped(&self, reach: Rect) -> Rect {
        let Some((_, clip)) = &self.state.clip else { return reach };
        Rect { min: reach.min.max(clip.min), max: reach.max.min(clip.max) }
    }

    /// Puts the path in the drawing, unless it is there already.
    #[inline]
    fn record(&mut self) -> Region {
        if self.recorded.is_none() {
            if self.drawing.steps.len() + self.path.steps.len() > MAX_GRAPHICS_POINTS {
                self.overfill();
                self.path.clear();
            }
            let steps = &mut Arc::make_mut(&mut self.drawing).steps;
            self.recorded = Some(steps.len() as u32..(steps.len() + self.path.steps.len()) as u32);
            steps.extend_from_slice(&self.path.steps);
        }
        let steps = self.recorded.clone().unwrap_or_default();
        Region { steps, rule: self.rule, clip: self.state.clip.map(|(index, _)| index) }
    }

    fn add(&mut self, paint: &Paint, stroke: Option<&Stroke>) -> &mut Self {
        let (region, mut reach) = (self.record(), self.path.hull);
        let pen = stroke.map(|stroke| self.pen(stroke));
        if let Some(pen) = &pen {
            let [least, most] = stretches(&pen.matrix);
            let is_sharp =
                least > most * 1e-9 && least > 1.0 / VAST && pen.half_width > 0.0 && pen.half_width < VAST;
            let past = if is_sharp { pen.reach() } else { DVec2::NEG_INFINITY };
            reach = Rect { min: reach.min - past, max: reach.max + past };
        }
        let reach = self.clipped(reach);
        if paint.color.a == 0 || !(reach.min.x < reach.max.x && reach.min.y < reach.max.y) {
            return self;
        }
        let placed =
            paint.shading.is_some().then(|| self.placed(paint, pen.as_ref().map_or(0.0, Pen::outside)));
        if placed.as_ref().is_some_and(|paint| !paint.transform.inverse().is_finite()) {
            return self;
        }
        let drawing = Arc::make_mut(&mut self.drawing);
        let pen = pen.map(|pen| append(&mut drawing.pens, pen));
        let placed = placed.map(|paint| append(&mut drawing.paints, paint));
        drawing.items.push(Item { reach, color: paint.color, region, pen, paint: placed });
        drawing.reach.enclose(reach.min, reach.max);
        drawing.renew();
        self
    }

    fn pen(&mut self, stroke: &Stroke) -> Pen {
        let first_dash = self.drawing.dashes.len() as u32;
        let (dashes, is_hairline) = (&stroke.dashes, stroke.is_hairline);
        if dashes.iter().any(|&length| length > 0.0)
            && dashes.iter().all(|length| (0.0..VAST).contains(length))
        {
            for _ in 0..=dashes.len() % 2 {
                Arc::make_mut(&mut self.drawing).dashes.extend_from_slice(dashes);
            }
        }
        let has_inside = stroke.align != Align::Center && !is_hairline && self.path.is_closed();
        Pen {
            matrix: self.state.transform.matrix2,
            half_width: if is_hairline { 0.5 } else { stroke.width / 2.0 },
            cap: stroke.cap,
            join: stroke.join,
            // Rounding decides the length of a sharper point than this.
            miter_limit: if stroke.miter_limit > 1e4 { 1e4 } else { stroke.miter_limit },
            dashes: first_dash..self.drawing.dashes.len() as u32,
            dash_offset: if stroke.dash_offset.abs() < VAST { stroke.dash_offset } else { 0.0 },
            align: if has_inside { stroke.align } else { Align::Center },
            is_hairline,
        }
    }

    /// The paint in the drawing's coordinates, for what reaches `past` the path.
    fn placed(&self, paint: &Paint, past: f64) -> Paint {
        let mut transform = self.state.transform;
        if let Some(Shading::Stretched(_)) = paint.shading {
            let Rect { min, max } = self.path.bounds(&transform.inverse());
            transform *= Rect { min: min - past, max: max + past }.unit_map();
        }
        paint.clone().transformed(transform)
    }
}

#[inline(always)]
fn is_sound(point: DVec2) -> bool {
    (point.x.abs() < VAST) & (point.y.abs() < VAST)
}

#[inline]
fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
