//! One frame of a program, wherever it is shown.

use std::cell::Cell;
use std::fmt::Display;

use quadrille_scene::Scene;

use super::{Input, Outcome};
use crate::{FrameStats, Renderer};

/// Errors whose messages keep changing would otherwise fill the log.
const MOST_REPORTS: usize = 32;

/// What an update knows about its frame.
#[derive(Debug, Default)]
pub struct Tick {
    /// Seconds since the last frame, whether or not the scene's clock is paused or scaled. A stall
    /// counts as a tenth of a second at most.
    pub delta: f64,
    /// The sum of every `delta` so far.
    pub time: f64,
    /// The view's width in logical pixels.
    pub width: f64,
    /// The view's height in logical pixels.
    pub height: f64,
    /// The pointer and the keyboard.
    pub input: Input,
    /// What the frame before cost.
    pub stats: FrameStats,
    exit: Cell<bool>,
}

impl Tick {
    /// Makes this frame the last.
    pub fn exit(&self) {
        self.exit.set(true);
    }
}

type Update = Box<dyn FnMut(&mut Scene, &Tick) -> Outcome>;

pub struct Program {
    pub scene: Scene,
    pub tick: Tick,
    update: Update,
    reported: Vec<String>,
}

impl Program {
    pub fn new(scene: Scene, update: Update) -> Self {
        Self { scene, tick: Tick::default(), update, reported: Vec::new() }
    }

    /// Advances by `delta` seconds, updates and draws.
    pub fn frame(&mut self, renderer: &mut Renderer, delta: f64) -> Outcome {
        let (width, height) = renderer.size();
        let tick = &mut self.tick;
        [tick.width, tick.height] = [width, height].map(|side| f64::from(side) / renderer.pixel_ratio());
        (tick.delta, tick.time, tick.stats) = (delta, tick.time + delta, renderer.stats());
        self.scene.set_view_size(tick.width, tick.height);
        self.scene.advance(delta);
        (self.update)(&mut self.scene, tick)?;
        tick.input.end_frame();

        if let Err(error) = renderer.render(&mut self.scene) {
            self.report(error);
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.tick.exit.get()
    }

    /// Tells the developer of an error, unless they have heard it already.
    pub fn report(&mut self, error: impl Display) {
        let message = format!("quadrille: {error}");
        if self.reported.len() < MOST_REPORTS && !self.reported.contains(&message) {
            #[cfg(target_family = "wasm")]
            web_sys::console::error_1(&message.as_str().into());
            #[cfg(not(target_family = "wasm"))]
            eprintln!("{message}");
            self.reported.push(message);
        }
    }
}
