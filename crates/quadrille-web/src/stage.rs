//! Stages, which the package calls scenes: their clocks, their events, and picking.

use quadrille::{AnimationEvent, CameraId, Event, NodeId, dvec2};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::wire::{Access, encode, no_such_property};

/// Returns the slot of its root.
#[wasm_bindgen]
pub fn create_stage() -> u32 {
    arena::with(|arena| {
        let stage = arena.scene.add_stage();
        arena.stages.push(stage);
        arena.share_columns();
        stage.root().slot()
    })
}

#[wasm_bindgen]
pub enum StageProperty {
    Time = "time",
    Paused = "paused",
    TimeScale = "timeScale",
    MainCamera = "mainCamera",
}

#[wasm_bindgen]
pub fn stage_property(root: u32, name: StageProperty, access: Access) -> Result {
    arena::with(|arena| {
        let scene = arena.stage(root)?;
        match name {
            StageProperty::Time => access.by(scene.clock().time(), |time| scene.set_time(time)),
            StageProperty::Paused => access.field(&mut scene.clock_mut().paused),
            StageProperty::TimeScale => access.field(&mut scene.clock_mut().scale),
            StageProperty::MainCamera => encode(scene.main_camera_id().to_bits()),
            _ => return Err(no_such_property()),
        }
        Ok(())
    })
}

#[wasm_bindgen]
pub fn set_view_size(root: u32, width: f64, height: f64) -> Result {
    arena::with(|arena| arena.stage(root).map(|scene| scene.set_view_size(width, height)))
}

#[wasm_bindgen]
pub fn advance(root: u32, seconds: f64) -> Result<f64> {
    arena::with(|arena| Ok(arena.stage(root)?.advance(seconds)))
}

/// What happened when a clock last moved, as three numbers for each event: its kind, its node or
/// camera, and its frame or effect. Emitters' events are asked for apart.
#[wasm_bindgen]
pub fn events() -> Vec<u32> {
    let describe = |event: &Event| match *event {
        Event::Animation(node, AnimationEvent::Start) => [0, node.slot(), 0],
        Event::Animation(node, AnimationEvent::Frame(frame)) => [1, node.slot(), frame as u32],
        Event::Animation(node, AnimationEvent::Repeat) => [2, node.slot(), 0],
        Event::Animation(node, AnimationEvent::Complete) => [3, node.slot(), 0],
        Event::EffectEnded(camera, effect) => [4, camera.to_bits(), effect as u32],
        #[cfg(feature = "particles")]
        Event::Emitter(..) => [5, u32::MAX, 0],
    };
    arena::with(|arena| arena.scene.events().iter().map(describe).collect::<Vec<_>>().into_flattened())
}

#[wasm_bindgen]
pub fn pick(root: u32, camera: Option<u32>, x: f64, y: f64) -> Result<Option<u32>> {
    arena::with(|arena| {
        let scene = arena.stage(root)?;
        let node = match camera {
            Some(camera) => scene.pick_with(CameraId::from_bits(camera), dvec2(x, y))?,
            None => scene.pick(dvec2(x, y)),
        };
        Ok(node.map(NodeId::slot))
    })
}

#[wasm_bindgen]
pub fn node_count() -> usize {
    arena::with(|arena| arena.scene.node_count())
}
