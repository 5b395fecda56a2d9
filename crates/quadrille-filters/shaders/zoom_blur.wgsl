struct Params {
    center: vec2f,
    inner_radius: f32,
    taps: f32,
    // The scale from one tap to the next.
    ratio: f32,
}

var<private> params: Params;

// What shrinks is the distance beyond the inner radius, so that one stage takes up just where another leaves off.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let way = (point - params.center) * size();
    let beyond = frame_axes * way * saturate(1.0 - params.inner_radius / max(length(way), 1e-3));
    var sum = color;
    var scale = 1.0;
    for (var tap = 1.0; tap < params.taps; tap += 1.0) {
        scale *= params.ratio;
        sum += read_source(beyond * (scale - 1.0));
    }
    return sum / params.taps;
}
