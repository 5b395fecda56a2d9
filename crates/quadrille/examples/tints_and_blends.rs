//! From the top: every tint mode, a tint and an alpha for each corner, and every blend mode.

use quadrille::prelude::*;

fn main() -> Outcome {
    let ball = Texture::new(Image::from_fn(88, 88, |x, y| {
        let point = uvec2(x, y).as_dvec2();
        let shade = Color::WHITE.mix(Color::BLACK, point.distance(dvec2(30.0, 26.0)) / 70.0);
        shade.with_alpha(43.0 - (point - 43.5).length())
    })?);
    let stripes = Image::from_fn(1, 40, |_, y| Color::hex(if y < 20 { 0x3d5a98 } else { 0xa9c4e8 }))?;
    let [red, gold, green, blue] = [0xef4f5c, 0xffc857, 0x4fd68a, 0x3a4fe0].map(Color::hex);

    let mut scene = Scene::new();
    let tint_modes = {
        use TintMode::*;
        [Multiply, Fill, Add, Screen, Overlay, HardLight, MultiplyTwo, MultiplyAdd]
    };
    for (column, mode) in (0..).zip(tint_modes) {
        let mut sprite = scene.add(Sprite::new(&ball));
        sprite.set_position(64.0 + f64::from(column) * 96.0, 100.0);
        sprite.set_tint_mode(mode).set_tint(red).set_second_tint(blue);
    }

    scene.add(Sprite::new(&ball)).set_position(340.0, 260.0).set_corner_tints([red, gold, green, blue]);
    scene.add(Sprite::new(&ball)).set_position(460.0, 260.0).set_corner_alphas([1.0, 0.0, 1.0, 0.0]);

    scene.add(TileSprite::new(&Texture::new(stripes), 760.0, 160.0)).set_position(400.0, 460.0);
    let blend_modes = {
        use BlendMode::*;
        [Normal, Add, Multiply, Screen, Erase]
    };
    for (column, mode) in (0..).zip(blend_modes) {
        let mut sprite = scene.add(Sprite::new(&ball));
        sprite.set_position(120.0 + f64::from(column) * 140.0, 460.0).set_tint(gold).set_blend_mode(mode);
    }

    run(scene, RunOptions { background: Color::hex(0x23284a), ..Default::default() }, |_, _| Ok(()))
}
