//! A target's cameras and streams as a tree of *groups*, each a picture that is drawn as one.

mod extents;
mod reading;

use std::ops::Range;

use glam::{DAffine2, Vec4};
use quadrille_scene::display::NONE;
use quadrille_scene::{Camera, Color, Rect};

use super::area::{Area, Frame};
use super::blending::Blending;
use super::chain::Picture;
use super::filters::{Way, follow};
use super::graph::View;
use super::treatment::Treatment;
use crate::stream::Stretch;
use crate::textures::Binding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Target,
    Camera,
    Node(u32),
    /// The contents of a cached node, which nothing draws.
    Cached,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Masking {
    None,
    Texture,
    /// By the group of this number, or by nothing in sight.
    Group(Option<u32>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Waiting,
    Begun,
    Drawn,
}

pub(super) struct Group {
    pub subject: Subject,
    pub shot: u32,
    /// The group that it is drawn in, and its item there. A mask has neither.
    pub place: Option<(u32, u32)>,
    pub first_item: u32,
    last_item: u32,
    pub has_readers: bool,
    /// Those of its own filters and of its screen filters.
    pub frames: [Frame; 2],
    pub masking: Masking,
    /// Between the mask and the screen filters, it is cut down to this.
    pub viewport: Area,
    /// What a mask's own upright clip leaves. That of any other group is part of its item.
    pub clip: Area,
    /// The frame of a clip that is not upright.
    pub turned_clip: Option<u32>,
    pub blending: Blending,
    /// Whether what it holds is drawn where it would erase, for the picture as a whole to erase with.
    pub defers_erasing: bool,
    pub opacity: f32,
    /// The pixels that its contents cover and that its result does.
    pub content: Area,
    pub bounds: Area,
    /// Those of each that are needed.
    pub content_need: Area,
    pub need: Area,
    pub progress: Progress,
    /// Its texture and tint, if it is one plain quad.
    pub sprite: Option<(View, Vec4)>,
    /// Its contents once they are drawn, and then for a mask its result.
    pub picture: Option<Picture>,
}

pub(super) struct Item {
    pub next: u32,
    pub shot: u32,
    pub kind: ItemKind,
    /// All that it may draw in.
    pub clip: Area,
    /// What it does draw in. A stretch that is in no node's group has this found only if it is asked for.
    pub bounds: Option<Area>,
    /// What it reads of its backdrop.
    pub reads: Option<Area>,
}

#[derive(Clone)]
pub(super) enum ItemKind {
    /// Part of a stream, lone quads, or both for the same thing.
    Quads(Option<Stretch>, Range<usize>),
    Fill(Color),
    Group(u32),
    #[cfg_attr(not(feature = "painting"), expect(dead_code, reason = "no node captures"))]
    Capture(Binding),
}

impl Group {
    #[inline]
    pub fn new(subject: Subject, shot: u32) -> Self {
        Self {
            subject,
            shot,
            place: None,
            first_item: NONE,
            last_item: NONE,
            has_readers: false,
            frames: [Frame::NONE; 2],
            masking: Masking::None,
            viewport: Area::ALL,
            clip: Area::ALL,
            turned_clip: None,
            blending: Blending::NORMAL,
            defers_erasing: false,
            opacity: 1.0,
            content: Area::NONE,
            bounds: Area::NONE,
            content_need: Area::NONE,
            need: Area::NONE,
            progress: Progress::Waiting,
            sprite: None,
            picture: None,
        }
    }

    /// For a camera whose viewport is `scissor`, on a target of `whole`.
    pub fn of_camera(camera: &Camera, shot: u32, scissor: Area, whole: Area, scale: f64) -> Self {
        let frame = |area: Area| {
            let rect = Rect { min: area.min.as_dvec2() / scale, max: area.max.as_dvec2() / scale };
            Frame::new(&DAffine2::from_scale(glam::DVec2::splat(scale)), Some(rect))
        };
        let masking = camera.mask.as_ref().map_or(Masking::None, |_| Masking::Texture);
        let viewport = if scissor == whole { Area::ALL } else { scissor };
        Self {
            frames: [frame(scissor), frame(whole)],
            masking,
            viewport,
            content: Area::ALL,
            ..Self::new(Subject::Camera, shot)
        }
    }

    /// What must be drawn of its contents to give `need`, of which its mask lets through no more than `unmasked`.
    #[inline]
    pub fn demand(&self, treatment: &Treatment<'_>, need: Area, unmasked: &Area) -> Area {
        let need = follow(treatment.screen_filters, &self.frames[1], Way::Back, need);
        follow(treatment.filters, &self.frames[0], Way::Back, need.within(&self.viewport).within(unmasked))
    }
}

#[derive(Default)]
pub(super) struct Groups {
    /// Each comes after the one that it is drawn in. The first is the target's.
    pub all: Vec<Group>,
    pub items: Vec<Item>,
    pub turned_clips: Vec<Frame>,
    /// Those whose filters are all off, and that are drawn as if they had none.
    pub idle: Vec<Group>,
    scopes: Vec<reading::Scope>,
    /// By slot, the group that a mask or a layer of sorted rows last had.
    last_groups: Vec<u32>,
}
