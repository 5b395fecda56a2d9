use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use quadrille_fonts::Typeface;

use crate::Shaper;

/// The most typefaces that a family tries for one character.
pub const MAX_TYPEFACES: usize = 15;
/// A family forgets the weights and slants that are not in use once it has this many.
const KEPT_SHAPERS: usize = 16;

static EPOCH: AtomicU32 = AtomicU32::new(0);

/// Has every family forget what it has measured, since the fonts that names stand for have changed.
pub fn reload_fonts() {
    EPOCH.fetch_add(1, Ordering::Relaxed);
}

/// How many times [`reload_fonts`] has been called.
#[inline(always)]
pub fn font_epoch() -> u32 {
    EPOCH.load(Ordering::Relaxed)
}

/// Some typefaces, of which each character takes the first that has it, or else the last.
pub struct Family {
    typefaces: Arc<[Arc<dyn Typeface>]>,
    is_by_letter: bool,
    shapers: Mutex<Vec<Arc<Shaper>>>,
}

impl Family {
    /// There must be from one to [`MAX_TYPEFACES`]. `is_by_letter` promises that the first does no more to neighbouring
    /// letters than kern them.
    pub fn new(typefaces: Vec<Arc<dyn Typeface>>, is_by_letter: bool) -> Self {
        Self { typefaces: typefaces.into(), is_by_letter, shapers: Mutex::default() }
    }

    /// Its typefaces.
    pub fn typefaces(&self) -> &[Arc<dyn Typeface>] {
        &self.typefaces
    }

    /// The shaper for a CSS weight and a slant.
    pub fn shaper(&self, weight: u16, is_italic: bool) -> Arc<Shaper> {
        let shapers = &mut *self.shapers.lock().unwrap_or_else(PoisonError::into_inner);
        let known = shapers.iter().position(|shaper| shaper.manner == (weight, is_italic));
        let shaper = known.map(|known| shapers.remove(known)).filter(|shaper| !shaper.is_spent());
        let shaper = shaper.unwrap_or_else(|| {
            Arc::new(Shaper::new(self.typefaces.clone(), (weight, is_italic), self.is_by_letter))
        });
        if shapers.len() >= KEPT_SHAPERS {
            shapers.retain(|shaper| Arc::strong_count(shaper) > 1);
        }
        shapers.push(shaper.clone());
        shaper
    }
}
