//! The built-in shaders.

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
}
