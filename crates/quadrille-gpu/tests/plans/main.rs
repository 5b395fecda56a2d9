//! Hand-written plans, each run on both native back ends.

#![cfg(all(gl, wgpu, not(web)))]

/// Makes a test on each back end of every function named.
macro_rules! on_each_backend {
    ($($test:ident),+ $(,)?) => {
        mod on_wgpu {
            $(#[test] fn $test() { super::$test(quadrille_gpu::Backend::Wgpu) })+
        }
        mod on_gl {
            $(#[test] fn $test() { super::$test(quadrille_gpu::Backend::Gl) })+
        }
    };
}

mod builder;
mod drawing;
mod lifetime;
