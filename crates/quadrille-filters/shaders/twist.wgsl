struct Params {
    center: vec2f,
    radius: f32,
    angle: f32,
}

var<private> params: Params;

fn warp(point: vec2f) -> vec2f {
    let way = (point - params.center) * size();
    let nearness = saturate(1.0 - length(way) / params.radius);
    let angle = -params.angle * nearness * nearness;
    return point + (turned(way, vec2f(cos(angle), sin(angle))) - way) / size();
}
