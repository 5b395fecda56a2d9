//! GPU layers and particles: quads that the vertex shader works out from the clock.
//!
//! Each has a *record* in a table, written when it is made or edited. What records share is in a second
//! table, the *catalog*. A draw lists only the numbers of records, so culling and ordering rewrite four
//! bytes apiece, and a draw can run on from one emitter into the next.

mod births;
mod catalog;
mod emitters;
mod layer_copy;
mod layers;
mod listing;
mod roster;
mod styles;
mod tracks;

use std::ops::Range;

use glam::{DAffine2, Vec4};
use quadrille_scene::display::{Display, Lookout};
use quadrille_scene::{BlendMode, Color, NodeId};

use emitters::Emitters;
pub(crate) use layer_copy::LayerCopies;
use layers::Layers;

use crate::builder::Builder;
use crate::canvas::Canvas;
use crate::plan::{BufferSlice, Pipeline, TextureId};
use crate::shader::ShaderId;
use crate::sprites::{Key, Lens, LightBits, pipelines_of};
use crate::textures::{Binding, Sampled, Textures};

/// Each can draw all that those before it can, as the sprites' tiers can.
const MEMBER_SHADERS: [ShaderId; 4] =
    [ShaderId::MemberPlain, ShaderId::MemberSmooth, ShaderId::MemberMinified, ShaderId::MemberTinted];
const PARTICLE_SHADERS: [ShaderId; 4] =
    [ShaderId::ParticlePlain, ShaderId::ParticleShrunk, ShaderId::ParticleSmooth, ShaderId::ParticleTinted];

/// `NONE` in the shaders.
const NONE: u32 = u32::MAX;
/// The entries in the catalog's head for a style or an emitter.
const HEAD_ENTRIES: usize = 3;

pub(crate) fn pipelines() -> impl Iterator<Item = Pipeline> {
    pipelines_of(&MEMBER_SHADERS).chain(pipelines_of(&PARTICLE_SHADERS))
}

/// A node as one camera sees it.
pub(crate) struct Sighting {
    pub node: NodeId,
    pub pixel_from_local: DAffine2,
    pub lookout: Lookout,
    pub color: Color,
    pub blend: BlendMode,
    pub snaps: bool,
    pub light_bits: LightBits,
}

impl Sighting {
    pub fn can_be_drawn(&self) -> bool {
        let Lookout { region, displacement } = self.lookout;
        let corners = [region.min, region.max, displacement.x_axis, displacement.y_axis];
        let numbers =
            corners.into_iter().flat_map(|pair| pair.to_array()).chain(self.pixel_from_local.to_cols_array());
        self.color.a > 0 && numbers.into_iter().all(|number| number.abs() < 1e15)
    }

    fn lens(&self) -> Lens {
        Lens::new(&self.pixel_from_local.matrix2)
    }
}

/// Where a node comes among its stream's inserts.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub index: usize,
    /// Whether nothing else of the stream's is drawn between the last such node and this one.
    pub adjoins: bool,
}

/// What the draws of one layer, or of all of a stream's emitters, bind.
#[derive(Clone, Copy, Default)]
struct Props {
    records: Option<TextureId>,
    catalog: Option<TextureId>,
    first_head: usize,
    /// The rest of `View` in the shaders, for a layer.
    layer: Option<[Vec4; 6]>,
}

/// Instances that are drawn together.
struct Call {
    turn: usize,
    key: Key,
    /// How lights treat those that are lit.
    light_bits: LightBits,
    instances: Range<usize>,
    /// Both are `None` for emitters' shared ids and tables, which have no ids until all are written.
    ids: Option<BufferSlice>,
    props: Option<Props>,
}

/// One camera's GPU layers and emitters.
#[derive(Default)]
pub(crate) struct Timed {
    layers: Layers,
    emitters: Emitters,
    /// In drawing order.
    calls: Vec<Call>,
    pub adds_light: bool,
}

impl Timed {
    pub fn begin(&mut self, builder: &mut Builder) {
        self.emitters.begin(builder);
        self.calls.clear();
        self.adds_light = false;
    }

    pub fn show(
        &mut self,
        display: &Display<'_>,
        sighting: &Sighting,
        turn: Turn,
        copies: &mut LayerCopies,
        textures: &mut Textures,
        builder: &mut Builder,
    ) {
        let (nodes, slot) = (display.nodes(), sighting.node.slot());
        self.emitters.is_call_open &= turn.adjoins;
        if let Some(layer) = nodes.gpu_layer(slot) {
            let copy = copies.follow(sighting.node, layer, textures, builder);
            self.layers
                .show(layer, copy, sighting, display.time(), textures, builder)
                .call(turn, &mut self.calls);
        } else if let Some(emitter) = nodes.emitter(slot) {
            self.emitters.show(emitter, sighting, turn, &mut self.calls, textures, builder);
        }
        self.adds_light |= sighting.blend == BlendMode::Add;
    }

    pub fn end(&mut self, builder: &mut Builder) {
        self.layers.end(builder);
        let (ids, props) = self.emitters.end(builder);
        for call in &mut self.calls {
            (call.ids, call.props) = (call.ids.or(ids), call.props.or(Some(props)));
        }
    }

    /// Draws what begins with the insert of this index.
    pub fn draw(&self, turn: Option<usize>, textures: &Textures, canvas: &mut Canvas<'_>) {
        let first = self.calls.partition_point(|call| Some(call.turn) < turn);
        self.calls[first..]
            .iter()
            .take_while(|call| Some(call.turn) == turn)
            .for_each(|call| _ = call.draw(textures, canvas));
    }

    pub fn reads(&self, test: &dyn Fn(Binding) -> bool) -> bool {
        self.calls.iter().any(|call| test(call.key.binding()))
    }

    pub fn free(&mut self, builder: &mut Builder) {
        self.layers.free(builder);
        self.emitters.free(builder);
    }
}

impl Call {
    /// Takes on further instances that follow its own, if it can.
    fn absorb(&mut self, next: &Self) -> bool {
        let are_lit_alike =
            !(self.light_bits.is_lit() && next.light_bits.is_lit()) || self.light_bits == next.light_bits;
        let can_share = self.ids.is_none() && self.key.can_share_with(next.key) && are_lit_alike;
        if can_share {
            (self.key, self.instances.end) = (self.key.with(next.key), next.instances.end);
            self.light_bits = if next.light_bits.is_lit() { next.light_bits } else { self.light_bits };
        }
        can_share
    }

    fn draw(&self, textures: &Textures, canvas: &mut Canvas<'_>) -> Option<()> {
        let (ids, props, binding) = (self.ids?, self.props?, self.key.binding());
        let Sampled { uniforms: [sizes, extra, shift], textures: [source, levels, frames] } =
            textures.sampled(binding, canvas)?;
        let bound = [source, levels, Some(frames?), Some(props.records?), Some(props.catalog?)];
        let mut uniforms = [Vec4::ZERO; 10];
        uniforms[..3].copy_from_slice(&[
            sizes,
            extra.with_z(props.first_head as f32).with_w(binding.0 as f32),
            shift,
        ]);
        uniforms[3..9].copy_from_slice(&props.layer.unwrap_or_default());
        let shaders = if props.layer.is_some() { &MEMBER_SHADERS } else { &PARTICLE_SHADERS };
        let draw = |pipeline, instances: Range<usize>, canvas: &mut Canvas<'_>| {
            let first = BufferSlice { offset: ids.offset + instances.start as u32 * 4, ..ids };
            let mut uniforms = uniforms;
            uniforms[2].z = instances.len() as f32;
            #[cfg(feature = "lighting")]
            if self.key.is_lit() {
                let (exposure, bits) = (if props.layer.is_some() { 9 } else { 3 }, self.light_bits.0);
                uniforms[exposure] = Vec4::new((bits >> 16) as f32, (bits & 0xffff) as f32, 0.0, 0.0);
                return canvas.draw_lit(
                    pipeline,
                    &uniforms[..=exposure],
                    bound,
                    [Some(first), None],
                    instances.len() as u32,
                );
            }
            canvas.draw(pipeline, &uniforms, bound, [Some(first), None], instances.len() as u32);
        };
        canvas.blend(self.key.pipeline_among(shaders), shaders[3], self.instances.clone(), Some, draw);
        Some(())
    }
}
