//! Lights and maps, against their formula.

use glam::DMat2;
use quadrille::Optimisations;
use quadrille::assets::{decode_image, decode_texture};

use crate::lamps::{Lamp, Matter, Rig, hills, smoothstep};
use crate::prelude::*;
use crate::proof::swirl;

register![
    each_kind_of_light_follows_the_formula,
    normals_turn_and_mirror_with_a_sprite,
    specular_and_emissive_maps_follow_the_formula,
    self_shadow_darkens_hollows_for_a_scene_or_a_node,
    bright_light_keeps_translucent_art_translucent,
    hundreds_of_lights_look_the_same_binned_or_not,
    lights_follow_their_parents_and_scroll_factors,
    any_camera_sees_the_same_lit_world,
    layers_choose_which_lights_touch_which_nodes,
    maps_can_be_given_changed_and_edited_at_any_time,
    a_point_light_only_glows,
    a_point_light_can_erase_and_mask,
    a_map_cut_out_with_its_art_fades_once,
    real_normal_maps_follow_the_formula,
];

fn wall(scene: &mut Scene) -> (NodeId<Sprite>, Picture) {
    let art = swirl(SIDE, SIDE);
    (scene.put(Sprite::new(&art.texture()), 0.0, 0.0).id(), art)
}

fn mapped(art: &Picture, maps: Maps) -> Result<Texture> {
    let texture = art.texture();
    texture.set_maps(maps)?;
    Ok(texture)
}

async fn each_kind_of_light_follows_the_formula(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let lamps = [
        Lamp::new(Light::point(30.0), 20.3, 26.1),
        Lamp::new(
            Light { height: Some(20.0), intensity: 3.0, color: Color::hex(0xff8020), ..Light::point(31.0) },
            -4.0,
            9.0,
        ),
        Lamp::new(Light { intensity: 40.0, height: Some(0.2), ..Light::point(60.0) }, 30.25, 20.0),
        Lamp::new(Light { intensity: -0.4, height: Some(15.0), ..Light::point(28.0) }, 24.0, 24.0),
        Lamp::new(Light { height: Some(500.0), ..Light::point(1150.0) }, 1000.0, 100.0),
        Lamp::new(Light::cone(50.0, 0.4, 1.6), 3.0, 5.0).turned(0.7),
        Lamp::new(Light::cone(50.0, 0.9, 0.0), 40.0, 44.0).turned(-2.0),
        Lamp::new(Light::cone(50.0, 2.0, 0.8), 40.0, 44.0).turned(-2.0),
        Lamp::new(Light::cone(30.0, 4.0, 5.5), 24.0, 24.0).turned(1.0),
        Lamp::new(Light { height: Some(40.0), ..Light::directional() }, 1e6, 0.0).turned(2.5),
    ];
    let normals = hills(SIDE, SIDE);
    for lamp in lamps {
        let rig = Rig { ambient: Color::hex(0x504030), lamps: vec![lamp] };
        let mut scene = rig.scene()?;
        let (sprite, art) = wall(&mut scene);
        let flat = art.map(|point, color| rig.shade(point, Matter::flat(color)));
        screen.show(&mut scene).await?.matches(&flat, ROUNDING).context(format!("flat, {lamp:?}"))?;

        scene.node_mut(sprite)?.set_texture(&mapped(&art, Maps::normal(&normals.texture()))?);
        let bumpy = art.map(|point, color| {
            rig.shade(point, Matter::flat(color).facing(normals.at(point), DMat2::IDENTITY))
        });
        screen.show(&mut scene).await?.matches(&bumpy, ROUNDING).context(format!("{lamp:?}"))?;
    }
    Ok(())
}

async fn normals_turn_and_mirror_with_a_sprite(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::new(backend, Color::BLACK).await?, Rig::mixed());
    let (art, normals) = (swirl(20, 14).padded(3, 1, 26, 18), hills(20, 14).padded(3, 1, 26, 18));
    let flipped = normals.map(|_, texel| texel.with_y(texel.w - texel.y));
    for case in 0..16 {
        let (is_packed, is_green_down, flip) = (case % 2 == 1, case % 3 == 0, [case & 2 != 0, case & 4 != 0]);
        let (angle, scale) = [
            (0.0, dvec2(1.0, 1.0)),
            (0.6, dvec2(1.5, 1.5)),
            (0.0, dvec2(-1.7, 2.2)),
            (-2.0, dvec2(1.2, 2.0)),
        ][case / 4];
        // The map is a sheet with the same layout, in which the packer has turned no normal.
        let texture = art.packed(is_packed, 3 * u32::from(is_packed))?;
        let sheet = if is_green_down { &flipped } else { &normals }
            .sheet(is_packed, 3 * u32::from(is_packed))
            .0
            .texture();
        texture.set_maps(Maps {
            green: if is_green_down { Green::Down } else { Green::Up },
            ..Maps::normal(&sheet)
        })?;

        let mut scene = rig.scene()?;
        let mut sprite = scene.add(Sprite::new(&texture));
        sprite
            .set_position(MIDDLE.x, MIDDLE.y)
            .set_rotation(angle)
            .set_scale(scale.x, scale.y)
            .set_flip(flip[0], flip[1]);
        let mirror = DVec2::select(flip.into(), DVec2::NEG_ONE, DVec2::ONE);
        let art_from_screen =
            crate::oracle::placement(MIDDLE, angle, scale * mirror, art.size() / 2.0).inverse();
        let turn = DMat2::from_angle(angle) * DMat2::from_diagonal(scale.signum() * mirror);
        let expected =
            Picture::blank(Color::BLACK).map(|point, _| match art_from_screen.transform_point2(point) {
                place if Rect::new(4.0, 2.0, 18.0, 12.0).contains(place) => {
                    rig.shade(point, Matter::flat(art.linear(place)).facing(normals.linear(place), turn))
                }
                _ => ANY,
            });
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("case {case}"))?;
    }
    Ok(())
}

async fn specular_and_emissive_maps_follow_the_formula(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::new(backend, Color::BLACK).await?, Rig::mixed());
    let (art, normals, sheen) = (art::mosaic(SIDE, SIDE), hills(SIDE, SIDE), swirl(SIDE, SIDE));
    let embers =
        art::paint(
            SIDE,
            SIDE,
            |x, y| if (x / 4 + y / 6) % 3 == 0 { Color::hex(0x903000) } else { Color::BLACK },
        );
    for (case, shininess) in (1..8).zip([1.0, 4.0, 32.0, 8.0, 2.0, 128.0, 16.0]) {
        let [normal, specular, emissive] =
            [(1, &normals), (2, &sheen), (4, &embers)].map(|(bit, map)| (case & bit != 0).then_some(map));
        let mut scene = rig.scene()?;
        let [normal_map, specular_map, emissive_map] =
            [normal, specular, emissive].map(|map| map.map(Picture::texture));
        let maps = Maps {
            normal: normal_map,
            specular: specular_map,
            emissive: emissive_map,
            shininess,
            ..Maps::default()
        };
        scene.put(Sprite::new(&mapped(&art, maps)?), 0.0, 0.0);
        let expected = art.map(|point, color| {
            let [specular, emissive] =
                [specular, emissive].map(|map| map.map_or_default(|map| map.at(point).truncate()));
            let matter = Matter { specular, emissive, shininess, ..Matter::flat(color) };
            rig.shade(point, normal.map_or(matter, |map| matter.facing(map.at(point), DMat2::IDENTITY)))
        });
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("case {case}"))?;
    }
    Ok(())
}

async fn self_shadow_darkens_hollows_for_a_scene_or_a_node(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let rig = Rig {
        ambient: Color::BLACK,
        lamps: vec![Lamp::new(Light { intensity: 5.0, ..Light::point(70.0) }, 24.0, 10.0)],
    };
    let (mut scene, art) =
        (rig.scene()?, swirl(16, SIDE).map(|_, color| (color * 160.0).round().with_w(255.0) / 255.0));
    let sharp = SelfShadow { threshold: 0.5, penumbra: 0.2 };
    scene.node_mut(scene.root())?.set_self_shadow(SelfShadow::default());
    for (x, own) in [(0.0, None), (16.0, Some(SelfShadow::NONE)), (32.0, Some(sharp))] {
        scene.put(Sprite::new(&art.texture()), x, 0.0).set_self_shadow(own);
    }
    let expected = Picture::blank(Color::BLACK).map(|point, _| {
        let self_shadow = [Some(SelfShadow::default()), None, Some(sharp)][point.x as usize / 16];
        rig.shade(point, Matter { self_shadow, ..Matter::flat(art.at(point.with_x(point.x % 16.0))) })
    });
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    ensure!(screen.renderer.stats().draws == 1, "they did not batch");
    Ok(())
}

async fn bright_light_keeps_translucent_art_translucent(backend: Backend) -> Result<()> {
    let (ground, art) = (Color::hex(0x204060), art::veil(SIDE, SIDE));
    let rig = Rig {
        ambient: Color::hex(0x303030),
        lamps: vec![Lamp::new(Light { intensity: 8.0, ..Light::point(40.0) }, 24.0, 30.0)],
    };
    let mut scene = rig.scene()?;
    scene.put(Sprite::new(&art.texture()), 0.0, 0.0);
    let lit = art.map(|point, color| rig.shade(point, Matter::flat((color * 255.0).round() / 255.0)));
    Screen::transparent(backend).await?.show(&mut scene).await?.matches(&lit, ROUNDING)?;
    Screen::new(backend, ground)
        .await?
        .show(&mut scene)
        .await?
        .matches(&lit.map(|_, color| over(color, ink(ground))), ROUNDING)
}

async fn hundreds_of_lights_look_the_same_binned_or_not(backend: Backend) -> Result<()> {
    const WIDE: u32 = 160;
    let (mut screen, mut rng) = (Screen::new(backend, Color::BLACK).await?, fastrand::Rng::with_seed(9));
    screen.renderer.resize(WIDE, 100, 1.0)?;
    let mut lamp = |index: u32| {
        let radius = 4.0 + rng.f64().powi(4) * 60.0;
        let light = if index.is_multiple_of(5) {
            Light::cone(radius * 2.0, 0.5, 1.0 + rng.f64() * 4.0)
        } else {
            Light::point(radius)
        };
        let light = Light { color: Color::hex(rng.u32(..1 << 24)), intensity: 0.5, ..light };
        Lamp::new(light, rng.f64() * 200.0 - 20.0, rng.f64() * 140.0 - 20.0).turned(rng.f64() * 7.0)
    };
    let rig = Rig { ambient: Color::hex(0x101010), lamps: (0..300).map(&mut lamp).collect() };
    let mut scene = rig.scene()?;
    scene.put_rect(Rect::new(-500.0, -500.0, 1000.0, 1000.0), Color::WHITE);
    let expected = Picture::from_fn(uvec2(WIDE, 100), |point| rig.shade(point, Matter::flat(Vec4::ONE)));
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;

    for (rotation, zoom, stretch) in [(0.0, 1.0, 1.0), (0.7, 2.5, 1.0), (-2.0, 0.7, 1.8)] {
        let camera = scene.main_camera_mut();
        (camera.rotation, camera.zoom, camera.stretch.x) = (rotation, zoom, stretch);
        *screen.renderer.optimisations_mut() = Optimisations::default();
        let binned = screen.show(&mut scene).await?;
        screen.renderer.optimisations_mut().bin_lights = false;
        binned.matches(&screen.show(&mut scene).await?, 1.0).context(format!("at zoom {zoom}"))?;
    }
    Ok(())
}

async fn lights_follow_their_parents_and_scroll_factors(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let cone = |scale: f64| Light { height: Some(5.0 * scale), ..Light::cone(20.0 * scale, 0.5, 2.0) };
    let lamps = vec![
        Lamp::new(Light { color: Color::hex(0xff0080), intensity: 0.6, ..cone(2.0) }, 8.0, 16.0).turned(0.5),
        Lamp::new(Light::point(20.0), 30.0 - 5.0, 40.0),
    ];
    let rig = Rig { ambient: Color::hex(0x202020), lamps };
    for is_group in [false, true] {
        let mut scene = Rig { lamps: vec![], ..rig.clone() }.scene()?;
        let (sprite, art) = wall(&mut scene);
        scene.node_mut(sprite)?.set_scroll_factor(0.0, 0.0);
        scene.main_camera_mut().scroll = dvec2(10.0, 0.0);
        let mut parent = scene.add(Container);
        let parent = parent
            .set_position(18.0, 16.0)
            .set_scale(2.0, 2.0)
            .set_rotation(0.2)
            .set_tint(Color::hex(0xff0080))
            .id();
        if is_group {
            scene.make_group(parent)?;
        }
        scene.add_to(parent, cone(1.0))?.set_rotation(0.3).set_alpha(0.6);
        scene.add(Light::point(20.0)).set_position(30.0, 40.0).set_scroll_factor(0.5, 0.5);
        scene.add(Light::point(90.0)).set_visible(false);
        let main = scene.main_camera_id();
        scene.add(Light::point(90.0)).set_hidden_from(main, true);
        let expected = art.map(|point, color| rig.shade(point, Matter::flat(color)));
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .context(format!("in a group: {is_group}"))?;
    }
    Ok(())
}

async fn any_camera_sees_the_same_lit_world(backend: Backend) -> Result<()> {
    let (mut screen, normals) = (Screen::new(backend, Color::BLACK).await?, hills(96, 96));
    let white = mapped(&art::solid(96, 96, Color::WHITE), Maps::normal(&normals.texture()))?;
    for offset in [DVec2::ZERO, dvec2(1e7, -3e7)] {
        let mut rig = Rig::mixed();
        rig.lamps.iter_mut().for_each(|lamp| lamp.position += offset);
        let mut scene = rig.scene()?;
        scene.put(Sprite::new(&white), offset.x - 24.0, offset.y - 24.0);
        let second = scene.add_camera(Camera::with_viewport(Rect::new(21.0, 17.0, 24.0, 28.0)));
        for (rotation, zoom, stretch) in
            [(0.0, 1.0, 1.0), (0.9, 1.7, 1.0), (-0.4, 1.1, 2.0), (0.0, 1.0, -1.0)]
        {
            for (id, zoom) in [(scene.main_camera_id(), zoom), (second, zoom * 1.3)] {
                let camera = scene.camera_mut(id)?;
                (camera.rotation, camera.zoom, camera.stretch.x, camera.scroll) =
                    (rotation, zoom, stretch, offset + 3.3);
            }
            let actual = screen.show(&mut scene).await?;
            let (main, inset) = (scene.main_camera(), scene.camera(second)?);
            let expected = actual.map(|pixel, _| {
                let point =
                    if inset.view().viewport.contains(pixel) { inset } else { main }.screen_to_world(pixel);
                rig.shade(
                    point,
                    Matter::flat(Vec4::ONE).facing(normals.linear(point - offset + 24.0), DMat2::IDENTITY),
                )
            });
            actual.matches(&expected, ROUNDING).context(format!("{offset}, turned by {rotation}"))?;
        }
    }
    Ok(())
}

async fn layers_choose_which_lights_touch_which_nodes(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, rig) =
        (Screen::new(backend, Color::BLACK).await?, Scene::new(), Rig::mixed());
    let of_lights = [1, 0x8000, 0x8001, 2];
    for (light, layers) in rig.light(&mut scene)?.into_iter().zip(of_lights) {
        scene.node_mut(light)?.set_light_layers(layers);
    }
    let of_stripes = [None, Some(0x8000), Some(0xffff), Some(0), Some(2), None];
    for (stripe, layers) in (0..).zip(of_stripes) {
        let holder =
            scene.add(Container).set_light_layers(layers).set_lit((stripe == 5).then_some(false)).id();
        let sprite =
            scene.put_rect(Rect::new(0.0, f64::from(stripe) * 8.0, 48.0, 8.0), Color::hex(0xf0f0f0)).id();
        scene.attach(holder, sprite)?;
    }
    let expected = Picture::blank(Color::hex(0xf0f0f0)).map(|point, color| {
        let stripe = point.y as usize / 8;
        let shared = rig
            .lamps
            .iter()
            .zip(of_lights)
            .filter(|(_, layers)| layers & of_stripes[stripe].unwrap_or(1) != 0);
        let rig = Rig { lamps: shared.map(|(lamp, _)| *lamp).collect(), ambient: rig.ambient };
        if stripe == 5 { color } else { rig.shade(point, Matter::flat(color)) }
    });
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    ensure!(screen.renderer.stats().draws == 1, "they did not batch");
    Ok(())
}

async fn maps_can_be_given_changed_and_edited_at_any_time(backend: Backend) -> Result<()> {
    let (mut screen, mut fresh) =
        (Screen::new(backend, Color::BLACK).await?, Screen::new(backend, Color::BLACK).await?);
    // One is too wide for the shared pages.
    let textures = [swirl(40, 40), swirl(2100, 40), art::mosaic(40, 40)].map(|art| art.texture());
    let [normals, wide_normals, glow] =
        [hills(40, 40), hills(2100, 40), swirl(40, 40)].map(|map| map.texture());
    let mut scene = Rig::mixed().scene()?;
    for (y, texture) in [0.0, 16.0, 32.0].into_iter().zip(&textures) {
        let frame = texture.frame(PixelRect::new(4, 8, 32, 16))?;
        scene.put(Sprite::new(&frame), 0.0, y);
        scene.put(Sprite::new(&frame), 32.0, y).set_scale(0.4, 0.4);
        let tiles = Tilesets::new([Tileset::from_textures(frame.grid(GridLayout::new(8, 8))?)])?;
        scene
            .add(TileLayer::from_rows(TileGrid::orthogonal(8.0, 8.0), &tiles, &[[1u32, 6]])?)
            .set_position(32.0, y + 8.0);
    }
    let edits: [&dyn Fn() -> quadrille::Result<()>; 6] = [
        &|| textures[0].set_maps(Maps::normal(&normals)),
        &|| textures[1].set_maps(Maps::normal(&wide_normals)),
        &|| textures[2].set_maps(Maps { emissive: Some(glow.clone()), ..Maps::normal(&normals) }),
        &|| normals.update(6, 10, art::solid(20, 9, Color::hex(0x20c0c0)).image()),
        &|| textures[0].set_maps(Maps { green: Green::Down, ..textures[0].maps() }),
        &|| textures[2].set_maps(Maps::default()),
    ];
    let mut last = screen.show(&mut scene).await?;
    for (index, edit) in edits.into_iter().enumerate() {
        edit()?;
        let picture = screen.show(&mut scene).await?;
        fresh.lose_device().await?;
        picture.matches(&fresh.show(&mut scene).await?, 1.0).context(format!("edit {index}"))?;
        ensure!(
            picture.mean_error(&std::mem::replace(&mut last, picture.clone())) > 0.3,
            "edit {index} changed nothing"
        );
    }
    Ok(())
}

async fn a_point_light_only_glows(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let art = art::mosaic(SIDE, SIDE);
    scene.put(Sprite::new(&art.texture()), 0.0, 0.0);
    let glows = [
        (
            PointLight { color: Color::hex(0xff4010), radius: 20.0, intensity: 0.3, ..Default::default() },
            dvec2(15.3, 17.0),
            1.0,
        ),
        (
            PointLight { radius: 14.0, intensity: 0.002, attenuation: 1.5, ..Default::default() },
            dvec2(33.0, 30.5),
            0.6,
        ),
    ];
    let nodes = glows.map(|(glow, at, alpha)| scene.add(glow).set_position(at.x, at.y).set_alpha(alpha).id());
    let expected = art.map(|point, color| {
        let added = glows.map(|(glow, at, alpha)| {
            let share = smoothstep((1.0 - point.distance(at) / glow.radius) * glow.attenuation);
            ink(glow.color) * (255.0 * glow.intensity * share * alpha) as f32
        });
        (color + added[0] + added[1]).min(Vec4::ONE)
    });
    screen.show(&mut scene).await?.matches(&expected, FILTERED)?;
    ensure!(screen.renderer.stats().draws == 2, "the glows did not share a draw");

    // Neither lights nor a filter that does nothing change it.
    scene.node_mut(nodes[0])?.set_lit(true);
    scene.node_mut(nodes[1])?.add_filter(ColorMatrix::default());
    screen.show(&mut scene).await?.matches(&expected, FILTERED).context("lit and filtered")
}

async fn a_point_light_can_erase_and_mask(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::transparent(backend).await?, Scene::new(), art::mosaic(SIDE, SIDE));
    let sprite = scene.put(Sprite::new(&art.texture()), 0.0, 0.0).id();
    let glow = PointLight { radius: 22.0, intensity: 1.0 / 255.0, attenuation: 1.5, ..Default::default() };
    let node = scene.add(glow).set_position(24.0, 24.0).set_blend_mode(BlendMode::Erase).id();
    let share = |point: DVec2| smoothstep((1.0 - point.distance(dvec2(24.0, 24.0)) / 22.0) * 1.5) as f32;
    let erased = art.map(|point, color| color * (1.0 - share(point)));
    screen.show(&mut scene).await?.matches(&erased, FILTERED).context("erasing")?;

    scene.node_mut(node)?.set_blend_mode(None);
    screen.show(&mut scene).await?;
    scene.node_mut(sprite)?.set_mask(Mask::node(node))?;
    screen.show(&mut scene).await?.matches(&art.map(|point, color| color * share(point)), FILTERED)
}

async fn a_map_cut_out_with_its_art_fades_once(backend: Backend) -> Result<()> {
    let (mut screen, rig) =
        (Screen::transparent(backend).await?, Rig { ambient: Color::BLACK, lamps: Vec::new() });
    let art = art::paint(SIDE, SIDE, |x, _| Color::new(250, 120, 30, 10 + x as u8 * 5));
    let (mut scene, texture) =
        (rig.scene()?, mapped(&art, Maps { emissive: Some(art.texture()), ..Maps::default() })?);
    scene.put(Sprite::new(&texture), 0.0, 0.0);
    screen.show(&mut scene).await?.matches(&art, FILTERED)
}

/// Pairs from other projects, in the folder that `QUADRILLE_CORPUS` names.
async fn real_normal_maps_follow_the_formula(backend: Backend) -> Result<()> {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        eprintln!("skipped: QUADRILLE_CORPUS is not set");
        return Ok(());
    };
    let read = |name: &str| std::fs::read(std::path::Path::new(&corpus).join("lighting").join(name));
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for (art, normals, green) in [
        ("pixi-lights/block.png", "pixi-lights/blockNormalMap.png", Green::Up),
        ("pixi-lights/BGTextureTest.jpg", "pixi-lights/BGTextureNORM.jpg", Green::Up),
        ("godot-demos/godot.png", "godot-demos/godot_normal.png", Green::Down),
    ] {
        let (texture, map) = (decode_texture(read(art)?)?, decode_texture(read(normals)?)?);
        texture.set_maps(Maps { green, ..Maps::normal(&map) })?;
        let (colors, normals) =
            (Picture::from(&decode_image(&read(art)?)?), Picture::from(&decode_image(&read(normals)?)?));
        let size = colors.size();
        let lamp = Lamp::new(Light { intensity: 1.5, ..Light::point(size.x) }, size.x * 0.3, size.y * 0.2);
        let rig = Rig { ambient: Color::hex(0x202020), lamps: vec![lamp] };
        let mut scene = rig.scene()?;
        scene.put(Sprite::new(&texture), 0.0, 0.0);
        screen.renderer.resize(size.x as u32, size.y as u32, 1.0)?;
        let turn = DMat2::from_diagonal(dvec2(1.0, if green == Green::Up { 1.0 } else { -1.0 }));
        let expected = colors.map(|point, color| {
            rig.shade(point, Matter::flat(color).facing(normals.at(point), turn)).with_w(1.0)
        });
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(art)?;
    }
    Ok(())
}
