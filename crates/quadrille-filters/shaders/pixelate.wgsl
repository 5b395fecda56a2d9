struct Params {
    cell: vec4f,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return read_prior_texel(frame_axes * (cell_center(point, params.cell) - point * size()));
}
