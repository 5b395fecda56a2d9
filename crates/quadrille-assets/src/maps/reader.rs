//! Gathers the files that a map is made of.

use std::collections::BTreeMap;

use super::document::{Parsed, Value, Within};
use super::draft::Draft;
use super::{MapData, ldtk, tiled};
use crate::{AssetError, Result};

/// The most bytes in all the files of a map, its images aside.
pub const MAX_MAP_BYTES: u64 = 1 << 28;
/// The most files in a map, its images aside.
pub const MAX_MAP_FILES: usize = 1 << 12;

/// Reads a Tiled map or world, or an LDtk project, from files that it is given.
///
/// Paths start from the folder of the first file. Until nothing is [`wanted`](Self::wanted), fetch those files in
/// any order and [`provide`](Self::provide) each.
pub struct MapReader {
    root: String,
    files: Files,
    /// Each file that has yet to be provided, and the one that names it.
    wanted: BTreeMap<String, String>,
    bytes: u64,
}

#[derive(Default)]
pub(super) struct Files {
    documents: BTreeMap<String, Value>,
    /// The names in the first file's folder, where that can be listed.
    pub siblings: Option<Vec<String>>,
}

impl Files {
    pub fn get(&self, path: &str) -> Parsed<&Value> {
        self.documents.get(path).ok_or_else(|| format!("{path} was not provided"))
    }
}

impl MapReader {
    /// Starts from the file with this name. `siblings` names the files beside it, for a world that
    /// finds its maps by a pattern.
    pub fn new(name: &str, siblings: Option<Vec<String>>) -> Self {
        let (wanted, files) = ([(name.into(), String::new())].into(), Files { siblings, ..Files::default() });
        Self { root: name.into(), files, wanted, bytes: 0 }
    }

    /// The files that it needs next.
    pub fn wanted(&self) -> Vec<String> {
        self.wanted.keys().cloned().collect()
    }

    /// Takes the bytes of a wanted file, or the reason why there are none.
    pub fn provide(&mut self, path: &str, bytes: Result<&[u8], String>) -> Result<()> {
        let named_by = self.wanted.remove(path).unwrap_or_default();
        let outcome = bytes.and_then(|bytes| self.read(path, bytes));
        outcome.map_err(|cause| match named_by {
            _ if path == self.root => AssetError::InvalidMap(cause),
            by if by == self.root => AssetError::InvalidMap(format!("{path}: {cause}")),
            by => AssetError::InvalidMap(format!("{path}, which {by} needs: {cause}")),
        })
    }

    /// Interprets the files. The result has yet to be [resolved](MapData::resolve).
    pub fn finish(self) -> Result<MapData> {
        let mut draft = Draft::new(&self.files, &self.root);
        let read = self.files.get(&self.root).and_then(|root| match root {
            _ if ldtk::is_project(root) => ldtk::read(root, &mut draft),
            _ => tiled::read(root, &mut draft),
        });
        read.map(|()| draft.data).map_err(AssetError::InvalidMap)
    }

    fn read(&mut self, path: &str, bytes: &[u8]) -> Parsed<()> {
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_MAP_BYTES {
            return Err(format!("the map's files are over the limit of {MAX_MAP_BYTES} bytes"));
        }
        let document = Value::parse(bytes)?;
        let named = match &document {
            project if ldtk::is_project(project) => ldtk::references(project)?,
            other => tiled::references(other, self.files.siblings.as_deref().filter(|_| path == self.root))?,
        };
        self.files.documents.insert(path.into(), document);
        for other in named
            .iter()
            .map(|name| beside(path, name))
            .filter(|other| !self.files.documents.contains_key(other))
        {
            self.wanted.entry(other).or_insert_with(|| path.into());
        }
        let count = self.files.documents.len() + self.wanted.len();
        if count > MAX_MAP_FILES {
            Err(count).within(format_args!("it has more than {MAX_MAP_FILES} files"))
        } else {
            Ok(())
        }
    }
}

/// The path of a file that `file` names, with forward slashes and as few steps as it can have.
pub(super) fn beside(file: &str, named: &str) -> String {
    let is_absolute = named.starts_with(['/', '\\']) || named.get(1..2) == Some(":");
    let mut steps: Vec<_> = if is_absolute { Vec::new() } else { file.split('/').collect() };
    steps.pop();
    for step in named.split(['/', '\\']) {
        match (step, steps.last()) {
            (".", _) | ("", Some(_)) => {}
            ("..", Some(&last)) if last != ".." && !last.is_empty() => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
