//! Plain data crosses the boundary as a flat list of numbers, which costs a page far fewer bytes
//! than a serialisation library. `web/src/internal/shapes.ts` is the other end.

use quadrille::plan::Limits;
use quadrille::*;

use crate::error::Error;

pub type Numbers<'a> = std::slice::Iter<'a, f64>;

pub trait Wire: Sized {
    fn put(self, out: &mut Vec<f64>);
    fn take(numbers: &mut Numbers) -> Self;
}

pub fn encode(value: impl Wire) -> Vec<f64> {
    let mut out = Vec::new();
    value.put(&mut out);
    out
}

pub fn decode<T: Wire>(numbers: &[f64]) -> T {
    T::take(&mut numbers.iter())
}

/// A request for a property: the value to write, or no numbers at all to read it.
#[derive(Clone, Copy)]
pub struct Access<'a>(pub &'a [f64]);

impl Access<'_> {
    pub fn is_write(self) -> bool {
        !self.0.is_empty()
    }

    /// Answers with `current`, or hands the new value to `set`.
    pub fn by<T: Wire, R>(self, current: T, set: impl FnOnce(T) -> R) -> Vec<f64> {
        if self.is_write() {
            set(decode(self.0));
            return Vec::new();
        }
        encode(current)
    }

    pub fn field<T: Wire + Copy>(self, field: &mut T) -> Vec<f64> {
        self.by(*field, |value| *field = value)
    }
}

pub fn no_such_property(name: &str) -> Error {
    Error::new("invalid", &format_args!("there is no property {name}"))
}

impl Wire for f64 {
    #[inline(never)]
    fn put(self, out: &mut Vec<f64>) {
        out.push(self);
    }

    #[inline(never)]
    fn take(numbers: &mut Numbers) -> Self {
        numbers.next().copied().unwrap_or_default()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(self, out: &mut Vec<f64>) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn take(numbers: &mut Numbers) -> Self {
        bool::take(numbers).then(|| T::take(numbers))
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(self, out: &mut Vec<f64>) {
        self.into_iter().for_each(|item| item.put(out));
    }

    fn take(numbers: &mut Numbers) -> Self {
        std::array::from_fn(|_| T::take(numbers))
    }
}

/// Types that travel as another type.
macro_rules! converted {
    ($($type:ty as $carrier:ty: $to:expr, $from:expr;)*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Vec<f64>) {
                let to: fn(Self) -> $carrier = $to;
                to(self).put(out);
            }

            fn take(numbers: &mut Numbers) -> Self {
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
    Repeat as f64:
        |repeat| if let Repeat::Times(times) = repeat { times.into() } else { f64::INFINITY },
        |times| if times.is_finite() { Repeat::Times(times as u32) } else { Repeat::Forever };
}

/// Structs travel field by field. Each is named, so a new field cannot be forgotten.
macro_rules! structs {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Vec<f64>) {
                $(self.$field.put(out);)*
            }

            fn take(numbers: &mut Numbers) -> Self {
                Self { $($field: Wire::take(numbers)),* }
            }
        }
    )*};
}

structs! {
    Insets { left, top, right, bottom }
    PixelRect { x, y, width, height }
    FrameLayout { region, rotated, trim_offset, original_size, pivot, borders }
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
            fn put(self, out: &mut Vec<f64>) {
                match self { $(Self::$variant)|* => (self as u32).put(out) }
            }

            fn take(numbers: &mut Numbers) -> Self {
                let variants = [$(Self::$variant),*];
                variants[usize::take(numbers) % variants.len()]
            }
        }
    )*};
}

enums! {
    BlendMode { Normal, Add, Multiply, Screen, Erase }
    TintMode { Multiply, Fill, Add, Screen, Overlay, HardLight, MultiplyTwo, MultiplyAdd }
    Sampling { Linear, Nearest, PixelArt }
    CameraEffect { Fade, Flash, Shake, Pan, Zoom, Rotate }
    Curve { Quad, Cubic, Quart, Quint, Sine, Expo, Circ, Back, Bounce }
}
