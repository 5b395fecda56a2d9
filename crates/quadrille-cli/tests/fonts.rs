//! The command on fonts: made-up ones, installed ones, and those in the folder that `QUADRILLE_CORPUS` names.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use quadrille::assets::{encode_png, load_image};
use quadrille::{Color, Image};
use quadrille_fonts::samples;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");
const GREEN: Color = Color::hex(0x00ff00);
const MISSING: Color = Color::hex(0xe4572e);

/// One font of two squares and a stand-in for missing characters, in three forms.
const SQUARES: [(&str, &str); 3] = [
    (
        "squares.FNT",
        r#"info face="Squares" size=16 smooth=0
        common lineHeight=16 base=16
        page id=0 file="page.png"
        char id=65 x=0 y=0 width=8 height=8 yoffset=8 xadvance=10
        char id=66 x=0 y=0 width=8 height=8 xadvance=10
        char id=-1 x=0 y=0 width=8 height=8 xadvance=10
        kerning first=65 second=66 amount=-1"#,
    ),
    (
        "squares.XML",
        r#"<font><info face="Squares" size="16" smooth="0"/><common lineHeight="16" base="16"/>
        <pages><page id="0" file="page.png"/></pages><chars>
        <char id="65" x="0" y="0" width="8" height="8" yoffset="8" xadvance="10"/>
        <char id="66" x="0" y="0" width="8" height="8" xadvance="10"/>
        <char id="-1" x="0" y="0" width="8" height="8" xadvance="10"/>
        </chars><kernings><kerning first="65" second="66" amount="-1"/></kernings></font>"#,
    ),
    (
        "squares.json",
        r#"{"info": {"face": "Squares", "size": 16, "smooth": 0}, "common": {"lineHeight": 16, "base": 16},
        "pages": ["page.png"], "kernings": [{"first": 65, "second": 66, "amount": -1}], "chars": [
        {"id": 65, "x": 0, "y": 0, "width": 8, "height": 8, "yoffset": 8, "xadvance": 10},
        {"id": 66, "x": 0, "y": 0, "width": 8, "height": 8, "xadvance": 10},
        {"id": -1, "x": 0, "y": 0, "width": 8, "height": 8, "xadvance": 10}]}"#,
    ),
];

fn squares(color: Color) -> (TempDir, [PathBuf; 3]) {
    let folder = tempfile::tempdir().unwrap();
    let page =
        Image::from_fn(16, 16, |x, y| if x < 8 && y < 8 { color } else { Color::TRANSPARENT }).unwrap();
    fs::write(folder.path().join("page.png"), encode_png(&page).unwrap()).unwrap();
    let paths = SQUARES.map(|(name, contents)| {
        fs::write(folder.path().join(name), contents).unwrap();
        folder.path().join(name)
    });
    (folder, paths)
}

fn run(command: &str, font: impl AsRef<Path>, options: &[&str]) -> Output {
    Command::new(PROGRAM).arg(command).arg(font.as_ref()).args(options).output().unwrap()
}

fn info(font: impl AsRef<Path>, options: &[&str]) -> Value {
    let output = run("info", font, &[options, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The picture, and any warnings.
fn render(font: impl AsRef<Path>, options: &[&str]) -> (Image, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let output = run("render", font, &[options, &["-o", path.to_str().unwrap()]].concat());
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    // Drivers print notices of their own.
    let warnings = messages.split_inclusive('\n').filter(|line| line.starts_with("warning: the")).collect();
    (load_image(path).unwrap(), warnings)
}

fn count(picture: &Image, color: Color) -> usize {
    picture.pixels().as_chunks().0.iter().filter(|&&pixel| pixel == color.to_bytes()).count()
}

/// Only the font's own glyphs are white.
fn assert_has_ink(font: &Path) {
    let (picture, warnings) = render(font, &[]);
    let share = count(&picture, Color::WHITE) as f64 / f64::from(picture.size().element_product());
    assert!((0.001..0.2).contains(&share), "{share} of {} is ink", font.display());
    assert!(picture.size().y < 3000 && warnings.is_empty(), "{}: {warnings}", font.display());
}

#[test]
fn every_form_of_a_bitmap_font_is_described_and_drawn() {
    let (_folder, paths) = squares(GREEN);
    let expected = json!({
        "format": "BMFont", "kind": "plain", "name": "Squares", "glyphs": 3, "characters": 2, "size": 16.0,
        "line_height": 16.0, "base": 16.0, "range": null, "kerning_pairs": 1, "pages": ["page.png"],
    });
    for path in &paths {
        assert_eq!(info(path, &[]), expected);
        // Both squares at four sizes, and doubled in the chart.
        assert_eq!(count(&render(path, &[]).0, GREEN), 2 * 64 * (16 + 9 + 4 + 1 + 4));
    }
    let words = String::from_utf8(run("info", &paths[0], &[]).stdout).unwrap();
    assert!(words.contains("BMFont (plain), 3 glyphs, 2 characters, 1 kerning pair, 1 page\n"), "{words}");
}

#[test]
fn a_sample_marks_what_the_font_lacks() {
    let (_folder, [path, ..]) = squares(GREEN);
    let (picture, warnings) = render(path, &["--text", "AxA\nA é"]);
    assert_eq!(count(&picture, GREEN), 64 * (3 * (16 + 9 + 4 + 1) + 2 * 4));
    assert!(count(&picture, MISSING) > 0 && count(&picture, Color::WHITE) == 0);
    assert_eq!(warnings, "warning: the font lacks \"xé\"\n");
    assert_eq!(render(samples::LATIN, &["--text", "e\u{301} 好"]).1, "warning: the font lacks \"好\"\n");
}

#[test]
fn a_specimen_takes_a_scale_a_region_a_background_and_a_back_end() {
    let (_folder, [path, ..]) = squares(GREEN);
    let (whole, _) = render(&path, &["--scale", "0.33"]);
    assert!(whole.size().x == 396 && whole.pixels().as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255));
    let options = ["--region", "0,0,20,10", "--scale", "2", "--background=false", "--backend", "gl"];
    assert_eq!(count(&render(&path, &options).0, Color::TRANSPARENT), 40 * 20);
}

#[test]
fn a_dark_font_has_light_paper() {
    let paper = |ink| render(&squares(ink).1[0], &["--region", "0,0,1,1"]).0.pixel(0, 0).unwrap();
    assert!(paper(Color::hex(0x201000)).g > 200 && paper(GREEN).g < 50);
}

#[test]
fn the_kind_and_range_can_be_given() {
    let (_folder, [path, ..]) = squares(Color::WHITE);
    let summary = info(path, &["--font-kind", "sdf", "--range", "2.5"]);
    assert_eq!([&summary["kind"], &summary["range"]], [&json!("sdf"), &json!(2.5)]);
}

#[test]
fn outline_fonts_are_described_and_drawn() {
    let latin = info(samples::LATIN, &[]);
    assert_eq!([&latin["kind"], &latin["name"]], ["outline", "DejaVu Sans"]);
    assert!(latin["glyphs"].as_u64() > latin["characters"].as_u64());
    assert_eq!([info(samples::WOFF, &[]), info(samples::WOFF2, &[])], [latin.clone(), latin]);
    let axes = &info(samples::VARIABLE, &[])["axes"];
    assert_eq!(axes[0], json!({ "tag": "wght", "min": 100.0, "default": 400.0, "max": 900.0 }));
    for font in [samples::LATIN, samples::OTF, samples::WOFF2, samples::CHINESE, samples::HEBREW] {
        assert_has_ink(font.as_ref());
    }
}

#[test]
fn a_failure_names_its_cause() {
    let (folder, [whole, ..]) = squares(GREEN);
    let write = |name: &str, contents: &[u8]| {
        fs::write(folder.path().join(name), contents).unwrap();
        folder.path().join(name)
    };
    let bitmap = SQUARES[0].1;
    let cases: [(PathBuf, &[&str], &str); 9] = [
        (write("cut.ttf", &samples::read(samples::LATIN)[..5000]), &[], "cut.ttf: the font is truncated"),
        (write("page.WOFF2", b"<html>Not found</html>"), &[], "HTML"),
        (write("empty.fnt", b""), &[], "it is empty"),
        (write("lost.fnt", bitmap.replace("page.png", "lost.png").as_bytes()), &[], "lost.png"),
        (write("wide.fnt", bitmap.replace("width=8", "width=80").as_bytes()), &[], "outside its page"),
        (folder.path().join("gone.otf"), &[], "gone.otf"),
        (samples::LATIN.into(), &["--range", "4"], "are for bitmap fonts"),
        (whole, &["--hide", "sky"], "are for maps"),
        (write("a.svg", br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#), &["--text", "A"], "is for fonts"),
    ];
    let picture = folder.path().join("out.png");
    for (font, options, phrase) in cases {
        let output = run("render", font, &[options, &["-o", picture.to_str().unwrap()]].concat());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(phrase), "{phrase}: {message}");
    }
    assert!(!picture.exists());
}

#[test]
fn real_fonts_are_counted_and_drawn() {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS").map(PathBuf::from) else {
        return eprintln!("skipped: QUADRILLE_CORPUS is not set");
    };
    let folder = Some(corpus.join("fonts")).filter(|folder| folder.is_dir()).unwrap_or(corpus);
    for (file, kind, glyphs) in [
        ("bmfont-rs/anton_latin.fnt", "plain", 97),
        ("melonjs/PressStart2P.fnt", "plain", 95),
        ("cyotek/marediv.fnt", "plain", 257),
        ("pixijs/sdf.fnt", "sdf", 95),
        ("pixijs/Roboto-Regular.fnt", "msdf", 95),
        ("korge/SaniTrixieSans.json", "msdf", 95),
        ("three-bmfont-text/Roboto-msdf.json", "msdf", 95),
    ] {
        let summary = info(folder.join(file), &[]);
        assert_eq!([&summary["kind"], &summary["glyphs"]], [&json!(kind), &json!(glyphs)], "{file}");
        assert_has_ink(&folder.join(file));
    }
}
