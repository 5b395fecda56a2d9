struct Params {
    turn: mat2x2f,
    view: mat3x3f,
    ratio_vector: vec3f,
    facing_power: f32,
    output_ratio: bool,
    ratio_gain: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let bent = (normal_of(straight(color), params.turn) * params.view) * vec3f(1.0, 1.0, params.facing_power);
    let normal = bent * inverseSqrt(max(dot(bent, bent), 1e-8));
    let ratio = 1.0 + (dot(normal, params.ratio_vector) - 1.0) * params.ratio_gain;
    return repainted(color, select((normal * 127.0 + 128.0) / 255.0, vec3f(ratio), params.output_ratio));
}
