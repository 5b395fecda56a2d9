//! A sprite batch draws what the same sprites would.

use fastrand::Rng;

use crate::prelude::*;

register![a_batch_equals_its_sprites, every_member_of_a_large_batch_is_drawn];

fn random_member(rng: &mut Rng) -> BatchMember {
    let mut eighths = |count: u8| f32::from(rng.u8(..count)) / 8.0;
    BatchMember {
        position: vec2(eighths(255), eighths(255)) - 16.0,
        rotation: (eighths(32) - 2.0).max(0.0),
        scale: vec2(eighths(32) - 2.0, eighths(16) + 0.25),
        color: Color::new(rng.u8(..), rng.u8(128..), 255, rng.u8(100..)),
        frame: rng.u32(..3),
    }
}

fn as_sprites(batch: &SpriteBatch) -> Result<(Scene, NodeId)> {
    let mut scene = Scene::new();
    let parent = scene.add(Container).id();
    for index in 0..batch.len() {
        let BatchMember { position, rotation, scale, color, frame } = batch.member(index)?;
        let mut sprite = scene.add_to(parent, Sprite::new(&batch.textures()[frame as usize]))?;
        sprite.set_position(position.x.into(), position.y.into()).set_rotation(rotation.into());
        sprite.set_scale(scale.x.into(), scale.y.into());
        sprite.set_tint(Color { a: 255, ..color }).set_alpha(f64::from(color.a) / 255.0);
    }
    Ok((scene, parent.any()))
}

async fn a_batch_equals_its_sprites(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::new(backend, Color::hex(0x604020)).await?, Scene::new());
    let trimmed = art::mosaic(5, 4).padded(1, 3, 9, 8).packed(true, true)?;
    let batch =
        scene.add(SpriteBatch::new([art::letter_f().texture(), art::veil(8, 8).texture(), trimmed])).id();
    let mut rng = Rng::with_seed(1);
    for frame in 0..24 {
        let mut node = scene.node_mut(batch)?;
        let members = node.batch_mut();
        members.push(random_member(&mut rng))?;
        let chosen = rng.u32(..members.len() as u32) as usize;
        match frame % 4 {
            0 => members.set_member(chosen, random_member(&mut rng))?,
            1 => members.positions_mut(chosen..)?.iter_mut().for_each(|position| *position += 0.625),
            2 => drop(members.swap_remove(chosen)?),
            _ => members.colors_mut(..=chosen)?.fill(GREEN),
        }

        let (mut sprites, parent) = as_sprites(members)?;
        let (rotation, scale) = [(0.0, 1.0), (0.0, 1.5), (0.7, 1.0)][frame / 8];
        for (scene, node) in [(&mut scene, batch.any()), (&mut sprites, parent)] {
            let mut node = scene.node_mut(node)?;
            node.set_position(MIDDLE.x, MIDDLE.y).set_rotation(rotation).set_scale(scale, scale);
            node.set_blend_mode(BLEND_MODES[frame / 5]).set_alpha(if frame < 12 { 1.0 } else { 0.8 });
            // A turned batch is not snapped, though the sprites of a turned container are.
            scene.main_camera_mut().snap_to_pixels = rotation == 0.0 && frame % 8 >= 4;
        }
        let expected = screen.show(&mut sprites).await?;
        screen.show(&mut scene).await?.matches(&expected, FILTERED).context(format!("frame {frame}"))?;
    }
    Ok(())
}

/// One member for each pixel, which is more than 16 bits can count.
async fn every_member_of_a_large_batch_is_drawn(backend: Backend) -> Result<()> {
    let (mut screen, mut scene, art) =
        (Screen::new(backend, RED).await?, Scene::new(), art::mosaic(260, 260));
    screen.renderer.resize(260, 260, 1.0)?;
    let mut batch = SpriteBatch::new([art::solid(1, 1, Color::WHITE).texture()]);
    for (point, color) in art.pixels() {
        let (position, color) = (point.as_vec2(), Color::from_floats(color.into()));
        batch.push(BatchMember { position, color, ..Default::default() })?;
    }
    scene.add(batch);
    screen.show(&mut scene).await?.matches(&art, EXACT)
}
