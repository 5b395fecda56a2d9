// A round glow. The first entry of its detail holds its intensity, its attenuation, and 1 if it has alpha.

import package::common::strip_corner;
import package::quad::{Center, Quad, clip_from_pixel, detail_at, place};

struct Varyings {
    @builtin(position) clip: vec4f,
    // From its middle, in radii; then its attenuation.
    @location(0) offset: vec3f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, center: Center, quad: Quad) -> Varyings {
    let placed = place(center.center, quad);
    let numbers = bitcast<vec4f>(detail_at(quad.words.w));
    let side = strip_corner(index) - 0.5;
    let brightest = max(placed.color.r, max(placed.color.g, placed.color.b));
    return Varyings(
        clip_from_pixel(placed.center + placed.x_axis * side.x + placed.y_axis * side.y),
        vec3f(side * 2.0, numbers.y),
        vec4f(placed.color.rgb, brightest * numbers.z) * (numbers.x * 255.0),
    );
}

@fragment
fn fragment(@location(0) offset: vec3f, @location(1) color: vec4f) -> @location(0) vec4f {
    return saturate(color * smoothstep(0.0, 1.0, (1.0 - length(offset.xy)) * offset.z));
}
