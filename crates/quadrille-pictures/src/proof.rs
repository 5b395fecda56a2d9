//! Shows one picture through a filter, and compares that with a formula.

use crate::prelude::*;
use crate::zoo::GROUND;

/// Where the top left of the picture is on screen.
pub const CORNER: DVec2 = dvec2(9.0, 11.0);

pub struct Proof {
    pub screen: Screen,
    pub scene: Scene,
    pub sprite: NodeId<Sprite>,
    pub art: Picture,
}

impl Proof {
    pub async fn new(backend: Backend, art: Picture) -> Result<Self> {
        let mut scene = Scene::new();
        let sprite = scene.put(Sprite::new(&art.among_red()?), CORNER.x, CORNER.y).id();
        let art = art.map(|_, color| (color * 255.0).round() / 255.0);
        Ok(Self { screen: Screen::new(backend, GROUND).await?, scene, sprite, art })
    }

    pub async fn show(&mut self, filter: impl Into<Filter>) -> Result<Picture> {
        *self.scene.node_mut(self.sprite)?.filters_mut() = Filters::default().with(filter);
        self.screen.show(&mut self.scene).await
    }

    /// `formula` is given each pixel's centre, from the corner of the art.
    pub async fn check(
        &mut self,
        filter: impl Into<Filter>,
        tolerance: f32,
        formula: impl Fn(DVec2) -> Vec4,
    ) -> Result<()> {
        let filter = filter.into();
        let context = format!("{:?}", filter.kind);
        self.show(filter).await?.matches(&on_ground(formula), tolerance).context(context)
    }

    /// `formula` is given each pixel's straight colour and its place in the frame, and gives a straight colour.
    pub async fn check_colors(
        &mut self,
        filter: impl Into<Filter>,
        formula: impl Fn(Vec4, DVec2) -> Vec4,
    ) -> Result<()> {
        let art = self.art.clone();
        self.check(filter, ROUNDING, |place| {
            if !art.bounds().contains(place) {
                return Vec4::ZERO;
            }
            let own = art.at(place);
            let result = formula((own / own.w.max(1e-4)).with_w(own.w), place / art.size());
            let held = result.clamp(Vec4::ZERO, Vec4::ONE);
            if result.is_nan() { ANY } else { held.with_w(1.0) * held.w }
        })
        .await
    }
}

pub fn on_ground(formula: impl Fn(DVec2) -> Vec4) -> Picture {
    Picture::blank(GROUND).map(|point, ground| match formula(point - CORNER) {
        color if color.is_nan() => ANY,
        color => over(color, ground).min(Vec4::ONE),
    })
}

impl Picture {
    /// The bilinear blend at `point`, where all is clear past the edge.
    pub fn clear_beyond(&self, point: DVec2) -> Vec4 {
        let inside = (point + 0.5).min(self.size() + 0.5 - point).clamp(DVec2::ZERO, DVec2::ONE);
        self.linear(point) * inside.element_product() as f32
    }
}

/// Opaque, with every hue and no steep edge.
pub fn swirl(width: u32, height: u32) -> Picture {
    art::paint(width, height, |x, y| {
        let level = |across: f64, down: f64| {
            (128.0 + 120.0 * (f64::from(x) * across + f64::from(y) * down).sin()) as u8
        };
        Color::new(level(0.31, 0.07), level(-0.11, 0.27), level(0.17, -0.23), 255)
    })
}
