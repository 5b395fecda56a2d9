struct Params {
    taps: f32,
    // From one tap to the next, in units.
    stride: vec2f,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let stride = frame_axes * params.stride;
    var sum = vec4f(0.0);
    for (var tap = (1.0 - params.taps) * 0.5; tap < params.taps * 0.5; tap += 1.0) {
        sum += read_source(stride * tap);
    }
    return sum / params.taps;
}
