struct Params {
    focus: vec4f,
    radius: f32,
    // How many pairs of taps there are.
    pairs: f32,
    glare: f32,
}

var<private> params: Params;

// Each pair lies a golden share of a half turn on from the last, which fills a disc evenly.
const GOLDEN_TURN = vec2f(0.36237489, 0.93203242);

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let radius = params.radius * defocus(point, params.focus);
    var way = vec2f(radius, 0.0);
    var sum = vec4f(0.0);
    for (var pair = 0.5; pair < params.pairs; pair += 1.0) {
        let offset = frame_axes * way * sqrt(pair / params.pairs);
        sum += exposed(read_source(offset), params.glare) + exposed(read_source(-offset), params.glare);
        way = turned(way, GOLDEN_TURN);
    }
    return developed(sum / (params.pairs * 2.0), params.glare);
}
