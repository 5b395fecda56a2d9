import super::colors::cover_of;

// The arguments are the matrix's columns. Light is graded as colour is, and stays light.
fn shade(color: vec4f, point: vec2f, red: vec4f, green: vec4f, blue: vec4f, alpha: vec4f, constant: vec4f) -> vec4f {
    let cover = cover_of(color);
    let straight = color / max(cover, 1e-4);
    let graded = saturate(red * straight.r + green * straight.g + blue * straight.b + alpha * cover + constant);
    let is_framed = all(abs(point - 0.5) <= vec2f(0.5));
    return vec4f(graded.rgb, select(1.0, straight.a, cover > 1e-4)) * select(0.0, graded.a, is_framed | (cover > 1e-4));
}
