//! Records passes and their draws, and the blend states that they use.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec4};
use quadrille_scene::Color;

use crate::builder::Builder;
use crate::mirror::{BufferCopy, Mirror};
use crate::plan::Factor::{Dst, One, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero};
use crate::plan::{
    BUILT_IN_SLOTS, Blend, BufferId, BufferSlice, BufferUsage, Draw, Equation, INSTANCE_SLOTS, Load,
    Operation, Pass, Pipeline, Region, Target, TextureId, UNIFORM_STRIDE,
};
use crate::shader::ShaderId;

const OVER: Equation = Equation::OVER;
const KEEP: Equation = Equation::add(Zero, One);

impl Blend {
    pub(crate) const NORMAL: Self = Self::new(OVER, OVER);
    pub(crate) const SCREEN: Self = Self::new(Equation::add(One, OneMinusSrc), OVER);
    pub(crate) const ERASE: Self =
        Self::new(Equation::add(Zero, OneMinusSrcAlpha), Equation::add(Zero, OneMinusSrcAlpha));
    /// Right only over an opaque picture. See [`Canvas::over_white`].
    pub(crate) const MULTIPLY: Self = Self::new(Equation::add(Dst, OneMinusSrcAlpha), OVER);
    /// Together they multiply over any picture, but only where what they draw does not overlap.
    const MULTIPLY_IN_STEPS: [Self; 2] =
        [Self::new(Self::MULTIPLY.color, KEEP), Self::new(Self::LAY_ON_WHITE.color, OVER)];
    const LAY_ON_WHITE: Self = Self::new(Equation::add(OneMinusDstAlpha, One), KEEP);
    const LIFT_OFF_WHITE: Self =
        Self::new(Equation { operation: Operation::ReverseSubtract, ..Self::LAY_ON_WHITE.color }, KEEP);

    /// Writes every channel.
    pub const fn new(color: Equation, alpha: Equation) -> Self {
        Self { color, alpha, write_mask: [true; 4] }
    }

    /// A number that no other state has.
    #[cfg(feature = "effects")]
    pub(crate) fn identity(self) -> u64 {
        let [color, alpha] = [self.color, self.alpha]
            .map(|it| it.src as u64 | (it.dst as u64) << 4 | (it.operation as u64) << 8);
        1 | color << 1 | alpha << 16 | u64::from(u32::from_le_bytes(self.write_mask.map(u8::from))) << 32
    }
}

impl Pipeline {
    pub(crate) fn multiplies(&self) -> bool {
        self.blend == Some(Blend::MULTIPLY)
    }
}

/// The two draws that multiply one quad. They are rare, so one shader serves every tier.
pub(crate) fn multiplying_steps(shader: ShaderId) -> [Pipeline; 2] {
    Blend::MULTIPLY_IN_STEPS.map(|blend| Pipeline { shader, blend: Some(blend) })
}

/// The pipelines of this module's own draws.
pub(crate) const PIPELINES: [Pipeline; 4] = [
    Pipeline { shader: ShaderId::Fill, blend: Some(Blend::NORMAL) },
    Pipeline { shader: ShaderId::Fill, blend: Some(Blend::LAY_ON_WHITE) },
    Pipeline { shader: ShaderId::Fill, blend: Some(Blend::LIFT_OFF_WHITE) },
    Pipeline { shader: ShaderId::Present, blend: None },
];

type Block = [Vec4; UNIFORM_STRIDE as usize / 16];

/// Stands for a buffer of [`FrameData`], whose size is known only when the frame is complete.
const NOT_YET: BufferId = BufferId(u32::MAX);

/// Data that draws of one frame bring with them. What equals the last frame's is not uploaded.
#[derive(Default)]
pub(crate) struct FrameData {
    blocks: Mirror<Block>,
    blocks_used: usize,
    block_buffer: BufferCopy,
    words: Mirror<u32>,
    words_used: usize,
    word_buffer: BufferCopy,
}

impl FrameData {
    /// Stores records for one draw to use as its instances.
    pub fn instances(&mut self, words: &[u32]) -> BufferSlice {
        self.words.update(self.words_used, words);
        self.words_used += words.len();
        BufferSlice { buffer: NOT_YET, offset: (self.words_used - words.len()) as u32 * 4 }
    }

    fn uniforms(&mut self, uniforms: &[Vec4]) -> BufferSlice {
        // Draws tend to alternate among a few textures, so only the latest blocks are searched.
        let recent =
            (0..self.blocks_used).rev().take(16).find(|&block| self.blocks[block].starts_with(uniforms));
        let index = recent.unwrap_or_else(|| {
            let mut block = Block::zeroed();
            block[..uniforms.len()].copy_from_slice(uniforms);
            self.blocks.update(self.blocks_used, &[block]);
            self.blocks_used += 1;
            self.blocks_used - 1
        });
        BufferSlice { buffer: NOT_YET, offset: index as u32 * UNIFORM_STRIDE }
    }

    pub fn end_frame(&mut self, builder: &mut Builder) {
        self.blocks.resize(std::mem::take(&mut self.blocks_used));
        self.words.resize(std::mem::take(&mut self.words_used));
        self.block_buffer.follow(&mut self.blocks, BufferUsage::Uniforms, builder);
        self.word_buffer.follow(&mut self.words, BufferUsage::Instances, builder);
        let [blocks, words] = [&self.block_buffer, &self.word_buffer]
            .map(|copy| copy.slice::<u8>(0).map_or(NOT_YET, |slice| slice.buffer));
        for draw in &mut builder.plan.draws {
            draw.uniforms.buffer = blocks;
            if let Some(slice) = draw.instance_buffers[0].as_mut().filter(|slice| slice.buffer == NOT_YET) {
                slice.buffer = words;
            }
        }
    }
}

/// The pass that is being recorded.
pub(crate) struct Canvas<'a> {
    builder: &'a mut Builder,
    pub data: &'a mut FrameData,
    pub target: Target,
    pub size: UVec2,
    /// Whether every pixel of the target counts as opaque.
    pub is_opaque: bool,
    /// Whether added light may leave colour above alpha.
    pub may_glow: bool,
    /// Whether what would erase is drawn instead.
    #[cfg(feature = "effects")]
    pub defers_erasing: bool,
    /// Confines the draws that follow.
    pub scissor: Region,
    /// Moves the streams that follow, by whole pixels.
    pub shift: Vec2,
    /// Those of the stream that is being drawn.
    #[cfg(feature = "lighting")]
    pub lights: Option<crate::lighting::Lights>,
}

impl<'a> Canvas<'a> {
    pub fn begin(
        label: &'static str,
        target: Target,
        size: UVec2,
        load: Load,
        builder: &'a mut Builder,
        data: &'a mut FrameData,
    ) -> Self {
        let first = builder.plan.draws.len();
        builder.plan.passes.push(Pass { label, target, load, draws: first..first });
        let scissor = Region::at(UVec2::ZERO, size);
        Self {
            builder,
            data,
            target,
            size,
            is_opaque: false,
            may_glow: false,
            #[cfg(feature = "effects")]
            defers_erasing: false,
            scissor,
            shift: Vec2::ZERO,
            #[cfg(feature = "lighting")]
            lights: None,
        }
    }

    pub fn draw(
        &mut self,
        pipeline: Pipeline,
        uniforms: &[Vec4],
        textures: [Option<TextureId>; BUILT_IN_SLOTS],
        instance_buffers: [Option<BufferSlice>; INSTANCE_SLOTS],
        instances: u32,
    ) {
        let (plan, scissor, uniforms) = (&mut self.builder.plan, self.scissor, self.data.uniforms(uniforms));
        #[cfg(feature = "user-shaders")]
        let textures = std::array::from_fn(|slot| textures.get(slot).copied().flatten());
        plan.draws.push(Draw { pipeline, scissor, uniforms, textures, instance_buffers, instances });
        if let Some(pass) = plan.passes.last_mut() {
            pass.draws.end += 1;
        }
    }

    /// Gives the last draw further textures.
    #[cfg(feature = "user-shaders")]
    pub fn bind_from(&mut self, slot: usize, textures: &[Option<TextureId>]) {
        if let Some(draw) = self.builder.plan.draws.last_mut() {
            draw.textures[slot..][..textures.len()].copy_from_slice(textures);
        }
    }

    /// Lays a colour over the scissor rectangle. Where it can, it folds that into the clear.
    pub fn fill(&mut self, color: Color) {
        let color = premultiplied(color);
        let covers_all = self.scissor == Region::at(UVec2::ZERO, self.size);
        match self.builder.plan.passes.last_mut() {
            _ if color.w == 0.0 => {}
            Some(Pass { load: Load::Clear(clear), draws, .. }) if covers_all && draws.start == draws.end => {
                *clear = (color + Vec4::from(*clear) * (1.0 - color.w)).into();
            }
            _ => self.cover(PIPELINES[0], color, None),
        }
    }

    /// Has `draw` draw some quads, by whatever detour their blending needs here. `area` narrows a region to
    /// what they may touch. Where multiplying takes two steps, `step_shader` draws both.
    #[inline(always)]
    pub fn blend(
        &mut self,
        pipeline: Pipeline,
        step_shader: ShaderId,
        quads: Range<usize>,
        area: impl FnOnce(Region) -> Option<Region>,
        draw: impl Fn(Pipeline, Range<usize>, &mut Self),
    ) {
        #[cfg(feature = "effects")]
        let pipeline = match pipeline.blend {
            Some(Blend::ERASE) if self.defers_erasing => Pipeline { blend: Some(Blend::NORMAL), ..pipeline },
            _ => pipeline,
        };
        if !pipeline.multiplies() || self.is_opaque {
            draw(pipeline, quads, self);
        } else if self.may_glow {
            for quad in quads {
                for step in multiplying_steps(step_shader) {
                    draw(step, quad..quad + 1, self);
                }
            }
        } else if let Some(area) = area(self.scissor) {
            self.over_white(area, |canvas| draw(pipeline, quads, canvas));
        }
    }

    /// Makes `area` look as it would over white while `draw` runs. Multiplying commutes with that,
    /// so it gives blend hardware the opaque picture that it needs to multiply rightly. Any colour
    /// above alpha would be whiter than white, and is lost.
    fn over_white(&mut self, area: Region, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scissor, area);
        self.cover(PIPELINES[1], Vec4::ONE, None);
        draw(self);
        self.cover(PIPELINES[2], Vec4::ONE, None);
        self.scissor = outer;
    }

    /// Copies a picture of the target's size, with its alpha raised to cover any added light.
    pub fn present(&mut self, picture: TextureId) {
        self.cover(PIPELINES[3], self.size.as_vec2().extend(0.0).extend(0.0), Some(picture));
    }

    /// Draws one quad over the scissor rectangle.
    pub fn cover(&mut self, pipeline: Pipeline, uniform: Vec4, texture: Option<TextureId>) {
        self.draw(pipeline, &[uniform], [texture, None, None, None, None], [None; INSTANCE_SLOTS], 1);
    }
}

pub(crate) fn premultiplied(color: Color) -> Vec4 {
    let color = Vec4::from(color.to_floats());
    color.with_w(1.0) * color.w
}
