//! One engine's turn at one scene: build it, save a picture, warm up, and time frames.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engines::{Counts, Engine};
use crate::scenes::{Scene, World};

/// The browser benchmark takes its picture of the same frame, so that the two can be compared.
const PICTURE_FRAME: usize = 5;

/// A run of frames lasts at least this long and has at least this many.
const RUN_DURATION: Duration = Duration::from_secs(1);
const RUN_FRAMES: usize = 10;

pub struct Turn {
    pub scene: Scene,
    pub picture: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Measurement {
    pub build_ms: f64,
    pub samples: Vec<Sample>,
    pub counts: Option<Counts>,
    pub memory_bytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Sample {
    /// The time before submission. A software driver shades vertices inside its draw calls, so those are left out.
    pub cpu_ms: f64,
    pub frame_ms: f64,
}

impl Turn {
    /// Measures the engine that `build` fills with the world, and prints the result for the parent process.
    pub fn measure<E: Engine>(self, build: impl FnOnce(&World) -> Result<E>) -> Result<()> {
        let mut world = World::new(self.scene);
        let memory_before = resident_bytes();
        let start = Instant::now();
        let mut engine = build(&world)?;
        time_frame(&mut engine, &mut world)?;
        let build_ms = milliseconds_since(start);

        for _ in 1..PICTURE_FRAME {
            time_frame(&mut engine, &mut world)?;
        }
        engine.picture()?.save(&self.picture)?;

        let _warm_up = time_run(&mut engine, &mut world)?;
        let samples = time_run(&mut engine, &mut world)?;
        let memory_bytes = resident_bytes().saturating_sub(memory_before);
        let measurement = Measurement { build_ms, samples, counts: engine.counts(), memory_bytes };
        println!("{}", serde_json::to_string(&measurement)?);
        Ok(())
    }
}

fn time_run(engine: &mut impl Engine, world: &mut World) -> Result<Vec<Sample>> {
    let start = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < RUN_FRAMES || start.elapsed() < RUN_DURATION {
        samples.push(time_frame(engine, world)?);
    }
    Ok(samples)
}

fn time_frame(engine: &mut impl Engine, world: &mut World) -> Result<Sample> {
    let start = Instant::now();
    world.advance();
    engine.prepare(world)?;
    let cpu_ms = milliseconds_since(start);
    engine.submit_and_wait()?;
    Ok(Sample { cpu_ms, frame_ms: milliseconds_since(start) })
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}
