//! A scene with one of everything.

use quadrille::assets::{decode_texture, encode_png};

use crate::prelude::*;
use crate::tiling::{Tiling, grids};

pub const GROUND: Color = Color::hex(0x384050);

/// Its cameras and each child of its root are moved by `offset`.
pub fn zoo(offset: DVec2) -> Result<Scene> {
    let (mut scene, target) = (Scene::new(), Texture::render_target(16, 16)?);
    let (letter, veil) =
        (decode_texture(encode_png(&art::letter_f().image())?)?, art::veil(12, 12).texture());
    let trimmed = art::mosaic(5, 6).padded(2, 1, 9, 9).packed(true, true)?;
    let edited = art::checker(64, 64).texture();
    edited.update(16, 16, art::solid(32, 32, RED).image())?;
    let standalone = art::mosaic(2100, 3).texture();

    scene.put(Sprite::new(&letter), 2.25, 1.625);
    scene.put(Sprite::new(&letter.with_sampling(Sampling::Nearest)), 10.375, 1.25).set_scale(1.5, 1.5);
    scene
        .add(Sprite::new(&trimmed.with_sampling(Sampling::PixelArt)))
        .set_position(28.0, 7.3)
        .set_rotation(0.4);
    scene.put(Sprite::new(&edited), 35.0, 2.0).set_scale(0.17, 0.17);
    scene.put(Sprite::new(&standalone), -1000.25, 14.0);
    scene.put(NineSlice::new(&veil, 17.0, 13.0), 1.25, 18.0).set_corner_tints([RED, GREEN, BLUE, MAGENTA]);
    scene
        .put(TileSprite::new(&trimmed, 14.0, 13.0), 19.75, 18.0)
        .set_tint_mode(TintMode::Screen)
        .set_tint(RED);
    for (x, mode) in (0..).step_by(8).zip(BLEND_MODES) {
        scene.put(Sprite::new(&veil), x.into(), 29.0).set_blend_mode(mode);
    }
    scene.put(Sprite::new(&target), 36.0, 19.0).set_scale(0.6, 0.6);

    let mut batch = SpriteBatch::new([letter.clone()]);
    for x in [0.0, 7.25, 14.75] {
        batch.push(BatchMember { position: vec2(x, 0.0), rotation: x / 10.0, ..Default::default() })?;
    }
    scene.add(batch).set_position(5.0, 43.0);
    let points = [vec2(0.0, 0.0), vec2(6.0, 2.5), vec2(11.25, -1.0)];
    scene
        .add(Mesh::rope(&veil, &points, Rope { thickness: Some(5.0), vertical: false })?)
        .set_position(20.0, 38.0);
    let mut graphics = Graphics::new();
    graphics
        .star(0.0, 0.0, 5, 5.0, 2.5)
        .fill(Paint::pattern(&letter, [true; 2]))
        .stroke(&Stroke::new(GREEN, 1.0));
    graphics.circle(-8.0, 0.0, 3.0).fill(Paint::conic(dvec2(-8.0, 0.1), 0.0, &[(0.0, RED), (1.0, BLUE)])?);
    scene.add(graphics).set_position(42.25, 32.5);
    let style =
        TextStyle { size: 9.0, outline: Some(TextOutline { color: BLUE, width: 1.0 }), ..Default::default() };
    scene.add(Text::new("Zoo", &style)?).set_position(19.25, 0.25);
    let tiling = Tiling::random(TileGrid::orthogonal(4.0, 4.0), vec![art::mosaic(4, 4)], 3);
    scene.add(tiling.layer(Sampling::Linear)?).set_position(0.0, 9.0);
    scene.add(tiling.layer(Sampling::Linear)?).set_position(14.25, 10.0).set_scale(0.4, 0.4);
    scene
        .add(Tiling::random(grids()[4], vec![art::veil(8, 6)], 2).layer(Sampling::Linear)?)
        .set_position(30.0, 11.0);
    let group = scene.add(Container).set_position(30.0, 43.0).set_rotation(-0.3).id();
    scene.make_group(group)?;
    scene.add_to(group, Sprite::new(&letter))?;

    for child in scene.node(scene.root())?.children() {
        scene.node_mut(child)?.translate(offset.x, offset.y);
    }
    let second = scene.add_camera(Camera::with_target(&target)?);
    for camera in [scene.main_camera_id(), second] {
        scene.camera_mut(camera)?.scroll = offset;
    }
    scene.put(Stamp::new(&letter), 40.0, 39.0);
    Ok(scene)
}
