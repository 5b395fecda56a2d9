//! Textures and nodes that a shader fills, among everything else.

use quadrille::filters::{Displacement, FilmGrain};
use quadrille::procedural::*;
use quadrille::{PlanError, RenderError};

use crate::prelude::*;
use crate::zoo::GROUND;

register![
    a_texture_follows_edits_and_outlasts_the_device,
    textures_are_filled_after_their_inputs_and_before_their_users,
    a_cached_container_follows_a_texture_in_it,
    an_animated_texture_follows_the_clock,
    a_texture_that_reads_itself_is_named,
    a_node_is_treated_as_a_sprite_is,
    a_node_is_sharp_at_any_zoom,
    a_texture_catches_up_with_an_input_that_was_painted_after_it,
    users_shaders_fill_textures_and_generators_are_materials,
];

const SIZE: f64 = SIDE as f64;

fn clouds(seed: u32) -> SimplexNoise2d {
    SimplexNoise2d { cells: dvec2(3.0, 2.0), seed, color_start: RED.with_alpha(0.5), ..Default::default() }
}

fn picture_of(generator: &impl Generator, width: u32, height: u32) -> Picture {
    let size = uvec2(width, height).as_dvec2();
    let probe = generator.probe(size.x, size.y);
    Picture::from_fn(size.as_uvec2(), |point| ink(probe.color_at(point / size)))
}

fn on_ground(picture: &Picture) -> Picture {
    Picture::blank(GROUND).with_copy(picture, 0.0, 0.0)
}

/// A filter that gives just what a texture holds.
fn copying(texture: &Texture) -> quadrille::filters::Wipe {
    quadrille::filters::Wipe { progress: 1.0, texture: Some(texture.clone()), ..Default::default() }
}

async fn a_texture_follows_edits_and_outlasts_the_device(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let texture = ShaderTexture::new(40, 30, clouds(1))?;
    scene.put(Sprite::new(&texture.texture()), 0.0, 0.0);
    screen.show(&mut scene).await?.matches(&on_ground(&picture_of(&clouds(1), 40, 30)), ROUNDING)?;
    texture.edit_shader(|noise: &mut SimplexNoise2d| noise.seed = 2)?;
    let expected = picture_of(&clouds(2), 40, 30);
    screen.show(&mut scene).await?.matches(&on_ground(&expected), ROUNDING)?;
    Picture::from(&screen.renderer.read_texture(&texture.texture())?.await?).matches(&expected, ROUNDING)?;
    screen.lose_device().await?;
    screen.show(&mut scene).await?.matches(&on_ground(&expected), ROUNDING)
}

async fn textures_are_filled_after_their_inputs_and_before_their_users(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    // Each is read by the next: a shader texture, a painted one, two more shader textures, and a camera's target.
    let (first, painted) = (ShaderTexture::new(SIDE, SIDE, clouds(0))?, Texture::render_target(SIDE, SIDE)?);
    let second = ShaderTexture::new(SIDE, SIDE, copying(&painted))?;
    let third = ShaderTexture::new(SIDE, SIDE, copying(&second.texture()))?;
    scene.put(Sprite::new(&third.texture()), 0.0, 0.0);
    scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
    for seed in 1..4 {
        first.set_shader(clouds(seed));
        scene.paint(&painted)?.clear(None).stamp(&first.texture(), Placing::at(MIDDLE.x, MIDDLE.y));
        screen
            .show(&mut scene)
            .await?
            .matches(&on_ground(&picture_of(&clouds(seed), SIDE, SIDE)), ROUNDING)?;
    }
    Ok(())
}

async fn a_cached_container_follows_a_texture_in_it(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let input = ShaderTexture::new(SIDE, SIDE, clouds(0))?;
    let cached = scene.add(Container).set_cached(true).id();
    scene.add_to(cached, Procedural::new(SIZE, SIZE, copying(&input.texture()))?)?.set_origin(0.0, 0.0);
    for seed in 1..4 {
        input.set_shader(clouds(seed));
        screen
            .show(&mut scene)
            .await?
            .matches(&on_ground(&picture_of(&clouds(seed), SIDE, SIDE)), ROUNDING)?;
    }
    Ok(())
}

async fn an_animated_texture_follows_the_clock(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let grain = FilmGrain { amount: 1.0, ..Default::default() };
    let shown =
        scene.put(Sprite::new(&ShaderTexture::new(SIDE, SIDE, grain.clone())?.texture()), 0.0, 0.0).id();
    let filtered = scene
        .put(Sprite::new(&art::solid(SIDE, SIDE, Color::WHITE).texture()), 0.0, 0.0)
        .add_filter(grain)
        .id();
    for _ in 0..3 {
        scene.advance(0.5);
        scene.node_mut(filtered)?.set_visible(true);
        let expected = screen.show(&mut scene).await?;
        scene.node_mut(filtered)?.set_visible(false);
        screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    }
    Ok(scene.destroy(shown)?)
}

async fn a_texture_that_reads_itself_is_named(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let texture = ShaderTexture::new(SIDE, SIDE, clouds(0))?;
    texture.set_shader(Displacement { map: Some(texture.texture()), ..Default::default() });
    scene.put(Sprite::new(&texture.texture()), 0.0, 0.0);
    let outcome = screen.renderer.render(&mut scene).map(drop);
    ensure!(matches!(outcome, Err(RenderError::Plan(PlanError::PaintedIntoItself))), "it gave {outcome:?}");
    texture.set_shader(clouds(1));
    screen.show(&mut scene).await?.matches(&on_ground(&picture_of(&clouds(1), SIDE, SIDE)), ROUNDING)
}

async fn a_node_is_treated_as_a_sprite_is(backend: Backend) -> Result<()> {
    type Treatment = fn(&mut NodeMut<'_, quadrille::AnyPicture>);
    let treatments: [Treatment; 8] = [
        |_| {},
        |node| _ = node.set_alpha(0.6).set_blend_mode(BlendMode::Add),
        |node| _ = node.set_tint(Color::hex(0x40ff80)).set_rotation(0.3),
        |node| _ = node.set_tint(Color::hex(0x40ff80)).set_tint_mode(TintMode::Screen),
        |node| _ = node.set_flip(true, false).set_crop(Rect::new(2.0, 3.0, 20.0, 10.0)),
        |node| _ = node.set_blend_mode(BlendMode::Difference),
        |node| _ = node.add_filter(Blur::new(1.5)).add_filter(ColorMatrix::default().negative()),
        |node| _ = node.set_mask(Mask::texture(&art::veil(8, 8).texture())),
    ];
    let (mut screen, mut other) = (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    for (index, treat) in treatments.into_iter().enumerate() {
        let (mut scene, mut reference) = (Scene::new(), Scene::new());
        let node = scene.put(Procedural::new(30.0, 20.0, clouds(0))?, 9.0, 7.0).id();
        let sprite = reference.put(Sprite::new(&Texture::white()), 9.0, 7.0).id();
        // It is edited in several frames running, and then left alone.
        for seed in [1, 2, 3, 4, 4] {
            scene.node_mut(node)?.set_shader(clouds(seed))?;
            reference.node_mut(sprite)?.set_texture(&picture_of(&clouds(seed), 30, 20).texture());
            if seed == 1 {
                treat(&mut scene.node_mut(scene.node_in_slot(node.slot())?)?);
                treat(&mut reference.node_mut(reference.node_in_slot(sprite.slot())?)?);
            }
            let expected = other.show(&mut reference).await?;
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, FILTERED)
                .with_context(|| format!("{index}, {seed}"))?;
        }
    }
    Ok(())
}

async fn a_node_is_sharp_at_any_zoom(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let cells = CellNoise2d { cells: dvec2(5.0, 4.0), mode: CellMode::Flat, ..Default::default() };
    let node = scene.put(Procedural::new(6.0, 4.0, cells.clone())?, 0.0, 0.0).id();
    let camera = scene.main_camera_mut();
    camera.zoom = 8.0;
    camera.center_on(dvec2(3.0, 3.0));
    screen.show(&mut scene).await?.mostly_matches(
        &on_ground(&picture_of(&cells, 48, 32)),
        ROUNDING,
        255.0,
    )?;
    scene.node_mut(node)?.set_scale(0.25, 0.25);
    screen.show(&mut scene).await?.mostly_matches(&on_ground(&picture_of(&cells, 12, 8)), ROUNDING, 255.0)?;
    scene.node_mut(node)?.set_size(20.0, 10.0)?;
    screen.show(&mut scene).await?.mostly_matches(&on_ground(&picture_of(&cells, 40, 20)), ROUNDING, 255.0)
}

async fn users_shaders_fill_textures_and_generators_are_materials(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let source = "var<uniform> blue: f32; fn shade(color: vec4f, point: vec2f) -> vec4f { return vec4f(point, blue, 1.0); }";
    let texture = ShaderTexture::new(40, 30, ShaderFilter::new(&Shader::wgsl(source)?)?)?;
    let sprite = scene.put(Sprite::new(&texture.texture()), 0.0, 0.0).id();
    for blue in [0.25, 0.75] {
        texture.edit_shader(|filter: &mut ShaderFilter| _ = filter.set("blue", blue))?;
        let expected = Picture::from_fn(uvec2(40, 30), |pixel| {
            (pixel / dvec2(40.0, 30.0)).extend(blue).as_vec3().extend(1.0)
        });
        screen.show(&mut scene).await?.matches(&on_ground(&expected), ROUNDING)?;
    }
    let white = art::solid(40, 30, Color::WHITE).texture();
    scene.node_mut(sprite)?.set_texture(&white).set_material(&Material::from_shaded(clouds(1))?);
    screen.show(&mut scene).await?.matches(&on_ground(&picture_of(&clouds(1), 40, 30)), ROUNDING)
}

async fn a_texture_catches_up_with_an_input_that_was_painted_after_it(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (input, earlier) = (Texture::render_target(SIDE, SIDE)?, Texture::render_target(SIDE, SIDE)?);
    let texture = ShaderTexture::new(SIDE, SIDE, copying(&input))?.texture();
    scene.put(Sprite::new(&texture), 0.0, 0.0);
    scene.paint(&earlier)?.stamp(&texture, Placing::at(MIDDLE.x, MIDDLE.y));
    scene.paint(&input)?.fill(GREEN, None);
    screen.show(&mut scene).await?;
    screen.show(&mut scene).await?.is_all(ink(GREEN), EXACT)
}
