//! Samples, which wait here until the package can run its callbacks with nothing borrowed.

use std::collections::VecDeque;
use std::sync::Mutex;

use js_sys::{Array, Uint8Array};
use quadrille::{FilterType, Sample, SampleReceiver, SampleRegion, Sampler};
use wasm_bindgen::prelude::*;

use crate::arena;
use crate::error::Result;
use crate::renderer::Renderer;
use crate::wire::{Cursor, Wire};

/// Each has the package's number for its sampler.
static ARRIVED: Mutex<VecDeque<(u32, Sample)>> = Mutex::new(VecDeque::new());

/// Has the samples of a filter arrive under the number `sampler`.
#[wasm_bindgen]
pub fn listen_to_sampler(filter: u32, sampler: u32) -> Result {
    let receiver = SampleReceiver::calling(move |sample| {
        _ = ARRIVED.lock().map(|mut all| all.push_back((sampler, sample)))
    });
    arena::with(|arena| {
        arena.filters.get(filter)?.edit(&mut arena.scene, &|filter| {
            _ = Sampler::within(&mut filter.kind).map(|own| own.receiver = receiver.clone());
        });
        Ok(())
    })
}

#[wasm_bindgen]
impl Renderer {
    pub fn poll_samples(&mut self) {
        self.0.poll_samples();
    }
}

/// The oldest sample's sampler, `x`, `y`, width and bytes.
#[wasm_bindgen]
pub fn take_sample() -> Option<Array> {
    let (sampler, Sample { image, origin }) = ARRIVED.lock().ok()?.pop_front()?;
    let (width, bytes) = (image.width().into(), Uint8Array::from(image.pixels()));
    Some(Array::of5(&sampler.into(), &origin.x.into(), &origin.y.into(), &width, &bytes))
}

/// How many pairs of numbers follow tells which it is.
impl Wire for SampleRegion {
    fn put(self, out: &mut Cursor) {
        match self {
            Self::All => 0u32.put(out),
            Self::Point(point) => [1.0, point.x, point.y].put(out),
            Self::Rect(rect) => {
                2u32.put(out);
                rect.put(out);
            }
        }
    }

    fn take(numbers: &mut Cursor) -> Self {
        match u32::take(numbers) {
            0 => Self::All,
            1 => Self::Point(Wire::take(numbers)),
            _ => Self::Rect(Wire::take(numbers)),
        }
    }
}
