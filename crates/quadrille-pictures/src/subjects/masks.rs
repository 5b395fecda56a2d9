//! Masks, clips and caches.

use quadrille::{PlanError, RenderError};

use crate::prelude::*;

register![
    a_mask_covers_by_alpha_or_luminance,
    a_mask_stays_put_under_a_scrolled_viewport,
    nested_masks_multiply,
    a_mask_has_filters_of_its_own,
    one_mask_serves_many_until_it_is_let_go,
    a_camera_can_be_masked,
    masks_that_cannot_work_are_named,
    an_upright_clip_costs_no_pass,
    a_clip_turns_with_its_node,
    a_turned_clip_keeps_its_node_s_mode,
    a_texture_mask_snaps_with_its_sprite,
    a_cache_shows_what_it_holds,
    a_cache_follows_textures_clocks_and_cameras,
];

const GROUND: Color = Color::hex(0x303848);

fn on_ground(picture: &Picture) -> Picture {
    picture.map(|_, own| over(own, ink(GROUND)))
}

fn laid(art: &Picture, x: f64, y: f64) -> Picture {
    Picture::blank(Color::TRANSPARENT).with_copy(art, x, y)
}

async fn a_mask_covers_by_alpha_or_luminance(backend: Backend) -> Result<()> {
    let (mut screen, art, veil) =
        (Screen::new(backend, GROUND).await?, art::mosaic(30, 30), art::veil(20, 24));
    let padded = veil.padded(8, 5, 30, 30);
    for variant in 0..12 {
        let mut scene = Scene::new();
        let sprite = scene.put(Sprite::new(&art.texture()), 4.0, 6.0).id();
        let mut mask = match variant / 4 {
            0 => Mask::node(scene.put(Sprite::new(&veil.among_red()?), 12.0, 11.0).id()),
            1 => Mask::texture(&padded.texture()),
            _ => Mask::texture(&padded.packed(true, 3u32)?),
        };
        let (by_luminance, invert) = (variant & 1 != 0, variant & 2 != 0);
        mask = if by_luminance { mask.by_luminance() } else { mask };
        scene.node_mut(sprite)?.set_mask(Mask { invert, ..mask })?;
        let expected = laid(&art, 4.0, 6.0).map(|point, own| {
            let texel = if padded.bounds().contains(point - dvec2(4.0, 6.0)) {
                padded.at(point - dvec2(4.0, 6.0))
            } else {
                Vec4::ZERO
            };
            let coverage =
                if by_luminance { texel.dot(Vec4::new(0.2125, 0.7154, 0.0721, 0.0)) } else { texel.w };
            own * if invert { 1.0 - coverage } else { coverage }
        });
        screen
            .show(&mut scene)
            .await?
            .matches(&on_ground(&expected), ROUNDING)
            .context(format!("variant {variant}"))?;
    }
    Ok(())
}

async fn a_mask_stays_put_under_a_scrolled_viewport(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(30, 30));
    let group = scene.add(Container).set_position(1e6, 300.0).id();
    scene.add_to(group, Sprite::new(&art.texture()))?.set_origin(0.0, 0.0);
    let window = scene.put_rect(Rect::new(6.0, 8.0, 12.0, 9.0), RED).id();
    scene.attach(group, window)?;
    scene.node_mut(group)?.set_mask(Mask::node(window))?;
    let seen =
        art.map(|point, own| if Rect::new(6.0, 8.0, 12.0, 9.0).contains(point) { own } else { Vec4::ZERO });
    *scene.main_camera_mut() = Camera::with_viewport(Rect::new(9.0, 5.0, 36.0, 40.0));
    for shift in [0.0, 3.0, -7.0] {
        scene.main_camera_mut().scroll = dvec2(1e6 + shift, 300.0 - shift);
        screen.show(&mut scene).await?.matches(&on_ground(&laid(&seen, 9.0 - shift, 5.0 + shift)), EXACT)?;
    }
    Ok(())
}

async fn nested_masks_multiply(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(22, 40));
    let mut inner = scene.add(Container).id();
    for x in [2.0, 24.0] {
        scene.add_to(inner, Sprite::new(&art.texture()))?.set_origin(0.0, 0.0).set_position(x, 4.0);
    }
    let mut expected = laid(&art, 2.0, 4.0).with_copy(&art, 24.0, 4.0);
    for depth in 0..6 {
        let invert = depth == 1;
        let stencil = if invert { art::veil(12, 12) } else { art::veil(44, 200) };
        let corner = f64::from(depth) + if invert { 15.0 } else { 0.0 };
        let source = scene.put(Sprite::new(&stencil.texture()), corner, corner).id();
        scene
            .node_mut(inner)?
            .set_mask(Mask { invert, ..Mask::node(source) })?
            .add_filter(ColorMatrix::default().shift_to_bgr());
        let coverage = laid(&stencil, corner, corner);
        expected = expected.map(|point, own| {
            Vec4::new(own.z, own.y, own.x, own.w)
                * if invert { 1.0 - coverage.at(point).w } else { coverage.at(point).w }
        });
        let outer = scene.add(Container).set_cached(depth == 2).id();
        scene.attach(outer, inner)?;
        screen
            .show(&mut scene)
            .await?
            .matches(&on_ground(&expected), 3.0)
            .context(format!("{depth} deep"))?;
        inner = outer;
    }
    Ok(())
}

async fn a_mask_has_filters_of_its_own(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(SIDE, SIDE));
    let (spot, hole) = (Rect::new(14.0, 14.0, 18.0, 16.0), Rect::new(20.0, 0.0, 4.0, 48.0));
    let slit = scene.put_rect(hole, RED).id();
    let mut source = scene.put_rect(spot, RED);
    source.screen_filters_mut().add(Blur::new(3.0));
    let source = source.set_alpha(0.8).set_mask(Mask::node(slit).inverted())?.id();
    scene.put(Sprite::new(&art.texture()), 0.0, 0.0).set_mask(Mask::node(source))?;
    let sharp = Picture::blank(Color::TRANSPARENT).with_rect(spot, Vec4::ONE);
    let coverage = sharp.map(|point, own| if hole.contains(point) { Vec4::ZERO } else { own }).blurred(3.0);
    screen
        .show(&mut scene)
        .await?
        .matches(&on_ground(&art.map(|point, own| own * coverage.at(point).w * 0.8)), FILTERED)
}

async fn one_mask_serves_many_until_it_is_let_go(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (band, columns) =
        (Rect::new(0.0, 10.0, 48.0, 6.0), [4.0, 24.0].map(|x| Rect::new(x, 2.0, 9.0, 30.0)));
    let source = scene.put_rect(band, BLUE).id();
    let [first, second] = columns.map(|column| scene.put_rect(column, GREEN).id());
    let cut = columns.map(|column| column.intersection(&band).unwrap_or_default());
    let showing = |rects: [Rect; 2], under: Picture| {
        under.with_rect(rects[0], ink(GREEN)).with_rect(rects[1], ink(GREEN))
    };
    for node in [first, second] {
        scene.node_mut(node)?.set_mask(Mask::node(source))?;
    }
    screen.show(&mut scene).await?.matches(&showing(cut, Picture::blank(GROUND)), EXACT)?;
    scene.node_mut(source)?.translate(0.0, 500.0);
    screen.show(&mut scene).await?.is_all(ink(GROUND), EXACT).context("with the mask out of sight")?;
    scene.node_mut(source)?.translate(0.0, -500.0);
    scene.node_mut(first)?.set_mask(None)?;
    screen.show(&mut scene).await?.matches(&showing([columns[0], cut[1]], Picture::blank(GROUND)), EXACT)?;
    scene.destroy(second)?;
    let expected = Picture::blank(GROUND).with_rect(band, ink(BLUE)).with_rect(columns[0], ink(GREEN));
    screen.show(&mut scene).await?.matches(&expected, EXACT).context("once nothing uses it")?;
    scene.node_mut(first)?.set_mask(Mask::node(source))?;
    scene.destroy(source)?;
    screen.show(&mut scene).await?.matches(&Picture::blank(GROUND).with_rect(columns[0], ink(GREEN)), EXACT)
}

async fn a_camera_can_be_masked(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, veil) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::veil(20, 16));
    let mut inset = Camera::with_viewport(Rect::new(10.0, 12.0, 20.0, 16.0));
    (inset.background, inset.mask) = (GREEN, Some(Mask::texture(&veil.texture())));
    let inset = scene.add_camera(inset);
    let expected = on_ground(&laid(&veil.map(|_, own| ink(GREEN) * own.w), 10.0, 12.0));
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    let stamp = scene.put(Stamp::new(&veil.texture()), 0.0, 0.0).id();
    scene.camera_mut(inset)?.mask = Some(Mask::node(stamp));
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn masks_that_cannot_work_are_named(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let [sprite, one, other] =
        [RED, GREEN, BLUE].map(|color| scene.put_rect(Rect::new(4.0, 4.0, 9.0, 9.0), color).id());
    ensure!(scene.node_mut(sprite)?.set_mask(Mask::node(sprite)).is_err());
    scene.node_mut(sprite)?.set_mask(Mask::node(one))?;
    scene.detach(one)?;
    ensure!(matches!(screen.renderer.render(&mut scene), Err(RenderError::Plan(PlanError::MaskOffStage))));
    scene.attach(scene.root(), one)?;
    scene.node_mut(one)?.set_mask(Mask::node(other))?;
    scene.node_mut(other)?.set_mask(Mask::node(one))?;
    ensure!(matches!(screen.renderer.render(&mut scene), Err(RenderError::Plan(PlanError::MaskCycle))));
    Ok(())
}

async fn an_upright_clip_costs_no_pass(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(40, 40));
    let outer = scene.add(Container).set_position(3.0, 2.0).set_clip(Rect::new(5.0, 4.0, 30.0, 20.0)).id();
    let sprite = scene
        .add_to(outer, Sprite::new(&art.texture()))?
        .set_origin(0.0, 0.0)
        .set_clip(Rect::new(0.0, 10.0, 20.0, 40.0))
        .id();
    scene.node_mut(sprite)?.set_blend_mode(BlendMode::Screen);
    scene.put_rect(Rect::new(40.0, 40.0, 4.0, 4.0), RED);
    let expected = laid(&art, 3.0, 2.0)
        .map(|point, own| {
            if Rect::new(8.0, 12.0, 15.0, 14.0).contains(point) {
                own + ink(GROUND) * (1.0 - own)
            } else {
                ink(GROUND)
            }
        })
        .with_rect(Rect::new(40.0, 40.0, 4.0, 4.0), ink(RED));
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    ensure!(screen.renderer.stats().passes == 1);
    Ok(())
}

async fn a_clip_turns_with_its_node(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, clip) =
        (Screen::new(backend, GROUND).await?, Scene::new(), Rect::new(-12.0, -6.0, 24.0, 12.0));
    let group =
        scene.add(Container).set_position(24.0, 24.0).set_rotation(0.5).set_alpha(0.5).set_clip(clip).id();
    scene.add_to(group, Sprite::new(&art::solid(40, 40, GREEN).texture()))?;
    let expected = Picture::blank(GROUND).map(|point, ground| {
        let inside = (clip.max - DVec2::from_angle(-0.5).rotate(point - MIDDLE).abs() + 0.5)
            .clamp(DVec2::ZERO, DVec2::ONE);
        over(ink(GREEN) * 0.5 * inside.element_product() as f32, ground)
    });
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn a_cache_shows_what_it_holds(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, GROUND).await?;
    screen.renderer.resize(SIDE, SIDE, 2.0)?;
    let mut scenes = [Scene::new(), Scene::new()];
    let mut nodes = Vec::new();
    for (scene, is_cached) in scenes.iter_mut().zip([false, true]) {
        let group = scene.add(Container).set_position(8.0, 7.0).set_isolated(true).set_cached(is_cached).id();
        scene.add_to(group, Sprite::new(&art::mosaic(16, 12).texture().with_resolution(2.0)?))?;
        let shadow = DropShadow { offset: dvec2(2.0, 3.0), sigma: 1.0, ..DropShadow::default() };
        nodes.push((
            group,
            scene
                .add_to(group, Sprite::new(&art::veil(6, 6).texture()))?
                .set_position(4.0, 3.0)
                .add_filter(shadow)
                .id(),
        ));
    }
    type Edit = fn(&mut Scene, NodeId<Container>, NodeId<Sprite>) -> Result<()>;
    let edits: [(Edit, bool); 7] = [
        (|_, _, _| Ok(()), true),
        (|scene, group, _| Ok(_ = scene.node_mut(group)?.translate(1.5, 2.0).set_alpha(0.7)), false),
        (|scene, _, child| Ok(_ = scene.node_mut(child)?.translate(-5.0, 1.0)), true),
        (|scene, _, child| Ok(_ = scene.node_mut(child)?.filters_mut().pop()), true),
        (|scene, group, _| Ok(_ = scene.node_mut(group)?.set_tint(GREEN)), false),
        (|scene, _, child| Ok(scene.destroy(child)?), true),
        (|scene, group, _| Ok(_ = scene.node_mut(group)?.set_scale(2.0, 2.0)), true),
    ];
    for (index, (edit, repaints)) in edits.into_iter().enumerate() {
        for (scene, &(group, child)) in scenes.iter_mut().zip(&nodes) {
            edit(scene, group, child)?;
        }
        let expected = screen.show(&mut scenes[0]).await?;
        screen
            .show(&mut scenes[1])
            .await?
            .matches(&expected, FILTERED)
            .context(format!("after edit {index}"))?;
        let passes = &screen.renderer.last_plan().passes;
        ensure!(passes.iter().any(|pass| pass.label == "painting") == repaints, "after edit {index}");
    }
    screen.lose_device().await?;
    let expected = screen.show(&mut scenes[0]).await?;
    screen.show(&mut scenes[1]).await?.matches(&expected, FILTERED).context("on a new device")
}

async fn a_cache_follows_textures_clocks_and_cameras(backend: Backend) -> Result<()> {
    let mut screens = [Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?];
    for case in 0..12 {
        let mut pictures = Vec::new();
        for (screen, is_cached) in screens.iter_mut().zip([false, true]) {
            let (mut scene, art, paint) =
                (Scene::new(), art::mosaic(20, 20).texture(), Texture::render_target(9, 9)?);
            let group = scene.add(Container).set_position(20.0, 20.0).set_cached(is_cached).id();
            let sprite = scene.add_to(group, Sprite::new(&art))?.id();
            scene.add_to(group, Sprite::new(&paint))?.set_position(0.5, 0.5);
            let outsider = scene.put_rect(Rect::new(8.0, 8.0, 14.0, 14.0), RED).id();
            match case {
                2 => _ = scene.node_mut(sprite)?.set_mask(Mask::node(outsider))?,
                3 => _ = scene.node_mut(sprite)?.set_scroll_factor(0.0, 0.0),
                6 => _ = scene.node_mut(sprite)?.add_filter(ColorMatrix::default().negative()),
                7 => {
                    _ = scene
                        .node_mut(sprite)?
                        .add_filter(Blend { amount: 0.5, ..Blend::default() })
                        .set_filter_area(Rect::new(-16.0, -16.0, 40.0, 30.0))
                }
                8 => _ = scene.node_mut(sprite)?.set_texture(&art.with_sampling(Sampling::Nearest)),
                9 => scene.main_camera_mut().snap_to_pixels = true,
                10 => _ = scene.node_mut(sprite)?.screen_filters_mut().add(Vignette::default()),
                11 => {
                    let camera = scene.add_camera(Camera::with_target(&paint)?);
                    scene.camera_mut(camera)?.scroll = DVec2::splat(6.0);
                }
                5 => {
                    _ = scene.add_to(
                        group,
                        Emitter::new([&art], EmitterConfig { rate: 9.0, ..Default::default() })?,
                    )?
                }
                _ => {}
            }
            screen.show(&mut scene).await?;
            match case {
                0 => art.update(2, 2, art::solid(5, 5, RED).image())?,
                1 => _ = scene.paint(&paint)?.fill(BLUE, None),
                3 => scene.main_camera_mut().scroll.x = 4.0,
                4 => _ = scene.node_mut(outsider)?.set_layer(group)?,
                6 => _ = scene.node_mut(group)?.set_tint(GREEN),
                8 | 9 => _ = scene.node_mut(group)?.translate(0.4, 0.0),
                _ => _ = scene.node_mut(outsider)?.translate(5.0, 3.0),
            }
            scene.advance(0.3);
            pictures.push(screen.show(&mut scene).await?);
        }
        pictures[1].matches(&pictures[0], ROUNDING).context(format!("in case {case}"))?;
    }
    Ok(())
}

async fn a_turned_clip_keeps_its_node_s_mode(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let group = scene.add(Container).set_position(24.0, 24.0).set_rotation(0.3).id();
    let veil = art::veil(14, 14).texture();
    scene.add_to(group, Sprite::new(&veil))?.set_position(5.0, 3.0);
    scene.add_to(group, Sprite::new(&veil))?.add_filter(ColorMatrix::default().sepia());
    for mode in BLEND_MODES {
        scene.node_mut(group)?.set_blend_mode(mode).set_clip(None);
        let expected = screen.show(&mut scene).await?;
        scene.node_mut(group)?.set_clip(Rect::new(-20.0, -20.0, 40.0, 40.0));
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn a_texture_mask_snaps_with_its_sprite(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    scene.main_camera_mut().snap_to_pixels = true;
    let mask = Mask::texture(&art::checker(20, 20).texture()).by_luminance();
    let sprite = scene.put(Sprite::new(&art::mosaic(20, 20).texture()), 10.0, 9.0).set_mask(mask)?.id();
    let expected = screen.show(&mut scene).await?;
    scene.node_mut(sprite)?.translate(0.4, -0.3);
    screen.show(&mut scene).await?.matches(&expected, EXACT)
}
