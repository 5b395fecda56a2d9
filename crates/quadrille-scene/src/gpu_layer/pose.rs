//! Where members are at a time, worked out as `member.wesl` does it on the GPU.

use glam::{DMat2, DVec2};

use super::{Channel, GpuLayer, LayerReader, Lookout, MemberId};
use crate::geometry::{direction, wrap};
use crate::reel::PROGRESS_TOLERANCE;
use crate::{Rect, Result, SceneError, Texture};

/// A member at one time, with its motion applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose<'a> {
    /// Where its origin lies in the layer, before its scroll factor displaces it.
    pub position: DVec2,
    /// Its turn about the origin.
    pub rotation: f64,
    /// How much further its vertical axis is turned.
    pub sway: f64,
    /// Its scale.
    pub scale: DVec2,
    /// From 0 to 1, with that of its tint.
    pub alpha: f64,
    /// How much of its tint shows, from 0 to 1.
    pub tint: f64,
    /// The frame that it shows.
    pub texture: &'a Texture,
    /// The index of that among its reel's.
    pub frame: usize,
    /// What that covers, about the origin.
    area: Rect,
}

impl Pose<'_> {
    fn covers(&self, point: DVec2) -> bool {
        let across = direction(self.rotation) * self.scale.x;
        let down = direction(self.rotation + self.sway).perp() * self.scale.y;
        self.alpha > 0.0
            && self.area.contains(DMat2::from_cols(across, down).inverse() * (point - self.position))
    }
}

impl GpuLayer {
    /// A member as it is drawn when the scene's clock reads `time`.
    pub fn pose(&self, id: MemberId, time: f64) -> Result<Pose<'_>> {
        self.pose_in(self.slot_of(id)?, time).ok_or(SceneError::StaleMember)
    }

    /// The topmost member drawn over `point`, in the layer's own coordinates, at `time` and at a scroll
    /// of zero. [`Scene::pick_member`](crate::Scene::pick_member) looks through the cameras.
    pub fn member_at(&self, point: DVec2, time: f64) -> Option<MemberId> {
        self.member_seen_at(point, DMat2::ZERO, time)
    }

    pub(crate) fn member_seen_at(&self, point: DVec2, displacement: DMat2, time: f64) -> Option<MemberId> {
        let (reader, mut top) = (LayerReader(self), None);
        reader.find(&Lookout { region: Rect::around(point, DVec2::ZERO), displacement }, &mut |slots| {
            for &slot in slots {
                let place = point - self.displacement(slot as usize, displacement);
                if self.pose_in(slot as usize, time).is_some_and(|pose| pose.covers(place)) {
                    top = top.max(Some((reader.rank(slot), slot)));
                }
            }
        });
        top.map(|(_, slot)| self.id_in(slot))
    }

    fn pose_in(&self, slot: usize, time: f64) -> Option<Pose<'_>> {
        let record = &self.records[slot];
        let (style, age) = (self.styles.of(record)?, record.age_at(time));
        let mut effects = [0.0; Channel::COUNT];
        for track in style.tracks() {
            let strength = if track.takes_strength() { record.strength() } else { 1.0 };
            effects[track.channel as usize] += (track.value_at(age) - track.channel.rest()) * strength;
        }
        let [x, y, rotation, sway, scale_x, scale_y, alpha, tint, mut played, flight] = effects;
        if style.loops_frames() {
            played = wrap(played + PROGRESS_TOLERANCE, 1.0) - PROGRESS_TOLERANCE;
        }
        let (index, frame) = style.reel.frame_at(played, style.origin.map(|origin| origin.as_dvec2()));
        Some(Pose {
            position: record.position.as_dvec2() + DVec2::new(x, y) + record.velocity() * flight,
            rotation: record.rotation() + rotation,
            sway,
            scale: record.scale.as_dvec2() * (DVec2::new(scale_x, scale_y) + 1.0),
            alpha: (f64::from(record.tint[3]) / 255.0 * (alpha + 1.0)).clamp(0.0, 1.0),
            tint: (tint + 1.0).clamp(0.0, 1.0),
            texture: frame.texture,
            frame: index,
            area: frame.area,
        })
    }
}
