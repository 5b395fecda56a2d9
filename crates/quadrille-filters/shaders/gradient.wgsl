struct Params {
    ramp: Picture,
    start: vec2f,
    // From a way in fractions of the frame to one along the gradient's vector and across it, in lengths of that.
    along: vec2f,
    across: vec2f,
    offset: f32,
    shape: i32,
    repeat: i32,
    dither: bool,
}

// This comes before any use of the frame, so that its numbers are the first, as the twin expects.
var<private> params: Params;

#include ramp

// The numbers are those of `GradientShape`.
fn progress(way: vec2f) -> f32 {
    if params.shape < 3 {
        return select(select(way.x, abs(way.x), params.shape == 1), length(way), params.shape == 2);
    }
    let turns = atan2(way.y, way.x + f32(way.x == 0.0) * 1e-12) / TAU;
    return select(fract(turns), abs(turns) * 2.0, params.shape == 3);
}

// The numbers are those of `GradientRepeat`.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let way = point - params.start;
    let free = progress(vec2f(dot(way, params.along), dot(way, params.across))) - params.offset;
    let repeated = select(1.0 - abs(fract(free * 0.5) * 2.0 - 1.0), fract(free), params.repeat == 2);
    let along = select(repeated, saturate(free), params.repeat < 2);
    return ramp_at(params.ramp, along, params.dither, point) * color * f32(params.repeat != 1 || along == free);
}
