//! Anything afloat: it has a reflection, bobs, and looks smaller towards the horizon.

use quadrille::{Result, prelude::*};

use crate::demo::{HORIZON, VIEW, WORLD, add_glow};

pub const OPEN_WATER: Rect =
    Rect { min: dvec2(WORLD.min.x, HORIZON + 14.0), max: dvec2(WORLD.max.x, VIEW.y - 14.0) };
const CANDLELIGHT: Color = Color::hex(0xff9440);

pub struct Floater {
    pub node: NodeId<Container>,
    pub velocity: DVec2,
    /// The picture and its reflection.
    pub sprites: [NodeId<Sprite>; 2],
}

impl Floater {
    pub fn add(
        scene: &mut Scene,
        lake: NodeId<Container>,
        art: &Texture,
        place: DVec2,
        speed: f64,
    ) -> Result<Self> {
        let node = scene.add_to(lake, Container)?.set_position(place.x, place.y).id();
        let mut reflection = scene.add_to(node, Sprite::new(art))?;
        reflection.set_origin(0.5, 1.0).set_scale(1.0, -0.8).set_corner_alphas([0.0, 0.0, 0.42, 0.42]);
        let reflection = reflection.id();
        let picture = scene.add_to(node, Sprite::new(art))?.set_origin(0.5, 1.0).id();
        Ok(Self { node, velocity: dvec2(speed, 0.0), sprites: [picture, reflection] })
    }

    /// Gives it a halo, and a streak on the water below.
    pub fn light(&self, scene: &mut Scene, spot: &Texture, flame: DVec2, reach: f64) -> Result<()> {
        add_glow(scene, self.node, spot, CANDLELIGHT, DVec2::splat(reach))?
            .set_position(flame.x, flame.y)
            .set_alpha(0.45);
        let mut streak = add_glow(scene, self.node, spot, CANDLELIGHT, dvec2(0.42, 0.9) * reach)?;
        streak.set_position(flame.x, 8.0 - flame.y * 0.7).set_alpha(0.5);
        Ok(())
    }

    pub fn play(&self, scene: &mut Scene, animation: &Animation, start_frame: usize) -> Result<()> {
        for sprite in self.sprites {
            scene.node_mut(sprite)?.play(animation, Playback { start_frame, ..Playback::LOOP })?;
        }
        Ok(())
    }

    pub fn drift(&mut self, scene: &mut Scene, seconds: f64) -> Result<()> {
        let time = scene.clock().time();
        let mut node = scene.node_mut(self.node)?;
        let free = node.get().position() + self.velocity * seconds;
        let place = free.clamp(OPEN_WATER.min, OPEN_WATER.max);
        self.velocity = DVec2::select(place.cmpeq(free), self.velocity, -self.velocity);
        let scale = (place.y - HORIZON + 36.0) / 210.0;
        node.set_position(place.x, place.y).set_scale(scale.copysign(self.velocity.x), scale);
        node.set_rotation((time * 1.3 + place.y * 0.1).sin() * 0.018);
        Ok(())
    }
}
