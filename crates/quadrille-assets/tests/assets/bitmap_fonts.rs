use std::path::Path;

use quadrille_assets::{
    BitmapFontData, BitmapFontOptions, BitmapGlyphData, MAX_BITMAP_FONT_BYTES, MAX_BITMAP_FONT_GLYPHS,
    MAX_BITMAP_FONT_KERNINGS, MAX_BITMAP_FONT_PAGES, encode_png, is_bitmap_font, load_bitmap_font_data,
};
use serde_json::json;

use crate::loading::folder_with;
use crate::{assert_refused, gradient};

const TEXT: &str = include_str!("../fixtures/fonts/tiny.fnt");
const XML: &str = include_str!("../fixtures/fonts/tiny.xml");
const JSON: &str = include_str!("../fixtures/fonts/tiny.json");
const ATLAS_GEN: &str = r#"{
    "atlas": {"type": "softmask", "size": 8, "width": 16, "height": 16, "yOrigin": "bottom"},
    "metrics": {"emSize": 1, "lineHeight": 1.25, "ascender": 1, "descender": -0.25},
    "glyphs": [{"unicode": 32, "advance": 0.25}, {"unicode": 65, "advance": 0.75,
        "planeBounds": {"left": 0, "bottom": -0.125, "right": 0.625, "top": 0.75},
        "atlasBounds": {"left": 2.5, "bottom": 0.5, "right": 7.5, "top": 7.5}}],
    "kerning": [{"unicode1": 65, "unicode2": 65, "advance": -0.125}]
}"#;

#[track_caller]
fn parse(file: impl AsRef<[u8]>) -> BitmapFontData {
    assert!(is_bitmap_font(file.as_ref()));
    BitmapFontData::parse(file.as_ref()).unwrap()
}

#[track_caller]
fn refused(file: impl AsRef<[u8]>, phrases: &[&str]) {
    assert_refused(BitmapFontData::parse(file.as_ref()), phrases);
}

fn glyph(font: &BitmapFontData, character: char) -> BitmapGlyphData {
    *font.glyphs.iter().find(|glyph| glyph.character == Some(character)).unwrap()
}

/// The font of the fixtures, with this byte of flags.
fn binary(flags: u8) -> Vec<u8> {
    let shorts = |values: &[i16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let glyph =
        |id: i32, metrics: [i16; 7], page| [&id.to_le_bytes(), &shorts(&metrics)[..], &[page, 15]].concat();
    let blocks = [
        [&shorts(&[-12])[..], &[flags, 0, 100, 0, 1], &[0; 7], b"Caf\xe9 Sans\0"].concat(),
        [shorts(&[14, 11, 16, 16, 2]), vec![0; 5]].concat(),
        "art\\tiny é 0.png\0art\\tiny é 1.png\0".into(),
        [
            glyph(-1, [0, 8, 4, 8, 1, 3, 6], 1),
            glyph(32, [0, 0, 0, 0, 0, 0, 4], 0),
            glyph(34, [8, 0, 3, 2, 1, 2, 5], 0),
            glyph(65, [0, 0, 6, 8, -1, 3, 7], 0),
            glyph(128_512, [4, 6, 12, 10, 0, 1, 13], 1),
        ]
        .concat(),
        shorts(&[65, 0, 34, 0, -2, 34, 0, 65, 0, 1]),
    ];
    let blocks = blocks
        .iter()
        .zip(1..)
        .map(|(body, kind)| [&[kind][..], &(body.len() as u32).to_le_bytes(), body].concat());
    b"BMF\x03".iter().copied().chain(blocks.flatten()).collect()
}

#[test]
fn every_form_gives_the_same_data() {
    let expected = json!({
        "name": "Café Sans", "size": 12.0, "lineHeight": 14.0, "base": 11.0,
        "pages": ["art/tiny é 0.png", "art/tiny é 1.png"],
        "glyphs": [
            {"character": null, "page": 1, "region": [0, 8, 4, 8], "offset": [1.0, 3.0], "advance": 6.0},
            {"character": 32, "page": 0, "region": [0, 0, 0, 0], "offset": [0.0, 0.0], "advance": 4.0},
            {"character": 34, "page": 0, "region": [8, 0, 3, 2], "offset": [1.0, 2.0], "advance": 5.0},
            {"character": 65, "page": 0, "region": [0, 0, 6, 8], "offset": [-1.0, 3.0], "advance": 7.0},
            {"character": 128_512, "page": 1, "region": [4, 6, 12, 10], "offset": [0.0, 1.0], "advance": 13.0},
        ],
        "kernings": [[34, 65, 1.0], [65, 34, -2.0]], "fieldRange": null, "isSmooth": false,
    });
    assert_eq!(serde_json::to_value(parse(TEXT)).unwrap(), expected);
    for file in [XML.into(), JSON.into(), binary(0x40), binary(0x02)] {
        assert_eq!(parse(file), parse(TEXT));
    }
    assert!(parse(binary(0xc0)).is_smooth && parse(binary(0x03)).is_smooth);
}

#[test]
fn json_may_have_the_shape_of_xml() {
    let flat: serde_json::Value = serde_json::from_str(JSON).unwrap();
    let prefixed = |record: &serde_json::Value| {
        record.as_object().unwrap().iter().map(|(key, value)| (format!("_{key}"), value.clone())).collect()
    };
    let gathered = |record: &serde_json::Value| json!({"$": record});
    for shape in [serde_json::Value::clone, prefixed, gathered] {
        let list = |key: &str| flat[key].as_array().unwrap().iter().map(shape).collect::<Vec<_>>();
        let page = |id: usize| shape(&json!({"id": id.to_string(), "file": flat["pages"][id]}));
        let file = json!({"font": {
            "info": shape(&flat["info"]), "common": [shape(&flat["common"])],
            "pages": [{"page": [page(1), page(0)]}],
            "chars": {"_count": "5", "char": list("chars")},
            "kernings": {"kerning": list("kernings")},
        }});
        assert_eq!(parse(file.to_string()), parse(TEXT));
    }
    let mut unkerned = flat;
    unkerned["kernings"] = json!({"_count": "0"});
    assert_eq!(parse(unkerned.to_string()).kernings, []);
}

#[test]
fn files_may_be_saved_as_windows_saves_them() {
    for (clean, backslash) in [(TEXT, "art\\"), (XML, "art\\"), (JSON, "art\\\\")] {
        let text = clean.replace('\n', "\r\n").replace("art/", backslash);
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 5] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(|letter| letter as u8).collect(),
            marked.into(),
            clean.replace('\n', "\r").into(),
        ];
        saved.into_iter().for_each(|file| assert_eq!(parse(file), parse(TEXT)));
    }
}

#[test]
fn generators_may_spell_things_their_own_way() {
    let files = [
        TEXT.replace("charset=\"\" unicode=1", "charset= unicode="),
        TEXT.replace("id=34", "id=34 char=\"").replace(" letter=\"\"\"", ""),
        TEXT.replace("id=65", "id=65 letter=\"\"\" char=\" \" other=\"=\""),
        TEXT.replace(" x=", "\tx = ").replace("width=6", "width=\"6.0\""),
        TEXT.replace("count=2", "count=3").replace("count=5", "count=99"),
        TEXT.replace("id=-1", "id=4294967295"),
        TEXT.replace("page id=1", "page id=7").replace("page=1", "page=7"),
        TEXT.replace("chars ", "char id=65 width=0 height=0 xadvance=1\nchar id=55296\nchars "),
        format!("# Made by a script\n\n{TEXT}metrics ascent=3\n"),
        XML.replace("&quot;", "\"").replace("id=\"65\"", "id='65' a=\"<\" b=\">\" c=\"&\""),
        XML.replace("\"/>\n    <kerning", "\"\n></kerning><kerning").replace("\n", ""),
        JSON.replace("\"xadvance\": 7", "\"xadvance\": \"7\", \"extra\": {\"a\": []}"),
    ];
    for file in files {
        assert_eq!(parse(&file), parse(TEXT), "{file}");
    }
    let first_page = |path: &str| parse(TEXT.replace("art/tiny é 0.png", path)).pages.remove(0);
    assert_eq!(first_page(r#"Jo's "best" & worst.png"#), r#"Jo's "best" & worst.png"#);
    assert_eq!(first_page(r"C:\Users\Jo\tiny.png"), "tiny.png");
}

#[test]
fn offsets_from_the_baseline_are_moved_to_the_top() {
    let font = parse(
        "common lineHeight=44.5 base=39\npage id=0 file=a.png\n\
         char id=72 x=0 y=0 width=36 height=40 xoffset=0 yoffset=-29.75 xadvance=29.5",
    );
    assert_eq!((font.size, font.glyphs[0].offset, font.glyphs[0].advance), (44.5, [-5.0, 4.25], 29.5));
}

#[test]
fn msdf_atlas_gen_is_read_either_way_up() {
    let font = parse(ATLAS_GEN);
    assert_eq!((font.size, font.line_height, font.base), (8.0, 10.0, 8.0));
    let BitmapGlyphData { region, offset, advance, .. } = glyph(&font, 'A');
    assert_eq!((region, offset, advance), ([2, 8, 6, 8], [-0.5, 1.5], 6.0));
    assert_eq!(font.kernings, [(65, 65, -1.0)]);

    let from_top = ATLAS_GEN
        .replace(r#""bottom"}"#, r#""top"}"#)
        .replace(r#""ascender": 1"#, r#""ascender": -1"#)
        .replace(r#"-0.125, "right": 0.625, "top": 0.75"#, r#"0.125, "right": 0.625, "top": -0.75"#)
        .replace(r#"0.5, "right": 7.5, "top": 7.5"#, r#"15.5, "right": 7.5, "top": 8.5"#);
    assert_eq!(parse(from_top), font);
    assert_eq!(
        parse(ATLAS_GEN.replace(r#""softmask""#, r#""mtsdf", "distanceRange": 2"#)).field_range,
        Some(2.0)
    );
    refused(ATLAS_GEN.replace("\"unicode\"", "\"index\""), &["`glyphs[0]`", "charset"]);
}

#[test]
fn other_files_are_told_apart() {
    let others = [
        ("", "it is empty"),
        ("<!DOCTYPE html>\n<html><font>404</font></html>", "an HTML page"),
        ("Not Found", "not BMFont"),
        (include_str!("../fixtures/maps/town.tmx"), "<map>"),
        (include_str!("../fixtures/maps/town.tmj"), "no `common`"),
        (r#"{"frames": {"xadvance": {}, "common": {}}}"#, "no `common`"),
    ];
    for (file, phrase) in others {
        assert!(!is_bitmap_font(file.as_bytes()), "{file}");
        refused(file, &[phrase]);
    }
}

#[test]
fn damage_is_named_and_placed() {
    let before = |file: &'static str, text| &file[..file.find(text).unwrap()];
    refused(before(TEXT, "xadvance=5"), &["line 8", "glyph 34", "`xadvance` is missing"]);
    refused(before(TEXT, "char id=34"), &["ends too soon at line 7", "3 records"]);
    refused(before(TEXT, "chars count"), &["no glyphs"]);
    refused(before(TEXT, "page id"), &["no pages"]);
    refused(before(TEXT, "common"), &["no `common`"]);
    refused(before(XML, "xadvance=\"5"), &["ends too soon at line 13"]);
    refused(before(JSON, "\"info"), &["not well-formed JSON", "line 10"]);
    refused(&binary(0)[..150], &["ends too soon", "block 4"]);
    refused(b"BMF\x02", &["version 3"]);

    refused(TEXT.replace("13 page=1", "13 page=2"), &["glyph 128512", "page 2"]);
    refused(TEXT.replace("width=6", "width=17"), &["glyph 65 ('A')", "outside its page of 16x16"]);
    refused(TEXT.replace("1.png\"", "1.png\"x"), &["line 3", "`file`", "not closed"]);
    refused(TEXT.replace("x=8", "x=-8"), &["line 8", "negative"]);
    refused(TEXT.replace("id=65", "id=1114112"), &["line 6", "not a Unicode character"]);
    refused(TEXT.replace("page id=1", "page id=0"), &["line 4", "two pages"]);
    refused(TEXT.replace("lineHeight=14", "lineHeight=0"), &["line 2", "above zero"]);
    for number in ["NaN", "inf", "1e12", "7,5"] {
        refused(TEXT.replace("xadvance=7", &format!("xadvance={number}")), &["line 6", "`xadvance`"]);
        refused(XML.replace("\"-2\"", &format!("\"{number}\"")), &["line 18", "`amount`"]);
    }
    refused(JSON.replace("\"xadvance\": 5", "\"xadvance\": null"), &["`chars[2]`", "glyph 34"]);
    refused(format!("{TEXT}distanceField fieldType=msdf distanceRange=0"), &["`distanceRange`"]);
    refused(format!("{TEXT}distanceField fieldType=wavy"), &["wavy"]);
}

#[test]
fn limits_are_kept() {
    let with =
        |count: u64, line: fn(u64) -> String| TEXT.to_owned() + &(0..=count).map(line).collect::<String>();
    refused(vec![b' '; MAX_BITMAP_FONT_BYTES as usize + 1], &["bytes", "limit"]);
    refused(with(MAX_BITMAP_FONT_PAGES, |id| format!("page id={}\n", id + 2)), &["pages", "limit"]);
    let glyph = |id| format!("char id={} width=0 height=0 xadvance=1\n", id + 0x10000);
    refused(with(MAX_BITMAP_FONT_GLYPHS, glyph), &["glyphs", "limit"]);
    let kerning = |id| format!("kerning first={id} second=1 amount=1\n");
    refused(with(MAX_BITMAP_FONT_KERNINGS, kerning), &["kerning pairs", "limit"]);
    refused(format!("{TEXT}info {}", "a=b ".repeat(1000)), &["attributes"]);
}

#[test]
fn corruption_never_panics() {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let packed = TEXT.replace("packed=0", "packed=1").replace("chnl=15", "chnl=4");
    let field = format!("{TEXT}distanceField fieldType=sdf");
    for clean in [packed.into(), field.into(), XML.into(), JSON.into(), ATLAS_GEN.into(), binary(0)] {
        for _ in 0..1500 {
            let mut file: Vec<u8> = clean.clone();
            for _ in 0..=below(3) {
                let at = below(file.len());
                match below(8) {
                    0 => file.truncate(at + 1),
                    1 | 2 => file[at] = below(256) as u8,
                    3 | 4 => file[at] = file[below(file.len())],
                    _ => file.insert(at, b"\"'<>/=-.e0199\n "[below(15)]),
                }
            }
            is_bitmap_font(&file);
            if let Ok(mut font) = BitmapFontData::parse(&file) {
                assert!(font.size > 0.0 && font.line_height > 0.0);
                _ = font.prepare(vec![gradient(16, 16); font.pages.len()], &BitmapFontOptions::default());
            }
        }
    }
}

#[test]
fn pages_are_found_beside_the_file() {
    let png = encode_png(&gradient(16, 16)).unwrap();
    let files = [
        ("tiny.fnt", TEXT.as_bytes()),
        ("art/tiny é 0.png", &png),
        ("art/tiny é 1.png", &png),
        ("art/lonely.fnt", XML.as_bytes()),
        ("mask.v2.json", ATLAS_GEN.as_bytes()),
        ("mask.v2.png", &png),
    ];
    let folder = folder_with("fonts", &files);
    let load = |name| load_bitmap_font_data(folder.join(name), &BitmapFontOptions::default());
    assert_eq!(load("tiny.fnt").unwrap().1, vec![gradient(16, 16); 2]);
    assert_eq!(load("mask.v2.json").unwrap().1.len(), 1);
    assert_refused(load("art/lonely.fnt"), &["lonely.fnt", "tiny é 0.png"]);
}

#[test]
fn real_fonts_load() {
    let Some(corpus) = std::env::var_os("QUADRILLE_CORPUS") else {
        return eprintln!("skipped: QUADRILLE_CORPUS is not set");
    };
    let fonts = [
        ("bmfont-rs/anton_latin.fnt", (97, 3, 1, None)),
        ("melonjs/PressStart2P.fnt", (95, 0, 1, None)),
        ("cyotek/marediv.fnt", (257, 66, 2, None)),
        ("pixijs/sdf.fnt", (95, 1032, 1, Some(8.0))),
        ("pixijs/Roboto-Regular.fnt", (95, 434, 5, Some(4.0))),
        ("korge/SaniTrixieSans.json", (95, 0, 1, Some(4.0))),
        ("three-bmfont-text/Roboto-msdf.json", (95, 396, 1, Some(3.0))),
    ];
    for (file, expected) in fonts {
        let path = Path::new(&corpus).join("fonts").join(file);
        let (font, pages) = load_bitmap_font_data(path, &BitmapFontOptions::default()).unwrap();
        assert_eq!(
            (font.glyphs.len(), font.kernings.len(), pages.len(), font.field_range),
            expected,
            "{file}"
        );

        let BitmapGlyphData { page, region: [left, top, width, height], offset, .. } = glyph(&font, 'H');
        let is_ink = |x, y| {
            let [r, g, b, a] = pages[page as usize].pixel(left + x, top + y).unwrap().to_bytes();
            let mut colors = [r, g, b];
            colors.sort_unstable();
            assert!(
                if font.field_range.is_some() { a == 255 } else { a == 0 || colors == [255; 3] },
                "{file}"
            );
            colors[1].min(a) > 127
        };
        let ink: Vec<_> = (0..height).map(|y| (0..width).filter(|&x| is_ink(x, y)).count() as u32).collect();
        let share = ink.iter().sum::<u32>() as f32 / (width * height) as f32;
        assert!((0.1..0.9).contains(&share), "{file}: {share} of H is ink");
        // This font's `base` counts its descenders.
        let base = font.base - if font.name == "PressStart2P" { 3.0 } else { 0.0 };
        let foot = offset[1] + ink.iter().rposition(|&count| count > 0).unwrap() as f32 + 1.0;
        assert!((foot - base).abs() < 1.0, "{file}: H stands at {foot}, not {base}");
    }
}
