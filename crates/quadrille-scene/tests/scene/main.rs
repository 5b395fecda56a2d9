//! The scene, through its public API and with no GPU.

mod animation;
mod cameras;
mod deep;
#[cfg(feature = "effects")]
mod effects;
mod geometry;
#[cfg(feature = "particles")]
mod gpu_layers;
#[cfg(feature = "shapes")]
mod graphics;
#[cfg(feature = "lighting")]
mod lighting;
#[cfg(feature = "meshes")]
mod meshes;
mod model;
mod numbers;
#[cfg(feature = "particles")]
mod particles;
mod picking;
mod stages;
mod support;
#[cfg(feature = "text")]
mod text;
mod textures;
#[cfg(feature = "tiles")]
mod tiles;
mod tree;
