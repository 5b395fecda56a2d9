//! A scene that is drawn after every few random edits looks the same as one drawn only at the end.
//!
//! The second is built anew for each frame, textures and cameras too, so nothing that the scene or
//! the renderer keeps from frame to frame has any part in its picture.

use fastrand::Rng;
use quadrille::{AnyPicture, CameraId, Content};

use crate::prelude::*;

register![one_edit_a_frame, many_edits_a_frame];

const GROUND: Color = Color::hex(0x384050);
/// Edits made before the first frame, all of which add nodes.
const OPENING: usize = 24;

struct World {
    scene: Scene,
    rng: Rng,
    textures: Vec<Texture>,
    /// Destroyed nodes stay listed, and edits to them fail as a program's would.
    nodes: Vec<NodeId>,
    containers: Vec<NodeId<Container>>,
    cameras: [CameraId; 3],
}

impl World {
    fn after(seed: u64, edits: usize) -> Result<Self> {
        let (mut scene, target) = (Scene::new(), Texture::render_target(20, 20)?);
        let cameras = [
            scene.main_camera_id(),
            scene.add_camera(Camera::with_viewport(Rect::new(30.0, 30.0, 18.0, 18.0))),
            scene.add_camera(Camera::with_target(&target)?),
        ];
        let group = scene.add(Container).id();
        scene.make_group(group)?;
        let textures = vec![
            art::veil(12, 12).texture(),
            art::mosaic(24, 18).texture(),
            art::letter_f().texture().with_sampling(Sampling::PixelArt),
            art::mosaic(5, 6).padded(2, 1, 9, 9).packed(true, true)?,
            target,
        ];
        let (nodes, containers) = (vec![group.any()], vec![scene.root(), group]);
        let mut world = Self { scene, rng: Rng::with_seed(seed), textures, nodes, containers, cameras };
        (0..OPENING).try_for_each(|_| world.add())?;
        world.edit(edits);
        Ok(world)
    }

    fn edit(&mut self, count: usize) {
        for _ in 0..count {
            // A stale handle, the wrong kind of node or a cycle is refused, and changes nothing.
            let _refused = match self.rng.u8(..16) {
                0..2 => self.add(),
                2..4 => self.restructure(),
                4..10 => self.edit_node(),
                10..13 => self.edit_picture(),
                13 => self.edit_texture(),
                _ => self.edit_camera(),
            };
        }
    }

    fn add(&mut self) -> Result<()> {
        let Self { scene, rng, textures, .. } = self;
        let (parent, texture) = (pick(rng, &self.containers), pick(rng, textures));
        let node = match rng.u8(..10) {
            0..2 => scene.add_to(parent, Container)?.id().any(),
            2 => scene.add_to(parent, NineSlice::new(&texture, 21.0, 17.0))?.id().any(),
            3 => scene.add_to(parent, TileSprite::new(&texture, 19.0, 14.0))?.id().any(),
            4 => scene.add_to(parent, Stamp::new(&texture))?.id().any(),
            5 => scene.add_to(parent, SpriteBatch::new([texture]))?.id().any(),
            _ => scene.add_to(parent, Sprite::new(&texture))?.id().any(),
        };
        self.nodes.push(node);
        match scene.cast(node) {
            Ok(container) => self.containers.push(container),
            Err(_) => _ = scene.node_mut(node)?.set_position(number(rng, 0.0, 48.0), number(rng, 0.0, 48.0)),
        }
        self.edit_content(node)
    }

    fn restructure(&mut self) -> Result<()> {
        let Self { scene, rng, .. } = self;
        // The group, which is first, is not destroyed.
        let (node, container) = (pick(rng, &self.nodes[1..]), pick(rng, &self.containers));
        match rng.u8(..8) {
            0 => scene.destroy(node)?,
            1 => scene.detach(node)?,
            2 => _ = scene.node_mut(node)?.set_layer(rng.bool().then_some(container))?,
            3 => _ = scene.node_mut(container)?.set_sort_by_y(rng.u8(..4) > 0),
            4 => scene.attach_at(container, node, 0)?,
            _ => scene.attach(container, node)?,
        }
        Ok(())
    }

    fn edit_node(&mut self) -> Result<()> {
        let Self { scene, rng, .. } = self;
        let mut node = scene.node_mut(pick(rng, &self.nodes))?;
        match rng.u8(..14) {
            0..3 => node.translate(number(rng, -6.0, 6.0), number(rng, -6.0, 6.0)),
            3 => node.set_position(number(rng, -30.0, 90.0), number(rng, -30.0, 90.0)),
            4 => node.set_rotation(pick(rng, &[0.0, 0.0, 0.5, -2.0])),
            5 | 6 => node.set_scale(pick(rng, &[1.0, 0.375, 2.0, -1.0]), pick(rng, &[1.0, 0.375, 1.5])),
            7 => node.set_alpha(pick(rng, &[1.0, 1.0, 0.6, 0.0])),
            8 => node.set_tint(Color::new(rng.u8(128..), rng.u8(128..), rng.u8(128..), 255)),
            9 => node.set_depth(rng.i8(-2..3).into()),
            10 => node.set_visible(rng.u8(..4) > 0),
            11 => node.set_blend_mode(rng.bool().then_some(pick(rng, &BLEND_MODES[..4]))),
            12 => node.set_scroll_factor(pick(rng, &[0.0, 0.5, 1.0]), 1.0),
            _ => node.set_hidden_from(pick(rng, &self.cameras), rng.bool()),
        };
        Ok(())
    }

    fn edit_picture(&mut self) -> Result<()> {
        let Self { scene, rng, .. } = self;
        let node = pick(rng, &self.nodes);
        if rng.bool() {
            return self.edit_content(node);
        }
        let mut node = scene.node_mut(scene.cast::<AnyPicture>(node)?)?;
        match rng.u8(..6) {
            0 => node.set_texture(&pick(rng, &self.textures)),
            1 => node.set_flip(rng.bool(), rng.bool()),
            2 => node.set_origin(number(rng, 0.0, 1.0), number(rng, 0.0, 1.0)),
            3 => node.set_crop(rng.bool().then_some(Rect::new(number(rng, 0.0, 9.0), 1.0, 6.0, 30.0))),
            4 => node.set_tint_mode(pick(rng, &TINT_MODES[..3])),
            _ => node.set_corner_alphas([1.0, 1.0, 1.0, pick(rng, &[1.0, 0.2])]),
        };
        Ok(())
    }

    fn edit_content(&mut self, node: NodeId) -> Result<()> {
        let Self { scene, rng, .. } = self;
        let point = dvec2(number(rng, 1.0, 24.0), number(rng, 1.0, 24.0));
        match scene.node(node)?.content() {
            Content::NineSlice(_) => scene.node_mut(scene.cast(node)?)?.slices_mut().size = point,
            Content::TileSprite(_) => scene.node_mut(scene.cast(node)?)?.tiles_mut().tile_position = point,
            Content::SpriteBatch(_) => {
                let mut node = scene.node_mut(scene.cast(node)?)?;
                let (batch, position) = (node.batch_mut(), point.as_vec2() - 12.0);
                match rng.u32(..=batch.len() as u32) as usize {
                    0 => _ = batch.push(BatchMember { position, ..Default::default() })?,
                    member => batch.positions_mut(member - 1..member)?[0] = position,
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn edit_texture(&mut self) -> Result<()> {
        let rng = &mut self.rng;
        let (index, color) = (usize::from(rng.bool()), Color::new(rng.u8(..), rng.u8(..), rng.u8(..), 255));
        if rng.bool() {
            self.textures[index] = art::mosaic(rng.u32(8..30), rng.u32(8..30)).texture();
        }
        Ok(self.textures[index].update(rng.u32(..4), rng.u32(..4), art::solid(4, 4, color).image())?)
    }

    fn edit_camera(&mut self) -> Result<()> {
        let Self { scene, rng, .. } = self;
        let camera = scene.camera_mut(self.cameras[pick(rng, &[0, 0, 0, 1, 2])])?;
        match rng.u8(..8) {
            0..4 => camera.scroll = dvec2(number(rng, -20.0, 20.0), number(rng, -20.0, 20.0)),
            4 | 5 => camera.zoom = pick(rng, &[1.0, 1.0, 0.5, 0.75, 2.0]),
            6 => camera.rotation = pick(rng, &[0.0, 0.0, 0.3]),
            _ => camera.snap_to_pixels = rng.bool(),
        }
        Ok(())
    }
}

/// Draws the same choice on 32-bit and 64-bit targets.
fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize].clone()
}

/// A whole number of eighths.
fn number(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + f64::from(rng.u32(..=((high - low) * 8.0) as u32)) / 8.0
}

async fn stays_true(backend: Backend, seed: u64, edits_a_frame: usize) -> Result<()> {
    const FRAMES: usize = 80;
    let (mut veteran, mut witness) =
        (Screen::new(backend, GROUND).await?, Screen::new(backend, GROUND).await?);
    let mut world = World::after(seed, 0)?;
    for frame in 1..=FRAMES {
        world.edit(edits_a_frame);
        // Opening a device for every frame would take too long.
        if frame == FRAMES {
            witness = Screen::new(backend, GROUND).await?;
        }
        let expected = witness.show(&mut World::after(seed, frame * edits_a_frame)?.scene).await?;
        let case = format!("seed {seed}, frame {frame}");
        veteran.show(&mut world.scene).await?.matches(&expected, FILTERED).context(case)?;
    }
    Ok(())
}

async fn one_edit_a_frame(backend: Backend) -> Result<()> {
    stays_true(backend, 1, 1).await?;
    stays_true(backend, 2, 1).await
}

async fn many_edits_a_frame(backend: Backend) -> Result<()> {
    stays_true(backend, 3, 4).await?;
    stays_true(backend, 4, 12).await
}
