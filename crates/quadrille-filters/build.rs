//! Translates each file in `shaders` into a static of the same name. All of them can call what `shaders/shared` has,
//! and a line `#include NAME` stands for a file in `shaders/parts`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use quadrille_shaders::FilterShader;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let shared: String =
        files_in("shaders/shared")?.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
    let mut code = String::new();
    for path in files_in("shaders")? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        match FilterShader::from_wgsl(&(with_parts(&path)? + &shared), &name) {
            Ok(FilterShader { facts, texts, members }) => {
                let members: Vec<_> = members.iter().map(|member| (&member.name, member.width)).collect();
                code += &format!(
                    "pub static {}: Translation = Translation {{ snippet: {}, members: &{members:?} }};\n",
                    name.to_uppercase(),
                    facts.to_rust(&name, &texts.minified(), false),
                );
            }
            Err(error) => error.to_string().lines().for_each(|line| println!("cargo::error={name}: {line}")),
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shaders.rs"), code)?)
}

fn with_parts(path: &Path) -> std::io::Result<String> {
    let line_or_part = |line: &str| match line.strip_prefix("#include ") {
        Some(name) => with_parts(Path::new(&format!("shaders/parts/{name}.wgsl"))),
        None => Ok(format!("{line}\n")),
    };
    fs::read_to_string(path)?.lines().map(line_or_part).collect()
}

fn files_in(folder: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file());
    paths.sort();
    Ok(paths)
}
