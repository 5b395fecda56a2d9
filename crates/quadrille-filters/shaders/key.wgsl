struct Params {
    color: vec4f,
    threshold: f32,
    sharpness: f32,
    isolate: f32,
    amount: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let unlike = saturate((distance(straight(color), params.color.rgb) - params.threshold) * params.sharpness);
    return color * mix(1.0, abs(unlike - params.isolate), params.amount);
}
