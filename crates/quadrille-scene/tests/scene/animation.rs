use quadrille_scene::AnimationEvent::{Complete, Frame, Start};
use quadrille_scene::*;

use crate::support::*;

const THIRTY_DAYS: f64 = 30.0 * 86_400.0;

/// Ten frames a second. Each frame is as wide as its number, so a sprite's width tells which shows.
pub fn numbered(numbers: std::ops::RangeInclusive<u32>) -> Animation {
    Animation::new(numbers.map(|number| texture(number, 1)), 10.0).unwrap()
}

pub struct Player {
    pub scene: Scene,
    pub node: NodeId<Sprite>,
}

impl Player {
    /// Plays frames 1 to 3.
    pub fn new(playback: Playback) -> Self {
        let mut scene = scene();
        let node = sprite(&mut scene, 0.0, 0.0);
        edit(&mut scene, node).play(&numbered(1..=3), playback).unwrap();
        Self { scene, node }
    }

    fn edit(&mut self) -> NodeMut<'_, Sprite> {
        edit(&mut self.scene, self.node)
    }

    pub fn showing(&self) -> u32 {
        self.scene.node(self.node).unwrap().texture().pixel_size().x
    }

    /// The frames that show during this many tenths of a second.
    pub fn film(&mut self, tenths: usize) -> String {
        let shoot = |_| {
            let frame = self.showing().to_string();
            self.scene.advance(0.1);
            frame
        };
        (0..tenths).map(shoot).collect()
    }

    fn events_in(&mut self, seconds: f64) -> Vec<AnimationEvent> {
        self.scene.advance(seconds);
        let own = |event: &Event| match *event {
            Event::Animation(node, event) if node == self.node => event,
            other => panic!("{other:?}"),
        };
        self.scene.events().iter().map(own).collect()
    }
}

#[test]
fn every_option_plays_as_it_says() {
    let twice = Playback { repeat: Repeat::Times(1), ..Playback::ONCE };
    for (playback, expected) in [
        (Playback::ONCE, "123333333333"),
        (Playback::LOOP, "123123123123"),
        (twice, "123123333333"),
        (Playback { reverse: true, ..twice }, "321321111111"),
        (Playback { yoyo: true, ..twice }, "123212321111"),
        (Playback { yoyo: true, reverse: true, ..Playback::LOOP }, "321232123212"),
        (Playback { delay: 0.2, ..twice }, "111231233333"),
        (Playback { repeat_delay: 0.2, ..Playback::LOOP }, "123331233312"),
        (Playback { speed: 0.5, delay: 0.1, ..Playback::LOOP }, "111223311223"),
        (Playback { start_frame: 2, ..twice }, "312333333333"),
        (Playback { start_frame: 1, reverse: true, delay: 0.1, ..twice }, "221321111111"),
    ] {
        assert_eq!(Player::new(playback).film(12), expected, "{playback:?}");
    }
}

#[test]
fn frames_may_have_durations_of_their_own() {
    let animation = Animation::with_durations([(texture(1, 1), 0.3), (texture(2, 1), 0.1)]).unwrap();
    assert_eq!(animation.duration(), 0.4);
    let mut player = Player::new(Playback::ONCE);
    player.edit().play(&animation, Playback::LOOP).unwrap();
    assert_eq!(player.film(8), "11121112");
    assert!(player.edit().play(&animation, Playback { start_frame: 2, ..Playback::ONCE }).is_err());
    assert!(Animation::new([], 10.0).is_err());
}

#[test]
fn events_mark_each_point_once() {
    let mut player = Player::new(Playback { repeat: Repeat::Times(1), delay: 0.1, ..Playback::ONCE });
    assert_eq!(player.events_in(0.05), []);
    assert_eq!(player.events_in(0.1), [Start, Frame(0)]);
    assert_eq!(player.events_in(0.2), [Frame(2)]);
    assert_eq!(player.events_in(0.1), [AnimationEvent::Repeat, Frame(0)]);
    assert_eq!(player.events_in(9.0), [Frame(2), Complete]);
    assert_eq!(player.events_in(9.0), []);
    assert!(player.edit().get().animation().unwrap().is_complete);
    assert_eq!(player.events_in(-18.2), []);
}

#[test]
fn a_chain_plays_in_turn_however_large_the_step() {
    let chained = || {
        let mut player = Player::new(Playback::ONCE);
        player.edit().chain(&numbered(4..=5), Playback::ONCE).unwrap();
        player.edit().chain(&numbered(6..=7), Playback::LOOP).unwrap();
        player
    };
    assert_eq!(chained().film(9), "123456767");
    assert_eq!(chained().events_in(0.65), [Start, Complete, Start, Complete, Start, Frame(1)]);
}

#[test]
fn chaining_waits_for_a_loop_to_come_round_but_not_for_what_is_over() {
    for (playback, expected) in [(Playback::LOOP, "23455"), (Playback::ONCE, "45555")] {
        let mut player = Player::new(playback);
        player.film(4);
        player.edit().chain(&numbered(4..=5), Playback::ONCE).unwrap();
        player.scene.advance(0.0);
        assert_eq!(player.film(5), expected);
    }
}

#[test]
fn pausing_and_changing_speed_cause_no_jump() {
    let mut player = Player::new(Playback::LOOP);
    player.film(1);
    player.edit().set_animation_paused(true);
    assert_eq!(player.film(4), "2222");
    player.edit().set_animation_paused(false).set_animation_speed(0.5).unwrap();
    assert_eq!(player.film(4), "2233");
    player.scene.clock_mut().scale = 2.0;
    assert_eq!(player.film(4), "1231");
    player.scene.clock_mut().paused = true;
    assert_eq!(player.film(2), "22");
    player.scene.clock_mut().paused = false;
    player.edit().stop_animation();
    assert_eq!(player.film(2), "22");
}

#[test]
fn keep_playing_restarts_only_what_is_over() {
    let (mut player, walk) = (Player::new(Playback::LOOP), numbered(4..=6));
    let step = |_| {
        player.edit().keep_playing(&walk, Playback::ONCE).unwrap();
        player.film(1)
    };
    assert_eq!((0..5).map(step).collect::<String>(), "45645");
}

#[test]
fn an_animation_waits_while_its_node_is_detached() {
    let mut player = Player::new(Playback::LOOP);
    player.film(1);
    player.scene.detach(player.node).unwrap();
    assert_eq!(player.film(4), "2222");
    player.scene.attach(player.scene.root(), player.node).unwrap();
    assert_eq!(player.film(4), "2312");
}

#[test]
fn setting_the_clock_replays_any_frame() {
    let mut player = Player::new(Playback { yoyo: true, ..Playback::ONCE });
    player.edit().chain(&numbered(4..=6), Playback { repeat_delay: 0.1, ..Playback::LOOP }).unwrap();
    let film = player.film(20);
    for tenth in (0..20).map(|at| at * 7 % 20) {
        player.scene.set_time(tenth as f64 / 10.0);
        assert_eq!(player.showing().to_string(), film[tenth..=tenth], "at {tenth}");
    }
}

#[test]
fn thirty_days_change_nothing() {
    let mut player = Player::new(Playback::LOOP);
    player.scene.set_time(THIRTY_DAYS);
    assert_eq!(player.film(300), "123".repeat(100));
    player.edit().play(&numbered(4..=5), Playback::LOOP).unwrap();
    assert_eq!(player.film(300), "45".repeat(150));
}

#[test]
fn a_speed_outlasts_the_animation_that_it_was_set_on() {
    let mut player = Player::new(Playback::LOOP);
    player.edit().stop_animation().set_animation_speed(0.5).unwrap();
    player.edit().play(&numbered(4..=6), Playback::LOOP).unwrap();
    assert_eq!(player.film(4), "4455");
}
