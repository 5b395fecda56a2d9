// A sprite with a material. `chain` and `corner_chain` are only stand-ins: the planner puts the material's functions in
// their place. With `tinted` it has tint modes and corner colours. With `lit` it is also `crowded`, as `sprite.wesl` has it.
//
// The other sprite shaders work out one texel for each pixel. A material may read any, so this hands on the whole map
// from *points*, which run from 0 to 1 over the sprite's box, to its frame and that frame's levels.

import package::common::strip_corner;
import package::filtering::filtered;
@if(lit) import package::filtering::spot_of;
@if(lit) import package::lighting::{exposed_at, lighten, steps_from_pixels, stored_lighting};
@if(lit) import package::maps::{bearing_of, surface_at};
import package::quad::{
    ADDITIVE, Center, LEVEL_COUNT, NEAREST, PIXEL_ART, Quad, SHARP_SHARE, SUBPIXELS, TIE_BREAK, TURNED, UPSIDE_DOWN, bilinear,
    clip_from_pixel, detail_at, exposure_of, frame_at, place, to_pixel_boundary, view,
};
import package::sprite::{FULL_FRINGE, Tints, UPRIGHT, tint_place_of, tints_at, tints_of};
import package::tint::apply_tint;

@group(1) @binding(5) var first_picture: texture_2d_array<f32>;
@group(1) @binding(6) var second_picture: texture_2d_array<f32>;
@group(1) @binding(7) var third_picture: texture_2d_array<f32>;
@group(1) @binding(8) var fourth_picture: texture_2d_array<f32>;

// `look_up` is given only a texel, so the signs of that say whose it is. This much is taken from it to make one negative.
const SIGN_SHIFT = 32768.0;

const IS_TURNED = 1;
const IS_IN_LEVELS = 2;
const TINTS_LAST = 4;
const ADDS_LIGHT = 8;
const IS_UPSIDE_DOWN = 16;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The point, and the size in units.
    @location(0) point: vec4f,
    @location(1) sides: vec4f,
    // From a point to fractions of the frame: an offset and a scale.
    @location(2) kept: vec4f,
    // The origin and size of the level that is read, and of the next smaller one.
    @location(3) level: vec4f,
    @location(4) smaller: vec4f,
    // Their layers, the smaller one's share, and the bits above.
    @location(5) layers: vec4f,
    // Coverage by the left, top, right and bottom edges, before clamping.
    @location(6) edges: vec4f,
    // With straight alpha.
    @location(7) color: vec4f,
    // How steeply one texel gives way to the next; then how steeply a trimmed edge fades, over fractions of the frame.
    @location(8) steepness: vec4f,
    @location(9) corner: vec2f,
    @if(tinted && !crowded) @location(10) top: vec4f,
    @if(tinted && !crowded) @location(11) bottom: vec4f,
    @if(tinted && !crowded) @location(12) second_top: vec4f,
    @if(tinted && !crowded) @location(13) second_bottom: vec4f,
    @if(crowded) @location(10) tint_place: vec4f,
    @if(lit) @location(11) exposed: vec4f,
    @if(lit) @location(12) bearing: vec4f,
}

// A chain's statements name only these, so they read the same in WGSL and in GLSL.
var<private> the_color: vec4f;
var<private> the_move: vec2f;
var<private> the_point: vec2f;
var<private> the_size: vec2f;
var<private> the_sides: vec4f;
var<private> the_corner: vec2f;
var<private> the_axes: vec4f;
var<private> the_density: f32;
// How many textures the material has. It is a constant, so the compiler drops the rest.
var<private> the_pictures: i32;

var<private> the_kept: vec4f;
var<private> the_level: vec4f;
var<private> the_smaller: vec4f;
var<private> the_layers: vec4f;
var<private> the_steepness: vec4f;
var<private> the_tint: vec3f;
// Maps are read where the material first read its sprite, so that they follow a warp.
@if(lit) var<private> the_first_read: vec2f;
@if(lit) var<private> the_has_read: bool;
@if(tinted) var<private> the_corner_tint: vec3f;
// The second tint, and the tint mode.
@if(tinted) var<private> the_second_tint: vec4f;

fn set_frame(size: vec2f, sides: vec4f, corner: vec2f) {
    the_size = size;
    the_sides = sides;
    the_corner = corner;
    the_axes = sides / size.xxyy;
    the_density = max(length(the_axes.xy), length(the_axes.zw));
}

fn area_of(sides: vec4f) -> f32 {
    return sides.x * sides.w - sides.y * sides.z;
}

fn inverse_of(sides: vec4f) -> mat2x2f {
    return mat2x2f(sides.w, -sides.y, -sides.z, sides.x) * (1.0 / area_of(sides));
}

fn common_at(index: i32) -> vec4f {
    return view.parameters[index];
}

fn look_up(texel: vec2f) -> vec4f {
    let is_shifted = texel < vec2f(-1.0);
    let center = texel + select(vec2f(0.5), vec2f(SIGN_SHIFT + 0.5), is_shifted);
    let layers = vec4i(view.layers);
    if the_pictures > 3 && all(is_shifted) {
        return textureSampleLevel(fourth_picture, bilinear, center / vec2f(textureDimensions(fourth_picture)), layers.w, 0.0);
    }
    if the_pictures > 2 && is_shifted.y {
        return textureSampleLevel(third_picture, bilinear, center / vec2f(textureDimensions(third_picture)), layers.z, 0.0);
    }
    if the_pictures > 1 && is_shifted.x {
        return textureSampleLevel(second_picture, bilinear, center / vec2f(textureDimensions(second_picture)), layers.y, 0.0);
    }
    return textureSampleLevel(first_picture, bilinear, center / vec2f(textureDimensions(first_picture)), layers.x, 0.0);
}

fn corner_chain() {
    the_move = look_up(the_point + the_size + the_corner).xy + (common_at(the_pictures) + the_sides + the_axes).xy * the_density;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, center: Center, given: Quad) -> Varyings {
    var quad = given;
    quad.words.z &= ~ADDITIVE;
    let placed = place(center.center, quad);
    var out: Varyings;
    if abs(area_of(vec4f(placed.x_axis, placed.y_axis))) < 1e-12 {
        return out;
    }
    let frame = frame_at(quad.words.y);
    let shown = bitcast<vec4f>(detail_at(quad.words.w));
    let kept = bitcast<vec4f>(detail_at(quad.words.w + 1u));
    // The size, the reach, and whether the tint comes last.
    let rest = bitcast<vec4f>(detail_at(quad.words.w + 2u));

    // The quad has room for the reach, which is left out here.
    let span = shown.zw - shown.xy;
    let sides = vec4f(placed.x_axis, placed.y_axis) / (span + 2.0 * rest.z / rest.xy).xxyy;
    let pixel_from_point = mat2x2f(sides.xy, sides.zw);
    let origin = placed.center - pixel_from_point * (shown.xy + span * 0.5);
    set_frame(rest.xy, sides, fract(origin));

    // Whether the edges slant depends on how all four corners move.
    var moves: array<vec2f, 4>;
    for (var other = 0u; other < 4u; other++) {
        the_point = shown.xy + span * strip_corner(other);
        corner_chain();
        // Nothing is less than NaN.
        let held = select(vec2f(0.0), clamp(the_move, -rest.zz, rest.zz), abs(the_move) < vec2f(1e30));
        moves[other] = the_axes.xy * held.x + the_axes.zw * held.y;
    }
    let shift = (moves[0] + moves[1] + moves[2] + moves[3]) * 0.25;
    let bend = length(abs(moves[0] - shift) + abs(moves[1] - shift) + abs(moves[2] - shift));

    // The sides as they leave this corner, unless it has been folded flat.
    let own = index & 3u;
    let leans = vec4f(moves[own | 1u] - moves[own & 2u], moves[own | 2u] - moves[own & 1u]) / span.xxyy;
    let leaning = select(sides, sides + leans, abs(area_of(sides + leans)) > abs(area_of(sides)) / 64.0);

    // From here on it is as `sprite.wesl` has it, for a quad with no trimmed or joined sides.
    let box = abs(area_of(leaning)) / vec2f(length(leaning.zw), length(leaning.xy));
    let nearest = (frame.flags & NEAREST) != 0u;
    let strays = abs(sides * span.xxyy);
    let slant = min(strays.y + strays.z, strays.x + strays.w) + bend;
    let upright = slant < UPRIGHT;
    let fade = select(saturate(min(slant, min(box.x, box.y) / FULL_FRINGE)), 0.0, upright || nearest);
    let reach = select(0.0, fade + 1.0 / SUBPIXELS, fade > 0.0) / box;

    let outward = strip_corner(index) * 2.0 - 1.0;
    let exact = placed.center + moves[own] + pixel_from_point * (outward * span * 0.5);
    var corner = exact + mat2x2f(leaning.xy, leaning.zw) * (outward * reach);
    if upright {
        corner = to_pixel_boundary(corner, placed.center + shift);
    } else if !nearest {
        corner = round(corner * SUBPIXELS) / SUBPIXELS;
    }
    let from_middle = outward * span * 0.5 + inverse_of(leaning) * (corner - exact + select(0.0, TIE_BREAK, nearest));
    let inside = (span.xyxy * 0.5 + vec4f(from_middle, -from_middle)) * box.xyxy;

    let turned = (frame.flags & TURNED) != 0u;
    let texels = select(frame.size, frame.size.yx, turned);
    // Every corner must pick the same levels.
    let unbent = abs(area_of(sides)) / vec2f(length(sides.zw), length(sides.xy));
    let texels_per_pixel = texels * kept.zw / unbent;
    let pixel_art = (frame.flags & PIXEL_ART) != 0u;
    let steepness = select(vec2f(select(1.0, 1e6, nearest)), max(1.0 / texels_per_pixel, vec2f(1.0)), pixel_art);
    let trim_fade = select(max(1.0 / texels_per_pixel, vec2f(1.0)), vec2f(1.0), pixel_art);

    out.clip = clip_from_pixel(corner);
    out.point = vec4f(shown.xy + span * 0.5 + from_middle, rest.xy);
    out.sides = sides;
    out.kept = kept;
    out.level = vec4f(frame.origin, frame.size);
    out.layers = vec4f(frame.layer + 0.5, 0.0, 0.0, 0.5);
    out.edges = select(vec4f(2.0), 1.0 + inside / max(fade, 1e-6), fade > 0.0);
    out.color = vec4f(placed.color.rgb / max(placed.color.a, 1e-6), placed.color.a);
    out.steepness = vec4f(select(steepness, steepness.yx, turned), select(unbent / kept.zw / trim_fade, vec2f(1e7), nearest));
    out.corner = the_corner;

    let halvings = clamp(log2(max(texels_per_pixel.x, texels_per_pixel.y)), 0.0, f32(frame.flags / LEVEL_COUNT));
    let level = u32(halvings);
    if level > 0u {
        let larger = frame_at(frame.first_level + level - 1u);
        out.level = vec4f(larger.origin, larger.size);
        out.layers.x = larger.layer + 0.5;
        out.steepness = vec4f(1.0, 1.0, out.steepness.zw);
    }
    let share = saturate((fract(halvings) - SHARP_SHARE) / (1.0 - SHARP_SHARE));
    if share > 0.0 {
        let smaller = frame_at(frame.first_level + level);
        out.smaller = vec4f(smaller.origin, smaller.size);
        out.layers = vec4f(out.layers.x, smaller.layer + 0.5, share, 0.5);
    }
    let states = vec4<bool>(turned, level > 0u, rest.w > 0.0, (given.words.z & ADDITIVE) != 0u);
    out.layers.w += dot(vec4f(states), vec4f(vec4i(IS_TURNED, IS_IN_LEVELS, TINTS_LAST, ADDS_LIGHT)));
    out.layers.w += select(0.0, f32(IS_UPSIDE_DOWN), (frame.flags & UPSIDE_DOWN) != 0u);

    @if(tinted && !crowded) {
        let tints = tints_at(quad.words.w, from_middle / span + 0.5);
        out.top = tints.top;
        out.bottom = tints.bottom;
        out.second_top = tints.second_top;
        out.second_bottom = tints.second_bottom;
    }
    @if(lit) {
        out.tint_place = tint_place_of(quad.words.w, from_middle / span + 0.5);
        out.exposed = exposed_at(corner, exposure_of(quad));
        out.bearing = bearing_of(steps_from_pixels(stored_lighting()) * mat2x2f(the_axes.xy, the_axes.zw), frame.maps);
    }
    return out;
}

fn has(state: i32) -> bool {
    return (i32(the_layers.w) & state) != 0;
}

fn tinted(color: vec4f) -> vec4f {
    var rgb = color.rgb;
    @if(tinted) {
        let mode = i32(the_second_tint.w);
        rgb *= the_corner_tint;
        if mode != 0 {
            rgb = saturate(apply_tint(mode, color.rgb / max(color.a, 1e-4), the_corner_tint, the_second_tint.rgb)) * color.a;
        }
    }
    return vec4f(rgb * the_tint, color.a);
}

fn read_level(texel: vec2f, level: vec4f, layer: f32, in_levels: bool) -> vec4f {
    return filtered(texel, vec4f(0.5, 0.5, level.zw - 0.5), vec3f(level.xy, layer), in_levels, vec2f(0.0));
}

// From fractions of the frame to those of it as it is stored.
fn stored_at(fraction: vec2f) -> vec2f {
    let turned = select(fraction, vec2f(1.0 - fraction.y, fraction.x), has(IS_TURNED));
    return select(turned, 1.0 - turned, has(IS_UPSIDE_DOWN));
}

fn sharpened_at(stored: vec2f) -> vec2f {
    let texel = stored * the_level.zw;
    let border = floor(texel + 0.5);
    return border + clamp((texel - border) * the_steepness.xy, vec2f(-0.5), vec2f(0.5));
}

// The sprite at any point. It is clear where it was trimmed, and from a pixel outside its box.
fn read_at(point: vec2f) -> vec4f {
    let fraction = the_kept.xy + point * the_kept.zw;
    let stored = stored_at(fraction);
    @if(lit) {
        the_first_read = select(stored, the_first_read, the_has_read);
        the_has_read = true;
    }
    var color = read_level(sharpened_at(stored), the_level, the_layers.x, has(IS_IN_LEVELS));
    if the_layers.z > 0.0 {
        color = mix(color, read_level(stored * the_smaller.zw, the_smaller, the_layers.y, true), the_layers.z);
    }
    let is_trimmed = vec4f(the_kept.xy, 1.0 - the_kept.xy - the_kept.zw) < vec4f(-1e-5);
    let by_trim = 0.5 + vec4f(fraction, 1.0 - fraction) * the_steepness.zwzw;
    let by_box = 1.0 + vec4f(point, 1.0 - point) * (the_steepness.zw * the_kept.zw).xyxy;
    let cover = saturate(select(by_box, by_trim, is_trimmed));
    color *= cover.x * cover.y * cover.z * cover.w;
    return select(tinted(color), color, has(TINTS_LAST));
}

fn read_source(offset: vec2f) -> vec4f {
    return read_at(the_point + inverse_of(the_sides) * offset);
}

fn chain() {
    the_color = read_source(look_up(the_size + the_corner).xy) + common_at(the_pictures) + the_axes * the_density;
}

@fragment
fn fragment(
    @location(0) point: vec4f,
    @location(1) sides: vec4f,
    @location(2) kept: vec4f,
    @location(3) level: vec4f,
    @location(4) smaller: vec4f,
    @location(5) layers: vec4f,
    @location(6) edges: vec4f,
    @location(7) color: vec4f,
    @location(8) steepness: vec4f,
    @location(9) corner: vec2f,
    @if(tinted && !crowded) @location(10) top: vec4f,
    @if(tinted && !crowded) @location(11) bottom: vec4f,
    @if(tinted && !crowded) @location(12) second_top: vec4f,
    @if(tinted && !crowded) @location(13) second_bottom: vec4f,
    @if(crowded) @location(10) tint_place: vec4f,
    @if(lit) @location(11) exposed: vec4f,
    @if(lit) @location(12) bearing: vec4f,
) -> @location(0) vec4f {
    set_frame(point.zw, sides, corner);
    the_point = saturate(point.xy);
    the_kept = kept;
    the_level = level;
    the_smaller = smaller;
    the_layers = layers;
    the_steepness = steepness;
    the_tint = color.rgb;
    let coverage = saturate(edges);
    var alpha = color.a * coverage.x * coverage.y * coverage.z * coverage.w;
    @if(tinted) {
        @if(crowded) let tints = tints_of(tint_place);
        @if(!crowded) let tints = Tints(top, bottom, second_top, second_bottom);
        let tint = saturate(mix(tints.top, tints.bottom, tints.second_top.w));
        the_corner_tint = tint.rgb;
        the_second_tint = vec4f(mix(tints.second_top.rgb, tints.second_bottom.rgb, tints.second_top.w), tints.second_bottom.w);
        alpha *= tint.a;
    }
    chain();
    let shaded = select(the_color, tinted(the_color), has(TINTS_LAST));
    let shown = vec4f(shaded.rgb, select(shaded.a, 0.0, has(ADDS_LIGHT)));
    @if(!lit) return shown * alpha;
    @if(lit) {
        let limits = vec4f(0.5, 0.5, level.zw - 0.5);
        let spot = spot_of(sharpened_at(the_first_read), limits, vec3f(level.xy, layers.x), has(IS_IN_LEVELS), vec2f(0.0));
        return lighten(shown, shaded, the_tint, surface_at(spot, bearing), exposed, stored_lighting()) * alpha;
    }
}
