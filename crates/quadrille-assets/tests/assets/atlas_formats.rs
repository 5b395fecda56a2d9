//! Starling's XML, the text of libGDX, and what Aseprite adds to JSON.

use quadrille_assets::{
    Atlas, AtlasData, AtlasFormat, FrameData, MAX_ATLAS_FRAMES, Result, is_atlas, parse_atlas,
};
use quadrille_scene::{Insets, PixelRect, Texture, dvec2, uvec2};

use crate::{assert_refused, gradient};

pub const XML: &str = r#"<?xml version="1.0"?>
<!-- <SubTexture name="no"/> -->
<TextureAtlas imagePath="art/é 1.png">
  <SubTexture name="a &amp; b" x="1" y="2" width="5" height="3" rotated="true"
    frameX="-2" frameY="-1" frameWidth="8" frameHeight="10"/>
  <SubTexture name="run0" x="0" y="0" width="4" height="4" pivotX="1" pivotY="3"/>
  <SubTexture name="run1" x="0" y="0" width="4" height="2"></SubTexture>
  <SubTexture name="over" x="0" y="0" width="6" height="4" frameX="2" frameY="0" frameWidth="4" frameHeight="4"/>
  <SubTexture name="empty" x="0" y="0" width="0" height="0" frameX="0" frameY="0" frameWidth="7" frameHeight="9"/>
</TextureAtlas>"#;

pub const NEW_TEXT: &str = "art/é 1.png
size:16,16
pma:true
scale:0.5
walk
index:10
bounds:1,2,3,5
offsets:2,4,8,10
rotate:90
panel
bounds:0,0,8,8
split:1,2,3,4

two.png
walk
index:2
bounds:0,0,2,3
rotate:180
";

const OLD_TEXT: &str = "
art/é 1.png
size: 16, 16
pma: true
scale: 0.5
walk
  rotate: true
  xy: 1, 2
  size: 3, 5
  orig: 8, 10
  offset: 2, 4
  index: 10
panel
  rotate: false
  xy: 0, 0
  size: 8, 8
  split: 1, 2, 3, 4
  pad: -1, -1, 0, 0
  orig: 8, 8
  offset: 0, 0
  index: -1

two.png
size: 16, 16
walk
  rotate: 180
  xy: 0, 0
  size: 2, 3
  index: 2";

pub fn tagged(tags: &str, slices: &str) -> String {
    let frame = |x| {
        format!(r#""f{x}": {{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": {}}}"#, 100 + x * 10)
    };
    let frames = [0, 1, 2, 3].map(frame).join(",");
    format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{tags}], "slices": [{slices}]}}}}"#)
}

fn parse(text: &str) -> Result<AtlasData> {
    parse_atlas(text.as_bytes())
}

fn build(text: &str) -> Atlas {
    let data = parse(text).unwrap();
    Atlas::new(&data, &vec![Texture::new(gradient(16, 16)); data.pages.len()]).unwrap()
}

#[test]
fn starling_gives_sizes_as_stored_and_offsets_as_negative() {
    let atlas = build(XML);
    let AtlasData { format, pages, .. } = atlas.data();
    assert_eq!((*format, pages[0].image.as_deref()), (AtlasFormat::Starling, Some("art/é 1.png")));
    let expected = FrameData {
        name: "a & b".into(),
        region: [1, 2, 5, 3],
        rotated: true,
        trim_offset: [2, 1],
        original_size: [8, 10],
        ..Default::default()
    };
    assert_eq!(pages[0].frames[0], expected);
    let layout = |name| *atlas.frame(name).unwrap().layout();
    assert_eq!(
        [layout("run0").pivot, layout("run1").pivot],
        [Some(dvec2(0.25, 0.75)), Some(dvec2(0.25, 1.5))]
    );
    // Its middle is still that of the four pixels that the file calls the art.
    assert_eq!(
        (layout("over").original_size, layout("over").pivot),
        (Some(uvec2(6, 4)), Some(dvec2(4.0 / 6.0, 0.5)))
    );
    assert_eq!(atlas.frame("empty").unwrap().size(), dvec2(7.0, 9.0));
}

#[test]
fn libgdx_turns_anticlockwise_and_measures_from_the_bottom() {
    let atlas = build(NEW_TEXT);
    assert_eq!(atlas.frame_names(), ["panel", "walk_2", "walk_10"]);
    let [second, tenth] = <[Texture; 2]>::try_from(atlas.animation_frames("walk").unwrap()).unwrap();
    let turned = tenth.layout();
    assert_eq!((turned.region, turned.trim_offset), (PixelRect::new(1, 2, 5, 3), uvec2(2, 1)));
    assert_eq!(
        [turned, second.layout()].map(|way| (way.rotated, way.upside_down)),
        [(true, true), (false, true)]
    );
    assert_eq!(tenth.size(), dvec2(16.0, 20.0));
    // The art's top left is stored at the bottom left.
    assert_eq!(tenth.frame(PixelRect::new(2, 1, 1, 2)).unwrap().layout().region, PixelRect::new(1, 4, 2, 1));
    let borders = Insets { left: 1.0, right: 2.0, top: 3.0, bottom: 4.0 };
    assert_eq!(atlas.frame("panel").unwrap().layout().borders, Some(borders));
    assert_eq!(Vec::from_iter(atlas.data().pages.iter().map(|page| page.premultiplied)), [true, false]);
    assert_eq!(atlas.animation("walk").unwrap().duration(), 2.0 / 24.0);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    assert_eq!(parse(OLD_TEXT).unwrap(), parse(NEW_TEXT).unwrap());
    for clean in [XML, NEW_TEXT, OLD_TEXT] {
        let variants = [
            format!("\u{feff}{clean}"),
            format!("{clean}\n\n"),
            clean.replace('\n', " \r\n"),
            clean.replace("art/", "art\\"),
            clean.replace("true", "True"),
            clean
                .replace(r#"x="1""#, r#"x="1.0" note='new'"#)
                .replace("\npanel\n", "\n\npanel\nnote: 1, 2\n"),
        ];
        for variant in variants {
            assert!(variant != clean && is_atlas(variant.as_bytes()), "{variant}");
            assert_eq!(parse(&variant).unwrap(), parse(clean).unwrap(), "{variant}");
        }
    }
    for other in ["<map/>", r#"{"layers": [{"frames": 1}]}"#, "1,2\n3,4", "info face=\"a\"", ""] {
        assert!(!is_atlas(other.as_bytes()), "{other}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert_refused(parse(&XML.replace(r#"pivotX="1""#, r#"pivotX="one""#)), &["line 6", "pivotX", "one"]);
    assert_refused(parse(&XML.replace(r#" width="5""#, "")), &["a & b", "width"]);
    assert_refused(parse(&XML.replace("</TextureAtlas>", "")), &["ends too soon"]);
    assert_refused(parse("<!doctype html><html>"), &["HTML page"]);
    assert_refused(parse(&NEW_TEXT.replace("0,0,8,8", "0,0,8")), &["line 10", "panel", "4 numbers"]);
    assert_refused(parse(&NEW_TEXT.replace(":90", ":45")), &["walk", "45"]);
    assert_refused(parse(&NEW_TEXT.replace("1,2,3,5", "-1,2,3,5")), &["walk_10", "below zero"]);
    assert_refused(parse("Not found"), &["JSON, XML"]);
    assert_refused(parse(&tagged(r#"{"name": "far", "from": 1, "to": 4}"#, "")), &["far", "there are 4"]);

    let many = MAX_ATLAS_FRAMES as usize + 1;
    assert_refused(parse(&format!("a.png\n{}", "a\nbounds:0,0,1,1\n".repeat(many))), &["frames", "limit"]);
    let frames = r#"<SubTexture name="a" x="0" y="0" width="1" height="1"/>"#.repeat(many);
    assert_refused(parse(&format!("<TextureAtlas>{frames}</TextureAtlas>")), &["frames", "limit"]);
    assert_refused(parse(&tagged(r#"{"name": "a", "from": 0, "to": 3, "repeat": 4e9}"#, "")), &["limit"]);
}

#[test]
fn a_tag_plays_as_in_aseprite() {
    for (direction, repeat, expected) in [
        ("forward", 0, "f1 f2 f3"),
        ("forward", 2, "f1 f2 f3 f1 f2 f3"),
        ("reverse", 0, "f3 f2 f1"),
        ("pingpong", 0, "f1 f2 f3 f2"),
        ("pingpong", 1, "f1 f2 f3"),
        ("pingpong_reverse", 3, "f3 f2 f1 f2 f3 f2 f1"),
    ] {
        let tag = format!(
            r#"{{"name": "go", "from": 1, "to": 3, "direction": "{direction}", "repeat": "{repeat}"}}"#
        );
        assert_eq!(parse(&tagged(&tag, "")).unwrap().animations["go"].join(" "), expected, "{tag}");
    }
    let atlas = build(&tagged(r#"{"name": "still", "from": 2, "to": 2, "direction": "pingpong"}"#, ""));
    assert_eq!(atlas.animation("still").unwrap().duration(), 0.12);
    assert!((atlas.animation("all").unwrap().duration() - 0.46).abs() < 1e-9);
}

#[test]
fn a_slice_follows_its_keys() {
    let slice = r#"{"name": "hand", "keys": [
        {"frame": 3, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
        {"frame": 1, "bounds": {"x": -2, "y": 2, "w": 8, "h": 4}, "center": {"x": 3, "y": 1, "w": 3, "h": 3},
         "pivot": {"x": 5, "y": 1}}]}"#;
    let atlas = build(&tagged("", slice));
    let layouts = [0, 1, 2, 3, 4].map(|frame| atlas.slice("hand", frame).unwrap().map(|part| *part.layout()));
    let region = |x| Some(PixelRect::new(x, 2, 6, 4));
    assert_eq!(layouts.map(|layout| Some(layout?.region)), [None, region(1), region(2), None, None]);
    assert_eq!(layouts[1].unwrap().pivot, Some(dvec2(0.5, 0.25)));
    assert_eq!(layouts[1].unwrap().borders, Some(Insets { left: 1.0, top: 1.0, right: 2.0, bottom: 0.0 }));
    assert_refused(atlas.slice("hands", 0), &["slice", r#"["hand"]"#]);
}
