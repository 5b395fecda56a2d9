// Grass that leans in the wind, and catches the light at its tips.
struct Wind {
    strength: f32,
    light: vec3f,
}

var<uniform> wind: Wind;

fn vertex(point: vec2f) -> vec2f {
    return vec2f((1.0 - point.y) * wind.strength * (0.5 + 0.5 * sin(6.2832 * cycle(3.0))), 0.0);
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    return vec4f(mix(color.rgb, wind.light * color.a, pow(1.0 - point.y, 2.0)), color.a);
}
