struct Params {
    center: vec2f,
    radius: f32,
    half_width: f32,
    amplitude: f32,
    glare: f32,
}

var<private> params: Params;

// From -1 at the inside of the ring to 1 at its outside.
fn across(point: vec2f) -> f32 {
    return clamp((length((point - params.center) * size()) - params.radius) / params.half_width, -1.0, 1.0);
}

fn crest(place: f32) -> f32 {
    return (1.0 - place * place) * (1.0 - place * place);
}

fn warp(point: vec2f) -> vec2f {
    let place = across(point);
    let way = point - params.center;
    // The wave's greatest height is 1. Nothing is pulled through the centre.
    let height = place * crest(place) * 3.4939;
    return point + way * clamp(height * params.amplitude / max(length(way * size()), 1e-3), -1.0, 1.0);
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return vec4f(min(color.rgb * (1.0 + params.glare * crest(across(point))), vec3f(cover_of(color))), color.a);
}
