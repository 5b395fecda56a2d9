//! The ways in which what is drawn meets what is already there.

/// How a node's colour meets what is already drawn.
///
/// The first five apply to each thing that a container or a batch holds, in turn. The rest treat the node as one
/// picture, and are Canvas 2D's operations of the same names, then those that PixiJS adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers it.
    #[default]
    Normal,
    /// Adds light to it. This batches with `Normal`.
    Add,
    /// Darkens it.
    Multiply,
    /// Lightens it.
    Screen,
    /// Clears it by the node's alpha: Canvas's `destination-out`.
    Erase,
    /// Adds both colour and alpha.
    #[cfg(feature = "effects")]
    Lighter,
    /// Goes behind it.
    #[cfg(feature = "effects")]
    DestinationOver,
    /// Shows only where it is.
    #[cfg(feature = "effects")]
    SourceAtop,
    /// Leaves each only where the other is not.
    #[cfg(feature = "effects")]
    Xor,
    /// Shows only where it is, and clears all of it.
    #[cfg(feature = "effects")]
    SourceIn,
    /// Shows only where it is not, and clears all of it.
    #[cfg(feature = "effects")]
    SourceOut,
    /// Clears it wherever the node is not.
    #[cfg(feature = "effects")]
    DestinationIn,
    /// Goes behind it, and clears it wherever the node is not.
    #[cfg(feature = "effects")]
    DestinationAtop,
    /// Replaces all of it.
    #[cfg(feature = "effects")]
    Copy,
    /// Replaces it within the node's bounds, alpha and all: PixiJS's `none`.
    #[cfg(feature = "effects")]
    Replace,
    /// Takes the lesser of each premultiplied channel, within the node's bounds.
    #[cfg(feature = "effects")]
    Min,
    /// Takes the greater of each premultiplied channel.
    #[cfg(feature = "effects")]
    Max,
    /// Multiplies where it is dark and screens where it is light.
    #[cfg(feature = "effects")]
    Overlay,
    /// Takes the darker of each channel.
    #[cfg(feature = "effects")]
    Darken,
    /// Takes the lighter of each channel.
    #[cfg(feature = "effects")]
    Lighten,
    /// Divides it by the node's inverse.
    #[cfg(feature = "effects")]
    ColorDodge,
    /// Divides its inverse by the node.
    #[cfg(feature = "effects")]
    ColorBurn,
    /// Multiplies where the node is dark and screens where it is light.
    #[cfg(feature = "effects")]
    HardLight,
    /// A gentler `HardLight`.
    #[cfg(feature = "effects")]
    SoftLight,
    /// Takes the distance between the two.
    #[cfg(feature = "effects")]
    Difference,
    /// A `Difference` of lower contrast.
    #[cfg(feature = "effects")]
    Exclusion,
    /// Gives it the node's hue.
    #[cfg(feature = "effects")]
    Hue,
    /// Gives it the node's saturation.
    #[cfg(feature = "effects")]
    Saturation,
    /// Gives it the node's hue and saturation.
    #[cfg(feature = "effects")]
    Color,
    /// Gives it the node's luminosity.
    #[cfg(feature = "effects")]
    Luminosity,
    /// Divides it by the node.
    #[cfg(feature = "effects")]
    Divide,
    /// Takes the node from it.
    #[cfg(feature = "effects")]
    Subtract,
    /// Adds the two, and folds back what passes white.
    #[cfg(feature = "effects")]
    Negation,
    /// Adds the two, less white.
    #[cfg(feature = "effects")]
    LinearBurn,
    /// Adds the two.
    #[cfg(feature = "effects")]
    LinearDodge,
    /// `LinearBurn` where the node is dark and `LinearDodge` where it is light.
    #[cfg(feature = "effects")]
    LinearLight,
    /// `ColorBurn` where the node is dark and `ColorDodge` where it is light.
    #[cfg(feature = "effects")]
    VividLight,
    /// `Darken` where the node is dark and `Lighten` where it is light.
    #[cfg(feature = "effects")]
    PinLight,
    /// Full in each channel where the two add up to white, and otherwise empty.
    #[cfg(feature = "effects")]
    HardMix,
}

#[cfg(feature = "effects")]
impl BlendMode {
    /// Every mode, in order of declaration.
    pub const ALL: [Self; 39] = {
        use BlendMode::*;
        [
            Normal,
            Add,
            Multiply,
            Screen,
            Erase,
            Lighter,
            DestinationOver,
            SourceAtop,
            Xor,
            SourceIn,
            SourceOut,
            DestinationIn,
            DestinationAtop,
            Copy,
            Replace,
            Min,
            Max,
            Overlay,
            Darken,
            Lighten,
            ColorDodge,
            ColorBurn,
            HardLight,
            SoftLight,
            Difference,
            Exclusion,
            Hue,
            Saturation,
            Color,
            Luminosity,
            Divide,
            Subtract,
            Negation,
            LinearBurn,
            LinearDodge,
            LinearLight,
            VividLight,
            PinLight,
            HardMix,
        ]
    };

    /// Whether it changes what is behind even where the node is not.
    pub fn is_unbounded(self) -> bool {
        (Self::SourceIn as u8..=Self::Copy as u8).contains(&(self as u8))
    }

    /// Whether a node with this mode is drawn as one picture, which is then blended.
    pub fn isolates(self) -> bool {
        self as u8 > Self::Erase as u8
    }
}

/// A multiplier in a [`BlendEquation`]. The source is what is drawn, and the destination what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are those of every graphics API")]
pub enum BlendFactor {
    Zero,
    One,
    Src,
    OneMinusSrc,
    SrcAlpha,
    OneMinusSrcAlpha,
    Dst,
    OneMinusDst,
    DstAlpha,
    OneMinusDstAlpha,
}

/// How the two terms of a [`BlendEquation`] combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendOperation {
    /// Source plus destination.
    Add,
    /// Source minus destination.
    Subtract,
    /// Destination minus source.
    ReverseSubtract,
    /// The lesser. Both factors must be `One`.
    Min,
    /// The greater. Both factors must be `One`.
    Max,
}

/// What blending hardware does to premultiplied colour, or to alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendEquation {
    /// Weighs what is drawn.
    pub src: BlendFactor,
    /// Weighs what was there.
    pub dst: BlendFactor,
    /// Combines them.
    pub operation: BlendOperation,
}

impl BlendEquation {
    /// Lays the source over the destination.
    pub const OVER: Self = Self::add(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);

    /// The sum of the two terms.
    pub const fn add(src: BlendFactor, dst: BlendFactor) -> Self {
        Self { src, dst, operation: BlendOperation::Add }
    }
}

/// A setting of the blending hardware. The default is normal blending.
#[cfg(feature = "effects")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomBlend {
    /// For red, green and blue.
    pub color: BlendEquation,
    /// For alpha.
    pub alpha: BlendEquation,
    /// Whether red, green, blue and alpha are written.
    pub write_mask: [bool; 4],
}

#[cfg(feature = "effects")]
impl Default for CustomBlend {
    fn default() -> Self {
        Self { color: BlendEquation::OVER, alpha: BlendEquation::OVER, write_mask: [true; 4] }
    }
}
