//! Embedding levels (UAX #9). The embeddings and overrides that came before isolates are isolated too, as CSS has it.

use super::Letter;
use super::class::bidi::*;
use super::class::line;

/// Set in the level of every byte of a paragraph that runs from right to left.
pub const BACKWARD_PARAGRAPH: u8 = 128;

const DEEPEST: u8 = 123;
const MOST_OPEN_BRACKETS: usize = 63;

/// Which way a paragraph runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// As its first letter does.
    #[default]
    Auto,
    /// As English does.
    LeftToRight,
    /// As Arabic and Hebrew do.
    RightToLeft,
}

/// What a character that opens an isolate asks for, and whether that overrides the letters in it.
fn opening(character: char) -> Option<(Direction, bool)> {
    Some(match character {
        '\u{202a}' | '\u{2066}' => (Direction::LeftToRight, false),
        '\u{202b}' | '\u{2067}' => (Direction::RightToLeft, false),
        '\u{202d}' => (Direction::LeftToRight, true),
        '\u{202e}' => (Direction::RightToLeft, true),
        '\u{2068}' => (Direction::Auto, false),
        _ => return None,
    })
}

fn closes(character: char) -> bool {
    matches!(character, '\u{202c}' | '\u{2069}')
}

/// Whether any level may be other than zero.
pub(super) fn is_mixed(letters: &[Letter], direction: Direction) -> bool {
    direction == Direction::RightToLeft
        || letters.iter().any(|letter| {
            matches!(letter.class.bidi(), RIGHT | ARABIC_LETTER | ARABIC_NUMBER)
                || opening(letter.character).is_some()
        })
}

/// 1 if the start of `letters` runs from right to left.
fn parity(direction: Direction, letters: &[Letter], is_isolate: bool) -> u8 {
    let mut depth = 0;
    for letter in letters.iter().take_while(|_| direction == Direction::Auto) {
        depth += i32::from(opening(letter.character).is_some()) - i32::from(closes(letter.character));
        match letter.class.bidi() {
            _ if depth < 0 && is_isolate => break,
            _ if depth < 0 => depth = 0,
            class @ ..=ARABIC_LETTER if depth == 0 => return class.min(RIGHT),
            _ => {}
        }
    }
    (direction == Direction::RightToLeft).into()
}

/// A letter, and the class that the rules have given it so far.
#[derive(Clone, Copy)]
struct Step {
    letter: Letter,
    class: u8,
}

pub(super) fn resolve(letters: &[Letter], direction: Direction, levels: &mut [u8]) {
    // The letters of each open isolate follow those of the one around it.
    let (mut steps, mut isolates) = (Vec::new(), Vec::new());
    for paragraph in letters.split_inclusive(|letter| letter.class.line() == line::NEWLINE) {
        let base = parity(direction, paragraph, false);
        isolates.push((0, base | (base * BACKWARD_PARAGRAPH), false));
        let mut too_deep = 0;
        for (index, &letter) in paragraph.iter().enumerate() {
            if closes(letter.character) && too_deep > 0 {
                too_deep -= 1;
            } else if closes(letter.character) && isolates.len() > 1 {
                close(&mut isolates, &mut steps, levels);
            }
            let (_, level, overrides) = isolates[isolates.len() - 1];
            levels[letter.at as usize] = level;
            match letter.class.bidi() {
                IGNORED if index > 0 => {}
                IGNORED => steps.push(Step { letter, class: NEUTRAL }),
                class => steps.push(Step { letter, class: if overrides { level & 1 } else { class } }),
            }
            match opening(letter.character) {
                Some(_) if level & !BACKWARD_PARAGRAPH >= DEEPEST => too_deep += 1,
                Some((direction, overrides)) => {
                    let parity = parity(direction, &paragraph[index + 1..], true);
                    isolates.push((steps.len(), level + 2 - ((level ^ parity) & 1), overrides));
                }
                None => {}
            }
        }
        while !isolates.is_empty() {
            close(&mut isolates, &mut steps, levels);
        }
        for pair in paragraph.windows(2).filter(|pair| pair[1].class.bidi() == IGNORED) {
            levels[pair[1].at as usize] = levels[pair[0].at as usize];
        }
    }
}

/// Settles the levels of the innermost isolate.
fn close(isolates: &mut Vec<(usize, u8, bool)>, steps: &mut Vec<Step>, levels: &mut [u8]) {
    let Some((first, level, _)) = isolates.pop() else { return };
    let (own, outer) = (&mut steps[first..], level & 1);
    resolve_weak(own, outer);
    resolve_brackets(own, outer);
    let (mut before, mut after, mut stretch_end) = (outer, outer, 0);
    for index in 0..own.len() {
        let mut class = own[index].class;
        if let Some(side) = side_of(class) {
            before = side;
        } else {
            if stretch_end <= index {
                stretch_end = (index..own.len()).find(|&next| own[next].class <= NUMBER).unwrap_or(own.len());
                after = own.get(stretch_end).and_then(|step| side_of(step.class)).unwrap_or(outer);
            }
            class = if before == after && own[index].letter.character != '\t' { before } else { outer };
        }
        levels[own[index].letter.at as usize] = level + if class > RIGHT { 2 - outer } else { class ^ outer };
    }
    steps.truncate(first);
}

/// The way that a class leans, among neutrals.
fn side_of(class: u8) -> Option<u8> {
    (class <= NUMBER).then_some(class.min(RIGHT))
}

/// Rules W1 to W7.
fn resolve_weak(steps: &mut [Step], outer: u8) {
    let (mut strong, mut last) = (outer, outer);
    for step in steps.iter_mut() {
        last = if step.class == MARK { last } else { step.class };
        strong = if last <= ARABIC_LETTER { last } else { strong };
        step.class = match last {
            NUMBER if strong == ARABIC_LETTER => ARABIC_NUMBER,
            ARABIC_LETTER => RIGHT,
            other => other,
        };
    }
    for index in 2..steps.len() {
        if let (number @ NUMBER, SIGN | SEPARATOR, NUMBER)
        | (number @ ARABIC_NUMBER, SEPARATOR, ARABIC_NUMBER) =
            (steps[index - 2].class, steps[index - 1].class, steps[index].class)
        {
            steps[index - 1].class = number;
        }
    }
    for index in 1..steps.len() {
        for (from, to) in [(index - 1, index), (steps.len() - index, steps.len() - index - 1)] {
            if (steps[from].class, steps[to].class) == (NUMBER, TERMINATOR) {
                steps[to].class = NUMBER;
            }
        }
    }
    strong = outer;
    for step in steps {
        match step.class {
            LEFT | RIGHT => strong = step.class,
            NUMBER if strong == LEFT => step.class = LEFT,
            _ => {}
        }
    }
}

/// Rule N0: both brackets of a pair go one way.
fn resolve_brackets(steps: &mut [Step], outer: u8) {
    // Each open bracket, and a bit for each way that what it holds leans. Then each pair, where it opens.
    let (mut open, mut pairs) = (Vec::<(usize, u8)>::new(), vec![(0, 0); steps.len()]);
    for (index, &Step { letter, class }) in steps.iter().enumerate() {
        match (side_of(class), letter.class.line()) {
            (Some(side), _) => open.iter_mut().for_each(|(_, sides)| *sides |= 1 << side),
            (None, line::OPEN) if open.len() == MOST_OPEN_BRACKETS => break,
            (None, line::OPEN) => open.push((index, 0)),
            (None, line::CLOSE | line::CLOSE_PARENTHESIS) => {
                // Unicode puts each closing bracket just after its opening one, or next but one.
                let gap = |&(start, _): &(usize, u8)| {
                    letter.character as i32 - steps[start].letter.character as i32
                };
                if let Some(depth) = open.iter().rposition(|bracket| matches!(gap(bracket), 1 | 2)) {
                    pairs[open[depth].0] = (index, open[depth].1);
                    open.truncate(depth);
                }
            }
            _ => {}
        }
    }
    let mut before = outer;
    for (index, (end, sides)) in pairs.into_iter().enumerate() {
        if sides != 0 {
            let side = if sides >> outer & 1 == 1 { outer } else { before };
            (steps[index].class, steps[end].class) = (side, side);
        }
        before = side_of(steps[index].class).unwrap_or(before);
    }
}
