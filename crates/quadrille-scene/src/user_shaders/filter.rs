use super::code::Code;
use super::{Shader, ShaderError, Uniform, UniformValue};
use crate::Texture;
use crate::shading::{Inputs, MAX_NUMBERS, Program, Shaded};

/// A filter that a [`Shader`] draws, with values for its uniforms. Those start as zero, and textures as clear.
///
/// One that reads only its own pixel, or one other by way of a `warp`, is joined to its neighbours in a list as the
/// library's are.
#[derive(Clone, Debug)]
pub struct ShaderFilter {
    /// How far past its frame it draws and reads, in units. By default 0.
    pub reach: f64,
    /// Whether it may draw over nothing, as it does by default. If it leaves clear pixels clear, turning this off spares
    /// it the empty parts of a frame.
    pub fills: bool,
    shader: Shader,
    /// The code whose uniforms the values are laid out for. The shader may have gone on to another.
    layout: &'static Code,
    numbers: Vec<f64>,
    textures: Vec<Option<Texture>>,
}

impl ShaderFilter {
    /// Refuses a shader that has a `vertex`, since only a material has corners.
    pub fn new(shader: &Shader) -> Result<Self, ShaderError> {
        match shader.latest().corners {
            None => Ok(Self::of_any(shader)),
            Some(_) => Err(ShaderError::Unfit("a shader with a `vertex` can only be a material")),
        }
    }

    pub(super) fn of_any(shader: &Shader) -> Self {
        let layout = shader.latest();
        let numbers = vec![0.0; layout.uniforms.iter().map(|uniform| uniform.width).sum()];
        let textures = layout.uniforms.iter().filter(|uniform| uniform.width == 0).map(|_| None).collect();
        Self { reach: 0.0, fills: true, shader: shader.clone(), layout, numbers, textures }
    }

    /// What draws it.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// Sets a uniform. A wrong name or value changes nothing.
    pub fn set(&mut self, name: &str, value: impl Into<UniformValue>) -> Result<&mut Self, ShaderError> {
        self.follow_shader();
        let Some((uniform, at)) = self.layout.layout().find(|(uniform, _)| uniform.name == name) else {
            let known: Vec<_> = self.layout.uniforms.iter().map(|uniform| uniform.name).collect();
            return Err(ShaderError::NoSuchUniform { name: name.into(), known: known.join(", ") });
        };
        match uniform.width {
            0 => self.textures[at] = value.into().texture_for(uniform)?,
            width => self.numbers[at..][..width].copy_from_slice(value.into().numbers_for(uniform)?),
        }
        Ok(self)
    }

    /// The same filter with a uniform [set](Self::set).
    pub fn with(mut self, name: &str, value: impl Into<UniformValue>) -> Result<Self, ShaderError> {
        self.set(name, value)?;
        Ok(self)
    }

    /// The same filter with another [`reach`](Self::reach).
    pub fn reaching(self, reach: f64) -> Self {
        Self { reach, ..self }
    }

    /// The numbers of a uniform, if it has one of that name.
    pub fn get(&self, name: &str) -> Option<&[f64]> {
        self.shader
            .uniforms()
            .iter()
            .find(|uniform| uniform.name == name)
            .map(|uniform| self.numbers_of(uniform))
    }

    fn place_of(&self, wanted: &Uniform) -> Option<usize> {
        self.layout.layout().find(|(uniform, _)| *uniform == wanted).map(|(_, at)| at)
    }

    fn numbers_of(&self, uniform: &Uniform) -> &[f64] {
        &self
            .place_of(uniform)
            .filter(|_| uniform.width > 0)
            .map_or(&[0.0; MAX_NUMBERS][..], |at| &self.numbers[at..])[..uniform.width]
    }

    fn texture_of(&self, uniform: &Uniform) -> Option<&Texture> {
        self.textures[self.place_of(uniform)?].as_ref()
    }

    /// Lays its values out for the shader's latest code.
    fn follow_shader(&mut self) {
        let layout = self.shader.latest();
        if !std::ptr::eq(layout, self.layout) {
            let numbers =
                layout.uniforms.iter().flat_map(|uniform| self.numbers_of(uniform)).copied().collect();
            let textures = layout.uniforms.iter().filter(|uniform| uniform.width == 0);
            let textures = textures.map(|uniform| self.texture_of(uniform).cloned()).collect();
            (self.layout, self.numbers, self.textures) = (layout, numbers, textures);
        }
    }
}

impl Shaded for ShaderFilter {
    fn program(&self) -> &'static Program {
        self.shader.drawn().pixels
    }

    fn write<'a>(&'a self, inputs: &mut Inputs<'a>) {
        inputs.push(&[if self.reach < 0.0 { 0.0 } else { self.reach }, self.fills.into()]);
        let drawn = self.shader.drawn();
        if std::ptr::eq(drawn, self.layout) {
            inputs.push(&self.numbers);
            return self.textures.iter().for_each(|texture| inputs.push_texture(texture.as_ref()));
        }
        for uniform in &drawn.uniforms {
            match uniform.width {
                0 => inputs.push_texture(self.texture_of(uniform)),
                _ => inputs.push(self.numbers_of(uniform)),
            }
        }
    }

    fn boxed(&self) -> Box<dyn Shaded> {
        Box::new(self.clone())
    }
}
