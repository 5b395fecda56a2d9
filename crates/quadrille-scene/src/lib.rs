//! What Quadrille draws: a retained tree of nodes, the cameras that look at it, and its clock.
//!
//! Nothing here knows about a GPU. Programs edit a [`Scene`] through small typed handles
//! ([`NodeId`], [`CameraId`]); a renderer reads it through the [`display`] module.
//!
//! Y points down, angles are clockwise radians, and time is seconds.
//!
//! ```
//! use quadrille_scene::{Color, Image, Scene, Sprite, Texture};
//!
//! let texture = Texture::new(Image::from_fn(16, 16, |_, _| Color::WHITE)?);
//! let mut scene = Scene::new();
//! let hero = scene.add(Sprite::new(&texture)).set_position(400.0, 300.0).id();
//! scene.node_mut(hero)?.rotate(0.1);
//! # Ok::<(), quadrille_scene::SceneError>(())
//! ```

mod animation;
mod blend;
mod camera;
mod clock;
mod color;
mod content;
pub mod display;
mod ease;
mod edit_log;
#[cfg(feature = "effects")]
mod effects;
mod error;
mod event;
#[cfg(feature = "externs")]
mod externs;
mod geometry;
#[cfg(feature = "particles")]
mod gpu_layer;
#[cfg(feature = "shapes")]
mod graphics;
mod image;
#[cfg(feature = "lighting")]
mod lighting;
#[cfg(feature = "meshes")]
mod mesh;
mod node;
#[cfg(feature = "painting")]
mod painting;
#[cfg(feature = "particles")]
mod particles;
mod pick;
#[cfg(feature = "procedural")]
mod procedural;
#[cfg(feature = "particles")]
mod reel;
mod scene;
#[cfg(feature = "effects")]
pub mod shading;
mod stage;
#[cfg(feature = "text")]
mod text;
mod texture;
#[cfg(feature = "tiles")]
mod tiles;
#[cfg(feature = "user-shaders")]
mod user_shaders;

pub use animation::{Animation, AnimationState, Playback, Repeat};
#[cfg(feature = "effects")]
pub use blend::CustomBlend;
pub use blend::{BlendEquation, BlendFactor, BlendMode, BlendOperation};
pub use camera::{Camera, CameraEffect, CameraId, Follow};
pub use clock::Clock;
pub use color::Color;
#[cfg(feature = "painting")]
pub use content::CaptureFrame;
pub use content::{
    AnyNode, AnyPicture, BatchMember, Container, Content, Kind, MAX_BATCH_MEMBERS, NineSlice, Picture,
    Sprite, SpriteBatch, Stamp, TileSprite,
};
pub use ease::{Curve, Ease};
#[cfg(feature = "effects")]
pub use effects::{
    BackdropBlur, Barrel, Blend, Blur, ColorMatrix, DropShadow, Edges, Filter, FilterKind, FilterType,
    Filters, Fxaa, Glow, Mask, MaskChannel, MaskSource, Parallel, TiltShift, Vignette, VignetteMode,
};
#[cfg(feature = "painting")]
pub use effects::{Sample, SampleReceiver, SampleRegion, Sampler};
pub use error::{Result, SceneError};
pub use event::{AnimationEvent, Event};
#[cfg(feature = "externs")]
pub use externs::{Extern, ExternCode};
pub use geometry::{Insets, PixelRect, Rect};
pub use glam::{DAffine2, DVec2, IVec2, UVec2, Vec2, dvec2, ivec2, uvec2, vec2};
#[cfg(feature = "particles")]
pub use gpu_layer::{
    Channel, Cycle, GpuLayer, MAX_LAYER_MEMBERS, MAX_TRACKS, Member, MemberId, Motion, Pose, Track,
};
#[cfg(feature = "shapes")]
pub use graphics::{
    Align, Cap, Figure, FillRule, Graphics, Grid, Iso, Join, MAX_GRAPHICS_POINTS, MAX_STOPS, Paint, Shape,
    Spread, Stroke,
};
pub use image::{Image, MAX_IMAGE_SIZE};
#[cfg(feature = "lighting")]
pub use lighting::{Green, Light, LightKind, MAX_CASTER_POINTS, Maps, PointLight, SelfShadow, ShadowCaster};
#[cfg(feature = "meshes")]
pub use mesh::{MAX_MESH_SIZE, Mesh, Rope};
pub use node::{NodeId, NodeMut, NodeRef, RawColumns, TintMode};
#[cfg(feature = "painting")]
pub use painting::{DynamicTexture, Painter, Placing, RenderMode};
#[cfg(feature = "particles")]
pub use particles::{
    Bounds, Death, DeathZone, EmitZone, Emitter, EmitterConfig, EmitterEvent, Interpolation, MAX_PARTICLES,
    MAX_REELS, Particle, ParticleOrder, Placement, Playing, Tint, Value, Well, Zone,
};
#[cfg(feature = "procedural")]
pub use procedural::{Procedural, ShaderTexture};
/// What a source of glyphs for [`Font::new`] is made of.
#[cfg(feature = "text")]
pub use quadrille_fonts as glyphs;
#[cfg(feature = "text")]
pub use quadrille_text::{Direction, TextAlign, reload_fonts};
#[cfg(feature = "particles")]
pub use reel::Reel;
pub use scene::Scene;
pub use stage::StageId;
#[cfg(feature = "text")]
pub use text::{
    BitmapFont, BitmapGlyph, Font, GlyphPose, MAX_SPANS, MAX_TEXT_BYTES, Paragraph, Span, Text, TextOutline,
    TextPart, TextShadow, TextStyle,
};
pub use texture::{FrameLayout, GridLayout, MAX_GRID_FRAMES, Sampling, Texture};
#[cfg(feature = "tiles")]
pub use tiles::{
    Axis, CellRect, CellShape, MAX_CELL_COORDINATE, MAX_LAYER_CELLS, MAX_TILES, Parity, Properties, Property,
    RenderOrder, Stagger, Tile, TileArt, TileFit, TileGrid, TileHit, TileLayer, Tileset, Tilesets,
};
#[cfg(all(feature = "translator", not(target_family = "wasm")))]
pub use user_shaders::reload_shaders;
#[cfg(feature = "user-shaders")]
pub use user_shaders::{
    Material, Shader, ShaderError, ShaderFilter, ShaderNode, TakesMaterial, Uniform, UniformValue,
};
