//! A linked shader.

use std::rc::Rc;

use quadrille_render::shader::Shader;

use super::calls::*;
use super::state::State;
use crate::device::changes;
use crate::{GpuError, Result};

pub struct Program {
    gl: Rc<Gl>,
    pub raw: RawProgram,
    y_sign: Option<UniformLocation>,
    bottom_up: Option<bool>,
}

impl Program {
    /// Links `shader`, with each texture read from the unit of its slot's number.
    pub fn link(state: &mut State, shader: &Shader) -> Result<Self> {
        let gl = state.gl.clone();
        let glsl = &shader.glsl;
        unsafe {
            let raw = gl.create_program().map_err(GpuError::Driver)?;
            let compile = |kind, source| {
                let stage = gl.create_shader(kind).map_err(GpuError::Driver)?;
                gl.shader_source(stage, source);
                gl.compile_shader(stage);
                gl.attach_shader(raw, stage);
                Ok(stage)
            };
            let stages =
                [compile(glow::VERTEX_SHADER, glsl.vertex)?, compile(glow::FRAGMENT_SHADER, glsl.fragment)?];
            gl.link_program(raw);

            // Asking only once, after linking, lets the browser compile both stages at a stretch.
            let failure = (!gl.get_program_link_status(raw)).then(|| {
                stages.map(|stage| gl.get_shader_info_log(stage)).concat() + &gl.get_program_info_log(raw)
            });
            for stage in stages {
                gl.delete_shader(stage);
            }
            if let Some(log) = failure {
                gl.delete_program(raw);
                return Err(GpuError::Driver(log));
            }

            state.use_program(raw);
            for texture in shader.textures {
                gl.uniform_1_i32(
                    gl.get_uniform_location(raw, texture.glsl_name).as_ref(),
                    texture.slot as i32,
                );
            }
            Ok(Self { raw, y_sign: gl.get_uniform_location(raw, glsl.y_sign), bottom_up: None, gl })
        }
    }

    /// Tells the program, which must be in use, which way its target's rows run.
    pub fn set_bottom_up(&mut self, bottom_up: bool) {
        if changes(&mut self.bottom_up, bottom_up) {
            unsafe { self.gl.uniform_1_f32(self.y_sign.as_ref(), if bottom_up { 1.0 } else { -1.0 }) };
        }
    }
}
