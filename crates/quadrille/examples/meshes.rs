//! A waving flag, a card that turns, a road in perspective, and ropes.

use quadrille::prelude::*;

fn main() -> Outcome {
    let checks = |side: u32, cell: u32, colors: [u32; 2]| {
        Image::from_fn(side, side, |x, y| Color::hex(colors[((x / cell + y / cell) % 2) as usize]))
            .map(Texture::new)
    };
    let mut scene = Scene::new();
    scene.main_camera_mut().background = Color::hex(0x27324d);

    let road = [vec2(380.0, 330.0), vec2(420.0, 330.0), vec2(-300.0, 600.0), vec2(1100.0, 600.0)];
    scene.add(Mesh::perspective(&checks(1024, 16, [0x8c9bb5, 0x39445e])?, road));
    let flag = scene
        .add(Mesh::plane(&checks(192, 32, [0xf4e6c4, 0xc8553d])?, 32, 4)?)
        .set_position(160.0, 150.0)
        .id();
    let card = Mesh::perspective(&checks(192, 24, [0xf2c14e, 0x5b3758])?, [Vec2::ZERO; 4]);
    let card = scene.add(card).set_position(650.0, 150.0).id();

    let mut ribbon = Mesh::new(&checks(32, 16, [0x9fd8cb, 0x2d6a8a])?);
    ribbon.set_repeats(true);
    let ribbon = scene.add(ribbon).set_position(400.0, 150.0).id();
    let trail = Mesh::new(&Texture::new(Image::from_fn(1, 1, |_, _| Color::WHITE)?));
    let trail = scene.add(trail).set_position(400.0, 450.0).set_blend_mode(BlendMode::Add).id();

    let mut time = 0.8_f32;
    run(scene, RunOptions::default(), move |scene, tick| {
        time += tick.delta as f32;

        let mut flag = scene.node_mut(flag)?;
        let flag = flag.mesh_mut();
        for vertex in 0..flag.uvs().len() {
            let uv = flag.uvs()[vertex];
            let (sin, cos) = (uv.x * 9.0 + uv.y - time * 4.0).sin_cos();
            flag.positions_mut()[vertex] = (uv - 0.5) * vec2(230.0, 170.0) + vec2(0.0, sin * uv.x * 16.0);
            flag.colors_mut()[vertex] = Color::WHITE.mix(Color::BLACK, f64::from((1.0 + cos) * uv.x) * 0.2);
        }

        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)]
            .map(|corner| corner * vec2(time.cos(), 1.0) * 90.0 / (1.0 + corner.x * time.sin() * 0.25));
        scene.node_mut(card)?.mesh_mut().positions_mut().copy_from_slice(&corners);

        let spiral: [Vec2; 100] = std::array::from_fn(|step| {
            Vec2::from_angle(step as f32 / 8.0 + time) * (25.0 + step as f32 * 0.75)
        });
        scene
            .node_mut(ribbon)?
            .mesh_mut()
            .set_rope(&spiral, Rope { thickness: Some(22.0), vertical: false })?;

        let path: [Vec2; 80] = std::array::from_fn(|step| {
            let when = time - step as f32 / 20.0;
            vec2(when.sin() * 300.0, (when * 2.0).sin() * 70.0)
        });
        let mut trail = scene.node_mut(trail)?;
        trail.mesh_mut().set_rope(&path, Rope { thickness: Some(14.0), vertical: false })?;
        for (color, vertex) in trail.mesh_mut().colors_mut().iter_mut().zip(0..) {
            let age = f64::from(vertex / 2) / 79.0;
            *color = Color::hex(0xffd060).mix(Color::hex(0xff2080), age).with_alpha(1.0 - age);
        }
        Ok(())
    })
}
