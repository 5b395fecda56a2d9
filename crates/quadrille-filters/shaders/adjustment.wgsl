struct Params {
    gains: vec4f,
    exponent: f32,
    saturation: f32,
    contrast: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    var rgb = straight(color);
    if params.exponent != 1.0 {
        rgb = pow(max(rgb, vec3f(1e-9)), vec3f(params.exponent));
    }
    rgb = mix(vec3f(0.5), mix(vec3f(luma(rgb)), rgb, params.saturation), params.contrast);
    return repainted(color, rgb * params.gains.rgb) * params.gains.a;
}
