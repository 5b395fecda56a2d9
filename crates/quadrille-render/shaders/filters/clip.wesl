// A clip that is not upright. The frame is the clip, and `size` is its width and height in pixels.
fn shade(color: vec4f, point: vec2f, size: vec4f) -> vec4f {
    let inside = saturate(min(point, 1.0 - point) * size.xy + 0.5);
    return color * (inside.x * inside.y);
}
