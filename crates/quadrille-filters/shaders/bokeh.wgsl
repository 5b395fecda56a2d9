struct Params {
    focus: vec4f,
    // The full radius, over the blur that shrinking adds.
    gain: f32,
    contrast: f32,
}

var<private> params: Params;

// The blurred picture is too coarse for what is nearly in focus.
fn shade(color: vec4f, point: vec2f) -> vec4f {
    let blurred = mix(color, read_other(), saturate(defocus(point, params.focus) * params.gain));
    let rgb = blurred.rgb + (blurred.rgb - blurred.a * 0.5) * params.contrast;
    return vec4f(min(rgb, vec3f(cover_of(blurred))), blurred.a);
}
