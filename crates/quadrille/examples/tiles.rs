//! An isometric archipelago of a million cells, with animated water and a walker among its trees.
//!
//! The wheel zooms, and a click plants or fells a tree.

use quadrille::prelude::*;

const SIDE: u32 = 1024;
const GRID: TileGrid = TileGrid::isometric(64.0, 32.0);
const GROUND_COLORS: [u32; 5] = [0x2f74a8, 0x3a82b8, 0xdfc78f, 0x5aa45c, 0x529b57];
const WATER: u32 = 1;
const SAND: u32 = 3;
const GRASS: u32 = 4;

fn main() -> Outcome {
    let diamond = |color| {
        shape(64, 32, move |x, y| ((x - 32.0).abs() / 2.0 + (y - 16.0).abs() < 16.0).then_some(color))
    };
    let mut ground_tiles = Tileset::from_textures(GROUND_COLORS.map(diamond));
    ground_tiles.animate(1, [(1, 0.7), (0, 0.7)])?;
    let tree = shape(64, 96, |x, y| match (x - 32.0, y) {
        (x, ..68.0) if x.abs() < y * 0.25 + y % 17.0 * 0.5 => Some(if x < 0.0 { 0x2f8055 } else { 0x1f6045 }),
        (-4.0..4.0, 60.0..82.0) => Some(0x6b4a35),
        _ => None,
    });

    let mut ground = TileLayer::new(GRID, &Tilesets::new([ground_tiles])?, SIDE, SIDE)?;
    let mut trees = TileLayer::new(GRID, &Tilesets::new([Tileset::from_textures([tree])])?, SIDE, SIDE)?;
    trees.set_sorts_rows(true);
    let mut rng = fastrand::Rng::with_seed(2);
    for cell in ground.area().cells() {
        let DVec2 { x, y } = cell.as_dvec2();
        let (height, variant) =
            ((x / 5.0).cos() + (y / 4.0).cos() + ((x + y) / 7.0).sin() * 0.6, u32::from(rng.f32() < 0.3));
        ground.put(
            cell,
            if height < 0.0 {
                WATER + variant
            } else if height < 0.45 {
                SAND
            } else {
                GRASS + variant
            },
        )?;
        trees.put(cell, u32::from(height > 1.0 && rng.f32() < 0.2))?;
    }

    let (mut scene, home) = (Scene::new(), GRID.cell_box(ivec2(502, 502)).center());
    let ground = scene.add(ground).id();
    let actors = scene.add(Container).set_sort_by_y(true).id();
    let trees = scene.add_to(actors, trees)?.id();
    let ball = shape(30, 30, |x, y| (dvec2(x, y).distance(DVec2::splat(15.0)) < 15.0).then_some(0xff7f50));
    let walker = scene.add_to(actors, Sprite::new(&ball))?.set_origin(0.5, 1.0).id();
    scene.main_camera_mut().center_on(home);

    run(
        scene,
        RunOptions { background: Color::hex(GROUND_COLORS[0]), ..Default::default() },
        move |scene, tick| {
            let place = home + DVec2::from_angle(tick.time / 2.0) * dvec2(150.0, 70.0);
            scene.node_mut(walker)?.set_position(place.x, place.y);
            scene.main_camera_mut().zoom *= (-tick.input.wheel.y / 200.0).exp2();
            if let Some(pointer) = tick.input.pointer.filter(|_| tick.input.buttons.pressed(Button::Left)) {
                let cell = scene.node(ground)?.cell_at(scene.main_camera().screen_to_world(pointer));
                if scene.node(ground)?.cells().get(cell).id() >= GRASS {
                    let was_bare = scene.node(trees)?.cells().get(cell).is_empty();
                    scene.node_mut(trees)?.cells_mut().put(cell, u32::from(was_bare))?;
                }
            }
            Ok(())
        },
    )
}

/// Asks for the colour, if any, at the centre of each pixel.
fn shape(width: u32, height: u32, color_at: impl Fn(f64, f64) -> Option<u32>) -> Texture {
    let color =
        |x, y| color_at(f64::from(x) + 0.5, f64::from(y) + 0.5).map_or(Color::TRANSPARENT, Color::hex);
    Texture::new(Image::from_fn(width, height, color).expect("the sizes are small"))
}
