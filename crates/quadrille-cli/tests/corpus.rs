//! Maps from other projects, in the folder that `QUADRILLE_CORPUS` names, against Tiled's own pictures of them.

use std::path::{Path, PathBuf};
use std::process::Command;

use quadrille::Image;
use quadrille::assets::{Map, load_image};

/// Tiled rounds at each step of blending.
const TOLERANCE: u32 = 3;

/// For a picture that is not of the whole map, its region; and how many pixels may differ, at the edges of turned or
/// scaled texels.
fn allowances(name: &str) -> (Option<&'static str>, usize) {
    match name {
        // Tiled 1.8 frames an infinite isometric map off centre.
        "infinite_diamond.tmx" => (Some("-3712,-1760,11240,4120"), 0),
        "sandbox.tmx" | "sticker-knight.world" => (None, 100),
        "test_hexagonal_tile_60x60x30.tmx" | "orthogonal-complex.tmj" => (None, 20),
        _ => (None, 0),
    }
}

fn maps() -> Vec<PathBuf> {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        eprintln!("skipped: QUADRILLE_CORPUS is not set");
        return Vec::new();
    };
    let (mut folders, mut maps) = (vec![Path::new(&corpus).join("maps")], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match path.extension().and_then(|extension| extension.to_str()) {
                _ if path.is_dir() => folders.push(path),
                Some("tmx" | "tmj" | "world" | "ldtk") => maps.push(path),
                Some("json") if expected_picture(&path).exists() => maps.push(path),
                _ => {}
            }
        }
    }
    assert!(maps.len() >= 35, "only {} maps were found", maps.len());
    maps
}

fn expected_picture(map: &Path) -> PathBuf {
    map.with_added_extension("expected.png")
}

fn count_differences(actual: &Image, expected: &Image) -> usize {
    let premultiplied = |[r, g, b, a]: [u8; 4]| {
        [r, g, b, u8::MAX].map(|channel| (u32::from(channel) * u32::from(a) + 127) / 255)
    };
    // Stretches are compared first, which is quick even in an unoptimised build.
    let stretches = |image| Image::pixels(image).chunks(256);
    let pixels = stretches(actual)
        .zip(stretches(expected))
        .filter(|(a, b)| a != b)
        .flat_map(|(a, b)| a.as_chunks().0.iter().zip(b.as_chunks().0));
    pixels
        .filter(|(a, b)| {
            a != b
                && premultiplied(**a).iter().zip(premultiplied(**b)).any(|(a, b)| a.abs_diff(b) > TOLERANCE)
        })
        .count()
}

fn pictures_match(backend: &str) {
    let mut faults = Vec::new();
    for map in maps().iter().filter(|map| expected_picture(map).exists()) {
        let name = map.file_name().unwrap().to_str().unwrap();
        let (region, allowed) = allowances(name);
        let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.{backend}.png"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
        command.arg("render").arg(map).arg("-o").arg(&output).args(["--backend", backend]);
        let run = command.args(region.iter().flat_map(|region| ["--region", region])).output().unwrap();
        assert!(run.status.success(), "{name}: {}", String::from_utf8_lossy(&run.stderr));

        let (actual, expected) = (load_image(&output).unwrap(), load_image(expected_picture(map)).unwrap());
        if actual.size() != expected.size() {
            faults.push(format!("{name} is {} and should be {}", actual.size(), expected.size()));
        } else if let count = count_differences(&actual, &expected)
            && count > allowed
        {
            faults.push(format!("{count} pixels of {} differ", output.display()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn pictures_match_on_wgpu() {
    pictures_match("wgpu");
}

#[test]
fn pictures_match_on_gl() {
    pictures_match("gl");
}

#[test]
fn every_map_loads_whole() {
    for path in maps() {
        let map = Map::load(&path).unwrap();
        assert_eq!(map.warnings, [""; 0], "{}", path.display());
        assert!(!map.add_to(&mut quadrille::Scene::new()).unwrap().layers.is_empty(), "{}", path.display());
    }
}
