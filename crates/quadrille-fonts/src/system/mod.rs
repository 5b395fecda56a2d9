//! The fonts installed on this machine, chosen for each cluster as CSS chooses them.

mod catalogue;
mod choice;
mod names;
mod presentation;
mod system_face;

use std::sync::Arc;

use self::catalogue::CATALOGUE;
use self::choice::Chooser;
use self::names::Name;
use self::system_face::SystemFace;
use crate::{Face, Typeface};

/// A list of installed families, backed by every other installed font and then by a built-in DejaVu Sans.
///
/// The system is scanned once in a process, when a face is first needed.
#[derive(Clone, Debug)]
pub struct SystemFonts {
    names: Arc<[Name]>,
}

impl SystemFonts {
    /// From a CSS `font-family` list, such as `"Noto Serif", Georgia, serif`. If none of its families is
    /// installed, it stands for `sans-serif`.
    pub fn named(list: &str) -> Self {
        Self { names: names::parse(list).into() }
    }

    /// Whether a family is installed under this name, in any case.
    pub fn has_family(name: &str) -> bool {
        CATALOGUE.find(name).is_some()
    }
}

impl Typeface for SystemFonts {
    fn face(&self, weight: u16, is_italic: bool) -> Box<dyn Face> {
        Box::new(SystemFace::new(Chooser::new(&self.names, weight, is_italic)))
    }
}
