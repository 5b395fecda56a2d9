struct Params {
    center: vec2f,
    // In units.
    half_size: vec2f,
    corner_radius: f32,
    softness: f32,
    is_round: bool,
    invert: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let way = abs(point - params.center) * size();
    let beyond = way - params.half_size + params.corner_radius;
    let from_box = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - params.corner_radius;
    // How far out it is in radii, over how fast that grows.
    let scaled = way / params.half_size + 1e-6;
    let from_ellipse = (length(scaled) - 1.0) * length(scaled) / length(scaled / params.half_size);
    let inside = saturate(0.5 - select(from_box, from_ellipse, params.is_round) / params.softness);
    return color * abs(inside - params.invert);
}
