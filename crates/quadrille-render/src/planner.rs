//! Plans a frame in two steps. First every camera's stream is brought up to date, which decides
//! all that is uploaded. Then the passes are laid out: each render target before whatever shows it,
//! and the surface last, so that no target is left and entered again.

use glam::{DVec2, UVec2, uvec2};
use quadrille_scene::display::Display;
use quadrille_scene::{Camera, CameraId, Color, Scene, Texture};

use crate::builder::Builder;
use crate::canvas::{Canvas, FrameData};
use crate::plan::{FramePlan, Limits, Load, Pipeline, Region, Target, TextureId};
use crate::pool::Pool;
use crate::stream::Stream;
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
    /// The render targets that this frame has yet to draw.
    waiting: Vec<Binding>,
    stats: FrameStats,
}

struct CameraStream {
    camera: CameraId,
    idle_frames: u32,
    stream: Stream,
}

/// A camera that draws in this frame.
struct Shot {
    camera: usize,
    stream: usize,
    /// `None` for the surface.
    target: Option<Binding>,
    /// `None` if none of its viewport is on the target.
    scissor: Option<Region>,
}

impl Planner {
    /// A planner for a device that holds nothing yet.
    pub fn new(limits: Limits) -> Self {
        Self {
            builder: Builder::new(limits),
            data: FrameData::default(),
            pool: Pool::default(),
            textures: Textures::new(limits.texture_size),
            streams: Vec::new(),
            #[cfg(feature = "particles")]
            layer_copies: Default::default(),
            shots: Vec::new(),
            waiting: Vec::new(),
            stats: FrameStats::default(),
        }
    }

    /// Every pipeline that a plan can ask for.
    pub fn pipelines() -> impl Iterator<Item = Pipeline> {
        let pipelines = sprites::pipelines().chain(canvas::PIPELINES).chain([SHRINK_PIPELINE]);
        #[cfg(feature = "tiles")]
        let pipelines = pipelines.chain(crate::tiles::pipelines());
        #[cfg(feature = "particles")]
        let pipelines = pipelines.chain(crate::timed::pipelines());
        pipelines
    }

    /// Plans a frame of the scene's shown stage. The device must run every plan, in order.
    pub fn plan(&mut self, scene: &mut Scene, surface: &Surface) -> &FramePlan {
        let size = uvec2(surface.width, surface.height);
        let view_size = size.as_dvec2() / surface.pixel_ratio;
        scene.set_view_size(view_size.x, view_size.y);
        let mut display = scene.display();

        self.builder.begin();
        self.textures.sweep(&mut self.builder);
        self.retire_streams();
        self.shots.clear();
        for camera in 0..display.cameras().len() {
            self.prepare(&mut display, camera, size, surface.pixel_ratio);
        }
        #[cfg(feature = "particles")]
        self.layer_copies.retire(&display, IDLE_FRAMES, &mut self.builder);
        self.textures.flush(&mut self.builder);

        self.draw_targets(&display);
        self.draw_surface(&display, surface, size);
        self.data.end_frame(&mut self.builder);
        self.pool.end_frame(&mut self.builder);
        self.stats = self.builder.plan.stats(self.builder.gpu_bytes());
        &self.builder.plan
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

    fn prepare(&mut self, display: &mut Display<'_>, index: usize, surface_size: UVec2, pixel_ratio: f64) {
        let (id, camera) = &display.cameras()[index];
        let (target, size, scale) = match camera.target() {
            _ if !camera.visible => return,
            None => (None, surface_size, pixel_ratio),
            Some(texture) => match self.textures.admit(texture, &mut self.builder).binding {
                Binding::SHARED => return,
                binding => (Some(binding), texture.source().size(), texture.resolution()),
            },
        };
        let stream = self.streams.iter().position(|entry| entry.camera == *id).unwrap_or_else(|| {
            self.streams.push(CameraStream { camera: *id, idle_frames: 0, stream: Stream::default() });
            self.streams.len() - 1
        });
        let scissor = scissor_of(camera, size, scale);
        self.shots.push(Shot { camera: index, stream, target, scissor });
        self.streams[stream].idle_frames = 0;
        self.streams[stream].stream.update(display, index, scale, &mut self.textures, &mut self.builder);
        #[cfg(feature = "particles")]
        self.streams[stream].stream.animate(
            display,
            &mut self.layer_copies,
            &mut self.textures,
            &mut self.builder,
        );
    }

    fn draw_targets(&mut self, display: &Display<'_>) {
        for target in self.shots.iter().filter_map(|shot| shot.target) {
            if !self.waiting.contains(&target) {
                self.waiting.push(target);
            }
        }
        self.clear_blank_targets(|planner, target| !planner.waiting.contains(&target));
        while !self.waiting.is_empty() {
            let is_ready = |&target: &Binding| {
                let is_awaited = |read: Binding| read != target && self.waiting.contains(&read);
                !self.streams_into(Some(target)).any(|stream| stream.reads(&is_awaited))
            };
            // Among targets that show one another, the first sees the others as they last were.
            let ready = self.waiting.iter().position(is_ready);
            if ready.is_none() {
                self.clear_blank_targets(|_, _| true);
            }
            let will_change = if ready.is_some() { self.waiting.as_slice() } else { &[] };
            self.textures.draw_levels(will_change, &mut self.builder, &mut self.data, &mut self.pool);

            let target = self.waiting.remove(ready.unwrap_or(0));
            #[cfg(feature = "tiles")]
            self.paint_tiles(display, Some(target));
            let may_glow = self.may_glow(Some(target));
            if let Some((texture, size)) = self.textures.texture(target) {
                let mut canvas = Canvas::begin(
                    "render target",
                    Target::Layer(texture, 0),
                    size,
                    CLEAR,
                    &mut self.builder,
                    &mut self.data,
                );
                canvas.may_glow = may_glow;
                draw_shots(&self.shots, Some(target), display, &self.streams, &self.textures, &mut canvas);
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

    fn draw_surface(&mut self, display: &Display<'_>, surface: &Surface, size: UVec2) {
        #[cfg(feature = "tiles")]
        self.paint_tiles(display, None);
        let is_opaque = !surface.transparent;
        let may_glow = !is_opaque && self.may_glow(None);
        let picture = may_glow.then(|| self.pool.borrow(size, &mut self.builder));

        let target = picture.map_or(Target::Surface, |picture| Target::Layer(picture, 0));
        let load = if is_opaque { Load::Clear([0.0, 0.0, 0.0, 1.0]) } else { CLEAR };
        let mut canvas = Canvas::begin("scene", target, size, load, &mut self.builder, &mut self.data);
        (canvas.is_opaque, canvas.may_glow) = (is_opaque, may_glow);
        canvas.fill(surface.background);
        draw_shots(&self.shots, None, display, &self.streams, &self.textures, &mut canvas);
        if let Some(picture) = picture {
            Canvas::begin("present", Target::Surface, size, CLEAR, &mut self.builder, &mut self.data)
                .present(picture);
        }
    }

    /// Paints the pictures of the tile layers that are about to be drawn into a target.
    #[cfg(feature = "tiles")]
    fn paint_tiles(&mut self, display: &Display<'_>, target: Option<Binding>) {
        let Self { textures, builder, data, pool, .. } = self;
        let mut studio = crate::tiles::Studio { textures, builder, data, pool };
        for shot in self.shots.iter().filter(|shot| shot.target == target) {
            self.streams[shot.stream].stream.paint(display.nodes(), &mut studio);
        }
    }

    /// Whether light may be added to a target, directly or by way of another.
    fn may_glow(&self, target: Option<Binding>) -> bool {
        self.streams_into(target).any(|stream| {
            stream.adds_light() || stream.reads(&|read| Some(read) != target && self.textures.glows(read))
        })
    }

    fn streams_into(&self, target: Option<Binding>) -> impl Iterator<Item = &Stream> {
        self.shots
            .iter()
            .filter(move |shot| shot.target == target)
            .map(|shot| &self.streams[shot.stream].stream)
    }
}

fn draw_shots(
    shots: &[Shot],
    target: Option<Binding>,
    display: &Display<'_>,
    streams: &[CameraStream],
    textures: &Textures,
    canvas: &mut Canvas<'_>,
) {
    for shot in shots.iter().filter(|shot| shot.target == target) {
        let (camera, Some(scissor)) = (&display.cameras()[shot.camera].1, shot.scissor) else { continue };
        canvas.scissor = scissor;
        canvas.fill(camera.background);
        streams[shot.stream].stream.draw(textures, canvas);
        camera.overlays().for_each(|color| canvas.fill(color));
    }
}

fn scissor_of(camera: &Camera, size: UVec2, scale: f64) -> Option<Region> {
    let Some(viewport) = camera.viewport else { return Some(Region::at(UVec2::ZERO, size)) };
    let to_pixel = |corner: DVec2| (corner * scale + 0.5).as_uvec2().min(size);
    let (low, high) = (to_pixel(viewport.min), to_pixel(viewport.max));
    (viewport.has_area() && low.cmplt(high).all()).then(|| Region::at(low, high - low))
}
