//! Empties the code and data that only a panic would use.
//!
//! A module with no panic hook builds a panic's message only to discard it and trap. Trapping at once keeps every
//! check. `wasm-opt` cannot tell what data or which of the table's functions that leaves unused, but the linker's
//! relocations can. Everything is overwritten in place, so that no address changes.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result};
use wasmparser::{
    ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser, Payload, RelocationType, SymbolInfo,
};

/// Parts of the mangled names of the standard library's functions that do nothing but panic.
const PANICS: [&str; 7] = [
    "9panicking",
    "panic_already_",
    "13unwrap_failed",
    "13expect_failed",
    "16slice_index_fail",
    "slice_error_fail",
    "17len_mismatch_fail",
];

/// The end of the name of `std::thread::panicking`, which is not one of them. wgpu calls it for each error scope.
const ASKS_IF_PANICKING: &str = "9panicking";

const UNREACHABLE: u8 = 0x00;
const NOP: u8 = 0x01;

/// Takes a module that was linked with `--emit-relocs`.
pub fn prune(module: &[u8]) -> Result<Vec<u8>> {
    let (mut linked, mut pruned) = (Linked::read(module)?, module.to_vec());
    for doomed in linked.doomed_code()? {
        linked.references.extract_if(doomed.clone(), |_, _| true).for_each(drop);
        trap(&mut pruned[doomed]);
    }

    let mut is_used = vec![false; module.len()];
    let (mut pending, mut seen) = (linked.exports.clone(), HashSet::new());
    while let Some(item) = pending.pop() {
        if seen.insert(item.clone()) {
            is_used[item.clone()].fill(true);
            pending.extend(linked.references.range(item).filter_map(|(_, &symbol)| linked.item(symbol)));
        }
    }
    for body in linked.bodies.values().filter(|body| !is_used[body.range().start]) {
        trap(&mut pruned[instructions(body)?]);
    }
    // Strings can share their ends, so this goes a byte at a time.
    for symbol in
        (0..linked.symbols.len()).filter(|&at| matches!(linked.symbols[at], SymbolInfo::Data { .. }))
    {
        linked.item(symbol).into_iter().flatten().filter(|&at| !is_used[at]).for_each(|at| pruned[at] = 0);
    }
    Ok(pruned)
}

fn trap(code: &mut [u8]) {
    code.fill(NOP);
    code.iter_mut().take(1).for_each(|first| *first = UNREACHABLE);
}

/// All but the last `end`.
fn instructions(body: &FunctionBody<'_>) -> Result<Range<usize>> {
    Ok(body.get_operators_reader()?.original_position()..body.range().end - 1)
}

/// Every place and range is in bytes of the file.
#[derive(Default)]
struct Linked<'a> {
    /// By the function's index.
    bodies: BTreeMap<u32, FunctionBody<'a>>,
    /// Where the bytes of each data segment start.
    segments: Vec<usize>,
    exports: Vec<Range<usize>>,
    symbols: Vec<SymbolInfo<'a>>,
    /// The symbol that each place names.
    references: BTreeMap<usize, usize>,
}

impl<'a> Linked<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let (mut linked, mut sections, mut exports, mut index) = (Self::default(), Vec::new(), Vec::new(), 0);
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            sections.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                // They are all functions.
                Payload::ImportSection(section) => index = section.into_imports().count() as u32,
                Payload::ExportSection(section) => exports = section.into_iter().collect::<Result<_, _>>()?,
                Payload::CodeSectionEntry(body) => {
                    linked.bodies.insert(index, body);
                    index += 1;
                }
                Payload::DataSection(section) => {
                    for segment in section {
                        linked.segments.push(segment.map(|segment| segment.range.end - segment.data.len())?);
                    }
                }
                Payload::CustomSection(section) => linked.read_custom(section.as_known(), &sections)?,
                _ => {}
            }
        }
        linked.symbols.first().context("the module was not linked with --emit-relocs")?;
        let functions = exports.iter().filter(|export| export.kind == ExternalKind::Func);
        linked.exports =
            functions.filter_map(|export| Some(linked.bodies.get(&export.index)?.range())).collect();
        Ok(linked)
    }

    fn read_custom(&mut self, section: KnownCustom<'a>, sections: &[usize]) -> Result<()> {
        match section {
            KnownCustom::Linking(parts) => {
                for part in parts {
                    if let Linking::SymbolTable(symbols) = part? {
                        self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = sections[relocations.section_index() as usize];
                for entry in relocations.entries() {
                    let entry = entry?;
                    if entry.ty != RelocationType::TypeIndexLeb {
                        self.references.insert(start + entry.offset as usize, entry.index as usize);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The function's body or the data that a symbol names.
    fn item(&self, symbol: usize) -> Option<Range<usize>> {
        match self.symbols[symbol] {
            SymbolInfo::Func { index, .. } => Some(self.bodies.get(&index)?.range()),
            // Those with no size, such as the start of the heap, need not lie in their segments.
            SymbolInfo::Data { symbol: Some(data), .. } if data.size > 0 => {
                let start = self.segments.get(data.index as usize)? + data.offset as usize;
                Some(start..start + data.size as usize)
            }
            _ => None,
        }
    }

    /// The functions that panic, and each stretch that leads straight to a call of one.
    fn doomed_code(&self) -> Result<Vec<Range<usize>>> {
        let named = self.symbols.iter().filter_map(|symbol| match *symbol {
            SymbolInfo::Func { index, name, .. } => {
                let name = name.filter(|name| !name.ends_with(ASKS_IF_PANICKING))?;
                PANICS.iter().any(|part| name.contains(part)).then_some(index)
            }
            _ => None,
        });
        let mut panics: HashSet<u32> = named.collect();
        loop {
            let (known, mut doomed) = (panics.len(), Vec::new());
            for (&index, body) in &self.bodies {
                let whole = instructions(body)?;
                let own =
                    if panics.contains(&index) { vec![whole.clone()] } else { runs_into(&panics, body)? };
                panics.extend(own.first().filter(|first| first.start == whole.start).map(|_| index));
                doomed.extend(own);
            }
            if panics.len() == known {
                return Ok(doomed);
            }
        }
    }
}

/// The stretches with no branch, label or other call that end in a call of one of these functions.
fn runs_into(panics: &HashSet<u32>, body: &FunctionBody<'_>) -> Result<Vec<Range<usize>>> {
    use Operator::*;
    let (mut reader, mut runs) = (body.get_operators_reader()?, Vec::new());
    let mut start = reader.original_position();
    while !reader.eof() {
        match reader.read()? {
            Call { function_index } if panics.contains(&function_index) => {
                runs.push(start..reader.original_position())
            }
            Call { .. } | CallIndirect { .. } | Return | Unreachable => {}
            Block { .. }
            | Loop { .. }
            | If { .. }
            | Else
            | End
            | Br { .. }
            | BrIf { .. }
            | BrTable { .. } => {}
            _ => continue,
        }
        start = reader.original_position();
    }
    Ok(runs)
}
