//! How one camera sees each space.
//!
//! Quads hold 32-bit offsets from an *origin* near the view, and the map from those to pixels is
//! composed here in 64 bits. So a scene far from the world's origin looks the same as one at it.

use glam::{DAffine2, DMat2, DVec2};
use quadrille_scene::display::{Display, Nodes, Space, View};
use quadrille_scene::{Camera, CameraId, Color, Rect};

use super::Upheaval;
use super::bits::Bits;
use crate::PlanError;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{Lens, MOST_SPACES, SPACE_ENTRIES, space_entries};

/// The region reaches past each side of the view by this share of the view's size.
const MARGIN: f64 = 0.1;
/// The origin moves once the view is this many pixels from it, which keeps offsets good to a
/// thousandth of a pixel.
const FARTHEST_ORIGIN: f64 = 4096.0;

/// All that the sights take from a camera.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Eye {
    view: View,
    pixels_per_unit: f64,
    alpha: f64,
    snap_to_pixels: bool,
}

impl Eye {
    pub fn new(camera: &Camera, pixels_per_unit: f64, nodes: &Nodes) -> Self {
        let mut view = camera.view();
        // Snapping moves a followed node a little. A camera that moves as much holds it still.
        if let Some((slot, axes)) = camera.locked_on().filter(|_| camera.snap_to_pixels) {
            let lens = Lens::new(&(view.linear * pixels_per_unit), true);
            let error: DVec2 =
                nodes.offsets_in_group(slot).into_iter().map(|offset| lens.snap(offset) - offset).sum();
            view.scroll += DVec2::select(axes & error.is_finite_mask(), error, DVec2::ZERO);
        }
        Self {
            view,
            pixels_per_unit,
            alpha: camera.alpha.clamp(0.0, 1.0),
            snap_to_pixels: camera.snap_to_pixels,
        }
    }
}

/// One space as the camera sees it.
pub(super) struct Sight {
    serial: u64,
    pub pixel_from_space: DAffine2,
    pub color: Color,
    pub lens: Lens,
    pub origin: DVec2,
    /// Every node that touches this is a member.
    pub region: Rect,
    members: usize,
}

#[derive(Default)]
pub(super) struct Sights {
    /// By the space's number.
    sights: Vec<Option<Sight>>,
    eye: Option<Eye>,
    pub table: Table,
}

impl Sights {
    #[inline]
    pub fn get(&self, space: u32) -> Option<&Sight> {
        self.sights.get(space as usize)?.as_ref()
    }

    pub fn snap_to_pixels(&self) -> bool {
        self.eye.is_some_and(|eye| eye.snap_to_pixels)
    }

    /// Whether a node should be a member.
    pub fn is_near(&self, nodes: &Nodes, slot: u32) -> bool {
        self.get(nodes.links()[slot as usize].space)
            .is_some_and(|sight| nodes.reach(slot).touches(&sight.region))
    }

    /// Counts the members in each space.
    pub fn recount(&mut self, nodes: &Nodes, members: &Bits) {
        self.sights.iter_mut().flatten().for_each(|sight| sight.members = 0);
        members.iter().for_each(|slot| {
            if let Some(Some(sight)) = self.sights.get_mut(nodes.links()[slot as usize].space as usize) {
                sight.members += 1;
            }
        });
    }

    /// Follows the camera and the groups, and searches each space whose view has left its region.
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        camera: CameraId,
        eye: Eye,
        scene_changed: bool,
        members: &mut Bits,
        builder: &mut Builder,
    ) -> Upheaval {
        let mut upheaval = Upheaval::default();
        if self.eye.replace(eye) == Some(eye) && !scene_changed {
            return upheaval;
        }
        let needed = display.space_limit();
        if needed > MOST_SPACES && self.sights.len() < MOST_SPACES as usize {
            builder.report(PlanError::TooMany {
                what: "groups and scroll factors",
                needed: needed as usize,
                limit: MOST_SPACES as usize,
            });
        }
        self.sights.resize_with(needed.min(MOST_SPACES) as usize, || None);

        for (number, sight) in (0..).zip(&mut self.sights) {
            let seen = display.space(number, camera).and_then(|space| Some((space, see(space, &eye)?)));
            if let Some(lost) =
                sight.take_if(|sight| seen.is_none_or(|(space, _)| space.serial() != sight.serial))
            {
                upheaval.rewrite |= lost.members > 0;
                upheaval.prune = true;
            }
            let Some((space, (pixel_from_space, visible))) = seen else { continue };
            let sight = sight.get_or_insert_with(|| Sight::new(space.serial()));
            sight.color = space.color().with_alpha(f64::from(space.color().a) / 255.0 * eye.alpha);
            upheaval.rewrite |=
                sight.look_through(pixel_from_space, &visible, eye.snap_to_pixels) && sight.members > 0;
            let pixel_from_offset = sight.pixel_from_space * DAffine2::from_translation(sight.origin);
            self.table
                .entries
                .update(number as usize * SPACE_ENTRIES, &space_entries(&pixel_from_offset, sight.color));

            let is_too_wide = sight.region.size().element_product() > visible.size().element_product() * 3.0;
            if is_too_wide || !sight.region.encloses(&visible) {
                sight.region = Rect::around(visible.center(), visible.size() * (0.5 + MARGIN));
                let mut found = 0;
                display.find(number, &sight.region, &mut |slot| {
                    upheaval.rewrite |= !members.contains(slot);
                    members.set(slot, true);
                    found += 1;
                });
                upheaval.strays += sight.members.saturating_sub(found);
                upheaval.prune = true;
            }
        }
        upheaval
    }
}

/// A space's map to pixels and the part of it that is in view, unless it cannot be drawn.
#[inline]
fn see(space: &Space, eye: &Eye) -> Option<(DAffine2, Rect)> {
    let to_screen = space.to_screen(&eye.view);
    // Soft edges and snapping reach a little past a node's bounds.
    let viewport =
        Rect::around(eye.view.viewport.center(), eye.view.viewport.size() / 2.0 + 2.0 / eye.pixels_per_unit);
    let visible = viewport.transformed(&to_screen.inverse());
    let to_pixels = DAffine2::from_mat2(DMat2::from_diagonal(DVec2::splat(eye.pixels_per_unit))) * to_screen;
    (visible.has_area() && visible.size().is_finite()).then_some((to_pixels, visible))
}

impl Sight {
    fn new(serial: u64) -> Self {
        Self {
            serial,
            pixel_from_space: DAffine2::IDENTITY,
            color: Color::WHITE,
            lens: Lens::default(),
            origin: DVec2::ZERO,
            region: Rect::default(),
            members: 0,
        }
    }

    /// Returns whether the space's quads must be written again.
    fn look_through(&mut self, pixel_from_space: DAffine2, visible: &Rect, snap_to_pixels: bool) -> bool {
        let lens = Lens::new(&pixel_from_space.matrix2, snap_to_pixels);
        self.pixel_from_space = lens.snap_origin(pixel_from_space);
        let drift = pixel_from_space.matrix2 * (visible.center() - self.origin);
        let has_drifted = drift.abs().max_element() > FARTHEST_ORIGIN;
        if has_drifted {
            self.origin = visible.center();
        }
        std::mem::replace(&mut self.lens, lens) != lens || has_drifted
    }
}
