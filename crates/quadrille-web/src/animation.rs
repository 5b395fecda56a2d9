//! Frame animation.

use quadrille::{Animation, AnyPicture};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, decode, encode, no_such_property};

#[wasm_bindgen]
pub fn create_animation(frames: &[u32], durations: &[f64]) -> Result<u32> {
    arena::with(|arena| {
        let frames = arena.textures_of(frames)?.into_iter().zip(durations.iter().copied());
        Ok(arena.animations.add(Animation::with_durations(frames)?))
    })
}

#[wasm_bindgen]
pub fn release_animation(id: u32) {
    arena::with(|arena| arena.animations.release(id));
}

#[wasm_bindgen]
pub enum Start {
    Chain = "chain",
    KeepPlaying = "keepPlaying",
    Play = "play",
}

#[wasm_bindgen]
pub fn play(slot: u32, how: Start, animation: u32) -> Result {
    arena::with(|arena| {
        let (animation, playback) = (arena.animations.get(animation)?, decode());
        let mut node = arena.node::<AnyPicture>(slot)?;
        match how {
            Start::Chain => node.chain(&animation, playback),
            Start::KeepPlaying => node.keep_playing(&animation, playback),
            Start::Play => node.play(&animation, playback),
            _ => return Err(no_such_property()),
        }?;
        Ok(())
    })
}

#[wasm_bindgen]
pub fn stop_animation(slot: u32) -> Result {
    arena::with(|arena| arena.node::<AnyPicture>(slot).map(|mut node| _ = node.stop_animation()))
}

/// Whether `animation` is the one that the node has reached in its chain.
#[wasm_bindgen]
pub fn is_current_animation(slot: u32, animation: u32) -> Result<bool> {
    arena::with(|arena| {
        let animation = arena.animations.get(animation)?;
        Ok(arena
            .node::<AnyPicture>(slot)?
            .get()
            .animation()
            .is_some_and(|state| *state.animation == animation))
    })
}

#[wasm_bindgen]
pub enum PlayerProperty {
    AnimationFrame = "animationFrame",
    Playing = "playing",
    AnimationPaused = "animationPaused",
    AnimationSpeed = "animationSpeed",
}

#[wasm_bindgen]
pub fn player_property(slot: u32, name: PlayerProperty, access: Access) -> Result {
    arena::with(|arena| {
        let mut node = arena.node::<AnyPicture>(slot)?;
        let state = node.get().animation();
        match name {
            PlayerProperty::AnimationFrame => encode(state.map(|state| state.frame)),
            PlayerProperty::Playing => {
                encode(state.is_some_and(|state| !state.is_complete && !state.is_paused))
            }
            PlayerProperty::AnimationPaused => access
                .by(state.is_some_and(|state| state.is_paused), |paused| node.set_animation_paused(paused)),
            PlayerProperty::AnimationSpeed if access == Access::Write => {
                _ = node.set_animation_speed(decode())?
            }
            PlayerProperty::AnimationSpeed => encode(node.get().animation_speed()),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}
