//! The native benchmark. It needs no other file, so it can be copied to a machine with a GPU.
//!
//! Every turn of every engine runs in a process of its own, because a window can be opened only once in
//! a process, and so that no engine inherits another's heap or driver state.

mod engines;
mod row;
mod scenes;
mod turn;

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use engines::{CONTENDERS, Contender};
use row::Row;
use scenes::Scene;
use turn::{Measurement, Turn};

#[derive(Parser)]
#[command(about)]
struct Options {
    /// Scenes or suites (main, variations, growth)
    #[arg(default_value = "main")]
    scenes: Vec<String>,
    /// Only these engines or back ends, such as `macroquad` or `quadrille-gl`
    #[arg(long = "engine", value_delimiter = ',')]
    engines: Vec<String>,
    /// How many turns each engine takes at each scene
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Write the rows to this file instead of printing them
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Where each engine's picture is saved
    #[arg(long, value_name = "FOLDER", default_value = "bench-pictures")]
    pictures: PathBuf,
    /// Take one turn as this contender and print the measurement
    #[arg(long, hide = true)]
    turn: Option<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scenes = scenes::select(&options.scenes)?;
    fs::create_dir_all(&options.pictures)?;

    if let Some(id) = &options.turn {
        let contender =
            CONTENDERS.iter().find(|contender| contender.id() == *id).context("unknown engine")?;
        let scene = scenes.into_iter().next().context("a turn needs a scene")?;
        let picture = options.pictures.join(format!("{}.{id}.png", scene.name));
        return (contender.take_turn)(Turn { scene, picture });
    }

    let mut rows = Vec::new();
    for scene in &scenes {
        rows.extend(measure(scene, &options)?);
    }
    match &options.json {
        Some(file) => fs::write(file, serde_json::to_string_pretty(&rows)?)?,
        None => row::print_table(&rows),
    }
    Ok(())
}

fn measure(scene: &Scene, options: &Options) -> Result<Vec<Row>> {
    let mut entries: Vec<_> = CONTENDERS
        .iter()
        .filter(|contender| contender.takes_part(scene, &options.engines))
        .map(|contender| (contender, Vec::new()))
        .collect();
    for _ in 0..options.rounds {
        for (contender, turns) in &mut entries {
            turns.push(spawn_turn(contender, scene, options)?);
        }
    }
    Ok(entries.iter().map(|(contender, turns)| Row::new(scene, contender, turns)).collect())
}

fn spawn_turn(contender: &Contender, scene: &Scene, options: &Options) -> Result<Measurement> {
    let mut command = Command::new(env::current_exe()?);
    if contender.needs_window
        && cfg!(target_os = "linux")
        && env::var("DISPLAY").unwrap_or_default().is_empty()
    {
        command = Command::new("xvfb-run");
        command.args(["--auto-servernum", "--server-args=-screen 0 1920x1080x24"]).arg(env::current_exe()?);
    }
    command.args([&scene.name, "--turn", &contender.id(), "--pictures"]).arg(&options.pictures);
    let output = command.output().with_context(|| format!("could not start {:?}", command.get_program()))?;

    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{} failed at {}:\n{stdout}{stderr}", contender.id(), scene.name);
    // Drivers print notices of their own.
    let measurement = stdout.lines().find_map(|line| serde_json::from_str(line).ok());
    measurement.with_context(|| format!("{} measured nothing:\n{stdout}{stderr}", contender.id()))
}
