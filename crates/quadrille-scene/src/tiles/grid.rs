//! Where cells lie.
//!
//! Every grid is treated as *rows*: cells at one height on the screen, evenly spaced. They are what
//! is drawn in order, and what sprites sort among. An isometric row is a diagonal of the cells.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{CellRect, MAX_CELL_COORDINATE};
use crate::{Rect, Result, SceneError};

/// The size and arrangement of a layer's cells.
///
/// A cell's *box* is the rectangle around it. The layer's origin is the top left of the box of cell
/// (0, 0), before any stagger; on an isometric grid it is that cell's top corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TileGrid {
    /// The size of a cell's box.
    pub cell: DVec2,
    /// How cells fit together.
    pub shape: CellShape,
}

/// How cells fit together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum CellShape {
    /// Rectangles.
    Orthogonal(RenderOrder),
    /// Diamonds, with `x` running down to the right and `y` down to the left.
    Isometric,
    /// Diamonds in rows or columns, of which every other is shifted by half a cell.
    Staggered(Stagger),
    /// Hexagons arranged in the same way.
    Hexagonal {
        /// Which are shifted.
        stagger: Stagger,
        /// The length of the two sides that run along the stagger's axis.
        side: f64,
    },
}

/// The order in which a rectangular grid's tiles are drawn, a row at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each names the way along a row, then from row to row")]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum RenderOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// Which cells of a staggered or hexagonal grid are shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Stagger {
    /// `X` shifts columns down, and `Y` shifts rows to the right.
    pub axis: Axis,
    /// Which of them.
    pub shifted: Parity,
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Axis {
    X,
    #[default]
    Y,
}

/// Every other row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Parity {
    Even,
    #[default]
    Odd,
}

/// Some cells at one height, in drawing order.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    first: IVec2,
    step: IVec2,
    /// The top left of the first one's box.
    pub corner: DVec2,
    pitch: f64,
    /// How many there are.
    pub len: usize,
}

impl Row {
    /// Each cell, and the top left of its box.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (IVec2, DVec2)> {
        (0..self.len as i32).map(move |at| {
            (self.first + self.step * at, self.corner + dvec2(self.pitch * f64::from(at), 0.0))
        })
    }

    fn reversed(self) -> Self {
        let last = self.len as i32 - 1;
        let corner = self.corner + dvec2(self.pitch * f64::from(last), 0.0);
        Self { first: self.first + self.step * last, step: -self.step, corner, pitch: -self.pitch, ..self }
    }
}

impl TileGrid {
    /// Rectangles, drawn from the top left.
    pub const fn orthogonal(width: f64, height: f64) -> Self {
        Self { cell: dvec2(width, height), shape: CellShape::Orthogonal(RenderOrder::RightDown) }
    }

    /// Diamonds of this width and height.
    pub const fn isometric(width: f64, height: f64) -> Self {
        Self { cell: dvec2(width, height), shape: CellShape::Isometric }
    }

    /// Diamonds of this width and height, which fill a rectangle.
    pub const fn staggered(width: f64, height: f64, stagger: Stagger) -> Self {
        Self { cell: dvec2(width, height), shape: CellShape::Staggered(stagger) }
    }

    /// Hexagons: with pointed tops for [`Axis::Y`], and flat ones for [`Axis::X`].
    pub const fn hexagonal(width: f64, height: f64, side: f64, stagger: Stagger) -> Self {
        Self { cell: dvec2(width, height), shape: CellShape::Hexagonal { stagger, side } }
    }

    /// Whether its cells are hexagons, whose tiles turn by sixths.
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.shape, CellShape::Hexagonal { .. })
    }

    /// The rectangle around a cell. A tile stands on its bottom left corner.
    pub fn cell_box(&self, cell: IVec2) -> Rect {
        let (place, pitch) = (cell.as_dvec2(), self.pitch());
        let min = match (self.shape, self.stagger()) {
            (CellShape::Isometric, _) => dvec2(place.x - place.y - 1.0, place.x + place.y) * self.cell / 2.0,
            (_, None) => place * self.cell,
            (_, Some((Stagger { axis: Axis::X, shifted }, _))) => {
                dvec2(place.x * pitch.x / 2.0, (place.y + shifted.shift_of(cell.x)) * self.cell.y)
            }
            (_, Some((Stagger { axis: Axis::Y, shifted }, _))) => {
                dvec2(place.x + shifted.shift_of(cell.y), place.y) * pitch
            }
        };
        Rect { min, max: min + self.cell }
    }

    /// The corners of a cell, clockwise.
    pub fn cell_corners(&self, cell: IVec2) -> impl Iterator<Item = DVec2> + Clone + use<> {
        let center = self.cell_box(cell).center();
        self.corners().map(move |corner| center + corner)
    }

    /// The cell that holds a point. One on an edge belongs to a single cell.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let (place, pitch) = (point / self.cell, self.pitch());
        match self.shape {
            CellShape::Orthogonal(_) => whole(place),
            CellShape::Isometric => whole(dvec2(place.y + place.x, place.y - place.x)),
            _ => {
                let lower = whole(point / pitch).y;
                let [lower, upper] = [lower, lower - 1].map(|row| {
                    let (first, step) = self.row_start(row);
                    first + step * whole((point - self.cell_box(first).center()) / pitch + 0.5).x
                });
                let is_upper = self.remoteness(upper, point) < self.remoteness(lower, point);
                if is_upper { upper } else { lower }
            }
        }
    }

    /// The rectangle around the boxes of a block of cells.
    pub fn bounds_of(&self, cells: CellRect) -> Option<Rect> {
        // A staggered block's outermost box may be the one next to a corner's.
        let (first, last) = (cells.min, cells.max.saturating_sub(IVec2::ONE));
        let (second, last_but_one) = (first.saturating_add(IVec2::ONE), last.saturating_sub(IVec2::ONE));
        let outermost = [first, ivec2(first.x, last.y), ivec2(last.x, first.y), last];
        let beside = [second.min(last), last_but_one.max(first)];
        let staggered = beside.into_iter().flat_map(|inner| {
            [ivec2(inner.x, first.y), ivec2(inner.x, last.y), ivec2(first.x, inner.y), ivec2(last.x, inner.y)]
        });
        let boxes = outermost.into_iter().chain(staggered).map(|cell| self.cell_box(cell));
        boxes.reduce(|all, next| all.union(&next)).filter(|_| !cells.is_empty())
    }

    /// A block that holds every cell whose box overlaps `area`.
    pub fn cells_over(&self, area: &Rect) -> CellRect {
        if let CellShape::Orthogonal(_) = self.shape {
            return CellRect { min: whole(area.min / self.cell), max: -whole(-area.max / self.cell) };
        }
        let corners = [area.min, area.max, area.min.with_x(area.max.x), area.min.with_y(area.max.y)];
        let cells = corners.map(|corner| self.cell_at(corner)).into_iter();
        CellRect {
            min: cells.clone().fold(IVec2::MAX, IVec2::min) - 1,
            max: cells.fold(IVec2::MIN, IVec2::max) + 2,
        }
    }

    /// The cells whose boxes have their top left within `corners`, in drawing order.
    pub fn rows(&self, corners: &Rect) -> impl Iterator<Item = Row> + use<> {
        use RenderOrder::*;
        let (grid, corners, pitch) = (*self, *corners, self.pitch());
        let order = if let CellShape::Orthogonal(order) = self.shape { order } else { RightDown };
        let (top, bottom) = (-whole(-corners.min / pitch).y, whole(corners.max / pitch).y);
        (top..=bottom).map(move |number| {
            let (start, step) = grid.row_start(if matches!(order, RightUp | LeftUp) {
                bottom - (number - top)
            } else {
                number
            });
            let origin = grid.cell_box(start).min;
            let (left, right) =
                (-whole((origin - corners.min) / pitch).x, whole((corners.max - origin) / pitch).x);
            let corner = origin + dvec2(pitch.x * f64::from(left), 0.0);
            let len = (right + 1 - left).max(0) as usize;
            let row = Row { first: start + step * left, step, corner, pitch: pitch.x, len };
            if matches!(order, LeftDown | LeftUp) { row.reversed() } else { row }
        })
    }

    /// From one cell of a row to the next, and from one row to the next. Their product is a cell's area.
    pub fn pitch(&self) -> DVec2 {
        let cell = self.cell;
        match (self.shape, self.stagger()) {
            (CellShape::Orthogonal(_), _) => cell,
            (_, None) => dvec2(cell.x, cell.y / 2.0),
            (_, Some((Stagger { axis: Axis::X, .. }, side))) => dvec2(cell.x + side, cell.y / 2.0),
            (_, Some((Stagger { axis: Axis::Y, .. }, side))) => dvec2(cell.x, (cell.y + side) / 2.0),
        }
    }

    /// Refuses sizes that no layer can have.
    pub fn check(&self) -> Result<()> {
        if !(self.cell.cmpge(DVec2::splat(1e-6)) & self.cell.cmple(DVec2::splat(1e6))).all() {
            return Err(SceneError::Invalid(
                "a cell's width and height must be between 0.000001 and 1000000",
            ));
        }
        match self.stagger() {
            Some((stagger, side)) if !(0.0..=self.cell[stagger.axis as usize]).contains(&side) => {
                Err(SceneError::Invalid("a hexagon's side must be between zero and the size of its cell"))
            }
            _ => Ok(()),
        }
    }

    /// With the length of a hexagon's side, which is zero for diamonds.
    pub(super) fn stagger(&self) -> Option<(Stagger, f64)> {
        match self.shape {
            CellShape::Orthogonal(_) | CellShape::Isometric => None,
            CellShape::Staggered(stagger) => Some((stagger, 0.0)),
            CellShape::Hexagonal { stagger, side } => Some((stagger, side)),
        }
    }

    /// A cell of a row near `x` = 0, and the step to the one on its right.
    fn row_start(&self, row: i32) -> (IVec2, IVec2) {
        match (self.shape, self.stagger()) {
            (CellShape::Isometric, _) => (ivec2(row >> 1, row - (row >> 1)), ivec2(1, -1)),
            (_, Some((Stagger { axis: Axis::X, shifted }, _))) => {
                (ivec2((row & 1) ^ (shifted as i32) ^ 1, row >> 1), ivec2(2, 0))
            }
            _ => (ivec2(0, row), IVec2::X),
        }
    }

    /// From the middle of a cell, clockwise.
    pub(super) fn corners(&self) -> impl Iterator<Item = DVec2> + Clone + use<> {
        let DVec2 { x, y } = self.cell / 2.0;
        let (half, count) = match (self.shape, self.stagger()) {
            (CellShape::Orthogonal(_), _) => ([dvec2(-x, -y), dvec2(x, -y), DVec2::ZERO], 2),
            (_, Some((stagger, side))) if side > 0.0 => match stagger.axis {
                Axis::X => ([dvec2(-side / 2.0, -y), dvec2(side / 2.0, -y), dvec2(x, 0.0)], 3),
                Axis::Y => ([dvec2(0.0, -y), dvec2(x, -side / 2.0), dvec2(x, side / 2.0)], 3),
            },
            _ => ([dvec2(0.0, -y), dvec2(x, 0.0), DVec2::ZERO], 2),
        };
        let half = half.into_iter().take(count);
        half.clone().chain(half.map(|corner| -corner))
    }

    /// Each side's middle, and its outward normal at the side's length.
    pub(super) fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> + use<> {
        let ends = self.corners().zip(self.corners().cycle().skip(1));
        ends.map(|(from, to)| (from.midpoint(to), (from - to).perp()))
    }

    /// How far a cell would have to be enlarged to hold a point.
    fn remoteness(&self, cell: IVec2, point: DVec2) -> f64 {
        let offset = point - self.cell_box(cell).center();
        self.sides().map(|(middle, normal)| offset.dot(normal) / middle.dot(normal)).fold(0.0, f64::max)
    }
}

impl Parity {
    /// How many cells a row or column is shifted by.
    fn shift_of(self, line: i32) -> f64 {
        if line & 1 == self as i32 { 0.5 } else { 0.0 }
    }
}

/// Rounds down. What is far past any cell, or NaN, stays so without overflowing later.
fn whole(place: DVec2) -> IVec2 {
    let limit = f64::from(MAX_CELL_COORDINATE) * 4.0;
    place.floor().map(|number| number.min(limit).max(-limit)).as_ivec2()
}
