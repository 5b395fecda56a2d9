// What a filter can call. These bodies are stand-ins for those of `effect.wesl` and `modes.wesl`.
//
// A filter has one of two functions, whose further arguments are its parameters, each a `vec4f`:
//
//     fn shade(color: vec4f, point: vec2f, …) -> vec4f    gives a pixel its new colour
//     fn warp(point: vec2f, …) -> vec2f                   says where a pixel takes its colour from
//
// Colour is premultiplied, and above alpha where light was added. `point` is in fractions of the frame, and a
// `shade` that has no use for it leaves it out.

// The filter's input, this many pixels away.
fn read_source(offset: vec2f) -> vec4f {
    return offset.xyxy;
}

// Its second picture, at this pixel.
fn read_other() -> vec4f {
    return vec4f(0.0);
}

// Its blend mode, on straight colours.
fn blend_mode(base: vec3f, top: vec3f) -> vec3f {
    return base + top;
}
