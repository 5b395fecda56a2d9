//! Following a map to its files and images on disk.

use std::fs;
use std::path::{Path, PathBuf};

use quadrille_scene::{Color, Image, Sampling, Texture};

use super::{MAX_MAP_BYTES, Map, MapData, MapImage, MapReader};
use crate::{AssetError, MAX_IMAGE_BYTES, Result, decode_image, file};

impl Map {
    /// Reads a Tiled map or world or an LDtk project, with every file and image that it needs.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_noting(path, |_| {})
    }

    /// As [`load`](Self::load), telling `note` each file that it tries to read, so that those can be watched.
    pub fn load_noting(path: impl AsRef<Path>, mut note: impl FnMut(PathBuf)) -> Result<Self> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        let mut read = |name: &str, limit| {
            note(folder.join(name));
            file::read(&folder.join(name), limit)
        };
        let mut load = || {
            let data = read_data(path, &mut |name| read(name, MAX_MAP_BYTES))?;
            let textures = data.images.iter().map(|image| match image {
                MapImage::File { path, color_key } => decode_keyed(read(path, MAX_IMAGE_BYTES)?, *color_key),
                MapImage::Embedded { bytes, color_key } => decode_keyed(bytes.clone(), *color_key),
                MapImage::Swatches { colors } => {
                    let row = Image::from_fn(colors.len() as u32, 1, |x, _| colors[x as usize])?;
                    Ok(Texture::new(row).with_sampling(Sampling::Nearest))
                }
            });
            let textures = textures.collect();
            Self::new(data, textures)
        };
        load().map_err(|cause| AssetError::InFile { path: path.into(), cause: Box::new(cause) })
    }
}

fn read_data(path: &Path, read: &mut dyn FnMut(&str) -> Result<Vec<u8>>) -> Result<MapData> {
    let is_world = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world"));
    let entries = is_world.then(|| fs::read_dir(path.with_file_name(".")).ok()).flatten();
    let siblings = entries.map(|entries| {
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        names.sort();
        names
    });
    let mut reader = MapReader::new(&path.file_name().unwrap_or_default().to_string_lossy(), siblings);
    while let names @ [_, ..] = reader.wanted().as_slice() {
        for name in names {
            reader.provide(name, read(name).as_deref().map_err(ToString::to_string))?;
        }
    }
    reader.finish()
}

fn decode_keyed(bytes: Vec<u8>, key: Option<Color>) -> Result<Texture> {
    let decode = move || {
        let image = decode_image(&bytes)?;
        let Some(Color { r, g, b, .. }) = key else { return Ok(image) };
        let (size, mut pixels) = (image.size(), image.into_pixels());
        pixels
            .as_chunks_mut()
            .0
            .iter_mut()
            .filter(|pixel| **pixel == [r, g, b, u8::MAX])
            .for_each(|pixel| *pixel = [0; 4]);
        Ok::<_, AssetError>(Image::new(size.x, size.y, pixels)?)
    };
    Ok(Texture::from_encoded(decode()?, move || decode().ok()))
}
