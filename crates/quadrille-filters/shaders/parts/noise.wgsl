// Shades by `value_at(place)`, from 0 to 1. A place is in periods, so it means the same to every octave.
#include luck

struct Noise {
    // The place at the frame's corner, and how far the frame reaches from there.
    origin: vec4f,
    span: vec2f,
    seed: vec2u,
    period: vec4i,
    color_start: vec4f,
    color_end: vec4f,
    // A normal takes three samples, this far apart, whose differences it multiplies by `relief`.
    nudge: vec2f,
    relief: f32,
    samples: i32,
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let noise = params.noise;
    var values = vec3f(0.0);
    for (var left = noise.samples; left > 0; left--) {
        let way = point * noise.span + select(vec2f(0.0), noise.nudge, vec2i(left) == vec2i(2, 3));
        values = vec3f(value_at(noise.origin + vec4f(way, 0.0, 0.0)), values.xy);
        if left == 1 {
            break;
        }
    }
    if noise.samples > 1 {
        return packed_normal(normalize(vec3f(vec2f(values.x - values.y, values.z - values.x) * noise.relief, 1.0))) * color;
    }
    return premultiplied(mix(noise.color_start, noise.color_end, values.x)) * color;
}
