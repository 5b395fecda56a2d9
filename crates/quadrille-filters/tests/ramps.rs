//! Bands and ramps against values that were worked out by formula.

use quadrille_filters::procedural::*;
use quadrille_scene::{Color, dvec2};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const GREYS: ColorBand = ColorBand::new(Color::BLACK, Color::WHITE);

fn spans(ramp: &ColorRamp) -> Vec<(f64, f64)> {
    ramp.bands().iter().map(|band| (band.start, band.end)).collect()
}

#[test]
fn each_curve_is_fast_where_it_says() {
    for (curve, quarters) in [
        (BandCurve::Linear, [0, 64, 128, 191, 255]),
        (BandCurve::Curved, [0, 110, 128, 145, 255]),
        (BandCurve::Sinusoidal, [0, 37, 128, 218, 255]),
        (BandCurve::CurveStart, [0, 169, 221, 247, 255]),
        (BandCurve::CurveEnd, [0, 8, 34, 86, 255]),
    ] {
        let band = ColorBand { curve, ..GREYS.between(1.0, 5.0) };
        assert_eq!([1.0, 2.0, 3.0, 4.0, 5.0].map(|place| band.color_at(place).g), quarters, "{curve:?}");
    }
}

#[test]
fn the_middle_is_where_the_halfway_colour_falls() {
    for middle in [0.1, 0.8] {
        assert!(ColorBand { middle, ..GREYS }.color_at(middle).r.abs_diff(128) <= 1);
    }
}

#[test]
fn hue_goes_the_way_that_its_space_says() {
    let halfway = |from, to, space| ColorBand { space, ..ColorBand::new(from, to) }.color_at(0.5);
    assert_eq!(halfway(RED, BLUE, BandSpace::Rgba), Color::hex(0x800080));
    assert_eq!(halfway(RED, BLUE, BandSpace::HsvaNearest), Color::hex(0xff00ff));
    assert_eq!(halfway(RED, BLUE, BandSpace::HsvaPlus), GREEN);
    assert_eq!(halfway(RED, GREEN, BandSpace::HsvaMinus), BLUE);
    assert_eq!(
        halfway(Color::WHITE, BLUE.with_alpha(0.0), BandSpace::HsvaPlus),
        Color::new(128, 128, 255, 128)
    );
}

#[test]
fn gaps_hold_the_colour_before_and_overlaps_show_the_earlier_band() {
    let bands =
        [(RED, GREEN, 0.2, 0.4), (Color::BLACK, Color::BLACK, 0.1, 0.3), (BLUE, Color::WHITE, 0.6, 0.8)];
    let ramp =
        ColorRamp::new(bands.map(|(from, to, start, end)| ColorBand::new(from, to).between(start, end)))
            .unwrap();
    let colors = [f64::NAN, 0.15, 0.2, 0.5, 0.6, 0.9].map(|place| ramp.color_at(place));
    assert_eq!(colors, [RED, RED, RED, GREEN, BLUE, Color::WHITE]);
}

#[test]
fn splitting_keeps_the_colours_or_makes_steps_of_them() {
    let band = ColorBand { space: BandSpace::HsvaPlus, ..ColorBand::new(RED, BLUE) };
    let ramp = ColorRamp::new([band]).unwrap();
    for steps in [1, 2, 7, 4096] {
        let split = ramp.split(0, steps, false).unwrap();
        assert_eq!(split.bands().len(), steps as usize);
        for place in (0..=50).map(|at| f64::from(at) / 50.0) {
            let [own, whole] = [&split, &ramp].map(|ramp| ramp.color_at(place).to_bytes());
            assert!(own.iter().zip(whole).all(|(own, whole)| own.abs_diff(whole) <= 1), "{steps} at {place}");
        }
    }
    let stairs = ramp.split(0, 3, true).unwrap();
    assert_eq!([0.3, 0.4, 0.6, 0.7].map(|place| stairs.color_at(place)), [RED, GREEN, GREEN, BLUE]);
}

#[test]
fn refitting_closes_gaps_and_keeps_proportions() {
    let ramp =
        ColorRamp::new([GREYS.between(2.0, 3.0), GREYS.between(4.0, 4.0), GREYS.between(0.0, 3.0)]).unwrap();
    assert_eq!(spans(&ramp.refit(0.0, 1.0).unwrap()), [(0.0, 0.25), (0.25, 1.0)]);
    assert_eq!(spans(&ColorRamp::through(&[RED, GREEN, BLUE]).unwrap()), [(0.0, 0.5), (0.5, 1.0)]);
    assert_eq!(ColorRamp::through(&[RED]).unwrap().color_at(0.7), RED);
}

#[test]
fn what_makes_no_ramp_is_refused() {
    let ramp = ColorRamp::default();
    for outcome in [
        ColorRamp::new([]),
        ColorRamp::through(&[]),
        ColorRamp::new([GREYS.between(1.0, 0.0)]),
        ColorRamp::new([GREYS.between(0.0, f64::INFINITY)]),
        ColorRamp::new([ColorBand { middle: f64::NAN, ..GREYS }]),
        ramp.split(1, 2, false),
        ramp.split(0, 0, false),
        ramp.split(0, u32::MAX, true),
        ramp.refit(1.0, 0.0),
    ] {
        assert!(outcome.is_err(), "{outcome:?}");
    }
}

#[test]
fn a_gradient_lays_its_ramp_out_by_its_shape() {
    use GradientShape::*;
    // A quarter of the frame to the left and half of it down, in a frame that is twice as wide as it is high.
    let point = dvec2(0.25, 1.0);
    for (shape, expected) in [
        (Linear, 0.0),
        (Bilinear, 0.5),
        (Radial, 0.5f64.sqrt()),
        (ConicSymmetric, 0.75),
        (ConicAsymmetric, 0.375),
    ] {
        let (start, vector) = (dvec2(0.5, 0.5), dvec2(0.5, 0.0));
        let probe =
            Gradient { shape, start, vector, keep_aspect: true, ..Default::default() }.probe(200.0, 100.0);
        assert!((probe.value_at(point) - expected).abs() < 1e-9, "{shape:?}");
    }
    use GradientRepeat::*;
    for (repeat, expected) in [(Extend, 255), (Truncate, 0), (Sawtooth, 51), (Triangular, 204)] {
        let probe = Gradient { repeat, offset: 0.1, ..Default::default() }.probe(1.0, 1.0);
        assert_eq!(probe.color_at(dvec2(1.3, 0.0)).r, expected, "{repeat:?}");
    }
}
