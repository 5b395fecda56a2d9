//! What is wrong with a shader, and where.

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, Span};

use super::tokens::Edited;

/// Why a shader could not be translated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub message: String,
    /// The line and the column of the user's source, from 1, unless it is wrong as a whole. Columns count characters.
    pub place: Option<(u32, u32)>,
}

impl Fault {
    pub(super) fn general(message: impl ToString) -> Self {
        Self { message: message.to_string(), place: None }
    }

    pub(super) fn at(source: &str, offset: usize, message: impl ToString) -> Self {
        let before = &source[..source.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { place: Some((line as u32, column as u32)), ..Self::general(message) }
    }
}

impl Edited<'_> {
    /// A fault at the first of `spans` that the user wrote.
    pub fn fault(&self, spans: impl IntoIterator<Item = Span>, message: impl ToString) -> Fault {
        let message = message.to_string().replace(super::tokens::OWN, "");
        match spans.into_iter().find_map(|span| self.origin_of(span.to_range()?.start)) {
            Some(offset) => Fault::at(self.source, offset, message),
            None => Fault::general(message),
        }
    }

    pub fn validate(&self, module: &Module) -> Result<ModuleInfo, Fault> {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(|error| {
            // Both go from the function down to the expression.
            let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let causes: Vec<_> = causes.map(ToString::to_string).collect();
            self.fault(spans.into_iter().rev(), causes.join(": "))
        })
    }
}
