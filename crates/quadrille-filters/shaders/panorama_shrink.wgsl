struct Params {
    taps: i32,
}

var<private> params: Params;

// The mean light over each texel.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    var sum = vec3f(0.0);
    for (var y = 0; y < params.taps; y++) {
        for (var x = 0; x < params.taps; x++) {
            sum += radiance_of(read_source((vec2f(vec2i(x, y)) + 0.5) / f32(params.taps) - 0.5));
        }
    }
    return pack_radiance(sum / f32(params.taps * params.taps));
}
