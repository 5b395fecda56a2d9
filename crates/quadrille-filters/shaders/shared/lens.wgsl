// A lens averages light, and highlights hold more of that than a picture shows. `glare` is from 0 to just under 1.
fn exposed(color: vec4f, glare: f32) -> vec4f {
    return vec4f(color.rgb / (1.0 - color.rgb * glare), color.a);
}

fn developed(light: vec4f, glare: f32) -> vec4f {
    return vec4f(light.rgb / (1.0 + light.rgb * glare), light.a);
}

// The share of its full radius that a blur has. `tilt` is the place in focus, and how fast blur grows from there.
fn defocus(point: vec2f, tilt: vec4f) -> f32 {
    return select(min(length((point - tilt.xy) * tilt.zw), 1.0), 1.0, all(tilt.zw == vec2f(0.0)));
}
