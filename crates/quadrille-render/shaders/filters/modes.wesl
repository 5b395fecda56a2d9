// The blend modes that are functions of two straight colours. Those of Canvas 2D follow "Compositing and
// Blending Level 1", section 10.

fn normal(base: vec3f, top: vec3f) -> vec3f {
    return top;
}

fn multiply(base: vec3f, top: vec3f) -> vec3f {
    return base * top;
}

fn screen(base: vec3f, top: vec3f) -> vec3f {
    return base + top - base * top;
}

fn by_half(top: vec3f, dark: vec3f, light: vec3f) -> vec3f {
    return select(light, dark, top <= vec3f(0.5));
}

fn hard_light(base: vec3f, top: vec3f) -> vec3f {
    return by_half(top, base * top * 2.0, screen(base, top * 2.0 - 1.0));
}

fn overlay(base: vec3f, top: vec3f) -> vec3f {
    return hard_light(top, base);
}

fn darken(base: vec3f, top: vec3f) -> vec3f {
    return min(base, top);
}

fn lighten(base: vec3f, top: vec3f) -> vec3f {
    return max(base, top);
}

// Less than half a step of eight bits counts as nothing, so that rounding cannot turn 0/0 into 1.
fn ratio(part: vec3f, whole: vec3f) -> vec3f {
    return select(saturate(part / max(whole, vec3f(1e-4))), vec3f(0.0), part < vec3f(1e-3));
}

fn color_dodge(base: vec3f, top: vec3f) -> vec3f {
    return ratio(base, 1.0 - top);
}

fn color_burn(base: vec3f, top: vec3f) -> vec3f {
    return 1.0 - ratio(1.0 - base, top);
}

fn soft_light(base: vec3f, top: vec3f) -> vec3f {
    let lifted = select(sqrt(base), ((16.0 * base - 12.0) * base + 4.0) * base, base <= vec3f(0.25));
    return base + (top * 2.0 - 1.0) * by_half(top, base * (1.0 - base), lifted - base);
}

fn difference(base: vec3f, top: vec3f) -> vec3f {
    return abs(base - top);
}

fn exclusion(base: vec3f, top: vec3f) -> vec3f {
    return base + top - 2.0 * base * top;
}

fn luma(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.3, 0.59, 0.11));
}

fn extremes(rgb: vec3f) -> vec2f {
    return vec2f(min(rgb.r, min(rgb.g, rgb.b)), max(rgb.r, max(rgb.g, rgb.b)));
}

// What would leave the range is drawn towards grey.
fn with_luma(rgb: vec3f, level: f32) -> vec3f {
    let chroma = rgb - luma(rgb);
    let room = vec2f(level, 1.0 - level) / max(abs(extremes(chroma)), vec2f(1e-5));
    return level + chroma * min(1.0, min(room.x, room.y));
}

fn with_saturation_of(rgb: vec3f, model: vec3f) -> vec3f {
    let own = extremes(rgb);
    let wanted = extremes(model);
    return ratio(rgb - own.x, vec3f(own.y - own.x)) * (wanted.y - wanted.x);
}

fn hue(base: vec3f, top: vec3f) -> vec3f {
    return with_luma(with_saturation_of(top, base), luma(base));
}

fn saturation(base: vec3f, top: vec3f) -> vec3f {
    return with_luma(with_saturation_of(base, top), luma(base));
}

fn color(base: vec3f, top: vec3f) -> vec3f {
    return with_luma(top, luma(base));
}

fn luminosity(base: vec3f, top: vec3f) -> vec3f {
    return with_luma(base, luma(top));
}

fn divide(base: vec3f, top: vec3f) -> vec3f {
    return select(ratio(base, top), vec3f(1.0), top < vec3f(1e-3));
}

fn subtract(base: vec3f, top: vec3f) -> vec3f {
    return saturate(base - top);
}

fn negation(base: vec3f, top: vec3f) -> vec3f {
    return 1.0 - abs(1.0 - base - top);
}

fn linear_burn(base: vec3f, top: vec3f) -> vec3f {
    return saturate(base + top - 1.0);
}

fn linear_dodge(base: vec3f, top: vec3f) -> vec3f {
    return saturate(base + top);
}

fn linear_light(base: vec3f, top: vec3f) -> vec3f {
    return saturate(base + top * 2.0 - 1.0);
}

fn vivid_light(base: vec3f, top: vec3f) -> vec3f {
    return by_half(top, color_burn(base, top * 2.0), color_dodge(base, top * 2.0 - 1.0));
}

fn pin_light(base: vec3f, top: vec3f) -> vec3f {
    return by_half(top, min(base, top * 2.0), max(base, top * 2.0 - 1.0));
}

fn hard_mix(base: vec3f, top: vec3f) -> vec3f {
    return step(vec3f(0.999), base + top);
}
