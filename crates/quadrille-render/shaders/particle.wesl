// A particle at the time on its emitter's clock. `timed/births.rs` writes what it reads, and the scene's
// `Birth` has the same motion on the CPU.

import package::common::{table_place, unpack_color};
import package::quad::{Space, view};
import package::timed::{
    NONE, Subject, TOLERANCE, TURN, direction, listed, records, shot_at, shot_of, subject_in,
};

// An id with this bit names the entry that holds a simulated particle's position, heading and slot.
const SIMULATED = 0x80000000u;
const TICK = 1.0 / 65536.0;
const CURVE_INTERVALS = 256.0;

// An emitter's flags. Its tint mode is in the byte above them.
const SNAPS = 1u;
const ADDS = 2u;
const ALIGNS = 4u;
const PLAYS_ONCE = 8u;
const PLAYS_OVER_LIFE = 16u;
const TAKES_LIGHT = 32u;

// How far a unit of velocity, and a unit of acceleration, carry a particle in some seconds.
fn travel(seconds: f32, drag: f32) -> vec2f {
    let loss = seconds * drag;
    var accelerated = seconds * seconds * (0.5 - loss * (1.0 / 6.0 - loss * (1.0 / 24.0 - loss / 120.0)));
    if loss >= 0.1 {
        accelerated = (seconds - (1.0 - exp(-loss)) / drag) / drag;
    }
    return vec2f(seconds - drag * accelerated, accelerated);
}

fn between(ends: u32, share: f32) -> f32 {
    let pair = unpack2x16float(ends);
    return pair.x + (pair.y - pair.x) * share;
}

fn subject_of(id: u32) -> Subject {
    let is_simulated = id >= SIMULATED && id != NONE;
    var state = vec4u(0u, 0u, 0u, select(id, 0u, id == NONE));
    if is_simulated {
        state = listed(id - SIMULATED);
    }
    let at = table_place(state.w * 4u);
    let launch = bitcast<vec4f>(textureLoad(records, at, 0));
    let birth = textureLoad(records, at + vec2i(1, 0), 0);
    let ends = textureLoad(records, at + vec2i(2, 0), 0);
    let forces = textureLoad(records, at + vec2i(3, 0), 0);
    let head = u32(view.extra.z) + (birth.w & 0xfffffu) * 3u;
    let placement = listed(head + 1u);
    // Its clock in ticks, its drag, and the entries of its reels and its curves.
    let emitter = listed(head + 2u);
    let flags = placement.w;

    let lifespan = bitcast<f32>(birth.y);
    let age = f32(bitcast<i32>(emitter.x - birth.x)) * TICK;
    let is_alive = id != NONE && age >= -TICK && age < lifespan + unpack2x16float(forces.w).y;
    let moving = clamp(age, 0.0, lifespan);
    let lived = moving / lifespan;

    // The scales, rotation and alpha; then the offset.
    var shares = vec4f(lived);
    var offset_shares = vec2f(lived);
    var color = unpack_color(birth.z);
    if emitter.w != NONE {
        let sample = min(floor(lived * CURVE_INTERVALS), CURVE_INTERVALS - 1.0);
        let entry = emitter.w + u32(sample) * 2u;
        let beyond = lived * CURVE_INTERVALS - sample;
        let before = listed(entry + 1u);
        let after = listed(entry + 3u);
        shares = mix(bitcast<vec4f>(listed(entry)), bitcast<vec4f>(listed(entry + 2u)), beyond);
        offset_shares = mix(bitcast<vec2f>(before.xy), bitcast<vec2f>(after.xy), beyond);
        color *= mix(unpack_color(before.z), unpack_color(after.z), beyond);
    }
    color.a *= select(0.0, saturate(between(ends.w, shares.w)), is_alive);

    let drag = bitcast<f32>(emitter.y);
    let carried = travel(max(moving - f32(forces.w & 65535u) / 65535.0 * lifespan, 0.0), drag);
    let acceleration = bitcast<vec2f>(forces.xy);
    let flown = launch.xy + launch.zw * carried.x + acceleration * carried.y;
    let position = select(flown, bitcast<vec2f>(state.xy), is_simulated) + unpack2x16float(forces.z) * offset_shares;

    var shot = shot_at(emitter.z + (birth.w >> 20u) * 2u);
    if shot.words.z != 0u {
        let played = moving * shot.area.x;
        let paced = select(fract(played + TOLERANCE) - TOLERANCE, played, (flags & PLAYS_ONCE) != 0u);
        shot = shot_of(shot, select(paced, lived, (flags & PLAYS_OVER_LIFE) != 0u));
    }

    let scale = vec2f(between(ends.x, shares.x), between(ends.y, shares.y));
    var across = vec2f(1.0, 0.0);
    @if(!upright) {
        across = direction(between(ends.z, shares.z) / TURN);
        let velocity = launch.zw + (acceleration - launch.zw * drag) * carried.x;
        let heading = select(velocity, unpack2x16snorm(state.z), is_simulated);
        if (flags & ALIGNS) != 0u && dot(heading, heading) > 1e-12 {
            across = mat2x2f(across, vec2f(-across.y, across.x)) * normalize(heading);
        }
    }
    let axes = mat2x2f(across * scale.x, vec2f(-across.y, across.x) * scale.y);

    let tint = color.rgb;
    @if(tinted) {
        color = vec4f(1.0, 1.0, 1.0, color.a);
    }
    let linear = bitcast<vec4f>(listed(head));
    let space = Space(linear, bitcast<vec2f>(placement.xy), unpack_color(placement.z), (flags & SNAPS) != 0u);
    var subject = subject_in(space, shot, position, axes, color, (flags & ADDS) != 0u);
    @if(lit) if (flags & TAKES_LIGHT) == 0u {
        subject.exposure = 0u;
    }
    subject.tint = tint;
    subject.tint_mode = flags >> 8u;
    return subject;
}
