use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};
use quadrille_assets::{AssetError, decode_image, decode_texture, encode_png};
use quadrille_scene::display::{Upload, Version};
use quadrille_scene::{Color, Image, SceneError, uvec2};

use crate::{assert_refused, gradient};

/// A PNG, a JPEG and a WebP file of one picture, with this EXIF orientation.
fn files(image: &Image, orientation: u8) -> [Vec<u8>; 3] {
    fn write(mut encoder: impl ImageEncoder, image: &Image, orientation: u8) {
        let exif = [b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
        let rgb: Vec<u8> = image.pixels().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        encoder.set_exif_metadata(exif.concat()).unwrap();
        encoder.write_image(&rgb, image.width(), image.height(), ExtendedColorType::Rgb8).unwrap();
    }
    let [mut png, mut jpeg, mut webp] = [const { Vec::new() }; 3];
    write(PngEncoder::new(&mut png), image, orientation);
    write(JpegEncoder::new_with_quality(&mut jpeg, 100), image, orientation);
    write(WebPEncoder::new_lossless(&mut webp), image, orientation);
    [png, jpeg, webp]
}

#[track_caller]
fn assert_alike(found: &Image, expected: &Image) {
    assert_eq!(found.size(), expected.size());
    assert!(found.pixels().iter().zip(expected.pixels()).all(|(a, b)| a.abs_diff(*b) <= 4));
}

#[test]
fn every_format_decodes() {
    let image = gradient(12, 8);
    for file in files(&image, 1) {
        assert_alike(&decode_image(&file).unwrap(), &image);
    }
}

#[test]
fn a_png_keeps_straight_alpha_exactly() {
    let image = Image::from_fn(16, 16, |x, y| Color::new(200, 100, x as u8, (y * 16) as u8)).unwrap();
    assert_eq!(decode_image(&encode_png(&image).unwrap()).unwrap(), image);
}

#[test]
fn a_photograph_taken_on_its_side_is_turned_upright() {
    let stored = gradient(12, 8);
    let upright = Image::from_fn(8, 12, |x, y| stored.pixel(y, 7 - x).unwrap()).unwrap();
    let [png, jpeg, webp] = files(&stored, 6);
    assert_eq!(decode_image(&webp).unwrap(), stored, "Chromium leaves a WebP as it is stored");
    for file in [png, jpeg] {
        assert_alike(&decode_image(&file).unwrap(), &upright);
        assert_eq!(decode_texture(file).unwrap().pixel_size(), uvec2(8, 12));
    }
}

#[test]
fn a_texture_gives_premultiplied_pixels_to_each_new_device() {
    let image = Image::from_fn(1, 1, |_, _| Color::new(200, 100, 0, 128)).unwrap();
    let texture = decode_texture(encode_png(&image).unwrap()).unwrap();
    for _device in 0..2 {
        let upload = texture.source().catch_up(&mut Version::default()).unwrap();
        assert!(matches!(upload, Some(Upload::Pixels(pixels, _)) if *pixels == [100, 50, 0, 128]));
    }
}

#[test]
fn other_files_are_told_from_broken_ones() {
    for other in [&b""[..], b"<!doctype html>", b"GIF89a"] {
        assert!(matches!(decode_image(other), Err(AssetError::UnknownImageFormat)));
    }
    for file in files(&gradient(12, 8), 1) {
        assert_refused(decode_texture(file[..40].to_vec()), &["could not be decoded"]);
    }
}

#[test]
fn damage_anywhere_gives_a_picture_or_an_error() {
    for file in files(&gradient(4, 4), 1) {
        let refusals = (0..file.len()).filter(|&at| {
            let mut damaged = file.clone();
            damaged[at] ^= 0x11;
            decode_image(&file[..at]).is_err() | decode_image(&damaged).is_err()
        });
        assert!(refusals.count() > 20);
    }
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    let claiming = |side: u16| {
        let [_, mut jpeg, _] = files(&gradient(8, 8), 1);
        let frame_header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        jpeg[frame_header + 5..][..4].copy_from_slice(&[side.to_be_bytes(); 2].concat());
        decode_texture(jpeg)
    };
    assert!(matches!(claiming(60_000), Err(AssetError::Scene(SceneError::ImageSize { width: 60_000, .. }))));
    assert!(matches!(claiming(16_000), Err(AssetError::TooLarge { count: 256_000_000, .. })));
}
