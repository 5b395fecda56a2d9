//! `quadrille view`.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use clap::Args;
use quadrille::prelude::*;

use crate::source::{Look, Source};

/// Seconds between looks at the map's files.
const WATCH_INTERVAL: f64 = 0.25;
/// What the keys do in a second: pixels of panning, and doublings of the zoom.
const KEY_PAN: f64 = 900.0;
const KEY_ZOOM: f64 = 2.0;
/// How far the wheel scrolls to double the zoom.
const WHEEL_ZOOM: f64 = 160.0;

#[derive(Args)]
#[command(
    after_help = "Drag or use the arrow keys to pan, and the wheel or + and - to zoom. 0 fits the map, 1 shows it at 1:1, \
    P turns parallax on or off, Space pauses and Escape quits."
)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    look: Look,
}

/// A file, with the time and length that it had when it was read.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

struct Viewer {
    options: Options,
    files: Vec<Stamp>,
    bounds: Rect,
    parallax: bool,
    has_fitted: bool,
    pointer: Option<DVec2>,
    next_check: f64,
}

pub fn run(options: Options) -> Outcome {
    let title = options.source.file.display().to_string();
    let (files, bounds) = Default::default();
    let mut viewer =
        Viewer { options, files, bounds, parallax: false, has_fitted: false, pointer: None, next_check: 0.0 };
    let scene = viewer.load().map_err(|error| format!("{error:#}"))?;
    let window = RunOptions {
        title,
        width: 1280,
        height: 800,
        background: Color::hex(0x30343c),
        ..Default::default()
    };
    quadrille::run(scene, window, move |scene, tick| {
        viewer.update(scene, tick);
        Ok(())
    })
}

fn stamp(path: PathBuf) -> Stamp {
    let state = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    (path, state)
}

impl Viewer {
    fn load(&mut self) -> Result<Scene> {
        self.files.clear();
        let subject = self.options.source.load(Svg::RESOLUTION, |path| self.files.push(stamp(path)))?;
        let scene;
        (scene, self.bounds) = self.options.look.stage(
            &subject,
            MapStyle {
                sampling: self.options.look.sampling().unwrap_or(Sampling::PixelArt),
                parallax: self.parallax,
                background: true,
            },
        )?;
        Ok(scene)
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        let keys = &tick.input.keys;
        let mut is_stale = keys.pressed(Key::KeyP);
        self.parallax ^= is_stale;
        if tick.time >= self.next_check {
            self.next_check = tick.time + WATCH_INTERVAL;
            is_stale |= self.files.iter().any(|known| *known != stamp(known.0.clone()));
        }
        if is_stale {
            self.reload(scene);
        }
        scene.clock_mut().paused ^= keys.pressed(Key::Space);
        if keys.pressed(Key::Escape) {
            tick.exit();
        }
        self.steer(scene.main_camera_mut(), tick);
    }

    /// A file that is half saved or wrong leaves the last good map on show.
    fn reload(&mut self, scene: &mut Scene) {
        match self.load() {
            Ok(mut fresh) => {
                *fresh.main_camera_mut() = scene.main_camera().clone();
                *scene = fresh;
                println!("Reloaded {}", self.options.source.file.display());
            }
            Err(error) => eprintln!("error: {error:#}"),
        }
    }

    fn steer(&mut self, camera: &mut Camera, tick: &Tick) {
        let (input, window) = (&tick.input, dvec2(tick.width, tick.height));
        let fitting = (window / self.bounds.size().max(DVec2::ONE)).min_element() * 0.95;
        if input.keys.pressed(Key::Digit0) | !std::mem::replace(&mut self.has_fitted, true) {
            camera.zoom = fitting;
            camera.center_on(self.bounds.center());
        }
        let held = |key| f64::from(input.keys.held(key));
        let keyed =
            dvec2(held(Key::ArrowRight) - held(Key::ArrowLeft), held(Key::ArrowDown) - held(Key::ArrowUp));
        let is_dragging = input.buttons.held(Button::Left) || input.buttons.held(Button::Middle);
        let before = std::mem::replace(&mut self.pointer, input.pointer.filter(|_| is_dragging));
        let dragged = before.zip(self.pointer).map_or(DVec2::ZERO, |(from, to)| to - from);
        camera.scroll += (keyed * KEY_PAN * tick.delta - dragged) / camera.zoom;

        let doublings =
            (held(Key::Equal) - held(Key::Minus)) * KEY_ZOOM * tick.delta - input.wheel.y / WHEEL_ZOOM;
        let anchor = input.pointer.unwrap_or(window / 2.0);
        let under = camera.screen_to_world(anchor);
        let zoom = if input.keys.pressed(Key::Digit1) { 1.0 } else { camera.zoom * doublings.exp2() };
        camera.zoom = zoom.clamp(fitting.min(1.0) / 8.0, fitting.max(64.0));
        camera.scroll += under - camera.screen_to_world(anchor);
    }
}
