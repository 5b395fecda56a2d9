use quadrille_render::plan::Limits;
use quadrille_render::shader::ShaderId;
use quadrille_render::{PlanError, Planner};
use quadrille_scene::*;

use crate::memory::ALLOCATIONS;
use crate::{LIMITS, Rig, square};

fn lit() -> Rig {
    let mut rig = Rig::new();
    rig.scene.node_mut(rig.scene.root()).unwrap().set_lit(true);
    rig.scene.add(Sprite::new(&square(8))).set_scale(1e3, 1e3);
    rig
}

fn mapped(side: u32) -> Texture {
    let texture = square(side);
    texture.set_maps(Maps::normal(&square(side))).unwrap();
    texture
}

/// Scatters nodes over this many screens each way.
fn scatter<K: Kind + Into<Content> + Clone>(
    rig: &mut Rig,
    content: K,
    count: usize,
    screens: f64,
) -> Vec<NodeId<K>> {
    let add = |_| {
        let (x, y) = (rig.random(1280.0 * screens), rig.random(720.0 * screens));
        rig.scene.add(content.clone()).set_position(x, y).id()
    };
    (0..count).map(add).collect()
}

fn torch(radius: f64) -> Light {
    Light { shadows: true, ..Light::point(radius) }
}

fn masks_drawn(rig: &mut Rig) -> usize {
    rig.frame();
    rig.draws().iter().filter(|(shader, _)| *shader == ShaderId::Shadow).count()
}

#[test]
fn lit_and_unlit_sprites_of_many_images_are_one_draw_whatever_the_lights() {
    let (mut rig, textures) = (Rig::new(), [mapped(8), square(9), mapped(10), mapped(11), square(12)]);
    textures[2].set_maps(Maps { emissive: Some(square(10)), ..Maps::default() }).unwrap();
    for (index, sprite) in rig.scatter(5000, 1.0, &textures).into_iter().enumerate() {
        rig.scene.node_mut(sprite).unwrap().set_lit(index % 3 > 0).set_light_layers(1 << (index % 4));
    }
    scatter(&mut rig, Light::point(40.0), 5000, 1.0);
    let stats = rig.frame();
    assert_eq!((stats.draws, stats.passes), (1, 1), "{}", rig.printed());
    assert_eq!(rig.frame().upload_bytes, 0);
}

#[test]
fn a_large_unlit_picture_keeps_its_cheap_shader() {
    let mut rig = Rig::new();
    rig.scene.add(Sprite::new(&square(8))).set_scale(500.0, 500.0);
    rig.scene.add(Sprite::new(&mapped(8))).set_lit(true);
    rig.frame();
    assert_eq!(format!("{:?}", rig.draws()), "[(SpritePlain, 1), (Lit(SpritePlain normals), 1)]");
}

#[test]
fn lights_cost_what_is_in_view_and_nothing_if_no_node_is_lit() {
    let uploads = |screens: usize| {
        let mut rig = lit();
        let lights = scatter(&mut rig, Light::point(100.0), 100 * screens * screens, screens as f64);
        rig.frame();
        lights.iter().for_each(|&light| _ = rig.scene.node_mut(light).unwrap().translate(1.0, 0.0));
        let bytes = rig.frame().upload_bytes;
        rig.scene.node_mut(rig.scene.root()).unwrap().set_lit(false);
        assert!(rig.frame().gpu_bytes < 200_000);
        bytes
    };
    assert!(uploads(1) < 256_000 && uploads(10) < 256_000);
}

#[test]
fn moving_lights_and_their_shadows_allocate_nothing_and_leave_the_sprites_alone() {
    let mut rig = lit();
    rig.scatter(20_000, 1.0, &[mapped(8)]);
    let lights = scatter(&mut rig, torch(150.0), 32, 1.0);
    scatter(&mut rig, ShadowCaster::circle(8.0).unwrap(), 500, 1.0);
    let mut allocations_in = |frames: u32| {
        let before = ALLOCATIONS.get();
        for frame in 0..frames {
            let step = if frame % 2 == 0 { 1.0 } else { -1.0 };
            lights.iter().for_each(|&light| _ = rig.scene.node_mut(light).unwrap().translate(step, 0.0));
            rig.planner.plan(&mut rig.scene, &rig.surface);
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in(6) > 0);
    assert_eq!(allocations_in(20), 0);
    let stats = rig.planner.stats();
    assert_eq!((stats.passes, stats.reentries, stats.created), (2, 0, 0));
    assert!(stats.upload_bytes < 300_000, "{stats:?}");
}

#[test]
fn only_the_masks_that_changed_are_drawn() {
    let mut rig = lit();
    let lights = [200.0, 600.0, 1000.0].map(|x| rig.scene.add(torch(150.0)).set_position(x, 300.0).id());
    let casters =
        [200.0, 600.0].map(|x| rig.scene.add(ShadowCaster::circle(9.0).unwrap()).set_position(x, 250.0).id());
    let tilesets = Tilesets::new([Tileset::from_textures([square(16)])]).unwrap();
    let mut layer = TileLayer::new(TileGrid::orthogonal(16.0, 16.0), &tilesets, 80, 45).unwrap();
    layer.set_solid(|_| true);
    [(0, 0), (79, 44)].into_iter().for_each(|cell| layer.put(cell, 1u32).unwrap());
    let (layer, bystander) = (rig.scene.add(layer).id(), rig.scatter(1, 1.0, &[square(4)])[0]);
    assert_eq!(masks_drawn(&mut rig), 2, "nothing stands in the third light");
    assert_eq!((rig.frame().passes, rig.frame().upload_bytes), (1, 0));

    type Edit<'a> = &'a dyn Fn(&mut Scene) -> Result<()>;
    let edits: [(&str, Edit, usize); 11] = [
        ("a sprite moves", &|scene| Ok(_ = scene.node_mut(bystander)?.translate(1.0, 0.0)), 0),
        (
            "the camera scrolls",
            &|scene| {
                scene.main_camera_mut().scroll.x += 13.3;
                Ok(())
            },
            0,
        ),
        (
            "the camera turns",
            &|scene| {
                scene.main_camera_mut().rotation = 0.05;
                Ok(())
            },
            0,
        ),
        (
            "a light flickers",
            &|scene| {
                *scene.node_mut(lights[0])?.light_mut() = Light { intensity: 2.0, ..torch(140.0) };
                Ok(())
            },
            0,
        ),
        ("a light moves", &|scene| Ok(_ = scene.node_mut(lights[0])?.translate(1.0, 0.0)), 1),
        ("a caster moves", &|scene| Ok(_ = scene.node_mut(casters[1])?.translate(1.0, 0.0)), 1),
        ("a far tile is put", &|scene| scene.node_mut(layer)?.cells_mut().put((50, 2), 1u32), 0),
        ("a near tile is put", &|scene| scene.node_mut(layer)?.cells_mut().put((62, 20), 1u32), 1),
        (
            "a light outgrows its mask",
            &|scene| {
                scene.node_mut(lights[1])?.light_mut().radius = 155.0;
                Ok(())
            },
            1,
        ),
        (
            "it grows a little more",
            &|scene| {
                scene.node_mut(lights[1])?.light_mut().radius = 165.0;
                Ok(())
            },
            0,
        ),
        ("a caster goes", &|scene| scene.destroy(casters[0]), 0),
    ];
    for (what, edit, drawn) in edits {
        edit(&mut rig.scene).unwrap();
        assert_eq!(masks_drawn(&mut rig), drawn, "{what}");
    }
}

#[test]
fn a_straight_wall_of_tiles_is_one_side() {
    let (mut rig, tilesets) = (lit(), Tilesets::new([Tileset::from_textures([square(16)])]).unwrap());
    let mut layer =
        TileLayer::from_rows(TileGrid::orthogonal(16.0, 16.0), &tilesets, &[[1u32; 60]; 3]).unwrap();
    layer.set_solid(|_| true);
    rig.scene.add(layer).set_position(0.0, 300.0);
    rig.scene.add(torch(200.0)).set_position(500.0, 250.0);
    rig.frame();
    assert!(rig.draws().contains(&(ShaderId::Shadow, 1)), "{}", rig.printed());
}

#[test]
fn masks_and_maps_give_their_memory_back() {
    let mut rig = lit();
    let before = rig.frame().gpu_bytes;
    let sprites = rig.scatter(3, 1.0, &[mapped(900)]);
    let lights = scatter(&mut rig, torch(900.0), 200, 1.0);
    scatter(&mut rig, ShadowCaster::circle(8.0).unwrap(), 20, 1.0);
    let most = rig.frame().gpu_bytes;
    assert!((30 << 20..40 << 20).contains(&most), "two pages of 8 MiB and masks of 16 take {most}");
    assert_eq!(rig.planner.take_error(), None);

    sprites.into_iter().for_each(|sprite| rig.scene.destroy(sprite).unwrap());
    lights.into_iter().for_each(|light| rig.scene.destroy(light).unwrap());
    (0..200).for_each(|_| _ = rig.frame());
    assert!(rig.frame().gpu_bytes < before + (1 << 20), "{:?}", rig.frame());
}

#[test]
fn maps_that_no_page_has_room_for_are_reported_and_the_image_is_kept() {
    let (mut rig, texture) = (Rig::with_limits(Limits { texture_layers: 2, ..LIMITS }), square(1500));
    rig.scene.add(Sprite::new(&texture)).set_lit(true);
    rig.frame();
    texture.set_maps(Maps { specular: Some(square(1500)), ..Maps::normal(&square(1500)) }).unwrap();
    assert_eq!(rig.frame().draws, 1);
    assert!(matches!(
        rig.planner.take_error(),
        Some(PlanError::TooMany { what: "pages of images and maps", .. })
    ));
}

#[test]
fn absurd_numbers_reach_no_buffer() {
    let absurd = [f64::NAN, f64::INFINITY, -f64::INFINITY, 0.0, -5.0, 1e-300, 1e-9, 1e9, 1e20, 1e300];
    let tilesets = Tilesets::new([Tileset::from_textures([square(16)])]).unwrap();
    for (kind, number) in [Light::point(200.0), Light::cone(200.0, 0.5, 1.0), Light::directional()]
        .into_iter()
        .flat_map(|kind| absurd.map(|number| (kind, number)))
    {
        let (mut rig, usual) = (lit(), Light { shadows: true, softness: 3.0, ..kind });
        let lights = [
            Light { intensity: number, ..usual },
            Light { radius: number, ..usual },
            Light { height: Some(number), ..usual },
            Light { softness: number, ..usual },
            Light { kind: LightKind::Cone { inner: number, outer: 1.0 }, ..usual },
        ];
        lights.into_iter().for_each(|light| _ = rig.scene.add(light).set_position(300.0, 300.0));
        rig.scene.add(PointLight { intensity: number, ..Default::default() });
        rig.scene.add(PointLight { radius: number, attenuation: number, ..Default::default() });
        let mut layer =
            TileLayer::from_rows(TileGrid::orthogonal(16.0, 16.0), &tilesets, &[[1u32, 0, 1]]).unwrap();
        layer.set_solid(|_| true);
        let contents: [Content; 4] = [
            usual.into(),
            ShadowCaster::circle(20.0).unwrap().into(),
            ShadowCaster::rectangle(Rect::new(5.0, 5.0, 30.0, 20.0)).unwrap().into(),
            layer.into(),
        ];
        for (content, field) in contents.iter().flat_map(|content| [0, 1, 2, 3].map(|field| (content, field)))
        {
            let node = match content.clone() {
                Content::Light(light) => rig.scene.add(*light).id().any(),
                Content::ShadowCaster(caster) => rig.scene.add(*caster).id().any(),
                Content::TileLayer(layer) => rig.scene.add(*layer).set_alpha(0.0).id().any(),
                _ => unreachable!(),
            };
            let mut node = rig.scene.node_mut(node).unwrap();
            node.set_position(340.0, 320.0)
                .set_self_shadow(SelfShadow { threshold: number, penumbra: number });
            match field {
                0 => node.set_position(number, 320.0),
                1 => node.set_scale(number, number),
                2 => node.set_scale(1.0, number),
                _ => node.set_rotation(number),
            };
        }
        assert!(rig.frame().draws > 1);
        rig.scene.main_camera_mut().zoom = number;
        rig.frame();
    }
}

#[test]
fn warming_up_finds_the_shaders_of_lights_and_maps_that_are_out_of_view() {
    let mut rig = lit();
    let far = rig.scene.add(Container).set_position(1e5, 0.0).id();
    let tilesets = Tilesets::new([Tileset::from_textures([mapped(8)]).with_first_id(1)]).unwrap();
    let mut tiles = TileLayer::new(TileGrid::orthogonal(8.0, 8.0), &tilesets, 4, 4).unwrap();
    tiles.put((1, 1), 1).unwrap();
    rig.scene.add_to(far, tiles).unwrap();
    rig.scene
        .add_to(far, Sprite::new(&mapped(8)))
        .unwrap()
        .set_rotation(1.0)
        .set_self_shadow(SelfShadow::default());
    rig.scene.add_to(far, Light { shadows: true, ..Light::cone(90.0, 1.0, 2.0) }).unwrap();
    rig.scene.add_to(far, ShadowCaster::circle(4.0).unwrap()).unwrap().set_position(30.0, 0.0);
    rig.scene.add_to(far, PointLight::default()).unwrap();
    let mut warmed = rig.planner.pipelines_for(&mut rig.scene);
    warmed.extend(Planner::pipelines());

    for (x, passes) in [(1e5, 1), (100.0, 3)] {
        rig.scene.node_mut(far).unwrap().set_position(x, 100.0);
        assert!(rig.frame().passes >= passes);
        let cold = rig.planner.last_plan().draws.iter().find(|draw| !warmed.contains(&draw.pipeline));
        assert_eq!(cold, None);
    }
}

#[test]
fn paintings_beyond_those_that_are_kept_leave_nothing_behind() {
    let (mut rig, target) = (lit(), Texture::render_target(64, 64).unwrap());
    let sprite = rig.scene.add(Sprite::new(&square(64))).set_lit(true).id();
    rig.scene.add(torch(50.0));
    rig.scene.add(ShadowCaster::circle(4.0).unwrap()).set_position(10.0, 10.0);
    let bytes = [0; 12].map(|_| {
        for _ in 0..20 {
            rig.scene.paint(&target).unwrap().draw(sprite, Placing::default()).unwrap();
        }
        rig.frame().gpu_bytes
    });
    assert_eq!(bytes[11], bytes[4]);
}
