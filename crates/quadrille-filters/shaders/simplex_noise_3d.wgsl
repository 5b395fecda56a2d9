#include simplex

// The lattice has the corners and the middles of cubes, in halves of a cell. Each vector holds one coordinate of a
// tetrahedron's four corners.
fn octave_at(place: vec3f, period: vec3i, turn: vec2f, seed: u32) -> vec4f {
    let exact = place * vec3f(period);
    let skewed = exact.yxx + exact.zzy;
    let cell = floor(skewed);
    let within = skewed - cell;
    let leads = step(within.yzz, within.xyx);
    let ranks = vec3f(leads.x + leads.z, 1.0 - leads.x + leads.y, 2.0 - leads.y - leads.z);
    let second = cell + step(vec3f(1.5), ranks);
    let third = cell + step(vec3f(0.5), ranks);
    let sums = cell.x + cell.y + cell.z + vec4f(0.0, 1.0, 2.0, 3.0);
    let corners_x = sums - 2.0 * vec4f(cell.x, second.x, third.x, cell.x + 1.0);
    let corners_y = sums - 2.0 * vec4f(cell.y, second.y, third.y, cell.y + 1.0);
    let corners_z = sums - 2.0 * vec4f(cell.z, second.z, third.z, cell.z + 1.0);
    let luck = scrambled(
        wrapped(vec4i(corners_x), period.x * 2) * STRIDES.x + wrapped(vec4i(corners_y), period.y * 2) * STRIDES.y
            + wrapped(vec4i(corners_z), period.z * 2) * STRIDES.z + seed
    );

    let x = exact.x - corners_x * 0.5;
    let y = exact.y - corners_y * 0.5;
    let z = exact.z - corners_z * 0.5;
    let a = swing(luck, 0u);
    let b = swing(luck, 10u);
    let c = swing(luck, 20u);
    let near = max(0.5 - x * x - y * y - z * z, vec4f(0.0));
    let weights = near * near * near * inverseSqrt(a * a + 1.0 + b * b + c * c);
    // The flow turns each slope about z, and then about x.
    let slope_x = a * turn.x - b * turn.y;
    let between = a * turn.y + b * turn.x;
    let slope_y = between * turn.x - c * turn.y;
    let slope_z = between * turn.y + c * turn.x;
    return 37.8 * vec4f(
        dot(weights, slope_x * x + slope_y * y + slope_z * z),
        dot(weights, slope_y * z - slope_z * y),
        dot(weights, slope_z * x - slope_x * z),
        dot(weights, slope_x * y - slope_y * x),
    );
}
