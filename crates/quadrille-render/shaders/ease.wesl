// `Ease` and `Curve`, in their order of declaration.

const QUARTER_TURN = 1.5707963;

fn hop(time: f32, middle: f32, half: f32) -> f32 {
    let from_middle = time * 2.75 - middle;
    return half * half - from_middle * from_middle;
}

fn curve_at(curve: u32, time: f32) -> f32 {
    let square = time * time;
    switch curve {
        case 0u: { return square; }
        case 1u: { return square * time; }
        case 2u: { return square * square; }
        case 3u: { return square * square * time; }
        case 4u: { return 1.0 - cos(time * QUARTER_TURN); }
        case 6u: { return 1.0 - sqrt(max(1.0 - square, 0.0)); }
        case 7u: { return square * (2.70158 * time - 1.70158); }
        case 8u: {
            let small = max(hop(time, 0.125, 0.125), hop(time, 0.5, 0.25));
            return max(max(small, hop(time, 1.25, 0.5)), max(hop(time, 2.75, 1.0), 0.0));
        }
        case 10u: { return square * (1.5 - time * 0.5); }
        default: {
            // GPUs promise a good cosine only within half a turn of zero.
            let swing = cos((fract((time - 1.0) / 0.3 + 0.5) - 0.5) * 4.0 * QUARTER_TURN);
            return (exp2(10.0 * time) - 1.0) / 1023.0 * select(1.0, swing, curve == 9u);
        }
    }
}

// The low three bits of `ease` are its variant, and the rest its curve or its number of steps.
fn eased(ease: u32, progress: f32) -> f32 {
    let time = saturate(progress);
    let variant = ease & 7u;
    if variant == 0u {
        return time;
    }
    if variant == 4u {
        let steps = f32(ease >> 3u);
        return floor(time * steps + 1.0 / 1024.0) / steps;
    }
    let is_mirrored = variant == 2u || (variant == 3u && time >= 0.5);
    let share = select(1.0, 0.5, variant == 3u);
    let shaped = curve_at(ease >> 3u, select(time, 1.0 - time, is_mirrored) / share) * share;
    return select(shaped, 1.0 - shaped, is_mirrored);
}
