use quadrille_assets::{encode_emitter, parse_emitter};
use quadrille_scene::{Color, Emitter, EmitterConfig, Scene, Texture, Tint};

use crate::{assert_refused, gradient};

/// It sets every field. The TypeScript package's tests run it too, and expect the same particles.
const SAVED: &str = include_str!("emitter.json");
const SAVED_RESULT: &str = include_str!("emitter.particles.json");

#[test]
fn an_emitter_survives_saving() {
    let config = parse_emitter(SAVED.as_bytes()).unwrap();
    assert_eq!(config.tint, Tint::Random { min: Color::new(255, 128, 0, 128), max: Color::hex(0x0000ff) });
    assert_eq!(parse_emitter(encode_emitter(&config).as_bytes()).unwrap(), config);
    let keys = |json: &str| serde_json::from_str::<serde_json::Map<_, _>>(json).unwrap().len();
    assert_eq!(keys(SAVED), serde_json::json!(config).as_object().unwrap().len());
    assert_eq!(keys(&encode_emitter(&EmitterConfig { rate: 0.1, ..Default::default() })), 1);
}

/// What users have saved must go on looking as it did.
#[test]
fn a_saved_emitter_bears_the_same_particles_as_ever() {
    let (mut scene, texture) = (Scene::new(), Texture::new(gradient(2, 2)));
    let node = scene.add(Emitter::new([&texture; 2], parse_emitter(SAVED.as_bytes()).unwrap()).unwrap()).id();
    scene.advance(1.0);
    let found: Vec<_> = (scene.node(node).unwrap().emitter().particles().step_by(8))
        .map(|it| {
            [
                it.number as f64,
                it.reel as f64,
                it.position.x,
                it.position.y,
                it.rotation,
                it.scale.x,
                it.scale.y,
                it.alpha,
            ]
        })
        .map(|numbers| numbers.map(|number| (number * 100.0).round() / 100.0))
        .collect();
    assert_eq!(found, serde_json::from_str::<Vec<[f64; 8]>>(SAVED_RESULT).unwrap());
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let saved = format!("\u{feff} {}", SAVED.replace('\n', "\r\n").replace("#ff800080", "#FF800080"));
    assert_eq!(parse_emitter(saved.as_bytes()).unwrap(), parse_emitter(SAVED.as_bytes()).unwrap());
    let typed = parse_emitter(br#"{"seed": 7.0, "rate": null, "zones": null}"#).unwrap();
    assert_eq!(typed, EmitterConfig { seed: Some(7), ..Default::default() });
    assert_eq!(parse_emitter(br##"{"tint": "#f80"}"##).unwrap().tint, Color::hex(0xff8800).into());
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (json, phrases) in [
        ("{\n\"gravity\": 3}", ["`gravity`", "`gravityX`"]),
        ("{\n\"rate\": 3,}", ["trailing comma", "line 2"]),
        ("{\n\"speed\": {\"min\": 3}\n}", ["{min, max", "speed:"]),
        (r#"{"colorEase": "wobbly"}"#, ["no ease", "wobbly"]),
        (r#"{"colors": ["gold"]}"#, ["a colour", "colors[0]"]),
        ("[1]", ["not a valid emitter", "object"]),
    ] {
        assert_refused(parse_emitter(json.as_bytes()), &phrases);
    }
    assert_refused(
        parse_emitter(format!("{{\"x\": {}", "[".repeat(100_000)).as_bytes()),
        &["recursion limit"],
    );
}
