// Draws tiles with no filtering, so that diamonds and hexagons interlock texel for texel.
//
// With `minified`, colour comes from a smaller level. That level's soft edges would let the backdrop
// through between neighbours, so alpha is at least that of one texel under the pixel. It is taken from
// the pixel's top left, which at a border belongs to the tile drawn first: that one is then solid, and
// its neighbour blends over it by its true share.
//
// With `maps` it paints one of their maps in place of their colour.

import package::common::strip_corner;
@if(maps) import package::features::chain;
@if(maps) import package::maps::{Spot, bearing_of, painted_map};
import package::quad::{
    Center, Frame, LEVEL_COUNT, Quad, TIE_BREAK, TURNED, UPSIDE_DOWN, clip_from_pixel, frame_at, levels, place, source, to_pixel_boundary, view,
};

// From that texel to the pixel's centre.
@if(minified) const LEAN = 0.4;
@if(!minified) const LEAN = 0.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in the texture, and the layer.
    @location(0) texel: vec3f,
    // The centres of the frame's outermost texels.
    @location(1) limits: vec4f,
    @location(2) color: vec4f,
    // The same in `levels`, and 1 if the tile has a level to read.
    @if(minified) @location(3) smaller: vec4f,
    @if(minified) @location(4) smaller_limits: vec4f,
    @if(maps) @location(5) bearing: vec4f,
}

fn texel_of(frame: Frame, fraction: vec2f) -> vec3f {
    return vec3f(frame.origin + fraction * frame.size, frame.layer + 0.5);
}

fn centers_of(frame: Frame) -> vec4f {
    return vec4f(frame.origin + 0.5, frame.origin + frame.size - 0.5);
}

// Where a point that is `offset` pixels from the middle of a quad lies in its frame.
fn fraction_at(offset: vec2f, axes: vec4f, area: f32, frame: Frame) -> vec2f {
    let upright = mat2x2f(axes.w, -axes.y, -axes.z, axes.x) * (offset + TIE_BREAK) / area + 0.5;
    let turned = select(upright, vec2f(1.0 - upright.y, upright.x), (frame.flags & TURNED) != 0u);
    return select(turned, 1.0 - turned, (frame.flags & UPSIDE_DOWN) != 0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, center: Center, quad: Quad) -> Varyings {
    var out: Varyings;
    let placed = place(center.center, quad);
    let frame = frame_at(quad.words.y);
    let axes = vec4f(placed.x_axis, placed.y_axis);
    let area = axes.x * axes.w - axes.y * axes.z;
    if area == 0.0 {
        return out;
    }
    let side = strip_corner(index) - 0.5;
    let middle = placed.center + LEAN;
    var corner = middle + axes.xy * side.x + axes.zw * side.y;
    if axes.x * axes.y == 0.0 {
        corner = to_pixel_boundary(corner, middle);
    }

    out.clip = clip_from_pixel(corner);
    out.texel = texel_of(frame, fraction_at(corner - middle, axes, area, frame));
    out.limits = centers_of(frame);
    out.color = placed.color;
    @if(maps) {
        out.bearing = bearing_of(mat2x2f(axes.xy, axes.zw), frame.maps);
    }
    @if(minified) {
        let halvings = log2(frame.size.x * frame.size.y / abs(area)) * 0.5;
        let level = min(u32(max(halvings + 0.5, 0.0)), frame.flags / LEVEL_COUNT);
        if level > 0u {
            let smaller = frame_at(frame.first_level + level - 1u);
            let fraction = fraction_at(corner - placed.center, axes, area, frame);
            out.smaller = vec4f(texel_of(smaller, fraction), 1.0);
            out.smaller_limits = centers_of(smaller);
        }
    }
    return out;
}

@fragment
fn fragment(
    @location(0) texel: vec3f,
    @location(1) limits: vec4f,
    @location(2) quad_color: vec4f,
    @if(minified) @location(3) smaller: vec4f,
    @if(minified) @location(4) smaller_limits: vec4f,
    @if(maps) @location(5) bearing: vec4f,
) -> @location(0) vec4f {
    let held = min(max(texel.xy, limits.xy), limits.zw);
    var color = textureLoad(source, vec2i(held), i32(texel.z), 0);
    @if(maps) var spot = Spot((floor(held) + 0.5) * view.inverse_sizes.zw, i32(texel.z), false);
    @if(minified) if smaller.w > 0.5 {
        let place = min(max(smaller.xy, smaller_limits.xy), smaller_limits.zw);
        let mean = textureLoad(levels, vec2i(place), i32(smaller.z), 0);
        color = select(color, mean * max(color.a / mean.a, 1.0), mean.a > 0.0);
        @if(maps) {
            spot = Spot((floor(place) + 0.5) * view.extra.xy, i32(smaller.z), true);
        }
    }
    @if(!maps) return color * quad_color;
    @if(maps) {
        chain();
        return painted_map(spot, bearing, color.a, quad_color);
    }
}
