//! What each type of field is in TypeScript.

use heck::ToKebabCase;
use quadrille_scene::shading::FieldDescription;

/// A field's type, and the shape in `web/src/effects/fields.ts` that checks and flattens it.
pub fn type_and_shape(field: &FieldDescription, is_shaded: bool) -> (String, String) {
    if !field.choices.is_empty() {
        let names = choice_names(field);
        return (names.join(" | "), format!("choice({})", names.join(", ")));
    }
    let (kind, shape) = match field.type_name {
        "f64" => ("number", "number"),
        "u32" => ("number", "whole"),
        "bool" => ("boolean", "boolean"),
        "DVec2" => ("Point", "point"),
        "Pair" => ("number | Point", "evenPair"),
        "Color" => ("Color", if is_shaded { "rgba" } else { "color" }),
        "Option<Texture>" => ("Texture | null", "optionalTexture"),
        "BlendMode" => ("BlendMode", "blendMode"),
        "Gains" | "[f64; 4]" => ("Gains", "gains"),
        "Channels" => ("Channels", "channels"),
        "Switches" => ("Switches", "switches"),
        "[f64; 3]" => ("Triple", "triple"),
        "Matrix3" => ("Matrix3", "matrix3"),
        "ColorMatrix" => ("ColorGrade", "colorGrade"),
        "ColorRamp" => ("ColorRamp", "colorRamp"),
        "Axes3" => ("Axes3", "axes3"),
        "Axes4" => ("Axes4", "axes4"),
        other => panic!("`{other}` has no TypeScript type"),
    };
    (kind.into(), shape.into())
}

/// As TypeScript writes it.
pub fn literal(field: &FieldDescription, numbers: &[f64]) -> String {
    let list =
        |numbers: &[f64]| format!("[{}]", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(", "));
    let is_even = numbers.iter().all(|number| *number == numbers[0]);
    match field.type_name {
        _ if !field.choices.is_empty() => choice_names(field).swap_remove(numbers[0] as usize),
        "ColorRamp" => "new ColorRamp()".into(),
        _ if field.textures > 0 => "null".into(),
        "bool" | "Switches" => (numbers[0] != 0.0).to_string(),
        "Pair" | "Channels" | "Axes3" | "Axes4" if is_even => numbers[0].to_string(),
        "DVec2" | "Pair" => format!("{{ x: {}, y: {} }}", numbers[0], numbers[1]),
        "Color" => {
            let shown = if numbers[3] == 1.0 { &numbers[..3] } else { numbers };
            format!(
                "'#{}'",
                shown
                    .iter()
                    .map(|share| format!("{:02x}", (share * 255.0).round() as u8))
                    .collect::<String>()
            )
        }
        "BlendMode" => format!(
            "'{}'",
            format!("{:?}", quadrille_scene::BlendMode::ALL[numbers[0] as usize]).to_kebab_case()
        ),
        "Matrix3" => format!("[{}]", numbers.chunks(3).map(list).collect::<Vec<_>>().join(", ")),
        "ColorMatrix" => "new ColorMatrix()".into(),
        _ if numbers.len() == 1 => numbers[0].to_string(),
        _ => list(numbers),
    }
}

/// In quotes.
pub fn choice_names(field: &FieldDescription) -> Vec<String> {
    field.choices.iter().map(|choice| format!("'{}'", choice.name.to_kebab_case())).collect()
}

/// Lines of Rust's documentation as one paragraph, with its links as plain code.
pub fn prose(lines: &[&str]) -> String {
    lines.concat().trim().replace("[`", "`").replace("`]", "`")
}
