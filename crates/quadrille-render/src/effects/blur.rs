//! Gaussian blur, at a cost that hardly depends on its size.
//!
//! The picture is shrunk until the blur is only a few texels wide, blurred in two directions, and then read
//! enlarged. Shrinking and enlarging blur too, so their share is taken out of the kernel. That keeps the width
//! exact, and so nothing jumps when a growing blur passes to the next size. A blur in a turned and stretched frame
//! is an ellipse, which is a blur along an axis followed by one along a slant.

use glam::{IVec2, Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2};

use super::area::Area;
use super::graph::{Graph, Home, Rectangle, View};
use crate::plan::Pipeline;
use crate::shader::ShaderId;

/// The shaders for one pair of reads and up. There is none for five.
pub(super) const SHADERS: [ShaderId; 6] =
    [ShaderId::Taps1, ShaderId::Taps2, ShaderId::Taps3, ShaderId::Taps4, ShaderId::Taps6, ShaderId::Taps6];
/// A picture is halved while its blur stays this many texels wide.
pub(super) const FINE: f32 = 2.0;
/// A halo has no detail of its own to lose.
pub(super) const COARSE: f32 = 1.25;
/// In pixels. A wider blur is no different to look at.
const WIDEST: f32 = 1024.0;
const NO_BAND: Vec4 = Vec4::new(1.0, 0.0, 0.0, 0.0);

/// The covariance of a blur, in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaussian {
    variance: Vec2,
    shear: f32,
}

impl Gaussian {
    /// From its standard deviations along the axes of `linear`.
    #[inline]
    pub fn new(sigma: glam::DVec2, linear: &Mat2) -> Self {
        let (u, v) = (linear.x_axis * sigma.x as f32, linear.y_axis * sigma.y as f32);
        let (variance, shear) = (u * u + v * v, u.x * u.y + v.x * v.y);
        let excess = (variance.max_element() / (WIDEST * WIDEST)).max(1.0);
        // Rounding leaves a turned circle a little shear.
        let shear = if shear.abs() > variance.min_element() * 1e-3 { shear } else { 0.0 };
        if variance.element_sum() < f32::MAX {
            Self { variance: variance / excess, shear: shear / excess }
        } else {
            Self::default()
        }
    }

    #[inline(always)]
    pub fn numbers(&self) -> Vec4 {
        Vec4::new(self.variance.x, self.variance.y, self.shear, 0.0)
    }

    /// How far it carries a pixel.
    #[inline]
    pub fn reach(&self) -> IVec2 {
        let reach = |variance: f32| (variance.sqrt() * 3.0 - 1e-3).ceil() as i32;
        IVec2::new(reach(self.variance.x), reach(self.variance.y))
    }
}

/// A stripe that a blur leaves sharp, and from which it grows.
#[derive(Clone, Copy)]
pub(super) struct Band {
    /// A pixel's distance from its middle is this times the pixel's place, plus `offset`.
    pub gradient: Vec2,
    pub offset: f32,
    /// Nothing nearer than the first distance is read. The blur begins at the second, and is whole one further on.
    pub half_width: f32,
    pub start: f32,
}

/// A blur to be made.
pub(super) struct Blurring {
    pub gaussian: Gaussian,
    pub least_texels: f32,
    /// The pixels of the source that count, and those of the result that will be read.
    pub input: Area,
    pub output: Area,
    /// A corner of the smaller texels. If that moves with the picture, so does all their rounding.
    pub anchor: IVec2,
    pub band: Option<Band>,
}

/// The distances and weights of the pairs of reads that make up one direction of a blur.
#[derive(Clone, Copy, Default)]
pub(super) struct Kernel {
    variance: f32,
    pairs: usize,
    taps: [Vec4; 3],
}

impl Kernel {
    /// Neighbouring objects tend to have the same blur, so this keeps what it holds if it can.
    #[inline]
    fn set(&mut self, variance: f32) {
        if self.variance != variance || self.pairs == 0 {
            *self = Self::new(variance);
        }
    }

    /// One filtered read between two texels does for both. The middle texel is shared by the two sides.
    #[inline(never)]
    fn new(variance: f32) -> Self {
        let pairs = ((variance.sqrt() * 1.375 + 1.4) as usize).min(SHADERS.len());
        let ratio = f64::from(-0.5 / variance.max(1e-3)).exp() as f32;
        let (mut taps, mut weight, mut factor, mut total) = ([Vec2::ZERO; 6], 1.0, ratio, 0.0);
        for (pair, tap) in taps.iter_mut().enumerate().take(pairs) {
            let (inner, outer) = (if pair == 0 { 0.5 } else { weight }, weight * factor);
            *tap = vec2(2.0 * pair as f32 + outer / (inner + outer).max(1e-20), inner + outer);
            (weight, factor, total) =
                (outer * factor * ratio * ratio, factor * ratio.powi(4), total + 2.0 * tap.y);
        }
        Self { variance, pairs, taps: bytemuck::cast(taps.map(|tap| vec2(tap.x, tap.y / total))) }
    }

    /// Four reads about the middle, or two where that is all one.
    fn shrinking(is_spread: bool) -> Self {
        let taps = if is_spread { Vec4::new(1.0, 0.25, 1.0, 0.25) } else { Vec4::new(0.0, 0.5, 0.0, 0.0) };
        Self { variance: 0.0, pairs: 1 + usize::from(is_spread), taps: [taps, Vec4::ZERO, Vec4::ZERO] }
    }
}

impl Blurring {
    /// The rim of the result is clear wherever the rim of `source` is.
    pub fn run(&self, mut source: View, kernel: &mut Kernel, graph: &mut Graph) -> View {
        let Gaussian { variance, shear } = self.gaussian;
        if variance == Vec2::ZERO || self.input.is_empty() || self.output.is_empty() {
            return source;
        }
        let halvings = self.halvings();
        let (mut done, mut spent) = (IVec2::ZERO, Vec2::ZERO);
        while done != halvings {
            let reach = (halvings - done).to_array().map(|left| self.shrinking(left));
            let (now, spread) = (IVec2::new(reach[0].2, reach[1].2), size_of_texel(done));
            let way = vec2(reach[0].0, reach[1].0) * spread;
            (done, spent) = (done + now, spent + vec2(reach[0].1, reach[1].1) * spread * spread);
            let (area, directions) = (self.texels_of(&self.input, done), (way, vec2(way.x, -way.y)).into());
            let kernel = Kernel::shrinking(way != Vec2::ZERO);
            source = self.pass(&source, area, done, directions, &kernel, Stage::Shrink, graph);
        }

        let texel = size_of_texel(halvings);
        let enlarging = Vec2::select(texel.cmpgt(Vec2::ONE), texel * texel / 6.0, Vec2::ZERO);
        let (variance, shear) =
            (((variance - spent - enlarging) / (texel * texel)).max(Vec2::ZERO), shear / (texel.x * texel.y));
        let slant = |along: f32| (shear / along.max(1e-6)).clamp(-1.0, 1.0);
        let [first, second] = if variance.x > variance.y && shear != 0.0 {
            [(Vec2::Y, variance.y - shear * slant(variance.x)), (vec2(1.0, slant(variance.x)), variance.x)]
        } else {
            [(Vec2::X, variance.x - shear * slant(variance.y)), (vec2(slant(variance.y), 1.0), variance.y)]
        };
        let radius = |(way, variance): (Vec2, f32)| {
            (way.abs() * (variance.max(0.0).sqrt() * 3.0 + 1.0)).ceil().as_ivec2()
        };
        let (input, output) = (self.texels_of(&self.input, halvings), self.texels_of(&self.output, halvings));
        let between = output.grown(radius(second)).within(&input.grown(radius(first)));
        for ((way, variance), area, stage) in
            [(first, between, Stage::First), (second, output, Stage::Second)]
        {
            if variance > 0.01 && !area.is_empty() {
                kernel.set(variance);
                source = self.pass(&source, area, halvings, (way * texel).xyxy(), kernel, stage, graph);
            }
        }
        source
    }

    #[inline]
    fn halvings(&self) -> IVec2 {
        let halvings = |variance: f32| ((variance.sqrt() / self.least_texels) as u32).max(1).ilog2() as i32;
        IVec2::new(halvings(self.gaussian.variance.x), halvings(self.gaussian.variance.y))
    }

    /// For the next shrinking, with this many halvings left: how far from the middle it reads, the variance that
    /// that adds, and how many it does. Plain averages let fine stripes through as waves, so the last reads wider.
    #[inline(always)]
    fn shrinking(&self, left: i32) -> (f32, f32, i32) {
        match left - i32::from(self.least_texels >= FINE) {
            _ if left == 0 => (0.0, 0.0, 0),
            0 => (0.75, 0.75, 1),
            1 => (0.0, 0.25, 1),
            _ => (1.0, 1.25, 2),
        }
    }

    /// The texels over some pixels, with a rim.
    #[inline]
    fn texels_of(&self, pixels: &Area, halvings: IVec2) -> Area {
        let Area { min, max } = pixels.moved(-self.anchor);
        Area { min: (min >> halvings) - 1, max: ((max - 1) >> halvings) + 2 }
    }

    #[expect(clippy::too_many_arguments, reason = "it is the body of three loops")]
    fn pass(
        &self,
        source: &View,
        area: Area,
        halvings: IVec2,
        ways: Vec4,
        kernel: &Kernel,
        stage: Stage,
        graph: &mut Graph,
    ) -> View {
        let (texel, anchor, visit) =
            (size_of_texel(halvings), self.anchor.as_vec2(), graph.open(Home::Sheet, area, None));
        for part in self.parts(area, texel, stage) {
            if part.is_empty() {
                continue;
            }
            let pixels = part.sides() * texel.xyxy() + anchor.xyxy();
            let band = self.band.filter(|_| stage != Stage::Shrink).map_or(NO_BAND, |band| {
                let sides = (pixels.zw() - pixels.xy()) * band.gradient;
                Vec4::new(band.gradient.dot(pixels.xy()) + band.offset, sides.x, sides.y, band.start)
            });
            let first = graph.begin_record(visit, &part, pixels, source);
            graph.numbers.extend_from_slice(&[ways * source.scale.xyxy(), band]);
            graph.numbers.extend_from_slice(&kernel.taps[..kernel.pairs.div_ceil(2)]);
            let (pipeline, entries) = (
                Pipeline { shader: SHADERS[kernel.pairs - 1], blend: None },
                (graph.numbers.len() as u32 - first) as u8,
            );
            graph.add_rectangle(
                visit,
                Rectangle { pipeline, source: source.origin, other: None, first, entries, common: 0 },
            );
        }
        let view = graph.leave(visit, true);
        View { scale: texel.recip(), offset: view.offset - anchor / texel, ..view }
    }

    /// `area`, less the rows or columns that lie too deep in the band for any later stage to read.
    #[inline]
    fn parts(&self, area: Area, texel: Vec2, stage: Stage) -> [Area; 2] {
        let Some(Band { gradient, offset, half_width, .. }) = self.band else { return [area, Area::NONE] };
        let (across, along) = if gradient.y.abs() >= gradient.x.abs() { (1, 0) } else { (0, 1) };
        let pixels = area.sides() * texel.xyxy() + self.anchor.as_vec2().xyxy();
        let middle = |end: f32| -(offset + gradient[along] * end) / gradient[across];
        let (one, other) = (middle(pixels[along]), middle(pixels[along + 2]));
        // Near the band the pairs have hardly parted, so each later stage reads only a few of its texels further in.
        let largest = size_of_texel(self.halvings()).max_element();
        let reach =
            self.gaussian.reach().max_element() as f32 * (1.0 + (gradient[along] / gradient[across]).abs());
        let slack = (largest * 3.0 + (reach - 1.0 / gradient.length()).max(0.0)) * f32::from(stage as u8);
        let half = half_width / gradient[across].abs() - slack;
        let texels = |pixel: f32| ((pixel - self.anchor[across] as f32) / texel[across]) as i32;
        let (mut before, mut after) = (area, area);
        (before.max[across], after.min[across]) = (
            texels(one.max(other) - half).saturating_add(2),
            texels(one.min(other) + half).saturating_sub(2),
        );
        if before.max[across] < after.min[across] {
            [before.within(&area), after.within(&area)]
        } else {
            [area, Area::NONE]
        }
    }
}

/// Each stands for how many more reads follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Second = 1,
    First = 2,
    Shrink = 4,
}

#[inline(always)]
fn size_of_texel(halvings: IVec2) -> Vec2 {
    vec2((1 << halvings.x) as f32, (1 << halvings.y) as f32)
}
