//! Cast shadows, against rays.

use std::f64::consts::TAU;

use crate::lamps::{Lamp, Matter, Rig, Wall};
use crate::prelude::*;
use crate::tiling::{grids, noise};

register![
    hard_shadows_match_a_ray_cast,
    soft_shadows_match_a_ray_cast,
    the_sun_casts_shadows_of_its_length,
    solid_tiles_match_a_ray_cast_on_every_grid,
    a_shape_lets_out_the_light_inside_it_and_a_line_does_not,
    no_light_leaks_between_the_sides_of_a_shape,
    kept_masks_look_as_new_ones_do,
    more_shadows_than_fit_are_drawn_coarser,
];

/// A disc's share is approximated, and so is it by few rays.
const PENUMBRA: f32 = 10.0;

/// It is so high that it lights all the floor about alike.
fn torch(softness: f64, x: f64, y: f64) -> Lamp {
    Lamp::new(Light { shadows: true, softness, height: Some(100.0), ..Light::point(300.0) }, x, y)
}

fn floored(lamps: &[Lamp]) -> Result<(Rig, Scene)> {
    let rig = Rig { ambient: Color::hex(0x101018), lamps: lamps.to_vec() };
    let mut scene = rig.scene()?;
    scene.put_rect(Rect::new(-400.0, -400.0, 1000.0, 1000.0), Color::WHITE);
    Ok((rig, scene))
}

async fn check(
    screen: &mut Screen,
    scene: &mut Scene,
    rig: &Rig,
    walls: &[Wall],
    tolerance: f32,
) -> Result<()> {
    let actual = screen.show(scene).await?;
    let sharp = actual.map(|pixel, _| {
        rig.shade_among(walls, scene.main_camera().screen_to_world(pixel), Matter::flat(Vec4::ONE))
    });
    // A ray is all or nothing, where a pixel is smoothed. So pixels beside a step are left out.
    let expected = sharp.map(|pixel, color| {
        let bend =
            |way: DVec2| (sharp.at(pixel + way) + sharp.at(pixel - way) - color * 2.0).abs().max_element();
        let ways = [dvec2(1.0, 0.0), dvec2(0.0, 1.0), dvec2(1.0, 1.0), dvec2(1.0, -1.0)];
        if ways.into_iter().any(|way| bend(way) > 0.1 || bend(way * 2.0) > 0.4) { ANY } else { color }
    });
    let known = expected.pixels().filter(|(_, color)| !color.is_nan()).count();
    ensure!(known as f64 > actual.size().element_product() * 0.4, "only {known} pixels are checked");
    // The tip of a shadow may pass between the rays.
    actual.mostly_matches(&expected, tolerance, 100.0)
}

/// Adds a caster of one of five kinds, placed at random about a point, and returns what rays make of it.
fn add_caster(scene: &mut Scene, kind: u32, at: DVec2, rng: &mut fastrand::Rng) -> Result<Wall> {
    let (size, angle, mirror) = (3.0 + rng.f64() * 3.0, rng.f64() * TAU, if rng.bool() { 1.0 } else { -1.0 });
    let scale = dvec2(mirror, if kind == 4 { 0.5 } else { 1.0 });
    let place = |point: DVec2| at + DVec2::from_angle(angle).rotate(point * scale);
    let ring = |sides: u32| {
        (0..sides).map(move |corner| DVec2::from_angle(TAU * f64::from(corner) / f64::from(sides)) * size)
    };
    let solid = |sides: u32| {
        let corners = ring(sides).map(place);
        Wall::Solid(vec![if mirror > 0.0 { corners.collect() } else { corners.rev().collect() }])
    };
    let (caster, wall) = match kind {
        0 => (ShadowCaster::circle(size)?, Wall::Disc(at, size)),
        1 => (ShadowCaster::polygon(ring(4))?, solid(4)),
        2 => (ShadowCaster::polygon(ring(7).rev())?, solid(7)),
        3 => (
            ShadowCaster::line([DVec2::X * size, DVec2::X * -size])?,
            Wall::Line(place(DVec2::X * size), place(DVec2::X * -size)),
        ),
        _ => (ShadowCaster::circle(size)?, solid(24)),
    };
    scene.add(caster).set_position(at.x, at.y).set_rotation(angle).set_scale(scale.x, scale.y);
    Ok(wall)
}

async fn hard_shadows_match_a_ray_cast(backend: Backend) -> Result<()> {
    let (mut screen, mut rng) = (Screen::new(backend, Color::BLACK).await?, fastrand::Rng::with_seed(4));
    screen.renderer.resize(80, 80, 1.0)?;
    for case in 0..6 {
        // Some lights, and some casters that matter, are out of view.
        let mut point = || dvec2(rng.f64(), rng.f64()) * 110.0 - 15.0;
        let lamps = [(point(), RED), (point(), GREEN)].map(|(at, color)| {
            let lamp = torch(0.0, at.x, at.y);
            Lamp { light: Light { color, ..lamp.light }, ..lamp }
        });
        let places: Vec<_> = (0..10).map(|_| point()).collect();
        let (rig, mut scene) = floored(&lamps)?;
        let walls = (0..)
            .zip(places)
            .map(|(index, at)| add_caster(&mut scene, index % 5, at, &mut rng))
            .collect::<Result<Vec<_>>>()?;
        let camera = scene.main_camera_mut();
        (camera.rotation, camera.zoom) = [(0.0, 1.0), (0.8, 1.0), (0.0, 2.3)][case % 3];
        check(&mut screen, &mut scene, &rig, &walls, ROUNDING).await.context(format!("case {case}"))?;
    }
    Ok(())
}

async fn soft_shadows_match_a_ray_cast(backend: Backend) -> Result<()> {
    let (mut screen, mut rng) = (Screen::new(backend, Color::BLACK).await?, fastrand::Rng::with_seed(5));
    for case in 0..15 {
        // The last few lamps all but touch their casters, or are larger.
        let (softness, distance) = [(2.5, 16.0), (9.0, 22.0), (3.0, 9.5)][case as usize / 5];
        let way = DVec2::from_angle(rng.f64() * TAU);
        let (lamp, at) = (MIDDLE - way * (distance + 8.0), MIDDLE - way * 8.0);
        let (rig, mut scene) = floored(&[torch(softness, lamp.x, lamp.y)])?;
        let walls = [add_caster(&mut scene, case % 5, at, &mut rng)?];
        check(&mut screen, &mut scene, &rig, &walls, PENUMBRA).await.context(format!("case {case}"))?;
    }
    Ok(())
}

async fn the_sun_casts_shadows_of_its_length(backend: Backend) -> Result<()> {
    let (mut screen, mut rng) = (Screen::new(backend, Color::BLACK).await?, fastrand::Rng::with_seed(6));
    for (case, softness) in [(0, 0.0), (1, 0.0), (2, 0.0), (3, 0.0), (0, 3.0), (2, 3.0)] {
        let sun = Light { shadows: true, softness, radius: 30.0, height: Some(90.0), ..Light::directional() };
        let (rig, mut scene) = floored(&[Lamp::new(sun, 0.0, 0.0).turned(0.4)])?;
        let walls = [
            add_caster(&mut scene, case, dvec2(14.0, 10.0), &mut rng)?,
            add_caster(&mut scene, 1, dvec2(-7.0, 28.0), &mut rng)?,
        ];
        let tolerance = if softness > 0.0 { PENUMBRA * 2.0 } else { FILTERED };
        check(&mut screen, &mut scene, &rig, &walls, tolerance)
            .await
            .context(format!("kind {case}, softness {softness}"))?;
    }
    Ok(())
}

async fn solid_tiles_match_a_ray_cast_on_every_grid(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    screen.renderer.resize(64, 64, 1.0)?;
    let tiles = Tilesets::new([Tileset::from_textures([Texture::white(), Texture::white()])])?;
    for (salt, grid) in (0..).zip(grids()).skip(3) {
        let mut layer = TileLayer::infinite(grid, &tiles)?;
        let cells = || CellRect::new(-3, -3, 7, 7).cells();
        let is_solid = |cell: &IVec2| noise(*cell, salt).is_multiple_of(5) || cell.y == 2 && cell.x < 1;
        cells().try_for_each(|cell| layer.put(cell, if is_solid(&cell) { 2u32 } else { 1 }))?;
        layer.set_solid(|tile| tile.id == 2);

        let mirror = if salt % 2 == 0 { 1.0 } else { -1.0 };
        let place = |point: DVec2| point * dvec2(1.5 * mirror, 2.0) + 30.0;
        let lamp = place(grid.cell_box(IVec2::ZERO).center() + 0.37);
        let outline = |cell| {
            let mut corners: Vec<_> = grid.cell_corners(cell).map(place).collect();
            if mirror < 0.0 {
                corners.reverse();
            }
            corners
        };
        let walls = [Wall::Solid(cells().filter(is_solid).map(outline).collect())];
        let (rig, mut scene) = floored(&[torch(0.0, lamp.x, lamp.y)])?;
        scene.add(layer).set_position(30.0, 30.0).set_scale(1.5 * mirror, 2.0).set_alpha(0.0);
        check(&mut screen, &mut scene, &rig, &walls, ROUNDING).await.context(format!("{grid:?}"))?;
    }
    Ok(())
}

async fn a_shape_lets_out_the_light_inside_it_and_a_line_does_not(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let (rig, mut scene) = floored(&[torch(0.0, 22.0, 23.0)])?;
    scene.add(ShadowCaster::circle(5.0)?).set_position(24.0, 24.0);
    scene.add(ShadowCaster::rectangle(Rect::new(15.0, 15.0, 12.0, 12.0))?);
    scene.add(ShadowCaster::circle(3.0)?).set_position(30.0, 30.0).set_light_layers(2);
    scene.add(ShadowCaster::circle(3.0)?).set_position(14.0, 30.0).set_visible(false);
    let corners = [dvec2(8.0, 7.0), dvec2(41.0, 9.0), dvec2(38.0, 40.0), dvec2(6.0, 37.0), dvec2(8.0, 7.0)];
    scene.add(ShadowCaster::line(corners)?);
    let walls: Vec<_> = corners.array_windows().map(|&[from, to]| Wall::Line(from, to)).collect();
    check(&mut screen, &mut scene, &rig, &walls, ROUNDING).await
}

async fn no_light_leaks_between_the_sides_of_a_shape(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for (softness, offset) in
        [0.0, 1.5, 4.0].into_iter().flat_map(|softness| OFFSETS.map(|offset| (softness, offset)))
    {
        let (rig, mut scene) = floored(&[torch(softness, 24.0 + offset.x, 1.0 + offset.y)])?;
        let teeth = (0..=40)
            .map(|tooth| dvec2(f64::from(tooth) * 3.0 - 36.0, 12.0 + f64::from(tooth % 2) * 0.3 * offset.x));
        scene.add(ShadowCaster::polygon(teeth.chain([dvec2(84.0, 7.0), dvec2(-36.0, 7.0)]))?);
        let expected = Picture::blank(Color::WHITE).map(|point, white| match point.y {
            ..11.0 => rig.shade(point, Matter::flat(white)),
            14.0.. => ink(rig.ambient),
            _ => ANY,
        });
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .context(format!("softness {softness} at {offset}"))?;
    }
    Ok(())
}

async fn kept_masks_look_as_new_ones_do(backend: Backend) -> Result<()> {
    let (mut screen, mut fresh) =
        (Screen::new(backend, Color::BLACK).await?, Screen::new(backend, Color::BLACK).await?);
    let (mut rng, (_, mut scene)) = (fastrand::Rng::with_seed(7), floored(&[])?);
    let point = |rng: &mut fastrand::Rng| dvec2(rng.f64(), rng.f64()) * 70.0 - 11.0;
    let group = scene.add(Container).id();
    scene.make_group(group)?;
    let tiles = Tilesets::new([Tileset::from_textures([Texture::white()])])?;
    let layer = scene.add(TileLayer::infinite(TileGrid::orthogonal(6.0, 6.0), &tiles)?).set_alpha(0.0).id();
    let (mut lights, mut casters) = (Vec::new(), Vec::new());
    for index in 0..7 {
        let (at, color) = (point(&mut rng), Color::hex(rng.u32(..1 << 24)));
        let light = Light {
            shadows: true,
            softness: f64::from(index % 2),
            color,
            ..Light::point(20.0 + rng.f64() * 25.0)
        };
        lights.push(scene.add(light).set_position(at.x, at.y).id());
    }
    for step in 0..60 {
        let (at, light) = (point(&mut rng), lights[rng.usize(..lights.len())]);
        match step % 12 {
            0..=2 => {
                let parent = if step % 12 == 0 { group } else { scene.root() };
                let factor = if step % 24 == 1 { 0.5 } else { 1.0 };
                casters.push(
                    scene
                        .add_to(parent, ShadowCaster::circle(3.0)?)?
                        .set_position(at.x, at.y)
                        .set_scroll_factor(factor, factor)
                        .id(),
                );
            }
            3 => _ = scene.node_mut(casters[rng.usize(..casters.len())])?.set_position(at.x, at.y),
            4 => _ = scene.node_mut(light)?.set_position(at.x, at.y),
            5 => scene.node_mut(light)?.light_mut().radius = 15.0 + rng.f64() * 40.0,
            6 => scene.main_camera_mut().scroll = (at / 3.0).round(),
            7 => scene.node_mut(layer)?.cells_mut().put((at / 6.0).as_ivec2(), 1u32)?,
            8 => _ = scene.node_mut(group)?.translate(3.0, -2.0),
            9 => scene.node_mut(layer)?.cells_mut().set_solid(|_| step != 33),
            10 => *scene.node_mut(casters[0])?.caster_mut() = ShadowCaster::circle(1.0 + rng.f64() * 5.0)?,
            _ => scene.destroy(casters.swap_remove(rng.usize(..casters.len())))?,
        }
        // A new camera has nothing kept.
        let (picture, main) = (screen.show(&mut scene).await?, scene.main_camera().clone());
        let camera = scene.add_camera(main);
        scene.main_camera_mut().visible = false;
        picture.matches(&fresh.show(&mut scene).await?, ROUNDING).context(format!("step {step}"))?;
        scene.main_camera_mut().visible = true;
        scene.remove_camera(camera)?;
    }
    let before = screen.show(&mut scene).await?;
    screen.lose_device().await?;
    screen.show(&mut scene).await?.matches(&before, ROUNDING).context("on a new device")
}

async fn more_shadows_than_fit_are_drawn_coarser(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    screen.renderer.resize(720, 720, 1.0)?;
    // Thirty masks of this size are more than one texture holds. Only a corner of the floor is there to be lit.
    let lamp = Lamp::new(
        Light { shadows: true, intensity: 1.0 / 30.0, height: Some(900.0), ..Light::point(3000.0) },
        10.0,
        12.0,
    );
    let mut scene = Rig { ambient: Color::BLACK, lamps: vec![lamp; 30] }.scene()?;
    scene.put_rect(Rect::new(0.0, 0.0, 96.0, 96.0), Color::WHITE);
    scene.add(ShadowCaster::circle(8.0)?).set_position(30.0, 30.0);
    let picture = screen.show(&mut scene).await?;
    let [lit, dark] = [dvec2(80.0, 15.0), dvec2(80.0, 75.0)].map(|point| picture.at(point).x);
    ensure!(lit > 0.85 && dark < 0.01, "the floor is {lit} in the light and {dark} in the shadow");
    Ok(())
}
