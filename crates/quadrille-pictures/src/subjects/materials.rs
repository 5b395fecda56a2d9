//! Sprites with materials, and shader nodes.

use crate::prelude::*;

register![
    a_material_that_does_nothing_changes_nothing,
    a_point_spans_the_sprite_whatever_its_frame,
    tint_comes_before_a_material_and_alpha_after,
    a_material_reads_textures_of_every_kind,
    vertex_code_moves_corners_from_out_of_view,
    a_shader_node_has_the_real_pixels_and_takes_a_tint,
    materials_keep_their_order_among_sprites_and_shapes,
    edits_and_the_clock_reach_every_route,
    a_painting_keeps_the_values_that_it_was_given,
    a_filter_of_the_library_can_be_a_material,
];

const GROUND: Color = Color::hex(0x203040);

fn material(source: &str) -> Result<Material> {
    Ok(Material::new(&Shader::wgsl(source)?)?)
}

fn plain_color() -> Result<Material> {
    material(
        "var<uniform> tone: vec4f; fn shade(color: vec4f) -> vec4f { return tone * color.a + vec4f(0.0, 0.0, cycle(4.0), 0.0); }",
    )
}

fn on_ground(area: Rect, color_at: impl Fn(DVec2) -> Vec4) -> Picture {
    Picture::from_fn(uvec2(SIDE, SIDE), |pixel| match area.contains(pixel) {
        true => over(color_at((pixel - area.min) / area.size()), ink(GROUND)),
        false => ink(GROUND),
    })
}

async fn a_material_that_does_nothing_changes_nothing(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let still = Shader::wgsl(
        "fn vertex() -> vec2f { return vec2f(); } fn warp(point: vec2f) -> vec2f { return point; }",
    )?;
    let still = Material::with_reach(&still, 3.0)?;
    let art = art::veil(14, 10);
    let sprite = scene.add(Sprite::new(&art.texture())).set_position(23.3, 24.6).set_alpha(0.8).id();
    let poses = [(0.0, 1.0), (0.0, 2.3), (0.7, 2.0), (0.3, 0.4)];
    let textures = [art.among_red()?, art.padded(3, 1, 19, 13).packed(true, true)?];
    for (case, (angle, scale)) in (0..).zip(poses.repeat(6)) {
        let (sampling, texture) = (SAMPLINGS[case / 8], &textures[case / 4 % 2]);
        let mut node = scene.node_mut(sprite)?;
        node.set_texture(&texture.with_sampling(sampling))
            .set_rotation(angle)
            .set_scale(scale, scale)
            .set_flip(case % 3 == 0, false);
        node.set_blend_mode(BLEND_MODES[case % 4])
            .set_tint(Color::hex(0xffc080))
            .set_tint_mode(TINT_MODES[case % 7]);
        node.set_crop((case == 9).then_some(Rect::new(2.0, 1.0, 20.0, 20.0))).set_material(None);
        let plain = screen.show(&mut scene).await?;
        scene.node_mut(sprite)?.set_material(&still);
        // A pixel on the border of two hard texels may fall to either.
        let worst = if sampling == Sampling::Nearest { 255.0 } else { 24.0 };
        screen
            .show(&mut scene)
            .await?
            .mostly_matches(&plain, FILTERED, worst)
            .with_context(|| format!("case {case}"))?;
    }
    Ok(())
}

async fn a_point_spans_the_sprite_whatever_its_frame(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, GROUND).await?, art::mosaic(20, 10).padded(3, 5, 32, 20));
    let probe = material(
        "fn shade(point: vec2f) -> vec4f {
            return vec4f(point.x / 2.0, read(1.0 - point).g, read_near(vec2f(0.0, 2.0)).b, 0.75 + point.y / size().y);
        }",
    )?;
    let wanted = on_ground(Rect::new(8.0, 12.0, 32.0, 20.0), |point| {
        let at = |point: DVec2| art.at(point * art.size());
        Vec4::new(
            point.x as f32 / 2.0,
            at(1.0 - point).y,
            at(point + dvec2(0.0, 0.1)).z,
            0.75 + point.y as f32 / 20.0,
        )
    });
    for (trimmed, rotated) in [(false, 0u32), (true, 0), (true, 1), (false, 2), (true, 3)] {
        let mut scene = Scene::new();
        scene.put(Sprite::new(&art.packed(trimmed, rotated)?), 8.0, 12.0).set_material(&probe);
        screen.show(&mut scene).await?.matches(&wanted, ROUNDING)?;
    }
    Ok(())
}

async fn tint_comes_before_a_material_and_alpha_after(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, area) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(4.0, 4.0, 9.0, 7.0));
    let swap = material("fn shade(color: vec4f) -> vec4f { return vec4f(color.grb, 1.0); }")?;
    scene.put_rect(area, Color::WHITE).set_tint(RED).set_alpha(0.5).set_material(&swap);
    screen.show(&mut scene).await?.matches(&on_ground(area, |_| ink(GREEN) * 0.5), ROUNDING)
}

async fn a_material_reads_textures_of_every_kind(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, area) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(8.0, 8.0, 16.0, 12.0));
    let four = material(
        "var a: Picture; var b: Picture; var c: Picture; var d: Picture;
        fn shade(point: vec2f) -> vec4f {
            return vec4f(sample(a, point).r, sample(b, point).g, sample(c, point).b * sample(d, point).b, 1.0);
        }",
    )?;
    let (veil, mosaic, target) = (art::veil(16, 12), art::mosaic(16, 12), Texture::render_target(8, 8)?);
    // The camera is added after the one that shows what it draws.
    let mut camera = Camera::with_target(&target)?;
    camera.background = Color::hex(0x000080);
    let camera = scene.add_camera(camera);
    let large = Texture::new(Image::from_fn(2049, 1, |_, _| BLUE)?);
    four.set("a", &veil.among_red()?)?.set("b", &mosaic.among_red()?)?.set("c", &large)?.set("d", &target)?;
    scene.put_rect(area, RED).set_material(&four).set_hidden_from(camera, true);
    let wanted = on_ground(area, |point| {
        Vec4::new(veil.at(point * area.size()).x, mosaic.at(point * area.size()).y, 0.5, 1.0)
    });
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)?;
    screen.lose_device().await?;
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)
}

async fn vertex_code_moves_corners_from_out_of_view(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let shader = Shader::wgsl(
        "var<uniform> lean: f32; fn vertex(point: vec2f) -> vec2f { return vec2f(900.0 * lean, point.y * 10.0); }",
    )?;
    let leaning = Material::with_reach(&shader, 200.0)?;
    leaning.set("lean", 1.0)?;
    let holder = scene.add(Container).id();
    scene
        .add_to(holder, Sprite::new(&art::solid(10, 10, RED).texture()))?
        .set_position(-185.0, 15.0)
        .set_material(&leaning);
    let wanted = on_ground(Rect::new(10.0, 10.0, 10.0, 20.0), |_| ink(RED));
    // Corners that move apart have soft edges.
    let wanted = wanted.map(|pixel, color| {
        if color != ink(RED) && Rect::new(9.0, 9.0, 12.0, 22.0).contains(pixel) { ANY } else { color }
    });
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)?;
    scene.node_mut(holder)?.set_isolated(true);
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)?;
    scene.node_mut(holder)?.set_cached(true);
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)
}

async fn a_shader_node_has_the_real_pixels_and_takes_a_tint(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, area) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(6.0, 12.0, 30.0, 18.0));
    screen.renderer.resize(SIDE, SIDE, 3.0)?;
    let stripes = material(
        "fn shade(color: vec4f, point: vec2f) -> vec4f { return vec4f(floor(pixel_at(point).x) % 2.0, 1.0, color.b * point.y, 1.0); }",
    )?;
    scene.put(ShaderNode::new(&stripes, 10.0, 6.0), 2.0, 4.0).set_tint(Color::hex(0xff00ff)).set_alpha(0.5);
    let wanted = on_ground(area, |point| {
        Vec4::new((point.x * 30.0).floor() as f32 % 2.0, 0.0, point.y as f32, 1.0) * 0.5
    });
    screen.show(&mut scene).await?.matches(&wanted, ROUNDING)?;
    ensure!(scene.pick(dvec2(5.0, 5.0)).is_some() && scene.pick(dvec2(1.0, 5.0)).is_none());
    Ok(())
}

async fn materials_keep_their_order_among_sprites_and_shapes(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut plain) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Scene::new());
    let materials = [plain_color()?, plain_color()?];
    materials[0].set("tone", GREEN)?;
    materials[1].set("tone", MAGENTA)?;
    for step in 0..12 {
        let area = Rect::new(step as f64 * 3.0, step as f64 * 2.0, 12.0, 12.0);
        plain.put_rect(area, [GREEN, BLUE, MAGENTA, RED][step % 4]);
        match step % 4 {
            1 => {
                _ = scene
                    .add(Graphics::new())
                    .graphics_mut()
                    .rect(area.min.x, area.min.y, 12.0, 12.0)
                    .fill(BLUE)
            }
            3 => _ = scene.put_rect(area, RED),
            own => _ = scene.put_rect(area, RED).set_material(&materials[own / 2]),
        }
    }
    screen.show(&mut scene).await?.matches(&screen.show(&mut plain).await?, EXACT)
}

async fn edits_and_the_clock_reach_every_route(backend: Backend) -> Result<()> {
    let (mut screen, area) = (Screen::new(backend, GROUND).await?, Rect::new(8.0, 8.0, 16.0, 12.0));
    let timeless = "var<uniform> tone: vec4f; fn shade() -> vec4f { return tone; }";
    for (route, is_timed) in (0..6).flat_map(|route| [(route, false), (route, true)]) {
        let (mut scene, tone) = (Scene::new(), if is_timed { plain_color()? } else { material(timeless)? });
        let holder = scene.add(Container).id();
        let sprite = scene.put_rect(area, Color::WHITE).set_material(&tone).id();
        scene.attach(holder, sprite)?;
        let stencil = scene
            .put_rect(Rect::new(0.0, 0.0, 40.0, 40.0), RED)
            .set_visible(route == 3)
            .set_material(&tone)
            .id();
        match route {
            0 => _ = scene.node_mut(sprite)?.add_filter(ColorMatrix::default()),
            1 => _ = scene.main_camera_mut().filters.add(ColorMatrix::default()),
            2 => _ = scene.node_mut(holder)?.set_cached(true),
            3 => _ = scene.node_mut(holder)?.set_mask(Mask::node(stencil))?,
            4 => _ = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?,
            _ => {}
        }
        for (color, time) in [(RED, 0.0), (GREEN, 0.0), (GREEN, 1.0)] {
            tone.set("tone", color)?;
            scene.set_time(time);
            let wanted = on_ground(area, |_| ink(color) + Vec4::Z * time as f32 / 4.0 * f32::from(is_timed));
            // The compositor takes some frames to settle on what it keeps.
            for _ in 0..4 {
                screen
                    .show(&mut scene)
                    .await?
                    .matches(&wanted, ROUNDING)
                    .with_context(|| format!("route {route}"))?;
            }
        }
    }
    Ok(())
}

async fn a_painting_keeps_the_values_that_it_was_given(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, tone) = (Screen::new(backend, GROUND).await?, Scene::new(), plain_color()?);
    let (target, area) = (Texture::render_target(SIDE, SIDE)?, Rect::new(0.0, 0.0, 20.0, 10.0));
    let brush = scene.create(ShaderNode::new(&tone, 10.0, 10.0)).set_origin(0.0, 0.0).id();
    for (x, color) in [(0.0, RED), (10.0, GREEN)] {
        tone.set("tone", color)?;
        scene.node_mut(brush)?.set_position(x, 0.0);
        scene.paint(&target)?.draw(brush, Placing::default())?;
    }
    scene.put(Sprite::new(&target), 0.0, 0.0);
    screen
        .show(&mut scene)
        .await?
        .matches(&on_ground(area, |point| ink(if point.x < 0.5 { RED } else { GREEN })), EXACT)
}

async fn a_filter_of_the_library_can_be_a_material(backend: Backend) -> Result<()> {
    use quadrille::filters::{Shine, Twist};
    use quadrille::shading::Shading;

    let mut screen = Screen::new(backend, GROUND).await?;
    let art = art::veil(32, 20).among_red()?;
    for shading in [Shading::new(Shine::default()), Shading::new(Twist { radius: 9.0, ..Twist::default() })] {
        let [mut filtered, mut coated] = [Scene::new(), Scene::new()];
        [&mut filtered, &mut coated].into_iter().for_each(|scene| scene.set_time(1.0));
        filtered.put(Sprite::new(&art), 8.0, 12.0).add_filter(shading.clone());
        coated.put(Sprite::new(&art), 8.0, 12.0).set_material(&Material::from_shading(shading)?);
        screen.show(&mut coated).await?.matches(&screen.show(&mut filtered).await?, FILTERED)?;
    }
    Ok(())
}
