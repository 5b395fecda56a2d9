import super::colors::cover_of;

// Each row weighs red, green and blue, and ends in its constant. `by_alpha` has the four weights of alpha. Light is
// graded as colour is, and stays light.
fn shade(color: vec4f, point: vec2f, red: vec4f, green: vec4f, blue: vec4f, alpha: vec4f, by_alpha: vec4f) -> vec4f {
    let cover = cover_of(color);
    let straight = color / max(cover, 1e-4);
    let graded = saturate(vec4f(straight.rgb, 1.0) * mat4x4f(red, green, blue, alpha) + by_alpha * cover);
    let is_framed = all(abs(point - 0.5) <= vec2f(0.5));
    return vec4f(graded.rgb, select(1.0, straight.a, cover > 1e-4)) * select(0.0, graded.a, is_framed | (cover > 1e-4));
}
