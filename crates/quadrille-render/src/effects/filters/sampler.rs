//! The filter that copies part of its picture into a cell of its own, to be read back once the frame is drawn.

use glam::{Affine2, Vec2};
use quadrille_scene::{SampleRegion, Sampler};

use super::{Turn, Way};
use crate::effects::area::{Area, Frame};
use crate::effects::chain::Chain;
use crate::effects::graph::Origin;

/// Its region is needed even where nothing shows it.
pub(super) fn follow(sampler: &Sampler, frame: &Frame, way: Way, area: Area) -> Area {
    if way == Way::Back && !area.is_empty() { area.union(&pixels(sampler.region, frame)) } else { area }
}

pub(super) fn sampler(sampler: &Sampler, turn: &Turn, chain: &mut Chain<'_, '_>) {
    chain.close();
    let area = pixels(sampler.region, &chain.frame).within(&chain.need);
    if !turn.is_on || area.is_empty() {
        return;
    }
    let picture = chain.settle();
    if let Origin::Cell(cell) = chain.copy(picture.view, area).origin {
        chain.shop.graph.read_back(cell, &sampler.receiver);
    }
}

fn pixels(region: SampleRegion, frame: &Frame) -> Area {
    let pixel_from_unit = Affine2::from_mat2_translation(frame.linear, frame.pixel_from_point.translation);
    match region {
        SampleRegion::All => frame.area(),
        SampleRegion::Point(point) if point.is_finite() => {
            let corner = pixel_from_unit.transform_point2(point.as_vec2()).floor();
            Area::touching(corner, corner + Vec2::ONE)
        }
        SampleRegion::Point(_) => Area::NONE,
        SampleRegion::Rect(rect) => Frame::new(&pixel_from_unit.as_daffine2(), Some(rect)).area(),
    }
}
