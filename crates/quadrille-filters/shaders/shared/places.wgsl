const TAU = 6.2831853;

// 1 within the frame, and 0 outside it.
fn framed(point: vec2f) -> f32 {
    return f32(max(abs(point.x - 0.5), abs(point.y - 0.5)) <= 0.5);
}

// `turn` is a cosine and a sine.
fn turned(way: vec2f, turn: vec2f) -> vec2f {
    return way * turn.x + vec2f(-way.y, way.x) * turn.y;
}

// In units. `cell` is a mosaic's size and its offset.
fn cell_center(point: vec2f, cell: vec4f) -> vec2f {
    return (floor((point * size() - cell.zw) / cell.xy + 1e-3) + 0.5) * cell.xy + cell.zw;
}

// A map's green points up the screen. `turn` works with Y down.
fn normal_of(rgb: vec3f, turn: mat2x2f) -> vec3f {
    let normal = (rgb * 255.0 - 128.0) / 127.0;
    return vec3f((turn * (normal.xy * vec2f(1.0, -1.0))) * vec2f(1.0, -1.0), normal.z);
}
