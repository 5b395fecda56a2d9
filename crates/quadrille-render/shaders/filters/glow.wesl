import super::colors::cover_of;
import super::host::read_other;

// The other picture is this one, blurred. `strengths` are the outer, the inner, and how much of the picture stays.
fn shade(color: vec4f, ink: vec4f, strengths: vec4f) -> vec4f {
    let near = cover_of(read_other());
    let shares = saturate(vec2f(near, 1.0 - near) * strengths.xy);
    let kept = color * strengths.z;
    let inside = ink * (shares.y * color.a) + kept * (1.0 - ink.a * shares.y);
    let outside = ink * (shares.x * (1.0 - color.a));
    return inside + outside;
}
