//! The state of the pointer and the keyboard, gathered between frames.

use winit::dpi::PhysicalPosition;
pub use winit::event::MouseButton as Button;
use winit::event::{MouseScrollDelta, TouchPhase, WindowEvent};
pub use winit::keyboard::KeyCode as Key;
use winit::keyboard::PhysicalKey;

use crate::DVec2;

/// Logical pixels for one notch of a wheel.
const NOTCH: f64 = 40.0;

/// The pointer and the keyboard. Places are in logical pixels from the top left of the view.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Where the mouse, or the first finger to touch, was last seen; `None` once the mouse has left.
    pub pointer: Option<DVec2>,
    /// The mouse's buttons. The first finger to touch holds [`Button::Left`].
    pub buttons: Buttons<Button>,
    /// How far the wheel has scrolled since the last frame, rightwards and downwards.
    pub wheel: DVec2,
    /// The fingers on the screen, in the order that they touched it.
    pub touches: Vec<Touch>,
    /// The keys, named for their places on a US keyboard whatever the layout.
    pub keys: Buttons<Key>,
    /// The touch that acts as the pointer.
    first_finger: Option<u64>,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The same for as long as the finger stays down.
    pub id: u64,
    /// Where it is.
    pub position: DVec2,
}

/// Which keys or buttons are down, and which have changed since the last frame.
#[derive(Clone, Debug)]
pub struct Buttons<T> {
    held: Vec<T>,
    pressed: Vec<T>,
    released: Vec<T>,
}

impl<T> Default for Buttons<T> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Buttons<T> {
    /// Whether it is down now.
    pub fn held(&self, button: T) -> bool {
        self.held.contains(&button)
    }

    /// Whether it went down since the last frame, however briefly. A key's repeats do not count.
    pub fn pressed(&self, button: T) -> bool {
        self.pressed.contains(&button)
    }

    /// Whether it came up since the last frame.
    pub fn released(&self, button: T) -> bool {
        self.released.contains(&button)
    }

    fn set(&mut self, button: T, down: bool) {
        match (self.held(button), down) {
            (false, true) => {
                self.held.push(button);
                self.pressed.push(button);
            }
            (true, false) => {
                self.held.retain(|&held| held != button);
                self.released.push(button);
            }
            _ => {}
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.held);
    }

    fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl Input {
    pub(super) fn record(&mut self, event: &WindowEvent, pixel_ratio: f64) {
        let logical = |position: PhysicalPosition<f64>| DVec2::new(position.x, position.y) / pixel_ratio;
        match *event {
            WindowEvent::CursorMoved { position, .. } => self.pointer = Some(logical(position)),
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } if self.buttons.held.is_empty() => self.pointer = None,
            WindowEvent::MouseInput { button, state, .. } => self.buttons.set(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel -= match delta {
                    MouseScrollDelta::LineDelta(x, y) => DVec2::new(x.into(), y.into()) * NOTCH,
                    MouseScrollDelta::PixelDelta(distance) => logical(distance),
                }
            }
            WindowEvent::Touch(touch) => {
                self.touch(Touch { id: touch.id, position: logical(touch.location) }, touch.phase);
            }
            WindowEvent::KeyboardInput { ref event, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.keys.set(key, event.state.is_pressed());
                }
            }
            // Whichever window has the focus will hear of the releases instead.
            WindowEvent::Focused(false) => {
                self.keys.release_all();
                self.buttons.release_all();
            }
            _ => {}
        }
    }

    fn touch(&mut self, touch: Touch, phase: TouchPhase) {
        if phase == TouchPhase::Started && self.touches.is_empty() {
            self.first_finger = Some(touch.id);
        }
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        match self.touches.iter_mut().find(|known| known.id == touch.id) {
            _ if !is_down => self.touches.retain(|known| known.id != touch.id),
            Some(known) => *known = touch,
            None => self.touches.push(touch),
        }
        if self.first_finger == Some(touch.id) {
            self.pointer = Some(touch.position);
            self.buttons.set(Button::Left, is_down);
            self.first_finger = self.first_finger.filter(|_| is_down);
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.buttons.end_frame();
        self.keys.end_frame();
        self.wheel = DVec2::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    fn touch(input: &mut Input, id: u64, phase: TouchPhase, x: f64) {
        let location = PhysicalPosition::new(x, 0.0);
        let touch = winit::event::Touch { device_id: DeviceId::dummy(), phase, location, force: None, id };
        input.record(&WindowEvent::Touch(touch), 2.0);
    }

    #[test]
    fn a_tap_between_two_frames_is_seen_for_one() {
        let mut input = Input::default();
        touch(&mut input, 7, TouchPhase::Started, 10.0);
        touch(&mut input, 7, TouchPhase::Ended, 10.0);
        assert!(input.buttons.pressed(Button::Left) && input.buttons.released(Button::Left));
        assert!(!input.buttons.held(Button::Left));
        input.end_frame();
        assert!(!input.buttons.pressed(Button::Left) && !input.buttons.released(Button::Left));
    }

    #[test]
    fn only_the_first_finger_is_the_pointer() {
        let mut input = Input::default();
        touch(&mut input, 1, TouchPhase::Started, 10.0);
        touch(&mut input, 2, TouchPhase::Started, 50.0);
        touch(&mut input, 1, TouchPhase::Cancelled, 20.0);
        touch(&mut input, 2, TouchPhase::Moved, 60.0);
        assert_eq!(input.pointer, Some(DVec2::new(10.0, 0.0)));
        assert_eq!(input.touches, [Touch { id: 2, position: DVec2::new(30.0, 0.0) }]);
        assert!(!input.buttons.held(Button::Left));
    }

    #[test]
    fn losing_the_focus_releases_keys() {
        let mut input = Input::default();
        input.keys.set(Key::KeyW, true);
        input.record(&WindowEvent::Focused(false), 1.0);
        assert!(input.keys.released(Key::KeyW) && !input.keys.held(Key::KeyW));
    }
}
