//! Names the platforms and back ends that the crate is built for.

fn main() {
    cfg_aliases::cfg_aliases! {
        web: { target_family = "wasm" },
        // Apple's systems have no EGL.
        gl: { all(feature = "gl", not(target_vendor = "apple")) },
        wgpu: { feature = "wgpu" },
    }
}
