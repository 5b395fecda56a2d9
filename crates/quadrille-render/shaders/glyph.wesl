// A run of pinned glyphs that have one texel for each pixel, and so need no filtering and no limits.

import package::common::strip_corner;
import package::quad::{Center, Quad, clip_from_pixel, frame_at, place, source};

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) texel_layer: vec3f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, center: Center, quad: Quad) -> Varyings {
    let placed = place(center.center, quad);
    let frame = frame_at(quad.words.y);
    let corner = strip_corner(index);
    return Varyings(
        clip_from_pixel(placed.center + (corner - 0.5) * vec2f(placed.x_axis.x, placed.y_axis.y)),
        vec3f(frame.origin + corner * frame.size, frame.layer + 0.5),
        placed.color,
    );
}

@fragment
fn fragment(@location(0) texel_layer: vec3f, @location(1) color: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(texel_layer.xy), i32(texel_layer.z), 0) * color;
}
