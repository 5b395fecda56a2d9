struct Params {
    ink: vec3f,
    screens: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return vec4f(color.rgb + read_other().rgb * params.ink * (1.0 - color.rgb * params.screens), color.a);
}
