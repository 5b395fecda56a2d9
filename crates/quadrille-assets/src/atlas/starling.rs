//! The XML of Starling and Sparrow, which Adobe Animate and TexturePacker write.

use std::collections::HashMap;

use glam::{DVec2, dvec2};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::data::Packing;
use super::{AtlasData, AtlasFormat, FrameData, MAX_ATLAS_FRAMES, PageData};

/// Far more than any element of the format has. Each is compared with those before it.
const MOST_ATTRIBUTES: usize = 64;

pub(super) fn is_atlas(text: &str) -> bool {
    next_element(&mut Reader::from_str(text))
        .is_ok_and(|root| root.is_some_and(|root| root.tag == "TextureAtlas"))
}

pub(super) fn parse(text: &str) -> Result<AtlasData, String> {
    let mut reader = Reader::from_str(text);
    let mut page = PageData::default();
    read(&mut reader, &mut page).map_err(|cause| {
        let line =
            text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line}: {cause}")
    })?;
    Ok(AtlasData::new(AtlasFormat::Starling, vec![page]))
}

fn read(reader: &mut Reader<&[u8]>, page: &mut PageData) -> Result<(), String> {
    let root = next_element(reader)?.ok_or("it has no elements")?;
    match root.tag.as_str() {
        "TextureAtlas" => page.image = root.text("imagePath").map(|path| path.replace('\\', "/")),
        tag if tag.eq_ignore_ascii_case("html") => return Err("it is an HTML page".into()),
        tag => return Err(format!("its root element is <{tag:.40}>, not <TextureAtlas>")),
    }
    let mut pivots = HashMap::new();
    while page.frames.len() as u64 <= MAX_ATLAS_FRAMES {
        let element = next_element(reader)?.ok_or("it ends too soon, with no </TextureAtlas>")?;
        match element.tag.as_str() {
            "SubTexture" => page.frames.push(frame_of(&element, &mut pivots)?),
            "sprite" => {
                return Err("it is TexturePacker's generic XML; export it as Starling XML or JSON".into());
            }
            "/TextureAtlas" => break,
            _ => {}
        }
    }
    Ok(())
}

/// Animate gives a pivot only to the first frame of each animation, so `pivots` has the last for each name without its number.
fn frame_of(element: &Element, pivots: &mut HashMap<String, DVec2>) -> Result<FrameData, String> {
    let name = element.text("name").ok_or("a <SubTexture> has no `name`")?;
    let needed = |x, y| element.pair(x, y)?.ok_or_else(|| format!("frame {name:?} has no `{x}` or no `{y}`"));
    let (corner, stored) = (needed("x", "y")?, needed("width", "height")?);
    let is_turned = element.text("rotated").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    let size = if is_turned { dvec2(stored.y, stored.x) } else { stored };
    let full_size = element.pair("frameWidth", "frameHeight")?.filter(|size| size.min_element() > 0.0);
    let offset = full_size.and(element.pair("frameX", "frameY")?).unwrap_or_default();

    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let pivot = element.pair("pivotX", "pivotY")?.or_else(|| pivots.get(stem).copied());
    pivots.extend(pivot.map(|pivot| (stem.into(), pivot)));
    let full_size = full_size.unwrap_or(size);
    Packing { corner, size, quarter_turns: is_turned.into(), offset: -offset, full_size, pivot }
        .named(name.into())
}

/// An opening tag, or a closing one with its slash.
struct Element {
    tag: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn new(tag: &BytesStart<'_>) -> quick_xml::Result<Self> {
        let attributes = tag.attributes().take(MOST_ATTRIBUTES).map(|attribute| {
            let attribute = attribute?;
            Ok((
                attribute.key.as_ref().into(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ))
        });
        Ok(Self {
            tag: tag.local_name().as_ref().into(),
            attributes: attributes.collect::<quick_xml::Result<_>>()?,
        })
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    fn pair(&self, x: &str, y: &str) -> Result<Option<DVec2>, String> {
        let number = |key| self.text(key).map(|text| super::number::parse(key, text)).transpose();
        Ok(number(x)?.zip(number(y)?).map(DVec2::from))
    }
}

fn next_element(reader: &mut Reader<&[u8]>) -> Result<Option<Element>, String> {
    let describe = |error| format!("it is not well-formed XML ({error})");
    loop {
        match reader.read_event().map_err(describe)? {
            Event::Start(tag) | Event::Empty(tag) => return Element::new(&tag).map(Some).map_err(describe),
            Event::End(tag) => {
                return Ok(Some(Element {
                    tag: format!("/{}", tag.local_name().as_ref()),
                    attributes: Vec::new(),
                }));
            }
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}
