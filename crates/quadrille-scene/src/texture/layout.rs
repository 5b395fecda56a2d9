use glam::{DVec2, UVec2, uvec2};

use crate::{Insets, PixelRect, Result, SceneError};

/// The most frames that [`Texture::grid`](crate::Texture::grid) cuts from one sheet.
pub const MAX_GRID_FRAMES: u64 = 1 << 20;

/// Where a frame lies in a sheet and what a packer did to it. Lengths are pixels of the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameLayout {
    /// The pixels that hold the frame, as they lie in the sheet.
    pub region: PixelRect,
    /// Whether the packer turned the frame a quarter clockwise.
    pub rotated: bool,
    /// Whether it turned it half way round, besides that. Both together are a quarter anticlockwise.
    pub upside_down: bool,
    /// Where the kept pixels began in the art, before its clear border was cut away.
    pub trim_offset: UVec2,
    /// The size of the art before it was trimmed. `None` means that it was not.
    pub original_size: Option<UVec2>,
    /// The default origin of nodes that show the frame, in fractions of the untrimmed art.
    pub pivot: Option<DVec2>,
    /// The default borders of a nine-slice made from the frame.
    pub borders: Option<Insets>,
}

impl From<PixelRect> for FrameLayout {
    fn from(region: PixelRect) -> Self {
        Self { region, ..Self::default() }
    }
}

impl FrameLayout {
    /// Whether it is stored any way but upright.
    pub fn is_turned(&self) -> bool {
        self.rotated | self.upside_down
    }

    /// The size of the kept pixels, the right way up.
    pub(crate) fn kept_size(&self) -> UVec2 {
        if self.rotated { uvec2(self.region.height, self.region.width) } else { self.region.size() }
    }

    pub(super) fn full_size(&self) -> UVec2 {
        self.original_size.unwrap_or(self.kept_size())
    }

    /// Finds in the sheet a region of the upright, untrimmed art. It is `None` if all of it was
    /// trimmed away.
    pub(super) fn locate(&self, region: PixelRect) -> Option<Self> {
        let kept_end = self.trim_offset.saturating_add(self.kept_size());
        let start = region.origin().max(self.trim_offset);
        let size = (region.origin() + region.size()).min(kept_end).saturating_sub(start);
        if size.min_element() == 0 {
            return None;
        }
        let inside = if self.upside_down { kept_end - start - size } else { start - self.trim_offset };
        let stored = if self.rotated {
            PixelRect::new(self.region.width - inside.y - size.y, inside.x, size.y, size.x)
        } else {
            PixelRect::at(inside, size)
        };
        Some(Self {
            region: PixelRect::at(self.region.origin() + stored.origin(), stored.size()),
            rotated: self.rotated,
            upside_down: self.upside_down,
            trim_offset: start - region.origin(),
            original_size: Some(region.size()),
            ..Self::default()
        })
    }
}

/// A sheet of equal frames in rows. Lengths are pixels of the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridLayout {
    /// The width of each frame.
    pub frame_width: u32,
    /// The height of each frame.
    pub frame_height: u32,
    /// Unused pixels above and to the left of the first frame.
    pub margin: u32,
    /// Unused pixels between frames.
    pub spacing: u32,
}

impl GridLayout {
    /// Frames of this size, with no margin or spacing.
    pub const fn new(frame_width: u32, frame_height: u32) -> Self {
        Self { frame_width, frame_height, margin: 0, spacing: 0 }
    }

    /// Where each frame lies in a sheet of this size, row by row.
    pub fn cells(self, sheet: UVec2) -> Result<impl Iterator<Item = PixelRect>> {
        let size = uvec2(self.frame_width, self.frame_height);
        let first = PixelRect::at(UVec2::splat(self.margin), size);
        first.check_within(sheet)?;
        let step = size.saturating_add(UVec2::splat(self.spacing));
        let cells = (sheet - first.origin() - size) / step + 1;
        match cells.as_u64vec2().element_product() {
            count @ ..=MAX_GRID_FRAMES => Ok((0..count as u32).map(move |at| {
                PixelRect::at(first.origin() + uvec2(at % cells.x, at / cells.x) * step, size)
            })),
            count => Err(SceneError::GridFrames(count)),
        }
    }
}
