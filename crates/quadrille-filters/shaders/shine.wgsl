struct Params {
    map: Picture,
    ink: vec3f,
    // A point times this, plus `start`, runs from -1 to 1 across the band.
    start: f32,
    along: vec2f,
    ripple: f32,
    bands: f32,
    reveal: bool,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let texel = sample(params.map, point);
    let place = dot(point, params.along) + params.start + (texel.r - texel.a * 0.5) * params.ripple;
    let stripe = 1.0 - abs(fract((place * 0.5 + 0.5) * params.bands) * 2.0 - 1.0);
    let share = smoothstep(0.0, 1.0, stripe) * f32(abs(place) < 1.0);
    return select(repainted(color, straight(color) + params.ink * share), color * share, params.reveal);
}
