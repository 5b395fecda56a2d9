//! The command, on images and atlases.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use quadrille::assets::{encode_png, load_image};
use quadrille::{Color, Image};
use serde_json::{Value, json};

fn run(arguments: &[&str], file: &Path) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_quadrille")).args(arguments).arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn info(file: &Path) -> Value {
    serde_json::from_slice(&run(&["info", "--json"], file)).unwrap()
}

fn render(file: &Path) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.png");
    run(&["render", "--background=false", "-o", picture.to_str().unwrap()], file);
    load_image(picture).unwrap()
}

fn corpus() -> Option<PathBuf> {
    let corpus = std::env::var_os("QUADRILLE_CORPUS");
    corpus.is_none().then(|| eprintln!("skipped: QUADRILLE_CORPUS is not set"));
    Some(Path::new(&corpus?).join("atlases"))
}

#[test]
fn an_image_is_drawn_as_it_is_and_an_atlas_upright() {
    let folder = tempfile::tempdir().unwrap();
    let (page, atlas) = (folder.path().join("Page é.PNG"), folder.path().join("sheet.txt"));
    let art = Image::from_fn(3, 2, |x, y| Color::new(x as u8 * 100, y as u8 * 100, 7, 255)).unwrap();
    fs::write(&page, encode_png(&art).unwrap()).unwrap();
    assert_eq!(render(&page), art);
    assert_eq!(info(&page), json!({"format": "image", "width": 3, "height": 2}));

    fs::write(&atlas, "Page é.PNG\r\nturned\r\nbounds: 0, 0, 2, 3\r\nrotate: true\r\nindex: 0\r\n").unwrap();
    let (sheet, summary) = (render(&atlas), info(&atlas));
    for (x, y) in [(0, 0), (1, 0), (0, 2), (1, 2)] {
        assert_eq!(sheet.pixel(12 + x, 12 + y), art.pixel(y, 1 - x), "at {x}, {y}");
    }
    assert_eq!(
        [&summary["width"], &summary["height"], &summary["frames"]],
        [sheet.width(), sheet.height(), 1]
    );
    assert_eq!(summary["animations"], json!([{"name": "turned", "frames": 1}]));
    assert!(String::from_utf8(run(&["info"], &atlas)).unwrap().starts_with("libGDX atlas"));
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let folder = tempfile::tempdir().unwrap();
    let page = Image::from_fn(1, 1, |_, _| Color::new(128, 0, 0, 128)).unwrap();
    fs::write(folder.path().join("a.png"), encode_png(&page).unwrap()).unwrap();
    fs::write(folder.path().join("a.atlas"), "a.png\npma:true\nred\nbounds:0,0,1,1").unwrap();
    assert_eq!(render(&folder.path().join("a.atlas")).pixel(12, 12), Some(Color::new(255, 0, 0, 128)));
}

#[test]
fn real_atlases_of_every_format_are_known_and_counted() {
    let Some(corpus) = corpus() else { return };
    for (file, format, frames) in [
        ("slangespillet/sprites@2.json", "TexturePacker", 32),
        ("korge/sheet.xml", "Starling", 294),
        ("vis-ui/uiskin.atlas", "libGDX", 104),
        ("flame/MultipleTrimmedPageAtlasMap.atlas", "libGDX", 12),
        ("pixijs/0123456789.json", "Aseprite", 10),
        ("excalibur/beetle-indexed-multi-layer.aseprite", "Aseprite", 3),
        ("pixijs/example.gif", "GIF", 17),
    ] {
        let summary = info(&corpus.join(file));
        assert_eq!((&summary["format"], &summary["frames"]), (&json!(format), &json!(frames)), "{file}");
    }
}

#[test]
fn real_art_looks_the_same_however_it_was_packed() {
    let Some(corpus) = corpus() else { return };
    for (one, other) in [
        ("korge/atlas-test.json", "korge/atlas-test.xml"),
        ("korge/atlas-test.json", "korge/atlas-test-spine.atlas.txt"),
        ("flame/MultipleTrimmedPageAtlasMap.atlas", "flame/SingleTrimmedPageAtlasMap.atlas"),
    ] {
        assert!(render(&corpus.join(one)) == render(&corpus.join(other)), "{one} and {other} differ");
    }
}
