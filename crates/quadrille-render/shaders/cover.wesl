// How much of a pixel a shape covers. A quad of the stream is a box, a limb of a stroke or a tile of a path;
// `shapes/mark.rs` tabulates their bits, and `shapes/tiler.rs` explains the tiles.

import package::common::{strip_corner, unpack_pair};
import package::quad::{Placed, Quad, SUBPIXELS, detail_at};

const BOX = 1u;
const LIMB = 2u;
const TILE = 3u;
const PAINTED = 4u;

// The bits of each end of a limb, and of the whole.
const ROUND = 1u;
const FLAT = 2u;
const OVERLAPS = 4u;
const HAIRLINE = 64u;

// The bits of a layer's rule, which follow `Rule`'s order, and the one that says that another layer comes next.
const EVEN_ODD = 1u;
const INVERTED = 2u;
const NEAR = 4u;
const GOES_ON = 8u;

// A soft edge reaches half a pixel out, and corners are rounded to the coarsest rasteriser's grid.
const FRINGE = 0.5 + 1.0 / SUBPIXELS;
const FAR = 1e4;

// What the fragment stage is told. The kinds use it differently. The high bits of a tile's entry are above its rule.
//
// |          | Box                   | Limb                           | Tile                              |
// |----------|-----------------------|--------------------------------|-----------------------------------|
// | `place`  | Place, half the size  | The same, of its rounded box   | Pixel, pixels across the path     |
// | `form`   | Radii                 | Radii, depths inside flat tips | From pixels to the path's box     |
// | `bounds` | Thickness of its ring | Depths inside its hard ends    | Its own part of that              |
// | `code`   | Kind                  | Kind                           | Kind and rule, entry, count, wind |
struct Cover {
    corner: vec2f,
    // Where the corner lies in the quad.
    fraction: vec2f,
    place: vec4f,
    form: vec4f,
    bounds: vec4f,
    code: vec4f,
}

fn kind_of(quad: Quad) -> u32 {
    return quad.words.z >> 29u;
}

// Some GPUs interpolate even a constant with an error in its last bits. Rounding those away in both stages undoes it.
fn steadied(numbers: vec4f) -> vec4f {
    return bitcast<vec4f>((bitcast<vec4u>(numbers) + 32u) & vec4u(~63u));
}

// The cosine and sine of half a turn, from the tangent of a quarter of it. A cap counts as a turn right round.
fn half_turn(code: f32) -> vec2f {
    let tangent = select((code - 32768.0) / 32767.0, 1.0, code == 0.0);
    return vec2f(1.0 - tangent * tangent, 2.0 * tangent) / (1.0 + tangent * tangent);
}

// How many half widths an end's tip goes on for.
fn overhang(turn: vec2f, flags: u32) -> f32 {
    return abs(turn.y) * select(select(1.0 / max(turn.x, 1e-4), 1.0, (flags & ROUND) != 0u), turn.x, (flags & FLAT) != 0u);
}

// `past` is a place from the end, in half widths. Returns its depth in pixels inside a flat tip, then two numbers
// of which one is positive wherever this limb draws and the next does not.
fn end_depths(past: vec2f, turn: vec2f, flags: u32, is_cap: bool, slack: f32, unit_from_pixel: mat2x2f) -> vec3f {
    let outward = vec2f(abs(turn.y), select(turn.x, -turn.x, turn.y >= 0.0));
    let flat = (turn.x - dot(past, outward)) / length(outward * unit_from_pixel);
    let own = vec2f(slack - dot(past, turn), select(-1.0, slack - past.x, (flags & OVERLAPS) != 0u));
    return vec3f(select(FAR, flat, (flags & FLAT) != 0u), select(own, vec2f(1.0), is_cap));
}

// `ring` is the quad's last word, unless that names a paint.
fn cover_corner(placed: Placed, quad: Quad, ring: u32, index: u32) -> Cover {
    var out: Cover;
    let kind = kind_of(quad) & TILE;
    let flags = (quad.words.z >> 20u) & 255u;
    var axes = mat2x2f(placed.x_axis, placed.y_axis);
    var half_length = bitcast<f32>(quad.words.y);
    @if(boxes) if kind == LIMB && (flags & HAIRLINE) != 0u {
        let unit = max(length(axes[0]), 1e-12);
        half_length *= unit * 2.0;
        axes = mat2x2f(axes[0], vec2f(-axes[0].y, axes[0].x) * sign(determinant(axes))) * (0.5 / unit);
    }
    let area = determinant(axes);
    // The pixels between the two sides that each axis joins.
    let size = abs(area) / max(vec2f(length(axes[1]), length(axes[0])), vec2f(1e-12));
    if min(size.x, size.y) < 1e-4 {
        return out;
    }
    let unit_from_pixel = mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / area);

    let fringe = FRINGE / size;
    let turns = unpack_pair(ring);
    let start = half_turn(turns.x);
    let end = half_turn(turns.y);
    var area_drawn = vec4f(-0.5 - fringe, 0.5 + fringe);
    @if(boxes) if kind == LIMB {
        let reach = vec2f(overhang(start, flags), overhang(end, flags >> 3u)) * (1.0 + fringe.y) + half_length + fringe.x;
        area_drawn = vec4f(-reach.x, -1.0 - fringe.y, reach.y, 1.0 + fringe.y);
    }
    @if(paths) var own = vec4f(0.0);
    @if(paths) if kind == TILE {
        own = bitcast<vec4f>(detail_at(quad.words.y + 1u)) - 0.5;
        area_drawn = own + vec4f(-fringe, fringe) * 0.25;
    }
    out.corner = round((placed.center + axes * mix(area_drawn.xy, area_drawn.zw, strip_corner(index))) * SUBPIXELS) / SUBPIXELS;
    let unit = unit_from_pixel * (out.corner - placed.center);
    out.fraction = unit + 0.5;
    out.code.x = f32(kind) + 0.5;

    @if(boxes) if kind == BOX {
        let half = size * 0.5;
        out.place = vec4f(unit * size, half);
        out.form = vec4f(unpack_pair(quad.words.y) / 65535.0 * half, FAR, FAR);
        out.bounds = vec4f(turns / 65535.0 * half, 0.0, 0.0);
    } else if kind == LIMB {
        // The ends are parted a little off the middle of the turn, where the centres of pixels often lie.
        let shift = 1.0 / (64.0 * size.y);
        let slack = shift * 0.25 + 1.0 / 8192.0;
        let first = end_depths(vec2f(-half_length, 0.0) - unit, start, flags, turns.x == 0.0, slack - shift, unit_from_pixel);
        let last = end_depths(unit - vec2f(half_length, 0.0), end, flags >> 3u, turns.y == 0.0, slack + shift, unit_from_pixel);
        // The box ends at a cap or a round tip. Elsewhere it goes on out of the way.
        let is_round = (vec2u(flags, flags >> 3u) & vec2u(ROUND)) != vec2u(0u);
        let radius = select(0.0, 1.0, any(is_round));
        let is_butt = (turns == vec2f(0.0)) & vec2(radius == 0.0);
        let beyond = vec2f(-area_drawn.x, area_drawn.z) + 1.0 + fringe.x;
        let sides = select(select(beyond, vec2f(half_length + 1.0), is_round), vec2f(half_length), is_butt);
        out.place = vec4f(unit.x + (sides.x - sides.y) * 0.5, unit.y, (sides.x + sides.y) * 0.5, 1.0) * size.xyxy;
        out.form = vec4f(size * radius, first.x, last.x);
        out.bounds = vec4f(first.y, last.y, first.z, last.z);
    }
    @if(paths) if kind == TILE {
        // Every tile of a path works these out alike, so they agree on which owns each pixel.
        let head = detail_at(quad.words.y);
        out.place = vec4f(out.corner, size);
        out.form = steadied(vec4f(unit_from_pixel[0], unit_from_pixel[1]));
        out.bounds = steadied(own + (unit_from_pixel * placed.center).xyxy);
        let first = quad.words.y + 2u;
        out.code = vec4f(f32(kind + head.z * 8u + first / 4096u * 128u), f32(first % 4096u), f32(head.x), f32(bitcast<i32>(head.y))) + 0.5;
    }
    return out;
}

// A box about the origin, in pixels.
fn box_coverage(place: vec2f, half: vec2f, radii: vec2f) -> f32 {
    let depth = half - abs(place);
    let sides = saturate(min(depth + 0.5, half * 2.0));
    let in_corner = max(radii - depth, vec2f(0.0));
    let inverse = 1.0 / max(radii, vec2f(1e-3));
    let unit = in_corner * inverse;
    let reach = length(unit);
    let past = (reach - 1.0) * reach * inverseSqrt(dot(unit * inverse, unit * inverse) + 1e-30);
    let is_rounded = min(in_corner.x, in_corner.y) > 0.0 && radii.x > 0.0;
    return min(sides.x * sides.y, select(1.0, saturate(0.5 - past), is_rounded));
}

// The signed area of a pixel that lies right of an edge, whose ends are measured from the pixel's far corner.
fn area_right_of(edge: vec4f, touches_left: vec2<bool>) -> f32 {
    let below = saturate(edge.yw);
    let rise = edge.y - edge.w;
    let across = edge.x + (edge.z - edge.x) * saturate((edge.y - below) / select(rise, 1.0, abs(rise) < 1e-9));
    let span = vec2f(min(across.x, across.y), max(across.x, across.y)) + vec2f(-1.0, 1.0) / 512.0;
    let within = saturate(span);
    let integral = within * within * 0.5 + max(span, vec2f(1.0));
    let from_outside = select(vec2f(0.0), below, touches_left);
    return (below.x - below.y) * (integral.y - integral.x) / max(span.y - span.x, 1.0 / 512.0) + from_outside.y - from_outside.x;
}

// One layer's coverage. `here` is the pixel's place in its tile, and `form` maps steps in pixels to steps in that.
fn layer_coverage(here: vec4f, size: vec2f, form: vec4f, entries: vec2u, winding: f32, rule: u32) -> f32 {
    var area = winding;
    @if(paints) var nearest = 0.0;
    var entry = entries.x;
    // The test comes last because a loop costs some GPUs its whole body on the turn that leaves it.
    if entry < entries.y {
        loop {
            let words = detail_at(entry);
            let edge = here - bitcast<vec4f>(words);
            area += area_right_of(edge * size.xyxy + 0.5, (words.xz & vec2u(1u)) != vec2u(0u));
            @if(paints) if (rule & NEAR) != 0u {
                let pixel_from_unit = mat2x2f(form.w, -form.y, -form.z, form.x) * (1.0 / (form.x * form.w - form.y * form.z));
                let offset = pixel_from_unit * edge.xy;
                let along = pixel_from_unit * (edge.xy - edge.zw);
                nearest = max(nearest, 1.0 - length(offset - along * saturate(dot(offset, along) / (dot(along, along) + 1e-12))));
            }
            entry++;
            if entry == entries.y {
                break;
            }
        }
    }
    let filled = min(abs(area - select(0.0, 2.0 * round(area * 0.5), (rule & EVEN_ODD) != 0u)), 1.0);
    @if(paints) if (rule & NEAR) != 0u {
        return nearest;
    }
    return select(filled, 1.0 - filled, (rule & INVERTED) != 0u);
}

fn tile_coverage(place: vec4f, rough_form: vec4f, rough_bounds: vec4f, code: vec4f) -> f32 {
    let form = steadied(rough_form);
    let bounds = steadied(rough_bounds);
    let unit = mat2x2f(form.xy, form.zw) * (floor(place.xy) + 0.5);
    let here = (unit - bounds.xy).xyxy;
    var coverage = f32(all((unit >= bounds.xy) & (unit < bounds.zw)));
    var rule = u32(code.x) / 8u % 16u;
    var entries = u32(code.x) / 128u * 4096u + u32(code.y) + vec2u(0u, u32(code.z));
    var winding = floor(code.w);
    @if(paints) loop {
        coverage *= layer_coverage(here, place.zw, form, entries, winding, rule);
        if (rule & GOES_ON) == 0u {
            break;
        }
        let head = detail_at(entries.y);
        entries = entries.y + 1u + vec2u(0u, head.x);
        winding = f32(bitcast<i32>(head.y));
        rule = head.z;
    }
    @if(!paints) {
        coverage *= layer_coverage(here, place.zw, form, entries, winding, rule);
    }
    return coverage;
}

fn coverage_of(place: vec4f, form: vec4f, bounds: vec4f, code: vec4f) -> f32 {
    @if(!boxes) return tile_coverage(place, form, bounds, code);
    @if(boxes) return any_coverage(place, form, bounds, code);
}

fn any_coverage(place: vec4f, form: vec4f, bounds: vec4f, code: vec4f) -> f32 {
    let kind = u32(code.x) & TILE;
    @if(paths) if kind == TILE {
        return tile_coverage(place, form, bounds, code);
    }
    var coverage = min(box_coverage(place.xy, place.zw, form.xy), saturate(min(form.z, form.w) + 0.5));
    if kind == BOX && bounds.x > 0.0 {
        coverage = max(coverage - box_coverage(place.xy, place.zw - bounds.xy, max(form.xy - bounds.xy, vec2f(0.0))), 0.0);
    }
    let own = max(bounds.xy, bounds.zw);
    return select(0.0, coverage, min(own.x, own.y) >= 0.0);
}
