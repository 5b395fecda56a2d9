// Reads a frame or one of its smaller levels, and nothing that lies beside it.

@if(lit) import package::maps::Spot;
import package::quad::{bilinear, levels, source, view};

fn read(texel: vec2f, layer: f32, in_levels: bool) -> vec4f {
    @if(minified) if in_levels {
        return textureSampleLevel(levels, bilinear, texel * view.extra.xy, i32(layer), 0.0);
    }
    return textureSampleLevel(source, bilinear, texel * view.inverse_sizes.zw, i32(layer), 0.0);
}

fn wrapped(texel: vec2f, limits: vec4f, period: vec2f) -> vec2f {
    return texel - round((texel - (limits.xy + limits.zw) * 0.5) / max(period, vec2f(1e-3))) * period;
}

// Where `filtered` makes its first read, which is the only one that maps get.
@if(lit) fn spot_of(texel: vec2f, limits: vec4f, frame: vec3f, in_levels: bool, period: vec2f) -> Spot {
    @if(!tiled) let place = texel;
    @if(tiled) let place = wrapped(texel, limits, period);
    let held = frame.xy + min(max(place, limits.xy), limits.zw);
    return Spot(held * select(view.inverse_sizes.zw, view.extra.xy, in_levels), i32(frame.z), in_levels);
}

// Filters within `limits`, never past them. On an axis that repeats, the last texel blends into
// the first, which hardware cannot do for part of a texture.
fn filtered(texel: vec2f, limits: vec4f, frame: vec3f, in_levels: bool, period: vec2f) -> vec4f {
    @if(!tiled) let place = texel;
    @if(tiled) let place = wrapped(texel, limits, period);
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
