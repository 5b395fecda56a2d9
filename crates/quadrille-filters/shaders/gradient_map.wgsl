#include ramp

struct Params {
    ramp: Picture,
    weights: vec4f,
    offset: f32,
    amount: f32,
    unpremultiply: bool,
    dither: bool,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let seen = vec4f(select(color.rgb, straight(color), params.unpremultiply), color.a);
    let mapped = ramp_at(params.ramp, saturate(dot(seen, params.weights) + params.offset), params.dither, point);
    return mix(color, mapped * vec4f(vec3f(cover_of(color)), color.a), params.amount);
}
