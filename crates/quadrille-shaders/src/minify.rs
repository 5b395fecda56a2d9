//! Makes generated shaders short, since a page downloads them.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::declarations;

/// Gives functions, members and constants names of three letters, and plain numbers none. A name becomes the same in every
/// shader, so that what they share still compresses, and naga tells apart any two that clash.
pub fn shorten_names(module: &mut naga::Module) {
    let shorten = |name: &mut String| {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&name);
        *name = [hash % 26, hash / 26 % 26, hash / 676 % 26]
            .map(|letter| char::from(b'a' + letter as u8))
            .iter()
            .collect();
    };
    for (_, constant) in module.constants.iter_mut() {
        // One that has no name is written where it is used.
        constant.name.take_if(|_| matches!(module.types[constant.ty].inner, naga::TypeInner::Scalar(_)));
        constant.name.iter_mut().for_each(shorten);
    }
    for (handle, mut ty) in Vec::from_iter(module.types.iter().map(|(handle, ty)| (handle, ty.clone()))) {
        if let naga::TypeInner::Struct { members, .. } = &mut ty.inner {
            members.iter_mut().flat_map(|member| &mut member.name).for_each(shorten);
            module.types.replace(handle, ty);
        }
    }
    // A stand-in is found by its name.
    let functions = module.functions.iter_mut().flat_map(|(_, function)| &mut function.name);
    functions.filter(|name| *name != "chain").for_each(shorten);
}

/// Names each function's variables by the order in which they are declared. naga numbers them through the whole
/// shader, which makes one function read differently in each shader that has it. Needless brackets go too.
pub fn shorten_locals(glsl: &str) -> String {
    let is_type = |word: &str| {
        ["float", "int", "uint", "bool"].contains(&word)
            || word.trim_start_matches(['i', 'u', 'b']).starts_with("vec") && word.len() <= 5
            || word.starts_with("mat") && word.contains('x') && word.len() == 6
            || glsl.contains(&format!("struct {word} {{"))
    };
    let shorten = |item: String| {
        let Some((head, rest)) =
            item.split_once('(').filter(|_| item.lines().next().is_some_and(|line| line.ends_with(") {")))
        else {
            return item;
        };
        let (mut names, mut before, mut text) = (HashMap::new(), "", format!("{head}("));
        for piece in rest.split_inclusive(|c| !is_word(c)) {
            let (name, count) = (word(piece), names.len() as u8);
            if before.ends_with(' ') && is_type(word(before)) && !name.is_empty() {
                let letters = [b'A' + count % 26, b'A' + count / 26];
                names
                    .entry(name)
                    .or_insert_with(|| letters[..=usize::from(count >= 26)].escape_ascii().to_string());
            }
            match names.get(name).filter(|_| !before.ends_with('.')) {
                Some(short) => text.extend([short, &piece[name.len()..]]),
                None => text += piece,
            }
            before = piece;
        }
        text
    };
    drop_brackets(&declarations(glsl).map(shorten).collect::<String>())
}

/// naga gives each load and call a numbered temporary, which compresses badly. This puts back in
/// place those that only the next statement uses. Our functions change nothing outside themselves,
/// so the order of calls within a statement does not matter.
pub fn inline_temporaries(glsl: &str) -> String {
    assert!(!glsl.contains("inout "), "a function that takes a pointer must not be reordered");
    let mut kept: Vec<String> = Vec::new();
    for function in glsl.split_inclusive("\n}\n").collect::<Vec<_>>().into_iter().rev() {
        for line in function.lines().rev() {
            match (temporary(line), kept.last_mut()) {
                (Some((name, value)), Some(next)) if uses(function, name) == 2 && uses(next, name) == 1 => {
                    let swap = |piece: &str| {
                        if word(piece) == name { piece.replace(name, value) } else { piece.into() }
                    };
                    *next = next.split_inclusive(|c| !is_word(c)).map(swap).collect::<Vec<String>>().concat();
                }
                _ => kept.push(line.into()),
            }
        }
    }
    kept.reverse();
    kept.join("\n")
}

/// The name and value in a line such as `vec4 _e12 = color;`.
fn temporary(line: &str) -> Option<(&str, &str)> {
    let (declaration, value) = line.trim().strip_suffix(';')?.split_once(" = ")?;
    let (_, name) = declaration.split_once(' ')?;
    name.starts_with("_e").then_some((name, value))
}

fn uses(code: &str, name: &str) -> usize {
    code.split(|c| !is_word(c)).filter(|&word| word == name).count()
}

fn word(piece: &str) -> &str {
    piece.trim_end_matches(|c| !is_word(c))
}

/// naga puts every operation in brackets. This drops those that GLSL's order of operations makes needless.
fn drop_brackets(glsl: &str) -> String {
    const OPERATORS: [&str; 11] =
        ["? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
    // naga sets a binary operator between spaces, and no other.
    let rank = |word: &str| OPERATORS.iter().position(|all| all.split(' ').any(|one| one == word));
    let operator_after = |text: &str| rank(text.strip_prefix(' ')?.split_once(' ')?.0);
    let operator_before = |text: &str| rank(text.strip_suffix(' ')?.rsplit_once(' ')?.1);

    // Where each open bracket is, and the loosest operator that it holds outside any others.
    let (mut open, mut kept) = (Vec::<(usize, usize)>::new(), String::new());
    let hold = |open: &mut [(usize, usize)], rank: usize| {
        open.last_mut().into_iter().for_each(|(_, loosest)| *loosest = rank.min(*loosest));
    };
    for (at, letter) in glsl.char_indices() {
        if letter == '(' {
            open.push((kept.len(), usize::MAX));
        } else if letter == ')'
            && let Some((start, inner)) = open.pop()
        {
            let (before, after) = (&kept[..start], &glsl[at + 1..]);
            let is_grouping = before.ends_with(['(', '['])
                || [", ", " = ", "return "].iter().any(|lead| before.ends_with(lead))
                || operator_before(before).is_some();
            // Operators group from the left, but for `?`.
            if is_grouping
                && !after.starts_with(['.', '['])
                && operator_before(before) < Some(inner)
                && operator_after(after).is_none_or(|next| next.max(1) <= inner)
            {
                kept.remove(start);
                hold(&mut open, inner);
                continue;
            }
        }
        hold(&mut open, operator_after(&glsl[at..]).unwrap_or(usize::MAX));
        kept.push(letter);
    }
    kept
}

/// Drops the white space of generated code, except where two tokens would run together.
pub fn squeeze(code: &str) -> String {
    let is_operator = |c: char| "+-*/%&|^<>=!".contains(c);
    let mut squeezed = String::new();
    for line in code.lines() {
        if line.starts_with('#') {
            squeezed.extend([line, "\n"]);
            continue;
        }
        for token in line.split_whitespace() {
            let runs_together =
                |class: fn(char) -> bool| squeezed.ends_with(class) && token.starts_with(class);
            if runs_together(is_word) || runs_together(is_operator) {
                squeezed.push(' ');
            }
            squeezed += token;
        }
    }
    squeezed
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
