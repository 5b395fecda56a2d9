// Draws a rectangle of a picture through a run of filters. `chain` is only a stand-in: the planner puts the
// filters' own functions in its place, and a `chain` that calls them in turn.

import package::common::{clip_from_fraction, strip_corner, table_place};

struct View {
    // One over the target's size in pixels, then one over the source's in texels.
    inverse_sizes: vec4f,
    // One over the size of `other`.
    extra: vec4f,
    // The parameters that do not travel with each instance.
    parameters: array<vec4f, 14>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var bilinear: sampler;
@group(1) @binding(0) var source: texture_2d_array<f32>;
@group(1) @binding(1) var other: texture_2d_array<f32>;
@group(1) @binding(2) var records: texture_2d<u32>;

struct Instance {
    // The first entry of its record, which `graph.rs` lays out.
    @location(0) record: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // Where to read, the layer, and how much alpha is kept.
    @location(0) place: vec4f,
    @location(1) limits: vec4f,
    // Where to read, the layer, and the least alpha that is read.
    @location(2) other_place: vec4f,
    @location(3) other_limits: vec4f,
    // The place in the frame, a bit for each filter that is on, and the opacity.
    @location(4) point: vec4f,
    @location(5) tint: vec4f,
    // From one pixel to the next in the source; then a place that is within -1 and 1 wherever that is not clear.
    @location(6) step: vec4f,
    @location(7) a: vec4f,
    @location(8) b: vec4f,
    @location(9) c: vec4f,
    @location(10) d: vec4f,
    @location(11) e: vec4f,
    @location(12) f: vec4f,
    @location(13) g: vec4f,
    @location(14) h: vec4f,
}

fn entry(at: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(records, table_place(at), 0));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Varyings {
    let at = instance.record;
    let corner = strip_corner(index);
    let pixels = entry(at);
    let texels = entry(at + 1u) * view.inverse_sizes.zwzw;
    let other_texels = entry(at + 3u) * view.extra.xyxy;
    let layers = entry(at + 5u);
    let point = entry(at + 6u);
    let sides = entry(at + 7u);
    let gate = entry(at + 9u);
    return Varyings(
        clip_from_fraction(mix(pixels.xy, pixels.zw, corner) * view.inverse_sizes.xy),
        vec4f(mix(texels.xy, texels.zw, corner), layers.xy),
        entry(at + 2u) * view.inverse_sizes.zwzw,
        vec4f(mix(other_texels.xy, other_texels.zw, corner), layers.zw),
        entry(at + 4u) * view.extra.xyxy,
        vec4f(point.xy + sides.xy * corner.x + sides.zw * corner.y, point.zw),
        entry(at + 8u),
        vec4f((texels.zw - texels.xy) / (pixels.zw - pixels.xy), mix(gate.xy, gate.zw, corner)),
        entry(at + 10u),
        entry(at + 11u),
        entry(at + 12u),
        entry(at + 13u),
        entry(at + 14u),
        entry(at + 15u),
        entry(at + 16u),
        entry(at + 17u),
    );
}

// A chain's statements name only these, so they read the same in WGSL and in GLSL.
var<private> the_color: vec4f;
var<private> the_point: vec2f;
var<private> moved_point: vec2f;
var<private> own_a: vec4f;
var<private> own_b: vec4f;
var<private> own_c: vec4f;
var<private> own_d: vec4f;
var<private> own_e: vec4f;
var<private> own_f: vec4f;
var<private> own_g: vec4f;
var<private> own_h: vec4f;

var<private> the_place: vec4f;
var<private> the_limits: vec4f;
var<private> the_other_place: vec4f;
var<private> the_other_limits: vec4f;
var<private> the_tint: vec4f;
var<private> the_step: vec4f;
// The alpha that is kept, and the opacity.
var<private> the_finish: vec2f;
var<private> the_switches: i32;

fn read_source(offset: vec2f) -> vec4f {
    let place = min(max(the_place.xy + offset * the_step.xy, the_limits.xy), the_limits.zw);
    return textureSampleLevel(source, bilinear, place, i32(the_place.z), 0.0) * the_tint;
}

fn read_other() -> vec4f {
    let place = min(max(the_other_place.xy, the_other_limits.xy), the_other_limits.zw);
    let color = textureSampleLevel(other, bilinear, place, i32(the_other_place.z), 0.0);
    return vec4f(color.rgb, max(color.a, the_other_place.w));
}

// The texels of the other picture are counted from the first that may be read.
@if(shading)
fn look_up(texel: vec2f) -> vec4f {
    return textureSampleLevel(other, bilinear, the_other_limits.xy + texel * view.extra.xy, i32(the_other_place.z), 0.0);
}

// The texel at this pixel, and the last that may be read.
@if(shading)
fn other_texels() -> vec4f {
    return (vec4f(the_other_place.xy, the_other_limits.zw) - the_other_limits.xyxy) / view.extra.xyxy;
}

// `axes` are the frame's sides in pixels.
fn read_moved(axes: vec4f) -> vec4f {
    let way = moved_point - the_point;
    return read_source(axes.xy * way.x + axes.zw * way.y);
}

fn read_here() -> vec4f {
    return read_source(vec2f(0.0)) * f32(max(abs(the_step.z), abs(the_step.w)) <= 1.0);
}

// For what is never tinted, faded or gated, so that the compiler can drop all that.
fn keep_plain() {
    the_tint = vec4f(1.0);
    the_finish = vec2f(1.0);
    the_step = vec4f(the_step.xy, 0.0, 0.0);
}

fn common_at(index: i32) -> vec4f {
    return view.parameters[index];
}

fn is_on(bit: i32) -> bool {
    return (the_switches & bit) != 0;
}

fn chain() {
    keep_plain();
    if is_on(1) {
        the_color = read_here() + read_other() + read_moved(common_at(0));
        @if(shading) {
            the_color += look_up(other_texels().xy);
        }
    }
}

@fragment
fn fragment(
    @location(0) place: vec4f,
    @location(1) limits: vec4f,
    @location(2) other_place: vec4f,
    @location(3) other_limits: vec4f,
    @location(4) point: vec4f,
    @location(5) tint: vec4f,
    @location(6) step: vec4f,
    @location(7) a: vec4f,
    @location(8) b: vec4f,
    @location(9) c: vec4f,
    @location(10) d: vec4f,
    @location(11) e: vec4f,
    @location(12) f: vec4f,
    @location(13) g: vec4f,
    @location(14) h: vec4f,
) -> @location(0) vec4f {
    the_place = place;
    the_limits = limits;
    the_other_place = other_place;
    the_other_limits = other_limits;
    the_point = point.xy;
    moved_point = point.xy;
    the_switches = i32(point.z);
    the_tint = tint;
    the_step = step;
    the_finish = vec2f(place.w, point.w);
    own_a = a;
    own_b = b;
    own_c = c;
    own_d = d;
    own_e = e;
    own_f = f;
    own_g = g;
    own_h = h;
    chain();
    return vec4f(the_color.rgb, the_color.a * the_finish.x) * the_finish.y;
}
