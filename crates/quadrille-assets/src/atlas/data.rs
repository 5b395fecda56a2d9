//! What an atlas file says, in the same terms whatever its format.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, UVec2};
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

/// The most frames that the tags of an Aseprite file show, counting each repeat.
pub const MAX_ANIMATION_STEPS: u64 = 1 << 20;

/// A kind of file that holds an atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AtlasFormat {
    /// Its JSON, in the hash, array or multi-page layout.
    #[default]
    TexturePacker,
    /// The XML of Starling and Sparrow.
    Starling,
    /// The `.atlas` text of libGDX and Spine.
    #[serde(rename = "libGDX")]
    LibGdx,
    /// Its JSON, or its own files.
    Aseprite,
    /// An animated GIF.
    #[serde(rename = "GIF")]
    Gif,
}

/// An atlas without its pixels. Paths are relative to its file, with forward slashes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AtlasData {
    /// What it was read from.
    pub format: AtlasFormat,
    /// One for each image.
    pub pages: Vec<PageData>,
    /// The names of each animation's frames, in order.
    pub animations: BTreeMap<String, Vec<String>>,
    /// The keys of each of Aseprite's slices, in order.
    pub slices: BTreeMap<String, Vec<SliceKey>>,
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
    /// Whether the image's colour is already multiplied by its alpha.
    pub premultiplied: bool,
    /// Pixels to a unit.
    pub resolution: f64,
    /// In the file's order.
    pub frames: Vec<FrameData>,
}

impl Default for PageData {
    fn default() -> Self {
        Self { image: None, normal_map: None, premultiplied: false, resolution: 1.0, frames: Vec::new() }
    }
}

/// Where a slice is, until its next key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SliceKey {
    /// The number of a frame, in the file's order.
    pub first_frame: u32,
    /// What it cuts from each frame's art, unless it is hidden.
    pub part: Option<FrameData>,
}

/// A named [`FrameLayout`], as plain numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameData {
    /// Exactly as the file spells it.
    pub name: String,
    /// The x, y, width and height of its pixels, as they lie in the page.
    pub region: [u32; 4],
    /// Whether the packer turned it a quarter clockwise.
    pub rotated: bool,
    /// Whether it turned it half way round, besides that.
    pub upside_down: bool,
    /// Where the kept pixels began in the untrimmed art.
    pub trim_offset: [u32; 2],
    /// The size of the untrimmed art.
    pub original_size: [u32; 2],
    /// The default origin, in fractions of the untrimmed art.
    pub pivot: Option<[f64; 2]>,
    /// The left, top, right and bottom borders of a nine-slice, in pixels.
    pub borders: Option<[f64; 4]>,
    /// The seconds for which animations show it.
    pub duration: Option<f64>,
}

impl FrameData {
    pub(super) fn plain(name: String, corner: UVec2, size: UVec2) -> Self {
        Self {
            name,
            region: [corner.x, corner.y, size.x, size.y],
            original_size: size.into(),
            ..Self::default()
        }
    }
}

/// What a packer did to some art, in pixels.
pub(super) struct Packing {
    /// Where the kept pixels lie in the page.
    pub corner: DVec2,
    /// Their size, the right way up.
    pub size: DVec2,
    /// Clockwise.
    pub quarter_turns: u32,
    /// Where they began in the art.
    pub offset: DVec2,
    pub full_size: DVec2,
    pub pivot: Option<DVec2>,
}

impl Packing {
    /// Animate lets pixels stick out of their art. The art then grows to hold them, about a pivot that keeps it in its place.
    pub fn named(self, name: String) -> Result<FrameData, String> {
        let [corner, size, offset, full_size] =
            [self.corner, self.size, self.offset, self.full_size].map(DVec2::round);
        let is_sound = corner.min(size).min(full_size).min_element() >= 0.0;
        is_sound.ok_or_else(|| format!("frame {name:?} has a place or a size below zero"))?;
        let start = offset.min(DVec2::ZERO);
        let whole = ((offset + size).max(full_size) - start).max(DVec2::ONE);
        let pivot = self.pivot.or((whole != full_size).then_some(full_size / 2.0));
        let rotated = self.quarter_turns % 2 == 1;
        let stored = if rotated { DVec2::new(size.y, size.x) } else { size };
        Ok(FrameData {
            rotated,
            upside_down: self.quarter_turns >= 2,
            trim_offset: (offset - start).as_uvec2().into(),
            original_size: whole.as_uvec2().into(),
            pivot: pivot.map(|pivot| ((pivot - start) / whole).into()),
            ..FrameData::plain(name, corner.as_uvec2(), stored.as_uvec2())
        })
    }
}

impl From<&FrameData> for FrameLayout {
    fn from(frame: &FrameData) -> Self {
        let [x, y, width, height] = frame.region;
        Self {
            region: PixelRect::new(x, y, width, height),
            rotated: frame.rotated,
            upside_down: frame.upside_down,
            trim_offset: frame.trim_offset.into(),
            original_size: Some(frame.original_size.into()),
            pivot: frame.pivot.map(Into::into),
            borders: frame.borders.map(|[left, top, right, bottom]| Insets { left, top, right, bottom }),
        }
    }
}

impl AtlasData {
    pub(super) fn new(format: AtlasFormat, pages: Vec<PageData>) -> Self {
        Self { format, pages, ..Self::default() }
    }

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
