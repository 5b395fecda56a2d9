//! Builds the WebAssembly modules of the TypeScript package into `web/wasm`.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::tools::{self, WASM_TARGET};

/// What rustc emits for this target, with SIMD. `wasm-opt` must neither refuse these nor add others.
const WASM_FEATURES: [&str; 7] = [
    "--enable-simd",
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

const SHRINKING: &[&str] = &[
    "--strip-debug",
    "--strip-producers",
    "--strip-target-features",
    // The first addresses are the far end of the stack.
    "--low-memory-unused",
    // These hold back steps that make a module smaller, but larger once it is compressed.
    "--one-caller-inline-max-function-size=30",
    "--skip-pass=local-cse",
    "--skip-pass=memory-packing",
    "--skip-pass=merge-similar-functions",
    "--flatten",
    "--rereloop",
    "-Oz",
    "--gufa",
    "-Oz",
    // A second round finds a little more.
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
];

struct Module {
    /// Its folder under `web/wasm`.
    name: &'static str,
    package: &'static str,
    features: &'static str,
}

const MODULES: [Module; 14] = [
    Module { name: "sprites", package: "quadrille-web", features: "webgl2" },
    Module { name: "tiles", package: "quadrille-web", features: "webgl2,tiles" },
    Module { name: "effects", package: "quadrille-web", features: "webgl2,effects,shapes,text,tiles" },
    Module { name: "filters", package: "quadrille-web", features: "webgl2,shading,shapes,text,tiles" },
    Module {
        name: "webgl2",
        package: "quadrille-web",
        features: "webgl2,effects,externs,inspector,lighting,meshes,painting,particles,procedural,shapes,text,tiles,user-shaders",
    },
    Module {
        name: "webgpu",
        package: "quadrille-web",
        features: "webgpu,effects,externs,inspector,lighting,meshes,painting,particles,procedural,shapes,text,tiles,user-shaders",
    },
    Module { name: "maps", package: "quadrille-web-maps", features: "" },
    Module { name: "svg", package: "quadrille-web-svg", features: "" },
    Module { name: "translator", package: "quadrille-web-translator", features: "" },
    Module { name: "fonts", package: "quadrille-web-fonts", features: "" },
    Module { name: "panorama", package: "quadrille-web-panorama", features: "" },
    Module { name: "atlas", package: "quadrille-web-atlas", features: "" },
    Module { name: "flipbooks", package: "quadrille-web-pixels", features: "flipbooks" },
    Module { name: "images", package: "quadrille-web-pixels", features: "images" },
];

/// Writes the package's generated classes, and builds the named modules, or all of them.
pub fn build(sh: &Shell, names: &[String]) -> Result<()> {
    cmd!(sh, "cargo run --quiet --package quadrille-describe").run()?;
    crate::select(&MODULES, |module| module.name, names)?.iter().try_for_each(|module| module.build(sh))
}

/// Runs clippy on each module's configuration, and on the Rust library as a browser program sees it.
pub fn lint(sh: &Shell) -> Result<()> {
    let deny_warnings = ["--", "-D", "warnings"];
    for module in &MODULES {
        cargo(sh, "clippy")?.args(module.cargo_args()).args(deny_warnings).run()?;
    }
    Ok(cargo(sh, "clippy")?.args(["--package", "quadrille"]).args(deny_warnings).run()?)
}

pub fn cargo<'a>(sh: &'a Shell, subcommand: &str) -> Result<Cmd<'a>> {
    tools::wasm_target(sh)?;
    Ok(cmd!(sh, "cargo {subcommand} --target {WASM_TARGET} --target-dir target"))
}

/// Writes into `folder` the JavaScript bindings of a module that [`cargo`] built, named from its
/// profile's folder down.
pub fn bind(sh: &Shell, module: &str, folder: &str) -> Result<()> {
    Ok(binding(sh, module, folder).run()?)
}

fn binding<'a>(sh: &'a Shell, module: &str, folder: &str) -> Cmd<'a> {
    bindgen(sh).arg(format!("target/{WASM_TARGET}/{module}")).arg(folder)
}

fn bindgen(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "cargo run --package xtask-bindgen --target-dir target/xtask --")
}

impl Module {
    fn cargo_args(&self) -> [&str; 5] {
        ["--package", self.package, "--no-default-features", "--features", self.features]
    }

    fn build(&self, sh: &Shell) -> Result<()> {
        // Shrinking follows the relocations.
        let linking = ["--", "-Clink-arg=--emit-relocs"];
        cargo(sh, "rustc")?.args(["--profile", "wasm"]).args(self.cargo_args()).args(linking).run()?;

        let stem = self.package.replace('-', "_");
        let folder = format!("web/wasm/{}", self.name);
        binding(sh, &format!("wasm/{stem}.wasm"), &folder).arg("--shrink").run()?;

        let bound = format!("{folder}/{stem}_bg.wasm");
        tools::npm_packages(sh)?;
        let optimise = |passes: &[&str]| {
            cmd!(sh, "npx wasm-opt {bound} --output {bound} {passes...}").args(WASM_FEATURES).quiet().run()
        };
        optimise(SHRINKING)?;
        // Functions are ordered by what they share, and renumbering changes that.
        for _ in 0..2 {
            bindgen(sh).args(["--order", &bound]).run()?;
            optimise(&["--reorder-functions-by-name", "--strip-debug", "--strip-target-features"])?;
            bindgen(sh).args(["--renumber", &bound]).run()?;
        }
        eprintln!("Built {bound}: {} KB", sh.read_binary_file(&bound)?.len() / 1000);
        Ok(())
    }
}
