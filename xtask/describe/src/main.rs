//! Writes `web/src/generated` and the pages of `docs` that list parameters, from the structs of the filters.
//!
//! With `--manual` it writes the pages, which are committed. Otherwise it writes the first, which is not.

mod catalog;
mod manual;
mod types;
mod typescript;

use std::path::Path;
use std::{env, fs, io};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn main() -> io::Result<()> {
    if env::args().any(|argument| argument == "--manual") {
        return manual::pages()
            .into_iter()
            .try_for_each(|(path, page)| fs::write(Path::new(ROOT).join(path), page));
    }
    let folder = Path::new(ROOT).join("web/src/generated");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    typescript::modules().into_iter().try_for_each(|(name, text)| fs::write(folder.join(name + ".ts"), text))
}
