//! Texture atlases. Each format is a module that fills in an [`AtlasData`].

mod data;
#[cfg(feature = "images")]
mod load;
mod number;
mod texture_packer;

use std::collections::BTreeMap;

pub use data::{AtlasData, FrameData, MAX_ATLAS_BYTES, MAX_ATLAS_FRAMES, MAX_ATLAS_PAGES, PageData};
use quadrille_scene::{Sampling, Texture};

use crate::error::check_limit;
use crate::{AssetError, Result, names};

/// Reads TexturePacker JSON in UTF-8: the hash, array or multi-page layout.
///
/// `meta.scale` becomes the resolution. The limits are [`MAX_ATLAS_BYTES`], [`MAX_ATLAS_FRAMES`]
/// and [`MAX_ATLAS_PAGES`].
pub fn parse_atlas(bytes: &[u8]) -> Result<AtlasData> {
    check_limit("bytes", bytes.len() as u64, MAX_ATLAS_BYTES)?;
    let text = str::from_utf8(bytes)
        .map_err(|error| AssetError::InvalidAtlas(format!("it is not UTF-8 text ({error})")))?;
    let data =
        texture_packer::parse(text.trim_start_matches('\u{feff}')).map_err(AssetError::InvalidAtlas)?;
    data.check_limits()?;
    Ok(data)
}

/// Named textures, cut from one or more pages.
///
/// ```
/// use quadrille_assets::{Atlas, parse_atlas};
/// use quadrille_scene::{Color, Image, Texture};
///
/// let data = parse_atlas(br#"{"frames": {"coin": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}}"#)?;
/// let page = Texture::new(Image::from_fn(16, 16, |_, _| Color::WHITE)?);
/// let atlas = Atlas::new(&data, &[page])?;
/// assert_eq!(atlas.frame("coin")?.size().x, 8.0);
/// # Ok::<(), quadrille_assets::AssetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    frames: BTreeMap<String, Texture>,
    animations: BTreeMap<String, Vec<String>>,
}

impl Atlas {
    /// Cuts the frames of `data` from one texture for each of its pages.
    pub fn new(data: &AtlasData, pages: &[Texture]) -> Result<Self> {
        if pages.len() != data.pages.len() {
            return Err(AssetError::PageCount { pages: data.pages.len(), textures: pages.len() });
        }
        let mut frames = BTreeMap::new();
        for (page, sheet) in data.pages.iter().zip(pages) {
            let sheet = sheet.with_resolution(page.resolution)?;
            for frame @ FrameData { name, .. } in &page.frames {
                let texture = sheet
                    .frame(frame)
                    .map_err(|cause| AssetError::InvalidFrame { name: name.clone(), cause })?;
                if frames.insert(name.clone(), texture).is_some() {
                    return Err(AssetError::InvalidAtlas(format!("two frames are named {name:?}")));
                }
            }
        }
        Ok(Self { frames, animations: data.animations.clone() })
    }

    /// The same atlas with another way of sampling.
    pub fn with_sampling(mut self, sampling: Sampling) -> Self {
        for texture in self.frames.values_mut() {
            *texture = texture.with_sampling(sampling);
        }
        self
    }

    /// The frame with exactly this name. The error suggests others.
    pub fn frame(&self, name: &str) -> Result<&Texture> {
        names::find(&self.frames, ("atlas", "frame"), name)
    }

    /// The frames whose names begin with `prefix`, in natural order: `run2` before `run10`. It is
    /// an error if there are none.
    pub fn frames_with_prefix(&self, prefix: &str) -> Result<Vec<Texture>> {
        match self.sorted_names(prefix).as_slice() {
            [] => Err(names::unknown(&self.frames, ("atlas", "frame"), &format!("{prefix}*"))),
            found => self.frames_named(found),
        }
    }

    /// The frames of an animation that the file lists.
    pub fn animation_frames(&self, name: &str) -> Result<Vec<Texture>> {
        self.frames_named(names::find(&self.animations, ("atlas", "animation"), name)?)
    }

    /// The name of every frame, in natural order.
    pub fn frame_names(&self) -> Vec<&str> {
        self.sorted_names("")
    }

    /// The name of every animation that the file lists.
    pub fn animation_names(&self) -> Vec<&str> {
        self.animations.keys().map(String::as_str).collect()
    }

    fn sorted_names(&self, prefix: &str) -> Vec<&str> {
        let mut found: Vec<_> =
            self.frames.keys().map(String::as_str).filter(|name| name.starts_with(prefix)).collect();
        found.sort_by_cached_key(|&name| names::natural_key(name));
        found
    }

    fn frames_named(&self, names: &[impl AsRef<str>]) -> Result<Vec<Texture>> {
        names.iter().map(|name| self.frame(name.as_ref()).cloned()).collect()
    }
}
