// The corner of the unit square that a vertex of the four-vertex strip stands for.
fn strip_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

// From fractions of the target, Y down, to clip space.
fn clip_from_fraction(fraction: vec2f) -> vec4f {
    return vec4f(fraction * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// Tables are 1024 texels wide.
fn table_place(entry: u32) -> vec2i {
    return vec2i(i32(entry & 1023u), i32(entry >> 10u));
}

fn unpack_color(rgba: u32) -> vec4f {
    return vec4f((vec4u(rgba) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

fn unpack_pair(pair: u32) -> vec2f {
    return vec2f(f32(pair & 65535u), f32(pair >> 16u));
}
