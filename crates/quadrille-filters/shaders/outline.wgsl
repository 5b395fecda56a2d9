struct Params {
    ink: vec4f,
    // In pixels.
    width: f32,
    kept: f32,
}

var<private> params: Params;

// A read that is a hair off a texel's middle takes in up to this much of the next.
const BLEED = 0.01;

// How far the edge is, going by the row this many pixels away. A pixel that is partly covered lies partly outside it.
fn by_row(rise: f32) -> f32 {
    let found = read_prior(vec2f(0.0, rise));
    let runs = floor(found.r * 255.0 + 0.5) + vec2f(0.0, 1.0);
    let both = sqrt(runs * runs + rise * rise) - found.ag;
    return select(1e4, min(both.x, select(1e4, both.y, found.g > BLEED)), found.a > BLEED);
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    var nearest = by_row(0.0);
    // No row need be searched once the pixel is wholly within the outline.
    for (var rise = 1.0; rise < params.width + 1.0 && nearest > params.width - 1.0; rise += 1.0) {
        nearest = min(nearest, min(by_row(rise), by_row(-rise)));
    }
    return color * params.kept + params.ink * (saturate(params.width - nearest) * (1.0 - color.a));
}
