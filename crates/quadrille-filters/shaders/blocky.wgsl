struct Params {
    cell: vec4f,
    point_from_pixel: mat2x2f,
}

var<private> params: Params;

// It reads the middle of a pixel, so that no two are blended.
fn warp(point: vec2f) -> vec2f {
    let center = cell_center(point, params.cell) / size();
    let pixel = pixel_at(center);
    return center + params.point_from_pixel * (floor(pixel + 0.01) + 0.5 - pixel);
}
