//! What frames cost, asserted on their plans with no GPU.

mod batching;
mod device;
#[cfg(feature = "effects")]
mod effects;
#[cfg(feature = "particles")]
mod gpu_layers;
#[cfg(feature = "lighting")]
mod lighting;
#[cfg(feature = "user-shaders")]
mod materials;
mod memory;
#[cfg(feature = "meshes")]
mod meshes;
#[cfg(feature = "particles")]
mod particles;
mod passes;
#[cfg(feature = "procedural")]
mod procedural;
#[cfg(feature = "shading")]
mod programs;
mod safety;
#[cfg(feature = "painting")]
mod samplers;
#[cfg(feature = "shapes")]
mod shapes;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "tiles")]
mod tiles;
mod uploads;

use device::Device;
use quadrille_render::plan::Limits;
use quadrille_render::{FrameStats, Planner, Surface};
use quadrille_scene::{Color, Image, NodeId, Scene, Sprite, Texture};

const LIMITS: Limits = Limits { texture_size: 4096, texture_layers: 256, buffer_size: 1 << 28 };

/// A scene, its planner, and a model of a device that checks every plan.
struct Rig {
    scene: Scene,
    surface: Surface,
    planner: Planner,
    device: Device,
    seed: u32,
}

impl Rig {
    fn new() -> Self {
        Self::with_limits(LIMITS)
    }

    fn with_limits(limits: Limits) -> Self {
        let surface = Surface {
            width: 1280,
            height: 720,
            pixel_ratio: 1.0,
            transparent: false,
            background: Color::BLACK,
        };
        Self {
            scene: Scene::new(),
            surface,
            planner: Planner::new(limits),
            device: Device::new(limits),
            seed: 1,
        }
    }

    fn frame(&mut self) -> FrameStats {
        self.device.run(self.planner.plan(&mut self.scene, &self.surface), &self.surface);
        assert_eq!(self.planner.stats().gpu_bytes, self.device.bytes_held());
        self.planner.stats()
    }

    /// From 0 up to `limit`.
    fn random(&mut self, limit: f64) -> f64 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.seed >> 8) / f64::from(1 << 24) * limit
    }

    /// Scatters sprites over this many screens each way.
    fn scatter(&mut self, count: usize, screens: f64, textures: &[Texture]) -> Vec<NodeId<Sprite>> {
        let add = |index: usize| {
            let (x, y) = (self.random(1280.0 * screens), self.random(720.0 * screens));
            self.scene.add(Sprite::new(&textures[index % textures.len()])).set_position(x, y).id()
        };
        (0..count).map(add).collect()
    }

    fn nudge(&mut self, sprites: impl IntoIterator<Item = NodeId<Sprite>>) {
        for sprite in sprites {
            let (x, y) = (self.random(4.0) - 2.0, self.random(4.0) - 2.0);
            self.scene.node_mut(sprite).unwrap().translate(x, y);
        }
    }

    fn printed(&self) -> String {
        self.planner.last_plan().to_string()
    }

    /// The shader and instance count of each draw of the last frame.
    fn draws(&self) -> Vec<(quadrille_render::shader::ShaderId, u32)> {
        self.planner.last_plan().draws.iter().map(|draw| (draw.pipeline.shader, draw.instances)).collect()
    }
}

fn square(side: u32) -> Texture {
    Texture::new(blank(side, side))
}

fn blank(width: u32, height: u32) -> Image {
    Image::new(width, height, vec![255; (width * height * 4) as usize]).unwrap()
}
