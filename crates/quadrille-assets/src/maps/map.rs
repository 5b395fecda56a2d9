//! A map with its textures, and the nodes that it makes.

use std::collections::BTreeMap;
use std::ops::Deref;

use quadrille_scene::{
    Animation, AnyNode, CellRect, Color, Container, DVec2, FrameLayout, GridLayout, Image, NodeId, PixelRect,
    Playback, Sampling, Scene, Sprite, Texture, Tile, TileGrid, TileLayer, Tileset, Tilesets,
};

use super::{Layer, Level, MapData, MapImage, MapSprite, TileBlocks, TilesetData};
use crate::{AssetError, Result, names};

/// A map that is ready to be added to scenes. It dereferences to all that its files say.
#[derive(Clone, Debug)]
pub struct Map {
    data: MapData,
    textures: Vec<Option<Texture>>,
}

/// How a map is added to a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapStyle {
    /// How its art looks when enlarged. Linear by default.
    pub sampling: Sampling,
    /// Whether layers scroll by their parallax factors. On by default.
    pub parallax: bool,
    /// Whether each level's background colour is drawn behind it. On by default.
    pub background: bool,
}

impl Default for MapStyle {
    fn default() -> Self {
        Self { sampling: Sampling::Linear, parallax: true, background: true }
    }
}

/// The nodes that [`Map::add_to`] made.
#[derive(Clone, Debug)]
pub struct MapNodes {
    /// Holds the levels.
    pub root: NodeId<Container>,
    /// One for each level, which holds its layers.
    pub levels: Vec<NodeId<Container>>,
    /// One for each of [`MapData::layers`]: a tile layer where that is all it takes, and otherwise a container.
    pub layers: Vec<NodeId>,
    /// The index in `layers` of the first with each name.
    names: BTreeMap<String, usize>,
    objects: BTreeMap<String, NodeId<Sprite>>,
}

impl Deref for Map {
    type Target = MapData;

    fn deref(&self) -> &MapData {
        &self.data
    }
}

impl Map {
    /// Joins what a [`MapReader`](super::MapReader) made to a texture for each of its images, or the reason
    /// why there is none.
    pub fn new(mut data: MapData, textures: Vec<Result<Texture>>) -> Result<Self> {
        let size_of = |texture: &Result<Texture>| {
            texture.as_ref().map(Texture::pixel_size).map_err(ToString::to_string)
        };
        data.resolve(&textures.iter().map(size_of).collect::<Vec<_>>())?;
        Ok(Self { data, textures: textures.into_iter().map(Result::ok).collect() })
    }

    /// A map of one layer, such as that of a CSV file, whose tiles are cut from `sheet` and numbered from 1.
    pub fn from_rows(rows: &[Vec<Tile>], sheet: &Texture, layout: GridLayout) -> Result<Self> {
        let area = CellRect::new(0, 0, rows.first().map_or(0, Vec::len) as u32, rows.len() as u32);
        let grid = TileGrid::orthogonal(layout.frame_width.into(), layout.frame_height.into());
        let cells: Vec<_> = rows.iter().flatten().map(|tile| tile.0).collect();
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(AssetError::InvalidMap("every row of tiles must have the same length".into()));
        }
        let (size, blocks) = (Some(area.size()), vec![(area, 0)]);
        let tiles =
            vec![TileBlocks { grid, palette: 0, size, wraps: [false; 2], blocks, colors: Vec::new() }];
        let (bounds, layers) = (
            grid.bounds_of(area).unwrap_or_default(),
            vec![Layer { name: "Tiles".into(), tiles, ..Layer::default() }],
        );
        let data = MapData {
            format: "CSV",
            levels: vec![Level { bounds, layers, ..Level::default() }],
            bounds,
            tilesets: vec![TilesetData {
                name: Some("Tiles".into()),
                sheet: Some((0, layout)),
                ..TilesetData::default()
            }],
            palettes: vec![vec![(1, 0)]],
            images: vec![MapImage::Embedded { bytes: Vec::new(), color_key: None }],
            cells,
            ..MapData::default()
        };
        Self::new(data, vec![Ok(sheet.clone())])
    }

    /// Adds the map to the end of the scene's root, as the editor shows it.
    pub fn add_to(&self, scene: &mut Scene) -> Result<MapNodes> {
        self.add_with(scene, MapStyle::default())
    }

    /// As [`add_to`](Self::add_to), in another style.
    pub fn add_with(&self, scene: &mut Scene, style: MapStyle) -> Result<MapNodes> {
        let tilesets = self
            .tilesets
            .iter()
            .map(|tileset| self.cut(tileset, style.sampling))
            .collect::<Result<Vec<_>>>()?;
        let palettes = self.palettes.iter().map(|palette| {
            Tilesets::new(
                palette.iter().map(|&(first_id, index)| tilesets[index].clone().with_first_id(first_id)),
            )
        });
        let (palettes, root) = (palettes.collect::<Result<_, _>>()?, scene.add(Container).id());
        let (levels, layers, names, objects) = Default::default();
        let mut builder = Builder {
            map: self,
            style,
            palettes,
            scene,
            nodes: MapNodes { root, levels, layers, names, objects },
        };
        match self.levels.iter().try_for_each(|level| builder.add_level(level)) {
            Ok(()) => Ok(builder.nodes),
            Err(error) => builder.scene.destroy(root).map_err(Into::into).and(Err(error)),
        }
    }

    fn cut(&self, data: &TilesetData, sampling: Sampling) -> Result<Tileset> {
        let mut tileset = Tileset::default();
        (tileset.offset, tileset.fit) = (data.offset, data.fit);
        for cutouts in data.cutouts.chunk_by(|a, b| a.image == b.image) {
            let Some(sheet) = &self.textures[cutouts[0].image] else { continue };
            let is_swatches = matches!(self.images[cutouts[0].image], MapImage::Swatches { .. });
            let sheet = sheet.with_sampling(if is_swatches { Sampling::Nearest } else { sampling });
            for cutout in cutouts {
                let (region, original_size) =
                    (PixelRect::at(cutout.origin, cutout.size), Some(cutout.full_size));
                tileset.insert(
                    cutout.number,
                    &sheet.frame(FrameLayout { region, original_size, ..Default::default() })?,
                );
            }
        }
        for (&number, details) in &data.details {
            tileset.animate(number, details.frames.iter().copied())?;
            for (name, value) in &details.properties {
                tileset.set_property(number, name, value.clone())?;
            }
        }
        Ok(tileset)
    }
}

struct Builder<'a> {
    map: &'a Map,
    style: MapStyle,
    palettes: Vec<Tilesets>,
    scene: &'a mut Scene,
    nodes: MapNodes,
}

impl Builder<'_> {
    fn add_level(&mut self, level: &Level) -> Result<()> {
        let node = self
            .scene
            .add_to(self.nodes.root, Container)?
            .set_position(level.position.x, level.position.y)
            .id();
        self.nodes.levels.push(node);
        if let Some(color) = level.background.filter(|_| self.style.background) {
            let white = Texture::new(Image::from_fn(1, 1, |_, _| Color::WHITE)?);
            let (corner, size) = (level.bounds.min, level.bounds.size());
            let mut sprite = self.scene.add_to(node, Sprite::new(&white))?;
            sprite
                .set_origin(0.0, 0.0)
                .set_position(corner.x, corner.y)
                .set_scale(size.x, size.y)
                .set_tint(color);
        }
        level.layers.iter().try_for_each(|layer| self.add_layer(layer, node))
    }

    fn add_layer(&mut self, layer: &Layer, parent: NodeId<Container>) -> Result<()> {
        let (node, container) = match layer.tiles.as_slice() {
            [tiles] => (self.add_tiles(tiles, parent)?.any(), None),
            _ => self.scene.add_to(parent, Container).map(|node| (node.id().any(), Some(node.id())))?,
        };
        self.nodes.names.entry(layer.name.clone()).or_insert(self.nodes.layers.len());
        self.nodes.layers.push(node);
        let mut node = self.scene.node_mut::<AnyNode>(node)?;
        node.set_position(layer.offset.x, layer.offset.y).set_visible(layer.visible).set_alpha(layer.opacity);
        node.set_tint(layer.tint).set_blend_mode(layer.blend_mode);
        if self.style.parallax && layer.parallax != DVec2::ONE {
            node.set_parallax(layer.parallax.x, layer.parallax.y)
                .translate(layer.parallax_shift.x, layer.parallax_shift.y);
        }
        let Some(container) = container else { return Ok(()) };
        layer.tiles.iter().try_for_each(|tiles| self.add_tiles(tiles, container).map(drop))?;
        for sprite in &layer.sprites {
            let node = self.add_sprite(sprite, container)?;
            if let Some(object) = sprite.object {
                self.nodes.objects.entry(layer.objects[object].id.clone()).or_insert(node);
            }
        }
        layer.layers.iter().try_for_each(|layer| self.add_layer(layer, container))
    }

    fn add_tiles(&mut self, tiles: &TileBlocks, parent: NodeId<Container>) -> Result<NodeId<TileLayer>> {
        let tilesets = &self.palettes[tiles.palette];
        let mut layer = match tiles.size {
            Some(size) => TileLayer::new(tiles.grid, tilesets, size.x, size.y)?,
            None => TileLayer::infinite(tiles.grid, tilesets)?,
        };
        layer.set_wraps(tiles.wraps[0], tiles.wraps[1])?;
        for &(block, start) in &tiles.blocks {
            layer.put_block(block, &self.map.cells[start..][..block.count() as usize])?;
        }
        tiles.colors.iter().try_for_each(|&(cell, color)| layer.set_color(cell, color))?;
        Ok(self.scene.add_to(parent, layer)?.id())
    }

    fn add_sprite(&mut self, sprite: &MapSprite, parent: NodeId<Container>) -> Result<NodeId<Sprite>> {
        let tilesets = &self.palettes[sprite.palette];
        let art = tilesets.get(sprite.tile).ok_or(quadrille_scene::SceneError::UnknownTile(sprite.tile))?;
        let mut node = self.scene.add_to(parent, Sprite::new(&art.texture))?;
        node.set_position(sprite.position.x, sprite.position.y).set_origin(sprite.origin.x, sprite.origin.y);
        node.set_scale(sprite.scale.x, sprite.scale.y)
            .set_rotation(sprite.rotation)
            .set_flip(sprite.flip[0], sprite.flip[1]);
        node.set_alpha(sprite.alpha).set_visible(sprite.visible);
        let frames: Vec<_> = tilesets
            .frames(art)
            .filter(|(_, seconds)| *seconds > 0.0)
            .map(|(frame, seconds)| (frame.clone(), seconds))
            .collect();
        if !frames.is_empty() {
            node.play(&Animation::with_durations(frames)?, Playback::LOOP)?;
        }
        Ok(node.id())
    }
}

impl MapNodes {
    /// The node of the first layer with this name. The error suggests others.
    pub fn layer(&self, name: &str) -> Result<NodeId> {
        names::find(&self.names, ("map", "layer"), name).map(|&index| self.layers[index])
    }

    /// As [`layer`](Self::layer), for a tile layer. Where LDtk stacked tiles, it is the lowest of them.
    pub fn tiles(&self, scene: &Scene, name: &str) -> Result<NodeId<TileLayer>> {
        let node = self.layer(name)?;
        let lowest = scene
            .cast::<Container>(node)
            .and_then(|stack| scene.node(stack))
            .ok()
            .and_then(|stack| stack.children().first().copied());
        scene
            .cast(lowest.unwrap_or(node))
            .map_err(|_| AssetError::InvalidMap(format!("layer {name:?} has no tiles on a grid")))
    }

    /// The sprite of the first tile object or entity with this [id](super::MapObject::id).
    pub fn sprite(&self, id: &str) -> Option<NodeId<Sprite>> {
        self.objects.get(id).copied()
    }

    /// Puts a tile layer in a new container, at its place in the map, whose other children sort among its rows.
    /// The container has the coordinates of the layer's group or level.
    pub fn sort_among(&self, scene: &mut Scene, name: &str) -> Result<NodeId<Container>> {
        let layer = scene.cast::<TileLayer>(self.layer(name)?)?;
        let parent = scene.node(layer)?.parent().unwrap_or(self.root);
        let index =
            scene.node(parent)?.children().iter().position(|&child| child == layer).unwrap_or_default();
        let container = scene.create(Container).set_sort_by_y(true).id();
        scene.attach_at(parent, container, index)?;
        scene.attach(container, layer)?;
        scene.node_mut(layer)?.cells_mut().set_sorts_rows(true);
        Ok(container)
    }
}
