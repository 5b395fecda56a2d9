//! Nodes whose pictures are drawn by a program's own GPU code.
//!
//! An extern shows a render target, and the code goes with that target's pixels. A renderer runs it in each frame
//! that reads them, so all that can be done to a sprite can be done to an extern. The scene's part is to keep the
//! target as large as the node is on screen.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec2, UVec2};

use crate::display::Change;
use crate::{Content, MAX_IMAGE_SIZE, Sampling, Scene, Texture};

/// It is sized for the cameras that have it this near, in sizes of their views. They draw nothing further off.
const MARGIN: f64 = 1.0;
/// A size that has been wanted for this many frames is not part of an animation.
const REST_FRAMES: u32 = 10;
/// In an animation, a target serves until it would be shrunk or enlarged by more than these.
const TOLERATED_SCALES: [f64; 2] = [0.5, 1.05];
/// What grows is given this much room to grow further.
const HEADROOM: f64 = 1.25;

/// What draws an [`Extern`], in a form that only a renderer understands. Programs make one from `GpuCode`.
pub struct ExternCode {
    /// The renderer's, or a binding's.
    pub call: Box<dyn Any + Send + Sync>,
    /// Whether its target has four samples to a pixel.
    pub antialias: bool,
    device: AtomicU64,
}

impl ExternCode {
    /// Code that no device has run.
    pub fn new(call: impl Any + Send + Sync, antialias: bool) -> Self {
        Self { call: Box::new(call), antialias, device: AtomicU64::new(0) }
    }

    /// Notes which device runs it, and returns whether that is news.
    pub fn move_to(&self, device: u64) -> bool {
        self.device.swap(device, Ordering::Relaxed) != device
    }
}

/// A rectangle that the program's own wgpu or GL code fills, in each frame in which it is in or near a view.
///
/// It is a [`Picture`](crate::Picture). Once it is given another texture it shows that, and the code runs no more.
#[derive(Clone, Debug)]
pub struct Extern {
    /// The rectangle's size.
    pub size: DVec2,
    /// Pixels to a unit. `None`, the default, is as many as it covers on screen.
    pub resolution: Option<f64>,
    /// How it looks when enlarged.
    pub sampling: Sampling,
    pub(crate) texture: Texture,
    /// The pixels that the last frame wanted, and how many frames before it did too.
    wanted: UVec2,
    still_frames: u32,
}

impl Extern {
    /// One of this many units.
    pub fn new(width: f64, height: f64, code: impl Into<ExternCode>) -> Self {
        let (size, sampling) = (DVec2::new(width, height), Sampling::default());
        let wanted = whole_pixels(size, MAX_IMAGE_SIZE);
        let texture = target(wanted, sampling, Arc::new(code.into()));
        Self { size, resolution: None, sampling, texture, wanted, still_frames: REST_FRAMES }
    }

    /// A target to take the place of its own, unless that will do. Making one in each frame of a zoom would be dear.
    fn refit(&mut self, density: f64, longest_side: u32) -> Option<Texture> {
        let code = self.texture.source().extern_code()?;
        let exact = self.size * self.resolution.unwrap_or(density);
        let (wanted, current) = (whole_pixels(exact, longest_side), self.texture.pixel_size());
        let was_at_rest = self.still_frames >= REST_FRAMES;
        let is_still = std::mem::replace(&mut self.wanted, wanted) == wanted;
        self.still_frames = if is_still { REST_FRAMES.min(self.still_frames + 1) } else { 0 };

        let scale = wanted.as_dvec2() / current.as_dvec2();
        let pixels = if was_at_rest || self.resolution.is_some() {
            wanted
        } else if scale.max_element() > TOLERATED_SCALES[1] {
            whole_pixels(exact * HEADROOM, longest_side)
        } else if scale.min_element() < TOLERATED_SCALES[0] {
            wanted
        } else {
            current
        };
        ((pixels, self.sampling) != (current, self.texture.sampling()))
            .then(|| target(pixels, self.sampling, code.clone()))
    }
}

/// Rounds down, since a picture that is shrunk at all needs its smaller levels drawn in each frame.
fn whole_pixels(size: DVec2, longest_side: u32) -> UVec2 {
    let fitted = size * (f64::from(longest_side) / size.max_element()).min(1.0);
    (fitted + 1e-3).as_uvec2().clamp(UVec2::ONE, UVec2::splat(longest_side))
}

fn target(pixels: UVec2, sampling: Sampling, code: Arc<ExternCode>) -> Texture {
    let texture = Texture::render_target(pixels.x, pixels.y)
        .unwrap_or_else(|_| unreachable!("whole pixels are within the limits"));
    texture.source().give_to(code);
    texture.with_sampling(sampling)
}

impl Scene {
    /// Sizes the targets of the shown stage's externs for its cameras, for renderers.
    pub fn fit_externs(&mut self, pixel_ratio: f64, longest_side: u32) {
        self.externs.retain(|&node| self.nodes.check(node).is_ok());
        if !self.externs.is_empty() {
            self.settle();
        }
        for index in 0..self.externs.len() {
            let node = self.externs[index];
            if self.is_drawn(node)
                && let Some(bounds) = self.nodes.body[node.slot as usize].local_box()
                && let Some(density) = self.density_of(node.slot, &bounds, MARGIN, pixel_ratio)
                && let Content::Extern(own) = &mut self.nodes.body[node.slot as usize].content
                && let Some(texture) = own.refit(density, longest_side.min(MAX_IMAGE_SIZE))
            {
                own.texture = texture;
                self.nodes.edit_body(node.slot, Change::Reshaped);
            }
        }
    }
}
