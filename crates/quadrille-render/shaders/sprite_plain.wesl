// The cheapest tier: an upright quad showing a whole frame at its own size or larger. With `minified`
// it draws smaller ones too, from one level.

import package::common::strip_corner;
import package::quad::{Center, Quad, bilinear, clip_from_pixel, frame_at, levels, nearest_level, place, source, to_pixel_boundary, view};
@if(members) import package::member::subject_of;
@if(particles) import package::particle::subject_of;
@if(timed) import package::timed::{Group, id_in};

struct Varyings {
    @builtin(position) clip: vec4f,
    // The layers of `levels` count down from zero.
    @location(0) uv_layer: vec3f,
    // The centres of the frame's outermost texels.
    @location(1) limits: vec4f,
    @location(2) color: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @if(!timed) center: Center,
    @if(!timed) quad: Quad,
    @if(timed) @builtin(instance_index) group_index: u32,
    @if(timed) group: Group,
) -> Varyings {
    @if(!timed) let placed = place(center.center, quad);
    @if(timed) let subject = subject_of(id_in(group, group_index, index));
    @if(timed) let placed = subject.placed;
    @if(timed) let quad = Quad(vec4f(0.0), vec4u(0u, subject.frame, subject.flags, 0u));
    var frame = frame_at(quad.words.y);
    let size = vec2f(placed.x_axis.x, placed.y_axis.y);
    let has_area = size.x * size.y != 0.0;

    let corner = to_pixel_boundary(placed.center + (strip_corner(index) - 0.5) * size, placed.center);
    let fraction = (corner - placed.center) / select(vec2f(1.0), size, has_area) + 0.5;
    var uv_from_texel = view.inverse_sizes.zw;
    @if(minified) {
        let level = nearest_level(frame, frame.size / max(abs(size), vec2f(1e-6)));
        if level > 0u {
            frame = frame_at(frame.first_level + level - 1u);
            frame.layer = -1.0 - frame.layer;
            uv_from_texel = view.extra.xy;
        }
    }
    return Varyings(
        clip_from_pixel(select(vec2f(0.0), corner, has_area)),
        vec3f((frame.origin + fraction * frame.size) * uv_from_texel, frame.layer + 0.5),
        vec4f(frame.origin + 0.5, frame.origin + frame.size - 0.5) * uv_from_texel.xyxy,
        placed.color,
    );
}

@fragment
fn fragment(
    @location(0) uv_layer: vec3f,
    @location(1) limits: vec4f,
    @location(2) color: vec4f,
) -> @location(0) vec4f {
    let uv = min(max(uv_layer.xy, limits.xy), limits.zw);
    @if(minified) if uv_layer.z < 0.0 {
        return textureSampleLevel(levels, bilinear, uv, i32(-uv_layer.z), 0.0) * color;
    }
    return textureSampleLevel(source, bilinear, uv, i32(uv_layer.z), 0.0) * color;
}
