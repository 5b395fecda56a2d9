//! A map of the whole lake: a second camera, framed by a nine-slice.

use quadrille::{Result, prelude::*};

use crate::demo::{VIEW, WORLD, art};

const SIZE: DVec2 = dvec2(220.0, 66.0);
const CENTER: DVec2 = dvec2(VIEW.x - 144.0, 67.0);

pub struct Map {
    pub camera: CameraId,
}

impl Map {
    pub fn add(scene: &mut Scene, boat: NodeId<Container>) -> Result<Self> {
        let (main, camera) = (scene.main_camera_id(), scene.add_camera(Camera::default()));
        let map = scene.camera_mut(camera)?;
        (map.origin, map.scroll) = (DVec2::ZERO, WORLD.min);

        let mut panel = scene.add(NineSlice::new(&art::panel()?, SIZE.x + 24.0, SIZE.y + 24.0));
        panel.set_position(CENTER.x, CENTER.y).set_scroll_factor(0.0, 0.0).set_hidden_from(camera, true);

        let mut marker = scene.add_to(boat, Sprite::new(&art::sun()?))?;
        marker.set_position(0.0, -40.0).set_scale(0.6, 0.6).set_hidden_from(main, true);
        Ok(Self { camera })
    }

    /// Keeps the map in its frame, wherever the window has put that.
    pub fn update(&self, scene: &mut Scene) -> Outcome {
        let screen_from_view = scene.main_camera().view().screen_from_world(DVec2::ZERO);
        let viewport = Rect::around(CENTER, SIZE / 2.0).transformed(&screen_from_view);
        let map = scene.camera_mut(self.camera)?;
        (map.viewport, map.zoom) = (Some(viewport), viewport.size().x / WORLD.size().x);
        Ok(())
    }
}
