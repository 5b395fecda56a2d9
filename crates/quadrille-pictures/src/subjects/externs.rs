//! Nodes that a program's own GPU code draws.

use std::sync::{Arc, Mutex};

use glam::UVec2;
use quadrille::Content;

use crate::prelude::*;
use crate::stranger::{self, Triangle};
use crate::zoo::{GROUND, zoo};

register![
    it_is_upright_premultiplied_and_in_order,
    it_takes_effects_cameras_and_targets_as_a_sprite_does,
    each_frame_starts_clear_and_is_shown_at_once,
    it_is_painted_even_off_stage,
    its_target_has_the_pixels_that_it_covers,
    it_runs_once_and_only_when_it_is_seen,
    antialiasing_smooths_edges,
    a_mess_disturbs_nothing,
    it_may_edit_the_scene,
    it_is_told_of_a_new_device,
];

const SIZE: f64 = 16.0;
const VEIL: Vec4 = Vec4::new(0.0, 0.4, 0.0, 0.4);

fn rectangle([left, top, right, bottom]: [f32; 4], depth: f32, color: Vec4) -> [Triangle; 2] {
    [[left, top], [right, bottom]].map(|corner| ([corner, [right, top], [left, bottom]], depth, color))
}

/// A red top left, which hides part of a later blue top half, and a translucent bottom right.
fn draw_flag(frame: &mut ExternFrame<'_>) {
    let parts = [
        rectangle([-1.0, 1.0, 0.0, 0.0], 0.2, ink(RED)),
        rectangle([-1.0, 1.0, 1.0, 0.0], 0.6, ink(BLUE)),
        rectangle([0.0, 0.0, 1.0, -1.0], 0.4, VEIL),
    ];
    stranger::draw(frame, parts.as_flattened());
}

fn flag_art() -> Picture {
    let quarters = [[ink(RED), ink(BLUE)], [Vec4::ZERO, VEIL]];
    Picture::from_fn(UVec2::splat(SIZE as u32), |point| {
        quarters[usize::from(point.y > SIZE / 2.0)][usize::from(point.x > SIZE / 2.0)]
    })
}

fn flag() -> Extern {
    Extern::new(SIZE, SIZE, GpuCode::new(draw_flag))
}

/// The size of each call, and whether its device was new.
type Calls = Arc<Mutex<Vec<(u32, u32, bool)>>>;

fn watched(width: f64, height: f64) -> (Extern, Calls) {
    let calls = Calls::default();
    let log = calls.clone();
    let code = GpuCode::new(move |frame| {
        log.lock().unwrap().push((frame.width, frame.height, frame.is_new_device));
        draw_flag(frame);
    });
    (Extern::new(width, height, code), calls)
}

fn sizes_since(calls: &Calls) -> Vec<(u32, u32)> {
    calls.lock().unwrap().drain(..).map(|(width, height, _)| (width, height)).collect()
}

async fn it_is_upright_premultiplied_and_in_order(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (under, above) = (Rect::new(0.0, 14.0, 40.0, 8.0), Rect::new(14.0, 0.0, 8.0, 40.0));
    scene.put_rect(under, MAGENTA);
    scene.put(flag(), 10.0, 10.0);
    scene.put_rect(above, Color::WHITE);
    let expected = Picture::blank(GROUND)
        .with_rect(under, ink(MAGENTA))
        .with_copy(&flag_art(), 10.0, 10.0)
        .with_rect(above, Vec4::ONE);
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)
}

async fn it_takes_effects_cameras_and_targets_as_a_sprite_does(backend: Backend) -> Result<()> {
    type Case = fn(&mut Scene, NodeId<quadrille::AnyPicture>) -> Result<()>;
    let cases: [(&str, Case); 8] = [
        ("looks", |scene, node| {
            scene.node_mut(node)?.set_alpha(0.6).set_tint(Color::hex(0xff80c0)).set_flip(true, false);
            Ok(())
        }),
        ("turned", |scene, node| Ok(_ = scene.node_mut(node)?.set_rotation(0.4))),
        ("filters", |scene, node| {
            scene.node_mut(node)?.add_filter(ColorMatrix::default().sepia()).add_filter(Blur::default());
            Ok(())
        }),
        ("masked", |scene, node| {
            let window = scene.put_rect(Rect::new(14.0, 0.0, 8.0, 40.0), RED).id();
            Ok(_ = scene.node_mut(node)?.set_mask(Mask::node(window))?)
        }),
        ("a mask", |scene, node| {
            Ok(_ = scene.put_rect(Rect::new(0.0, 0.0, 40.0, 40.0), GREEN).set_mask(Mask::node(node))?)
        }),
        ("cameras", |scene, _| {
            let mut second = Camera::with_viewport(Rect::new(20.0, 20.0, 28.0, 28.0));
            second.filters.add(ColorMatrix::default().sepia());
            Ok(_ = scene.add_camera(second))
        }),
        ("a target", |scene, _| scene.pass_through(&Texture::render_target(SIDE, SIDE)?).map(drop)),
        ("cached", |scene, node| {
            let holder = scene.add(Container).set_cached(true).id();
            Ok(scene.attach(holder, node)?)
        }),
    ];
    let mut screen = Screen::new(backend, GROUND).await?;
    for (name, arrange) in cases {
        let (mut with_extern, mut with_sprite) = (Scene::new(), Scene::new());
        let nodes = [
            with_extern.put(flag(), 10.0, 10.0).id().any(),
            with_sprite.put(Sprite::new(&flag_art().texture()), 10.0, 10.0).id().any(),
        ];
        for (scene, node) in [&mut with_extern, &mut with_sprite].into_iter().zip(nodes) {
            let node = scene.cast(node)?;
            arrange(scene, node)?;
        }
        let expected = screen.show(&mut with_sprite).await?;
        screen.show(&mut with_extern).await?.matches(&expected, ROUNDING).context(name)?;
    }
    Ok(())
}

/// The compositor keeps pictures that have not changed, and so does a cache.
async fn each_frame_starts_clear_and_is_shown_at_once(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let mut left = -1.0;
    let code = GpuCode::new(move |frame| {
        stranger::draw(frame, &rectangle([left, 1.0, left + 0.5, -1.0], 0.5, ink(RED)));
        left += 0.25;
    });
    let holder = scene.add(Container).set_cached(true).id();
    scene.add_to(holder, Extern::new(SIZE, SIZE, code))?.set_origin(0.0, 0.0).set_isolated(true);
    for step in 0..6 {
        let stripe = Rect::new(f64::from(step) * 2.0, 0.0, 4.0, SIZE);
        let expected = Picture::blank(GROUND).with_rect(stripe, ink(RED));
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("frame {step}"))?;
    }
    Ok(())
}

async fn it_is_painted_even_off_stage(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let target = Texture::render_target(SIDE, SIDE)?.with_resolution(2.0)?;
    let node = scene.create(Extern::new(SIZE / 2.0, SIZE / 2.0, GpuCode::new(draw_flag))).id();
    scene.paint(&target)?.draw(node, Placing::at(10.0, 10.0))?;
    screen.renderer.flush_paint(&mut scene)?;
    let painted = Picture::from(&screen.renderer.read_texture(&target)?.await?);
    painted.matches(&Picture::blank(Color::TRANSPARENT).with_copy(&flag_art(), 12.0, 12.0), ROUNDING)
}

async fn its_target_has_the_pixels_that_it_covers(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (content, calls) = watched(4.0, 4.0);
    let node = scene.put(content, 2.0, 2.0).set_scale(2.0, 2.0).id();
    screen.renderer.resize(SIDE, SIDE, 2.0)?;
    let expected = Picture::blank(GROUND).with_copy(&flag_art(), 4.0, 4.0);
    screen.show(&mut scene).await?.matches(&expected, ROUNDING)?;
    ensure!(sizes_since(&calls) == [(16, 16)]);

    // A zoom makes few targets, and ends with an exact one.
    for step in 1..=52 {
        scene.node_mut(node)?.settings_mut().size = DVec2::splat(4.0 + f64::from(step.min(40)) * 0.4);
        screen.renderer.render(&mut scene)?;
    }
    let mut sizes = sizes_since(&calls);
    sizes.dedup();
    ensure!(sizes.len() < 10 && sizes.last() == Some(&(80, 80)), "{sizes:?}");

    scene.node_mut(node)?.settings_mut().resolution = Some(0.5);
    screen.renderer.render(&mut scene)?;
    ensure!(sizes_since(&calls) == [(10, 10)]);

    let mut vast = scene.node_mut(node)?;
    (vast.settings_mut().size, vast.settings_mut().resolution) = (dvec2(1e9, 1e6), None);
    screen.renderer.render(&mut scene)?;
    ensure!(sizes_since(&calls) == [(4096, 4)]);

    for nonsense in [f64::NAN, f64::INFINITY, -3.0, 0.0] {
        scene.node_mut(node)?.settings_mut().size = dvec2(nonsense, 4.0);
        scene.put(watched(nonsense, nonsense).0, 0.0, 0.0).settings_mut().resolution = Some(nonsense);
        screen.renderer.render(&mut scene)?;
    }
    Ok(())
}

async fn it_runs_once_and_only_when_it_is_seen(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (content, calls) = watched(SIZE, SIZE);
    let node = scene.put(content, 0.0, 0.0).id();
    scene.add_camera(Camera::with_viewport(Rect::new(20.0, 20.0, 20.0, 20.0)));
    let mut count = |scene: &mut Scene| screen.renderer.render(scene).map(|_| sizes_since(&calls).len());
    ensure!([count(&mut scene)?, count(&mut scene)?] == [1, 1]);
    scene.node_mut(node)?.set_visible(false);
    ensure!(count(&mut scene)? == 0, "hidden");
    scene.node_mut(node)?.set_visible(true).set_position(1e5, 0.0);
    ensure!(count(&mut scene)? == 0, "far away");
    scene.node_mut(node)?.set_position(0.0, 0.0);
    ensure!(count(&mut scene)? == 1, "back");
    scene.node_mut(node)?.set_texture(&Texture::white());
    ensure!(count(&mut scene)? == 0, "given another texture");
    ensure!(matches!(scene.node(node)?.content(), Content::Extern(_)));
    Ok(())
}

async fn antialiasing_smooths_edges(backend: Backend) -> Result<()> {
    let mut screen = Screen::transparent(backend).await?;
    for antialias in [false, true] {
        let wedge = [([[-1.0, 1.0], [1.0, 1.0], [-1.0, -0.3]], 0.5, ink(RED))];
        let (code, mut scene) = (GpuCode::new(move |frame| stranger::draw(frame, &wedge)), Scene::new());
        scene.put(Extern::new(SIZE, SIZE, if antialias { code.antialiased() } else { code }), 0.0, 0.0);
        let picture = screen.show(&mut scene).await?;
        let partial = picture.pixels().filter(|(_, color)| color.w > 0.1 && color.w < 0.9).count();
        ensure!(if antialias { partial > 10 } else { partial == 0 }, "{partial} pixels are partly covered");
        ensure!(picture.at(dvec2(12.0, 0.0)) == ink(RED) && picture.at(dvec2(1.0, 14.0)) == Vec4::ZERO);
    }
    Ok(())
}

/// Neither the renderer, nor the next extern, nor the next frame's uploads.
async fn a_mess_disturbs_nothing(backend: Backend) -> Result<()> {
    let mut pictures = Vec::new();
    for is_messy in [false, true] {
        let (mut screen, mut scene) = (Screen::transparent(backend).await?, zoo(DVec2::ZERO)?);
        for x in [0.0, 20.0] {
            let code = GpuCode::new(move |frame| {
                draw_flag(frame);
                if let (true, ExternTarget::Gl(target)) = (is_messy, &frame.target) {
                    stranger::make_a_mess(target);
                }
            });
            scene.put(Extern::new(SIZE, SIZE, if x > 0.0 { code.antialiased() } else { code }), x, 0.0);
        }
        pictures.push(screen.show(&mut scene).await?);
        scene.put(Sprite::new(&art::mosaic(9, 7).texture()), 30.0, 30.0).add_filter(Blur::default());
        pictures.push(screen.show(&mut scene).await?);
    }
    pictures[2].matches(&pictures[0], EXACT).context("the first frame")?;
    pictures[3].matches(&pictures[1], EXACT).context("the second frame")
}

async fn it_may_edit_the_scene(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let holder = scene.add(Container).id();
    for x in [0.0, 20.0] {
        let code = GpuCode::new(move |frame| {
            draw_flag(frame);
            _ = frame.scene.destroy(holder);
            frame.scene.put(Sprite::new(&art::letter_f().texture()), x, 24.0);
        });
        scene.add_to(holder, Extern::new(SIZE, SIZE, code))?.set_origin(0.0, 0.0).set_position(x, 0.0);
    }
    let pair = |art: &Picture, y| Picture::blank(GROUND).with_copy(art, 0.0, y).with_copy(art, 20.0, y);
    screen.show(&mut scene).await?.matches(&pair(&flag_art(), 0.0), ROUNDING)?;
    screen.show(&mut scene).await?.matches(&pair(&art::letter_f(), 24.0), ROUNDING)
}

async fn it_is_told_of_a_new_device(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let (content, calls) = watched(SIZE, SIZE);
    scene.put(content, 10.0, 10.0);
    let expected = Picture::blank(GROUND).with_copy(&flag_art(), 10.0, 10.0);
    for frame in 0..4 {
        if frame == 2 {
            screen.lose_device().await?;
        }
        screen.show(&mut scene).await?.matches(&expected, ROUNDING).context(format!("frame {frame}"))?;
    }
    let news: Vec<_> = calls.lock().unwrap().iter().map(|call| call.2).collect();
    ensure!(news == [true, false, true, false], "{news:?}");
    Ok(())
}
