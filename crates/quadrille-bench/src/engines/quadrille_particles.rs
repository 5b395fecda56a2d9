//! Quadrille's GPU layer and emitters.

use anyhow::Result;
use quadrille_scene::{
    Bounds, Channel, Curve, Ease, Emitter, EmitterConfig, GpuLayer, Member, MemberId, Motion, NodeId, Scene,
    Texture, Track, Value, Vec2, Well, Zone,
};

use crate::scenes::{HEIGHT, ParticleWorld, SwarmWorld, WIDTH};

pub struct Swarm {
    layer: NodeId<GpuLayer>,
    ids: Vec<MemberId>,
}

impl Swarm {
    pub fn new(world: &SwarmWorld, textures: &[Texture], scene: &mut Scene) -> Result<Self> {
        let swing = Track::new(Channel::X, 0.0, SwarmWorld::SWING_PIXELS, SwarmWorld::SWING_SECONDS);
        let (motion, mut layer) =
            (Motion::new([swing.with_ease(Ease::InOut(Curve::Sine))])?, GpuLayer::new());
        let ids = layer.extend(world.members.iter().map(|&(position, start, image)| Member {
            position,
            depth: if world.sorted { position.y } else { 0.0 },
            motion: Some(motion.clone()),
            start: start.into(),
            ..Member::new(&textures[usize::from(image)])
        }))?;
        Ok(Self { layer: scene.add(layer).id(), ids })
    }

    pub fn follow(&self, world: &SwarmWorld, scene: &mut Scene) -> Result<()> {
        scene.main_camera_mut().scroll = world.scroll.as_dvec2();
        for &(index, position) in &world.edits {
            scene.node_mut(self.layer)?.members_mut().edit(self.ids[index], |member| {
                (member.position, member.depth) = (position, if world.sorted { position.y } else { 0.0 });
            })?;
        }
        Ok(())
    }
}

pub fn add_emitters(world: &ParticleWorld, textures: &[Texture], scene: &mut Scene) -> Result<()> {
    let well = |place: &Vec2| Well {
        x: place.x.into(),
        y: place.y.into(),
        strength: ParticleWorld::WELL_STRENGTH,
        radius: ParticleWorld::WELL_RADIUS,
    };
    let walls =
        Bounds { left: Some(0.0), top: Some(0.0), right: Some(WIDTH.into()), bottom: Some(HEIGHT.into()) };
    let config = EmitterConfig {
        rate: world.rate,
        prewarm: ParticleWorld::LIFESPAN,
        lifespan: ParticleWorld::LIFESPAN.into(),
        zones: vec![
            Zone::Rect { x: 0.0, y: 0.0, width: world.zone.x.into(), height: world.zone.y.into() }.into(),
        ],
        speed: ParticleWorld::SPEED.into(),
        gravity_y: ParticleWorld::GRAVITY,
        alpha: Value::tween(1.0, 0.0),
        scale: Value::tween(1.0, 0.0),
        rotation: if world.spinning { Value::tween(0.0, ParticleWorld::SPIN) } else { 0.0.into() },
        wells: world.wells.iter().map(well).collect(),
        bounds: if world.wells.is_empty() { Bounds::default() } else { walls },
        bounce: ParticleWorld::BOUNCE.into(),
        ..Default::default()
    };
    for place in &world.emitters {
        scene.add(Emitter::new(textures, config.clone())?).set_position(place.x.into(), place.y.into());
    }
    Ok(())
}
