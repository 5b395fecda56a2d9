//! `wasm-bindgen MODULE --target web --out-dir FOLDER`, as a member of the workspace.
//!
//! The lock file keeps it at the version of the `wasm-bindgen` library, and it builds in a fraction of
//! the time of `wasm-bindgen-cli`. It is apart from `xtask` so that other tasks need not build it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = args.as_slice() else { bail!("usage: xtask-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(folder)
}
