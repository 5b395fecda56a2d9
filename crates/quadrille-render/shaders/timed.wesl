// What members of GPU layers and particles share. Each is worked out from a record and the clock into a
// `Subject`, which the sprite shaders then draw as they would a quad. `timed/catalog.rs` writes the reels.

import package::common::table_place;
import package::quad::{Placed, Space, TRIMMED_SIDES, place_in, view};

@group(1) @binding(3) var records: texture_2d<u32>;
@group(1) @binding(4) var catalog: texture_2d<u32>;

struct Group {
    @location(0) ids: vec4u,
}

// `PROGRESS_TOLERANCE` in the scene.
const TOLERANCE = 1.0 / 16384.0;
const TURN = 6.2831853;
const NONE = 0xffffffffu;

struct Subject {
    placed: Placed,
    frame: u32,
    // As a quad has them.
    flags: u32,
    // Premultiplied by the alpha that is its fourth number.
    ambient: vec4f,
    // Only the tinted tier reads the rest, and there `placed` has no tint of its own.
    tint: vec3f,
    tint_mode: u32,
    tint_share: f32,
    second_tint: vec3f,
    corners: vec4u,
    @if(lit) exposure: u32,
}

struct Shot {
    // Its middle from the origin, and its size.
    area: vec4f,
    // Its entry in `frames`; then its trimmed sides below its binding. In an animation, the shares of that
    // at which it begins and ends. For an animation itself, how many frames it has and the first's entry.
    words: vec4u,
    // Its place in its animation.
    index: u32,
}

// The id of the quad that a vertex belongs to, or `NONE` past the end of the draw.
fn id_in(group: Group, group_index: u32, vertex: u32) -> u32 {
    let quad = vertex >> 2u;
    let pair = select(group.ids.xy, group.ids.zw, quad >= 2u);
    return select(NONE, select(pair.x, pair.y, (quad & 1u) != 0u), group_index * 4u + quad < u32(view.draw.z));
}

fn listed(entry: u32) -> vec4u {
    return textureLoad(catalog, table_place(entry), 0);
}

fn shot_at(entry: u32) -> Shot {
    return Shot(bitcast<vec4f>(listed(entry)), listed(entry + 1u), 0u);
}

// The frame of an animation that shows once this share of it has played.
fn shot_of(reel: Shot, played: f32) -> Shot {
    let share = played + TOLERANCE;
    let last = reel.words.z - 1u;
    // The first guess is right unless frames differ in length.
    var index = min(u32(max(share, 0.0) * f32(reel.words.z)), last);
    var shot = shot_at(reel.words.w + index * 2u);
    loop {
        let span = bitcast<vec2f>(shot.words.zw);
        if share < span.x && index > 0u {
            index -= 1u;
        } else if share >= span.y && index < last {
            index += 1u;
        } else {
            break;
        }
        shot = shot_at(reel.words.w + index * 2u);
    }
    shot.index = index;
    return shot;
}

fn direction(turns: f32) -> vec2f {
    let angle = (fract(turns + 0.5) - 0.5) * TURN;
    return select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), angle == 0.0);
}

// `axes` are those of a unit square. A frame that is in another texture is left to another draw.
fn subject_in(space: Space, shot: Shot, position: vec2f, axes: mat2x2f, color: vec4f, additive: bool) -> Subject {
    var subject: Subject;
    let center = position + axes * shot.area.xy;
    let sides = vec4f(axes[0] * shot.area.z, axes[1] * shot.area.w);
    let is_shown = color.a > 0.0 && shot.words.y >> 4u == u32(view.extra.w) && dot(abs(sides), vec4f(1.0)) < 1e12;
    subject.placed = place_in(space, center, select(vec4f(0.0), sides, is_shown), color, additive);
    subject.frame = shot.words.x;
    subject.flags = (shot.words.y & 15u) << TRIMMED_SIDES;
    subject.tint_share = 1.0;
    subject.corners = vec4u(NONE);
    @if(lit) {
        subject.exposure = (u32(view.exposure.x) << 16u) | u32(view.exposure.y);
    }
    return subject;
}
