//! A run in a window or a page, driven by winit's events.

use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use super::{Outcome, Program, RunOptions};
use crate::link::poll_once;
use crate::{RenderError, Renderer, RendererOptions};

/// After a breakpoint or a spell in the background, the game goes on from where it was.
const LONGEST_STEP: f64 = 0.1;

pub struct App {
    program: Program,
    options: RunOptions,
    view: Option<View>,
    pub outcome: Outcome,
}

struct View {
    stage: Stage,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    last_frame: Option<Instant>,
    hidden: bool,
}

enum Stage {
    /// Only a browser stays here for longer than a moment.
    Opening(Pin<Box<dyn Future<Output = Result<Renderer, RenderError>>>>),
    Open(Box<Renderer>),
}

impl App {
    pub fn new(program: Program, options: RunOptions) -> Self {
        Self { program, options, view: None, outcome: Ok(()) }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        let options = &self.options;
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_inner_size(LogicalSize::new(options.width.max(1), options.height.max(1)))
            .with_transparent(options.transparent);
        #[cfg(target_family = "wasm")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);

        let window = Arc::new(event_loop.create_window(attributes)?);
        let stage =
            Stage::Opening(Box::pin(renderer(window.clone(), options.renderer(window.scale_factor()))));
        window.request_redraw();
        self.view = Some(View { stage, size: window.inner_size(), window, last_frame: None, hidden: false });
        Ok(())
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Outcome) {
        if let Err(error) = outcome {
            // In a browser, `run` has returned long ago.
            if cfg!(target_family = "wasm") {
                self.program.report(&error);
            }
            self.outcome = Err(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() {
            let outcome = self.open(event_loop);
            self.end_on_error(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(view) = self.view.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => {
                view.size = size;
                view.window.request_redraw();
            }
            WindowEvent::Occluded(hidden) => {
                view.hidden = hidden;
                view.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                let outcome = view.redraw(&mut self.program);
                self.end_on_error(event_loop, outcome);
                if self.program.is_over() {
                    event_loop.exit();
                }
            }
            event => self.program.tick.input.record(&event, view.window.scale_factor()),
        }
    }

    /// The renderer must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.view = None;
    }
}

impl View {
    fn redraw(&mut self, program: &mut Program) -> Outcome {
        // Nothing paces the frames of a window that is not shown, so they wait until it is.
        let PhysicalSize { width, height } = self.size;
        if self.hidden || width == 0 || height == 0 {
            return Ok(());
        }
        self.window.request_redraw();

        match &mut self.stage {
            Stage::Opening(opening) => {
                if let Poll::Ready(renderer) = poll_once(opening) {
                    self.stage = Stage::Open(Box::new(renderer?));
                }
                Ok(())
            }
            Stage::Open(renderer) => {
                if let Err(error) = renderer.resize(width, height, self.window.scale_factor()) {
                    program.report(error);
                }
                let now = Instant::now();
                let delta = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
                program.frame(renderer, delta.min(LONGEST_STEP))
            }
        }
    }
}

/// A renderer of one pixel, which takes the window's size before each frame.
async fn renderer(window: Arc<Window>, options: RendererOptions) -> Result<Renderer, RenderError> {
    #[cfg(not(target_family = "wasm"))]
    return Renderer::with_window(window, 1, 1, options);
    #[cfg(target_family = "wasm")]
    match winit::platform::web::WindowExtWebSys::canvas(&*window) {
        Some(canvas) => Renderer::with_canvas(canvas, 1, 1, options).await,
        None => {
            Err(crate::GpuError::Unsupported("a program in a browser must run on the page's thread").into())
        }
    }
}
