// A drop of water on the glass, which magnifies what is behind it.
var<uniform> center: vec2f;
var<uniform> radius: f32;

fn rise(point: vec2f) -> f32 {
    return length((point - center) * size()) / radius;
}

fn warp(point: vec2f) -> vec2f {
    return mix(center, point, select(1.0, 0.45 + 0.55 * pow(rise(point), 4.0), rise(point) < 1.0));
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let rim = smoothstep(0.85, 1.0, rise(point)) * saturate((1.0 - rise(point)) * radius);
    return mix(color, vec4f(1.0), rim * 0.4);
}
