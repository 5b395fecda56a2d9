fn shade(color: vec4f, point: vec2f) -> vec4f {
    return color * framed(point);
}
