use glam::{DAffine2, DVec2, Vec4, dvec2};

use super::{Outline, Sides};
use crate::content::Patch;
use crate::node::Nodes;
use crate::{Color, Content, Rect, TintMode};

/// One quad of a node whose form is [`Pieces`](super::Form::Pieces).
///
/// "Frame fractions" run from 0 to 1 over the kept pixels of its texture, the right way up.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// What it covers.
    pub outline: Outline,
    /// The frame fractions that may be read.
    pub window: Rect,
    /// From fractions of the outline to frame fractions. Unless the piece repeats, it maps onto
    /// `window`.
    pub mapping: DAffine2,
    /// The frame fractions after which each axis repeats, or zero.
    pub period: DVec2,
    /// The sides at which clear texels were trimmed away.
    pub trimmed: Sides,
    /// The sides that meet another piece.
    pub joined: Sides,
    /// How the tints apply.
    pub tint_mode: TintMode,
    /// The tint and alpha at the top left, top right, bottom left and bottom right.
    pub tints: [Color; 4],
    /// The second tint at those corners.
    pub second_tints: [Color; 4],
}

impl Nodes {
    /// Visits the pieces of a picture that is on a stage.
    pub fn pieces(&self, slot: u32, visit: &mut dyn FnMut(Piece)) {
        self.pieces_of(slot, Content::patches, visit);
    }

    #[inline(always)]
    pub(crate) fn pieces_of(
        &self,
        slot: u32,
        patches: impl FnOnce(&Content, &mut dyn FnMut(Patch)),
        visit: &mut dyn FnMut(Piece),
    ) {
        let (body, Some(parent)) = (&self.body[slot as usize], self.branch(self.parent(slot))) else {
            return;
        };
        let (extras, size) = (body.extras(), body.content.size());
        let linear = parent.inherited.to_group.matrix2 * self.linear(slot);
        let tint = match extras.tint_mode {
            TintMode::Multiply => Vec4::ONE,
            _ => self.tint[slot as usize].to_vec4().with_w(1.0),
        };
        let tints = std::array::from_fn(|corner| {
            let alpha = (extras.corner_alphas[corner] as f32).clamp(0.0, 1.0);
            extras.corner_tints[corner].to_vec4() * tint.with_w(alpha)
        });
        let second_tints = extras.second_tints.map(Color::to_vec4);

        patches(&body.content, &mut |patch| {
            let Some(patch) = extras.crop.map_or(Some(patch), |crop| patch.cropped(&crop)) else { return };
            let fractions = Rect::from_size(size).fractions_of(&patch.area);
            let (center, size) = body.art(&patch.area);
            visit(Piece {
                outline: Outline::new(linear, center, size),
                window: patch.window,
                mapping: patch.mapping,
                period: patch.period,
                trimmed: patch.trimmed,
                joined: patch.joined,
                tint_mode: extras.tint_mode,
                tints: at_corners(tints, &fractions),
                second_tints: at_corners(second_tints, &fractions),
            });
        });
    }
}

/// Interpolates colours given for the corners of the unit square to the corners of `part`.
pub(crate) fn at_corners(
    [top_left, top_right, bottom_left, bottom_right]: [Vec4; 4],
    part: &Rect,
) -> [Color; 4] {
    [part.min, dvec2(part.max.x, part.min.y), dvec2(part.min.x, part.max.y), part.max].map(|corner| {
        let (across, down) = (corner.x as f32, corner.y as f32);
        Color::from_floats(
            top_left.lerp(top_right, across).lerp(bottom_left.lerp(bottom_right, across), down).into(),
        )
    })
}
