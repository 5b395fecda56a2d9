//! Starts the benchmark in `bench/`, which builds only the engines that it is asked to measure.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::system::{self, CHROMIUM, OPENGL, VIRTUAL_DISPLAY, VULKAN, X11_LIBRARIES};
use crate::tools;

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    system::ensure(sh, &[VULKAN, OPENGL, X11_LIBRARIES, VIRTUAL_DISPLAY, CHROMIUM])?;
    tools::npm_packages(sh)?;
    let runner = sh.current_dir().join("bench/runner/main.ts");
    // Paths among the arguments are relative to where the user stands.
    sh.change_dir(std::env::current_dir()?);
    Ok(cmd!(sh, "node {runner} {args...}").quiet().run()?)
}
