struct Params {
    cell: vec4f,
    taps: vec2i,
}

var<private> params: Params;

// Each texel holds the mean of the cell that it lies in.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let center = cell_center(point, params.cell) - point * size();
    var sum = vec4f(0.0);
    for (var y = 0; y < params.taps.y; y++) {
        for (var x = 0; x < params.taps.x; x++) {
            sum += read_near(center + ((vec2f(vec2i(x, y)) + 0.5) / vec2f(params.taps) - 0.5) * params.cell.xy);
        }
    }
    return sum / f32(params.taps.x * params.taps.y);
}
