use quadrille_render::PlanError;
use quadrille_render::shader::ShaderId;
use quadrille_scene::{
    Align, Cap, Color, DAffine2, DVec2, Figure, FillRule, Graphics, Grid, Join, Paint, Shape, Sprite, Stroke,
    dvec2,
};

use crate::memory::{ALLOCATIONS, HEAP_BYTES};
use crate::{LIMITS, Rig, square};

const INK: Color = Color::WHITE;

fn zigzag(at: DVec2, points: u32) -> impl Iterator<Item = DVec2> {
    (0..points).map(move |step| at + dvec2(f64::from(step) * 4.0, f64::from(step % 2) * 12.0))
}

fn draw_shapes(graphics: &mut Graphics, count: u32, shift: f64) {
    graphics.clear();
    for index in 0..count {
        let at = dvec2(f64::from(index % 60) * 20.0 + shift, f64::from(index / 60) * 13.0);
        match index % 3 {
            0 => graphics.circle(at.x, at.y, 8.0).fill(INK),
            1 => graphics.round_rect(at.x, at.y, 16.0, 12.0, 3.0).fill(INK),
            _ => graphics.polyline(zigzag(at, 8)).stroke(&Stroke::new(INK, 2.0)),
        };
    }
}

#[test]
fn simple_shapes_are_one_quad_each_and_batch_with_sprites() {
    let (mut rig, texture) = (Rig::new(), square(8));
    for index in 0..300 {
        let mut graphics = Graphics::new();
        match index % 4 {
            0 => graphics.circle(0.0, 0.0, 9.0).fill(INK),
            1 => graphics.round_rect(0.0, 0.0, 20.0, 9.0, 3.0).stroke(&Stroke::new(INK.with_alpha(0.5), 2.0)),
            2 => graphics.rotate(0.4).ellipse(0.0, 0.0, 9.0, 3.0).fill(INK),
            _ => graphics
                .line(0.0, 0.0, 30.0, 9.0)
                .stroke(&Stroke { cap: Cap::Round, ..Stroke::new(INK.with_alpha(0.5), 3.0) }),
        };
        rig.scene.add(graphics).set_position(f64::from(index) * 4.0, 99.0);
        rig.scene.add(Sprite::new(&texture)).set_position(f64::from(index) * 4.0, 99.0);
    }
    rig.frame();
    assert_eq!(rig.draws(), [(ShaderId::SpriteOrShape, 600)]);

    let mut star = Graphics::new();
    star.star(50.0, 50.0, 5, 20.0, 9.0).fill(Paint::conic(DVec2::ZERO, 0.0, &[(0.0, INK)]).unwrap());
    rig.scene.add(star).set_depth(-1.0);
    assert_eq!((rig.frame().draws, rig.draws()[0].0), (1, ShaderId::SpriteOrPainted));
}

#[test]
fn redrawing_three_thousand_shapes_is_one_draw_and_allocates_nothing() {
    let mut rig = Rig::new();
    let node = rig.scene.add(Graphics::new()).id();
    for frame in 0..8 {
        let before = ALLOCATIONS.get();
        draw_shapes(rig.scene.node_mut(node).unwrap().graphics_mut(), 3000, f64::from(frame));
        rig.planner.plan(&mut rig.scene, &rig.surface);
        assert!(frame < 3 || ALLOCATIONS.get() == before, "frame {frame}");
        assert_eq!(rig.draws(), [(ShaderId::Shape, 9000)]);
    }
    assert!(rig.planner.stats().upload_bytes <= 9000 * 40 + 1024);
}

#[test]
fn a_large_drawing_is_built_again_only_for_each_octave_of_zoom() {
    let (mut rig, mut graphics) = (Rig::new(), Graphics::new());
    (0..500).for_each(|index| {
        _ = graphics.star(f64::from(index % 25) * 40.0, f64::from(index / 25) * 30.0, 9, 20.0, 9.0).fill(INK)
    });
    let node = rig.scene.add(graphics).id();
    rig.frame();
    let mut rebuilds = 0;
    for step in 1..=60 {
        rig.scene.main_camera_mut().zoom = (f64::from(step) / 30.0).exp2();
        rig.scene.node_mut(node).unwrap().translate(1.0, 0.0).rotate(0.001);
        rebuilds += usize::from(rig.frame().upload_bytes > 2048);
    }
    assert_eq!(rebuilds, 2);
    assert_eq!(rig.frame().upload_bytes, 0);
}

#[test]
fn nodes_that_share_a_drawing_share_its_edges() {
    let uploads = |is_shared: bool| {
        let (mut rig, draw) = (Rig::new(), || Graphics::new().star(0.0, 0.0, 40, 9.0, 4.0).fill(INK).clone());
        let original = draw();
        for index in 0..200 {
            rig.scene
                .add(if is_shared { original.clone() } else { draw() })
                .set_position(f64::from(index) * 6.0, 50.0);
        }
        rig.frame().upload_bytes
    };
    assert!(uploads(true) * 5 < uploads(false), "{} against {}", uploads(true), uploads(false));
}

#[test]
fn a_small_drawing_that_changes_leaves_the_sprites_around_it_alone() {
    let mut rig = Rig::new();
    rig.scatter(20_000, 1.0, &[square(8)]);
    let node = rig.scene.add(Graphics::new()).set_position(600.0, 300.0).id();
    let rewrites = (0..200).filter(|&frame| {
        let mut edited = rig.scene.node_mut(node).unwrap();
        let dial = edited.graphics_mut().clear().arc(0.0, 0.0, 90.0, 0.0, f64::from(frame % 50) / 8.0, false);
        dial.stroke(&Stroke::new(INK.with_alpha(0.5), 9.0));
        rig.frame().upload_bytes > 100_000
    });
    assert!(rewrites.count() <= 10);
}

#[test]
fn detail_smaller_than_a_pixel_costs_little() {
    let (mut rig, mut graphics) = (Rig::new(), Graphics::new());
    graphics.polyline(zigzag(DVec2::ZERO, 100_000)).stroke(&Stroke::new(INK, 200.0));
    rig.scene.add(graphics).set_scale(0.002, 0.002);
    assert!((1..5000).contains(&rig.frame().quads), "{}", rig.planner.stats().quads);
}

#[test]
fn memory_levels_off_while_shapes_are_redrawn_and_is_given_back() {
    let mut rig = Rig::new();
    rig.frame();
    let (nodes, empty): (Vec<_>, _) =
        ((0..100).map(|_| rig.scene.add(Graphics::new()).id()).collect(), HEAP_BYTES.get());
    let mut held_after = |frames: u32| {
        for frame in 0..frames {
            for (index, &node) in (0..).zip(&nodes) {
                let mut edited = rig.scene.node_mut(node).unwrap();
                edited.graphics_mut().clear().star(99.0, 99.0, 3 + (frame + index) % 9, 30.0, 12.0).fill(INK);
            }
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        (rig.planner.stats().gpu_bytes, HEAP_BYTES.get())
    };
    let (early, late) = (held_after(90), held_after(450));
    assert!(late.0 <= early.0 && late.1 <= early.1 + 4096, "{early:?}, then {late:?}");
    nodes.into_iter().for_each(|node| rig.scene.destroy(node).unwrap());
    rig.planner.plan(&mut rig.scene, &rig.surface);
    assert!(HEAP_BYTES.get() - empty < (late.1 - empty) * 3 / 4);
}

#[test]
fn too_much_is_reported_and_the_rest_is_drawn() {
    let mut rig = Rig::new();
    let grid = Grid { size: DVec2::splat(1e9), cell: DVec2::ONE, gutter: 0.5, ..Grid::default() };
    let node = rig.scene.add(Shape::filled(Figure::Grid(grid), INK)).id();
    rig.scatter(10, 0.5, &[square(8)]);
    assert_eq!(rig.frame().quads, 10);
    assert!(matches!(rig.planner.take_error(), Some(PlanError::DrawingTooLarge { .. })));
    rig.scene.destroy(node).unwrap();

    let mut rig = Rig::with_limits(quadrille_render::plan::Limits { texture_size: 1280, ..LIMITS });
    let (mut graphics, paint) =
        (Graphics::new(), Paint::radial(DVec2::ZERO, 9.0, &[(0.5, INK); 1024]).unwrap());
    (0..1300).for_each(|_| _ = graphics.circle(9.0, 9.0, 9.0).fill(&paint));
    rig.scene.add(graphics);
    rig.frame();
    assert!(matches!(rig.planner.take_error(), Some(PlanError::TooMany { what: "edges and stops", .. })));
}

/// Mostly ordinary, and otherwise as awkward as a number can be.
fn number(rig: &mut Rig) -> f64 {
    const AWKWARD: [f64; 12] =
        [0.0, 5e-324, 1e-30, 1e-9, 1e5, 1e9, 1e15, 9e29, 3e38, f64::MAX, f64::INFINITY, f64::NAN];
    let sign = if rig.random(1.0) < 0.3 { -1.0 } else { 1.0 };
    sign * match rig.random(1.0) {
        ..0.12 => AWKWARD[rig.random(12.0) as usize],
        ..0.4 => rig.random(4.0).floor() * 30.0,
        _ => rig.random(120.0),
    }
}

/// The model device refuses any plan with a number that is not finite.
#[test]
fn random_paths_leave_only_finite_numbers_in_the_plan() {
    let (mut rig, texture, mut drawn) = (Rig::new(), square(8), 0);
    (rig.surface.width, rig.surface.height) = (200, 150);
    let node = rig.scene.add(Graphics::new()).id();
    for round in 0..4000 {
        let mut graphics = Graphics::new();
        for _ in 0..=rig.random(9.0) as u32 {
            let [a, b, c, d, e, f] = std::array::from_fn(|_| number(&mut rig));
            match rig.random(17.0) as u32 {
                0 => graphics.move_to(a, b),
                1 => graphics.quadratic_curve_to(a, b, c, d),
                2 => graphics.bezier_curve_to(a, b, c, d, e, f),
                3 => graphics.line_to(a, b).bezier_curve_to(a + c, b - c, a, b - c, a + c, b),
                4 => graphics.elliptical_arc(dvec2(a, b), dvec2(c, d), e, [f, e], a < b),
                5 => graphics.arc_to(a, b, c, d, e),
                6 => graphics.round_rect_each(a, b, c, d, [e, f, e, e]),
                7 => graphics.round_rect(a, b, c, d, e),
                8 => graphics.ellipse(a, b, c, d),
                9 => graphics.close_path(),
                10 => graphics.transform(DAffine2::from_cols_array(&[
                    a / 50.0,
                    b / 50.0,
                    c / 50.0,
                    d / 50.0,
                    e,
                    f,
                ])),
                11 => graphics.clip(FillRule::EvenOdd),
                12 => graphics
                    .path(&format!(
                        "M{} 0A{} {} 30 1 0 9 {}",
                        a.abs().min(1e99),
                        b.abs().min(1e9),
                        c.abs().min(1e99),
                        d.abs().min(1e9)
                    ))
                    .unwrap(),
                _ => graphics.line_to(a, b).line_to(a, b),
            };
        }
        let [a, b, c, d, e, f] = std::array::from_fn(|_| number(&mut rig));
        let stops = [(0.0, INK), (0.5, Color::BLACK), (0.5, INK)];
        let paint = match round % 7 {
            0 => Paint::linear(dvec2(a, b), dvec2(c, d), &stops),
            1 => Paint::between_circles((dvec2(a, b), c), (dvec2(d, e), f), &stops),
            2 => Ok(Paint::pattern(&texture, [true, false]).transformed(DAffine2::from_scale(dvec2(a, b)))),
            3 => Ok(Paint::texture(&texture)),
            _ => Ok(INK.into()),
        };
        let paint = paint.unwrap_or_else(|_| INK.with_alpha(0.5).into());
        graphics.fill(&paint).stroke(&Stroke {
            paint,
            width: a / 4.0,
            cap: [Cap::Butt, Cap::Round, Cap::Square][round % 3],
            join: [Join::Miter, Join::Round, Join::Bevel][round / 3 % 3],
            miter_limit: b,
            dashes: if round % 4 == 0 && a.abs() < 1e3 && b < 1e3 { vec![c, d] } else { Vec::new() },
            dash_offset: e,
            align: [Align::Center, Align::Center, Align::Inside, Align::Outside][round / 9 % 4],
            is_hairline: round % 11 == 0,
        });
        assert!(graphics.bounds().is_none_or(|bounds| bounds.size().is_finite()), "round {round}");
        graphics.contains(dvec2(e, f));
        let scale = if round % 5 == 0 { dvec2(e, f) / 50.0 } else { DVec2::ONE };
        *rig.scene
            .node_mut(node)
            .unwrap()
            .set_position(50.0, 40.0)
            .set_scale(scale.x, scale.y)
            .graphics_mut() = graphics;
        drawn += usize::from(rig.frame().quads > 0);
    }
    assert!(drawn > 2000, "only {drawn} drew anything");
}

#[test]
fn a_drawing_comes_back_once_its_position_is_put_right() {
    for lost in [f64::NAN, 1e35] {
        let mut rig = Rig::new();
        rig.scatter(20, 0.5, &[square(8)]);
        let node = rig.scene.add(Graphics::new()).id();
        rig.frame();
        rig.scene
            .node_mut(node)
            .unwrap()
            .set_position(lost, 0.0)
            .graphics_mut()
            .circle(0.0, 0.0, 9.0)
            .fill(INK);
        rig.frame();
        rig.scene.node_mut(node).unwrap().set_position(99.0, 99.0);
        rig.frame();
        assert_eq!(rig.draws().last().unwrap().0, ShaderId::SpriteOrShape, "{lost}");
    }
}

#[test]
fn shapes_are_drawn_beside_a_sprite_that_cannot_be() {
    let (mut rig, target) = (Rig::new(), quadrille_scene::Texture::render_target(64, 64).unwrap());
    rig.scene.add_camera(quadrille_scene::Camera::with_target(&target).unwrap());
    rig.scene.add(Sprite::new(&target));
    rig.scene.add(Graphics::new().circle(9.0, 9.0, 5.0).fill(INK).clone());
    rig.frame();
    assert_eq!(rig.draws(), [(ShaderId::Painted, 1), (ShaderId::SpriteOrShape, 2)]);
}

#[test]
fn an_outline_of_too_many_edges_is_reported() {
    let (mut rig, mut graphics) = (Rig::new(), Graphics::new());
    let stroke = Stroke { cap: Cap::Round, dashes: vec![1.0], ..Stroke::new(INK, 1e6) };
    graphics.line(-5e5, 0.0, 5e5, 0.0).stroke(&stroke);
    rig.scene.add(graphics);
    rig.frame();
    assert!(matches!(rig.planner.take_error(), Some(PlanError::DrawingTooLarge { .. })));
}
