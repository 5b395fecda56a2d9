fn warp(point: vec2f, amount: vec4f) -> vec2f {
    let way = point - 0.5;
    let radius_squared = clamp(dot(way, way) * 4.0, 1e-8, 1.0);
    return 0.5 + way * pow(radius_squared, (amount.x - 1.0) * 0.5);
}
