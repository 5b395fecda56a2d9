//! A run with no window, which leaves a picture behind.

use std::path::{Path, PathBuf};

use super::{Outcome, Program, RunOptions};
use crate::Renderer;

const STEP: f64 = 1.0 / 60.0;

pub fn run(mut program: Program, options: &RunOptions) -> Outcome {
    let mut renderer = Renderer::headless_blocking(options.width, options.height, options.renderer(1.0))?;
    for _ in 0..options.frames {
        program.frame(&mut renderer, STEP)?;
        if program.is_over() {
            break;
        }
    }
    let path = std::path::absolute(options.picture.clone().unwrap_or_else(named_after_the_program))?;
    renderer.capture_unchecked(&mut program.scene)?.save_png(&path)?;
    if let Err(error) = renderer.check_plan() {
        program.report(error);
    }
    println!("Saved the last frame as {}", path.display());
    Ok(())
}

fn named_after_the_program() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    Path::new(program.file_name().unwrap_or("quadrille".as_ref())).with_extension("png")
}
