//! An emitter draws what sprites would, placed where the CPU says that its particles are, by either route.

use quadrille::{Interpolation, Particle, ParticleOrder, Playing};

use crate::prelude::*;

register![
    emitters_equal_their_sprites,
    the_two_routes_agree,
    shrunken_particles_do_not_shimmer,
    animations_play_by_age,
    many_emitters_keep_their_order_among_sprites,
    a_large_emitter_keeps_up_as_it_turns_over,
    particles_survive_edits_age_distance_targets_and_a_lost_device,
];

/// Half floats and sampled curves put a particle's edge up to a fiftieth of a pixel from the CPU's.
const SAMPLED: f32 = 8.0;

/// With clear borders, so that nothing hangs on which side of a pixel an edge falls.
fn textures() -> [Texture; 2] {
    [art::letter_f(), art::veil(6, 8)].map(|art| art.padded(1, 1, 8, 10).texture())
}

fn fountain() -> EmitterConfig {
    EmitterConfig {
        seed: Some(1),
        rate: 14.0,
        lifespan: (0.5..1.0).into(),
        speed: (10.0..30.0).into(),
        gravity_y: 25.0,
        ..Default::default()
    }
}

/// Between them they reach every tier of the shader.
fn configs() -> Vec<EmitterConfig> {
    let curvy = Value::Keys {
        keys: vec![0.0, 12.0, -8.0, 4.0],
        interpolation: Interpolation::CatmullRom,
        ease: Ease::Linear,
    };
    vec![
        EmitterConfig {
            alpha: Value::tween(1.5, 0.0..0.3),
            tint: Tint::Pick(vec![RED, GREEN, Color::WHITE]),
            ..fountain()
        },
        EmitterConfig {
            scale: Value::tween(1.0..2.0, 0.9),
            delay: (0.0..0.3).into(),
            hold: 0.2.into(),
            ..fountain()
        },
        EmitterConfig {
            rotation: Value::eased(0.0..1.0, -3.0..3.0, Ease::Out(Curve::Cubic)),
            scale_y: Some(Value::keys([1.0, 2.0, 1.0])),
            acceleration_x: (-20.0..20.0).into(),
            drag: 2.0,
            hold: 0.3.into(),
            order: ParticleOrder::Oldest,
            ..fountain()
        },
        EmitterConfig {
            x: curvy,
            y: Value::eased(0.0, -9.0, Ease::In(Curve::Back)),
            order: ParticleOrder::Y,
            ..fountain()
        },
        EmitterConfig {
            align: true,
            rotation: 0.4.into(),
            colors: vec![Color::WHITE, RED, BLUE.with_alpha(0.2)],
            ..fountain()
        },
        EmitterConfig { tint_mode: TintMode::Screen, tint: Color::hex(0x2060a0).into(), ..fountain() },
    ]
}

/// Walls that nothing reaches have a configuration simulated.
fn simulated(config: EmitterConfig) -> EmitterConfig {
    EmitterConfig { bounds: Bounds { bottom: Some(1e6), ..Default::default() }, ..config }
}

/// Adds a container with a sprite for each particle.
fn add_sprites(
    scene: &mut Scene,
    emitter: &Emitter,
    texture_of: &dyn Fn(&Particle) -> Texture,
) -> Result<NodeId> {
    let (parent, config) = (scene.add(Container).id(), emitter.config());
    for particle in emitter.particles().filter(|particle| particle.age >= -1e-6) {
        let Particle { position, velocity, scale, .. } = particle;
        let mut sprite = scene.add_to(parent, Sprite::new(&texture_of(&particle)))?;
        sprite.set_position(position.x, position.y).set_scale(scale.x, scale.y);
        sprite.set_rotation(particle.rotation + if config.align { velocity.to_angle() } else { 0.0 });
        let color = config.colors.len().checked_sub(1).map_or(particle.tint, |last| {
            let place = particle.age.max(0.0) / particle.lifespan * last as f64;
            config.colors[place as usize].mix(config.colors[place as usize + 1], place.fract())
        });
        sprite.set_tint(Color { a: 255, ..color }).set_tint_mode(config.tint_mode);
        sprite.set_alpha(particle.alpha.min(1.0) * f64::from(color.a) / 255.0).set_depth(
            match config.order {
                ParticleOrder::Newest => 0.0,
                ParticleOrder::Oldest => -(particle.number as f64),
                ParticleOrder::Y => position.y,
                ParticleOrder::Depth => particle.depth,
            },
        );
    }
    Ok(parent.any())
}

fn still(emitter: &Emitter) -> impl Fn(&Particle) -> Texture {
    |particle| emitter.reels()[particle.reel].textures()[0].clone()
}

/// A picture of sprites in place of an emitter that is at the middle of the screen.
async fn show_as_sprites(
    screen: &mut Screen,
    emitter: &Emitter,
    texture_of: &dyn Fn(&Particle) -> Texture,
) -> Result<Picture> {
    let mut sprites = Scene::new();
    let parent = add_sprites(&mut sprites, emitter, texture_of)?;
    sprites.node_mut(parent)?.set_position(MIDDLE.x, MIDDLE.y);
    screen.show(&mut sprites).await
}

async fn emitters_equal_their_sprites(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::hex(0x604020)).await?;
    let bouncing = EmitterConfig {
        bounds: Bounds { left: Some(-8.0), bottom: Some(6.0), ..Default::default() },
        bounce: 0.7.into(),
        wells: vec![Well { x: 5.0, y: -5.0, strength: 90.0, radius: 6.0 }],
        death_zones: vec![Zone::Circle { x: 12.0, y: 0.0, radius: 6.0 }.into()],
        ..configs().remove(4)
    };
    let all = configs().into_iter().chain(configs().into_iter().map(simulated)).chain([bouncing]);
    for (index, config) in all.enumerate() {
        let mut scene = Scene::new();
        let node = scene.add(Emitter::new(textures(), config)?).id();
        for (frame, blend) in BLEND_MODES.into_iter().enumerate() {
            scene.advance(0.317);
            let (mut sprites, emitter) = (Scene::new(), scene.node(node)?.emitter());
            let parent = add_sprites(&mut sprites, emitter, &still(emitter))?;
            for (scene, node) in [(&mut scene, node.any()), (&mut sprites, parent)] {
                let mut node = scene.node_mut(node)?;
                node.set_position(MIDDLE.x, MIDDLE.y)
                    .set_blend_mode(blend)
                    .set_alpha(1.0 - frame as f64 / 10.0);
                node.set_rotation(if frame == 3 { 0.5 } else { 0.0 });
                scene.main_camera_mut().zoom = if frame == 2 { 1.4 } else { 1.0 };
            }
            let expected = screen.show(&mut sprites).await?;
            screen
                .show(&mut scene)
                .await?
                .matches(&expected, SAMPLED)
                .context(format!("emitter {index}, frame {frame}"))?;
        }
    }
    Ok(())
}

async fn the_two_routes_agree(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::hex(0x604020)).await?;
    for (index, config) in configs().into_iter().enumerate() {
        let mut pictures = Vec::new();
        for (config, frames) in [(config.clone(), 1), (simulated(config), 23)] {
            let mut scene = Scene::new();
            scene.add(Emitter::new(textures(), config)?).set_position(MIDDLE.x, MIDDLE.y);
            (0..frames).for_each(|_| _ = scene.advance(1.41 / f64::from(frames)));
            pictures.push(screen.show(&mut scene).await?);
        }
        pictures[1].matches(&pictures[0], FILTERED).context(format!("emitter {index}"))?;
    }
    Ok(())
}

/// Where a sprite reads one level alone, a particle is the same. Between those it is still an average.
async fn shrunken_particles_do_not_shimmer(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, RED).await?;
    let (checker, veil) = (art::checker(128, 128).texture(), art::veil(64, 64).texture());
    for rotation in [0.0, 0.5] {
        let shrunken = |texture: &Texture, scale: f64| -> Result<(Scene, NodeId<Emitter>)> {
            let (mut scene, config) = (
                Scene::new(),
                EmitterConfig { scale: scale.into(), rotation: rotation.into(), ..Default::default() },
            );
            let node = scene.add(Emitter::new([texture], config)?).set_position(MIDDLE.x, MIDDLE.y).id();
            Ok((scene, node))
        };
        for scale in [0.63, 0.37, 0.21, 0.09] {
            let picture = screen.show(&mut shrunken(&checker, scale)?.0).await?;
            let mut inside = picture.pixels().filter(|(point, _)| point.distance(MIDDLE) < 60.0 * scale);
            ensure!(
                inside.all(|(_, color)| color.abs_diff_eq(Vec4::splat(0.5).with_w(1.0), 0.01)),
                "not grey at {scale}"
            );
        }
        for scale in [0.9, 0.47, 0.24] {
            let (mut scene, node) = shrunken(&veil, scale)?;
            let (picture, emitter) = (screen.show(&mut scene).await?, scene.node(node)?.emitter());
            picture
                .matches(&show_as_sprites(&mut screen, emitter, &still(emitter)).await?, FILTERED)
                .context(format!("at {scale}"))?;
        }
    }
    Ok(())
}

async fn animations_play_by_age(backend: Backend) -> Result<()> {
    let (mut screen, [letter, veil]) = (Screen::new(backend, Color::BLACK).await?, textures());
    // This one is too wide to share a page with the others.
    let apart = art::mosaic(6, 8).padded(1, 1, 2100, 10).texture().frame(PixelRect::new(0, 0, 8, 10))?;
    let frames = [letter, apart, veil];
    let animation = Animation::with_durations(frames.clone().into_iter().zip([0.05, 0.25, 0.1]))?;
    for playing in [Playing::Loop, Playing::Once, Playing::Life] {
        let mut scene = Scene::new();
        let node = scene
            .add(Emitter::new([&animation], EmitterConfig { playing, ..fountain() })?)
            .set_position(MIDDLE.x, MIDDLE.y)
            .id();
        scene.advance(1.237);
        let frame_of = |particle: &Particle| {
            let seconds = match playing {
                Playing::Loop => particle.age % 0.4,
                Playing::Once => particle.age,
                Playing::Life => particle.age / particle.lifespan * 0.4,
            };
            frames[usize::from(seconds >= 0.05) + usize::from(seconds >= 0.3)].clone()
        };
        let expected = show_as_sprites(&mut screen, scene.node(node)?.emitter(), &frame_of).await?;
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("{playing:?}"))?;
    }
    Ok(())
}

/// They come into view and leave it, are hidden and destroyed, and sprites stand between some of them.
async fn many_emitters_keep_their_order_among_sprites(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, mut nodes) =
        (Screen::new(backend, Color::BLACK).await?, Scene::new(), Vec::new());
    let post = art::mosaic(4, 30).texture();
    for index in 0..18 {
        let config = EmitterConfig { seed: Some(index), rate: 4.0, ..configs().remove(index as usize % 5) };
        let mut node =
            scene.add(Emitter::new(textures(), if index % 3 == 0 { simulated(config) } else { config })?);
        node.set_position(f64::from(index) * 9.0, MIDDLE.y)
            .set_blend_mode((index % 4 == 0).then_some(BlendMode::Add));
        nodes.push(node.id());
        if index % 7 == 2 {
            scene.put(Sprite::new(&post), f64::from(index) * 9.0, 9.0);
        }
    }
    for frame in 0..9 {
        scene.advance(0.413);
        scene.node_mut(nodes[4])?.set_visible(frame % 2 == 0);
        if frame % 4 == 3 {
            scene.destroy(nodes.remove(6))?;
        }
        let mut sprites = Scene::new();
        for child in scene.node(scene.root())?.children() {
            let node = scene.node(child)?;
            let twin = match scene.cast::<Emitter>(child) {
                Ok(id) => {
                    add_sprites(&mut sprites, scene.node(id)?.emitter(), &still(scene.node(id)?.emitter()))?
                }
                Err(_) => sprites.put(Sprite::new(&post), 0.0, 0.0).id().any(),
            };
            let mut twin = sprites.node_mut(twin)?;
            twin.set_position(node.position().x, node.position().y)
                .set_blend_mode(node.blend_mode())
                .set_visible(node.is_visible());
        }
        for scene in [&mut scene, &mut sprites] {
            scene.main_camera_mut().scroll.x = f64::from(frame % 3 * 55);
        }
        let expected = screen.show(&mut sprites).await?;
        screen.show(&mut scene).await?.matches(&expected, SAMPLED).context(format!("frame {frame}"))?;
    }
    Ok(())
}

/// Enough for a draw of its own, through several rounds of the pool. Each particle is one opaque pixel.
async fn a_large_emitter_keeps_up_as_it_turns_over(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    let config = EmitterConfig {
        rate: 6000.0,
        lifespan: [0.2, 1.0].into(),
        x: (-48..=47).into(),
        y: (-48..=47).into(),
        tint: Tint::Random { min: RED, max: GREEN },
        ..Default::default()
    };
    let pixel = art::solid(1, 1, Color::WHITE).texture();
    let node = scene.add(Emitter::new([pixel], config)?).set_position(MIDDLE.x + 0.5, MIDDLE.y + 0.5).id();
    for frame in 0..12 {
        scene.advance(0.370_07);
        let mut colors = [[Color::BLACK; SIDE as usize]; SIDE as usize];
        for Particle { position, tint, .. } in scene.node(node)?.emitter().particles() {
            if Rect::around(DVec2::ZERO, MIDDLE).contains(position) {
                colors[(position + MIDDLE).y as usize][(position + MIDDLE).x as usize] = tint;
            }
        }
        let expected = art::paint(SIDE, SIDE, |x, y| colors[y as usize][x as usize]);
        screen.show(&mut scene).await?.matches(&expected, EXACT).context(format!("frame {frame}"))?;
    }
    Ok(())
}

async fn particles_survive_edits_age_distance_targets_and_a_lost_device(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, BLUE).await?;
    let config = EmitterConfig { drag: 1.0, order: ParticleOrder::Depth, ..fountain() };
    for config in [config.clone(), simulated(config)] {
        let mut scene = Scene::new();
        let node = scene.add(Emitter::new(textures(), config)?).set_position(MIDDLE.x, MIDDLE.y).id();
        scene.advance(30.0 * 86_400.0 + 0.01);
        screen.show(&mut scene).await?;
        scene.node_mut(node)?.emitter_mut().edit_particles(|particle| {
            (particle.velocity, particle.depth) = (-particle.velocity, (particle.number % 3) as f64);
            (particle.tint, particle.alive) = (GREEN, particle.number % 4 != 0);
        })?;
        scene.advance(0.1);
        screen.show(&mut scene).await?;
        scene.node_mut(node)?.emitter_mut().configure(|config| config.gravity_x = 80.0)?;
        scene.advance(0.2);
        let emitter = scene.node(node)?.emitter();
        let expected = show_as_sprites(&mut screen, emitter, &still(emitter)).await?;
        screen.show(&mut scene).await?.matches(&expected, SAMPLED).context("old and edited")?;
        screen.lose_device().await?;
        screen.show(&mut scene).await?.matches(&expected, SAMPLED).context("after a loss")?;
        scene.pass_through(&Texture::render_target(SIDE, SIDE)?)?;
        screen.show(&mut scene).await?.matches(&expected, SAMPLED).context("through a target")?;
    }

    let mut pictures = Vec::new();
    for source in [DVec2::ZERO, dvec2(1e7, -1e7)] {
        let (mut scene, mut emitter) = (Scene::new(), Emitter::new(textures(), fountain())?);
        emitter.set_source(source)?;
        scene.add(emitter);
        scene.main_camera_mut().scroll = source - MIDDLE;
        scene.advance(1.1);
        pictures.push(screen.show(&mut scene).await?);
    }
    pictures[1].matches(&pictures[0], ROUNDING).context("far away")
}
