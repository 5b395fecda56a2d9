//! The compositor: filters, masks, clips and the blend modes that read what is behind them.
//!
//! On a phone the dear thing is leaving a render target, whatever is drawn meanwhile. So nothing here draws as it
//! walks the tree. All of a target's work is first laid out as data, and only then put in order:
//!
//! 1. [`groups`] reads the cameras' streams as a tree of pictures, and finds the pixels of each that are needed.
//! 2. [`assembly`] takes each picture through a [`chain`] of filters, which makes a [`graph`] of cells and jobs.
//! 3. [`sheets`] packs the cells of each step into one texture, and [`fingerprint`] finds those that are unchanged.
//! 4. [`passes`] records the rest, one pass for each step. The target's own is last.
//!
//! Two hundred glowing sprites are then five passes, as one is. Only reading a backdrop enters a target twice, and
//! readers that do not overlap do so together ([`waves`]).
//!
//! Every picture is upright and in the target's own pixels, moved by whole ones. Drawing a node into a texture of
//! its own size and shape, as other renderers do, would resample it twice and share nothing.

mod area;
mod assembly;
mod blending;
mod blur;
mod chain;
mod filters;
mod fingerprint;
mod graph;
mod groups;
mod inputs;
mod join;
mod lone;
mod passes;
mod segment;
mod sheets;
mod sort;
mod treatment;
mod waves;

use glam::{IVec2, UVec2, Vec4};
use quadrille_scene::Camera;
use quadrille_scene::display::Reach;

pub(crate) use area::Area;
use assembly::{Assembler, Assembly};
use chain::{Bench, Workshop};
pub(crate) use fingerprint::Fingerprint;
use graph::{Graph, Origin, Work};
use groups::{Group, Groups};
use inputs::Inputs;
use join::Shaders;
pub(crate) use lone::Lone;
use passes::{Passes, Recorder};
use sheets::Sheets;
use treatment::Treatment;

use crate::builder::Builder;
use crate::plan::{Region, Target};
use crate::shader::ShaderId;
use crate::shots::Shots;
use crate::studio::Studio;
use crate::textures::{Binding, Textures};

/// What lies further than this many pixels outside a view leaves no mark on it.
const FARTHEST_REACH: u32 = 1024;
/// A target that has had no effects for this many frames gives back what they used.
const IDLE_FRAMES: u32 = 60;

/// What the compositor and the lights do to save work. None changes the picture, and tests turn each off to prove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Optimisations {
    /// Offscreen work comes before the pass that shows it, rather than in the middle.
    pub hoist: bool,
    /// Small pictures share textures and passes.
    pub share_sheets: bool,
    /// Their quads share draws.
    pub gather: bool,
    /// A plain sprite is filtered straight from its texture.
    pub fold: bool,
    /// Sprites that look alike share the blur behind their glows.
    pub share_halos: bool,
    /// Runs of filters are one shader.
    pub fuse: bool,
    /// Nodes that read their backdrops and do not overlap leave the target once between them.
    pub share_splits: bool,
    /// A pixel looks only at the lights that come near it.
    #[cfg(feature = "lighting")]
    pub bin_lights: bool,
    /// The bytes of textures in which unchanged pictures are kept from frame to frame. 64 MiB by default.
    pub reuse_bytes: u64,
    /// For tests: fills textures with magenta before each use, so that reading what was not drawn shows.
    pub poison: bool,
}

impl Default for Optimisations {
    fn default() -> Self {
        Self {
            hoist: true,
            share_sheets: true,
            gather: true,
            fold: true,
            share_halos: true,
            fuse: true,
            share_splits: true,
            #[cfg(feature = "lighting")]
            bin_lights: true,
            reuse_bytes: 64 << 20,
            poison: false,
        }
    }
}

/// The target that some cameras draw into.
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub label: &'static str,
    /// `None` for the surface.
    pub binding: Option<Binding>,
    pub size: UVec2,
    /// What it is cleared to, unless it keeps what it holds.
    pub ground: Option<Vec4>,
    pub is_opaque: bool,
    pub can_be_read: bool,
    pub may_glow: bool,
}

/// Plans the effects of every target of one device.
#[derive(Default)]
pub(crate) struct Compositor {
    pub optimisations: Optimisations,
    shaders: Shaders,
    bench: Bench,
    groups: Groups,
    assembly: Assembly,
    prints: Vec<Fingerprint>,
    /// One for each target that has effects, in the order that they are prepared in.
    compositions: Vec<Composition>,
    used: usize,
    budget: u64,
}

#[derive(Default)]
struct Composition {
    graph: Graph,
    sheets: Sheets,
    passes: Passes,
    /// All that the graph was made from.
    inputs: Inputs,
    /// For how many frames that has been the same, and then no texture has changed either.
    still_frames: u32,
    texture_version: u64,
    /// What its sheets took of the budget.
    kept_bytes: u64,
    idle_frames: u32,
}

/// Names one target's work for the rest of the frame.
#[derive(Clone, Copy)]
pub(crate) struct Ticket(usize);

impl Compositor {
    pub fn begin_frame(&mut self) {
        (self.used, self.budget) = (0, self.optimisations.reuse_bytes);
    }

    /// Lays out the work of a target, if it has any effects. This comes before the textures are flushed.
    pub fn prepare(
        &mut self,
        shots: Shots<'_>,
        root: &Root,
        textures: &mut Textures,
        builder: &mut Builder,
    ) -> Option<Ticket> {
        let has_effects = |(shot, _)| {
            let take = shots.take(shot);
            !take.stream.cuts().is_empty() || !Treatment::of_camera(take.camera).is_empty()
        };
        if !shots.scissors().any(has_effects) {
            return None;
        }
        self.used += 1;
        self.compositions.resize_with(self.compositions.len().max(self.used), Composition::default);
        let Self { optimisations, shaders, bench, groups, assembly, .. } = self;
        let Composition { graph, inputs, still_frames, idle_frames, .. } =
            &mut self.compositions[self.used - 1];
        // What has missed a frame may have lost its textures.
        let is_stale = std::mem::take(idle_frames) > 1;
        #[cfg(feature = "shading")]
        let is_stale = is_stale || graph.time.is_some_and(|time| time != shots.display.time());
        if !inputs.update(shots, root, optimisations) && !is_stale {
            return Some(Ticket(self.used - 1));
        }
        *still_frames = 0;
        bench.halos.clear();
        let whole = Area::of_size(root.size);
        // A cell has a rim, and at each level of a blur it may round up to one more texel.
        let room = (IVec2::splat(builder.limits.texture_size as i32 - 4) - root.size.as_ivec2()) >> 1;
        bench.limit = whole.grown(IVec2::min(room, IVec2::splat(FARTHEST_REACH as i32)));
        shaders.foresee(&[ShaderId::Wipe], builder);
        shaders.foresee_copies(builder);

        graph.clear();
        let shop = &mut Workshop {
            graph,
            bench,
            shaders,
            textures,
            builder,
            optimisations,
            #[cfg(feature = "shading")]
            time: shots.display.time(),
        };
        groups.read(shots, whole, root.is_opaque, shop);
        Assembler { work: assembly, groups, shop, shots, root }.run();
        graph.conclude();
        Some(Ticket(self.used - 1))
    }

    /// Whether its effects may leave colour above alpha, apart from what the streams draw.
    pub fn adds_light(&self, ticket: Ticket) -> bool {
        self.compositions[ticket.0].graph.adds_light
    }

    /// Whether any of its work is drawn on something clear.
    pub fn has_clear_cells(&self, ticket: Ticket) -> bool {
        self.compositions[ticket.0].graph.cells.iter().any(|cell| cell.ground.is_some() && !cell.is_opaque)
    }

    /// Whether it reads any texture for which `test` holds, apart from what the streams do.
    pub fn reads(&self, ticket: Ticket, test: &dyn Fn(Binding) -> bool) -> bool {
        let graph = &self.compositions[ticket.0].graph;
        let is_read = |origin| matches!(origin, Some(Origin::Texture(binding)) if test(binding));
        graph.lones.iter().any(|lone| test(lone.key.binding()))
            || graph.jobs.iter().any(|job| matches!(&job.work, Work::Rectangle(it) if is_read(Some(it.source)) || is_read(it.other)))
    }

    /// Records the passes of a target, once all that it reads is drawn.
    pub fn draw(
        &mut self,
        ticket: Ticket,
        shots: Shots<'_>,
        root: &Root,
        target: Target,
        studio: &mut Studio<'_>,
    ) {
        let Composition { graph, sheets, passes, still_frames, texture_version, kept_bytes, .. } =
            &mut self.compositions[ticket.0];
        let version = studio.textures.latest_version();
        if std::mem::replace(texture_version, version) != version
            || !studio.builder.plan.freed_textures.is_empty()
            || *kept_bytes > self.budget
        {
            *still_frames = 0;
        }
        // The first frame draws what changed, and the second finds what can be kept. Any after those do as it did.
        let is_replay = *still_frames >= 2;
        *still_frames += u32::from(!is_replay);
        if is_replay {
            sheets.stay_in_use();
        } else {
            sheets.pack(&graph.cells, &self.optimisations);
            *kept_bytes = sheets.stock(self.budget, studio.builder);
            fingerprint::find_kept(graph, sheets, shots, studio.textures, &mut self.prints);
        }
        self.budget -= *kept_bytes;
        let recorder = Recorder { graph, sheets, shots, root, target, poisons: self.optimisations.poison };
        if !is_replay {
            passes.list(&recorder, studio);
        }
        passes.record(&recorder, studio);
        #[cfg(feature = "painting")]
        recorder.ask_for_samples(studio.builder);
    }

    /// Gives back all that it holds, and so keeps no picture.
    #[cfg(feature = "user-shaders")]
    pub fn forget(&mut self, builder: &mut Builder) {
        self.compositions.iter_mut().for_each(|composition| composition.idle_frames = IDLE_FRAMES);
        self.end_frame(builder);
    }

    pub fn end_frame(&mut self, builder: &mut Builder) {
        self.compositions.retain_mut(|composition| {
            composition.idle_frames += 1;
            let is_spent = composition.idle_frames > IDLE_FRAMES;
            composition.sheets.retire(is_spent, builder);
            if is_spent {
                composition.passes.free(builder);
            }
            !is_spent
        });
    }
}

/// How many pixels past a camera's viewport anything can lie that leaves a mark within it.
pub(crate) fn margin(reach: Reach, camera: &Camera, scissor: Option<Region>, size: UVec2, scale: f64) -> f64 {
    // While a blur grows, the camera looks further only now and then.
    const STEP: f64 = 32.0;
    let (treatment, whole) = (Treatment::of_camera(camera), Area::of_size(size));
    let own = scissor.filter(|_| !treatment.is_empty()).map(Area::from).map_or(0, |viewport| {
        let needed =
            Group::of_camera(camera, 0, viewport, whole, scale).demand(&treatment, whole, &Area::ALL);
        (viewport.min - needed.min).max(needed.max - viewport.max).max_element().max(0)
    });
    let zoom = (camera.stretch * camera.zoom).abs().max_element().max(1.0);
    (((f64::from(own) + (reach.world * zoom + reach.screen) * scale) / STEP).ceil() * STEP)
        .min(FARTHEST_REACH.into())
}
