//! What floats on the lake, sorted by `y` so that nearer things pass in front.

use fastrand::Rng;
use quadrille::{Result, prelude::*};

use crate::demo::floater::{Floater, OPEN_WATER};
use crate::demo::{HORIZON, VIEW, art, between};

const ROWING_SPEED: f64 = 170.0;

pub struct Lake {
    /// The boat is the first.
    floaters: Vec<Floater>,
    swans: Vec<[NodeId<Sprite>; 2]>,
    gliding: Animation,
    flapping: Animation,
    reeds: Vec<NodeId<Sprite>>,
}

impl Lake {
    pub fn add(scene: &mut Scene, rng: &mut Rng) -> Result<Self> {
        let (lake, spot) = (scene.add(Container).set_sort_by_y(true).id(), art::spot()?);
        let (rowing, gliding) = (art::boat()?, art::swan_gliding()?);
        let (mut floaters, mut swans) = (Vec::new(), Vec::new());

        for (x, y, speed) in
            [(790.0, 646.0, 0.0), (1090.0, 480.0, -9.0), (590.0, 462.0, 6.0), (-200.0, 510.0, 9.0)]
        {
            let boat = Floater::add(scene, lake, &rowing.frames()[0], dvec2(x, y), speed)?;
            boat.play(scene, &rowing, rng.usize(..rowing.frames().len()))?;
            boat.light(scene, &spot, dvec2(96.0, -63.0), 150.0)?;
            floaters.push(boat);
        }
        for (x, y, speed) in [
            (350.0, 622.0, 12.0),
            (262.0, 588.0, 12.0),
            (478.0, 572.0, -8.0),
            (1130.0, 574.0, -10.0),
            (1560.0, 640.0, -9.0),
        ] {
            let swan = Floater::add(scene, lake, &gliding.frames()[0], dvec2(x, y), speed)?;
            swan.play(scene, &gliding, rng.usize(..gliding.frames().len()))?;
            swans.push(swan.sprites);
            floaters.push(swan);
        }
        add_lanterns(scene, lake, &mut floaters, &spot, rng)?;
        let lotus = art::lotus()?;
        for (x, y) in [
            (-300.0, 690.0),
            (190.0, 706.0),
            (560.0, 700.0),
            (1010.0, 702.0),
            (1140.0, 668.0),
            (1500.0, 700.0),
        ] {
            scene
                .add_to(lake, Sprite::new(&lotus))?
                .set_origin(0.5, 0.8)
                .set_position(x, y)
                .set_flip(rng.bool(), false);
        }
        Ok(Self { floaters, swans, gliding, flapping: art::swan_flapping()?, reeds: add_reeds(scene, rng)? })
    }

    pub fn boat(&self) -> NodeId<Container> {
        self.floaters[0].node
    }

    /// Says whether there was a swan at this point of the screen.
    pub fn startle_swan_at(&self, scene: &mut Scene, point: DVec2) -> Result<bool> {
        let Some(picked) = scene.pick(point) else { return Ok(false) };
        let Some(&swan) = self.swans.iter().find(|[picture, _]| *picture == picked) else { return Ok(false) };
        for sprite in swan {
            let thrice = Playback { repeat: Repeat::Times(2), ..Playback::ONCE };
            scene.node_mut(sprite)?.play(&self.flapping, thrice)?.chain(&self.gliding, Playback::LOOP)?;
        }
        Ok(true)
    }

    pub fn update(&mut self, scene: &mut Scene, steering: DVec2, seconds: f64) -> Result<()> {
        let boat = &mut self.floaters[0];
        let wanted = steering * dvec2(ROWING_SPEED, ROWING_SPEED / 3.0);
        boat.velocity = wanted.lerp(boat.velocity, (-2.0 * seconds).exp());
        for floater in &mut self.floaters {
            floater.drift(scene, seconds)?;
        }
        let time = scene.clock().time();
        for &clump in &self.reeds {
            let mut clump = scene.node_mut(clump)?;
            clump.set_skew((time * 0.9 + clump.get().position().x).sin() * 0.05, 0.0);
        }
        Ok(())
    }
}

/// Scatters lanterns, leaving room around what floats there already.
fn add_lanterns(
    scene: &mut Scene,
    lake: NodeId<Container>,
    floaters: &mut Vec<Floater>,
    spot: &Texture,
    rng: &mut Rng,
) -> Result<()> {
    const COUNT: u32 = 96;
    let lantern = art::floating_lantern()?;
    let taken = floaters
        .iter()
        .map(|floater| Ok(scene.node(floater.node)?.position()))
        .collect::<Result<Vec<_>>>()?;
    for at in (0..COUNT).map(f64::from) {
        // Steps of the golden ratio spread them evenly, and the power crowds them into the distance.
        let share = dvec2((at + rng.f64()) / f64::from(COUNT), (at * 0.618).fract().powf(2.6) * 0.85);
        let place = OPEN_WATER.min + share * OPEN_WATER.size();
        if taken.iter().all(|other| other.distance(place) > (other.y - HORIZON) * 0.62) {
            let floater = Floater::add(scene, lake, &lantern, place, between(rng, 1.0, 5.0))?;
            floater.light(scene, spot, dvec2(0.0, -14.0), 120.0)?;
            floaters.push(floater);
        }
    }
    Ok(())
}

fn add_reeds(scene: &mut Scene, rng: &mut Rng) -> Result<Vec<NodeId<Sprite>>> {
    let bank = scene.add(Container).set_scroll_factor(1.3, 1.0).id();
    let clumps = [
        (-600.0, 1.0),
        (-20.0, 1.25),
        (50.0, 1.0),
        (115.0, 0.65),
        (1205.0, 0.7),
        (1270.0, 1.1),
        (1900.0, 1.1),
    ];
    let add = |(x, size)| {
        let mut clump = scene.add_to(bank, Sprite::new(&art::reeds(rng)?))?;
        Ok(clump.set_origin(0.5, 1.0).set_position(x, VIEW.y + 4.0).set_scale(size, size).id())
    };
    clumps.into_iter().map(add).collect()
}
