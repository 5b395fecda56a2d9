struct Params {
    original: vec4f,
    replacement: vec4f,
    tolerance: f32,
    sharpness: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let rgb = straight(color);
    let share = 1.0 - saturate((distance(rgb, params.original.rgb) - params.tolerance) * params.sharpness);
    let moved = repainted(color, rgb + (params.replacement.rgb - params.original.rgb) * share);
    return moved * mix(1.0, params.replacement.a, share);
}
