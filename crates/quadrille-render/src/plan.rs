//! One frame of GPU work as plain data.
//!
//! A device runs a plan in three steps: the [`Transfer`]s in order, the [`Pass`]es in order, and
//! then the frees. Every [`Draw`] carries its whole state. All coordinates are pixels from the top
//! left, on every back end. Ids are small integers that the planner hands out, and reuses no
//! sooner than the plan after the one that frees them.

use std::ops::Range;
use std::sync::Arc;

pub use quadrille_scene::{BlendEquation as Equation, BlendFactor as Factor, BlendOperation as Operation};

use crate::shader::ShaderId;

/// Bytes between the uniform blocks of different draws: the coarsest alignment a device may ask for.
pub const UNIFORM_STRIDE: u32 = 256;
/// The most textures that a built-in shader binds.
pub(crate) const BUILT_IN_SLOTS: usize = 5;
/// A material's own textures come after those, and then the two of a lit draw.
pub(crate) const LIGHT_SLOT: usize = BUILT_IN_SLOTS + if cfg!(feature = "user-shaders") { 4 } else { 0 };
/// The most textures that one draw binds.
pub const TEXTURE_SLOTS: usize = LIGHT_SLOT + if cfg!(feature = "lighting") { 2 } else { 0 };
/// The most instance buffers that one draw reads.
pub const INSTANCE_SLOTS: usize = 2;

/// What a device can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The greatest width or height of a texture or surface.
    pub texture_size: u32,
    /// The most layers in one texture.
    pub texture_layers: u32,
    /// The most bytes in one buffer.
    pub buffer_size: u32,
}

/// Names a buffer on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId(pub u32);

/// Names a texture on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub u32);

/// How draws read a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferUsage {
    /// Vertex attributes, which step once for each instance unless the shader draws triangles.
    Instances,
    /// Three 32-bit numbers of vertices for each triangle.
    Indices,
    /// Uniform blocks, [`UNIFORM_STRIDE`] bytes each.
    Uniforms,
}

impl BufferUsage {
    /// Whether it is [`Indices`](Self::Indices). Without meshes it never is, and a device needs no code for that.
    #[inline(always)]
    pub const fn is_indices(self) -> bool {
        cfg!(feature = "meshes") && matches!(self, Self::Indices)
    }
}

/// What a texture holds. No texture has hardware mip levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    /// Premultiplied 8-bit RGBA with no sRGB conversion. It is bound as a 2D array even with one
    /// layer, filtered linearly, clamped, and can be drawn into.
    Color,
    /// Four 32-bit unsigned integers a texel, bound as a plain 2D texture and read unfiltered.
    Table,
}

/// The shape of a texture. Its contents are undefined until written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureDesc {
    /// What it holds.
    pub kind: TextureKind,
    /// Texels across.
    pub width: u32,
    /// Texels down.
    pub height: u32,
    /// Array layers; one for a table.
    pub layers: u32,
}

/// Whole pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// The source of a texture write. Rows run top to bottom with no padding.
#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    /// A range of [`FramePlan::bytes`].
    Staged(Range<usize>),
    /// Premultiplied pixels or entries that the plan shares with their owner in the scene.
    Shared(Arc<Vec<u8>>),
    /// The whole of an image that the browser holds. The device premultiplies it.
    External(u32),
}

/// Work done before the first pass. Each transfer sees the effects of those before it.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Transfer {
    /// Makes a buffer of `size` bytes with undefined contents.
    CreateBuffer { buffer: BufferId, usage: BufferUsage, size: u32 },
    /// Makes a texture.
    CreateTexture { texture: TextureId, desc: TextureDesc },
    /// Writes a range of [`FramePlan::bytes`] at `offset`; both are multiples of four. With
    /// `discard`, nothing else in the buffer is needed again, so the device may swap in fresh
    /// storage rather than wait for the last frame's draws.
    WriteBuffer { buffer: BufferId, offset: u32, bytes: Range<usize>, discard: bool },
    /// Writes a region of one layer.
    WriteTexture { texture: TextureId, layer: u32, region: Region, texels: Texels },
    /// Copies the top `rows` of the first `layers` layers between colour textures of one width.
    CopyLayers { from: TextureId, to: TextureId, layers: u32, rows: u32 },
    /// Compiles a pipeline that this frame or a later one may draw with.
    Compile(Pipeline),
}

/// What a pass draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The window, canvas or picture that the device presents.
    Surface,
    /// One layer of a colour texture. No draw of the pass binds that texture.
    Layer(TextureId, u32),
}

/// What a target holds when its pass begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    /// This premultiplied colour everywhere.
    Clear([f32; 4]),
    /// What it held before.
    Keep,
}

/// A stay in one render target.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    /// What the pass is for, shown in printed plans and GPU debuggers.
    pub label: &'static str,
    /// Where it draws. The viewport is always the whole target.
    pub target: Target,
    /// How the target starts.
    pub load: Load,
    /// Its range of [`FramePlan::draws`].
    pub draws: Range<usize>,
}

/// How a draw's output meets its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    /// For red, green and blue.
    pub color: Equation,
    /// For alpha.
    pub alpha: Equation,
    /// Whether red, green, blue and alpha are written.
    pub write_mask: [bool; 4],
}

/// Everything about a draw that a device must compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pipeline {
    /// The vertex and fragment programs.
    pub shader: ShaderId,
    /// `None` overwrites the target.
    pub blend: Option<Blend>,
}

/// A place in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferSlice {
    /// Which buffer.
    pub buffer: BufferId,
    /// Bytes from its start.
    pub offset: u32,
}

/// Quads, with no face culling. Each is an instance of a four-vertex triangle strip, unless the shader
/// [draws groups](ShaderId::draws_groups) or [triangles](ShaderId::draws_triangles).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// The shader and blend state.
    pub pipeline: Pipeline,
    /// The only pixels touched. It is not empty and lies within the target.
    pub scissor: Region,
    /// The uniform block, [`UNIFORM_STRIDE`] bytes long.
    pub uniforms: BufferSlice,
    /// By binding number. Every slot that the shader reads is filled; the device ignores the rest.
    pub textures: [Option<TextureId>; TEXTURE_SLOTS],
    /// The first instance's record in each buffer that the shader reads.
    pub instance_buffers: [Option<BufferSlice>; INSTANCE_SLOTS],
    /// How many quads or triangles; at least one. A last group that is not full still has a whole record.
    pub instances: u32,
}

/// A colour texture that a program's own code fills, with depth and stencil lent by the device.
#[cfg(feature = "externs")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExternJob {
    /// It has one layer.
    pub texture: TextureId,
    /// Its texels across.
    pub width: u32,
    /// Its texels down.
    pub height: u32,
    /// Whether the code draws four samples to a pixel.
    pub antialias: bool,
}

/// Part of a colour texture's first layer, to be brought back without waiting for it.
#[cfg(feature = "painting")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Read {
    pub texture: TextureId,
    pub region: Region,
}

/// One frame of GPU work.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FramePlan {
    /// Run first.
    pub transfers: Vec<Transfer>,
    /// The data that transfers refer to.
    pub bytes: Vec<u8>,
    /// Run between the transfers and the passes.
    #[cfg(feature = "externs")]
    pub externs: Vec<ExternJob>,
    /// Run second.
    pub passes: Vec<Pass>,
    /// The draws of all the passes.
    pub draws: Vec<Draw>,
    /// Begun after the passes.
    #[cfg(feature = "painting")]
    pub reads: Vec<Read>,
    /// Destroyed last.
    pub freed_buffers: Vec<BufferId>,
    /// Destroyed last.
    pub freed_textures: Vec<TextureId>,
}
