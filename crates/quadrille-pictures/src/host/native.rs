//! Makes each picture test a pair of ordinary tests.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::picture::Mismatch;

macro_rules! register {
    ($($test:ident),* $(,)?) => {
        register!(wgpu, Wgpu: $($test)*);
        register!(gl, Gl: $($test)*);
    };
    ($module:ident, $backend:ident: $($test:ident)*) => {
        mod $module {$(
            #[test]
            fn $test() {
                let name = concat!(module_path!(), "::", stringify!($test));
                crate::host::run(name, super::$test(quadrille::Backend::$backend));
            }
        )*}
    };
}
pub(crate) use register;

/// Declares the modules that hold tests.
macro_rules! subjects {
    ($($subject:ident),* $(,)?) => { $(mod $subject;)* };
}
pub(crate) use subjects;

pub fn run(path: &str, test: impl Future<Output = Result<()>>) {
    let Err(error) = pollster::block_on(test) else { return };
    if let Some(mismatch) = error.downcast_ref::<Mismatch>() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/pictures");
        let name: Vec<_> = path.split("::").skip(2).collect();
        let file = folder.join(name.join("-")).with_extension("png");
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&file, &mismatch.png))
            .expect("target is writable");
        eprintln!("Expected, actual and difference: {}", file.display());
    }
    panic!("{error:#}");
}

/// A native device comes back at once, so there is nothing to wait for.
pub async fn next_task() {}
