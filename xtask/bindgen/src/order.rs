//! Orders a module's functions so that gzip, which looks only 32 KB back, finds more that it has seen.

use std::collections::{HashMap, VecDeque};

use anyhow::Result;
use wasm_encoder::{Encode, NameMap, NameSection, Section};
use wasmparser::{Parser, Payload};

/// Two functions are alike by the runs of this many bytes that they share.
const RUN: usize = 6;
/// Far matches save little.
const WINDOW: usize = 20_000;

/// Names each function by its place in a good order, for `wasm-opt` to sort by. The module must have no names.
pub fn name_in_order(module: &mut Vec<u8>) -> Result<()> {
    let (mut bodies, mut imports) = (Vec::new(), 0);
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            // They are all functions.
            Payload::ImportSection(section) => imports = section.into_imports().count(),
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut places = vec![0; bodies.len()];
    order(&bodies).into_iter().enumerate().for_each(|(place, body)| places[body] = place);
    let (mut functions, mut names) = (NameMap::new(), NameSection::new());
    (imports as u32..).zip(places).for_each(|(index, place)| functions.append(index, &format!("{place:06}")));
    names.functions(&functions);
    module.push(names.id());
    names.encode(module);
    Ok(())
}

/// Each next one has the greatest share of its runs in the window, and rare runs count for most.
fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let (mut numbers, mut holders) = (HashMap::new(), Vec::<Vec<usize>>::new());
    let mut runs = vec![Vec::new(); bodies.len()];
    for (body, bytes) in bodies.iter().enumerate() {
        for run in bytes.windows(RUN) {
            let number = *numbers.entry(run).or_insert(holders.len());
            holders.resize_with(holders.len().max(number + 1), Vec::new);
            if holders[number].last() != Some(&body) {
                holders[number].push(body);
                runs[body].push(number);
            }
        }
    }

    let (mut scores, mut in_window) = (vec![0.0; bodies.len()], vec![0; holders.len()]);
    let mut count = |body: usize, change: i32, scores: &mut [f64]| {
        for &run in &runs[body] {
            in_window[run] += change;
            if in_window[run] == change.max(0) {
                holders[run]
                    .iter()
                    .for_each(|&other| scores[other] += f64::from(change) / holders[run].len() as f64);
            }
        }
    };
    let (mut left, mut ordered) = ((0..bodies.len()).collect::<Vec<_>>(), Vec::new());
    let (mut window, mut window_bytes) = (VecDeque::new(), 0);
    loop {
        let merit = |at: usize| scores[left[at]] / (runs[left[at]].len() + 20) as f64;
        let Some(best) = (0..left.len()).max_by(|&a, &b| merit(a).total_cmp(&merit(b))) else {
            return ordered;
        };
        let body = left.swap_remove(best);
        ordered.push(body);
        window.push_back(body);
        window_bytes += bodies[body].len();
        count(body, 1, &mut scores);
        while let Some(oldest) = window.pop_front_if(|oldest| window_bytes > WINDOW && *oldest != body) {
            window_bytes -= bodies[oldest].len();
            count(oldest, -1, &mut scores);
        }
    }
}
