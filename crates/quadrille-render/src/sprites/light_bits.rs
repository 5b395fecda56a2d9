use super::SPACE_ENTRIES;
use crate::mirror::Entry;

/// How lights treat a space, as the upper bits of its last word. `lighting.wesl` says which is which. A build with no lighting
/// has none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LightBits(#[cfg(feature = "lighting")] pub u32);

cfg_select! {
    feature = "lighting" => {
        impl From<quadrille_scene::display::Exposure> for LightBits {
            fn from(exposure: quadrille_scene::display::Exposure) -> Self {
                let [threshold, penumbra] = exposure.self_shadow.map(u32::from);
                Self(if exposure.is_lit { 2 | threshold << 2 | penumbra << 9 | u32::from(exposure.layers) << 16 } else { 0 })
            }
        }

        impl LightBits {
            pub fn of(space: &[Entry]) -> Self {
                Self(space.get(1).map_or(0, |rest| rest[3] & !1))
            }

            #[inline(always)]
            pub fn is_lit(self) -> bool {
                self.0 != 0
            }

            pub fn has_self_shadow(self) -> bool {
                self.0 >> 2 & 127 != 0
            }

            pub fn mark(self, mut space: [Entry; SPACE_ENTRIES]) -> [Entry; SPACE_ENTRIES] {
                space[1][3] |= self.0;
                space
            }
        }
    }
    _ => {
        impl LightBits {
            #[cfg(any(feature = "particles", feature = "meshes"))]
            #[inline(always)]
            pub fn is_lit(self) -> bool {
                false
            }

            #[inline(always)]
            pub fn mark(self, space: [Entry; SPACE_ENTRIES]) -> [Entry; SPACE_ENTRIES] {
                space
            }
        }
    }
}
