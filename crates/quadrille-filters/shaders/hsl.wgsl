struct Params {
    turns: f32,
    saturation: f32,
    lightness: f32,
    colorize: bool,
    amount: f32,
}

var<private> params: Params;

fn shade(color: vec4f, point: vec2f) -> vec4f {
    let rgb = straight(color);
    let own = hue_and_range(rgb);
    let lightness = (own.y + own.z) * 0.5;
    let most_chroma = 1.0 - abs(lightness * 2.0 - 1.0);
    let chroma = min(select(own.y - own.z, most_chroma * 0.5, params.colorize) * (1.0 + params.saturation), most_chroma);
    let tinted = (pure_hue(select(own.x, 0.0, params.colorize) + params.turns) - 0.5) * chroma + lightness;
    let lit = mix(tinted, vec3f(step(0.0, params.lightness)), abs(params.lightness));
    return repainted(color, mix(rgb, lit, params.amount));
}
