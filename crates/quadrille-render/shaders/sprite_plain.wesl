// The cheapest tier: an upright quad showing a whole frame at its own size or larger. With `minified`
// it draws smaller ones too, from one level.

import package::common::strip_corner;
@if(lit) import package::features::chain;
@if(lit) import package::lighting::{exposed_at, lighten, steps_from_pixels};
@if(lit) import package::maps::{Spot, bearing_of, surface_at};
import package::quad::{
    Center, Quad, bilinear, clip_from_pixel, exposure_of, frame_at, levels, nearest_level, place, source, to_pixel_boundary, view,
};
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
    @if(lit) @location(3) exposed: vec4f,
    @if(lit) @location(4) bearing: vec4f,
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
    @if(lit && !timed) let exposure = exposure_of(quad);
    @if(lit && timed) let exposure = subject.exposure;
    @if(lit) let bearing = bearing_of(steps_from_pixels(view.lighting) * mat2x2f(size.x, 0.0, 0.0, size.y), frame.maps);
    var uv_from_texel = view.inverse_sizes.zw;
    @if(minified) {
        let level = nearest_level(frame, frame.size / max(abs(size), vec2f(1e-6)));
        if level > 0u {
            frame = frame_at(frame.first_level + level - 1u);
            frame.layer = -1.0 - frame.layer;
            uv_from_texel = view.extra.xy;
        }
    }
    let clip = clip_from_pixel(select(vec2f(0.0), corner, has_area));
    let uv_layer = vec3f((frame.origin + fraction * frame.size) * uv_from_texel, frame.layer + 0.5);
    let limits = vec4f(frame.origin + 0.5, frame.origin + frame.size - 0.5) * uv_from_texel.xyxy;
    @if(!lit) return Varyings(clip, uv_layer, limits, placed.color);
    @if(lit) return Varyings(clip, uv_layer, limits, placed.color, exposed_at(corner, exposure), bearing);
}

fn texel_at(uv: vec2f, layer: f32) -> vec4f {
    @if(minified) if layer < 0.0 {
        return textureSampleLevel(levels, bilinear, uv, i32(-layer), 0.0);
    }
    return textureSampleLevel(source, bilinear, uv, i32(layer), 0.0);
}

@fragment
fn fragment(
    @location(0) uv_layer: vec3f,
    @location(1) limits: vec4f,
    @location(2) color: vec4f,
    @if(lit) @location(3) exposed: vec4f,
    @if(lit) @location(4) bearing: vec4f,
) -> @location(0) vec4f {
    let uv = min(max(uv_layer.xy, limits.xy), limits.zw);
    let texel = texel_at(uv, uv_layer.z);
    @if(!lit) return texel * color;
    @if(lit) {
        chain();
        let surface = surface_at(Spot(uv, i32(abs(uv_layer.z)), uv_layer.z < 0.0), bearing);
        return lighten(texel * color, texel, color.rgb, surface, exposed, view.lighting);
    }
}
