use glam::DVec2;

use crate::display::{Sides, at_corners};
use crate::{Animation, Color, Rect, Texture};

/// Progress is taken as this much further on where it picks a frame or starts a loop again, so that
/// the GPU's rounding cannot leave it on the other side from the CPU's.
pub const PROGRESS_TOLERANCE: f64 = 1.0 / 16_384.0;

/// What a member of a [`GpuLayer`](crate::GpuLayer) or a particle shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Reel {
    /// One texture.
    Still(Texture),
    /// The frames of an animation in turn.
    Animated(Animation),
}

/// One frame of a [`Reel`], as a renderer needs it.
pub struct ReelFrame<'a> {
    /// What it shows.
    pub texture: &'a Texture,
    /// What it covers, about the origin.
    pub area: Rect,
    /// The sides at which clear texels were trimmed away.
    pub trimmed: Sides,
    /// The share of the reel that has played when it ends.
    pub end: f64,
}

impl ReelFrame<'_> {
    /// Interpolates colours for the corners of its untrimmed box to the corners of what it covers.
    pub fn corners(&self, colors: [Color; 4]) -> [Color; 4] {
        at_corners(
            colors.map(Color::to_vec4),
            &Rect::from_size(self.texture.size()).fractions_of(self.texture.kept()),
        )
    }
}

impl Reel {
    /// Its textures.
    pub fn textures(&self) -> &[Texture] {
        match self {
            Self::Still(texture) => std::slice::from_ref(texture),
            Self::Animated(animation) => animation.frames(),
        }
    }

    /// The seconds that it takes to play once, unless it is still.
    pub fn duration(&self) -> Option<f64> {
        match self {
            Self::Still(_) => None,
            Self::Animated(animation) => Some(animation.duration()),
        }
    }

    /// Its frames, about `origin` or else about their own pivots.
    pub fn frames(&self, origin: Option<DVec2>) -> impl ExactSizeIterator<Item = ReelFrame<'_>> {
        self.textures().iter().enumerate().map(move |(index, texture)| {
            let (kept, corner) = (texture.kept(), origin.unwrap_or(texture.pivot()) * texture.size());
            let end = match self {
                Self::Still(_) => 1.0,
                Self::Animated(animation) => animation.end_of(index) / animation.duration(),
            };
            let area = Rect { min: kept.min - corner, max: kept.max - corner };
            ReelFrame { texture, area, trimmed: texture.trimmed_sides(), end }
        })
    }

    /// The frame that shows once `progress` of it has played, after its index.
    pub(crate) fn frame_at(&self, progress: f64, origin: Option<DVec2>) -> (usize, ReelFrame<'_>) {
        let last = self.textures().len() - 1;
        let mut frames = self.frames(origin).enumerate();
        let found = frames.find(|(index, frame)| progress + PROGRESS_TOLERANCE < frame.end || *index == last);
        found.unwrap_or_else(|| unreachable!("a reel has a frame"))
    }

    /// Encloses every frame, and the half texel over which a trimmed edge fades.
    pub(crate) fn area(&self, origin: Option<DVec2>) -> Rect {
        let grown = |ReelFrame { area, texture, .. }| {
            Rect::around(area.center(), (area.size() + texture.resolution().recip()) / 2.0)
        };
        self.frames(origin).map(grown).reduce(|all, next| all.union(&next)).unwrap_or_default()
    }

    /// The same for reels that are equal, and for no two living ones that differ.
    #[inline(always)]
    pub(crate) fn identity(&self) -> u64 {
        match self {
            Self::Still(texture) => u64::from(texture.slot()) << 1 | 1,
            Self::Animated(animation) => animation.frames().as_ptr().addr() as u64,
        }
    }
}

impl From<Texture> for Reel {
    fn from(texture: Texture) -> Self {
        Self::Still(texture)
    }
}

impl From<&Texture> for Reel {
    fn from(texture: &Texture) -> Self {
        Self::Still(texture.clone())
    }
}

impl From<Animation> for Reel {
    fn from(animation: Animation) -> Self {
        Self::Animated(animation)
    }
}

impl From<&Animation> for Reel {
    fn from(animation: &Animation) -> Self {
        Self::Animated(animation.clone())
    }
}
