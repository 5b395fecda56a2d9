//! Runs a program in a window, in a browser, or with no display at all.

mod app;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod input;
mod program;

use std::path::PathBuf;

use quadrille_scene::{Color, Scene};

pub use self::input::{Button, Buttons, Input, Key, Touch};
use self::program::Program;
pub use self::program::Tick;
use crate::{Backend, RendererOptions};

/// What a program, and each of its updates, ends with.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;

/// How [`run`] shows a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct RunOptions {
    /// The window's title.
    pub title: String,
    /// The window's width at first, in logical pixels. 800 by default.
    pub width: u32,
    /// The window's height at first, in logical pixels. 600 by default.
    pub height: u32,
    /// As [`RendererOptions::backend`].
    pub backend: Backend,
    /// As [`RendererOptions::transparent`].
    pub transparent: bool,
    /// As [`RendererOptions::background`].
    pub background: Color,
    /// Whether to run with no window even where there is a display. Browsers refuse this.
    pub headless: bool,
    /// How many frames a headless run lasts, at 60 to the second. 60 by default.
    pub frames: u32,
    /// Where a headless run saves its last frame. By default, a PNG named after the program, in the
    /// current folder.
    pub picture: Option<PathBuf>,
}

impl Default for RunOptions {
    fn default() -> Self {
        let RendererOptions { backend, transparent, background, .. } = RendererOptions::default();
        Self {
            title: "Quadrille".into(),
            width: 800,
            height: 600,
            backend,
            transparent,
            background,
            headless: false,
            frames: 60,
            picture: None,
        }
    }
}

impl RunOptions {
    fn renderer(&self, pixel_ratio: f64) -> RendererOptions {
        let Self { backend, transparent, background, .. } = *self;
        RendererOptions { backend, transparent, background, pixel_ratio }
    }

    /// These options, overridden by any variables that are set.
    #[cfg(not(target_family = "wasm"))]
    fn with_variables(mut self, variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        if let Some(name) = variable("QUADRILLE_BACKEND") {
            self.backend = match name.as_str() {
                "gl" => Backend::Gl,
                "wgpu" => Backend::Wgpu,
                _ => return Err(format!("QUADRILLE_BACKEND must be gl or wgpu, not {name}")),
            };
        }
        if let Some(count) = variable("QUADRILLE_FRAMES") {
            self.frames =
                count.parse().map_err(|_| format!("QUADRILLE_FRAMES must be a count, not {count}"))?;
        }
        if let Some(path) = variable("QUADRILLE_PICTURE") {
            (self.headless, self.picture) = (true, Some(path.into()));
        }
        Ok(self)
    }
}

/// Shows a scene until its window closes. Each frame advances the scene's clock, calls `update`,
/// and draws.
///
/// An error from `update` ends the run. One from drawing is reported once, to standard error or the
/// browser's console, and the run goes on.
///
/// With no display, the program runs for [some frames](RunOptions::frames) at a fixed step, saves
/// the last as a PNG and says where. In a browser it draws into a canvas that it adds to the page,
/// and this function returns at once.
///
/// Whoever starts the program can override its options:
///
/// | Variable | Effect |
/// |---|---|
/// | `QUADRILLE_BACKEND` | `wgpu` or `gl` |
/// | `QUADRILLE_PICTURE` | Runs headless, and saves to this path |
/// | `QUADRILLE_FRAMES` | How many frames a headless run lasts |
pub fn run(
    scene: Scene,
    options: RunOptions,
    update: impl FnMut(&mut Scene, &Tick) -> Outcome + 'static,
) -> Outcome {
    start(Program::new(scene, Box::new(update)), options)
}

#[cfg(not(target_family = "wasm"))]
fn start(program: Program, options: RunOptions) -> Outcome {
    use winit::error::EventLoopError;

    let options =
        options.with_variables(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))?;
    if options.headless {
        return headless::run(program, &options);
    }
    let mut builder = winit::event_loop::EventLoop::builder();
    // Tests have threads of their own.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    match builder.build() {
        Ok(event_loop) => {
            let mut app = app::App::new(program, options);
            event_loop.run_app(&mut app)?;
            app.outcome
        }
        Err(EventLoopError::Os(_) | EventLoopError::NotSupported(_)) => {
            eprintln!("There is no display, so the program runs without a window.");
            headless::run(program, &options)
        }
        Err(error) => Err(error.into()),
    }
}

#[cfg(target_family = "wasm")]
fn start(program: Program, options: RunOptions) -> Outcome {
    use winit::platform::web::EventLoopExtWebSys;

    if options.headless {
        return Err("a browser has nowhere to save a headless run's picture".into());
    }
    winit::event_loop::EventLoop::new()?.spawn_app(app::App::new(program, options));
    Ok(())
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<RunOptions, String> {
        RunOptions::default().with_variables(|asked| (asked == name).then(|| value.into()))
    }

    #[test]
    fn variables_override_options_or_are_refused() {
        assert_eq!(with("QUADRILLE_BACKEND", "gl").unwrap().backend, Backend::Gl);
        assert_eq!(with("QUADRILLE_FRAMES", "3").unwrap().frames, 3);
        assert!(with("QUADRILLE_PICTURE", "frame.png").unwrap().headless);
        assert!(with("QUADRILLE_BACKEND", "glide").unwrap_err().contains("glide"));
        assert!(with("QUADRILLE_FRAMES", "-1").is_err());
    }
}
