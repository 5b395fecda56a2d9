struct Params {
    taps: i32,
    glare: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var y = 0; y < params.taps; y++) {
        for (var x = 0; x < params.taps; x++) {
            sum += exposed(read_source((vec2f(vec2i(x, y)) + 0.5) / f32(params.taps) - 0.5), params.glare);
        }
    }
    return developed(sum / f32(params.taps * params.taps), params.glare);
}
