// Octaves and warp for simplex noise. `octave_at` gives a value from -1 to 1 and then a vector, from the same lattice
// points, so a warp costs one more octave and not one for each axis.
#include noise

struct Octaves {
    count: i32,
    // From one octave to the next: the factors of detail and of flow in 64ths, and that of weight.
    growth: vec2i,
    fade: f32,
}

struct Params {
    noise: Noise,
    octaves: Octaves,
    warp_octaves: Octaves,
    // In periods.
    warp: vec3f,
    // In turns.
    flow: f32,
    factor: f32,
    add: f32,
    power: f32,
}

var<private> params: Params;

// Brings lattice coordinates that are no more than a period outside it back in.
fn wrapped(cells: vec4i, period: i32) -> vec4u {
    let once = select(cells, cells + period, cells < vec4i(0));
    return bitcast<vec4u>(select(once, once - period, once >= vec4i(period)));
}

// Goes round smoothly, if not quite evenly, for much less than a cosine and a sine.
fn turn_of(turns: f32) -> vec2f {
    let phases = fract(turns + vec2f(0.75, 0.5)) - 0.5;
    return normalize(phases * (0.5 - abs(phases)));
}

// Every octave has whole cells to a period and whole turns to a flow's, so all of them tile and loop.
fn layered(place: vec3f, count: i32, growth: vec2i, fade: f32, first_seed: u32) -> vec4f {
    var seed = first_seed;
    var scales = vec2i(64);
    var sum = vec4f(0.0);
    var weight = 1.0;
    for (var left = count; left > 0; left--) {
        let period = (params.noise.period.xyz * scales.x + 32) >> vec3u(6u);
        sum += octave_at(place, period, turn_of(params.flow * f32((scales.y + 32) >> 6u)), seed) * weight;
        if left == 1 {
            break;
        }
        scales = min((scales * growth) >> vec2u(6u), vec2i(65536));
        weight *= fade;
        seed += 0x632be5abu;
    }
    return sum;
}

fn value_at(start: vec4f) -> f32 {
    let seed = whole_seed(params.noise.seed);
    let own = params.octaves;
    let warp = params.warp_octaves;
    var sum = vec4f(0.0);
    // The warp takes a first turn through the same code.
    var warps = warp.count > 0;
    loop {
        let place = fract(start.xyz + sum.yzw * params.warp);
        let count = select(own.count, warp.count, warps);
        sum = layered(place, count, select(own.growth, warp.growth, warps), select(own.fade, warp.fade, warps), select(seed, ~seed, warps));
        if !warps {
            break;
        }
        warps = false;
    }
    return raised(saturate(sum.x * params.factor + params.add), params.power);
}
