//! What users' shaders refuse, and how they follow their files.

#![cfg(feature = "translator")]

use std::path::Path;

use quadrille::prelude::*;
use quadrille::shading::Shaded;
use quadrille::{RenderError, ShaderError};

const TINTED: &str = "var<uniform> tint: vec3f; fn shade() -> vec4f { return vec4f(tint, 1.0); }";

fn place_of(outcome: Result<Shader, ShaderError>) -> (Option<(u32, u32)>, String) {
    let Err(ShaderError::Compile { place, message, .. }) = outcome else { panic!("{outcome:?}") };
    (place, message)
}

#[test]
fn an_error_in_wgsl_names_the_users_line_and_column() {
    let head = "@group(0) @binding(0) var<uniform> size: f32;\nfn shade() -> vec4f {\n";
    for (rest, place, part) in [
        ("  /* é */ return vec4f(size, size, nothing, 1.0); }", (3, 36), "`nothing`"),
        ("  return vec4f(size) }", (3, 22), "`;`"),
        ("  let flag: bool = size; return vec4f(); }", (3, 7), "bool"),
        ("  return vec4f(size).xy; }", (3, 10), "vec2<f32>"),
        (
            "  return vec4f(); }\nfn warp(point: f32) -> vec2f { return vec2f(); }",
            (4, 1),
            "fn warp(point: vec2f)",
        ),
        ("  return vec4f(); }\n@fragment fn main() {}", (4, 1), "entry point"),
        ("  return vec4f(); }\nvar<uniform> many: array<vec4f, 16>;", (4, 1), "limit of 64"),
    ] {
        let (found, message) = place_of(Shader::wgsl(&format!("{head}{rest}")));
        assert!(
            found == Some(place) && message.contains(part) && !message.contains("qd0"),
            "{rest}: {found:?} {message}"
        );
    }
    assert_eq!(place_of(Shader::wgsl("")).0, None);
}

#[test]
fn an_error_in_glsl_names_the_users_line_and_column() {
    let head = "#version 300 es\nuniform sampler2D uTexture; in vec2 uv;\n";
    for (rest, place, part) in [
        ("void main() { gl_FragColor = texture2D(uTexture, uv) * nothing; }", (3, 56), "nothing"),
        ("void mainImage(out vec4 c, vec2 p) {\n  c = vec4(iFrame); }", (4, 12), "iFrame"),
        ("uniform float gain = 2.0; void main() {}", (3, 20), "no value"),
        ("uniform samplerCube sky; void main() {}", (3, 9), "sampler2D"),
    ] {
        let (found, message) = place_of(Shader::glsl(&format!("{head}{rest}")));
        assert!(found == Some(place) && message.contains(part), "{rest}: {found:?} {message}");
    }
}

#[test]
fn a_source_that_is_cut_short_anywhere_causes_no_panic() {
    let wgsl = "@group(0) var<uniform> a: array<i32, 2>; var t: texture_2d<f32>; /* é */ fn shade() -> vec4f { discard; }";
    let glsl = "void main(); #define A \\\n 1\nlayout(location = 0) out vec4 o; uniform highp float a[2], b; float c[1] = float[1](b), d = 1.;";
    for (source, is_glsl) in [(wgsl, false), (glsl, true)] {
        for (end, _) in source.char_indices() {
            let outcome = if is_glsl { Shader::glsl(&source[..end]) } else { Shader::wgsl(&source[..end]) };
            let has_panicked = outcome.is_err_and(|error| error.to_string().contains("cannot be translated"));
            assert!(!has_panicked, "{}", &source[..end]);
        }
    }
}

#[test]
fn a_wrong_name_or_value_is_refused() {
    let source =
        "struct Look { tint: vec3f, count: u32, is_on: bool } var<uniform> look: Look; var map: Picture;
        fn shade() -> vec4f { return vec4f(look.tint, 1.0); }";
    let mut filter =
        ShaderFilter::new(&Shader::wgsl(source).unwrap()).unwrap().with("tint", [1.0, 2.0, 3.0]).unwrap();
    let message = filter.set("tnit", 1.0).unwrap_err().to_string();
    assert_eq!(message, "the shader has no uniform `tnit`; it has tint, count, is_on, map");
    let message = filter.set("tint", dvec2(1.0, 1.0)).unwrap_err().to_string();
    assert!(message.starts_with("the uniform `tint` is of type vec3<f32>, and takes 3 values"), "{message}");
    assert!(
        filter.set("tint", [0.0, f64::NAN, 0.0]).is_err() && filter.set("tint", &Texture::white()).is_err()
    );
    assert!(
        filter.set("count", 1.5).is_err()
            && filter.set("count", -1).is_err()
            && filter.set("count", true).is_err()
    );
    assert!(filter.set("is_on", 1).is_err() && filter.set("map", 1).is_err());
    assert_eq!(filter.get("tint"), Some(&[1.0, 2.0, 3.0][..]));
}

#[test]
fn a_shader_is_refused_where_it_cannot_serve() {
    let moving = Shader::wgsl("fn vertex() -> vec2f { return vec2f(1.0); }").unwrap();
    assert!(ShaderFilter::new(&moving).is_err() && Material::new(&moving).is_err());
    assert!(Material::with_reach(&moving, f64::NAN).is_err() && Material::with_reach(&moving, 1.0).is_ok());
    let large =
        Shader::wgsl("var<uniform> all: array<vec4f, 13>; fn shade() -> vec4f { return all[0]; }").unwrap();
    assert!(ShaderFilter::new(&large).is_ok() && Material::new(&large).is_err());
    assert!(Shader::wgsl("fn vertex(point: vec2f) -> vec2f { return read(point).xy; }").is_err());
    assert!(Shader::wgsl("fn vertex(point: vec2f) -> vec2f { return dpdx(point); }").is_err());
}

#[test]
fn one_text_is_one_program() {
    let [first, second] = [(); 2].map(|()| ShaderFilter::new(&Shader::wgsl(TINTED).unwrap()).unwrap());
    assert!(std::ptr::eq(first.program(), second.program()));
}

fn save_by_renaming(file: &Path, text: &str) {
    std::fs::write(file.with_extension("new"), text).unwrap();
    std::fs::rename(file.with_extension("new"), file).unwrap();
}

#[test]
fn a_saved_file_reaches_filters_materials_and_caches() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tint.wgsl");
    std::fs::write(&file, TINTED).unwrap();
    let shader = Shader::load(&file).unwrap();
    let (filter, material) = (ShaderFilter::new(&shader).unwrap(), Material::new(&shader).unwrap());
    let filter = filter.with("tint", Color::hex(0xff0000)).unwrap();
    material.set("tint", Color::hex(0xff0000)).unwrap();

    // A pixel each for a node's filter, a material, both of those in a cache, and a camera's filter.
    let (mut scene, white) = (Scene::new(), Texture::white());
    let cache = scene.add(Container).set_cached(true).id();
    for (parent, x) in [(scene.root(), 0.5), (cache, 2.5)] {
        scene.add_to(parent, Sprite::new(&white)).unwrap().set_position(x, 0.5).add_filter(filter.clone());
        scene.add_to(parent, ShaderNode::new(&material, 1.0, 1.0)).unwrap().set_position(x + 1.0, 0.5);
    }
    let mut camera = Camera::default();
    camera.viewport = Some(Rect::new(4.0, 0.0, 1.0, 1.0));
    camera.filters.add(filter);
    scene.add_camera(camera);

    let mut renderer = Renderer::headless_blocking(5, 1, RendererOptions::default()).unwrap();
    renderer.warm_up_scene(&mut scene).unwrap();
    let mut show =
        || Ok::<_, RenderError>(pollster::block_on(renderer.capture(&mut scene)?)?.pixels().to_vec());
    let [red, green] = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|pixel| pixel.repeat(5));
    (0..4).for_each(|_| assert_eq!(show().unwrap(), red));

    // The renderer looks only now and then.
    save_by_renaming(&file, "\nfn shade() -> vec4f { return nothing; }");
    let error = std::iter::repeat_with(&mut show).take(100_000).find_map(Result::err).unwrap().to_string();
    assert!(error.contains("tint.wgsl:2:30: "), "{error}");
    assert_eq!(show().unwrap(), red);

    let moved = "struct All { extra: f32, tint: vec3f } var<uniform> all: All;";
    save_by_renaming(
        &file,
        &format!("{moved} fn shade() -> vec4f {{ return vec4f(all.tint.grb + all.extra, 1.0); }}"),
    );
    assert_eq!(
        std::iter::repeat_with(|| show().unwrap()).take(100_000).find(|pixels| *pixels != red),
        Some(green)
    );
    assert!(material.set("extra", 1.0).is_ok());
}
