//! The pages of the manual that list every filter's parameters.

use quadrille_scene::shading::Reads;

use crate::catalog::{self, Entry};
use crate::types::{choice_names, literal, prose};

/// The path and the text of each.
pub fn pages() -> [(&'static str, String); 2] {
    let filters = catalog::effects().into_iter().chain([catalog::parallel()]).chain(catalog::library());
    [
        ("docs/filters.md", page(include_str!("manual.md"), filters)),
        ("docs/generators.md", page(include_str!("generators.md"), catalog::procedural().into_iter())),
    ]
}

fn page(opening: &str, entries: impl Iterator<Item = Entry>) -> String {
    opening.to_string() + &entries.map(|entry| section(&entry)).collect::<String>()
}

fn section(entry: &Entry) -> String {
    let rows = entry.fields().map(|(field, default)| {
        let choices = choice_names(field).into_iter().zip(field.choices);
        let choices: String =
            choices.map(|(name, choice)| format!(" `{name}`: {}", prose(choice.docs))).collect();
        format!("| `{}` | `{}` | {}{choices} |\n", field.name, literal(field, default), prose(field.docs))
    });
    format!(
        "\n## {}\n\n{}{}\n\n| Parameter | Default | |\n|---|---|---|\n{}",
        entry.description.name,
        prose(entry.description.docs),
        reads(entry),
        rows.collect::<String>()
    )
}

fn reads(entry: &Entry) -> &'static str {
    match entry.program.map(|program| program.stages()) {
        None => "",
        Some([only]) => match only.snippet.map(|snippet| snippet.reads) {
            Some(Reads::Own) => " *Reads its own pixel.*",
            Some(Reads::Displaced) => " *Reads one displaced pixel.*",
            _ => " *Reads a neighbourhood.*",
        },
        Some(_) => " *Reads a neighbourhood, in several passes.*",
    }
}

#[test]
fn the_committed_pages_are_up_to_date() {
    for (path, page) in pages() {
        let committed = std::fs::read_to_string(std::path::Path::new(crate::ROOT).join(path)).unwrap();
        assert!(committed == page, "run `cargo run --package quadrille-describe -- --manual`");
    }
}
