//! Turns a scene into a [`FramePlan`](plan::FramePlan).

pub mod plan;
pub mod shader;
