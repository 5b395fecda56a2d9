//! Development tools, installed the first time that they are needed.

use std::{env, path::PathBuf};

use anyhow::Result;
use which::which;
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

const NEXTEST: &str = "cargo-nextest@0.9.143";

/// Gives the compiler its standard library for WebAssembly, if it has none.
pub fn wasm_target(sh: &Shell) -> Result<()> {
    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?) {
        cmd!(sh, "rustup target add {WASM_TARGET}").run()?;
    }
    Ok(())
}

/// The `cargo-nextest` program. It gives each test a process, which software GPU drivers need.
pub fn nextest(sh: &Shell) -> Result<PathBuf> {
    if let Ok(program) = which("cargo-nextest") {
        return Ok(program);
    }
    let folder = sh.current_dir().join("target/tools");
    let program = folder.join("bin/cargo-nextest").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        // It only starts other programs, so optimising it would take longer than it ever saves.
        cmd!(sh, "cargo install {NEXTEST} --locked --debug --root {folder}")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?;
    }
    Ok(program)
}

/// Installs the npm packages, unless that was done since the lock file last changed.
pub fn npm_packages(sh: &Shell) -> Result<()> {
    let modified = |path| sh.current_dir().join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        cmd!(sh, "npm ci --no-audit --no-fund").run()?;
    }
    Ok(())
}
