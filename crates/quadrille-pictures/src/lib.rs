//! Draws small scenes on a real device and checks their pixels.
//!
//! A test is an `async fn(Backend) -> Result<()>` in one of the [`subjects`], listed in that file's
//! `register!`. Natively it becomes two tests, on wgpu and on GL:
//!
//! ```text
//! cargo nextest run -p quadrille-pictures seams
//! ```
//!
//! Compiled to WebAssembly, `tools/pictures.ts` runs it in Chromium on WebGL2 and on WebGPU:
//!
//! ```text
//! cargo xtask test pictures
//! ```
//!
//! What a test expects is a formula or a second route to the same picture, never a stored one. When
//! pictures differ, the expected one, the actual one and their difference are saved side by side
//! under `target/pictures`.

#![cfg(any(test, target_family = "wasm"))]

mod art;
mod fonts;
#[cfg_attr(target_family = "wasm", path = "host/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "host/native.rs")]
mod host;
mod lamps;
mod oracle;
mod picture;
mod proof;
mod screen;
mod stranger;
mod subjects;
mod tiling;
mod zoo;

/// What every subject uses.
mod prelude {
    pub use anyhow::{Context, Result, ensure};
    pub use glam::{DAffine2, Vec4};
    pub use quadrille::prelude::*;

    pub(crate) use crate::art::{self, BLUE, GREEN, MAGENTA, RED};
    pub(crate) use crate::host::register;
    pub(crate) use crate::oracle::{ink, over};
    pub(crate) use crate::picture::{ANY, EXACT, FILTERED, Picture, ROUNDING};
    pub(crate) use crate::screen::{
        BLEND_MODES, MIDDLE, OFFSETS, SAMPLINGS, SIDE, Screen, Staging, TINT_MODES,
    };
}
