// Draws a rectangular grid of tiles by looking each pixel up: its cell, that cell's tile, and the
// tile's texel. `full` adds the cells' colours and the tiles' smaller levels. With `maps` it paints one of their maps.

import package::common::{clip_from_fraction, strip_corner, table_place, unpack_pair};
@if(maps) import package::features::chain;
@if(maps) import package::maps::{Spot, bearing_of, painted_map};
import package::quad::{frame_at, levels, source};

// The top byte of a `CellCode`.
const FLIP_X = 128u;
const FLIP_Y = 64u;
const DIAGONAL = 32u;

struct Lookup {
    // One over the target's size in pixels, then the size of `cells`.
    sizes: vec4f,
    // The level to read, and 1 if `cells` has a second layer of colours; then how far everything is moved.
    options: vec4f,
}

@group(0) @binding(0) var<uniform> lookup: Lookup;
// By a cell's number for it: a tile's origin, size and layer, and its entry among the frames.
@group(1) @binding(3) var tiles: texture_2d<u32>;
@group(1) @binding(4) var cells: texture_2d_array<f32>;

struct Area {
    // Two opposite corners in the target, and the places in `cells` that they show.
    @location(0) pixels: vec4f,
    @location(1) places: vec4f,
    // The first and last cells that may be read.
    @location(2) limits: vec4f,
    @location(3) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // With the size of `cells`, around which places wrap once.
    @location(0) place: vec4f,
    @location(1) limits: vec4f,
    @location(2) color: vec4f,
    @if(full) @location(3) options: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, area: Area) -> Varyings {
    let is_far = strip_corner(index) > vec2f(0.5);
    var out: Varyings;
    out.clip = clip_from_fraction((select(area.pixels.xy, area.pixels.zw, is_far) + lookup.options.zw) * lookup.sizes.xy);
    out.place = vec4f(select(area.places.xy, area.places.zw, is_far), lookup.sizes.zw);
    // Halves survive interpolation, which whole numbers may not.
    out.limits = area.limits + 0.5;
    out.color = area.color;
    @if(full) {
        out.options = lookup.options.xy + 0.5;
    }
    return out;
}

// Flipping whole texels keeps to the tile, where flipping a fraction of 0 would leave it.
fn texel_at(fraction: vec2f, size: vec2f, flags: u32) -> vec2f {
    let texel = min(floor(fraction * size), size - 1.0);
    let flipped = select(texel, size - 1.0 - texel, (vec2u(flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u));
    return select(flipped, flipped.yx, (flags & DIAGONAL) != 0u);
}

@fragment
fn fragment(
    @location(0) place: vec4f,
    @location(1) limits: vec4f,
    @location(2) area_color: vec4f,
    @if(full) @location(3) options: vec2f,
) -> @location(0) vec4f {
    let corner = floor(place.xy);
    let middle = min(max(corner + 0.5, limits.xy), limits.zw);
    let cell = vec2i(select(middle, middle - place.zw, middle > place.zw));
    let code = vec4u(textureLoad(cells, cell, 0, 0) * 255.0 + 0.5);
    let tile = textureLoad(tiles, table_place(code.x | (code.y << 8u) | (code.z << 16u)), 0);
    let fraction = place.xy - corner;

    let texel = unpack_pair(tile.x) + texel_at(fraction, max(unpack_pair(tile.y), vec2f(1.0)), code.w);
    var color = textureLoad(source, vec2i(texel), i32(tile.z), 0);
    @if(maps) var spot = Spot((texel + 0.5) / vec2f(textureDimensions(source)), i32(tile.z), false);
    @if(maps) var cell_color = vec4f(1.0);
    @if(full) {
        if options.x > 1.0 {
            let first = frame_at(tile.w).first_level;
            let level = frame_at(first + u32(options.x) - 1u);
            let smaller = level.origin + texel_at(fraction, level.size, code.w);
            color = select(color, textureLoad(levels, vec2i(smaller), i32(level.layer), 0), first != 0u);
            @if(maps) if first != 0u {
                spot = Spot((smaller + 0.5) / vec2f(textureDimensions(levels)), i32(level.layer), true);
            }
        }
        if options.y > 1.0 {
            let tint = 1.0 - textureLoad(cells, cell, 1, 0);
            @if(!maps) {
                color *= vec4f(tint.rgb * tint.a, tint.a);
            }
            @if(maps) {
                cell_color = vec4f(tint.rgb * tint.a, tint.a);
            }
        }
    }
    @if(maps) {
        chain();
        let flips = select(vec2f(1.0), vec2f(-1.0), (vec2u(code.w) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u));
        let across = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), (code.w & DIAGONAL) != 0u);
        color = painted_map(spot, bearing_of(mat2x2f(across * flips, across.yx * flips), frame_at(tile.w).maps), color.a, cell_color);
    }
    return select(color * area_color, vec4f(0.0), tile.y == 0u);
}
