//! Chooses which local holds each value, so that gzip finds more code that it has seen.
//!
//! A third of a compressed module names locals, and code that differs only in those does not match. So each
//! [`Web`] is tried in each local of its type, and stays where the code near it has the fewest distinct runs of
//! bytes. An optimising compiler sees the same program, since it forgets which local held what.

use std::ops::Range;

use anyhow::{Result, ensure};
use wasmparser::{Parser, Payload, ValType};

use crate::webs::{self, SHORT, Web};

/// Each type's locals are padded to end at a multiple of this, so that functions agree on where they lie.
const STRIDE: usize = 8;
/// The lengths of the runs that are counted.
const RUNS: [usize; 3] = [2, 4, 6];
/// Code this far from a function is near it.
const WINDOW: usize = 28_000;
/// A further round saves about a thousandth.
const ROUNDS: usize = 3;

/// Rewrites the bytes that declare and name locals, and no others.
pub fn renumber(module: &mut [u8]) -> Result<()> {
    let mut functions = read(module)?;
    functions.iter_mut().for_each(|function| function.pad(module));
    let [Some(first), Some(last)] = [functions.first(), functions.last()] else { return Ok(()) };
    let code = first.bytes.start..last.bytes.end;
    for round in 0..ROUNDS {
        // At first, the code ahead has nothing to teach.
        let (mut runs, ahead) = (Runs::starting_at(code.start), if round == 0 { 0 } else { WINDOW });
        for function in &mut functions {
            let Range { start, end } = function.bytes;
            runs.slide(module, start.saturating_sub(WINDOW)..code.end.min(end + ahead));
            function.improve(module, &mut runs);
        }
    }
    let is_same = |(old, new): (&Function, Function)| old.flow().eq(new.flow());
    ensure!(functions.iter().zip(read(module)?).all(is_same), "renumbering locals changed what one holds");
    Ok(())
}

struct Function {
    bytes: Range<usize>,
    parameters: usize,
    /// Those of its parameters and then of its other locals.
    types: Vec<ValType>,
    webs: Vec<Web>,
}

fn read(module: &[u8]) -> Result<Vec<Function>> {
    let (mut signatures, mut signature_of, mut functions) = (Vec::new(), Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(section) => {
                signatures = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::FunctionSection(section) => {
                signature_of = section.into_iter().collect::<Result<_, _>>()?
            }
            Payload::CodeSectionEntry(body) => {
                let mut types = signatures[signature_of[functions.len()] as usize].params().to_vec();
                let parameters = types.len();
                for group in body.get_locals_reader()? {
                    let (count, kind) = group?;
                    types.extend(std::iter::repeat_n(kind, count as usize));
                }
                functions.push(Function { bytes: body.range(), parameters, types, webs: webs::find(&body)? });
            }
            _ => {}
        }
    }
    Ok(functions)
}

impl Function {
    fn flow(&self) -> impl Iterator<Item = (&[usize], bool)> {
        self.webs.iter().map(|web| (web.places.as_slice(), web.is_fixed))
    }

    /// Declares the commonest types first, and pads them. It takes two bytes to declare each type.
    fn pad(&mut self, module: &mut [u8]) {
        const KINDS: [(ValType, u8); 6] = [
            (ValType::I32, 0x7f),
            (ValType::F64, 0x7c),
            (ValType::F32, 0x7d),
            (ValType::I64, 0x7e),
            (ValType::V128, 0x7b),
            (ValType::EXTERNREF, 0x6f),
        ];
        let (mut types, mut declaration) = (self.types[..self.parameters].to_vec(), Vec::new());
        let mut moved: Vec<usize> = (0..self.types.len()).collect();
        for (kind, code) in KINDS {
            let first = types.len();
            for local in (self.parameters..self.types.len()).filter(|&local| self.types[local] == kind) {
                moved[local] = types.len();
                types.push(kind);
            }
            if types.len() > first {
                types.resize(types.len().next_multiple_of(STRIDE), kind);
                declaration.extend([(types.len() - first) as u8, code]);
            }
        }
        if types.len() < SHORT && usize::from(module[self.bytes.start]) * 2 == declaration.len() {
            module[self.bytes.start + 1..][..declaration.len()].copy_from_slice(&declaration);
            self.types = types;
            for web in &mut self.webs {
                web.local = moved[usize::from(web.local)] as u8;
                web.places.iter().for_each(|&place| module[place] = web.local);
            }
        }
    }

    fn improve(&mut self, module: &mut [u8], runs: &mut Runs) {
        for web in 0..self.webs.len() {
            for other in 0..self.types.len().min(SHORT) as u8 {
                let own = self.webs[web].local;
                if own != other
                    && self.types[usize::from(own)] == self.types[usize::from(other)]
                    && let Some(chain) = self.chain(web, [own, other])
                    && self.exchange(&chain, own ^ other, module, runs) >= 0
                {
                    self.exchange(&chain, own ^ other, module, runs);
                }
            }
        }
    }

    /// The webs that must move between two locals if the first does, unless they cannot or are not worth trying.
    fn chain(&self, first: usize, locals: [u8; 2]) -> Option<Vec<usize>> {
        let (mut chain, mut next, mut allowance) = (vec![first], 0, self.webs[first].places.len() * 3 + 4);
        while let Some(web) = chain.get(next).map(|&web| &self.webs[web]) {
            allowance = allowance.checked_sub(web.places.len()).filter(|_| !web.is_fixed)?;
            for &rival in &web.rivals {
                if locals.contains(&self.webs[rival].local) && !chain.contains(&rival) {
                    chain.push(rival);
                }
            }
            next += 1;
        }
        Some(chain)
    }

    /// Flips these bits of each web's local, and returns the change in cost.
    fn exchange(&mut self, chain: &[usize], bits: u8, module: &mut [u8], runs: &mut Runs) -> i32 {
        let mut change = 0;
        for &web in chain {
            let web = &mut self.webs[web];
            web.local ^= bits;
            change += web.places.iter().map(|&place| runs.write(module, place, web.local)).sum::<i32>();
        }
        change
    }
}

/// Counts the runs of bytes that end in a stretch of the module, by their hashes.
struct Runs {
    ends: Range<usize>,
    counts: Vec<u32>,
}

impl Runs {
    const HASH_BITS: u32 = 20;

    fn starting_at(start: usize) -> Self {
        Self { ends: start..start, counts: vec![0; 1 << Self::HASH_BITS] }
    }

    fn slide(&mut self, module: &[u8], ends: Range<usize>) {
        for length in RUNS {
            (self.ends.end..ends.end).for_each(|end| _ = self.add(module, end, length));
            (self.ends.start..ends.start).for_each(|end| _ = self.remove(module, end, length));
        }
        self.ends = self.ends.start.max(ends.start)..ends.end;
    }

    /// Changes a byte, and returns the change in cost.
    fn write(&mut self, module: &mut [u8], place: usize, byte: u8) -> i32 {
        let (mut change, limit) = (0, self.ends.end);
        let ends = |length: usize| place..limit.min(place + length);
        for length in RUNS {
            ends(length).for_each(|end| change -= self.remove(module, end, length));
        }
        module[place] = byte;
        for length in RUNS {
            ends(length).for_each(|end| change += self.add(module, end, length));
        }
        change
    }

    /// Returns its cost, which is less the more there are of it.
    fn add(&mut self, module: &[u8], end: usize, length: usize) -> i32 {
        let count = self.count(module, end, length);
        *count += 1;
        (4096 / *count) as i32
    }

    fn remove(&mut self, module: &[u8], end: usize, length: usize) -> i32 {
        let count = self.count(module, end, length);
        *count -= 1;
        (4096 / (*count + 1)) as i32
    }

    fn count(&mut self, module: &[u8], end: usize, length: usize) -> &mut u32 {
        let last = module[..=end].last_chunk().map_or(0, |&bytes| u64::from_be_bytes(bytes));
        let run = last & ((1 << (8 * length)) - 1) | 1 << (8 * length);
        &mut self.counts[(run.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::HASH_BITS)) as usize]
    }
}
