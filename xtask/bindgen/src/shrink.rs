//! Takes out of a module what a page would download and never use.

use std::collections::HashMap;

use walrus::{ConstExpr, DataKind, ElementItems, ExportItem, Function, FunctionKind, Module, ir::Value};

/// Parts of the names of the standard library's functions that do nothing but panic.
const PANICS: [&str; 7] = [
    "::panicking::",
    "::panic_already_",
    "::unwrap_failed",
    "::expect_failed",
    "::slice_index_fail",
    "::slice_error_fail",
    "::len_mismatch_fail",
];

/// A module with no panic hook builds a panic's message only to discard it and trap. Trapping at once
/// keeps every check, and lets `wasm-opt` drop the code that gathers messages.
pub fn trap_on_panic(module: &mut Module) {
    module.funcs.iter_mut().filter(|function| is_named(function, &PANICS)).for_each(trap);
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

fn trap(function: &mut Function) {
    if let FunctionKind::Local(code) = &mut function.kind {
        let mut body = code.builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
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
