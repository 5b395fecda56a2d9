use quadrille_render::plan::Target;
use quadrille_scene::{BlendMode, Camera, Color, Rect, Sprite, Texture};

use crate::{Rig, square};

fn labels(rig: &Rig) -> Vec<&'static str> {
    rig.planner.last_plan().passes.iter().map(|pass| pass.label).collect()
}

#[test]
fn a_plan_prints_as_one_line_for_each_step() {
    let mut rig = Rig::new();
    let sprite = rig.scatter(2, 0.5, &[square(8)])[0];
    rig.scene.main_camera_mut().background = Color::hex(0x336699);
    rig.frame();
    rig.nudge([sprite]);
    rig.frame();
    let printed = rig.printed();
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(
        lines[..2],
        ["write buffer 0: 16 bytes at 0", "pass \"scene\" into the surface, cleared to #336699ff"]
    );
    assert!(
        lines[2].starts_with("  draw 2 x SpritePlain in 1280x720 at (0, 0)") && lines.len() == 3,
        "{printed}"
    );
}

#[test]
fn targets_are_drawn_before_what_shows_them_whatever_the_order_of_cameras() {
    let mut rig = Rig::new();
    let [inner, outer] = [0, 1].map(|_| Texture::render_target(64, 64).unwrap());
    for (target, shown, x) in [(&outer, &inner, 5000.0), (&inner, &square(8), 9000.0)] {
        let camera = rig.scene.add_camera(Camera::with_target(target).unwrap());
        rig.scene.camera_mut(camera).unwrap().scroll.x = x;
        rig.scene.add(Sprite::new(shown)).set_position(x, 0.0);
    }
    rig.scene.add(Sprite::new(&outer));
    let stats = rig.frame();
    let layer = |texture| Target::Layer(rig.planner.render_texture(texture).unwrap(), 0);
    let targets: Vec<_> = rig.planner.last_plan().passes.iter().map(|pass| pass.target).collect();
    assert_eq!(targets, [layer(&inner), layer(&outer), Target::Surface]);
    assert_eq!((stats.draws, stats.reentries), (3, 0));
}

#[test]
fn a_target_is_left_out_of_its_own_picture_and_two_may_show_each_other() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        let target = Texture::render_target(64, 64).unwrap();
        rig.scene.add_camera(Camera::with_target(&target).unwrap());
        rig.scene.add(Sprite::new(&target));
    }
    rig.frame();
    assert_eq!(labels(&rig), ["clear", "clear", "render target", "render target", "scene"]);
    assert_eq!(rig.frame().draws, 1 + 1 + 2);
}

#[test]
fn levels_are_built_once_when_a_frame_is_first_drawn_small() {
    let mut rig = Rig::new();
    let textures: Vec<_> = (0..100).map(|_| square(64)).collect();
    rig.scatter(100, 1.0, &textures);
    assert_eq!(rig.frame().passes, 1);
    rig.scene.main_camera_mut().zoom = 0.3;
    assert_eq!(rig.frame().reentries, 0);
    assert_eq!(labels(&rig), ["levels", "levels", "scene"]);
    rig.scene.main_camera_mut().zoom = 0.01;
    assert_eq!(rig.frame().passes, 1);
}

#[test]
fn a_minified_target_has_its_levels_redrawn_without_creating_anything() {
    let (mut rig, target) = (Rig::new(), Texture::render_target(512, 512).unwrap());
    rig.scene.add_camera(Camera::with_target(&target).unwrap());
    rig.scene.add(Sprite::new(&target)).set_scale(0.1, 0.1);
    rig.frame();
    let stats = rig.frame();
    assert_eq!(labels(&rig), ["render target", "levels", "levels", "levels", "scene"]);
    assert_eq!((stats.created, stats.upload_bytes, stats.reentries), (0, 0, 0));
}

#[test]
fn a_transparent_surface_takes_a_second_pass_only_for_added_light() {
    let mut rig = Rig::new();
    rig.surface.transparent = true;
    let sprite = rig.scatter(1, 1.0, &[square(8), square(3000)])[0];
    rig.scene.add(Sprite::new(&square(3000)));
    assert_eq!(rig.frame().passes, 1);
    rig.scene.node_mut(sprite).unwrap().set_blend_mode(BlendMode::Add);
    rig.frame();
    assert_eq!(labels(&rig), ["scene", "present"]);
}

#[test]
fn a_hundred_cameras_share_one_pass() {
    let mut rig = Rig::new();
    let sprite = rig.scene.add(Sprite::new(&square(8))).id();
    for index in 0..100 {
        let camera =
            rig.scene.add_camera(Camera::with_viewport(Rect::new(f64::from(index) * 10.0, 0.0, 10.0, 10.0)));
        rig.scene.node_mut(sprite).unwrap().set_hidden_from(camera, index % 2 == 0);
    }
    let stats = rig.frame();
    assert_eq!((stats.passes, stats.draws), (1, 51));
}

#[test]
fn a_render_target_passes_on_added_light_only_if_it_has_any() {
    let (mut rig, target) = (Rig::new(), Texture::render_target(64, 64).unwrap());
    rig.surface.transparent = true;
    rig.scene.add_camera(Camera::with_target(&target).unwrap());
    rig.scene.add(Sprite::new(&target));
    let main = rig.scene.main_camera_id();
    let inside = rig.scene.add(Sprite::new(&square(8))).set_hidden_from(main, true).id();
    rig.frame();
    assert_eq!(labels(&rig), ["render target", "scene"]);
    rig.scene.node_mut(inside).unwrap().set_blend_mode(BlendMode::Add);
    rig.frame();
    assert_eq!(labels(&rig), ["render target", "scene", "present"]);
}
