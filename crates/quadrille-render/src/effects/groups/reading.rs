//! Makes groups from the cuts in each camera's stream.

use glam::{DAffine2, Vec4};
use quadrille_scene::display::{Effects, NONE, Nodes, Role};
use quadrille_scene::{BlendMode, Color, Mask, MaskSource, Rect, Texture};

use super::{Group, Groups, Item, ItemKind, Masking, Subject};
use crate::PlanError;
use crate::effects::area::{Area, Frame};
use crate::effects::blending::Blending;
use crate::effects::chain::Workshop;
use crate::effects::filters::need_frame;
use crate::effects::lone::Lone;
use crate::effects::treatment::Treatment;
use crate::shots::{Shots, Take};
use crate::stream::Stretch;
#[cfg(feature = "painting")]
use crate::textures::Binding;

/// The quads of a stretch no longer than this are copied out of their stream, to be drawn with those of other cells.
const MOST_LONES: usize = 16;

/// Where the next things of a stream belong.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    group: u32,
    clip: Area,
    /// Whether they are left out.
    is_muted: bool,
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
                #[cfg(feature = "shading")]
                let is_solid =
                    is_solid && !(camera.filters.have_programs() || camera.screen_filters.have_programs());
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
        #[cfg(feature = "painting")]
        if let quadrille_scene::Content::CaptureFrame(texture) = nodes.content(slot) {
            let binding = shop.textures.admit(texture, shop.builder).binding;
            if role != Role::Withheld && binding != Binding::SHARED {
                self.add(outer, shot, ItemKind::Capture(binding), Some(Area::ALL)).reads = Some(Area::ALL);
                self.all[outer.group as usize].has_readers = true;
            }
            return Scope { is_muted: true, ..outer };
        }
        // Each sorted row of a tile layer is a cut of its own, and joins the first unless it can be treated alone.
        let is_whole = role == Role::Withheld
            || role == Role::Isolated
                && has_rows(nodes, slot)
                && !is_divisible(effects, nodes.finish(slot).1);
        if let Some(group) = self.last_group(slot, first_group).filter(|_| is_whole) {
            return Scope { group, clip: Area::ALL, is_muted: false };
        }

        let mut group = Group::new(Subject::Node(slot), shot);
        let (alpha, mode, is_inside) = nodes.finish(slot);
        (group.opacity, group.blending) = (
            if is_inside { alpha } else { alpha * take.stream.alpha() },
            Blending::new(mode, effects.custom_blend),
        );
        group.opacity = if group.opacity > 0.0 { group.opacity } else { 0.0 };
        let cached: Option<(&Texture, Rect, Vec4)> = cfg_select! {
            feature = "painting" => nodes.cached_picture(slot),
            _ => None,
        };
        let treatment = Treatment::of(group.subject, take);
        let (pixel_from_local, clip) = self.place_frames(&mut group, slot, effects, cached.is_some(), take);
        let outer = Scope { clip: outer.clip.within(&clip), ..outer };
        if role == Role::Enclosed {
            if group.turned_clip.is_none() {
                self.idle.extend((!treatment.is_empty()).then_some(group));
                return outer;
            }
            // What it holds has its alpha and its mode already. On clear pixels multiplying and screening only draw,
            // so the picture then does that in its turn. Erasing must be told to.
            let mode = if mode == BlendMode::Add { BlendMode::Normal } else { mode };
            (group.opacity, group.blending, group.defers_erasing) =
                (1.0, Blending::new(mode, None), mode == BlendMode::Erase);
        }
        shop.graph.adds_light |= group.blending.is_light || effects.custom_blend.is_some();

        let is_bare = role == Role::Isolated
            && treatment.is_empty()
            && group.turned_clip.is_none()
            && effects.custom_blend.is_none();
        let is_one_quad = cached.is_some() && is_bare && !mode.isolates() && shop.optimisations.fold;
        let look = if is_one_quad { (group.opacity, mode) } else { (1.0, BlendMode::Normal) };
        if is_whole {
            self.last_groups.resize(self.last_groups.len().max(slot as usize + 1), 0);
            self.last_groups[slot as usize] = self.all.len() as u32;
        }
        let inner = match role {
            _ if is_one_quad => outer,
            Role::Withheld => self.open(Group { clip, ..group }, None),
            _ => self.open(group, Some(outer)),
        };
        let Some((texture, area, tint)) = cached else { return inner };
        let frame = Frame::new(&pixel_from_local, Some(area)).snapped_if(take.camera.snap_to_pixels);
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
        group.frames[0] = Frame::new(&pixel_from_local, area).snapped_if(take.camera.snap_to_pixels);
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

    fn last_group(&self, slot: u32, first_group: usize) -> Option<u32> {
        let index = *self.last_groups.get(slot as usize)?;
        let group = self.all.get(index as usize).filter(|_| index as usize >= first_group)?;
        (group.subject == Subject::Node(slot)).then_some(index)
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
        let group = self
            .last_group(source.slot(), first_group)
            .filter(|&group| self.all[group as usize].place.is_none());
        if group.is_none() && !take.nodes.is_within(source.slot(), take.display.root()) {
            shop.builder.report(PlanError::MaskOffStage);
        }
        Masking::Group(group)
    }
}

#[cfg_attr(not(feature = "tiles"), expect(unused_variables, reason = "no node has"))]
fn has_rows(nodes: &Nodes, slot: u32) -> bool {
    cfg_select! {
        feature = "tiles" => nodes.tile_layer(slot).is_some_and(|layer| layer.sorts_rows()),
        _ => false,
    }
}

/// Whether an isolated node can be drawn a part at a time.
fn is_divisible(effects: &Effects, mode: BlendMode) -> bool {
    effects.filters.are_per_pixel()
        && effects.screen_filters.are_per_pixel()
        && !effects.is_isolated
        && !mode.isolates()
}
