//! The `.atlas` text of libGDX and Spine, in the old syntax and the new.
//!
//! It is a list of *sections*, each a name and then lines of `key: values`. One that follows a blank line is a page, and the
//! rest are the frames of the last page.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::data::Packing;
use super::{AtlasData, AtlasFormat, FrameData, MAX_ATLAS_FRAMES, MAX_ATLAS_PAGES, PageData};

/// The lines that are searched for a frame's place, to tell this format from other text.
const OPENING_LINES: usize = 32;
/// Far more than the format has. Programs may add their own.
const MOST_KEYS: usize = 256;

pub(super) fn is_atlas(text: &str) -> bool {
    let mut keys = text.trim_start().lines().take(OPENING_LINES).filter_map(|line| line.split_once(':'));
    keys.any(|(key, _)| ["xy", "bounds"].contains(&key.trim()))
}

pub(super) fn parse(text: &str) -> Result<AtlasData, String> {
    let mut data = AtlasData::new(AtlasFormat::LibGdx, Vec::new());
    let (mut numbered, mut frame_count) = (BTreeMap::<&str, Vec<(u32, String)>>::new(), 0);
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    let mut begins_page = true;
    while let Some((line, name)) = lines.next()
        && frame_count <= MAX_ATLAS_FRAMES
        && data.pages.len() as u64 <= MAX_ATLAS_PAGES
    {
        // Keys before the first page are of the whole file, and none is known.
        if name.is_empty() || data.pages.is_empty() && name.contains(':') {
            begins_page = true;
            continue;
        }
        let mut section = Section(Vec::new());
        while let Some(entry) = lines.next_if_map(|line| line.1.split_once(':').ok_or(line)) {
            section.0.extend((section.0.len() < MOST_KEYS).then_some(entry));
        }
        let place = |cause| format!("line {line}, {name:?}: {cause}");
        // An editor may have left a blank line before a frame.
        let is_page =
            std::mem::take(&mut begins_page) && section.text("xy").or(section.text("bounds")).is_none();
        if is_page {
            data.pages.push(section.page(name).map_err(place)?);
            continue;
        }
        let page = data.pages.last_mut().ok_or_else(|| place("a frame comes before any page".into()))?;
        let index = section.numbers("index").map_err(place)?.filter(|&[index]| index >= 0.0);
        // The packer took the number from the end of the image's name.
        let full_name = index.map_or(name.into(), |[index]| format!("{name}_{index}"));
        if let Some([index]) = index {
            numbered.entry(name).or_default().push((index as u32, full_name.clone()));
        }
        page.frames.push(section.frame(full_name).map_err(place)?);
        frame_count += 1;
    }
    for (name, mut frames) in numbered {
        frames.sort();
        data.animations.insert(name.into(), frames.into_iter().map(|(_, frame)| frame).collect());
    }
    Ok(data)
}

struct Section<'a>(Vec<(&'a str, &'a str)>);

impl Section<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own.trim() == key).map(|(_, values)| values.trim())
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>, String> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let numbers = text.split(',').take(N + 1).map(|number| super::number::parse(key, number));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?.try_into();
        numbers.map(Some).map_err(|_| format!("`{key}` takes {N} numbers, not {text:.40}"))
    }

    /// Two points, which the new syntax has under one key and the old under two.
    fn points(&self, both: &str, each: [&str; 2]) -> Result<[Option<DVec2>; 2], String> {
        Ok(match self.numbers(both)? {
            Some([x, y, width, height]) => [Some(dvec2(x, y)), Some(dvec2(width, height))],
            None => [self.numbers(each[0])?.map(DVec2::from), self.numbers(each[1])?.map(DVec2::from)],
        })
    }

    fn page(&self, image: &str) -> Result<PageData, String> {
        let [resolution] = self.numbers("scale")?.unwrap_or([1.0]);
        (resolution > 0.0).ok_or(format!("its `scale` is {resolution}, and must be above zero"))?;
        let premultiplied = self.text("pma").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        Ok(PageData {
            image: Some(image.replace('\\', "/")),
            resolution,
            premultiplied,
            ..PageData::default()
        })
    }

    fn frame(&self, name: String) -> Result<FrameData, String> {
        let [Some(corner), Some(size)] = self.points("bounds", ["xy", "size"])? else {
            return Err("it has neither `bounds`, nor `xy` and `size`".into());
        };
        let [offset, full_size] = self.points("offsets", ["offset", "orig"])?;
        let full_size = full_size.filter(|size| *size != DVec2::ZERO).unwrap_or(size);
        // Its turns are anticlockwise, and its offsets are from the bottom.
        let quarter_turns = match self.text("rotate").unwrap_or("0").to_ascii_lowercase().as_str() {
            "false" | "0" => 0,
            "true" | "90" => 3,
            "180" => 2,
            "270" => 1,
            other => return Err(format!("`rotate` cannot be {other:.40}")),
        };
        let DVec2 { x: left, y: bottom } = offset.unwrap_or_default();
        let offset = dvec2(left, full_size.y - size.y - bottom);
        let borders = self.numbers("split")?.map(|[left, right, top, bottom]| [left, top, right, bottom]);
        Ok(FrameData {
            borders,
            ..Packing { corner, size, quarter_turns, offset, full_size, pivot: None }.named(name)?
        })
    }
}
