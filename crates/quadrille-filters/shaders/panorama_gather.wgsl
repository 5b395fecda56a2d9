struct Params {
    // The columns and rows that it sums over.
    grid: vec2f,
    radius: f32,
    power: f32,
}

var<private> params: Params;

// Only the rows that the cap touches are visited, and of each only the columns that it does.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let rim = 1.0 - params.radius;
    let own = vec2f(cos(point.y * TAU / 2.0), sin(point.y * TAU / 2.0));
    let rows = (saturate(point.y) + vec2f(-1.0, 1.0) * acos(rim) / (TAU / 2.0)) * params.grid.y;
    var sum = vec4f(0.0);
    for (var row = max(floor(rows.x), 0.0); row < min(rows.y, params.grid.y); row += 1.0) {
        let y = (row + 0.5) / params.grid.y;
        let ring = vec2f(cos(y * TAU / 2.0), sin(y * TAU / 2.0));
        let terms = own * ring;
        let reach = acos(clamp((rim - terms.x) / max(terms.y, 1e-6), -1.0, 1.0)) / TAU;
        let first = floor((point.x - reach) * params.grid.x);
        let end = min((point.x + reach) * params.grid.x, first + params.grid.x);
        for (var column = first; column < end; column += 1.0) {
            let x = (column + 0.5) / params.grid.x;
            let radiance = radiance_of(read(vec2f(fract(x), y)));
            let nearness = max(terms.x + terms.y * cos((x - point.x) * TAU) - rim, 0.0);
            sum += vec4f(radiance, 1.0) * (nearness * ring.y * pow(max(luma(radiance), 1e-4), params.power));
        }
    }
    return select(color, pack_radiance(sum.rgb / sum.a), sum.a > 0.0);
}
