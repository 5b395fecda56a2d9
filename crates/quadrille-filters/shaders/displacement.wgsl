struct Params {
    map: Picture,
    // In fractions of the frame.
    shift: vec2f,
    map_offset: vec2f,
    repeats: vec2f,
}

var<private> params: Params;

fn warp(point: vec2f) -> vec2f {
    let texel = sample(params.map, fract((point - params.map_offset) * params.repeats));
    return point + (texel.rg - texel.a * (128.0 / 255.0)) * params.shift;
}
