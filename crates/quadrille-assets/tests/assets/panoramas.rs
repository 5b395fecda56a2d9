//! Radiance files and floats, packed as `rgb / a`.

use std::path::Path;

use quadrille_assets::{decode_hdr, decode_image, decode_panorama, encode_png, load_panorama, pack_radiance};
use quadrille_scene::display::Upload;
use quadrille_scene::{Texture, uvec2};

use crate::{assert_refused, gradient};

const HEADER: &str = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";

fn file(header: &str, size: &str, pixels: &[u8]) -> Vec<u8> {
    [header.as_bytes(), size.as_bytes(), b"\n", pixels].concat()
}

fn uploaded(texture: &Texture) -> Vec<u8> {
    let Ok(Some(Upload::Pixels(pixels, _))) = texture.source().catch_up(&mut Default::default()) else {
        panic!("it has no pixels");
    };
    pixels.to_vec()
}

fn radiance([red, green, blue, alpha]: [u8; 4]) -> [f32; 3] {
    [red, green, blue].map(|channel| (f32::from(channel) / f32::from(alpha)).powf(2.2))
}

#[test]
fn radiance_comes_back_from_its_packing() {
    for power in -20..=170 {
        let bright = 2f32.powf(power as f32 / 10.0);
        let packed = pack_radiance(1, 1, &[bright * 0.5, bright, 0.0]).unwrap().into_pixels();
        let [red, green, blue] = radiance(packed[..].try_into().unwrap());
        assert!(
            (green / bright - 1.0).abs() < 0.01 && (red / green - 0.5).abs() < 0.01,
            "{bright}: {packed:?}"
        );
        assert_eq!((blue, packed[3] == 255), (0.0, bright <= 1.0));
    }
}

#[test]
fn floats_that_make_no_sense_are_clamped_and_a_wrong_count_is_refused() {
    let floats = [f32::NAN, -1.0, 1.0, 0.5, f32::INFINITY, 1e30, 0.0, 0.5];
    assert_eq!(pack_radiance(2, 1, &floats).unwrap().pixels(), [0, 0, 255, 255, 255, 255, 0, 1]);
    assert_refused(pack_radiance(2, 2, &floats), &["2x2", "3 or 4", "8"]);
    assert_refused(pack_radiance(0, 2, &[]), &["0x2"]);
}

#[test]
fn flat_and_run_length_files_give_the_same_texels() {
    // White, and then a red of 16.
    let flat = [[[128, 128, 128, 129]; 8], [[128, 0, 0, 133]; 8]];
    let runs =
        flat.map(|row| [[2, 2, 0, 8].as_slice(), row[0].map(|byte| [128 + 8, byte]).as_flattened()].concat());
    let expected = [[[255; 4]; 8], [[254, 0, 0, 72]; 8]];
    for header in [HEADER, "#?RGBE\n# a comment\nEXPOSURE=2\nGAMMA=1\n\n"] {
        for pixels in [flat.as_flattened().as_flattened(), &runs.concat()] {
            let texture = decode_panorama(file(header, "-Y 2 +X 8", pixels)).unwrap();
            assert_eq!(texture.pixel_size(), uvec2(8, 2));
            assert_eq!(uploaded(&texture), expected.as_flattened().as_flattened());
        }
    }
}

#[test]
fn an_ordinary_image_is_an_ordinary_texture() {
    let image = gradient(4, 2);
    assert_eq!(uploaded(&decode_panorama(encode_png(&image).unwrap()).unwrap()), image.pixels());
}

#[test]
fn bad_files_say_what_is_wrong() {
    let refuses =
        |header: &str, size, phrases| assert_refused(decode_hdr(&file(header, size, &[9; 4])), phrases);
    refuses(HEADER, "-Y 2 +X 1", &["before its last pixel"]);
    refuses(HEADER, "-Y 0 +X 1", &["1x0"]);
    refuses(HEADER, "-Y 1 +X 99999", &["99999x1"]);
    refuses(HEADER, "-Y 8192 +X 16384", &["pixels", "limit"]);
    refuses(HEADER, "+Y 1 +X 1", &["Orientation +Y"]);
    refuses(HEADER, "-Y one +X 1", &["height"]);
    refuses(&HEADER.replace("rgbe", "xyze"), "-Y 1 +X 1", &["xyze"]);
    refuses(&HEADER.replace('\n', "\r\n"), "-Y 1 +X 1", &["line endings"]);
    refuses("#?RADIANCE\n", "-Y 1 +X 1", &["empty line"]);
    refuses("", "-Y 1 +X 1", &["#?"]);
    assert_refused(decode_panorama(b"v/1\x01"), &[".hdr", "PNG"]);
    assert_refused(decode_image(&file(HEADER, "-Y 1 +X 1", &[9; 4])), &["not a PNG"]);
    assert_refused(load_panorama("missing.hdr"), &["missing.hdr"]);
}

#[test]
fn a_real_panorama_has_its_sun_in_the_sky() {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        return eprintln!("skipped: QUADRILLE_CORPUS is not set");
    };
    let path = Path::new(&corpus).join("lighting/loaders-gl/venice_sunset_256.hdr");
    let texture = load_panorama(&path).unwrap();
    assert_eq!(texture.pixel_size(), uvec2(256, 128));
    let reds = uploaded(&texture).as_chunks().0.iter().map(|&texel| radiance(texel)[0]).collect::<Vec<_>>();
    let (at, &sun) = reds.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    assert!((sun - 12.5).abs() < 0.1 && at == 61 * 256 + 153, "{sun} at {at}");

    let bytes = std::fs::read(path).unwrap();
    assert!((0..bytes.len()).step_by(2503).all(|end| decode_hdr(&bytes[..end]).is_err()));
}
