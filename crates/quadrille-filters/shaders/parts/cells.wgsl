// Cell noise in `DIMENSIONS` dimensions. Each cell has a point, whose place within it comes from one hash.
//
// The cells around a pixel are taken in layers of three by three, nearest first. The further axes are the same all
// over the picture, so neighbouring pixels mostly agree on which layers are too far to matter.
#include noise

struct Params {
    noise: Noise,
    variation: vec4f,
    octaves: i32,
    is_flat: bool,
    // How fast a point's weight falls with distance, or zero where only the nearest counts.
    hardness: f32,
}

var<private> params: Params;

const LAYERS = 9;

// A place's own cell along one axis, and its two neighbours.
struct Axis {
    keys: vec3u,
    // To the middle of each.
    ways: vec3f,
}

fn axis(place: f32, period: i32, stride: u32) -> Axis {
    let exact = fract(place) * f32(period);
    let own = min(i32(exact), period - 1);
    let cells = vec3i(own, select(own + 1, 0, own + 1 == period), select(own, period, own == 0) - 1);
    return Axis(bitcast<vec3u>(cells) * stride, f32(own) - exact + vec3f(0.5, 1.5, -0.5));
}

// With the nearer neighbour before the further.
fn sorted(cells: Axis) -> Axis {
    let swaps = cells.ways.x > 0.0;
    return Axis(select(cells.keys, cells.keys.xzy, swaps), select(cells.ways, cells.ways.xzy, swaps));
}

// The squared distances to the points of a row. The lowest eight bits of each are its cell's shade, so that the least
// of them brings that along.
fn row(x: Axis, key: u32, way: vec3f) -> vec3f {
    let luck = scrambled((x.keys + key).xyzz);
    let reach = params.variation * PER_SWING;
    let across = x.ways + swing(luck, 0u).xyz * reach.x;
    let down = way.x + swing(luck, 6u).xyz * reach.y;
    var squares = across * across + 1e-12 + down * down;
    if DIMENSIONS > 2 {
        let third = way.y + swing(luck, 12u).xyz * reach.z;
        squares += third * third;
    }
    if DIMENSIONS > 3 {
        let fourth = way.z + swing(luck, 18u).xyz * reach.w;
        squares += fourth * fourth;
    }
    return bitcast<vec3f>((bitcast<vec3u>(squares) & vec3u(0xffffff00u)) | (luck.xyz & vec3u(255u)));
}

// A weight ends at a distance of one, where cells that are not searched could begin, so soft cells have no seams.
fn weight_of(square: f32, least: f32) -> f32 {
    return max(exp2(sqrt(square) * -params.hardness) - least, 0.0);
}

// The same axis without its nearest cell.
fn rest_of(cells: Axis) -> Axis {
    return Axis(cells.keys.yzz, vec3f(cells.ways.yz, 9.0));
}

// The least squared distance that a point of a layer can have.
fn least_square(z: Axis, w: Axis) -> f32 {
    let gap = max(abs(vec2f(z.ways.x, w.ways.x)) - params.variation.zw * 0.5, vec2f(0.0));
    return select(gap.x * gap.x, dot(gap, gap), DIMENSIONS > 3);
}

fn octave_at(place: vec4f, period: vec4i, seed: u32) -> f32 {
    let x = axis(place.x, period.x, STRIDES.x);
    let y = axis(place.y, period.y, STRIDES.y);
    let whole_z = sorted(axis(place.z, period.z, STRIDES.z));
    var z = whole_z;
    var w = sorted(axis(place.w, period.w, STRIDES.w));
    let least = exp2(-params.hardness);
    var nearest = select(1.0, 16.0, params.is_flat);
    var weight = least;
    for (var layer = 0; layer < LAYERS; layer++) {
        let key = seed + select(0u, z.keys.x, DIMENSIONS > 2) + select(0u, w.keys.x, DIMENSIONS > 3);
        let way = vec2f(z.ways.x, w.ways.x);
        let first = row(x, key + y.keys.x, vec3f(y.ways.x, way));
        let second = row(x, key + y.keys.y, vec3f(y.ways.y, way));
        let last = row(x, key + y.keys.z, vec3f(y.ways.z, way));
        let three = min(min(first, second), last);
        nearest = select(min(min(nearest, three.x), min(three.y, three.z)), 1.0, params.hardness > 0.0);
        // Some drivers run a loop once even where no pixel enters it, so each turn takes only one point.
        for (var left = select(0, 9, params.hardness > 0.0); left > 0; left--) {
            let own = select(select(first, second, left > 3), last, left > 6);
            let column = left - select(select(0, 3, left > 3), 6, left > 6);
            weight += weight_of(select(select(own.x, own.y, column == 2), own.z, column == 3), least);
            if left == 1 {
                break;
            }
        }
        z = rest_of(z);
        if DIMENSIONS > 3 && least_square(z, w) >= nearest {
            z = whole_z;
            w = rest_of(w);
        }
        if DIMENSIONS == 2 || least_square(z, w) >= nearest {
            break;
        }
    }
    if params.hardness > 0.0 {
        return max(log2(weight) / -params.hardness, 0.0);
    }
    return select(sqrt(nearest), f32(bitcast<i32>(nearest) & 255) / 255.0, params.is_flat);
}

fn value_at(place: vec4f) -> f32 {
    var period = params.noise.period;
    var seed = whole_seed(params.noise.seed);
    var sum = vec2f(0.0);
    for (var left = params.octaves; left > 0; left--) {
        sum = sum * 2.0 + vec2f(octave_at(place, period, seed), 1.0);
        if left == 1 {
            break;
        }
        period *= 2;
        seed += 0x632be5abu;
    }
    return sum.x / sum.y;
}
