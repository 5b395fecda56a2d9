//! Files that hold the pixels of an animation: Aseprite's own, and GIF.

mod aseprite;
mod gif;

use glam::{UVec2, uvec2};
use quadrille_scene::Image;

pub use aseprite::MAX_CEL_PIXELS;

use super::tags::{Slice, Tag};
use super::{
    AtlasData, AtlasFormat, FrameData, MAX_ATLAS_BYTES, MAX_ATLAS_FRAMES, PageData, flipbook_format,
};
use crate::error::check_limit;
use crate::{AssetError, Result};

/// The most pixels in all the frames of an Aseprite file or a GIF.
pub const MAX_FLIPBOOK_PIXELS: u64 = 1 << 27;
/// Images of up to this side share draws, and every device takes them.
const PAGE_SIDE: u32 = 2048;

/// Decodes an Aseprite file or a GIF, into an atlas and the image of each of its pages. Frames are named by their numbers from 0.
pub fn decode_flipbook(bytes: &[u8]) -> Result<(AtlasData, Vec<Image>)> {
    check_limit("bytes", bytes.len() as u64, MAX_ATLAS_BYTES)?;
    match flipbook_format(bytes) {
        Some(AtlasFormat::Gif) => gif::decode(bytes),
        Some(_) => aseprite::decode(bytes),
        None => Err(AssetError::InvalidAtlas("it is neither an Aseprite file nor a GIF".into())),
    }
}

/// Lays a known number of frames in rows, as they arrive.
struct Binder {
    data: AtlasData,
    images: Vec<(UVec2, Vec<u8>)>,
    size: UVec2,
    count: u32,
    added: u32,
}

impl Binder {
    fn new(format: AtlasFormat, size: UVec2, count: usize) -> Result<Self> {
        Image::check_size(size.x, size.y)?;
        check_limit("frames", count as u64, MAX_ATLAS_FRAMES)?;
        check_limit("pixels", u64::from(size.element_product()) * count as u64, MAX_FLIPBOOK_PIXELS)?;
        (count > 0).ok_or_else(|| AssetError::InvalidAtlas("it has no frames".into()))?;
        Ok(Self {
            data: AtlasData::new(format, Vec::new()),
            images: Vec::new(),
            size,
            count: count as u32,
            added: 0,
        })
    }

    /// `pixels` are RGBA, with straight alpha.
    fn add(&mut self, pixels: &[u8], seconds: f64) {
        let most = (PAGE_SIDE / self.size).max(UVec2::ONE);
        let place = self.added % most.element_product();
        if place == 0 {
            let frames = most.element_product().min(self.count - self.added);
            // A renderer packs a square page better than a long one.
            let squarest = (f64::from(frames * self.size.y) / f64::from(self.size.x)).sqrt().ceil() as u32;
            let columns = squarest.max(frames.div_ceil(most.y)).min(most.x).min(frames);
            let size = uvec2(columns, frames.div_ceil(columns)) * self.size;
            self.images.push((size, vec![0; size.element_product() as usize * 4]));
            self.data.pages.push(PageData::default());
        }
        let (Some((size, image)), Some(page)) = (self.images.last_mut(), self.data.pages.last_mut()) else {
            return;
        };
        let columns = size.x / self.size.x;
        let corner = uvec2(place % columns, place / columns) * self.size;
        for (y, row) in (corner.y..).zip(pixels.chunks_exact(self.size.x as usize * 4)) {
            image[(y * size.x + corner.x) as usize * 4..][..row.len()].copy_from_slice(row);
        }
        let frame = FrameData::plain(self.added.to_string(), corner, self.size);
        page.frames.push(FrameData { duration: Some(seconds), ..frame });
        self.added += 1;
    }

    fn finish(mut self, tags: &[Tag], slices: Vec<Slice>) -> Result<(AtlasData, Vec<Image>)> {
        self.data.annotate(tags, slices).map_err(AssetError::InvalidAtlas)?;
        let images = self.images.into_iter().map(|(size, pixels)| Image::new(size.x, size.y, pixels));
        Ok((self.data, images.collect::<Result<_, _>>()?))
    }
}
