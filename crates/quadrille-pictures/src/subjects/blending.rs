//! Blend modes against their formulas, and the alpha of what is exported.

use quadrille::assets::{decode_image, encode_png};

use crate::prelude::*;

register![
    half_white_over_black_is_128,
    exported_alpha_is_straight,
    each_mode_blends_over_an_opaque_backdrop,
    each_mode_blends_over_a_translucent_backdrop,
    overlapping_sprites_blend_in_turn,
    multiplying_keeps_light_that_was_added,
    a_containers_blend_mode_is_inherited,
];

const HALF_WHITE: Color = Color::new(255, 255, 255, 128);
const WHOLE: Rect = Rect::new(0.0, 0.0, SIDE as f64, SIDE as f64);

/// Compositing as the W3C defines it, except that added light leaves alpha alone.
fn formula(mode: BlendMode, top: Vec4, bottom: Vec4) -> Vec4 {
    match mode {
        BlendMode::Normal => over(top, bottom),
        BlendMode::Add => top.with_w(0.0) + bottom,
        BlendMode::Multiply => top * bottom + top * (1.0 - bottom.w) + bottom * (1.0 - top.w),
        BlendMode::Screen => top + bottom - top * bottom,
        BlendMode::Erase => bottom * (1.0 - top.w),
        _ => unreachable!("`modes` has the rest"),
    }
}

/// A scene, and the picture that the formulas give for it.
struct Stack {
    scene: Scene,
    expected: Picture,
}

impl Stack {
    fn new() -> Self {
        Self { scene: Scene::new(), expected: Picture::blank(Color::TRANSPARENT) }
    }

    fn lay(mut self, mode: BlendMode, art: &Picture, x: f64, y: f64) -> Self {
        self.scene.put(Sprite::new(&art.texture()), x, y).set_blend_mode(mode);
        let top = Picture::blank(Color::TRANSPARENT).with_copy(art, x, y);
        self.expected =
            self.expected.map(|point, bottom| formula(mode, top.at(point), bottom).min(Vec4::ONE));
        self
    }

    /// Exporting raises alpha to cover any added light, and to at least `least_alpha`.
    async fn check(mut self, screen: &mut Screen, least_alpha: f32) -> Result<()> {
        let exported = self.expected.map(|_, color| color.with_w(color.max_element().max(least_alpha)));
        screen.show(&mut self.scene).await?.matches(&exported, ROUNDING)
    }
}

/// Goes from opaque to nearly clear across, where the veil does so downward.
fn sideways_veil() -> Picture {
    let veil = art::veil(36, 36);
    veil.map(|point, _| veil.at(dvec2(point.y, point.x)))
}

async fn half_white_over_black_is_128(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::BLACK).await?, Scene::new());
    scene.put_rect(WHOLE, HALF_WHITE);
    screen.show(&mut scene).await?.is_all(ink(Color::hex(0x808080)), EXACT)
}

async fn exported_alpha_is_straight(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::transparent(backend).await?, Scene::new());
    scene.put_rect(Rect::new(0.0, 0.0, 8.0, 8.0), HALF_WHITE);
    scene.put_rect(Rect::new(8.0, 0.0, 8.0, 8.0), Color::WHITE).set_alpha(0.5);
    let saved = decode_image(&encode_png(&screen.renderer.capture(&mut scene)?.await?)?)?;
    let pixels = [4, 12, 20].map(|x| saved.pixel(x, 4));
    ensure!(pixels == [HALF_WHITE, HALF_WHITE, Color::TRANSPARENT].map(Some), "the PNG has {pixels:?}");
    Ok(())
}

async fn each_mode_blends_over_an_opaque_backdrop(backend: Backend) -> Result<()> {
    let mut screen = Screen::new(backend, Color::BLACK).await?;
    let backdrop = Picture::blank(Color::hex(0xc08040)).with_copy(&sideways_veil(), 2.0, 2.0);
    for mode in BLEND_MODES {
        let stack =
            Stack::new().lay(BlendMode::Normal, &backdrop, 0.0, 0.0).lay(mode, &art::veil(36, 36), 9.0, 7.0);
        stack.check(&mut screen, 1.0).await.context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn each_mode_blends_over_a_translucent_backdrop(backend: Backend) -> Result<()> {
    let mut screen = Screen::transparent(backend).await?;
    for mode in BLEND_MODES {
        let stack = Stack::new().lay(BlendMode::Normal, &sideways_veil(), 2.0, 2.0);
        stack
            .lay(mode, &art::veil(36, 36), 9.0, 7.0)
            .check(&mut screen, 0.0)
            .await
            .context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn overlapping_sprites_blend_in_turn(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::transparent(backend).await?, art::veil(24, 24));
    for mode in BLEND_MODES {
        let stack = Stack::new().lay(BlendMode::Normal, &sideways_veil(), -8.0, -8.0);
        let stack = stack.lay(mode, &art, 8.0, 6.0).lay(mode, &art, 20.0, 12.0).lay(mode, &art, 13.0, 22.0);
        stack.check(&mut screen, 0.0).await.context(format!("{mode:?}"))?;
    }
    Ok(())
}

async fn multiplying_keeps_light_that_was_added(backend: Backend) -> Result<()> {
    let shade = art::veil(20, 20);
    let stack = Stack::new().lay(BlendMode::Add, &sideways_veil(), 4.0, 4.0);
    let stack = stack.lay(BlendMode::Multiply, &shade, 8.0, 6.0).lay(BlendMode::Multiply, &shade, 22.0, 17.0);
    stack.check(&mut Screen::transparent(backend).await?, 0.0).await
}

async fn a_containers_blend_mode_is_inherited(backend: Backend) -> Result<()> {
    let (mut screen, art) = (Screen::new(backend, Color::BLACK).await?, art::veil(20, 20));
    let stack = Stack::new().lay(BlendMode::Normal, &art::mosaic(SIDE, SIDE), 0.0, 0.0);
    let mut stack = stack.lay(BlendMode::Screen, &art, 2.0, 2.0).lay(BlendMode::Normal, &art, 24.0, 24.0);
    let scene = &mut stack.scene;
    let sprites = scene.node(scene.root())?.children();
    let parent = scene.add(Container).set_blend_mode(BlendMode::Screen).id();
    scene.node_mut(sprites[1])?.set_blend_mode(None);
    sprites[1..].iter().try_for_each(|&sprite| scene.attach(parent, sprite))?;
    stack.check(&mut screen, 1.0).await
}
