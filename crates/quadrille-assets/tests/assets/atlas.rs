use quadrille_assets::{Atlas, AtlasData, MAX_ATLAS_FRAMES, MAX_ATLAS_PAGES, Result, parse_atlas};
use quadrille_scene::{FrameLayout, Insets, PixelRect, Sampling, Texture, dvec2, uvec2};

use crate::{assert_refused, gradient};

pub const HASH: &str = include_str!("../fixtures/hash.json");
pub const PAGES: &str = include_str!("../fixtures/pages.json");

fn parse(text: &str) -> Result<AtlasData> {
    parse_atlas(text.as_bytes())
}

fn build(text: &str) -> Result<Atlas> {
    Atlas::new(&parse(text)?, &[Texture::new(gradient(16, 16))])
}

/// An atlas in the array layout, where each frame's `x` is its place in the list.
fn listing(names: &[&str]) -> String {
    let frame = |(x, name)| format!(r#"{{"filename":"{name}","frame":{{"x":{x},"y":0,"w":1,"h":1}}}}"#);
    format!(r#"{{"frames":[{}]}}"#, names.iter().enumerate().map(frame).collect::<Vec<_>>().join(","))
}

#[test]
fn a_rotated_and_trimmed_frame_keeps_its_original_size() {
    let atlas = build(HASH).unwrap();
    let turned = atlas.frame("turned").unwrap();
    let expected = FrameLayout {
        region: PixelRect::new(8, 1, 5, 3),
        rotated: true,
        upside_down: false,
        trim_offset: uvec2(2, 1),
        original_size: Some(uvec2(8, 10)),
        pivot: Some(dvec2(0.25, 1.0)),
        borders: None,
    };
    assert_eq!(*turned.layout(), expected);
    assert_eq!(turned.size(), dvec2(4.0, 5.0));
    let borders = atlas.frame("plain").unwrap().borders();
    assert_eq!(borders, Some(Insets { left: 0.5, top: 1.0, right: 1.5, bottom: 0.0 }));
}

#[test]
fn the_multi_page_layout_gives_borders_by_their_middle() {
    let AtlasData { pages, .. } = parse(PAGES).unwrap();
    assert_eq!(pages[0].frames[0].borders, Some([1.0, 2.0, 3.0, 0.0]));
    assert_eq!(pages[0].resolution, 1.0);
    assert_eq!(pages[1].image.as_deref(), Some("second.png"));
    assert_eq!(pages[1].frames[0].pivot, Some([0.0, 0.5]));
    assert_refused(build(PAGES), &["2 pages", "1 textures"]);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let variants = [
        format!("\u{feff}{HASH}"),
        HASH.replace('\n', "\r\n"),
        HASH.replace("art/page", r"art\\page"),
        HASH.replace(": 2", r#": "2""#).replace("0.25", r#"" 0.25 ""#),
        HASH.replace(": 6", ": 6.0"),
        HASH.replace(r#""rotated""#, r#""notes": {"by": ["me", null]}, "pivot": null, "rotated""#),
    ];
    for variant in variants {
        assert_ne!(variant, HASH);
        assert_eq!(parse(&variant).unwrap(), parse(HASH).unwrap(), "{variant}");
    }
}

#[test]
fn the_data_survives_serialising() {
    let data = parse(HASH).unwrap();
    assert_eq!(serde_json::from_str::<AtlasData>(&serde_json::to_string(&data).unwrap()).unwrap(), data);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert_refused(parse(&HASH.replace(r#""x": 8"#, r#""x": "eight""#)), &["eight", "line 12"]);
    assert_refused(parse(&HASH.replace(r#""x": 8"#, r#""x": -8"#)), &["-8", "line 12"]);
    assert_refused(parse(&HASH.replace(r#""x": 8"#, r#""x": 8.5"#)), &["8.5", "whole"]);
    assert_refused(parse(&HASH.replace(r#""scale": 2"#, r#""scale": 0"#)), &["scale"]);
    assert_refused(parse(&HASH[..100]), &["EOF"]);
    assert_refused(parse("{}"), &["frames"]);
    assert_refused(parse(&listing(&["a"]).replace("filename", "title")), &["filename"]);
    assert_refused(parse_atlas(b"\xff\xfe{\0}\0"), &["UTF-8"]);
    assert_refused(build(&HASH.replace(r#""x": 8"#, r#""x": 12"#)), &["turned", "16x16"]);
    assert_refused(build(&listing(&["twin", "twin"])), &["twin"]);
}

#[test]
fn limits_hold() {
    assert_refused(parse(&listing(&vec!["a"; MAX_ATLAS_FRAMES as usize + 1])), &["frames", "limit"]);
    let pages = vec![r#"{"frames":[]}"#; MAX_ATLAS_PAGES as usize + 1].join(",");
    assert_refused(parse(&format!(r#"{{"textures":[{pages}]}}"#)), &["pages", "limit"]);
    assert_refused(parse(&format!(r#"{{"notes":{}"#, "[".repeat(1_000_000))), &["EOF"]);
}

#[test]
fn frames_with_a_prefix_come_in_natural_order() {
    let atlas = build(&listing(&["run10", "idle1", "run2", "run009", "run1_b", "run1"])).unwrap();
    assert_eq!(atlas.frame_names(), ["idle1", "run1", "run1_b", "run2", "run009", "run10"]);
    let run = atlas.frames_with_prefix("run").unwrap();
    assert_eq!(run.iter().map(|frame| frame.layout().region.x).collect::<Vec<_>>(), [5, 4, 2, 3, 0]);
}

#[test]
fn an_animation_may_show_a_frame_twice() {
    let atlas = build(HASH).unwrap().with_sampling(Sampling::Nearest);
    let spin = atlas.animation_frames("spin").unwrap();
    assert_eq!(spin, ["turned", "plain", "turned"].map(|name| atlas.frame(name).unwrap().clone()));
    assert_eq!((atlas.animation_names(), spin[0].sampling()), (vec!["spin"], Sampling::Nearest));
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let atlas = build(&listing(&["apple.png", "bat.png", "cat.png", "dog.png", "Hero.png"])).unwrap();
    assert_refused(atlas.frame("hero"), &[r#"frame named "hero""#, r#"["Hero.png""#]);
    assert_refused(atlas.frames_with_prefix("dogs"), &[r#"["dog.png""#]);
    assert_refused(atlas.animation_frames("walk"), &["walk", "none at all"]);
}
