use quadrille_scene::{DVec2, Image, Rect, UVec2, dvec2};
use resvg::tiny_skia::{self, Pixmap, PixmapMut, Transform};

use crate::Result;

/// Every device holds a texture of this side.
const LONGEST_SIDE: f64 = 4096.0;

/// Draws a drawing's coordinates onto a picture through a transform.
pub(super) type Draw<'a> = dyn Fn(Transform, &mut PixmapMut<'_>) + 'a;

/// A size in whole pixels, made smaller if it has to be.
pub(super) fn fitted(size: DVec2) -> UVec2 {
    size.ceil().clamp(DVec2::ONE, DVec2::splat(LONGEST_SIDE)).as_uvec2()
}

/// An area of a drawing, stretched over a picture of `size`.
pub(super) fn picture(area: &Rect, size: UVec2, draw: &Draw<'_>) -> Result<Image> {
    Image::check_size(size.x, size.y)?;
    let mut pixmap = Pixmap::new(size.x, size.y).unwrap_or_else(|| unreachable!("its size was checked"));
    let (scale, origin) = ((size.as_dvec2() / area.size()).as_vec2(), area.min.as_vec2());
    draw(Transform::from_scale(scale.x, scale.y).pre_translate(-origin.x, -origin.y), &mut pixmap.as_mut());
    Ok(Image::new(size.x, size.y, pixmap.take_demultiplied())?)
}

pub(super) fn rect_of(rect: tiny_skia::Rect) -> Rect {
    Rect {
        min: dvec2(rect.left().into(), rect.top().into()),
        max: dvec2(rect.right().into(), rect.bottom().into()),
    }
}
