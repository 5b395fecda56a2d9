use super::Paint;
use crate::Color;

/// Which points a path encloses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum FillRule {
    /// Those that it winds around. A hole must run the other way from its outline.
    #[default]
    NonZero,
    /// Those that an odd number of its outlines enclose, so that any outline inside another is a hole.
    EvenOdd,
}

/// The shape of a stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Cap {
    /// Cut straight across at the end of the path.
    #[default]
    Butt,
    /// A half circle.
    Round,
    /// Half a square.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Join {
    /// Pointed, or bevelled past the miter limit.
    #[default]
    Miter,
    /// An arc.
    Round,
    /// Cut off.
    Bevel,
}

/// Where a stroke lies beside a closed path. An open one has no inside, so its stroke is always centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Half on each side.
    #[default]
    Center,
    /// Within what filling the path covers.
    Inside,
    /// Beyond that.
    Outside,
}

/// How a path is outlined. A translucent stroke has one alpha throughout, even where it crosses itself.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// White by default.
    pub paint: Paint,
    /// 1 by default. Nothing is drawn unless it is positive and finite.
    pub width: f64,
    /// Also the shape of each dash's ends.
    pub cap: Cap,
    /// The shape of its corners.
    pub join: Join,
    /// The longest point of a corner, in widths. 10 by default.
    pub miter_limit: f64,
    /// The lengths of dashes and gaps in turn; an odd number of them is taken twice. The stroke is solid if any
    /// is negative or not finite, or if they add up to nothing.
    pub dashes: Vec<f64>,
    /// How far into the dashes each contour starts.
    pub dash_offset: f64,
    /// Which side of the path it lies on.
    pub align: Align,
    /// Makes it one pixel of the device wide at any zoom, in place of its width and alignment.
    pub is_hairline: bool,
}

impl Stroke {
    /// A solid, centred one with butt ends and pointed corners.
    #[inline]
    pub fn new(paint: impl Into<Paint>, width: f64) -> Self {
        Self {
            paint: paint.into(),
            width,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: 10.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
            align: Align::Center,
            is_hairline: false,
        }
    }

    /// One that is a pixel wide at any zoom.
    pub fn hairline(paint: impl Into<Paint>) -> Self {
        Self { is_hairline: true, ..Self::new(paint, 1.0) }
    }
}

impl Default for Stroke {
    fn default() -> Self {
        Self::new(Color::WHITE, 1.0)
    }
}
