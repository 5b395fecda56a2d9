struct Params {
    threshold: f32,
    gain: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return vec4f(max(color.rgb - params.threshold * cover_of(color), vec3f(0.0)) * params.gain, 0.0);
}
