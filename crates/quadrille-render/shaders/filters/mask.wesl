import super::host::read_other;

fn shade(color: vec4f, weights: vec4f, bias: vec4f) -> vec4f {
    return color * saturate(bias.x + dot(read_other(), weights));
}
