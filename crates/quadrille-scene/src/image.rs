use std::fmt;

use glam::{UVec2, uvec2};

use crate::{Color, Result, SceneError};

/// The greatest width or height of an image. A device may have a lower limit of its own.
pub const MAX_IMAGE_SIZE: u32 = 16_384;

/// RGBA pixels with straight alpha, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<u8>,
}

impl Image {
    /// Wraps `width * height * 4` bytes.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self> {
        let size = Self::check_size(width, height)?;
        if pixels.len() != size.element_product() as usize * 4 {
            return Err(SceneError::PixelCount { width, height, len: pixels.len() });
        }
        Ok(Self { size, pixels })
    }

    /// Asks `color_at` for the colour at each `x` and `y`.
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        let count = Self::check_size(width, height)?.element_product();
        Self::new(
            width,
            height,
            (0..count).flat_map(|at| color_at(at % width, at / width).to_bytes()).collect(),
        )
    }

    /// Refuses a size that is empty or over [`MAX_IMAGE_SIZE`].
    pub fn check_size(width: u32, height: u32) -> Result<UVec2> {
        let allowed = 1..=MAX_IMAGE_SIZE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(uvec2(width, height))
        } else {
            Err(SceneError::ImageSize { width, height })
        }
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour of one pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.size.x && y < self.size.y).then(|| {
            let [r, g, b, a] = self.pixels.as_chunks().0[(y * self.size.x + x) as usize];
            Color::new(r, g, b, a)
        })
    }

    /// Four bytes for each pixel.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Gives up the bytes.
    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }

    pub(crate) fn into_premultiplied(mut self) -> Vec<u8> {
        for [r, g, b, a] in self.pixels.as_chunks_mut().0 {
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
            }
        }
        self.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}
