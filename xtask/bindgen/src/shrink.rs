//! Takes out of a module what a page would download and never use.

use std::collections::HashMap;

use anyhow::Result;
use walrus::{ConstExpr, DataKind, ElementItems, ExportItem, Function, Module, ir::Value};
use wasmparser::{Parser, Payload};

/// Drops the sections that only pruning reads, and the zeros that the linker writes out along with them.
pub fn drop_relocations(module: &mut Module) {
    let is_for_linkers = |name: &str| name == "linking" || name.starts_with("reloc.");
    let sections = module.customs.iter().filter(|(_, section)| is_for_linkers(section.name()));
    for id in sections.map(|(id, _)| id).collect::<Vec<_>>() {
        module.customs.delete(id);
    }
    let zeros = module.data.iter().filter(|segment| segment.value.iter().all(|&byte| byte == 0));
    for id in zeros.map(|segment| segment.id()).collect::<Vec<_>>() {
        module.memories.iter_mut().for_each(|memory| _ = memory.data_segments.remove(&id));
        module.data.delete(id);
    }
}

/// Locations are passed to functions that might panic, but nothing reads them.
pub fn forget_locations(module: &mut Module) {
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            erase_locations(&mut segment.value, address as usize);
        }
    }
}

/// The table holds a shim for each kind of closure that `js-sys` could pass. The script calls those
/// that it needs through exports, so the table's entries can all name one, and the rest be dropped.
pub fn unlist_closure_shims(module: &mut Module) {
    let mut first = None;
    for element in module.elements.iter_mut() {
        let ElementItems::Functions(entries) = &mut element.items else { continue };
        for entry in
            entries.iter_mut().filter(|id| is_named(module.funcs.get(**id), &["::closures::_::invoke"]))
        {
            *entry = *first.get_or_insert(*entry);
        }
    }
}

fn is_named(function: &Function, parts: &[&str]) -> bool {
    function.name.as_ref().is_some_and(|name| parts.iter().any(|part| name.contains(part)))
}

/// Zeroes each `panic::Location`, which is the address and length of a path, a line and a column, and
/// the paths themselves, which name folders of the machine that built the module.
fn erase_locations(data: &mut [u8], address: usize) {
    let mut paths = Vec::new();
    for at in (0..data.len().saturating_sub(15)).step_by(4) {
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| data[at + byte])) as usize;
        let Some(start) = word(at).checked_sub(address) else { continue };
        let path = start..start + word(at + 4) + 1;
        let is_path = |text: &[u8]| {
            text.strip_suffix(b".rs\0").is_some_and(|stem| stem.iter().all(|&byte| byte >= b' '))
        };
        if data.get(path.clone()).is_some_and(is_path) {
            data[at..at + 16].fill(0);
            paths.push(path);
        }
    }
    paths.into_iter().for_each(|path| data[path].fill(0));
}

/// Imports and exported functions are named in both the module and its script, and many of the names
/// end in a hash. Returns what to replace in the script, and with what.
pub fn shorten_names(module: &mut Module) -> HashMap<String, String> {
    let mut renamed = HashMap::new();
    let mut shorten = |name: &mut String, prefix: &str| {
        let short = format!("${}", renamed.len());
        renamed.insert(
            format!("{prefix}{}", std::mem::replace(name, short.clone())),
            format!("{prefix}{short}"),
        );
    };
    for import in module.imports.iter_mut().filter(|import| import.name.starts_with("__wbg_")) {
        shorten(&mut import.name, "");
    }
    for export in module.exports.iter_mut().filter(|export| matches!(export.item, ExportItem::Function(_))) {
        shorten(&mut export.name, "wasm.");
    }
    renamed
}

/// Applies [`shorten_names`] to the script, whole names at a time.
pub fn rename(script: &str, renamed: &HashMap<String, String>) -> String {
    let is_separator = |c: char| !c.is_alphanumeric() && !"_.".contains(c);
    let rename = |piece: &str| {
        let name = piece.trim_end_matches(is_separator);
        renamed.get(name).map_or(piece.into(), |short| piece.replace(name, short))
    };
    script.split_inclusive(is_separator).map(rename).collect()
}

/// A load or a store says how its address is aligned, which is only a hint. With one hint for each instruction, more
/// of them match.
pub fn unify_alignments(module: &mut [u8]) -> Result<()> {
    const SCALARS: [u8; 23] = [2, 3, 2, 3, 0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 2, 3, 2, 3, 0, 1, 0, 1, 2];
    let mut hints = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (_, at) = operator?;
            match module[at..] {
                // From `i32.load` to `i64.store32`, and then `v128.load` and `v128.store`.
                [code @ 0x28..=0x3e, ..] => hints.push((at + 1, SCALARS[usize::from(code - 0x28)])),
                [0xfd, 0 | 11, ..] => hints.push((at + 2, 4)),
                _ => {}
            }
        }
    }
    hints.into_iter().for_each(|(at, hint)| module[at] = hint);
    Ok(())
}
