use glam::DVec2;

use crate::{Camera, CameraId, Clock, Container, NodeId};

/// Names one of a scene's stages. See [`Scene::add_stage`](crate::Scene::add_stage).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StageId(pub(crate) NodeId<Container>);

impl StageId {
    /// The container at the top of the stage's tree.
    pub fn root(self) -> NodeId<Container> {
        self.0
    }
}

/// A tree, the cameras that look at it, and its clock.
pub(crate) struct Stage {
    pub root: NodeId<Container>,
    /// In drawing order. The first is the main camera.
    pub cameras: Vec<(CameraId, Camera)>,
    pub clock: Clock,
    pub view_size: Option<DVec2>,
    #[cfg(feature = "lighting")]
    pub ambient_light: crate::Color,
}

impl Stage {
    pub fn add_camera(&mut self, mut camera: Camera) -> CameraId {
        let id = CameraId::fresh();
        camera.join(self.clock.time, self.view_size);
        self.cameras.push((id, camera));
        id
    }
}
