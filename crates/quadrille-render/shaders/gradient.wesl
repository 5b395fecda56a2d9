// Gradients, as `shapes/paints.rs` records them. Stops are searched for, so a hard step is sharp at any size.

import package::common::unpack_color;
import package::quad::detail_at;

// The kinds of paint.
const LINEAR = 1u;
const RADIAL = 2u;
const CONIC = 3u;
const TEXTURE = 4u;

const REPEAT = 1u;
const REFLECT = 2u;

// The place in the gradient, its first span's entry and its last's; then its circle, and its kind and spread.
struct Gradient {
    place: vec4f,
    form: vec4f,
}

fn gradient_at(entry: u32, fraction: vec2f) -> Gradient {
    let head = detail_at(entry);
    let linear = bitcast<vec4f>(detail_at(entry + 2u));
    let place = mat2x2f(linear.xy, linear.zw) * fraction + bitcast<vec4f>(detail_at(entry + 3u)).xy;
    return Gradient(
        vec4f(place, f32(entry) + 4.5, f32(entry + head.w) - 0.5),
        vec4f(bitcast<vec4f>(detail_at(entry + 1u)).xyz, f32(head.x) + 0.5),
    );
}

// The greatest offset whose circle passes through a place, and 1 if there is one.
fn radial_offset(place: vec2f, circle: vec3f) -> vec2f {
    let a = circle.x * circle.x - circle.z * circle.z;
    let b = place.x * circle.x + circle.y * circle.z;
    let c = dot(place, place) - circle.y * circle.y;
    let discriminant = b * b - a * c;
    var offsets = vec2f(c / select(2.0 * b, 1e-12, b == 0.0));
    if abs(a) > 1e-5 {
        offsets = b / a + vec2f(1.0, -1.0) * sqrt(max(discriminant, 0.0)) / abs(a);
    }
    let is_real = circle.y + offsets * circle.z >= vec2f(-1e-5);
    return vec2f(select(offsets.y, offsets.x, is_real.x), f32(any(is_real) && (discriminant >= 0.0 || a < 0.0)));
}

// Premultiplied. It is white for a shape that has no gradient.
fn gradient_color(place: vec4f, form: vec4f) -> vec4f {
    let kind = u32(form.w) & 7u;
    let spread = u32(form.w) / 8u;
    if kind == 0u {
        return vec4f(1.0);
    }
    var found = vec2f(place.x, 1.0);
    if kind == RADIAL {
        found = radial_offset(place.xy, form.xyz);
    } else if kind == CONIC {
        found.x = fract(atan2(place.y, place.x + 1e-20) / 6.283185307);
    }
    let folded = 1.0 - abs(fract(found.x * 0.5) * 2.0 - 1.0);
    let offset = select(select(found.x, fract(found.x), spread == REPEAT), folded, spread == REFLECT);
    var low = u32(place.z);
    var high = u32(place.w);
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if bitcast<f32>(detail_at(middle).x) <= offset {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    let span = detail_at(low);
    let ends = bitcast<vec2f>(span.xy);
    let color = mix(unpack_color(span.z), unpack_color(span.w), saturate((offset - ends.x) / max(ends.y - ends.x, 1e-9)));
    return vec4f(color.rgb, 1.0) * (color.a * found.y);
}
