struct Params {
    gaps: vec4f,
    gamma: vec4f,
    offset: vec4f,
    has_gamma: bool,
    is_hsv: bool,
    dither: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    var level = vec4f(straight(color), cover_of(color));
    if params.is_hsv {
        let own = hue_and_range(level.rgb);
        level = vec4f(own.x, 1.0 - own.z / max(own.y, 1e-6), own.y, level.a);
    }
    if params.has_gamma {
        level = pow(max(level, vec4f(1e-9)), params.gamma);
    }
    // Eight-bit colours often lie just halfway between two steps, and must go the same way on every GPU.
    let nudge = 0.5005 + dither_at(point) * params.dither;
    level = floor((level - params.offset) * params.gaps + nudge) / params.gaps + params.offset;
    if params.has_gamma {
        level = pow(max(level, vec4f(1e-9)), 1.0 / params.gamma);
    }
    if params.is_hsv {
        level = vec4f(mix(vec3f(1.0), pure_hue(level.x), saturate(level.y)) * saturate(level.z), level.a);
    }
    return vec4f(saturate(level.rgb), color.a / max(cover_of(color), 1e-4)) * (saturate(level.a) * sign(cover_of(color)));
}
