import super::host::read_other;

// The other picture is this one, blurred and moved.
fn shade(color: vec4f, ink: vec4f, kept: vec4f) -> vec4f {
    let caster = color * kept.x;
    return caster + ink * (read_other().a * (1.0 - caster.a));
}
