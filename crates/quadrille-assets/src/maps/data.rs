//! What a map says, in the same terms whatever its format. Lengths are pixels.

use std::collections::BTreeMap;

use quadrille_scene::{
    BlendMode, CellRect, Color, DVec2, GridLayout, IVec2, Properties, Rect, TileFit, TileGrid, UVec2,
};
use serde::Serialize;

/// A map, a world of maps or an LDtk project, without its pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapData {
    /// `"Tiled"`, `"LDtk"` or `"CSV"`.
    pub format: &'static str,
    /// In drawing order. A single Tiled map is one level.
    pub levels: Vec<Level>,
    /// The rectangle that the editor exports: all the levels, with room for a single map's layer offsets.
    pub bounds: Rect,
    /// Every tileset, and the unnamed ones that hold the pictures of image layers and entities.
    pub tilesets: Vec<TilesetData>,
    /// Ways of numbering tiles. Each lists a first id and the index of a tileset.
    pub palettes: Vec<Vec<(u32, usize)>>,
    /// What the tiles are cut from.
    pub images: Vec<MapImage>,
    /// What was wrong but changes nothing that the map shows, such as an unused tileset's missing image.
    pub warnings: Vec<String>,
    /// The tiles of every [`TileBlocks`].
    #[serde(skip)]
    pub cells: Vec<u32>,
}

/// One map of a world, or one level of a project.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Level {
    /// Its identifier, or the name of its file.
    pub name: String,
    /// Its class in Tiled, or its world in an LDtk project that has several.
    pub class: String,
    /// Where its point (0, 0) lies in the world.
    pub position: DVec2,
    /// What it covers, in its own coordinates.
    pub bounds: Rect,
    /// The colour behind it.
    pub background: Option<Color>,
    /// Its custom properties.
    pub properties: Properties,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    /// The file that errors name.
    #[serde(skip)]
    pub(super) file: String,
}

/// What an editor calls a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum LayerKind {
    #[default]
    Tiles,
    Objects,
    Image,
    Group,
}

/// A layer of any kind. It draws its tiles, then its sprites, then its own layers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// What the editor calls it.
    pub kind: LayerKind,
    /// Whether it is shown.
    pub visible: bool,
    /// Fades each thing in it.
    pub opacity: f64,
    /// Multiplies everything in it.
    pub tint: Color,
    /// `None` follows its group.
    pub blend_mode: Option<BlendMode>,
    /// Where it lies in its group or level.
    pub offset: DVec2,
    /// How fast it scrolls, its groups' factors included. A group's own is always 1.
    pub parallax: DVec2,
    /// Is added to the offset where parallax is applied, so that the layer rests where the editor has it.
    pub parallax_shift: DVec2,
    /// Its custom properties.
    pub properties: Properties,
    /// There are several where LDtk stacks tiles in a cell.
    pub tiles: Vec<TileBlocks>,
    /// In drawing order.
    pub sprites: Vec<MapSprite>,
    /// Its objects or entities, in the file's order.
    pub objects: Vec<MapObject>,
    /// The layers of a group.
    pub layers: Vec<Layer>,
}

impl Default for Layer {
    fn default() -> Self {
        let (name, class, kind, properties, tiles, sprites, objects, layers) = Default::default();
        Self {
            name,
            class,
            kind,
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend_mode: None,
            offset: DVec2::ZERO,
            parallax: DVec2::ONE,
            parallax_shift: DVec2::ZERO,
            properties,
            tiles,
            sprites,
            objects,
            layers,
        }
    }
}

/// The cells of one tile layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TileBlocks {
    /// Where they lie.
    pub grid: TileGrid,
    /// The index of the palette that numbers their tiles.
    pub palette: usize,
    /// `None` if the layer is infinite.
    pub size: Option<UVec2>,
    /// Whether it repeats along `x`, and along `y`.
    pub wraps: [bool; 2],
    /// Each block, and where its tiles begin in [`MapData::cells`].
    pub blocks: Vec<(CellRect, usize)>,
    /// The cells that are tinted or faded.
    pub colors: Vec<(IVec2, Color)>,
}

/// A tile that is drawn off the grid. The fields are those of a sprite.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the rest are a sprite's")]
pub struct MapSprite {
    /// The index of the palette that numbers its tile.
    pub palette: usize,
    /// The id of its tile.
    pub tile: u32,
    /// The index among its layer's objects of the one that it shows.
    pub object: Option<usize>,
    pub position: DVec2,
    pub origin: DVec2,
    pub scale: DVec2,
    pub rotation: f64,
    pub flip: [bool; 2],
    pub alpha: f64,
    pub visible: bool,
    /// How to place it once the size of its tile is known.
    #[serde(skip)]
    pub(super) fitting: Option<Fitting>,
}

/// What a Tiled tile object says of its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fitting {
    pub orientation: u32,
    pub is_hexagon: bool,
    /// Where its position lies in its box, unless its tileset says.
    pub alignment: DVec2,
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapObject {
    /// What properties refer to it by: a number in Tiled, and an instance id in LDtk.
    pub id: String,
    /// Its name, or an entity's identifier.
    pub name: String,
    /// Its class or type, or an entity's identifier.
    pub class: String,
    /// The point of its layer that it is placed and turned about.
    pub position: DVec2,
    /// The size of its box.
    pub size: DVec2,
    /// Where `position` lies in that box, in fractions of it.
    pub origin: DVec2,
    /// Clockwise radians.
    pub rotation: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// What fills its box.
    pub shape: ObjectShape,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
}

/// What an object is.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all; points are measured from the object's position")]
pub enum ObjectShape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon {
        points: Vec<DVec2>,
    },
    Polyline {
        points: Vec<DVec2>,
    },
    Text {
        text: String,
    },
    Tile,
}

/// One tileset.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TilesetData {
    /// `None` for one that the editor does not list.
    pub name: Option<String>,
    /// Its custom properties.
    pub properties: Properties,
    /// Moves every tile.
    pub offset: DVec2,
    /// How large its tiles are drawn.
    pub fit: TileFit,
    /// Where each tile's pixels are, by number.
    #[serde(skip)]
    pub cutouts: Vec<Cutout>,
    /// For the tiles that have any, by number.
    pub details: BTreeMap<u32, TileDetails>,
    /// An image that is cut up once its size is known.
    #[serde(skip)]
    pub(super) sheet: Option<(usize, GridLayout)>,
    /// Where the position of a tile object lies in its box.
    #[serde(skip)]
    pub(super) alignment: Option<DVec2>,
    /// Whether a stretched tile object keeps its proportions.
    #[serde(skip)]
    pub(super) keeps_aspect: bool,
}

/// The pixels of one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cutout {
    /// The tile's number in its tileset.
    pub number: u32,
    /// The index of the image.
    pub image: usize,
    /// Their top left in the image.
    pub origin: UVec2,
    /// How many there are. Until the map is resolved, zero stands for all that the image has.
    pub size: UVec2,
    /// The size of the tile, which is more where the image's edge cuts it short.
    pub full_size: UVec2,
}

/// What an editor adds to a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TileDetails {
    /// Its class or type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The number of each tile that it shows in turn, and the seconds.
    pub frames: Vec<(u32, f64)>,
    /// Its collision shapes, from its top left.
    pub shapes: Vec<MapObject>,
}

/// An image that tiles are cut from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum MapImage {
    /// A path from the folder of the file that was loaded. Pixels of the key's colour are clear.
    File { path: String, color_key: Option<Color> },
    /// The bytes of a file that the map holds.
    Embedded { bytes: Vec<u8>, color_key: Option<Color> },
    /// One row of pixels, which are never blended: the colours of an LDtk IntGrid.
    Swatches { colors: Vec<Color> },
}

impl MapData {
    /// Every layer of every level, with each group before its own layers.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.levels.iter().flat_map(Level::all_layers)
    }

    /// Every object and entity. Positions are within each one's layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().flat_map(|layer| &layer.objects)
    }

    /// What the editor adds to the tile that a palette gives this id, if anything.
    pub fn tile_details(&self, palette: usize, id: u32) -> Option<&TileDetails> {
        let (tileset, number) = find_tile(self.palettes.get(palette)?, id)?;
        self.tilesets[tileset].details.get(&number)
    }
}

impl Level {
    /// Its layers and those of its groups, with each group before its own.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let mut pending: Vec<_> = self.layers.iter().rev().collect();
        std::iter::from_fn(move || pending.pop().inspect(|layer| pending.extend(layer.layers.iter().rev())))
    }
}

/// The index of the tileset that an id falls in, and the tile's number there.
pub(super) fn find_tile(palette: &[(u32, usize)], id: u32) -> Option<(usize, u32)> {
    let (first_id, tileset) =
        palette[palette.partition_point(|&(first_id, _)| first_id <= id).checked_sub(1)?];
    Some((tileset, id - first_id))
}
