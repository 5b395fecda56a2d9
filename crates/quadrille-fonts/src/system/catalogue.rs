//! Every installed family. A scan reads only names; a family's files are mapped when it is first wanted.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use fontdb::{Database, Source};
use memmap2::Mmap;
use skrifa::font::Blob;

use super::names;
use crate::files::{self, FontFile};

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::scan);

/// A family's place in the catalogue, which is also its place in the order of fallback.
pub(super) type FamilyId = u16;

pub(super) struct Catalogue {
    installed: Vec<Family>,
    /// By each of its names, in lower case.
    ids: HashMap<String, FamilyId>,
    built_in: OnceLock<FontFile>,
}

#[derive(Default)]
struct Family {
    names: Vec<String>,
    faces: Vec<(PathBuf, u32)>,
    file: OnceLock<FontFile>,
}

impl Catalogue {
    fn scan() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut families = BTreeMap::<_, Family>::new();
        for face in database.faces() {
            let (Source::File(path), Some((name, _))) = (&face.source, face.families.first()) else {
                continue;
            };
            let family = families.entry((fallback_rank(name), name)).or_default();
            family.names.extend(face.families.iter().map(|(name, _)| name.to_lowercase()));
            family.faces.push((path.clone(), face.index));
        }
        let mut installed: Vec<_> = families.into_values().take(FamilyId::MAX.into()).collect();
        let mut ids = HashMap::new();
        for (family, id) in installed.iter_mut().zip(0..FamilyId::MAX) {
            // Folders are listed in no set order.
            family.faces.sort();
            for name in std::mem::take(&mut family.names) {
                ids.entry(name).or_insert(id);
            }
        }
        Self { installed, ids, built_in: OnceLock::new() }
    }

    pub(super) fn find(&self, name: &str) -> Option<FamilyId> {
        self.ids.get(&name.to_lowercase()).copied()
    }

    /// The last resort, which follows every installed family.
    pub(super) fn built_in(&self) -> FamilyId {
        self.installed.len() as FamilyId
    }

    /// Damaged faces are left out, so it may have no characters.
    pub(super) fn family(&self, id: FamilyId) -> &FontFile {
        let Some(family) = self.installed.get(usize::from(id)) else {
            let face = || files::open(&dejavu::sans::regular().into(), 0);
            return self.built_in.get_or_init(|| FontFile::of_faces("", face().into_iter().collect()));
        };
        family.file.get_or_init(|| {
            let faces = family.faces.iter().filter_map(|(path, index)| files::open(&map(path)?, *index).ok());
            FontFile::of_faces("", faces.collect())
        })
    }
}

fn fallback_rank(family: &str) -> (usize, bool, bool) {
    let favourite = names::favourites().position(|name| name == family).unwrap_or(usize::MAX);
    // These have a placeholder or a crude glyph for every character.
    let is_catch_all =
        ["LastResort", "Last Resort", "Unifont", "Adobe Blank"].iter().any(|name| family.contains(name));
    (favourite, is_catch_all, !family.contains("Sans"))
}

fn map(path: &Path) -> Option<Blob> {
    // SAFETY: The file must not be written to while it is mapped. Installers replace font files and do not
    // edit them, which every text stack relies on.
    let bytes = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
    Some(Blob::Shared(Arc::new(bytes)))
}
