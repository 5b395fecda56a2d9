//! Runs the demo, on a machine that may have no GPU driver yet.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::system::{self, VULKAN, X11_LIBRARIES};

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    system::ensure(sh, if system::has_display(sh) { &[VULKAN, X11_LIBRARIES] } else { &[VULKAN] })?;
    Ok(cmd!(sh, "cargo run --release --package quadrille-cli -- demo {args...}").run()?)
}
