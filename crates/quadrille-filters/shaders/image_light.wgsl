struct Params {
    environment: Picture,
    normal_map: Picture,
    turn: mat2x2f,
    view: mat3x3f,
    color: vec3f,
    bulge: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let texel = sample(params.normal_map, point);
    let level = vec3f(128.0, 128.0, 255.0) / 255.0;
    let swell = vec3f((point - 0.5) * vec2f(0.5, -0.5) * params.bulge, 0.0);
    let normal = normal_of(texel.rgb + level * (1.0 - texel.a) + swell, params.turn);
    let mirrored = normal * (2.0 * normal.z / max(dot(normal, normal), 1e-8)) - vec3f(0.0, 0.0, 1.0);
    let way = mirrored * params.view;
    let place = vec2f(atan2(way.x, way.z + 1e-9) + TAU / 2.0, 2.0 * atan2(length(way.xz) + 1e-9, way.y)) / TAU;
    let light = unpack_panorama(sample_or(params.environment, place, vec4f(1.0))) * params.color;
    return vec4f(min(color.rgb * light, vec3f(cover_of(color))), color.a);
}
