//! The project's tasks, run as `cargo xtask`. Each installs what it needs first.

mod bench;
mod demo;
mod system;
mod test;
mod tools;
mod wasm;

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result, bail};
use xshell::Shell;

const USAGE: &str = "\
Usage: cargo xtask <TASK>

  bench [SCENE...]   Measure Quadrille beside its peers; `bench --help` lists scenes and options
  demo [ARG...]      Show the demo, or save it as a PNG when there is no display
  test [STAGE...]    Run every check, or only some of: rust, wasm, pictures, web
  wasm [MODULE...]   Build the WebAssembly modules, or only some of: sprites, webgl2, webgpu, maps, atlas";

fn main() -> ExitCode {
    // A failed task is no bug of ours, so it gets a message and never a backtrace.
    run().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask lies in the workspace")?);

    let mut args = std::env::args().skip(1);
    let task = args.next();
    let args: Vec<String> = args.collect();
    match task.as_deref() {
        Some("bench") => bench::run(&sh, &args),
        Some("demo") => demo::run(&sh, &args),
        Some("test") => test::run(&sh, &args),
        Some("wasm") => wasm::build(&sh, &args),
        None | Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            Ok(())
        }
        Some(unknown) => bail!("there is no task `{unknown}`\n\n{USAGE}"),
    }
}

/// The entries of `table` that the user named, or all of them when none was.
fn select<'a, T>(table: &'a [T], name_of: fn(&T) -> &str, names: &[String]) -> Result<Vec<&'a T>> {
    if names.is_empty() {
        return Ok(table.iter().collect());
    }
    let find = |name: &String| {
        table.iter().find(|entry| name_of(entry) == name).with_context(|| {
            let choices: Vec<_> = table.iter().map(name_of).collect();
            format!("`{name}` is not one of: {}", choices.join(", "))
        })
    };
    names.iter().map(find).collect()
}
