//! Text, as quads that batch with sprites.
//!
//! A glyph is painted at the size that a camera sees it at, and lies in the shared pages as any image does. How its quad
//! is placed depends on how the text is seen:
//!
//! | Seen | Painted | Placed |
//! |------|---------|--------|
//! | Upright, at a steady size | At exactly that size, for a quarter of a pixel | *Pinned*: whole pixels from the pixel of the text's origin |
//! | Turned, stretched or posed, or while its size *glides* | On a ladder of two sizes to an octave | As a sprite is |
//!
//! So a text that moves stays sharp and its letters move together, and a zoom paints few sizes. A glide that has used up
//! a frame's allowance of painting goes on with the size that it had. A large glyph is painted in tiles and a large text
//! only near the view, so memory follows the screen at any zoom.

mod cache;
mod raster;
mod respell;
mod rules;
mod setter;

use glam::{DAffine2, DMat2};
use quadrille_scene::display::{TextReader, stretches};
use quadrille_scene::{NodeId, Rect};

pub(crate) use cache::Glyphs;
pub(crate) use respell::Model;
use setter::Setter;

use crate::builder::Builder;
use crate::shapes::{Builds, Kept};
use crate::sprites::Lens;
use crate::textures::Textures;

/// The most pixels to an em that a glyph is painted at.
const LARGEST_EM: f64 = 262_144.0;
/// A size that changes by less than this factor, within this many frames of its last change, is gliding.
const GLIDE: f64 = 1.09;
const GLIDE_FRAMES: u64 = 3;
/// A text that reaches further than this many pixels from its origin is set only near the view, as is one that is
/// this many times as large as the view.
const FARTHEST: f64 = 4096.0;
const MOST_VIEWS: f64 = 2.0;
/// That is within this share of the view's size on each side.
const MARGIN: f64 = 0.125;

/// How a node's text is seen.
pub(crate) struct Sighting<'a> {
    pub text: TextReader<'a>,
    pub node: NodeId,
    pub pixel_from_local: &'a DAffine2,
    /// The pixels that must be right.
    pub viewport: &'a Rect,
    /// How much of what is behind an opaque glyph it hides.
    pub opacity: u8,
}

/// As much of how a text is seen as its quads depend on, apart from which part is in view.
#[derive(Clone, Copy, Default, PartialEq)]
struct Manner {
    /// Pixels of the build to an em of the largest span.
    em: f64,
    /// Whether glyphs start on whole pixels of the build, and whether those are the device's.
    is_aligned: bool,
    is_pinned: bool,
    /// From pixels of the build to the device's. It is blind if those are the same.
    lens: Lens,
    opacity: u8,
    generation: u32,
}

/// What a camera remembers of a text, beside its build.
#[derive(Default)]
pub(crate) struct Lettering {
    /// It stands only until the text is next set.
    pub model: Option<Model>,
    node: Option<NodeId>,
    manner: Manner,
    /// The device's pixels to an em when it was last seen.
    em: f64,
    /// The last frames in which that changed, in which it was gliding, and in which better glyphs had to wait.
    changed_in: u64,
    glided_in: u64,
    waited_in: u64,
}

impl Lettering {
    pub fn is_text(&self) -> bool {
        self.node.is_some()
    }

    /// Whether it will look better in the next frame, even if nothing changes.
    pub fn is_unsettled(&self, frame: u64) -> bool {
        self.glided_in == frame || self.waited_in == frame
    }
}

/// The size to paint at for a glyph of about this size, which will be resampled.
#[inline(always)]
fn rung(em: f64) -> f64 {
    const STEP: u64 = (1 << 51) - 1;
    f64::from_bits(((em * 1.05).to_bits() + STEP) & !STEP).min(LARGEST_EM)
}

impl Builds {
    /// Has a node hold a build that suits how its text is seen, unless there is nothing to draw.
    pub fn hold_text(
        &mut self,
        seen: &Sighting<'_>,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> Option<&mut Kept> {
        let (&Sighting { text, node, pixel_from_local, viewport, .. }, frame) = (seen, builder.frame);
        let DMat2 { x_axis, y_axis } = pixel_from_local.matrix2;
        let is_square = x_axis.y.abs() + y_axis.x.abs() + (x_axis.x - y_axis.y).abs() < x_axis.x * 1e-7;
        let [least, most] = if is_square { [x_axis.x; 2] } else { stretches(&pixel_from_local.matrix2) };
        let (size, place) = (text.size() + 1e-9, pixel_from_local.translation);
        if !(most < 1e15 && least > 1e-15 && least > most * 1e-9 && place.x.abs() + place.y.abs() < 1e30) {
            self.release(node.slot());
            return None;
        }
        // Painting a squashed text for its longer axis would take far more pixels than it shows.
        let em = size * if most < least * 4.0 { most } else { least * 4.0 };
        let (kept, serials) = self.hold_own(node.slot(), |kept| kept.lettering.node == Some(node));
        let (is_new, last) = (kept.lettering.node.replace(node).is_none(), kept.lettering.manner);
        let (own, is_spent) = (&mut kept.lettering, textures.glyphs.is_spent());
        let mut may_wait = own.glided_in.max(own.waited_in) + 1 >= frame;
        if (em - own.em).abs() > em * 1e-9 {
            let is_small = em < own.em * GLIDE && own.em < em * GLIDE;
            let is_ongoing = own.changed_in > 0 && own.changed_in + GLIDE_FRAMES >= frame;
            own.glided_in = if is_ongoing && (is_small || is_spent) { frame } else { 0 };
            (own.em, own.changed_in, may_wait) =
                (em, if is_new { 0 } else { frame }, is_small || own.glided_in == frame);
        }
        may_wait &= (last.em / 4.0..last.em * 4.0).contains(&em);

        // A lens in coarse steps saves a gliding text from being set in every frame.
        let is_gliding = own.glided_in == frame;
        let lens = |em: f64| {
            let exact = Lens {
                least_scale: (least * size / em) as f32,
                is_upright: x_axis.y == 0.0 && y_axis.x == 0.0,
            };
            if is_gliding { exact.stepped() } else { exact }
        };
        let opacity = if text.has_outline() { seen.opacity } else { u8::MAX };
        let generation = textures.glyphs.generation;
        let pinned = Manner { em, is_aligned: true, is_pinned: true, lens: Lens::BLIND, opacity, generation };
        let mut manner = pinned;
        if !is_square || is_gliding || em > LARGEST_EM {
            manner =
                Manner { em: rung(em), is_aligned: false, is_pinned: false, lens: lens(rung(em)), ..pinned };
        }
        let fallback = || Manner {
            em: last.em,
            is_aligned: last.is_aligned,
            is_pinned: false,
            lens: lens(last.em),
            ..pinned
        };
        if own.waited_in == frame {
            manner = fallback();
        }

        let (Rect { min, max }, [across, down]) =
            (text.reach(), [viewport.max.x - viewport.min.x, viewport.max.y - viewport.min.y]);
        let farthest = FARTHEST / most;
        let is_whole = (min.x > -farthest && min.y > -farthest && max.x < farthest && max.y < farthest)
            && (max.x - min.x) * (max.y - min.y) * most * most < across * down * MOST_VIEWS;
        let view = if is_whole { None } else { Some(viewport.transformed(&pixel_from_local.inverse())) };
        let covers = match (&kept.build.window, &view) {
            (Some(window), Some(view)) => window.encloses(view),
            (window, _) => window.is_none(),
        };
        if is_new || !covers || kept.build.version != text.version() || manner != last {
            kept.build.version = text.version();
            kept.build.window = view.map(|view| Rect::around(view.center(), view.size() * (0.5 + MARGIN)));
            let may_give_up = may_wait && (manner.em, manner.is_aligned) != (last.em, last.is_aligned);
            if !Setter::set(text, manner, size, may_give_up, &mut kept.build, textures, builder) {
                (manner, own.waited_in) = (fallback(), frame);
                Setter::set(text, manner, size, false, &mut kept.build, textures, builder);
            }
            own.model = None;
            *serials += 1;
            (kept.serial, own.manner) = (*serials, manner);
        }
        Some(kept)
    }
}
