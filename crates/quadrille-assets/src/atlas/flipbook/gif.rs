//! A GIF, as a browser plays it.

use std::fmt::Display;
use std::io::Cursor;

use glam::uvec2;
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use quadrille_scene::Image;

use super::{Binder, MAX_FLIPBOOK_PIXELS};
use crate::error::check_limit;
use crate::{AssetError, AtlasData, AtlasFormat, MAX_ATLAS_FRAMES, Result};

/// Browsers show a frame for a tenth of a second if it asks for no more than this, and files rely on that.
const SHORTEST_SECONDS: f64 = 0.01;

pub(super) fn decode(bytes: &[u8]) -> Result<(AtlasData, Vec<Image>)> {
    let mut binder = measure(bytes)?;
    let frames = GifDecoder::new(Cursor::new(bytes)).map_err(describe)?.into_frames();
    for frame in frames.take(binder.count as usize) {
        let frame = frame.map_err(describe)?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        binder.add(frame.buffer(), if seconds > SHORTEST_SECONDS { seconds } else { 0.1 });
    }
    binder.finish(&[], Vec::new())
}

/// Counts frames without decoding any, so that a file over the limits is refused at once.
fn measure(bytes: &[u8]) -> Result<Binder> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(describe)?;
    let (size, mut count, mut pixels) = (uvec2(decoder.width().into(), decoder.height().into()), 0, 0);
    while count <= MAX_ATLAS_FRAMES {
        match decoder.next_frame_info() {
            // A frame may be larger than the picture.
            Ok(Some(frame)) => {
                (count, pixels) = (count + 1, pixels + u64::from(frame.width) * u64::from(frame.height))
            }
            // Some programs leave out the byte that ends the file, so the last frame's own ending is the last.
            Err(_) if count > 0 && bytes.ends_with(&[0]) => break,
            Ok(None) => break,
            Err(error) => return Err(describe(error)),
        }
    }
    check_limit("pixels", pixels, MAX_FLIPBOOK_PIXELS)?;
    Binder::new(AtlasFormat::Gif, size, count as usize)
}

fn describe(error: impl Display) -> AssetError {
    AssetError::InvalidImage(error.to_string())
}
