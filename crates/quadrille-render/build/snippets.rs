//! Translates each filter and blend mode into functions whose names no other shares, so that a run of them can be
//! joined as text.

use quadrille_shaders::{Facts, Reads, Texts, declarations, parse};

use crate::{Result, compose};

/// Each is a file in `shaders/filters`.
const FILTERS: &[&str] = &[
    "backdrop_blend",
    "backdrop_blur",
    "barrel",
    "blend",
    "clip",
    "color_grade",
    "color_matrix",
    "drop_shadow",
    "fxaa",
    "glow",
    "mask",
    "tilt_shift",
    "vignette",
];

/// Each is a function in `shaders/filters/modes.wesl`.
const MODES: &str = "normal multiply screen overlay darken lighten color_dodge color_burn hard_light soft_light \
    difference exclusion hue saturation color luminosity divide subtract negation linear_burn linear_dodge \
    linear_light vivid_light pin_light hard_mix";

/// The code that `src/effects/join.rs` includes: a constant for each snippet, and the table that those index.
pub fn generate() -> Result<String> {
    let mut snippets = Vec::new();
    for name in FILTERS {
        snippets.push((name.to_string(), filter(name).map_err(|error| format!("{name}: {error}"))?));
    }
    let modes = compose("filters::modes", &[])?;
    for name in MODES.split_whitespace() {
        snippets.push((format!("mode_{name}"), mode(name, &modes)?));
    }
    let ids = (0..)
        .zip(&snippets)
        .map(|(id, (name, _))| format!("pub const {}: Self = Self({id});", name.to_uppercase()));
    let table: Vec<_> =
        snippets.iter().map(|(name, (facts, texts))| facts.to_rust(name, texts, true)).collect();
    Ok(format!(
        "impl SnippetId {{ {} }} static SNIPPETS: [Snippet; {}] = [{}];",
        ids.collect::<String>(),
        table.len(),
        table.join(",")
    ))
}

fn filter(name: &str) -> Result<(Facts, Texts)> {
    let wgsl = compose(&format!("filters::{name}"), &[])?;
    let module = parse(&wgsl)?;
    let named =
        |wanted| module.functions.iter().map(|(_, it)| it).find(|it| it.name.as_deref() == Some(wanted));
    let function = named("shade").or(named("warp")).ok_or("it has neither `shade` nor `warp`")?;
    let arguments: Vec<_> =
        function.arguments.iter().map(|it| it.name.as_deref().unwrap_or_default()).collect();
    let zeros: Vec<_> =
        arguments.iter().map(|&it| if it == "point" { "vec2f(0.0)" } else { "vec4f(0.0)" }).collect();
    let (reads, call) = match (named("warp"), named("read_source")) {
        (Some(_), _) => (Reads::Displaced, format!("warp({}).xyxy", zeros.join(","))),
        (None, Some(_)) => (Reads::Around, format!("shade({})", zeros.join(","))),
        (None, None) => (Reads::Own, format!("shade({})", zeros.join(","))),
    };
    let uses_other = named("read_other").is_some();
    let facts = Facts {
        reads,
        shades: reads != Reads::Displaced,
        commutes: reads != Reads::Around && !uses_other,
        uses_point: arguments.contains(&"point"),
        uses_other,
        looks_up: false,
        parameters: arguments.iter().filter(|it| !["color", "point"].contains(it)).count(),
    };
    Ok((facts, Texts::new(&wgsl, &call, &format!("{name}_"), None)?.minified()))
}

fn mode(name: &str, modes: &str) -> Result<(Facts, Texts)> {
    let wgsl =
        format!("{modes} fn blend_mode(base: vec3f, top: vec3f) -> vec3f {{ return {name}(base, top); }}");
    let texts = Texts::new(&wgsl, "blend_mode(vec3f(0.0), vec3f(0.0)).xyzz", "mode_", Some("blend_mode"))?;
    Ok((Facts { reads: Reads::Mode, ..Facts::default() }, texts.minified()))
}

/// Leaves a dollar sign in place of a shader's `chain` and its `corner_chain`, if it has them.
pub fn open_hole(text: &str) -> String {
    let is_chain = |item: &str| {
        ["fn chain(", "void chain(", "fn corner_chain(", "void corner_chain("]
            .iter()
            .any(|head| item.starts_with(head))
    };
    declarations(text).map(|item| if is_chain(&item) { "$\n".into() } else { item }).collect()
}
