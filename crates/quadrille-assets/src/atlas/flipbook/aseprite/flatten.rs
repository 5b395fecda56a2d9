//! Blends the cels of a frame into one picture.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::ZlibDecoder;
use glam::{I64Vec2, UVec2, uvec2};

use super::blend::{Pixel, blend};
use super::file::{Cel, File, Frame, Layer, Parsed, Pixels};

/// How many pixels flattening every frame would decode or blend.
pub(super) fn work_of(file: &File<'_>) -> u64 {
    let canvas = u64::from(file.size.element_product());
    let groups = file.layers.iter().filter(|layer| layer.is_shown && layer.is_solid_group).count() as u64;
    let cels =
        file.frames.iter().flat_map(|frame| &frame.cels).filter(|(layer, _)| file.layers[**layer].is_shown);
    let cels = cels.map(|(_, cel)| cel.pixels.total() + cel.tile_masks.map_or(0, |_| canvas));
    let tilesets = file.tilesets.values().map(Pixels::total);
    cels.chain(tilesets).fold(groups * canvas * file.frames.len() as u64, u64::saturating_add)
}

pub(super) struct Flattener<'a> {
    file: &'a File<'a>,
    palette: [Pixel; 256],
    tilesets: BTreeMap<u32, (UVec2, Cow<'a, [u8]>)>,
    /// The layers that are groups, if they are shown and drawn by themselves.
    groups: Vec<usize>,
}

/// A cel or a group. They are sorted by the group that holds them, and then from the back.
type Item<'a> = ((Option<usize>, i64, i16), usize, Option<&'a Cel<'a>>);

impl<'a> Flattener<'a> {
    pub fn new(file: &'a File<'a>) -> Parsed<Self> {
        let tilesets = file
            .tilesets
            .iter()
            .map(|(&id, tiles)| Ok((id, (tiles.size, inflate(tiles, file.pixel_bytes)?))));
        let groups = (0..).zip(&file.layers).filter(|(_, layer)| layer.is_shown && layer.is_solid_group);
        let groups = groups.map(|(index, _)| index).collect();
        Ok(Self { file, palette: [[0; 4]; 256], tilesets: tilesets.collect::<Parsed<_>>()?, groups })
    }

    /// Frames must be given in order, since each may change the palette.
    pub fn flatten(&mut self, frame: &Frame<'_>) -> Parsed<Vec<Pixel>> {
        for &(index, color) in &frame.colors {
            self.palette[usize::from(index)] = color;
        }
        let layers = &self.file.layers;
        let cels = frame.cels.iter().filter(|(layer, _)| layers[**layer].is_shown);
        let all = cels
            .map(|(&layer, cel)| (layer, Some(cel)))
            .chain(self.groups.iter().map(|&group| (group, None)));
        let mut items = Vec::from_iter(all.map(|(layer, cel)| {
            let z = cel.map_or(0, |cel| cel.z);
            ((layers[layer].group, layer as i64 + i64::from(z), z), layer, cel)
        }));
        items.sort_by_key(|&(order, ..)| order);
        self.draw_group(None, &items)
    }

    fn draw_group(&self, group: Option<usize>, items: &[Item<'_>]) -> Parsed<Vec<Pixel>> {
        let mut canvas = vec![[0; 4]; self.file.size.element_product() as usize];
        let own = &items[items.partition_point(|(order, ..)| order.0 < group)..];
        for &(_, index, cel) in own.iter().take_while(|(order, ..)| order.0 == group) {
            let layer = &self.file.layers[index];
            if let Some(cel) = cel {
                self.draw_cel(cel, layer, &mut canvas)?;
                continue;
            }
            for (below, above) in canvas.iter_mut().zip(self.draw_group(Some(index), items)?) {
                *below = blend(*below, above, f32::from(layer.opacity) / 255.0, layer.mode);
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&self, cel: &Cel<'_>, layer: &Layer, canvas: &mut [Pixel]) -> Parsed<()> {
        let size = cel.pixels.size;
        let index_of =
            |place: UVec2, size: UVec2| u64::from(place.y) * u64::from(size.x) + u64::from(place.x);
        let Some([number_mask, flips @ ..]) = cel.tile_masks else {
            let bytes = inflate(&cel.pixels, self.file.pixel_bytes)?;
            self.lay(cel, size, layer, canvas, |place| self.color_at(&bytes, index_of(place, size), layer));
            return Ok(());
        };
        let (side, art) = self.tilesets.get(&layer.tileset).ok_or("a layer's tileset is missing")?;
        let tiles = inflate(&cel.pixels, 4)?;
        self.lay(cel, size * side, layer, canvas, |place| {
            let tile = u32::from_le_bytes(tiles.as_chunks().0[index_of(place / side, size) as usize]);
            let ([across, down, diagonal], UVec2 { x, y }) =
                (flips.map(|mask| tile & mask != 0), place % side);
            let flipped =
                uvec2(if across { side.x - 1 - x } else { x }, if down { side.y - 1 - y } else { y });
            let within = if diagonal { uvec2(flipped.y, flipped.x) } else { flipped };
            let first = u64::from(tile & number_mask) * u64::from(side.element_product());
            within.cmplt(*side).all().then(|| self.color_at(art, first + index_of(within, *side), layer))?
        });
        Ok(())
    }

    /// Blends in the part of a cel of this size that lies on the canvas.
    fn lay(
        &self,
        cel: &Cel<'_>,
        size: UVec2,
        layer: &Layer,
        canvas: &mut [Pixel],
        color_at: impl Fn(UVec2) -> Option<Pixel>,
    ) {
        let (corner, whole) = (I64Vec2::from(cel.position), I64Vec2::from(self.file.size));
        let (start, end) = (corner.max(I64Vec2::ZERO), (corner + I64Vec2::from(size)).min(whole));
        let opacity = f32::from(cel.opacity) * f32::from(layer.opacity) / (255.0 * 255.0);
        for y in start.y..end.y {
            for x in start.x..end.x {
                if let Some(color) = color_at((I64Vec2::new(x, y) - corner).as_uvec2()) {
                    let below = &mut canvas[(y * whole.x + x) as usize];
                    *below = blend(*below, color, opacity, layer.mode);
                }
            }
        }
    }

    /// `None` where there is nothing.
    fn color_at(&self, bytes: &[u8], index: u64, layer: &Layer) -> Option<Pixel> {
        match *bytes.chunks_exact(self.file.pixel_bytes).nth(index.try_into().ok()?)? {
            [red, green, blue, alpha] => Some([red, green, blue, alpha]),
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            [entry] if entry != self.file.clear_index || layer.is_background => {
                Some(self.palette[usize::from(entry)])
            }
            _ => None,
        }
    }
}

fn inflate<'a>(pixels: &Pixels<'a>, pixel_bytes: usize) -> Parsed<Cow<'a, [u8]>> {
    let length = pixels.total() * pixel_bytes as u64;
    let mut bytes = Cow::Borrowed(if pixels.is_compressed { &[][..] } else { pixels.bytes });
    if pixels.is_compressed {
        let outcome = ZlibDecoder::new(pixels.bytes).take(length).read_to_end(bytes.to_mut());
        outcome.map_err(|error| format!("its pixels are damaged ({error})"))?;
    }
    (bytes.len() as u64 >= length).ok_or("some of its pixels are missing")?;
    Ok(bytes)
}
