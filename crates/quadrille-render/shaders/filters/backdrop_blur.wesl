import super::host::read_other;

// The other picture is the backdrop, blurred.
fn shade(color: vec4f, gain: vec4f) -> vec4f {
    return color + read_other() * (saturate(color.a * gain.x) * (1.0 - color.a));
}
