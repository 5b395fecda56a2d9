//! Atlases from other projects, in the folder that `QUADRILLE_CORPUS` names.

use std::path::Path;

use quadrille_assets::{Atlas, decode_flipbook, load_image};
use quadrille_scene::{Image, Insets, dvec2};

#[test]
fn real_atlases_load() {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        return eprintln!("skipped: QUADRILLE_CORPUS is not set");
    };
    let load = |file: &str| Atlas::load(Path::new(&corpus).join("atlases").join(file)).unwrap();
    let frame_counts = [
        ("excalibur/beetle.json", 3),
        ("korge/atlas-test.json", 7),
        ("melonjs/UI_Assets-0.json", 106),
        ("melonjs/UI_Assets-1.json", 22),
        ("melonjs/UI_Assets-2.json", 18),
        ("pixijs/0123456789.json", 10),
        ("pixijs/building1@2x.json", 5),
        ("pixijs/multi-pack-0.json", 5),
        ("pixijs/multi-pack-1.json", 5),
        ("pixijs/sheet-9slice.json", 6),
        ("slangespillet/sprites@2.json", 32),
    ];
    for (file, frames) in frame_counts {
        assert_eq!(load(file).frame_names().len(), frames, "{file}");
    }

    let stars = load("pixijs/building1@2x.json").animation_frames("star").unwrap();
    assert_eq!(stars.iter().map(|star| star.size()).collect::<Vec<_>>(), [dvec2(32.0, 32.0); 4]);
    let borders = load("pixijs/sheet-9slice.json").frame("button.png").unwrap().borders();
    assert_eq!(borders, Some(Insets { left: 35.0, top: 36.0, right: 37.0, bottom: 38.0 }));
}

#[test]
fn an_aseprite_file_is_flattened_as_aseprite_exported_it() {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        return eprintln!("skipped: QUADRILLE_CORPUS is not set");
    };
    let folder = Path::new(&corpus).join("atlases/excalibur");
    let (_, pages) = decode_flipbook(&std::fs::read(folder.join("beetle.aseprite")).unwrap()).unwrap();
    // Aseprite keeps the colour of a clear pixel.
    let shown = |image: &Image| {
        Vec::from_iter(image.pixels().chunks(4).map(|pixel| (pixel[3] > 0).then(|| pixel.to_vec())))
    };
    assert!(shown(&pages[0]) == shown(&load_image(folder.join("beetle.png")).unwrap()));
}
