use quadrille_scene::{DVec2, Rect, dvec2};
use regex_lite::Regex;

use crate::maps::document::{Parsed, Value, Within};
use crate::maps::draft::Draft;
use crate::maps::reader::beside;

pub(super) fn is_world(document: &Value) -> bool {
    document.text("type") == "world" || document.has("maps") || document.has("patterns")
}

/// The file and position of each map. Patterns are matched against `siblings`.
pub(super) fn members(world: &Value, siblings: Option<&[String]>) -> Parsed<Vec<(String, DVec2)>> {
    let listed = world.list("maps")?.iter().map(|map| match map.text("fileName") {
        "" => Err("a map of the world has no `fileName`".into()),
        name => Ok((name.into(), map.point_or("x", "y", 0.0)?)),
    });
    let mut members = listed.collect::<Parsed<Vec<_>>>()?;
    for pattern in world.list("patterns")? {
        let siblings = siblings
            .ok_or("it finds its maps by a pattern, so it needs the names of the files in its folder")?;
        let regex = Regex::new(pattern.text("regexp")).within("its `regexp`")?;
        let (step, offset) = (
            pattern.point_or("multiplierX", "multiplierY", 1.0)?,
            pattern.point_or("offsetX", "offsetY", 0.0)?,
        );
        for (name, found) in siblings.iter().filter_map(|name| Some((name, regex.captures(name)?))) {
            let number = |group| {
                found.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).map(f64::from)
            };
            let (Some(x), Some(y)) = (number(1), number(2)) else {
                return Err(format!("its `regexp` must capture two whole numbers, and does not in {name}"));
            };
            members.push((name.clone(), dvec2(x, y) * step + offset));
        }
    }
    Ok(members)
}

pub(super) fn read(world: &Value, draft: &mut Draft<'_>) -> Parsed<()> {
    let mut bounds: Option<Rect> = None;
    for (name, position) in members(world, draft.files.siblings.as_deref())? {
        let path = beside(draft.root, &name);
        draft.spend(1)?;
        let level = super::read_map(draft.files.get(&path)?, &path, position, draft).within(&path)?;
        let own = Rect { min: level.bounds.min + position, max: level.bounds.max + position };
        bounds = Some(bounds.map_or(own, |others| others.union(&own)));
        draft.data.levels.push(level);
    }
    draft.data.bounds = bounds.unwrap_or_default();
    Ok(())
}
