struct Params {
    table: Picture,
    // The entries along each side of the cube, and how many of its slices lie in a row.
    side: f32,
    columns: f32,
    amount: f32,
}

var<private> params: Params;

fn in_slice(slice: f32, texel: vec2f) -> vec3f {
    let row = floor((slice + 0.5) / params.columns);
    let corner = vec2f(slice - row * params.columns, row) * params.side;
    return sample(params.table, (corner + texel + 0.5) / texels_of(params.table)).rgb;
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let rgb = straight(color);
    let place = rgb * (params.side - 1.0);
    let slice = min(floor(place.b), params.side - 2.0);
    let share = select(place.b - slice, step(0.5, place.b - slice), params.table.size.y < 0.0);
    return repainted(color, mix(rgb, mix(in_slice(slice, place.rg), in_slice(slice + 1.0, place.rg), share), params.amount));
}
