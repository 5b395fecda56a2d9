//! Runs a [`FramePlan`](quadrille_render::plan::FramePlan) on a GPU.
//!
//! A [`Gpu`] walks the plan and hands each step to a device. There are two kinds of device, each
//! behind the feature of its name:
//!
//! - `wgpu`: Vulkan, Metal, DX12, and WebGPU in browsers.
//! - `gl`: WebGL2 in browsers, and OpenGL ES 3 through EGL elsewhere.
//!
//! Neither knows anything of scenes, and both give the same pixels: row 0 is the top, and no format
//! converts from or to sRGB.

#![cfg_attr(not(any(gl, wgpu)), allow(unused, reason = "with no back end, no device can be opened"))]

mod device;
mod error;
#[cfg(feature = "externs")]
mod externs;
#[cfg(gl)]
mod gl;
mod gpu;
mod output;
#[cfg(feature = "user-shaders")]
mod refusals;
#[cfg(web)]
mod web;
#[cfg(wgpu)]
mod wgpu_device;

pub use device::{Backend, DeviceInfo, Pending, Pixels};
pub use error::GpuError;
#[cfg(feature = "externs")]
pub use externs::ExternTarget;
#[cfg(all(gl, feature = "externs"))]
pub use gl::GlTarget;
#[cfg(gl)]
pub use glow;
pub use gpu::Gpu;
pub use output::Output;
#[cfg(not(web))]
pub use output::Window;
#[cfg(web)]
pub use web::{Canvas, ImageSource};
#[cfg(wgpu)]
pub use wgpu;
#[cfg(all(wgpu, feature = "externs"))]
pub use wgpu_device::WgpuTarget;

type Result<T> = std::result::Result<T, GpuError>;
