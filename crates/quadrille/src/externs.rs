//! A program's own GPU code, as an [`Extern`](crate::Extern) takes it.

use std::sync::{Mutex, TryLockError};

use quadrille_gpu::ExternTarget;
use quadrille_scene::{ExternCode, Scene};

/// What an extern's code is given, each time that it is to draw.
#[non_exhaustive]
pub struct ExternFrame<'a> {
    /// What to draw with, and into.
    pub target: &'a mut ExternTarget,
    /// The target's pixels across.
    pub width: u32,
    /// The target's pixels down.
    pub height: u32,
    /// Whether whatever the code made before is of no use here: it has not run yet, or last ran on a device that
    /// is lost or is another renderer's.
    pub is_new_device: bool,
    /// The scene that is being drawn. The next frame shows any edits.
    pub scene: &'a mut Scene,
}

/// The code that draws an [`Extern`](crate::Extern).
pub struct GpuCode {
    draw: Mutex<Box<dyn Draw>>,
    antialias: bool,
}

impl GpuCode {
    /// Code with a target of one sample to a pixel.
    pub fn new(draw: impl FnMut(&mut ExternFrame<'_>) + MaybeSend + 'static) -> Self {
        Self { draw: Mutex::new(Box::new(draw)), antialias: false }
    }

    /// The same, with four samples to a pixel.
    pub fn antialiased(self) -> Self {
        Self { antialias: true, ..self }
    }

    /// Code that has another renderer draw its own extern is not entered twice.
    pub(crate) fn run(&self, frame: &mut ExternFrame<'_>) {
        match self.draw.try_lock() {
            Ok(mut draw) => draw(frame),
            Err(TryLockError::Poisoned(draw)) => draw.into_inner()(frame),
            Err(TryLockError::WouldBlock) => {}
        }
    }
}

impl From<GpuCode> for ExternCode {
    fn from(code: GpuCode) -> Self {
        let antialias = code.antialias;
        Self::new(code, antialias)
    }
}

trait Draw: FnMut(&mut ExternFrame<'_>) + MaybeSend {}

impl<T: FnMut(&mut ExternFrame<'_>) + MaybeSend> Draw for T {}

cfg_select! {
    all(target_family = "wasm", not(target_feature = "atomics")) => {
        /// `Send`, except in a browser, where no GPU object is.
        pub trait MaybeSend {}

        impl<T> MaybeSend for T {}

        // SAFETY: a module without atomics has one thread.
        unsafe impl Send for GpuCode {}
        // SAFETY: as above.
        unsafe impl Sync for GpuCode {}
    }
    _ => {
        /// `Send`, except in a browser, where no GPU object is.
        pub trait MaybeSend: Send {}

        impl<T: Send> MaybeSend for T {}
    }
}
