use quadrille_scene::{Properties, Property};

use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;

/// The custom properties of anything.
pub(super) fn read(owner: &Value, draft: &mut Draft<'_>) -> Parsed<Properties> {
    // Before Tiled 1.2, JSON gave them as an object.
    if let members @ Value::Object(_) = owner.get("properties") {
        return from_members(members, draft);
    }
    let read = |property: &Value| {
        let name = property.text("name");
        Ok((draft.own_text(name)?, typed(property, draft).within(format_args!("property {name:?}"))?))
    };
    owner.list("properties")?.iter().map(read).collect()
}

pub(super) fn from_members(object: &Value, draft: &mut Draft<'_>) -> Parsed<Properties> {
    object.members().map(|(name, value)| Ok((draft.own_text(name)?, draft.property(value)?))).collect()
}

fn typed(property: &Value, draft: &mut Draft<'_>) -> Parsed<Property> {
    draft.spend(1)?;
    let value = property.get("value");
    let number = || value.as_number().ok_or_else(|| format!("{value} is not a number"));
    Ok(match property.text("type") {
        "bool" => Property::Bool(property.flag_or("value", false)?),
        "int" | "object" => Property::Int(number()? as i64),
        "float" => Property::Float(number()?),
        "color" => property.color("value")?.map_or(Property::Null, Property::Color),
        "class" if matches!(value, Value::Object(_)) => draft.property(value)?,
        "class" => Property::Group(read(property, draft)?),
        "list" => {
            let items = property.list(if matches!(value, Value::List(_)) { "value" } else { "items" })?;
            Property::List(items.iter().map(|item| typed(item, draft)).collect::<Parsed<_>>()?)
        }
        _ if *value == Value::Null => Property::Text(String::new()),
        _ => draft.property(value)?,
    })
}
