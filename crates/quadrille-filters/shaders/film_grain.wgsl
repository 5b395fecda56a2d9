struct Params {
    amount: f32,
    size: f32,
    seed: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return repainted(color, straight(color) + speckle(point, params.size, params.seed) * params.amount);
}
