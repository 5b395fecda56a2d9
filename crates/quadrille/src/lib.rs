//! A fast 2D GPU renderer for games.
//!
//! Build a [`Scene`], then either hand it to [`run`], which opens a window and calls you once a
//! frame, or make a [`Renderer`] and call [`render`](Renderer::render) from a loop of your own.
//!
#![cfg_attr(feature = "window", doc = concat!("```no_run\n", include_str!("../examples/first.rs"), "```"))]
//!
//! Y points down, the origin is the top left, angles are radians and time is seconds.
//!
//! # Features
//!
//! All are on by default.
//!
//! - `wgpu`: draws with Vulkan, Metal or DX12, and WebGPU in browsers.
//! - `gl`: draws with OpenGL ES 3, and WebGL2 in browsers.
//! - `images`: decodes pictures, and saves frames as PNG.
//! - `atlas`: reads TexturePacker atlases.
//! - `effects`: filters, masks and the further blend modes.
//! - `filters`: the library of further [`filters`].
//! - `painting`: paints into textures, caches containers and captures frames.
//! - `externs`: lets a program's own wgpu or GL code draw within a scene.
//! - `procedural`: gradients and noise, and textures and nodes that a shader fills.
//! - `user-shaders`: filters and materials from [`Shader`]s that are translated already.
//! - `translator`: makes those from WGSL and GLSL.
//! - `tiles`: draws tile layers.
//! - `maps`: reads Tiled, LDtk and CSV maps.
//! - `particles`: draws GPU layers and particle emitters.
//! - `meshes`: draws meshes.
//! - `shapes`: draws vector graphics.
//! - `text`: draws text.
//! - `font-files`: reads font files and bitmap fonts.
//! - `svg`: reads SVG files.
//! - `panoramas`: reads Radiance `.hdr` files.
//! - `emitter-files`: reads and writes emitters as JSON.
//! - `window`: [`run`], with its window, frame loop and input.

mod error;
#[cfg(feature = "externs")]
mod externs;
mod link;
mod readback;
mod renderer;
#[cfg(feature = "window")]
mod window;

pub use error::RenderError;
#[cfg(feature = "externs")]
pub use externs::{ExternFrame, GpuCode, MaybeSend};
pub use quadrille_assets as assets;
#[cfg(feature = "filters")]
pub use quadrille_filters as filters;
#[cfg(feature = "procedural")]
pub use quadrille_filters::procedural;
#[cfg(feature = "externs")]
pub use quadrille_gpu::ExternTarget;
#[cfg(all(feature = "externs", feature = "wgpu"))]
pub use quadrille_gpu::WgpuTarget;
#[cfg(not(target_family = "wasm"))]
pub use quadrille_gpu::Window;
#[cfg(feature = "wgpu")]
pub use quadrille_gpu::wgpu;
pub use quadrille_gpu::{Backend, DeviceInfo, GpuError};
#[cfg(target_family = "wasm")]
pub use quadrille_gpu::{Canvas, ImageSource};
#[cfg(all(feature = "externs", feature = "gl", not(target_vendor = "apple")))]
pub use quadrille_gpu::{GlTarget, glow};
#[cfg(feature = "effects")]
pub use quadrille_render::Optimisations;
pub use quadrille_render::shader::TIE_BREAK;
pub use quadrille_render::{FrameStats, PlanError, plan};
pub use quadrille_scene::*;
pub use readback::Readback;
#[cfg(feature = "externs")]
pub use renderer::{ExternTurn, Work};
pub use renderer::{Renderer, RendererOptions};
#[cfg(feature = "window")]
pub use window::{Button, Buttons, Input, Key, Outcome, RunOptions, Tick, Touch, run};

/// What most programs use.
pub mod prelude {
    #[cfg(feature = "svg")]
    pub use crate::assets::Svg;
    #[cfg(feature = "maps")]
    pub use crate::assets::{Map, MapStyle};
    #[cfg(feature = "shapes")]
    pub use crate::{Align, Cap, Figure, FillRule, Graphics, Grid, Iso, Join, Paint, Shape, Spread, Stroke};
    pub use crate::{
        Animation, Backend, BatchMember, BlendMode, Camera, CameraId, Color, Container, Curve, DVec2, Ease,
        Follow, GridLayout, Image, Insets, NineSlice, NodeId, NodeMut, NodeRef, PixelRect, Playback, Rect,
        Renderer, RendererOptions, Repeat, Sampling, Scene, Sprite, SpriteBatch, Stamp, Texture, TileSprite,
        TintMode, Vec2, dvec2, uvec2, vec2,
    };
    #[cfg(feature = "effects")]
    pub use crate::{
        BackdropBlur, Barrel, Blend, Blur, ColorMatrix, DropShadow, Edges, Filter, Filters, Fxaa, Glow, Mask,
        Parallel, TiltShift, Vignette,
    };
    #[cfg(feature = "particles")]
    pub use crate::{
        Bounds, Channel, Cycle, DeathZone, EmitZone, Emitter, EmitterConfig, GpuLayer, Member, MemberId,
        Motion, Placement, Tint, Track, Value, Well, Zone,
    };
    #[cfg(feature = "window")]
    pub use crate::{Button, Key, Outcome, RunOptions, Tick, run};
    #[cfg(feature = "painting")]
    pub use crate::{CaptureFrame, DynamicTexture, Placing, RenderMode, Sample, SampleRegion, Sampler};
    #[cfg(feature = "tiles")]
    pub use crate::{CellRect, IVec2, Stagger, Tile, TileGrid, TileLayer, Tileset, Tilesets, ivec2};
    #[cfg(feature = "externs")]
    pub use crate::{Extern, ExternFrame, ExternTarget, GpuCode};
    #[cfg(feature = "text")]
    pub use crate::{Font, GlyphPose, Paragraph, Span, Text, TextAlign, TextOutline, TextShadow, TextStyle};
    #[cfg(feature = "lighting")]
    pub use crate::{Green, Light, LightKind, Maps, PointLight, SelfShadow, ShadowCaster};
    #[cfg(feature = "user-shaders")]
    pub use crate::{Material, Shader, ShaderFilter, ShaderNode};
    #[cfg(feature = "meshes")]
    pub use crate::{Mesh, Rope};
    #[cfg(feature = "procedural")]
    pub use crate::{Procedural, ShaderTexture};
}
