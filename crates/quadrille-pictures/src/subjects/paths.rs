//! What fills and strokes cover, against formulas.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::prelude::*;

register![
    boxes_cover_what_their_formulas_do,
    crossing_outlines_follow_both_rules,
    a_thin_ring_and_a_notch_are_right_whichever_way_they_run,
    a_translucent_stroke_has_one_alpha,
    every_cap_and_join_is_the_same_by_limbs_and_by_tiles,
    nothing_pokes_out_of_a_sharp_join,
    arcs_after_other_paths_draw_no_stray_lines,
    curves_stay_smooth_at_any_zoom,
    vast_paths_are_right_where_they_are_seen,
    forty_thousand_rectangles_are_all_drawn,
    strokes_align_and_clips_nest,
    dashes_keep_their_places_and_blur_when_fine,
    a_hairline_is_one_pixel_wide_at_any_zoom,
];

/// Soft edges are shaded by a pixel that turns with the shape, and a curve is cut into lines.
const SOFT: f32 = 36.0;
const HALF: Color = Color::new(255, 255, 255, 128);

/// Turns and scales about the middle of the screen.
const POSES: [(f64, DVec2); 5] = [
    (0.0, DVec2::ONE),
    (0.3, DVec2::ONE),
    (FRAC_PI_2 / 2.0, DVec2::splat(0.8)),
    (0.0, dvec2(-1.3, 0.6)),
    (2.1, dvec2(0.7, 1.2)),
];

fn staged(graphics: &Graphics, (angle, scale): (f64, DVec2)) -> (Scene, DAffine2) {
    let (mut scene, at) = (Scene::new(), MIDDLE + dvec2(0.3, -0.2));
    scene.add(graphics.clone()).set_position(at.x, at.y).set_rotation(angle).set_scale(scale.x, scale.y);
    (scene, DAffine2::from_scale_angle_translation(scale, angle, at).inverse())
}

/// White over black, by the share of each pixel whose points are inside.
fn covered(local_from_pixel: DAffine2, alpha: f32, is_inside: impl Fn(DVec2) -> bool) -> Picture {
    Picture::blank(Color::BLACK).map(|center, _| {
        let sample = |index: u32| center + (dvec2((index % 12).into(), (index / 12).into()) - 5.5) / 12.0;
        let inside = |index: &u32| is_inside(local_from_pixel.transform_point2(sample(*index)));
        let count = match [0, 11, 66, 132, 143].iter().filter(|index| inside(index)).count() {
            0 if !(0..144).step_by(7).any(|index| inside(&index)) => 0,
            _ => (0..144).filter(inside).count(),
        };
        Vec4::splat(count as f32 / 144.0 * alpha).with_w(1.0)
    })
}

/// In every pose. The few pixels in which two edges cross may be further off.
async fn covers(
    screen: &mut Screen,
    graphics: &Graphics,
    alpha: f32,
    is_inside: impl Fn(DVec2) -> bool,
) -> Result<()> {
    for pose in POSES {
        let (mut scene, local_from_pixel) = staged(graphics, pose);
        let (picture, expected) =
            (screen.show(&mut scene).await?, covered(local_from_pixel, alpha, &is_inside));
        picture.mostly_matches(&expected, SOFT, 200.0).context(format!("{pose:?}"))?;
        ensure!(picture.mean_error(&expected) < 2.0, "{pose:?} is off by {}", picture.mean_error(&expected));
    }
    Ok(())
}

/// From a point to a box about the origin with rounded corners. It is negative inside.
fn beyond_box(point: DVec2, half: DVec2, radius: f64) -> f64 {
    let past = point.abs() - half + radius;
    past.max(DVec2::ZERO).length() + past.max_element().min(0.0) - radius
}

fn beyond_line(point: DVec2, line: &[DVec2]) -> f64 {
    let distance = |&[a, b]: &[DVec2; 2]| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    line.array_windows().map(distance).fold(f64::INFINITY, f64::min)
}

fn winding(point: DVec2, outline: &[DVec2]) -> i32 {
    let turn = |index: usize| (outline[index] - point).angle_to(outline[(index + 1) % outline.len()] - point);
    ((0..outline.len()).map(turn).sum::<f64>() / TAU).round() as i32
}

fn drawn(draw: impl FnOnce(&mut Graphics) -> &mut Graphics) -> Graphics {
    draw(&mut Graphics::new()).clone()
}

fn round(color: Color, width: f64) -> Stroke {
    Stroke { cap: Cap::Round, join: Join::Round, ..Stroke::new(color, width) }
}

async fn boxes_cover_what_their_formulas_do(backend: Backend) -> Result<()> {
    let (screen, half) = (&mut Screen::new(backend, Color::BLACK).await?, dvec2(15.0, 10.0));
    let ellipse = drawn(|it| it.ellipse(0.0, 0.0, 17.0, 7.0).fill(Color::WHITE));
    covers(screen, &ellipse, 1.0, |point| (point / dvec2(17.0, 7.0)).length() < 1.0)
        .await
        .context("an ellipse")?;
    ensure!(screen.renderer.stats().quads == 1, "an ellipse is not one quad");
    for (radius, width) in [(0.0, 3.0), (6.0, 3.0), (2.0, 7.0), (10.0, 0.6)] {
        let mut graphics = drawn(|it| it.round_rect(-15.0, -10.0, 30.0, 20.0, radius));
        let beyond = |point| beyond_box(point, half, radius);
        covers(screen, graphics.clone().fill(Color::WHITE), 1.0, |point| beyond(point) < 0.0)
            .await
            .context(radius)?;
        graphics.stroke(&round(Color::WHITE, width));
        covers(screen, &graphics, 1.0, |point| beyond(point).abs() < width / 2.0).await.context(width)?;
        ensure!(screen.renderer.stats().quads == 1, "a ring is not one quad");
    }
    Ok(())
}

async fn crossing_outlines_follow_both_rules(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    let square = |x: f64, y: f64, side: f64| {
        [(x, y), (x + side, y), (x + side, y + side), (x, y + side)].map(DVec2::from).to_vec()
    };
    let backward = |outline: Vec<DVec2>| outline.into_iter().rev().collect::<Vec<_>>();
    let pentagram = vec![(0..5).map(|tip| DVec2::from_angle(f64::from(tip) * 0.4 * TAU) * 20.0).collect()];
    let holes = vec![
        square(-16.0, -16.0, 32.0),
        backward(square(-11.0, -11.0, 14.0)),
        backward(square(-3.5, -3.5, 14.0)),
    ];
    let slash = [(10.0, -17.0), (15.0, -17.0), (-10.0, 17.0), (-15.0, 17.0)].map(DVec2::from).to_vec();
    let percent = vec![slash, square(-15.0, -15.0, 12.0), square(-12.0, -12.0, 6.0), square(3.0, 3.0, 12.0)];
    let collinear = vec![
        (0..200).map(|step| dvec2(f64::from(step) * 0.16 - 16.0, -9.0)).chain([dvec2(3.0, 15.0)]).collect(),
    ];
    for (name, outlines) in
        [("pentagram", pentagram), ("holes", holes), ("percent", percent), ("collinear", collinear)]
    {
        for rule in [FillRule::NonZero, FillRule::EvenOdd] {
            let mut graphics = Graphics::new();
            outlines.iter().for_each(|outline| _ = graphics.polygon(outline.iter().copied()));
            let corners = |outline: &Vec<DVec2>| {
                if outline.len() > 9 { vec![outline[0], outline[199], outline[200]] } else { outline.clone() }
            };
            let outlines: Vec<_> = outlines.iter().map(corners).collect();
            let is_inside = |point| {
                let turns: i32 = outlines.iter().map(|outline| winding(point, outline)).sum();
                if rule == FillRule::NonZero { turns != 0 } else { turns % 2 != 0 }
            };
            covers(screen, graphics.fill_by(rule, Color::WHITE), 1.0, is_inside)
                .await
                .context(format!("{name}, {rule:?}"))?;
        }
    }
    Ok(())
}

async fn a_thin_ring_and_a_notch_are_right_whichever_way_they_run(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    let ring =
        drawn(|it| it.circle(0.0, 0.0, 16.0).circle(0.0, 0.0, 15.6).fill_by(FillRule::EvenOdd, Color::WHITE));
    covers(screen, &ring, 1.0, |point| (15.6..16.0).contains(&point.length())).await.context("a ring")?;
    let [outer, notch] = [Rect::new(-16.0, -16.0, 32.0, 32.0), Rect::new(-13.0, -16.0, 26.0, 9.0)];
    let notched = drawn(|it| {
        it.rect(-16.0, -16.0, 32.0, 32.0)
            .rect(-13.0, -16.0, 26.0, 9.0)
            .fill_by(FillRule::EvenOdd, Color::WHITE)
    });
    covers(screen, &notched, 1.0, |point| outer.contains(point) && !notch.contains(point))
        .await
        .context("a notch")
}

/// Each pixel must also belong to exactly one tile, at any angle.
async fn a_translucent_stroke_has_one_alpha(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    screen.renderer.resize(200, 200, 1.0)?;
    let zigzag = [(-70.0, 50.0), (-40.0, -50.0), (-10.0, 50.0), (20.0, -50.0), (60.0, 40.0), (-60.0, 0.0)]
        .map(DVec2::from);
    let (mut scene, center) = (Scene::new(), DVec2::splat(100.0));
    let group = scene.add(Container).set_position(center.x, center.y).id();
    scene.make_group(group)?;
    let node = scene.add_to(group, Graphics::new())?.id();
    for step in 0..24 {
        let (angle, is_box) = (f64::from(step / 3) * FRAC_PI_2 / 4.0, step % 2 == 1);
        let [paint, own, inherited] =
            std::array::from_fn(|way| if way == step as usize % 3 { 128.0 / 255.0 } else { 1.0 });
        scene.node_mut(group)?.set_rotation(angle).set_alpha(inherited);
        let mut edited = scene.node_mut(node)?;
        let graphics = edited.set_alpha(own).graphics_mut().clear();
        match is_box {
            true => graphics.round_rect_each(-50.0, -40.0, 100.0, 80.0, [12.0, 12.0, 12.0, 12.001]),
            false => graphics.polyline(zigzag),
        }
        .stroke(&round(Color::WHITE.with_alpha(paint), if is_box { 42.0 } else { 40.0 }));
        let picture = screen.show(&mut scene).await?;
        let expected = picture.map(|point, _| {
            let point = DVec2::from_angle(-angle).rotate(point - center);
            let beyond = if is_box {
                beyond_box(point, dvec2(50.0, 40.0), 12.0).abs() - 21.0
            } else {
                beyond_line(point, &zigzag) - 20.0
            };
            if beyond.abs() < 1.0 { ANY } else { over(ink(HALF) * f32::from(beyond < 0.0), Vec4::W) }
        });
        picture.matches(&expected, 1.0).context(format!("step {step}"))?;
    }
    Ok(())
}

/// A gradient of one colour makes a stroke go by tiles.
async fn every_cap_and_join_is_the_same_by_limbs_and_by_tiles(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let white = Paint::linear(DVec2::ZERO, DVec2::X, &[(0.0, Color::WHITE)])?;
    let line = [(-16.0, 12.0), (-9.0, -12.0), (2.0, 6.0), (3.0, 5.0), (15.0, -9.0)].map(DVec2::from);
    let mut pictures: Vec<Picture> = Vec::new();
    for (cap, join) in [
        (Cap::Butt, Join::Miter),
        (Cap::Round, Join::Bevel),
        (Cap::Square, Join::Round),
        (Cap::Butt, Join::Round),
    ] {
        for pose in POSES {
            let mut both = Vec::new();
            for paint in [Color::WHITE.into(), white.clone()] {
                let stroke = Stroke { cap, join, ..Stroke::new(paint, 6.0) };
                let graphics =
                    drawn(|it| it.polyline(line).quadratic_curve_to(24.0, 8.0, 8.0, 15.0).stroke(&stroke));
                both.push(screen.show(&mut staged(&graphics, pose).0).await?);
            }
            both[0].mostly_matches(&both[1], SOFT, 128.0).context(format!("{cap:?}, {join:?}, {pose:?}"))?;
            ensure!(
                pictures.iter().all(|other| other.mean_error(&both[0]) > 1.0),
                "two styles look the same"
            );
            pictures.push(both.swap_remove(0));
        }
    }
    Ok(())
}

async fn nothing_pokes_out_of_a_sharp_join(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    let line = [dvec2(-5.0, 0.0), dvec2(4.0, 0.2), dvec2(1.0, 0.5)];
    let is_in_limb = |point: DVec2, [a, b]: [DVec2; 2]| {
        let (along, offset) = ((b - a).normalize(), point - a);
        (0.0..a.distance(b)).contains(&offset.dot(along)) && along.perp_dot(offset).abs() < 10.0
    };
    let corners = [line[1] - line[0], line[1] - line[2]].map(|along| along.normalize().perp() * 10.0);
    let bevel = [line[1], line[1] - corners[0], line[1] + corners[1]];
    for color in [Color::WHITE, HALF] {
        let graphics = drawn(|it| it.polyline(line).stroke(&Stroke::new(color, 20.0)));
        let is_inside =
            |point| line.array_windows().any(|&ends| is_in_limb(point, ends)) || winding(point, &bevel) != 0;
        for pose in POSES {
            let (mut scene, local_from_pixel) = staged(&graphics, pose);
            let expected = covered(local_from_pixel, ink(color).w, is_inside);
            screen
                .show(&mut scene)
                .await?
                .mostly_matches(&expected, 70.0, 140.0)
                .context(format!("{pose:?}"))?;
        }
    }
    Ok(())
}

/// Each of these gives PixiJS 8.21 NaN vertices or a line from the origin, or is the control beside them.
async fn arcs_after_other_paths_draw_no_stray_lines(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    screen.renderer.resize(180, 80, 1.0)?;
    let (pen, quarter) = (&Stroke::new(Color::WHITE, 4.0), FRAC_PI_2);
    let arc = |x: f64, turns: f64| {
        (0..=64)
            .map(|step| dvec2(x, 50.0) + DVec2::from_angle(f64::from(step) / 64.0 * turns * TAU) * 20.0)
            .collect()
    };
    let first = drawn(|it| it.arc(50.0, 50.0, 20.0, 0.0, quarter, false).stroke(pen));
    let cases: [(Graphics, Vec<Vec<DVec2>>); 5] = [
        (
            drawn(|it| it.move_to(70.0, 50.0).arc(50.0, 50.0, 20.0, 0.0, quarter, false).stroke(pen)),
            vec![arc(50.0, 0.25)],
        ),
        (
            drawn(|it| {
                it.move_to(0.0, 0.0).line_to(50.0, 0.0).line_to(50.0, 0.0).line_to(50.0, 50.0).stroke(pen)
            }),
            vec![vec![DVec2::ZERO, dvec2(50.0, 0.0), dvec2(50.0, 50.0)]],
        ),
        (
            first.clone().arc(150.0, 50.0, 20.0, 0.0, quarter, false).stroke(pen).clone(),
            vec![arc(50.0, 0.25), arc(150.0, 0.25)],
        ),
        (
            first
                .clone()
                .move_to(170.0, 50.0)
                .arc(150.0, 50.0, 20.0, 0.0, quarter, false)
                .stroke(pen)
                .clone(),
            vec![arc(50.0, 0.25), arc(150.0, 0.25)],
        ),
        (
            drawn(|it| {
                it.circle(50.0, 50.0, 20.0)
                    .stroke(pen)
                    .arc(150.0, 50.0, 20.0, 0.0, quarter, false)
                    .stroke(pen)
            }),
            vec![arc(50.0, 1.0), arc(150.0, 0.25)],
        ),
    ];
    for (index, (graphics, lines)) in cases.into_iter().enumerate() {
        let mut scene = Scene::new();
        scene.add(graphics);
        let picture = screen.show(&mut scene).await?;
        let expected = picture.map(|point, _| {
            let is_at_end = lines
                .iter()
                .any(|line| line[0].distance(point).min(line[line.len() - 1].distance(point)) < 3.0);
            match lines.iter().map(|line| beyond_line(point, line)).fold(f64::INFINITY, f64::min) {
                3.0.. => Vec4::W,
                ..1.2 if !is_at_end => Vec4::ONE,
                _ => ANY,
            }
        });
        picture.matches(&expected, EXACT).context(format!("scene {index}"))?;
    }
    Ok(())
}

/// An error of a quarter of a pixel would be 64.
async fn curves_stay_smooth_at_any_zoom(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let (mut scene, rim) = (Scene::new(), DVec2::from_angle(0.6) * 6.0);
    let node = scene.add(Graphics::new()).id();
    for (zoom, way) in [1.0, 78.0, 5e3, 1e6].into_iter().flat_map(|zoom| [0, 1, 2].map(|way| (zoom, way))) {
        let mut edited = scene.node_mut(node)?;
        match (way, edited.graphics_mut().clear()) {
            (0, graphics) => graphics.ellipse(0.0, 0.0, 6.0, 6.0).fill(Color::WHITE),
            (1, graphics) => graphics.arc(0.0, 0.0, 6.0, -2.0, TAU - 2.0, false).fill(Color::WHITE),
            (_, graphics) => graphics
                .arc(0.0, 0.0, 6.0, 0.0, TAU, false)
                .close_path()
                .stroke(&Stroke::new(Color::WHITE, 5.0 / zoom)),
        };
        let camera = scene.main_camera_mut();
        (camera.zoom, camera.scroll) = (zoom, rim - MIDDLE);
        let local_from_pixel = DAffine2::from_translation(rim)
            * DAffine2::from_scale(DVec2::splat(1.0 / zoom))
            * DAffine2::from_translation(-MIDDLE);
        let beyond = |point: DVec2| (point.length() - 6.0) * zoom;
        let expected = covered(local_from_pixel, 1.0, |point| {
            if way == 2 { beyond(point).abs() < 2.5 } else { beyond(point) < 0.0 }
        });
        screen
            .show(&mut scene)
            .await?
            .mostly_matches(&expected, SOFT, 64.0)
            .context(format!("way {way} at {zoom}"))?;
    }
    Ok(())
}

async fn vast_paths_are_right_where_they_are_seen(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    for far in [1e5, 1e12] {
        let ends = [dvec2(-far, -far / 2.0), dvec2(far, far / 2.0)];
        let below = |point: DVec2| ends[1].normalize().perp_dot(point);
        let wedge = drawn(|it| it.polygon([ends[0], ends[1], dvec2(0.0, far)]).fill(Color::WHITE));
        covers(screen, &wedge, 1.0, |point| below(point) > 0.0).await.context("a fill")?;
        let line = drawn(|it| it.polyline(ends).stroke(&Stroke::new(Color::WHITE, 5.0)));
        covers(screen, &line, 1.0, |point| below(point).abs() < 2.5).await.context("a stroke")?;
        let slab = drawn(|it| it.rect(-far, 3.0, far * 2.0, far).fill(Color::WHITE));
        covers(screen, &slab, 1.0, |point| point.y > 3.0).await.context("a rectangle")?;
    }
    Ok(())
}

async fn forty_thousand_rectangles_are_all_drawn(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    screen.renderer.resize(400, 400, 1.0)?;
    for is_one_path in [false, true] {
        let (mut scene, mut graphics) = (Scene::new(), Graphics::new());
        for index in 0..40_000 {
            graphics.rect(f64::from(index % 200 * 2), f64::from(index / 200 * 2), 1.0, 1.0);
            if !is_one_path || index == 39_999 {
                graphics.fill(Color::WHITE);
            }
        }
        scene.add(graphics);
        let picture = screen.show(&mut scene).await?;
        let dots =
            picture.map(|point, _| if (point % 2.0).max_element() < 1.0 { Vec4::ONE } else { Vec4::W });
        picture.matches(&dots, ROUNDING)?;
    }
    Ok(())
}

async fn strokes_align_and_clips_nest(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    for (align, band) in [(Align::Inside, 10.0..14.0), (Align::Outside, 14.0..18.0)] {
        let stroke = Stroke { align, ..round(Color::WHITE, 4.0) };
        let boxed = drawn(|it| it.circle(0.0, 0.0, 14.0).stroke(&stroke));
        let traced = drawn(|it| it.arc(0.0, 0.0, 14.0, TAU, 0.0, true).close_path().stroke(&stroke));
        for graphics in [boxed, traced] {
            covers(screen, &graphics, 1.0, |point| band.contains(&point.length()))
                .await
                .context(format!("{align:?}"))?;
        }
    }
    let mut graphics = Graphics::new();
    graphics.star(0.0, 0.0, 200, 17.05, 16.95).circle(0.0, 0.0, 6.0).clip(FillRule::EvenOdd).save();
    graphics.rect(-30.0, -30.0, 33.0, 60.0).clip(FillRule::NonZero);
    graphics.rect(-30.0, -9.0, 60.0, 40.0).fill(Color::WHITE).restore();
    graphics.line(9.0, -30.0, 9.0, 30.0).stroke(&Stroke::new(Color::WHITE, 4.0));
    let is_inside = |point: DVec2| {
        (6.0..17.0).contains(&point.length())
            && (point.x < 3.0 && point.y > -9.0 || (point.x - 9.0).abs() < 2.0)
    };
    covers(screen, &graphics, 1.0, is_inside).await.context("clips")
}

async fn dashes_keep_their_places_and_blur_when_fine(backend: Backend) -> Result<()> {
    let screen = &mut Screen::new(backend, Color::BLACK).await?;
    let dashed = |dashes: &[f64]| Stroke {
        dashes: dashes.to_vec(),
        dash_offset: 2.0,
        ..Stroke::new(Color::WHITE, 6.0)
    };
    // Ten million dashes come before those that show.
    let graphics = drawn(|it| it.line(-1e8, 0.0, 1e8, 0.0).stroke(&dashed(&[7.0, 3.0])));
    covers(screen, &graphics, 1.0, |point| point.y.abs() < 3.0 && (point.x + 2.0).rem_euclid(10.0) < 7.0)
        .await?;
    let graphics = drawn(|it| it.line(-1e8, 0.0, 1e8, 0.0).stroke(&dashed(&[0.001, 0.003])));
    covers(screen, &graphics, 0.25, |point| point.y.abs() < 3.0).await.context("fine dashes")
}

async fn a_hairline_is_one_pixel_wide_at_any_zoom(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for (scale, color) in [dvec2(1.0, 1.0), dvec2(0.013, 0.013), dvec2(900.0, 35.0)]
        .into_iter()
        .flat_map(|it| [(it, Color::WHITE), (it, HALF)])
    {
        let cross = [(-15.0, -15.0), (15.0, 12.0), (15.0, -15.0), (-15.0, 12.0)].map(DVec2::from);
        let graphics =
            drawn(|it| it.polyline(cross.map(|point| point / scale)).stroke(&Stroke::hairline(color)));
        let (mut scene, local_from_pixel) = staged(&graphics, (0.0, scale));
        let picture = screen.show(&mut scene).await?;
        let expected = picture.map(|point, _| {
            let distance = beyond_line(local_from_pixel.transform_point2(point) * scale, &cross) as f32;
            Vec4::splat((1.0 - distance).max(0.0) * ink(color).w).with_w(1.0)
        });
        picture
            .mostly_matches(&expected, 8.0, if color == HALF { 8.0 } else { 200.0 })
            .context(format!("{scale}, {color:?}"))?;
    }
    Ok(())
}
