//! Nodes that are one figure, whose measures can be changed.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, dvec2};

use super::{Graphics, MAX_GRAPHICS_POINTS, Paint, Stroke};
use crate::{Color, Content, NodeMut, NodeRef, Rect};

/// What a [`Shape`] shows. Those that are given by points lie where those do; the rest are centred on the origin.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Figure {
    /// With a radius for its top left, top right, bottom right and bottom left corners.
    Rectangle { size: DVec2, radii: [f64; 4] },
    /// Of this width and height.
    Ellipse { size: DVec2 },
    /// Of this radius.
    Circle { radius: f64 },
    /// Part of a circle between two angles. It is filled up to its chord, which a closed one strokes too.
    Arc { radius: f64, start: f64, end: f64, counterclockwise: bool, is_closed: bool },
    /// Only its stroke shows. Given another width for its end, that tapers, and is solid with butt ends.
    Line { from: DVec2, to: DVec2, end_width: Option<f64> },
    /// Through three points.
    Triangle { points: [DVec2; 3] },
    /// Through any points. A smooth one rounds each corner from the middles of its sides.
    Polygon { points: Vec<DVec2>, is_closed: bool, is_smooth: bool },
    /// A smooth line that passes through each point.
    Curve { points: Vec<DVec2>, is_closed: bool },
    /// With a tip at the top.
    Star { tips: u32, radius: f64, inner_radius: f64 },
    /// Cells, with the stroke between them.
    Grid(Grid),
    /// A box seen from above one corner. The origin is the middle of its base.
    IsoBox(Iso),
    /// A pyramid seen likewise. A reversed one stands on its point.
    IsoTriangle { iso: Iso, is_reversed: bool },
}

/// The measures of [`Figure::Grid`].
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// Of the whole. The last row and column are cut short to fit.
    pub size: DVec2,
    /// From one cell to the next.
    pub cell: DVec2,
    /// The gap between two cells.
    pub gutter: f64,
    /// The colour of every other cell, as on a chessboard.
    pub alternate: Option<Color>,
    /// Whether the stroke goes around the outside too.
    pub has_border: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            size: DVec2::splat(128.0),
            cell: DVec2::splat(32.0),
            gutter: 0.0,
            alternate: None,
            has_border: false,
        }
    }
}

/// The measures and colours of an isometric figure, which takes no fill.
#[derive(Clone, Copy, Debug)]
pub struct Iso {
    /// Across its base.
    pub width: f64,
    /// Up from its base.
    pub height: f64,
    /// The width, over how far the nearest corner lies below the middle of the base.
    pub projection: f64,
    /// Of its top, left and right faces. A transparent face is hidden.
    pub colors: [Color; 3],
}

impl Default for Iso {
    fn default() -> Self {
        Self {
            width: 48.0,
            height: 32.0,
            projection: 4.0,
            colors: [0xeeeeee, 0x999999, 0xcccccc].map(Color::hex),
        }
    }
}

/// A node that is one figure, filled, stroked or both.
///
/// ```
/// use quadrille_scene::{Color, Figure, Scene, Shape};
///
/// let mut scene = Scene::new();
/// let mut ball = scene.add(Shape::filled(Figure::Circle { radius: 20.0 }, Color::WHITE));
/// ball.edit_shape(|shape| shape.figure = Figure::Circle { radius: 30.0 });
/// assert!(ball.get().contains((25.0, 0.0).into()));
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// What it shows.
    pub figure: Figure,
    /// Paints are placed in the figure's coordinates.
    pub fill: Option<Paint>,
    /// It is drawn over the fill.
    pub stroke: Option<Stroke>,
    /// The point that lies at the node's position, in fractions of the figure's box. `None` is the figure's origin.
    pub origin: Option<DVec2>,
}

impl Shape {
    /// One with no stroke.
    pub fn filled(figure: Figure, paint: impl Into<Paint>) -> Self {
        Self { figure, fill: Some(paint.into()), stroke: None, origin: None }
    }

    /// One with no fill.
    pub fn stroked(figure: Figure, stroke: Stroke) -> Self {
        Self { figure, fill: None, stroke: Some(stroke), origin: None }
    }
}

impl Graphics {
    /// Draws a shape at the current origin. It drops any path that has not been used.
    pub fn shape(&mut self, shape: &Shape) -> &mut Self {
        self.save();
        if let Some(origin) = shape.origin {
            let inverse: DAffine2 = self.state.transform.inverse();
            let area = self.begin_path().outline(&shape.figure).path.bounds(&inverse);
            self.transform(DAffine2::from_translation(-area.min - area.size() * origin));
        }
        self.begin_path();
        match (&shape.figure, &shape.stroke) {
            (Figure::Grid(grid), _) => self.grid(grid, shape.fill.as_ref()),
            (Figure::IsoBox(iso), _) => self.faces(iso, [true; 2]),
            (&Figure::IsoTriangle { ref iso, is_reversed }, _) => {
                self.faces(iso, [!is_reversed, is_reversed])
            }
            (&Figure::Line { from, to, end_width: Some(end_width) }, Some(Stroke { paint, width, .. }))
                if end_width != *width =>
            {
                let aside = (to - from).normalize().perp() / 2.0;
                let (start, end) = (aside * *width, aside * end_width);
                return self.polygon([from - start, to - end, to + end, from + start]).fill(paint).restore();
            }
            (figure, _) => {
                self.outline(figure);
                shape.fill.iter().for_each(|paint| _ = self.fill(paint));
            }
        }
        shape.stroke.iter().for_each(|stroke| _ = self.stroke(stroke));
        self.begin_path().restore()
    }

    fn outline(&mut self, figure: &Figure) -> &mut Self {
        match *figure {
            Figure::Rectangle { size, radii } => {
                self.round_rect_each(-size.x / 2.0, -size.y / 2.0, size.x, size.y, radii)
            }
            Figure::Grid(Grid { size, .. }) => self.rect(-size.x / 2.0, -size.y / 2.0, size.x, size.y),
            Figure::Ellipse { size } => self.ellipse(0.0, 0.0, size.x / 2.0, size.y / 2.0),
            Figure::Circle { radius } => self.circle(0.0, 0.0, radius),
            Figure::Arc { radius, start, end, counterclockwise, is_closed } => self
                .arc(0.0, 0.0, radius, start, end, counterclockwise)
                .close_if(is_closed || (end - start).abs() >= TAU),
            Figure::Line { from, to, .. } => self.polyline([from, to]),
            Figure::Triangle { points } => self.polygon(points),
            Figure::Polygon { ref points, is_closed, is_smooth: false } => {
                self.polyline(points.iter().copied()).close_if(is_closed)
            }
            Figure::Polygon { ref points, is_closed, .. } => self.spline(points, is_closed, false),
            Figure::Curve { ref points, is_closed } => self.spline(points, is_closed, true),
            Figure::Star { tips, radius, inner_radius } => self.star(0.0, 0.0, tips, radius, inner_radius),
            Figure::IsoBox(ref iso) => self.face_outlines(iso, [true; 2]),
            Figure::IsoTriangle { ref iso, is_reversed } => {
                self.face_outlines(iso, [!is_reversed, is_reversed])
            }
        }
    }

    fn close_if(&mut self, is_closed: bool) -> &mut Self {
        if is_closed { self.close_path() } else { self }
    }

    /// A Catmull-Rom spline if it passes through the points, and otherwise a quadratic B-spline.
    fn spline(&mut self, points: &[DVec2], is_closed: bool, passes_through: bool) -> &mut Self {
        let count = points.len();
        // Counted from the point before the first.
        let point = |index: usize| {
            points[if is_closed { (index + count - 1) % count } else { index.clamp(1, count) - 1 }]
        };
        for index in 0..count - usize::from(passes_through && !is_closed).min(count) {
            let [before, at, next, after] = [0, 1, 2, 3].map(|step| point(index + step));
            let [start, first, second, end] = match passes_through {
                true => [at, at + (next - before) / 6.0, next - (after - at) / 6.0, next],
                false => [
                    (before + at) / 2.0,
                    at.lerp(before, 1.0 / 6.0),
                    at.lerp(next, 1.0 / 6.0),
                    (at + next) / 2.0,
                ],
            };
            self.line_to(start.x, start.y)
                .bezier_curve_to(first.x, first.y, second.x, second.y, end.x, end.y);
        }
        self.close_if(is_closed)
    }

    /// Fills the cells, and leaves the lines between them as the path.
    fn grid(&mut self, grid: &Grid, fill: Option<&Paint>) {
        let (area, counts) =
            (Rect::around(DVec2::ZERO, grid.size / 2.0), (grid.size / grid.cell - 1e-9).ceil());
        if !(area.has_area() && counts.min_element() >= 1.0) {
            return;
        }
        // Where the ground is hidden or never changes, one rectangle draws it without seams.
        let has_ground = grid.gutter <= 0.0 && grid.alternate.is_none_or(|color| color.a == u8::MAX);
        let has_cells = grid.alternate.is_some() || fill.is_some() && !has_ground;
        let figures = if has_cells { counts.element_product() } else { counts.element_sum() };
        if figures * 4.0 > MAX_GRAPHICS_POINTS as f64 {
            return self.overfill();
        }
        if let (true, Some(fill)) = (has_ground, fill) {
            self.outline(&Figure::Grid(*grid)).fill(fill);
        }
        let [columns, rows] = counts.as_uvec2().into();
        for index in 0..if has_cells { columns * rows } else { 0 } {
            let (column, row) = (index % columns, index / columns);
            let alternate = grid.alternate.filter(|_| (column + row) % 2 == 1).map(Paint::from);
            let low = area.min + grid.cell * dvec2(column.into(), row.into());
            let (low, high) = (low + grid.gutter / 2.0, (low + grid.cell).min(area.max) - grid.gutter / 2.0);
            if let (Some(paint), true) =
                (alternate.as_ref().or(fill.filter(|_| !has_ground)), low.cmplt(high).all())
            {
                self.rect(low.x, low.y, high.x - low.x, high.y - low.y).fill(paint);
            }
        }
        self.begin_path();
        for x in (1..columns).map(|column| area.min.x + grid.cell.x * f64::from(column)) {
            self.line(x, area.min.y, x, area.max.y);
        }
        for y in (1..rows).map(|row| area.min.y + grid.cell.y * f64::from(row)) {
            self.line(area.min.x, y, area.max.x, y);
        }
        if grid.has_border {
            self.outline(&Figure::Grid(*grid));
        }
    }

    /// Fills the faces, and leaves their outlines as the path.
    fn faces(&mut self, iso: &Iso, is_wide: [bool; 2]) {
        let faces = iso.faces(is_wide);
        // Two soft edges that meet would let the backdrop through.
        for (first, second, edge) in [(1, 2, [2, 1]), (1, 0, [2, 3]), (2, 0, [2, 3])] {
            if faces[first].1.a & faces[second].1.a == u8::MAX {
                self.polyline(edge.map(|corner| faces[first].0[corner]))
                    .stroke(&Stroke::hairline(faces[first].1));
            }
        }
        faces.into_iter().for_each(|(corners, color)| _ = self.polygon(corners).fill(color));
        self.face_outlines(iso, is_wide);
    }

    fn face_outlines(&mut self, iso: &Iso, is_wide: [bool; 2]) -> &mut Self {
        let shown = iso.faces(is_wide).into_iter().filter(|(_, color)| color.a > 0);
        shown.fold(self, |graphics, (corners, _)| graphics.polygon(corners))
    }
}

impl Iso {
    /// The top, left and right. `is_wide` says whether the base and the top are, or come to a point.
    fn faces(&self, [has_base, has_top]: [bool; 2]) -> [([DVec2; 4], Color); 3] {
        let (across, near) = (DVec2::X * self.width / 2.0, DVec2::Y * self.width / self.projection);
        let (up, [top, left, right]) = (DVec2::NEG_Y * self.height, self.colors);
        let side = |across: DVec2| {
            [
                if has_base { across } else { near },
                near,
                near + up,
                if has_top { across + up } else { near + up },
            ]
        };
        let lid = [up - across, up - near, up + across, up + near];
        [(lid, if has_top { top } else { Color::TRANSPARENT }), (side(-across), left), (side(across), right)]
    }
}

impl From<Shape> for Content {
    fn from(shape: Shape) -> Self {
        let mut graphics = Graphics::new();
        graphics.shape(&shape);
        graphics.shape = Some(Box::new(shape));
        graphics.into()
    }
}

impl<'a> NodeRef<'a, Shape> {
    /// The node's [`Shape`].
    pub fn shape(&self) -> &'a Shape {
        self.drawn().shape.as_deref().unwrap_or_else(|| unreachable!("handles are typed"))
    }

    /// Whether its fill or its stroke covers a point of its own coordinates.
    pub fn contains(&self, point: DVec2) -> bool {
        self.drawn().contains(point)
    }

    fn drawn(&self) -> &'a Graphics {
        let Content::Graphics(graphics) = self.content() else { unreachable!("handles are typed") };
        graphics
    }
}

impl NodeMut<'_, Shape> {
    /// Changes the node's [`Shape`], and draws it again.
    pub fn edit_shape(&mut self, edit: impl FnOnce(&mut Shape)) -> &mut Self {
        if let Content::Graphics(graphics) = self.content_mut()
            && let Some(mut shape) = graphics.shape.take()
        {
            edit(&mut shape);
            graphics.clear().shape(&shape);
            graphics.shape = Some(shape);
        }
        self
    }
}
