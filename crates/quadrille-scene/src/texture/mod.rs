//! Textures are counted handles that belong to no scene. Each is a frame of a [`Source`].

mod layout;
mod slot;
mod source;

use std::fmt;
use std::sync::{Arc, Weak};

use glam::{DVec2, UVec2};

pub use layout::{FrameLayout, GridLayout, MAX_GRID_FRAMES};
use slot::Slot;
#[cfg(any(feature = "effects", feature = "text"))]
pub(crate) use slot::lock;
pub use slot::texture_epoch;
#[cfg(feature = "procedural")]
pub(crate) use source::Condition;
use source::Store;
pub use source::{Source, Upload};

use crate::display::Sides;
use crate::{Image, Insets, PixelRect, Rect, Result, SceneError};

/// How a texture looks when it is enlarged. All but `Point` shrink smoothly, without shimmer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    /// Neighbouring texels blend.
    #[default]
    Linear,
    /// Hard-edged texels. At a scale that is not whole, their widths differ.
    Nearest,
    /// Square texels of even width at any scale or angle, blended over one pixel at their borders.
    PixelArt,
    /// As `Nearest`, even when it is shrunk. That is how map editors export a still picture; in motion
    /// it shimmers.
    Point,
}

/// A picture that nodes can show: a whole image, or one frame of a sheet.
///
/// Clones are cheap and share their pixels. The GPU's copy is made when the texture is first
/// drawn, and its room is reclaimed once no handle, node or animation holds it.
#[derive(Clone)]
pub struct Texture(Arc<Frame>);

struct Frame {
    slot: Slot,
    source: Arc<Source>,
    layout: FrameLayout,
    sampling: Sampling,
    resolution: f64,
    size: DVec2,
    kept: Rect,
    trimmed: Sides,
}

impl Texture {
    /// A texture that shows `image`.
    pub fn new(image: Image) -> Self {
        Self::whole(image.size(), Store::Pixels(Arc::new(image.into_premultiplied())))
    }

    /// A texture from pixels whose colour is already multiplied by their alpha.
    pub fn from_premultiplied(image: Image) -> Self {
        Self::whole(image.size(), Store::Pixels(Arc::new(image.into_pixels())))
    }

    /// A texture that lets go of `image` once it is drawn. `decode` gives it again for a new device.
    pub fn from_encoded(image: Image, decode: impl Fn() -> Option<Image> + Send + Sync + 'static) -> Self {
        Self::whole(
            image.size(),
            Store::Encoded { decode: Box::new(decode), decoded: Some(image.into_premultiplied()) },
        )
    }

    /// A texture whose pixels stay with the host, such as a browser's decoded image. The device
    /// asks for them by `id`, and `release` is told when they are needed no more.
    pub fn from_external(width: u32, height: u32, id: u32, release: fn(u32)) -> Result<Self> {
        Ok(Self::whole(Image::check_size(width, height)?, Store::External { id, release }))
    }

    /// One white pixel.
    pub fn white() -> Self {
        Self::new(Image::new(1, 1, vec![255; 4]).unwrap_or_else(|_| unreachable!("it has four bytes")))
    }

    /// A clear texture for a camera to draw into, or to paint. See [`Camera::set_target`](crate::Camera::set_target).
    pub fn render_target(width: u32, height: u32) -> Result<Self> {
        Ok(Self::whole(Image::check_size(width, height)?, Store::RenderTarget))
    }

    /// The same picture with another way of sampling. Frames cut from the result share it.
    pub fn with_sampling(&self, sampling: Sampling) -> Self {
        Self::build(self.0.source.clone(), self.0.layout, sampling, self.0.resolution)
    }

    /// The same picture with this many pixels to a unit: 2 for art made at twice its size.
    pub fn with_resolution(&self, resolution: f64) -> Result<Self> {
        if !(resolution > 0.0 && resolution.is_finite()) {
            return Err(SceneError::Invalid("a resolution must be a finite number above zero"));
        }
        Ok(Self::build(self.0.source.clone(), self.0.layout, self.0.sampling, resolution))
    }

    /// Cuts out a frame, given as a [`PixelRect`] or a whole [`FrameLayout`]. It needs no padding.
    ///
    /// A plain region can be cut from any frame. A rotated or trimmed one needs a sheet that is
    /// neither.
    pub fn frame(&self, layout: impl Into<FrameLayout>) -> Result<Self> {
        let (sheet, wanted) = (&self.0.layout, layout.into());
        let is_trimmed_away = wanted.original_size.is_some() && wanted.region.size().min_element() == 0;
        if !is_trimmed_away {
            wanted.region.check_within(sheet.full_size())?;
        }
        Image::check_size(wanted.full_size().x, wanted.full_size().y)?;
        if is_trimmed_away {
            return self.blank(FrameLayout { trim_offset: UVec2::ZERO, ..wanted });
        }
        let is_plain = |layout: &FrameLayout| {
            !layout.is_turned()
                && layout.trim_offset == UVec2::ZERO
                && layout.full_size() == layout.kept_size()
        };
        let layout = if is_plain(sheet) {
            let origin = sheet.region.origin() + wanted.region.origin();
            FrameLayout { region: PixelRect::at(origin, wanted.region.size()), ..wanted }
        } else if is_plain(&wanted) {
            let Some(found) = sheet.locate(wanted.region) else { return self.blank(wanted) };
            FrameLayout { pivot: wanted.pivot, borders: wanted.borders, ..found }
        } else {
            return Err(SceneError::Invalid("a rotated or trimmed frame cannot be cut from another"));
        };
        Ok(Self::build(self.0.source.clone(), layout, self.0.sampling, self.0.resolution))
    }

    /// Cuts the texture into equal frames, row by row.
    pub fn grid(&self, layout: GridLayout) -> Result<Vec<Self>> {
        layout.cells(self.pixel_size())?.map(|cell| self.frame(cell)).collect()
    }

    /// Replaces pixels in place, with the top left of `image` at `x`, `y` of this frame. Every
    /// frame that shares them changes, and only they are uploaded.
    pub fn update(&self, x: u32, y: u32, image: Image) -> Result<()> {
        let layout = &self.0.layout;
        if layout.is_turned() || self.0.trimmed != Sides::NONE {
            return Err(SceneError::Invalid("a rotated or trimmed frame is updated through its sheet"));
        }
        let part = PixelRect::new(x, y, image.width(), image.height());
        part.check_within(layout.region.size())?;
        let region = PixelRect::at(layout.region.origin() + part.origin(), part.size());
        self.0.source.write(region, image.into_premultiplied())
    }

    /// Has the pixels uploaded again, after the host changed an external image.
    pub fn refresh(&self) {
        self.0.source.refresh();
    }

    /// The size of the untrimmed art in units, which is the size of a sprite that shows it.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.0.size
    }

    /// The size of the untrimmed art in pixels.
    pub fn pixel_size(&self) -> UVec2 {
        self.0.layout.full_size()
    }

    /// Pixels to a unit.
    pub fn resolution(&self) -> f64 {
        self.0.resolution
    }

    /// How it looks when enlarged.
    pub fn sampling(&self) -> Sampling {
        self.0.sampling
    }

    /// Where it lies in its source image.
    pub fn layout(&self) -> &FrameLayout {
        &self.0.layout
    }

    /// The nine-slice borders that its atlas gave it, in units.
    pub fn borders(&self) -> Option<Insets> {
        let unit = self.0.resolution.recip();
        self.0.layout.borders.map(|Insets { left, top, right, bottom }| Insets {
            left: left * unit,
            top: top * unit,
            right: right * unit,
            bottom: bottom * unit,
        })
    }

    /// The pixels behind it, for renderers.
    pub fn source(&self) -> &Arc<Source> {
        &self.0.source
    }

    /// A small number that no other living texture or source has, for renderers.
    #[inline]
    pub fn slot(&self) -> u32 {
        self.0.slot.0
    }

    /// A way for renderers to learn that the texture has gone, without keeping it.
    pub fn watch(&self) -> TextureWatch {
        TextureWatch(Arc::downgrade(&self.0))
    }

    /// A render target that only its recipe fills. Its size in units is the recipe's, whatever its pixels.
    #[cfg(feature = "procedural")]
    pub(crate) fn of_recipe(pixels: UVec2, recipe: crate::procedural::Recipe) -> Self {
        let (size, mut source) = (recipe.size, Source::new(pixels, Store::RenderTarget));
        source.recipe = Some(Box::new(recipe));
        Self::stretching(&Arc::new(source), size)
    }

    /// All of a source, at any size in units.
    #[cfg(feature = "procedural")]
    pub(crate) fn stretching(source: &Arc<Source>, size: DVec2) -> Self {
        let (layout, across) = (PixelRect::at(UVec2::ZERO, source.size()).into(), f64::from(source.size().x));
        let mut texture = Self::build(source.clone(), layout, Sampling::default(), across / size.x);
        if let Some(frame) = Arc::get_mut(&mut texture.0) {
            (frame.size, frame.kept) = (size, Rect::from_size(size));
        }
        texture
    }

    pub(crate) fn is_whole_render_target(&self) -> bool {
        #[cfg(feature = "procedural")]
        if self.source().is_shaded() {
            return false;
        }
        self.source().is_render_target() && self.layout().region.size() == self.source().size()
    }

    /// The origin of nodes that set none of their own.
    #[inline]
    pub(crate) fn pivot(&self) -> DVec2 {
        self.0.layout.pivot.unwrap_or(DVec2::splat(0.5))
    }

    /// The part of the art that was not trimmed away, in units.
    #[inline]
    pub(crate) fn kept(&self) -> &Rect {
        &self.0.kept
    }

    #[inline]
    pub(crate) fn trimmed_sides(&self) -> Sides {
        self.0.trimmed
    }

    /// Stands for a region that holds nothing but trimmed border.
    fn blank(&self, wanted: FrameLayout) -> Result<Self> {
        let clear = Self::new(Image::new(1, 1, vec![0; 4])?);
        let layout =
            FrameLayout { region: clear.0.layout.region, original_size: Some(wanted.full_size()), ..wanted };
        Ok(Self::build(clear.0.source.clone(), layout, self.0.sampling, self.0.resolution))
    }

    fn whole(size: UVec2, store: Store) -> Self {
        let layout = PixelRect::at(UVec2::ZERO, size).into();
        Self::build(Arc::new(Source::new(size, store)), layout, Sampling::default(), 1.0)
    }

    fn build(source: Arc<Source>, layout: FrameLayout, sampling: Sampling, resolution: f64) -> Self {
        let (start, end) = (layout.trim_offset, layout.trim_offset.saturating_add(layout.kept_size()));
        Self(Arc::new(Frame {
            slot: Slot::take(),
            source,
            layout,
            sampling,
            resolution,
            size: layout.full_size().as_dvec2() / resolution,
            kept: Rect { min: start.as_dvec2() / resolution, max: end.as_dvec2() / resolution },
            trimmed: Sides::new(start.cmpgt(UVec2::ZERO), end.cmplt(layout.full_size())),
        }))
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({})", self.0.layout.region)
    }
}

/// Tells whether a [`Texture`] still exists.
#[derive(Debug)]
pub struct TextureWatch(Weak<Frame>);

impl TextureWatch {
    /// Whether every handle to the texture has been dropped.
    pub fn is_dropped(&self) -> bool {
        self.0.strong_count() == 0
    }
}
