//! The built-in shaders, which the build script compiles from `shaders/`.
//!
//! They share one layout. The entry points are `vertex` and `fragment`. Group 0 holds the uniform
//! block at binding 0 and the one linear, clamping sampler at binding 1. Binding `n` of group 1 is
//! slot `n` of [`Draw::textures`](crate::plan::Draw::textures).

use crate::plan::TextureKind;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// A hard edge is decided as if the centre of each pixel lay this much further right and down. So a
/// centre that is exactly on one belongs to what follows it, on every GPU.
pub const TIE_BREAK: f64 = 1.0 / 128.0;

/// Some GPUs shade only one instance at a time, in lanes of eight or more vertices. A dear vertex shader
/// is given several quads in each, so that it wastes fewer of them.
pub const GROUP_QUADS: u32 = 4;
/// Two triangles for each of a group's quads, whose corners are numbered as a strip's are.
pub const GROUP_INDICES: [u16; 6 * GROUP_QUADS as usize] =
    [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11, 12, 13, 14, 14, 13, 15];

/// One compiled variant of a built-in shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderId {
    /// Upright, unminified sprites with one colour.
    SpritePlain,
    /// Adds soft edges, trimmed and partial frames, and nearest or pixel-art sampling.
    SpriteSmooth,
    /// Adds blending between a frame's smaller levels.
    SpriteMinified,
    /// Adds tint modes, corner colours and tiling.
    SpriteFull,
    /// One colour over the scissor rectangle.
    Fill,
    /// Averages a rectangle of a texture into a smaller one.
    Shrink,
    /// Copies a picture to a transparent surface.
    Present,
    /// Finds each pixel's tile in a texture of cells.
    #[cfg(feature = "tiles")]
    TileLookup,
    /// Adds the cells' colours and the tiles' smaller levels.
    #[cfg(feature = "tiles")]
    TileLookupFull,
    /// Tiles as quads, with no filtering.
    #[cfg(feature = "tiles")]
    TileQuad,
    /// Adds colour from the tiles' smaller levels.
    #[cfg(feature = "tiles")]
    TileQuadMinified,
    /// Members of a GPU layer, as `SpritePlain` draws quads.
    #[cfg(feature = "particles")]
    MemberPlain,
    /// Adds what `SpriteSmooth` does, and ambient colour.
    #[cfg(feature = "particles")]
    MemberSmooth,
    /// Adds what `SpriteMinified` does.
    #[cfg(feature = "particles")]
    MemberMinified,
    /// Adds tint modes and corner colours.
    #[cfg(feature = "particles")]
    MemberTinted,
    /// Particles, as `SpritePlain` draws quads.
    #[cfg(feature = "particles")]
    ParticlePlain,
    /// Adds reading the nearest of a frame's levels.
    #[cfg(feature = "particles")]
    ParticleShrunk,
    /// Adds what `SpriteSmooth` does.
    #[cfg(feature = "particles")]
    ParticleSmooth,
    /// Adds tint modes.
    #[cfg(feature = "particles")]
    ParticleTinted,
    /// Triangles, with one clamped read.
    #[cfg(feature = "meshes")]
    MeshPlain,
    /// Adds smaller levels, trimmed and turned frames, and nearest or pixel-art sampling.
    #[cfg(feature = "meshes")]
    MeshMinified,
    /// Adds repeating.
    #[cfg(feature = "meshes")]
    MeshTiled,
    /// Rounded boxes and the limbs of strokes, each in one colour.
    #[cfg(feature = "shapes")]
    Shape,
    /// The tiles of paths, each in one colour.
    #[cfg(feature = "shapes")]
    Path,
    /// Both.
    #[cfg(feature = "shapes")]
    ShapeOrPath,
    /// Adds gradients, clips and hairlines that cross.
    #[cfg(feature = "shapes")]
    Painted,
    /// What `SpriteMinified` and `Shape` draw.
    #[cfg(feature = "shapes")]
    SpriteOrShape,
    /// What `SpriteFull` and `Painted` draw, and shapes that show textures.
    #[cfg(feature = "shapes")]
    SpriteOrPainted,
    /// What `SpritePlain` draws, and glyphs that are pinned to pixels.
    #[cfg(feature = "text")]
    Glyph,
    /// Only those glyphs, where each pixel is one texel.
    #[cfg(feature = "text")]
    ExactGlyph,
    /// One colour over each of some rectangles.
    #[cfg(feature = "effects")]
    Wipe,
    /// One pair of reads about each pixel of some rectangles.
    #[cfg(feature = "effects")]
    Taps1,
    /// Two pairs.
    #[cfg(feature = "effects")]
    Taps2,
    /// Three.
    #[cfg(feature = "effects")]
    Taps3,
    /// Four.
    #[cfg(feature = "effects")]
    Taps4,
    /// Six.
    #[cfg(feature = "effects")]
    Taps6,
    /// What joined shaders are made from. It has a hole in its text, and cannot be compiled.
    #[cfg(feature = "effects")]
    Effect,
    /// A run of filters.
    #[cfg(feature = "effects")]
    Joined(&'static Joined),
    /// What materials' shaders are made from. It has holes in its text too.
    #[cfg(feature = "user-shaders")]
    MaterialHost,
    /// Adds tint modes and corner colours.
    #[cfg(feature = "user-shaders")]
    MaterialHostTinted,
    /// Sprites with one material.
    #[cfg(feature = "user-shaders")]
    Material(&'static Joined),
    /// The shadow of a side or a disc, in a light's mask.
    #[cfg(feature = "lighting")]
    Shadow,
    /// Round glows.
    #[cfg(feature = "lighting")]
    PointLight,
    /// One of the others with lights, or painting a map, for the features that a scene has.
    #[cfg(feature = "lighting")]
    Lit(&'static Joined),
}

/// A shader that was put together for a run of filters. There is one for each run.
#[cfg(feature = "effects")]
pub struct Joined {
    pub(crate) filters: Vec<&'static str>,
    pub(crate) shader: Shader,
}

#[cfg(feature = "effects")]
const _: () = {
    impl PartialEq for Joined {
        #[inline(always)]
        fn eq(&self, other: &Self) -> bool {
            std::ptr::eq(self, other)
        }
    }

    impl Eq for Joined {}

    impl std::hash::Hash for Joined {
        fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
            std::ptr::hash(self, state);
        }
    }

    impl std::fmt::Debug for Joined {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.filters
                .iter()
                .enumerate()
                .try_for_each(|(index, name)| write!(f, "{}{name}", ["", " "][index.min(1)]))
        }
    }
};

impl ShaderId {
    /// The variant's text and layout.
    pub const fn shader(self) -> &'static Shader {
        compiled(self)
    }

    /// The names of the snippets that were joined to make it.
    #[cfg(feature = "user-shaders")]
    pub fn snippets(self) -> &'static [&'static str] {
        match self {
            Self::Joined(joined) | Self::Material(joined) => &joined.filters,
            _ => &[],
        }
    }

    /// Whether a user wrote any of it, so that a driver may well refuse it.
    #[cfg(feature = "user-shaders")]
    #[inline]
    pub fn is_users(self) -> bool {
        self.snippets().iter().any(|name| name.starts_with("user"))
    }

    /// A number that no other shader has.
    #[cfg(feature = "effects")]
    #[inline]
    pub(crate) fn identity(self) -> u64 {
        std::ptr::from_ref(self.shader()).addr() as u64
    }

    /// Whether each instance is a group of [`GROUP_QUADS`] quads, drawn as the triangles of [`GROUP_INDICES`],
    /// and not one strip. An instance's record then holds something for each quad.
    #[inline(always)]
    pub const fn draws_groups(self) -> bool {
        cfg!(feature = "particles") && self.shader().draws_groups
    }

    /// Whether it draws triangles in place of quads. A draw's first buffer then holds a record for each vertex,
    /// and its second three 32-bit indices for each triangle.
    #[inline(always)]
    pub const fn draws_triangles(self) -> bool {
        cfg!(feature = "meshes") && self.shader().draws_triangles
    }
}

/// All that a device needs to compile a shader and feed it.
#[derive(Debug)]
pub struct Shader {
    pub(crate) draws_groups: bool,
    pub(crate) draws_triangles: bool,
    /// In the order of [`Draw::instance_buffers`](crate::plan::Draw::instance_buffers).
    pub instance_buffers: &'static [InstanceLayout],
    /// The textures that it reads.
    pub textures: &'static [TextureBinding],
    /// Both stages, for wgpu.
    #[cfg(feature = "wgsl")]
    pub wgsl: &'static str,
    /// Both stages, for GL.
    #[cfg(feature = "glsl")]
    pub glsl: Glsl,
}

/// A shader in GLSL ES 3.00. Its uniform block reads binding point 0.
#[derive(Debug)]
pub struct Glsl {
    /// The vertex stage.
    pub vertex: &'static str,
    /// The fragment stage.
    pub fragment: &'static str,
    /// The name of a `float` uniform that multiplies Y in clip space. At 1 the top of the picture
    /// is GL's last row, as a screen wants it; at -1 it is row 0.
    pub y_sign: &'static str,
}

/// The record that an instance buffer holds for each instance.
#[derive(Debug)]
pub struct InstanceLayout {
    /// Its size in bytes.
    pub stride: u32,
    /// Its fields.
    pub attributes: &'static [Attribute],
}

/// One field of an instance's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// The shader's `@location`.
    pub location: u32,
    /// Bytes from the start of the record.
    pub offset: u32,
    /// The type of each component.
    pub scalar: Scalar,
    /// From one to four.
    pub components: u32,
}

/// The type of an attribute's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Scalar {
    F32,
    U32,
}

/// A texture that a shader reads.
#[derive(Debug)]
pub struct TextureBinding {
    /// Its index in [`Draw::textures`](crate::plan::Draw::textures).
    pub slot: u32,
    /// What must be bound there.
    pub kind: TextureKind,
    /// The name of its sampler uniform.
    #[cfg(feature = "glsl")]
    pub glsl_name: &'static str,
}

/// Puts some text in a shader's first hole, and closes any other.
#[cfg(all(feature = "user-shaders", any(feature = "wgsl", feature = "glsl")))]
pub(crate) fn fill(template: &str, parts: &[&str]) -> &'static str {
    let (before, after) = template.split_once('$').unwrap_or((template, ""));
    [before, &parts.concat(), &after.replace('$', "")].concat().leak()
}
