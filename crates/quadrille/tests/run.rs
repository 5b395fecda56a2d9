//! Whole programs, with and without a display.
//!
//! A process has one environment and one event loop, so each test starts itself again in a process
//! of its own.

#![cfg(all(target_os = "linux", feature = "gl", feature = "wgpu", feature = "window"))]

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use quadrille::prelude::*;
use quadrille::{GpuError, RenderError};
use tempfile::TempDir;

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
/// Set in the second process.
const INNER: &str = "QUADRILLE_TEST_INNER";

/// What a program left behind.
struct Aftermath {
    folder: TempDir,
    output: String,
}

/// Runs `program` in an empty folder with no display, under the command `launcher`. Gives `None` in
/// the process that does so.
fn isolated(launcher: &[&str], program: impl FnOnce() -> Outcome) -> Option<Aftermath> {
    if env::var_os(INNER).is_some() {
        program().unwrap();
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let ended = Command::new("timeout")
        .arg("120")
        .args(launcher)
        .arg(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
        .current_dir(&folder)
        .env_clear()
        .envs(env::vars_os().filter(|(name, _)| {
            !["DISPLAY", "WAYLAND_", "QUADRILLE_"]
                .iter()
                .any(|start| name.to_string_lossy().starts_with(start))
        }))
        .env(INNER, "1")
        .output()
        .unwrap();
    let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
    assert!(ended.status.success() && output.contains("1 passed"), "{output}");
    Some(Aftermath { folder, output })
}

fn red_square(scene: &mut Scene) -> NodeId<Sprite> {
    let texture = Texture::new(Image::from_fn(4, 4, |_, _| RED).unwrap());
    scene.add(Sprite::new(&texture)).set_origin(0.0, 0.0).id()
}

fn options() -> RunOptions {
    RunOptions { width: 80, height: 60, background: BLUE, ..Default::default() }
}

fn picture_pixel(path: &Path, x: u32, y: u32) -> [u8; 4] {
    image::open(path).unwrap().into_rgba8().get_pixel(x, y).0
}

#[test]
fn with_no_display_a_program_saves_its_last_frame() {
    let Some(Aftermath { folder, output }) = isolated(&[], || {
        let mut scene = Scene::new();
        let square = red_square(&mut scene);
        run(scene, options(), move |scene, tick| {
            assert!((scene.clock().time() - tick.time).abs() < 1e-9);
            scene.node_mut(square)?.translate(50.0 * tick.delta, 0.0);
            Ok(())
        })
    }) else {
        return;
    };
    let path = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    assert!(output.contains(path.to_str().unwrap()), "{output}");
    assert_eq!(
        [49, 50, 53, 54].map(|x| picture_pixel(&path, x, 0)),
        [BLUE, RED, RED, BLUE].map(Color::to_bytes)
    );
}

#[test]
fn an_error_in_drawing_is_reported_once_and_the_rest_is_drawn() {
    let Some(Aftermath { folder, output }) = isolated(&["env", "QUADRILLE_PICTURE=last.png"], || {
        let mut scene = Scene::new();
        red_square(&mut scene);
        // No browser holds this image, so every attempt to upload it fails.
        let missing = Texture::from_external(4, 4, 7, drop)?;
        scene.add(Sprite::new(&missing)).set_position(40.0, 40.0);
        run(scene, options(), move |_, _| {
            missing.refresh();
            Ok(())
        })
    }) else {
        return;
    };
    assert_eq!(output.matches("quadrille: ").count(), 1, "{output}");
    assert_eq!(picture_pixel(&folder.path().join("last.png"), 3, 3), RED.to_bytes());
}

#[test]
fn an_error_from_the_update_ends_the_run() {
    let outcome =
        run(Scene::new(), RunOptions { headless: true, ..options() }, |_, _| Err("game over".into()));
    assert_eq!(outcome.unwrap_err().to_string(), "game over");
}

#[test]
fn a_machine_with_no_driver_gives_an_error() {
    let no_drivers =
        ["env", "VK_ICD_FILENAMES=none", "VK_DRIVER_FILES=none", "__EGL_VENDOR_LIBRARY_FILENAMES=none"];
    isolated(&no_drivers, || {
        for backend in [Backend::Auto, Backend::Wgpu, Backend::Gl] {
            let renderer =
                Renderer::headless_blocking(1, 1, RendererOptions { backend, ..Default::default() });
            assert!(matches!(renderer, Err(RenderError::Gpu(GpuError::NoAdapter(_)))));
        }
        Ok(())
    });
}

#[test]
fn a_window_works_on_wgpu() {
    drive_a_window(Backend::Wgpu);
}

#[test]
fn a_window_works_on_gl() {
    drive_a_window(Backend::Gl);
}

/// A command for xdotool, and what must come of it. One that never does runs into the timeout.
type Step = (&'static str, fn(&Tick) -> bool);

/// The square follows the pointer, on a screen with two device pixels to the logical one.
const SCRIPT: &[Step] = &[
    ("search --sync --name Quadrille windowfocus", |tick| tick.width == 80.0 && screen(150, 110) == BLUE),
    ("mousemove 40 20", |tick| tick.input.pointer == Some(dvec2(20.0, 10.0)) && screen(47, 27) == RED),
    ("mousedown 1", |tick| tick.input.buttons.pressed(Button::Left)),
    ("mouseup 1", |tick| tick.input.buttons.released(Button::Left)),
    ("click 5", |tick| tick.input.wheel.y > 0.0),
    ("keydown space", |tick| tick.input.keys.held(Key::Space) && !tick.input.keys.pressed(Key::Space)),
    ("keyup space", |tick| tick.input.keys.released(Key::Space) && tick.input.wheel.y == 0.0),
    ("search --name Quadrille windowsize 300 200", |tick| tick.height == 100.0 && screen(299, 199) == BLUE),
    ("mousemove 280 180", |_| screen(287, 187) == RED && screen(47, 27) == BLUE),
];

fn drive_a_window(backend: Backend) {
    let display =
        ["xvfb-run", "-a", "-s", "-screen 0 320x240x24 -fbdir .", "env", "WINIT_X11_SCALE_FACTOR=2"];
    let Some(Aftermath { output, .. }) = isolated(&display, || {
        let mut scene = Scene::new();
        let square = red_square(&mut scene);
        let mut steps = SCRIPT.iter();
        let mut awaited: fn(&Tick) -> bool = |_| true;
        run(scene, RunOptions { backend, ..options() }, move |scene, tick| {
            let pointer = tick.input.pointer.unwrap_or_default();
            scene.node_mut(square)?.set_position(pointer.x, pointer.y);
            if awaited(tick) {
                let Some(&(command, outcome)) = steps.next() else {
                    println!("the script is over");
                    tick.exit();
                    return Ok(());
                };
                println!("xdotool {command}");
                assert!(Command::new("xdotool").args(command.split(' ')).status()?.success());
                awaited = outcome;
            }
            Ok(())
        })
    }) else {
        return;
    };
    assert!(output.contains("the script is over") && !output.contains("quadrille: "), "{output}");
}

/// A pixel of Xvfb's screen, which it keeps in a file that ends with rows of BGRX.
fn screen(x: usize, y: usize) -> Color {
    let file = fs::read("Xvfb_screen0").unwrap();
    let [blue, green, red, _] = file[file.len() - 320 * 240 * 4..].as_chunks().0[y * 320 + x];
    Color::new(red, green, blue, 255)
}
