use crate::geometry::direction;

type Row = [f32; 5];

const KEEP_ALPHA: Row = [0.0, 0.0, 0.0, 1.0, 0.0];
const OPAQUE: Row = [0.0, 0.0, 0.0, 0.0, 1.0];
const BRIGHTNESS: Row = [0.3, 0.6, 0.1, 0.0, 0.0];
const IDENTITY: [Row; 4] =
    [[1.0, 0.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0, 0.0], KEEP_ALPHA];

/// A filter that makes each channel a weighted sum of all four, plus a constant.
///
/// The presets stack, each applying to the result of those before it:
///
/// ```
/// let old_photo = quadrille_scene::ColorMatrix::default().sepia().contrast(0.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMatrix {
    /// For red, green, blue and alpha: the weights of the four, and the constant. Colour is straight, from 0 to 1.
    pub rows: [[f32; 5]; 4],
    /// How much of the change is made, from 0 to 1.
    pub amount: f64,
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self { rows: IDENTITY, amount: 1.0 }
    }
}

/// Presets that are only a table: the weights of red, green and blue, and the constant in 255ths.
macro_rules! grades {
    ($($(#[$doc:meta])* $name:ident: $rows:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(self) -> Self {
            self.graded(&$rows)
        }
    )*};
}

impl ColorMatrix {
    /// Follows it with another matrix.
    #[inline(never)]
    pub fn then(self, next: &[[f32; 5]; 4]) -> Self {
        let mut rows = [[0.0; 5]; 4];
        for (row, weights) in rows.iter_mut().zip(next) {
            row[4] = weights[4];
            for (weight, earlier) in weights.iter().zip(&self.rows) {
                for column in 0..5 {
                    row[column] += weight * earlier[column];
                }
            }
        }
        Self { rows, ..self }
    }

    /// Multiplies colour: 0 is black, and 1 changes nothing.
    pub fn brightness(self, factor: f64) -> Self {
        self.mixed(factor, 0.0, 0.0)
    }

    /// Stretches colour about middle grey: -1 is all grey, and 0 changes nothing.
    pub fn contrast(self, amount: f64) -> Self {
        self.mixed(1.0 + amount, 0.0, -amount / 2.0)
    }

    /// Moves colour away from grey: -1 is grey, and 0 changes nothing.
    pub fn saturate(self, amount: f64) -> Self {
        self.mixed(1.0 + amount * 2.0 / 3.0, -amount / 3.0, 0.0)
    }

    /// Turns colour to the mean of its channels.
    pub fn desaturate(self) -> Self {
        self.saturate(-1.0)
    }

    /// Goes this share of the way to [`desaturate`](Self::desaturate).
    pub fn grayscale(self, share: f64) -> Self {
        self.saturate(-share)
    }

    /// Turns hues, as CSS's `hue-rotate()` does.
    pub fn hue(self, radians: f64) -> Self {
        const LUMA: [f32; 3] = [0.213, 0.715, 0.072];
        const QUARTER_TURN: [[f32; 3]; 3] =
            [[-0.213, -0.715, 0.928], [0.143, 0.14, -0.283], [-0.787, 0.715, 0.072]];
        let (turn, mut rows) = (direction(radians).as_vec2(), IDENTITY);
        for (row, quarter) in rows.iter_mut().zip(&QUARTER_TURN) {
            for column in 0..3 {
                row[column] = LUMA[column] + turn.x * (row[column] - LUMA[column]) + turn.y * quarter[column];
            }
        }
        self.then(&rows)
    }

    /// A dim blue, which is stronger at a greater intensity. Phaser's is 0.1.
    pub fn night(self, intensity: f64) -> Self {
        let k = intensity as f32;
        self.graded(&[[-2.0 * k, -k, 0.0, 0.0], [-k, 0.0, k, 0.0], [0.0, k, 2.0 * k, 0.0]])
    }

    /// Leaves a black silhouette.
    pub fn black(self) -> Self {
        self.brightness(0.0)
    }

    /// Inverts colour.
    pub fn negative(self) -> Self {
        self.mixed(-1.0, 0.0, 1.0)
    }

    grades! {
        /// Grey, by how bright each channel looks.
        black_white: [[0.3, 0.6, 0.1, 0.0]; 3];
        /// Grey, with more contrast.
        desaturate_luminance: [[0.27647, 0.92971, 0.09382, -37.1]; 3];
        /// An old brown photograph, as CSS's `sepia()`.
        sepia: [[0.393, 0.769, 0.189, 0.0], [0.349, 0.686, 0.168, 0.0], [0.272, 0.534, 0.131, 0.0]];
        /// Garish.
        lsd: [[2.0, -0.4, 0.5, 0.0], [-0.5, 2.0, -0.4, 0.0], [-0.4, -0.5, 3.0, 0.0]];
        /// Warm and dark.
        brown: [[0.5997, 0.3455, -0.2708, 47.43], [-0.0377, 0.861, 0.1506, -36.97], [0.2411, -0.0744, 0.4497, -7.56]];
        /// Faded and yellowed.
        vintage_pinhole: [[0.6279, 0.3202, -0.0397, 9.65], [0.0258, 0.6441, 0.0326, 7.46], [0.0466, -0.0851, 0.5242, 5.16]];
        /// Like the slide film.
        kodachrome: [[1.1286, -0.3967, -0.0399, 63.73], [-0.164, 1.0835, -0.055, 24.73], [-0.1679, -0.5603, 1.6015, 35.63]];
        /// Like the cinema process.
        technicolor: [[1.9125, -0.8545, -0.0916, 11.79], [-0.3088, 1.7659, -0.106, -70.35], [-0.2311, -0.7502, 1.8476, 30.95]];
        /// Like the instant film.
        polaroid: [[1.438, -0.062, -0.062, 0.0], [-0.122, 1.378, -0.122, 0.0], [-0.016, -0.016, 1.483, 0.0]];
        /// Swaps red and blue.
        shift_to_bgr: [[0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0]];
    }

    /// Fills the frame: white where the picture is opaque, and black where it is clear.
    pub fn alpha_to_brightness(self) -> Self {
        self.then(&[KEEP_ALPHA, KEEP_ALPHA, KEEP_ALPHA, OPAQUE])
    }

    /// The negative of [`alpha_to_brightness`](Self::alpha_to_brightness).
    pub fn alpha_to_brightness_inverse(self) -> Self {
        self.alpha_to_brightness().negative()
    }

    /// Makes what is dark clear.
    pub fn brightness_to_alpha(self) -> Self {
        self.then(&[IDENTITY[0], IDENTITY[1], IDENTITY[2], BRIGHTNESS])
    }

    /// Makes what is light clear.
    pub fn brightness_to_alpha_inverse(self) -> Self {
        self.then(&[IDENTITY[0], IDENTITY[1], IDENTITY[2], [-0.3, -0.6, -0.1, 0.0, 1.0]])
    }

    /// Its rows, with its amount worked in.
    #[inline]
    pub fn effective_rows(&self) -> [[f32; 5]; 4] {
        let (mut rows, amount) = (self.rows, self.amount as f32);
        if amount != 1.0 {
            let unchanged = IDENTITY.as_flattened();
            rows.as_flattened_mut()
                .iter_mut()
                .zip(unchanged)
                .for_each(|(own, old)| *own = old + (*own - old) * amount);
        }
        rows
    }

    /// Whether it gives alpha to pixels that have none. It does so only within its frame.
    #[inline]
    pub fn paints_clear_pixels(&self) -> bool {
        f64::from(self.rows[3][4]) * self.amount > 0.0
    }

    /// Each channel becomes a multiple of itself, plus a multiple of each of the others, plus a constant.
    fn mixed(self, own: f64, others: f64, constant: f64) -> Self {
        let [own, others, constant] = [own as f32, others as f32, constant as f32 * 255.0];
        self.graded(&[
            [own, others, others, constant],
            [others, own, others, constant],
            [others, others, own, constant],
        ])
    }

    #[inline(never)]
    fn graded(self, grade: &[[f32; 4]; 3]) -> Self {
        let mut rows = IDENTITY;
        for (row, &[red, green, blue, constant]) in rows.iter_mut().zip(grade) {
            *row = [red, green, blue, 0.0, constant / 255.0];
        }
        self.then(&rows)
    }
}
