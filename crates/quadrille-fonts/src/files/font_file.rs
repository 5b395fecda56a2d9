use std::fmt;
use std::sync::Arc;

use skrifa::Tag;
use skrifa::font::name::NameId;
use skrifa::font::{Blob, Font, TableFunction};

use super::file_face::FileFace;
use super::member::Member;
use super::{FontError, check, container};
use crate::{Face, Typeface};

/// A family of faces from one or more files. Clones share their bytes.
#[derive(Clone)]
pub struct FontFile {
    family: Arc<str>,
    /// Never empty.
    members: Arc<[Member]>,
}

/// One way in which a variable font varies.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// Four letters, such as `wght`.
    pub tag: String,
    /// Its least value.
    pub min: f32,
    /// Its value when nothing sets it.
    pub default: f32,
    /// Its greatest value.
    pub max: f32,
}

impl FontFile {
    /// Reads a TTF, OTF, TTC, WOFF or WOFF2 file. Of a collection it takes every face of the first family.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, FontError> {
        let file = Blob::from(container::unpack(bytes)?);
        let faces = (0..container::face_count(&file)?).map(|index| check::open(&file, index));
        let mut faces = faces.collect::<Result<Vec<_>, _>>()?;
        let family = family_of(&faces[0]);
        faces.retain(|face| family_of(face) == family);
        Ok(Self::of_faces(&family, faces))
    }

    /// One family from several, such as a regular, a bold and an italic. It takes the name of the first.
    pub fn combined(files: &[FontFile]) -> Self {
        let Some(first) = files.first() else { return Self::of_faces("", Vec::new()) };
        let members = files.iter().flat_map(|file| file.members.iter().cloned()).collect();
        Self { family: Arc::clone(&first.family), members }
    }

    /// With no faces, it is a family that has no characters.
    pub(crate) fn of_faces(family: &str, mut faces: Vec<Font>) -> Self {
        if faces.is_empty() {
            faces.extend(Font::new(TableFunction::new(Arc::new(|_| None)), 0));
        }
        Self { family: family.into(), members: faces.into_iter().map(Member::new).collect() }
    }

    /// The name that the font gives its family.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// How many glyphs its regular face has.
    pub fn glyph_count(&self) -> u32 {
        self.nearest(400, false).font().num_glyphs()
    }

    /// The characters of its regular face, in order.
    pub fn characters(&self) -> Vec<char> {
        // The ranges of a damaged map may overlap many times over.
        let codes = self.nearest(400, false).font().charmap().unicodes().take(char::MAX as usize);
        let mut characters: Vec<_> = codes.filter_map(|(code, _)| char::from_u32(code)).collect();
        characters.sort_unstable();
        characters.dedup();
        characters
    }

    /// The axes along which its faces vary.
    pub fn axes(&self) -> Vec<Axis> {
        let mut tags = std::collections::BTreeSet::new();
        let axes = self.members.iter().flat_map(|member| member.font().axes().iter());
        axes.filter(|axis| tags.insert(axis.tag()))
            .map(|axis| Axis {
                tag: axis.tag().to_string(),
                min: axis.min_value(),
                default: axis.default_value(),
                max: axis.max_value(),
            })
            .collect()
    }

    /// The same family with some axes fixed, whatever weight and slant are asked of it. A value beyond its
    /// axis is clamped, as in CSS.
    pub fn with_variations(&self, variations: &[(&str, f32)]) -> Result<Self, FontError> {
        let axes: Vec<_> = self.axes().into_iter().map(|axis| axis.tag).collect();
        let mut members = self.members.to_vec();
        for &(axis, value) in variations {
            let tag = Tag::new_checked(axis.as_bytes()).ok().filter(|tag| axes.contains(&tag.to_string()));
            let Some(tag) = tag else { return Err(FontError::UnknownAxis { axis: axis.into(), axes }) };
            if !value.is_finite() {
                return Err(FontError::InvalidVariation { axis: axis.into(), value });
            }
            members.iter_mut().for_each(|member| member.fix(tag, value));
        }
        Ok(Self { family: Arc::clone(&self.family), members: members.into() })
    }

    pub(crate) fn nearest(&self, weight: u16, is_italic: bool) -> &Member {
        let members = self.members.iter();
        members.min_by_key(|member| member.distance(weight, is_italic)).expect("a family has a face")
    }
}

impl Typeface for FontFile {
    fn face(&self, weight: u16, is_italic: bool) -> Box<dyn Face> {
        Box::new(FileFace::new(self, weight, is_italic))
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("FontFile").field(&self.family).finish()
    }
}

fn family_of(font: &Font) -> String {
    let name = |id| Some(font.names().get(id)?.english_or_first()?.name().to_string());
    name(NameId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(NameId::FAMILY_NAME)).unwrap_or_default()
}
