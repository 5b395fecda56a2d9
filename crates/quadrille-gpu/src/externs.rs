//! Lending the device to a program's own code, between a plan's transfers and its passes.

use quadrille_render::plan::ExternJob;

/// Attachments that have not been lent for this many plans are freed.
const IDLE_PLANS: u32 = 8;

/// What an extern's code draws with, and into. Colour starts clear, depth at 1 and stencil at 0.
///
/// Colour is 8-bit RGBA, sRGB-encoded and premultiplied. Up in clip space is up on screen.
pub enum ExternTarget {
    /// On Vulkan, Metal, DX12 and WebGPU.
    #[cfg(wgpu)]
    Wgpu(Box<crate::WgpuTarget>),
    /// On OpenGL ES 3 and WebGL2.
    #[cfg(gl)]
    Gl(crate::GlTarget),
}

/// Every device can take four.
pub(crate) fn sample_count(job: &ExternJob) -> u32 {
    if job.antialias { 4 } else { 1 }
}

/// A device's depth buffers and the like. Externs take turns, so those of one size share.
pub(crate) struct Pool<T>(Vec<Pooled<T>>);

struct Pooled<T> {
    shape: (u32, u32, bool),
    attachments: T,
    idle_plans: u32,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Pool<T> {
    pub fn get(&mut self, job: &ExternJob, make: impl FnOnce() -> crate::Result<T>) -> crate::Result<&T> {
        let shape = (job.width, job.height, job.antialias);
        let pooled = match self.0.iter().position(|pooled| pooled.shape == shape) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Pooled { shape, attachments: make()?, idle_plans: 0 }),
        };
        pooled.idle_plans = 0;
        Ok(&pooled.attachments)
    }

    /// Ends a plan, and gives up what has long been idle.
    pub fn retire(&mut self) -> impl Iterator<Item = T> {
        let is_spent = |pooled: &mut Pooled<T>| {
            pooled.idle_plans += 1;
            pooled.idle_plans > IDLE_PLANS
        };
        self.0.extract_if(.., is_spent).map(|pooled| pooled.attachments)
    }
}
