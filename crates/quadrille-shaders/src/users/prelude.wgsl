// What a user's shader can call, besides all that the library's can.

var<private> frame_clock: vec3f;
var<private> frame_margin: vec2f;
var<private> is_discarded: bool;

// How far through a cycle of this many seconds the clock is, from 0 to 1. A float cannot count a month in
// milliseconds, so the whole seconds are multiplied as integers, which wrap just as a cycle does.
fn cycle(period: f32) -> f32 {
    let rate = 1.0 / period;
    let seconds = bitcast<u32>(i32(round(frame_clock.x))) * 65536u + u32(round(frame_clock.y));
    let turns = seconds * (u32(fract(rate) * 2147483648.0) * 2u);
    return fract(f32(turns >> 8u) / 16777216.0 + frame_clock.z * rate);
}

fn is_within_reach(point: vec2f) -> bool {
    return all(abs(point - 0.5) <= frame_margin + 0.50001);
}

// These take the place of WGSL's own. How a texture is sampled is a property of the texture.

struct UnusedSampler {
    nothing: f32,
}

fn texture_sample(picture: Picture, unused: UnusedSampler, place: vec2f) -> vec4f {
    return sample(picture, place);
}

fn texture_sample_level(picture: Picture, unused: UnusedSampler, place: vec2f, level: f32) -> vec4f {
    return sample(picture, place);
}

fn texture_dimensions(picture: Picture) -> vec2u {
    return vec2u(round(texels_of(picture)));
}
