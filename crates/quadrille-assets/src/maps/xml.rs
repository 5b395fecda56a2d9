//! Reads Tiled's XML into the shape of its JSON.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::document::{Parsed, Value, Within};

/// As deep as the JSON parser goes.
const DEEPEST: usize = 128;
/// Far more than any element of the format has. Finding one reads through the rest.
const MOST_MEMBERS: usize = 256;

#[derive(Default)]
struct Element {
    tag: String,
    members: Vec<(Box<str>, Value)>,
    text: String,
    /// The tiles of a `<data>` or `<chunk>` that has an element for each.
    gids: Vec<u32>,
}

pub(super) fn parse(text: &str) -> Parsed<Value> {
    let mut reader = Reader::from_str(text);
    read_root(&mut reader).map_err(|cause| {
        let before = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
        format!("it is not well-formed XML at line {}: {cause}", before.split(|&byte| byte == b'\n').count())
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn std::error::Error>> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        let event = reader.read_event()?;
        match (&event, open.last_mut()) {
            (Event::Start(tag) | Event::Empty(tag), _) => open.push(Element::new(tag)?),
            (Event::Text(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::CData(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::GeneralRef(name), Some(element)) => match name.resolve_char_ref()? {
                Some(letter) => element.text.push(letter),
                None => element.text += resolve_predefined_entity(name).ok_or("an entity is unknown")?,
            },
            (Event::Eof, _) => return Err("the file ends too soon".into()),
            _ => {}
        }
        if open.len() > DEEPEST {
            return Err(format!("elements are nested more than {DEEPEST} deep").into());
        }
        if let Some(mut element) = open.pop_if(|_| matches!(event, Event::End(_) | Event::Empty(_))) {
            let Some(parent) = open.last_mut() else {
                element.set("type", Value::Text(element.tag.clone()));
                return Ok(element.into_value());
            };
            parent.adopt(element)?;
        }
    }
}

impl Element {
    fn new(tag: &BytesStart<'_>) -> Result<Self, Box<dyn std::error::Error>> {
        let mut element = Self { tag: tag.local_name().as_ref().into(), ..Self::default() };
        for attribute in tag.attributes().take(MOST_MEMBERS) {
            let attribute = attribute?;
            let value = Value::Text(attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned());
            element.members.push((attribute.key.as_ref().into(), value));
        }
        Ok(element)
    }

    /// Gives a child the place that it has in JSON. Those that JSON has no use for are dropped.
    fn adopt(&mut self, mut child: Self) -> Parsed<()> {
        let (own, tag) = (self.tag.as_str(), std::mem::take(&mut child.tag));
        match (own, tag.as_str()) {
            ("data" | "chunk", "tile") => self.gids.push(child.into_value().whole_or("gid", 0)?),
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                child.set("type", Value::Text(if tag == "layer" { "tilelayer".into() } else { tag }));
                self.append("layers", child.into_value());
            }
            ("map", "tileset") | ("objectgroup", "object") | ("tileset", "tile") => {
                self.append(&(tag + "s"), child.into_value())
            }
            (_, "property" | "frame" | "item") => {
                if !child.text.is_empty() && child.members.iter().all(|(name, _)| &**name != "value") {
                    let text = Value::Text(std::mem::take(&mut child.text));
                    child.set(
                        if child.members.iter().any(|(name, _)| &**name == "items") { "" } else { "value" },
                        text,
                    );
                }
                self.append("items", child.into_value());
            }
            (_, "properties" | "animation") => self.set(&tag, child.take("items")),
            (_, "chunk") => {
                let data = child.content();
                child.set("data", data);
                self.append("chunks", child.into_value());
            }
            (_, "data") => {
                self.set("data", child.content());
                ["encoding", "compression", "chunks"]
                    .into_iter()
                    .for_each(|key| self.set(key, child.take(key)));
            }
            (_, "image") => {
                let names = [("source", "image"), ("trans", "transparentcolor"), ("data", "imagedata")];
                names.into_iter().for_each(|(from, to)| self.set(to, child.take(from)));
            }
            (_, "polygon" | "polyline") => self.set(&tag, points(child.into_value().text("points"))?),
            (_, "ellipse" | "point" | "capsule") => self.set(&tag, Value::Bool(true)),
            (_, "text") => {
                let text = Value::Text(std::mem::take(&mut child.text));
                child.set("text", text);
                self.set("text", child.into_value());
            }
            (_, "tileoffset" | "objectgroup" | "tileset" | "object") => self.set(&tag, child.into_value()),
            _ => {}
        }
        Ok(())
    }

    fn content(&mut self) -> Value {
        if self.gids.is_empty() {
            Value::Text(std::mem::take(&mut self.text))
        } else {
            Value::Wholes(std::mem::take(&mut self.gids))
        }
    }

    fn slot(&mut self, key: &str) -> &mut Value {
        let at = self.members.iter().position(|(name, _)| &**name == key).unwrap_or_else(|| {
            self.members.push((key.into(), Value::Null));
            self.members.len() - 1
        });
        &mut self.members[at].1
    }

    fn set(&mut self, key: &str, value: Value) {
        *self.slot(key) = value;
    }

    fn take(&mut self, key: &str) -> Value {
        std::mem::take(self.slot(key))
    }

    fn append(&mut self, key: &str, item: Value) {
        match self.slot(key) {
            Value::List(items) => items.push(item),
            other => *other = Value::List(vec![item]),
        }
    }

    fn into_value(self) -> Value {
        Value::Object(self.members)
    }
}

/// From `"0,0 16,8"`.
fn points(text: &str) -> Parsed<Value> {
    let point = |pair: &str| {
        let (x, y) =
            pair.split_once(',').ok_or("it has no comma").within(format_args!("the point {pair:.40}"))?;
        Ok(Value::Object(vec![("x".into(), Value::Text(x.into())), ("y".into(), Value::Text(y.into()))]))
    };
    text.split_whitespace().map(point).collect::<Parsed<_>>().map(Value::List)
}
