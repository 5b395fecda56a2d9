//! The further images that tell lights about an image's surface.

use std::sync::Arc;

use crate::display::Source;
use crate::{Result, SceneError, Texture};

/// Which way a normal map's green points. Red points right in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Green {
    /// As OpenGL, Blender, Godot, Unity and Phaser have it.
    #[default]
    Up,
    /// As DirectX and Unreal have it.
    Down,
}

/// What lights need to know of an image beyond its colour. Each map is a whole image of the same size and layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// Which way each texel faces. Without one, and where it is clear, the art is flat.
    pub normal: Option<Texture>,
    /// Which way that map's green points.
    pub green: Green,
    /// The colour of each texel's highlights. Without one there are none.
    pub specular: Option<Texture>,
    /// How tight highlights are, from 1 to 1,024. It is rounded to a third of a doubling, and is 32 by default.
    pub shininess: f64,
    /// The light that each texel gives off, which shows even in the dark.
    pub emissive: Option<Texture>,
}

impl Default for Maps {
    fn default() -> Self {
        Self { normal: None, green: Green::Up, specular: None, shininess: 32.0, emissive: None }
    }
}

impl Maps {
    /// Only a normal map, whose green points up.
    pub fn normal(map: &Texture) -> Self {
        Self { normal: Some(map.clone()), ..Self::default() }
    }
}

/// Which maps an image has, and how they are read, for renderers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapSet {
    /// Whether it has a normal, a specular and an emissive one.
    pub has: [bool; 3],
    /// Which way the normal map's green points.
    pub green: Green,
    /// Three times the base-2 logarithm of its shininess.
    pub gloss: u8,
}

impl MapSet {
    /// How many maps there are.
    pub fn count(&self) -> u32 {
        self.has.map(u32::from).iter().sum()
    }

    /// Makes room for another's maps in a picture of several images. Its green points down, and its gloss is the first that it is given.
    pub fn include(&mut self, other: Self) {
        if other.count() > 0 {
            let gloss = if self.has[1] || !other.has[1] { self.gloss } else { other.gloss };
            *self =
                Self { has: [0, 1, 2].map(|map| self.has[map] || other.has[map]), green: Green::Down, gloss };
        }
    }
}

/// A source's maps.
#[derive(Clone, Default)]
pub(crate) struct Attachment {
    set: MapSet,
    maps: Maps,
}

impl Texture {
    /// Gives maps to the whole image that the texture is cut from, and so to every frame of an atlas or tile of a sheet.
    /// They take the place of any that it had, and show on lit nodes.
    pub fn set_maps(&self, maps: Maps) -> Result<()> {
        let (source, all) = (self.source(), [&maps.normal, &maps.specular, &maps.emissive]);
        for map in all.into_iter().flatten() {
            let own = map.source();
            if source.is_render_target() || own.is_render_target() {
                return Err(SceneError::Invalid("a render target can neither have maps nor be one"));
            }
            if map.layout().region.size() != own.size() {
                return Err(SceneError::Invalid("a map must be a whole image, not a frame of one"));
            }
            if own.size() != source.size() {
                return Err(SceneError::MapSize { map: own.size(), image: source.size() });
            }
            // Images that held one another would never be freed.
            if Arc::ptr_eq(own, source) || own.map_set().count() > 0 {
                return Err(SceneError::Invalid(
                    "an image that has maps cannot be one; load it again for that",
                ));
            }
        }
        if !(1.0..=1024.0).contains(&maps.shininess) {
            return Err(SceneError::Invalid("shininess must be from 1 to 1024"));
        }
        let gloss = (maps.shininess.log2() * 3.0).round() as u8;
        source.attach(Attachment {
            set: MapSet { has: all.map(Option::is_some), green: maps.green, gloss },
            maps,
        });
        Ok(())
    }

    /// The maps of the image that it is cut from.
    pub fn maps(&self) -> Maps {
        self.source().attachment().maps.clone()
    }

    /// A render target with room for maps, which a renderer fills.
    #[doc(hidden)]
    pub fn render_target_with(set: MapSet, width: u32, height: u32) -> Result<Self> {
        let target = Self::render_target(width, height)?;
        target.source().attach(Attachment { set, maps: Maps::default() });
        Ok(target)
    }
}

impl Source {
    /// Which maps it has.
    pub fn map_set(&self) -> MapSet {
        self.attachment().set
    }

    /// The pixels of those, in order.
    pub fn map_sources(&self) -> impl Iterator<Item = Arc<Self>> + use<> {
        let Maps { normal, specular, emissive, .. } = &self.attachment().maps;
        [normal, specular, emissive].map(|map| Some(map.as_ref()?.source().clone())).into_iter().flatten()
    }
}
