use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::Uniform;
use super::code::{BLANK, Code};
use crate::shading::Translation;
use crate::texture::lock;

static EPOCH: AtomicU32 = AtomicU32::new(0);

/// A number that changes whenever any shader is given other code.
pub(crate) fn shader_epoch() -> u32 {
    EPOCH.load(Ordering::Relaxed)
}

/// The user's own WGSL or GLSL, for a [`ShaderFilter`](crate::ShaderFilter) or a [`Material`](crate::Material). Clones
/// are cheap, and name the same shader.
#[derive(Clone)]
pub struct Shader(pub(super) Arc<Mutex<Versions>>);

/// The latest code, and the last before it that no driver refused.
pub(super) type Versions = [&'static Code; 2];

impl Shader {
    /// One that was translated elsewhere, for bindings. Its parts are as `quadrille_shaders::users` gives them.
    ///
    /// # Panics
    ///
    /// If a part has a member that is neither a uniform nor one of the frame's numbers.
    pub fn from_parts(
        uniforms: Vec<Uniform>,
        pixels: &'static Translation,
        corners: Option<&'static Translation>,
    ) -> Self {
        Self::of(Code::add(uniforms, pixels, corners))
    }

    /// One that has a snippet of this name, for renderers.
    pub fn with_snippet(name: &str) -> Option<Self> {
        Code::find(name).map(Self::of)
    }

    /// What can be set by name.
    pub fn uniforms(&self) -> &'static [Uniform] {
        &self.latest().uniforms
    }

    /// Notes that a driver cannot compile it, for renderers. All that has the same code goes back to what it had
    /// before, or else does nothing.
    pub fn refuse(&self) {
        self.latest().refuse();
        EPOCH.fetch_add(1, Ordering::Relaxed);
    }

    /// Whether a driver could not compile it.
    pub fn is_refused(&self) -> bool {
        self.latest().is_refused()
    }

    pub(super) fn of(code: &'static Code) -> Self {
        Self(Arc::new(Mutex::new([code, &BLANK])))
    }

    pub(super) fn latest(&self) -> &'static Code {
        lock(&self.0)[0]
    }

    pub(super) fn drawn(&self) -> &'static Code {
        lock(&self.0).iter().copied().find(|code| !code.is_refused()).unwrap_or(&BLANK)
    }

    #[cfg(all(feature = "translator", not(target_family = "wasm")))]
    pub(super) fn replace(&self, code: &'static Code) {
        let drawn = self.drawn();
        *lock(&self.0) = [code, drawn];
        EPOCH.fetch_add(1, Ordering::Relaxed);
    }
}

/// Two are equal while they have the same code.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.latest(), other.latest())
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Shader({})", self.latest().name)
    }
}
