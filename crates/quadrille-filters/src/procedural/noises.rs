//! The noises, and what their shaders are given.
//!
//! Every noise repeats, and so does its flow. So the formulas, which have 64 bits, keep only what an offset or a flow
//! has beyond whole periods, and it may grow for ever.

use std::f64::consts::TAU;

use quadrille_scene::shading::{Draft, Formula, Pair};
use quadrille_scene::{Color, DVec2, choices, shaded};

use crate::shaders::{
    CELL_NOISE_2D, CELL_NOISE_3D, CELL_NOISE_4D, SIMPLEX_NOISE_2D, SIMPLEX_NOISE_3D, WHITE_NOISE,
};
use crate::terms::frame_size;

/// A number for each of x, y and z. In TypeScript one can stand for all.
pub type Axes3 = [f64; 3];
/// A number for each of x, y, z and w. In TypeScript one can stand for all.
pub type Axes4 = [f64; 4];

/// With more cells to a period, 32 bits would not place a pixel finely enough.
const LONGEST_PERIOD: f64 = 1024.0;
const MOST_OCTAVES: f64 = 10.0;
/// How far apart the samples of a normal are, in cells.
const NUDGE: f64 = 1.0 / 128.0;
/// The values of 16 bits.
const HALF_WORD: f64 = 65536.0;

shaded! {
    /// Grains that have nothing to do with their neighbours.
    WhiteNoise {
        /// The size of a grain.
        grain: Pair = DVec2::ONE,
        /// Moves the view over the pattern, in grains. It repeats after 65,536.
        offset: DVec2 = DVec2::ZERO,
        /// Chooses the pattern.
        seed: u32 = 0,
        /// Each value is raised to this, so above 1 more of them are low.
        power: f64 = 1.0,
        /// What a grain's luck chooses.
        mode: WhiteNoiseMode = WhiteNoiseMode::Blend,
        /// The colour at 0.
        color_start: Color = Color::BLACK,
        /// The colour at 1.
        color_end: Color = Color::WHITE,
    } => {
        let stage = WHITE_NOISE
            .stage()
            .with("grains", frame_size() / grain.max(1e-3))
            .with("fraction", offset.fract())
            .with("whole", as_integer((offset.floor() / HALF_WORD).fract() * HALF_WORD))
            .with("seed", halves(seed))
            .with("power", exponent(power))
            .with("mode", as_integer(mode));
        Draft::new([stage])
    }
}

/// Declares a noise of cells, with the fields that all of those have around its own.
macro_rules! noise {
    (
        $(#[doc = $doc:literal])*
        $name:ident($axes:ty, $all:expr) { $($own:tt)* } => |$common:ident, $period:ident| $stage:block
    ) => {
        shaded! {
            $(#[doc = $doc])*
            $name {
                /// How many cells the frame has across and down.
                cells: Pair = DVec2::splat(32.0),
                /// After how many cells it repeats along each axis: a whole number up to 1,024. At 0 it tiles with
                /// the frame if `cells` are whole, and repeats after 32 along the further axes.
                period: $axes = $all(0.0),
                /// Moves the view over the pattern, in cells. Along a further axis, the pattern evolves.
                offset: $axes = $all(0.0),
                /// Chooses the pattern.
                seed: u32 = 0,
                $($own)*
                /// The colour at 0.
                color_start: Color = Color::BLACK,
                /// The colour at 1.
                color_end: Color = Color::WHITE,
                /// Gives the normals of a surface as high as the value, with red to the right and green up.
                normal_map: bool = false,
                /// The height of that surface at 1, in cells.
                normal_scale: f64 = 1.0,
            } => {
                let $period = &whole_period(period, cells);
                let $common = place(cells, $period, offset, seed)
                    .and(color_start)
                    .and(color_end)
                    .and(NUDGE / $period.part(0..2))
                    .and(normal_scale / NUDGE)
                    .and(as_integer(normal_map * 2.0 + 1.0));
                Draft::new([$stage])
            }
        }
    };
}

macro_rules! cell_noises {
    ($($(#[doc = $doc:literal])* $name:ident($axes:ty, $all:expr, $shader:ident),)*) => {$(
        noise! {
            $(#[doc = $doc])*
            $name($axes, $all) {
                /// How far the points stray along each axis, from a grid at 0 to anywhere in their cells at 1.
                variation: $axes = $all(1.0),
                /// What the value is.
                mode: CellMode = CellMode::Sharp,
                /// How far soft cells run into each other, from 0.2 to 8.
                smoothing: f64 = 1.0,
                /// How many patterns are averaged, from 1 to 10. Each is twice as fine and half as strong.
                octaves: u32 = 1,
            } => |common, _period| {
                $shader
                    .stage()
                    .with("noise", common)
                    .with("variation", padded(&variation.clamp(0.0, 1.0), 0.0))
                    .with("octaves", as_integer(octaves.clamp(1.0, MOST_OCTAVES)))
                    .with("is_flat", mode.is(CellMode::Flat as u8))
                    .with("hardness", mode.is(CellMode::Soft as u8) * 16.0 / smoothing.clamp(0.2, 8.0))
            }
        }
    )*};
}

cell_noises! {
    /// Worley's noise: each cell of a grid has a point, and each place belongs to the nearest.
    CellNoise2d(Pair, DVec2::splat, CELL_NOISE_2D),
    /// A slice through cells in three dimensions, which swell and vanish as `offset` moves along z.
    CellNoise3d(Axes3, every, CELL_NOISE_3D),
    /// A slice through cells in four dimensions. An `offset` that circles in z and w makes a loop.
    CellNoise4d(Axes4, every, CELL_NOISE_4D),
}

macro_rules! simplex_noises {
    ($($(#[doc = $doc:literal])* $name:ident($axes:ty, $all:expr, $shader:ident),)*) => {$(
        noise! {
            $(#[doc = $doc])*
            $name($axes, $all) {
                /// Turns every slope, so that the pattern churns where it is. It loops after a whole turn.
                flow: f64 = 0.0,
                /// How many patterns are added up, from 1 to 10.
                octaves: u32 = 1,
                /// How much finer each is than the last, from 1 to 8. Each has whole cells to a period.
                detail_power: f64 = 2.0,
                /// How much faster each flows, from 0 to 8. Each makes whole turns to one of `flow`.
                flow_power: f64 = 2.0,
                /// How much weaker each is, from 0.125 up.
                contribution_power: f64 = 2.0,
                /// Pushes the pattern about by another noise, whose first octave reaches this many cells.
                warp: f64 = 0.0,
                /// As `octaves`, for that noise.
                warp_octaves: u32 = 1,
                /// As `detail_power`, for that noise.
                warp_detail_power: f64 = 2.0,
                /// As `flow_power`, for that noise.
                warp_flow_power: f64 = 2.0,
                /// As `contribution_power`, for that noise.
                warp_contribution_power: f64 = 2.0,
                /// Multiplies the sum of the octaves, of which the first lies between -1 and 1.
                value_factor: f64 = 0.5,
                /// Is then added to it.
                value_add: f64 = 0.5,
                /// That is held between 0 and 1, and raised to this.
                value_power: f64 = 1.0,
            } => |common, period| {
                let own = layering(octaves.clamp(1.0, MOST_OCTAVES), [detail_power, flow_power, contribution_power]);
                let warps = warp_octaves.clamp(1.0, MOST_OCTAVES) * warp.abs().exceeds(0.0);
                $shader
                    .stage()
                    .with("noise", common)
                    .with("octaves", own)
                    .with("warp_octaves", layering(warps, [warp_detail_power, warp_flow_power, warp_contribution_power]))
                    .with("warp", padded(&(warp / period), 0.0).part(0..3))
                    .with("flow", (flow / TAU).fract())
                    .with("factor", value_factor)
                    .with("add", value_add)
                    .with("power", exponent(value_power))
            }
        }
    )*};
}

simplex_noises! {
    /// Smooth hills and hollows with no grain of their own. An odd period down the frame has one more row.
    SimplexNoise2d(Pair, DVec2::splat, SIMPLEX_NOISE_2D),
    /// A slice through smooth noise in three dimensions, which evolves as `offset` moves along z.
    SimplexNoise3d(Axes3, every, SIMPLEX_NOISE_3D),
}

choices! {
    /// What the luck of a grain of [`WhiteNoise`] chooses.
    WhiteNoiseMode {
        /// A blend of the two colours.
        Blend,
        /// Such a blend for each channel.
        Channels,
        /// A normal that faces the viewer, with red to the right and green up. The value is its z.
        Normals,
    }

    /// What the value of a noise of cells is.
    CellMode {
        /// The distance to the nearest point, in cells.
        Sharp,
        /// A number of that point's own.
        Flat,
        /// The distance, rounded off between points.
        Soft,
    }
}

fn every<const N: usize>(number: f64) -> [f64; N] {
    [number; N]
}

/// A shader rounds down, and what it is given may have been interpolated on the way.
fn as_integer(whole: impl Into<Formula>) -> Formula {
    whole.into() + 0.5
}

fn halves(seed: &Formula) -> Formula {
    as_integer(((seed / HALF_WORD).fract() * HALF_WORD).and((seed / HALF_WORD).floor()))
}

fn exponent(power: &Formula) -> Formula {
    power.clamp(0.01, 1000.0)
}

/// With a component for each of four axes.
fn padded(axes: &Formula, filler: f64) -> Formula {
    (axes.width()..4).fold(axes.clone(), |all, _| all.and(filler))
}

fn whole_period(period: &Formula, cells: &Formula) -> Formula {
    let natural = padded(&cells.abs(), 32.0).part(0..period.width());
    (period.max(0.0) + natural * (1.0 - period.exceeds(0.0))).ceil().clamp(1.0, LONGEST_PERIOD)
}

/// The first members of a shader's `Noise`.
fn place(cells: &Formula, period: &Formula, offset: &Formula, seed: &Formula) -> Formula {
    let origin = padded(&(offset / period).fract(), 0.0);
    origin.and(cells / period.part(0..2)).and(halves(seed)).and(padded(&as_integer(period), 1.5))
}

/// A shader's `Octaves`.
fn layering(count: Formula, [detail, flow, contribution]: [&Formula; 3]) -> Formula {
    let growth = (detail.clamp(1.0, 8.0).and(flow.clamp(0.0, 8.0)) * 64.0 + 0.5).floor();
    as_integer(count.and(growth)).and(1.0 / contribution.max(0.125))
}
