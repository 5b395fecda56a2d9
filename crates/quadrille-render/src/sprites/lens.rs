use glam::DMat2;
use quadrille_scene::display::stretches;

/// As much of how a space looks on screen as its quads depend on. While this stays the same, the
/// space can move, turn and zoom without a quad being written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lens {
    /// Pixels to a unit in the direction that has fewest, rounded down to four steps an octave.
    pub least_scale: f32,
    /// Whether the space's axes lie along the screen's.
    pub is_upright: bool,
}

impl Lens {
    /// Stands where there is no space.
    pub const BLIND: Self = Self { least_scale: 0.0, is_upright: false };

    pub fn new(matrix @ &DMat2 { x_axis, y_axis }: &DMat2) -> Self {
        let [least, _] = stretches(matrix);
        Self { least_scale: least as f32, is_upright: x_axis.y == 0.0 && y_axis.x == 0.0 }.stepped()
    }

    /// The same with its scale rounded down.
    #[inline(always)]
    pub fn stepped(self) -> Self {
        // Without the nudge, rounding errors would toss a turning space between two steps.
        let step = f32::from_bits((self.least_scale * 1.000_001).to_bits() & !0x1f_ffff);
        Self { least_scale: if step.is_finite() { step } else { 0.0 }, ..self }
    }
}
