//! Aseprite's own files, flattened as it exports them.
//!
//! The crates that read these panic on a damaged file, which in a browser cannot be caught, and take whatever memory it asks for.

mod blend;
mod file;
mod flatten;

use quadrille_scene::Image;

use super::Binder;
use crate::error::check_limit;
use crate::{AssetError, AtlasData, AtlasFormat, Result};
use file::File;
use flatten::Flattener;

/// The most pixels in all the cels, tilesets and groups of an Aseprite file. A linked cel counts each time that it is shown.
pub const MAX_CEL_PIXELS: u64 = 1 << 28;

pub(super) fn decode(bytes: &[u8]) -> Result<(AtlasData, Vec<Image>)> {
    let mut file = File::parse(bytes).map_err(AssetError::InvalidAtlas)?;
    let mut binder = Binder::new(AtlasFormat::Aseprite, file.size, file.frames.len())?;
    check_limit("pixels of layers", flatten::work_of(&file), MAX_CEL_PIXELS)?;
    let mut flattener = Flattener::new(&file).map_err(AssetError::InvalidAtlas)?;
    for (number, frame) in file.frames.iter().enumerate() {
        let pixels = flattener.flatten(frame);
        let pixels = pixels.map_err(|cause| AssetError::InvalidAtlas(format!("frame {number}: {cause}")))?;
        binder.add(pixels.as_flattened(), frame.seconds);
    }
    let slices = std::mem::take(&mut file.slices);
    binder.finish(&file.tags, slices)
}
