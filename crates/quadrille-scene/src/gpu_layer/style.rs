//! What members have in common, kept once for all that share it.

use std::hash::{Hash, Hasher};

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::bins::Extent;
use super::{Channel, Cycle, Member, Motion, Record, Track};
use crate::edit_log::Version;
use crate::{Color, Reel, TintMode};

/// The parts of a [`Member`] that are shared.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "`Member` explains the fields")]
pub struct Style {
    pub reel: Reel,
    pub origin: Option<Vec2>,
    pub tint_mode: TintMode,
    pub corners: [Color; 4],
    pub(super) motion: Option<Motion>,
    /// Tells it from others that had its number.
    pub version: Version,
    pub demands: Demands,
    key: Key,
    sweep: Sweep,
    users: u32,
}

/// The most that any of some members or particles has asked of a shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demands {
    /// The least scale on either axis.
    pub least_scale: f32,
    /// Whether any is ever not upright.
    pub turns: bool,
    /// Whether any has an ambient colour.
    pub has_ambient: bool,
}

impl Demands {
    pub(crate) const NONE: Self = Self { least_scale: f32::MAX, turns: false, has_ambient: false };
}

/// All that tells one style from another, packed, since each new member looks its own up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key {
    reel: u64,
    motion: u64,
    origin: u64,
    corners: u128,
    tint_mode: u8,
    has_velocity: bool,
}

impl Key {
    #[inline(always)]
    fn of(member: &Member, record: &Record) -> Self {
        let [a, b, c, d] = member.corners;
        Self {
            reel: member.reel.identity(),
            motion: member.motion.as_ref().map_or(0, |motion| motion.tracks().as_ptr().addr() as u64),
            origin: bytemuck::cast(member.origin.unwrap_or(Vec2::INFINITY)),
            corners: bytemuck::cast([a.to_bytes(), b.to_bytes(), c.to_bytes(), d.to_bytes()]),
            tint_mode: member.tint_mode as u8,
            has_velocity: record.has_velocity(),
        }
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let looks = self.origin
            ^ (self.corners as u64).rotate_left(13)
            ^ ((self.corners >> 64) as u64).rotate_left(29);
        state.write_u64(self.reel ^ self.motion.rotate_left(24) ^ looks.rotate_left(7));
    }
}

/// How far a style's tracks can take a member. Each `Vec4` is the least `x` and `y`, then the most.
#[derive(Clone, Copy, Debug, Default)]
struct Sweep {
    area: Vec4,
    /// What a strength multiplies, and what it does not.
    shift: [Vec4; 2],
    growth: [Vec4; 2],
    flight: Vec4,
    turns: bool,
}

/// The range of the products of a range and a factor.
#[inline(always)]
fn times(range: Vec4, factor: Vec4) -> Vec4 {
    let ends = range * factor;
    ends.min(ends.zwxy()).with_zw(ends.max(ends.zwxy()).xy())
}

impl Style {
    /// Its motion's tracks, and those that play where the motion has none.
    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        let own = self.motion.as_ref().map_or(&[][..], Motion::tracks);
        let playing = self.reel.duration().map(|seconds| Track::new(Channel::Frame, 0.0, 1.0, seconds));
        let drifting = self.key.has_velocity.then(|| Track::new(Channel::Flight, 0.0, 1.0, 1.0));
        let defaults = playing.into_iter().chain(drifting).map(|track| track.with_cycle(Cycle::Accumulate));
        let lacks = |wanted: &Track| own.iter().all(|track| track.channel != wanted.channel);
        own.iter().copied().chain(defaults.filter(lacks))
    }

    /// Whether its frames start again once they have played, rather than stay on the last.
    pub fn loops_frames(&self) -> bool {
        self.tracks().any(|track| track.channel == Channel::Frame && track.cycle == Cycle::Accumulate)
    }

    /// Encloses a member at every time.
    #[inline(always)]
    pub(super) fn extent(&self, record: &Record) -> Extent {
        let (sweep, strength) = (&self.sweep, Vec4::splat(record.strength() as f32));
        let both = |pair: Vec2| Vec4::new(pair.x, pair.y, pair.x, pair.y);
        let (growth, area) = (self.growth(strength), sweep.area * both(record.scale));
        let [one, other] = [area * growth, area * growth.zwxy()];
        let [low, high] = [one.min(other), one.max(other)];
        let mut body = low.min(low.zwxy()).with_zw(high.max(high.zwxy()).xy());
        if sweep.turns || record.is_turned() {
            let reach = body.abs().max(body.abs().zwxy());
            body = Vec4::new(-1.0, -1.0, 1.0, 1.0) * (reach.x + reach.y);
        }
        let flight = times(sweep.flight, both(record.velocity().as_vec2()));
        let shift = times(sweep.shift[0], strength) + sweep.shift[1] + flight;
        Extent { area: both(record.position) + shift + body, lag: both(record.lag()) }
    }

    #[inline(always)]
    fn growth(&self, strength: Vec4) -> Vec4 {
        times(self.sweep.growth[0], strength) + self.sweep.growth[1] + Vec4::ONE
    }

    fn new(member: &Member, key: Key) -> Self {
        let mut style = Self {
            reel: member.reel.clone(),
            origin: member.origin,
            tint_mode: member.tint_mode,
            corners: member.corners,
            motion: member.motion.clone(),
            version: Version::fresh(),
            demands: Demands::NONE,
            key,
            sweep: Sweep::default(),
            users: 0,
        };
        let area = style.reel.area(style.origin.map(|origin| origin.as_dvec2()));
        let mut sweep = Sweep { area: (area.min.as_vec2(), area.max.as_vec2()).into(), ..Sweep::default() };
        for track in style.tracks() {
            let (DVec2 { x: least, y: most }, part) =
                (track.extremes(), usize::from(!track.takes_strength()));
            let along_x = Vec4::new(least as f32, 0.0, most as f32, 0.0);
            match track.channel {
                Channel::X => sweep.shift[part] += along_x,
                Channel::Y => sweep.shift[part] += along_x.yxwz(),
                Channel::ScaleX => sweep.growth[part] += along_x,
                Channel::ScaleY => sweep.growth[part] += along_x.yxwz(),
                Channel::Flight => sweep.flight += along_x.xxzz(),
                Channel::Rotation | Channel::Sway => sweep.turns = true,
                Channel::Alpha | Channel::Tint | Channel::Frame => {}
            }
        }
        style.sweep = sweep;
        style
    }
}

/// A layer's styles, by number. Each lasts as long as a member has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Styles {
    pub all: Vec<Option<Style>>,
    /// Changes when a style is added or its demands grow.
    pub version: Version,
    numbers: FxHashMap<Key, u32>,
    free: Vec<u32>,
}

impl Styles {
    #[inline(always)]
    pub fn of(&self, record: &Record) -> Option<&Style> {
        self.all.get(record.style as usize)?.as_ref()
    }

    /// Gives `record` the style of its member.
    #[inline]
    pub fn acquire(&mut self, member: &Member, record: &mut Record) {
        let key = Key::of(member, record);
        record.style = self.numbers.get(&key).copied().unwrap_or_else(|| self.open(member, key));
        let Some(style) = &mut self.all[record.style as usize] else { return };
        style.users += 1;

        let growth = style.growth(Vec4::splat(record.strength() as f32));
        let least = growth.xy().max(-growth.zw()).max(Vec2::ZERO) * record.scale.abs();
        let demands = Demands {
            least_scale: style.demands.least_scale.min(least.min_element()),
            turns: style.demands.turns | style.sweep.turns | record.is_turned(),
            has_ambient: style.demands.has_ambient
                | (record.ambient[0] | record.ambient[1] | record.ambient[2] != 0),
        };
        if std::mem::replace(&mut style.demands, demands) != demands {
            self.version = Version::fresh();
        }
    }

    pub fn release(&mut self, record: &Record) {
        let Some(place @ Some(_)) = self.all.get_mut(record.style as usize) else { return };
        let last_user = |style: &mut Style| {
            style.users -= 1;
            style.users == 0
        };
        if let Some(style) = place.take_if(last_user) {
            self.numbers.remove(&style.key);
            self.free.push(record.style);
            self.version = Version::fresh();
        }
    }

    #[cold]
    fn open(&mut self, member: &Member, key: Key) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.all.push(None);
            self.all.len() as u32 - 1
        });
        self.all[number as usize] = Some(Style::new(member, key));
        self.numbers.insert(key, number);
        number
    }
}
