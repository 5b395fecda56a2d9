//! The scene, through its public API and with no GPU.

mod animation;
mod cameras;
mod deep;
mod geometry;
mod model;
mod numbers;
mod picking;
mod stages;
mod support;
mod textures;
#[cfg(feature = "tiles")]
mod tiles;
mod tree;
