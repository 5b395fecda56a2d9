//! Reads a target's cameras and streams as a tree of *groups*, each a picture that is drawn as one, and finds which
//! pixels of each are needed.

use std::ops::Range;

use glam::{DAffine2, IVec2, Vec4};
use quadrille_scene::display::{Effects, NONE, Role};
use quadrille_scene::{Camera, Color, Content, Filter, Mask, MaskSource, Rect};

use super::area::{Area, Frame};
use super::blending::Blending;
use super::chain::{Picture, Workshop};
use super::filters::{Way, backdrop_reach, follow, need_frame};
use super::lone::Lone;
use crate::PlanError;
use crate::shots::{Shots, Take};
use crate::stream::Stretch;
use crate::textures::Binding;

/// The quads of a stretch no longer than this are copied out of their stream, to be drawn with those of other cells.
const MOST_LONES: usize = 16;
/// A group no larger than this each way is drawn whole even at the edge of the view, so that it needs no scissor.
const SMALL: i32 = 256;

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
    /// The frame of a clip that is not upright.
    pub turned_clip: Option<u32>,
    pub blending: Blending,
    pub opacity: f32,
    /// The pixels that its contents cover and that its result does.
    pub content: Area,
    pub bounds: Area,
    /// Those of each that are needed.
    pub content_need: Area,
    pub need: Area,
    pub progress: Progress,
    pub sprite: Option<(super::graph::View, Vec4)>,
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
    Capture(Binding),
}

/// The filters and the mask of a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Treatment<'a> {
    pub filters: &'a [Filter],
    pub mask: Option<&'a Mask>,
    pub screen_filters: &'a [Filter],
}

impl<'a> Treatment<'a> {
    #[inline]
    pub fn of(subject: Subject, take: &Take<'a>) -> Self {
        match subject {
            Subject::Camera => Self::of_camera(take.camera),
            Subject::Node(slot) => take.nodes.effects(slot).map_or_else(Self::default, |effects| Self {
                filters: &effects.filters,
                mask: effects.mask.as_ref(),
                screen_filters: &effects.screen_filters,
            }),
            _ => Self::default(),
        }
    }

    pub fn of_camera(camera: &'a Camera) -> Self {
        Self { filters: &camera.filters, mask: camera.mask.as_ref(), screen_filters: &camera.screen_filters }
    }

    pub fn is_empty(&self) -> bool {
        self.filters.is_empty() && self.mask.is_none() && self.screen_filters.is_empty()
    }

    fn is_off(&self) -> bool {
        self.mask.is_none() && !self.filters.iter().chain(self.screen_filters).any(|filter| filter.enabled)
    }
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
            turned_clip: None,
            blending: Blending::NORMAL,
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

/// Where the next things of a stream belong.
#[derive(Clone, Copy)]
struct Scope {
    group: u32,
    clip: Area,
    /// Whether they are left out.
    is_muted: bool,
}

#[derive(Default)]
pub(super) struct Groups {
    /// Each comes after the one that it is drawn in. The first is the target's.
    pub all: Vec<Group>,
    pub items: Vec<Item>,
    pub turned_clips: Vec<Frame>,
    /// Those whose filters are all off, and that are drawn as if they had none.
    pub idle: Vec<Group>,
    scopes: Vec<Scope>,
    /// By slot, the group that a mask last had.
    mask_groups: Vec<u32>,
}

impl Groups {
    pub fn read(&mut self, shots: Shots<'_>, whole: Area, is_opaque: bool, shop: &mut Workshop<'_>) {
        self.all.clear();
        self.items.clear();
        self.turned_clips.clear();
        self.idle.clear();
        self.all.push(Group { content: whole, content_need: whole, ..Group::new(Subject::Target, 0) });
        for (count, (shot, scissor)) in shots.scissors().enumerate() {
            self.read_shot(&shots.take(shot), scissor.into(), is_opaque && count == 0, shop);
        }
        self.find_bounds(shots);
        self.find_needs(shots, &shop.bench.limit);
    }

    /// With `is_ground`, nothing but the target's own opaque background lies behind the camera.
    fn read_shot(&mut self, take: &Take<'_>, scissor: Area, is_ground: bool, shop: &mut Workshop<'_>) {
        let (camera, shot, first_group, whole) =
            (take.camera, take.index, self.all.len(), self.all[0].content);
        let (outside, treatment) =
            (Scope { group: 0, clip: scissor, is_muted: false }, Treatment::of_camera(camera));
        let mut scope = outside;
        if !treatment.is_empty() {
            let mut group = Group::of_camera(camera, shot, scissor, whole, take.scale);
            if is_ground {
                // It takes the background with it, and so can replace what is there.
                let is_solid =
                    camera.mask.is_none() && (scissor == whole || camera.screen_filters.is_empty());
                group.blending.state = group.blending.state.filter(|_| !is_solid);
            }
            match treatment.is_off() {
                true => self.idle.push(group),
                false => scope = self.open(group, Some(Scope { clip: whole, ..outside })),
            }
        }
        self.fill(camera.background, scope, shot);

        let mut start = Stretch::default();
        for cut in take.stream.cuts() {
            start = self.add_stretch(start.up_to(cut), scope, take, shop);
            scope = match cut.slot {
                NONE => self.scopes.pop().unwrap_or(scope),
                slot => {
                    self.scopes.push(scope);
                    self.enter(slot, scope, take, first_group, shop)
                }
            };
        }
        self.add_stretch(start.up_to(&take.stream.end()), scope, take, shop);
        camera.overlays().for_each(|color| self.fill(color, outside, shot));

        for index in first_group..self.all.len() {
            if self.all[index].masking != Masking::None {
                self.all[index].masking = self.find_mask(index, take, first_group, shop);
            }
        }
    }

    fn enter(
        &mut self,
        slot: u32,
        outer: Scope,
        take: &Take<'_>,
        first_group: usize,
        shop: &mut Workshop<'_>,
    ) -> Scope {
        let (nodes, shot, role) = (take.nodes, take.index, take.nodes.role(slot));
        let Some(effects) = nodes.effects(slot) else { return outer };
        if let Content::CaptureFrame(texture) = nodes.content(slot) {
            let binding = shop.textures.admit(texture, shop.builder).binding;
            if role != Role::Withheld && binding != Binding::SHARED {
                self.add(outer, shot, ItemKind::Capture(binding), Some(Area::ALL)).reads = Some(Area::ALL);
                self.all[outer.group as usize].has_readers = true;
            }
            return Scope { is_muted: true, ..outer };
        }
        // Each row of a tile layer starts anew.
        if let Some(group) = self.mask_group(slot, first_group).filter(|_| role == Role::Withheld) {
            return Scope { group, clip: Area::ALL, is_muted: false };
        }

        let mut group = Group::new(Subject::Node(slot), shot);
        let (alpha, mode, is_inside) = nodes.finish(slot);
        (group.opacity, group.blending) = (
            if is_inside { alpha } else { alpha * take.stream.alpha() },
            Blending::new(mode, effects.custom_blend),
        );
        group.opacity = if group.opacity > 0.0 { group.opacity } else { 0.0 };
        let (cached, treatment) = (nodes.cached_picture(slot), Treatment::of(group.subject, take));
        let (pixel_from_local, clip) = self.place_frames(&mut group, slot, effects, cached.is_some(), take);
        let outer = Scope { clip: outer.clip.within(&clip), ..outer };
        if role == Role::Enclosed {
            if group.turned_clip.is_none() {
                self.idle.extend((!treatment.is_empty()).then_some(group));
                return outer;
            }
            (group.opacity, group.blending) = (1.0, Blending::NORMAL);
        }
        shop.graph.adds_light |= group.blending.is_light || effects.custom_blend.is_some();

        let is_bare = role == Role::Isolated
            && treatment.is_empty()
            && group.turned_clip.is_none()
            && effects.custom_blend.is_none();
        let is_one_quad = cached.is_some() && is_bare && !mode.isolates() && shop.optimisations.fold;
        let look =
            if is_one_quad { (group.opacity, mode) } else { (1.0, quadrille_scene::BlendMode::Normal) };
        let inner = match role {
            _ if is_one_quad => outer,
            Role::Withheld => {
                self.mask_groups.resize(self.mask_groups.len().max(slot as usize + 1), 0);
                self.mask_groups[slot as usize] = self.all.len() as u32;
                Scope { clip, ..self.open(group, None) }
            }
            _ => self.open(group, Some(outer)),
        };
        let Some((texture, area, tint)) = cached else { return inner };
        let frame = Frame::new(&pixel_from_local, Some(area));
        let lone = Lone::stretched(
            texture,
            &frame.pixel_from_point,
            (tint.with_w(look.0), look.1),
            shop.textures,
            shop.builder,
        );
        shop.graph.lones.push(lone);
        let lones = shop.graph.lones.len() - 1..shop.graph.lones.len();
        self.add(inner, shot, ItemKind::Quads(None, lones), Some(lone.bounds(shop.textures)));
        Scope { is_muted: true, ..self.open(Group::new(Subject::Cached, shot), None) }
    }

    /// Gives a node's group such frames as it needs. Returns its map to pixels, and what an upright clip leaves.
    #[inline]
    fn place_frames(
        &mut self,
        group: &mut Group,
        slot: u32,
        effects: &Effects,
        is_cached: bool,
        take: &Take<'_>,
    ) -> (DAffine2, Area) {
        group.masking = effects.mask.as_ref().map_or(Masking::None, |_| Masking::Texture);
        if need_frame(&effects.screen_filters) {
            group.frames[1] = Frame::new(
                &DAffine2::from_scale(glam::DVec2::splat(take.scale)),
                Some(take.camera.view().viewport),
            );
        }
        let has_stencil = matches!(effects.mask, Some(Mask { source: MaskSource::Texture(_), .. }));
        if !(need_frame(&effects.filters) || has_stencil || is_cached || effects.clip.is_some()) {
            return (DAffine2::ZERO, Area::ALL);
        }
        let pixel_from_local = take.stream.pixel_from_local(take.nodes, slot);
        let area = (has_stencil || effects.filters.uses_box()).then(|| take.nodes.frame_box(slot)).flatten();
        group.frames[0] = Frame::new(&pixel_from_local, area);
        let Some(clip) = effects.clip.map(|clip| Frame::new(&pixel_from_local, Some(clip))) else {
            return (pixel_from_local, Area::ALL);
        };
        if !clip.is_upright() {
            group.turned_clip = Some(self.turned_clips.len() as u32);
            self.turned_clips.push(clip);
        }
        (pixel_from_local, clip.area())
    }

    #[inline]
    fn open(&mut self, mut group: Group, outer: Option<Scope>) -> Scope {
        let index = self.all.len() as u32;
        if let Some(outer) = outer {
            group.place = Some((outer.group, self.items.len() as u32));
            self.add(outer, group.shot, ItemKind::Group(index), None);
        }
        self.all.push(group);
        Scope { group: index, clip: Area::ALL, is_muted: false }
    }

    #[inline]
    fn add(&mut self, scope: Scope, shot: u32, kind: ItemKind, bounds: Option<Area>) -> &mut Item {
        let (index, group) = (self.items.len() as u32, &mut self.all[scope.group as usize]);
        match std::mem::replace(&mut group.last_item, index) {
            NONE => group.first_item = index,
            last => self.items[last as usize].next = index,
        }
        let bounds = bounds.map(|bounds| bounds.within(&scope.clip));
        if let (Some(bounds), ItemKind::Quads(..)) = (&bounds, &kind) {
            group.content = group.content.union(bounds);
        }
        self.items.push_mut(Item { next: NONE, shot, kind, clip: scope.clip, bounds, reads: None })
    }

    fn fill(&mut self, color: Color, scope: Scope, shot: u32) {
        if color.a > 0 {
            self.add(scope, shot, ItemKind::Fill(color), Some(Area::ALL));
        }
    }

    /// Returns an empty stretch at its end.
    #[inline]
    fn add_stretch(
        &mut self,
        stretch: Stretch,
        scope: Scope,
        take: &Take<'_>,
        shop: &mut Workshop<'_>,
    ) -> Stretch {
        let (rest, first) = (stretch.rest(), shop.graph.lones.len());
        if stretch.is_empty() || scope.is_muted {
            return rest;
        }
        let bounds = match self.all[scope.group as usize].subject {
            Subject::Node(_) if stretch.inserts.is_empty() && stretch.quads.len() <= MOST_LONES => {
                let mut bounds = Area::NONE;
                for quad in stretch.quads.clone() {
                    bounds = bounds
                        .union(&shop.graph.lones.push_mut(take.stream.lone(quad)).bounds(shop.textures));
                }
                Some(bounds)
            }
            Subject::Node(_) => Some(take.stream.bounds_of(&stretch, take.nodes, shop.textures)),
            _ => None,
        };
        self.add(scope, take.index, ItemKind::Quads(Some(stretch), first..shop.graph.lones.len()), bounds);
        rest
    }

    fn mask_group(&self, slot: u32, first_group: usize) -> Option<u32> {
        let index = *self.mask_groups.get(slot as usize)?;
        let group = self.all.get(index as usize).filter(|_| index as usize >= first_group)?;
        (group.subject == Subject::Node(slot) && group.place.is_none()).then_some(index)
    }

    fn find_mask(
        &self,
        index: usize,
        take: &Take<'_>,
        first_group: usize,
        shop: &mut Workshop<'_>,
    ) -> Masking {
        let Some(source) = Treatment::of(self.all[index].subject, take).mask.and_then(Mask::source_node)
        else {
            return Masking::Texture;
        };
        if !take.nodes.contains(source) {
            return Masking::None;
        }
        let group = self.mask_group(source.slot(), first_group);
        if group.is_none() && !take.nodes.is_within(source.slot(), take.display.root()) {
            shop.builder.report(PlanError::MaskOffStage);
        }
        Masking::Group(group)
    }

    fn find_bounds(&mut self, shots: Shots<'_>) {
        for index in (1..self.all.len()).rev() {
            let group = &mut self.all[index];
            let treatment = Treatment::of(group.subject, &shots.take(group.shot));
            let filtered = follow(treatment.filters, &group.frames[0], Way::Forward, group.content);
            group.bounds = follow(
                treatment.screen_filters,
                &group.frames[1],
                Way::Forward,
                filtered.within(&group.viewport),
            );
            if let (Some((parent, item)), bounds) = (group.place, group.bounds) {
                let content = &mut self.all[parent as usize].content;
                *content = content.union(&bounds.within(&self.items[item as usize].clip));
            }
        }
    }

    fn find_needs(&mut self, shots: Shots<'_>, limit: &Area) {
        for index in 1..self.all.len() {
            let (group, take) = (&self.all[index], shots.take(self.all[index].shot));
            let treatment = Treatment::of(group.subject, &take);
            let need = match group.place {
                _ if group.subject == Subject::Cached => continue,
                Some((parent, item)) => {
                    let ring = IVec2::splat(i32::from(parent != 0));
                    self.all[parent as usize].content_need.grown(ring).within(&self.items[item as usize].clip)
                }
                None => take.stream.seen_area().within(limit),
            };
            let unmasked = match group.masking {
                Masking::Group(mask) if treatment.mask.is_some_and(|mask| !mask.invert) => {
                    mask.map_or(Area::NONE, |mask| self.all[mask as usize].bounds)
                }
                _ => Area::ALL,
            };
            let shown = if group.opacity > 0.0 { group.bounds.within(&need) } else { Area::NONE };
            let wanted = group.demand(&treatment, shown, &unmasked).within(&group.content).within(limit);
            let is_small = group.content.size().max_element() <= SMALL && !wanted.is_empty();
            let reach_of =
                |filters, frame: &Frame| if frame.is_none() { None } else { backdrop_reach(filters, frame) };
            let reach = reach_of(treatment.filters, &group.frames[0])
                .max(reach_of(treatment.screen_filters, &group.frames[1]))
                .map(|reach| shown.union(&wanted).grown(IVec2::splat(reach + 1)));
            let reads = reach.or(group.blending.function.map(|_| shown)).filter(|_| !shown.is_empty());
            let (place, bounds) = (group.place, if group.blending.is_unbounded { need } else { shown });

            let group = &mut self.all[index];
            (group.need, group.content_need) = (need, if is_small { group.content } else { wanted });
            if let Some((parent, item)) = place {
                let item = &mut self.items[item as usize];
                (item.bounds, item.reads) = (Some(bounds), reads);
                self.all[parent as usize].has_readers |= reads.is_some();
            }
        }
    }
}

/// How much of each channel of a mask's picture counts, and what is added to that.
pub(super) fn mask_weights(mask: &Mask, tint: Vec4) -> [Vec4; 2] {
    const LUMA: Vec4 = Vec4::new(0.2125, 0.7154, 0.0721, 0.0);
    let weights = tint * if mask.channel == quadrille_scene::MaskChannel::Luminance { LUMA } else { Vec4::W };
    if mask.invert { [-weights, Vec4::ONE] } else { [weights, Vec4::ZERO] }
}
