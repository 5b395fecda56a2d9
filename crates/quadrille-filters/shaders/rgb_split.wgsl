struct Params {
    red: vec2f,
    green: vec2f,
    blue: vec2f,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return recombined(read_near(-params.red), read_near(-params.green), read_near(-params.blue));
}
