//! What each filter covers, what it reads, and the steps that it adds to a chain.

mod blends;
mod blurs;
mod colors;
mod halos;
#[cfg(feature = "shading")]
mod lookups;
#[cfg(feature = "painting")]
mod sampler;
#[cfg(feature = "shading")]
mod shaded;

use glam::{DVec2, IVec2};
use quadrille_scene::{Edges, Filter, FilterKind};

pub(crate) use halos::Halos;

use super::area::{Area, Frame};
use super::blur::Gaussian;
use super::chain::Chain;

/// How a filter moves pixels about.
enum Reach {
    /// Each stays where it is.
    None,
    /// Each is moved and blurred. With `and_stays`, it is also left where it was.
    Blur { offset: IVec2, radius: IVec2, and_stays: bool, edges: Edges },
    /// It may draw anywhere in its frame; with `mixes`, from anywhere in it.
    Frame { mixes: bool },
}

#[inline]
fn reach(filter: &Filter, frame: &Frame) -> Reach {
    let radius = |sigma: DVec2| Gaussian::new(sigma, &frame.linear).reach();
    let blur =
        |sigma, edges| Reach::Blur { offset: IVec2::ZERO, radius: radius(sigma), and_stays: true, edges };
    match &filter.kind {
        _ if !filter.enabled => Reach::None,
        FilterKind::ColorMatrix(matrix) if matrix.paints_clear_pixels() => Reach::Frame { mixes: false },
        FilterKind::Blend(_) => Reach::Frame { mixes: false },
        FilterKind::Barrel(_) => Reach::Frame { mixes: true },
        FilterKind::Blur(own) => blur(own.sigma, own.edges),
        FilterKind::TiltShift(own) => blur(DVec2::splat(own.sigma), own.edges),
        FilterKind::Glow(glow) => blur(DVec2::splat(glow.sigma()), Edges::Extend),
        FilterKind::DropShadow(shadow) => Reach::Blur {
            offset: blurs::offset_of(shadow, frame),
            radius: radius(DVec2::splat(shadow.sigma)),
            and_stays: !shadow.shadow_only,
            edges: Edges::Extend,
        },
        _ => Reach::None,
    }
}

/// Which way to follow pixels through filters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// From those that their input covers to those that their output does.
    Forward,
    /// From those of their output that are needed to those of their input that are.
    Back,
}

#[inline(always)]
pub(super) fn follow(filters: &[Filter], frame: &Frame, way: Way, area: Area) -> Area {
    // Most lists have no frame, since nothing in them moves a pixel.
    if filters.is_empty() || frame.is_none() { area } else { follow_through(filters, frame, way, area) }
}

fn follow_through(filters: &[Filter], frame: &Frame, way: Way, mut area: Area) -> Area {
    for index in 0..filters.len() {
        let filter = &filters[if way == Way::Forward { index } else { filters.len() - 1 - index }];
        area = match (&filter.kind, reach(filter, frame)) {
            (FilterKind::Parallel(both), _) if filter.enabled => {
                follow(&both.top, frame, way, area).union(&follow(&both.bottom, frame, way, area))
            }
            #[cfg(feature = "shading")]
            (FilterKind::Shaded(shading), _) if filter.enabled => shaded::follow(shading, frame, way, area),
            #[cfg(feature = "painting")]
            (FilterKind::Sampler(own), _) if filter.enabled => sampler::follow(own, frame, way, area),
            (_, Reach::Blur { offset, radius, and_stays, edges }) => {
                let moved = area.moved(if way == Way::Forward { offset } else { -offset }).grown(radius);
                let moved = if and_stays { moved.union(&area) } else { moved };
                if edges == Edges::Clamp { moved.within(&frame.area()) } else { moved }
            }
            (_, Reach::Frame { mixes }) if mixes && !area.is_empty() || !mixes && way == Way::Forward => {
                area.union(&frame.area())
            }
            _ => area,
        };
    }
    area
}

/// How far around a picture its filters read what is behind it, if they do.
pub(super) fn backdrop_reach(filters: &[Filter], frame: &Frame) -> Option<i32> {
    let reaches = filters.iter().filter(|filter| filter.enabled).map(|filter| match &filter.kind {
        FilterKind::BackdropBlur(blur) => {
            Some(Gaussian::new(DVec2::splat(blur.sigma), &frame.linear).reach().max_element())
        }
        FilterKind::Parallel(both) => {
            backdrop_reach(&both.top, frame).max(backdrop_reach(&both.bottom, frame))
        }
        _ => None,
    });
    reaches.fold(None, Option::max)
}

/// Whether any needs to know how its frame lies.
#[inline]
pub(super) fn need_frame(filters: &[Filter]) -> bool {
    filters.iter().any(
        |filter| !matches!(&filter.kind, FilterKind::ColorMatrix(matrix) if !matrix.paints_clear_pixels()),
    )
}

/// One filter's turn in a chain.
#[derive(Clone, Copy)]
struct Turn {
    is_on: bool,
    /// The pixels that its output covers, and those of them that are needed.
    bounds: Area,
    need: Area,
    shot: u32,
}

/// Adds filters to a chain, in its current frame. `need` is what is read of their result. Those that are not on
/// add their steps too, switched off.
pub(super) fn apply(filters: &[Filter], are_on: bool, need: Area, shot: u32, chain: &mut Chain<'_, '_>) {
    for (index, filter) in filters.iter().enumerate() {
        let (own, frame, is_on) = (&filters[index..=index], &chain.frame, are_on && filter.enabled);
        let (bounds, need) = match is_on {
            true => (
                follow(own, frame, Way::Forward, chain.picture.bounds),
                follow(&filters[index + 1..], frame, Way::Back, need),
            ),
            false => (chain.picture.bounds, need),
        };
        if is_on {
            chain.need = follow(own, frame, Way::Back, need).within(&chain.shop.bench.limit);
        }
        let turn = Turn { is_on, bounds, need: need.within(&chain.shop.bench.limit), shot };
        match &filter.kind {
            FilterKind::ColorMatrix(matrix) => colors::color_matrix(matrix, &turn, chain),
            FilterKind::Vignette(vignette) => colors::vignette(vignette, &turn, chain),
            FilterKind::Barrel(barrel) => colors::barrel(barrel, &turn, chain),
            FilterKind::Fxaa(fxaa) => colors::fxaa(fxaa, &turn, chain),
            FilterKind::Blur(blur) => blurs::blur(blur, &turn, chain),
            FilterKind::TiltShift(tilt) => blurs::tilt_shift(tilt, &turn, chain),
            FilterKind::Glow(glow) => blurs::glow(glow, &turn, chain),
            FilterKind::DropShadow(shadow) => blurs::drop_shadow(shadow, &turn, chain),
            FilterKind::BackdropBlur(blur) => blurs::backdrop_blur(blur, &turn, chain),
            FilterKind::Blend(blend) => blends::blend(blend, &turn, chain),
            FilterKind::Parallel(both) => blends::parallel(both, &turn, chain),
            #[cfg(feature = "painting")]
            FilterKind::Sampler(own) => sampler::sampler(own, &turn, chain),
            #[cfg(feature = "shading")]
            FilterKind::Shaded(shading) => shaded::shaded(shading, &turn, chain),
        }
        // What has shrunk may not be clear beyond its new bounds.
        chain.picture.has_rim &= bounds.encloses(&chain.picture.bounds);
        chain.picture.bounds = bounds;
        if is_on {
            chain.sprite = None;
        }
    }
}
