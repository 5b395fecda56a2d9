use std::ops::Range;

use glam::{DVec2, Vec2};

use crate::display::{Outline, Sides};
use crate::edit_log::{EditLog, Version};
use crate::geometry::turn_and_scale;
use crate::{Color, PixelRect, Rect, Result, SceneError, Texture};

/// The most members that one [`SpriteBatch`] holds.
pub const MAX_BATCH_MEMBERS: usize = 1 << 22;

/// Hundreds of thousands of plain sprites as one node, kept in arrays.
///
/// Members are drawn in index order, about their texture's pivot, and are not culled. Each array
/// is uploaded only where it was edited. Positions are 32-bit and relative to the node.
#[derive(Clone, Debug)]
pub struct SpriteBatch {
    textures: Vec<Texture>,
    positions: Vec<Vec2>,
    rotations: Vec<f32>,
    scales: Vec<Vec2>,
    colors: Vec<Color>,
    frames: Vec<u32>,
    moves: EditLog,
    restyles: EditLog,
}

/// One member of a [`SpriteBatch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchMember {
    /// Where its pivot lies.
    pub position: Vec2,
    /// Its turn about the pivot.
    pub rotation: f32,
    /// Its scale; a negative one mirrors it.
    pub scale: Vec2,
    /// Multiplies its colour and alpha.
    pub color: Color,
    /// Which of the batch's textures it shows. One past their end hides it.
    pub frame: u32,
}

impl Default for BatchMember {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE, color: Color::WHITE, frame: 0 }
    }
}

/// How much of a batch's editing a renderer has seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct BatchVersion {
    moves: Version,
    restyles: Version,
}

/// Gives each array a reader, and a writer that records the range it lends.
macro_rules! arrays {
    ($($array:ident, $edit:ident, $item:ty, $log:ident;)*) => {$(
        #[doc = concat!("Every member's entry in `", stringify!($array), "`.")]
        pub fn $array(&self) -> &[$item] {
            &self.$array
        }

        #[doc = concat!("The `", stringify!($array), "` of a range of members, to edit. `..` is all of them.")]
        pub fn $edit(&mut self, members: impl std::ops::RangeBounds<usize>) -> Result<&mut [$item]> {
            let members = self.check(members.start_bound().cloned(), members.end_bound().cloned())?;
            self.$log.record(span(&members));
            Ok(&mut self.$array[members])
        }
    )*};
}

impl SpriteBatch {
    /// An empty batch whose members choose among `textures`.
    pub fn new(textures: impl IntoIterator<Item = Texture>) -> Self {
        Self {
            textures: textures.into_iter().collect(),
            positions: Vec::new(),
            rotations: Vec::new(),
            scales: Vec::new(),
            colors: Vec::new(),
            frames: Vec::new(),
            moves: EditLog::new(),
            restyles: EditLog::new(),
        }
    }

    /// The textures that members choose among.
    pub fn textures(&self) -> &[Texture] {
        &self.textures
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Drops members from the end, or adds default ones there.
    pub fn resize(&mut self, len: usize) -> Result<()> {
        self.resize_with(len, BatchMember::default())
    }

    /// Adds a member on top of the others, and returns its index.
    pub fn push(&mut self, member: BatchMember) -> Result<usize> {
        self.resize_with(self.len() + 1, member)?;
        Ok(self.len() - 1)
    }

    /// Removes a member by moving the last one into its place.
    pub fn swap_remove(&mut self, index: usize) -> Result<BatchMember> {
        let removed = self.member(index)?;
        self.set_member(index, self.member(self.len() - 1)?)?;
        self.resize(self.len() - 1)?;
        Ok(removed)
    }

    /// One member's values.
    pub fn member(&self, index: usize) -> Result<BatchMember> {
        Ok(BatchMember {
            position: *self.positions.get(index).ok_or_else(|| self.past_end(index))?,
            rotation: self.rotations[index],
            scale: self.scales[index],
            color: self.colors[index],
            frame: self.frames[index],
        })
    }

    /// Replaces one member's values.
    pub fn set_member(&mut self, index: usize, member: BatchMember) -> Result<()> {
        self.positions_mut(index..=index)?[0] = member.position;
        self.rotations_mut(index..=index)?[0] = member.rotation;
        (self.scales[index], self.colors[index], self.frames[index]) =
            (member.scale, member.color, member.frame);
        Ok(())
    }

    arrays! {
        positions, positions_mut, Vec2, moves;
        rotations, rotations_mut, f32, restyles;
        scales, scales_mut, Vec2, restyles;
        colors, colors_mut, Color, restyles;
        frames, frames_mut, u32, restyles;
    }

    /// The topmost member drawn over `point`, which is in the batch's own coordinates.
    pub fn member_at(&self, point: DVec2) -> Option<usize> {
        (0..self.len()).rev().find(|&index| {
            self.colors[index].a > 0
                && self
                    .look(index)
                    .is_some_and(|(_, outline, _)| outline.covers(point - self.positions[index].as_dvec2()))
        })
    }

    /// What a member shows, where that lies about its position, and which sides were trimmed.
    #[inline]
    pub fn look(&self, index: usize) -> Option<(&Texture, Outline, Sides)> {
        let texture = self.textures.get(self.frames[index] as usize)?;
        let linear = turn_and_scale(self.rotations[index].into(), self.scales[index].as_dvec2());
        let center = texture.kept().center() - texture.pivot() * texture.size();
        Some((texture, Outline::new(linear, center, texture.kept().size()), texture.trimmed_sides()))
    }

    /// The members that moved since `seen`, and those that changed in any other way.
    pub(crate) fn catch_up(&mut self, seen: &mut BatchVersion) -> [Range<usize>; 2] {
        let len = self.len();
        [(&mut self.moves, &mut seen.moves), (&mut self.restyles, &mut seen.restyles)].map(|(log, seen)| {
            let part = log.catch_up(seen, span(&(0..len))).unwrap_or_default();
            len.min(part.x as usize)..len.min((part.x + part.width) as usize)
        })
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        (0..self.len())
            .filter_map(|index| Some(self.look(index)?.1.bounds(self.positions[index].as_dvec2())))
            .filter(|bounds| bounds.size().is_finite())
            .reduce(|all, next| all.union(&next))
    }

    fn resize_with(&mut self, len: usize, member: BatchMember) -> Result<()> {
        if len > MAX_BATCH_MEMBERS {
            return Err(SceneError::BatchSize(len));
        }
        if len > self.len() {
            self.restyles.record(span(&(self.len()..len)));
        }
        self.positions.resize(len, member.position);
        self.rotations.resize(len, member.rotation);
        self.scales.resize(len, member.scale);
        self.colors.resize(len, member.color);
        self.frames.resize(len, member.frame);
        Ok(())
    }

    fn check(&self, start: std::ops::Bound<usize>, end: std::ops::Bound<usize>) -> Result<Range<usize>> {
        use std::ops::Bound::{Excluded, Included, Unbounded};
        let start = match start {
            Included(start) => start,
            Excluded(start) => start.saturating_add(1),
            Unbounded => 0,
        };
        let end = match end {
            Included(end) => end.saturating_add(1),
            Excluded(end) => end,
            Unbounded => self.len(),
        };
        if start <= end && end <= self.len() {
            Ok(start..end)
        } else {
            Err(self.past_end(start.max(end) - 1))
        }
    }

    fn past_end(&self, index: usize) -> SceneError {
        SceneError::OutOfRange { what: "members", index, len: self.len() }
    }
}

fn span(members: &Range<usize>) -> PixelRect {
    PixelRect::new(members.start as u32, 0, members.len() as u32, 1)
}
