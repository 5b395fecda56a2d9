//! The stack machine that works out formulas.

use super::Inputs;
use super::inputs::FIRST_TEXTURE;
use crate::geometry::direction;

/// Code is a list of numbers. Each is one of these, or `LOAD` plus the place of an input.
pub(super) mod op {
    /// Pushes the number that follows it.
    pub const NUMBER: usize = 0;
    pub const ADD: usize = 1;
    pub const SUBTRACT: usize = 2;
    pub const MULTIPLY: usize = 3;
    pub const DIVIDE: usize = 4;
    pub const MAX: usize = 5;
    pub const MIN: usize = 6;
    pub const LESS: usize = 7;
    /// From here on they take one number, not two.
    pub const ABS: usize = 8;
    pub const FLOOR: usize = 9;
    pub const SQRT: usize = 10;
    pub const COS: usize = 11;
    pub const SIN: usize = 12;
    /// Leaves its number as it is, and notes it.
    pub const KEEP: usize = 13;
    pub const LOAD: usize = 16;
    /// This plus `n` pushes the number that was noted after `n` others.
    pub const RECALL: usize = 160;
}

/// More than a shader can take, with room to work them out.
const DEPTH: usize = 96;
const NOTES: usize = 32;

/// What some code left on the stack, and then zeros.
pub type Outputs = [f64; DEPTH];

/// Runs the [code](super::Formula::code) of a formula. Faulty code gives wrong numbers, and nothing worse.
pub fn evaluate(code: &[f64], inputs: &Inputs<'_>) -> Outputs {
    let (mut stack, mut len, mut code) = ([0.0f64; DEPTH], 0usize, code.iter());
    let (mut notes, mut noted) = ([0.0; NOTES], 0);
    while let Some(&word) = code.next() {
        let word = word as usize;
        let mut pop = |is_wanted: bool| {
            len = len.wrapping_sub(usize::from(is_wanted));
            if is_wanted { std::mem::take(&mut stack[len % DEPTH]) } else { 0.0 }
        };
        let (last, first) =
            (pop((op::ADD..op::LOAD).contains(&word)), pop((op::ADD..op::ABS).contains(&word)));
        stack[len % DEPTH] = match word {
            op::NUMBER => code.next().copied().unwrap_or_default(),
            op::ADD => first + last,
            op::SUBTRACT => first - last,
            op::MULTIPLY => first * last,
            op::DIVIDE => first / last,
            op::MAX | op::MIN => [first, last][usize::from((first < last) == (word == op::MAX))],
            op::LESS => f64::from(first < last),
            op::ABS => last.abs(),
            op::FLOOR => last.floor(),
            op::SQRT => last.sqrt(),
            op::COS | op::SIN => direction(last)[word - op::COS],
            op::KEEP => {
                (notes[noted % NOTES], noted) = (last, noted + 1);
                last
            }
            op::RECALL.. => notes[(word - op::RECALL) % NOTES],
            _ => inputs.at(word.wrapping_sub(op::LOAD)),
        };
        len = len.wrapping_add(1);
    }
    stack
}

/// A bit for each number of [`Geometry`](super::Geometry) that some code reads.
pub(super) fn geometry_read_by(code: &[f64]) -> u32 {
    let (mut read, mut is_literal) = (0, false);
    for &word in code {
        let place = (word as usize).wrapping_sub(op::LOAD);
        read |= if !is_literal && place < FIRST_TEXTURE { 1 << place } else { 0 };
        is_literal = !is_literal && word as usize == op::NUMBER;
    }
    read
}

/// A word of code, with the literal or the earlier terms that it takes.
#[derive(PartialEq)]
struct Term {
    words: Vec<f64>,
    operands: Vec<usize>,
}

/// The same code, but working out only once what it has many times.
pub(super) fn share_repeats(code: &[f64]) -> Vec<f64> {
    let (mut terms, mut uses, mut stack, mut rest) = (Vec::new(), Vec::new(), Vec::new(), code);
    while let [word, ..] = rest {
        let (words, operands) = match *word as usize {
            op::NUMBER => (2, 0),
            op::ADD..op::ABS => (1, 2),
            op::ABS..op::LOAD => (1, 1),
            _ => (1, 0),
        };
        let words = rest.split_off(..words).unwrap_or_default().to_vec();
        let term = Term { words, operands: stack.split_off(stack.len() - operands) };
        stack.push(terms.iter().position(|known| *known == term).unwrap_or_else(|| {
            term.operands.iter().for_each(|&operand| uses[operand] += 1);
            terms.push(term);
            uses.push(0u32);
            terms.len() - 1
        }));
    }
    stack.iter().for_each(|&output| uses[output] += 1);

    let (mut shared, mut noted) = (Vec::new(), Vec::new());
    let mut pending: Vec<_> = stack.into_iter().rev().map(|term| (term, false)).collect();
    while let Some((index, has_operands)) = pending.pop() {
        let term = &terms[index];
        if let Some(note) = noted.iter().position(|&known| known == index) {
            shared.push((op::RECALL + note) as f64);
        } else if has_operands {
            shared.extend(&term.words);
            if uses[index] > 1 && !term.operands.is_empty() && noted.len() < NOTES {
                shared.push(op::KEEP as f64);
                noted.push(index);
            }
        } else {
            pending.push((index, true));
            pending.extend(term.operands.iter().rev().map(|&operand| (operand, false)));
        }
    }
    shared
}
