// Reads a frame or one of its smaller levels, and nothing that lies beside it.

import package::quad::{bilinear, levels, source, view};

fn read(texel: vec2f, layer: f32, in_levels: bool) -> vec4f {
    @if(minified) if in_levels {
        return textureSampleLevel(levels, bilinear, texel * view.extra.xy, i32(layer), 0.0);
    }
    return textureSampleLevel(source, bilinear, texel * view.inverse_sizes.zw, i32(layer), 0.0);
}

// Filters within `limits`, never past them. On an axis that repeats, the last texel blends into
// the first, which hardware cannot do for part of a texture.
fn filtered(texel: vec2f, limits: vec4f, frame: vec3f, in_levels: bool, period: vec2f) -> vec4f {
    var place = texel;
    @if(tiled) {
        place -= round((place - (limits.xy + limits.zw) * 0.5) / max(period, vec2f(1e-3))) * period;
    }
    let held = min(max(place, limits.xy), limits.zw);
    var color = read(frame.xy + held, frame.z, in_levels);
    @if(tiled) {
        let beyond = select(vec2f(0.0), place - held, period > vec2f(0.0));
        if any(beyond != vec2f(0.0)) {
            let far = frame.xy + select(limits.zw, limits.xy, beyond > vec2f(0.0));
            let near = frame.xy + held;
            let across = read(vec2f(far.x, near.y), frame.z, in_levels);
            let below = read(vec2f(near.x, far.y), frame.z, in_levels);
            let opposite = read(far, frame.z, in_levels);
            // Where the frame was trimmed, clear texels lie between the last and the first.
            let gap = max(period - (limits.zw - limits.xy), vec2f(1.0));
            let own = saturate(1.0 - abs(beyond));
            let other = saturate(1.0 - gap + abs(beyond));
            color = (color * own.x + across * other.x) * own.y + (below * own.x + opposite * other.x) * other.y;
        }
    }
    return color;
}
