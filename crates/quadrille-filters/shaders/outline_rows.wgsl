struct Params {
    reach: f32,
    threshold: f32,
}

var<private> params: Params;

// Finds the nearest solid pixel in the row. Red is how far that is, in 255ths; alpha is its own, and green is that of
// the next one out.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    var found = vec2f(0.0, color.a);
    for (var far = 1.0; far <= params.reach && found.y < params.threshold; far += 1.0) {
        found = vec2f(far, max(read_source(vec2f(far, 0.0)).a, read_source(vec2f(-far, 0.0)).a));
    }
    // A faint pixel on a shallow edge must not hide the more solid ones beside it.
    let next = max(read_source(vec2f(found.x + 1.0, 0.0)).a, read_source(vec2f(-found.x - 1.0, 0.0)).a);
    return vec4f(found.x / 255.0, next, 0.0, found.y) * step(params.threshold, found.y);
}
