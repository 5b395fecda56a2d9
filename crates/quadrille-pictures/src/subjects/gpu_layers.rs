//! A GPU layer draws what sprites would, placed where the CPU says that its members are.

use fastrand::Rng;
use quadrille::Reel;

use crate::prelude::*;

register![
    every_ease_matches_the_cpu_on_a_new_clock_and_an_old_one,
    a_wheel_and_an_animation_keep_time_for_thirty_days,
    a_layer_equals_its_sprites,
    ambient_colour_is_added_within_coverage,
    a_tint_can_fade_away,
    a_crowd_keeps_its_order_while_it_is_scrolled_and_edited,
    a_layer_survives_targets_distance_and_a_lost_device,
];

const THIRTY_DAYS: f64 = 30.0 * 86_400.0;

fn dot() -> Texture {
    art::solid(1, 1, Color::WHITE).texture()
}

/// Each member is put back by as much as its track should move it, so they line up only if the GPU agrees
/// to within a 4,000th of the way.
async fn every_ease_matches_the_cpu_on_a_new_clock_and_an_old_one(backend: Backend) -> Result<()> {
    const WAY: f64 = 2000.0;
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let curved =
        Curve::ALL.into_iter().flat_map(|curve| [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)]);
    let eases: Vec<_> = curved.chain([Ease::Linear, Ease::Steps(1), Ease::Steps(7)]).collect();
    let (cycles, dot) = ([Cycle::Yoyo, Cycle::Loop, Cycle::Once, Cycle::Accumulate], dot());
    let expected = art::paint(SIDE, SIDE, |x, y| {
        if x % 12 == 6 && (y as usize) < eases.len() { Color::WHITE } else { Color::BLACK }
    });
    for clock in [0.0, THIRTY_DAYS] {
        for step in 0..12 {
            let (time, speed) = (clock + f64::from(step) * 0.173, [1.0, 0.37, 2.903][step as usize % 3]);
            let mut layer = GpuLayer::new();
            for (row, &ease) in eases.iter().enumerate() {
                for (column, cycle) in cycles.into_iter().enumerate() {
                    // These two would have finished or left long ago.
                    let start = if matches!(cycle, Cycle::Once | Cycle::Accumulate) { clock } else { 0.0 };
                    let track = Track::new(Channel::X, 0.0, WAY, 1.37)
                        .with_ease(ease)
                        .with_cycle(cycle)
                        .with_delay(0.11);
                    let moved = track.value_at((time - start) * speed);
                    let position = dvec2(column as f64 * 12.0 + 6.5 - moved, row as f64 + 0.5).as_vec2();
                    let motion = Some(Motion::new([track])?);
                    layer.add(Member { position, motion, start, speed, ..Member::new(&dot) })?;
                }
            }
            let mut scene = Scene::new();
            scene.add(layer);
            scene.set_time(time);
            screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("at {time} s"))?;
        }
    }
    Ok(())
}

/// A scene with a sprite for each member, in a container that is returned.
fn as_sprites(layer: &GpuLayer, ids: &[MemberId], time: f64) -> Result<(Scene, NodeId)> {
    let mut scene = Scene::new();
    let parent = scene.add(Container).id();
    for &id in ids {
        let (member, pose) = (layer.get(id)?, layer.pose(id, time)?);
        let mut sprite = scene.add_to(parent, Sprite::new(pose.texture))?;
        sprite.set_position(pose.position.x, pose.position.y).set_scale(pose.scale.x, pose.scale.y);
        sprite.set_rotation(pose.rotation).set_skew(-pose.sway, 0.0).set_depth(member.depth.into());
        sprite.set_scroll_factor(member.scroll_factor.x, member.scroll_factor.y).set_alpha(pose.alpha);
        sprite
            .set_tint(Color::WHITE.mix(Color { a: 255, ..member.tint }, pose.tint))
            .set_tint_mode(member.tint_mode);
        sprite
            .set_second_tint(member.ambient)
            .set_corner_tints(member.corners.map(|corner| Color { a: 255, ..corner }));
        sprite.set_corner_alphas(member.corners.map(|corner| f64::from(corner.a) / 255.0));
        if let Some(origin) = member.origin {
            sprite.set_origin(origin.x.into(), origin.y.into());
        }
    }
    Ok((scene, parent.any()))
}

async fn a_wheel_and_an_animation_keep_time_for_thirty_days(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let frames = [art::letter_f().texture(), art::mosaic(6, 8).texture(), art::veil(6, 8).texture()];
    let animation = Animation::with_durations(frames.into_iter().zip([0.1, 0.3, 0.05]))?;
    let turning = Track::new(Channel::Rotation, 0.2, -1.9, 0.7).with_cycle(Cycle::Accumulate);
    let mut layer = GpuLayer::new();
    let mut ids = Vec::new();
    for (x, ease) in [(12.0, Ease::Linear), (36.0, Ease::Out(Curve::Back))] {
        let (position, motion) = (vec2(x, 24.0), Some(Motion::new([turning.with_ease(ease)])?));
        ids.push(layer.add(Member {
            position,
            motion,
            scale: Vec2::splat(2.0),
            ..Member::new(&animation)
        })?);
    }
    scene.add(layer.clone());
    // Every third of these falls exactly on the end of a frame.
    for time in (0..27).map(|step| THIRTY_DAYS + f64::from(step) / 60.0) {
        scene.set_time(time);
        let expected = screen.show(&mut as_sprites(&layer, &ids, time)?.0).await?;
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("at {time} s"))?;
    }
    Ok(())
}

fn random_motion(rng: &mut Rng, channels: &[Channel]) -> Result<Motion> {
    let track = |&channel: &Channel| {
        let reach = if matches!(channel, Channel::X | Channel::Y) { 30.0 } else { 0.8 };
        let [from, to] = [(); 2].map(|()| channel.rest() + (rng.f64() - 0.5) * reach);
        let ease = Ease::InOut(Curve::ALL[rng.u32(..11) as usize]);
        let cycle = [Cycle::Yoyo, Cycle::Loop, Cycle::Once][rng.u32(..3) as usize];
        Track::new(channel, from, to, 0.3 + rng.f64()).with_ease(ease).with_cycle(cycle).with_delay(rng.f64())
    };
    Ok(Motion::new(channels.iter().map(track).collect::<Vec<_>>())?)
}

/// The higher `level` is, the more of the shader's tiers it reaches.
fn random_member(rng: &mut Rng, reels: &[Reel], level: usize) -> Result<Member> {
    use Channel::*;
    let mut member = Member::new(reels[rng.u32(..reels.len() as u32) as usize].clone());
    member.position = vec2(rng.f32(), rng.f32()) * 50.0 - 25.0;
    member.scale = vec2(rng.f32() + 1.0, if rng.bool() { 1.0 } else { -1.5 });
    member.origin = rng.bool().then(|| vec2(rng.f32(), 1.0));
    member.depth = rng.i8(-1..2).into();
    member.scroll_factor = dvec2(rng.f64() * 2.0, 0.5);
    member.tint = Color::new(rng.u8(..), rng.u8(128..), 255, rng.u8(150..));
    (member.start, member.speed, member.strength) = (rng.f64() * 2.0, rng.f64() * 2.0, rng.f64() * 3.0 - 1.5);
    member.velocity = dvec2(rng.f64() - 0.5, rng.f64() - 0.5) * if rng.bool() { 8.0 } else { 0.0 };
    let channels: &[Channel] = match level {
        0 => &[X, X, Y, Alpha, Tint],
        1 => &[Y, Rotation, Sway, Tint, Frame],
        _ => &[X, ScaleX, ScaleY, Rotation, Alpha],
    };
    member.motion = match rng.u8(..5) {
        0 => None,
        1 => Some(Motion::new(Track::flight(dvec2(3.0, 20.0), 1.3))?),
        _ => Some(random_motion(rng, channels)?),
    };
    if level >= 2 {
        (member.rotation, member.scale.x) = (rng.f64() * 9.0, rng.f32() * 1.5);
    }
    if level == 3 {
        member.tint_mode = TINT_MODES[rng.u32(..8) as usize];
        member.corners = [Color::WHITE, GREEN, Color::WHITE.with_alpha(0.3), Color::hex(0x8080ff)];
        if matches!(member.tint_mode, TintMode::MultiplyTwo | TintMode::MultiplyAdd) {
            member.ambient = Color::hex(0x603010);
        }
    }
    Ok(member)
}

async fn a_layer_equals_its_sprites(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::hex(0x604020)).await?;
    let framed = |art: Picture| art.padded(1, 1, 8, 10);
    // This one is too wide to share a page, so the animation spans two bindings.
    let apart =
        framed(art::mosaic(6, 8)).padded(0, 0, 2100, 10).texture().frame(PixelRect::new(0, 0, 8, 10))?;
    let trimmed = art::mosaic(5, 4).padded(1, 3, 9, 8).packed(true, 3u32)?;
    let (letter, veil) = (framed(art::letter_f()).texture(), framed(art::veil(6, 8)).texture());
    let animation = Animation::new([letter.clone(), apart.clone(), veil.clone()], 3.0)?;
    let reels: [Reel; 5] = [letter.into(), veil.into(), animation.into(), apart.into(), trimmed.into()];

    for level in 0..4 {
        let (mut rng, mut scene, mut ids) = (Rng::with_seed(level as u64), Scene::new(), Vec::new());
        let (layer, reels) = (scene.add(GpuLayer::new()).id(), &reels[..(3 + level).min(5)]);
        for frame in 0..15 {
            let time = scene.clock().time() + scene.advance(0.23);
            let mut node = scene.node_mut(layer)?;
            let members = node.members_mut();
            ids.extend(
                members.extend([
                    random_member(&mut rng, reels, level)?,
                    random_member(&mut rng, reels, level)?,
                ])?,
            );
            let chosen = rng.u32(..ids.len() as u32) as usize;
            match frame % 3 {
                0 => members.set(ids[chosen], &random_member(&mut rng, reels, level)?)?,
                1 => members.remove(ids.remove(chosen))?,
                _ => members.edit(ids[chosen], |member| member.depth = 5.0 - frame as f32)?,
            }

            let (mut sprites, parent) = as_sprites(members, &ids, time)?;
            for (scene, node) in [(&mut scene, layer.any()), (&mut sprites, parent)] {
                let mut node = scene.node_mut(node)?;
                node.set_position(MIDDLE.x, MIDDLE.y)
                    .set_blend_mode(BLEND_MODES[frame / 3])
                    .set_scroll_factor(0.5, 1.0);
                node.set_rotation(if level > 0 && frame % 2 == 0 { 0.6 } else { 0.0 });
                node.set_alpha(if frame < 8 { 1.0 } else { 0.8 });
                let camera = scene.main_camera_mut();
                camera.scroll = dvec2(frame as f64 * 1.7 - 9.0, 7.0 - frame as f64);
                (camera.zoom, camera.rotation) =
                    [(1.0, 0.0), (1.3, 0.0), (0.8, 0.3)][frame % (level + 1).min(3)];
            }
            let expected = screen.show(&mut sprites).await?;
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, FILTERED)
                .context(format!("level {level}, frame {frame}"))?;
        }
    }
    Ok(())
}

async fn ambient_colour_is_added_within_coverage(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, BLUE).await?, art::veil(SIDE, SIDE));
    let (tint, ambient) = (Color::hex(0xffc080), Color::hex(0x906020));
    let (mut scene, mut layer) = (Scene::new(), GpuLayer::new());
    layer.add(Member { origin: Some(Vec2::ZERO), tint, ambient, ..Member::new(art.texture()) })?;
    scene.add(layer).set_alpha(0.8);
    let lit = |texel: Vec4| (texel * ink(tint) + texel.w * ink(ambient)).min(Vec4::splat(texel.w));
    screen.show(&mut scene).await?.matches(&art.map(|_, texel| over(lit(texel) * 0.8, ink(BLUE))), ROUNDING)
}

async fn a_tint_can_fade_away(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, BLUE).await?, art::mosaic(SIDE, SIDE));
    let (mut scene, mut layer) = (Scene::new(), GpuLayer::new());
    let motion = Some(Motion::new([Track::new(Channel::Tint, 1.0, 0.0, 1.0).with_cycle(Cycle::Once)])?);
    layer.add(Member {
        origin: Some(Vec2::ZERO),
        tint: RED,
        tint_mode: TintMode::Fill,
        motion,
        ..Member::new(art.texture())
    })?;
    scene.add(layer);
    for (time, share) in [(0.25, 0.75), (3.0, 0.0)] {
        scene.set_time(time);
        screen.show(&mut scene).await?.matches(&art.map(|_, texel| texel.lerp(ink(RED), share)), ROUNDING)?;
    }
    Ok(())
}

/// Enough members for a tree of bins and a roster with gaps. They are opaque, so any that is missing or out
/// of order shows.
async fn a_crowd_keeps_its_order_while_it_is_scrolled_and_edited(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut rng) =
        (Screen::new(backend, Color::BLACK).await?, Scene::new(), Rng::with_seed(3));
    let square = art::solid(2, 2, Color::WHITE).texture();
    let leap = Motion::new([Track::new(Channel::X, 0.0, 60.0, 1.0).with_ease(Ease::Steps(4))])?;
    let member = |rng: &mut Rng| Member {
        position: uvec2(rng.u32(..160), rng.u32(..100)).as_vec2(),
        tint: Color::hex(rng.u32(..)),
        scroll_factor: DVec2::splat(if rng.u8(..8) == 0 { 2.0 } else { 1.0 }),
        motion: (rng.u8(..4) == 0).then(|| leap.clone()),
        ..Member::new(&square)
    };
    let mut layer = GpuLayer::new();
    let mut ids = layer.extend((0..4000).map(|_| member(&mut rng)))?;
    let layer = scene.add(layer).id();
    for frame in 0..16 {
        let time = scene.clock().time() + scene.advance(0.11);
        let mut node = scene.node_mut(layer)?;
        let members = node.members_mut();
        for _ in 0..40 {
            let chosen = rng.u32(..ids.len() as u32) as usize;
            match rng.u32(..(frame / 3 + 1).min(4)) {
                0 => members.set(ids[chosen], &member(&mut rng))?,
                1 => ids.push(members.add(member(&mut rng))?),
                2 => members.remove(ids.remove(chosen))?,
                _ => members.edit(ids[chosen], |member| member.depth = rng.i8(-2..3).into())?,
            }
        }
        let mut sprites = as_sprites(members, &ids, time)?.0;
        for scene in [&mut scene, &mut sprites] {
            scene.main_camera_mut().scroll =
                dvec2((frame / 4 * 11 + frame / 2).into(), (frame / 4 * 5).into());
        }
        let expected = screen.show(&mut sprites).await?;
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("frame {frame}"))?;
    }
    Ok(())
}

async fn a_layer_survives_targets_distance_and_a_lost_device(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut layer) =
        (Screen::new(backend, BLUE).await?, Scene::new(), GpuLayer::new());
    let (art, mut rng) = ([art::veil(8, 8).padded(1, 1, 10, 10).texture().into()], Rng::with_seed(5));
    for _ in 0..12 {
        layer.add(Member { scroll_factor: DVec2::ONE, ..random_member(&mut rng, &art, 2)? })?;
    }
    let layer = scene.add(layer).set_position(MIDDLE.x, MIDDLE.y).id();
    scene.set_time(1.5);
    let expected = screen.show(&mut scene).await?;

    scene.node_mut(layer)?.translate(1e7, -1e7);
    scene.main_camera_mut().scroll = dvec2(1e7, -1e7);
    screen.show(&mut scene).await?.matches(&expected, ROUNDING).context("far away")?;
    screen.lose_device().await?;
    screen.show(&mut scene).await?.matches(&expected, ROUNDING).context("after a loss")?;
    let (camera, _) = scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
    scene.camera_mut(camera)?.scroll = dvec2(1e7, -1e7);
    screen.show(&mut scene).await?.matches(&expected, FILTERED).context("through a target")
}
