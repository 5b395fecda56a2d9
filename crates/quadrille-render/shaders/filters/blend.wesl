import super::colors::blended;
import super::host::read_other;

// `factors` weigh the top by `x + y * base.a`, and the base by `z + w * top.a`. `amount` is followed by how much
// of the top's alpha is kept.
fn shade(color: vec4f, ink: vec4f, factors: vec4f, amount: vec4f) -> vec4f {
    let top = blended(color, read_other() * ink) * vec4f(1.0, 1.0, 1.0, amount.y);
    let result = top * (factors.x + factors.y * color.a) + color * (factors.z + factors.w * top.a);
    return saturate(mix(color, result, amount.x));
}
