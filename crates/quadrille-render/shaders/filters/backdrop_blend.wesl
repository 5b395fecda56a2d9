import super::colors::blended;
import super::host::read_other;

// The other picture is the backdrop, which the result is then laid over.
fn shade(color: vec4f) -> vec4f {
    return blended(read_other(), vec4f(min(color.rgb, color.aaa), color.a));
}
