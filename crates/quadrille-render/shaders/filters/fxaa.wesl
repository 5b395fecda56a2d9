// Finds the direction of an edge from the four corners of a pixel, and averages along it.

import super::host::read_source;

// The farthest that it looks along an edge, in pixels.
const REACH = 4.0;

// Alpha counts too, so that a dark silhouette has edges.
fn level_of(color: vec4f) -> f32 {
    return dot(color, vec4f(0.27, 0.53, 0.1, 0.1));
}

fn shade(color: vec4f, threshold: vec4f) -> vec4f {
    let corners = vec4f(
        level_of(read_source(vec2f(-0.5, -0.5))),
        level_of(read_source(vec2f(0.5, -0.5))),
        level_of(read_source(vec2f(-0.5, 0.5))),
        level_of(read_source(vec2f(0.5, 0.5))),
    );
    let lower = min(min(corners.xy, corners.zw), vec2f(level_of(color)));
    let upper = max(max(corners.xy, corners.zw), vec2f(level_of(color)));
    let range = vec2f(min(lower.x, lower.y), max(upper.x, upper.y));
    let edge = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    if range.y - range.x < threshold.x || length(edge) < threshold.x {
        return color;
    }
    let along = normalize(edge);
    // The nearer to level or upright an edge is, the longer are its steps.
    let stride = clamp(along / (min(abs(along.x), abs(along.y)) * 4.0 + 1e-3), vec2f(-1.0), vec2f(1.0)) * REACH * 0.5;
    let near = (read_source(along * 0.5) + read_source(along * -0.5)) * 0.5;
    let wide = (near + (read_source(stride) + read_source(-stride)) * 0.5) * 0.5;
    return select(near, wide, level_of(wide) >= range.x && level_of(wide) <= range.y);
}
