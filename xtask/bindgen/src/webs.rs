//! Finds which of a function's values could lie in other locals.

use anyhow::{Context, Result};
use wasmparser::{FunctionBody, Operator};

/// Locals from this one on take two bytes to name, and are left out.
pub const SHORT: usize = 128;

/// The writes and reads of one local that must stay together.
#[derive(Default)]
pub struct Web {
    pub local: u8,
    /// The bytes of the module that name it.
    pub places: Vec<usize>,
    /// Those that hold a value at the same time.
    pub rivals: Vec<usize>,
    /// Whether it holds an argument, or the zero that a local starts with.
    pub is_fixed: bool,
}

/// They come in the order that the function first names them.
pub fn find(body: &FunctionBody<'_>) -> Result<Vec<Web>> {
    let steps = steps(body)?;
    let mut before = vec![Vec::new(); steps.len()];
    for (at, step) in steps.iter().enumerate() {
        step.next.iter().for_each(|&next| before[next].push(at));
    }
    let written = |at: usize| steps[at].names.filter(|_| steps[at].writes).map(|(local, _)| local);

    // Walking back from each read to the writes that reach it finds where a local's value is needed.
    let mut is_needed = vec![[false; SHORT]; steps.len()];
    for (at, step) in steps.iter().enumerate() {
        let Some((local, _)) = step.names.filter(|_| !step.writes) else { continue };
        let mut pending = vec![at];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_needed[at][usize::from(local)], true) {
                pending.extend(before[at].iter().filter(|&&earlier| written(earlier) != Some(local)));
            }
        }
    }

    // The web that each local holds before each step.
    let (mut webs, mut held) = (Vec::<Web>::new(), vec![[None; SHORT]; steps.len()]);
    for (at, step) in steps.iter().enumerate() {
        let Some((local, place)) = step.names else { continue };
        let (index, first) = (usize::from(local), at + usize::from(step.writes));
        let web = held[first][index].unwrap_or_else(|| {
            let mut pending = vec![first];
            while let Some(at) = pending.pop() {
                if held[at][index].replace(webs.len()).is_none() && is_needed[at][index] {
                    pending.extend(before[at].iter().filter(|&&earlier| written(earlier) != Some(local)));
                    if written(at) != Some(local) {
                        pending.extend(steps[at].next.iter().filter(|&&next| is_needed[next][index]));
                    }
                }
            }
            webs.push(Web { local, is_fixed: held[0][index] == Some(webs.len()), ..Web::default() });
            webs.len() - 1
        });
        webs[web].places.push(place);
    }

    for at in 0..steps.len() {
        let Some(web) = written(at).and_then(|local| held[at + 1][usize::from(local)]) else { continue };
        for &rival in held[at + 1].iter().flatten().filter(|&&rival| rival != web) {
            webs[web].rivals.push(rival);
            webs[rival].rivals.push(web);
        }
    }
    for web in &mut webs {
        web.rivals.sort_unstable();
        web.rivals.dedup();
    }
    Ok(webs)
}

/// An instruction, as far as locals are concerned.
#[derive(Default)]
struct Step {
    /// The local that it names, and the byte that does so.
    names: Option<(u8, usize)>,
    writes: bool,
    /// The steps that can follow it.
    next: Vec<usize>,
}

/// A branch lands after the `loop` or `end` that it names, so only a write leads to the step after it.
fn steps(body: &FunctionBody<'_>) -> Result<Vec<Step>> {
    /// A loop's first step, the steps that leave it by its end, and an `if` that has yet to meet its `else`.
    #[derive(Default)]
    struct Block {
        start: Option<usize>,
        exits: Vec<usize>,
        test: Option<usize>,
    }
    let (mut steps, mut blocks) = (Vec::<Step>::new(), vec![Block::default()]);
    for operator in body.get_operators_reader()?.into_iter_with_offsets() {
        let ((operator, offset), at) = (operator?, steps.len());
        let (mut step, mut depths) = (Step { next: vec![at + 1], ..Step::default() }, Vec::new());
        match operator {
            Operator::LocalGet { local_index }
            | Operator::LocalSet { local_index }
            | Operator::LocalTee { local_index }
                if (local_index as usize) < SHORT =>
            {
                step.names = Some((local_index as u8, offset + 1));
                step.writes = !matches!(operator, Operator::LocalGet { .. });
            }
            Operator::Block { .. } => blocks.push(Block::default()),
            Operator::Loop { .. } => blocks.push(Block { start: Some(at + 1), ..Block::default() }),
            Operator::If { .. } => blocks.push(Block { test: Some(at), ..Block::default() }),
            Operator::Else => {
                let test = blocks.last_mut().and_then(|block| block.test.take()).context("a stray else")?;
                steps[test].next.push(at + 1);
                (step.next, depths) = (Vec::new(), vec![0]);
            }
            Operator::End => {
                let block = blocks.pop().context("a stray end")?;
                block.exits.into_iter().chain(block.test).for_each(|exit| steps[exit].next.push(at + 1));
            }
            Operator::BrIf { relative_depth } => depths.push(relative_depth),
            Operator::Br { relative_depth } => (step.next, depths) = (Vec::new(), vec![relative_depth]),
            Operator::BrTable { targets } => {
                step.next.clear();
                depths = targets.targets().chain([Ok(targets.default())]).collect::<Result<_, _>>()?;
            }
            Operator::Return | Operator::Unreachable => step.next.clear(),
            _ => {}
        }
        for depth in depths {
            match blocks.iter_mut().nth_back(depth as usize).context("a stray branch")? {
                Block { start: Some(start), .. } => step.next.push(*start),
                block => block.exits.push(at),
            }
        }
        steps.push(step);
    }
    steps.push(Step::default());
    Ok(steps)
}
