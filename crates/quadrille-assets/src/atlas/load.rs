//! Following an atlas file to its images and related files.

use std::path::{Path, PathBuf};

use quadrille_scene::Texture;

use super::{Atlas, AtlasData, MAX_ATLAS_BYTES, PageData, parse_atlas};
use crate::{AssetError, Result, file, load_image, load_texture};

impl Atlas {
    /// Reads an atlas file, the related files that it lists, and all their images and normal maps.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_noting(path, drop)
    }

    /// As [`load`](Self::load), telling `note` each file that it tries to read, so that those can be watched.
    pub fn load_noting(path: impl AsRef<Path>, mut note: impl FnMut(PathBuf)) -> Result<Self> {
        let path = path.as_ref();
        note(path.into());
        file::load(path, MAX_ATLAS_BYTES, |bytes| {
            #[cfg(feature = "flipbooks")]
            if super::flipbook_format(&bytes).is_some() {
                let (data, images) = super::decode_flipbook(&bytes)?;
                return Self::new(&data, &Vec::from_iter(images.into_iter().map(Texture::new)));
            }
            let mut data = parse_atlas(&bytes)?;
            let mut textures = load_pages(path, &data, &mut note)?;
            // Each file of a set lists all the others, so one list is enough.
            for related in std::mem::take(&mut data.related) {
                let related = path.with_file_name(related);
                note(related.clone());
                file::load(&related, MAX_ATLAS_BYTES, |bytes| {
                    let more = parse_atlas(&bytes)?;
                    textures.extend(load_pages(&related, &more, &mut note)?);
                    data.append(more)
                })?;
            }
            Self::new(&data, &textures)
        })
    }
}

fn load_pages(path: &Path, data: &AtlasData, note: &mut impl FnMut(PathBuf)) -> Result<Vec<Texture>> {
    let mut beside = |name: &String| {
        note(path.with_file_name(name));
        path.with_file_name(name)
    };
    let load = |page: &PageData| {
        let nameless =
            || AssetError::InvalidAtlas("it names no `image`; give `Atlas::new` the texture".into());
        let image = beside(page.image.as_ref().ok_or_else(nameless)?);
        let texture = if page.premultiplied {
            Texture::from_premultiplied(load_image(image)?)
        } else {
            load_texture(image)?
        };
        #[cfg(feature = "lighting")]
        if let Some(map) = &page.normal_map {
            let maps = quadrille_scene::Maps::normal(&load_texture(beside(map))?);
            texture.set_maps(maps).map_err(|error| AssetError::InvalidAtlas(format!("`{map}`: {error}")))?;
        }
        Ok(texture)
    };
    data.pages.iter().map(load).collect()
}
