//! Quadrille. It runs the two halves of `Renderer::render` itself, so that they can be timed apart.

use anyhow::{Context, Result};
use image::RgbaImage;
use pollster::block_on;
use quadrille_gpu::{Backend, Gpu, Output};
use quadrille_render::{Planner, Surface};
use quadrille_scene::{
    BatchMember, BlendMode, Camera, CameraId, Color, Container, DVec2, GridLayout, Image, NodeId, PixelRect,
    Rect, Scene, Sprite, SpriteBatch, Texture, TileGrid, TileLayer, Tileset, Tilesets,
};

use super::quadrille_effects::Effects;
use super::quadrille_lighting::Lights;
use super::quadrille_meshes::Meshes;
use super::quadrille_particles::{Swarm, add_emitters};
use super::quadrille_text::Labels;
use super::quadrille_vectors::Pens;
use super::{Counts, Engine};
use crate::scenes::{self, BACKGROUND, FRAME_SECONDS, HEIGHT, TileWorld, WIDTH, World};
use crate::turn::Turn;

const SURFACE: Surface = Surface {
    width: WIDTH,
    height: HEIGHT,
    pixel_ratio: 1.0,
    transparent: false,
    background: Color::hex(BACKGROUND),
};

pub fn take_turn(turn: Turn, backend: Backend) -> Result<()> {
    let mut gpu = block_on(Gpu::open(backend, &Output::Headless, false))?;
    gpu.resize(WIDTH, HEIGHT)?;
    turn.measure(|world| Quadrille::new(gpu, world))
}

struct Quadrille {
    gpu: Gpu,
    planner: Planner,
    scene: Scene,
    textures: Vec<Texture>,
    cameras: Vec<CameraId>,
    containers: Vec<NodeId<Container>>,
    sprites: Vec<NodeId<Sprite>>,
    batch: Option<NodeId<SpriteBatch>>,
    layers: Vec<NodeId<TileLayer>>,
    swarm: Option<Swarm>,
    effects: Option<Effects>,
    lights: Option<Lights>,
    meshes: Option<Meshes>,
    pens: Option<Pens>,
    labels: Option<Labels>,
}

impl Quadrille {
    fn new(gpu: Gpu, world: &World) -> Result<Self> {
        let mut scene = Scene::new();
        scene.node_mut(scene.root())?.set_sort_by_y(world.scene.sorted);
        let mut cameras = vec![scene.main_camera_id()];
        cameras.resize_with(world.cameras().count(), || scene.add_camera(Camera::default()));
        let mut engine = Self {
            planner: Planner::new(gpu.info().limits),
            gpu,
            scene,
            textures: textures(world)?,
            cameras,
            containers: Vec::new(),
            sprites: Vec::new(),
            batch: None,
            layers: Vec::new(),
            swarm: None,
            effects: None,
            lights: None,
            meshes: None,
            pens: None,
            labels: None,
        };
        world.tiles.iter().try_for_each(|tiles| engine.add_layers(tiles))?;
        let Self { scene, textures, swarm, layers, .. } = &mut engine;
        world.particles.iter().try_for_each(|particles| add_emitters(particles, textures, scene))?;
        *swarm = world.swarm.as_ref().map(|swarm| Swarm::new(swarm, textures, scene)).transpose()?;
        if let Some(text) = &world.text {
            engine.labels = Some(Labels::new(text, world.scene.size.into(), scene)?);
            return Ok(engine);
        }
        if let Some(vectors) = &world.vectors {
            engine.pens = Some(Pens::new(world, vectors, scene));
            return Ok(engine);
        }
        if let Some(meshes) = &world.meshes {
            engine.meshes = Some(Meshes::new(world, meshes, textures, scene)?);
            return Ok(engine);
        }
        if let Some(effects) = &world.effects {
            engine.effects = Some(Effects::new(world, effects, textures, scene)?);
            return Ok(engine);
        }

        if let Some(lights) = &world.lights {
            let mut sheets = vec![textures[0].clone()];
            for &layer in &*layers {
                sheets.push(scene.node(layer)?.cells().tilesets().arts()[0].texture.clone());
            }
            engine.lights = Some(Lights::new(lights, &sheets, scene)?);
        }

        for container in &world.containers {
            let mut node = engine.scene.add_to(engine.parent(container.parent), Container)?;
            engine
                .containers
                .push(node.set_position(container.position.x.into(), container.position.y.into()).id());
        }
        if world.scene.bulk {
            let mut batch = SpriteBatch::new(engine.textures.clone());
            for sprite in &world.sprites {
                batch.push(BatchMember { frame: sprite.image as u32, ..Default::default() })?;
            }
            engine.batch = Some(engine.scene.add(batch).id());
        } else {
            engine.sprites =
                world.sprites.iter().map(|sprite| engine.add_sprite(sprite)).collect::<Result<_>>()?;
        }
        Ok(engine)
    }

    fn add_layers(&mut self, TileWorld { map, cell, tile, sheet, layers, .. }: &TileWorld) -> Result<()> {
        let sheet = Texture::new(Image::new(sheet.width(), sheet.height(), sheet.to_vec())?);
        let tilesets = Tilesets::new([Tileset::from_sheet(&sheet, GridLayout::new(tile.x, tile.y))?])?;
        let grid = if map.isometric {
            TileGrid::isometric(cell.x, cell.y)
        } else {
            TileGrid::orthogonal(cell.x, cell.y)
        };
        for rows in layers {
            self.layers.push(self.scene.add(TileLayer::from_rows(grid, &tilesets, rows)?).id());
        }
        let camera = self.scene.main_camera_mut();
        (camera.origin, camera.zoom, camera.snap_to_pixels) = (DVec2::ZERO, map.zoom, map.snapped);
        Ok(())
    }

    fn parent(&self, container: Option<usize>) -> NodeId<Container> {
        let top = self.lights.as_ref().map_or(self.scene.root(), |lights| lights.pinned);
        container.map_or(top, |index| self.containers[index])
    }

    fn add_sprite(&mut self, sprite: &scenes::Sprite) -> Result<NodeId<Sprite>> {
        Ok(self
            .scene
            .add_to(self.parent(sprite.parent), Sprite::new(&self.textures[sprite.image]))?
            .set_position(sprite.position.x.into(), sprite.position.y.into())
            .set_rotation(sprite.rotation.into())
            .set_scale(sprite.scale.into(), sprite.scale.into())
            .set_blend_mode(sprite.additive.then_some(BlendMode::Add))
            .id())
    }

    fn move_nodes(&mut self, world: &World) -> Result<()> {
        if let Some(batch) = self.batch {
            for (position, sprite) in
                self.scene.node_mut(batch)?.batch_mut().positions_mut(..)?.iter_mut().zip(&world.sprites)
            {
                *position = sprite.position;
            }
        } else if world.containers.is_empty() {
            for mover in &world.movers {
                let (mut node, sprite) =
                    (self.scene.node_mut(self.sprites[mover.index])?, &world.sprites[mover.index]);
                node.set_position(sprite.position.x.into(), sprite.position.y.into());
                if world.scene.spinning {
                    node.set_rotation(sprite.rotation.into());
                }
            }
        } else {
            for mover in &world.movers {
                let position = world.containers[mover.index].position;
                self.scene
                    .node_mut(self.containers[mover.index])?
                    .set_position(position.x.into(), position.y.into());
            }
        }
        Ok(())
    }
}

fn textures(world: &World) -> Result<Vec<Texture>> {
    let mut textures = Vec::new();
    for sheet in &world.sheets {
        let whole =
            Texture::new(Image::new(sheet.pixels.width(), sheet.pixels.height(), sheet.pixels.to_vec())?);
        for &x in &sheet.frames {
            textures.push(whole.frame(PixelRect::new(x, 0, world.scene.size, world.scene.size))?);
        }
    }
    Ok(textures)
}

impl Engine for Quadrille {
    fn prepare(&mut self, world: &World) -> Result<()> {
        for &index in &world.replaced {
            self.scene.destroy(self.sprites[index])?;
            self.sprites[index] = self.add_sprite(&world.sprites[index])?;
        }
        if let (Some(nodes), Some(meshes)) = (&self.meshes, &world.meshes) {
            nodes.follow(world, meshes, &mut self.scene)?;
        } else if let (Some(pens), Some(vectors)) = (&self.pens, &world.vectors) {
            pens.follow(world, vectors, &mut self.scene)?;
        } else if world.effects.is_none() {
            self.move_nodes(world)?;
        }
        for (&id, strip) in self.cameras.iter().zip(world.cameras()) {
            let camera = self.scene.camera_mut(id)?;
            camera.viewport = Some(Rect::new(strip.left.into(), 0.0, strip.width.into(), HEIGHT.into()));
            camera.scroll = strip.scroll.as_dvec2();
        }
        if let Some(tiles) = &world.tiles {
            self.scene.main_camera_mut().scroll = tiles.scroll;
            for &(layer, cell, tile) in &tiles.edits {
                self.scene.node_mut(self.layers[layer])?.cells_mut().put(cell, tile)?;
            }
        }
        if let (Some(nodes), Some(lights)) = (&self.lights, &world.lights) {
            nodes.follow(lights, &mut self.scene)?;
        }
        if let (Some(labels), Some(text)) = (&self.labels, &world.text) {
            labels.follow(text, &mut self.scene)?;
        }
        if let (Some(swarm), Some(world)) = (&self.swarm, &world.swarm) {
            swarm.follow(world, &mut self.scene)?;
        }
        if let (Some(nodes), Some(effects)) = (&self.effects, &world.effects)
            && world.scene.movers != Some(0)
        {
            nodes.follow(world, effects, &mut self.scene)?;
        }
        if world.swarm.is_some() || world.particles.is_some() {
            self.scene.advance(FRAME_SECONDS);
        }
        self.planner.plan(&mut self.scene, &SURFACE);
        self.planner.take_error().map_or(Ok(()), |error| Err(error.into()))
    }

    fn submit_and_wait(&mut self) -> Result<()> {
        self.gpu.run(self.planner.last_plan())?;
        Ok(block_on(self.gpu.finish()?)?)
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        let pixels = block_on(self.gpu.run_and_read(self.planner.plan(&mut self.scene, &SURFACE))?)?;
        RgbaImage::from_raw(pixels.width, pixels.height, pixels.rgba).context("the picture is cut short")
    }

    fn counts(&self) -> Option<Counts> {
        let stats = self.planner.stats();
        Some(Counts {
            draws: stats.draws.into(),
            passes: stats.passes.into(),
            reentries: stats.reentries.into(),
            upload_bytes: stats.upload_bytes,
        })
    }
}
