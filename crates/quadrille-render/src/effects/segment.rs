//! A run of filters that one shader does, with their parameters.

use glam::{Affine2, Vec4};

use super::area::Frame;
use super::graph::View;
use super::join::{
    COMMON_PARAMETERS, MOST_SNIPPETS, OWN_PARAMETERS, Reads, Recipe, Shaders, Snippet, SnippetId,
};
use crate::builder::Builder;
use crate::plan::Blend;

/// One filter's part in a segment.
pub(super) struct Step<'a> {
    pub snippet: &'static Snippet,
    pub parameters: &'a [Vec4],
    pub is_on: bool,
    pub mode: Option<SnippetId>,
    /// A cheaper snippet with the same parameters, and whether it gives the same result for these.
    pub lean: Option<(SnippetId, bool)>,
    /// Its second picture, and the least alpha that that has.
    pub other: Option<(View, f32)>,
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub fn new(snippet: SnippetId, parameters: &'a [Vec4], is_on: bool) -> Self {
        Self::of(snippet.snippet(), parameters, is_on)
    }

    #[inline(always)]
    pub fn of(snippet: &'static Snippet, parameters: &'a [Vec4], is_on: bool) -> Self {
        Self { snippet, parameters, is_on, mode: None, lean: None, other: None }
    }

    /// Whether its parameters are finite, with room to spare.
    #[inline(always)]
    pub fn is_sound(&self) -> bool {
        let mut size = Vec4::ZERO;
        for parameter in self.parameters {
            size += parameter.abs();
        }
        size.element_sum() < 1e15
    }

    #[inline(always)]
    pub fn reading(self, other: Option<View>) -> Self {
        Self { other: other.map(|view| (view, 0.0)), is_on: self.is_on && other.is_some(), ..self }
    }
}

#[derive(Default)]
pub(super) struct Segment {
    /// The second has each filter's lean snippet, if it has one. That is drawn with unless some filter needs more.
    pub recipes: [Recipe; 2],
    has_lean: bool,
    pub needs_more: bool,
    /// A bit for each snippet that is on.
    pub switches: u32,
    pub parameters: Vec<Vec4>,
    pub other: Option<(View, f32)>,
    uses_other: bool,
    /// Whether it has a filter that cannot be put off until after a displaced read.
    is_pinned: bool,
    /// The frame of the filters that have one, and the count of the chain's frames when it was set.
    pub frame: Option<(Affine2, u32)>,
}

impl Segment {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.recipes[0].len == 0
    }

    /// `frames` counts those that its chain has entered.
    #[inline(always)]
    pub fn has_room_for(&self, step: &Step<'_>, frames: u32) -> bool {
        let snippet = step.snippet;
        self.recipes[0].len + 2 <= MOST_SNIPPETS
            && self.parameters.len() + step.parameters.len() <= OWN_PARAMETERS + COMMON_PARAMETERS
            && !(snippet.uses_other && self.uses_other)
            && !(snippet.uses_point && self.frame.is_some_and(|(_, own)| own != frames))
            && !(snippet.reads == Reads::Displaced
                && (self.is_pinned || !snippet.commutes && !self.is_empty()))
            && snippet.reads != Reads::Around
    }

    /// A step whose parameters are not sound is off.
    #[inline(always)]
    pub fn add(&mut self, step: &Step<'_>, is_sound: bool, frame: &Frame, frames: u32) {
        let snippet = step.snippet;
        if let Some(mode) = step.mode {
            self.push(mode.snippet(), mode.snippet());
        }
        let (lean, is_enough) =
            step.lean.map_or((snippet, true), |(lean, is_enough)| (lean.snippet(), is_enough));
        self.switches |= u32::from(step.is_on && is_sound) << self.recipes[0].len;
        (self.has_lean, self.needs_more) =
            (self.has_lean || step.lean.is_some(), self.needs_more || !is_enough);
        self.push(step.snippet, lean);
        match is_sound {
            true => self.parameters.extend_from_slice(step.parameters),
            false => self.parameters.resize(self.parameters.len() + step.parameters.len(), Vec4::ZERO),
        }
        if snippet.uses_other {
            (self.other, self.uses_other) = (step.other, true);
        }
        self.is_pinned |= !snippet.commutes || snippet.reads != Reads::Own;
        if snippet.uses_point && self.frame.is_none() {
            self.frame = Some((frame.point_from_pixel(), frames));
        }
    }

    #[inline(always)]
    fn push(&mut self, snippet: &'static Snippet, lean: &'static Snippet) {
        self.recipes[0].push(snippet);
        self.recipes[1].push(lean);
    }

    /// Has both of its shaders compiled.
    #[inline]
    pub fn foresee(
        &self,
        blend: Option<Blend>,
        is_alone: bool,
        shaders: &mut Shaders,
        builder: &mut Builder,
    ) {
        shaders.pipeline(&self.recipes[0], is_alone, blend, builder);
        if self.has_lean {
            shaders.pipeline(&self.recipes[1], is_alone, blend, builder);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.parameters.clear();
        self.recipes[0].clear();
        self.recipes[1].clear();
        self.switches = 0;
        (self.has_lean, self.needs_more) = (false, false);
        (self.other, self.uses_other, self.is_pinned, self.frame) = (None, false, false, None);
    }
}
