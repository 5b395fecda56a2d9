//! Shaders of your own: a node in Shadertoy's style, a material that sways, and a camera's filter. Edit and save any of
//! the three files beside this one while it runs.

#[path = "../art/mod.rs"]
mod art;

use quadrille::prelude::*;

fn main() -> Outcome {
    let load = |name: &str| Shader::load(format!("{}/examples/shaders/{name}", env!("CARGO_MANIFEST_DIR")));
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(3));
    let sea =
        scene.add(ShaderNode::new(&Material::new(&load("dusk.frag")?)?, 0.0, 0.0)).set_origin(0.0, 0.0).id();

    let sway = Material::with_reach(&load("sway.wgsl")?, 16.0)?;
    sway.set("strength", 16.0)?.set("light", Color::hex(0xffb35c))?;
    let (shore, tufts) = (scene.add(Container).id(), [(); 4].map(|()| art::grass(&mut rng)));
    for index in 0..900 {
        scene
            .add_to(shore, Sprite::new(&tufts[index % 4]))?
            .set_position(art::between(&mut rng, -20.0..2000.0), index as f64 / 15.0 - 20.0)
            .set_origin(0.5, 1.0)
            .set_rotation(art::between(&mut rng, -0.3..0.2))
            .set_tint(Color::hex(0x1d2b24))
            .set_material(&sway);
    }

    scene.main_camera_mut().filters.add(ShaderFilter::new(&load("lens.wgsl")?)?.with("radius", 90.0)?);
    run(scene, RunOptions::default(), move |scene, tick| {
        scene.node_mut(sea)?.shader_node_mut().size = dvec2(tick.width, tick.height);
        scene.node_mut(shore)?.set_position(0.0, tick.height);
        if let Some(lens) = scene.main_camera_mut().filters.find::<ShaderFilter>() {
            lens.set("center", dvec2(0.5 - 0.25 * (tick.time * 0.4).cos(), 0.78))?;
        }
        Ok(())
    })
}
