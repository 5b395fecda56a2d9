// Makes a smaller level of a frame. Each texel is the exact area average of those it covers, so
// odd sizes neither shift the picture nor read outside the frame.

import package::common::{clip_from_fraction, strip_corner, unpack_pair};

struct Shrink {
    target_size: vec4f,
}

@group(0) @binding(0) var<uniform> shrink: Shrink;
@group(1) @binding(0) var source: texture_2d_array<f32>;

// Origin and size, each packed as a pair, then the layer.
struct Job {
    @location(0) larger: vec4u,
    @location(1) smaller: vec4u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The texel being written, and how many source texels it spans.
    @location(0) texel: vec4f,
    @location(1) larger: vec3f,
    @location(2) larger_size: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, job: Job) -> Varyings {
    let size = unpack_pair(job.smaller.y);
    let larger_size = unpack_pair(job.larger.y);
    let texel = strip_corner(index) * size;
    return Varyings(
        clip_from_fraction((unpack_pair(job.smaller.x) + texel) / shrink.target_size.xy),
        vec4f(texel, larger_size / size),
        vec3f(unpack_pair(job.larger.x), f32(job.larger.z)),
        larger_size,
    );
}

@fragment
fn fragment(
    @location(0) texel: vec4f,
    @location(1) larger: vec3f,
    @location(2) larger_size: vec2f,
) -> @location(0) vec4f {
    let origin = vec3i(larger + 0.5);
    let low = floor(texel.xy) * texel.zw;
    let high = min(low + texel.zw, round(larger_size));
    var sum = vec4f(0.0);
    for (var y = floor(low.y); y < high.y; y += 1.0) {
        let height = min(y + 1.0, high.y) - max(y, low.y);
        for (var x = floor(low.x); x < high.x; x += 1.0) {
            let width = min(x + 1.0, high.x) - max(x, low.x);
            sum += width * height * textureLoad(source, origin.xy + vec2i(vec2f(x, y)), origin.z, 0);
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}
