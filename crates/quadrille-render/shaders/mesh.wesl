// Indexed triangles. With no feature set it makes one clamped read. `minified` adds smaller levels, trimmed and
// turned frames and sharpened texels, and `tiled` adds repeating. `meshes/` writes what this reads.

import package::common::{table_place, unpack_color};
@if(lit) import package::features::chain;
import package::filtering::filtered;
@if(lit) import package::filtering::spot_of;
@if(lit) import package::lighting::{exposed_at, lighten, steps_from_pixels};
@if(lit) import package::maps::{bearing_of, surface_at, undone, upright_axes};
import package::quad::{
    LEVEL_COUNT, NEAREST, PIXEL_ART, SHARP_SHARE, TIE_BREAK, TURNED, UPSIDE_DOWN, bilinear, clip_from_pixel, details, frame_at,
    source, spaces, view,
};

// A head's flags.
const ADDS_LIGHT = 1u;
const REPEATS = vec2u(2u, 4u);
// A side has its whole rim once it slants by one pixel in this many.
const FULL_SLANT = 64.0;
// A part this many pixels across has a rim of a whole pixel.
const FULL_RIM = 8.0;
// Marks the head of a vertex on the rim, if its triangle reaches the far side of the mesh.
const SPANS_MESH = 0x80000000u;

struct Vertex {
    @location(0) uv_depth: vec3f,
    // Its colour and its position. On the outside of the rim, then the other corners of its triangle.
    @location(1) words: vec4u,
    @location(2) head: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // The place in the source and its layer; with `minified`, the place in the frame.
    @location(1) place: vec3f,
    // What may be read of the source; with `minified`, the frame's origin and size.
    @location(2) limits: vec4f,
    // The frame's flags and its first level, each with a half to spare; then the texels after which it repeats.
    @if(minified) @location(3) frame: vec4f,
    // The sides at which the frame was trimmed. The others are far away.
    @if(minified) @location(4) kept: vec4f,
    // Tells which way is down, which GL turns over for a canvas.
    @if(minified) @location(5) row: f32,
    @if(lit) @location(6) exposed: vec4f,
    @if(lit) @location(7) depth_maps_facing: vec3f,
}

fn head_at(head: u32, part: u32) -> vec4u {
    return textureLoad(spaces, table_place((head & ~SPANS_MESH) * 4u + part), 0);
}

fn position_at(index: u32) -> vec2f {
    let pair = bitcast<vec4f>(textureLoad(details, table_place(index >> 1u), 0));
    return select(pair.xy, pair.zw, (index & 1u) != 0u);
}

// Up to `most` pixels outward from the side that runs `along`, away from its triangle. An upright side needs no
// rim, and a whole one would swell a thin strip.
fn outward(along: vec2f, to_third: vec2f, most: f32, spans_mesh: bool) -> vec2f {
    let normal = vec2f(along.y, -along.x) / max(length(along), 1e-6);
    let height = dot(normal, to_third);
    let width = min(most, min(abs(normal.x), abs(normal.y)) * FULL_SLANT);
    return -sign(height) * normal * select(width, min(width, abs(height) / FULL_RIM), spans_mesh);
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let linear = bitcast<vec4f>(head_at(in.head, 0u));
    let space = head_at(in.head, 1u);
    let look = head_at(in.head, 2u);
    let frame = frame_at(look.x);
    let pixel_from_local = mat2x2f(linear.xy, linear.zw);
    let position = position_at(in.words.y);
    var pixel = pixel_from_local * position + bitcast<vec2f>(space.xy);
    // GPUs break ties differently, so no upright side is left on the centres of pixels.
    pixel -= select(vec2f(0.0), vec2f(TIE_BREAK), abs(fract(pixel) - 0.5) < vec2f(TIE_BREAK * 0.5));

    var color = unpack_color(in.words.x) * unpack_color(space.z);
    if in.words.z != in.words.y {
        let width = select(bitcast<f32>(look.z), 0.0, (frame.flags & NEAREST) != 0u);
        let along = pixel_from_local * (position_at(in.words.z) - position);
        let to_third = pixel_from_local * (position_at(in.words.w) - position);
        pixel += outward(along, to_third, width, in.head >= SPANS_MESH);
        color.a = 0.0;
    }

    var out: Varyings;
    out.clip = clip_from_pixel(pixel) * in.uv_depth.z;
    out.color = vec4f(color.rgb * color.a, select(color.a, 0.0, (look.y & ADDS_LIGHT) != 0u));
    @if(!minified) {
        let scale = view.inverse_sizes.zw;
        out.place = vec3f((frame.origin + in.uv_depth.xy * frame.size) * scale, frame.layer + 0.5);
        out.limits = vec4f(frame.origin + 0.5, frame.origin + frame.size - 0.5) * scale.xyxy;
    }
    @if(minified) {
        var art = bitcast<vec4f>(head_at(in.head, 3u));
        var fraction = mix(art.xy, art.zw, in.uv_depth.xy);
        var repeats = (vec2u(look.y) & REPEATS) != vec2u(0u);
        if (frame.flags & TURNED) != 0u {
            fraction = vec2f(1.0 - fraction.y, fraction.x);
            art = vec4f(1.0 - art.w, art.x, 1.0 - art.y, art.z);
            repeats = repeats.yx;
        }
        if (frame.flags & UPSIDE_DOWN) != 0u {
            fraction = 1.0 - fraction;
            art = 1.0 - art.zwxy;
        }
        let cut = (vec4f(-art.xy, art.zw - 1.0) * frame.size.xyxy > vec4f(0.5)) & !repeats.xyxy;
        let period = select(vec2f(0.0), (art.zw - art.xy) * frame.size, repeats);
        out.place = vec3f(fraction * frame.size, frame.layer + 0.5);
        out.limits = vec4f(frame.origin, frame.size);
        out.row = pixel.y;
        @if(lit) {
            // Dividing by the depth again undoes perspective, which pixels do not have.
            out.exposed = exposed_at(pixel * in.uv_depth.z, space.w);
            out.depth_maps_facing = vec3f(in.uv_depth.z, f32(frame.maps) + 0.5, sign(determinant(pixel_from_local)));
        }
        out.frame = vec4f(f32(frame.flags) + 0.5, f32(frame.first_level) + 0.5, period);
        out.kept = select(vec4f(-1e9, -1e9, 1e9, 1e9), vec4f(0.0, 0.0, frame.size), cut);
    }
    return out;
}

// Reads a place of a frame, whose size is `size`, from the level at this entry.
fn from_level(entry: u32, texel: vec2f, size: vec2f, period: vec2f) -> vec4f {
    let level = frame_at(entry);
    let scale = level.size / size;
    let limits = vec4f(0.5, 0.5, level.size - 0.5);
    return filtered(texel * scale, limits, vec3f(level.origin, level.layer + 0.5), true, period * scale);
}

// On the rim, texels change only along it. The other direction is then taken to be square to that, and mirrored as the mesh is.
fn unflattened(across: vec2f, down: vec2f, facing: f32) -> mat2x2f {
    let map = mat2x2f(across, down);
    let is_flat = abs(determinant(map)) < (dot(across, across) + dot(down, down)) / 256.0;
    return map + mat2x2f(down.y, -down.x, -across.y, across.x) * select(0.0, facing, is_flat);
}

@fragment
fn fragment(
    @location(0) tint: vec4f,
    @location(1) place: vec3f,
    @location(2) limits: vec4f,
    @if(minified) @location(3) frame: vec4f,
    @if(minified) @location(4) kept: vec4f,
    @if(minified) @location(5) row: f32,
    @if(lit) @location(6) exposed: vec4f,
    @if(lit) @location(7) depth_maps_facing: vec3f,
) -> @location(0) vec4f {
    var color: vec4f;
    @if(!minified) {
        color = textureSampleLevel(source, bilinear, min(max(place.xy, limits.xy), limits.zw), i32(place.z), 0.0);
    }
    @if(minified) {
        // Perspective and stretching vary over a mesh, so each pixel chooses its own levels.
        let across = dpdx(place.xy);
        let down = dpdy(place.xy);
        let texels_per_pixel = max(sqrt(across * across + down * down), vec2f(1e-6));
        let flags = u32(frame.x);
        // A coarse rasteriser rounds away the vertices' tie break, which hard texels need too.
        let downward = down * sign(dpdy(row));
        let onward = (across + downward) * TIE_BREAK;
        let texel = place.xy + select(vec2f(0.0), onward, (flags & NEAREST) != 0u);
        var blend_width = select(vec2f(1.0), texels_per_pixel, (flags & PIXEL_ART) != 0u);
        blend_width = select(min(blend_width, vec2f(1.0)), vec2f(1e-6), (flags & NEAREST) != 0u);
        let halvings = clamp(log2(max(texels_per_pixel.x, texels_per_pixel.y)), 0.0, f32(flags / LEVEL_COUNT));
        let next_level = u32(frame.y) + u32(halvings);
        let size = round(limits.zw);
        let border = floor(texel + 0.5);
        let sharpened = border + clamp((texel - border) / blend_width, vec2f(-0.5), vec2f(0.5));
        if halvings < 1.0 {
            color = filtered(sharpened, vec4f(0.5, 0.5, size - 0.5), vec3f(limits.xy, place.z), false, frame.zw);
        } else {
            color = from_level(next_level - 1u, place.xy, size, frame.zw);
        }
        let share = saturate((fract(halvings) - SHARP_SHARE) / (1.0 - SHARP_SHARE));
        if share > 0.0 {
            color = mix(color, from_level(next_level, place.xy, size, frame.zw), share);
        }
        @if(lit) {
            chain();
            var spot = spot_of(sharpened, vec4f(0.5, 0.5, size - 0.5), vec3f(limits.xy, place.z), false, frame.zw);
            if halvings >= 1.0 || share > 0.5 {
                let level = frame_at(next_level - u32(share <= 0.5));
                let scale = level.size / size;
                let corner = vec3f(level.origin, level.layer + 0.5);
                spot = spot_of(place.xy * scale, vec4f(0.5, 0.5, level.size - 0.5), corner, true, frame.zw * scale);
            }
            let axes = upright_axes(undone(unflattened(across, downward, depth_maps_facing.z)), (flags & TURNED) != 0u)
                * select(1.0, -1.0, (flags & UPSIDE_DOWN) != 0u);
            let surface = surface_at(spot, bearing_of(steps_from_pixels(view.lighting) * axes, u32(depth_maps_facing.y)));
            color = lighten(color * tint, color, tint.rgb, surface, vec4f(exposed.xy / depth_maps_facing.x, exposed.zw), view.lighting);
        }
        let fade = select(max(blend_width, texels_per_pixel), blend_width, (flags & NEAREST) != 0u);
        let coverage = saturate(vec4f(texel - kept.xy, kept.zw - texel) / fade.xyxy + 0.5);
        color *= coverage.x * coverage.y * coverage.z * coverage.w;
    }
    @if(!lit) return color * tint;
    @if(lit) return color;
}
