//! Takes out of a module what a page would download and never use.

use std::collections::HashMap;

use walrus::{ConstExpr, DataKind, FunctionKind, Module, ir::Value};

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
    for function in module.funcs.iter_mut() {
        let panics = function.name.as_ref().is_some_and(|name| PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(code)) = (panics, &mut function.kind) {
            let mut body = code.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            erase_locations(&mut segment.value, address as usize);
        }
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

/// Each import's name ends in a hash, which does not compress, and is in the script too. Returns the
/// old names and the new.
pub fn shorten_imports(module: &mut Module) -> HashMap<String, String> {
    let hashed = module.imports.iter_mut().filter(|import| import.name.starts_with("__wbg_"));
    let rename = |(index, import): (usize, &mut walrus::Import)| {
        (std::mem::replace(&mut import.name, format!("${index}")), format!("${index}"))
    };
    hashed.enumerate().map(rename).collect()
}
