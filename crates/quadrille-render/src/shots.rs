//! The cameras that draw in a frame.

use glam::{DVec2, UVec2};
use quadrille_scene::display::Display;
use quadrille_scene::{Camera, CameraId};

use crate::canvas::Canvas;
use crate::plan::Region;
use crate::stream::Stream;
use crate::textures::Textures;

pub(crate) struct CameraStream {
    pub camera: CameraId,
    pub idle_frames: u32,
    pub stream: Stream,
}

/// A camera that draws in this frame.
pub(crate) struct Shot {
    pub camera: usize,
    pub stream: usize,
    /// Which of the frame's sittings it is part of.
    pub sitting: usize,
    /// `None` if none of its viewport is on the target.
    pub scissor: Option<Region>,
    /// The target's pixels to a unit.
    #[cfg(feature = "effects")]
    pub scale: f64,
}

/// The shots of one sitting.
#[derive(Clone, Copy)]
pub(crate) struct Shots<'a> {
    pub display: &'a Display<'a>,
    pub all: &'a [Shot],
    pub streams: &'a [CameraStream],
    pub sitting: usize,
}

/// One shot, with all that it names.
#[cfg(feature = "effects")]
pub(crate) struct Take<'a> {
    pub index: u32,
    pub id: CameraId,
    pub camera: &'a Camera,
    pub stream: &'a Stream,
    pub nodes: &'a quadrille_scene::display::Nodes,
    pub display: &'a Display<'a>,
    pub scissor: Option<Region>,
    pub scale: f64,
}

impl<'a> Shots<'a> {
    /// The number and scissor of each that reaches the target, in drawing order.
    pub fn scissors(self) -> impl Iterator<Item = (u32, Region)> {
        (0..).zip(self.all).filter_map(move |(index, shot)| {
            Some((index, shot.scissor.filter(|_| shot.sitting == self.sitting)?))
        })
    }

    #[cfg(feature = "effects")]
    #[inline(always)]
    pub fn take(self, index: u32) -> Take<'a> {
        let (&Shot { camera, stream, scissor, scale, .. }, display) =
            (&self.all[index as usize], self.display);
        let ((id, camera), stream) = (&display.cameras()[camera], &self.streams[stream].stream);
        Take { index, id: *id, camera, stream, nodes: display.nodes(), display, scissor, scale }
    }

    pub fn streams(self) -> impl Iterator<Item = &'a Stream> {
        self.all
            .iter()
            .filter(move |shot| shot.sitting == self.sitting)
            .map(|shot| &self.streams[shot.stream].stream)
    }

    /// Draws them straight through, which is all there is to do where nothing has effects.
    pub fn draw(self, textures: &Textures, canvas: &mut Canvas<'_>) {
        for (index, scissor) in self.scissors() {
            let shot = &self.all[index as usize];
            let (camera, stream) =
                (&self.display.cameras()[shot.camera].1, &self.streams[shot.stream].stream);
            canvas.scissor = scissor;
            canvas.fill(camera.background);
            stream.draw(&stream.whole(), textures, canvas);
            camera.overlays().for_each(|color| canvas.fill(color));
        }
    }
}

pub(crate) fn scissor_of(camera: &Camera, size: UVec2, scale: f64) -> Option<Region> {
    let Some(viewport) = camera.viewport else { return Some(Region::at(UVec2::ZERO, size)) };
    let to_pixel = |corner: DVec2| (corner * scale + 0.5).as_uvec2().min(size);
    let (low, high) = (to_pixel(viewport.min), to_pixel(viewport.max));
    (viewport.has_area() && low.cmplt(high).all()).then(|| Region::at(low, high - low))
}
