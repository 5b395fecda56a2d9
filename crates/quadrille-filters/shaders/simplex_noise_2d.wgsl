#include simplex

// The lattice has whole rows, each shifted by half a cell, so it repeats after an even number of them. `columns` are
// in halves of a cell.
fn octave_at(place: vec3f, period: vec3i, turn: vec2f, seed: u32) -> vec4f {
    let rows_in_all = period.y + (period.y & 1);
    let exact = place.xy * vec2f(vec2i(period.x, rows_in_all));
    let skewed = vec2f(exact.x - exact.y * 0.5, exact.y);
    let cell = floor(skewed);
    let is_far = f32(dot(skewed - cell, vec2f(1.0)) > 1.0);
    let rows = cell.y + vec3f(0.0, 1.0, is_far);
    let columns = (cell.x + vec3f(1.0, 0.0, is_far)) * 2.0 + rows;
    let keys = wrapped(vec4i(columns.xyzz), period.x * 2) * STRIDES.x + wrapped(vec4i(rows.xyzz), rows_in_all) * STRIDES.y;
    let luck = scrambled(keys + seed);

    let x = exact.x - columns * 0.5;
    let y = exact.y - rows;
    let slope_x = swing(luck, 0u).xyz;
    let slope_y = swing(luck, 10u).xyz;
    let near = max(0.8 - x * x - y * y, vec3f(0.0));
    let squared = near * near;
    let weights = squared * squared * inverseSqrt(slope_x * slope_x + 1.0 + slope_y * slope_y);
    // Turning every slope is the same as turning these two sums. Their greatest length is one over the factor.
    let sums = vec2f(dot(weights, slope_x * x + slope_y * y), dot(weights, slope_y * x - slope_x * y));
    return vec4f(turned(sums, turn).xxy * 10.92, 0.0);
}
