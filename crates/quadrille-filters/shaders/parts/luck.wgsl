// A lattice point's luck is the scrambled sum of a seed and of its coordinates times these.
const STRIDES = vec4u(0x8e21b9f5u, 0x3d6c47a3u, 0xc1592e6bu, 0x67b3d91du);

// A float holds only half of a seed.
fn whole_seed(halves: vec2u) -> u32 {
    return (halves.x | (halves.y << 16u)) * 0x9e3779b9u;
}

// From -2^31 to 2^31, from the bits below the first `skipped`.
fn swing(luck: vec4u, skipped: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(luck << vec4u(skipped)));
}

const PER_SWING = 1.0 / 4294967296.0;

fn raised(value: f32, power: f32) -> f32 {
    if abs(power - 1.0) < 1e-5 {
        return value;
    }
    return pow(max(value, 1e-30), power);
}

// Red is right, and green is up.
fn packed_normal(normal: vec3f) -> vec4f {
    return vec4f((normal * 127.0 + 128.0) / 255.0, 1.0);
}
