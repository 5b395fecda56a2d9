//! CSS lists of families, and the families that common names stand for on each system.

#[rustfmt::skip]
pub(super) const SANS_SERIF: &[&str] =
    &["Arial", "Helvetica", "Liberation Sans", "Arimo", "Noto Sans", "DejaVu Sans", "Roboto", "FreeSans"];
#[rustfmt::skip]
const SERIF: &[&str] =
    &["Times New Roman", "Times", "Liberation Serif", "Tinos", "Noto Serif", "DejaVu Serif", "FreeSerif"];
#[rustfmt::skip]
const MONOSPACE: &[&str] =
    &["Consolas", "Menlo", "DejaVu Sans Mono", "Noto Sans Mono", "Liberation Mono", "Courier New", "FreeMono"];
#[rustfmt::skip]
const SYSTEM_UI: &[&str] =
    &["Segoe UI", ".SF NS", "System Font", "Helvetica Neue", "Noto Sans", "DejaVu Sans", "Cantarell", "Roboto"];
const CURSIVE: &[&str] = &["Comic Sans MS", "Apple Chancery", "Comic Neue", "Z003"];
const FANTASY: &[&str] = &["Impact", "Papyrus"];
const MATH: &[&str] = &["Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre"];
const EMOJI: &[&str] = &["Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", "Twemoji"];

/// Good fallbacks for Chinese, Japanese, Korean, symbols and the scripts of a system without Noto.
#[rustfmt::skip]
const WIDE_RANGING: &[&str] = &[
    "Segoe UI", "Nirmala UI", "Leelawadee UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Segoe UI Symbol",
    "Geeza Pro", "Kohinoor Devanagari", "Thonburi", "PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo",
    "Apple Symbols", "Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans", "WenQuanYi Micro Hei",
    "Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans Symbols 2", "Noto Sans Math",
];

/// The families to fall back on before any others.
pub(super) fn favourites() -> impl Iterator<Item = &'static str> {
    [SANS_SERIF, WIDE_RANGING, EMOJI].into_iter().flatten().copied()
}

/// An entry in a list of families.
#[derive(Debug)]
pub(super) enum Name {
    Family(String),
    Generic(&'static [&'static str]),
}

impl Name {
    fn unquoted(text: &str) -> Self {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::Generic(match name.to_ascii_lowercase().as_str() {
            "serif" | "ui-serif" => SERIF,
            "sans-serif" => SANS_SERIF,
            "monospace" | "ui-monospace" => MONOSPACE,
            "system-ui" | "ui-sans-serif" | "ui-rounded" => SYSTEM_UI,
            "cursive" => CURSIVE,
            "fantasy" => FANTASY,
            "math" => MATH,
            "emoji" => EMOJI,
            _ => return Self::Family(name),
        })
    }

    /// The families that would do, best first.
    pub(super) fn candidates(&self) -> Vec<&str> {
        match self {
            Self::Generic(families) => families.to_vec(),
            Self::Family(name) => [&[name.as_str()], with_same_widths(name)].concat(),
        }
    }
}

/// The free families that Linux puts in the place of some others.
fn with_same_widths(family: &str) -> &'static [&'static str] {
    match family.to_ascii_lowercase().as_str() {
        "arial" | "helvetica" => &["Arial", "Liberation Sans", "Arimo"],
        "times new roman" | "times" => &["Times New Roman", "Liberation Serif", "Tinos"],
        "courier new" | "courier" => &["Courier New", "Liberation Mono", "Cousine"],
        "calibri" => &["Carlito"],
        "cambria" => &["Caladea"],
        _ => &[],
    }
}

pub(super) fn parse(list: &str) -> Vec<Name> {
    let mut names = Vec::new();
    let mut characters = list.chars().peekable();
    while characters.peek().is_some() {
        let (mut text, mut open_quote, mut was_quoted) = (String::new(), None, false);
        while let Some(character) = characters.next() {
            match (character, open_quote) {
                ('\\', _) => text.extend(characters.next()),
                (',', None) => break,
                ('"' | '\'', None) if text.trim().is_empty() => {
                    (open_quote, was_quoted) = (Some(character), true)
                }
                _ if open_quote == Some(character) => open_quote = None,
                _ => text.push(character),
            }
        }
        names.push(if was_quoted { Name::Family(text.trim().into()) } else { Name::unquoted(&text) });
    }
    names
}
