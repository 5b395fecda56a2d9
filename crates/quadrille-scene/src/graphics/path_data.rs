//! The path data of SVG, as section 9.3 of SVG 2 defines it.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, dvec2};

use super::Graphics;
use super::drawing::Verb;
use crate::geometry::turn_and_scale;
use crate::{Result, SceneError};

/// Each command, and how many numbers it takes.
const COMMANDS: [(u8, usize); 10] = [
    (b'm', 2),
    (b'l', 2),
    (b'h', 1),
    (b'v', 1),
    (b'c', 6),
    (b's', 4),
    (b'q', 4),
    (b't', 2),
    (b'a', 7),
    (b'z', 0),
];

impl Graphics {
    /// Adds the contours of an SVG path string, such as `M0 0 h10 v10 z`. One with a mistake adds nothing.
    pub fn path(&mut self, data: &str) -> Result<&mut Self> {
        read(data, &mut |_, _| ())?;
        self.begin();
        let (mut start, mut at, mut control, mut last) = (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO, 0);
        read(data, &mut |letter, numbers| {
            let (command, from) = (letter.to_ascii_lowercase(), at);
            let base = if letter == command { from } else { DVec2::ZERO };
            let point = |index: usize| base + dvec2(numbers[index], numbers[index + 1]);
            let follows = matches!((last, command), (b'c' | b's', b's') | (b'q' | b't', b't'));
            let mirrored = if follows { from * 2.0 - control } else { from };
            (control, at) = match command {
                b'h' => (from, point(0).with_y(from.y)),
                b'v' => (from, from.with_y(base.y + numbers[0])),
                b'c' => (point(2), point(4)),
                b's' | b'q' => (point(0), point(2)),
                b'a' => (from, point(5)),
                b'z' => (from, start),
                _ => (mirrored, point(0)),
            };
            match command {
                b'm' => self.move_to(at.x, at.y),
                b'c' => self.draw(&mut [point(0), control, at], Verb::Cubic),
                b's' => self.draw(&mut [mirrored, control, at], Verb::Cubic),
                b'q' | b't' => self.draw(&mut [control, at], Verb::Conic(1.0)),
                b'a' => self.arc_between(from, at, numbers),
                b'z' => self.close_path(),
                _ => self.line_to(at.x, at.y),
            };
            (start, last) = (if command == b'm' { at } else { start }, command);
        })?;
        Ok(self)
    }

    fn arc_between(&mut self, from: DVec2, to: DVec2, numbers: &[f64; 7]) -> &mut Self {
        let [radius_x, radius_y, degrees, is_large, is_clockwise, ..] = *numbers;
        let mut axes = turn_and_scale(degrees.to_radians(), dvec2(radius_x, radius_y).abs());
        // Half the chord, where the ellipse is the unit circle. It grows if the chord is too long for it.
        let half = axes.inverse() * (to - from) / 2.0;
        let (length, along) = (half.length(), half.normalize());
        if from == to {
            return self;
        } else if !along.is_finite() {
            return self.line_to(to.x, to.y);
        }
        axes *= length.max(1.0);
        let (sine, sign) = (length.min(1.0), if is_clockwise == 0.0 { -1.0 } else { 1.0 });
        let cosine = (1.0 - sine * sine).sqrt() * if is_large == 0.0 { 1.0 } else { -1.0 };
        let first = -along * sine - along.perp() * cosine * sign;
        let oval = DAffine2::from_mat2_translation(axes, from - axes * first);
        self.sweep(&oval, first, (sine.atan2(cosine) * 2.0).min(TAU) * sign)
    }
}

/// Visits each command with its numbers.
fn read(data: &str, visit: &mut dyn FnMut(u8, &[f64; 7])) -> Result<()> {
    let (mut text, mut letter) = (Text { bytes: data.as_bytes(), at: 0 }, None);
    while let Some(next) = text.next_token() {
        let expected = if letter.is_some() { "a command" } else { "M or m" };
        let current = match letter {
            None | Some(b'z' | b'Z') => next,
            _ if next.is_ascii_alphabetic() => next,
            Some(b'm') => b'l',
            Some(b'M') => b'L',
            Some(repeated) => repeated,
        };
        let known = &COMMANDS[..if letter.is_some() { COMMANDS.len() } else { 1 }];
        let command = known.iter().find(|(command, _)| *command == current.to_ascii_lowercase());
        let &(command, count) = command.ok_or(text.mistake(expected))?;
        text.at += usize::from(next == current);
        let mut numbers = [0.0; 7];
        for (index, number) in numbers[..count].iter_mut().enumerate() {
            text.next_token();
            *number = match (command, index) {
                (b'a', 3 | 4) => (text.take(b"01").ok_or(text.mistake("0 or 1"))? - b'0').into(),
                _ => text.number().ok_or(text.mistake("a number"))?,
            };
        }
        visit(*letter.insert(current), &numbers);
    }
    Ok(())
}

struct Text<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Text<'_> {
    fn mistake(&self, expected: &'static str) -> SceneError {
        SceneError::PathData { expected, at: self.at }
    }

    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        let byte = *self.bytes.get(self.at).filter(|byte| any_of.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn next_token(&mut self) -> Option<u8> {
        while self.take(b" ,\t\n\r\x0c").is_some() {}
        self.bytes.get(self.at).copied()
    }

    fn sign(&mut self) -> f64 {
        if self.take(b"+-") == Some(b'-') { -1.0 } else { 1.0 }
    }

    /// Their value, and ten to the power of their number.
    fn digits(&mut self) -> (f64, f64) {
        let (mut value, mut unit) = (0.0, 1.0);
        while let Some(digit) = self.take(b"0123456789") {
            if unit < 1e100 {
                (value, unit) = (value * 10.0 + f64::from(digit - b'0'), unit * 10.0);
            }
        }
        (value, unit)
    }

    /// `str::parse` rounds the last bit better, and its tables would cost a web page ten kilobytes.
    fn number(&mut self) -> Option<f64> {
        let (sign, (whole, whole_unit)) = (self.sign(), self.digits());
        let (fraction, unit) = self.take(b".").map_or((0.0, 1.0), |_| self.digits());
        let mut value = (whole_unit * unit > 1.0).then_some((whole * unit + fraction) / unit * sign)?;
        if self.take(b"eE").is_some() {
            let (sign, (exponent, unit)) = (self.sign(), self.digits());
            value *= 10f64.powi((unit > 1.0).then_some(exponent.min(300.0) * sign)? as i32);
        }
        Some(value)
    }
}
