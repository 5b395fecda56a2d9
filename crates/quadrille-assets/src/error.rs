use std::path::PathBuf;

use quadrille_scene::SceneError;

/// The result of reading an asset.
pub type Result<T, E = AssetError> = std::result::Result<T, E>;

/// Why an asset was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum AssetError {
    #[error("{}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<AssetError> },
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("{count} {what} are more than the limit of {limit}")]
    TooLarge { what: &'static str, count: u64, limit: u64 },
    #[error("not a PNG, JPEG or WebP image")]
    UnknownImageFormat,
    #[error("the image could not be decoded: {0}")]
    InvalidImage(String),
    #[error("not a valid atlas: {0}")]
    InvalidAtlas(String),
    #[error("not a valid bitmap font: {0}")]
    InvalidBitmapFont(String),
    #[error("the font's pages cannot be used: {0}")]
    UnusableFontPages(String),
    #[cfg(feature = "fonts")]
    #[error(transparent)]
    Font(#[from] quadrille_fonts::FontError),
    #[error("not a valid emitter: {0}")]
    InvalidEmitter(String),
    #[cfg(feature = "panoramas")]
    #[error("not a valid panorama: {0}")]
    InvalidPanorama(String),
    #[error("not a valid SVG file: {0}")]
    InvalidSvg(String),
    #[error("the drawing has {0}")]
    UnsupportedSvg(String),
    #[error("frame {name:?}: {cause}")]
    InvalidFrame { name: String, cause: SceneError },
    #[error("the atlas has {pages} pages, but {textures} textures were given")]
    PageCount { pages: usize, textures: usize },
    #[error("{0}")]
    InvalidMap(String),
    #[error("the {holder} has no {what} named {name:?}; {}", suggest(similar))]
    UnknownName { holder: &'static str, what: &'static str, name: String, similar: Vec<String> },
}

fn suggest(similar: &[String]) -> String {
    if similar.is_empty() { "it has none at all".into() } else { format!("the nearest are {similar:?}") }
}

#[cfg(any(
    feature = "atlas",
    feature = "bitmap-fonts",
    feature = "emitters",
    feature = "images",
    feature = "panoramas",
    feature = "svg"
))]
pub(crate) fn check_limit(what: &'static str, count: u64, limit: u64) -> Result<()> {
    if count > limit { Err(AssetError::TooLarge { what, count, limit }) } else { Ok(()) }
}
