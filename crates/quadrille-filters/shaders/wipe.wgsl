struct Params {
    // A point times this, plus `start`, runs from 1 to 0 across the edge.
    along: vec2f,
    start: f32,
    reveal: f32,
    has_texture: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let swept = smoothstep(0.0, 1.0, dot(point, params.along) + params.start);
    return mix(color, read_other() * params.has_texture, abs(swept - params.reveal));
}
