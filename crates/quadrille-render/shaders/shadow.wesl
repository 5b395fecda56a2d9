// Adds to one channel of a light's mask the share of its lamp that a side or a disc hides from each texel.
//
// Seen from a texel, the sides that face it tile the outline of a convex shape. So their shares add up to that shape's,
// and nothing inside it is in its shadow. Lengths are texels.

import package::common::{clip_from_fraction, strip_corner};

struct Shadow {
    // The lamp's place and its radius; then how far it shines.
    lamp: vec4f,
    // The mask's top left in the target, and its size.
    mask: vec4f,
    channel: vec4f,
    // One over the target's side, and the length at which a shadow has faded away.
    rest: vec4f,
}

@group(0) @binding(0) var<uniform> shadow: Shadow;

struct Blocker {
    // A side's two ends, or a disc's centre twice.
    @location(0) ends: vec4f,
    @location(1) radius: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ends: vec4f,
    @location(1) radius: f32,
}

// A quad covers this much more than its shadow, for the soft edge.
const MARGIN = 1.5;
// The cosine of the least angle between a side and the edge of its quad. A sharper corner would need a long margin.
const SHARPEST = 0.99;

// Outward from a clockwise side that runs this way.
fn left_of(along: vec2f) -> vec2f {
    return vec2f(along.y, -along.x);
}

// The way that the outermost ray goes on from one end of a side, as parts along `inward`, which leads to the other end, and
// `outward`.
fn outermost_ray(end: vec2f, inward: vec2f, outward: vec2f) -> vec2f {
    let away = end - shadow.lamp.xy;
    let distance = max(length(away), 1e-6);
    let ray = vec2f(dot(away, inward), dot(away, outward)) / distance;
    let sine = min(shadow.lamp.z / distance, 1.0);
    let widened = ray * sqrt(1.0 - sine * sine) + vec2f(-ray.y, ray.x) * sine;
    // One that would go behind the side runs along it.
    let along = min(select(widened.x, sign(widened.x), widened.y < 0.0), SHARPEST);
    return vec2f(along, sqrt(max(1.0 - along * along, 0.0)));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, blocker: Blocker) -> Varyings {
    var ends = blocker.ends;
    if blocker.radius > 0.0 {
        // A side that touches the front of a disc hides all that the disc does.
        let toward = normalize(shadow.lamp.xy - ends.xy) * blocker.radius;
        ends += vec4f(toward - left_of(toward), toward + left_of(toward));
    }
    let along = normalize(ends.zw - ends.xy);
    let outward = left_of(along);
    let rays = vec4f(outermost_ray(ends.xy, along, outward), outermost_ray(ends.zw, -along, outward));
    // Of half the angle between the two rays.
    let cosine = sqrt(max(0.5 + 0.5 * (rays.y * rays.w - rays.x * rays.z), 1e-6));

    let corner = strip_corner(index);
    let is_second = corner.x > 0.5;
    let end = select(ends.xy, ends.zw, is_second);
    let inward = select(along, -along, is_second);
    let ray = select(rays.xy, rays.zw, is_second);
    let mitre = MARGIN * max(sqrt((1.0 + ray.x) / (1.0 - ray.x)), 1.0);
    let to_rim = max((shadow.lamp.w + 2.0 * shadow.lamp.z) / cosine - distance(end, shadow.lamp.xy) * 0.98, 0.0);
    let extent = min(to_rim, (shadow.rest.y + 2.0 * blocker.radius) / cosine) + mitre + MARGIN / cosine;
    var texel = end - inward * mitre - outward * MARGIN + (inward * ray.x + outward * ray.y) * (extent * corner.y);

    let nearest = min(distance(ends.xy, shadow.lamp.xy), distance(ends.zw, shadow.lamp.xy));
    if cosine < 0.1 || nearest <= shadow.lamp.z {
        texel = corner * shadow.mask.zw;
    }
    return Varyings(clip_from_fraction((texel + shadow.mask.xy) * shadow.rest.x), blocker.ends, blocker.radius);
}

// Where a texel sees a point against the lamp, from -1 at one rim to 1 at the other. `point` is to the side and then towards
// the lamp, which is `reach` away. Even the smallest lamp's shadows fade over a texel.
fn against_lamp(point: vec2f, other: vec2f, reach: f32) -> f32 {
    let beyond = max(point.y - reach, 0.0) / max(point.y - other.y, 1e-6);
    let held = mix(point, other, min(beyond, 1.0));
    return clamp(held.x * reach / max(max(shadow.lamp.z * held.y, 0.5 * (reach - held.y)), 1e-6), -1.0, 1.0);
}

// The share of a disc between its middle and a chord, to within a hundredth.
fn disc_share(chord: f32) -> f32 {
    return chord * (0.6366 - 0.1366 * chord * chord);
}

@fragment
fn fragment(@builtin(position) target_texel: vec4f, @location(0) ends: vec4f, @location(1) radius: f32) -> @location(0) vec4f {
    let texel = target_texel.xy - shadow.mask.xy;
    let to_lamp = select(shadow.lamp.xy - texel, vec2f(1e-3), all(shadow.lamp.xy == texel));
    let reach = length(to_lamp);
    let forward = to_lamp / reach;
    let seen = mat2x2f(forward.y, forward.x, -forward.x, forward.y);
    var first = seen * (ends.xy - texel);
    var second = seen * (ends.zw - texel);

    var outside: f32;
    var depth: f32;
    if radius > 0.0 {
        let squared = max(dot(first, first), 1e-6);
        outside = sqrt(squared) - radius;
        depth = first.y - sqrt(max(radius * radius - first.x * first.x, 0.0));
        let tangent = max(squared - radius * radius, min(radius, 1.0));
        let across = left_of(first) * (radius * sqrt(tangent) / squared);
        second = first * (tangent / squared) + across;
        first = second - across * 2.0;
    } else {
        let along = normalize(second - first);
        outside = -dot(first, left_of(along));
        depth = clamp(outside / max(along.x, 1e-6), min(first.y, second.y), max(first.y, second.y));
    }
    let rims = vec2f(against_lamp(first, second, reach), against_lamp(second, first, reach));
    let covered = select(rims, vec2f(-1.0, 1.0), vec2f(first.y, second.y) <= vec2f(0.0));
    let is_between = max(first.y, second.y) > 0.0 && min(first.y, second.y) < reach;
    let share = select(0.0, max(disc_share(covered.y) - disc_share(covered.x), 0.0), is_between);
    // A little extra makes up for rounding where two shares meet.
    return shadow.channel * (share * saturate(outside + 0.5) * saturate(2.0 - 2.0 * depth / shadow.rest.y) * 1.004);
}
