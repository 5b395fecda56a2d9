// `TintMode`, in its order of declaration. Colours are straight, not premultiplied.

fn hard_light(base: vec3f, light: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - base) * (1.0 - light), 2.0 * base * light, light < vec3f(0.5));
}

fn apply_tint(mode: i32, color: vec3f, tint: vec3f, second: vec3f) -> vec3f {
    switch mode {
        case 1: { return tint; }
        case 2: { return color + tint; }
        case 3: { return color + tint - color * tint; }
        case 4: { return hard_light(tint, color); }
        case 5: { return hard_light(color, tint); }
        case 6: { return mix(second, tint, color); }
        case 7: { return color * tint + second; }
        default: { return color * tint; }
    }
}
