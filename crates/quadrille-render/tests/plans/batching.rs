use quadrille_render::shader::ShaderId::{SpriteFull, SpriteMinified, SpritePlain, SpriteSmooth};
use quadrille_scene::{
    BatchMember, BlendMode, Container, NineSlice, SpriteBatch, Stamp, TileSprite, TintMode,
};

use crate::{Rig, square};

#[test]
fn loose_images_and_added_light_share_one_draw() {
    let mut rig = Rig::new();
    let textures: Vec<_> = (0..64).map(|_| square(16)).collect();
    for sprite in rig.scatter(10_000, 1.0, &textures).into_iter().step_by(4) {
        rig.scene.node_mut(sprite).unwrap().set_blend_mode(BlendMode::Add);
    }
    assert_eq!(rig.frame().passes, 1);
    assert_eq!(rig.draws(), [(SpritePlain, 10_000)]);
}

#[test]
fn groups_scroll_factors_stamps_and_panels_share_one_draw() {
    let (mut rig, texture) = (Rig::new(), square(9));
    let group = rig.scene.add(Container).id();
    for sprite in rig.scatter(100, 0.5, std::slice::from_ref(&texture)) {
        let factor = rig.random(1.0);
        rig.scene.node_mut(sprite).unwrap().set_scroll_factor(factor, factor);
        rig.scene.attach(group, sprite).unwrap();
    }
    rig.scene.add(Stamp::new(&texture));
    rig.scene.add(NineSlice::new(&texture, 40.0, 30.0));
    rig.frame();
    rig.scene.node_mut(group).unwrap().translate(1.0, 1.0);
    rig.frame();
    assert_eq!(rig.draws(), [(SpriteSmooth, 110)]);
}

#[test]
fn a_run_takes_the_cheapest_shader_that_will_do() {
    let mut rig = Rig::new();
    let sprite = rig.scatter(3, 0.5, &[square(16)])[1];
    let mut shader_after = |edit: &dyn Fn(&mut quadrille_scene::NodeMut<'_, quadrille_scene::Sprite>)| {
        edit(&mut rig.scene.node_mut(sprite).unwrap());
        rig.frame();
        *rig.draws().last().unwrap()
    };
    assert_eq!(shader_after(&|node| _ = node.set_scale(-3.0, 0.9)), (SpritePlain, 3));
    assert_eq!(shader_after(&|node| _ = node.set_rotation(0.3)), (SpriteSmooth, 3));
    assert_eq!(shader_after(&|node| _ = node.set_scale(0.5, 0.5)), (SpriteMinified, 3));
    assert_eq!(shader_after(&|node| _ = node.set_tint_mode(TintMode::Fill)), (SpriteFull, 3));
    let reset = shader_after(&|node| {
        _ = node.set_tint_mode(TintMode::Multiply).set_rotation(0.0).set_scale(1.0, 1.0)
    });
    assert_eq!(reset, (SpritePlain, 3));
}

#[test]
fn a_cheap_stretch_gets_its_own_draw_only_if_it_is_large() {
    let (mut rig, texture) = (Rig::new(), square(16));
    rig.scene.add(TileSprite::new(&texture, 100.0, 100.0));
    let sprite = rig.scatter(1, 0.5, &[texture])[0];
    rig.frame();
    assert_eq!(rig.draws(), [(SpriteFull, 2)]);
    rig.scene.node_mut(sprite).unwrap().set_scale(40.0, 40.0).set_depth(1.0);
    rig.frame();
    assert_eq!(rig.draws(), [(SpriteFull, 1), (SpritePlain, 1)]);
}

#[test]
fn a_batch_is_one_draw_at_its_place_in_the_order() {
    let (mut rig, textures) = (Rig::new(), [square(8), square(4)]);
    rig.scatter(2, 1.0, &textures);
    let mut batch = SpriteBatch::new(textures.clone());
    for index in 0..50_000 {
        batch.push(BatchMember { frame: index % 2, ..BatchMember::default() }).unwrap();
    }
    let batch = rig.scene.add(batch).id();
    rig.scatter(3, 1.0, &textures);
    rig.frame();
    assert_eq!(rig.draws(), [(SpritePlain, 2), (SpritePlain, 50_000), (SpritePlain, 3)]);

    rig.scene.node_mut(batch).unwrap().set_depth(1.0);
    assert!(rig.frame().upload_bytes < 1000);
    assert_eq!(rig.draws(), [(SpritePlain, 5), (SpritePlain, 50_000)]);
}
