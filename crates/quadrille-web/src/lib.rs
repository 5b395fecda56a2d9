//! The WebAssembly core of the TypeScript package in `web/`, which is its only caller.
//!
//! Nodes are named by slot, scenes by the slot of their root, and cameras, textures and animations
//! by number. The package checks the types of arguments; the scene checks their values.

#![cfg(target_family = "wasm")]

mod animation;
mod arena;
mod batch;
mod camera;
#[cfg(feature = "effects")]
mod effects;
#[cfg(feature = "particles")]
mod emitter;
#[cfg(feature = "particles")]
mod emitter_config;
mod error;
#[cfg(feature = "externs")]
mod externs;
#[cfg(feature = "effects")]
mod filter;
#[cfg(feature = "particles")]
mod gpu_layer;
#[cfg(feature = "shapes")]
mod graphics;
mod host;
#[cfg(feature = "lighting")]
mod lighting;
#[cfg(feature = "meshes")]
mod mesh;
mod node;
#[cfg(feature = "painting")]
mod painting;
#[cfg(feature = "procedural")]
mod procedural;
#[cfg(feature = "procedural")]
mod ramp;
mod renderer;
#[cfg(feature = "painting")]
mod sampler;
#[cfg(feature = "shading")]
mod shading;
mod stage;
mod task;
#[cfg(feature = "text")]
mod text;
mod texture;
#[cfg(feature = "tiles")]
mod tiles;
#[cfg(feature = "user-shaders")]
mod user_shaders;
mod wire;
