use std::path::PathBuf;

/// Why a shader could not be made or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShaderError {
    /// Its source is wrong.
    #[error("{}: {message}", whereabouts(file, place))]
    Compile {
        /// Where the source came from.
        file: Option<PathBuf>,
        /// The line and the column, from 1, unless it is wrong as a whole.
        place: Option<(u32, u32)>,
        /// What is wrong.
        message: String,
    },
    /// Its file could not be read.
    #[error("cannot load the shader {}: {message}", file.display())]
    File {
        /// Which file.
        file: PathBuf,
        /// Why not.
        message: String,
    },
    /// It has no uniform of that name.
    #[error("the shader has no uniform `{name}`; it has {}", if known.is_empty() { "none" } else { known })]
    NoSuchUniform {
        /// The name that was asked for.
        name: String,
        /// Those that it has.
        known: String,
    },
    /// A value does not suit its uniform.
    #[error("the uniform `{name}` is of type {type_name}, and takes {expected}")]
    WrongValue {
        /// The uniform's name.
        name: &'static str,
        /// Its type.
        type_name: &'static str,
        /// What it takes.
        expected: String,
    },
    /// It cannot serve as it was asked to.
    #[error("{0}")]
    Unfit(&'static str),
}

/// In the form that editors follow.
fn whereabouts(file: &Option<PathBuf>, place: &Option<(u32, u32)>) -> String {
    let file = file.as_ref().map_or("shader".into(), |file| file.display().to_string());
    place.map_or(file.clone(), |(line, column)| format!("{file}:{line}:{column}"))
}
