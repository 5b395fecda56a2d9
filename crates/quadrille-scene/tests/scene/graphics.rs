use std::f64::consts::{FRAC_PI_2, PI};

use quadrille_scene::{
    Cap, Color, DVec2, Figure, FillRule, Graphics, Grid, Iso, MAX_STOPS, Paint, Rect, Scene, SceneError,
    Shape, Stroke, dvec2,
};

const INK: Color = Color::WHITE;

#[track_caller]
fn assert_near(bounds: Option<Rect>, [left, top, right, bottom]: [f64; 4]) {
    let Rect { min, max } = bounds.unwrap();
    assert!(
        min.abs_diff_eq(dvec2(left, top), 0.02) && max.abs_diff_eq(dvec2(right, bottom), 0.02),
        "{min} to {max}"
    );
}

fn filled(data: &str) -> Graphics {
    Graphics::new().path(data).unwrap().fill(INK).clone()
}

#[test]
fn bounds_follow_curves_and_strokes() {
    assert_near(filled("M0 0C0 -40 30 -40 30 0").bounds(), [0.0, -30.0, 30.0, 0.0]);
    let mut graphics = Graphics::new();
    assert_eq!(graphics.circle(0.0, 0.0, 5.0).bounds(), None, "a path that is not used draws nothing");
    assert_near(graphics.stroke(&Stroke::new(INK, 2.0)).bounds(), [-6.0, -6.0, 6.0, 6.0]);
    assert_near(
        graphics.clear().rotate(FRAC_PI_2).ellipse(0.0, 0.0, 9.0, 2.0).fill(INK).bounds(),
        [-2.0, -9.0, 2.0, 9.0],
    );
    graphics.clear().line(0.0, 0.0, 10.0, 0.0).stroke(&Stroke { cap: Cap::Square, ..Stroke::new(INK, 4.0) });
    assert_near(graphics.bounds(), [-2.0, -2.0, 12.0, 2.0]);
}

#[test]
fn every_path_starts_empty() {
    let mut graphics = Graphics::new();
    graphics
        .rect(0.0, 0.0, 10.0, 10.0)
        .fill(INK)
        .line_to(50.0, 0.0)
        .line_to(50.0, 50.0)
        .stroke(&Stroke::default());
    assert!(graphics.contains(dvec2(50.0, 25.0)) && !graphics.contains(dvec2(25.0, 0.0)));
}

#[test]
fn transforms_stack_and_stretch_the_pen() {
    let mut graphics = Graphics::new();
    graphics.translate(100.0, 0.0).save().scale(1.0, 4.0).translate(f64::NAN, 0.0);
    graphics.line(0.0, 0.0, 10.0, 0.0).stroke(&Stroke::new(INK, 2.0)).restore().restore();
    assert_near(graphics.rect(20.0, 0.0, 1.0, 1.0).fill(INK).bounds(), [100.0, -4.0, 121.0, 4.0]);
}

#[test]
fn path_data_has_every_command_in_every_spelling() {
    let same = [
        ("M10 10L30 10L30 40Z", "m10,10 20,0 0,30z"),
        ("M10 10L30 10L30 40Z", "M1e1+10H.3E2v30.z"),
        ("M0 0C0 9 9 9 9 0C9 -9 20 -9 20 0", "M0 0c0 9 9 9 9 0s11-9 11 0"),
        ("M0 0Q5 9 10 0Q15 -9 20 0", "M0 0q5 9 10 0t10 0"),
        ("M0 0A10 10 0 0 1 20 0", "M0 0a1 1 0 0120 0"),
        ("M5 5h4v4zM5 5h-4v-4z", "M5 5h4v4zh-4v-4z"),
    ];
    for (plain, terse) in same {
        let Rect { min, max } = filled(plain).bounds().unwrap();
        assert_near(filled(terse).bounds(), [min.x, min.y, max.x, max.y]);
    }
    let arc = |flags: &str| filled(&format!("M0 0A10 10 0 {flags} 10 10")).bounds();
    assert_near(arc("0 1"), [0.0, 0.0, 10.0, 10.0]);
    assert_near(arc("1 1"), [0.0, -10.0, 20.0, 10.0]);
    assert_near(arc("1 0"), [-10.0, 0.0, 10.0, 20.0]);
    assert!(filled("M0 0A10 10 0 0 1 10 10").contains(dvec2(6.0, 4.0)));
    assert!(filled("M0 0A10 10 0 0 0 10 10").contains(dvec2(4.0, 6.0)));
    assert_near(filled("M0 0A20 10 90 0 1 0 40").bounds(), [0.0, 0.0, 10.0, 40.0]);
}

#[test]
fn bad_path_data_says_where_and_adds_nothing() {
    let mut graphics = Graphics::new();
    for (data, expected, at) in [
        ("L1 1", "M or m", 0),
        ("M0 0h9v9x", "a command", 8),
        ("M0 0h9v9L1", "a number", 10),
        ("M0 0A1 1 0 2 0 1 1", "0 or 1", 11),
        ("M0 0z 1", "a command", 6),
        ("Mé", "a number", 1),
    ] {
        assert_eq!(graphics.path(data).unwrap_err(), SceneError::PathData { expected, at }, "{data}");
    }
    assert_eq!(graphics.path("").unwrap().fill(INK).bounds(), None);
}

#[test]
fn bad_gradients_are_refused() {
    let linear =
        |stops: &[(f64, Color)]| Paint::linear(DVec2::ZERO, DVec2::X, stops).unwrap_err().to_string();
    assert!(linear(&[]).contains("at least one stop"));
    assert!(linear(&[(f64::NAN, INK)]).contains("from 0 to 1"));
    assert!(linear(&vec![(0.0, INK); MAX_STOPS + 1]).contains("at most 1024 stops"));
    assert!(Paint::radial(DVec2::ZERO, -1.0, &[(0.0, INK)]).unwrap_err().to_string().contains("negative"));
    assert!(Paint::conic(DVec2::NAN, 0.0, &[(0.0, INK)]).unwrap_err().to_string().contains("finite"));
}

#[test]
fn an_endless_path_is_left_out_and_what_came_before_is_kept() {
    let mut graphics = filled("M0 0h9v9z");
    graphics.polygon((0..).map(|step| dvec2(step.into(), f64::from(step % 2)))).fill(INK);
    assert_near(graphics.bounds(), [0.0, 0.0, 9.0, 9.0]);
}

#[test]
fn a_clone_keeps_what_it_had() {
    let mut original = filled("M0 0h9v9z");
    let copy = original.clone();
    original.clear().circle(50.0, 0.0, 1.0).fill(INK);
    assert_near(copy.bounds(), [0.0, 0.0, 9.0, 9.0]);
}

#[test]
fn picking_sees_holes_clips_and_dashes() {
    let (mut scene, mut graphics) = (Scene::new(), Graphics::new());
    scene.set_view_size(400.0, 400.0);
    graphics.rect(-99.0, -99.0, 200.0, 110.0).clip(FillRule::NonZero);
    graphics.circle(0.0, 0.0, 20.0).circle(0.0, 0.0, 8.0).fill_by(FillRule::EvenOdd, INK);
    graphics.line(0.0, -30.0, 40.0, -30.0).stroke(&Stroke { dashes: vec![10.0], ..Stroke::new(INK, 4.0) });
    let node = scene.add(graphics).set_position(200.0, 200.0).set_scale(2.0, 2.0).id().any();
    let cases = [
        (14.0, 0.0, true),
        (0.0, 0.0, false),
        (0.0, 14.0, false),
        (25.0, -31.0, true),
        (15.0, -30.0, false),
        (19.0, -19.0, false),
    ];
    for (x, y, is_hit) in cases {
        assert_eq!(scene.pick(dvec2(x, y) * 2.0 + 200.0), is_hit.then_some(node), "{x}, {y}");
    }
}

#[test]
fn each_figure_has_its_bounds_and_its_inside() {
    let (points, size) =
        (vec![DVec2::ZERO, dvec2(40.0, 0.0), dvec2(40.0, 40.0), dvec2(0.0, 40.0)], dvec2(40.0, 20.0));
    let grid = Grid { size, cell: DVec2::splat(10.0), gutter: 2.0, ..Grid::default() };
    let cases = [
        (
            Figure::Rectangle { size, radii: [9.0, 0.0, 0.0, 0.0] },
            [-20.0, -10.0, 20.0, 10.0],
            (19.0, -9.0),
            (-19.0, -9.0),
        ),
        (Figure::Ellipse { size }, [-20.0, -10.0, 20.0, 10.0], (19.0, 0.0), (18.0, 8.0)),
        (Figure::Circle { radius: 5.0 }, [-5.0, -5.0, 5.0, 5.0], (3.0, 3.0), (4.0, 4.0)),
        (
            Figure::Arc { radius: 5.0, start: 0.0, end: PI, counterclockwise: true, is_closed: false },
            [-5.0, -5.0, 5.0, 0.0],
            (0.0, -2.0),
            (0.0, 2.0),
        ),
        (
            Figure::Triangle { points: [points[0], points[1], points[2]] },
            [0.0, 0.0, 40.0, 40.0],
            (30.0, 9.0),
            (9.0, 30.0),
        ),
        (
            Figure::Polygon { points: points.clone(), is_closed: true, is_smooth: true },
            [0.0, 0.0, 40.0, 40.0],
            (7.0, 7.0),
            (3.0, 3.0),
        ),
        (Figure::Curve { points, is_closed: true }, [-5.0, -5.0, 45.0, 45.0], (20.0, -4.0), (-2.0, -2.0)),
        (
            Figure::Star { tips: 4, radius: 9.0, inner_radius: 2.0 },
            [-9.0, -9.0, 9.0, 9.0],
            (0.0, -8.0),
            (3.0, 3.0),
        ),
        (Figure::Grid(grid), [-19.0, -9.0, 19.0, 9.0], (5.0, 5.0), (10.5, 5.0)),
        (Figure::IsoBox(Iso::default()), [-24.0, -44.0, 24.0, 12.0], (-20.0, -30.0), (-20.0, 10.0)),
        (
            Figure::IsoTriangle { iso: Iso::default(), is_reversed: false },
            [-24.0, -20.0, 24.0, 12.0],
            (-20.0, 0.0),
            (-20.0, -15.0),
        ),
        (
            Figure::IsoTriangle { iso: Iso::default(), is_reversed: true },
            [-24.0, -44.0, 24.0, 12.0],
            (-18.0, -30.0),
            (-20.0, 0.0),
        ),
    ];
    let mut scene = Scene::new();
    for (figure, [left, top, right, bottom], inside, outside) in cases {
        let (name, mut node) = (format!("{figure:?}"), scene.add(Shape::filled(figure, INK)));
        let Rect { min, max } = node.get().local_bounds().unwrap();
        // The hairlines that close a solid's seams may reach a little further.
        assert!(
            min.abs_diff_eq(dvec2(left, top), 0.1) && max.abs_diff_eq(dvec2(right, bottom), 0.1),
            "{name}: {min} to {max}"
        );
        assert!(node.get().contains(inside.into()) && !node.get().contains(outside.into()), "{name}");
        node.edit_shape(|shape| shape.origin = Some(DVec2::ZERO));
        assert!(node.get().local_bounds().unwrap().min.length() < 1.5, "{name}");
    }

    let tapered = Figure::Line { from: DVec2::ZERO, to: dvec2(30.0, 0.0), end_width: Some(10.0) };
    let line = scene.add(Shape::stroked(tapered, Stroke::new(INK, 2.0)));
    assert!(line.get().contains(dvec2(28.0, 4.0)) && !line.get().contains(dvec2(2.0, 4.0)));
    let lines = scene.add(Shape::stroked(Figure::Grid(grid), Stroke::default()));
    assert!(lines.get().contains(dvec2(10.2, 5.0)) && !lines.get().contains(dvec2(19.8, 5.0)));
}

#[test]
fn a_refused_call_does_not_bring_back_the_last_path() {
    let calls: [fn(&mut Graphics) -> &mut Graphics; 9] = [
        |it| it.circle(f64::NAN, 0.0, 5.0),
        |it| it.round_rect(0.0, 0.0, 9.0, 9.0, f64::INFINITY),
        |it| it.round_rect_each(f64::NAN, 0.0, 9.0, 9.0, [1.0, 2.0, 3.0, 4.0]),
        |it| it.line_to(f64::NAN, 0.0),
        |it| it.quadratic_curve_to(f64::NAN, 0.0, 1.0, 1.0),
        |it| it.arc(0.0, 0.0, 1.0, 0.0, f64::NAN, false).arc_to(f64::NAN, 0.0, 0.0, 0.0, 1.0),
        |it| it.star(0.0, 0.0, 5, f64::NAN, 1.0),
        |it| it.path("").unwrap(),
        |it| it.shape(&Shape::filled(Figure::IsoBox(Iso { width: 2.0, height: 2.0, ..Iso::default() }), INK)),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let bounds = call(&mut filled("M0 0h9v9z")).stroke(&Stroke::new(INK, 50.0)).bounds().unwrap();
        assert!(bounds.size().max_element() < 15.0, "call {index}");
    }
}

#[test]
fn a_path_can_be_closed_between_its_fill_and_its_stroke() {
    let mut graphics = filled("M0 0h20v20");
    assert!(graphics.close_path().stroke(&Stroke::new(INK, 4.0)).contains(dvec2(9.5, 10.5)));
    assert!(!graphics.circle(99.0, 0.0, 1.0).stroke(&Stroke::new(INK, 20.0)).contains(dvec2(10.0, -8.0)));
}

#[test]
fn a_texture_covers_a_level_stroke_and_a_flattened_pen_draws_nothing() {
    let paint = Paint::texture(&quadrille_scene::Texture::render_target(1, 1).unwrap());
    assert_near(
        Graphics::new().line(0.0, 0.0, 9.0, 0.0).stroke(&Stroke::new(paint, 2.0)).bounds(),
        [0.0, -1.0, 9.0, 1.0],
    );
    assert_eq!(
        Graphics::new().circle(0.0, 0.0, 50.0).scale(1.0, 1e-200).stroke(&Stroke::default()).bounds(),
        None
    );
}
