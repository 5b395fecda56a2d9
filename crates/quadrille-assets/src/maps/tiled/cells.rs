//! A tile layer's data, in every encoding and compression.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use quadrille_scene::CellRect;
use ruzstd::decoding::StreamingDecoder;

use super::MapContext;
use crate::maps::TileBlocks;
use crate::maps::csv::tile_number;
use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

pub(super) fn read(layer: &Value, map: &MapContext<'_>, draft: &mut Draft<'_>) -> Parsed<TileBlocks> {
    let chunks = layer.list("chunks")?;
    let whole = CellRect::new(0, 0, layer.whole_or("width", 0)?, layer.whole_or("height", 0)?);
    // An infinite map's layer with no tiles has no chunks either.
    let is_bare = matches!(layer.get("data"), Value::Null)
        || matches!(layer.get("data"), Value::Text(text) if text.trim().is_empty());
    let is_chunked = !chunks.is_empty() || map.is_infinite && is_bare;
    let mut blocks = Vec::new();
    if is_chunked {
        for chunk in chunks {
            let (x, y) = (chunk.whole_or("x", 0)?, chunk.whole_or("y", 0)?);
            let block = CellRect::new(x, y, chunk.whole("width")?, chunk.whole("height")?);
            // However small, a chunk may start a block of the layer's own storage.
            draft.spend(32)?;
            blocks.push(
                read_block(block, chunk, layer, draft).within(format_args!("the chunk at ({x}, {y})"))?,
            );
        }
    } else {
        blocks.push(read_block(whole, layer, layer, draft)?);
    }
    let size = (!map.is_infinite && !is_chunked && !whole.is_empty()).then(|| whole.size());
    Ok(TileBlocks {
        grid: map.grid,
        palette: map.palette,
        size,
        wraps: [false; 2],
        blocks,
        colors: Vec::new(),
    })
}

fn read_block(
    block: CellRect,
    holder: &Value,
    layer: &Value,
    draft: &mut Draft<'_>,
) -> Parsed<(CellRect, usize)> {
    draft.check_room(block)?;
    let (cells, wanted) = (&mut draft.data.cells, block.count() as usize);
    let start = cells.len();
    let describe = |index: usize| {
        let width = block.size().x.max(1) as usize;
        format!(
            "cell ({}, {})",
            block.min.x as i64 + (index % width) as i64,
            block.min.y as i64 + (index / width) as i64
        )
    };
    match holder.get("data") {
        Value::Wholes(gids) => cells.extend(gids),
        Value::Text(text) if layer.text("encoding") == "base64" => decode(text, layer, wanted, cells)?,
        Value::Text(text) => {
            layer.choice("encoding", &[("csv", ()), ("base64", ())])?;
            let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
            for field in fields.take(wanted + 1) {
                cells.push(
                    tile_number(field)
                        .map_err(|cause| format!("{}: {cause}", describe(cells.len() - start)))?,
                );
            }
        }
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                let gid = item.as_number().filter(|number| f64::from(*number as u32) == *number);
                cells
                    .push(gid.ok_or_else(|| format!("{}: {item} is not a tile id", describe(index)))? as u32);
            }
        }
        _ => return Err("it has no `data`".into()),
    }
    let size = block.size();
    match cells.len() - start {
        count if count < wanted => {
            Err(format!("its data ends at {}, short of {}x{} cells", describe(count), size.x, size.y))
        }
        count if count > wanted => Err(format!("its data holds more than {}x{} cells", size.x, size.y)),
        _ => Ok((block, start)),
    }
}

pub(super) fn from_base64(text: &str) -> Parsed<Vec<u8>> {
    let compact: String = text.split_ascii_whitespace().collect();
    STANDARD_NO_PAD.decode(compact.trim_end_matches('=')).within("its data is not base64")
}

/// Stops one cell past `wanted`, however much more the data would expand to.
fn decode(text: &str, layer: &Value, wanted: usize, cells: &mut Vec<u32>) -> Parsed<()> {
    let kinds = [
        ("none", Compression::None),
        ("zlib", Compression::Zlib),
        ("gzip", Compression::Gzip),
        ("zstd", Compression::Zstd),
    ];
    let (compression, packed) = (layer.choice("compression", &kinds)?, from_base64(text)?);
    let mut unpack = || -> io::Result<()> {
        let packed = packed.as_slice();
        let source: Box<dyn Read> = match compression {
            Compression::None => Box::new(packed),
            Compression::Zlib => Box::new(ZlibDecoder::new(packed)),
            Compression::Gzip => Box::new(GzDecoder::new(packed)),
            Compression::Zstd => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        };
        let (mut source, mut bytes) = (source.take(wanted as u64 * 4 + 4), Vec::new());
        while (&mut source).take(1 << 16).read_to_end(&mut bytes)? > 0 {
            cells.extend(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)));
            bytes.clear();
        }
        Ok(())
    };
    unpack().within("its data could not be decompressed")
}
