//! When shader textures and procedural nodes are filled, and when they are not.

use quadrille_filters::procedural::{ColorRamp, Gradient, SimplexNoise2d, WhiteNoise};
use quadrille_filters::{Displacement, FilmGrain};
use quadrille_scene::{Camera, Container, Procedural, ShaderTexture, uvec2};

use super::*;

impl Rig {
    /// How many textures the next frame fills.
    fn fills(&mut self) -> usize {
        self.frame();
        assert_eq!(self.planner.take_error(), None);
        self.planner.last_plan().passes.iter().filter(|pass| pass.label == "painting").count()
    }

    fn show(&mut self, texture: &ShaderTexture) -> NodeId<Sprite> {
        self.scene.add(Sprite::new(&texture.texture())).set_position(200.0, 200.0).id()
    }
}

fn displaced_by(map: &Texture) -> Displacement {
    Displacement { map: Some(map.clone()), ..Default::default() }
}

#[test]
fn a_texture_is_filled_only_when_it_is_shown_and_has_changed() {
    let (mut rig, texture) = (Rig::new(), ShaderTexture::new(64, 64, WhiteNoise::default()).unwrap());
    assert_eq!(rig.fills(), 0);
    let sprites = [rig.show(&texture), rig.show(&texture)];
    assert_eq!([rig.fills(), rig.fills()], [1, 0]);
    rig.scene.advance(1.0);
    texture.set_shader(WhiteNoise::default());
    assert_eq!(rig.fills(), 0);
    texture.edit_shader(|noise: &mut WhiteNoise| noise.seed = 1).unwrap();
    assert_eq!([rig.fills(), rig.fills()], [1, 0]);

    sprites.into_iter().for_each(|sprite| rig.scene.destroy(sprite).unwrap());
    texture.edit_shader(|noise: &mut WhiteNoise| noise.seed = 2).unwrap();
    assert_eq!(rig.fills(), 0);
    rig.show(&texture);
    assert_eq!(rig.fills(), 1);
    (rig.planner, rig.device) = (Planner::new(LIMITS), Device::new(LIMITS));
    assert_eq!([rig.fills(), rig.fills()], [1, 0]);
}

#[test]
fn a_texture_follows_its_inputs_and_the_clock() {
    let (mut rig, image) = (Rig::new(), square(8));
    let first = ShaderTexture::new(64, 64, displaced_by(&image)).unwrap();
    rig.show(&ShaderTexture::new(64, 64, displaced_by(&first.texture())).unwrap());
    assert_eq!([rig.fills(), rig.fills()], [2, 0]);
    image.update(0, 0, blank(1, 1)).unwrap();
    assert_eq!([rig.fills(), rig.fills()], [2, 0]);

    first.set_shader(FilmGrain::default());
    assert_eq!([rig.fills(), rig.fills()], [2, 0]);
    rig.scene.advance(0.1);
    assert_eq!([rig.fills(), rig.fills()], [2, 0]);

    // A new table may be given the slot of the last.
    for color in [Color::WHITE, Color::BLACK, Color::WHITE] {
        first.set_shader(WhiteNoise::default());
        first.set_shader(Gradient { ramp: ColorRamp::through(&[color]).unwrap(), ..Default::default() });
        assert_eq!(rig.fills(), 2);
    }

    let seen = Texture::render_target(8, 8).unwrap();
    rig.scene.add_camera(Camera::with_target(&seen).unwrap());
    first.set_shader(displaced_by(&seen));
    assert_eq!([rig.fills(), rig.fills()], [2, 2]);
}

#[test]
fn a_node_is_one_quad_however_it_moves_turns_and_fades() {
    let mut rig = Rig::new();
    let node = rig.scene.add(Procedural::new(300.0, 200.0, SimplexNoise2d::default()).unwrap()).id();
    assert_eq!(rig.fills(), 1);
    for step in (0..50).map(f64::from) {
        let mut node = rig.scene.node_mut(node).unwrap();
        node.set_position(step * 7.3, 300.0).set_rotation(step).set_alpha(0.5).set_tint(Color::hex(0x8040c0));
        rig.scene.main_camera_mut().scroll.y = step * 0.7;
        rig.scene.advance(0.1);
        assert_eq!(rig.fills(), 0);
        assert_eq!(rig.planner.stats().draws, 1);
    }
}

#[test]
fn a_node_has_the_pixels_that_are_seen_up_to_what_the_device_holds() {
    let mut rig = Rig::with_limits(Limits { texture_size: 2048, ..LIMITS });
    rig.surface.pixel_ratio = 2.0;
    let holder = rig.scene.add(Container).set_scale(1.5, 1.5).id();
    let node =
        rig.scene.add_to(holder, Procedural::new(100.0, 10.0, Gradient::default()).unwrap()).unwrap().id();
    let mut pixels_at = |scale: f64| {
        rig.scene.node_mut(node).unwrap().set_scale(scale, scale);
        (rig.fills(), rig.scene.node(node).unwrap().texture().pixel_size())
    };
    assert_eq!(pixels_at(1.0), (1, uvec2(300, 30)));
    assert_eq!(pixels_at(1.04), (0, uvec2(300, 30)));
    assert_eq!(pixels_at(1.6), (1, uvec2(600, 60)));
    assert_eq!(pixels_at(0.1), (1, uvec2(30, 3)));
    // Past that it is drawn directly, unless it is slanted.
    assert_eq!(pixels_at(1e4), (0, uvec2(30, 3)));
    rig.scene.node_mut(node).unwrap().set_rotation(0.5);
    assert_eq!([rig.fills(), rig.fills()], [1, 0]);
    assert_eq!(rig.scene.node(node).unwrap().texture().pixel_size(), uvec2(2048, 2048));
}

#[test]
fn nodes_that_keep_changing_take_no_pass_until_they_rest() {
    let mut rig = Rig::new();
    let nodes =
        [(); 5].map(|()| rig.scene.add(Procedural::new(90.0, 90.0, WhiteNoise::default()).unwrap()).id());
    let fills = [0, 1, 2, 3, 4, 4, 4].map(|seed| {
        for node in nodes {
            // Between frames it is as it was made.
            assert!(rig.scene.node(node).unwrap().effects().is_none_or(|effects| effects.filters.is_empty()));
            rig.scene
                .node_mut(node)
                .unwrap()
                .edit_shader(|noise: &mut WhiteNoise| noise.seed = seed)
                .unwrap();
        }
        let fills = rig.fills();
        assert_eq!(rig.planner.last_plan().passes.len(), fills + 1);
        fills
    });
    assert_eq!(fills, [5, 5, 0, 0, 0, 5, 0]);
    assert_eq!(rig.draws(), vec![(rig.draws()[0].0, 1); 5]);
}

#[test]
fn what_is_filled_in_every_frame_creates_nothing_and_is_freed() {
    let mut rig = Rig::new();
    let node = rig
        .scene
        .add(Procedural::new(900.0, 900.0, SimplexNoise2d::default()).unwrap())
        .set_rotation(1.0)
        .id();
    for frame in 0..8 {
        rig.scene
            .node_mut(node)
            .unwrap()
            .edit_shader(|noise: &mut SimplexNoise2d| noise.flow += 0.1)
            .unwrap();
        assert!(rig.frame().created == 0 || frame < 4);
    }
    let held = rig.frame().gpu_bytes;
    rig.scene.destroy(node).unwrap();
    assert!(rig.frame().gpu_bytes <= held - 900 * 900 * 4);
}

#[test]
fn mistakes_are_refused_and_odd_numbers_reach_no_buffer() {
    let (mut rig, texture) = (Rig::new(), ShaderTexture::new(8, 8, Gradient::default()).unwrap());
    assert!(texture.edit_shader(|_: &mut WhiteNoise| {}).is_err());
    assert!(rig.scene.paint(&texture.texture()).is_err() && Camera::with_target(&texture.texture()).is_err());
    assert!(ShaderTexture::new(0, 8, Gradient::default()).is_err());
    for odd in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 1e14, 1e300] {
        let node = Procedural::new(odd, 5.0, Gradient::default());
        assert_eq!(node.is_ok(), odd > 0.0 && odd.is_finite());
        node.into_iter().for_each(|node| _ = rig.scene.add(node));
        let noise = SimplexNoise2d {
            warp: odd,
            contribution_power: odd,
            flow: odd,
            octaves: 99,
            ..Default::default()
        };
        rig.scene.add(Procedural::new(5.0, 5.0, noise).unwrap());
        rig.frame();
    }
}
