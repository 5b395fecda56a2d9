// Copies a picture to a transparent surface. Added light leaves colour above alpha, for which
// compositors promise nothing, so alpha is raised to cover it.

import package::common::{clip_from_fraction, strip_corner};

struct Present {
    size: vec4f,
}

@group(0) @binding(0) var<uniform> present: Present;
@group(1) @binding(0) var picture: texture_2d_array<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = strip_corner(index);
    return Varyings(clip_from_fraction(corner), corner * present.size.xy);
}

@fragment
fn fragment(@location(0) texel: vec2f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(texel), 0, 0);
    return vec4f(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
}
