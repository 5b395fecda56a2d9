// `ring` is the centre, the inner radius, and one over the way from there to the outer. At full strength, colour
// is multiplied by `gain` and raised by `lift`.
fn shade(color: vec4f, point: vec2f, ring: vec4f, gain: vec4f, lift: vec4f) -> vec4f {
    let share = smoothstep(0.0, 1.0, (distance(point, ring.xy) - ring.z) * ring.w);
    let full = min(color.rgb * gain.rgb + lift.rgb * color.a, max(color.rgb, color.aaa));
    return vec4f(mix(color.rgb, full, share * gain.a), color.a);
}
