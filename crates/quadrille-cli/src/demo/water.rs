//! The lake's surface. A camera draws the shore into a texture, which is cut into rows that are
//! laid upside down and slid from side to side.

use fastrand::Rng;
use quadrille::{Result, prelude::*};

use crate::demo::{HORIZON, VIEW, WORLD, add_glow, art, between, shore::SUN};

const DEPTH: f64 = VIEW.y - HORIZON;

pub struct Water {
    pub mirror: CameraId,
    pub reflection: NodeId<Container>,
    strips: Vec<NodeId<Sprite>>,
    glints: Vec<NodeId<Sprite>>,
    ripples: NodeId<TileSprite>,
}

impl Water {
    pub fn add(scene: &mut Scene, rng: &mut Rng) -> Result<Self> {
        let bed =
            art::gradient(DEPTH as u32, &[(0.0, 0x6a4c8cff), (120.0, 0x27286aff), (280.0, 0x0e143cff)])?;
        scene
            .add(Sprite::new(&bed))
            .set_origin(0.0, 0.0)
            .set_position(WORLD.min.x, HORIZON)
            .set_scale(WORLD.size().x, 1.0);

        let picture = Texture::render_target(VIEW.x as u32, HORIZON as u32)?;
        let mirror = scene.add_camera(Camera::with_target(&picture)?);
        let reflection = scene.add(Container).set_scroll_factor(0.0, 1.0).id();
        let strips = (0..DEPTH as u32).map(|down| {
            let art = picture.frame(PixelRect::new(0, HORIZON as u32 - down - 1, VIEW.x as u32, 1))?;
            let nearness = f64::from(down) / DEPTH;
            let mut strip = scene.add_to(reflection, Sprite::new(&art))?;
            // Nearer strips slide further, so they are widened to keep their ends out of view.
            strip.set_origin(0.5, 0.0).set_flip(false, true).set_scale(1.003 + nearness * 0.016, 1.0);
            Ok(strip.set_tint(Color::hex(0xffdcd8)).set_alpha(0.9 - nearness * 0.66).id())
        });
        let strips = strips.collect::<Result<_>>()?;

        let (spot, mut glints) = (art::spot()?, Vec::new());
        for _ in 0..110 {
            let down = rng.f64().powf(1.4) * DEPTH * 0.9;
            let size = dvec2(between(rng, 40.0, 110.0) + down * 0.4, 3.0 + down * 0.02);
            let mut glint = add_glow(scene, reflection, &spot, Color::hex(0xffa648), size)?;
            glints.push(
                glint
                    .set_position(SUN.x + (rng.f64() - rng.f64()) * (56.0 + down * 0.25), HORIZON + down)
                    .id(),
            );
        }

        let mut ripples = scene.add(TileSprite::new(&art::ripples(rng)?, WORLD.size().x, DEPTH));
        ripples.set_origin(0.0, 0.0).set_position(WORLD.min.x, HORIZON).set_blend_mode(BlendMode::Add);
        ripples.set_corner_tints([0xffb090, 0xffb090, 0x5058b8, 0x5058b8].map(Color::hex)).set_alpha(0.22);
        Ok(Self { mirror, reflection, strips, glints, ripples: ripples.id() })
    }

    pub fn update(&self, scene: &mut Scene) -> Result<()> {
        let time = scene.clock().time();
        for (down, &strip) in (0..).map(f64::from).zip(&self.strips) {
            // Waves look closer together towards the horizon.
            let phase = (down + 6.0).sqrt() * 4.2;
            let wave = (phase - time * 1.7).sin() * 0.6 + (phase * 1.9 + time * 1.1).sin() * 0.4;
            scene.node_mut(strip)?.set_position(VIEW.x / 2.0 + wave * (1.0 + down * 0.032), HORIZON + down);
        }
        for (phase, &glint) in (0..).map(f64::from).zip(&self.glints) {
            scene.node_mut(glint)?.set_alpha(0.5 + (time * 2.0 + phase).sin() * 0.5);
        }
        scene.node_mut(self.ripples)?.tiles_mut().tile_position.x = time * 6.0;
        Ok(())
    }
}
