use crate::{AnyPicture, CameraEffect, CameraId, NodeId};

/// Something that happened when the clock last moved. See [`Scene::events`](crate::Scene::events).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A node's animation reached a point of interest.
    Animation(NodeId<AnyPicture>, AnimationEvent),
    /// A camera's effect ran to its end.
    EffectEnded(CameraId, CameraEffect),
    /// An emitter stopped or finished.
    #[cfg(feature = "particles")]
    Emitter(NodeId<crate::Emitter>, crate::EmitterEvent),
}

/// A point in the playing of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationEvent {
    /// Its delay is over.
    Start,
    /// It shows the frame with this index. Frames that the clock stepped over are not reported.
    Frame(usize),
    /// It began again.
    Repeat,
    /// It played to its end. The next in its chain, if any, follows.
    Complete,
}
