//! Particle emitters.

use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::emitter_config::take_config;
use crate::error::Result;
use crate::wire::{Access, Cursor, Wire, decode, encode, no_such_property};

/// A particle crosses as this many numbers, in the order of `web/src/particles/particle.ts`.
const PARTICLE_NUMBERS: usize = 16;

#[wasm_bindgen]
pub fn create_emitter(reels: &[f64]) -> Result<u32> {
    let config = take_config(&mut Cursor::default());
    arena::with(|arena| {
        let reels = reels.iter().map(|&code| arena.reel(code)).collect::<Result<Vec<_>>>()?;
        Ok(arena.create(Emitter::new(reels, config)?))
    })
}

#[wasm_bindgen]
pub enum EmitterProperty {
    Paused = "paused",
    TimeScale = "timeScale",
    Source = "source",
    Emitting = "emitting",
    AliveCount = "aliveCount",
    NewbornCount = "newbornCount",
    Config = "config",
    Reports = "reports",
    Burst = "burst",
    FastForward = "fastForward",
    Clear = "clear",
    Follow = "follow",
}

#[wasm_bindgen]
pub fn emitter_property(slot: u32, name: EmitterProperty, access: Access) -> Result {
    use EmitterProperty::*;
    let next = &mut Cursor::default();
    arena::with(|arena| {
        if let Follow = name {
            let target =
                <Option<u32> as Wire>::take(next).map(|slot| arena.id::<AnyNode>(slot)).transpose()?;
            return Ok(arena.node::<Emitter>(slot)?.follow(target, Wire::take(next)).map(drop)?);
        }
        let mut node = arena.node::<Emitter>(slot)?;
        if access == Access::Read {
            let node = node.get();
            match name {
                Paused => encode(node.emitter().paused),
                TimeScale => encode(node.emitter().time_scale()),
                Source => encode(node.emitter().source()),
                Emitting => encode(node.emitter().is_emitting()),
                AliveCount => encode(node.emitter().alive_count()),
                NewbornCount => encode(node.emitter().newborn().count()),
                _ => return Err(no_such_property()),
            }
            return Ok(());
        }
        let emitter = node.emitter_mut();
        match name {
            Paused => emitter.paused = decode(),
            TimeScale => emitter.set_time_scale(decode())?,
            Source => emitter.set_source(decode())?,
            Emitting if decode() => emitter.start(),
            Emitting => emitter.stop(),
            Config => emitter.set_config(take_config(next))?,
            Reports => emitter.set_reports(decode()),
            Burst => match (Wire::take(next), Wire::take(next)) {
                (count, Some(place)) => emitter.burst_at(count, place)?,
                (count, None) => emitter.burst(count)?,
            },
            FastForward => emitter.fast_forward(decode())?,
            Clear => emitter.clear(),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

fn numbers(particle: Particle, zone: Option<usize>) -> [f64; PARTICLE_NUMBERS] {
    let Particle {
        number,
        age,
        lifespan,
        position,
        velocity,
        rotation,
        scale,
        alpha,
        tint,
        reel,
        depth,
        alive,
    } = particle;
    [
        number as f64,
        age,
        lifespan,
        zone.map_or(-1.0, |zone| zone as f64),
        position.x,
        position.y,
        velocity.x,
        velocity.y,
        rotation,
        scale.x,
        scale.y,
        alpha,
        reel as f64,
        depth,
        u32::from_le_bytes(tint.to_bytes()).into(),
        alive.into(),
    ]
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Cohort {
    Living = "living",
    Newborn = "newborn",
    Dead = "dead",
}

/// All but the first `skipped`.
#[wasm_bindgen]
pub fn particles_of(slot: u32, cohort: Cohort, skipped: usize) -> Result<Vec<f64>> {
    arena::with(|arena| {
        let emitter = arena.scene.node(arena.id::<Emitter>(slot)?)?.emitter();
        let all: &mut dyn Iterator<Item = _> = match cohort {
            Cohort::Living => &mut emitter.particles().map(|particle| numbers(particle, None)),
            Cohort::Newborn => &mut emitter.newborn().map(|particle| numbers(particle, None)),
            _ => &mut emitter.deaths().iter().map(|death| numbers(death.particle, death.zone)),
        };
        Ok(all.skip(skipped).collect::<Vec<_>>().into_flattened())
    })
}

/// Takes some of what [`particles_of`] gave, changed. The place of each one's zone says which fields were,
/// since others may have been edited in the meantime.
#[wasm_bindgen]
pub fn amend_particles(slot: u32, cohort: Cohort, amended: &[f64]) -> Result {
    let amended = amended.as_chunks::<PARTICLE_NUMBERS>().0;
    let edit = |particle: &mut Particle| {
        let Ok(at) = amended.binary_search_by_key(&particle.number, |numbers| numbers[0] as u64) else {
            return;
        };
        let (mut merged, changed_fields) = (numbers(*particle, None), amended[at][3] as u32);
        (0..PARTICLE_NUMBERS)
            .filter(|field| changed_fields >> field & 1 != 0)
            .for_each(|field| merged[field] = amended[at][field]);
        let [.., x, y, across, down, rotation, scale_x, scale_y, alpha, reel, depth, tint, alive] = merged;
        let [r, g, b, a] = (tint as u32).to_le_bytes();
        *particle = Particle {
            position: dvec2(x, y),
            velocity: dvec2(across, down),
            rotation,
            scale: dvec2(scale_x, scale_y),
            alpha,
            tint: Color::new(r, g, b, a),
            reel: reel as usize,
            depth,
            alive: alive != 0.0,
            ..*particle
        };
    };
    arena::with(|arena| {
        let mut node = arena.node::<Emitter>(slot)?;
        Ok(match cohort {
            Cohort::Newborn => node.emitter_mut().edit_newborn(edit),
            _ => node.emitter_mut().edit_particles(edit),
        }?)
    })
}

/// The slot of each emitter that stopped when a clock last moved and a 0, or that completed and a 1.
#[wasm_bindgen]
pub fn emitter_events() -> Vec<u32> {
    let describe = |event: &Event| {
        if let Event::Emitter(node, event) = *event { Some([node.slot(), event as u32]) } else { None }
    };
    arena::with(|arena| arena.scene.events().iter().filter_map(describe).flatten().collect())
}
