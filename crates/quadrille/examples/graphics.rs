//! Paths, strokes and paints. The wheel zooms, and nothing turns polygonal.

use std::f64::consts::TAU;

use quadrille::prelude::*;

const INK: Color = Color::hex(0xf4e6c4);
const RED: Color = Color::hex(0xe4572e);
const GOLD: Color = Color::hex(0xf2c14e);
const TEAL: Color = Color::hex(0x4fb8a8);
const HEART: &str = "M0 42C-70-8-32-62 0-26 32-62 70-8 0 42z";

fn main() -> Outcome {
    let checks = Image::from_fn(24, 24, |x, y| if (x / 12 + y / 12) % 2 == 0 { INK } else { TEAL })?;
    let checks =
        Paint::pattern(&Texture::new(checks), [true; 2]).transformed(quadrille::DAffine2::from_angle(0.5));
    let sunset = Paint::linear(dvec2(0.0, -45.0), dvec2(0.0, 45.0), &[(0.0, GOLD), (1.0, RED)])?;
    let ball = [(0.0, INK), (0.3, TEAL), (1.0, Color::hex(0x12403f))];
    let ball = Paint::between_circles((dvec2(-18.0, -20.0), 2.0), (DVec2::ZERO, 50.0), &ball)?;
    let wheel = Paint::conic(DVec2::ZERO, 0.0, &[(0.0, RED), (0.33, GOLD), (0.67, TEAL), (1.0, RED)])?;
    let pentagram = || (0..5).map(|tip| DVec2::from_angle((f64::from(tip) * 0.4 - 0.25) * TAU) * 56.0);
    let zigzag =
        || [(-50.0, 35.0), (-25.0, -30.0), (5.0, 35.0), (45.0, -25.0), (-45.0, 0.0)].map(DVec2::from);
    let round = |paint, width| Stroke { cap: Cap::Round, join: Join::Round, ..Stroke::new(paint, width) };

    let mut cells: [Graphics; 12] = Default::default();
    cells[0].round_rect(-55.0, -45.0, 110.0, 90.0, 16.0).fill(&sunset).stroke(&Stroke::new(INK, 3.0));
    cells[1].circle(0.0, 0.0, 50.0).fill(ball);
    cells[2].circle(0.0, 0.0, 50.0).stroke(&Stroke { align: Align::Inside, ..Stroke::new(wheel, 22.0) });
    cells[3].star(0.0, 4.0, 5, 58.0, 28.0).fill(checks).stroke(&round(GOLD, 4.0));
    cells[4]
        .path(HEART)?
        .fill(RED)
        .stroke(&Stroke { align: Align::Outside, ..Stroke::new(INK.with_alpha(0.4), 8.0) });
    cells[5].polygon(pentagram()).fill(GOLD);
    cells[6].polygon(pentagram()).fill_by(FillRule::EvenOdd, GOLD);
    cells[7].polyline(zigzag()).stroke(&Stroke::new(TEAL, 10.0));
    cells[8].polyline(zigzag()).stroke(&round(INK.with_alpha(0.5), 20.0));
    cells[9].round_rect_each(-55.0, -45.0, 110.0, 90.0, [45.0, 0.0, 25.0, 8.0]).fill(TEAL.with_alpha(0.3));
    cells[9].stroke(&Stroke { dashes: vec![12.0, 8.0, 0.0, 8.0], ..round(INK, 4.0) });
    for _ in 0..9 {
        cells[10].rotate(TAU / 18.0).ellipse(0.0, 0.0, 55.0, 18.0).stroke(&Stroke::hairline(INK));
    }
    cells[11].path(HEART)?.clip(FillRule::NonZero);
    for ring in (1..9_u8).rev() {
        cells[11].circle(-20.0, -25.0, f64::from(ring) * 11.0).fill([INK, RED][usize::from(ring % 2)]);
    }

    let mut scene = Scene::new();
    scene.main_camera_mut().background = Color::hex(0x27324d);
    let place = |index: u32| (f64::from(index % 5) * 155.0 + 90.0, f64::from(index / 5) * 190.0 + 110.0);
    for (cell, (x, y)) in cells.into_iter().zip((0..).map(place)) {
        scene.add(cell).set_position(x, y);
    }
    let grid = Grid {
        size: dvec2(110.0, 110.0),
        cell: dvec2(22.0, 22.0),
        gutter: 3.0,
        alternate: Some(TEAL),
        ..Grid::default()
    };
    scene.add(Shape::filled(Figure::Grid(grid), INK)).set_position(place(12).0, place(12).1);
    let cube = Figure::IsoBox(Iso { width: 100.0, height: 55.0, ..Iso::default() });
    scene.add(Shape::filled(cube, INK)).set_position(place(13).0, place(13).1 + 28.0);
    let dial = scene.add(Graphics::new()).set_position(place(14).0, place(14).1).id();

    let mut time = 1.0;
    run(scene, RunOptions::default(), move |scene, tick| {
        time += tick.delta;
        scene.main_camera_mut().zoom *= (tick.input.wheel.y * -0.002).exp();
        let mut dial = scene.node_mut(dial)?;
        let dial = dial.graphics_mut().clear();
        dial.circle(0.0, 0.0, 45.0).stroke(&Stroke::new(INK.with_alpha(0.2), 14.0));
        dial.arc(0.0, 0.0, 45.0, -TAU / 4.0, (time * 4.0) % TAU - TAU / 4.0, false)
            .stroke(&round(GOLD, 14.0));
        Ok(())
    })
}
