//! A scene's state as plain data, which the engines draw or mirror.
//!
//! It draws random numbers in the same order as `bench/scenes/sprites.ts`. The benchmark's comparison of
//! pictures fails if the two drift apart.

use std::f32::consts::TAU;

use glam::{Vec2, uvec2};

use super::art::{Sheet, paint_sheets};
use super::motion::{Random, bounce};
use super::{
    EffectWorld, HEIGHT, LightWorld, MeshWorld, ParticleWorld, Scene, SwarmWorld, TextWorld, TileWorld,
    VectorWorld, WIDTH,
};

/// Radians in a frame.
const SPIN: f32 = 1.0 / 32.0;

pub struct World {
    pub scene: Scene,
    pub sheets: Vec<Sheet>,
    pub tiles: Option<TileWorld>,
    pub swarm: Option<SwarmWorld>,
    pub particles: Option<ParticleWorld>,
    pub effects: Option<EffectWorld>,
    pub lights: Option<LightWorld>,
    pub meshes: Option<MeshWorld>,
    pub vectors: Option<VectorWorld>,
    pub text: Option<TextWorld>,
    /// Parents come before their children.
    pub containers: Vec<Container>,
    /// In draw order, unless the scene is sorted.
    pub sprites: Vec<Sprite>,
    /// What moves at each step: containers if the scene has any, and otherwise sprites.
    pub movers: Vec<Mover>,
    /// The indices of the sprites that the latest step replaced with new ones.
    pub replaced: Vec<usize>,
    /// Where a node may lie within its parent.
    area: Vec2,
    scrolls: Vec<(Vec2, Vec2)>,
    random: Random,
}

pub struct Container {
    pub parent: Option<usize>,
    pub position: Vec2,
}

pub struct Sprite {
    pub parent: Option<usize>,
    /// Of its centre.
    pub position: Vec2,
    pub rotation: f32,
    pub scale: f32,
    /// Counted through the frames of all the sheets.
    pub image: usize,
    pub additive: bool,
}

pub struct Mover {
    pub index: usize,
    velocity: Vec2,
}

/// A strip of the screen, of full height.
pub struct Camera {
    pub left: u32,
    pub width: u32,
    /// The world position at its top left corner.
    pub scroll: Vec2,
}

impl World {
    pub fn new(scene: Scene) -> Self {
        let mut world = Self {
            sheets: paint_sheets(&scene),
            tiles: scene.map.map(TileWorld::new),
            swarm: SwarmWorld::new(&scene),
            particles: ParticleWorld::new(&scene),
            effects: EffectWorld::new(&scene),
            lights: LightWorld::new(&scene),
            meshes: MeshWorld::new(&scene),
            vectors: VectorWorld::new(&scene),
            text: TextWorld::new(&scene),
            containers: Vec::new(),
            sprites: Vec::new(),
            movers: Vec::new(),
            replaced: Vec::new(),
            area: screen() * scene.screens as f32 / (scene.nesting.len() + 1) as f32,
            scrolls: Vec::new(),
            random: Random::new(),
            scene,
        };
        let leaves = world.seed_containers();
        let has_no_sprites = world.swarm.is_some() || world.particles.is_some() || world.text.is_some();
        let count = if has_no_sprites { 0 } else { world.scene.count };
        world.sprites =
            (0..count).map(|index| world.seed_sprite(index, leaves[index * leaves.len() / count])).collect();
        world.seed_movers();
        let scroll_area = world.scroll_area();
        world.scrolls = (0..world.scene.cameras)
            .map(|_| (world.random.point_in(scroll_area), world.random.velocity()))
            .collect();
        world
    }

    /// Moves on by one frame.
    pub fn advance(&mut self) {
        self.tiles.iter_mut().for_each(TileWorld::advance);
        self.swarm.iter_mut().for_each(SwarmWorld::advance);
        self.effects.iter_mut().for_each(EffectWorld::advance);
        self.lights.iter_mut().for_each(LightWorld::advance);
        self.meshes.iter_mut().for_each(MeshWorld::advance);
        self.vectors.iter_mut().for_each(VectorWorld::advance);
        self.text.iter_mut().for_each(TextWorld::advance);
        self.replace_oldest();
        if self.containers.is_empty() {
            let spin = if self.scene.spinning { SPIN } else { 0.0 };
            for Mover { index, velocity } in &mut self.movers {
                let sprite = &mut self.sprites[*index];
                bounce(&mut sprite.position, velocity, self.area);
                sprite.rotation += spin;
            }
        } else {
            for Mover { index, velocity } in &mut self.movers {
                bounce(&mut self.containers[*index].position, velocity, self.area);
            }
        }
        if self.scene.scrolling {
            let area = self.scroll_area();
            self.scrolls.iter_mut().for_each(|(scroll, velocity)| bounce(scroll, velocity, area));
        }
    }

    pub fn cameras(&self) -> impl Iterator<Item = Camera> {
        let width = WIDTH / self.scene.cameras;
        (0..).zip(&self.scrolls).map(move |(index, &(scroll, _))| Camera {
            left: index * width,
            width,
            scroll,
        })
    }

    /// A container's position in the world, for engines that have no tree.
    pub fn origin_of(&self, container: Option<usize>) -> Vec2 {
        let ancestors = std::iter::successors(container, |&index| self.containers[index].parent);
        ancestors.map(|index| self.containers[index].position).sum()
    }

    fn scroll_area(&self) -> Vec2 {
        screen() * (self.scene.screens - 1) as f32
    }

    /// Returns the innermost containers, which hold the sprites.
    fn seed_containers(&mut self) -> Vec<Option<usize>> {
        let mut level = vec![None];
        for &children in &self.scene.nesting {
            let first = self.containers.len();
            for parent in level.into_iter().flat_map(|parent| std::iter::repeat_n(parent, children)) {
                self.containers.push(Container { parent, position: self.random.point_in(self.area) });
            }
            level = (first..self.containers.len()).map(Some).collect();
        }
        level
    }

    fn seed_sprite(&mut self, index: usize, parent: Option<usize>) -> Sprite {
        let position = self.random.point_in(self.area);
        let image = self.random.below(self.sheets.len() * self.sheets[0].frames.len());
        let (rotation, scale) = match self.scene.spinning {
            true => (self.random.fraction() * TAU, 0.75 + self.random.fraction() / 2.0),
            false => (0.0, 1.0),
        };
        let additive = self.scene.additive_every.is_some_and(|every| index % every == every - 1);
        Sprite { parent, position, rotation, scale, image, additive }
    }

    /// Picks one node at random from each of as many equal stretches as there are movers.
    fn seed_movers(&mut self) {
        let nodes = if self.containers.is_empty() { self.sprites.len() } else { self.containers.len() };
        let movers = self.scene.movers.unwrap_or(nodes);
        for mover in 0..movers {
            let stretch = nodes / movers;
            let index = mover * stretch + self.random.below(stretch);
            self.movers.push(Mover { index, velocity: self.random.velocity() });
        }
    }

    /// Scenes that replace sprites move all of them, so a sprite's index is also its mover's.
    fn replace_oldest(&mut self) {
        let oldest = self.replaced.last().map_or(0, |newest| newest + 1);
        self.replaced.clear();
        let count = self.scene.count;
        for index in (oldest..oldest + self.scene.replaced).map(|index| index % count) {
            self.sprites[index] = self.seed_sprite(index, None);
            self.movers[index].velocity = self.random.velocity();
            self.replaced.push(index);
        }
    }
}

pub(super) fn screen() -> Vec2 {
    uvec2(WIDTH, HEIGHT).as_vec2()
}
