//! Development tools, installed under `target/tools` the first time that they are needed.

use std::{env, path::PathBuf};

use anyhow::Result;
use which::which;
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// conda-forge has no WebAssembly standard library for the workspace's minimum Rust version.
const CONDA_RUST_VERSION: &str = "1.96.0";

/// Debian's binaryen is too old for wasm-bindgen's output, so it comes from conda-forge or npm.
const CONDA_BINARYEN: &str = "binaryen=121";
const NPM_BINARYEN: &str = "binaryen@132.0.0";

const NEXTEST: &str = "cargo-nextest@0.9.143";

fn tool_folder(sh: &Shell, name: &str) -> PathBuf {
    sh.current_dir().join("target/tools").join(name)
}

/// A `cargo` whose compiler can build for WebAssembly.
pub fn wasm_cargo(sh: &Shell) -> Result<Cmd<'_>> {
    let standard_library = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if sh.path_exists(standard_library) {
        return Ok(cmd!(sh, "cargo"));
    }
    if which("micromamba").is_err() {
        cmd!(sh, "rustup target add {WASM_TARGET}").run()?;
        return Ok(cmd!(sh, "cargo"));
    }
    let packages =
        ["rust", &format!("rust-std-{WASM_TARGET}")].map(|name| format!("{name}={CONDA_RUST_VERSION}"));
    let cargo = conda_program(sh, &format!("rust-{CONDA_RUST_VERSION}"), &packages, "cargo")?;
    let inherited = sh.var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths(cargo.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&inherited)))?;
    Ok(cmd!(sh, "{cargo}").env("PATH", path))
}

/// Binaryen's `wasm-opt` program.
pub fn wasm_opt(sh: &Shell) -> Result<PathBuf> {
    if which("micromamba").is_ok() {
        return conda_program(sh, "binaryen", &[CONDA_BINARYEN.into()], "wasm-opt");
    }
    let folder = tool_folder(sh, "binaryen");
    let program = folder.join("node_modules/.bin/wasm-opt");
    if !program.exists() {
        cmd!(sh, "npm install --no-audit --no-fund --prefix {folder} {NPM_BINARYEN}").run()?;
    }
    Ok(program)
}

/// The `cargo-nextest` program. It gives each test a process, which software GPU drivers need.
pub fn nextest(sh: &Shell) -> Result<PathBuf> {
    if let Ok(program) = which("cargo-nextest") {
        return Ok(program);
    }
    let folder = tool_folder(sh, "nextest");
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

fn conda_program(sh: &Shell, environment: &str, packages: &[String], name: &str) -> Result<PathBuf> {
    let folder = tool_folder(sh, environment);
    let program = folder.join("bin").join(name);
    if !program.exists() {
        cmd!(sh, "micromamba create --yes --quiet --prefix {folder} --channel conda-forge {packages...}")
            .run()?;
    }
    Ok(program)
}
