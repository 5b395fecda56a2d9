struct Params {
    edge1: vec4f,
    sharpness: vec4f,
    invert: vec4f,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let cover = cover_of(color);
    let level = abs(saturate((vec4f(straight(color), cover) - params.edge1) * params.sharpness) - params.invert);
    return restored(color, level, point);
}
