use std::sync::atomic::{AtomicU32, Ordering};

use quadrille_scene::display::{Upload, Version};
use quadrille_scene::*;

use crate::support::*;

/// Art of 12 by 10, of which 6 by 4 from (3, 2) were kept and lie turned at (20, 30).
fn packed() -> Texture {
    let layout = FrameLayout {
        rotated: true,
        trim_offset: uvec2(3, 2),
        original_size: Some(uvec2(12, 10)),
        ..PixelRect::new(20, 30, 4, 6).into()
    };
    texture(64, 64).frame(layout).unwrap()
}

fn upload(texture: &Texture, seen: &mut Version) -> Option<(Vec<u8>, PixelRect)> {
    match texture.source().catch_up(seen).unwrap()? {
        Upload::Pixels(pixels, part) => Some((pixels.to_vec(), part)),
        other => panic!("{other:?}"),
    }
}

fn dot(color: Color) -> Image {
    Image::from_fn(1, 1, |_, _| color).unwrap()
}

#[test]
fn a_grid_leaves_out_margins_spacing_and_partial_frames() {
    let sheet = texture(100, 100).frame(PixelRect::new(10, 20, 35, 19)).unwrap();
    let frames = sheet.grid(GridLayout { margin: 1, spacing: 2, ..GridLayout::new(10, 8) }).unwrap();
    let corners: Vec<_> = frames.iter().map(|frame| frame.layout().region.origin().to_array()).collect();
    assert_eq!(corners, [[11, 21], [23, 21], [35, 21], [11, 31], [23, 31], [35, 31]]);
    assert_eq!(sheet.grid(GridLayout { spacing: u32::MAX, ..GridLayout::new(10, 8) }).unwrap().len(), 1);
}

#[test]
fn impossible_sizes_and_regions_are_refused() {
    let sheet = texture(8, 8);
    for region in [PixelRect::new(0, 0, 0, 1), PixelRect::new(1, 0, 8, 1), PixelRect::new(u32::MAX, 0, 2, 1)]
    {
        assert_eq!(sheet.frame(region), Err(SceneError::Region { region, width: 8, height: 8 }));
    }
    assert!(sheet.grid(GridLayout::new(0, 4)).is_err() && sheet.grid(GridLayout::new(9, 4)).is_err());
    let vast = Texture::render_target(2048, 2048).unwrap();
    assert_eq!(vast.grid(GridLayout::new(1, 1)), Err(SceneError::GridFrames(1 << 22)));
    assert!(Texture::render_target(MAX_IMAGE_SIZE + 1, 1).is_err());
    assert_eq!(Image::new(2, 2, vec![0; 15]), Err(SceneError::PixelCount { width: 2, height: 2, len: 15 }));
}

#[test]
fn a_frame_of_a_packed_frame_is_found_in_the_sheet() {
    // The art's kept top left corner lies at the top right of its turned pixels.
    let corner = packed().frame(PixelRect::new(0, 0, 5, 3)).unwrap();
    let expected = FrameLayout {
        rotated: true,
        trim_offset: uvec2(3, 2),
        original_size: Some(uvec2(5, 3)),
        ..PixelRect::new(23, 30, 1, 2).into()
    };
    assert_eq!(*corner.layout(), expected);
    assert!(packed().frame(FrameLayout { rotated: true, ..PixelRect::new(0, 0, 2, 2).into() }).is_err());
}

#[test]
fn a_cell_that_was_all_trimmed_away_is_clear() {
    let cells = packed().grid(GridLayout::new(3, 10)).unwrap();
    assert!(cells.iter().map(Texture::size).eq([dvec2(3.0, 10.0); 4]));
    assert_eq!(upload(&cells[0], &mut Version::default()).unwrap().0, [0; 4]);
    assert_eq!(cells[2].layout().region, PixelRect::new(20, 33, 4, 3));
}

#[test]
fn frames_inherit_sampling_and_resolution() {
    let sheet = texture(8, 8).with_sampling(Sampling::PixelArt).with_resolution(2.0).unwrap();
    let frame = sheet.frame(PixelRect::new(0, 0, 4, 2)).unwrap();
    assert_eq!((frame.sampling(), frame.size()), (Sampling::PixelArt, dvec2(2.0, 1.0)));
}

#[test]
fn an_update_uploads_only_what_changed_to_readers_that_keep_up() {
    let sheet = texture(4, 4);
    let frame = sheet.frame(PixelRect::new(2, 1, 2, 2)).unwrap();
    let (mut prompt, mut late) = (Version::default(), Version::default());
    upload(&sheet, &mut prompt);
    upload(&sheet, &mut late);
    for (x, red) in [(0, 200), (1, 100)] {
        frame.update(x, 1, dot(Color::new(red, 0, 0, 128))).unwrap();
        let (pixels, part) = upload(&sheet, &mut prompt).unwrap();
        assert_eq!(part, PixelRect::new(2 + x, 2, 1, 1));
        assert_eq!(pixels.as_chunks().0[10 + x as usize], [red / 2, 0, 0, 128]);
    }
    assert_eq!(upload(&sheet, &mut prompt), None);
    assert_eq!(upload(&sheet, &mut late).unwrap().1, PixelRect::new(0, 0, 4, 4));
}

#[test]
fn an_update_needs_plain_pixels_to_land_in() {
    let target = Texture::render_target(4, 4).unwrap();
    for (texture, x) in [(texture(4, 4), 4), (packed(), 0), (target, 0)] {
        assert!(texture.update(x, 0, dot(Color::BLACK)).is_err());
    }
}

#[test]
fn an_external_image_is_released_with_its_last_frame() {
    static RELEASED: AtomicU32 = AtomicU32::new(0);
    let sheet = Texture::from_external(4, 4, 7, |id| RELEASED.store(id, Ordering::Relaxed)).unwrap();
    let frame = sheet.frame(PixelRect::new(0, 0, 1, 1)).unwrap();
    drop(sheet);
    assert_eq!(RELEASED.load(Ordering::Relaxed), 0);
    drop(frame);
    assert_eq!(RELEASED.load(Ordering::Relaxed), 7);
}
