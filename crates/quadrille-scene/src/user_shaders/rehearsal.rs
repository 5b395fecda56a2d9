//! Small scenes that call for all the shaders that a large one may.

use crate::display::{Effects, Role};
use crate::{Camera, Mask, MaskSource, Material, NodeId, Rect, Scene, Sprite, Texture};

impl Scene {
    /// Scenes that have in view all the effects that this one has anywhere, on any stage or on none, for renderers.
    pub fn rehearsals(&mut self) -> Vec<Self> {
        self.hold_camera_masks();
        self.settle();
        let (mut gathering, nodes) = (Self::new(), &self.nodes);
        for slot in 0..nodes.slots() as u32 {
            let Some(effects) = nodes.effects(slot) else { continue };
            let axes = nodes.world_from_local(slot).matrix2;
            let is_turned = axes.x_axis.y != 0.0 || axes.y_axis.x != 0.0;
            let node = gathering.add_stand_in();
            let mask = gathering.stand_in_for(&effects.mask);
            let Effects { filters, screen_filters, custom_blend, is_isolated, .. } = effects.clone();
            let clip = effects.clip.map(|_| Rect::new(-1.0, -1.0, 2.0, 2.0));
            let own = gathering.nodes.effects_mut(node.slot);
            *own =
                Effects { filters, screen_filters, custom_blend, is_isolated, clip, ..std::mem::take(own) };
            if let Ok(mut node) = gathering.node_mut(node) {
                _ = node.set_blend_mode(nodes.finish(slot).1).set_rotation(is_turned.into()).set_mask(mask);
            }
            if nodes.role(slot) == Role::Withheld {
                let masked = gathering.add_stand_in();
                _ = gathering.node_mut(masked).map(|mut masked| masked.set_mask(Mask::node(node)).is_ok());
            }
        }
        let cameras = self.stages.iter().flat_map(|stage| &stage.cameras).map(|(_, camera)| {
            // The first camera of a target is blended in another way than those after it.
            let (mut scene, mut stand_in) = (Self::new(), Camera::default());
            stand_in.mask = scene.stand_in_for(&camera.mask);
            (stand_in.filters, stand_in.screen_filters) =
                (camera.filters.clone(), camera.screen_filters.clone());
            *scene.main_camera_mut() = stand_in.clone();
            scene.add_camera(stand_in);
            scene.add_stand_in();
            scene
        });
        cameras.chain([gathering]).collect()
    }

    /// The material of each node that has one, on any stage or on none.
    pub fn materials(&self) -> impl Iterator<Item = &Material> {
        self.nodes.body.iter().filter_map(|body| body.material())
    }

    fn add_stand_in(&mut self) -> NodeId<Sprite> {
        self.add(Sprite::new(&Texture::white())).set_position(4.0, 4.0).set_scale(4.0, 4.0).id()
    }

    fn stand_in_for(&mut self, mask: &Option<Mask>) -> Option<Mask> {
        let mask = mask.as_ref()?;
        let source = match mask.source {
            MaskSource::Node(_) => MaskSource::Node(self.add_stand_in().any()),
            MaskSource::Texture(_) => MaskSource::Texture(Texture::white()),
        };
        Some(Mask { source, ..*mask })
    }
}
