//! Makes shaders from source.

use quadrille_shaders::users::{Fault, Part, UserShader};

use super::code::Code;
use super::{Shader, ShaderError, Uniform};
use crate::shading::{Reads, Snippet, Translation};

impl Shader {
    /// Translates WGSL that has any of these. `docs/shaders.md` lists what they can call.
    ///
    /// ```wgsl
    /// fn shade(color: vec4f, point: vec2f) -> vec4f   // the pixel's new colour
    /// fn warp(point: vec2f) -> vec2f                  // where the pixel takes its colour from
    /// fn vertex(point: vec2f) -> vec2f                // how far a material moves a corner, in units
    /// ```
    pub fn wgsl(source: &str) -> Result<Self, ShaderError> {
        Self::of_translation(UserShader::from_wgsl(source))
    }

    /// Translates a GLSL fragment shader that has a `main`, or a `mainImage` as on Shadertoy.
    pub fn glsl(source: &str) -> Result<Self, ShaderError> {
        Self::of_translation(UserShader::from_glsl(source))
    }

    fn of_translation(translation: Result<UserShader, Fault>) -> Result<Self, ShaderError> {
        let UserShader { uniforms, pixels, corners } = translation
            .map_err(|Fault { place, message }| ShaderError::Compile { file: None, place, message })?;
        Ok(Self::of(Code::find(&pixels.name).unwrap_or_else(|| {
            let uniforms = uniforms.into_iter().map(|it| Uniform {
                name: it.name.leak(),
                type_name: it.type_name.leak(),
                width: it.width,
            });
            Code::add(uniforms.collect(), leak(pixels), corners.map(leak))
        })))
    }
}

fn leak(Part { name, shader }: Part) -> &'static Translation {
    let facts = shader.facts;
    let snippet = Snippet {
        name: name.leak(),
        reads: [Reads::Own, Reads::Displaced, Reads::Around, Reads::Mode][facts.reads as usize],
        shades: facts.shades,
        commutes: facts.commutes,
        uses_point: facts.uses_point,
        uses_other: facts.uses_other,
        looks_up: facts.looks_up,
        parameters: facts.parameters as u8,
        wgsl: shader.texts.wgsl.leak(),
        glsl: shader.texts.glsl.leak(),
    };
    let members: Vec<_> =
        shader.members.into_iter().map(|member| (&*member.name.leak(), member.width)).collect();
    Box::leak(Box::new(Translation { snippet, members: members.leak() }))
}
