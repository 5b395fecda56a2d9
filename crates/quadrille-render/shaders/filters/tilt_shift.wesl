import super::host::read_other;

// The other picture grows more blurred away from the band, and was never drawn within it.
fn shade(color: vec4f, point: vec2f, band: vec4f) -> vec4f {
    let share = abs(dot(point, band.xy) + band.z) - band.w;
    if share > 0.0 {
        return mix(color, read_other(), smoothstep(0.0, 1.0, share));
    }
    return color;
}
