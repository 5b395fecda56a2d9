struct Params {
    ink: vec3f,
    phase: f32,
    // The share of each of four octaves.
    weights: vec4f,
    center: vec2f,
    // A point times these measures across parallel rays and along them.
    across: vec2f,
    along: vec2f,
    rays: f32,
    fade: f32,
    parallel: bool,
    seed: f32,
}

var<private> params: Params;

// Each ray swells and fades once in a phase, at a time of its own.
fn brightness(ray: vec4f, counts: vec4f) -> vec4f {
    let own = select(ray - floor((ray + 0.5) / counts) * counts, ray, params.parallel);
    return abs(fract(chances(own * 4.0 + vec4f(0.0, 1.0, 2.0, 3.0), params.seed) + params.phase) * 2.0 - 1.0);
}

fn shade(color: vec4f, point: vec2f) -> vec4f {
    var place = vec2f(dot(point - 0.5, params.across), dot(point - 0.5, params.along) + 0.5);
    if !params.parallel {
        let way = (point - params.center) * size();
        place = vec2f(atan2(way.y, way.x + 1e-9) / TAU, length(way) / length(size()));
    }
    let counts = params.rays * vec4f(1.0, 2.0, 4.0, 8.0);
    let ray = floor(place.x * counts);
    let share = smoothstep(vec4f(0.0), vec4f(1.0), place.x * counts - ray);
    let light = dot(mix(brightness(ray, counts), brightness(ray + 1.0, counts), share), params.weights);
    let lit = straight(color) + params.ink * (light * light * saturate(1.0 - place.y * params.fade));
    return repainted(color, lit);
}
