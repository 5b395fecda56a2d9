//! Turns groups into a graph. It goes in the order of drawing, making each group just before the one that shows
//! it, on a stack of its own so that nesting has no limit.

use glam::{DVec2, IVec2, Mat2, UVec2, Vec2, Vec4};
use quadrille_scene::display::NONE;

use super::Root;
use super::area::Area;
use super::blending::Blending;
use super::blur::{Blurring, FINE, Gaussian};
use super::chain::{Backdrop, Chain, Picture, Workshop, ringed};
use super::graph::{Home, Origin, View, Work};
use super::groups::{Group, Groups, ItemKind, Masking, Progress, Subject};
use super::treatment::{Treatment, treat};
use super::waves::Waves;
use crate::PlanError;
use crate::shots::Shots;
use crate::textures::Binding;

/// A group whose items are being drawn.
#[derive(Clone, Copy)]
struct Level {
    group: u32,
    /// Its part of the queue, from the next item on. It has none until its mask is ready.
    start: usize,
    next: Option<usize>,
    visit: u32,
    wave: u32,
    is_opaque: bool,
    backdrop: Option<Backdrop>,
}

#[derive(Default)]
pub(super) struct Assembly {
    levels: Vec<Level>,
    /// Each level's items in turn. Each is its wave, above its number.
    queue: Vec<u64>,
    waves: Waves,
}

pub(super) struct Assembler<'a, 'w> {
    pub work: &'a mut Assembly,
    pub groups: &'a mut Groups,
    pub shop: &'a mut Workshop<'w>,
    pub shots: Shots<'a>,
    pub root: &'a Root,
}

impl Assembler<'_, '_> {
    pub fn run(&mut self) {
        self.push(0);
        while let Some(&level) = self.work.levels.last() {
            match level.next {
                None => self.begin(level),
                Some(next) if next == self.work.queue.len() => self.end(level),
                Some(next) => self.place(level, next),
            }
        }
        while let Some(group) = self.groups.idle.pop() {
            let nothing = Picture::new(NOWHERE, Area::NONE);
            let treatment = Treatment::of(group.subject, &self.shots.take(group.shot));
            let mut chain =
                Chain::new(self.shop, nothing, group.blending.state, group.subject == Subject::Camera);
            treat(&group, &treatment, None, self.groups, &mut chain);
            chain.finish(0, &Area::NONE, &Blending::NORMAL, 0.0);
        }
    }

    #[inline]
    fn push(&mut self, group: u32) {
        self.groups.all[group as usize].progress = Progress::Begun;
        let start = self.work.queue.len();
        self.work.levels.push(Level {
            group,
            start,
            next: None,
            visit: NONE,
            wave: 0,
            is_opaque: false,
            backdrop: None,
        });
    }

    fn begin(&mut self, mut level: Level) {
        let group = &self.groups.all[level.group as usize];
        if let Masking::Group(Some(mask)) = group.masking
            && !self.is_ready(mask)
        {
            if self.groups.all[mask as usize].progress == Progress::Waiting {
                return self.push(mask);
            }
            self.shop.builder.report(PlanError::MaskCycle);
            self.groups.all[level.group as usize].masking = Masking::None;
        }
        if self.is_sprite_ready(level.group) {
            self.work.levels.pop();
            return;
        }

        let group = &self.groups.all[level.group as usize];
        let area =
            if level.group == 0 { group.content_need } else { ringed(&group.content, &group.content_need) };
        let is_grounded = level.group == 0
            || group.subject == Subject::Camera && self.root.is_opaque && self.is_first(group);
        let ground = if is_grounded { self.root.ground } else { Some(Vec4::ZERO) };
        level.is_opaque = is_grounded && self.root.is_opaque;
        let last_wave = self.queue_items(level.group, area);
        // The surface cannot be read, so all but the last wave are drawn in a stand-in.
        let is_target = level.group == 0 && (last_wave == 0 || self.root.can_be_read);
        level.visit = self.shop.graph.open(if is_target { Home::Target } else { Home::Sheet }, area, ground);
        let cell = self.shop.graph.cell_of(level.visit);
        (cell.is_opaque, cell.defers_erasing) =
            (level.is_opaque, self.groups.all[level.group as usize].defers_erasing);
        self.update(Level { next: Some(level.start), ..level });
    }

    /// Whether a group's contents are drawn. A plain sprite needs no drawing, unless it waits for its mask.
    #[inline]
    fn is_ready(&mut self, index: u32) -> bool {
        let group = &self.groups.all[index as usize];
        match (group.progress, group.masking) {
            (Progress::Waiting, Masking::None | Masking::Texture) => self.is_sprite_ready(index),
            (progress, _) => progress == Progress::Drawn,
        }
    }

    #[inline]
    fn is_sprite_ready(&mut self, index: u32) -> bool {
        let sprite = self.sprite_of(&self.groups.all[index as usize]);
        let group = &mut self.groups.all[index as usize];
        group.sprite = sprite;
        let Some((view, tint)) = sprite.filter(|_| self.shop.optimisations.fold) else { return false };
        let picture = Picture { tint, has_rim: false, ..Picture::new(view, group.content) };
        self.conclude(index, picture);
        true
    }

    fn is_first(&self, group: &Group) -> bool {
        self.shots.scissors().next().is_some_and(|(shot, _)| shot == group.shot)
    }

    /// The texture and tint of a group that is one plain quad, all of it.
    #[inline]
    fn sprite_of(&self, group: &Group) -> Option<(View, Vec4)> {
        let item = self.groups.items.get(group.first_item as usize).filter(|item| item.next == NONE)?;
        match (&item.kind, group.subject) {
            (ItemKind::Quads(_, lones), Subject::Node(_))
                if lones.len() == 1 && item.clip == Area::ALL && !group.content.is_empty() =>
            {
                self.shop.graph.lones[lones.start].direct(self.shop.textures)
            }
            _ => None,
        }
    }

    /// Returns the last wave.
    fn queue_items(&mut self, group: u32, area: Area) -> u32 {
        let (Assembly { queue, waves, .. }, group) = (&mut *self.work, &self.groups.all[group as usize]);
        let (start, mut next, mut last_wave, switches) =
            (queue.len(), group.first_item, 0, self.shop.optimisations);
        let shares = group.has_readers && switches.share_splits && switches.hoist;
        if shares {
            waves.begin(area);
        }
        while let Some(item) = self.groups.items.get(next as usize) {
            let wave = if shares {
                let take = self.shots.take(item.shot);
                let bounds = item.bounds.unwrap_or_else(|| match &item.kind {
                    ItemKind::Quads(Some(stretch), _) => {
                        take.stream.bounds_of(stretch, take.nodes, self.shop.textures)
                    }
                    _ => Area::ALL,
                });
                waves.next(
                    &item.reads.unwrap_or(Area::NONE).union(&bounds.within(&item.clip)),
                    item.reads.is_some(),
                )
            } else {
                last_wave
                    + u32::from(
                        item.reads.is_some() || !switches.hoist && matches!(item.kind, ItemKind::Group(_)),
                    )
            };
            queue.push(u64::from(wave) << 32 | u64::from(next));
            (next, last_wave) = (item.next, last_wave.max(wave));
        }
        if shares {
            super::sort::sort(&mut queue[start..]);
        }
        last_wave
    }

    #[inline]
    fn update(&mut self, level: Level) {
        if let Some(top) = self.work.levels.last_mut() {
            *top = level;
        }
    }

    fn place(&mut self, mut level: Level, next: usize) {
        let (wave, index) = ((self.work.queue[next] >> 32) as u32, self.work.queue[next] as u32 as usize);
        if wave != level.wave {
            level = self.next_wave(level, wave);
            self.update(level);
        }
        let (graph, item) = (&mut *self.shop.graph, &self.groups.items[index]);
        let (shot, scissor) = (item.shot, item.clip.within(&graph.cell_of(level.visit).area));
        graph.postpone(level.visit);
        match &item.kind {
            _ if scissor.within(&item.bounds.unwrap_or(Area::ALL)).is_empty() => {}
            ItemKind::Quads(stretch, lones) => {
                let fits =
                    scissor.encloses(&graph.lones[lones.clone()].iter().fold(Area::NONE, |all, lone| {
                        all.union(&if lone.key.multiplies() {
                            Area::ALL
                        } else {
                            lone.bounds(self.shop.textures)
                        })
                    }));
                // A lit quad finds its lights by where it lies in its stream.
                #[cfg(feature = "lighting")]
                let fits = fits && !graph.lones[lones.clone()].iter().any(|lone| lone.key.is_lit());
                let gathers = !lones.is_empty()
                    && fits
                    && self.shop.optimisations.gather
                    && !graph.cell_of(level.visit).defers_erasing;
                graph.add(
                    level.visit,
                    match stretch {
                        Some(stretch) if !gathers => Work::Stream { shot, stretch: stretch.clone(), scissor },
                        _ => {
                            Work::Lones { shot, lones: lones.clone(), scissor: (!gathers).then_some(scissor) }
                        }
                    },
                );
            }
            ItemKind::Fill(color) => graph.fill(level.visit, *color, scissor),
            &ItemKind::Group(group) => {
                if !self.is_ready(group) {
                    return self.push(group);
                }
                self.composite(group, &level, &scissor);
            }
            &ItemKind::Capture(binding) if cfg!(feature = "painting") => self.capture(binding, shot, &level),
            ItemKind::Capture(_) => {}
        }
        if let Some(top) = self.work.levels.last_mut() {
            top.next = Some(next + 1);
        }
    }

    fn next_wave(&mut self, level: Level, wave: u32) -> Level {
        let graph = &mut *self.shop.graph;
        let (view, cell) = (graph.leave(level.visit, false), graph.visits[level.visit as usize].cell);
        let (area, home) = (graph.cells[cell as usize].area, graph.cells[cell as usize].home);
        if !self.shop.optimisations.hoist {
            graph.floor = graph.cells[cell as usize].step.max(graph.floor);
        }
        let is_last = self.work.queue.last().is_some_and(|last| (last >> 32) as u32 == wave);
        let is_moving = level.group == 0 && home == Home::Sheet && is_last;
        let visit =
            if is_moving { graph.open(Home::Target, area, self.root.ground) } else { graph.visit(cell) };
        if is_moving {
            graph.cell_of(visit).is_opaque = level.is_opaque;
            Chain::new(self.shop, Picture::new(view, area), None, true).stretch_into(visit, &area);
        }
        let backdrop = Some(Backdrop { view, area, is_opaque: level.is_opaque, is_target: !is_moving });
        Level { visit, wave, backdrop, ..level }
    }

    fn end(&mut self, level: Level) {
        self.work.queue.truncate(level.start);
        let view = self.shop.graph.leave(level.visit, true);
        self.work.levels.pop();
        self.conclude(level.group, Picture::new(view, self.groups.all[level.group as usize].content));
    }

    /// Notes that a group's contents are `picture`. A mask goes on through its own filters.
    #[inline]
    fn conclude(&mut self, index: u32, mut picture: Picture) {
        let group = &self.groups.all[index as usize];
        if index != 0 && group.place.is_none() {
            let treatment = Treatment::of(group.subject, &self.shots.take(group.shot));
            if !treatment.is_empty() || group.turned_clip.is_some() {
                let mask = self.mask_of(index, &treatment);
                let (group, mut chain) =
                    (&self.groups.all[index as usize], Chain::new(self.shop, picture, None, false));
                treat(group, &treatment, mask, self.groups, &mut chain);
                picture = chain.result();
            }
            picture.crop(&self.groups.all[index as usize].clip);
        }
        let group = &mut self.groups.all[index as usize];
        (group.picture, group.progress) = (Some(picture), Progress::Drawn);
    }

    fn composite(&mut self, index: u32, level: &Level, scissor: &Area) {
        let group = &self.groups.all[index as usize];
        let treatment = Treatment::of(group.subject, &self.shots.take(group.shot));
        let mask = self.mask_of(index, &treatment);
        let group = &self.groups.all[index as usize];
        let Some(picture) = group.picture else { return };
        let is_alone = group.subject == Subject::Camera;
        #[cfg(feature = "procedural")]
        let is_alone = is_alone || self.is_plain_fill(group, &treatment, &picture);
        let mut chain = Chain::new(self.shop, picture, group.blending.state_for(level.is_opaque), is_alone);
        // A node's backdrop ends with the view, however much more its cell holds.
        let viewport = self.shots.take(group.shot).scissor.filter(|_| group.subject != Subject::Camera);
        chain.backdrop = level
            .backdrop
            .map(|all| Backdrop { area: all.area.within(&viewport.map_or(Area::ALL, Area::from)), ..all });
        treat(group, &treatment, mask, self.groups, &mut chain);
        chain.finish(level.visit, scissor, &group.blending, group.opacity);
    }

    /// Whether a shader fills a group and nothing else is done to it, so that its parameters can be uniforms.
    #[cfg(feature = "procedural")]
    fn is_plain_fill(&self, group: &Group, treatment: &Treatment<'_>, picture: &Picture) -> bool {
        let Subject::Node(slot) = group.subject else { return false };
        self.shots.take(group.shot).nodes.effects(slot).is_some_and(|effects| effects.is_filled)
            && matches!(treatment, Treatment { filters: [_], mask: None, screen_filters: [] })
            && (group.opacity, picture.tint, group.blending.is_light) == (1.0, Vec4::ONE, false)
    }

    /// The picture of the node that masks a group, with its opacity in its tint. An inverted one has a rim.
    #[inline]
    fn mask_of(&mut self, index: u32, treatment: &Treatment<'_>) -> Option<Picture> {
        let Masking::Group(Some(mask)) = self.groups.all[index as usize].masking else { return None };
        let mask = &mut self.groups.all[mask as usize];
        let picture = mask.picture.as_mut()?;
        if treatment.mask?.invert {
            let mut chain = Chain::new(self.shop, *picture, None, false);
            chain.need = mask.need;
            *picture = chain.settle();
        }
        Some(Picture { tint: picture.tint * mask.opacity, ..*picture })
    }

    fn capture(&mut self, binding: Binding, shot: u32, level: &Level) {
        let (Some(backdrop), Some(viewport)) =
            (level.backdrop, self.shots.take(shot).scissor.map(Area::from))
        else {
            return;
        };
        let Some((_, size)) =
            self.shop.textures.texture(binding).filter(|_| Some(binding) != self.root.binding)
        else {
            return;
        };
        let mut chain = Chain::new(self.shop, Picture::new(backdrop.view, backdrop.area), None, true);
        chain.picture.view = chain.blur(backdrop.view, &smoothing(viewport, size));
        let visit = chain.shop.graph.open(Home::Capture(binding), Area::of_size(size), None);
        chain.stretch_into(visit, &viewport);
        let graph = &mut *self.shop.graph;
        graph.leave(visit, true);
        graph.floor = graph.visits[visit as usize].step;
        graph.postpone(level.visit);
    }
}

/// What a picture that is never read is read from.
const NOWHERE: View = View {
    origin: Origin::Texture(Binding::SHARED),
    layer: 0.0,
    scale: Vec2::ZERO,
    offset: Vec2::ZERO,
    limits: Vec4::ZERO,
};

/// Keeps pixels from shimmering when they are shrunk to less than half their size, which one read cannot do.
fn smoothing(pixels: Area, size: UVec2) -> Blurring {
    let ratio = pixels.size().as_dvec2() / size.as_dvec2();
    let gaussian = Gaussian::new(
        DVec2::select(ratio.cmpgt(DVec2::splat(2.0)), ratio * 0.4, DVec2::ZERO),
        &Mat2::IDENTITY,
    );
    Blurring { gaussian, least_texels: FINE, input: pixels, output: pixels, anchor: IVec2::ZERO, band: None }
}
