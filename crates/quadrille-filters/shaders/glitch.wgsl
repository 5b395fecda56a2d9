struct Params {
    // A point times this, plus `start`, counts slices.
    across: vec2f,
    // The rest are in fractions of the frame.
    slide: vec2f,
    split: vec2f,
    start: f32,
    share: f32,
    seed: f32,
    wraps: bool,
    mirrors: bool,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    // Each slice begins somewhere in its own stretch, so that they are uneven.
    let count = dot(point, params.across) + params.start;
    let stretch = floor(count);
    let slice = stretch - f32(count - stretch < chances(vec4f(stretch * 3.0), params.seed).x);
    let own = chances(vec4f(slice * 3.0) + vec4f(1.0, 2.0, 0.0, 0.0), params.seed);
    let strength = f32(own.x < params.share);
    var place = point - params.slide * ((own.y * 2.0 - 1.0) * strength);
    place = select(place, fract(place), params.wraps);
    place = select(place, 1.0 - abs(fract(place * 0.5) * 2.0 - 1.0), params.mirrors);
    let split = params.split * strength;
    return recombined(read(place - split), read(place), read(place + split)) * select(1.0, framed(point), params.wraps | params.mirrors);
}
