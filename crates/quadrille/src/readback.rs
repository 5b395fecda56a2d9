//! Pictures on their way back from the GPU.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use quadrille_gpu::{Pending, Pixels};
use quadrille_scene::Image;

use crate::error::Result;

/// A future of an [`Image`] with straight alpha. It borrows nothing, so rendering can go on while
/// it is awaited.
#[must_use = "a read-back gives its picture only when it is awaited"]
pub struct Readback {
    pub(crate) pixels: Pending<Pixels>,
    pub(crate) transparent: bool,
}

#[cfg(not(target_family = "wasm"))]
impl Readback {
    /// Blocks until the picture has arrived.
    pub fn wait(self) -> Result<Image> {
        pollster::block_on(self)
    }

    /// Blocks until the picture has arrived, and writes it to a PNG file.
    #[cfg(feature = "images")]
    pub fn save_png(self, path: impl AsRef<std::path::Path>) -> Result<()> {
        let png = quadrille_assets::encode_png(&self.wait()?).map_err(std::io::Error::other);
        png.and_then(|png| std::fs::write(&path, png))
            .map_err(|source| crate::RenderError::Save { path: path.as_ref().into(), source })
    }
}

impl Future for Readback {
    type Output = Result<Image>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let Pixels { width, height, mut rgba } = ready!(self.pixels.as_mut().poll(context))?;
        for pixel in rgba.as_chunks_mut().0 {
            *pixel = if self.transparent { straight(*pixel) } else { opaque(*pixel) };
        }
        Poll::Ready(Ok(Image::new(width, height, rgba)?))
    }
}

fn opaque([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

/// Added light leaves colour above alpha, which straight alpha cannot hold, so alpha is first raised
/// to cover it.
fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let alpha = red.max(green).max(blue).max(alpha);
    let divisor = u32::from(alpha.max(1));
    let divide = |channel| ((u32::from(channel) * 255 + divisor / 2) / divisor) as u8;
    [divide(red), divide(green), divide(blue), alpha]
}

#[cfg(test)]
mod tests {
    use super::straight;

    #[test]
    fn premultiplying_an_exported_pixel_gives_back_its_colour() {
        for alpha in 0..=255 {
            for red in 0..=255 {
                let [straight_red, .., raised] = straight([red, 0, 0, alpha]);
                assert_eq!(raised, alpha.max(red));
                assert_eq!((f64::from(straight_red) * f64::from(raised) / 255.0).round() as u8, red);
            }
        }
    }
}
