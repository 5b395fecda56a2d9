#include luck

struct Params {
    // How many grains the frame has, and the offset's fraction and whole part.
    grains: vec2f,
    fraction: vec2f,
    whole: vec2i,
    seed: vec2u,
    color_start: vec4f,
    color_end: vec4f,
    power: f32,
    mode: i32,
}

var<private> params: Params;

// The numbers are those of `WhiteNoiseMode`.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let grain = bitcast<vec2u>(vec2i(floor(point * params.grains + params.fraction)) + params.whole) & vec2u(0xffffu);
    let luck = scrambled(vec4u(grain.x * STRIDES.x + grain.y * STRIDES.y + whole_seed(params.seed)));
    // Each byte that is needed, from the last of them to the highest.
    var shares = vec4f(0.0);
    var skipped = select(0u, 24u, params.mode == 1);
    loop {
        shares = vec4f(raised(f32(bitcast<i32>((luck.x << skipped) >> 24u)) / 255.0, params.power), shares.xyz);
        if skipped == 0u {
            break;
        }
        skipped -= 8u;
    }
    if params.mode == 2 {
        let way = vec2f(swing(luck, 8u).x, swing(luck, 20u).x);
        return packed_normal(vec3f(way * sqrt(max(1.0 - shares.x * shares.x, 0.0) / (dot(way, way) + 1.0)), shares.x)) * color;
    }
    return premultiplied(mix(params.color_start, params.color_end, select(shares.xxxx, shares, params.mode == 1))) * color;
}
