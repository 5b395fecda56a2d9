//! Filters that are data: the text of their shaders, and formulas of their parameters.
//!
//! A renderer knows none of these filters by name. A [`Program`] says what its filter reads and covers, which stages
//! it takes, and how each stage's numbers follow from the parameters. So the planner pads and fuses a user's filter as
//! it does the library's, and a web page fetches only the filters that it imports, though its WebAssembly cannot be
//! trimmed.

mod draft;
mod formula;
mod inputs;
mod machine;
#[cfg(feature = "user-shaders")]
mod material_program;
mod parameters;
mod program;
mod shaded;

pub use draft::{Draft, StageDraft, Translation};
pub use formula::Formula;
pub use inputs::{Geometry, Inputs, MAX_NUMBERS, MAX_TEXTURES};
pub use machine::{Outputs, evaluate};
#[cfg(feature = "user-shaders")]
pub use material_program::{Call, MaterialProgram};
pub use parameters::{Choice, Description, Field, FieldDescription, Pair, Parameters, Places};
pub use program::{Footprint, Program, Reads, Snippet, Stage};
pub use shaded::{Shaded, Shading, Values};
