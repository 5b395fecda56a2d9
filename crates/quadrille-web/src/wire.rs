//! Plain data crosses the boundary as a flat list of numbers in one fixed place, which allocates
//! nothing and costs a page far fewer bytes than a serialisation library. The package puts a call's
//! arguments there and reads its answer. `web/src/internal/shapes.ts` is the other end.

use std::cell::Cell;

use quadrille::plan::Limits;
use quadrille::*;
use wasm_bindgen::prelude::*;

use crate::error::Error;

/// More than the largest value takes. An emitter's lists are checked against it.
const ROOM: usize = if cfg!(feature = "particles") { 1 << 14 } else { 32 };

thread_local! {
    static NUMBERS: [Cell<f64>; ROOM] = const { [const { Cell::new(0.0) }; ROOM] };
}

/// Where the numbers lie, and how many there are.
pub fn place() -> [usize; 2] {
    [NUMBERS.with(|numbers| numbers.as_ptr().addr()), ROOM]
}

/// The next number to read or write.
#[derive(Default)]
pub struct Cursor(usize);

impl Cursor {
    fn step<T>(&mut self, visit: impl FnOnce(&Cell<f64>) -> T) -> T {
        self.0 += 1;
        NUMBERS.with(|numbers| visit(&numbers[self.0 - 1]))
    }
}

pub trait Wire: Sized {
    fn put(self, out: &mut Cursor);
    fn take(numbers: &mut Cursor) -> Self;
}

pub fn encode(value: impl Wire) {
    value.put(&mut Cursor::default());
}

pub fn decode<T: Wire>() -> T {
    T::take(&mut Cursor::default())
}

/// What a call does with a property.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read = "read",
    Write = "write",
}

impl Access {
    /// Answers with `current`, or hands the new value to `set`.
    pub fn by<T: Wire, R>(self, current: T, set: impl FnOnce(T) -> R) {
        if self == Self::Write {
            set(decode());
        } else {
            encode(current);
        }
    }

    pub fn field<T: Wire + Copy>(self, field: &mut T) {
        self.by(*field, |value| *field = value);
    }
}

/// For the variant that wasm-bindgen adds to each enum of names.
pub fn no_such_property() -> Error {
    Error::new("invalid", &"there is no such property")
}

impl Wire for f64 {
    #[inline(never)]
    fn put(self, out: &mut Cursor) {
        out.step(|number| number.set(self));
    }

    #[inline(never)]
    fn take(numbers: &mut Cursor) -> Self {
        numbers.step(Cell::get)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(self, out: &mut Cursor) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn take(numbers: &mut Cursor) -> Self {
        bool::take(numbers).then(|| T::take(numbers))
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(self, out: &mut Cursor) {
        self.into_iter().for_each(|item| item.put(out));
    }

    fn take(numbers: &mut Cursor) -> Self {
        std::array::from_fn(|_| T::take(numbers))
    }
}

/// Types that travel as another type.
macro_rules! converted {
    ($($type:ty as $carrier:ty: $to:expr, $from:expr;)*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Cursor) {
                let to: fn(Self) -> $carrier = $to;
                to(self).put(out);
            }

            fn take(numbers: &mut Cursor) -> Self {
                let from: fn($carrier) -> Self = $from;
                from(Wire::take(numbers))
            }
        }
    )*};
}

converted! {
    bool as f64: f64::from, |number| number != 0.0;
    f32 as f64: f64::from, |number| number as f32;
    u32 as f64: f64::from, |number| number as u32;
    u64 as f64: |count| count as f64, |number| number as u64;
    usize as f64: |index| index as f64, |number| number as usize;
    DVec2 as [f64; 2]: Into::into, Into::into;
    Vec2 as [f32; 2]: Into::into, Into::into;
    UVec2 as [u32; 2]: Into::into, Into::into;
    DAffine2 as [f64; 6]: |matrix| matrix.to_cols_array(), |columns| DAffine2::from_cols_array(&columns);
    Rect as [DVec2; 2]: |rect| [rect.min, rect.size()], |[min, size]| Rect { min, max: min + size };
    Color as u32: |color| u32::from_le_bytes(color.to_bytes()), |bytes| {
        let [r, g, b, a] = bytes.to_le_bytes();
        Color::new(r, g, b, a)
    };
    BlendMode as usize: |mode| mode as usize, |index| BLEND_MODES[index % BLEND_MODES.len()];
    Repeat as f64:
        |repeat| if let Repeat::Times(times) = repeat { times.into() } else { f64::INFINITY },
        |times| if times.is_finite() { Repeat::Times(times as u32) } else { Repeat::Forever };
}

/// Structs travel field by field. Each is named, so a new field cannot be forgotten.
macro_rules! structs {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Cursor) {
                $(self.$field.put(out);)*
            }

            fn take(numbers: &mut Cursor) -> Self {
                Self { $($field: Wire::take(numbers)),* }
            }
        }
    )*};
}

structs! {
    Insets { left, top, right, bottom }
    PixelRect { x, y, width, height }
    FrameLayout { region, rotated, upside_down, trim_offset, original_size, pivot, borders }
    GridLayout { frame_width, frame_height, margin, spacing }
    Playback { repeat, yoyo, reverse, delay, repeat_delay, speed, start_frame }
    BatchMember { position, rotation, scale, color, frame }
    Limits { texture_size, texture_layers, buffer_size }
    FrameStats { draws, passes, reentries, quads, upload_bytes, created, gpu_bytes }
}

/// Enums travel as the place of their variant in its declaration.
macro_rules! enums {
    ($($type:ident { $($variant:ident),* })*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Cursor) {
                match self { $(Self::$variant)|* => (self as u32).put(out) }
            }

            fn take(numbers: &mut Cursor) -> Self {
                let variants = [$(Self::$variant),*];
                variants[usize::take(numbers) % variants.len()]
            }
        }
    )*};
}

#[cfg(feature = "effects")]
const BLEND_MODES: &[BlendMode] = &BlendMode::ALL;
#[cfg(not(feature = "effects"))]
const BLEND_MODES: &[BlendMode] =
    &[BlendMode::Normal, BlendMode::Add, BlendMode::Multiply, BlendMode::Screen, BlendMode::Erase];

enums! {
    TintMode { Multiply, Fill, Add, Screen, Overlay, HardLight, MultiplyTwo, MultiplyAdd }
    Sampling { Linear, Nearest, PixelArt, Point }
    CameraEffect { Fade, Flash, Shake, Pan, Zoom, Rotate }
    Curve { Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Bounce, Elastic, Smoothstep }
}

/// An ease comes as its variant, and its curve or its number of steps.
pub fn take_ease(numbers: &mut Cursor) -> Ease {
    match u32::take(numbers) {
        4 => Ease::Steps(u32::take(numbers) as u16),
        variant => match (variant, Wire::take(numbers)) {
            (1, curve) => Ease::In(curve),
            (2, curve) => Ease::Out(curve),
            (3, curve) => Ease::InOut(curve),
            _ => Ease::Linear,
        },
    }
}

#[cfg(feature = "effects")]
mod effects {
    use super::*;

    structs! {
        BlendEquation { src, dst, operation }
        CustomBlend { color, alpha, write_mask }
    }

    #[cfg(feature = "painting")]
    structs! {
        Placing { position, rotation, scale, origin, alpha, tint, blend_mode }
    }

    enums! {
        BlendFactor {
            Zero, One, Src, OneMinusSrc, SrcAlpha, OneMinusSrcAlpha, Dst, OneMinusDst, DstAlpha, OneMinusDstAlpha
        }
        BlendOperation { Add, Subtract, ReverseSubtract, Min, Max }
        Edges { Extend, Clamp }
        MaskChannel { Alpha, Luminance }
        VignetteMode { Normal, Add, Multiply, Screen }
    }
}

#[cfg(feature = "particles")]
mod particles {
    use super::*;

    structs! {
        Bounds { left, top, right, bottom }
        Well { x, y, strength, radius }
    }

    enums! {
        Channel { X, Y, Rotation, Sway, ScaleX, ScaleY, Alpha, Tint, Frame, Flight }
        Cycle { Yoyo, Loop, Once, Accumulate }
        Interpolation { Linear, Bezier, CatmullRom }
        Playing { Loop, Once, Life }
        ParticleOrder { Newest, Oldest, Y, Depth }
    }

    /// A list comes after its length.
    pub fn take_list<T>(numbers: &mut Cursor, take: fn(&mut Cursor) -> T) -> Vec<T> {
        (0..usize::take(numbers)).map(|_| take(numbers)).collect()
    }
}
#[cfg(feature = "particles")]
pub use particles::take_list;

#[cfg(feature = "lighting")]
mod lighting {
    use super::*;

    converted! {
        u16 as u32: u32::from, |number| number as u16;
    }

    structs! {
        SelfShadow { threshold, penumbra }
    }

    enums! {
        Green { Up, Down }
    }
}

#[cfg(feature = "tiles")]
mod tiles {
    use super::*;

    converted! {
        i32 as f64: f64::from, |number| number as i32;
        IVec2 as [i32; 2]: Into::into, Into::into;
    }

    structs! {
        Stagger { axis, shifted }
    }

    enums! {
        RenderOrder { RightDown, RightUp, LeftDown, LeftUp }
        Axis { X, Y }
        Parity { Even, Odd }
        TileFit { Natural, Stretch, Contain }
    }

    impl Wire for CellRect {
        fn put(self, out: &mut Cursor) {
            self.min.put(out);
            self.size().put(out);
        }

        fn take(numbers: &mut Cursor) -> Self {
            Self::new(Wire::take(numbers), Wire::take(numbers), Wire::take(numbers), Wire::take(numbers))
        }
    }

    /// A grid comes with the fields of every shape.
    pub fn take_grid(numbers: &mut Cursor) -> TileGrid {
        let (cell, shape) = (Wire::take(numbers), usize::take(numbers));
        let (order, stagger, side) = (Wire::take(numbers), Wire::take(numbers), Wire::take(numbers));
        let shapes = [
            CellShape::Orthogonal(order),
            CellShape::Isometric,
            CellShape::Staggered(stagger),
            CellShape::Hexagonal { stagger, side },
        ];
        TileGrid { cell, shape: shapes[shape % shapes.len()] }
    }
}
#[cfg(feature = "tiles")]
pub use tiles::take_grid;
