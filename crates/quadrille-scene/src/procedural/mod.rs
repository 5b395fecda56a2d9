//! Textures and nodes that a shader fills.
//!
//! Such a texture is a render target that carries its *recipe*. No one tells a renderer to paint it: each looks at the
//! recipes of what its frame reads, and paints those whose stamps are not the ones that it last saw.

mod node;
mod recipe;
mod routes;
mod texture;

pub use node::Procedural;
pub(crate) use recipe::Recipe;
pub(crate) use routes::Routed;
pub use texture::ShaderTexture;
