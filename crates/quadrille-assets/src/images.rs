//! PNG, JPEG and WebP, told apart by their contents and never by a file's name.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader,
};
use quadrille_scene::{Image, Texture};

use crate::error::check_limit;
use crate::{AssetError, Result, file};

/// The largest image file.
pub const MAX_IMAGE_BYTES: u64 = 1 << 29;

/// The most pixels in an image file: 16,384 by 8,192. Neither side may be longer than
/// [`MAX_IMAGE_SIZE`](quadrille_scene::MAX_IMAGE_SIZE).
pub const MAX_IMAGE_PIXELS: u64 = 1 << 27;

/// Decodes a PNG, JPEG or WebP image. An animated image gives its first frame, and colour profiles
/// are ignored.
///
/// As in Chromium, a PNG or JPEG is turned as its EXIF orientation says, and a WebP is not.
pub fn decode_image(bytes: &[u8]) -> Result<Image> {
    let mut decoder = open(bytes)?;
    let orientation = decoder.orientation().map_err(describe)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(describe)?;
    if !matches!(image::guess_format(bytes), Ok(ImageFormat::WebP)) {
        decoded.apply_orientation(orientation);
    }
    Ok(Image::new(decoded.width(), decoded.height(), decoded.into_rgba8().into_raw())?)
}

/// Whether a file begins as one that [`decode_image`] takes.
pub fn is_image(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

/// Like [`decode_image`], but makes a texture, which keeps only `bytes` once it has been drawn.
///
/// Bytes from `include_bytes!` are not copied.
pub fn decode_texture(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Texture> {
    Ok(Texture::from_encoded(decode_image(bytes.as_ref())?, move || decode_image(bytes.as_ref()).ok()))
}

/// Reads a file with [`decode_image`].
pub fn load_image(path: impl AsRef<Path>) -> Result<Image> {
    file::load(path.as_ref(), MAX_IMAGE_BYTES, |bytes| decode_image(&bytes))
}

/// Reads a file with [`decode_texture`].
pub fn load_texture(path: impl AsRef<Path>) -> Result<Texture> {
    file::load(path.as_ref(), MAX_IMAGE_BYTES, decode_texture)
}

/// The bytes of a PNG file that holds exactly this image.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(image.pixels(), image.width(), image.height(), ExtendedColorType::Rgba8)
        .map_err(std::io::Error::other)?;
    Ok(png)
}

/// Reads and checks the header, before any room is found for pixels.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder> {
    check_limit("bytes", bytes.len() as u64, MAX_IMAGE_BYTES)?;
    is_image(bytes).ok_or(AssetError::UnknownImageFormat)?;
    let decoder =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().map_err(describe)?;
    let (width, height) = decoder.dimensions();
    let size = Image::check_size(width, height)?;
    check_limit("pixels", size.element_product().into(), MAX_IMAGE_PIXELS)?;
    Ok(decoder)
}

fn describe(error: ImageError) -> AssetError {
    AssetError::InvalidImage(error.to_string())
}
