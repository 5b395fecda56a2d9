//! Makes generated shaders short, since a page downloads them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Gives functions, their variables and constants names of two letters. A name becomes the same in every shader, so
/// that what they share still compresses, and naga tells apart any two that clash.
pub fn shorten_names(module: &mut naga::Module) {
    let shorten = |name: &mut String| {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&name);
        *name = [hash % 26, hash / 26 % 26].map(|letter| char::from(b'a' + letter as u8)).iter().collect();
    };
    module.constants.iter_mut().flat_map(|(_, constant)| &mut constant.name).for_each(shorten);
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entry_points) {
        let arguments = function.arguments.iter_mut().flat_map(|argument| &mut argument.name);
        let locals = function.local_variables.iter_mut().flat_map(|(_, local)| &mut local.name);
        arguments
            .chain(locals)
            .chain(function.named_expressions.values_mut())
            .chain(&mut function.name)
            .for_each(shorten);
    }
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
