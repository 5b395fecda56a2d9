// `ramp.rs` lays out the table: samples in rows, and below them what each lost by rounding.
const TABLE = vec2f(128.0, 64.0);
const SAMPLES = 4096.0;

// The premultiplied colour at a place from 0 to 1. With no table the ramp runs from black to white.
fn ramp_at(table: Picture, along: f32, dithers: bool, point: vec2f) -> vec4f {
    let index = min(floor(along * SAMPLES), SAMPLES - 1.0);
    let row = floor(index / TABLE.x);
    let place = (vec2f(index - row * TABLE.x, row) + 0.5) / TABLE;
    var color = sample_or(table, place, vec4f(along, along, along, 1.0));
    if dithers {
        let lost = sample_or(table, place + vec2f(0.0, 0.5), vec4f(128.0 / 255.0)) - 128.0 / 255.0;
        // A little under a whole step, so that a colour that is on a level stays there.
        color += (lost + dither_at(point) * 0.98) / 255.0;
    }
    return color;
}
