//! The chunks of a file, with their pixels still compressed.

use std::collections::BTreeMap;

use glam::{I64Vec2, IVec2, UVec2, uvec2};

use crate::MAX_ATLAS_FRAMES;
use crate::atlas::tags::{Key, Slice, Tag};

pub(super) type Parsed<T> = Result<T, String>;

/// Each group that is drawn by itself holds a picture while those within it are drawn.
const DEEPEST_GROUP: usize = 32;
/// A cel names its layer in 16 bits.
const MOST_LAYERS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct File<'a> {
    pub size: UVec2,
    /// 1 for an index, 2 for grey and alpha, or 4.
    pub pixel_bytes: usize,
    /// The index that is clear, except in the background.
    pub clear_index: u8,
    /// From the back, with each group before what it holds.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Pixels<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    slice_keys: u64,
    has_opacity: bool,
    has_solid_groups: bool,
    has_new_palette: bool,
    /// The last layer at each level, down to that of the last of all.
    open_layers: Vec<usize>,
}

pub(super) struct Layer {
    /// Whether it and the groups above it are visible, and are not references.
    pub is_shown: bool,
    pub is_background: bool,
    /// Whether it is a group that is drawn by itself, and then blended as one.
    pub is_solid_group: bool,
    /// The nearest such group that holds it.
    pub group: Option<usize>,
    pub mode: u16,
    pub opacity: u8,
    pub tileset: u32,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub seconds: f64,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that change.
    pub colors: Vec<(u8, [u8; 4])>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    /// How many layers further forward it is shown.
    pub z: i16,
    pub pixels: Pixels<'a>,
    /// If its pixels are tiles: the bits of their numbers, and of their flips across, down and over the diagonal.
    pub tile_masks: Option<[u32; 4]>,
}

/// `count` images of one size, one after another.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub size: UVec2,
    pub count: u32,
    pub is_compressed: bool,
    pub bytes: &'a [u8],
}

impl Pixels<'_> {
    pub fn total(&self) -> u64 {
        self.size.as_u64vec2().element_product() * u64::from(self.count)
    }
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Parsed<Self> {
        let mut rest = Reader(bytes);
        let mut header = rest.part(128)?;
        let (frames, size) = (header.skip(6)?.word()?, header.size()?);
        let (bits, flags, speed) = (header.word()?, header.dword()?, header.word()?);
        [8, 16, 32].contains(&bits).ok_or_else(|| format!("its pixels have {bits} bits"))?;
        let mut file = Self {
            size,
            pixel_bytes: usize::from(bits / 8),
            clear_index: header.skip(8)?.byte()?,
            has_opacity: flags & 1 != 0,
            has_solid_groups: flags & 2 != 0,
            ..Self::default()
        };
        for number in 0..frames {
            let frame =
                file.read_frame(&mut rest, speed).map_err(|cause| format!("frame {number}: {cause}"))?;
            file.frames.push(frame);
        }
        Ok(file)
    }

    /// `speed` is the milliseconds of a frame that does not give its own.
    fn read_frame(&mut self, rest: &mut Reader<'a>, speed: u16) -> Parsed<Frame<'a>> {
        let mut bytes = rest.sized()?;
        (bytes.word()? == 0xf1fa).ok_or("it does not begin as a frame does")?;
        let (old_count, duration, count) = (bytes.word()?, bytes.word()?, bytes.skip(2)?.dword()?);
        let seconds = f64::from(if duration > 0 { duration } else { speed.max(1) }) / 1000.0;
        let mut frame = Frame { seconds, ..Frame::default() };
        for _ in 0..if count > 0 { count } else { old_count.into() } {
            let chunk = &mut bytes.sized()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => read_old_palette(chunk, 255, &mut frame.colors)?,
                0x0011 if !self.has_new_palette => read_old_palette(chunk, 63, &mut frame.colors)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => frame.cels.extend(self.read_cel(chunk)?),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => self.read_palette(chunk, &mut frame.colors)?,
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                _ => {}
            }
        }
        Ok(frame)
    }

    fn read_layer(&mut self, chunk: &mut Reader<'a>) -> Parsed<()> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let (mode, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        chunk.skip(3)?.text()?;
        (level <= DEEPEST_GROUP)
            .ok_or_else(|| format!("its groups are nested deeper than the limit of {DEEPEST_GROUP}"))?;
        (self.layers.len() < MOST_LAYERS)
            .ok_or_else(|| format!("it has more layers than the limit of {MOST_LAYERS}"))?;
        self.open_layers.truncate(level);
        let parent = self.open_layers.last().map(|&index| (index, &self.layers[index]));
        let layer = Layer {
            is_shown: flags & (1 | 64) == 1 && parent.is_none_or(|(_, parent)| parent.is_shown),
            is_background: flags & 8 != 0,
            is_solid_group: kind == 1 && self.has_solid_groups,
            group: parent.and_then(|(index, parent)| parent.is_solid_group.then_some(index).or(parent.group)),
            mode,
            opacity: if self.has_opacity { opacity } else { 255 },
            tileset: if kind == 2 { chunk.dword()? } else { 0 },
        };
        self.open_layers.push(self.layers.len());
        self.layers.push(layer);
        Ok(())
    }

    /// `None` for a link to nothing.
    fn read_cel(&self, chunk: &mut Reader<'a>) -> Parsed<Option<(usize, Cel<'a>)>> {
        let (layer, position) = (usize::from(chunk.word()?), chunk.size()?.as_i16vec2().into());
        (layer < self.layers.len())
            .ok_or_else(|| format!("a cel is of layer {layer}, which there is not"))?;
        let (opacity, kind, z) = (chunk.byte()?, chunk.word()?, chunk.word()? as i16);
        chunk.skip(5)?;
        if kind == 1 {
            let linked = self.frames.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer));
            return Ok(linked.map(|&linked| (layer, Cel { position, opacity, z, ..linked })));
        }
        let size = chunk.size()?;
        let tile_masks = match kind {
            0 | 2 => None,
            3 => {
                (chunk.word()? == 32).ok_or("its tiles are not of 32 bits")?;
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.skip(10)?;
                Some(masks)
            }
            _ => return Err(format!("a cel is of the unknown kind {kind}")),
        };
        let pixels = Pixels { size, count: 1, is_compressed: kind != 0, bytes: chunk.0 };
        Ok(Some((layer, Cel { position, opacity, z, pixels, tile_masks })))
    }

    fn read_tags(&mut self, chunk: &mut Reader<'a>) -> Parsed<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (span, direction, runs) = (chunk.size()?.into(), chunk.byte()?, chunk.word()?.into());
            let name = chunk.skip(10)?.text()?;
            self.tags.push(Tag {
                name,
                span,
                is_reversed: direction & 1 != 0,
                is_ping_pong: direction & 2 != 0,
                runs,
            });
        }
        Ok(())
    }

    fn read_palette(&mut self, chunk: &mut Reader<'a>, colors: &mut Vec<(u8, [u8; 4])>) -> Parsed<()> {
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        self.has_new_palette = true;
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            colors.push((index as u8, chunk.bytes()?));
            has_name.then(|| chunk.text()).transpose()?;
        }
        Ok(())
    }

    fn read_slice(&mut self, chunk: &mut Reader<'a>) -> Parsed<()> {
        let (count, flags, name) = (chunk.dword()?, chunk.dword()?, chunk.skip(4)?.text()?);
        self.slice_keys += u64::from(count) + 1;
        (self.slice_keys <= MAX_ATLAS_FRAMES)
            .ok_or_else(|| format!("its slices have more keys than the limit of {MAX_ATLAS_FRAMES}"))?;
        let key = |_| {
            Ok(Key {
                first_frame: chunk.dword()?,
                bounds: [chunk.point()?, chunk.point()?],
                middle: if flags & 1 != 0 { Some([chunk.point()?, chunk.point()?]) } else { None },
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            })
        };
        self.slices.push((name, (0..count).map(key).collect::<Parsed<_>>()?));
        Ok(())
    }

    fn read_tileset(&mut self, chunk: &mut Reader<'a>) -> Parsed<()> {
        let (id, flags, count, size) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        let name = chunk.skip(16)?.text()?;
        (flags & 2 != 0).ok_or_else(|| format!("tileset {name:?} is in another file"))?;
        (size.min_element() > 0).ok_or_else(|| format!("the tiles of {name:?} have no size"))?;
        chunk.skip(if flags & 1 != 0 { 12 } else { 4 })?;
        self.tilesets.insert(id, Pixels { size, count, is_compressed: true, bytes: chunk.0 });
        Ok(())
    }
}

/// `white` is the greatest value of a channel.
fn read_old_palette(chunk: &mut Reader<'_>, white: u16, colors: &mut Vec<(u8, [u8; 4])>) -> Parsed<()> {
    let mut index = 0u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.bytes()?.map(|value| (u16::from(value) * 255 / white) as u8);
            colors.push((index, [red, green, blue, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

/// What has yet to be read, in the types of the format.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn part(&mut self, length: usize) -> Parsed<Self> {
        Ok(Self(self.0.split_off(..length).ok_or("it ends too soon")?))
    }

    /// A part that begins with its length, which counts itself.
    fn sized(&mut self) -> Parsed<Self> {
        let length = self.dword()?.saturating_sub(4);
        self.part(length as usize)
    }

    fn skip(&mut self, length: usize) -> Parsed<&mut Self> {
        self.part(length)?;
        Ok(self)
    }

    fn bytes<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let part = self.part(N)?;
        Ok(std::array::from_fn(|at| part.0[at]))
    }

    fn byte(&mut self) -> Parsed<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Parsed<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Parsed<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Parsed<UVec2> {
        Ok(uvec2(self.word()?.into(), self.word()?.into()))
    }

    fn point(&mut self) -> Parsed<I64Vec2> {
        Ok(uvec2(self.dword()?, self.dword()?).as_ivec2().into())
    }

    fn text(&mut self) -> Parsed<String> {
        let length = self.word()?.into();
        Ok(String::from_utf8_lossy(self.part(length)?.0).into())
    }
}
