struct Params {
    // A point times this, less `roll`, counts lines.
    lines: vec2f,
    roll: f32,
    line_contrast: f32,
    curvature: f32,
    vignetting: f32,
    noise: f32,
    noise_size: f32,
    seed: f32,
}

var<private> params: Params;

fn warp(point: vec2f) -> vec2f {
    let way = point - 0.5;
    return point + way * way.yx * way.yx * params.curvature;
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let place = warp(point);
    let line = smoothstep(0.0, 1.0, abs(fract(dot(place, params.lines) - params.roll) * 2.0 - 1.0));
    let corner = dot(point - 0.5, point - 0.5) * 2.0;
    let noisy = straight(color) + speckle(point, params.noise_size, params.seed) * params.noise;
    let gain = (1.0 + (0.5 - line) * params.line_contrast * 2.0) * (1.0 - params.vignetting * corner * corner);
    let inside = saturate(min(place, 1.0 - place) * vec2f(length(frame_sides[0]), length(frame_sides[1])) + 0.5);
    return repainted(color, noisy * gain) * (inside.x * inside.y);
}
