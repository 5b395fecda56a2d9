//! One small picture as a stretched nine-slice, a tiled one and a three-slice, and below them as
//! tile sprites.

use quadrille::prelude::*;

fn main() -> Outcome {
    let art = Texture::new(Image::from_fn(48, 48, |x, y| {
        let from_middle = uvec2(x, y).as_dvec2() - 23.5;
        let inside = 15.0 - (from_middle.abs() - 8.0).max(DVec2::ZERO).length();
        let fill =
            Color::hex(0x2e3560).mix(Color::hex(0x6f8cff), (5.0 - from_middle.length()).clamp(0.0, 1.0));
        Color::hex(0xffc857).mix(fill, (inside - 4.0).clamp(0.0, 1.0)).with_alpha(inside)
    })?);
    let stretched = NineSlice::new(&art, 0.0, 0.0).with_borders(Insets::all(16.0));
    let bar = stretched.clone().with_borders(Insets { left: 16.0, right: 16.0, ..Insets::default() });
    let plain = TileSprite::new(&art, 220.0, 220.0);

    let mut scene = Scene::new();
    let panels = [(150.0, stretched.clone()), (400.0, stretched.tiled(true, true))]
        .map(|(x, panel)| scene.add(panel).set_position(x, 160.0).id());
    let bar = scene.add(bar).set_position(650.0, 160.0).id();
    let patterns = [
        (150.0, plain.clone()),
        (400.0, TileSprite { tile_scale: dvec2(0.5, 0.5), ..plain.clone() }),
        (650.0, TileSprite { tile_rotation: 0.5, ..plain }),
    ]
    .map(|(x, pattern)| scene.add(pattern).set_position(x, 440.0).id());

    run(scene, RunOptions::default(), move |scene, tick| {
        let size = 160.0 + DVec2::from_angle(tick.time) * 60.0;
        for panel in panels {
            scene.node_mut(panel)?.slices_mut().size = size;
        }
        scene.node_mut(bar)?.slices_mut().size = size.with_y(48.0);
        for pattern in patterns {
            scene.node_mut(pattern)?.tiles_mut().tile_position.x += 30.0 * tick.delta;
        }
        Ok(())
    })
}
