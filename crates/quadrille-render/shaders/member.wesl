// A member of a GPU layer at the time on the clock. The scene's `Record` is what it reads, and its `Pose` is
// the same sum on the CPU. `timed/styles.rs` writes the styles and `timed/tracks.rs` their tracks.

import package::common::unpack_color;
import package::ease::eased;
import package::quad::{Space, view};
import package::timed::{
    NONE, Subject, TOLERANCE, TURN, direction, listed, records, shot_at, shot_of, subject_in,
};

// A float cannot count a month in milliseconds, so an age is whole seconds and a small remainder.
struct Age {
    seconds: i32,
    rest: f32,
}

// Two signed 16-bit numbers.
fn shorts(word: u32) -> vec2f {
    return vec2f(vec2i(bitcast<i32>(word << 16u), bitcast<i32>(word)) >> vec2u(16u));
}

fn age_of(start_second: u32, fraction_and_speed: u32) -> Age {
    let elapsed = u32(view.clock.x) * 65536u + u32(view.clock.y) - start_second;
    let rest = view.clock.z - f32(fraction_and_speed & 65535u) / 65536.0;
    let thousandths = fraction_and_speed >> 16u;
    // The float product is near enough that the integers, though they wrap, give exactly what it missed.
    let seconds = i32(clamp(f32(bitcast<i32>(elapsed)) * f32(thousandths) * 0.001, -2e9, 2e9));
    let missed = bitcast<i32>(elapsed * thousandths - bitcast<u32>(seconds) * 1000u);
    return Age(seconds, (f32(missed) + rest * f32(thousandths)) * 0.001);
}

// The variants of `Course`.
const YOYO = 0u;
const WOBBLE = 2u;
const ONCE = 3u;
const STEADY = 4u;

fn progress_of(timing: vec4u, course: u32, ease: u32, age: Age) -> f32 {
    let numbers = bitcast<vec3f>(timing.yzw);
    // Whole cycles fall off the top of the integer product, which leaves the phase exact at any age.
    let wrapped = f32(bitcast<i32>(bitcast<u32>(age.seconds) * timing.x)) / 4294967296.0;
    let of_seconds = select(wrapped + f32(age.seconds) * numbers.x, f32(age.seconds) * numbers.y, course >= ONCE);
    let cycles = of_seconds + (age.rest - numbers.z) * numbers.y;
    let there_and_back = abs(cycles - floor(cycles + 0.5)) * 2.0;
    let progress = select(select(cycles - floor(cycles + TOLERANCE), there_and_back, course == YOYO), cycles, course >= ONCE);
    return select(eased(ease, progress) - select(0.0, progress, course == WOBBLE), progress, course == STEADY);
}

fn subject_of(slot: u32) -> Subject {
    let row_bits = u32(view.clock.w);
    let held = select(slot, 0u, slot == NONE);
    let at = vec2i(i32((held & ((1u << row_bits) - 1u)) * 3u), i32(held >> row_bits));
    let placement = bitcast<vec4f>(textureLoad(records, at, 0));
    let looks = textureLoad(records, at + vec2i(1, 0), 0);
    let moves = textureLoad(records, at + vec2i(2, 0), 0);
    let is_vacant = slot == NONE || looks.z == NONE;
    let head = u32(view.extra.z) + select(looks.z, 0u, is_vacant) * 3u;
    var shot = shot_at(head);
    // The first track's entry, how many there are, the tint mode with whether frames loop, and the entry of
    // the first frame's corner colours.
    let style = listed(head + 2u);

    // By `Channel`: x, y, rotation and sway; the scales, alpha and tint; the frame and the flight.
    var pose = vec4f(0.0);
    var factors = vec4f(1.0);
    var clocks = vec2f(0.0);
    let turn_and_strength = shorts(moves.w);
    let age = age_of(moves.x, moves.y);
    for (var entry = style.x; entry < style.x + style.y * 2u; entry += 2u) {
        let track = listed(entry + 1u);
        let ends = bitcast<vec2f>(track.xy);
        let strength = select(1.0, turn_and_strength.y * 0.001, (track.z & 128u) != 0u);
        let effect = (ends.x + ends.y * progress_of(listed(entry), (track.z >> 4u) & 7u, track.w, age)) * strength;
        let channel = vec4u(track.z & 15u);
        pose += select(vec4f(0.0), vec4f(effect), channel == vec4u(0u, 1u, 2u, 3u));
        factors += select(vec4f(0.0), vec4f(effect), channel == vec4u(4u, 5u, 6u, 7u));
        clocks += select(vec2f(0.0), vec2f(effect), channel.xy == vec2u(8u, 9u));
    }
    if shot.words.z != 0u {
        shot = shot_of(shot, select(clocks.x, fract(clocks.x + TOLERANCE) - TOLERANCE, (style.z & 256u) != 0u));
    }

    let displacement = mat2x2f(view.displacement.xy, view.displacement.zw) * shorts(looks.w);
    let position = (placement.xy - view.origin.xy + displacement) + (pose.xy + shorts(moves.z) * 0.1 * clocks.y);
    let scale = placement.zw * factors.xy;
    @if(!upright) let turns = turn_and_strength.x / 65536.0 + pose.z / TURN;
    @if(!upright) let down = direction(turns + pose.w / TURN);
    @if(!upright) let axes = mat2x2f(direction(turns) * scale.x, vec2f(-down.y, down.x) * scale.y);
    @if(upright) let axes = mat2x2f(scale.x, 0.0, 0.0, scale.y);

    let tint = unpack_color(looks.x);
    let share = saturate(factors.w);
    var color = vec4f(mix(vec3f(1.0), tint.rgb, share), select(saturate(tint.a * factors.z), 0.0, is_vacant));
    @if(tinted) {
        color = vec4f(1.0, 1.0, 1.0, color.a);
    }
    let space = Space(view.linear, view.translation.xy, view.color, view.translation.z != 0.0);
    var subject = subject_in(space, shot, position, axes, color, view.translation.w != 0.0);

    let ambient = unpack_color(looks.y);
    subject.ambient = vec4f(ambient.rgb * ambient.a * share * view.color.rgb, 1.0) * color.a * view.color.a;
    @if(tinted) {
        subject.tint = tint.rgb;
        subject.tint_mode = style.z & 255u;
        subject.tint_share = share;
        if subject.tint_mode >= 6u {
            subject.second_tint = ambient.rgb * ambient.a;
            subject.ambient = vec4f(0.0);
        }
        if style.w != NONE {
            subject.corners = listed(style.w + shot.index);
        }
    }
    return subject;
}
