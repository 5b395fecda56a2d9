//! Texture atlases. Each format is a module that fills in an [`AtlasData`].

mod data;
#[cfg(feature = "flipbooks")]
mod flipbook;
mod libgdx;
#[cfg(feature = "images")]
mod load;
mod number;
mod starling;
mod tags;
mod texture_packer;

use std::collections::BTreeMap;

pub use data::{
    AtlasData, AtlasFormat, FrameData, MAX_ANIMATION_STEPS, MAX_ATLAS_BYTES, MAX_ATLAS_FRAMES,
    MAX_ATLAS_PAGES, PageData, SliceKey,
};
#[cfg(feature = "flipbooks")]
pub use flipbook::{MAX_CEL_PIXELS, MAX_FLIPBOOK_PIXELS, decode_flipbook};
use quadrille_scene::{Animation, Sampling, Texture};

use crate::error::check_limit;
use crate::{AssetError, Result, names};

/// The seconds for which an animation shows a frame whose file does not say.
const DEFAULT_DURATION: f64 = 1.0 / 24.0;

/// Reads an atlas in UTF-8: TexturePacker's or Aseprite's JSON, Starling's XML, or the text of libGDX and Spine.
///
/// The limits are [`MAX_ATLAS_BYTES`], [`MAX_ATLAS_FRAMES`], [`MAX_ATLAS_PAGES`] and [`MAX_ANIMATION_STEPS`].
pub fn parse_atlas(bytes: &[u8]) -> Result<AtlasData> {
    check_limit("bytes", bytes.len() as u64, MAX_ATLAS_BYTES)?;
    let parse = |text: &str| match text.trim_start().chars().next() {
        Some('<') => starling::parse(text),
        Some('{') => texture_packer::parse(text),
        _ if libgdx::is_atlas(text) => libgdx::parse(text),
        _ => Err("it is not JSON, XML or a libGDX atlas".into()),
    };
    let data = text_of(bytes).and_then(parse).map_err(AssetError::InvalidAtlas)?;
    data.check_limits()?;
    Ok(data)
}

/// Whether a file is meant as an atlas of any [format](AtlasFormat).
pub fn is_atlas(bytes: &[u8]) -> bool {
    let is_described = |text: &str| match text.trim_start().chars().next() {
        Some('<') => starling::is_atlas(text),
        Some('{') => texture_packer::is_atlas(text),
        _ => libgdx::is_atlas(text),
    };
    flipbook_format(bytes).is_some() || text_of(bytes).is_ok_and(is_described)
}

/// The format of a file that holds its own pixels, and so is for `decode_flipbook` and not for [`parse_atlas`].
pub fn flipbook_format(bytes: &[u8]) -> Option<AtlasFormat> {
    match bytes {
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(AtlasFormat::Gif),
        // Its size is under the limit, which tells it from text that has these bytes.
        [_, _, _, 0..8, 0xe0, 0xa5, ..] => Some(AtlasFormat::Aseprite),
        _ => None,
    }
}

fn text_of(bytes: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(bytes).map_err(|error| format!("it is not UTF-8 text ({error})"))?;
    Ok(text.trim_start_matches('\u{feff}'))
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
    /// With the seconds for which each is shown.
    frames: BTreeMap<String, (Texture, f64)>,
    data: AtlasData,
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
                if frames
                    .insert(name.clone(), (texture, frame.duration.unwrap_or(DEFAULT_DURATION)))
                    .is_some()
                {
                    return Err(AssetError::InvalidAtlas(format!("two frames are named {name:?}")));
                }
            }
        }
        Ok(Self { frames, data: data.clone() })
    }

    /// What its file says.
    pub fn data(&self) -> &AtlasData {
        &self.data
    }

    /// The same atlas with another way of sampling.
    pub fn with_sampling(mut self, sampling: Sampling) -> Self {
        for (texture, _) in self.frames.values_mut() {
            *texture = texture.with_sampling(sampling);
        }
        self
    }

    /// The frame with exactly this name. The error suggests others.
    pub fn frame(&self, name: &str) -> Result<&Texture> {
        Ok(&self.timed_frame(name)?.0)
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
        self.frames_named(self.steps(name)?)
    }

    /// An animation that the file lists, with its durations, or at 24 frames a second if it gives none.
    pub fn animation(&self, name: &str) -> Result<Animation> {
        let frames = self.steps(name)?.iter().map(|frame| self.timed_frame(frame).cloned());
        Ok(Animation::with_durations(frames.collect::<Result<Vec<_>>>()?)?)
    }

    /// One of Aseprite's slices, with its pivot and borders, cut from the frame of this number. It is `None` where the slice
    /// is hidden.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Option<Texture>> {
        let keys = names::find(&self.data.slices, ("atlas", "slice"), name)?;
        let part =
            keys.iter().rfind(|key| key.first_frame as usize <= frame).and_then(|key| key.part.as_ref());
        let whole = self.data.pages.iter().flat_map(|page| &page.frames).nth(frame);
        part.zip(whole).map(|(part, whole)| Ok(self.frame(&whole.name)?.frame(part)?)).transpose()
    }

    /// The name of every frame, in natural order.
    pub fn frame_names(&self) -> Vec<&str> {
        self.sorted_names("")
    }

    /// The name of every animation that the file lists.
    pub fn animation_names(&self) -> Vec<&str> {
        self.data.animations.keys().map(String::as_str).collect()
    }

    /// The name of every slice.
    pub fn slice_names(&self) -> Vec<&str> {
        self.data.slices.keys().map(String::as_str).collect()
    }

    fn timed_frame(&self, name: &str) -> Result<&(Texture, f64)> {
        names::find(&self.frames, ("atlas", "frame"), name)
    }

    fn steps(&self, animation: &str) -> Result<&Vec<String>> {
        names::find(&self.data.animations, ("atlas", "animation"), animation)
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
