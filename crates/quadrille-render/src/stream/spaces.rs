//! How one camera sees each space.
//!
//! Quads hold 32-bit offsets from an *origin* near the view, and the map from those to pixels is
//! composed here in 64 bits. So a scene far from the world's origin looks the same as one at it.

use glam::{BVec2, DAffine2, DVec2};
use quadrille_scene::display::{Display, Nodes, Space, View};
use quadrille_scene::{Camera, CameraId, Color, Rect};

use super::Upheaval;
use crate::PlanError;
use crate::bits::Bits;
use crate::builder::Builder;
use crate::mirror::Table;
use crate::sprites::{Lens, LightBits, MOST_SPACES, SPACE_ENTRIES, space_entries};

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
    /// In pixels, past the viewport.
    margin: f64,
    alpha: f64,
    snap_to_pixels: bool,
    /// The node that the camera is moving exactly with, and along which axes.
    locked_on: Option<(u32, BVec2)>,
}

impl Eye {
    pub fn new(camera: &Camera, pixels_per_unit: f64, margin: f64) -> Self {
        let (alpha, snap_to_pixels) = (camera.alpha.clamp(0.0, 1.0), camera.snap_to_pixels);
        Self {
            view: camera.view(),
            pixels_per_unit,
            margin,
            alpha,
            snap_to_pixels,
            locked_on: camera.locked_on(),
        }
    }

    /// In pixels. Soft edges and snapping reach a little past a node's bounds, so it is a little larger.
    fn viewport(&self) -> Rect {
        let Self { view, pixels_per_unit, .. } = self;
        Rect::around(
            view.viewport.center() * pixels_per_unit,
            view.viewport.size() * (pixels_per_unit / 2.0) + (self.margin + 2.0),
        )
    }

    /// `is_within` says whether what is mapped lies in a node.
    #[inline]
    fn in_pixels(&self, to_screen: DAffine2, is_within: &dyn Fn(u32) -> bool) -> DAffine2 {
        let mut to_pixels = DAffine2::from_mat2_translation(
            to_screen.matrix2 * self.pixels_per_unit,
            to_screen.translation * self.pixels_per_unit,
        );
        if self.snap_to_pixels {
            // Scrolling by whole pixels keeps the spacing of all that stands still. What the camera
            // is locked on must instead move exactly with it, or it would jitter.
            let carried = self.locked_on.filter(|&(target, _)| is_within(target));
            let exact = carried.map_or(BVec2::FALSE, |(_, axes)| axes);
            to_pixels.translation =
                DVec2::select(exact, to_pixels.translation, (to_pixels.translation + 0.5).floor());
        }
        to_pixels
    }

    /// A space's map to pixels and the part of it that is in view, unless it cannot be drawn.
    fn see(&self, space: &Space, nodes: &Nodes) -> Option<(DAffine2, Rect)> {
        let is_within = &|target| space.is_within(target, nodes);
        let pixel_from_space =
            self.in_pixels(space.screen_from_world(&self.view), is_within) * *space.world();
        let visible = self.viewport().transformed(&pixel_from_space.inverse());
        (visible.has_area() && visible.size().is_finite()).then_some((pixel_from_space, visible))
    }
}

/// One space as the camera sees it.
pub(super) struct Sight {
    serial: u64,
    pub pixel_from_space: DAffine2,
    pub color: Color,
    pub lens: Lens,
    pub light_bits: LightBits,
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
    #[cfg(feature = "particles")]
    camera: Option<CameraId>,
    pub table: Table,
    /// Whether the last update turned, scaled or faded any space.
    #[cfg(feature = "shapes")]
    pub are_rescaled: bool,
}

impl Sights {
    #[inline]
    pub fn get(&self, space: u32) -> Option<&Sight> {
        self.sights.get(space as usize)?.as_ref()
    }

    #[cfg(any(feature = "effects", feature = "meshes", feature = "shapes"))]
    pub fn eye(&self) -> Option<Eye> {
        self.eye
    }

    pub fn snap_to_pixels(&self) -> bool {
        self.eye.is_some_and(|eye| eye.snap_to_pixels)
    }

    /// The pixels that the camera may draw in.
    #[cfg(any(feature = "tiles", feature = "particles", feature = "effects", feature = "shapes"))]
    pub fn viewport(&self) -> Rect {
        self.eye.map(|eye| eye.viewport()).unwrap_or_default()
    }

    /// How a GPU layer or an emitter is seen, unless it cannot be.
    #[cfg(feature = "particles")]
    pub fn sighting(
        &self,
        display: &Display<'_>,
        node: quadrille_scene::NodeId,
    ) -> Option<crate::timed::Sighting> {
        let (nodes, slot, eye) = (display.nodes(), node.slot(), self.eye?);
        let (pixel_from_local, color) = super::insert::placement(nodes, slot, self)?;
        let (space, local_from_pixel) =
            (display.space(nodes.links()[slot as usize].space, self.camera?)?, pixel_from_local.inverse());
        let pixel_from_lag = eye.view.linear * eye.pixels_per_unit * space.world_from_lag(&eye.view);
        let lookout = quadrille_scene::display::Lookout {
            region: self.viewport().transformed(&local_from_pixel),
            displacement: local_from_pixel.matrix2 * pixel_from_lag,
        };
        let (blend, snaps) = (nodes.shapes()[slot as usize].blend, eye.snap_to_pixels);
        let sighting = crate::timed::Sighting {
            node,
            pixel_from_local,
            lookout,
            color,
            blend,
            snaps,
            light_bits: self.light_bits(nodes, slot),
        };
        sighting.can_be_drawn().then_some(sighting)
    }

    /// How lights treat a node.
    #[inline(always)]
    pub fn light_bits(&self, nodes: &Nodes, slot: u32) -> LightBits {
        match cfg!(feature = "lighting") {
            true => self.get(nodes.links()[slot as usize].space).map_or_default(|sight| sight.light_bits),
            false => LightBits::default(),
        }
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
        #[cfg(feature = "shapes")]
        {
            self.are_rescaled = false;
        }
        if self.eye.replace(eye) == Some(eye) && !scene_changed {
            return upheaval;
        }
        #[cfg(feature = "particles")]
        self.camera.replace(camera);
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
            let seen = display
                .space(number, camera)
                .and_then(|space| Some((space, eye.see(space, display.nodes())?)));
            if let Some(lost) =
                sight.take_if(|sight| seen.is_none_or(|(space, _)| space.serial() != sight.serial))
            {
                upheaval.repack |= lost.members > 0;
                upheaval.prune = true;
            }
            let Some((space, (pixel_from_space, visible))) = seen else { continue };
            let sight = sight.get_or_insert_with(|| Sight::new(space.serial()));
            let alpha = if space.is_isolated() { 1.0 } else { eye.alpha };
            let color = space.color().with_alpha(f64::from(space.color().a) / 255.0 * alpha);
            #[cfg(feature = "shapes")]
            {
                self.are_rescaled |=
                    (sight.pixel_from_space.matrix2, sight.color.a) != (pixel_from_space.matrix2, color.a);
            }
            sight.color = color;
            #[cfg(feature = "lighting")]
            {
                sight.light_bits = space.exposure().into();
            }
            upheaval.repack |= sight.look_through(pixel_from_space, &visible) && sight.members > 0;
            let pixel_from_offset = sight.pixel_from_space * DAffine2::from_translation(sight.origin);
            self.table.entries.update(
                number as usize * SPACE_ENTRIES,
                &sight.light_bits.mark(space_entries(&pixel_from_offset, sight.color, eye.snap_to_pixels)),
            );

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

#[cfg(feature = "effects")]
impl Sights {
    pub fn alpha(&self) -> f32 {
        self.eye.as_ref().map_or(1.0, |eye| eye.alpha as f32)
    }

    /// From the coordinates of any node that holds a member, or is one.
    #[inline]
    pub fn pixel_from_local(&self, nodes: &Nodes, slot: u32) -> DAffine2 {
        match (self.get(nodes.links()[slot as usize].space), &self.eye) {
            (Some(sight), _) => sight.pixel_from_space * nodes.space_from_local(slot),
            (None, Some(eye)) => {
                eye.in_pixels(nodes.screen_from_world(slot, &eye.view), &|target| {
                    nodes.is_within(slot, target)
                }) * nodes.settled_world_from_local(slot)
            }
            (None, None) => DAffine2::ZERO,
        }
    }
}

#[cfg(feature = "lighting")]
impl Sights {
    /// How lights treat each space that is lit.
    pub fn lit(&self) -> impl Iterator<Item = LightBits> {
        self.sights.iter().flatten().map(|sight| sight.light_bits).filter(|bits| bits.is_lit())
    }

    pub fn lookout(&self) -> Option<crate::lighting::Lookout> {
        let eye = self.eye?;
        crate::lighting::Lookout::new(
            eye.viewport(),
            &eye.in_pixels(eye.view.screen_from_world(DVec2::ONE), &|_| false),
            eye.view.scroll,
        )
    }

    /// The point of a space's world that lies at the middle of the viewport.
    pub fn center_of(&self, space: &Space, nodes: &Nodes) -> DVec2 {
        self.eye.map_or(DVec2::NAN, |eye| {
            let pixel_from_world =
                eye.in_pixels(space.screen_from_world(&eye.view), &|target| space.is_within(target, nodes));
            pixel_from_world.inverse().transform_point2(eye.viewport().center())
        })
    }
}

impl Sight {
    fn new(serial: u64) -> Self {
        Self {
            serial,
            pixel_from_space: DAffine2::IDENTITY,
            color: Color::WHITE,
            lens: Lens::default(),
            light_bits: LightBits::default(),
            origin: DVec2::ZERO,
            region: Rect::default(),
            members: 0,
        }
    }

    /// Returns whether the space's quads must be written again.
    fn look_through(&mut self, pixel_from_space: DAffine2, visible: &Rect) -> bool {
        let lens = Lens::new(&pixel_from_space.matrix2);
        self.pixel_from_space = pixel_from_space;
        let drift = pixel_from_space.matrix2 * (visible.center() - self.origin);
        let has_drifted = drift.abs().max_element() > FARTHEST_ORIGIN;
        if has_drifted {
            self.origin = visible.center();
        }
        std::mem::replace(&mut self.lens, lens) != lens || has_drifted
    }
}
