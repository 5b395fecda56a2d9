//! The shaders that a driver would not compile. Their draws are passed over, so that it is asked only once.

use quadrille_render::shader::ShaderId;

#[derive(Default)]
pub(crate) struct Refusals {
    all: Vec<ShaderId>,
    /// How many have been taken.
    told: usize,
}

impl Refusals {
    #[inline]
    pub fn has(&self, shader: ShaderId) -> bool {
        self.all.contains(&shader)
    }

    /// Returns whether that is news.
    pub fn add(&mut self, shader: ShaderId) -> bool {
        let is_new = !self.has(shader);
        self.all.extend(is_new.then_some(shader));
        is_new
    }

    pub fn take(&mut self) -> Option<ShaderId> {
        let shader = *self.all.get(self.told)?;
        self.told += 1;
        Some(shader)
    }
}
