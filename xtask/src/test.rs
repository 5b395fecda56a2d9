//! Every check that a change must pass.

use std::time::Instant;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::system::{self, CHROMIUM, FONTS, OPENGL, VIRTUAL_DISPLAY, VULKAN, X11_LIBRARIES};
use crate::{tools, wasm};

struct Stage {
    name: &'static str,
    run: fn(&Shell) -> Result<()>,
}

const STAGES: [Stage; 4] = [
    Stage { name: "rust", run: check_rust },
    Stage { name: "wasm", run: check_wasm },
    Stage { name: "pictures", run: check_browser_pictures },
    Stage { name: "web", run: check_web },
];

/// Runs the named stages, or all of them.
pub fn run(sh: &Shell, names: &[String]) -> Result<()> {
    for Stage { name, run } in crate::select(&STAGES, |stage| stage.name, names)? {
        let start = Instant::now();
        run(sh).with_context(|| format!("the {name} checks failed"))?;
        eprintln!("The {name} checks passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn check_rust(sh: &Shell) -> Result<()> {
    system::ensure(sh, &[VULKAN, OPENGL, X11_LIBRARIES, VIRTUAL_DISPLAY, FONTS])?;
    let nextest = tools::nextest(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "{nextest} nextest run --workspace --exclude xtask* --no-fail-fast").run()?;
    cmd!(sh, "cargo test --workspace --exclude xtask* --doc").run()?;
    Ok(())
}

fn check_wasm(sh: &Shell) -> Result<()> {
    wasm::lint(sh)?;
    wasm::build(sh, &[])
}

/// The picture tests that the `rust` stage runs natively, on WebGL2 and WebGPU.
fn check_browser_pictures(sh: &Shell) -> Result<()> {
    system::ensure(sh, &[OPENGL, CHROMIUM, FONTS])?;
    tools::npm_packages(sh)?;
    let (package, folder) = (["--package", "quadrille-pictures"], "target/pictures/module");
    wasm::cargo(sh, "clippy")?.args(package).args(["--", "-D", "warnings"]).run()?;
    wasm::cargo(sh, "build")?.args(package).run()?;
    wasm::bind(sh, "debug/quadrille_pictures.wasm", folder)?;
    Ok(cmd!(sh, "node tools/pictures.ts {folder}").run()?)
}

/// Needs the modules that the `wasm` stage builds.
fn check_web(sh: &Shell) -> Result<()> {
    system::ensure(sh, &[OPENGL, CHROMIUM, FONTS])?;
    tools::npm_packages(sh)?;
    cmd!(sh, "npm run build --workspace web").run()?;
    for script in ["format:check", "lint", "typecheck"] {
        cmd!(sh, "npm run {script}").run()?;
    }
    cmd!(sh, "npm test --workspace web --workspace bench").run()?;
    Ok(())
}
