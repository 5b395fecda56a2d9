//! Every kind of node is lit as a sprite is, by every route.

use glam::DMat2;
use quadrille::procedural::SimplexNoise2d;
use quadrille::{AnyNode, CellShape, MaskChannel};

use crate::lamps::{Lamp, Matter, Rig, hills};
use crate::prelude::*;
use crate::proof::swirl;
use crate::tiling::{ORIGIN, Tiling, grids};

register![
    sprites_of_every_tier_are_lit_through_their_maps,
    meshes_members_and_particles_are_lit_through_their_maps,
    shapes_text_and_materials_are_lit,
    a_mesh_in_perspective_is_lit_where_it_lies,
    flipped_tiles_turn_their_normals_on_every_route,
    lit_and_unlit_nodes_share_draws_and_can_change_places,
    filters_masks_caches_and_targets_leave_lighting_as_it_is,
    a_filtered_room_is_lit_alike_under_a_zoomed_camera,
    a_painting_is_lit_by_the_lights_around_its_node,
    what_is_drawn_into_a_texture_and_shown_is_lit_once,
    fading_a_painting_or_a_picture_treats_its_lights_rightly,
    masks_and_added_light_are_lit_only_if_told,
];

/// Adds a node that shows a texture of 16 by 16, about its origin.
type Maker = fn(&mut Scene, &Texture) -> Result<NodeId<AnyNode>>;

/// Draws each node unlit with its colours and then with its normal map for a texture, which says what every pixel holds.
async fn check_makers(backend: Backend, makers: &[(&str, Maker)], has_maps: bool) -> Result<()> {
    let (mut screen, rig) = (Screen::transparent(backend).await?, Rig::mixed());
    let normals = hills(16, 16).texture();
    for (name, make) in makers {
        for (angle, scale) in
            [(0.0, dvec2(1.0, 1.0)), (0.0, dvec2(-2.0, 2.0)), (2.1, dvec2(1.5, -1.5)), (0.4, dvec2(0.6, 0.6))]
        {
            let colors = swirl(16, 16).texture();
            colors.set_maps(Maps::normal(&normals))?;
            let mut show = async |texture: &Texture, is_lit: bool| {
                let mut scene = rig.scene()?;
                let node = make(&mut scene, texture)?;
                let parent = scene
                    .add(Container)
                    .set_position(24.0, 24.0)
                    .set_rotation(angle)
                    .set_scale(scale.x, scale.y)
                    .set_lit(is_lit)
                    .id();
                scene.attach(parent, node)?;
                scene.advance(0.1);
                screen.show(&mut scene).await
            };
            let (plain, facing, lit) =
                (show(&colors, false).await?, show(&normals, false).await?, show(&colors, true).await?);
            let turn = DMat2::from_angle(angle) * DMat2::from_diagonal(scale.signum());
            let expected = plain.map(|point, color| match facing.at(point) {
                _ if !has_maps => rig.shade(point, Matter::flat(color)),
                texel if texel.w > 0.9 || texel.w == 0.0 => {
                    rig.shade(point, Matter::flat(color).facing(texel, turn))
                }
                _ => ANY,
            });
            // Maps are read from one level, and not across the seam of a repeat.
            lit.mostly_matches(&expected, FILTERED + 1.0, 12.0)
                .context(format!("{name}, turned by {angle} at {scale}"))?;
        }
    }
    Ok(())
}

async fn sprites_of_every_tier_are_lit_through_their_maps(backend: Backend) -> Result<()> {
    let makers: [(&str, Maker); 7] = [
        ("sprite", |scene, texture| Ok(scene.add(Sprite::new(texture)).id().any())),
        ("pixel art", |scene, texture| {
            Ok(scene.add(Sprite::new(&texture.with_sampling(Sampling::PixelArt))).id().any())
        }),
        ("nine-slice", |scene, texture| {
            Ok(scene.add(NineSlice::new(texture, 24.0, 20.0).with_borders(Insets::all(4.0))).id().any())
        }),
        ("tile sprite", |scene, texture| Ok(scene.add(TileSprite::new(texture, 26.0, 22.0)).id().any())),
        ("batch", |scene, texture| {
            let mut batch = SpriteBatch::new([texture.clone()]);
            batch.push(BatchMember { position: vec2(2.0, -3.0), ..Default::default() })?;
            Ok(scene.add(batch).id().any())
        }),
        ("pattern", |scene, texture| {
            let mut graphics = Graphics::new();
            graphics.circle(0.0, 0.0, 11.0).fill(Paint::pattern(texture, [true; 2]));
            Ok(scene.add(graphics).id().any())
        }),
        ("material", |scene, texture| {
            let shader = Shader::wgsl(
                "fn warp(point: vec2f) -> vec2f { return vec2f(point.x * 0.6 + 0.3, point.y); }",
            )?;
            Ok(scene.add(Sprite::new(texture)).set_material(&Material::new(&shader)?).id().any())
        }),
    ];
    check_makers(backend, &makers, true).await
}

async fn meshes_members_and_particles_are_lit_through_their_maps(backend: Backend) -> Result<()> {
    let makers: [(&str, Maker); 5] = [
        ("mesh", |scene, texture| Ok(scene.add(Mesh::plane(texture, 3, 2)?).id().any())),
        ("repeating mesh", |scene, texture| {
            let mut mesh = Mesh::new(texture);
            mesh.set_repeats(true);
            mesh.uvs_mut().iter_mut().for_each(|uv| *uv += vec2(0.25, 0.5));
            Ok(scene.add(mesh).id().any())
        }),
        ("member", |scene, texture| {
            let mut layer = GpuLayer::new();
            layer.add(Member { position: vec2(1.0, 2.0), ..Member::new(texture) })?;
            Ok(scene.add(layer).id().any())
        }),
        ("particle", |scene, texture| {
            let mut emitter = Emitter::new([texture], EmitterConfig { rate: 0.0, ..Default::default() })?;
            emitter.burst(1)?;
            Ok(scene.add(emitter).id().any())
        }),
        ("tiles", |scene, texture| {
            let tiles = Tilesets::new([Tileset::from_textures(texture.grid(GridLayout::new(8, 8))?)])?;
            let layer =
                TileLayer::from_rows(TileGrid::orthogonal(8.0, 8.0), &tiles, &[[1u32, 2, 1], [3, 4, 3]])?;
            Ok(scene.add(layer).set_position(-12.0, -8.0).id().any())
        }),
    ];
    check_makers(backend, &makers, true).await
}

async fn shapes_text_and_materials_are_lit(backend: Backend) -> Result<()> {
    fn star() -> Result<Graphics> {
        let mut graphics = Graphics::new();
        graphics.star(0.0, 0.0, 5, 12.0, 6.0).fill(Paint::conic(
            dvec2(0.0, 0.1),
            0.0,
            &[(0.0, RED), (1.0, Color::WHITE)],
        )?);
        Ok(graphics)
    }
    let makers: [(&str, Maker); 7] = [
        ("circle", |scene, _| {
            let mut graphics = Graphics::new();
            graphics.circle(0.0, 0.0, 10.0).fill(Color::hex(0xffe0c0));
            Ok(scene.add(graphics).id().any())
        }),
        ("gradient", |scene, _| Ok(scene.add(star()?).id().any())),
        ("text", |scene, _| {
            Ok(scene.add(Text::new("oo", &crate::fonts::discs(12.0))?).set_position(-12.0, -6.0).id().any())
        }),
        ("all in one draw", |scene, _| {
            let all = scene.add(Container).id();
            scene.add_to(all, star()?)?.set_scale(0.5, 0.5).set_position(-7.0, -6.0);
            scene.add_to(all, Text::new("o", &crate::fonts::discs(10.0))?)?.set_position(0.0, -12.0);
            scene
                .add_to(all, Sprite::new(&swirl(12, 8).texture()))?
                .set_position(0.0, 6.0)
                .set_corner_tints([RED, GREEN, BLUE, MAGENTA]);
            Ok(all.any())
        }),
        ("shader node", |scene, _| {
            let shader = Shader::wgsl(
                "fn shade(color: vec4f, point: vec2f) -> vec4f { return vec4f(point, 1.0, 1.0); }",
            )?;
            Ok(scene.add(ShaderNode::new(&Material::new(&shader)?, 20.0, 14.0)).id().any())
        }),
        ("procedural", |scene, _| {
            let clouds = SimplexNoise2d { cells: dvec2(3.0, 2.0), ..Default::default() };
            Ok(scene.add(Procedural::new(20.0, 14.0, clouds)?).id().any())
        }),
        ("tinted member", |scene, _| {
            let mut layer = GpuLayer::new();
            layer.add(Member {
                tint: GREEN,
                tint_mode: TintMode::Screen,
                ..Member::new(swirl(16, 16).texture())
            })?;
            Ok(scene.add(layer).id().any())
        }),
    ];
    check_makers(backend, &makers, false).await
}

async fn a_mesh_in_perspective_is_lit_where_it_lies(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::transparent(backend).await?, Rig::mixed());
    let mut scene = rig.scene()?;
    let corners = [vec2(18.0, 3.0), vec2(30.0, 3.0), vec2(1.0, 46.0), vec2(47.0, 46.0)];
    let mesh = scene.add(Mesh::perspective(&swirl(16, 16).texture(), corners)).id();
    let lit = screen.show(&mut scene).await?;
    scene.node_mut(mesh)?.set_lit(false);
    lit.matches(
        &screen.show(&mut scene).await?.map(|point, color| rig.shade(point, Matter::flat(color))),
        ROUNDING,
    )
}

async fn flipped_tiles_turn_their_normals_on_every_route(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::new(backend, Color::BLACK).await?, Rig::mixed());
    let (arts, maps) = (
        [art::mosaic(8, 8), swirl(8, 8), art::checker(8, 8)],
        [hills(8, 8), hills(16, 16).padded(0, 0, 8, 8)],
    );
    let embers = art::paint(8, 8, |x, y| if x < 3 && y < 5 { Color::hex(0x603000) } else { Color::BLACK });
    // The last tile has no maps.
    let textures = arts.each_ref().map(Picture::texture);
    textures[0].set_maps(Maps::normal(&maps[0].texture()))?;
    textures[1].set_maps(Maps { emissive: Some(embers.texture()), ..Maps::normal(&maps[1].texture()) })?;
    let overlapping = grids().into_iter().find(|grid| grid.shape == CellShape::Isometric);

    for (grid, sorts_rows) in [
        (TileGrid::orthogonal(8.0, 8.0), false),
        (TileGrid::orthogonal(8.0, 8.0), true),
        (overlapping.context("no grid")?, false),
    ] {
        let tiling = Tiling::random(grid, arts.to_vec(), 8);
        let mut layer = tiling.layer_of(Tileset::from_textures(textures.clone()))?;
        layer.set_sorts_rows(sorts_rows);
        let (mut scene, corner) = (
            rig.scene()?,
            if grid.shape == CellShape::Isometric { dvec2(24.0, 8.0) } else { dvec2(-4.0, -3.0) },
        );
        scene.node_mut(scene.root())?.set_sort_by_y(true);
        let node = scene.add(layer).set_position(corner.x, corner.y).id();

        let drawn = tiling.drawn();
        let matter_at = |point: DVec2| {
            let covering = drawn
                .iter()
                .rev()
                .map(|&(cell, tile, _)| (tile, point - corner - tiling.anchor(cell) + dvec2(0.0, 8.0)));
            let (tile, place) = covering.into_iter().find(|(_, place)| arts[0].bounds().contains(*place))?;
            let (turn, index) = (tile.linear(false), tile.id() as usize - 1);
            let place = turn.inverse() * (place - 4.0) + 4.0;
            let matter = Matter {
                emissive: embers.at(place).truncate() * f32::from(index == 1),
                ..Matter::flat(arts[index].at(place))
            };
            Some(maps.get(index).map_or(matter, |map| matter.facing(map.at(place), turn)))
        };
        let expected = Picture::blank(Color::BLACK)
            .map(|point, ground| matter_at(point).map_or(ground, |matter| rig.shade(point, matter)));
        screen
            .show(&mut scene)
            .await?
            .matches(&expected, ROUNDING)
            .context(format!("{grid:?}, rows {sorts_rows}"))?;

        // A layer's tint dims what its tiles give off too.
        let tint = Color::hex(0x80ff40);
        scene.node_mut(node)?.set_tint(tint);
        let tinted = expected.map(|point, color| {
            let Some(matter) = matter_at(point) else { return color };
            let (color, emissive) = (matter.color * ink(tint), matter.emissive * ink(tint).truncate());
            rig.shade(point, Matter { color, emissive, ..matter })
        });
        screen.show(&mut scene).await?.matches(&tinted, FILTERED).context("tinted")?;

        // From afar, the same tiles as sprites are the measure. A sun lights each pixel alike wherever it is.
        let sun =
            Rig { lamps: vec![Lamp::new(Light::directional(), 0.0, 0.0).turned(0.5)], ambient: rig.ambient };
        if grid.shape != CellShape::Isometric && !sorts_rows {
            let (mut tiles, mut sprites) = (sun.scene()?, sun.scene()?);
            tiles.add(scene.node(node)?.cells().clone());
            for &(cell, tile, _) in &drawn {
                let (turn, middle) = (tile.linear(false), tiling.anchor(cell) + dvec2(4.0, -4.0));
                let mut sprite = sprites.add(Sprite::new(&textures[tile.id() as usize - 1]));
                sprite
                    .set_position(middle.x, middle.y)
                    .set_rotation(turn.x_axis.to_angle())
                    .set_scale(1.0, turn.determinant());
            }
            for scene in [&mut tiles, &mut sprites] {
                scene.node_mut(scene.root())?.set_scale(0.25, 0.25).set_position(ORIGIN.y, ORIGIN.y);
            }
            screen
                .show(&mut tiles)
                .await?
                .matches(&screen.show(&mut sprites).await?, FILTERED)
                .context("from afar")?;
        }
    }
    Ok(())
}

async fn lit_and_unlit_nodes_share_draws_and_can_change_places(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::transparent(backend).await?, Rig::mixed());
    let (mut scene, texture) = (rig.scene()?, swirl(12, 12).texture());
    let mut nodes = Vec::new();
    for kind in 0..4 {
        for column in 0..4 {
            let mut node = match kind {
                0 => scene.add(Sprite::new(&swirl(12, 12).texture())).id().any(),
                1 => scene.add(Mesh::new(&texture)).id().any(),
                2 => {
                    let mut emitter =
                        Emitter::new([&texture], EmitterConfig { rate: 0.0, ..Default::default() })?;
                    emitter.burst(1)?;
                    scene.add(emitter).id().any()
                }
                _ => {
                    let mut batch = SpriteBatch::new([texture.clone()]);
                    batch.push(BatchMember::default())?;
                    scene.add(batch).id().any()
                }
            };
            node = scene
                .node_mut(node)?
                .translate(f64::from(column) * 12.0 + 6.0, f64::from(kind) * 12.0 + 6.0)
                .set_lit(false)
                .id();
            nodes.push(node);
        }
    }
    scene.advance(0.1);
    let (plain, draws) = (screen.show(&mut scene).await?, screen.renderer.stats().draws);
    for parity in [0, 1] {
        for (index, &node) in nodes.iter().enumerate() {
            scene.node_mut(node)?.set_lit(index % 2 == parity);
        }
        let expected = plain.map(|point, color| {
            if point.x as usize / 12 % 2 == parity { rig.shade(point, Matter::flat(color)) } else { color }
        });
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
        ensure!(screen.renderer.stats().draws == draws, "lighting broke a batch");
    }
    Ok(())
}

/// A lit and shadowed container that nearly fills a screen, and a light outside it.
fn room() -> Result<(Scene, NodeId<Container>, NodeId<Light>)> {
    let (mut scene, texture) = (Rig::mixed().scene()?, swirl(20, 40).texture());
    texture.set_maps(Maps::normal(&hills(20, 40).texture()))?;
    let room = scene.add(Container).set_position(4.0, 4.0).id();
    for x in [10.0, 30.0] {
        scene.add_to(room, Sprite::new(&texture))?.set_position(x, 20.0);
    }
    scene.add(ShadowCaster::circle(4.0)?).set_position(20.0, 28.0);
    let torch =
        Lamp::new(Light { shadows: true, softness: 2.0, intensity: 0.5, ..Light::point(50.0) }, 6.0, 36.0)
            .add_to(&mut scene);
    Ok((scene, room, torch))
}

async fn filters_masks_caches_and_targets_leave_lighting_as_it_is(backend: Backend) -> Result<()> {
    type Route = fn(&mut Scene, NodeId<Container>) -> Result<()>;
    let routes: [(&str, Route); 6] = [
        ("filtered", |scene, room| Ok(_ = scene.node_mut(room)?.add_filter(ColorMatrix::default()))),
        ("each filtered", |scene, room| {
            let children = scene.node(room)?.children();
            children
                .into_iter()
                .try_for_each(|child| Ok(_ = scene.node_mut(child)?.add_filter(ColorMatrix::default())))
        }),
        ("masked", |scene, room| {
            let mask = scene.put_rect(Rect::new(0.0, 0.0, 48.0, 48.0), Color::WHITE).id();
            Ok(_ = scene.node_mut(room)?.set_mask(Mask::node(mask))?)
        }),
        ("cached", |scene, room| Ok(_ = scene.node_mut(room)?.set_cached(true))),
        ("a filtered camera", |scene, _| {
            scene.main_camera_mut().filters.push(ColorMatrix::default().into());
            Ok(())
        }),
        ("a target", |scene, _| {
            let (_, stamp) = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
            Ok(_ = scene.node_mut(stamp)?.set_lit(false))
        }),
    ];
    let (mut screen, mut other) =
        (Screen::new(backend, Color::BLACK).await?, Screen::new(backend, Color::BLACK).await?);
    for (name, route) in routes {
        let ((mut direct, _, torch), (mut routed, room, its_torch)) = (room()?, room()?);
        route(&mut routed, room)?;
        // Only a light moves, which must still reach every picture that is kept.
        for step in [0.0, 0.0, 9.0, 0.0] {
            direct.node_mut(torch)?.translate(step, -step);
            routed.node_mut(its_torch)?.translate(step, -step);
            other
                .show(&mut routed)
                .await?
                .matches(&screen.show(&mut direct).await?, ROUNDING)
                .context(name)?;
        }
    }
    Ok(())
}

async fn a_filtered_room_is_lit_alike_under_a_zoomed_camera(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    for (zoom, rotation) in [(2.3, 0.0), (0.7, 0.0), (1.6, 0.5)] {
        let (mut scene, room, torch) = room()?;
        scene.attach(room, torch)?;
        scene
            .add_to(room, PointLight { radius: 8.0, intensity: 0.1, ..Default::default() })?
            .set_position(20.0, 20.0);
        let camera = scene.main_camera_mut();
        (camera.zoom, camera.rotation) = (zoom, rotation);
        let direct = screen.show(&mut scene).await?;
        scene.node_mut(room)?.add_filter(ColorMatrix::default());
        screen.show(&mut scene).await?.matches(&direct, FILTERED).context(format!("at zoom {zoom}"))?;

        scene.node_mut(torch)?.light_mut().shadows = false;
        ensure!(screen.show(&mut scene).await?.matches(&direct, FILTERED).is_err(), "no shadow showed");
    }
    Ok(())
}

async fn a_painting_is_lit_by_the_lights_around_its_node(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let ((mut scene, room, _), target) = (room()?, Texture::render_target(SIDE * 2, SIDE)?);
    let direct = screen.show(&mut scene).await?;
    scene.paint(&target)?.capture(room, None, Placing::default())?;
    scene.node_mut(room)?.set_lit(true);
    scene.paint(&target)?.draw(room, Placing::at(SIDE.into(), 0.0))?;
    scene.node_mut(room)?.set_visible(false);
    let stamp = scene.put(Stamp::new(&target), 0.0, 0.0).set_lit(false).id();
    for x in [0.0, -f64::from(SIDE)] {
        scene.node_mut(stamp)?.set_position(x, 0.0);
        screen.show(&mut scene).await?.matches(&direct, ROUNDING).context(format!("at {x}"))?;
    }
    Ok(())
}

async fn what_is_drawn_into_a_texture_and_shown_is_lit_once(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Rig::mixed().scene()?);
    let sprite = scene.put(Sprite::new(&swirl(SIDE, SIDE).texture()), 0.0, 0.0).id();
    let (direct, target) = (screen.show(&mut scene).await?, Texture::render_target(SIDE, SIDE)?);
    scene.paint(&target)?.draw(sprite, Placing::default())?;
    scene.node_mut(sprite)?.set_texture(&target);
    screen.show(&mut scene).await?.matches(&direct, ROUNDING)
}

async fn fading_a_painting_or_a_picture_treats_its_lights_rightly(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let ((mut scene, room, torch), target) = (room()?, Texture::render_target(SIDE, SIDE)?);
    let holder = scene.add_to(room, Container)?.id();
    scene.attach(holder, torch)?;

    // A light fades with its container, whether or not that is drawn as one picture.
    scene.node_mut(holder)?.set_alpha(0.25);
    let dimmed = screen.show(&mut scene).await?;
    scene.node_mut(holder)?.set_alpha(1.0).add_filter(ColorMatrix::default());
    let direct = screen.show(&mut scene).await?;
    ensure!(direct.matches(&dimmed, FILTERED).is_err(), "the torch makes no difference");
    scene.node_mut(holder)?.set_alpha(0.25);
    screen.show(&mut scene).await?.matches(&dimmed, ROUNDING).context("in a filtered container")?;

    // A faded painting is of the same picture, so its lights are as they were.
    scene.node_mut(holder)?.set_alpha(1.0);
    scene.paint(&target)?.capture(room, None, Placing { alpha: 0.5, ..Placing::default() })?;
    scene.node_mut(room)?.set_visible(false);
    scene.put(Stamp::new(&target), 0.0, 0.0).set_lit(false);
    let faded = direct.map(|_, color| (color * 0.5).with_w(1.0));
    screen.show(&mut scene).await?.matches(&faded, FILTERED).context("painted")
}

async fn masks_and_added_light_are_lit_only_if_told(backend: Backend) -> Result<()> {
    let (mut screen, rig) = (Screen::new(backend, Color::BLACK).await?, Rig::mixed());
    let (mut scene, art) = (rig.scene()?, swirl(SIDE, SIDE));
    let lit = art.map(|point, color| rig.shade(point, Matter::flat(color)));
    let sprite = scene.put(Sprite::new(&art.texture()), 0.0, 0.0).set_blend_mode(BlendMode::Add).id();
    screen.show(&mut scene).await?.matches(&art, ROUNDING).context("added")?;
    scene.node_mut(sprite)?.set_lit(true);
    screen.show(&mut scene).await?.matches(&lit, ROUNDING).context("added and told")?;

    // Were the mask lit, it would be darker and let less through.
    let mask = scene.put_rect(Rect::new(0.0, 0.0, 48.0, 48.0), Color::WHITE).id();
    screen.show(&mut scene).await?;
    scene
        .node_mut(sprite)?
        .set_blend_mode(None)
        .set_mask(Mask { channel: MaskChannel::Luminance, ..Mask::node(mask) })?;
    screen.show(&mut scene).await?.matches(&lit, ROUNDING).context("masked")
}
