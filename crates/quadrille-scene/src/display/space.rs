use std::hash::{Hash, Hasher};

use glam::{DAffine2, DVec2, Vec4};
use rustc_hash::FxHashMap;

use super::grid::{Filings, Grid};
use super::settle::Settling;
use super::{ChangedWord, View, slots_in};
#[cfg(feature = "lighting")]
use crate::lighting::{Exposure, Fixture};
use crate::node::{Extras, NONE, Nodes};
use crate::{CameraId, Color, Content, Rect};

/// Everything that decides how cameras treat a node. Nodes of one scope share a [`Space`].
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub group: u32,
    /// Whether it is, or lies in, an isolated node. If so a camera's alpha does not reach it.
    pub is_isolated: bool,
    /// Whether such a node lies below its group, whose alpha then does not reach it either.
    pub is_isolated_in_group: bool,
    mooring: Mooring,
    /// The nearest node at or above that is set apart.
    apart: u32,
    hidden_from: Vec<CameraId>,
    #[cfg(feature = "lighting")]
    exposure: Exposure,
    #[cfg(feature = "lighting")]
    fixture: Option<Fixture>,
}

/// How a view moves a scope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mooring {
    scroll_factor: DVec2,
    anchor: Anchor,
}

impl Mooring {
    /// From the world to the units of the surface.
    pub fn screen_from_world(&self, view: &View) -> DAffine2 {
        let factor = self.scroll_factor;
        match self.anchor {
            Anchor::World => view.screen_from_world(factor),
            Anchor::Screen => DAffine2::from_translation(view.viewport.min),
            #[cfg(feature = "tiles")]
            Anchor::Parallax => {
                view.screen_from_world(factor)
                    * DAffine2::from_translation((view.center() - view.scroll) * (1.0 - factor))
            }
        }
    }
}

/// What a scope is placed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Anchor {
    /// The world, scrolled by the view's top left.
    World,
    /// The viewport.
    Screen,
    /// The world, scrolled by the view's middle.
    #[cfg(feature = "tiles")]
    Parallax,
}

impl Default for Scope {
    fn default() -> Self {
        Self::of_group(NONE)
    }
}

impl Scope {
    pub fn of_group(group: u32) -> Self {
        let mooring = Mooring { scroll_factor: DVec2::ONE, anchor: Anchor::World };
        Self {
            group,
            is_isolated: false,
            is_isolated_in_group: false,
            mooring,
            apart: NONE,
            hidden_from: Vec::new(),
            #[cfg(feature = "lighting")]
            exposure: Exposure::default(),
            #[cfg(feature = "lighting")]
            fixture: None,
        }
    }

    /// The scope of a child.
    pub fn narrowed(&self, slot: u32, nodes: &Nodes) -> Self {
        let (body, isolates) = (&nodes.body[slot as usize], nodes.isolates(slot));
        let extras = body.extras();
        let newly_hidden = extras.hidden_from.iter().filter(|camera| !self.hidden_from.contains(camera));
        Self {
            group: self.group,
            is_isolated: self.is_isolated || isolates,
            is_isolated_in_group: self.is_isolated_in_group || isolates,
            mooring: self.moor(extras, matches!(body.content, Content::Stamp(_))),
            apart: if extras.is_apart { slot } else { self.apart },
            hidden_from: self.hidden_from.iter().chain(newly_hidden).copied().collect(),
            #[cfg(feature = "lighting")]
            exposure: nodes.own_exposure(slot).under(self.exposure),
            #[cfg(feature = "lighting")]
            fixture: body.content.fixture(),
        }
    }

    /// The mooring of a child with these properties.
    #[inline]
    pub fn moor(&self, extras: &Extras, on_screen: bool) -> Mooring {
        Mooring {
            scroll_factor: self.mooring.scroll_factor * extras.scroll_factor,
            anchor: match on_screen {
                true => Anchor::Screen,
                #[cfg(feature = "tiles")]
                false if extras.is_parallax => Anchor::Parallax,
                false => self.mooring.anchor,
            },
        }
    }

    #[inline]
    pub fn is_hidden_from(&self, camera: CameraId) -> bool {
        self.hidden_from.contains(&camera)
    }

    /// As much of its group's colour as reaches it.
    #[inline]
    pub fn share_of(&self, color: Vec4) -> Vec4 {
        if self.is_isolated_in_group { color.with_w(1.0) } else { color }
    }

    /// Compares floats by their bits, so that even a NaN finds its space again.
    fn key(&self) -> ([u32; 3], [u64; 2], Anchor, &[CameraId]) {
        (
            [self.group, self.apart, u32::from(self.is_isolated) + u32::from(self.is_isolated_in_group)],
            self.mooring.scroll_factor.to_array().map(f64::to_bits),
            self.mooring.anchor,
            &self.hidden_from,
        )
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(feature = "lighting")]
        if (self.exposure, self.fixture) != (other.exposure, other.fixture) {
            return false;
        }
        self.key() == other.key()
    }
}

impl Eq for Scope {}

impl Hash for Scope {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
        #[cfg(feature = "lighting")]
        (self.exposure, self.fixture).hash(state);
    }
}

/// Nodes that share one coordinate system, which each camera maps to its screen as a whole.
pub struct Space {
    scope: Scope,
    stage: u32,
    serial: u64,
    world: DAffine2,
    color: Color,
    grid: Grid,
    population: u32,
}

impl Space {
    /// Tells this space from others that had its number.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Multiplies everything in it.
    pub fn color(&self) -> Color {
        self.color
    }

    /// From its coordinates to the world's.
    pub fn world(&self) -> &DAffine2 {
        &self.world
    }

    /// From the world to the units of the surface, as a view treats this space.
    pub fn screen_from_world(&self, view: &View) -> DAffine2 {
        self.scope.mooring.screen_from_world(view)
    }

    /// Whether it lies in an isolated node, whose picture takes a camera's alpha in its stead.
    pub fn is_isolated(&self) -> bool {
        self.scope.is_isolated
    }

    /// From what a further scroll factor exceeds one by, to how far that displaces a node in the world.
    #[cfg(feature = "particles")]
    pub fn world_from_lag(&self, view: &View) -> glam::DMat2 {
        let scroll = match self.scope.mooring.anchor {
            Anchor::World => view.scroll,
            Anchor::Screen => DVec2::ZERO,
            #[cfg(feature = "tiles")]
            Anchor::Parallax => view.center(),
        };
        glam::DMat2::from_diagonal(-scroll * self.scope.mooring.scroll_factor)
    }

    /// Whether all of it is, or lies in, a node that a snapping camera follows.
    pub fn is_within(&self, followed: u32, nodes: &Nodes) -> bool {
        self.scope.apart != NONE && nodes.lineage(self.scope.apart).any(|above| above == followed)
    }

    /// How lights treat it.
    #[cfg(feature = "lighting")]
    pub fn exposure(&self) -> Exposure {
        self.scope.exposure
    }

    #[cfg(feature = "lighting")]
    pub(crate) fn fixture(&self) -> Option<Fixture> {
        self.scope.fixture
    }

    #[inline]
    pub(crate) fn is_seen_by(&self, stage: u32, camera: CameraId) -> bool {
        self.stage == stage && !self.scope.is_hidden_from(camera)
    }
}

/// A scene's spaces. One exists for as long as a node is in it.
#[derive(Default)]
pub(crate) struct Spaces {
    by_number: Vec<Option<Space>>,
    numbers: FxHashMap<Scope, u32>,
    free: Vec<u32>,
    created: u64,
    filings: Filings,
    pub(super) settling: Settling,
}

impl Spaces {
    pub fn limit(&self) -> u32 {
        self.by_number.len() as u32
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Space> {
        self.by_number.get(number as usize)?.as_ref()
    }

    /// Moves a node that draws to the space that it now belongs in, if any.
    pub(super) fn place(&mut self, slot: u32, nodes: &mut Nodes) {
        let body = &nodes.body[slot as usize];
        let parent = nodes.branch(nodes.parent(slot)).map(|parent| &parent.inherited);
        let Some(parent) = parent.filter(|parent| parent.shown && body.visible) else {
            return self.leave(slot, nodes);
        };
        let scope = parent.scope.narrowed(slot, nodes);
        let number = self.numbers.get(&scope).copied().unwrap_or_else(|| self.open(scope));
        if nodes.link[slot as usize].space != number {
            self.leave(slot, nodes);
            nodes.link[slot as usize].space = number;
            if let Some(space) = &mut self.by_number[number as usize] {
                space.population += 1;
                space.grid.insert(slot, &mut self.filings);
            }
        }
    }

    pub fn leave(&mut self, slot: u32, nodes: &mut Nodes) {
        let number = std::mem::replace(&mut nodes.link[slot as usize].space, NONE);
        let Some(Some(space)) = self.by_number.get_mut(number as usize) else { return };
        space.grid.remove(slot, &mut self.filings);
        space.population -= 1;
        if space.population == 0 {
            self.numbers.remove(&space.scope);
            self.by_number[number as usize] = None;
            self.free.push(number);
        }
    }

    /// Takes the nodes whose bounds may have changed out of their cells.
    #[inline]
    pub(super) fn disturb(&mut self, word: &ChangedWord, nodes: &Nodes) {
        for slot in slots_in(word.first_slot, self.filings.disturb(word)) {
            if let Some(Some(space)) = self.by_number.get_mut(nodes.link[slot as usize].space as usize) {
                space.grid.remove(slot, &mut self.filings);
                space.grid.insert(slot, &mut self.filings);
            }
        }
    }

    pub(super) fn follow_groups(&mut self, nodes: &mut Nodes) {
        for space in self.by_number.iter_mut().flatten() {
            let (world, color) = nodes.group_world(space.scope.group, &mut self.settling);
            (space.world, space.color) = (world, Color::from_floats(space.scope.share_of(color).into()));
            space.stage = nodes.branch(space.scope.group).map_or(NONE, |group| group.inherited.stage);
        }
    }

    pub(crate) fn find(&mut self, number: u32, region: &Rect, nodes: &Nodes, visit: &mut dyn FnMut(u32)) {
        if let Some(Some(space)) = self.by_number.get_mut(number as usize) {
            space.grid.find(region, nodes, &mut self.filings, visit);
        }
    }

    fn open(&mut self, scope: Scope) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.by_number.push(None);
            self.limit() - 1
        });
        self.created += 1;
        self.numbers.insert(scope.clone(), number);
        self.by_number[number as usize] = Some(Space {
            scope,
            stage: NONE,
            serial: self.created,
            world: DAffine2::IDENTITY,
            color: Color::WHITE,
            grid: Grid::default(),
            population: 0,
        });
        number
    }
}
