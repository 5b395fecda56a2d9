//! Makes a filter's WGSL of a user's.

use naga::{Module, TypeInner, VectorSize};

use super::tokens::{Edited, OWN, Tokens};
use super::uniforms::Flattener;
use super::{Fault, Part, UserShader};
use crate::FilterShader;
use crate::filter::PRELUDE;

const USERS_PRELUDE: &str = include_str!("prelude.wgsl");

/// What a user writes, and what takes its place.
const STAND_INS: [(&str, &str); 6] = [
    ("textureSample", "texture_sample"),
    ("textureSampleLevel", "texture_sample_level"),
    ("textureDimensions", "texture_dimensions"),
    ("sampler", "UnusedSampler"),
    ("override", "const"),
    // A pixel that was really discarded would keep whatever its texture held before.
    ("discard", "is_discarded = true"),
];

/// A variable, and the name that it is set by.
pub(super) type Label = (String, String);

/// The variables that `labels` names are uniforms too.
pub(super) fn translate(source: &str, name: &str, labels: &[Label]) -> Result<UserShader, Fault> {
    let mut tokens = Tokens::new(source, true);
    let variables = make_uniforms_private(&mut tokens)?;
    set_names_apart(&mut tokens);
    // With the preludes first, an unfinished function ends with the user's text.
    let checked = tokens.edited(&format!("{PRELUDE}{USERS_PRELUDE}"), "");
    let module = naga::front::wgsl::parse_str(&checked.text).map_err(|error| {
        let labels = error.labels().map(|(_, label)| label).filter(|label| !error.message().contains(label));
        let message = [error.message()].into_iter().chain(labels).chain(error.notes()).collect::<Vec<_>>();
        checked.fault(error.labels().map(|(span, _)| span), message.join("; "))
    })?;
    checked.validate(&module)?;

    let mut flattener = Flattener::new(&module);
    for (handle, variable) in module.global_variables.iter() {
        let path = variable.name.as_deref().unwrap_or_default();
        let Some(own) = path.strip_prefix(OWN) else { continue };
        let kind = &module.types[variable.ty];
        let is_block = kind.name.as_ref().is_some_and(|name| name.starts_with(OWN))
            && matches!(kind.inner, TypeInner::Struct { .. });
        let label = match labels.iter().find(|(variable, _)| variable == own) {
            Some((_, label)) => label,
            None if !variables.contains(&own) => continue,
            None if is_block => "",
            None => own,
        };
        let span = module.global_variables.get_span(handle);
        flattener.add(label, path, variable.ty).map_err(|message| checked.fault([span], message))?;
    }

    let call = |hook| call_of(hook, &module, &checked);
    let (shade, warp, vertex) = (call("shade")?, call("warp")?, call("vertex")?);
    if [&shade, &warp, &vertex].iter().all(|call| call.is_none()) {
        return Err(Fault::general(
            "a shader needs `fn shade(color: vec4f, point: vec2f) -> vec4f`, a `warp` or a `vertex`",
        ));
    }
    let common = tokens.edited(USERS_PRELUDE, &flattener.declaration()).text;
    let part = |name: String, hooks: String| {
        let mut shader = FilterShader::from_wgsl(&format!("{common}{hooks}"), &name)?;
        // A filter runs under its switch, which a browser cannot tell is the same for neighbouring pixels.
        shader.texts.wgsl = format!("\n{}", shader.texts.wgsl)
            .replace("\nfn ", "\n@diagnostic(off,derivative_uniformity) fn ");
        crate::Result::Ok(Part { name, shader })
    };
    let copies = &flattener.copies;
    let pixels = part(name.into(), pixel_hooks(shade, warp, copies)).map_err(Fault::general)?;
    let corners = vertex.map(|call| {
        part(format!("{name}v"), format!("fn warp(point: vec2f) -> vec2f {{ {copies} return {call}; }}"))
            .map_err(|error| Fault::general(format!("`vertex` is translated as a `warp`, and {error}")))
    });
    if let Some(Ok(corners)) = &corners
        && ["dpdx", "dpdy", "fwidth"].iter().any(|name| corners.shader.texts.wgsl.contains(name))
    {
        return Err(Fault::general("`vertex` cannot take derivatives"));
    }
    Ok(UserShader { pixels, corners: corners.transpose()?, uniforms: flattener.uniforms })
}

/// Beyond its reach a shader moves nothing, and leaves clear what is clear.
fn pixel_hooks(shade: Option<String>, warp: Option<String>, copies: &str) -> String {
    let shade = shade.or_else(|| warp.is_none().then(|| "color".into())).map(|call| {
        format!(
            "fn shade(color: vec4f, point: vec2f) -> vec4f {{
                {copies} is_discarded = false;
                let result = {call};
                let is_kept = !is_discarded && (is_within_reach(point) || any(color > vec4f(0.0)));
                return select(vec4f(0.0), result, is_kept);
            }}"
        )
    });
    let warp = warp.map(|call| {
        format!("fn warp(point: vec2f) -> vec2f {{ {copies} return select(point, {call}, is_within_reach(point)); }}")
    });
    shade.into_iter().chain(warp).collect()
}

/// A call of the user's function of this name, if there is one. It may leave out arguments that it has no use for.
fn call_of(hook: &str, module: &Module, checked: &Edited<'_>) -> Result<Option<String>, Fault> {
    let name = format!("{OWN}{hook}");
    let Some((handle, function)) = module.functions.iter().find(|(_, it)| it.name.as_ref() == Some(&name))
    else {
        return Ok(None);
    };
    let role = |kind| match module.types[kind].inner {
        TypeInner::Vector { size: VectorSize::Bi, scalar: naga::Scalar::F32 } => Some("point"),
        TypeInner::Vector { size: VectorSize::Quad, scalar: naga::Scalar::F32 } if hook == "shade" => {
            Some("color")
        }
        _ => None,
    };
    let (result, signature) = match hook {
        "shade" => ("color", "(color: vec4f, point: vec2f) -> vec4f"),
        _ => ("point", "(point: vec2f) -> vec2f"),
    };
    let arguments: Option<Vec<_>> = function.arguments.iter().map(|argument| role(argument.ty)).collect();
    match arguments.filter(|_| function.result.as_ref().and_then(|it| role(it.ty)) == Some(result)) {
        Some(arguments) => Ok(Some(format!("{name}({})", arguments.join(", ")))),
        None => {
            Err(checked
                .fault([module.functions.get_span(handle)], format!("expected `fn {hook}{signature}`")))
        }
    }
}

/// Returns their names.
fn make_uniforms_private<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<&'a str>, Fault> {
    let mut names = Vec::new();
    for index in 0..tokens.all.len() {
        match (tokens.text(index), tokens.text(index + 1)) {
            _ if tokens.all[index].depth > 0 => {}
            ("@", "group" | "binding") => tokens.remove(index..tokens.next(index, ")") + 1),
            ("@", "fragment" | "vertex" | "compute") => {
                let message =
                    "a shader has no entry point; write `fn shade(color: vec4f, point: vec2f) -> vec4f`";
                return Err(tokens.fault(index, message));
            }
            ("var", "<")
                if tokens.text(index + 2) == "uniform"
                    || tokens.are(index + 2, &["private", ">", "params"]) =>
            {
                tokens.replace(index + 2, "private");
                names.push(tokens.text(index + 4));
            }
            ("var", "<") if tokens.text(index + 2) != "private" => {
                return Err(
                    tokens.fault(index + 1, "a shader's variables can only be `uniform` or `private`")
                );
            }
            ("var", name) if name != "<" => {
                tokens.replace(index, "var<private>");
                names.push(name);
            }
            _ => {}
        }
    }
    Ok(names)
}

/// Prefixes all that the user declares outside functions, and puts stand-ins where they belong.
fn set_names_apart(tokens: &mut Tokens<'_>) {
    let declared: std::collections::HashSet<_> = (0..tokens.all.len())
        .filter(|&index| tokens.all[index].depth == 0)
        .filter_map(|index| match tokens.text(index) {
            "var" if tokens.text(index + 1) == "<" => tokens.all.get(index + 4),
            "alias" | "const" | "fn" | "override" | "struct" | "var" => tokens.all.get(index + 1),
            _ => None,
        })
        .filter(|token| token.is_name())
        .map(|token| token.text)
        .collect();
    let mut is_in_struct = false;
    for index in 0..tokens.all.len() {
        let text = tokens.text(index);
        is_in_struct = text == "struct" || is_in_struct && text != "}";
        let is_member = tokens.before(index) == "." || is_in_struct && tokens.text(index + 1) == ":";
        if is_member || tokens.before(index) == "@" || tokens.is_edited(index) {
            continue;
        }
        if declared.contains(text) {
            tokens.replace(index, format!("{OWN}{text}"));
        } else if tokens.are(index, &["texture_2d", "<", "f32", ">"]) {
            tokens.remove(index..index + 4);
            tokens.replace(index, "Picture");
        } else if let Some((_, stand_in)) = STAND_INS.iter().find(|(written, _)| *written == text) {
            tokens.replace(index, *stand_in);
        }
    }
}
