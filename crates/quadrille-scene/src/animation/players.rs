//! The animations that nodes are playing. Each node's has a timeline of its own, which runs with
//! the clock of the stage that the node is on, and stands still while it is on none.

use std::ops::Range;

use super::clip::{Clip, Moment, Phase};
use super::{Animation, Playback};
use crate::clock::TOLERANCE;
use crate::node::{NONE, Nodes};
use crate::stage::Stage;
use crate::{AnimationEvent, Event, NodeMut, Picture, Result, SceneError};

/// How many finished clips of a chain are kept for the clock to be set back into.
const REMEMBERED_CLIPS: usize = 64;

/// How a node's animation stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimationState<'a> {
    /// The animation being played.
    pub animation: &'a Animation,
    /// The index of the frame being shown.
    pub frame: usize,
    /// Whether it and all those chained to it have played to their end.
    pub is_complete: bool,
    /// Whether it is paused.
    pub is_paused: bool,
}

#[derive(Default)]
pub(crate) struct Players {
    players: Vec<Player>,
    /// For each player, a stage's root and the times on its clock at which nothing changes. It is
    /// kept apart so that players with nothing to do are skipped quickly.
    quiet: Vec<(u32, Range<f64>)>,
    /// The index of each node's player, or [`NONE`]. It reaches only as far as it must.
    by_slot: Vec<u32>,
    /// The count of relinkings at which every player last knew its stage.
    bound_at: Option<u64>,
}

struct Player {
    slot: u32,
    clips: Vec<Clip>,
    clip: usize,
    moment: Moment,
    stage: u32,
    /// A time on the stage's clock, and the time on the timeline then.
    anchor: (f64, f64),
    speed: f64,
    is_paused: bool,
}

fn clock_of(stages: &[Stage], root: u32) -> Option<f64> {
    stages.iter().find(|stage| stage.root.slot == root).map(|stage| stage.clock.time)
}

impl Player {
    fn rate(&self) -> f64 {
        if self.is_paused { 0.0 } else { self.speed }
    }

    fn time_at(&self, clock: f64) -> f64 {
        self.anchor.1 + (clock - self.anchor.0) * self.rate()
    }

    /// Moves the anchor to the present, so that the rate or the stage can change without a jump.
    fn reanchor(&mut self, stages: &[Stage]) {
        if let Some(clock) = clock_of(stages, self.stage) {
            self.anchor = (clock, self.time_at(clock));
        }
    }

    /// Returns the times on the clock for which the new state holds.
    fn play_to(&mut self, clock: f64, nodes: &mut Nodes, events: &mut Vec<Event>) -> Range<f64> {
        let time = self.time_at(clock) + TOLERANCE;
        let clip = self.clips.partition_point(|clip| clip.start <= time).saturating_sub(1);
        let moment = self.clips[clip].at(time);
        if (clip, moment.phase, moment.frame) != (self.clip, self.moment.phase, self.moment.frame) {
            nodes.show(self.slot, &self.clips[clip].animation.frames()[moment.frame]);
            if (clip, moment.lasts.start) > (self.clip, self.moment.lasts.start) {
                self.report(clip, &moment, &mut |event| {
                    events.push(Event::Animation(nodes.typed_id(self.slot), event))
                });
            }
        }
        let next_clip = self.clips.get(clip + 1).map_or(f64::INFINITY, |next| next.start);
        let own_start = if clip == 0 { f64::NEG_INFINITY } else { self.clips[clip].start };
        let lasts = [moment.lasts.start.max(own_start), moment.lasts.end.min(next_clip)];
        (self.clip, self.moment) = (clip, moment);
        if self.rate() == 0.0 {
            return f64::NEG_INFINITY..f64::INFINITY;
        }
        let [from, until] = lasts.map(|edge| clock + (edge - time) / self.rate());
        from..until
    }

    /// Reports what lies between the last moment and a later one.
    fn report(&self, clip: usize, moment: &Moment, report: &mut dyn FnMut(AnimationEvent)) {
        for passed in self.clip..=clip {
            let from = if passed == self.clip { self.moment.phase } else { Phase::Waiting };
            let to = if passed == clip { moment.phase } else { Phase::Complete };
            let starts = from == Phase::Waiting && to > from;
            let happenings = [
                (starts, AnimationEvent::Start),
                (matches!(to, Phase::Cycle(1..)) && to > from, AnimationEvent::Repeat),
                (
                    passed == clip && (starts || to > Phase::Waiting && moment.frame != self.moment.frame),
                    AnimationEvent::Frame(moment.frame),
                ),
                (to == Phase::Complete && to > from, AnimationEvent::Complete),
            ];
            happenings.into_iter().filter(|(happened, _)| *happened).for_each(|(_, event)| report(event));
        }
    }
}

impl Players {
    #[inline]
    fn index(&self, slot: u32) -> Option<usize> {
        self.by_slot.get(slot as usize).filter(|&&index| index != NONE).map(|&index| index as usize)
    }

    pub fn state(&self, slot: u32) -> Option<AnimationState<'_>> {
        let player = &self.players[self.index(slot)?];
        Some(AnimationState {
            animation: &player.clips[player.clip].animation,
            frame: player.moment.frame,
            is_complete: player.moment.phase == Phase::Complete && player.clip + 1 == player.clips.len(),
            is_paused: player.is_paused,
        })
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) {
        let Some(index) = self.index(slot) else { return };
        self.by_slot[slot as usize] = NONE;
        self.players.swap_remove(index);
        self.quiet.swap_remove(index);
        if let Some(moved) = self.players.get(index) {
            self.by_slot[moved.slot as usize] = index as u32;
        }
    }

    /// Ties each player to the clock of the stage that its node is on. The scene is settled.
    pub fn bind(&mut self, nodes: &Nodes, stages: &[Stage]) {
        if self.bound_at.replace(nodes.changes.relinkings) == Some(nodes.changes.relinkings) {
            return;
        }
        for (player, quiet) in self.players.iter_mut().zip(&mut self.quiet) {
            let stage = nodes.branch(nodes.parent(player.slot)).map_or(NONE, |parent| parent.inherited.stage);
            if stage != player.stage {
                player.reanchor(stages);
                (player.stage, player.anchor.0) = (stage, clock_of(stages, stage).unwrap_or(0.0));
                *quiet = (stage, 0.0..0.0);
            }
        }
    }

    pub fn play_to(&mut self, stage: u32, clock: f64, nodes: &mut Nodes, events: &mut Vec<Event>) {
        for (index, (on_stage, quiet)) in self.quiet.iter_mut().enumerate() {
            if *on_stage == stage && !quiet.contains(&clock) {
                *quiet = self.players[index].play_to(clock, nodes, events);
            }
        }
    }

    /// Lends a player whose anchor is the present, and has it looked at when the clock next moves.
    fn edit(&mut self, slot: u32, stages: &[Stage]) -> Option<&mut Player> {
        let index = self.index(slot)?;
        self.quiet[index].1 = 0.0..0.0;
        self.players[index].reanchor(stages);
        Some(&mut self.players[index])
    }
}

/// # Animation
impl<K: Picture> NodeMut<'_, K> {
    /// Plays an animation from its start, in place of any other. Its first frame shows at once.
    pub fn play(&mut self, animation: &Animation, playback: Playback) -> Result<&mut Self> {
        let (slot, clip) = (self.slot, Clip::new(animation, playback, 0.0)?);
        let moment = clip.at(f64::NEG_INFINITY);
        self.stop_animation().set_texture(&animation.frames()[moment.frame]);
        let (speed, players) = (self.get().animation_speed(), &mut self.scene.players);
        players.by_slot.resize(players.by_slot.len().max(slot as usize + 1), NONE);
        players.by_slot[slot as usize] = players.players.len() as u32;
        players.quiet.push((NONE, 0.0..0.0));
        players.bound_at = None;
        let (clips, anchor) = (vec![clip], (0.0, 0.0));
        players.players.push(Player {
            slot,
            clips,
            clip: 0,
            moment,
            stage: NONE,
            anchor,
            speed,
            is_paused: false,
        });
        Ok(self)
    }

    /// As [`play`](Self::play), unless that animation is playing already. It suits a call made
    /// each frame.
    pub fn keep_playing(&mut self, animation: &Animation, playback: Playback) -> Result<&mut Self> {
        match self.get().animation() {
            Some(state) if state.animation == animation && !state.is_complete => Ok(self),
            _ => self.play(animation, playback),
        }
    }

    /// Plays an animation after those already playing or chained, or now if there are none. An
    /// endless one first finishes the cycle that it is in.
    pub fn chain(&mut self, animation: &Animation, playback: Playback) -> Result<&mut Self> {
        let mut clip = Clip::new(animation, playback, 0.0)?;
        let Some(player) = self.scene.players.edit(self.slot, &self.scene.stages) else {
            return self.play(animation, playback);
        };
        let now = player.anchor.1;
        clip.start = player.clips.last_mut().map_or(now, |last| last.finish_after(now).max(now));
        player.clips.push(clip);
        let forgotten = player.clip.saturating_sub(REMEMBERED_CLIPS);
        player.clips.drain(..forgotten);
        player.clip -= forgotten;
        Ok(self)
    }

    /// Ends its animation and any chained to it, staying on the frame that is showing.
    pub fn stop_animation(&mut self) -> &mut Self {
        self.scene.players.remove(self.slot);
        self
    }

    /// Holds the animation that is playing, or lets it go on. [`play`](Self::play) starts unpaused.
    pub fn set_animation_paused(&mut self, paused: bool) -> &mut Self {
        if let Some(player) = self.scene.players.edit(self.slot, &self.scene.stages) {
            player.is_paused = paused;
        }
        self
    }

    /// Multiplies the pace of the animation that is playing, without a jump, and of later ones.
    pub fn set_animation_speed(&mut self, speed: f64) -> Result<&mut Self> {
        if !(speed >= 0.0 && speed.is_finite()) {
            return Err(SceneError::Invalid("an animation speed must be a finite number, zero or above"));
        }
        self.scene.nodes.body[self.slot as usize].extras_mut().animation_speed = speed;
        if let Some(player) = self.scene.players.edit(self.slot, &self.scene.stages) {
            player.speed = speed;
        }
        Ok(self)
    }
}
