//! Thousands of lanterns that rise from behind the islands, as one sprite batch.

use fastrand::Rng;
use quadrille::{Result, prelude::*};

use crate::demo::{HORIZON, art, between, shore};

const COUNT: usize = 2400;
const NEARNESS: f64 = 0.4;

pub struct SkyLanterns {
    node: NodeId<SpriteBatch>,
    flights: Vec<Flight>,
}

struct Flight {
    /// Where it leaves the horizon.
    start: f32,
    height: f32,
    size: f32,
    /// How far the wind carries it on the way up.
    drift: f32,
}

impl Flight {
    fn position(&self) -> Vec2 {
        let sway = (self.height * 0.03 + self.start).sin() * 10.0 * self.size;
        vec2(
            self.start + self.drift * (self.height / HORIZON as f32).powi(3) + sway,
            HORIZON as f32 - self.height,
        )
    }
}

impl SkyLanterns {
    pub fn add(scene: &mut Scene, shore: NodeId<Container>, rng: &mut Rng) -> Result<Self> {
        let layer = shore::add_layer(scene, shore, NEARNESS)?;
        let node = scene.add_to(layer, SpriteBatch::new([art::sky_lantern()?]))?.id();
        let mut lanterns = Self { node, flights: Vec::new() };
        // The far ones come first, and are by far the most.
        for at in 0..COUNT {
            let nearness = (at as f32 / COUNT as f32).powi(9);
            let size = 0.045 + nearness * 0.16 + nearness.powi(12) * 0.55;
            let spread = if at % 6 == 0 && size < 0.2 { 1300.0 } else { 170.0 + f64::from(size) * 420.0 };
            let start = 330.0 + (rng.f64() - rng.f64()) * spread;
            let (height, drift) = (rng.f64().powf(0.6) * (HORIZON + 40.0), between(rng, 380.0, 860.0));
            lanterns.launch(
                scene,
                Flight { start: start as f32, height: height as f32, size, drift: drift as f32 },
            )?;
        }
        Ok(lanterns)
    }

    /// Sends up one more, from a point of the world or the horizon above it.
    pub fn release(&mut self, scene: &mut Scene, from: DVec2) -> Result<()> {
        let start = from.x - scene.main_camera().scroll.x * (1.0 - NEARNESS);
        let height = (HORIZON - from.y).max(0.0);
        self.launch(scene, Flight { start: start as f32, height: height as f32, size: 1.1, drift: 0.0 })
    }

    pub fn update(&mut self, scene: &mut Scene, seconds: f64) -> Result<()> {
        let mut node = scene.node_mut(self.node)?;
        for (flight, position) in self.flights.iter_mut().zip(node.batch_mut().positions_mut(..)?) {
            flight.height =
                (flight.height + (5.0 + flight.size * 26.0) * seconds as f32) % (HORIZON as f32 + 60.0);
            *position = flight.position();
        }
        Ok(())
    }

    fn launch(&mut self, scene: &mut Scene, flight: Flight) -> Result<()> {
        scene.node_mut(self.node)?.batch_mut().push(BatchMember {
            position: flight.position(),
            rotation: flight.start.sin() * 0.14,
            scale: Vec2::splat(flight.size),
            ..BatchMember::default()
        })?;
        self.flights.push(flight);
        Ok(())
    }
}
