// Integers give the same numbers on every GPU, which the fraction of a sine does not.
fn scrambled(numbers: vec4u) -> vec4u {
    let once = (numbers ^ (numbers >> vec4u(16u))) * 0x21f0aaadu;
    return (once ^ (once >> vec4u(15u))) * 0x735a2d97u;
}

// From 0 to 1, for each of four whole numbers.
fn chances(numbers: vec4f, seed: f32) -> vec4f {
    let bits = scrambled(bitcast<vec4u>(vec4i(numbers)) + bitcast<u32>(i32(seed)) * 0x9e3779b9u);
    return vec4f(bitcast<vec4i>(bits >> vec4u(8u))) / 16777216.0;
}

// From -0.5 to 0.5, for each square of side `grain` in the frame.
fn speckle(point: vec2f, grain: f32, seed: f32) -> f32 {
    let square = floor(point * size() / grain);
    return chances(vec4f(square.x + square.y * 4099.0), seed).x - 0.5;
}

// Jorge Jimenez's interleaved gradient noise, from -0.5 to 0.5.
fn dither_at(point: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(floor(pixel_at(point)) + 0.5, vec2f(0.06711056, 0.00583715)))) - 0.5;
}
