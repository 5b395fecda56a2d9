//! What makes a noise a good one. The picture tests show that the shaders agree with these probes.

use std::f64::consts::TAU;

use quadrille_filters::procedural::*;
use quadrille_scene::{Color, DVec2, dvec2};

const SIDE: u32 = 64;

fn points() -> impl Iterator<Item = DVec2> {
    (0..SIDE * SIDE).map(|at| (dvec2((at % SIDE).into(), (at / SIDE).into()) + 0.5) / f64::from(SIDE))
}

fn probe(generator: impl Generator) -> Probe {
    generator.probe(SIDE.into(), SIDE.into())
}

/// Each smooth noise, moved this far along every axis.
fn smooth_noises(shift: f64) -> [Probe; 5] {
    let (cells, soft) = (dvec2(5.0, 3.0), CellMode::Soft);
    [
        probe(CellNoise2d { cells, offset: DVec2::splat(shift), octaves: 2, ..Default::default() }),
        probe(CellNoise3d { cells, offset: [shift; 3], mode: soft, smoothing: 8.0, ..Default::default() }),
        probe(CellNoise4d { cells, offset: [shift; 4], ..Default::default() }),
        probe(SimplexNoise2d {
            cells,
            flow: shift,
            octaves: 3,
            detail_power: 1.7,
            warp: 0.3,
            ..Default::default()
        }),
        probe(SimplexNoise3d {
            cells,
            offset: [shift; 3],
            flow: shift,
            octaves: 2,
            flow_power: 1.5,
            ..Default::default()
        }),
    ]
}

fn greatest_difference(first: &Probe, second: &Probe, shift: DVec2) -> f64 {
    points().map(|point| (first.value_at(point) - second.value_at(point + shift)).abs()).fold(0.0, f64::max)
}

fn correlation(first: &Probe, second: &Probe, shift: DVec2) -> f64 {
    let pairs = points().map(|point| (first.value_at(point) - 0.5, second.value_at(point + shift) - 0.5));
    let (product, square) =
        pairs.fold((0.0, 0.0), |(product, square), (a, b)| (product + a * b, square + a * a));
    product / square
}

#[test]
fn noises_tile_with_the_frame_and_have_no_seams() {
    for noise in smooth_noises(0.3) {
        assert!(greatest_difference(&noise, &noise, dvec2(1.0, -2.0)) < 1e-9);
        assert!(greatest_difference(&noise, &noise, dvec2(0.5, 0.0)) > 0.2);
        // A line that crosses many cells, and the sides of the frame.
        let values: Vec<_> =
            (0..8000).map(|at| noise.value_at(dvec2(1.0, 0.77) * f64::from(at) / 4000.0)).collect();
        assert!(values.array_windows().all(|[before, after]| (after - before).abs() < 0.015));
    }
}

#[test]
fn offsets_and_flows_stay_smooth_for_a_month() {
    // A hundred cells a second, across the end of every period, and the end of a turn.
    for far in [480.0 * 540_000.0, TAU * 41e6] {
        for (before, after) in smooth_noises(far - 0.001).iter().zip(smooth_noises(far + 0.001)) {
            assert!((1e-4..0.05).contains(&greatest_difference(before, &after, DVec2::ZERO)));
        }
    }
}

#[test]
fn white_noise_is_even_and_unlike_its_neighbours_and_other_seeds() {
    let [noise, other] = [0, 1].map(|seed| probe(WhiteNoise { seed, ..Default::default() }));
    let mut counts = [0; 8];
    points().for_each(|point| counts[(noise.value_at(point) * 7.999) as usize] += 1);
    assert!(counts.iter().all(|count| (440..590).contains(count)), "{counts:?}");
    for shift in [dvec2(1.0, 0.0), dvec2(0.0, 1.0), dvec2(1.0, 1.0), dvec2(2.0, -1.0)] {
        assert!(correlation(&noise, &noise, shift / f64::from(SIDE)).abs() < 0.06);
    }
    assert!(correlation(&noise, &other, DVec2::ZERO).abs() < 0.06);
}

#[test]
fn simplex_noise_fills_its_range_and_no_more() {
    let (cells, value_factor) = (dvec2(29.0, 30.0), 0.25);
    let flat = probe(SimplexNoise2d { cells, value_factor, ..Default::default() });
    for noise in [flat, probe(SimplexNoise3d { cells, value_factor, offset: [0.3; 3], ..Default::default() })]
    {
        let values: Vec<_> = points().map(|point| (noise.value_at(point) - 0.5) * 4.0).collect();
        assert!((0.85..=1.0).contains(&values.iter().fold(0.0, |most, value| value.abs().max(most))));
        assert!((values.iter().sum::<f64>() / values.len() as f64).abs() < 0.03);
    }
}

#[test]
fn cells_with_no_variation_are_cones_whose_normals_point_right_and_up() {
    let grid = CellNoise2d { cells: DVec2::ONE, variation: DVec2::ZERO, ..Default::default() };
    let (heights, normals) = (probe(grid.clone()), probe(CellNoise2d { normal_map: true, ..grid }));
    assert!(points().all(|point| (heights.value_at(point) - point.distance(DVec2::splat(0.5))).abs() < 1e-5));
    // The left side of a pit faces right, and its lower side faces up.
    for (point, expected) in [(dvec2(0.1, 0.496), [218, 128, 218]), (dvec2(0.496, 0.9), [128, 218, 218])] {
        assert_eq!(normals.color_at(point).to_bytes()[..3], expected);
    }
}

#[test]
fn any_numbers_give_a_value_in_range() {
    for odd in [f64::NAN, f64::INFINITY, -1e300, -1e14, -1.0, 0.0, 1e-300, 1e14] {
        let (pair, octaves) = (DVec2::splat(odd), u32::MAX);
        for noise in [
            probe(Gradient { vector: pair, offset: odd, shape: GradientShape::Radial, ..Default::default() }),
            probe(WhiteNoise { grain: pair, power: odd, ..Default::default() }),
            probe(CellNoise4d {
                cells: pair,
                period: [odd; 4],
                smoothing: odd,
                octaves,
                ..Default::default()
            }),
            probe(SimplexNoise3d {
                detail_power: odd,
                contribution_power: odd,
                warp: odd,
                octaves,
                ..Default::default()
            }),
        ] {
            for point in [dvec2(0.3, 0.4), DVec2::splat(odd.clamp(-1e14, 1e14))] {
                assert!((0.0..=1.0).contains(&noise.value_at(point)), "with {odd}");
                assert!(odd.is_finite() || noise.color_at(point) == Color::WHITE);
            }
        }
    }
}
