import super::colors::cover_of;

// `color_matrix`, for a matrix that neither reads nor changes alpha.
fn shade(color: vec4f, red: vec4f, green: vec4f, blue: vec4f, unread: vec4f, unchanged: vec4f) -> vec4f {
    let covered = vec4f(color.rgb, cover_of(color));
    let graded = vec3f(dot(covered, red), dot(covered, green), dot(covered, blue));
    return vec4f(clamp(graded, vec3f(0.0), covered.aaa), color.a);
}
