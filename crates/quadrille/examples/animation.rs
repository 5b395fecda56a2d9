//! Dials that play one animation in different ways. Space pauses the clock, and the left arrow winds
//! it back.

use std::f64::consts::{PI, TAU};

use quadrille::prelude::*;
use quadrille::{AnimationEvent, Event, Result};

/// A sheet of eight dials, each fuller than the last.
fn dials() -> Result<Vec<Texture>> {
    let sheet = Image::from_fn(96 * 8, 96, |x, y| {
        let from_middle = dvec2(f64::from(x % 96), f64::from(y)) - 47.5;
        let is_filled = (PI - from_middle.x.atan2(from_middle.y)) / TAU * 8.0 < f64::from(x / 96 + 1);
        Color::hex(if is_filled { 0xffc857 } else { 0x2e3560 }).with_alpha(46.0 - from_middle.length())
    })?;
    Texture::new(sheet).grid(GridLayout::new(96, 96))
}

fn main() -> Outcome {
    let frames = dials()?;
    let steady = Animation::new(frames.clone(), 6.0)?;
    let slowing =
        Animation::with_durations(frames.iter().cloned().zip((1..).map(|at| f64::from(at) * 0.05)))?;

    let mut scene = Scene::new();
    let players = [
        (&steady, Playback::LOOP),
        (&steady, Playback { reverse: true, ..Playback::LOOP }),
        (&steady, Playback { yoyo: true, speed: 2.0, ..Playback::LOOP }),
        (&steady, Playback { delay: 0.5, repeat: Repeat::Times(2), repeat_delay: 1.0, ..Playback::ONCE }),
        (&slowing, Playback::LOOP),
    ];
    for (column, (animation, playback)) in (0..).zip(players) {
        let mut dial = scene.add(Sprite::new(&frames[0]));
        dial.set_position(140.0 + f64::from(column) * 130.0, 220.0).play(animation, playback)?;
    }
    let mut chained = scene.add(Sprite::new(&frames[0]));
    chained.set_position(400.0, 380.0).play(&steady, Playback { speed: 2.0, ..Playback::ONCE })?;
    chained.chain(&slowing, Playback::LOOP)?;

    run(scene, RunOptions::default(), move |scene, tick| {
        for event in scene.events().to_vec() {
            if let Event::Animation(node, AnimationEvent::Complete) = event {
                scene.node_mut(node)?.set_tint(Color::hex(0x80ffff));
            }
        }
        scene.clock_mut().paused ^= tick.input.keys.pressed(Key::Space);
        scene.clock_mut().scale = if tick.input.keys.held(Key::ArrowLeft) { -1.0 } else { 1.0 };
        Ok(())
    })
}
