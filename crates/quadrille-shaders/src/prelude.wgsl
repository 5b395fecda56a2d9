// What a filter's shader can call. It has one or both of
//
//     fn warp(point: vec2f) -> vec2f                   where a pixel takes its colour from
//     fn shade(color: vec4f, point: vec2f) -> vec4f    the pixel's new colour
//
// and may have parameters, as `var<private> params: Params`. Colour is premultiplied, and above alpha where light was
// added. A point is in fractions of the frame. The frame's numbers reach a shader only if it uses them.

var<private> frame_point: vec2f;
var<private> frame_size: vec2f;
var<private> frame_sides: mat2x2f;
var<private> frame_corner: vec2f;
var<private> frame_axes: mat2x2f;
var<private> frame_prior_texel: f32;
var<private> frame_time: f32;

// The frame's width and height, in units.
fn size() -> vec2f {
    return frame_size;
}

// The scene's clock.
fn time() -> f32 {
    return frame_time;
}

// Where a point lies in pixels, from the corner of the pixel that holds the frame's corner.
fn pixel_at(point: vec2f) -> vec2f {
    return frame_sides * point + frame_corner;
}

// The input at any point.
fn read(point: vec2f) -> vec4f {
    return read_source(frame_sides * (point - frame_point));
}

// The input this many units from here.
fn read_near(offset: vec2f) -> vec4f {
    return read_source(frame_axes * offset);
}

// A texture among the parameters. Its height is negative if its texels have hard edges.
struct Picture {
    origin: vec2f,
    size: vec2f,
}

fn texels_of(picture: Picture) -> vec2f {
    return abs(picture.size);
}

// A texture at a place from 0 to 1, beyond which its outermost texels go on for ever.
fn sample_or(picture: Picture, place: vec2f, if_missing: vec4f) -> vec4f {
    let exact = place * texels_of(picture);
    let texel = select(exact - 0.5, floor(exact), picture.size.y < 0.0);
    let color = look_up(picture.origin + max(min(texel, texels_of(picture) - 1.0), vec2f(0.0)));
    return select(if_missing, color, picture.size.x > 0.0);
}

fn sample(picture: Picture, place: vec2f) -> vec4f {
    return sample_or(picture, place, vec4f(0.0));
}

// The result of the stage before, this many pixels from here. `read_other()` is the same, here.
fn read_prior(offset: vec2f) -> vec4f {
    let texels = other_texels();
    return look_up(clamp(texels.xy + offset / frame_prior_texel, vec2f(0.0), texels.zw));
}

// The same, unfiltered.
fn read_prior_texel(offset: vec2f) -> vec4f {
    let texels = other_texels();
    return look_up(floor(clamp(texels.xy + offset / frame_prior_texel, vec2f(0.0), texels.zw) + 0.5));
}

// A texture holds eight bits, so a filter that is joined to the one before it must see no more than that.
fn as_stored(color: vec4f) -> vec4f {
    return round(saturate(color) * 255.0) * (1.0 / 255.0);
}

// These are stand-ins for those of the shader that filters are joined into.

// The input this many pixels from here.
fn read_source(offset: vec2f) -> vec4f {
    return offset.xyxy;
}

fn read_other() -> vec4f {
    return vec4f(0.0);
}

fn look_up(texel: vec2f) -> vec4f {
    return texel.xyxy;
}

fn other_texels() -> vec4f {
    return vec4f(0.0);
}
