use std::fs;
use std::path::{Path, PathBuf};

use quadrille_assets::{Atlas, MAX_ATLAS_BYTES, encode_png, load_image, load_texture};
use quadrille_scene::uvec2;

use crate::atlas::{HASH, PAGES};
use crate::{assert_refused, gradient};

pub fn folder_with(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn png(side: u32) -> Vec<u8> {
    encode_png(&gradient(side, side)).unwrap()
}

#[test]
fn a_file_is_known_by_its_contents() {
    let folder = folder_with("contents", &[("héro one.JPG", &png(3))]);
    assert_eq!(load_image(folder.join("héro one.JPG")).unwrap(), gradient(3, 3));
}

#[test]
fn errors_name_the_file() {
    let folder = folder_with("errors", &[("cut.png", &png(9)[..60]), ("lonely.json", HASH.as_bytes())]);
    assert_refused(load_texture(folder.join("cut.png")), &["cut.png", "could not be decoded"]);
    assert_refused(load_image(folder.join("absent.png")), &["absent.png"]);
    assert_refused(Atlas::load(folder.join("lonely.json")), &["lonely.json", "page.png"]);

    fs::File::create(folder.join("vast.json")).unwrap().set_len(MAX_ATLAS_BYTES + 1).unwrap();
    assert_refused(Atlas::load(folder.join("vast.json")), &["vast.json", "limit"]);
}

#[test]
fn related_files_bring_their_own_pages() {
    let main = HASH.replace(r#""scale""#, r#""related_multi_packs": ["more\\pages.json"], "scale""#);
    let more = PAGES.replace(
        r#""textures""#,
        r#""meta": {"related_multi_packs": ["../main.json"]}, "animations": {"spin": ["plain", "coin"]}, "textures""#,
    );
    let files = [
        ("main.json", main.as_bytes()),
        ("art/page.png", &png(16)),
        ("more/pages.json", more.as_bytes()),
        ("more/first.png", &png(17)),
        ("more/second.png", &png(18)),
    ];
    let atlas = Atlas::load(folder_with("related", &files).join("main.json")).unwrap();
    for (name, side) in [("plain", 16), ("panel", 17), ("coin", 18)] {
        assert_eq!(atlas.frame(name).unwrap().source().size(), uvec2(side, side));
    }
    let spin = ["turned", "plain", "turned", "coin"].map(|name| atlas.frame(name).unwrap().clone());
    assert_eq!(atlas.animation_frames("spin").unwrap(), spin);
}

#[test]
fn a_page_brings_the_normal_map_that_it_names() {
    let atlas = r#"{"textures": [{"image": "a.png", "normalMap": "maps\\a_n.png",
        "frames": [{"filename": "coin", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}]}]}"#;
    let load = |name, side| {
        let files = [("a.json", atlas.as_bytes()), ("a.png", &png(8)), ("maps/a_n.png", &png(side))];
        Atlas::load(folder_with(name, &files).join("a.json"))
    };
    assert!(load("mapped", 8).unwrap().frame("coin").unwrap().maps().normal.is_some());
    assert_refused(load("mismapped", 9), &["a.json", "a_n.png", "size"]);
}
