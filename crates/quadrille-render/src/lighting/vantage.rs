//! Where a camera stands, as lighting measures it.
//!
//! Scroll factors give each space a world of its own, which differ only by a translation. So anything is brought into another's
//! world by way of the point of each that lies at the middle of the view.

use glam::{DAffine2, DMat2, DVec2};
use quadrille_scene::display::{Display, Fixture, Nodes, Space, stretches};
use quadrille_scene::{CameraId, Color, NodeId, Rect};

/// What a camera sees of every world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lookout {
    /// In pixels.
    pub viewport: Rect,
    pub pixel_from_world: DMat2,
    /// The most pixels to a unit, in any direction.
    pub density: f64,
    /// Half the size of the part of a world that is in view.
    pub reach: DVec2,
    /// Together these change whenever any world moves.
    placement: [DVec2; 2],
}

impl Lookout {
    /// `None` if nothing can be drawn.
    pub fn new(
        viewport: Rect,
        &DAffine2 { matrix2: pixel_from_world, translation }: &DAffine2,
        scroll: DVec2,
    ) -> Option<Self> {
        let reach = pixel_from_world.inverse().abs() * viewport.size() / 2.0;
        let [least, density] = stretches(&pixel_from_world);
        let is_sound = least > density * 1e-9
            && reach.is_finite()
            && (viewport.min.abs() + viewport.max.abs()).element_sum() < 1e15;
        is_sound.then_some(Self {
            viewport,
            pixel_from_world,
            density,
            reach,
            placement: [translation, scroll],
        })
    }
}

/// A space of lights or casters, or a layer with solid tiles, as a camera sees it.
pub(super) struct Vantage {
    pub subject: Subject,
    /// To its world, from the space or the layer.
    pub world_from_own: DAffine2,
    /// The point of its world that lies at the middle of the view.
    pub center: DVec2,
    pub layers: u16,
    /// `None` under an isolated node, which keeps its alpha from the space.
    pub color: Option<Color>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Lights(u32),
    Casters(u32),
    Tiles(NodeId),
}

impl Vantage {
    /// The part of its own coordinates that holds an area, which is measured from the middle of the view.
    pub fn own_area(&self, area: &Rect) -> Rect {
        moved(area, self.center).transformed(&self.world_from_own.inverse())
    }
}

pub(super) fn moved(area: &Rect, by: DVec2) -> Rect {
    Rect { min: area.min + by, max: area.max + by }
}

pub(super) fn grown(area: &Rect, by: f64) -> Rect {
    Rect { min: area.min - by, max: area.max + by }
}

pub(super) fn survey(
    display: &Display<'_>,
    camera: CameraId,
    center_of: &dyn Fn(&Space, &Nodes) -> DVec2,
    vantages: &mut Vec<Vantage>,
) {
    let vantage = |subject, space: &Space, space_from_own: DAffine2| {
        let (world_from_own, center) = (*space.world() * space_from_own, center_of(space, display.nodes()));
        let (layers, color) = (space.exposure().layers, (!space.is_isolated()).then(|| space.color()));
        (world_from_own.inverse().is_finite() && center.is_finite()).then_some(Vantage {
            subject,
            world_from_own,
            center,
            layers,
            color,
        })
    };
    let fixtures =
        (0..display.space_limit()).filter_map(|number| match display.fixture_space(number, camera)? {
            (space, Fixture::Light) => vantage(Subject::Lights(number), space, DAffine2::IDENTITY),
            (space, Fixture::Caster) => vantage(Subject::Casters(number), space, DAffine2::IDENTITY),
        });
    let tiles = display.solid_layers().filter_map(|node| {
        let space = display.space(display.nodes().links()[node.slot() as usize].space, camera)?;
        vantage(Subject::Tiles(node), space, display.nodes().space_from_local(node.slot()))
    });
    vantages.clear();
    vantages.extend(fixtures.chain(tiles));
}
