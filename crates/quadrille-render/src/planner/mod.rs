//! Plans a frame in two steps. First every camera's stream is brought up to date, which decides
//! all that is uploaded. Then the passes are laid out: paintings, then each render target before
//! whatever shows it, and the surface last, so that no target is left and entered again.

#[cfg(feature = "externs")]
mod externs;
#[cfg(feature = "painting")]
mod painting;
#[cfg(feature = "procedural")]
mod procedural;
#[cfg(feature = "user-shaders")]
mod rehearsal;

use glam::{UVec2, Vec4, uvec2};
use quadrille_scene::display::Display;
use quadrille_scene::{Color, Scene, Texture};

use crate::builder::Builder;
use crate::canvas::{Canvas, FrameData, premultiplied};
#[cfg(feature = "effects")]
use crate::effects::{Compositor, Optimisations, Root, Ticket};
use crate::plan::{FramePlan, Limits, Load, Pipeline, Target, TextureId};
use crate::pool::Pool;
use crate::shots::{CameraStream, Shot, Shots, scissor_of};
use crate::stream::Stream;
#[cfg(any(feature = "tiles", feature = "effects"))]
use crate::studio::Studio;
use crate::textures::{Binding, SHRINK_PIPELINE, Textures};
use crate::{FrameStats, PlanError, canvas, sprites};

/// The stream of a camera that has not drawn for this many frames is freed.
const IDLE_FRAMES: u32 = 60;
const CLEAR: Load = Load::Clear([0.0; 4]);

/// What a frame is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Device pixels across.
    pub width: u32,
    /// Device pixels down.
    pub height: u32,
    /// Device pixels to one of the scene's units.
    pub pixel_ratio: f64,
    /// Whether what lies behind the surface shows through it.
    pub transparent: bool,
    /// Fills the surface before any camera draws.
    pub background: Color,
}

/// Plans the frames of one device.
pub struct Planner {
    builder: Builder,
    data: FrameData,
    pool: Pool,
    textures: Textures,
    streams: Vec<CameraStream>,
    #[cfg(feature = "particles")]
    layer_copies: crate::timed::LayerCopies,
    shots: Vec<Shot>,
    sittings: Vec<Sitting>,
    #[cfg(feature = "effects")]
    compositor: Compositor,
    #[cfg(feature = "painting")]
    paintings: Vec<quadrille_scene::display::Painting>,
    #[cfg(feature = "procedural")]
    fills: procedural::Fills,
    /// A number that no other planner has had.
    #[cfg(feature = "painting")]
    device: u64,
    #[cfg(feature = "externs")]
    externs: externs::Externs,
    /// The render targets that this frame has yet to draw.
    waiting: Vec<Binding>,
    /// Whether the passes of the last frames may not have been run.
    #[cfg(feature = "user-shaders")]
    is_in_doubt: bool,
    stats: FrameStats,
}

/// A target's turn to be drawn into, by all of its cameras or by one painting.
#[derive(Clone, Copy)]
struct Sitting {
    /// `None` for the surface.
    target: Option<Binding>,
    size: UVec2,
    /// What it is cleared to, unless it keeps what it holds.
    ground: Option<Vec4>,
    is_opaque: bool,
    is_painting: bool,
    /// Its work in the compositor, if it has any effects.
    #[cfg(feature = "effects")]
    ticket: Option<Ticket>,
}

/// The surface's sitting is the first of a frame.
const SURFACE: usize = 0;

impl Sitting {
    fn new(target: Option<Binding>, size: UVec2) -> Self {
        Self {
            target,
            size,
            ground: Some(Vec4::ZERO),
            is_opaque: false,
            is_painting: false,
            #[cfg(feature = "effects")]
            ticket: None,
        }
    }

    fn label(&self) -> &'static str {
        match self.target {
            None => "scene",
            Some(_) if self.is_painting => "painting",
            Some(_) => "render target",
        }
    }

    #[cfg(feature = "effects")]
    fn root(&self, may_glow: bool) -> Root {
        let Self { target: binding, size, ground, is_opaque, .. } = *self;
        Root {
            label: self.label(),
            binding,
            size,
            ground,
            is_opaque,
            can_be_read: binding.is_some(),
            may_glow,
        }
    }
}

impl Planner {
    /// A planner for a device that holds nothing yet.
    pub fn new(limits: Limits) -> Self {
        #[cfg(feature = "painting")]
        static PLANNERS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        Self {
            builder: Builder::new(limits),
            data: FrameData::default(),
            pool: Pool::default(),
            textures: Textures::new(limits.texture_size),
            streams: Vec::new(),
            #[cfg(feature = "particles")]
            layer_copies: Default::default(),
            shots: Vec::new(),
            sittings: Vec::new(),
            #[cfg(feature = "effects")]
            compositor: Compositor::default(),
            #[cfg(feature = "painting")]
            paintings: Vec::new(),
            #[cfg(feature = "procedural")]
            fills: Default::default(),
            #[cfg(feature = "painting")]
            device: PLANNERS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1,
            #[cfg(feature = "externs")]
            externs: Default::default(),
            waiting: Vec::new(),
            #[cfg(feature = "user-shaders")]
            is_in_doubt: false,
            stats: FrameStats::default(),
        }
    }

    /// Every pipeline that a plan can ask for, but for those of effects, which it asks to have compiled, and those of lights.
    pub fn pipelines() -> impl Iterator<Item = Pipeline> {
        let pipelines = sprites::pipelines().chain(canvas::PIPELINES).chain([SHRINK_PIPELINE]);
        #[cfg(feature = "tiles")]
        let pipelines = pipelines.chain(crate::tiles::pipelines());
        #[cfg(feature = "particles")]
        let pipelines = pipelines.chain(crate::timed::pipelines());
        #[cfg(feature = "meshes")]
        let pipelines = pipelines.chain(crate::meshes::pipelines());
        #[cfg(feature = "lighting")]
        let pipelines = pipelines.chain(sprites::pipelines_of(&[crate::shader::ShaderId::PointLight; 4]));
        pipelines
    }

    /// Plans a frame of the scene's shown stage. The device must run every plan, in order.
    pub fn plan(&mut self, scene: &mut Scene, surface: &Surface) -> &FramePlan {
        let size = uvec2(surface.width, surface.height);
        let view_size = size.as_dvec2() / surface.pixel_ratio;
        scene.set_view_size(view_size.x, view_size.y);
        #[cfg(feature = "painting")]
        scene.take_paintings(
            Some((surface.pixel_ratio, self.device, self.builder.limits.texture_size)),
            &mut self.paintings,
        );
        #[cfg(feature = "externs")]
        self.fit_externs(scene, Some((size, surface.pixel_ratio)));
        let mut display = scene.display();

        self.begin();
        let (ground, is_opaque) = (premultiplied(surface.background), !surface.transparent);
        let ground = Some(if is_opaque { ground.with_w(1.0) } else { ground });
        self.sittings.push(Sitting { ground, is_opaque, ..Sitting::new(None, size) });
        for camera in 0..display.cameras().len() {
            self.prepare_camera(&mut display, camera, surface.pixel_ratio);
        }
        #[cfg(feature = "effects")]
        (0..self.sittings.len()).for_each(|sitting| self.compose(&display, sitting));
        #[cfg(feature = "painting")]
        self.prepare_paintings();
        #[cfg(feature = "procedural")]
        self.prepare_fills(&display);
        #[cfg(feature = "particles")]
        self.layer_copies.retire(&display, IDLE_FRAMES, &mut self.builder);
        self.textures.flush(&mut self.builder);
        #[cfg(feature = "externs")]
        self.list_externs();

        #[cfg(feature = "painting")]
        self.draw_paintings();
        self.draw_targets(&display);
        self.draw_surface(&display);
        self.end(scene)
    }

    /// Changes what the compositor does to save work.
    #[cfg(feature = "effects")]
    pub fn optimisations_mut(&mut self) -> &mut Optimisations {
        &mut self.compositor.optimisations
    }

    /// Has the next frame draw again the filtered pictures and smaller levels that it would have kept. A browser drops
    /// all the passes of a frame that has one invalid pipeline.
    #[cfg(feature = "user-shaders")]
    pub fn doubt_last_frames(&mut self) {
        self.is_in_doubt = true;
    }

    /// The plan of the last frame. It prints as one line for each transfer, pass and draw.
    pub fn last_plan(&self) -> &FramePlan {
        &self.builder.plan
    }

    /// The work in the last frame.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Why something was left out of a frame, if anything was since this was last called.
    pub fn take_error(&mut self) -> Option<PlanError> {
        self.builder.error.take()
    }

    /// What the oldest read that has not been answered for is for. This is to be called as each comes back.
    #[cfg(feature = "painting")]
    pub fn take_awaited_sample(&mut self) -> Option<crate::AwaitedSample> {
        self.builder.samples.take_oldest()
    }

    /// Where a render target lies on the device, once a frame has drawn into it or shown it.
    pub fn render_texture(&self, texture: &Texture) -> Option<TextureId> {
        self.textures.render_target(texture)
    }

    fn retire_streams(&mut self) {
        self.streams.retain_mut(|entry| {
            entry.idle_frames += 1;
            if entry.idle_frames > IDLE_FRAMES {
                entry.stream.free(&mut self.builder);
            }
            entry.idle_frames <= IDLE_FRAMES
        });
    }

    fn begin(&mut self) {
        self.builder.begin();
        self.textures.sweep(&mut self.builder);
        #[cfg(feature = "user-shaders")]
        if std::mem::take(&mut self.is_in_doubt) {
            self.compositor.forget(&mut self.builder);
            self.textures.forget_levels(&mut self.builder);
            #[cfg(feature = "procedural")]
            self.fills.forget();
            #[cfg(feature = "lighting")]
            self.streams.iter_mut().for_each(|entry| entry.stream.lighting.forget());
        }
        self.retire_streams();
        self.shots.clear();
        self.sittings.clear();
        #[cfg(feature = "effects")]
        self.compositor.begin_frame();
    }

    #[cfg_attr(not(feature = "painting"), expect(unused_variables, reason = "it has lent no paintings"))]
    fn end(&mut self, scene: &mut Scene) -> &FramePlan {
        #[cfg(feature = "procedural")]
        self.fills.take_back(&mut self.paintings);
        #[cfg(feature = "painting")]
        scene.return_paintings(&mut self.paintings, |camera| {
            if let Some(entry) = self.streams.iter_mut().find(|entry| entry.camera == camera) {
                entry.idle_frames = IDLE_FRAMES;
            }
        });
        #[cfg(feature = "effects")]
        self.compositor.end_frame(&mut self.builder);
        self.data.end_frame(&mut self.builder);
        self.pool.end_frame(&mut self.builder);
        self.stats = self.builder.plan.stats(self.builder.gpu_bytes());
        &self.builder.plan
    }

    fn prepare_camera(&mut self, display: &mut Display<'_>, index: usize, pixel_ratio: f64) {
        let camera = &display.cameras()[index].1;
        let (sitting, scale) = match camera.target() {
            _ if !camera.visible => return,
            None => (SURFACE, pixel_ratio),
            Some(texture) => match self.textures.admit(texture, &mut self.builder).binding {
                Binding::SHARED => return,
                binding => {
                    let known = self.sittings.iter().position(|sitting| sitting.target == Some(binding));
                    self.sittings.extend(
                        known.is_none().then(|| Sitting::new(Some(binding), texture.source().size())),
                    );
                    (known.unwrap_or(self.sittings.len() - 1), texture.resolution())
                }
            },
        };
        self.prepare_shot(display, index, sitting, scale);
    }

    /// `scale` is the target's pixels to a unit.
    fn prepare_shot(&mut self, display: &mut Display<'_>, index: usize, sitting: usize, scale: f64) {
        let (id, camera) = &display.cameras()[index];
        let stream = self.streams.iter().position(|entry| entry.camera == *id).unwrap_or_else(|| {
            self.streams.push(CameraStream { camera: *id, idle_frames: 0, stream: Stream::default() });
            self.streams.len() - 1
        });
        let size = self.sittings[sitting].size;
        let scissor = scissor_of(camera, size, scale);
        let margin = cfg_select! {
            feature = "effects" => crate::effects::margin(display.reach(), camera, scissor, size, scale),
            _ => 0.0,
        };
        self.shots.push(Shot {
            camera: index,
            stream,
            sitting,
            scissor,
            #[cfg(feature = "effects")]
            scale,
        });
        self.streams[stream].idle_frames = 0;
        let Self { textures, builder, streams, .. } = self;
        #[cfg(feature = "effects")]
        let transfers = builder.plan.transfers.len();
        let stream = &mut streams[stream].stream;
        stream.update(display, index, (scale, margin), textures, builder);
        #[cfg(feature = "particles")]
        stream.animate(display, &mut self.layer_copies, textures, builder);
        #[cfg(feature = "lighting")]
        stream.illuminate(display, index, self.compositor.optimisations.bin_lights, builder);
        #[cfg(feature = "effects")]
        if builder.plan.transfers.len() > transfers {
            stream.stamps.uploaded = builder.frame;
        }
    }

    #[cfg(feature = "effects")]
    fn compose(&mut self, display: &Display<'_>, sitting: usize) {
        let (shots, root) = (
            Shots { display, all: &self.shots, streams: &self.streams, sitting },
            self.sittings[sitting].root(false),
        );
        self.sittings[sitting].ticket =
            self.compositor.prepare(shots, &root, &mut self.textures, &mut self.builder);
    }

    fn draw_targets(&mut self, display: &Display<'_>) {
        self.waiting.extend(
            self.sittings.iter().filter(|sitting| !sitting.is_painting).filter_map(|sitting| sitting.target),
        );
        self.clear_blank_targets(|planner, target| !planner.waiting.contains(&target));
        while !self.waiting.is_empty() {
            let sitting_of = |planner: &Self, target| {
                planner.sittings.iter().position(|sitting| sitting.target == Some(target)).unwrap_or_default()
            };
            let is_ready = |&target: &Binding| {
                !self.reads(display, sitting_of(self, target), &|read| {
                    read != target && self.waiting.contains(&read)
                })
            };
            // Among targets that show one another, the first sees the others as they last were.
            let ready = self.waiting.iter().position(is_ready);
            if ready.is_none() {
                self.clear_blank_targets(|_, _| true);
            }
            let will_change = if ready.is_some() { self.waiting.as_slice() } else { &[] };
            self.textures.draw_levels(will_change, &mut self.builder, &mut self.data, &mut self.pool);

            let target = self.waiting.remove(ready.unwrap_or(0));
            let sitting = sitting_of(self, target);
            if let (Some((texture, _)), may_glow) =
                (self.textures.texture(target), self.may_glow(display, sitting))
            {
                self.draw_sitting(display, sitting, Target::Layer(texture, 0), may_glow);
                self.textures.redrawn(target, may_glow);
            }
        }
        self.textures.draw_levels(&[], &mut self.builder, &mut self.data, &mut self.pool);
    }

    fn clear_blank_targets(&mut self, is_due: impl Fn(&Self, Binding) -> bool) {
        while let Some(&target) = self.textures.blank.iter().find(|&&target| is_due(self, target)) {
            if let Some((texture, size)) = self.textures.texture(target) {
                Canvas::begin(
                    "clear",
                    Target::Layer(texture, 0),
                    size,
                    CLEAR,
                    &mut self.builder,
                    &mut self.data,
                );
            }
            self.textures.redrawn(target, false);
        }
    }

    fn draw_surface(&mut self, display: &Display<'_>) {
        let Sitting { size, is_opaque, .. } = self.sittings[SURFACE];
        let may_glow = !is_opaque && self.may_glow(display, SURFACE);
        let picture = may_glow.then(|| self.pool.borrow(size, &mut self.builder));
        self.draw_sitting(
            display,
            SURFACE,
            picture.map_or(Target::Surface, |picture| Target::Layer(picture, 0)),
            may_glow,
        );
        if let Some(picture) = picture {
            Canvas::begin("present", Target::Surface, size, CLEAR, &mut self.builder, &mut self.data)
                .present(picture);
        }
    }

    fn draw_sitting(&mut self, display: &Display<'_>, index: usize, target: Target, may_glow: bool) {
        let sitting = self.sittings[index];
        // An opaque target has no need to know, but the pictures that are drawn for it do.
        #[cfg(feature = "effects")]
        let root = sitting.root(
            may_glow
                || sitting.is_opaque
                    && sitting.ticket.is_some_and(|ticket| {
                        self.compositor.has_clear_cells(ticket) && self.may_glow(display, index)
                    }),
        );
        let Self { textures, builder, data, .. } = self;
        #[cfg(feature = "tiles")]
        for shot in self.shots.iter().filter(|shot| shot.sitting == index) {
            let studio = &mut Studio { textures, builder, data, pool: &mut self.pool };
            self.streams[shot.stream].stream.paint(display.nodes(), studio);
        }
        let shots = Shots { display, all: &self.shots, streams: &self.streams, sitting: index };
        #[cfg(feature = "effects")]
        if let Some(ticket) = sitting.ticket {
            let studio = &mut Studio { textures, builder, data, pool: &mut self.pool };
            return self.compositor.draw(ticket, shots, &root, target, studio);
        }
        let load = sitting.ground.map_or(Load::Keep, |ground| Load::Clear(ground.into()));
        let mut canvas = Canvas::begin(sitting.label(), target, sitting.size, load, builder, data);
        (canvas.is_opaque, canvas.may_glow) = (sitting.is_opaque, may_glow);
        shots.draw(textures, &mut canvas);
    }

    /// Whether light may be added in a sitting, directly or by way of another target.
    fn may_glow(&self, display: &Display<'_>, sitting: usize) -> bool {
        #[cfg(feature = "effects")]
        if self.sittings[sitting].ticket.is_some_and(|ticket| self.compositor.adds_light(ticket)) {
            return true;
        }
        let own = self.sittings[sitting].target;
        self.shots_of(display, sitting).streams().any(Stream::adds_light)
            || self.reads(display, sitting, &|read| Some(read) != own && self.textures.glows(read))
    }

    /// Whether a sitting reads any texture for which `test` holds.
    fn reads(&self, display: &Display<'_>, sitting: usize, test: &dyn Fn(Binding) -> bool) -> bool {
        #[cfg(feature = "user-shaders")]
        let test = &|binding| self.textures.coats.reads_of(binding).any(test);
        #[cfg(feature = "effects")]
        if self.sittings[sitting].ticket.is_some_and(|ticket| self.compositor.reads(ticket, test)) {
            return true;
        }
        self.shots_of(display, sitting).streams().any(|stream| stream.reads(test))
    }

    fn shots_of<'a>(&'a self, display: &'a Display<'_>, sitting: usize) -> Shots<'a> {
        Shots { display, all: &self.shots, streams: &self.streams, sitting }
    }
}
