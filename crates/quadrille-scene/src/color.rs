use glam::Vec4;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::new(0, 0, 0, 0);

    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::new(r, g, b, 255)
    }

    /// The same colour with an alpha from 0 to 1.
    pub fn with_alpha(self, alpha: f64) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// A colour from channels between 0 and 1. Others are clamped, and NaN counts as 0.
    pub fn from_floats(rgba: [f32; 4]) -> Self {
        Self::from_vec4(rgba.into())
    }

    /// The channels, from 0 to 1.
    pub fn to_floats(self) -> [f32; 4] {
        self.to_vec4().into()
    }

    /// The channels in RGBA order.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self::from_vec4(self.to_vec4().lerp(other.to_vec4(), share as f32))
    }

    #[inline(always)]
    pub(crate) fn from_vec4(rgba: Vec4) -> Self {
        // Adding this leaves the nearest whole number in a float's low bits, for all four at once.
        const ROUNDER: f32 = (1 << 23) as f32;
        let clamped = Vec4::select(rgba.cmpgt(Vec4::ZERO), rgba.min(Vec4::ONE), Vec4::ZERO);
        let [r, g, b, a] = (clamped * 255.0 + ROUNDER).to_array();
        Self::new(r.to_bits() as u8, g.to_bits() as u8, b.to_bits() as u8, a.to_bits() as u8)
    }

    #[inline(always)]
    pub(crate) fn to_vec4(self) -> Vec4 {
        Vec4::new(self.r.into(), self.g.into(), self.b.into(), self.a.into()) / 255.0
    }
}

/// As CSS writes it: `#rrggbbaa`.
#[cfg(feature = "serde")]
impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("#{:08x}", u32::from_be_bytes(self.to_bytes())))
    }
}

/// From the number `0xRRGGBB`, or from `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "expected a colour: a number up to 0xffffff, or # and hexadecimal digits";

        #[derive(serde::Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(u32),
            Text(String),
        }

        let color = match Written::deserialize(deserializer) {
            Ok(Written::Number(rgb @ ..=0xff_ffff)) => Some(Self::hex(rgb)),
            Ok(Written::Text(text)) => text.strip_prefix('#').and_then(|digits| {
                let digits: Vec<u32> =
                    digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
                let width = [None, None, None, Some(1), Some(1), None, Some(2), None, Some(2)]
                    .get(digits.len())
                    .copied()??;
                let mut channels =
                    digits.chunks(width).map(|digits| (digits[0] << 4 | digits[width - 1]) as u8);
                Some(Self::new(
                    channels.next()?,
                    channels.next()?,
                    channels.next()?,
                    channels.next().unwrap_or(255),
                ))
            }),
            _ => None,
        };
        color.ok_or_else(|| serde::de::Error::custom(EXPECTED))
    }
}
