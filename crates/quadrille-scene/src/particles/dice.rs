/// The random numbers of one particle or beat.
///
/// Each is a hash of the seed, the number and its purpose, not the next of a sequence. So births can be
/// skipped, and changing one value of an emitter leaves the others' luck as it was.
#[derive(Clone, Copy)]
pub(super) struct Dice {
    pub number: u64,
    key: u32,
}

/// What a random number is for. Stored emitters depend on this order.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Quantity,
    Zone,
    Lifespan,
    Delay,
    Hold,
    Angle,
    Speed,
    VelocityX,
    VelocityY,
    MoveToX,
    MoveToY,
    AccelerationX,
    AccelerationY,
    MaxVelocityX,
    MaxVelocityY,
    Bounce,
    X,
    Y,
    Rotation,
    Scale,
    ScaleX,
    ScaleY,
    Alpha,
    Tint,
    Reel,
}

impl Dice {
    #[inline(always)]
    pub fn new(seed: u32, number: u64) -> Self {
        Self { number, key: scramble(scramble(seed ^ (number >> 32) as u32) ^ number as u32) }
    }

    /// At least 0 and less than 1. A purpose that needs several gives each an `index`.
    #[inline(always)]
    pub fn roll(self, purpose: Purpose, index: u32) -> f64 {
        let salt = (index << 8 | purpose as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9);
        f64::from(scramble(self.key ^ salt) >> 8) / f64::from(1 << 24)
    }

    /// One of `choices`, which is not empty.
    #[inline(always)]
    pub fn pick<T: Copy>(self, purpose: Purpose, index: u32, choices: &[T]) -> T {
        choices[(self.roll(purpose, index) * choices.len() as f64) as usize]
    }
}

/// Multiplies and shifts, with the constants of MurmurHash3's last step.
#[inline(always)]
fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    bits ^ bits >> 16
}
