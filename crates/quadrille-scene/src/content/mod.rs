//! The kinds of node, and how each breaks into textured rectangles.

mod batch;
mod nine_slice;
mod patch;
mod tile_sprite;

use glam::DVec2;

pub use batch::{BatchMember, BatchVersion, MAX_BATCH_MEMBERS, SpriteBatch};
pub use nine_slice::NineSlice;
pub(crate) use patch::Patch;
pub use tile_sprite::TileSprite;

#[cfg(feature = "externs")]
use crate::Extern;
#[cfg(feature = "meshes")]
use crate::Mesh;
#[cfg(feature = "procedural")]
use crate::Procedural;
#[cfg(feature = "user-shaders")]
use crate::ShaderNode;
#[cfg(feature = "text")]
use crate::Text;
#[cfg(feature = "tiles")]
use crate::TileLayer;
#[cfg(feature = "particles")]
use crate::{Emitter, GpuLayer};
#[cfg(feature = "shapes")]
use crate::{Graphics, Shape};
#[cfg(feature = "lighting")]
use crate::{Light, PointLight, ShadowCaster};
use crate::{Rect, Texture};

/// A node that holds other nodes and passes its transform, tint, alpha and blend mode on to them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Container;

/// A node that shows one texture.
#[derive(Clone, Debug)]
pub struct Sprite(Texture);

impl Sprite {
    /// A sprite the size of `texture`.
    pub fn new(texture: &Texture) -> Self {
        Self(texture.clone())
    }
}

/// A sprite placed from the top left of each camera's viewport, whatever the camera's scroll, zoom
/// and rotation.
#[derive(Clone, Debug)]
pub struct Stamp(Texture);

impl Stamp {
    /// A stamp the size of `texture`.
    pub fn new(texture: &Texture) -> Self {
        Self(texture.clone())
    }
}

/// A node that shows nothing, and copies all that is drawn before it into a texture. Nodes after it can show that
/// in the same frame. Inside an isolated node it sees only what that has drawn.
#[cfg(feature = "painting")]
#[derive(Clone, Debug)]
pub struct CaptureFrame(Texture);

#[cfg(feature = "painting")]
impl CaptureFrame {
    /// One that stretches the camera's viewport over a [render target](Texture::render_target).
    pub fn new(target: &Texture) -> crate::Result<Self> {
        let refusal =
            crate::SceneError::Invalid("a frame can be captured only into the whole of a render target");
        target.is_whole_render_target().ok_or(refusal)?;
        target.source().go_live();
        Ok(Self(target.clone()))
    }
}

#[cfg(feature = "painting")]
impl From<CaptureFrame> for Content {
    fn from(capture: CaptureFrame) -> Self {
        Self::CaptureFrame(capture.0)
    }
}

/// What a node is.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is the type of the same name")]
pub enum Content {
    Container,
    Sprite(Texture),
    Stamp(Texture),
    NineSlice(Box<NineSlice>),
    TileSprite(Box<TileSprite>),
    SpriteBatch(Box<SpriteBatch>),
    #[cfg(feature = "tiles")]
    TileLayer(Box<TileLayer>),
    #[cfg(feature = "particles")]
    GpuLayer(Box<GpuLayer>),
    #[cfg(feature = "particles")]
    Emitter(Box<Emitter>),
    #[cfg(feature = "meshes")]
    Mesh(Box<Mesh>),
    #[cfg(feature = "shapes")]
    Graphics(Box<Graphics>),
    #[cfg(feature = "text")]
    Text(Box<Text>),
    #[cfg(feature = "painting")]
    CaptureFrame(Texture),
    #[cfg(feature = "externs")]
    Extern(Box<Extern>),
    #[cfg(feature = "user-shaders")]
    ShaderNode(Box<ShaderNode>),
    #[cfg(feature = "lighting")]
    Light(Box<Light>),
    #[cfg(feature = "lighting")]
    PointLight(Box<PointLight>),
    #[cfg(feature = "lighting")]
    ShadowCaster(Box<ShadowCaster>),
}

impl Content {
    /// The texture of a [`Picture`].
    #[inline]
    pub fn texture(&self) -> Option<&Texture> {
        match self {
            Self::Sprite(texture) | Self::Stamp(texture) => Some(texture),
            Self::NineSlice(slices) => Some(&slices.texture),
            Self::TileSprite(tiles) => Some(&tiles.texture),
            #[cfg(feature = "externs")]
            Self::Extern(own) => Some(&own.texture),
            #[cfg(feature = "user-shaders")]
            Self::ShaderNode(node) => Some(&node.texture),
            _ => None,
        }
    }

    pub(crate) fn texture_mut(&mut self) -> Option<&mut Texture> {
        match self {
            Self::Sprite(texture) | Self::Stamp(texture) => Some(texture),
            Self::NineSlice(slices) => Some(&mut slices.texture),
            Self::TileSprite(tiles) => Some(&mut tiles.texture),
            #[cfg(feature = "externs")]
            Self::Extern(own) => Some(&mut own.texture),
            #[cfg(feature = "user-shaders")]
            Self::ShaderNode(node) => Some(&mut node.texture),
            _ => None,
        }
    }

    /// The size of a picture's box, before any scaling.
    pub(crate) fn size(&self) -> DVec2 {
        match self {
            Self::NineSlice(slices) => slices.size,
            Self::TileSprite(tiles) => tiles.size,
            #[cfg(feature = "externs")]
            Self::Extern(own) => own.size,
            #[cfg(feature = "user-shaders")]
            Self::ShaderNode(node) => node.size,
            _ => self.texture().map_or(DVec2::ZERO, Texture::size),
        }
    }

    /// Breaks a picture's box into the rectangles that draw it.
    pub(crate) fn patches(&self, visit: &mut dyn FnMut(Patch)) {
        match self {
            Self::Sprite(texture) | Self::Stamp(texture) => {
                let whole = Rect::from_size(texture.size());
                Patch::stretched(texture, whole, whole).into_iter().for_each(visit);
            }
            Self::NineSlice(slices) => slices.patches(visit),
            Self::TileSprite(tiles) => tiles.patch().into_iter().for_each(visit),
            #[cfg(feature = "externs")]
            Self::Extern(own) => {
                let (art, area) = (Rect::from_size(own.texture.size()), Rect::from_size(own.size));
                Patch::stretched(&own.texture, art, area).into_iter().for_each(visit);
            }
            #[cfg(feature = "user-shaders")]
            Self::ShaderNode(node) => {
                let [art, area] = [node.texture.size(), node.size].map(Rect::from_size);
                Patch::stretched(&node.texture, art, area).into_iter().for_each(visit);
            }
            _ => {}
        }
    }
}

/// The type parameter of a [`NodeId`](crate::NodeId). It decides which methods a node has.
pub trait Kind: sealed::Sealed + 'static {
    /// How errors name the kind.
    const NAME: &'static str;
    /// Whether a node with this content is of this kind.
    fn matches(content: &Content) -> bool;
}

/// The kinds that show one texture in a box, and so have an origin, flips, a crop, tint modes and
/// frame animation.
pub trait Picture: Kind {}

/// The kind of a handle that may name any node.
#[derive(Debug)]
pub enum AnyNode {}

/// The kind of a handle that may name any [`Picture`].
#[derive(Debug)]
pub enum AnyPicture {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! kinds {
    ($($kind:ident, $name:literal, $content:pat $(if $guard:expr)?,)*) => {$(
        impl sealed::Sealed for $kind {}

        impl Kind for $kind {
            const NAME: &'static str = $name;

            fn matches(content: &Content) -> bool {
                matches!(content, $content $(if $guard)?)
            }
        }
    )*};
}

kinds! {
    AnyNode, "a node", _,
    AnyPicture, "a sprite, stamp, nine-slice or tile sprite", content if content.texture().is_some(),
    Container, "a container", Content::Container,
    Sprite, "a sprite", Content::Sprite(_),
    Stamp, "a stamp", Content::Stamp(_),
    NineSlice, "a nine-slice", Content::NineSlice(_),
    TileSprite, "a tile sprite", Content::TileSprite(_),
    SpriteBatch, "a sprite batch", Content::SpriteBatch(_),
}

#[cfg(feature = "tiles")]
kinds! {
    TileLayer, "a tile layer", Content::TileLayer(_),
}

#[cfg(feature = "particles")]
kinds! {
    GpuLayer, "a GPU layer", Content::GpuLayer(_),
    Emitter, "an emitter", Content::Emitter(_),
}

#[cfg(feature = "painting")]
kinds! {
    CaptureFrame, "a frame capture", Content::CaptureFrame(_),
}

#[cfg(feature = "externs")]
kinds! {
    Extern, "an extern", Content::Extern(_),
}

#[cfg(feature = "procedural")]
kinds! {
    Procedural, "a procedural node", content if content.is_procedural(),
}

#[cfg(feature = "meshes")]
kinds! {
    Mesh, "a mesh", Content::Mesh(_),
}

#[cfg(feature = "shapes")]
kinds! {
    Graphics, "a graphics node", Content::Graphics(graphics) if graphics.shape.is_none(),
    Shape, "a shape", Content::Graphics(graphics) if graphics.shape.is_some(),
}

#[cfg(feature = "text")]
kinds! {
    Text, "a text", Content::Text(_),
}

#[cfg(feature = "user-shaders")]
kinds! {
    ShaderNode, "a shader node", Content::ShaderNode(_),
}

#[cfg(feature = "lighting")]
kinds! {
    Light, "a light", Content::Light(_),
    PointLight, "a point light", Content::PointLight(_),
    ShadowCaster, "a shadow caster", Content::ShadowCaster(_),
}

impl Picture for AnyPicture {}
impl Picture for Sprite {}
impl Picture for Stamp {}
impl Picture for NineSlice {}
impl Picture for TileSprite {}
#[cfg(feature = "externs")]
impl Picture for Extern {}
#[cfg(feature = "user-shaders")]
impl Picture for ShaderNode {}

impl From<Container> for Content {
    fn from(_: Container) -> Self {
        Self::Container
    }
}

impl From<Sprite> for Content {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite.0)
    }
}

impl From<Stamp> for Content {
    fn from(stamp: Stamp) -> Self {
        Self::Stamp(stamp.0)
    }
}

/// Kinds with fields of their own, which a node's handle lends out.
macro_rules! boxed_kinds {
    ($($kind:ident => $view:ident, $edit:ident;)*) => {$(
        impl From<$kind> for Content {
            fn from(content: $kind) -> Self {
                Self::$kind(Box::new(content))
            }
        }

        impl<'a> crate::NodeRef<'a, $kind> {
            #[doc = concat!("The node's [`", stringify!($kind), "`].")]
            pub fn $view(&self) -> &'a $kind {
                let Content::$kind(content) = self.content() else { unreachable!("handles are typed") };
                content
            }
        }

        impl crate::NodeMut<'_, $kind> {
            #[doc = concat!("The node's [`", stringify!($kind), "`], to edit.")]
            pub fn $edit(&mut self) -> &mut $kind {
                let Content::$kind(content) = self.content_mut() else { unreachable!("handles are typed") };
                content
            }
        }
    )*};
}

boxed_kinds! {
    NineSlice => slices, slices_mut;
    TileSprite => tiles, tiles_mut;
    SpriteBatch => batch, batch_mut;
}

#[cfg(feature = "tiles")]
boxed_kinds! {
    TileLayer => cells, cells_mut;
}

#[cfg(feature = "particles")]
boxed_kinds! {
    GpuLayer => members, members_mut;
    Emitter => emitter, emitter_mut;
}

#[cfg(feature = "externs")]
boxed_kinds! {
    Extern => settings, settings_mut;
}

#[cfg(feature = "meshes")]
boxed_kinds! {
    Mesh => mesh, mesh_mut;
}

#[cfg(feature = "shapes")]
boxed_kinds! {
    Graphics => graphics, graphics_mut;
}

#[cfg(feature = "text")]
boxed_kinds! {
    Text => text, text_mut;
}

#[cfg(feature = "user-shaders")]
boxed_kinds! {
    ShaderNode => shader_node, shader_node_mut;
}

#[cfg(feature = "lighting")]
boxed_kinds! {
    Light => light, light_mut;
    PointLight => glow, glow_mut;
    ShadowCaster => caster, caster_mut;
}
