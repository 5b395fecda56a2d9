// An image's normal, specular and emissive maps. Those that it has lie in the layers after its own, at the same place, and
// so do their smaller levels.

import package::features::{EMISSIVE_MAPS, NORMAL_MAPS, SPECULAR_MAPS, needs};
import package::quad::{bilinear, levels, source};

// The low bits of `Frame.maps` are those of the features. Its gloss is above this one.
const GREEN_DOWN = 8u;
const GLOSS = 16u;

// What lights meet at a pixel. The normal's x and y are the world's, and the colours are premultiplied.
struct Surface {
    normal: vec3f,
    specular: vec4f,
    shininess: f32,
    emissive: vec4f,
}

const LEVEL_GROUND = Surface(vec3f(0.0, 0.0, 1.0), vec4f(0.0), 1.0, vec4f(0.0));

// Where a pixel's colour lies.
struct Spot {
    uv: vec2f,
    layer: i32,
    in_levels: bool,
}

// How art lies, given where its axes go: the nearest plain turn, and -1 if it is mirrored first. Then its maps.
fn bearing_of(axes: mat2x2f, maps: u32) -> vec4f {
    let mirror = select(1.0, -1.0, determinant(axes) < 0.0);
    let turn = axes[0] + vec2f(axes[1].y, -axes[1].x) * mirror;
    return vec4f(turn / max(length(turn), 1e-18), mirror, f32(maps) + 0.5);
}

// A multiple of the inverse, which is all that a bearing needs.
fn undone(map: mat2x2f) -> mat2x2f {
    return mat2x2f(map[1].y, -map[0].y, -map[1].x, map[0].x) * sign(determinant(map));
}

// Undoes the quarter turn that a packer gave a frame. Its normals were left as they were.
fn upright_axes(stored: mat2x2f, is_turned: bool) -> mat2x2f {
    return mat2x2f(select(stored[0], stored[1], is_turned), select(stored[1], -stored[0], is_turned));
}

// The texel of one of the maps, or zero if there is none.
fn map_at(spot: Spot, maps: u32, which: u32) -> vec4f {
    if !needs(which) || (maps & which) == 0u {
        return vec4f(0.0);
    }
    let before = maps & (which - 1u);
    let layer = spot.layer + 1 + i32((before & 1u) + (before >> 1u));
    @if(minified) if spot.in_levels {
        return textureSampleLevel(levels, bilinear, spot.uv, layer, 0.0);
    }
    return textureSampleLevel(source, bilinear, spot.uv, layer, 0.0);
}

fn surface_at(spot: Spot, bearing: vec4f) -> Surface {
    let maps = u32(bearing.w);
    var surface = LEVEL_GROUND;
    if needs(NORMAL_MAPS) {
        // The texel is premultiplied, and what is nearly clear counts as flat.
        let texel = map_at(spot, maps, NORMAL_MAPS);
        let stored = texel.xyz * 2.0 - texel.w;
        let down = stored.y * select(-bearing.z, bearing.z, (maps & GREEN_DOWN) != 0u);
        let turned = bearing.xy * stored.x + vec2f(-bearing.y, bearing.x) * down;
        surface.normal = normalize(vec3f(turned, stored.z + (1.001 - texel.w) / 64.0));
    }
    surface.specular = map_at(spot, maps, SPECULAR_MAPS);
    surface.shininess = exp2(f32(maps / GLOSS) / 3.0);
    surface.emissive = map_at(spot, maps, EMISSIVE_MAPS);
    return surface;
}

// As much of a map's colour as lies on art of this alpha. A map that was cut out with the art does not fade twice.
fn within_art(map: vec4f, alpha: f32) -> vec3f {
    return map.rgb * (alpha / max(max(map.a, alpha), 1e-4));
}

// What a tile leaves in one map of its layer's picture. The features have that map's bit alone.
fn painted_map(spot: Spot, bearing: vec4f, alpha: f32, tint: vec4f) -> vec4f {
    let surface = surface_at(spot, bearing);
    if needs(NORMAL_MAPS) {
        return vec4f(surface.normal * 0.5 + 0.5, 1.0) * (alpha * tint.a);
    }
    return vec4f(within_art(surface.specular + surface.emissive, alpha), alpha) * tint;
}
