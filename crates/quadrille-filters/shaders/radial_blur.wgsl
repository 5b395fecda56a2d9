struct Params {
    center: vec2f,
    // The turns to the first tap, and from one to the next.
    first: vec2f,
    stride: vec2f,
    taps: f32,
    radius: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let way = (point - params.center) * size();
    if dot(way, way) > params.radius * params.radius {
        return color;
    }
    var place = turned(way, params.first);
    var sum = vec4f(0.0);
    for (var tap = 0.0; tap < params.taps; tap += 1.0) {
        sum += read_near(place - way);
        place = turned(place, params.stride);
    }
    return sum / params.taps;
}
