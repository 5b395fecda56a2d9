//! Lights, what they fall on, and what casts their shadows.
//!
//! Lights and casters are *fixtures*: nodes that draw nothing. They lie in spaces of their own, so a renderer finds
//! those near its view as it finds sprites, and moving one disturbs no drawing.

mod caster;
mod exposure;
mod light;
mod maps;
mod needs;
mod point_light;
mod reader;

pub use caster::{Blocker, MAX_CASTER_POINTS, ShadowCaster};
pub(crate) use exposure::ExposureSettings;
pub use exposure::{Exposure, SelfShadow};
pub use light::{Light, LightKind};
pub(crate) use maps::Attachment;
pub use maps::{Green, MapSet, Maps};
pub use needs::LightingNeeds;
pub use point_light::PointLight;
pub use reader::Fixture;

use crate::{Color, Scene};

pub(crate) const DEFAULT_AMBIENT: Color = Color::hex(0x1a1a1a);

/// # Lighting
impl Scene {
    /// The light that reaches every lit node, from no direction. It is a dark grey until it is set.
    pub fn ambient_light(&self) -> Color {
        self.stage().ambient_light
    }

    /// Sets that. Its alpha dims it.
    pub fn set_ambient_light(&mut self, color: Color) {
        self.stage_mut().ambient_light = color;
    }
}
