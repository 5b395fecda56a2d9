//! Lists and runs the picture tests for `tools/pictures.ts`.

use std::pin::Pin;

use anyhow::{Context, Result};
use quadrille::Backend;
use wasm_bindgen::prelude::*;

use crate::picture::Mismatch;
use crate::subjects::SUBJECTS;

pub type Test = fn(Backend) -> Pin<Box<dyn Future<Output = Result<()>>>>;

macro_rules! register {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[(&str, crate::host::Test)] =
            &[$((stringify!($test), |backend| Box::pin($test(backend)))),*];
    };
}
pub(crate) use register;

/// Declares the modules that hold tests.
macro_rules! subjects {
    ($($subject:ident),* $(,)?) => {
        $(mod $subject;)*
        pub const SUBJECTS: &[(&str, &[(&str, crate::host::Test)])] =
            &[$((stringify!($subject), $subject::TESTS)),*];
    };
}
pub(crate) use subjects;

#[wasm_bindgen(inline_js = "export const nextTask = () => new Promise((wake) => setTimeout(wake));")]
extern "C" {
    /// Lets the browser's event loop run.
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task();
}

/// Why a test failed.
#[wasm_bindgen(getter_with_clone)]
pub struct Failure {
    pub message: String,
    pub png: Option<Vec<u8>>,
}

fn tests() -> impl Iterator<Item = (String, Test)> {
    SUBJECTS.iter().flat_map(|(subject, tests)| {
        tests.iter().map(move |(name, test)| (format!("{subject}::{name}"), *test))
    })
}

#[wasm_bindgen(start)]
fn start() {
    // The driver hears of a panic as an uncaught error, which by default would not say what it was.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

#[wasm_bindgen]
pub fn names() -> Vec<String> {
    tests().map(|(name, _)| name).collect()
}

#[wasm_bindgen]
pub async fn run(name: String, webgpu: bool) -> Option<Failure> {
    let outcome = async {
        let (_, test) = tests().find(|(known, _)| *known == name).context("there is no such test")?;
        test(if webgpu { Backend::Wgpu } else { Backend::Gl }).await
    };
    outcome.await.err().map(|error| Failure {
        message: format!("{error:#}"),
        png: error.downcast_ref::<Mismatch>().map(|mismatch| mismatch.png.clone()),
    })
}
