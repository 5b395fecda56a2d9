//! The twin of `parts/simplex.wgsl`, and of the two shaders that include it.

use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, dvec2, dvec3, dvec4};

use super::Numbers;
use super::luck::{luck, next_seed, swing};
use super::noise::{Noise, Periodic};

/// From a place within a period, the period, the flow's cosine and sine, and a seed, to a value and a vector.
type Octave = fn(DVec3, DVec3, DVec2, u32) -> DVec4;

struct Octaves {
    count: u32,
    growth: DVec2,
    fade: f64,
}

pub struct Params {
    octave_at: Octave,
    noise: Noise,
    octaves: Octaves,
    warp_octaves: Octaves,
    warp: DVec3,
    flow: f64,
    factor: f64,
    add: f64,
    power: f64,
}

impl Params {
    pub fn new(octave_at: Octave, numbers: &mut Numbers<'_>) -> Self {
        let noise = Noise::new(numbers);
        let [octaves, warp_octaves] = [(); 2].map(|()| Octaves {
            count: numbers.whole(),
            growth: numbers.vector::<DVec2, 2>().floor(),
            fade: numbers.one(),
        });
        let (warp, [flow, factor, add, power]) = (numbers.vector::<_, 3>(), numbers.vector::<[f64; 4], 4>());
        Self { octave_at, noise, octaves, warp_octaves, warp, flow, factor, add, power }
    }

    fn layered(&self, place: DVec3, octaves: &Octaves, mut seed: u32) -> DVec4 {
        let (mut scales, mut sum, mut weight) = (DVec2::splat(64.0), DVec4::ZERO, 1.0);
        for _ in 0..octaves.count {
            let period = (self.noise.period.truncate() * scales.x / 64.0).round();
            let phases = (self.flow * (scales.y / 64.0).round() + dvec2(0.75, 0.5)).fract_gl() - 0.5;
            let turn = (phases * (0.5 - phases.abs())).normalize_or(DVec2::X);
            sum += (self.octave_at)(place.fract_gl(), period, turn, seed) * weight;
            weight *= octaves.fade;
            (scales, seed) =
                ((scales * octaves.growth / 64.0).floor().min(DVec2::splat(65536.0)), next_seed(seed));
        }
        sum
    }
}

impl Periodic for Params {
    fn noise(&self) -> &Noise {
        &self.noise
    }

    fn value_in_periods(&self, place: DVec4) -> f64 {
        let push = self.layered(place.truncate(), &self.warp_octaves, !self.noise.seed);
        let place = place.truncate() + dvec3(push.y, push.z, push.w) * self.warp;
        let value = self.layered(place, &self.octaves, self.noise.seed).x * self.factor + self.add;
        value.clamp(0.0, 1.0).powf(self.power)
    }
}

pub fn in_two(place: DVec3, period: DVec3, turn: DVec2, seed: u32) -> DVec4 {
    let rows = (period.y / 2.0).ceil() * 2.0;
    let exact = place.xy() * dvec2(period.x, rows);
    let cell = dvec2(exact.x - exact.y / 2.0, exact.y).floor();
    // One corner of the four is always out of reach.
    let sums = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| {
        let corner = dvec2(cell.x + step.x + (cell.y + step.y) / 2.0, cell.y + step.y);
        let luck = luck(seed, [(corner.x * 2.0, period.x * 2.0), (corner.y, rows)]);
        let (slope, way) =
            (turn.rotate(dvec2(swing(luck, 0), swing(luck, 10)).normalize_or_zero()), exact - corner);
        dvec2(slope.dot(way), way.perp_dot(slope)) * (0.8 - way.length_squared()).max(0.0).powi(4)
    });
    let sum = sums.iter().sum::<DVec2>() * 10.92;
    dvec4(sum.x, sum.x, sum.y, 0.0)
}

pub fn in_three(place: DVec3, period: DVec3, turn: DVec2, seed: u32) -> DVec4 {
    let exact = place * period;
    let cell = (exact.yxx() + exact.zzy()).floor();
    // Four corners of the eight are always out of reach.
    let sums = (0..8).map(|bits: u32| {
        let skewed = cell + DVec3::from([0, 1, 2].map(|bit| f64::from(bits >> bit & 1)));
        let corner = skewed.element_sum() / 2.0 - skewed;
        let way = exact - corner;
        let near = 0.5 - way.length_squared();
        if near <= 0.0 {
            return DVec4::ZERO;
        }
        let luck = luck(seed, (0..3).map(|axis| (corner[axis] * 2.0, period[axis] * 2.0)));
        let slope = DVec3::from([0, 10, 20].map(|skipped| swing(luck, skipped))).normalize_or_zero();
        let about_z = turn.rotate(slope.xy());
        let about_x = turn.rotate(dvec2(about_z.y, slope.z));
        let slope = dvec3(about_z.x, about_x.x, about_x.y);
        DVec4::from((slope.dot(way), slope.cross(way))) * near.powi(3)
    });
    sums.sum::<DVec4>() * 37.8
}
