//! Aseprite's own files and GIFs, which the tests write.

use std::io::Write;

use quadrille_assets::{decode_flipbook, is_atlas, parse_atlas};
use quadrille_scene::Color;

use crate::assert_refused;
use crate::atlas_formats::{NEW_TEXT, XML, tagged};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

type Bytes = Vec<u8>;

fn words(words: &[i32]) -> Bytes {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

fn longs(longs: &[i32]) -> Bytes {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn name(text: &str) -> Bytes {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn deflated(bytes: &[u8]) -> Bytes {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A chunk or a frame.
fn block(kind: i32, parts: &[Bytes]) -> Bytes {
    [longs(&[parts.concat().len() as i32 + 6]), words(&[kind]), parts.concat()].concat()
}

/// Groups are drawn by themselves. Frame `n` lasts `n + 1` tenths of a second.
fn sprite([width, height]: [i32; 2], bits: i32, frames: &[Vec<Bytes>]) -> Bytes {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, bits, 3]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes.extend(block(0xf1fa, &[words(&[chunks.len() as i32, number * 100, 0, 0, 0]), chunks.concat()]));
    }
    bytes
}

fn layer(flags: i32, kind: i32, level: i32, mode: i32, opacity: i32) -> Bytes {
    block(0x2004, &[words(&[flags, kind, level, 0, 0, mode, opacity, 0]), name("layer"), longs(&[0])])
}

fn plain() -> Bytes {
    layer(1, 0, 0, 0, 255)
}

fn cel_of(layer: i32, x: i32, z: i32, kind: i32, rest: &[Bytes]) -> Bytes {
    block(0x2005, &[words(&[layer, x, 0]), vec![255], words(&[kind, z]), vec![0; 5], rest.concat()])
}

/// One row of pixels.
fn cel<const N: usize>(layer: i32, x: i32, z: i32, pixels: &[[u8; N]]) -> Bytes {
    cel_of(layer, x, z, 2, &[words(&[pixels.len() as i32, 1]), deflated(pixels.as_flattened())])
}

/// The pixels of each frame, row by row.
fn frames_of(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let (data, images) = decode_flipbook(file).unwrap();
    let frames = data
        .pages
        .iter()
        .zip(&images)
        .flat_map(|(page, image)| page.frames.iter().map(move |frame| (frame, image)));
    let pixels = frames.map(|(frame, image)| {
        let [x, y, width, height] = frame.region;
        let pixel = |at| image.pixel(x + at % width, y + at / width).map(Color::to_bytes).unwrap();
        (0..width * height).map(pixel).collect()
    });
    pixels.collect()
}

fn layered() -> Bytes {
    let tags =
        block(0x2018, &[words(&[1, 0, 0, 0, 0, 0, 2]), vec![1], words(&[0]), vec![0; 10], name("back")]);
    let slice = block(0x2022, &[longs(&[1, 2, 0]), name("tip"), longs(&[0, 1, 0, 2, 1, 1, 1])]);
    let (hidden_group, in_it, reference) =
        (layer(0, 1, 0, 0, 255), layer(1, 0, 1, 0, 255), layer(65, 0, 0, 0, 255));
    let mut first = vec![plain(), plain(), hidden_group, in_it, reference, tags, slice];
    first.extend([
        cel(0, -1, 0, &[BLUE, RED, RED]),
        cel(1, 1, 0, &[GREEN]),
        cel(3, 0, 0, &[BLUE]),
        cel(4, 2, 0, &[BLUE]),
    ]);
    let linked = cel_of(1, 1, 0, 1, &[words(&[0])]);
    sprite([3, 1], 32, &[first, vec![linked.clone()], vec![cel(0, 0, 1, &[BLUE; 5]), linked]])
}

fn tiled() -> Bytes {
    let tiles = deflated([[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].as_flattened().as_flattened());
    let tileset =
        block(0x2023, &[longs(&[0, 6, 2]), words(&[2, 2]), vec![0; 16], name("set"), longs(&[0]), tiles]);
    let (masks, cells) = (longs(&[15, 16, 32, 64]), deflated(&longs(&[1, 1 | 16, 1 | 64])));
    let map = cel_of(0, 0, 0, 3, &[words(&[3, 1, 32]), masks, vec![0; 10], cells]);
    sprite([6, 2], 32, &[vec![tileset, layer(1, 2, 0, 0, 255), map]])
}

fn indexed() -> Bytes {
    let old_palette = block(0x0004, &[words(&[1]), vec![0, 2, 0, 0, 255, 255, 0, 0]]);
    let new_palette = block(0x2019, &[longs(&[2, 1, 1, 0, 0]), words(&[0]), GREEN.into()]);
    let first = vec![
        old_palette,
        layer(9, 0, 0, 0, 255),
        plain(),
        cel(0, 0, 0, &[[0]]),
        cel(1, 0, 0, &[[0], [0], [1]]),
    ];
    sprite([3, 1], 8, &[first, vec![new_palette, cel(1, 0, 0, &[[1]])]])
}

fn gif(size: [u16; 2], frames: &[(u16, &[u8], u16, gif::DisposalMethod)]) -> Bytes {
    let mut encoder =
        gif::Encoder::new(Vec::new(), size[0], size[1], &[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    for &(left, indices, delay, dispose) in frames {
        let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(0));
        encoder.write_frame(&gif::Frame { left, delay, dispose, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn disposing() -> Bytes {
    use gif::DisposalMethod::*;
    gif(
        [3, 1],
        &[(0, &[1, 1], 0, Keep), (1, &[0, 2], 5, Previous), (0, &[3], 1, Background), (2, &[3], 2, Keep)],
    )
}

#[test]
fn visible_layers_are_flattened_in_order_with_their_links() {
    assert_eq!(frames_of(&layered()), [[RED, GREEN, CLEAR], [CLEAR, GREEN, CLEAR], [BLUE; 3]]);
    let (data, _) = decode_flipbook(&layered()).unwrap();
    assert_eq!(data.animations["back"], ["2", "1", "0"]);
    assert_eq!(data.pages[0].frames[2].duration, Some(0.3));
    let tip = data.slices["tip"][0].part.as_ref().unwrap();
    assert_eq!((tip.region, tip.pivot), ([1, 0, 2, 1], Some([0.5, 1.0])));
}

#[test]
fn a_group_fades_as_one_picture() {
    let child = layer(1, 0, 1, 0, 255);
    let chunks =
        vec![layer(1, 1, 0, 0, 128), child.clone(), child, cel(1, 0, 0, &[RED, RED]), cel(2, 1, 0, &[GREEN])];
    assert_eq!(frames_of(&sprite([2, 1], 32, &[chunks])), [[[255, 0, 0, 128], [0, 255, 0, 128]]]);
}

#[test]
fn layers_blend_in_their_modes() {
    let (below, above) = ([204, 102, 51, 255], [51, 153, 102, 255]);
    let expected = [
        [51, 153, 102],
        [41, 61, 20],
        [214, 194, 133],
        [173, 122, 41],
        [51, 102, 51],
        [204, 153, 102],
        [255, 255, 85],
        [0, 0, 0],
        [82, 133, 41],
        [180, 114, 43],
        [153, 51, 51],
        [173, 133, 112],
        [28, 181, 105],
        [178, 110, 76],
        [61, 163, 112],
        [194, 92, 41],
        [255, 255, 153],
        [153, 0, 0],
        [255, 170, 128],
    ];
    for (mode, [red, green, blue]) in (0..).zip(expected) {
        let chunks =
            vec![plain(), layer(1, 0, 0, mode, 255), cel(0, 0, 0, &[below]), cel(1, 0, 0, &[above; 2])];
        let pixels = &frames_of(&sprite([2, 1], 32, &[chunks]))[0];
        let is_near =
            pixels[0].iter().zip([red, green, blue, 255]).all(|(got, wanted)| got.abs_diff(wanted) <= 1);
        assert!(is_near && pixels[1] == above, "mode {mode} gave {pixels:?}");
    }
}

#[test]
fn indexed_grey_and_tiled_pixels_get_their_colours() {
    assert_eq!(frames_of(&indexed()), [[BLUE, CLEAR, RED], [GREEN, CLEAR, CLEAR]]);
    assert_eq!(
        frames_of(&sprite([1, 1], 16, &[vec![plain(), cel(0, 0, 0, &[[90, 40]])]])),
        [[[90, 90, 90, 40]]]
    );
    let rows = [[RED, GREEN, GREEN, RED, RED, BLUE], [BLUE, CLEAR, CLEAR, BLUE, GREEN, CLEAR]];
    assert_eq!(frames_of(&tiled()), [rows.concat()]);
}

#[test]
fn a_gif_plays_as_in_a_browser() {
    let whole = disposing();
    for file in [&whole[..], &whole[..whole.len() - 1]] {
        assert_eq!(
            frames_of(file),
            [[RED, RED, CLEAR], [RED, RED, GREEN], [BLUE, RED, CLEAR], [CLEAR, RED, BLUE]]
        );
    }
    let (data, _) = decode_flipbook(&whole).unwrap();
    assert_eq!(
        Vec::from_iter(data.pages[0].frames.iter().filter_map(|frame| frame.duration)),
        [0.1, 0.05, 0.1, 0.02]
    );
    assert_eq!(data.animations["all"], ["0", "1", "2", "3"]);
}

#[test]
fn frames_overflow_onto_further_pages() {
    let frames = Vec::from_iter((0..5).map(|x| vec![plain(), cel(0, x, 0, &[RED])]));
    let (data, images) = decode_flipbook(&sprite([700, 800], 32, &frames)).unwrap();
    assert_eq!(
        Vec::from_iter(images.iter().map(|image| image.size().to_array())),
        [[1400, 1600], [700, 800]]
    );
    assert_eq!(data.pages[0].frames[3].region, [700, 800, 700, 800]);
    assert_eq!([images[0].pixel(703, 800), images[1].pixel(4, 0)], [Some(Color::hex(0xff0000)); 2]);
}

#[test]
fn a_bad_or_vast_file_is_refused_with_its_cause() {
    let one = |chunks| decode_flipbook(&sprite([1, 1], 32, &[chunks]));
    assert_refused(decode_flipbook(&layered()[..300]), &["frame 0", "ends too soon"]);
    assert_refused(one(vec![cel(0, 0, 0, &[RED])]), &["layer 0"]);
    assert_refused(one(vec![plain(), cel_of(0, 0, 0, 2, &[words(&[2, 1]), deflated(&RED)])]), &["missing"]);
    assert_refused(one(vec![plain(), cel_of(0, 0, 0, 2, &[words(&[65535, 65535])])]), &["limit"]);
    assert_refused(one((0..40).map(|level| layer(1, 1, level, 0, 255)).collect()), &["nested", "limit"]);
    assert_refused(decode_flipbook(&sprite([16000, 16000], 32, &[vec![]])), &["pixels", "limit"]);
    assert_refused(
        decode_flipbook(&gif([4096, 4096], &[(0, &[1][..], 1, gif::DisposalMethod::Keep); 9])),
        &["limit"],
    );
    assert_refused(decode_flipbook(&gif([1, 1], &[])), &[]);
    assert_refused(decode_flipbook(b"<html>"), &["neither"]);
}

#[test]
fn damage_anywhere_gives_an_error_or_a_sound_atlas() {
    let json = tagged(r#"{"name": "a", "from": 0, "to": 3, "direction": "pingpong", "repeat": 2}"#, "");
    let files = [layered(), tiled(), indexed(), disposing(), XML.into(), NEW_TEXT.into(), json.into()];
    let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(7), [0; 2]);
    for file in files.iter().cycle().take(14_000) {
        let mut file = file.clone();
        // The size of a picture is left alone, since a vast one is only slow.
        let is_binary = !file.is_ascii() && str::from_utf8(&file).is_err();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(if is_binary { 12 } else { 0 }..file.len());
            file[at] = [0, 1, 255, 128, b'9', b'-', b'\n', file[at] ^ 1 << rng.u8(..8)][rng.usize(..8)];
        }
        let data = if is_binary { decode_flipbook(&file).map(|(data, _)| data) } else { parse_atlas(&file) };
        if let Ok(data) = &data {
            let has = |name: &String| {
                data.pages.iter().flat_map(|page| &page.frames).any(|frame| frame.name == *name)
            };
            assert!(data.animations.values().flatten().all(has), "{file:?}");
        }
        outcomes[usize::from(data.is_ok() && is_atlas(&file))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}
