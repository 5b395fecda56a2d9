//! The command, on the small maps of the assets crate.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use quadrille::assets::load_image;
use quadrille::{Color, Image, uvec2};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const YELLOW: Color = Color::hex(0xffff00);

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../quadrille-assets/tests/fixtures/maps")
}

fn run(arguments: &str, output: Option<&Path>) -> Output {
    let mut command = Command::new(PROGRAM);
    command
        .current_dir(fixtures())
        .args(arguments.split(' '))
        .args(output.iter().flat_map(|path| ["-o".as_ref(), path.as_os_str()]));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap()
}

fn render(arguments: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let output = run(&format!("render {arguments}"), Some(&folder.path().join("out.png")));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    load_image(folder.path().join("out.png")).unwrap()
}

#[test]
fn render_takes_a_scale_a_region_a_time_and_layers() {
    let whole = render("town.tmx");
    assert_eq!(whole.size(), uvec2(14, 11));
    assert_eq!(
        [(1, 4), (13, 0), (4, 8)].map(|(x, y)| whole.pixel(x, y).unwrap()),
        [RED.with_alpha(0.5), Color::TRANSPARENT, GREEN]
    );

    let part = render("town.tmx --scale 3 --region -1,6,4,2 --time 0.2 --layers Things");
    assert_eq!(
        (part.size(), part.pixel(2, 2), part.pixel(3, 2)),
        (uvec2(12, 6), Some(Color::TRANSPARENT), Some(YELLOW))
    );
    // A hidden layer shows when it is named. This one repeats, and its black is a colour key.
    let sky = render("town.tmx --layers Sky --region -11,0,11,11");
    assert_eq!([(0, 0), (2, 7)].map(|(x, y)| sky.pixel(x, y).unwrap()), [Color::TRANSPARENT, BLUE]);
    assert_eq!(render("town.tmx --hide World,Things --background").pixel(5, 5).unwrap().a, 0x80);
}

#[test]
fn the_pieces_of_a_wide_picture_join() {
    let strip = render("town.tmx --layers Sky --region 0,1,16384,2");
    assert_eq!(strip.size(), uvec2(16_384, 2));
    assert!(
        (0..16_384).all(|x| strip.pixel(x, 1) == strip.pixel(x % 11, 0))
            && strip.pixel(16_383, 1) == Some(RED)
    );
}

#[test]
fn ldtk_and_csv_are_drawn() {
    let cave = render("cave.ldtk");
    let seen = [(0, 0), (7, 0), (3, 3), (20, 0)].map(|(x, y)| cave.pixel(x, y).unwrap());
    assert_eq!(
        (cave.size(), seen),
        (uvec2(48, 4), [BLUE, Color::new(127, 128, 0, 255), YELLOW, Color::TRANSPARENT])
    );

    let csv = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    fs::write(&csv, "3,-1\n0,2\n").unwrap();
    let layer = render(&format!("{} --tileset sets/sheet.png --tile-size 4x4,1,1", csv.path().display()));
    assert_eq!(
        [(0, 0), (7, 0), (7, 7)].map(|(x, y)| layer.pixel(x, y).unwrap()),
        [YELLOW, Color::TRANSPARENT, BLUE]
    );
}

#[test]
fn a_failure_names_its_cause_and_keeps_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    fs::write(&path, "old").unwrap();
    let cases = [
        ("gone.tmx", "gone.tmx"),
        ("town.tmx --layers Grond", "\"Ground\""),
        ("town.tmx --scale 1e9", "--scale or --region"),
        ("town.tmx --scale NaN", "--scale must"),
        ("layer.csv", "--tileset"),
    ];
    for (arguments, phrase) in cases {
        let output = run(&format!("render {arguments}"), Some(&path));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(phrase), "{arguments}: {message}");
    }
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), folder.path().read_dir().unwrap().count()),
        ("old".into(), 1)
    );
}

#[test]
fn info_describes_a_map_in_words_and_in_json() {
    let text = String::from_utf8(run("info town.tmx", None).stdout).unwrap();
    assert!(
        text.contains("    \"Ground\": 5 tiles, 3x2 orthogonal cells of 4x4\n")
            && text.contains("\"Sky\": image, hidden"),
        "{text}"
    );
    let summary: Value = serde_json::from_slice(&run("info town.tmx --json", None).stdout).unwrap();
    assert_eq!([&summary["width"], &summary["height"]], [14, 11]);
    assert_eq!(summary["tilesets"], json!([{ "name": "Ground", "tiles": 4, "animated": 1 }]));
    assert_eq!(summary["levels"][0]["layers"][1]["objects"], 2);
}

#[test]
fn the_demo_saves_its_picture_with_no_window() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.png");
    assert!(
        Command::new(PROGRAM)
            .arg("demo")
            .env("QUADRILLE_PICTURE", &path)
            .env("QUADRILLE_FRAMES", "3")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(load_image(path).unwrap().size(), uvec2(1280, 720));
}

/// Each step waits for the middle of the screen to take a colour, so one that fails runs into the timeout.
#[test]
fn the_viewer_pans_and_reloads_on_save() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixtures().join("sets/sheet.png"), folder.path().join("sheet.png")).unwrap();
    fs::write(folder.path().join("map.csv"), "0,0,0,1\n").unwrap();
    let script = format!(
        r#"'{PROGRAM}' view map.csv --tileset sheet.png --tile-size 4x4,1,1 2>errors &
        await() {{ until [ "$(tail -c $((1280 * 400 * 4 - 640 * 4)) Xvfb_screen0 | od -An -tx1 -N3)" = " $1" ]; do sleep 0.1; done; echo "$2"; }}
        await '00 00 ff' opened
        xdotool search --sync --name map.csv windowfocus mousemove 1100 400 mousedown 1 sleep 1 mousemove 640 400 sleep 1 mouseup 1
        await '00 ff 00' panned
        echo 0,wall > map.csv; until grep -q wall errors; do sleep 0.1; done
        await '00 ff 00' kept
        echo 0,0,0,2 > map.csv
        await 'ff 00 00' reloaded
        xdotool key Escape; wait $!"#
    );
    let mut viewer = Command::new("timeout")
        .args(["120", "xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -fbdir .", "sh", "-c", &script])
        .current_dir(&folder)
        .env("WINIT_X11_SCALE_FACTOR", "1")
        .env_remove("WAYLAND_DISPLAY")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let steps: Vec<_> = BufReader::new(viewer.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| !line.contains(' '))
        .collect();
    assert!(viewer.wait().unwrap().success(), "it got as far as {steps:?}");
    assert_eq!(steps, ["opened", "panned", "kept", "reloaded"]);
}

#[test]
fn an_svg_file_is_drawn_at_its_own_size_and_described() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flag.SVG").display().to_string();
    let body = r#"<path d="M0 0h1v1H0" fill="red"/><g opacity=".5" fill="blue"><path d="M2 0h1v1H2"/><path d="M2 0h1v1H2"/></g>"#;
    fs::write(
        &path,
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="6" height="2" viewBox="0 0 3 1">{body}</svg>"#
        ),
    )
    .unwrap();
    for (arguments, side) in [("", 2), (" --scale 4 --backend gl", 8)] {
        let thirds = [RED, Color::TRANSPARENT, BLUE.with_alpha(0.5)];
        let expected = Image::from_fn(side * 3, side, |x, _| thirds[(x / side) as usize]).unwrap();
        assert_eq!(render(&format!("{path}{arguments}")).pixels(), expected.pixels());
    }
    let info: Value = serde_json::from_slice(&run(&format!("info {path} --json"), None).stdout).unwrap();
    assert_eq!(info, json!({ "format": "SVG", "width": 6, "height": 2, "rasterised": ["group opacity"] }));
    assert!(
        !run(&format!("render {path} --hide sky"), Some(&folder.path().join("out.png"))).status.success()
    );
}
