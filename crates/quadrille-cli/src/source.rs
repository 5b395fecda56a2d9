//! The file that a command works on, and how it is to look.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use quadrille::assets::{self, Atlas, Layer, MapNodes, SvgData};
use quadrille::prelude::*;

use crate::contact_sheet::ContactSheet;
use crate::font::{FontOptions, LoadedFont, Specimen};

#[derive(Args)]
pub struct Source {
    /// A Tiled map or world (TMX or JSON), an LDtk project, a CSV layer, an image (PNG, JPEG or WebP), an atlas
    /// (TexturePacker, Starling, libGDX, Spine, Aseprite or GIF), an SVG file, or a font (TTF, OTF, TTC, WOFF, WOFF2 or BMFont)
    pub file: PathBuf,
    /// For a CSV layer: the image of its tiles
    #[arg(long, value_name = "IMAGE", requires = "tile_size")]
    tileset: Option<PathBuf>,
    /// For a CSV layer: the size of a tile, and any margin and spacing in the image
    #[arg(long, value_name = "WxH[,MARGIN,SPACING]", requires = "tileset", value_parser = parse_layout)]
    tile_size: Option<GridLayout>,
    #[command(flatten)]
    font: FontOptions,
}

#[derive(Args)]
pub struct Look {
    /// Shows only these layers and groups, even if they are hidden
    #[arg(long, visible_alias = "layer", value_name = "NAME,...", value_delimiter = ',')]
    layers: Vec<String>,
    /// Leaves these layers and groups out
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    hide: Vec<String>,
    /// How tiles, images and bitmap glyphs look when they are enlarged or turned [default: as the editor exports for render, pixel-art for view]
    #[arg(long)]
    sampling: Option<SamplingName>,
    /// For a font: the sample to show, in place of a pangram
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SamplingName {
    Nearest,
    PixelArt,
    Linear,
}

/// What a file holds.
pub enum Subject {
    Map(Box<Map>),
    Image(Texture),
    Atlas(Box<Atlas>),
    Drawing(SvgData),
    Font(Box<LoadedFont>),
}

impl Source {
    /// `note` is told each file that is read. Whatever a drawing must rasterise gets `resolution` pixels to a unit.
    pub fn load(&self, resolution: f64, mut note: impl FnMut(PathBuf)) -> Result<Subject> {
        let (file, start) = (&self.file, read_start(&self.file));
        let subject = if let Some(font) = self.font.load(file, &start, &mut note)? {
            Subject::Font(Box::new(font))
        } else if assets::is_atlas(&start) || has_extension(file, &["atlas", "ase", "aseprite"]) {
            Subject::Atlas(Box::new(Atlas::load_noting(file, note)?))
        } else if assets::is_image(&start) || has_extension(file, &["png", "jpg", "jpeg", "webp"]) {
            note(file.clone());
            Subject::Image(assets::load_texture(file)?)
        } else if has_extension(file, &["svg", "svgz"]) {
            note(file.clone());
            Subject::Drawing(Svg::load(file)?.data(resolution).with_context(|| file.display().to_string())?)
        } else {
            return Ok(Subject::Map(Box::new(self.load_map(note)?)));
        };
        ensure!(self.tileset.is_none(), "--tileset is for CSV layers");
        Ok(subject)
    }

    fn load_map(&self, mut note: impl FnMut(PathBuf)) -> Result<Map> {
        let map = match (&self.tileset, self.tile_size) {
            (Some(sheet), Some(layout)) => {
                [&self.file, sheet].into_iter().cloned().for_each(&mut note);
                let map =
                    Map::from_rows(&assets::load_csv(&self.file)?, &assets::load_texture(sheet)?, layout);
                map.with_context(|| self.file.display().to_string())?
            }
            _ if has_extension(&self.file, &["csv"]) => {
                bail!("{} names no tiles: give --tileset and --tile-size", self.file.display())
            }
            _ => Map::load_noting(&self.file, note)?,
        };
        for warning in &map.warnings {
            eprintln!("warning: {}: {warning}; no layer uses it", self.file.display());
        }
        Ok(map)
    }
}

impl Look {
    pub fn sampling(&self) -> Option<Sampling> {
        self.sampling.map(|name| match name {
            SamplingName::Nearest => Sampling::Nearest,
            SamplingName::PixelArt => Sampling::PixelArt,
            SamplingName::Linear => Sampling::Linear,
        })
    }

    /// A scene of the subject alone, and the bounds of all of it.
    pub fn stage(&self, subject: &Subject, style: MapStyle) -> Result<(Scene, Rect)> {
        let mut scene = Scene::new();
        let has_layers = !self.layers.is_empty() || !self.hide.is_empty();
        ensure!(self.text.is_none() || matches!(subject, Subject::Font(_)), "--text is for fonts");
        ensure!(!has_layers || matches!(subject, Subject::Map(_)), "--layers and --hide are for maps");
        let map = match subject {
            Subject::Map(map) => map,
            Subject::Image(texture) => {
                scene.add(Sprite::new(&texture.with_sampling(style.sampling))).set_origin(0.0, 0.0);
                return Ok((scene, Rect { min: DVec2::ZERO, max: texture.size() }));
            }
            Subject::Atlas(atlas) => {
                let sheet = ContactSheet::of(atlas)?;
                sheet.add_to(&mut scene, style.sampling, style.background)?;
                return Ok((scene, Rect { min: DVec2::ZERO, max: sheet.size }));
            }
            Subject::Drawing(drawing) => {
                ensure!(self.sampling.is_none(), "--sampling is not for drawings");
                scene.add(drawing.graphics()?);
                return Ok((scene, Rect { min: DVec2::ZERO, max: drawing.size }));
            }
            Subject::Font(font) => {
                let (text, sampling) = (self.text.as_deref(), self.sampling());
                let specimen = Specimen { text, sampling, has_background: style.background };
                let bounds = specimen.add_to(&mut scene, font)?;
                return Ok((scene, bounds));
            }
        };
        let nodes = map.add_with(&mut scene, style)?;
        self.layers.iter().chain(&self.hide).try_for_each(|name| nodes.layer(name).map(drop))?;
        let mut next = 0;
        for layer in map.levels.iter().flat_map(|level| &level.layers) {
            self.choose(layer, self.layers.is_empty(), &mut next, &nodes, &mut scene)?;
        }
        Ok((scene, map.bounds))
    }

    /// Shows or hides a layer and those in it. Returns whether any was asked for by name.
    fn choose(
        &self,
        layer: &Layer,
        is_within_chosen: bool,
        next: &mut usize,
        nodes: &MapNodes,
        scene: &mut Scene,
    ) -> Result<bool> {
        let (node, is_named) = (nodes.layers[*next], self.layers.contains(&layer.name));
        *next += 1;
        let mut leads_to_named = is_named;
        for inner in &layer.layers {
            leads_to_named |=
                self.choose(inner, is_named || is_within_chosen && layer.visible, next, nodes, scene)?;
        }
        let is_shown = leads_to_named || is_within_chosen && layer.visible;
        scene.node_mut(node)?.set_visible(is_shown && !self.hide.contains(&layer.name));
        Ok(leads_to_named)
    }
}

/// As much as an atlas or a bitmap font can have. It is empty if the file cannot be read, which its loader will explain.
fn read_start(path: &Path) -> Vec<u8> {
    let (mut bytes, most) = (Vec::new(), assets::MAX_ATLAS_BYTES.max(assets::MAX_BITMAP_FONT_BYTES));
    // Opening a pipe may never return.
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    }
    bytes
}

pub fn has_extension(file: &Path, any_of: &[&str]) -> bool {
    file.extension().is_some_and(|extension| any_of.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn parse_layout(text: &str) -> Result<GridLayout> {
    let numbers =
        text.split(['x', ',']).map(|number| number.trim().parse()).collect::<Result<Vec<u32>, _>>()?;
    Ok(match *numbers {
        [side] => GridLayout::new(side, side),
        [width, height] => GridLayout::new(width, height),
        [frame_width, frame_height, margin, spacing] => {
            GridLayout { frame_width, frame_height, margin, spacing }
        }
        _ => bail!("give a size such as 16x16, or 16x16,1,2 with a margin and spacing"),
    })
}
