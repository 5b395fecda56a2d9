//! A single tile layer as comma-separated numbers, as Tiled exports one.

use quadrille_scene::Tile;

use super::MAX_MAP_CELLS;
use super::document::{Parsed, text_of};
use crate::{AssetError, Result};

/// Reads rows for [`TileLayer::from_rows`](quadrille_scene::TileLayer::from_rows).
///
/// As in Tiled's export, the file numbers a tileset's tiles from 0, and -1 or nothing is no tile. They come
/// back as ids from 1. Commas, semicolons or tabs may part the numbers.
pub fn parse_csv(bytes: &[u8]) -> Result<Vec<Vec<Tile>>> {
    read(bytes).map_err(AssetError::InvalidMap)
}

/// Reads a file with [`parse_csv`].
#[cfg(feature = "images")]
pub fn load_csv(path: impl AsRef<std::path::Path>) -> Result<Vec<Vec<Tile>>> {
    crate::file::load(path.as_ref(), super::MAX_MAP_BYTES, |bytes| parse_csv(&bytes))
}

fn read(bytes: &[u8]) -> Parsed<Vec<Vec<Tile>>> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let text = text_of(bytes)?;
    let lines = || {
        (1..)
            .zip(text.lines().flat_map(|line| line.split('\r')))
            .filter(|(_, line)| !line.trim_matches(' ').is_empty())
    };
    // Some writers end every row with a separator, and TMX every row but the last.
    let trails = |line: &str| line.trim_end_matches(' ').ends_with(SEPARATORS);
    let last_width = lines().last().map_or(0, |(_, line)| line.split(SEPARATORS).count());
    let width = last_width.saturating_sub(lines().all(|(_, line)| trails(line)).into());
    let (mut rows, mut count) = (Vec::<Vec<Tile>>::new(), 0);
    for (number, line) in lines() {
        let length = line.split(SEPARATORS).count();
        if length != width && !(length == width + 1 && trails(line)) {
            return Err(format!("line {number} has {length} tiles, and the last has {width}"));
        }
        count += width as u64;
        if count > MAX_MAP_CELLS {
            return Err(format!("it has more than the limit of {MAX_MAP_CELLS} cells"));
        }
        let tile = |(column, field): (usize, &str)| match field.trim().trim_matches('"') {
            "" => Ok(Tile::EMPTY),
            field => match tile_number(field) {
                Ok(u32::MAX) => Ok(Tile::EMPTY),
                Ok(bits) if Tile(bits).id() < Tile::MAX_ID => Ok(Tile(bits + 1)),
                _ => Err(format!(
                    "line {number}, column {column}: \"{field:.40}\" is not the number of a tile"
                )),
            },
        };
        rows.push((1..).zip(line.split(SEPARATORS)).take(width).map(tile).collect::<Parsed<_>>()?);
    }
    if rows.is_empty() { Err("it is empty".into()) } else { Ok(rows) }
}

/// The bits of a tile. Some writers give those of a flipped one as a negative number, and NumPy gives floats.
pub(super) fn tile_number(field: &str) -> Parsed<u32> {
    let is_bits =
        |number: &f64| number.fract() == 0.0 && (f64::from(i32::MIN)..=u32::MAX.into()).contains(number);
    let number = field.parse().ok().filter(is_bits);
    number.map(|number| number as i64 as u32).ok_or_else(|| format!("\"{field:.40}\" is not a tile id"))
}
