//! Makes *snippets*: functions whose names no other snippet shares, so that a run of them can be joined as text.

use naga::compact::{KeepUnused, compact};
use naga::{Module, ShaderStage};

use crate::Result;
use crate::languages::{parse, to_glsl, validate};
use crate::minify::{inline_temporaries, shorten_locals, squeeze};

/// The functions that the shader around a snippet has. In the snippet's source they are stand-ins.
const HOST: [&str; 5] = ["read_source", "read_other", "blend_mode", "look_up", "other_texels"];

/// The twin of `quadrille_scene::shading::Reads`. A build script that used that would be rebuilt with the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "its twin explains it")]
pub enum Reads {
    #[default]
    Own,
    Displaced,
    Around,
    Mode,
}

/// What `quadrille_scene::shading::Snippet` says of a snippet, apart from its name and text.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "`Snippet` explains the fields")]
pub struct Facts {
    pub reads: Reads,
    pub shades: bool,
    pub commutes: bool,
    pub uses_point: bool,
    pub uses_other: bool,
    pub looks_up: bool,
    pub parameters: usize,
}

impl Facts {
    /// A Rust expression of type `Snippet`. With `by_feature`, a language is left out unless its feature is on.
    pub fn to_rust(&self, name: &str, texts: &Texts, by_feature: bool) -> String {
        let Self { reads, shades, commutes, uses_point, uses_other, looks_up, parameters } = self;
        let [wgsl, glsl] =
            [("wgsl", &texts.wgsl), ("glsl", &texts.glsl)].map(|(language, text)| match by_feature {
                true => format!("if cfg!(feature = {language:?}) {{ {text:?} }} else {{ \"\" }}"),
                false => format!("{text:?}"),
            });
        format!(
            "Snippet {{ name: {name:?}, reads: Reads::{reads:?}, shades: {shades}, commutes: {commutes}, \
            uses_point: {uses_point}, uses_other: {uses_other}, looks_up: {looks_up}, parameters: {parameters}, \
            wgsl: {wgsl}, glsl: {glsl} }}"
        )
    }
}

/// A snippet's declarations, in both languages.
#[derive(Clone, Debug)]
pub struct Texts {
    /// For wgpu.
    pub wgsl: String,
    /// For GL.
    pub glsl: String,
}

impl Texts {
    /// The declarations that `call` needs, each with `prefix` before its name. Of the host's, only the one that it
    /// `provides` is among them.
    pub fn new(wgsl: &str, call: &str, prefix: &str, provides: Option<&str>) -> Result<Self> {
        Self::of(used_by(wgsl, call)?, wgsl, prefix, provides)
    }

    pub(crate) fn of(mut module: Module, source: &str, prefix: &str, provides: Option<&str>) -> Result<Self> {
        add_prefix(&mut module, prefix);
        // naga writes functions of its own for what a language lacks, under the same names in every snippet.
        let helper = format!("{prefix}naga_");
        let own = |text: &str| -> String {
            let is_own = |head: &str| match HOST.iter().find(|name| head.contains(&format!(" {name}("))) {
                Some(&name) => provides == Some(name),
                None => head.contains(&format!(" {prefix}")) || head.contains(&helper),
            };
            declarations(&text.replace("naga_", &helper))
                .filter(|item| item.lines().next().is_some_and(is_own))
                .collect()
        };
        let flags = naga::back::wgsl::WriterFlags::empty();
        Ok(Self {
            wgsl: own(&naga::back::wgsl::write_string(&module, &validate(&module, source)?, flags)?),
            glsl: own(&to_glsl(&module, ShaderStage::Fragment, source)?),
        })
    }

    /// As short as they can be made. That is safe only for functions that take no pointers.
    pub fn minified(&self) -> Self {
        let wgsl = (2..=4).fold(inline_temporaries(&self.wgsl), |text, size| {
            text.replace(&format!("vec{size}<f32>"), &format!("vec{size}f"))
        });
        Self { wgsl: squeeze(&wgsl), glsl: squeeze(&shorten_locals(&inline_temporaries(&self.glsl))) }
    }
}

/// Only the declarations that a colour's expression needs.
pub(crate) fn used_by(wgsl: &str, call: &str) -> Result<Module> {
    let mut module =
        parse(&format!("{wgsl} @fragment fn fragment() -> @location(0) vec4f {{ return {call}; }}"))?;
    compact(&mut module, KeepUnused::No);
    Ok(module)
}

pub(crate) fn add_prefix(module: &mut Module, prefix: &str) {
    let functions = module.functions.iter_mut().map(|(_, function)| &mut function.name);
    let constants = module.constants.iter_mut().map(|(_, constant)| &mut constant.name);
    let variables = module.global_variables.iter_mut().map(|(_, variable)| &mut variable.name);
    for name in functions.chain(constants).chain(variables).flatten() {
        if !HOST.contains(&name.as_str()) {
            name.insert_str(0, prefix);
        }
    }
    let is_struct = |kind: &naga::Type| matches!(kind.inner, naga::TypeInner::Struct { .. });
    let structs: Vec<_> = module
        .types
        .iter()
        .filter(|(_, kind)| is_struct(kind))
        .map(|(at, kind)| (at, kind.clone()))
        .collect();
    for (handle, kind) in structs {
        let name = kind.name.as_ref().map(|name| format!("{prefix}{name}"));
        module.types.replace(handle, naga::Type { name, ..kind });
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
