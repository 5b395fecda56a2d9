//! Every picture in the demo. A game would load these from files.

mod canvas;
mod creatures;
mod props;
mod scenery;

pub use self::{creatures::*, props::*, scenery::*};
