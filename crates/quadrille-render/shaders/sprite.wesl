// The three upper tiers of the sprite shader. With no feature set it draws soft edges, parts of
// frames and sharpened texels; `minified` adds smaller levels, `tinted` tint modes and corner
// colours, and `tiled` tiling. With `timed` it draws `members` or `particles` in place of quads.
// `shapes` and `paths` add what `shape.wesl` draws, and a shape with a texture is a tile sprite with its coverage.
// `glyphs` adds quads that are pinned to pixels, and with `paths` their gradients. `lit` adds lights. A shader that is
// `crowded` has no varyings to spare for them, so there each pixel fetches its own tints.

import package::common::{strip_corner, unpack_color, unpack_pair};
@if(shapes) import package::cover::{Cover, PAINTED, cover_corner, coverage_of, kind_of};
@if(lit) import package::features::chain;
import package::filtering::filtered;
@if(lit) import package::filtering::spot_of;
@if(paths) import package::gradient::{TEXTURE, gradient_at, gradient_color};
@if(lit) import package::lighting::{exposed_at, lighten, steps_from_pixels};
@if(lit) import package::maps::{bearing_of, surface_at, undone};
import package::quad::{
    Center, Frame, JOINED_SIDES, LEVEL_COUNT, NEAREST, PINNED, PIXEL_ART, Placed, Quad, SHARP_SHARE, TIE_BREAK,
    TRIMMED_SIDES, TURNED, UPSIDE_DOWN, SUBPIXELS, clip_from_pixel, detail_at, exposure_of, frame_at, nearest_level, place,
    to_pixel_boundary, view,
};
import package::tint::apply_tint;
@if(members) import package::member::subject_of;
@if(particles) import package::particle::subject_of;
@if(timed) import package::timed::{Group, id_in};

// A quad whose edges stray less than this many pixels from the grid's directions is upright.
const UPRIGHT = 1.0 / 256.0;
// A picture this many pixels across has a fringe of a whole pixel.
const FULL_FRINGE = 8.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The place in the frame, in texels, and how steeply one texel gives way to the next.
    @location(0) texel: vec4f,
    // The centres of the outermost texels that may be read.
    @location(1) limits: vec4f,
    // The frame's origin and layer; then 1 where it is a smaller level, which lies in `levels`.
    @location(2) frame: vec4f,
    // Coverage by the left, top, right and bottom edges, before clamping.
    @location(3) edges: vec4f,
    @location(4) color: vec4f,
    // The next smaller level: the place in `levels`, the layer, and its share of the result.
    @if(minified && !particles) @location(5) smaller: vec4f,
    @if(minified && !particles) @location(6) smaller_limits: vec4f,
    // Tints along the top and bottom edges. Mixing them per pixel shows no diagonal.
    @if(tinted && !crowded) @location(7) top: vec4f,
    @if(tinted && !crowded) @location(8) bottom: vec4f,
    @if(tinted && !crowded) @location(9) second_top: vec4f,
    @if(tinted && !crowded) @location(10) second_bottom: vec4f,
    // The texels after which each axis repeats, or zero; then the same for the smaller level.
    @if(tiled) @location(11) periods: vec4f,
    // Added wherever there is coverage, up to the alpha that is its fourth number.
    @if(members) @location(11) ambient: vec4f,
    @if(members && tinted) @location(12) tint_share: f32,
    // With `edges`, a shape's `Cover`. The code's first number is below 1 for a sprite, and has `PAINTED` for a texture.
    @if(shapes) @location(12) form: vec4f,
    @if(shapes) @location(13) bounds: vec4f,
    @if(shapes) @location(14) code: vec4f,
    @if(crowded) @location(7) tint_place: vec4f,
    @if(crowded) @location(8) exposed: vec4f,
    @if(crowded) @location(9) bearing: vec4f,
    @if(lit && !crowded) @location(13) exposed: vec4f,
    @if(lit && !crowded) @location(14) bearing: vec4f,
}

fn sides(flags: u32, first_bit: u32) -> vec4<bool> {
    return (vec4u(flags >> first_bit) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
}

// The texel centres within `window`, or its middle where it is narrower than a texel. Even then
// they keep to the frame or level of `size` that it is part of.
fn limits_of(window: vec4f, size: vec2f) -> vec4f {
    let middle = min(max((window.xy + window.zw) * 0.5, vec2f(0.5)), size - 0.5);
    return vec4f(min(window.xy + 0.5, middle), max(window.zw - 0.5, middle));
}

fn along(colors: vec2u, fraction: f32) -> vec4f {
    return mix(unpack_color(colors.x), unpack_color(colors.y), fraction);
}

// The varyings of the same names.
struct Tints {
    top: vec4f,
    bottom: vec4f,
    second_top: vec4f,
    second_bottom: vec4f,
}

fn tints_at(detail: u32, fraction: vec2f) -> Tints {
    let tints = detail_at(detail + 3u);
    let seconds = detail_at(detail + 4u);
    return Tints(
        along(tints.xy, fraction.x),
        along(tints.zw, fraction.x),
        vec4f(along(seconds.xy, fraction.x).rgb, fraction.y),
        vec4f(along(seconds.zw, fraction.x).rgb, f32(seconds.x >> 24u) + 0.5),
    );
}

// The arguments of `tints_at` as one varying. The entry is in halves, which survive interpolation.
fn tint_place_of(detail: u32, fraction: vec2f) -> vec4f {
    return vec4f(fraction, unpack_pair(detail) + 0.5);
}

fn tints_of(tint_place: vec4f) -> Tints {
    return tints_at(u32(tint_place.z) | (u32(tint_place.w) << 16u), tint_place.xy);
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @if(!timed) center: Center,
    @if(!timed) given: Quad,
    @if(timed) @builtin(instance_index) group_index: u32,
    @if(timed) group: Group,
) -> Varyings {
    @if(!timed) var quad = given;
    @if(!timed) let placed = place(center.center, quad);
    @if(timed) let subject = subject_of(id_in(group, group_index, index));
    @if(timed) let placed = subject.placed;
    @if(timed) let quad = Quad(vec4f(0.0), vec4u(0u, subject.frame, subject.flags, 0u));
    var out: Varyings;
    @if(lit && !timed) let exposure = exposure_of(quad);
    @if(lit && timed) let exposure = subject.exposure;
    @if(shapes) var kind = kind_of(quad);
    @if(glyphs && paths) let is_shaded = kind == PAINTED;
    @if(glyphs && paths) if is_shaded {
        quad.words.y = detail_at(quad.words.y).y;
        kind = 0u;
    }
    @if(shapes) var cover: Cover;
    @if(shapes) if kind != 0u {
        var paint = vec4u(0u, 0u, quad.words.w, 0u);
        @if(paths) if kind > PAINTED {
            paint = detail_at(quad.words.w);
        }
        cover = cover_corner(placed, quad, paint.z, index);
        out.clip = clip_from_pixel(cover.corner);
        out.color = placed.color;
        out.edges = cover.place;
        out.form = cover.form;
        out.bounds = cover.bounds;
        out.code = cover.code;
        @if(lit) {
            out.exposed = exposed_at(cover.corner, exposure);
        }
        @if(!paths) {
            return out;
        }
        @if(paths) if paint.x != TEXTURE || cover.code.x == 0.0 {
            if kind > PAINTED {
                let gradient = gradient_at(quad.words.w, cover.fraction);
                out.texel = gradient.place;
                out.limits = gradient.form;
            }
            return out;
        }
        @if(paths) {
            out.code.x += f32(PAINTED);
            quad.words = vec4u(0u, paint.y, 0u, quad.words.w + 1u);
        }
    }
    @if(glyphs) if quad.words.w >= PINNED {
        quad.words.w = 0u;
    }
    let frame = frame_at(quad.words.y);
    let area = placed.x_axis.x * placed.y_axis.y - placed.x_axis.y * placed.y_axis.x;
    if abs(area) < 1e-12 {
        return out;
    }
    let fraction_from_pixel =
        mat2x2f(placed.y_axis.y, -placed.x_axis.y, -placed.y_axis.x, placed.x_axis.x) * (1.0 / area);

    // The affine map from fractions of the quad to texels of the frame as it is stored.
    @if(!timed) var window = bitcast<vec4f>(detail_at(quad.words.w));
    @if(timed) var window = vec4f(0.0, 0.0, 1.0, 1.0);
    let span = window.zw - window.xy;
    var texel_from_fraction = mat3x2f(vec2f(span.x, 0.0), vec2f(0.0, span.y), window.xy);
    var period = vec2f(0.0);
    @if(tiled) {
        let mapping = bitcast<vec4f>(detail_at(quad.words.w + 1u));
        let rest = bitcast<vec4f>(detail_at(quad.words.w + 2u));
        texel_from_fraction = mat3x2f(mapping.xy, mapping.zw, rest.xy);
        period = rest.zw;
    }
    @if(lit) let art = mat2x2f(texel_from_fraction[0], texel_from_fraction[1]) * fraction_from_pixel;
    var turn = mat2x2f(frame.size.x, 0.0, 0.0, frame.size.y);
    var turn_origin = vec2f(0.0);
    var quad_texels = span * frame.size;
    if (frame.flags & TURNED) != 0u {
        turn = mat2x2f(0.0, frame.size.y, -frame.size.x, 0.0);
        turn_origin.x = frame.size.x;
        quad_texels = span * frame.size.yx;
        window = vec4f(1.0 - window.w, window.x, 1.0 - window.y, window.z);
        period = period.yx;
    }
    if (frame.flags & UPSIDE_DOWN) != 0u {
        turn *= -1.0;
        turn_origin = frame.size - turn_origin;
        window = 1.0 - window.zwxy;
    }
    texel_from_fraction = turn * texel_from_fraction;
    let gradients = transpose(mat2x2f(texel_from_fraction[0], texel_from_fraction[1]) * fraction_from_pixel);
    let texels_per_pixel = vec2f(length(gradients[0]), length(gradients[1]));

    let nearest = (frame.flags & NEAREST) != 0u;
    let pixel_art = (frame.flags & PIXEL_ART) != 0u;
    var steepness = vec2f(select(1.0, 1e6, nearest));
    if pixel_art {
        steepness = max(1.0 / texels_per_pixel, vec2f(1.0));
    }

    // A slanted edge fades outward only, so that it opens no seam. A trimmed edge fades as the
    // clear texels that were cut from it would have made it.
    let size = abs(area) / vec2f(length(placed.y_axis), length(placed.x_axis));
    let strays = abs(vec4f(placed.x_axis, placed.y_axis));
    let slant = min(strays.y + strays.z, strays.x + strays.w);
    let upright = slant < UPRIGHT;
    // A fringe would swell a small picture, so it gets less. Part of a picture gets what the whole does.
    let joined = sides(quad.words.z, JOINED_SIDES);
    let whole = select(size / span, vec2f(FULL_FRINGE), joined.xy | joined.zw);
    let fringe = saturate(min(slant, min(whole.x, whole.y) / FULL_FRINGE));
    let trim_fade = select(max(size / quad_texels, vec2f(1.0)), vec2f(1.0), pixel_art);
    let trimmed = sides(quad.words.z, TRIMMED_SIDES);
    let outer = select(vec4f(select(fringe, 0.0, upright)), vec4f(0.0), joined);
    let fade = select(select(outer, trim_fade.xyxy, trimmed), vec4f(0.0), nearest);
    let at_edge = select(vec4f(1.0), vec4f(0.5), trimmed);
    let slack = select(vec4f(0.0), vec4f(1.0 / SUBPIXELS), fade > vec4f(0.0));
    let reach = (fade * at_edge + slack) / size.xyxy;

    let grown = mix(-reach.xy, 1.0 + reach.zw, strip_corner(index)) - 0.5;
    var corner = placed.center + placed.x_axis * grown.x + placed.y_axis * grown.y;
    if upright {
        corner = to_pixel_boundary(corner, placed.center);
    } else if !nearest {
        corner = round(corner * SUBPIXELS) / SUBPIXELS;
    }
    @if(paths) if kind != 0u {
        corner = cover.corner;
    }
    let fraction = fraction_from_pixel * (corner + select(0.0, TIE_BREAK, nearest) - placed.center) + 0.5;
    let inside = vec4f(fraction, 1.0 - fraction) * size.xyxy;
    let texel = texel_from_fraction * vec3f(fraction, 1.0) + turn_origin;

    // A window that ends inside a texel may still read all of that texel.
    window *= frame.size.xyxy;
    window = vec4f(floor(window.xy + 1.0 / 256.0), ceil(window.zw - 1.0 / 256.0));

    out.clip = clip_from_pixel(corner);
    @if(lit) {
        let texels = select(frame.size, frame.size.yx, (frame.flags & TURNED) != 0u);
        out.exposed = exposed_at(corner, exposure);
        out.bearing = bearing_of(steps_from_pixels(view.lighting) * undone(mat2x2f(art[0] * texels, art[1] * texels)), frame.maps);
    }
    out.texel = vec4f(texel, steepness);
    out.limits = limits_of(window, frame.size);
    out.frame = vec4f(frame.origin, frame.layer + 0.5, 0.0);
    out.edges = select(vec4f(2.0), at_edge + inside / max(fade, vec4f(1e-6)), fade > vec4f(0.0));
    @if(paths) if kind != 0u {
        out.edges = cover.place;
    }
    @if(glyphs && paths) if is_shaded {
        let gradient = gradient_at(given.words.y, fraction);
        out.form = gradient.place;
        out.bounds = gradient.form;
    }
    out.color = placed.color;
    var periods = (period * frame.size).xyxy;

    @if(minified) {
        @if(!particles) let level_count = frame.flags / LEVEL_COUNT;
        @if(!particles) let halvings = clamp(log2(max(texels_per_pixel.x, texels_per_pixel.y)), 0.0, f32(level_count));
        @if(!particles) let level = u32(halvings);
        @if(particles) let level = nearest_level(frame, texels_per_pixel);
        if level > 0u {
            let larger = frame_at(frame.first_level + level - 1u);
            let scale = larger.size / frame.size;
            out.texel = vec4f(texel * scale, 1.0, 1.0);
            out.limits = limits_of(window * scale.xyxy, larger.size);
            out.frame = vec4f(larger.origin, larger.layer + 0.5, 1.0);
            periods *= vec4f(scale, 1.0, 1.0);
        }
        @if(!particles) let share = saturate((fract(halvings) - SHARP_SHARE) / (1.0 - SHARP_SHARE));
        @if(!particles) if share > 0.0 {
            let smaller = frame_at(frame.first_level + level);
            let scale = smaller.size / frame.size;
            out.smaller = vec4f(smaller.origin + texel * scale, smaller.layer + 0.5, share);
            out.smaller_limits = smaller.origin.xyxy + limits_of(window * scale.xyxy, smaller.size);
            periods *= vec4f(1.0, 1.0, scale);
        }
    }

    @if(tiled) {
        // Levels hold none of the gap between the repeats of a trimmed frame. Past the last of them,
        // its one texel is spread over the gap until it is a pixel wide, and thinned to match.
        let thinning = min(max(frame.size / texels_per_pixel, 1.0 / max(period, vec2f(1.0))), vec2f(1.0));
        let spreads = (thinning < vec2f(1.0)) & (out.limits.xy == out.limits.zw);
        let density = select(vec2f(1.0), thinning, spreads);
        steepness = select(out.texel.zw, vec2f(1.0), spreads);
        out.texel = vec4f(mix(out.limits.xy, out.texel.xy, density), steepness);
        out.smaller = vec4f(mix(out.smaller_limits.xy, out.smaller.xy, density), out.smaller.zw);
        out.color *= density.x * density.y;
        out.periods = periods * density.xyxy;
    }
    @if(crowded) {
        out.tint_place = tint_place_of(quad.words.w, fraction);
    }
    @if(!timed && tinted && !crowded) {
        let tints = tints_at(quad.words.w, fraction);
        out.top = tints.top;
        out.bottom = tints.bottom;
        out.second_top = tints.second_top;
        out.second_bottom = tints.second_bottom;
    }
    @if(timed && tinted) {
        out.top = along(subject.corners.xy, fraction.x) * vec4f(subject.tint, 1.0);
        out.bottom = along(subject.corners.zw, fraction.x) * vec4f(subject.tint, 1.0);
        out.second_top = vec4f(subject.second_tint, fraction.y);
        out.second_bottom = vec4f(subject.second_tint, f32(subject.tint_mode) + 0.5);
    }
    @if(members) {
        out.ambient = subject.ambient;
        @if(tinted) {
            out.tint_share = subject.tint_share;
        }
    }
    return out;
}

// The inputs are spelled out because older Adreno drivers give struct members half precision.
@fragment
fn fragment(
    @location(0) texel: vec4f,
    @location(1) limits: vec4f,
    @location(2) frame: vec4f,
    @location(3) edges: vec4f,
    @location(4) quad_color: vec4f,
    @if(minified && !particles) @location(5) smaller: vec4f,
    @if(minified && !particles) @location(6) smaller_limits: vec4f,
    @if(tinted && !crowded) @location(7) top: vec4f,
    @if(tinted && !crowded) @location(8) bottom: vec4f,
    @if(tinted && !crowded) @location(9) second_top: vec4f,
    @if(tinted && !crowded) @location(10) second_bottom: vec4f,
    @if(tiled) @location(11) periods: vec4f,
    @if(members) @location(11) ambient: vec4f,
    @if(members && tinted) @location(12) tint_share: f32,
    @if(shapes) @location(12) form: vec4f,
    @if(shapes) @location(13) bounds: vec4f,
    @if(shapes) @location(14) code: vec4f,
    @if(crowded) @location(7) tint_place: vec4f,
    @if(crowded) @location(8) exposed: vec4f,
    @if(crowded) @location(9) bearing: vec4f,
    @if(lit && !crowded) @location(13) exposed: vec4f,
    @if(lit && !crowded) @location(14) bearing: vec4f,
) -> @location(0) vec4f {
    var coverage = saturate(edges);
    @if(shapes) if code.x > 1.0 {
        coverage = vec4f(coverage_of(edges, form, bounds, code), 1.0, 1.0, 1.0);
        @if(!paths) {
            return quad_color * coverage.x;
        }
        @if(paths && !lit) if (u32(code.x) & PAINTED) == 0u {
            return quad_color * gradient_color(texel, limits) * coverage.x;
        }
    }
    @if(!tiled) let periods = vec4f(0.0);

    let border = floor(texel.xy + 0.5);
    let sharpened = border + clamp((texel.xy - border) * texel.zw, vec2f(-0.5), vec2f(0.5));
    var color = filtered(sharpened, limits, frame.xyz, frame.w > 0.5, periods.xy);
    @if(minified && !particles) if smaller.w > 0.0 {
        color = mix(color, filtered(smaller.xy, smaller_limits, vec3f(0.0, 0.0, smaller.z), true, periods.zw), smaller.w);
    }

    @if(lit) var art = color;

    @if(tinted) {
        @if(crowded) let tints = tints_of(tint_place);
        @if(!crowded) let tints = Tints(top, bottom, second_top, second_bottom);
        let tint = saturate(mix(tints.top, tints.bottom, tints.second_top.w));
        let second = mix(tints.second_top.rgb, tints.second_bottom.rgb, tints.second_top.w);
        let mode = i32(tints.second_bottom.w);
        // Multiplying needs no division by alpha, so it keeps light that was added over nothing.
        var tinted = color.rgb * tint.rgb;
        if mode != 0 {
            tinted = saturate(apply_tint(mode, color.rgb / max(color.a, 1e-4), tint.rgb, second)) * color.a;
        }
        @if(members) {
            tinted = mix(color.rgb, tinted, tint_share);
        }
        color = vec4f(tinted, color.a) * tint.a;
    }

    // A shape with no texture comes all this way, so that the shader has only one loop over lights.
    @if(lit && paths) if code.x > 1.0 && (u32(code.x) & PAINTED) == 0u {
        color = gradient_color(texel, limits);
        art = vec4f(1.0);
    }
    var shown = color * quad_color;
    @if(glyphs && paths) if code.x < 1.0 {
        shown *= gradient_color(form, bounds);
    }
    @if(members) {
        shown += vec4f(min(color.a * ambient.rgb, max(color.a * ambient.w - shown.rgb, vec3f(0.0))), 0.0);
    }
    @if(lit) {
        chain();
        var spot = spot_of(sharpened, limits, frame.xyz, frame.w > 0.5, periods.xy);
        @if(minified && !particles) if smaller.w > 0.5 {
            spot = spot_of(smaller.xy, smaller_limits, vec3f(0.0, 0.0, smaller.z), true, periods.zw);
        }
        @if(!tinted) let gain = quad_color.rgb;
        @if(tinted) let gain = quad_color.rgb * (color.a / max(art.a, 1e-4));
        shown = lighten(shown, art, gain, surface_at(spot, bearing), exposed, view.lighting);
    }
    return shown * (coverage.x * coverage.y * coverage.z * coverage.w);
}
