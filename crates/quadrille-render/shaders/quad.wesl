// What every tier of the sprite shader shares: its bindings and the decoding of a quad.
// `quad.rs` writes these records and tabulates their bits.

import package::common::{clip_from_fraction, table_place, unpack_color, unpack_pair};
@if(lit) import package::lighting::Lighting;

struct View {
    // One over the target's size in pixels, then one over the source's size in texels.
    inverse_sizes: vec4f,
    // One over the size of `levels`, then the entry of `spaces` that space 0 stands for. For members and
    // particles, the entry of the first head in their catalog, and the binding that is drawn.
    extra: vec4f,
    // How far everything is moved, in whole pixels. For members and particles, then how many quads the draw has.
    draw: vec4f,
    // A layer's space: its matrix; its translation, whether it snaps and whether it adds light; its colour.
    @if(members) linear: vec4f,
    @if(members) translation: vec4f,
    @if(members) color: vec4f,
    // From a thousandth of a scroll factor to how far it displaces a member.
    @if(members) displacement: vec4f,
    // The point of the layer that its space starts from.
    @if(members) origin: vec4f,
    // The high and low halves of the clock's whole seconds, and the rest; then log2 of the records in a row.
    @if(members) clock: vec4f,
    // The layer of each of a material's textures, and the numbers that its sprites share.
    @if(material) layers: vec4f,
    @if(material) parameters: array<vec4f, 12>,
    // The high and low halves of what a space's last word would be.
    @if(lit && timed) exposure: vec4f,
    @if(lit && !material) lighting: Lighting,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var bilinear: sampler;
@group(1) @binding(0) var source: texture_2d_array<f32>;
@group(1) @binding(1) var levels: texture_2d_array<f32>;
@group(1) @binding(2) var frames: texture_2d<u32>;
@group(1) @binding(3) var spaces: texture_2d<u32>;
@group(1) @binding(4) var details: texture_2d<u32>;

struct Center {
    @location(0) center: vec2f,
}

struct Quad {
    @location(1) axes: vec4f,
    // Colour, frame, space with flags, detail.
    @location(2) words: vec4u,
}

const SPACE_MASK = 0xfffffu;
const TRIMMED_SIDES = 20u;
const JOINED_SIDES = 24u;
const SHAPE_SNAPS = 0x8000000u;
const ADDITIVE = 0x10000000u;
// The bits of a kind that only shapes have.
const SHAPE = 0x60000000u;
const PINNED = 0x80000000u;
// Of a space's last word. The rest is how lights treat it.
const SPACE_SNAPS = 1u;

// An edge through the very centre of a pixel is decided as if the centre lay this much further on.
const TIE_BREAK = 1.0 / 128.0;
// Neighbours compute a shared edge with different rounding errors; this much overlap hides them.
const OVERLAP = 1.0 / 4096.0;

// The coarsest rasterisers round corners to this many steps a pixel, and drag the picture along.
// Rounding them here first keeps it in place.
const SUBPIXELS = 16.0;

fn detail_at(entry: u32) -> vec4u {
    return textureLoad(details, table_place(entry), 0);
}

// A quad in the pixels of its target.
struct Placed {
    center: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    // Premultiplied.
    color: vec4f,
}

// How some quads' coordinates meet a target.
struct Space {
    linear: vec4f,
    translation: vec2f,
    color: vec4f,
    snaps: bool,
}

fn place(center: vec2f, quad: Quad) -> Placed {
    let entry = u32(view.extra.z) + (quad.words.z & SPACE_MASK) * 2u;
    let linear = bitcast<vec4f>(textureLoad(spaces, table_place(entry), 0));
    let rest = textureLoad(spaces, table_place(entry + 1u), 0);
    @if(!shapes) var snaps = (rest.w & SPACE_SNAPS) != 0u;
    @if(shapes) var snaps = (rest.w & SPACE_SNAPS) != 0u && ((quad.words.z & SHAPE) == 0u || (quad.words.z & SHAPE_SNAPS) != 0u);
    @if(exact) let is_pinned = true;
    @if(glyphs && !exact) let is_pinned = quad.words.w >= PINNED && (quad.words.z & SHAPE) == 0u;
    @if(glyphs) {
        snaps &= !is_pinned;
    }
    let space = Space(linear, bitcast<vec2f>(rest.xy), unpack_color(rest.z), snaps);
    var placed = place_in(space, center, quad.axes, unpack_color(quad.words.x), (quad.words.z & ADDITIVE) != 0u);
    // Every glyph of a text rounds the same point, so they cannot disagree.
    @if(glyphs) if is_pinned {
        let size = round(vec2f(placed.x_axis.x, placed.y_axis.y));
        let corner = to_pixel_boundary(placed.center, placed.center) + unpack_pair(quad.words.w) - vec2f(32768.0, 49152.0);
        placed = Placed(corner + size * 0.5, vec2f(size.x, 0.0), vec2f(0.0, size.y), placed.color);
    }
    return placed;
}

fn exposure_of(quad: Quad) -> u32 {
    return textureLoad(spaces, table_place(u32(view.extra.z) + (quad.words.z & SPACE_MASK) * 2u + 1u), 0).w;
}

fn place_in(space: Space, center: vec2f, sides: vec4f, tint: vec4f, additive: bool) -> Placed {
    let pixel_from_space = mat2x2f(space.linear.xy, space.linear.zw);
    let color = tint * space.color;
    // Added light is colour with no alpha, which lets it share the normal blend state.
    let alpha = select(color.a, 0.0, additive);
    var middle = pixel_from_space * center + space.translation;
    var axes = vec4f(pixel_from_space * sides.xy, pixel_from_space * sides.zw);
    // Each side snaps by where it lies alone, so neighbours agree on the one that they share.
    if space.snaps && axes.y == 0.0 && axes.z == 0.0 {
        let start = to_pixel_boundary(middle - axes.xw * 0.5, middle);
        let end = to_pixel_boundary(middle + axes.xw * 0.5, middle);
        middle = (start + end) * 0.5;
        axes = vec4f(end.x - start.x, 0.0, 0.0, end.y - start.y);
    }
    return Placed(middle, axes.xy, axes.zw, vec4f(color.rgb * color.a, alpha));
}

fn clip_from_pixel(pixel: vec2f) -> vec4f {
    return clip_from_fraction((pixel + view.draw.xy) * view.inverse_sizes.xy);
}

// Moves the corner of an upright quad to the pixel boundary that covers the same pixel centres.
// That leaves the rasteriser no ties, which GPUs break differently, and no position to round.
fn to_pixel_boundary(corner: vec2f, center: vec2f) -> vec2f {
    return ceil(corner + sign(corner - center) * OVERLAP - (0.5 + TIE_BREAK));
}

// A frame's flags. The count of its levels is in the bits above the rest.
const TURNED = 1u;
const NEAREST = 2u;
const PIXEL_ART = 4u;
const UPSIDE_DOWN = 8u;
const LEVEL_COUNT = 16u;

// A frame, or one of its smaller levels, as it lies in its texture.
struct Frame {
    origin: vec2f,
    size: vec2f,
    layer: f32,
    flags: u32,
    first_level: u32,
    @if(lighting) maps: u32,
}

fn frame_at(entry: u32) -> Frame {
    let words = textureLoad(frames, table_place(entry), 0);
    let layer = f32(words.z & 32767u);
    @if(!lighting) return Frame(unpack_pair(words.x), unpack_pair(words.y), layer, words.z >> 15u, words.w);
    @if(lighting) return Frame(unpack_pair(words.x), unpack_pair(words.y), layer, (words.z >> 15u) & 255u, words.w, words.z >> 23u);
}

// The part of each halving of size over which the sharper level is used alone.
const SHARP_SHARE = 0.25;

// Particles overlap so much that a second read is dear, and are too brief for a change of level to show. So
// they take whichever level a sprite would show more of.
fn nearest_level(frame: Frame, texels_per_pixel: vec2f) -> u32 {
    let halvings = log2(max(texels_per_pixel.x, texels_per_pixel.y)) + (1.0 - SHARP_SHARE) * 0.5;
    return min(u32(max(halvings, 0.0)), frame.flags / LEVEL_COUNT);
}
