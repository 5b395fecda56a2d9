//! Futures that the package polls. It has promises already, so an executor here would be bytes
//! spent for nothing.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake};

use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::host::{self, Host};

#[wasm_bindgen]
pub struct Task(Pin<Box<dyn Future<Output = Result<JsValue>>>>);

impl Task {
    /// The future's value must not be `undefined`.
    pub fn new(future: impl Future<Output = Result<JsValue>> + 'static) -> Self {
        Self(Box::pin(future))
    }
}

#[wasm_bindgen]
impl Task {
    /// The outcome, or `undefined` if it is worth asking again once the host has been woken.
    pub fn poll(&mut self) -> Result<JsValue> {
        match self.0.as_mut().poll(&mut Context::from_waker(&Arc::new(WakeHost).into())) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Ok(JsValue::UNDEFINED),
        }
    }
}

struct WakeHost;

impl Wake for WakeHost {
    fn wake(self: Arc<Self>) {
        host::with(Host::wake);
    }
}
