//! The filter that reads its picture back.

use std::sync::{Arc, Mutex};

use glam::uvec2;

use crate::host::next_task;
use crate::prelude::*;
use crate::zoo::{GROUND, zoo};

register![
    it_sees_the_filters_before_it_and_changes_nothing,
    regions_are_in_the_units_of_the_box,
    it_reads_what_a_mask_or_the_view_hides,
    a_camera_s_sampler_reads_its_picture,
    each_frame_s_sample_comes_in_order,
    samples_outlast_textures_that_take_turns,
    nonsense_and_a_lost_device_give_no_sample,
];

/// Has the GPU catch up, and collects its samples.
async fn collect(screen: &mut Screen) -> Result<()> {
    screen.renderer.finish()?.await?;
    // A browser takes a task or two to hand them over.
    for _ in 0..20 {
        screen.renderer.poll_samples();
        next_task().await;
    }
    Ok(())
}

async fn sample_of(sampler: &Sampler, screen: &mut Screen) -> Result<(IVec2, Picture)> {
    collect(screen).await?;
    let sample = sampler.take().context("no sample arrived")?;
    Ok((sample.origin, Picture::from(&sample.image)))
}

async fn it_sees_the_filters_before_it_and_changes_nothing(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::veil(12, 9));
    let sampler = Sampler::default();
    let node = scene.put(Sprite::new(&art.texture()), 7.0, 5.0).set_alpha(0.5).id();
    scene.node_mut(node)?.add_filter(ColorMatrix::default().shift_to_bgr()).add_filter(Blur::new(2.0));
    let without = screen.show(&mut scene).await?;
    scene.node_mut(node)?.filters_mut().insert(1, sampler.clone().into());
    screen.show(&mut scene).await?.matches(&without, ROUNDING)?;

    let (origin, picture) = sample_of(&sampler, &mut screen).await?;
    ensure!(origin == ivec2(7, 5), "it lies at {origin}");
    picture.matches(&art.map(|_, color| Vec4::new(color.z, color.y, color.x, color.w)), ROUNDING)?;

    scene.node_mut(node)?.filters_mut()[1].enabled = false;
    screen.show(&mut scene).await?.matches(&without, ROUNDING)?;
    ensure!(screen.renderer.last_plan().reads.is_empty(), "one that is off read");
    Ok(())
}

async fn regions_are_in_the_units_of_the_box(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::transparent(backend).await?, Scene::new(), art::mosaic(8, 8));
    screen.renderer.resize(SIDE, SIDE, 2.0)?;
    let point = Sampler::new(SampleRegion::Point(dvec2(5.2, 1.7)));
    let rect = Sampler::new(SampleRegion::Rect(Rect::new(-2.0, 3.0, 6.0, 4.0)));
    let mut node = scene.add(Sprite::new(&art.texture().with_sampling(Sampling::Nearest)));
    node.set_position(10.0, 12.0).add_filter(point.clone()).add_filter(rect.clone());
    let shown = screen.show(&mut scene).await?;

    let (origin, picture) = sample_of(&point, &mut screen).await?;
    ensure!((origin, picture.size()) == (ivec2(22, 19), DVec2::ONE), "{origin} {}", picture.size());
    picture.is_all(art.at(dvec2(5.0, 1.0)), EXACT)?;
    let (origin, picture) = sample_of(&rect, &mut screen).await?;
    ensure!(origin == ivec2(8, 22), "it lies at {origin}");
    picture.matches(&Picture::from_fn(uvec2(12, 8), |at| shown.at(at + origin.as_dvec2())), EXACT)
}

async fn it_reads_what_a_mask_or_the_view_hides(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(300, 6));
    let (sampler, window) = (Sampler::default(), scene.put_rect(Rect::new(0.0, 0.0, 9.0, 9.0), RED).id());
    let mut node = scene.put(Sprite::new(&art.texture()), -100.0, 6.0);
    node.set_mask(Mask::node(window))?.add_filter(sampler.clone());
    screen.renderer.render(&mut scene)?;
    sample_of(&sampler, &mut screen).await?.1.matches(&art, EXACT)
}

async fn a_camera_s_sampler_reads_its_picture(backend: Backend) -> Result<()> {
    for is_in_target in [false, true] {
        let (mut screen, mut scene) = (Screen::transparent(backend).await?, zoo(DVec2::ZERO)?);
        let camera = match is_in_target {
            true => scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?.0,
            false => scene.main_camera_id(),
        };
        let sampler = Sampler::default();
        scene.camera_mut(camera)?.filters.add(sampler.clone());
        let shown = screen.show(&mut scene).await?;
        sample_of(&sampler, &mut screen).await?.1.matches(&shown, ROUNDING)?;
    }
    Ok(())
}

/// Even while the compositor keeps its pictures and replays its work, and within a cached container.
async fn each_frame_s_sample_comes_in_order(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, GROUND).await?, Scene::new());
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let record = move |sample: Sample| log.lock().unwrap().extend(sample.image.pixel(0, 0));
    let (holder, node) = (
        scene.add(Container).set_cached(true).id(),
        scene.put_rect(Rect::new(2.0, 2.0, 4.0, 4.0), Color::WHITE).id(),
    );
    scene.node_mut(node)?.add_filter(Sampler::with_callback(SampleRegion::All, record));
    scene.attach(holder, node)?;
    let tints = [RED, GREEN, GREEN, GREEN, GREEN, GREEN, BLUE, RED];
    for pair in tints.chunks(2) {
        for &tint in pair {
            if scene.node(node)?.tint() != tint {
                scene.node_mut(node)?.set_tint(tint);
            }
            screen.renderer.render(&mut scene)?;
        }
        collect(&mut screen).await?;
    }
    let seen = seen.lock().unwrap();
    ensure!(*seen == tints, "{seen:?}");
    Ok(())
}

async fn samples_outlast_textures_that_take_turns(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(20, 20));
    screen.renderer.optimisations_mut().reuse_bytes = 0;
    let sampler = Sampler::default();
    let mut node = scene.put(Sprite::new(&art.texture()), 9.0, 9.0);
    node.add_filter(sampler.clone()).add_filter(Blur::new(1.0)).add_filter(Blur::new(1.0));
    screen.renderer.render(&mut scene)?;
    sample_of(&sampler, &mut screen).await?.1.matches(&art, EXACT)
}

async fn nonsense_and_a_lost_device_give_no_sample(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) = (Screen::new(backend, GROUND).await?, Scene::new(), art::mosaic(8, 8));
    let sampler = Sampler::default();
    let node = scene.put(Sprite::new(&art.texture()), 0.0, 0.0).add_filter(sampler.clone()).id();
    screen.renderer.render(&mut scene)?;
    screen.lose_device().await?;

    let expected = Picture::blank(GROUND).with_copy(&art, 0.0, 0.0);
    for far in [f64::NAN, f64::INFINITY, 1e30, 1e300, -5000.0] {
        let rect = SampleRegion::Rect(Rect::new(far, 0.0, 4.0, 4.0));
        for region in [SampleRegion::Point(DVec2::splat(far)), rect, SampleRegion::Rect(Rect::default())] {
            scene.node_mut(node)?.filters_mut().find::<Sampler>().context("it is gone")?.region = region;
            screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("{region:?}"))?;
            ensure!(screen.renderer.last_plan().reads.is_empty(), "{region:?} was read");
        }
    }
    ensure!(sampler.take().is_none());

    scene.node_mut(node)?.filters_mut()[0] = sampler.clone().into();
    screen.renderer.render(&mut scene)?;
    sample_of(&sampler, &mut screen).await?.1.matches(&art, EXACT)
}
