//! The scenes of `bench/scenes.json`, seeded and moved exactly as `bench/scenes` does it in a browser.

mod art;
mod effects;
mod lighting;
mod meshes;
mod motion;
mod particles;
mod picture;
pub mod pixel_font;
mod swarm;
pub mod text;
mod tiles;
mod vectors;
mod world;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub use effects::{Effect, EffectWorld, FilterUse};
pub use lighting::{LightWorld, paint_normals};
pub use meshes::MeshWorld;
pub use particles::ParticleWorld;
pub use swarm::SwarmWorld;
pub use text::TextWorld;
pub use tiles::TileWorld;
pub use vectors::{COLORS, VectorKind, VectorWorld};
pub use world::{Sprite, World};

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const BACKGROUND: u32 = 0x101820;
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// `bench/scenes/catalog.ts` describes the fields.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub name: String,
    pub suite: String,
    pub count: usize,
    pub size: u32,
    pub screens: u32,
    pub cameras: u32,
    pub map: Option<tiles::TileMap>,
    pub swarm: Option<swarm::Swarm>,
    pub particles: Option<particles::Particles>,
    pub effect: Option<Effect>,
    pub filter: Option<FilterUse>,
    pub lighting: Option<lighting::Lighting>,
    pub mesh: Option<meshes::Plane>,
    pub vectors: Option<vectors::Vectors>,
    pub text: Option<text::Writing>,
    /// Only the browser's engines draw these.
    pub generated: Option<serde::de::IgnoredAny>,
    pub own_code: Option<serde::de::IgnoredAny>,
    pub peers: Option<Vec<String>>,
    pub movers: Option<usize>,
    pub loose_images: Option<usize>,
    pub additive_every: Option<usize>,
    #[serde(default)]
    pub nesting: Vec<usize>,
    #[serde(default)]
    pub replaced: usize,
    #[serde(default)]
    pub bulk: bool,
    #[serde(default)]
    pub grouped: bool,
    #[serde(default)]
    pub scrolling: bool,
    #[serde(default)]
    pub sorted: bool,
    #[serde(default)]
    pub spinning: bool,
}

/// The scenes with these names, or in the suites with these names.
pub fn select(names: &[String]) -> Result<Vec<Scene>> {
    let is_named = |scene: &Scene, name: &String| scene.name == *name || scene.suite == *name;
    let mut scenes = catalog()?;
    for name in names {
        ensure!(scenes.iter().any(|scene| is_named(scene, name)), "there is no scene or suite `{name}`");
    }
    scenes.retain(|scene| names.iter().any(|name| is_named(scene, name)));
    Ok(scenes)
}

fn catalog() -> Result<Vec<Scene>> {
    let entries: Vec<Map<String, Value>> =
        serde_json::from_str(include_str!("../../../../bench/scenes.json"))?;
    let mut scenes: Vec<Value> = Vec::new();
    for entry in entries {
        let mut scene = match entry.get("like") {
            Some(like) => {
                scenes.iter().find(|scene| scene["name"] == *like).context("unknown `like`")?.clone()
            }
            None => json!({ "suite": "main", "count": 0, "size": 1, "screens": 1, "cameras": 1 }),
        };
        entry.into_iter().for_each(|(key, value)| scene[key] = value);
        scenes.push(scene);
    }
    Ok(serde_json::from_value(scenes.into())?)
}
