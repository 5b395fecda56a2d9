//! What a back end must be able to do, and the pieces that both are made of.

use std::pin::Pin;

#[cfg(feature = "externs")]
use quadrille_render::plan::ExternJob;
use quadrille_render::plan::{
    BufferId, BufferUsage, Draw, Limits, Pass, Pipeline, Region, Target, TextureDesc, TextureId, TextureKind,
};

#[cfg(feature = "externs")]
use crate::ExternTarget;
use crate::{GpuError, Result};

/// A way to reach the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// The first that works: GL and then wgpu in browsers, wgpu and then GL elsewhere.
    #[default]
    Auto,
    /// Vulkan, Metal or DX12; WebGPU in browsers.
    Wgpu,
    /// OpenGL ES 3; WebGL2 in browsers.
    Gl,
}

impl Backend {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "GPU",
            Self::Wgpu => "wgpu",
            Self::Gl => "GL",
        }
    }
}

/// What a device runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    /// Never [`Backend::Auto`].
    pub backend: Backend,
    /// One of `vulkan`, `metal`, `dx12`, `gl`, `webgpu` and `webgl2`.
    pub api: &'static str,
    /// The driver's name for the GPU. Browsers may keep it to themselves.
    pub adapter: String,
    /// What it can hold.
    pub limits: Limits,
}

impl DeviceInfo {
    /// Refuses a surface that is too large for the device.
    pub fn check_surface(&self, width: u32, height: u32) -> Result<()> {
        let limit = self.limits.texture_size;
        if width.max(height) > limit {
            return Err(GpuError::SurfaceTooLarge { width, height, limit });
        }
        Ok(())
    }
}

/// Pixels as the GPU holds them: premultiplied RGBA, from the top row down, with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// The outcome of work that the GPU has already been given. It borrows nothing, so drawing can go
/// on in the meantime. Outside browsers, polling it blocks until the GPU is done.
pub type Pending<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

/// The steps of a plan, on one graphics API.
pub(crate) trait Device {
    fn info(&self) -> &DeviceInfo;
    fn is_lost(&self) -> bool;
    fn lose(&mut self) -> Result<()>;
    /// Comes before each run of the calls below.
    fn activate(&mut self) -> Result<()>;

    fn resize(&mut self, width: u32, height: u32) -> Result<()>;
    #[cfg(wgpu)]
    fn set_view(&mut self, _view: wgpu::TextureView) -> Result<()> {
        Err(NOT_BORROWED)
    }
    fn compile(&mut self, pipeline: Pipeline) -> Result<()>;
    #[cfg(feature = "user-shaders")]
    fn take_refused(&mut self) -> Option<quadrille_render::shader::ShaderId>;

    fn create_buffer(&mut self, id: BufferId, usage: BufferUsage, size: u32) -> Result<()>;
    fn write_buffer(&mut self, id: BufferId, offset: u32, bytes: &[u8], discard: bool) -> Result<()>;
    fn free_buffer(&mut self, id: BufferId) -> Result<()>;

    fn create_texture(&mut self, id: TextureId, desc: TextureDesc) -> Result<()>;
    fn write_texture(&mut self, id: TextureId, layer: u32, region: Region, texels: &[u8]) -> Result<()>;
    #[cfg(web)]
    fn write_image(
        &mut self,
        id: TextureId,
        layer: u32,
        region: Region,
        image: &wasm_bindgen::JsValue,
    ) -> Result<()>;
    fn copy_layers(&mut self, from: TextureId, to: TextureId, layers: u32, rows: u32) -> Result<()>;
    fn free_texture(&mut self, id: TextureId) -> Result<()>;

    /// Undoes whatever other code has done to state that the device relies on.
    #[cfg(feature = "externs")]
    fn restore_state(&mut self) {}
    /// No draw or transfer comes between this and `reclaim`, which leaves the picture in the job's texture.
    #[cfg(feature = "externs")]
    fn lend(&mut self, job: &ExternJob) -> Result<ExternTarget>;
    #[cfg(feature = "externs")]
    fn reclaim(&mut self, job: &ExternJob, target: ExternTarget) -> Result<()>;

    fn pass(&mut self, pass: &Pass, draws: &[Draw]) -> Result<()>;
    /// Sends the passes so far to the GPU.
    fn submit(&mut self) -> Result<()>;
    /// The surface can be read only between `submit` and `present`.
    fn read(&mut self, target: Target) -> Result<Pending<Pixels>>;
    /// What it returns never blocks, and is polled only just after `activate` and `notice_finished_work`.
    #[cfg(feature = "samplers")]
    fn start_read(&mut self, read: &quadrille_render::plan::Read) -> Result<Pending<Pixels>>;
    #[cfg(feature = "samplers")]
    fn notice_finished_work(&mut self) {}
    fn present(&mut self) -> Result<()>;
    fn finish(&mut self) -> Result<Pending<()>>;
}

#[cfg(wgpu)]
pub(crate) const NOT_BORROWED: GpuError =
    GpuError::Unsupported("only a renderer made from a wgpu device can draw into its texture views");

#[cfg(any(wgpu, all(gl, not(web), feature = "samplers")))]
pub(crate) const TOO_LARGE_TO_READ: GpuError =
    GpuError::Unsupported("the picture is too large for this device to read back");

/// A device's buffers or textures, by the small ids that plans give them.
pub(crate) struct Slots<T> {
    noun: &'static str,
    slots: Vec<Option<T>>,
}

impl<T> Slots<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, slots: Vec::new() }
    }

    pub fn insert(&mut self, id: u32, value: T) {
        self.slots.resize_with(self.slots.len().max(id as usize + 1), || None);
        self.slots[id as usize] = Some(value);
    }

    pub fn get(&self, id: u32) -> Result<&T> {
        self.slots.get(id as usize).and_then(Option::as_ref).ok_or(GpuError::BadPlan(self.noun))
    }

    pub fn get_mut(&mut self, id: u32) -> Result<&mut T> {
        self.slots.get_mut(id as usize).and_then(Option::as_mut).ok_or(GpuError::BadPlan(self.noun))
    }

    pub fn remove(&mut self, id: u32) -> Result<T> {
        self.slots.get_mut(id as usize).and_then(Option::take).ok_or(GpuError::BadPlan(self.noun))
    }
}

/// What a draw binds in a slot that its shader reads.
pub(crate) fn bound<T: Copy>(slots: &[Option<T>], slot: usize) -> Result<T> {
    slots.get(slot).copied().flatten().ok_or(GpuError::BadPlan("binding"))
}

/// The value kept under `key`, made on first use. The lists are short enough to search in order.
pub(crate) fn cached<K: PartialEq, V>(
    list: &mut Vec<(K, V)>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<&mut V> {
    let index = list.iter().position(|(known, _)| *known == key).unwrap_or(list.len());
    if index == list.len() {
        list.push((key, make()?));
    }
    Ok(&mut list[index].1)
}

/// Records `wanted` as the current state, and says whether that is news.
pub(crate) fn changes<T: PartialEq>(current: &mut Option<T>, wanted: T) -> bool {
    let wanted = Some(wanted);
    let changed = *current != wanted;
    *current = wanted;
    changed
}

/// Bytes in one texel.
pub(crate) fn texel_size(kind: TextureKind) -> u32 {
    match kind {
        TextureKind::Color => 4,
        TextureKind::Table => 16,
    }
}
