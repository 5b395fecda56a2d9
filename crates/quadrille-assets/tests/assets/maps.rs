use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use quadrille_assets::*;
use quadrille_scene::{Color, Container, Property, Rect, Scene, Tile, dvec2, uvec2};

use crate::assert_refused;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps").join(name)
}

/// Reads a fixture after passing each of its files through `edit`. Only `sheet.png` exists.
fn read_edited(name: &str, edit: impl Fn(String) -> String) -> quadrille_assets::Result<MapData> {
    let mut reader = MapReader::new(name, None);
    while let Some(path) = reader.wanted().pop() {
        let text = fs::read_to_string(fixture(&path)).map(&edit).map_err(|_| "it is not there".to_owned());
        reader.provide(&path, text.as_ref().map(String::as_bytes).map_err(Clone::clone))?;
    }
    let mut data = reader.finish()?;
    let size = |image: &MapImage| match image {
        MapImage::File { path, .. } if path != "sets/sheet.png" => Err("it is not there".into()),
        _ => Ok(uvec2(11, 11)),
    };
    data.resolve(&data.images.iter().map(size).collect::<Vec<_>>())?;
    Ok(data)
}

fn town_with(from: &str, to: &str) -> quadrille_assets::Result<MapData> {
    read_edited("town.tmx", |text| text.replace(from, to))
}

const CSV_DATA: &str = "<data encoding=\"csv\">\n1,2,0,\n2147483651,4,1\n</data>";

fn packed(compression: &str, bytes: &[u8]) -> String {
    let packed = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.into(),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}

#[test]
fn a_tiled_map_gives_its_layers_objects_and_properties() {
    let map = Map::load(fixture("town.tmx")).unwrap();
    assert_eq!(map.bounds, Rect::new(-2.0, 0.0, 14.0, 11.0));
    let level = &map.levels[0];
    assert_eq!(level.background, Some(Color::new(0x10, 0x20, 0x30, 0x80)));
    assert_eq!(level.properties["notes"].as_text(), Some("Fish & chips\nby the quay"));
    assert_eq!(level.properties["boss"], Property::Group([("health".into(), 12.into())].into()));

    let [crate_, fence] = &map.objects().collect::<Vec<_>>()[..] else { panic!("there are two objects") };
    assert_eq!((&*crate_.name, &*crate_.class, crate_.size), ("crate", "Wall", dvec2(8.0, 4.0)));
    let inherited = [("paint", Color::hex(0x00ff00).into()), ("solid", true.into()), ("weight", 2.5.into())];
    assert_eq!(crate_.properties, inherited.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(fence.shape, ObjectShape::Polyline { points: vec![dvec2(0.0, 0.0), dvec2(3.0, -1.5)] });
    assert_eq!(map.tile_details(0, 2).unwrap().shapes[0].size, dvec2(2.0, 4.0));

    let mut scene = Scene::new();
    let nodes = map.add_to(&mut scene).unwrap();
    let ground = scene.node(nodes.tiles(&scene, "Ground").unwrap()).unwrap();
    assert_eq!(ground.cells().get((0, 1)), Tile(3).flipped(true, false));
    assert_eq!(ground.cells().property((1, 0), "solid"), Some(&true.into()));
    assert_eq!(
        (ground.alpha(), ground.scroll_factor(), ground.position()),
        (0.5, dvec2(0.25, 1.0), dvec2(-7.5, 3.0))
    );
    let sprite = scene.node(nodes.sprite("7").unwrap()).unwrap();
    assert_eq!((sprite.bounds(), sprite.animation().is_some()), (Some(Rect::new(0.0, 6.0, 8.0, 4.0)), true));
    let sky = scene.node(nodes.tiles(&scene, "Sky").unwrap()).unwrap();
    assert_eq!(
        (sky.cells().wraps(), sky.cells().grid().cell, sky.is_visible()),
        ([true, false], dvec2(11.0, 11.0), false)
    );
    assert_refused(nodes.layer("Grond"), &["no layer named \"Grond\"", "[\"Ground\""]);

    let among = nodes.sort_among(&mut scene, "Ground").unwrap();
    assert_eq!(
        scene.node(among).unwrap().parent(),
        scene.cast::<Container>(nodes.layer("World").unwrap()).ok()
    );
}

#[test]
fn json_says_the_same_as_xml() {
    let [xml, json] = ["town.tmx", "town.tmj"].map(|name| read_edited(name, |text| text).unwrap());
    assert_eq!(
        (&xml.levels[0].layers, &xml.levels[0].properties),
        (&json.levels[0].layers, &json.levels[0].properties)
    );
    assert_eq!(MapData { levels: Vec::new(), ..xml }, MapData { levels: Vec::new(), ..json });
}

/// The sizes are those of Tiled 1.8's exports.
#[test]
fn hexagonal_maps_are_measured_as_tiled_rounds_them() {
    for (axis, side, size) in
        [("y", 6, dvec2(49.0, 21.0)), ("y", 5, dvec2(49.0, 19.0)), ("x", 7, dvec2(33.0, 30.0))]
    {
        let text = format!(
            r#"<map orientation="hexagonal" width="3" height="2" tilewidth="15" tileheight="12"
            staggeraxis="{axis}" hexsidelength="{side}"/>"#
        );
        assert_eq!(read_edited("town.tmx", |_| text.clone()).unwrap().bounds.size(), size, "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let (clean, gids) = (town_with("", "").unwrap(), [1u32, 2, 0, 2147483651, 4, 1]);
    let elements = format!(
        "<data>{}</data>",
        gids.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid=\"{gid}\"/>") }).concat()
    );
    let encodings = ["", "zlib", "gzip", "zstd"]
        .map(|compression| packed(compression, gids.map(u32::to_le_bytes).as_flattened()));
    for data in encodings.iter().chain([&elements]) {
        assert_eq!(town_with(CSV_DATA, data).unwrap(), clean, "{data}");
    }
}

#[test]
fn files_as_windows_and_other_tools_save_them_read_the_same() {
    for name in ["town.tmx", "town.tmj", "cave.ldtk"] {
        let saved = |text: String| {
            let text = text.replace('\n', "\r\n").replace("\"width\": 3", "\"width\": \"3\"");
            format!(
                "\u{feff}{}",
                text.replace("sets/", if name == "town.tmx" { ".\\sets\\" } else { "x/..\\\\sets\\\\" })
            )
        };
        assert_eq!(read_edited(name, saved).unwrap(), read_edited(name, |text| text).unwrap(), "{name}");
    }
}

#[test]
fn errors_name_the_file_the_layer_and_the_place() {
    assert_refused(
        town_with("2147483651,4", "3,9"),
        &["layer \"World\": layer \"Ground\": cell (1, 1)", "tile id 9 is unknown"],
    );
    assert_refused(
        town_with("\"sheet.png", "\"gone.png"),
        &["layer \"Ground\": cell (0, 0)", "sets/gone.png: it is not there"],
    );
    assert_refused(
        town_with("gid=\"2\"", "gid=\"55\""),
        &["layer \"Things\": object 7 at (4, 8)", "tile id 55"],
    );
    assert_refused(
        town_with("=\"ground.tsx", "=\"lost.tsx"),
        &["sets/lost.tsx, which sets/crate.tx needs: it is not there"],
    );
    assert_refused(town_with(",4,1", ",4"), &["layer \"Ground\"", "ends at cell (2, 1)"]);
    assert_refused(town_with(",4,1", ",four,1"), &["cell (1, 1)", "\"four\""]);
    assert_refused(town_with("</group>", ""), &["not well-formed XML at line"]);
    assert_refused(town_with("\"orthogonal", "\"oblique"), &["\"oblique\"", "orthogonal, isometric"]);
    assert_refused(
        town_with("opacity=", "mode=\"dissolve\" opacity="),
        &["layer \"Ground\"", "\"dissolve\""],
    );
    assert_refused(Map::load(fixture("sets/ground.tsx")), &["ground.tsx: it is a Tiled tileset"]);
    assert_refused(Map::load(fixture("sets/sheet.png")), &["sheet.png: it is not UTF-8"]);
}

#[test]
#[cfg(feature = "effects")]
fn a_layer_may_have_any_of_tiled_s_blend_modes() {
    let map = town_with("opacity=", "mode=\"color-dodge\" opacity=").unwrap();
    assert!(format!("{:?}", map.levels).contains("blend_mode: Some(ColorDodge)"));
}

#[test]
fn an_unused_tileset_may_lack_its_image() {
    let unused = "<tileset firstgid=\"90\" name=\"Old\" tilewidth=\"4\" tileheight=\"4\"><image source=\"old.png\"/></tileset>\
        <tileset firstgid=\"99\" source=\":/automap-tiles.tsx\"/><group id";
    assert_eq!(town_with("<group id", unused).unwrap().warnings, ["the image old.png: it is not there"]);
}

#[test]
fn absurd_sizes_and_endless_data_are_refused() {
    assert_refused(
        town_with("width=\"3\" height=\"2\"", "width=\"2000000\" height=\"2000000\""),
        &["2000000x2000000 cells", "limit"],
    );
    assert_refused(
        town_with("height=\"2\" opacity", "height=\"4000000000\" opacity"),
        &["layer \"Ground\"", "limit"],
    );
    assert_refused(
        town_with("tilewidth=\"4\" tileheight=\"4\" inf", "tilewidth=\"0\" tileheight=\"4\" inf"),
        &["tile size"],
    );
    let far =
        "<data encoding=\"csv\"><chunk x=\"2147483647\" y=\"0\" width=\"1\" height=\"1\">1</chunk></data>";
    assert_refused(town_with(CSV_DATA, far), &["further than"]);
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(
            town_with(CSV_DATA, &packed(compression, &vec![0; 1 << 20])),
            &["more than 3x2 cells"],
        );
    }
    assert_refused(town_with("<group id", &"<group>".repeat(100_000)), &["nested more than 128"]);
    assert_refused(
        read_edited("town.tmj", |text| {
            text.replace("\"layers\": ", &format!("\"layers\": {}", "[".repeat(100_000)))
        }),
        &["recursion"],
    );
    assert_refused(
        read_edited("cave.ldtk", |text| text.replace("\"pxWid\": 11", "\"pxWid\": 4000000000")),
        &["more than"],
    );
}

#[test]
fn damage_anywhere_gives_a_map_or_an_error() {
    for name in ["town.tmx", "town.tmj", "cave.ldtk"] {
        let mut refused = 0;
        for (place, number) in (0..120).flat_map(|place| {
            ["0", "-1", "0.5", "70000", "4294967295", "1e300"].map(|number| (place, number))
        }) {
            let damage = |mut text: String| {
                let starts = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at);
                if let Some(at) = starts.collect::<Vec<_>>().get(place) {
                    text.replace_range(*at..=*at, number);
                }
                text
            };
            refused += usize::from(read_edited(name, damage).is_err());
        }
        assert!(refused > 20, "{name} was refused only {refused} times");
    }
}

#[test]
fn a_world_places_maps_by_list_and_by_pattern() {
    let map = Map::load(fixture("region.world")).unwrap();
    let places: Vec<_> = map.levels.iter().map(|level| (level.name.as_str(), level.position)).collect();
    assert_eq!(places, [("town.tmj", dvec2(-12.0, 0.0)), ("plot_-1_2.tmx", dvec2(92.0, 8.0))]);
    assert_eq!(map.bounds, Rect::new(-12.0, 0.0, 112.0, 12.0));
    assert_refused(read_edited("region.world", |text| text), &["pattern", "names of the files"]);
}

#[test]
fn an_ldtk_project_gives_stacks_values_and_entities() {
    let (map, mut scene) = (Map::load(fixture("cave.ldtk")).unwrap(), Scene::new());
    assert_eq!(
        map.layers().map(|layer| layer.name.as_str()).collect::<Vec<_>>(),
        ["Walls.values", "Walls", "Grass", "Actors"]
    );
    assert_eq!((&*map.levels[1].class, map.levels[1].position), ("Deep", dvec2(40.0, 0.0)));
    let nodes = map.add_to(&mut scene).unwrap();
    let tiles = |name| scene.node(nodes.tiles(&scene, name).unwrap()).unwrap();
    assert_eq!(
        (tiles("Walls.values").cells().get((1, 0)), tiles("Walls.values").is_visible()),
        (Tile(7), false)
    );
    assert_eq!(tiles("Walls.values").cells().property((1, 0), "identifier"), Some(&"rock".into()));
    assert_eq!(tiles("Walls").cells().get((1, 0)), Tile(1).flipped(true, false));
    assert_eq!(tiles("Walls").cells().property((0, 0), "Wet"), Some(&true.into()));

    let layers = &map.levels[0].layers;
    assert_eq!(layers[1].tiles[1].colors, [((1, 0).into(), Color::WHITE.with_alpha(0.5))]);
    assert_eq!((layers[2].tiles.len(), layers[2].sprites[0].position), (0, dvec2(1.0, 0.0)));
    assert_eq!(layers[3].objects[0].properties["speed"], Property::Float(2.0));
    assert_eq!(
        scene.node(nodes.sprite("h1").unwrap()).unwrap().bounds(),
        Some(Rect::new(3.0, 2.0, 2.0, 2.0))
    );
}

#[test]
fn csv_is_read_as_tiled_and_spreadsheets_write_it() {
    let clean = [[Tile(1), Tile::EMPTY], [Tile(6).flipped(true, false), Tile(3)]];
    for text in [
        "0,-1\n-2147483643,2\n",
        "\u{feff}0;-1\r\n2147483653;2",
        "0.0,-1.000e+00\n2147483653.0,2.000e+00",
        "0, -1,\n\n-2147483643, 2,\n",
        "\"0\"\t\"\"\r2147483653\t2",
    ] {
        assert_eq!(parse_csv(text.as_bytes()).unwrap(), clean, "{text:?}");
    }
    assert_eq!(parse_csv(b"0,\n2147483653,2").unwrap(), clean);
    assert_refused(parse_csv(b"1,2\n3\n"), &["line 1 has 2 tiles"]);
    assert_refused(parse_csv(b"1,2.5"), &["column 2", "2.5"]);
    assert_refused(parse_csv(b"1,2\n3,wall\n"), &["line 2, column 2", "wall"]);
}
