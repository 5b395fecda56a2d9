// Adds up the lights of a pixel's bin. `lighting/bins.rs` writes the table, and tabulates its entries.
//
// Lights are measured in *steps*, along the world's axes, in which 16 bits reach well past the view.

import package::common::{table_place, unpack_color};
import package::features::{BEAMS, CONES, SELF_SHADOWS, SHADOWS, SPECULAR_MAPS, needs};
import package::maps::{Surface, within_art};
import package::quad::bilinear;

@group(1) @binding(9) var lights: texture_2d<u32>;
@group(1) @binding(10) var shadows: texture_2d_array<f32>;

struct Lighting {
    // From pixels to steps: a matrix, and then a translation. After that, the last bin's column and row.
    linear: vec4f,
    translation: vec4f,
    // From pixels to bins: a translation and a scale. Then the steps in a pixel.
    grid: vec4f,
    ambient: vec4f,
}

// The table begins with a copy of that, and the bins' heads follow.
const FIRST_HEAD = 4u;
// The bit of a space's last word that says that it is lit. Its layers are in the upper half, and between lie seven bits each
// for its self-shadow's threshold and penumbra.
const IS_LIT = 2u;
const SELF_SHADOW_STEPS = 120.0;

fn light_entry(entry: u32) -> vec4u {
    return textureLoad(lights, table_place(entry), 0);
}

fn floats_at(entry: u32) -> vec4f {
    return bitcast<vec4f>(light_entry(entry));
}

// For a shader whose uniforms have no room.
fn stored_lighting() -> Lighting {
    return Lighting(floats_at(0u), floats_at(1u), floats_at(2u), floats_at(3u));
}

fn steps_from_pixels(lighting: Lighting) -> mat2x2f {
    return mat2x2f(lighting.linear.xy, lighting.linear.zw);
}

// What a vertex hands on: its pixel; its layers, which are negative if it is not lit; and its self-shadow.
fn exposed_at(pixel: vec2f, exposure: u32) -> vec4f {
    let layers = select(-1.0, f32(exposure >> 16u) + 0.5, (exposure & IS_LIT) != 0u);
    return vec4f(pixel, layers, f32((exposure >> 2u) & 16383u) + 0.5);
}

struct Received {
    diffuse: vec3f,
    specular: vec3f,
}

// `hollow` is how square-on light must be to begin to reach the texel, and then how soon all of it does.
fn received_from(color: vec3f, toward: vec3f, surface: Surface, hollow: vec2f) -> Received {
    let facing = max(dot(surface.normal, toward), 0.0);
    var reaching = color;
    if needs(SELF_SHADOWS) {
        reaching *= smoothstep(0.0, 1.0, (facing - hollow.x) * hollow.y);
    }
    var highlight = 0.0;
    if needs(SPECULAR_MAPS) {
        let halfway = normalize(toward + vec3f(0.0, 0.0, 1.0));
        highlight = pow(max(dot(surface.normal, halfway), 1e-6), surface.shininess) * saturate(facing * 8.0);
    }
    return Received(reaching * facing, reaching * highlight);
}

// The share of a cone's light that goes `away`. Even a hard edge fades over a pixel.
fn within_cone(away: vec2f, cone: vec4f, pixel_steps: f32) -> f32 {
    let closeness = inverseSqrt(max(dot(away, away), 1e-6));
    let bearing = away * closeness;
    let pixel = abs(bearing.x * cone.y - bearing.y * cone.x) * closeness * pixel_steps * 1.5;
    return smoothstep(0.0, 1.0, (dot(bearing, cone.xy) - cone.z) / max(cone.w, pixel) + 0.5);
}

// `color` is premultiplied, and `texel` is what it was made from. `gain` is what that was multiplied by.
fn lighten(color: vec4f, texel: vec4f, gain: vec3f, surface: Surface, exposed: vec4f, lighting: Lighting) -> vec4f {
    if exposed.z < 0.0 {
        return color;
    }
    let layers = u32(exposed.z);
    let here = vec3f(steps_from_pixels(lighting) * exposed.xy + lighting.translation.xy, 0.0);
    let bin = floor(clamp(exposed.xy * lighting.grid.z + lighting.grid.xy, vec2f(0.0), lighting.translation.zw));
    let head = light_entry(FIRST_HEAD + u32(i32(bin.y * (lighting.translation.z + 1.0) + bin.x)));

    let self_shadow = vec2f((vec2u(u32(exposed.w)) >> vec2u(0u, 7u)) & vec2u(127u)) / SELF_SHADOW_STEPS;
    let brightness = dot(texel.rgb, vec3f(1.0 / 3.0)) / max(texel.a, 1e-4);
    let depth = select(-1.0, 1.0 - brightness / max(self_shadow.x, 1e-4), self_shadow.x > 0.0);
    let hollow = vec2f(depth, 1.0 / max(self_shadow.y, 1e-4));

    var sum = Received(lighting.ambient.rgb, vec3f(0.0));
    for (var entry = head.x; entry < head.y; entry++) {
        let words = light_entry(entry);
        let low = vec4f(vec4i(words & vec4u(65535u)));
        let high = vec4f(vec4i(words >> vec4u(16u)));
        let to_light = low.xyz - here;
        let squared = dot(to_light, to_light) + 1e-3;
        let strength = select(0.0, max(1.0 - squared / (high.w * high.w), 0.0), (words.w & layers) != 0u);
        let share = received_from(high.rgb * (strength / 4096.0), to_light * inverseSqrt(squared), surface, hollow);
        sum = Received(sum.diffuse + share.diffuse, sum.specular + share.specular);
    }
    if needs(BEAMS) {
        for (var entry = head.y; entry < head.z; entry++) {
            let words = light_entry(entry);
            let lamp = bitcast<vec3f>(words.xyz);
            let look = floats_at(words.w);
            let to_light = vec3f(lamp.xy, look.w) - here;
            let squared = dot(to_light, to_light) + 1e-3;
            var strength = 1.0 - squared * lamp.z;
            let mask = light_entry(words.w + 2u);
            if strength > 0.0 && (mask.w & layers) != 0u {
                if needs(CONES) {
                    strength *= within_cone(-to_light.xy, floats_at(words.w + 1u), lighting.grid.w);
                }
                if needs(SHADOWS) {
                    let map = bitcast<vec3f>(mask.xyz);
                    let shadow = textureSampleLevel(shadows, bilinear, here.xy * map.z + map.xy, 0, 0.0);
                    strength *= 1.0 - dot(shadow, select(vec4f(0.0), vec4f(1.0), vec4u(mask.w >> 16u) == vec4u(1u, 2u, 3u, 4u)));
                }
                let share = received_from(look.rgb * strength, to_light * inverseSqrt(squared), surface, hollow);
                sum = Received(sum.diffuse + share.diffuse, sum.specular + share.specular);
            }
        }
    }

    let given_off = within_art(surface.specular, texel.a) * max(sum.specular, vec3f(0.0)) + within_art(surface.emissive, texel.a);
    let lit = color.rgb * max(sum.diffuse, vec3f(0.0)) + given_off * gain;
    // More colour than alpha would be added to what lies behind, which only added light may be.
    return vec4f(select(lit, min(lit, max(color.rgb, vec3f(color.a))), color.a > 0.0), color.a);
}
