//! The glyphs that have been painted for a device.
//!
//! Builds hold glyphs without counting. To find those that are no longer used, a new *generation* begins: every text is
//! set again when it is next drawn, and a few frames later whatever none of them asked for is dropped.

use glam::{IVec2, Vec2};
use quadrille_scene::display::{Index, Shaper};
use quadrille_scene::{Color, Image, Texture};

use super::raster::{Painted, Request};
use crate::builder::Builder;
use crate::textures::{Resident, Textures};

/// Glyphs that are not in use are kept until all of them cover this many pixels, or twice those that were in use.
const KEPT_PIXELS: u32 = 1 << 20;
/// What painting or keeping a glyph costs beside its pixels, in pixels.
const OVERHEAD: u32 = 256;
const PAINTING_OVERHEAD: u32 = 2048;
/// A frame's allowance of painting, for texts that can wait.
const ALLOWANCE: u32 = 1 << 17;
/// Scenes, cameras and paintings may take turns, so each is given this many frames to ask for its glyphs.
const RENEWAL_FRAMES: u64 = 6;
/// A cache that is over its usual size is looked through this often, if any text has been set since.
const REVIEW_FRAMES: u64 = 512;

/// A painted glyph, or one tile of it. Its lengths are its own pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Raster {
    pub frame: Resident,
    pub slot: u32,
    /// From the glyph's origin to its top left.
    pub corner: IVec2,
    /// It is zero if there is nothing to draw.
    pub size: Vec2,
    /// Whether it has colours of its own.
    pub is_colored: bool,
    /// Whether it is so large that it has only tiles, which this encloses.
    pub is_tiled: bool,
}

struct Entry {
    request: Request,
    raster: Raster,
    _texture: Option<Texture>,
    pixels: u32,
    generation: u32,
}

#[derive(Default)]
pub(crate) struct Glyphs {
    index: Index,
    entries: Vec<Entry>,
    pub generation: u32,
    /// The frame in which what is older will be dropped.
    purge_in: u64,
    has_changed: bool,
    pixels: u32,
    pixels_in_use: u32,
    spent: u32,
    white: Option<Texture>,
}

impl Glyphs {
    /// This comes before textures are swept.
    pub fn begin_frame(&mut self, frame: u64) {
        self.spent = 0;
        if frame == self.purge_in {
            self.entries.retain(|entry| entry.generation == self.generation);
            (self.index, self.pixels, self.has_changed) = (Index::default(), 0, false);
            for (number, entry) in (0..).zip(&self.entries) {
                self.index
                    .insert(self.index.find(entry.request.hash(), |_| false).err().unwrap_or(0), number);
                self.pixels += entry.pixels;
            }
            self.pixels_in_use = self.pixels;
        }
        let is_due =
            self.pixels / 2 > self.pixels_in_use || self.has_changed && frame.is_multiple_of(REVIEW_FRAMES);
        if is_due && self.pixels > KEPT_PIXELS && frame >= self.purge_in {
            (self.generation, self.purge_in) = (self.generation.wrapping_add(1), frame + RENEWAL_FRAMES);
        }
    }

    /// Notes that a text has changed or left, and so may have let go of glyphs.
    #[inline(always)]
    pub fn disturb(&mut self) {
        self.has_changed = true;
    }

    /// Whether this frame's allowance has gone.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent > ALLOWANCE
    }
}

impl Textures {
    /// A glyph, which is painted if it has not been. It is `None` only if it `may_wait` and the allowance has gone.
    #[inline(always)]
    pub(super) fn raster(
        &mut self,
        request: &Request,
        shaper: &Shaper,
        may_wait: bool,
        builder: &mut Builder,
    ) -> Option<Raster> {
        let glyphs = &mut self.glyphs;
        match glyphs.index.find(request.hash(), |number| glyphs.entries[number as usize].request.is(request))
        {
            Ok(number) => {
                let entry = &mut glyphs.entries[number as usize];
                entry.generation = glyphs.generation;
                Some(entry.raster)
            }
            Err(_) if may_wait && glyphs.is_spent() => None,
            Err(key) => Some(self.paint(key, request, shaper, builder)),
        }
    }

    #[inline(never)]
    fn paint(&mut self, key: u64, request: &Request, shaper: &Shaper, builder: &mut Builder) -> Raster {
        let Painted { corner, size, image, is_tiled, work } = request.paint(shaper);
        let mut raster = Raster { corner, size: size.as_vec2(), is_tiled, ..Raster::default() };
        // One tile of an emoji may be all white.
        let sample = (is_tiled && request.is_colored != 0)
            .then(|| Request { em: 24.0, ..*request }.paint(shaper).image)
            .flatten();
        raster.is_colored = image.as_ref().or(sample.as_ref()).is_some_and(has_colors);
        // A new device has a new cache, so the pixels are not needed again.
        let texture = image.map(|image| Texture::from_encoded(image, || None));
        if let Some(texture) = &texture {
            (raster.frame, raster.slot) = (self.admit(texture, builder), texture.slot());
        }
        let (glyphs, pixels) = (&mut self.glyphs, raster.frame.texels.element_product() as u32 + OVERHEAD);
        glyphs.spent = glyphs.spent.saturating_add(work + PAINTING_OVERHEAD);
        glyphs.pixels = glyphs.pixels.saturating_add(pixels);
        glyphs.index.insert(key, glyphs.entries.len() as u32);
        glyphs.entries.push(Entry {
            request: *request,
            raster,
            _texture: texture,
            pixels,
            generation: glyphs.generation,
        });
        raster
    }

    /// One white pixel.
    pub(super) fn white(&mut self, builder: &mut Builder) -> Raster {
        let white = self
            .glyphs
            .white
            .take()
            .or_else(|| Image::new(1, 1, Color::WHITE.to_bytes().into()).ok().map(Texture::new));
        let frame = white.as_ref().map(|white| self.admit(white, builder)).unwrap_or_default();
        self.glyphs.white = white;
        Raster { frame: Resident { wants_levels: true, ..frame }, ..Raster::default() }
    }
}

/// A canvas rounds the colour of faint pixels, so those do not count.
fn has_colors(image: &Image) -> bool {
    image.pixels().as_chunks().0.iter().any(|&[r, g, b, a]| a > 64 && r & g & b < 240)
}
