//! Translates each filter and blend mode into functions whose names no other shares, so that a run of them can be
//! joined as text.

use naga::compact::{KeepUnused, compact};
use naga::{Module, ShaderStage};

use crate::minify::{inline_temporaries, shorten_locals, squeeze};
use crate::{Result, compose, parse, to_glsl, validate};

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

/// What `shaders/filters/host.wesl` stands in for.
const HOST: [&str; 3] = ["read_source", "read_other", "blend_mode"];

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
    let ids = (1..)
        .zip(&snippets)
        .map(|(id, (name, _))| format!("pub const {}: Self = Self({id});", name.to_uppercase()));
    let table: Vec<_> =
        snippets.iter().map(|(name, fields)| format!("Snippet {{ name: {name:?}, {fields} }}")).collect();
    Ok(format!(
        "impl SnippetId {{ {} }} static SNIPPETS: [Snippet; {}] = [{}];",
        ids.collect::<String>(),
        table.len(),
        table.join(",")
    ))
}

fn filter(name: &str) -> Result<String> {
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
        (Some(_), _) => ("Displaced", format!("warp({}).xyxy", zeros.join(","))),
        (None, Some(_)) => ("Around", format!("shade({})", zeros.join(","))),
        (None, None) => ("Own", format!("shade({})", zeros.join(","))),
    };
    Ok(format!(
        "reads: Reads::{reads}, uses_point: {}, uses_other: {}, parameters: {}, {}",
        arguments.contains(&"point"),
        named("read_other").is_some(),
        arguments.iter().filter(|it| !["color", "point"].contains(it)).count(),
        texts(&wgsl, &call, &format!("{name}_"), None)?,
    ))
}

fn mode(name: &str, modes: &str) -> Result<String> {
    let wgsl =
        format!("{modes} fn blend_mode(base: vec3f, top: vec3f) -> vec3f {{ return {name}(base, top); }}");
    let texts = texts(&wgsl, "blend_mode(vec3f(0.0), vec3f(0.0)).xyzz", "mode_", Some("blend_mode"))?;
    Ok(format!("reads: Reads::Mode, uses_point: false, uses_other: false, parameters: 0, {texts}"))
}

/// The declarations that `call` needs, in both languages. Of the host's, only the one it `provides` is among them.
fn texts(wgsl: &str, call: &str, prefix: &str, provides: Option<&str>) -> Result<String> {
    let wgsl = format!("{wgsl} @fragment fn fragment() -> @location(0) vec4f {{ return {call}; }}");
    let mut module = parse(&wgsl)?;
    compact(&mut module, KeepUnused::No);
    add_prefix(&mut module, prefix);
    let own = |text: &str| -> String {
        let is_own = |head: &str| match HOST.iter().find(|name| head.contains(&format!(" {name}("))) {
            Some(&name) => provides == Some(name),
            None => head.contains(&format!(" {prefix}")),
        };
        declarations(text).filter(|item| item.lines().next().is_some_and(is_own)).collect()
    };
    let flags = naga::back::wgsl::WriterFlags::empty();
    let renamed = naga::back::wgsl::write_string(&module, &validate(&module, &wgsl)?, flags)?;
    Ok(format!(
        "#[cfg(feature = \"wgsl\")] wgsl: {:?}, #[cfg(feature = \"glsl\")] glsl: {:?}",
        squeeze(&own(&renamed)),
        squeeze(&shorten_locals(&inline_temporaries(&own(&to_glsl(&module, ShaderStage::Fragment, &wgsl)?)))),
    ))
}

fn add_prefix(module: &mut Module, prefix: &str) {
    let functions = module.functions.iter_mut().map(|(_, function)| &mut function.name);
    for name in functions.chain(module.constants.iter_mut().map(|(_, constant)| &mut constant.name)).flatten()
    {
        if !HOST.contains(&name.as_str()) {
            name.insert_str(0, prefix);
        }
    }
}

/// Generated code, cut into its declarations.
pub fn declarations(text: &str) -> impl Iterator<Item = String> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    std::iter::from_fn(move || {
        let mut item = format!("{}\n", lines.next()?);
        while item.matches('{').count() > item.matches('}').count() {
            item += &format!("{}\n", lines.next()?);
        }
        Some(item)
    })
}

/// Leaves a dollar sign in place of a shader's `chain`, if it has one.
pub fn open_hole(text: &str) -> String {
    let is_chain = |item: &str| item.starts_with("fn chain(") || item.starts_with("void chain(");
    declarations(text).map(|item| if is_chain(&item) { "$\n".into() } else { item }).collect()
}
