//! What a plan does, in numbers and in words.

use std::fmt;

use crate::plan::{Draw, FramePlan, Load, Region, Target, Texels, Transfer};

/// The work in one frame. The numbers are exact, and the same on every device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Draw calls.
    pub draws: u32,
    /// Render passes.
    pub passes: u32,
    /// Passes that return to a target which the frame had already left.
    pub reentries: u32,
    /// Quads and triangles drawn, counting those in the margin around each view.
    pub quads: u32,
    /// Bytes sent to the device.
    pub upload_bytes: u64,
    /// Buffers and textures created.
    pub created: u32,
    /// Bytes of buffers and textures that the device holds after the frame.
    pub gpu_bytes: u64,
}

impl FramePlan {
    pub(crate) fn stats(&self, gpu_bytes: u64) -> FrameStats {
        let creates = |transfer: &&Transfer| {
            matches!(transfer, Transfer::CreateBuffer { .. } | Transfer::CreateTexture { .. })
        };
        let returns =
            |&at: &usize| self.passes[..at].iter().rev().any(|pass| pass.target == self.passes[at].target);
        FrameStats {
            draws: self.draws.len() as u32,
            passes: self.passes.len() as u32,
            reentries: (0..self.passes.len()).filter(returns).count() as u32,
            quads: self.draws.iter().fold(0, |quads, draw| draw.instances.saturating_add(quads)),
            upload_bytes: self.transfers.iter().map(Transfer::upload_bytes).sum(),
            created: self.transfers.iter().filter(creates).count() as u32,
            gpu_bytes,
        }
    }
}

impl Transfer {
    fn upload_bytes(&self) -> u64 {
        match self {
            Self::WriteBuffer { bytes, .. } | Self::WriteTexture { texels: Texels::Staged(bytes), .. } => {
                bytes.len() as u64
            }
            #[cfg(feature = "particles")]
            Self::WriteTexture { texels: Texels::Shared(bytes), .. } => bytes.len() as u64,
            Self::WriteTexture { region, .. } => u64::from(region.width) * u64::from(region.height) * 4,
            Self::CreateBuffer { .. }
            | Self::CreateTexture { .. }
            | Self::CopyLayers { .. }
            | Self::Compile(_) => 0,
        }
    }
}

impl fmt::Display for FramePlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.transfers.iter().try_for_each(|transfer| writeln!(f, "{transfer}"))?;
        #[cfg(feature = "externs")]
        for job in &self.externs {
            writeln!(f, "extern into texture {}: {}x{}", job.texture.0, job.width, job.height)?;
        }
        for pass in &self.passes {
            write!(f, "pass \"{}\" into ", pass.label)?;
            match pass.target {
                Target::Surface => write!(f, "the surface")?,
                Target::Layer(texture, layer) => write!(f, "texture {} layer {layer}", texture.0)?,
            }
            match pass.load {
                Load::Clear(color) => {
                    let color = u32::from_be_bytes(quadrille_scene::Color::from_floats(color).to_bytes());
                    writeln!(f, ", cleared to #{color:08x}")?;
                }
                Load::Keep => writeln!(f, ", kept")?,
            }
            self.draws[pass.draws.clone()].iter().try_for_each(|draw| writeln!(f, "  {draw}"))?;
        }
        #[cfg(feature = "painting")]
        for read in &self.reads {
            writeln!(f, "read texture {}: {}", read.texture.0, read.region)?;
        }
        self.freed_buffers.iter().try_for_each(|buffer| writeln!(f, "free buffer {}", buffer.0))?;
        self.freed_textures.iter().try_for_each(|texture| writeln!(f, "free texture {}", texture.0))
    }
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CreateBuffer { buffer, usage, size } => {
                write!(f, "create buffer {}: {usage:?}, {size} bytes", buffer.0)
            }
            Self::CreateTexture { texture, desc } => {
                write!(
                    f,
                    "create texture {}: {:?}, {}x{}x{}",
                    texture.0, desc.kind, desc.width, desc.height, desc.layers
                )
            }
            Self::WriteBuffer { buffer, offset, bytes, .. } => {
                write!(f, "write buffer {}: {} bytes at {offset}", buffer.0, bytes.len())
            }
            Self::WriteTexture { texture, layer, region, .. } => {
                write!(f, "write texture {} layer {layer}: {region}", texture.0)
            }
            Self::Compile(pipeline) => write!(f, "compile {:?}", pipeline.shader),
            Self::CopyLayers { from, to, layers, .. } => {
                write!(f, "copy {layers} layers from texture {} to {}", from.0, to.0)
            }
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "draw {} x {:?} in {}", self.instances, self.pipeline.shader, self.scissor)?;
        if let Some(texture) = self.textures[0] {
            write!(f, ", from texture {}", texture.0)?;
        }
        match self.pipeline.blend {
            Some(blend) => {
                write!(f, ", {:?}({:?}, {:?})", blend.color.operation, blend.color.src, blend.color.dst)
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
