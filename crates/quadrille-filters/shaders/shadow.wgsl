struct Params {
    ink: vec4f,
    light: vec2f,
    // The share of the way to the light between two samples.
    stride: f32,
    samples: f32,
    power: f32,
    decay: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let stride = frame_sides * (params.light - point) * params.stride;
    var darkness = 0.0;
    for (var count = 1.0; count <= params.samples && color.a < 1.0; count += 1.0) {
        darkness = max(darkness, read_source(stride * count).a * (1.0 - params.decay * (count - 1.0) / params.samples));
    }
    return color + params.ink * (saturate(darkness * params.power) * (1.0 - color.a));
}
