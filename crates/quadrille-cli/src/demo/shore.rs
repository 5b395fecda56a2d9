//! All that lies above the horizon, in layers that scroll at their own rates.

use fastrand::Rng;
use quadrille::{Result, prelude::*};

use crate::demo::{HORIZON, VIEW, WORLD, add_glow, art, between};

/// Wide enough for a layer of any scroll factor to fill the map.
const SPAN: f64 = 3000.0;
pub const SUN: DVec2 = dvec2(800.0, 338.0);
const CRANE_SPEED: f64 = 26.0;

/// Each layer's depth is its scroll factor, so what is further off is both slower and behind.
pub fn add_layer(scene: &mut Scene, shore: NodeId<Container>, nearness: f64) -> Result<NodeId<Container>> {
    Ok(scene.add_to(shore, Container)?.set_scroll_factor(nearness, 1.0).set_depth(nearness).id())
}

pub struct Shore {
    pub node: NodeId<Container>,
    flock: NodeId<Container>,
}

impl Shore {
    pub fn add(scene: &mut Scene, rng: &mut Rng) -> Result<Self> {
        let (shore, spot) = (scene.add(Container).id(), art::spot()?);
        add_sky(scene, shore, &spot, rng)?;
        add_ridges(scene, shore, rng)?;
        add_islands(scene, shore, &spot, rng)?;
        Ok(Self { node: shore, flock: add_flock(scene, shore)? })
    }

    pub fn update(&self, scene: &mut Scene) -> Result<()> {
        let time = scene.clock().time();
        let x = (SUN.x + 140.0 + time * CRANE_SPEED) % (VIEW.x + 400.0) - 200.0;
        scene.node_mut(self.flock)?.set_position(x, SUN.y - 22.0 - (time * 0.2).sin() * 40.0);
        Ok(())
    }
}

fn add_flock(scene: &mut Scene, shore: NodeId<Container>) -> Result<NodeId<Container>> {
    let (flock, crane) = (add_layer(scene, shore, 0.12)?, art::crane()?);
    let formation = [(60.0, 4.0), (14.0, -15.0), (2.0, 24.0), (-40.0, -26.0), (-58.0, 38.0)];
    for (at, (x, y)) in formation.into_iter().enumerate() {
        let mut bird = scene.add_to(flock, Sprite::new(&crane.frames()[0]))?;
        bird.set_position(x, y).set_scale(0.66, 0.66);
        bird.play(&crane, Playback { start_frame: (at * 7 + 8) % crane.frames().len(), ..Playback::LOOP })?;
    }
    Ok(flock)
}

fn add_sky(scene: &mut Scene, shore: NodeId<Container>, spot: &Texture, rng: &mut Rng) -> Result<()> {
    let sky = add_layer(scene, shore, 0.0)?;
    let dusk = [
        (0.0, 0x12174aff),
        (120.0, 0x352b74ff),
        (230.0, 0x84468eff),
        (320.0, 0xe27486ff),
        (400.0, 0xffb584ff),
    ];
    scene
        .add_to(sky, Sprite::new(&art::gradient(HORIZON as u32, &dusk)?))?
        .set_origin(0.0, 0.0)
        .set_scale(SPAN, 1.0);

    for _ in 0..500 {
        let (place, size) = (dvec2(rng.f64() * SPAN, rng.f64().powi(2) * 220.0), between(rng, 2.5, 6.5));
        add_glow(scene, sky, spot, Color::WHITE.with_alpha(1.0 - place.y / 220.0), DVec2::splat(size))?
            .set_position(place.x, place.y);
    }
    add_glow(scene, sky, spot, Color::hex(0xff8a30).with_alpha(0.5), dvec2(1100.0, 560.0))?
        .set_position(SUN.x, SUN.y);
    scene.add_to(sky, Sprite::new(&art::sun()?))?.set_position(SUN.x, SUN.y);

    let clouds = add_layer(scene, shore, 0.03)?;
    for (x, y, color) in [
        (120.0, 150.0, 0x8f5fa8),
        (520.0, 205.0, 0xd9809f),
        (1010.0, 250.0, 0xffa79a),
        (660.0, 282.0, 0xffc2a0),
        (1230.0, 170.0, 0xa866a6),
    ] {
        scene
            .add_to(clouds, Sprite::new(&art::cloud(rng)?))?
            .set_position(x, y)
            .set_tint(Color::hex(color).with_alpha(0.7));
    }
    Ok(())
}

fn add_ridges(scene: &mut Scene, shore: NodeId<Container>, rng: &mut Rng) -> Result<()> {
    let far = [(70, 200), (250, 150), (470, 185), (620, 105), (960, 120), (1110, 215), (1290, 170)];
    let middle = [(0, 120), (150, 165), (390, 100), (560, 80), (1010, 84), (1220, 150), (1440, 110)];
    let near = [(60, 84), (330, 60), (500, 34), (930, 24), (1130, 62), (1330, 90), (1510, 50)];
    for (peaks, nearness, color, mist) in [
        (far, 0.08, 0x74488fff, 0xf7a088ff),
        (middle, 0.18, 0x50387eff, 0xd67c8aff),
        (near, 0.32, 0x352a66ff, 0x93578aff),
    ] {
        let peaks = peaks.map(|(x, height)| (x as f32, height as f32));
        let (layer, ridge) = (add_layer(scene, shore, nearness)?, art::ridge(&peaks, color, mist, rng)?);
        let tiles = TileSprite { tile_position: WORLD.min, ..TileSprite::new(&ridge, SPAN, ridge.size().y) };
        scene.add_to(layer, tiles)?.set_origin(0.0, 1.0).set_position(WORLD.min.x, HORIZON);
    }
    Ok(())
}

fn add_islands(scene: &mut Scene, shore: NodeId<Container>, spot: &Texture, rng: &mut Rng) -> Result<()> {
    let (islands, village) = (add_layer(scene, shore, 0.55)?, art::village(rng)?);
    for (island, x) in [(&art::temple(rng)?, 20.0), (&village, 960.0), (&village, -480.0)] {
        scene.add_to(islands, Sprite::new(island))?.set_origin(0.0, 1.0).set_position(x, HORIZON);
        let lamplight = Color::hex(0xff8a4a).with_alpha(0.3);
        add_glow(scene, islands, spot, lamplight, dvec2(330.0, island.size().y * 1.3))?
            .set_position(x + 210.0, HORIZON - island.size().y * 0.42);
    }
    Ok(())
}
