//! What a renderer does for users' shaders: it compiles them before play, reloads them, and gives up those that the
//! driver refuses.

use quadrille_render::plan::Pipeline;
use quadrille_scene::{
    Camera, Container, Filters, Material, Scene, Shader, ShaderError, ShaderFilter, ShaderNode,
};

use super::Renderer;
use crate::error::Result;

#[derive(Default)]
pub(super) struct Upkeep {
    /// What a new device must compile too.
    warmed: Vec<Pipeline>,
    #[cfg(all(feature = "translator", not(target_family = "wasm")))]
    last_reload: Option<std::time::Instant>,
    pub error: Option<ShaderError>,
}

impl Renderer {
    /// Compiles now all that a scene may draw with: the built-in shaders, its materials and lights, and the filters, masks and
    /// blend modes of all its nodes and cameras, whether in view or not and whether on or off.
    pub fn warm_up_scene(&mut self, scene: &mut Scene) -> Result<()> {
        self.warm_up()?;
        let (pipelines, warmed) = (self.planner.pipelines_for(scene), &mut self.upkeep.warmed);
        let new: Vec<_> = pipelines.into_iter().filter(|pipeline| !warmed.contains(pipeline)).collect();
        warmed.extend(&new);
        let outcome = self.compile(&new);
        self.give_up_refused();
        outcome
    }

    /// As [`warm_up_scene`](Self::warm_up_scene), for what is in no scene yet. Each list is compiled for a camera and for
    /// a node with no mask, in the normal blend mode.
    pub fn warm_up_shaders(&mut self, lists: &[Filters], materials: &[Material]) -> Result<()> {
        self.warm_up_scene(&mut scene_of(lists, materials))
    }

    /// For a new device.
    pub(super) fn warm_up_again(&mut self) -> Result<()> {
        self.compile(&self.upkeep.warmed.clone())
    }

    /// This comes before each frame.
    pub(super) fn tend_shaders(&mut self) {
        self.give_up_refused();
        #[cfg(all(feature = "translator", not(target_family = "wasm")))]
        if self.upkeep.last_reload.is_none_or(|last| last.elapsed().as_millis() >= 200) {
            self.upkeep.error = quadrille_scene::reload_shaders().err().or(self.upkeep.error.take());
            self.upkeep.last_reload = Some(std::time::Instant::now());
        }
    }

    fn give_up_refused(&mut self) {
        while let Some(refused) = self.link.gpu().ok().and_then(|gpu| gpu.take_refused()) {
            self.planner.doubt_last_frames();
            let suspects: Vec<_> =
                refused.snippets().iter().filter_map(|name| Shader::with_snippet(name)).collect();
            if suspects.iter().all(|suspect| *suspect == suspects[0]) {
                suspects.first().into_iter().for_each(Shader::refuse);
                continue;
            }
            // Of several that were joined, each is tried by itself. The error has been reported already.
            let filters = suspects.iter().filter_map(|suspect| ShaderFilter::new(suspect).ok());
            let lists: Vec<_> = filters.map(|filter| Filters::default().with(filter)).collect();
            let pipelines = Vec::from_iter(self.planner.pipelines_for(&mut scene_of(&lists, &[])));
            _ = self.compile(&pipelines);
        }
    }

    /// One that fails does not stop the rest.
    fn compile(&mut self, pipelines: &[Pipeline]) -> Result<()> {
        let (gpu, mut outcome) = (self.link.gpu()?, Ok(()));
        for &pipeline in pipelines {
            outcome = outcome.and(gpu.warm([pipeline]));
        }
        Ok(outcome?)
    }
}

fn scene_of(lists: &[Filters], materials: &[Material]) -> Scene {
    let mut scene = Scene::new();
    for list in lists {
        scene.add(Container).filters_mut().clone_from(list);
        let mut camera = Camera::default();
        camera.filters.clone_from(list);
        scene.add_camera(camera);
    }
    for material in materials {
        scene.add(ShaderNode::new(material, 1.0, 1.0));
    }
    scene
}
