//! One filter of the library, made from the options that `bench/scenes.json` gives TypeScript.

use anyhow::{Context, Result};
use heck::{ToKebabCase, ToLowerCamelCase};
use quadrille_filters::procedural::GradientMap;
use quadrille_scene::shading::{FieldDescription, Inputs, Parameters, Shaded, Values};
use quadrille_scene::{Color, Filter, PixelRect, Texture};
use serde_json::Value;

use crate::scenes::FilterUse;

const TABLE: PixelRect = PixelRect::new(0, 100, 256, 16);

pub fn filter(wanted: &FilterUse, picture: Option<&Texture>) -> Result<Filter> {
    macro_rules! find {
        ($($type:ty),*) => { None$(.or_else(|| made::<$type>(wanted, picture)))* };
    }
    quadrille_filters::every_filter!(find)
        .or_else(|| (wanted.r#type == "GradientMap").then(|| GradientMap::default().into()))
        .with_context(|| format!("there is no filter `{}`", wanted.r#type))
}

fn made<T: Parameters + Shaded>(wanted: &FilterUse, picture: Option<&Texture>) -> Option<Filter> {
    let (defaults, mut inputs) =
        ((T::DESCRIPTION.name == wanted.r#type).then(T::default)?, Inputs::default());
    defaults.write(&mut inputs);
    let mut values = Values { program: defaults.program(), numbers: Vec::new(), textures: Vec::new() };
    for field in T::DESCRIPTION.fields {
        let given = wanted.options.get(&field.name.to_lower_camel_case());
        if field.textures > 0 {
            let texture = given.and(picture).cloned();
            values.textures.push(if given.is_some_and(|name| name == "table") {
                texture?.frame(TABLE).ok()
            } else {
                texture
            });
        }
        let default = inputs.numbers()[values.numbers.len()..][..field.numbers].to_vec();
        values
            .numbers
            .extend(given.map_or(default, |given| numbers(given, field)).iter().cycle().take(field.numbers));
    }
    Some(values.into())
}

fn numbers(value: &Value, field: &FieldDescription) -> Vec<f64> {
    match value {
        Value::Number(rgb) if field.type_name == "Color" => {
            Color::hex(rgb.as_u64().unwrap_or_default() as u32).to_floats().map(f64::from).into()
        }
        Value::Number(number) => number.as_f64().into_iter().collect(),
        Value::Bool(is_set) => vec![f64::from(*is_set)],
        Value::String(name) => field
            .choices
            .iter()
            .position(|choice| choice.name.to_kebab_case() == *name)
            .map(|at| at as f64)
            .into_iter()
            .collect(),
        Value::Array(items) => items.iter().flat_map(|item| numbers(item, field)).collect(),
        Value::Object(point) => point.values().flat_map(|item| numbers(item, field)).collect(),
        Value::Null => Vec::new(),
    }
}
