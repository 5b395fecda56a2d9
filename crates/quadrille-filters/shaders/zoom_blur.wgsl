struct Params {
    center: vec2f,
    inner_radius: f32,
    taps: f32,
    // The scale at the first tap, and from one to the next.
    first: f32,
    ratio: f32,
}

var<private> params: Params;

// What shrinks is the distance beyond the inner radius, so that one stage takes up just where another leaves off.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let way = (point - params.center) * size();
    let beyond = frame_axes * way * saturate(1.0 - params.inner_radius / max(length(way), 1e-3));
    var sum = vec4f(0.0);
    var scale = params.first;
    for (var tap = 0.0; tap < params.taps; tap += 1.0) {
        sum += read_source(beyond * (scale - 1.0));
        scale *= params.ratio;
    }
    return sum / params.taps;
}
