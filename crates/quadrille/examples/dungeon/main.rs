//! A torch-lit dungeon. Everything in it has normal, specular and emissive maps, and its walls and furniture cast shadows.

mod carving;
mod pieces;

use std::f64::consts::{PI, TAU};

use pieces::{CELL, VARIANTS};
use quadrille::prelude::*;

/// Walls, fires, pillars, barrels, boxes, gold, crystals and a sigil.
const PLAN: [&str; 14] = [
    "########################",
    "################.......#",
    "#....bb....f.bx#.c...c.#",
    "#b.............#.......#",
    "#...O...O...O..#...s...#",
    "#......................#",
    "#.....f................#",
    "#..............#.c...c.#",
    "#...O...O...O..####.####",
    "#x.............####.####",
    "#xx.......b....#.......#",
    "######...#######..xf.g.#",
    "######....f.....b...gg.#",
    "########################",
];
const FIRE: Color = Color::hex(0xff9040);
const ICE: Color = Color::hex(0x48b8ff);
const MAGIC: Color = Color::hex(0xb070ff);

fn main() -> Outcome {
    let mut scene = Scene::new();
    scene.set_ambient_light(Color::hex(0x303858));
    scene.node_mut(scene.root())?.set_lit(true);
    scene.add(walls_and_floor()?);
    let fires = furnish(&mut scene)?;

    let hero = scene.add(Container).id();
    scene.add_to(hero, Sprite::new(&pieces::hero()?))?;
    scene.add_to(hero, ShadowCaster::circle(11.0)?)?;
    let beam = Light {
        color: Color::hex(0xfff4d8),
        intensity: 2.0,
        height: Some(70.0),
        ..Light::cone(300.0, 0.1, 1.1)
    };
    scene.add_to(hero, Light { shadows: true, softness: 3.0, ..beam })?.set_position(17.0, 9.0);

    run(scene, RunOptions { width: 960, height: 560, ..Default::default() }, move |scene, _| {
        let time = scene.clock().time();
        for (phase, &fire) in (0..).zip(&fires) {
            let flicker = (time * 11.0 + f64::from(phase)).sin() * (time * 6.3 + f64::from(phase * 5)).sin();
            scene.node_mut(fire)?.light_mut().intensity = 2.6 + flicker * 0.25;
        }
        let (sin, cos) = (time * 0.35 + 0.15).sin_cos();
        scene
            .node_mut(hero)?
            .set_position(330.0 + 190.0 * sin, 255.0 + 40.0 * cos)
            .set_rotation((-40.0 * sin).atan2(190.0 * cos) + 0.2);
        Ok(())
    })
}

fn symbol_at(cell: IVec2) -> u8 {
    PLAN.get(cell.y as usize).map_or(b'#', |row| row.as_bytes()[cell.x as usize])
}

fn walls_and_floor() -> quadrille::Result<TileLayer> {
    let tilesets = Tilesets::new([pieces::tiles()?])?;
    let mut layer =
        TileLayer::new(TileGrid::orthogonal(CELL, CELL), &tilesets, PLAN[0].len() as u32, PLAN.len() as u32)?;
    let mut rng = fastrand::Rng::with_seed(2);
    for cell in layer.area().cells() {
        let variant = 1 + rng.u32(..VARIANTS);
        let tile = match [cell, cell + IVec2::Y].map(symbol_at) {
            [b'#', b'#'] => Tile(2 * VARIANTS + variant),
            [b'#', _] => Tile(VARIANTS + variant),
            _ => Tile(variant).turned(rng.i32(0..4)),
        };
        layer.put(cell, tile)?;
    }
    layer.set_solid(|tile| tile.id > VARIANTS);
    Ok(layer)
}

/// Returns the fires' lights.
fn furnish(scene: &mut Scene) -> quadrille::Result<Vec<NodeId<Light>>> {
    let (pillar, barrel, wooden_box) = (pieces::pillar()?, pieces::barrel()?, pieces::wooden_box()?);
    let (gold, crystal, brazier, spark) =
        (pieces::gold()?, pieces::crystal(ICE)?, pieces::brazier()?, pieces::spark()?);
    let lamp = |color, radius, height| Light {
        color,
        height: Some(height),
        shadows: true,
        softness: 7.0,
        ..Light::point(radius)
    };
    let (mut rng, mut fires) = (fastrand::Rng::with_seed(5), Vec::new());

    for cell in CellRect::new(0, 0, PLAN[0].len() as u32, PLAN.len() as u32).cells() {
        let (texture, caster) = match symbol_at(cell) {
            b'O' => (&pillar, Some(ShadowCaster::circle(16.5)?)),
            b'b' => (&barrel, Some(ShadowCaster::circle(12.5)?)),
            b'x' => (&wooden_box, Some(ShadowCaster::rectangle(Rect::new(-14.5, -14.5, 29.0, 29.0))?)),
            b'g' => (&gold, None),
            b'c' => (&crystal, None),
            b'f' => (&brazier, None),
            b's' => (&pieces::sigil(MAGIC)?, None),
            _ => continue,
        };
        let middle = (cell.as_dvec2() + 0.5) * CELL;
        let piece = scene.add(Container).set_position(middle.x, middle.y).id();
        let turn = rng.f64() * TAU;
        scene.add_to(piece, Sprite::new(texture))?.set_rotation(turn);
        if let Some(caster) = caster {
            scene.add_to(piece, caster)?.set_rotation(turn);
        }
        match symbol_at(cell) {
            b'f' => {
                fires.push(
                    scene.add_to(piece, lamp(FIRE, if cell.y == 6 { 330.0 } else { 190.0 }, 60.0))?.id(),
                );
                scene.add_to(
                    piece,
                    PointLight { color: FIRE, radius: 60.0, intensity: 0.025, ..Default::default() },
                )?;
                scene
                    .add_to(piece, Emitter::new([&spark], flames())?)?
                    .set_lit(false)
                    .set_blend_mode(BlendMode::Add);
            }
            b'c' => {
                scene.add_to(piece, Sprite::new(texture))?.set_rotation(turn + 1.1).set_scale(0.7, 0.8);
                scene.add_to(piece, Light { intensity: 1.1, ..lamp(ICE, 110.0, 22.0) })?;
                scene.add_to(
                    piece,
                    PointLight { color: ICE, radius: 40.0, intensity: 0.025, ..Default::default() },
                )?;
            }
            b's' => _ = scene.add_to(piece, Light { intensity: 0.9, ..lamp(MAGIC, 260.0, 30.0) })?,
            _ => {}
        }
    }
    Ok(fires)
}

fn flames() -> EmitterConfig {
    EmitterConfig {
        rate: 45.0,
        prewarm: 1.0,
        lifespan: (0.3..0.8).into(),
        x: (-4.0..4.0).into(),
        angle: (-PI / 2.0 - 0.4..-PI / 2.0 + 0.4).into(),
        speed: (10.0..45.0).into(),
        scale: Value::tween(1.5, 0.2),
        alpha: Value::keys([0.0, 0.8, 0.6, 0.0]),
        colors: [0xffd080, 0xff8828, 0xe04010].map(Color::hex).into(),
        ..Default::default()
    }
}
