use glam::{BVec2, DVec2, dvec2};

use super::Patch;
use crate::display::Sides;
use crate::{Insets, Rect, Texture};

/// A panel of any size whose corners keep theirs.
///
/// With no top and bottom borders, or no left and right ones, it is a three-slice. Borders that do
/// not fit shrink in proportion.
#[derive(Clone, Debug)]
pub struct NineSlice {
    /// The art.
    pub texture: Texture,
    /// The size of the panel.
    pub size: DVec2,
    /// The parts of the art that do not stretch. `None` takes the texture's own, or failing that
    /// a third of it from each side.
    pub borders: Option<Insets>,
    /// Fills the width with a whole number of slightly stretched copies, not with one.
    pub tile_x: bool,
    /// The same for the height.
    pub tile_y: bool,
}

impl NineSlice {
    /// A stretched panel with the texture's own borders.
    pub fn new(texture: &Texture, width: f64, height: f64) -> Self {
        Self {
            texture: texture.clone(),
            size: dvec2(width, height),
            borders: None,
            tile_x: false,
            tile_y: false,
        }
    }

    /// Sets [`borders`](Self::borders).
    pub fn with_borders(self, borders: Insets) -> Self {
        Self { borders: Some(borders), ..self }
    }

    /// Sets [`tile_x`](Self::tile_x) and [`tile_y`](Self::tile_y).
    pub fn tiled(self, tile_x: bool, tile_y: bool) -> Self {
        Self { tile_x, tile_y, ..self }
    }

    pub(super) fn patches(&self, visit: &mut dyn FnMut(Patch)) {
        let art_size = self.texture.size();
        let (near, far) = match self.borders.or_else(|| self.texture.borders()) {
            Some(borders) => (dvec2(borders.left, borders.top), dvec2(borders.right, borders.bottom)),
            None => {
                let third = (self.texture.pixel_size() / 3).as_dvec2() / self.texture.resolution();
                (third, third)
            }
        };
        let [mut art_cuts, area_cuts] = [art_size, self.size].map(|size| cuts(near, far, size));
        // Borders that meet leave nothing to stretch, so the texels on each side of the cut do.
        let half_texel = DVec2::splat(0.5 / self.texture.resolution());
        let spread = DVec2::select((art_cuts[2] - art_cuts[1]).cmplt(half_texel), half_texel, DVec2::ZERO);
        let middle_cuts = [art_cuts[0], art_cuts[1] - spread, art_cuts[2] + spread, art_cuts[3]];
        art_cuts[2] = art_cuts[2].max(art_cuts[1]);

        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let cell = |cuts: &[DVec2; 4]| Rect {
                min: dvec2(cuts[column].x, cuts[row].y),
                max: dvec2(cuts[column + 1].x, cuts[row + 1].y),
            };
            let is_middle = BVec2::new(column == 1, row == 1);
            let (border, middle, area) = (cell(&art_cuts), cell(&middle_cuts), cell(&area_cuts));
            let art = Rect {
                min: DVec2::select(is_middle, middle.min, border.min),
                max: DVec2::select(is_middle, middle.max, border.max),
            };
            let tiles = is_middle & BVec2::new(self.tile_x, self.tile_y);
            let copies = DVec2::select(tiles, (area.size() / art.size()).round().max(DVec2::ONE), DVec2::ONE);
            if let Some(patch) = Patch::repeated(&self.texture, art, area, copies) {
                visit(Patch {
                    joined: Sides::new(area.min.cmpgt(DVec2::ZERO), area.max.cmplt(self.size)),
                    ..patch
                });
            }
        }
    }
}

/// The four lines that cut `size` into three each way.
fn cuts(near: DVec2, far: DVec2, size: DVec2) -> [DVec2; 4] {
    let (near, far) = (near.max(DVec2::ZERO), far.max(DVec2::ZERO));
    let fit = DVec2::select((near + far).cmpgt(size), size / (near + far), DVec2::ONE);
    [DVec2::ZERO, near * fit, size - far * fit, size]
}
