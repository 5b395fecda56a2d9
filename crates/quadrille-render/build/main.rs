//! Composes and validates every variant of the built-in shaders, translates it to GLSL, and writes
//! the text and layouts that `src/shader.rs` includes.

mod snippets;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use quadrille_shaders::minify::{inline_temporaries, shorten_locals, shorten_names, squeeze};
use quadrille_shaders::naga::{Binding, ImageClass, Module, ScalarKind, ShaderStage, TypeInner};
use quadrille_shaders::{glsl_texture_name, parse, to_glsl};
use wesl::{CompileOptions, Compiler, ManglerKind};

use crate::snippets::open_hole;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each `ShaderId`, its file in `shaders/`, and the flags that it is composed with.
const VARIANTS: &[(&str, &str, &[&str])] = &[
    ("SpritePlain", "sprite_plain", &[]),
    ("SpriteSmooth", "sprite", &[]),
    ("SpriteMinified", "sprite", &["minified"]),
    ("SpriteFull", "sprite", &["minified", "tinted", "tiled"]),
    #[cfg(feature = "shapes")]
    ("SpriteOrShape", "sprite", &["minified", "shapes", "boxes"]),
    #[cfg(feature = "shapes")]
    ("SpriteOrPainted", "sprite", &["minified", "tinted", "tiled", "shapes", "boxes", "paths", "paints"]),
    #[cfg(feature = "shapes")]
    ("Painted", "shape", &["shapes", "boxes", "paths", "paints"]),
    #[cfg(feature = "shapes")]
    ("ShapeOrPath", "shape", &["shapes", "boxes", "paths"]),
    #[cfg(feature = "shapes")]
    ("Shape", "shape", &["shapes", "boxes"]),
    #[cfg(feature = "shapes")]
    ("Path", "shape", &["shapes", "paths"]),
    #[cfg(feature = "text")]
    ("Glyph", "sprite_plain", &["glyphs"]),
    #[cfg(feature = "text")]
    ("ExactGlyph", "glyph", &["glyphs", "exact"]),
    ("Fill", "fill", &[]),
    ("Shrink", "shrink", &[]),
    ("Present", "present", &[]),
    #[cfg(feature = "tiles")]
    ("TileLookup", "tile_lookup", &[]),
    #[cfg(feature = "tiles")]
    ("TileLookupFull", "tile_lookup", &["full"]),
    #[cfg(feature = "tiles")]
    ("TileQuad", "tile_quad", &[]),
    #[cfg(feature = "tiles")]
    ("TileQuadMinified", "tile_quad", &["minified"]),
    #[cfg(feature = "particles")]
    ("MemberPlain", "sprite_plain", &["timed", "members", "upright"]),
    #[cfg(feature = "particles")]
    ("MemberSmooth", "sprite", &["timed", "members"]),
    #[cfg(feature = "particles")]
    ("MemberMinified", "sprite", &["timed", "members", "minified"]),
    #[cfg(feature = "particles")]
    ("MemberTinted", "sprite", &["timed", "members", "minified", "tinted"]),
    #[cfg(feature = "particles")]
    ("ParticlePlain", "sprite_plain", &["timed", "particles", "upright"]),
    #[cfg(feature = "particles")]
    ("ParticleShrunk", "sprite_plain", &["timed", "particles", "upright", "minified"]),
    #[cfg(feature = "particles")]
    ("ParticleSmooth", "sprite", &["timed", "particles", "minified"]),
    #[cfg(feature = "particles")]
    ("ParticleTinted", "sprite", &["timed", "particles", "minified", "tinted"]),
    #[cfg(feature = "meshes")]
    ("MeshPlain", "mesh", &[]),
    #[cfg(feature = "meshes")]
    ("MeshMinified", "mesh", &["minified"]),
    #[cfg(feature = "meshes")]
    ("MeshTiled", "mesh", &["minified", "tiled"]),
    #[cfg(feature = "effects")]
    ("Wipe", "taps", &["wipe"]),
    #[cfg(feature = "effects")]
    ("Taps1", "taps", &[]),
    #[cfg(feature = "effects")]
    ("Taps2", "taps", &["two"]),
    #[cfg(feature = "effects")]
    ("Taps3", "taps", &["two", "three"]),
    #[cfg(feature = "effects")]
    ("Taps4", "taps", &["two", "three", "four"]),
    #[cfg(feature = "effects")]
    ("Taps6", "taps", &["two", "three", "four", "six"]),
    #[cfg(feature = "effects")]
    ("Effect", "effect", &[]),
    #[cfg(feature = "user-shaders")]
    ("MaterialHost", "material", &["material", "minified"]),
    #[cfg(feature = "user-shaders")]
    ("MaterialHostTinted", "material", &["material", "minified", "tinted"]),
    #[cfg(feature = "lighting")]
    ("Shadow", "shadow", &[]),
    #[cfg(feature = "lighting")]
    ("PointLight", "point_light", &[]),
];

/// The same for lit shaders and those that paint tiles' maps, each after the `ShaderId`s that it stands in for.
const LIT_VARIANTS: &[(&[&str], &str, &str, &[&str])] = &[
    (
        &[
            "SpritePlain",
            #[cfg(feature = "text")]
            "Glyph",
            #[cfg(feature = "text")]
            "ExactGlyph",
        ],
        "SpritePlain",
        "sprite_plain",
        &["lit", "glyphs"],
    ),
    (&["SpriteSmooth"], "SpriteSmooth", "sprite", &["lit"]),
    (&["SpriteMinified"], "SpriteMinified", "sprite", &["lit", "minified"]),
    (&["SpriteFull"], "SpriteFull", "sprite", &["lit", "minified", "tinted", "tiled"]),
    #[cfg(feature = "shapes")]
    (
        &["SpriteOrShape", "SpriteOrPainted"],
        "SpriteOrPainted",
        "sprite",
        &["lit", "crowded", "minified", "tinted", "tiled", "shapes", "boxes", "paths", "paints"],
    ),
    #[cfg(feature = "shapes")]
    (&["Shape"], "Shape", "shape", &["lit", "shapes", "boxes"]),
    #[cfg(feature = "shapes")]
    (&["Path", "ShapeOrPath", "Painted"], "Painted", "shape", &["lit", "shapes", "boxes", "paths", "paints"]),
    #[cfg(feature = "particles")]
    (&["MemberPlain"], "MemberPlain", "sprite_plain", &["lit", "timed", "members", "upright"]),
    #[cfg(feature = "particles")]
    (
        &["MemberSmooth", "MemberMinified", "MemberTinted"],
        "MemberTinted",
        "sprite",
        &["lit", "timed", "members", "minified", "tinted"],
    ),
    #[cfg(feature = "particles")]
    (
        &["ParticlePlain", "ParticleShrunk"],
        "ParticleShrunk",
        "sprite_plain",
        &["lit", "timed", "particles", "upright", "minified"],
    ),
    #[cfg(feature = "particles")]
    (
        &["ParticleSmooth", "ParticleTinted"],
        "ParticleTinted",
        "sprite",
        &["lit", "timed", "particles", "minified", "tinted"],
    ),
    #[cfg(feature = "meshes")]
    (&["MeshPlain", "MeshMinified"], "MeshMinified", "mesh", &["lit", "minified"]),
    #[cfg(feature = "meshes")]
    (&["MeshTiled"], "MeshTiled", "mesh", &["lit", "minified", "tiled"]),
    #[cfg(feature = "lighting")]
    (&["MaterialHost"], "Material", "material", &["lit", "crowded", "material", "minified", "tinted"]),
    #[cfg(feature = "lighting")]
    (&["TileLookup", "TileLookupFull"], "TileLookupMap", "tile_lookup", &["maps", "full", "minified"]),
    #[cfg(feature = "lighting")]
    (&["TileQuad"], "TileQuadMap", "tile_quad", &["maps"]),
    #[cfg(feature = "lighting")]
    (&["TileQuadMinified"], "TileQuadMinifiedMap", "tile_quad", &["maps", "minified"]),
];

/// The uniform that says which way up a GL target is.
const Y_SIGN: &str = "y_sign";
const TEXTURE_GROUP: u32 = 1;

/// All the vertex shaders, and all the fragment shaders. Those that are alike then lie near enough for gzip to notice.
#[derive(Default)]
struct Glsl([String; 2]);

impl Glsl {
    /// Returns an expression for its text.
    fn add(&mut self, stage: usize, code: &str) -> String {
        let (start, code) = (self.0[stage].len(), squeeze(&shorten_locals(&inline_temporaries(code))));
        self.0[stage] += &code;
        format!("const {{ GLSL[{stage}].split_at({start}).1.split_at({}).0 }}", code.len())
    }
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let (mut arms, mut glsl) = (String::new(), Glsl::default());
    let mut shader = |id: &str, file, flags| {
        describe(file, flags, &mut glsl).unwrap_or_else(|error| {
            error.to_string().lines().for_each(|line| println!("cargo::error={id} {flags:?}: {line}"));
            String::new()
        })
    };
    for (id, file, flags) in VARIANTS {
        arms += &format!("ShaderId::{id} => &{},\n", shader(id, file, flags));
    }
    let mut lit_arms = String::new();
    for (ids, name, file, flags) in LIT_VARIANTS.iter().filter(|_| cfg!(feature = "lighting")) {
        lit_arms += &format!(
            "ShaderId::{} => Some(({name:?}, &{})),\n",
            ids.join(" | ShaderId::"),
            shader(name, file, flags)
        );
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    if cfg!(feature = "effects") {
        arms += "ShaderId::Joined(joined) => &joined.shader,";
        let snippets = snippets::generate().inspect_err(|error| eprintln!("{error}"))?;
        fs::write(out.join("snippets.rs"), snippets)?;
    }
    if cfg!(feature = "user-shaders") {
        arms += "ShaderId::Material(joined) => &joined.shader,";
    }
    if cfg!(feature = "lighting") {
        arms += "ShaderId::Lit(joined) => &joined.shader,";
    }
    let code = format!(
        "#[cfg(feature = \"glsl\")] const Y_SIGN: &str = {Y_SIGN:?};
        #[cfg(feature = \"glsl\")] const GLSL: [&str; 2] = {:?};
        const fn compiled(id: ShaderId) -> &'static Shader {{ match id {{ {arms} }} }}
        #[cfg(feature = \"lighting\")]
        pub(crate) const fn lit_host(id: ShaderId) -> Option<(&'static str, &'static Shader)> {{ match id {{ {lit_arms} _ => None }} }}",
        glsl.0
    );
    Ok(fs::write(out.join("shaders.rs"), code)?)
}

/// A file with all that it imports, as WGSL.
fn compose(file: &str, flags: &[&str]) -> Result<String> {
    // Short names download faster, and naga reports any two that clash.
    let mut options = CompileOptions {
        mangler: ManglerKind::None,
        keep_main: file.starts_with("filters"),
        ..CompileOptions::default()
    };
    // Only the plainest sprites are worth a shader that cannot draw text.
    if cfg!(feature = "text") && file == "sprite" && !flags.contains(&"timed") {
        options.features.set("glyphs", true);
    }
    options.features.set("lighting", cfg!(feature = "lighting"));
    options.features.set("shading", cfg!(feature = "shading"));
    flags.iter().for_each(|flag| options.features.set(flag, true));
    Ok(Compiler::new(options).compile_module("shaders", &format!("package::{file}").parse()?)?.to_string())
}

/// One variant, as a Rust expression of type `Shader`.
fn describe(file: &str, flags: &[&str], glsl: &mut Glsl) -> Result<String> {
    let wgsl = compose(file, flags)?;
    let mut module = parse(&wgsl)?;
    // Filters and materials are joined to their hosts by name.
    if !["effect", "material"].contains(&file) {
        shorten_names(&mut module);
    }

    let vertex = to_glsl(&module, ShaderStage::Vertex, &wgsl)?.replace("void main()", "void shade()")
        + &format!("uniform float {Y_SIGN}; void main() {{ shade(); gl_Position.y *= {Y_SIGN}; }}");
    let fragment = to_glsl(&module, ShaderStage::Fragment, &wgsl)?;
    Ok(format!(
        "Shader {{
            draws_groups: {},
            draws_triangles: {},
            instance_buffers: &[{}],
            textures: &[{}],
            #[cfg(feature = \"wgsl\")] wgsl: {:?},
            #[cfg(feature = \"glsl\")] glsl: Glsl {{ vertex: {}, fragment: {}, y_sign: Y_SIGN }},
        }}",
        flags.contains(&"timed"),
        file == "mesh",
        instance_buffers(&module)?,
        textures(&module)?,
        squeeze(&open_hole(&wgsl)),
        // Only a material has anything to put in a vertex shader's hole.
        glsl.add(0, &open_hole(&vertex).replace('$', if file == "material" { "$" } else { "" })),
        glsl.add(1, &open_hole(&fragment)),
    ))
}

/// Each struct that the vertex stage takes is one tightly packed buffer.
fn instance_buffers(module: &Module) -> Result<String> {
    let vertex = module.entry_points.iter().find(|entry| entry.stage == ShaderStage::Vertex);
    let mut buffers = String::new();
    for argument in &vertex.ok_or("no vertex stage")?.function.arguments {
        let TypeInner::Struct { members, .. } = &module.types[argument.ty].inner else { continue };
        let (mut attributes, mut offset) = (String::new(), 0);
        for member in members {
            let Some(Binding::Location { location, .. }) = member.binding else { continue };
            let ty = &module.types[member.ty].inner;
            let (size, scalar) = ty.vector_size_and_scalar().ok_or("an attribute is not a vector")?;
            let components = size.map_or(1, |size| size as u32);
            let scalar = match scalar.kind {
                ScalarKind::Float => "F32",
                ScalarKind::Uint => "U32",
                other => return Err(format!("attributes cannot be of kind {other:?}").into()),
            };
            attributes += &format!(
                "Attribute {{ location: {location}, offset: {offset}, \
                scalar: Scalar::{scalar}, components: {components} }},"
            );
            offset += components * 4;
        }
        buffers += &format!("InstanceLayout {{ stride: {offset}, attributes: &[{attributes}] }},");
    }
    Ok(buffers)
}

fn textures(module: &Module) -> Result<String> {
    let mut textures = String::new();
    for (_, global) in module.global_variables.iter() {
        let Some(binding) = global.binding.filter(|binding| binding.group == TEXTURE_GROUP) else { continue };
        let kind = match module.types[global.ty].inner {
            TypeInner::Image { arrayed, class: ImageClass::Sampled { kind, .. }, .. } => {
                Some((kind, arrayed))
            }
            _ => None,
        };
        let kind = match kind {
            Some((ScalarKind::Float, true)) => "Color",
            Some((ScalarKind::Uint, false)) => "Table",
            _ => return Err(format!("{:?} is neither a colour texture nor a table", global.name).into()),
        };
        textures += &format!(
            "TextureBinding {{ slot: {}, kind: TextureKind::{kind}, \
            #[cfg(feature = \"glsl\")] glsl_name: {:?} }},",
            binding.binding,
            glsl_texture_name(binding.binding),
        );
    }
    Ok(textures)
}
