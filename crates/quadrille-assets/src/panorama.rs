//! Panoramas that are brighter than white, from Radiance `.hdr` files or from floats.
//!
//! Textures have 8 bits to a channel, so a panorama is *packed*: its sRGB-encoded colour is `rgb / a`. That is what
//! any premultiplied texel means, so the filters that read panoramas take ordinary pictures too. Up to white a texel
//! is opaque and as precise as any other, and beyond it alpha falls.

use image::ImageDecoder;
use image::codecs::hdr::HdrDecoder;
use quadrille_scene::{Image, Texture};

use crate::error::check_limit;
use crate::{AssetError, Result};

/// The largest `.hdr` file.
pub const MAX_HDR_BYTES: u64 = 1 << 28;

/// The most pixels in a panorama that is brighter than white: 8,192 by 4,096.
pub const MAX_HDR_PIXELS: u64 = 1 << 25;

/// The decoder keeps every line of a header.
const MAX_HEADER_BYTES: usize = 1 << 16;
const GAMMA: f32 = 2.2;

/// Whether a file begins as Radiance's do. The name of the program that wrote it follows.
pub fn is_hdr(bytes: &[u8]) -> bool {
    bytes.starts_with(b"#?")
}

/// Decodes a Radiance `.hdr` file and [packs](pack_radiance) it. As in image viewers, the pixels are taken as they are
/// stored, whatever exposure the header says that they were given.
pub fn decode_hdr(bytes: &[u8]) -> Result<Image> {
    let invalid = |problem: &str| AssetError::InvalidPanorama(problem.into());
    check_limit("bytes", bytes.len() as u64, MAX_HDR_BYTES)?;
    if !is_hdr(bytes) {
        return Err(invalid("it does not begin with #?, as a Radiance .hdr file does"));
    }
    let header = &bytes[..bytes.len().min(MAX_HEADER_BYTES)];
    if header.split(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r")) {
        return Err(invalid(
            "its line endings were changed, as happens when a binary file is copied as text",
        ));
    }
    if !header.array_windows().any(|pair| pair == b"\n\n") {
        return Err(invalid("no empty line ends its header"));
    }
    // The strict decoder refuses the many files that begin with #?RGBE.
    let decoder = HdrDecoder::new_nonstrict(bytes).map_err(describe)?;
    let (width, height) = decoder.dimensions();
    let mut rgb = vec![0.0; count_pixels(width, height)? * 3];
    decoder.read_image(bytemuck::cast_slice_mut(&mut rgb)).map_err(describe)?;
    pack_radiance(width, height, &rgb)
}

/// Packs linear radiance, in which white is 1, into pixels for [`Texture::from_premultiplied`].
///
/// There are three floats to a pixel, or four of which the last is passed over, in rows from the top. Those below zero
/// and NaNs count as zero, and those above about 197,000 as that.
pub fn pack_radiance(width: u32, height: u32, floats: &[f32]) -> Result<Image> {
    let (pixels, given) = (count_pixels(width, height)?, floats.len());
    let channels = [3, 4].into_iter().find(|channels| pixels * channels == given).ok_or_else(|| {
        AssetError::InvalidPanorama(format!(
            "{width}x{height} pixels need 3 or 4 floats each, not {given} in all"
        ))
    })?;
    let packed = floats.chunks(channels).map(|pixel| pack([pixel[0], pixel[1], pixel[2]]));
    Ok(Image::new(width, height, packed.collect::<Vec<_>>().into_flattened())?)
}

/// Makes a panorama with [`pack_radiance`].
pub fn panorama_from_floats(width: u32, height: u32, floats: &[f32]) -> Result<Texture> {
    pack_radiance(width, height, floats).map(Texture::from_premultiplied)
}

/// Makes a panorama with [`decode_hdr`], or from a PNG, JPEG or WebP image an ordinary texture.
#[cfg(feature = "images")]
pub fn decode_panorama(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Texture> {
    if is_hdr(bytes.as_ref()) {
        return decode_hdr(bytes.as_ref()).map(Texture::from_premultiplied);
    }
    crate::decode_texture(bytes).map_err(|error| match error {
        AssetError::UnknownImageFormat => AssetError::InvalidPanorama(
            "it is not a Radiance .hdr file, nor a PNG, JPEG or WebP image".into(),
        ),
        other => other,
    })
}

/// Reads a file with [`decode_panorama`].
#[cfg(feature = "images")]
pub fn load_panorama(path: impl AsRef<std::path::Path>) -> Result<Texture> {
    crate::file::load(path.as_ref(), crate::MAX_IMAGE_BYTES, decode_panorama)
}

fn pack(radiance: [f32; 3]) -> [u8; 4] {
    let color = radiance.map(|channel| channel.max(0.0).powf(GAMMA.recip()));
    let alpha = (255.0 / color.into_iter().fold(1.0, f32::max)).floor().max(1.0);
    let [red, green, blue] = color.map(|channel| (channel * alpha).round() as u8);
    [red, green, blue, alpha as u8]
}

fn count_pixels(width: u32, height: u32) -> Result<usize> {
    let pixels = Image::check_size(width, height)?.element_product();
    check_limit("pixels", pixels.into(), MAX_HDR_PIXELS).map(|()| pixels as usize)
}

fn describe(error: image::ImageError) -> AssetError {
    AssetError::InvalidPanorama(match error {
        image::ImageError::IoError(_) => "it ends before its last pixel".into(),
        other => other.to_string(),
    })
}
