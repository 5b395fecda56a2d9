use glam::{DVec2, IVec2};
use quadrille_scene::display::{CellReader, Row, TileRevision};
use quadrille_scene::{CellRect, Rect, TileLayer};

/// A layer as one frame reads it. From very far away each cell stands for a square of `stride` a
/// side, which bounds the work. Lengths are then in units of that smaller layer.
pub(super) struct Coarse<'a> {
    pub layer: &'a TileLayer,
    pub stride: i32,
    /// Holds every tile.
    pub occupied: CellRect,
    since: TileRevision,
    /// Whether any animated tile has just changed.
    pub is_animating: bool,
}

impl<'a> Coarse<'a> {
    pub fn new(layer: &'a TileLayer, stride: i32, since: TileRevision, is_animating: bool) -> Self {
        let occupied = layer.occupied().in_blocks_of(IVec2::splat(stride));
        Self { layer, stride, occupied, since, is_animating }
    }

    pub fn reader(&self) -> CellReader<'a> {
        self.layer.reader(self.stride)
    }

    /// The rectangle that every tile stays within.
    pub fn reach(&self) -> Rect {
        self.layer.reach_of(self.occupied).unwrap_or_default()
    }

    /// The cells whose tiles may touch `area`, in drawing order.
    pub fn rows(&self, area: &Rect) -> impl Iterator<Item = Row> + use<> {
        let (grid, wanted) = (self.layer.grid(), self.layer.corners_reaching(area));
        let boxes = grid.bounds_of(self.occupied).unwrap_or_default();
        let slack: DVec2 = grid.cell / 4.0;
        grid.rows(&Rect {
            min: wanted.min.max(boxes.min - slack),
            max: wanted.max.min(boxes.max - grid.cell + slack),
        })
    }

    /// A block that holds every cell whose tile may touch `area`.
    pub fn cells_reaching(&self, area: &Rect) -> CellRect {
        let (grid, corners) = (self.layer.grid(), self.layer.corners_reaching(area));
        grid.cells_over(&Rect { min: corners.min, max: corners.max + grid.cell })
    }

    /// Visits blocks that hold each cell of `area` that was just edited, and if `animated` is set,
    /// each whose tile may have just changed frames.
    pub fn visit_stale(&self, area: CellRect, animated: bool, visit: &mut dyn FnMut(CellRect)) {
        let stride = IVec2::splat(self.stride);
        let area = area.intersection(&self.occupied);
        let fine = CellRect { min: area.min * stride, max: area.max * stride };
        let animated = animated && self.is_animating;
        self.layer.visit_stale(self.since, animated, fine, &mut |cells| visit(cells.in_blocks_of(stride)));
    }
}
