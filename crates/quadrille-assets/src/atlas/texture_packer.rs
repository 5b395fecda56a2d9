//! TexturePacker's JSON layouts: hash, array, and Phaser's list of pages. Aseprite writes the first two, with additions.

use std::collections::BTreeMap;
use std::fmt;

use glam::{I64Vec2, dvec2};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::number::{Number, Pixels};
use super::tags::{Key, Tag};
use super::{AtlasData, AtlasFormat, FrameData, PageData};

pub(super) fn is_atlas(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Outline {
        frames: Option<IgnoredAny>,
        textures: Option<IgnoredAny>,
    }
    serde_json::from_str(text).is_ok_and(|file: Outline| file.frames.or(file.textures).is_some())
}

pub(super) fn parse(text: &str) -> Result<AtlasData, String> {
    let file: File = serde_json::from_str(text).map_err(|error| {
        if error.is_data() { error.to_string() } else { format!("it is not well-formed JSON ({error})") }
    })?;
    let meta = file.meta.unwrap_or_default();
    let pages = match (file.textures, file.frames) {
        (Some(pages), _) => pages,
        (None, Some(frames)) => vec![Page { image: meta.image, normal_map: None, frames }],
        (None, None) => return Err("it has neither `frames` nor `textures`".into()),
    };
    let resolution = meta.scale.map_or(1.0, |scale| scale.0);
    if resolution <= 0.0 {
        return Err(format!("its `scale` is {resolution}, and must be above zero"));
    }
    let path = |path: String| path.replace('\\', "/");
    let page = |page: Page| PageData {
        image: page.image.map(path),
        normal_map: page.normal_map.map(path),
        resolution,
        frames: page.frames.0,
        premultiplied: false,
    };
    let mut data = AtlasData {
        animations: file.animations.unwrap_or_default(),
        related: meta.related_multi_packs.into_iter().flatten().map(path).collect(),
        ..AtlasData::new(AtlasFormat::TexturePacker, pages.into_iter().map(page).collect())
    };
    if data.pages.iter().flat_map(|page| &page.frames).any(|frame| frame.duration.is_some()) {
        data.format = AtlasFormat::Aseprite;
        let tags = Vec::from_iter(meta.frame_tags.into_iter().flatten().map(FrameTag::into_tag));
        let slices = meta.slices.into_iter().flatten();
        let slices =
            slices.map(|slice| (slice.name, slice.keys.into_iter().map(SliceKey::into_key).collect()));
        data.annotate(&tags, slices.collect())?;
    }
    Ok(data)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames` or `textures`")]
struct File {
    frames: Option<Frames>,
    textures: Option<Vec<Page>>,
    animations: Option<BTreeMap<String, Vec<String>>>,
    meta: Option<Meta>,
}

#[derive(Default, Deserialize)]
struct Meta {
    image: Option<String>,
    scale: Option<Number>,
    related_multi_packs: Option<Vec<String>>,
    #[serde(rename = "frameTags")]
    frame_tags: Option<Vec<FrameTag>>,
    slices: Option<Vec<Slice>>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: Pixels,
    to: Pixels,
    direction: Option<String>,
    repeat: Option<Pixels>,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: Pixels,
    bounds: Area<Number>,
    center: Option<Area<Number>>,
    pivot: Option<Point>,
}

/// A page also has a `scale`. Phaser, for which this layout is made, draws as if it were 1.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    image: Option<String>,
    normal_map: Option<String>,
    frames: Frames,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    /// Its size is that of the upright art, even when it lies on its side.
    frame: Area,
    rotated: Option<bool>,
    trimmed: Option<bool>,
    sprite_source_size: Option<Area>,
    source_size: Option<Size>,
    anchor: Option<Point>,
    pivot: Option<Point>,
    borders: Option<Borders>,
    /// The middle that stretches, which is how Phaser's layout gives borders.
    scale9_borders: Option<Area>,
    /// In milliseconds.
    duration: Option<Number>,
}

#[derive(Deserialize)]
struct Area<N = Pixels> {
    x: N,
    y: N,
    w: N,
    h: N,
}

#[derive(Deserialize)]
struct Size {
    w: Pixels,
    h: Pixels,
}

#[derive(Deserialize)]
struct Point {
    x: Number,
    y: Number,
}

#[derive(Deserialize)]
struct Borders {
    left: Number,
    top: Number,
    right: Number,
    bottom: Number,
}

impl Area {
    fn to_array(&self) -> [u32; 4] {
        [self.x.0, self.y.0, self.w.0, self.h.0]
    }
}

impl FrameTag {
    fn into_tag(self) -> Tag {
        let direction = self.direction.unwrap_or_default();
        Tag {
            name: self.name,
            span: [self.from.0, self.to.0],
            is_reversed: direction.ends_with("reverse"),
            is_ping_pong: direction.starts_with("pingpong"),
            runs: self.repeat.map_or(0, |runs| runs.0),
        }
    }
}

impl SliceKey {
    fn into_key(self) -> Key {
        let point = |x: Number, y: Number| I64Vec2::from(dvec2(x.0, y.0).as_ivec2());
        let points = |Area { x, y, w, h }| [point(x, y), point(w, h)];
        Key {
            first_frame: self.frame.0,
            bounds: points(self.bounds),
            middle: self.center.map(points),
            pivot: self.pivot.map(|Point { x, y }| point(x, y)),
        }
    }
}

impl Frame {
    fn named(self, name: String) -> FrameData {
        let [x, y, width, height] = self.frame.to_array();
        let rotated = self.rotated == Some(true);
        // Some packers fill in these two with nonsense for a frame that they did not trim.
        let trim = self.sprite_source_size.zip(self.source_size).filter(|_| self.trimmed != Some(false));
        let (trim_offset, original_size) = match trim {
            Some((kept, full)) => ([kept.x.0, kept.y.0], [full.w.0, full.h.0]),
            None => ([0, 0], [width, height]),
        };
        let borders = self.borders.map(|sides| [sides.left.0, sides.top.0, sides.right.0, sides.bottom.0]);
        let around_middle = self.scale9_borders.map(|middle| {
            let ([x, y, w, h], [full_w, full_h]) =
                (middle.to_array().map(f64::from), original_size.map(f64::from));
            [x, y, full_w - x - w, full_h - y - h]
        });
        FrameData {
            name,
            region: if rotated { [x, y, height, width] } else { [x, y, width, height] },
            rotated,
            upside_down: false,
            trim_offset,
            original_size,
            pivot: self.anchor.or(self.pivot).map(|point| [point.x.0, point.y.0]),
            borders: borders.or(around_middle),
            duration: self.duration.map(|duration| duration.0.max(1.0) / 1000.0),
        }
    }
}

/// Frames keyed by name, or listed with a `filename` each. An untagged enum would read both, but
/// would lose their order and the line of any error.
struct Frames(Vec<FrameData>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or array of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, frame)) = entries.next_entry::<String, Frame>()? {
            self.0.push(frame.named(name));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(mut frame) = items.next_element::<Frame>()? {
            let name = frame.filename.take().ok_or_else(|| A::Error::missing_field("filename"))?;
            self.0.push(frame.named(name));
        }
        Ok(self)
    }
}
