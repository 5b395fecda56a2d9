// One premultiplied colour over the whole target; the scissor gives it its shape.

import package::common::{clip_from_fraction, strip_corner};

struct Fill {
    color: vec4f,
}

@group(0) @binding(0) var<uniform> fill: Fill;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return Varyings(clip_from_fraction(strip_corner(index)), fill.color);
}

@fragment
fn fragment(@location(0) color: vec4f) -> @location(0) vec4f {
    return color;
}
