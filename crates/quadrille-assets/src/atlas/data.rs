//! What an atlas file says, in the same terms whatever its format.

use std::collections::{BTreeMap, BTreeSet};

use quadrille_scene::{FrameLayout, Insets, PixelRect};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::check_limit;

/// The largest atlas file, its images aside.
pub const MAX_ATLAS_BYTES: u64 = 1 << 26;
/// The most frames in an atlas.
pub const MAX_ATLAS_FRAMES: u64 = 1 << 17;
/// The most pages in an atlas, counting those of related files.
pub const MAX_ATLAS_PAGES: u64 = 1 << 10;

/// An atlas without its pixels. Paths are relative to its file, with forward slashes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AtlasData {
    /// One for each image.
    pub pages: Vec<PageData>,
    /// The names of each animation's frames, in order.
    pub animations: BTreeMap<String, Vec<String>>,
    /// Other files that hold more pages of the same atlas.
    pub related: Vec<String>,
}

/// One image of an atlas and the frames in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    /// The path of the image, if the file gives one.
    pub image: Option<String>,
    /// The path of its normal map, likewise.
    pub normal_map: Option<String>,
    /// Pixels to a unit.
    pub resolution: f64,
    /// In the file's order.
    pub frames: Vec<FrameData>,
}

/// A named [`FrameLayout`], as plain numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameData {
    /// Exactly as the file spells it.
    pub name: String,
    /// The x, y, width and height of its pixels, as they lie in the page.
    pub region: [u32; 4],
    /// Whether the packer turned it a quarter clockwise.
    pub rotated: bool,
    /// Where the kept pixels began in the untrimmed art.
    pub trim_offset: [u32; 2],
    /// The size of the untrimmed art.
    pub original_size: [u32; 2],
    /// The default origin, in fractions of the untrimmed art.
    pub pivot: Option<[f64; 2]>,
    /// The left, top, right and bottom borders of a nine-slice, in pixels.
    pub borders: Option<[f64; 4]>,
}

impl From<&FrameData> for FrameLayout {
    fn from(frame: &FrameData) -> Self {
        let [x, y, width, height] = frame.region;
        Self {
            region: PixelRect::new(x, y, width, height),
            rotated: frame.rotated,
            trim_offset: frame.trim_offset.into(),
            original_size: Some(frame.original_size.into()),
            pivot: frame.pivot.map(Into::into),
            borders: frame.borders.map(|[left, top, right, bottom]| Insets { left, top, right, bottom }),
        }
    }
}

impl AtlasData {
    /// Adds the pages and animations of a related file. An animation that both have gains the
    /// frames that it lacked.
    pub fn append(&mut self, other: Self) -> Result<()> {
        self.pages.extend(other.pages);
        for (name, mut more) in other.animations {
            let frames = self.animations.entry(name).or_default();
            let listed: BTreeSet<_> = frames.iter().collect();
            more.retain(|frame| !listed.contains(frame));
            frames.extend(more);
        }
        self.check_limits()
    }

    pub(super) fn check_limits(&self) -> Result<()> {
        check_limit("pages", self.pages.len().max(self.related.len()) as u64, MAX_ATLAS_PAGES)?;
        check_limit("frames", self.pages.iter().map(|page| page.frames.len() as u64).sum(), MAX_ATLAS_FRAMES)
    }
}
