//! Cameras: what part of the world is shown, and where on the surface.

mod effects;
mod follow;

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DAffine2, DMat2, DVec2};

pub use effects::CameraEffect;
use effects::Effects;
pub use follow::Follow;
use follow::Tracking;

use crate::geometry::turn_and_scale;
use crate::{Color, Rect, Result, SceneError, Texture};

/// Names a camera. Once the camera is removed, the handle gives errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CameraId(u32);

impl CameraId {
    pub(crate) fn fresh() -> Self {
        static LAST: AtomicU32 = AtomicU32::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed))
    }

    /// The handle as a number, for bindings.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The handle that gave this number.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// A view of a stage. Lengths are units, which the renderer's pixel ratio turns into pixels.
///
/// A camera whose numbers are not finite, or whose zoom is zero, shows only its background.
#[derive(Clone, Debug)]
pub struct Camera {
    /// The part of the surface that it draws in. `None` is all of it.
    pub viewport: Option<Rect>,
    /// The world point at the viewport's top left, before zoom and rotation.
    pub scroll: DVec2,
    /// How much it enlarges the world.
    pub zoom: f64,
    /// Multiplies the zoom along each of the world's axes.
    pub stretch: DVec2,
    /// How far it turns the picture clockwise.
    pub rotation: f64,
    /// The point that zoom and rotation leave in place, in fractions of the viewport.
    pub origin: DVec2,
    /// Fills the viewport first.
    pub background: Color,
    /// Fades each node that it draws.
    pub alpha: f64,
    /// Whether it draws at all.
    pub visible: bool,
    /// The world rectangle that the view stays inside. A larger view is centred on it.
    pub bounds: Option<Rect>,
    /// What it keeps in view.
    pub follow: Option<Follow>,
    /// Puts upright sprites on whole device pixels. What it follows does not jitter, and what
    /// stands still keeps its spacing.
    pub snap_to_pixels: bool,
    /// Filters all that it draws, backgrounds included. Their frame is its viewport, which they stay inside.
    #[cfg(feature = "effects")]
    pub filters: crate::Filters,
    /// Applies after those filters. A texture is stretched over the viewport.
    #[cfg(feature = "effects")]
    pub mask: Option<crate::Mask>,
    /// Filters the result. Their frame is the whole surface, so they can spread past the viewport.
    #[cfg(feature = "effects")]
    pub screen_filters: crate::Filters,
    target: Option<Texture>,
    surface_size: Option<DVec2>,
    /// A point to centre on once the size of the surface is known.
    pending_center: Option<DVec2>,
    now: f64,
    tracking: Tracking,
    effects: Effects,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            viewport: None,
            scroll: DVec2::ZERO,
            zoom: 1.0,
            stretch: DVec2::ONE,
            rotation: 0.0,
            origin: DVec2::splat(0.5),
            background: Color::TRANSPARENT,
            alpha: 1.0,
            visible: true,
            bounds: None,
            follow: None,
            snap_to_pixels: false,
            #[cfg(feature = "effects")]
            filters: Default::default(),
            #[cfg(feature = "effects")]
            mask: None,
            #[cfg(feature = "effects")]
            screen_filters: Default::default(),
            target: None,
            surface_size: None,
            pending_center: None,
            now: 0.0,
            tracking: Tracking::default(),
            effects: Effects::default(),
        }
    }
}

/// Where a camera looks at one moment, with its bounds and shake applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The part of the surface that it draws in.
    pub viewport: Rect,
    /// The world point at the viewport's top left, before zoom and rotation.
    pub scroll: DVec2,
    /// Its zoom and rotation.
    pub linear: DMat2,
    /// From the viewport's top left to the point that they leave in place.
    origin: DVec2,
    shake: DVec2,
}

impl View {
    /// From the world to the surface, for nodes with this scroll factor.
    #[inline]
    pub fn screen_from_world(&self, scroll_factor: DVec2) -> DAffine2 {
        let fixed_point = self.scroll * scroll_factor + self.origin;
        let translation = self.viewport.min + self.origin + self.shake - self.linear * fixed_point;
        DAffine2::from_mat2_translation(self.linear, translation)
    }

    /// The world point at the middle of the viewport.
    pub(crate) fn center(&self) -> DVec2 {
        self.scroll + self.origin + self.linear.inverse() * (self.viewport.size() / 2.0 - self.origin)
    }

    fn visible_world(&self) -> Rect {
        self.viewport.transformed(&self.screen_from_world(DVec2::ONE).inverse())
    }
}

impl Camera {
    /// A camera that draws in part of the surface.
    pub fn with_viewport(viewport: Rect) -> Self {
        Self { viewport: Some(viewport), ..Self::default() }
    }

    /// A camera that draws into a texture. See [`set_target`](Self::set_target).
    pub fn with_target(target: &Texture) -> Result<Self> {
        let mut camera = Self::default();
        camera.set_target(Some(target))?;
        Ok(camera)
    }

    /// One that draws once into the whole of a render target.
    #[cfg(feature = "painting")]
    pub(crate) fn for_painting(target: &Texture) -> Self {
        Self { target: Some(target.clone()), ..Self::default() }
    }

    /// The texture that it draws into, if not the surface.
    pub fn target(&self) -> Option<&Texture> {
        self.target.as_ref()
    }

    /// Has it draw into a [render target](Texture::render_target), which is cleared each frame and
    /// drawn before whatever shows it. Nodes that show the target are left out of its own picture.
    pub fn set_target(&mut self, target: Option<&Texture>) -> Result<()> {
        if !target.is_none_or(Texture::is_whole_render_target) {
            return Err(SceneError::Invalid("a camera can draw only into the whole of a render target"));
        }
        #[cfg(feature = "painting")]
        target.inspect(|target| target.source().go_live());
        self.target = target.cloned();
        Ok(())
    }

    /// The world point at the middle of the viewport.
    pub fn center(&self) -> DVec2 {
        self.pending_center.unwrap_or_else(|| self.bounded_view().center())
    }

    /// Scrolls so that a world point is at the middle of the viewport.
    pub fn center_on(&mut self, point: DVec2) {
        let unscrolled = View { scroll: DVec2::ZERO, ..self.free_view() }.center();
        self.scroll = point - if unscrolled.is_finite() { unscrolled } else { self.area().size() / 2.0 };
        let knows_size = self.viewport.is_some() || self.target.is_some() || self.surface_size.is_some();
        self.pending_center = (!knows_size).then_some(point);
    }

    /// The upright world rectangle around all that it shows.
    pub fn visible_world(&self) -> Rect {
        self.view().visible_world()
    }

    /// The world point shown at a point of the surface.
    pub fn screen_to_world(&self, point: DVec2) -> DVec2 {
        self.view().screen_from_world(DVec2::ONE).inverse().transform_point2(point)
    }

    /// The point of the surface that shows a world point.
    pub fn world_to_screen(&self, point: DVec2) -> DVec2 {
        self.view().screen_from_world(DVec2::ONE).transform_point2(point)
    }

    /// Where it looks now.
    pub fn view(&self) -> View {
        let view = self.bounded_view();
        View { shake: self.effects.shake_at(self.now) * view.viewport.size(), ..view }
    }

    /// Tells the camera the time and the size of the surface.
    pub(crate) fn join(&mut self, now: f64, surface_size: Option<DVec2>) -> &mut Self {
        (self.now, self.surface_size) = (now, surface_size);
        if let Some(center) = self.pending_center {
            self.center_on(center);
        }
        self
    }

    fn area(&self) -> Rect {
        let whole = || self.target.as_ref().map(Texture::size).or(self.surface_size).unwrap_or_default();
        self.viewport.unwrap_or_else(|| Rect::from_size(whole()))
    }

    fn free_view(&self) -> View {
        let viewport = self.area();
        View {
            viewport,
            scroll: self.scroll,
            linear: turn_and_scale(self.rotation, self.stretch * self.zoom),
            origin: self.origin * viewport.size(),
            shake: DVec2::ZERO,
        }
    }

    fn bounded_view(&self) -> View {
        let view = self.free_view();
        let Some(bounds) = self.bounds else { return view };
        let seen = view.visible_world();
        let play = ((bounds.size() - seen.size()) / 2.0).max(DVec2::ZERO);
        let off_center = seen.center() - bounds.center();
        let excess = off_center - off_center.max(-play).min(play);
        View { scroll: view.scroll - if excess.is_finite() { excess } else { DVec2::ZERO }, ..view }
    }
}
