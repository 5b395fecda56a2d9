//! `wasm-bindgen MODULE --target web --out-dir FOLDER`, as a member of the workspace.
//!
//! The lock file keeps it at the version of the `wasm-bindgen` library, and it builds in a fraction of
//! the time of `wasm-bindgen-cli`. It is apart from `xtask` so that other tasks need not build it.

mod locals;
mod order;
mod prune;
mod shrink;
mod webs;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let (module, folder, shrinks) = match args.as_slice() {
        [flag, path] if flag == "--order" => {
            let mut module = fs::read(path)?;
            shrink::unify_alignments(&mut module)?;
            order::name_in_order(&mut module)?;
            return Ok(fs::write(path, module)?);
        }
        [flag, path] if flag == "--renumber" => {
            let mut module = fs::read(path)?;
            locals::renumber(&mut module)?;
            return Ok(fs::write(path, module)?);
        }
        [module, folder] => (Path::new(module), Path::new(folder), false),
        [module, folder, flag] if flag == "--shrink" => (Path::new(module), Path::new(folder), true),
        _ => {
            bail!("usage: xtask-bindgen MODULE FOLDER [--shrink], or xtask-bindgen --order|--renumber MODULE")
        }
    };
    let (name, bytes) = (module.file_stem().unwrap_or_default().to_string_lossy(), fs::read(module)?);
    let mut output = Bindgen::new()
        .input_bytes(&name, if shrinks { prune::prune(&bytes)? } else { bytes })
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate_output()?;
    if !shrinks {
        return output.emit(folder);
    }

    shrink::drop_relocations(output.wasm_mut());
    shrink::forget_locations(output.wasm_mut());
    shrink::unlist_closure_shims(output.wasm_mut());
    let renamed = shrink::shorten_names(output.wasm_mut());
    output.emit(folder)?;
    let script = folder.join(module.file_name().unwrap_or_default()).with_extension("js");
    Ok(fs::write(&script, shrink::rename(&fs::read_to_string(&script)?, &renamed))?)
}
