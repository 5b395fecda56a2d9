struct Params {
    kernel: mat3x3f,
    step: vec2f,
    bias: f32,
    keeps_alpha: bool,
}

var<private> params: Params;

fn row(y: f32, weights: vec3f, middle: vec4f) -> vec4f {
    return read_near(vec2f(-1.0, y) * params.step) * weights.x + middle * weights.y + read_near(vec2f(1.0, y) * params.step) * weights.z;
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let up = vec2f(0.0, -params.step.y);
    let sum = row(-1.0, params.kernel[0], read_near(up)) + row(0.0, params.kernel[1], color) + row(1.0, params.kernel[2], read_near(-up));
    let alpha = select(saturate(sum.a), color.a, params.keeps_alpha);
    return vec4f(min(sum.rgb + params.bias * alpha, vec3f(alpha + cover_of(color) - color.a)), alpha);
}
