// Sums pairs of reads on either side of each pixel: one direction of a blur, or a shrinking. Flags `two` to `six`
// each add to the number of pairs. With `wipe` it reads nothing, and writes one colour.

import package::common::{clip_from_fraction, strip_corner, table_place};

struct View {
    // One over the target's size in pixels, then one over the source's in texels.
    inverse_sizes: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var bilinear: sampler;
@group(1) @binding(0) var source: texture_2d_array<f32>;
@group(1) @binding(2) var records: texture_2d<u32>;

struct Instance {
    // The first entry of its record, which `graph.rs` lays out.
    @location(0) record: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // Where to read; then the distance from a sharp band's middle, and that at which the pairs begin to part.
    @location(0) place: vec4f,
    @if(!wipe) @location(1) limits: vec4f,
    // The directions of the even pairs and of the odd ones.
    @if(!wipe) @location(2) directions: vec4f,
    // Each holds the distance and the weight of two pairs.
    @if(!wipe) @location(3) near: vec4f,
    @if(three) @location(4) middle: vec4f,
    @if(six) @location(5) far: vec4f,
}

fn entry(at: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(records, table_place(at), 0));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Varyings {
    let at = instance.record;
    let corner = strip_corner(index);
    let pixels = entry(at);
    var out: Varyings;
    out.clip = clip_from_fraction(mix(pixels.xy, pixels.zw, corner) * view.inverse_sizes.xy);
    out.place = entry(at + 1u);
    @if(!wipe) {
        let band = entry(at + 4u);
        let place = mix(out.place.xy, out.place.zw, corner) * view.inverse_sizes.zw;
        out.place = vec4f(place, band.x + dot(band.yz, corner), band.w);
        out.limits = entry(at + 2u) * view.inverse_sizes.zwzw;
        out.directions = entry(at + 3u) * view.inverse_sizes.zwzw;
        out.near = entry(at + 5u);
    }
    @if(three) {
        out.middle = entry(at + 6u);
    }
    @if(six) {
        out.far = entry(at + 7u);
    }
    return out;
}

fn pair(place: vec2f, limits: vec4f, direction: vec2f, tap: vec2f) -> vec4f {
    let both = place.xyxy + vec4f(direction, -direction) * tap.x;
    let held = min(max(both, limits.xyxy), limits.zwzw);
    return (textureSampleLevel(source, bilinear, held.xy, 0, 0.0) + textureSampleLevel(source, bilinear, held.zw, 0, 0.0)) * tap.y;
}

@fragment
fn fragment(
    @location(0) place: vec4f,
    @if(!wipe) @location(1) limits: vec4f,
    @if(!wipe) @location(2) directions: vec4f,
    @if(!wipe) @location(3) near: vec4f,
    @if(three) @location(4) middle: vec4f,
    @if(six) @location(5) far: vec4f,
) -> @location(0) vec4f {
    @if(wipe) var sum = place;
    @if(!wipe) let ways = directions * saturate(abs(place.z) - place.w);
    @if(!wipe) var sum = pair(place.xy, limits, ways.xy, near.xy);
    @if(two) {
        sum += pair(place.xy, limits, ways.zw, near.zw);
    }
    @if(three) {
        sum += pair(place.xy, limits, ways.xy, middle.xy);
    }
    @if(four) {
        sum += pair(place.xy, limits, ways.zw, middle.zw);
    }
    @if(six) {
        sum += pair(place.xy, limits, ways.xy, far.xy) + pair(place.xy, limits, ways.zw, far.zw);
    }
    return sum;
}
