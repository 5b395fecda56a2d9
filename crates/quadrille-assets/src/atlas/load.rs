//! Following an atlas file to its images and related files.

use std::path::Path;

use quadrille_scene::Texture;

use super::{Atlas, AtlasData, MAX_ATLAS_BYTES, PageData, parse_atlas};
use crate::{AssetError, Result, file, load_texture};

impl Atlas {
    /// Reads an atlas file, the related files that it lists, and all their images and normal maps.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::load(path, MAX_ATLAS_BYTES, |bytes| {
            let mut data = parse_atlas(&bytes)?;
            let mut textures = load_pages(path, &data)?;
            // Each file of a set lists all the others, so one list is enough.
            for related in std::mem::take(&mut data.related) {
                let related = path.with_file_name(related);
                file::load(&related, MAX_ATLAS_BYTES, |bytes| {
                    let more = parse_atlas(&bytes)?;
                    textures.extend(load_pages(&related, &more)?);
                    data.append(more)
                })?;
            }
            Self::new(&data, &textures)
        })
    }
}

fn load_pages(path: &Path, data: &AtlasData) -> Result<Vec<Texture>> {
    let load = |page: &PageData| {
        let nameless =
            || AssetError::InvalidAtlas("it names no `image`; give `Atlas::new` the texture".into());
        let texture = load_texture(path.with_file_name(page.image.as_ref().ok_or_else(nameless)?))?;
        #[cfg(feature = "lighting")]
        if let Some(map) = &page.normal_map {
            let maps = quadrille_scene::Maps::normal(&load_texture(path.with_file_name(map))?);
            texture.set_maps(maps).map_err(|error| AssetError::InvalidAtlas(format!("`{map}`: {error}")))?;
        }
        Ok(texture)
    };
    data.pages.iter().map(load).collect()
}
