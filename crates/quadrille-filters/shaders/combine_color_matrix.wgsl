struct Params {
    own_weights: mat4x4f,
    own_constants: vec4f,
    texture_weights: mat4x4f,
    texture_constants: vec4f,
    additions: vec4f,
    multiplications: vec4f,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let top = read_other();
    let own = vec4f(straight(color), cover_of(color)) * params.own_weights + params.own_constants;
    let laid = vec4f(straight(top), cover_of(top)) * params.texture_weights + params.texture_constants;
    return restored(color, saturate((own + laid) * params.additions + own * laid * params.multiplications), point);
}
