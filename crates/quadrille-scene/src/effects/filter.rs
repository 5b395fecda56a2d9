//! The parameters of each filter.
//!
//! A filter works in a *frame*. That of a node's own filters is its box, so lengths are in the node's units and
//! turn and scale with it. That of screen filters is the viewport. Places are fractions of the frame.

use std::ops::{Deref, DerefMut};

use glam::{DVec2, dvec2};

use super::ColorMatrix;
#[cfg(feature = "painting")]
use super::Sampler;
use crate::shading::Pair;
#[cfg(feature = "shading")]
use crate::shading::{Shaded, Shading};
use crate::{BlendMode, Color, Rect, Texture, choices, parameters};

/// A Gaussian is cut off at this many standard deviations.
const SIGMAS: f64 = 3.0;

/// An entry of a list of [`Filters`].
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// What it does.
    pub kind: FilterKind,
    /// One that is off costs nothing, and turning it on compiles nothing.
    pub enabled: bool,
}

/// The parameters of one kind of filter.
pub trait FilterType: Into<Filter> {
    /// The parameters of `kind`, if it is of this type.
    fn within(kind: &mut FilterKind) -> Option<&mut Self>;
}

macro_rules! kinds {
    ($($(#[$only:meta])? $kind:ident),*) => {
        /// Any filter's parameters.
        #[derive(Clone, Debug, PartialEq)]
        #[expect(missing_docs, reason = "each variant is the type of the same name")]
        pub enum FilterKind {
            $($(#[$only])? $kind($kind),)*
            /// One that a [program](crate::shading) draws: the library's, or a user's own.
            #[cfg(feature = "shading")]
            Shaded(Shading),
        }

        $($(#[$only])?
        impl From<$kind> for Filter {
            fn from(parameters: $kind) -> Self {
                Self { kind: FilterKind::$kind(parameters), enabled: true }
            }
        }

        $(#[$only])?
        impl FilterType for $kind {
            fn within(kind: &mut FilterKind) -> Option<&mut Self> {
                if let FilterKind::$kind(parameters) = kind { Some(parameters) } else { None }
            }
        })*
    };
}

kinds!(
    ColorMatrix,
    Blur,
    TiltShift,
    Glow,
    DropShadow,
    Barrel,
    Vignette,
    Fxaa,
    Blend,
    Parallel,
    BackdropBlur,
    #[cfg(feature = "painting")]
    Sampler
);

#[cfg(feature = "shading")]
impl From<Shading> for Filter {
    fn from(shading: Shading) -> Self {
        Self { kind: FilterKind::Shaded(shading), enabled: true }
    }
}

#[cfg(feature = "shading")]
impl<T: Shaded> From<T> for Filter {
    fn from(parameters: T) -> Self {
        Shading::new(parameters).into()
    }
}

#[cfg(feature = "shading")]
impl<T: Shaded> FilterType for T {
    fn within(kind: &mut FilterKind) -> Option<&mut Self> {
        if let FilterKind::Shaded(shading) = kind { shading.parameters_mut() } else { None }
    }
}

parameters! {
    /// A Gaussian blur, whose cost hardly grows with its radius.
    Blur {
        /// The standard deviation along each axis of the frame, as CSS's `blur()` has it.
        sigma: Pair = DVec2::splat(4.0),
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    }

    /// A blur that leaves a band sharp, so that the scene looks like a miniature.
    TiltShift {
        /// The standard deviation far from the band.
        sigma: f64 = 8.0,
        /// A place on the middle line of the band.
        center: DVec2 = DVec2::splat(0.5),
        /// Turns the band clockwise from level.
        angle: f64 = 0.0,
        /// The width of the band, in heights of the frame.
        band: f64 = 0.25,
        /// How far from the band the blur reaches its full strength, in heights of the frame.
        falloff: f64 = 0.25,
        /// What it does at the sides of the frame.
        edges: Edges = Edges::Extend,
    }

    /// A halo outside the silhouette, inside it, or both.
    Glow {
        /// Its colour.
        color: Color = Color::WHITE,
        /// How far it reaches.
        distance: f64 = 10.0,
        /// At 2 the halo is just opaque along a straight edge.
        outer_strength: f64 = 4.0,
        /// The same, inside the silhouette.
        inner_strength: f64 = 0.0,
        /// Leaves only the halo.
        knockout: bool = false,
    }

    /// A copy of the silhouette, behind it.
    DropShadow {
        /// How far it lies from what casts it.
        offset: DVec2 = DVec2::splat(4.0),
        /// The standard deviation of its blur.
        sigma: f64 = 2.0,
        /// Its colour.
        color: Color = Color::new(0, 0, 0, 128),
        /// Leaves out what casts it.
        shadow_only: bool = false,
    }

    /// Bulges or pinches the ellipse that fits the frame.
    Barrel {
        /// The power that each distance from the middle is raised to. Above 1 bulges, and below 1 pinches.
        amount: f64 = 1.0,
    }

    /// Fades the picture to a colour, outward from a place. It keeps the picture's alpha.
    Vignette {
        /// Where it is clearest.
        center: DVec2 = DVec2::splat(0.5),
        /// The distance at which it begins, in fractions of the frame.
        inner_radius: f64 = 0.25,
        /// The distance at which it reaches its full strength.
        radius: f64 = 0.75,
        /// How much of the colour there is then, from 0 to 1.
        strength: f64 = 1.0,
        /// What it fades to.
        color: Color = Color::BLACK,
        /// How that colour meets the picture.
        mode: VignetteMode = VignetteMode::Normal,
    }

    /// Smooths jagged edges, by fast approximate antialiasing.
    Fxaa {
        /// The least step in brightness that counts as an edge, from 0 to 1.
        threshold: f64 = 0.08,
    }

    /// Lays a texture over the picture, stretched over the frame.
    Blend {
        /// `None` is plain white.
        texture: Option<Texture> = None,
        /// How it meets the picture.
        mode: BlendMode = BlendMode::Normal,
        /// How much of the change is made. Beyond 0 to 1 it is overdriven.
        amount: f64 = 1.0,
        /// Multiplies the texture's red, green, blue and alpha, and may also lie beyond 0 to 1.
        color: [f64; 4] = [1.0; 4],
    }

    /// Passes the picture through two lists, and blends one result onto the other. An empty list passes it on.
    Parallel {
        /// Gives the picture that is laid over.
        top: Filters = Filters::default(),
        /// Gives the picture beneath.
        bottom: Filters = Filters::default(),
        /// How they meet.
        mode: BlendMode = BlendMode::Normal,
        /// As for [`Blend`].
        amount: f64 = 1.0,
        /// Multiplies the top, as for [`Blend`].
        color: [f64; 4] = [1.0; 4],
    }

    /// Frosted glass: blurs what is behind the picture, wherever that is not clear.
    BackdropBlur {
        /// The standard deviation.
        sigma: f64 = 8.0,
        /// The picture's alpha from which the blur is whole. Below it the blur fades, which keeps edges smooth.
        solid_alpha: f64 = 0.1,
    }
}

choices! {
    /// What a filter does at the sides of its frame.
    Edges {
        /// It spreads past them, and takes in whatever lies there, on screen or not.
        Extend,
        /// It stays within them, as if the outermost pixels went on for ever.
        Clamp,
    }

    /// How a [`Vignette`]'s colour meets the picture.
    VignetteMode {
        /// It covers it.
        Normal,
        /// It is added.
        Add,
        /// It darkens it.
        Multiply,
        /// It lightens it.
        Screen,
    }
}

impl Blur {
    /// The same standard deviation each way.
    pub fn new(sigma: f64) -> Self {
        Self { sigma: DVec2::splat(sigma), ..Self::default() }
    }
}

impl Glow {
    /// The standard deviation of its blur.
    pub fn sigma(&self) -> f64 {
        self.distance / SIGMAS
    }
}

impl Filter {
    /// Where a pixel can leave its mark, measured from itself in the units of a frame of this size.
    fn spread(&self, frame: DVec2) -> Rect {
        let around = |center, sigma: DVec2| Rect::around(center, sigma.abs() * SIGMAS);
        let spread = match &self.kind {
            _ if !self.enabled => Rect::default(),
            FilterKind::Blur(Blur { sigma, .. }) => around(DVec2::ZERO, *sigma),
            FilterKind::TiltShift(TiltShift { sigma, .. }) => around(DVec2::ZERO, DVec2::splat(*sigma)),
            FilterKind::Glow(glow) => around(DVec2::ZERO, DVec2::splat(glow.sigma())),
            FilterKind::DropShadow(shadow) => around(shadow.offset, DVec2::splat(shadow.sigma)),
            FilterKind::Barrel(Barrel { amount }) => {
                Rect::around(DVec2::ZERO, frame * ((amount - 1.0).abs() / 2.0).min(0.5))
            }
            #[cfg(feature = "shading")]
            FilterKind::Shaded(shading) => {
                let footprint = shading.footprint(frame);
                Rect::around(DVec2::ZERO, footprint.reach.max(footprint.mixes.size()))
            }
            FilterKind::Parallel(both) => both.top.spread(frame).union(&both.bottom.spread(frame)),
            _ => Rect::default(),
        };
        if spread.size().is_finite() { spread.union(&Rect::default()) } else { Rect::default() }
    }
}

/// Filters, in the order in which they apply. It can be edited as a `Vec`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters(Vec<Filter>);

impl Filters {
    /// Appends a filter, given as its parameters.
    pub fn add(&mut self, filter: impl Into<Filter>) -> &mut Self {
        self.0.push(filter.into());
        self
    }

    /// The same list with one more.
    pub fn with(mut self, filter: impl Into<Filter>) -> Self {
        self.add(filter);
        self
    }

    /// The parameters of the first filter of a type.
    pub fn find<F: FilterType>(&mut self) -> Option<&mut F> {
        self.0.iter_mut().find_map(|filter| F::within(&mut filter.kind))
    }

    /// Whether any is on.
    pub fn any_enabled(&self) -> bool {
        self.iter().any(|filter| filter.enabled)
    }

    fn spread(&self, frame: DVec2) -> Rect {
        let spreads = self.iter().map(|filter| filter.spread(frame));
        spreads.fold(Rect::default(), |all, next| Rect { min: all.min + next.min, max: all.max + next.max })
    }

    /// Whether any that is on depends on where its frame's sides are, and not only on the frame's scale and direction.
    pub fn uses_box(&self) -> bool {
        self.fill_box()
            || self.any(&|kind| match kind {
                FilterKind::Blur(blur) => blur.edges == Edges::Clamp,
                #[cfg(feature = "painting")]
                FilterKind::Sampler(_) => true,
                #[cfg(feature = "shading")]
                FilterKind::Shaded(shading) => {
                    shading.program().uses_box() || shading.footprint(DVec2::ZERO).clamps
                }
                other => matches!(
                    other,
                    FilterKind::TiltShift(_) | FilterKind::Barrel(_) | FilterKind::Vignette(_)
                ),
            })
    }

    /// Whether any that is on may draw anywhere in its frame, even over nothing.
    pub(crate) fn fill_box(&self) -> bool {
        self.any(&|kind| match kind {
            FilterKind::ColorMatrix(matrix) => matrix.paints_clear_pixels(),
            #[cfg(feature = "shading")]
            FilterKind::Shaded(shading) => shading.footprint(DVec2::ZERO).fills,
            other => matches!(other, FilterKind::Blend(_)),
        })
    }

    /// Whether their [reach](Self::reach) depends on the size of their frame.
    pub(crate) fn reach_by_box(&self) -> bool {
        self.any(&|kind| match kind {
            #[cfg(feature = "shading")]
            FilterKind::Shaded(shading) => shading.program().uses_box() && !shading.program().is_per_pixel(),
            other => matches!(other, FilterKind::Barrel(_)),
        })
    }

    /// Whether they give each pixel a colour from its own alone, so that they can be done a part at a time.
    pub fn are_per_pixel(&self) -> bool {
        !self.fill_box()
            && !self.any(&|kind| match kind {
                #[cfg(feature = "shading")]
                FilterKind::Shaded(shading) => !shading.program().is_per_pixel(),
                other => !matches!(other, FilterKind::ColorMatrix(_) | FilterKind::Vignette(_)),
            })
    }

    /// Whether any, on or off, is drawn by a program, and so may leave an opaque picture translucent.
    #[cfg(feature = "shading")]
    pub fn have_programs(&self) -> bool {
        self.iter().any(|filter| match &filter.kind {
            FilterKind::Parallel(both) => both.top.have_programs() || both.bottom.have_programs(),
            other => matches!(other, FilterKind::Shaded(_)),
        })
    }

    /// Whether any that is on depends on the clock.
    #[cfg(feature = "shading")]
    pub fn are_animated(&self) -> bool {
        self.any(&|kind| matches!(kind, FilterKind::Shaded(shading) if shading.program().is_animated()))
    }

    /// Whether any that is on reads its picture back.
    #[cfg(feature = "painting")]
    pub(crate) fn have_samplers(&self) -> bool {
        self.any(&|kind| matches!(kind, FilterKind::Sampler(_)))
    }

    /// Whether `test` holds for any that is on, however deep in parallel lists.
    fn any(&self, test: &dyn Fn(&FilterKind) -> bool) -> bool {
        self.iter().filter(|filter| filter.enabled).any(|filter| match &filter.kind {
            FilterKind::Parallel(both) if both.top.any(test) || both.bottom.any(test) => true,
            kind => test(kind),
        })
    }

    /// The farthest that they carry a pixel.
    pub(crate) fn reach(&self, frame: DVec2) -> f64 {
        let Rect { min, max } = self.spread(frame);
        dvec2(max.x.max(-min.x), max.y.max(-min.y)).max_element()
    }
}

impl Deref for Filters {
    type Target = Vec<Filter>;

    fn deref(&self) -> &Vec<Filter> {
        &self.0
    }
}

impl DerefMut for Filters {
    fn deref_mut(&mut self) -> &mut Vec<Filter> {
        &mut self.0
    }
}
