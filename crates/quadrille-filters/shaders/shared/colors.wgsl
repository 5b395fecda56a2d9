// Added light has no alpha, but counts as being there.
fn cover_of(color: vec4f) -> f32 {
    return max(max(color.r, color.g), max(color.b, color.a));
}

fn straight(color: vec4f) -> vec3f {
    return color.rgb / max(cover_of(color), 1e-4);
}

// `color`, with other straight red, green and blue. Light stays light.
fn repainted(color: vec4f, rgb: vec3f) -> vec4f {
    return vec4f(saturate(rgb) * cover_of(color), color.a);
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn luma(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.2125, 0.7154, 0.0721));
}

// The hue in turns, the greatest channel and the least.
fn hue_and_range(rgb: vec3f) -> vec3f {
    let most = max(max(rgb.r, rgb.g), rgb.b);
    let least = min(min(rgb.r, rgb.g), rgb.b);
    let sixths = (rgb.gbr - rgb.brg) / max(most - least, 1e-6) + vec3f(0.0, 2.0, 4.0);
    let hue = select(select(sixths.b, sixths.g, rgb.g == most), sixths.r, rgb.r == most);
    return vec3f(fract(hue / 6.0), most, least);
}

// The fullest colour of a hue.
fn pure_hue(turns: f32) -> vec3f {
    return saturate(abs(fract(turns + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
}

// A panorama's colour is divided by its alpha, and so can be above one.
fn unpack_panorama(texel: vec4f) -> vec3f {
    return texel.rgb / max(texel.a, 1.0 / 255.0);
}

fn radiance_of(texel: vec4f) -> vec3f {
    return pow(max(unpack_panorama(texel), vec3f(1e-6)), vec3f(2.2));
}

fn pack_radiance(radiance: vec3f) -> vec4f {
    let rgb = pow(max(radiance, vec3f(1e-12)), vec3f(1.0 / 2.2));
    return vec4f(rgb, 1.0) * (max(floor(255.0 / cover_of(vec4f(rgb, 1.0))), 1.0) / 255.0);
}

// From straight colour and cover that were worked out from `color`. What was clear is painted only within the frame.
fn restored(color: vec4f, result: vec4f, point: vec2f) -> vec4f {
    let cover = cover_of(color);
    return select(vec4f(result.rgb, 1.0) * framed(point), vec4f(result.rgb, color.a / max(cover, 1e-4)), cover > 0.0) * result.a;
}

// One channel from each of three pixels.
fn recombined(red: vec4f, green: vec4f, blue: vec4f) -> vec4f {
    return vec4f(red.r, green.g, blue.b, max(max(red.a, green.a), blue.a));
}
