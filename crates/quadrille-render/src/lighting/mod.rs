//! One camera's lights.
//!
//! Lit nodes are drawn once, in their usual order and batches, by shaders that add up the lights of each pixel's *bin*. A
//! buffer of light would be cheaper where lit art overlaps, but it has one normal for each pixel, so it cannot light
//! translucent art or honour layers, and it leaves the target.
//!
//! Each frame in which anything changed goes through these steps, and stops at the first that finds nothing new:
//!
//! 1. The lights in view become [`Lamp`]s.
//! 2. Those that cast shadows have their [`Masks`] brought up to date, in one pass before the camera's own.
//! 3. All are written into [`Bins`].

mod atlas;
mod bins;
mod casters;
mod glow;
mod lamp;
mod masks;
mod rehearsal;
mod shaders;
mod sheet;
mod vantage;

use std::ops::BitOr;

use glam::{DVec2, Vec4};
use quadrille_scene::display::{Display, Nodes, Revision, Space};
use quadrille_scene::{CameraId, NodeId};

use bins::Bins;
use lamp::Lamp;
use masks::Masks;
pub(crate) use rehearsal::pipelines_for;
pub(crate) use shaders::{Features, lit_host, with_features};
pub(crate) use vantage::Lookout;
use vantage::Vantage;

use crate::builder::Builder;
use crate::canvas::{Canvas, premultiplied};
use crate::plan::{BUILT_IN_SLOTS, BufferSlice, INSTANCE_SLOTS, Pipeline, TextureId};
use crate::studio::Studio;

/// `Lighting` in the shaders.
type Settings = [Vec4; 4];

/// What a lit draw takes from its camera's lights.
#[derive(Clone, Copy)]
pub(crate) struct Lights {
    pub features: Features,
    /// The table, and the masks.
    pub textures: [Option<TextureId>; 2],
    settings: Settings,
}

#[derive(Default)]
pub(crate) struct Lighting {
    seen: Revision,
    /// What the bins were written for.
    written_for: Option<(Lookout, Vec4, bool)>,
    vantages: Vec<Vantage>,
    lamps: Vec<Lamp>,
    last_lamps: Vec<Lamp>,
    masks: Masks,
    bins: Bins,
    /// All that it has ever needed, so that a light coming and going does not change shaders.
    pub features: Features,
    newest_fixture: Option<NodeId>,
    /// The last frame in which any light changed.
    pub stamp: u64,
}

impl Lighting {
    pub fn update(
        &mut self,
        display: &mut Display<'_>,
        camera: CameraId,
        (lookout, is_binned): (Lookout, bool),
        center_of: &dyn Fn(&Space, &Nodes) -> DVec2,
        builder: &mut Builder,
    ) {
        let (since, ambient) = (display.catch_up(&mut self.seen), premultiplied(display.ambient_light()));
        let settings = Some((lookout, ambient, is_binned));
        let mut has_changed = std::mem::replace(&mut self.written_for, settings) != settings;
        has_changed |= self.masks.begin_frame();
        if !has_changed && since == self.seen {
            return;
        }
        // Otherwise a shader would be compiled in the middle of play, when the first of a kind came into view.
        self.features = display
            .new_lights(&mut self.newest_fixture)
            .map(Features::of_light)
            .fold(self.features, BitOr::bitor);
        vantage::survey(display, camera, center_of, &mut self.vantages);
        std::mem::swap(&mut self.lamps, &mut self.last_lamps);
        lamp::gather(display, &self.vantages, &lookout, &mut self.lamps);
        has_changed |= self.masks.update(display, since, &self.vantages, &lookout, &mut self.lamps, builder);
        if has_changed || self.lamps != self.last_lamps {
            self.features |= self.bins.write(&self.lamps, &lookout, ambient, is_binned, builder);
            self.stamp = builder.frame;
        }
    }

    /// Records the pass that draws the shadows that changed.
    pub fn paint(&mut self, studio: &mut Studio<'_>) {
        self.masks.paint(studio);
    }

    /// `further` is what the textures need.
    pub fn lights(&self, further: Features) -> Option<Lights> {
        self.written_for.map(|_| Lights {
            features: self.features | further,
            textures: [self.bins.table.texture(), self.masks.texture()],
            settings: self.bins.settings,
        })
    }

    /// Has every shadow drawn again.
    pub fn forget(&mut self) {
        self.written_for = None;
        self.masks.forget();
    }

    pub fn free(&mut self, builder: &mut Builder) {
        if self.masks.texture().is_some() {
            self.bins.table.free(builder);
            self.masks.free(builder);
            *self = Self { features: self.features, ..Self::default() };
        }
    }
}

impl Canvas<'_> {
    /// As [`draw`](Self::draw), with the lit form of the shader.
    pub fn draw_lit(
        &mut self,
        pipeline: Pipeline,
        uniforms: &[Vec4],
        textures: [Option<TextureId>; BUILT_IN_SLOTS],
        buffers: [Option<BufferSlice>; INSTANCE_SLOTS],
        instances: u32,
    ) {
        let Some(lights) = self.lights else { return };
        let (mut all, len) = ([Vec4::ZERO; 16], uniforms.len() + lights.settings.len());
        all[..uniforms.len()].copy_from_slice(uniforms);
        all[uniforms.len()..len].copy_from_slice(&lights.settings);
        let pipeline = Pipeline { shader: with_features(pipeline.shader, lights.features), ..pipeline };
        self.draw(pipeline, &all[..len], textures, buffers, instances);
        self.bind_from(crate::plan::LIGHT_SLOT, &lights.textures);
    }
}
