//! From WGSL to naga's form, and from that to GLSL.

use naga::back::glsl;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::Result;

/// Reads and validates WGSL.
pub fn parse(wgsl: &str) -> Result<Module> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    validate(&module, wgsl)?;
    Ok(module)
}

pub(crate) fn validate(module: &Module, wgsl: &str) -> Result<ModuleInfo> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    Ok(validator.validate(module).map_err(|error| error.emit_to_string(wgsl))?)
}

/// One stage as GLSL ES 3.00, with only what that stage uses.
pub fn to_glsl(module: &Module, stage: ShaderStage, wgsl: &str) -> Result<String> {
    let mut module = module.clone();
    module.entry_points.retain(|entry| entry.stage == stage);
    compact(&mut module, KeepUnused::No);
    let info = validate(&module, wgsl)?;

    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::empty(),
        ..Default::default()
    };
    let entry_point = module.entry_points.first().ok_or(format!("no {stage:?} stage"))?.name.clone();
    let pipeline = glsl::PipelineOptions { shader_stage: stage, entry_point, multiview: None };
    let mut text = String::new();
    let reflection =
        glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())?.write()?;

    // naga names a texture differently in each stage; one name needs binding only once.
    for (name, mapping) in &reflection.texture_mapping {
        let binding = module.global_variables[mapping.texture].binding.ok_or("an unbound texture")?;
        text = text.replace(name, &glsl_texture_name(binding.binding));
    }
    // A page downloads these many times over. Varyings are smooth unless they say otherwise.
    let shorter = [
        ("_vs2fs_location", "v_"),
        ("_p2vs_location", "a_"),
        ("_fs2p_location", "o_"),
        ("_group_0_binding_0_", "u_"),
        ("_tmp_return", "r_"),
        ("smooth out ", "out "),
        ("smooth in ", "in "),
    ];
    Ok(shorter.into_iter().fold(text, |text, (long, short)| text.replace(long, short)))
}

/// What the sampler of a binding is called in GLSL.
pub fn glsl_texture_name(slot: u32) -> String {
    format!("texture_slot{slot}")
}
