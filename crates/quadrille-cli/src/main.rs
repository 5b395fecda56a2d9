//! The `quadrille` command.

mod contact_sheet;
mod demo;
mod font;
mod info;
mod render;
mod source;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Draws, shows and describes Tiled maps and worlds, LDtk projects, CSV layers, images, atlases, SVG files and fonts.
#[derive(Parser)]
#[command(name = "quadrille", version)]
enum Command {
    /// Draws a map, an image, a drawing, an atlas's frames or a font's specimen into a PNG file
    Render(render::Options),
    /// Opens one in a window, and reloads it when its files are saved
    View(view::Options),
    /// Describes one
    Info(info::Options),
    /// Runs the demo, or saves its picture when there is no display
    Demo,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Render(options) => render::run(&options).map_err(|error| format!("{error:#}").into()),
        Command::Info(options) => info::run(&options).map_err(|error| format!("{error:#}").into()),
        Command::View(options) => view::run(options),
        Command::Demo => demo::show(),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
