//! The classes. Each is a module of its own, with any shaders that it has, so that a bundler can drop it.

use heck::{ToKebabCase, ToLowerCamelCase};
use quadrille_scene::shading::{FieldDescription, Program, Snippet};

use crate::catalog::{self, Entry};
use crate::types::{choice_names, literal, prose, type_and_shape};

const NOTICE: &str = "// Written by `cargo xtask wasm`, from the Rust struct of the same name.\n";

/// Each name, and the module that it comes from.
const IMPORTS: &[(&str, &[&str])] = &[
    ("../effects/filter.ts", &["Filter", "defineFilter"]),
    ("../effects/shaded.ts", &["ShadedFilter", "defineShaded", "type SnippetData"]),
    ("../effects/blend.ts", &["blendMode"]),
    ("../effects/fields.ts", &["evenPair", "gains", "optionalTexture", "type Gains"]),
    (
        "../filters/fields.ts",
        &[
            "channels",
            "colorGrade",
            "matrix3",
            "rgba",
            "switches",
            "triple",
            "type Channels",
            "type ColorGrade",
            "type Matrix3",
            "type Switches",
            "type Triple",
        ],
    ),
    (
        "../procedural/fields.ts",
        &["axes3", "axes4", "colorRamp", "defineWithRamps", "type Axes3", "type Axes4"],
    ),
    ("../procedural/generator.ts", &["ImageGenerator"]),
    ("../procedural/ramp.ts", &["type ColorRamp"]),
    ("../internal/shapes.ts", &["boolean", "choice", "color", "number", "point", "whole"]),
    ("../mirrored.ts", &["type BlendMode"]),
    ("../texture.ts", &["type Texture"]),
    ("../types.ts", &["type Color", "type Point"]),
];

/// The name and the text of each.
pub fn modules() -> Vec<(String, String)> {
    let mut modules = entry_point("effects", catalog::effects());
    modules.extend(entry_point("filters", catalog::library()));
    modules.extend(entry_point("procedural", catalog::procedural()));
    modules
}

/// A module for each entry, and one that exports them all.
fn entry_point(name: &str, entries: Vec<Entry>) -> Vec<(String, String)> {
    let mut modules: Vec<_> =
        entries.into_iter().map(|it| (it.description.name.to_kebab_case(), module(&[it]))).collect();
    let exports: String = modules.iter().map(|(file, _)| format!("export * from './{file}.ts';\n")).collect();
    modules.push((name.into(), exports));
    modules
}

fn module(entries: &[Entry]) -> String {
    let mut used = Vec::new();
    let classes: String = entries.iter().map(|entry| class(entry, &mut used)).collect();
    let used = used.join(" ");
    let is_used = |name: &&str| {
        used.split(|letter: char| !letter.is_alphanumeric())
            .any(|word| Some(word) == name.split(' ').next_back())
    };
    let imports = IMPORTS.iter().filter_map(|(path, names)| {
        let names: Vec<_> = names.iter().copied().filter(is_used).collect();
        let (kind, names) = match names.iter().all(|name| name.starts_with("type ")) {
            true => ("type ", names.join(", ").replace("type ", "")),
            false => ("", names.join(", ")),
        };
        (!names.is_empty()).then(|| format!("import {kind}{{ {names} }} from '{path}';\n"))
    });
    format!("{NOTICE}{}{classes}", imports.collect::<String>())
}

/// Adds to `used` the code in which it names anything that must be imported.
fn class(entry: &Entry, used: &mut Vec<String>) -> String {
    let (name, mut declarations, mut shapes) = (entry.description.name, String::new(), Vec::new());
    for (field, default) in entry.fields() {
        let ((kind, shape), field_name) =
            (type_and_shape(field, entry.program.is_some()), field.name.to_lower_camel_case());
        let docs = format!("{} By default `{}`.", field_docs(field), literal(field, default));
        declarations += &format!("  /** {docs} */\n  declare {field_name}: {kind};\n");
        shapes.push(match entry.program {
            Some(_) => format!("{field_name}: [{shape}, {default:?}]"),
            None => format!("{field_name}: {shape}"),
        });
        // The type `number` needs no import, though the shape of that name does.
        used.extend(if field.choices.is_empty() {
            [kind.replace("number", ""), shape]
        } else {
            ["choice".into(), String::new()]
        });
    }
    let shapes = shapes.join(", ");
    let has_ramp = entry.description.fields.iter().any(|field| field.type_name == "ColorRamp");
    let (base, define, (constants, source)) = match entry.program {
        Some(program) => (
            if entry.is_generator { "ImageGenerator" } else { "ShadedFilter" },
            if has_ramp { "defineWithRamps" } else { "defineShaded" },
            program_data(program),
        ),
        None => ("Filter", "defineFilter", (String::new(), format!("'{name}'"))),
    };
    used.push(format!("{base} {define} {}", if constants.is_empty() { "" } else { "SnippetData" }));
    format!(
        "{constants}\n/** {} */\nexport class {name} extends {base}<{name}> {{\n{declarations}\n  \
        static {{\n    {define}(this.prototype, {source}, {{ {shapes} }});\n  }}\n}}\n",
        in_typescript(&prose(entry.description.docs)),
    )
}

fn field_docs(field: &FieldDescription) -> String {
    let choices = choice_names(field).into_iter().zip(field.choices);
    let choices: String =
        choices.map(|(name, choice)| format!(" `{name}`: {}", prose(choice.docs))).collect();
    in_typescript(&prose(field.docs)) + &choices
}

/// With the names that are in backticks as TypeScript has them.
fn in_typescript(text: &str) -> String {
    let parts = text.split('`').enumerate().map(|(index, part)| match part {
        "None" if index % 2 == 1 => "null".into(),
        name if index % 2 == 1 && name.contains('_') => name.to_lower_camel_case(),
        other => other.into(),
    });
    parts.collect::<Vec<_>>().join("`")
}

/// The constants that it needs, and an expression of type `ProgramData`.
fn program_data(program: &Program) -> (String, String) {
    let name_of = |snippet: &Snippet| format!("{}Shader", snippet.name.to_lower_camel_case());
    let mut constants: Vec<_> = program.stages().iter().filter_map(|stage| stage.snippet).map(|snippet| {
        let Snippet { name, reads, shades, commutes, uses_point, uses_other, looks_up, parameters, wgsl, glsl } = snippet;
        format!(
            "\nconst {}: SnippetData = {{ name: {name:?}, reads: {}, shades: {shades}, commutes: {commutes}, \
            usesPoint: {uses_point}, usesOther: {uses_other}, looksUp: {looks_up}, parameters: {parameters}, \
            wgsl: {wgsl:?}, glsl: {glsl:?} }};\n",
            name_of(snippet),
            *reads as u8,
        )
    }).collect();
    constants.dedup();
    let stages = program.stages().iter().map(|stage| {
        let snippet = stage.snippet.map_or("null".into(), name_of);
        format!("{{ snippet: {snippet}, texel: {:?}, parameters: {:?} }}", stage.texel, stage.parameters)
    });
    let stages = stages.collect::<Vec<_>>().join(", ");
    (constants.concat(), format!("{{ footprint: {:?}, stages: [{stages}] }}", program.footprint_code()))
}
