import super::host::blend_mode;

// Added light has no alpha, but counts as being there.
fn cover_of(color: vec4f) -> f32 {
    return max(max(color.r, color.g), max(color.b, color.a));
}

// Changes `top` so that laying it over `base` blends the two.
fn blended(base: vec4f, top: vec4f) -> vec4f {
    let mixed = blend_mode(saturate(base.rgb / max(base.a, 1e-4)), top.rgb / max(top.a, 1e-4));
    return vec4f(mix(top.rgb, mixed * top.a, base.a), top.a);
}
